"""What every write-up tells a stranger: what Shootout is, and how to re-make and cite it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from shootout.report.blocks import Block, Command, Data, GameCode, Heading, Recipe
from shootout.report.shell import NoCommand, command, line
from shootout.results.comparison import EVENTS
from shootout.results.finding import Finding
from shootout.results.result import Result
from shootout.results.words import Words
from shootout.results.words.terms import capital, series, term
from shootout.systems.registry import SYSTEMS
from shootout.version import __version__

ABOUT = (
    "Shootout is a Python program for weighing up tabletop combat rules. It plays the same attack "
    "or fight by each game's own dice and tables, and either works the odds out exactly or rolls "
    "them many times. Where a book is silent it uses a house rule, and says so. Its figures "
    "describe the games, and not real weapons or wounds."
)
GETTING = (
    f"To check the figures you need Python 3.11 or later, and Shootout {__version__} or later. "
    "Shootout is handed on as a folder of source code or as a wheel (a .whl file): ask this page's "
    "author for either. Install it by its path, since a package of that name on the internet may "
    "be someone else's:"
)
RULINGS = "Rulings and the choice of target move results far more than dice noise does."


class Published(NamedTuple):
    """A result, and the files that a reader needs to check it."""

    saved: Result | Finding
    data: Data
    games: list[Data]

    @property
    def check(self) -> str:
        named = (word for game in self.games for word in ("--system", game.name))
        return line("shootout", "reproduce", self.data.name, *named)


def recipe(result: Published, what: str, flags: Iterable[str]) -> Recipe:
    """For a figure or a table, which `flags` ask for."""
    files = [each for each in (result.data, *result.games) if each.text]
    try:
        made = command(result.saved, *flags)
    except NoCommand as reason:
        names = series(each.name for each in files)
        words = f"{reason}. To re-run it and check it, download {names}, and run this there."
        words = " ".join([words, *_warnings([result])])
        return Recipe(f"Check this {what}", words, result.check, files)
    words = f"With Shootout {__version__} installed, this makes the {what} again:"
    return Recipe(f"The command and data for this {what}", words, made, files)


def checking(results: Sequence[Published]) -> Iterator[Block]:
    """How to get Shootout and any game files, and what to run."""
    yield from (Heading("Checking the figures"), GETTING, Command("pip install PATH-TO-SHOOTOUT"))
    yield from _warnings(results)
    for game in dict.fromkeys(game for each in results for game in each.games if game.text):
        yield from (game, GameCode(game))
    yield (
        "Then run this in the folder that has the downloads. It asks a result's question again, "
        "and compares the answers:"
    )
    yield from (Command(each.check) for each in results if each.games or each is results[0])


def _warnings(results: Sequence[Published]) -> Iterator[str]:
    """Of the rules that are someone's own code."""
    for game in dict.fromkeys(game for each in results for game in each.games):
        yield (
            f"{game.name} holds a game's rules. It is Python code, which can do anything to your "
            "computer, so read it before you run it."
        ) + " Ask this page's author for it." * (not game.text)
    elsewhere = (
        about["title"]
        for each in results
        for name, about in each.saved.provenance["systems"].items()
        if not about.get("origin", {}).get("file")
        and (about.get("variant") or {}).get("parent", name) not in SYSTEMS
    )
    for title in dict.fromkeys(elsewhere):
        yield (
            f"{title} is not part of Shootout, and has no game file. To check its figures, ask "
            "this page's author for the notebook or package that defines it."
        )


def events(saved: Result | Finding) -> list[Block]:
    """What the headings of a comparison mean."""
    words = Words(saved)
    if words.study != "compare" or saved.study == "audit":
        return []
    later = words.question.get("out_after_s")
    terms = {name: term(name, later) for name in (*EVENTS, *([] if later is None else ["out"]))}
    points = [
        f"{capital(each.heading)} ({name}): the {each.words}. {each.definition}".strip()
        for name, each in terms.items()
    ]
    return ["After one attack on a fresh target, in every game:", points]


def credits(results: Sequence[Result | Finding]) -> list[str]:
    used = (each.provenance["systems"][name] for each in results for name in Words(each).systems)
    return list(dict.fromkeys(f"{system['credit']}." for system in used))


def citation(title: str, results: Sequence[Result | Finding]) -> str:
    versions = dict.fromkeys(each.provenance["shootout"] for each in results)
    dice = dict.fromkeys(
        "exact" if each.provenance["exact"] else f"seed {each.provenance['seed']}"
        for each in results
    )
    return f"Cite as: “{title}”. Shootout {', '.join(versions)}; {', '.join(dice)}."


def house_rules(results: list[Result | Finding]) -> list[str]:
    """A line for each game, of all that the results lean on."""
    games: dict[str, dict[str, None]] = {}
    for saved in results:
        for system, _, rules in (each.partition(": ") for each in saved.house_rules()):
            game = saved.provenance["systems"].get(system)
            own = games.setdefault(game["title"] if game else system, {})
            own |= dict.fromkeys(rules.split(", "))
    return [f"{game}: {', '.join(rules)}." for game, rules in games.items()]
