"""What every write-up tells a stranger: what Shootout is, and how to re-make and cite it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from shootout.registry import STUDIES
from shootout.report.parts import Command, Data, GameCode, Part, Recipe
from shootout.report.shell import NoCommand, command, line
from shootout.results.blocks import Heading
from shootout.results.finding import Finding
from shootout.results.grid import HOUSE_RULES
from shootout.results.result import Result
from shootout.results.tables import Table
from shootout.results.words import Words
from shootout.results.words.terms import capital, series, term
from shootout.studies.registry import study_named
from shootout.systems.registry import SYSTEMS
from shootout.version import __version__

MAX_ROWS = 600  # of a table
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
        return Recipe(f"Check this {what}", words, Command(result.check), files)
    words = f"With Shootout {__version__} installed, this makes the {what} again:"
    return Recipe(f"The command and data for this {what}", words, Command(made), files)


def checking(results: Sequence[Published]) -> Iterator[Part]:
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


def cut_short(table: Table, file: str, *notes: str) -> Table:
    """As a page has it: with these notes in place of its own, and not too many rows."""
    cut = f"These are the first {MAX_ROWS} rows: {file} has them all."
    notes = *notes, cut * (len(table.shown) > MAX_ROWS)
    return Table(table.title, table.frame, table.shown.head(MAX_ROWS), notes, main=table.main)


def terms(saved: Result | Finding) -> list[Part]:
    """What the chances of its study mean."""
    if saved.base_study not in STUDIES:
        return []
    question = saved.provenance["question"]
    metrics = study_named(saved.base_study).result.metrics(question)
    each = {name: term(name, question.get("out_after_s")) for name in metrics}
    points = [
        f"{capital(said.heading)} ({name}): the {said.words}. {said.definition}".strip()
        for name, said in each.items()
    ]
    return ["The measures mean the same in every game:", points]


def caveats(results: Sequence[Result | Finding]) -> list[Part]:
    each = list(dict.fromkeys(caveat for saved in results for caveat in saved.caveats()))
    return [Heading("Caveats"), "These rules shape the figures above:", each] if each else []


def house_rules(results: Sequence[Result | Finding]) -> list[Part]:
    """A line for each game, of all that the results lean on."""
    games: dict[str, list[str]] = {}
    for saved in results:
        for note in HOUSE_RULES.among(saved.house_rules()):
            words, system = Words(saved), note.args["system"]
            rules = (_rule(words, system, name) for name in note.args["rules"])
            games.setdefault(words.game(system), []).extend(rules)
    lines = [f"{game}: {', '.join(dict.fromkeys(rules))}." for game, rules in games.items()]
    if not lines:
        return [Heading("House rules"), "The figures lean on no house rule or changed switch."]
    return [Heading("House rules"), "The figures lean on these rulings and switches:", lines]


def _rule(words: Words, system: str, name: str) -> str:
    """One that is a stat of ours is named by its type of entry and its key."""
    entry_type, _, stat = name.partition(" ")
    sheets = words.provenance["systems"][system]["stats"].get(entry_type, {})
    if any(stat in sheet for sheet in sheets.values()):
        return f"the {entry_type}'s {words.stat(system, stat)}"
    return name.replace("_", " ")


def about(title: str, results: Sequence[Result | Finding]) -> Iterator[Part]:
    """What Shootout is, whose games these are, and how to cite the page."""
    used = (each.provenance["systems"][name] for each in results for name in Words(each).systems)
    yield from (Heading("About Shootout"), ABOUT)
    yield list(dict.fromkeys(f"{system['credit']}." for system in used))
    versions = dict.fromkeys(each.provenance["shootout"] for each in results)
    dice = dict.fromkeys(
        "exact" if each.provenance["exact"] else f"seed {each.provenance['seed']}"
        for each in results
    )
    yield f"Cite as: “{title}”. Shootout {', '.join(versions)}; {', '.join(dice)}."
