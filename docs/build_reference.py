"""Write docs/reference.md from the public docstrings.

Usage: python docs/build_reference.py
"""

import inspect
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import shootout as so
from shootout.options import OPTIONS

PAGE = Path(__file__).with_name("reference.md")
# A public name that is in none of these goes under the last heading.
GROUPS = {
    "Studies": "compare fight duel encounter aftermath",
    "Analyses": "diff solve rank disagree sensitivity tactics audit",
    "A whole list": "tournament price rebalance patch_notes",
    "Armies, classes and monsters": "army roles rate",
    "Looking things up": "stats rules dice explain",
    "Showing and sharing": "plot explore report load reproduce",
    "Your own entries and rules": "Weapon Armour Fighter variant template check",
    "Your own game": " ".join(f"game.{name}" for name in so.game.__all__ if not name.isupper()),
    "Sweeps": " ".join(f"sweep.{name}" for name in so.sweep.__all__),
    "Results and errors": "Result InputError",
}
ELSEWHERE = {"__version__", "game", "sweep"}
MEMBERS = "frame where distribution table side_by_side render save plot"
SHARED = {name: option.help for name, option in OPTIONS.items()}
LISTS = re.compile(r"\n\nA list gives a case .*")  # the shared options' section says it once
OPENING = """\
# Reference

<!-- Written by docs/build_reference.py. Change the docstrings, and run that. -->

This page lists Shootout's Python functions and classes, after `import shootout as so`. Most
functions are also commands: `so.compare(range_m=25)` is `shootout compare --range-m 25`. The guide
to `shootout.game` is [Writing rules](rules.md), and each game's calculators are on its own page.
A **system** is a game, and a **cell** is one match-up in one game. [Attacks and fights](fights.md)
explains the other terms.
"""
PUBLIC = """\
## What is public

You can rely on the names on this page, and on every command, flag and exit code. You can also rely
on the names of charts, switches, stats, calculators and shipped entries, on the functions and
constants in [Writing rules](rules.md), on the columns of `frame`, and on these members of what
functions give back. All else is internal."""
RETURNED = {
    "A study, or `sweep.load`": "study frame cells counts provenance exact measures where "
    "distribution table side_by_side render save plot method house_rules caveats notes",
    "`compare`, also": "outcomes",
    "`fight`, also": "survival",
    "`duel`, also": "fighters",
    "`encounter`, also": "characters resources",
    "`aftermath`, also": "by_time",
    "`stats`, `rules`, `dice` or `table`": "title frame notes provenance render save",
    "An analysis": "title frame notes provenance render save study details table plot method "
    "house_rules caveats",
    "`explain`": "lines results",
    "`check`": "passed faults skipped",
    "`reproduce`": "rows differences notes by_luck",
    "`sweep.run`": "cells cells_to_run trials_to_run seconds disk_bytes threads",
    "`sweep.status`": "study goal state cells cells_done cells_stored trials disk_bytes damaged",
}


def page() -> str:
    groups = {title: names.split() for title, names in GROUPS.items()}
    placed = {name for names in groups.values() for name in names}
    [*groups.values()][-1] += sorted(set(so.__all__) - placed - ELSEWHERE)
    links = {
        title: ", ".join(f"[`{name}`](#{name.replace('.', '').lower()})" for name in names)
        for title, names in groups.items()
    }
    parts = [OPENING.rstrip(), table(("Topic", "Names"), links)]
    for title, names in groups.items():
        parts += [f"## {title}", *(part for name in names for part in entry(name))]
    parts += [
        "## Shared options",
        "These mean the same in every function that takes them. Give a list to get a case for each "
        "of its values. American spellings, such as `armor`, work too.",
        table(("Option", "Meaning"), {f"`{name}`": text for name, text in SHARED.items()}),
        PUBLIC,
        table(("From", "Members"), {key: as_code(names) for key, names in RETURNED.items()}),
    ]
    return "\n\n".join(parts) + "\n"


def as_code(names: str) -> str:
    return ", ".join(f"`{name}`" for name in names.split())


def entry(name: str) -> Iterator[str]:
    thing: Any = so
    for part in name.split("."):
        thing = getattr(thing, part)
    prose, arguments, example = sections(thing)
    own = {key: text for key, text in arguments.items() if SHARED.get(key) != text}
    taken = arguments.keys() & SHARED.keys()
    if len(taken) < 5:  # so few are quicker to read in place
        own, taken = arguments, set()
    yield f"### {name}"
    if inspect.isfunction(inspect.unwrap(thing)):
        yield f"`so.{name}({signature(thing, taken - own.keys())})`"
    yield escaped(prose)
    if own:
        yield table(("Argument", "Meaning"), {f"`{key}`": text for key, text in own.items()})
    if taken:
        yield shared(taken)
    if thing is so.Result:
        members = {member: getattr(thing, member) for member in MEMBERS.split()}
        rows = {f"`{key}`": " ".join(sections(each)[0].split()) for key, each in members.items()}
        yield table(("Member", "Meaning"), rows)
        yield (
            "An analysis gives a finding instead, with further tables in "
            "`details`. [What is public](#what-is-public) lists the members of both."
        )
    if example:
        yield f"```pycon\n{example}\n```"


def sections(thing: object) -> tuple[str, dict[str, str], str]:
    """A docstring's prose, its arguments and its example."""
    rest, _, example = (inspect.getdoc(thing) or "").partition("\nExample:")
    rest, _, returned = rest.partition("\nReturns:\n")
    prose, _, listed = rest.partition("\nArgs:\n")
    if returned:
        prose = f"{prose.strip()}\n\nReturns: {' '.join(returned.split())}"
    found = re.findall(r"(?m)^ {4}(\S[^:\n]*): (.*(?:\n {8}.*)*)", listed)
    arguments = {key: " ".join(text.split()) for key, text in found}
    example = inspect.cleandoc(example).replace("  # doctest: +SKIP", "")
    return LISTS.sub("", prose).strip(), arguments, example


def signature(function: Any, hidden: set[str]) -> str:
    whole = inspect.signature(function)
    kept = [
        each.replace(annotation=each.empty)
        for each in whole.parameters.values()
        if each.name.replace("armor", "armour") not in hidden
    ]
    return str(inspect.Signature(kept))[1:-1]


def shared(taken: set[str]) -> str:
    """Names those that it takes or those that it does not, whichever are fewer."""
    link = "[shared options](#shared-options)"
    has, lacks = ([f"`{n}`" for n in SHARED if (n in taken) is way] for way in (True, False))
    if len(has) < len(lacks):
        return f"It takes these {link}: {', '.join(has)}."
    return f"It takes all the {link}{' except ' * bool(lacks)}{', '.join(lacks)}."


def table(headings: tuple[str, str], rows: dict[str, str]) -> str:
    cells = [headings, ("---", "---"), *rows.items()]
    return "\n".join(f"| {a} | {escaped(b).replace('|', '&#124;')} |" for a, b in cells)


def escaped(text: str) -> str:
    """Outside code, Markdown would read these as markup."""
    return re.sub(r"(`[^`]*`)|([*<])", lambda found: found[1] or f"\\{found[2]}", text)


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8", newline="\n")
