"""What every write-up tells a stranger: what Shootout is, and how to re-make and cite it."""

from collections.abc import Iterable, Sequence

from shootout.report.blocks import Block, Data, Recipe
from shootout.report.shell import NoCommand, command, line
from shootout.results.comparison import EVENTS
from shootout.results.finding import Finding
from shootout.results.provenance import origins_of
from shootout.results.result import Result
from shootout.results.words import Words
from shootout.results.words.terms import capital, term
from shootout.version import __version__

ABOUT = (
    "Shootout is a Python program for weighing up tabletop combat rules. It plays the same attack "
    "or fight by each game's own dice and tables, and either works the odds out exactly or rolls "
    "them many times. Where a book is silent it uses a house rule, and says so. Its figures "
    "describe the games, and not real weapons or wounds."
)
RULINGS = "Rulings and the choice of target move results far more than dice noise does."


def recipe(saved: Result | Finding, data: Data, what: str, flags: Iterable[str]) -> Recipe:
    """For a figure or a table, which `flags` ask for."""
    try:
        made = command(saved, *flags)
    except NoCommand as reason:
        files = _game_files(saved)
        holds = f"and the author's {' and '.join(files)} hold" if files else "holds"
        words = f"{reason}. Its data file {holds} all that is needed to re-run it and check it:"
        return Recipe(f"Check this {what}", words, reproducing(saved, data.name), data)
    words = f"With Shootout {__version__} installed, this makes the {what} again:"
    return Recipe(f"The command and data for this {what}", words, made, data)


def reproducing(saved: Result | Finding, name: str) -> str:
    named = (word for file in _game_files(saved) for word in ("--system", file))
    return line("shootout", "reproduce", name, *named)


def _game_files(saved: Result | Finding) -> list[str]:
    files = (origin.get("file") for origin in origins_of(saved.provenance))
    return [*dict.fromkeys(filter(None, files))]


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
