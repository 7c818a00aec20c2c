"""Recomputes all that the books print, and says what differs."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from shootout.audit import weapons
from shootout.audit.bench import Book
from shootout.audit.books import EXAMPLES, FITTED_STATS, MISMATCHES
from shootout.audit.example import Example, matches
from shootout.errors import InputError, NotCovered, interruptible
from shootout.game.system import System
from shootout.options import ONE, OPTIONS, option
from shootout.results.finding import Finding
from shootout.results.tables import key_text
from shootout.studies.arguments import Settings, Several
from shootout.studies.provenance import provenance
from shootout.studies.question import ask
from shootout.studies.signatures import command

VERDICTS = AGREES, FITTED, DIFFERS, UNCHECKED = "agrees", "fitted", "differs", "unchecked"
COLUMNS = ["system", "type", "section", "what", "printed", "computed", "verdict", "cause"]
STAT_COLUMNS = ["system", "weapon", "kind", "stat", "published", "formula", "unrounded"]
UNEXPLAINED = "It agrees under the default rulings."
TERMS = (
    "'Fitted' agrees only because we took a lost value from that example. 'Unchecked' has no "
    "formula, or has lost what it needs. Causes are our guesses."
)

Row = tuple[str, str, str, str, str, str]  # the columns from the section on


@interruptible()
@command(
    Finding,
    own=[option("everything", False, "Print what agrees, too.", **ONE)],
    shared=[OPTIONS["system"], OPTIONS["rule"]],
)
def audit(
    *,
    system: Several[str | System] | None = None,
    rule: Settings | None = None,
    everything: bool = False,
) -> Finding:
    """Every worked example and published weapon stat of the three books, by their own rules.

    Args:
        system: The book to check, or a list of them: "asmrb", "leadchrome" or "dkon". The default
            is all three.
        rule: Switches to change first, such as `{"asmrb.piercing": False}`, to see whether another
            ruling fits a book better. `shootout.rules` lists them.
        everything: Print every figure, not only those that differ from the book. The `frame`
            always has them all.

    Returns:
        A finding with a row for each figure: what the book prints, what its rules give, and
        whether they agree.

    Example:
        >>> import shootout as so
        >>> figures = so.audit(system="dkon").frame
        >>> errata = figures[figures["verdict"] == "differs"]
        >>> list(errata.columns)
        ['system', 'type', 'section', 'what', 'printed', 'computed', 'verdict', 'cause']
    """
    question = ask({"system": system, "rule": rule})
    rows, stats = [], []
    for each in question.systems:
        if each.name not in EXAMPLES:
            raise InputError(
                f"{each.name} has no book to audit. Choose from {', '.join(EXAMPLES)}."
            )
        book, causes = Book(each), weapons.causes(MISMATCHES[each.name])
        rows += [(each.name, "example", *checked(book, one)) for one in EXAMPLES[each.name]]
        for stat in weapons.published(book):
            cause = causes.get((stat.weapon.name, stat.stat), UNEXPLAINED)
            rows.append((each.name, "weapon stat", *_stat_row(stat, cause)))
            if found := stat.formula:
                about = each.name, stat.weapon.name, stat.weapon.kind, stat.stat
                unrounded = found.value if found.unrounded is None else found.unrounded
                stats.append((*about, stat.printed, found.value, unrounded))

    frame = pd.DataFrame(rows, columns=COLUMNS)
    counts = frame.groupby(["system", "type"], sort=False)["verdict"].value_counts().unstack()
    counts = counts.reindex(columns=VERDICTS).fillna(0).astype(int).rename_axis(columns=None)
    made = provenance("audit", question, [])
    for about_system in made["systems"].values():
        about_system["stats"] = {}
    changed = list(_changed(made["systems"]))
    made |= {
        "exact": True,
        "trials": 0,
        "entries": [],
        "question": {"system": list(made["systems"]), "everything": bool(everything)},
        "method": f"Recomputed by Shootout {made['shootout']}, on nominal loads.",
        "house_rules": changed,
        "notes": [],
    }
    shown = frame if everything else frame[frame["verdict"] == DIFFERS].drop(columns="verdict")
    numbers = {cause: str(n) for n, cause in enumerate(filter(None, shown["cause"].unique()), 1)}
    shown = shown.assign(cause=[numbers.get(cause, "") for cause in shown["cause"]])
    notes = [f"Cause {number}: {cause}" for cause, number in numbers.items()]
    notes += [*_tallies(counts), TERMS, *(f"Changed switches. {each}." for each in changed)]
    differing = int(counts[DIFFERS].sum())
    return Finding(
        f"The books against their own rules. {differing} of {len(frame)} entries differ.",
        frame,
        shown.drop(columns="type").reset_index(drop=True),
        notes,
        made,
        {"counts": counts.reset_index(), "weapons": pd.DataFrame(stats, columns=STAT_COLUMNS)},
    )


def checked(book: Book, example: Example) -> Row:
    printed = example.section, example.what, _text(example.printed)
    if example.compute is None:
        return *printed, "", UNCHECKED, example.lost
    try:
        computed = example.compute(book)
    except (InputError, NotCovered) as reason:
        return *printed, "", UNCHECKED, f"These rulings cannot play it: {reason}"
    if not matches(example.printed, computed, example.about):
        cause = example.erratum.cause if example.erratum else example.otherwise or UNEXPLAINED
        return *printed, _text(computed), DIFFERS, cause
    return *printed, _text(computed), *_agreeing(example.fitted)


def _stat_row(stat: weapons.Published, cause: str) -> Row:
    printed, found = (
        ("Weapons", f"{stat.weapon.name}: {stat.stat}", _text(stat.printed)),
        stat.formula,
    )
    if found is None:
        return *printed, "", UNCHECKED, "No formula gives it from what is known."
    computed = _text(found.value) + ("" if found.unrounded is None else f" ({found.unrounded:.2f})")
    if not matches(stat.printed, found.value):
        return *printed, computed, DIFFERS, cause
    return *printed, computed, *_agreeing(FITTED_STATS.get((stat.weapon.name, stat.stat), ""))


def _agreeing(fitted: str) -> tuple[str, str]:
    return (FITTED, f"It gave us {fitted}.") if fitted else (AGREES, "")


def _text(figure: object) -> str:
    if isinstance(figure, tuple):
        return ", ".join(map(_text, figure))
    return key_text(round(figure, 2) if isinstance(figure, float) else figure)


def _tallies(counts: pd.DataFrame) -> Iterator[str]:
    for row in counts.reset_index().to_dict("records"):
        told = ", ".join(f"{verdict} {row[verdict]}" for verdict in VERDICTS)
        yield f"{row['system']} {row['type']}s: {told}."


def _changed(systems: dict[str, Any]) -> Iterator[str]:
    for name, about in systems.items():
        if about["changed"]:
            yield f"{name}: " + ", ".join(
                f"{k} = {key_text(v)}" for k, v in about["changed"].items()
            )
