"""Writes a result up: what was found, its charts and tables, and the small print."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import pandas as pd

from shootout.charts.usual import charts_of
from shootout.errors import InputError, interruptible
from shootout.options import LISTS
from shootout.report import armoury, small_print
from shootout.report.blocks import Block, Data, Figures, Footer, Heading, Lead, main_headings
from shootout.report.folder import write
from shootout.report.game_files import GameFiles
from shootout.report.picker import has_choices, picker
from shootout.report.pictures import picture
from shootout.report.post import Item, is_markdown, read_file, read_list
from shootout.report.posting import write_post
from shootout.report.saved import DATA, Source, json_of, located, opened, refuse_huge
from shootout.report.shell import chart_flags
from shootout.report.small_print import Published
from shootout.results.finding import Finding
from shootout.results.result import Result
from shootout.results.tables import Table, key_text
from shootout.results.words import Words

MAX_ROWS = 600
MAX_CELLS = 50_000  # of a sweep
TITLES = {
    "compare": "What one attack does",
    "fight": "How long the target lasts",
    "duel": "Who wins the duel",
    "encounter": "How the party fares",
    "aftermath": "What happens afterwards",
    "audit": "The books against their own rules",
    "diff": "What a change does",
    "disagree": "Where the systems disagree",
    "patch_notes": "Patch notes",
    "price": "What each should cost",
    "rebalance": "The least change",
    "tournament": "Everyone against everyone",
    "rank": "Which are worth taking",
    "sensitivity": "What matters most",
    "solve": "What meets the goal",
}


@interruptible()
def report(
    result: Source | Sequence[Item],
    out: str | Path,
    title: str | None = None,
    *,
    overwrite: bool = False,
) -> Path:
    """Write up one result, or a post of several, as one HTML page that needs no other file.

    The folder also gets the same as report.md, each chart as a PNG, each result as JSON, and a
    copy of any game file that they used.

    Args:
        result: A result or finding, its JSON file, or the folder of a sweep or a report. Or a post:
            a Markdown file that names saved results, or a list of Markdown text, results, and
            dictionaries such as {"figure": result, "chart": "heat_map"}, {"table": result,
            "measure": "kill"} or {"picker": result}.
        out: The folder to write. The path of its report.html is given back.
        title: In place of the usual one, or of a post's first heading.
        overwrite: Replace files there even if Shootout did not write them as a report.

    Example:
        >>> hits = so.compare(weapon="9mm", given_hit=True, exact=True)
        >>> so.report(["# Vests", "They help.", hits, {"table": hits}], "vests")
    """
    file = Path(str(result)) if is_markdown(result) else None
    if isinstance(result, str | Path | Result | Finding) and file is None:
        return _write_one(located(result), Path(out), title, overwrite)
    if file:
        post = read_file(file)
    elif isinstance(result, list | tuple):
        post = read_list(result)
    else:
        raise InputError(f"A {type(result).__name__} is not a result. Give one, or its path.")
    post.title = title or post.title
    return write_post(post, Path(out), file, (MAX_ROWS, MAX_CELLS), overwrite)


def _write_one(source: Source, folder: Path, title: str | None, overwrite: bool) -> Path:
    refuse_huge(source, MAX_CELLS)
    with opened(source) as saved:
        words, data = Words(saved), Data(DATA, json_of(source, saved))
        result = Published(saved, data, GameFiles(folder).of(saved.provenance))
        about = TITLES.get(saved.study, saved.study.capitalize())
        is_patch = saved.study == "patch_notes"
        games = words.systems if is_patch else _systems(saved)  # of two sets of rules, the new
        title = title or f"{about}: {', '.join(map(words.game, games))}"
        stats: list[Block] = [] if is_patch else [Heading("Stats used"), _stats(saved)]
        closing: list[Block] = [
            *_caveats(saved),
            *(Heading("Method"), *_method(saved)),
            *(Heading("House rules"), *_house_rules(saved)),
            *stats,
            *(Heading("About Shootout"), small_print.ABOUT, small_print.credits([saved])),
            *(Heading("Citing"), small_print.citation(title, [saved]), data),
            *small_print.checking([result]),
        ]
        blocks: list[Block] = [Lead(words.asked(), words.found())]
        if is_patch:
            pace = [note for note in _own_notes(saved) if not note.startswith("'Change'")]
            blocks += [*armoury.patch_notes(words), *pace, *_charts(result), Footer(closing)]
        else:
            blocks += [picker(saved)._replace(asked="")] if has_choices(saved) else []
            blocks += [Heading("Charts"), *_charts(result)]
            blocks += [Heading("Figures"), *_tables(result), *closing]
    return write(folder, title, blocks, overwrite=overwrite)


def _systems(saved: Result | Finding) -> list[str]:
    """A narrowed result keeps the provenance of the whole."""
    every = saved.provenance["systems"] if isinstance(saved, Finding) else saved.cells["system"]
    return list(dict.fromkeys(every))


def _charts(result: Published) -> Iterator[Block]:
    """Every chart that suits the result. If the usual one does not, the reader is told why."""
    saved = result.saved
    for place, name in enumerate(charts_of(saved)):
        if name == "heat_map" and saved.frame["armour"].nunique() < 2:
            continue
        options = {"chart": name} if place else {}
        try:
            drawn = picture(saved, f"{name}.png", options)
        except InputError as reason:
            if place == 0:
                yield f"The chart '{name}' is left out. {reason}"
            continue
        yield drawn._replace(alt=f"{drawn.alt} The tables give the figures.")
        yield small_print.recipe(result, "figure", chart_flags(drawn.name, options))


def _tables(result: Published) -> Iterator[Block]:
    """A finding's notes are its answer in words, so they come before its details."""
    saved = result.saved
    if isinstance(saved, Result) and saved.varied and len(_systems(saved)) > 1:
        beside = saved.side_by_side()
        yield _table(beside.title, beside.shown)
    whole = saved.table()
    if isinstance(saved, Finding) and saved.study in LISTS:
        whole = saved.for_reader()
    if len(whole.shown):
        yield Figures(_table(whole.title, whole.shown), main_headings(saved))
        yield small_print.recipe(result, "table", ["--full"])
    if notes := _own_notes(saved):
        yield notes
    for table in map(saved.table, saved.details if isinstance(saved, Finding) else saved.views()):
        if len(table.shown):
            yield Figures(_table(table.title, table.shown), main_headings(saved))


def _own_notes(saved: Result | Finding) -> list[str]:
    """A finding's, but for its method."""
    if not isinstance(saved, Finding):
        return []
    return _points(saved, (note for note in saved.notes if note != saved.method()))


def _points(saved: Result | Finding, notes: Iterable[str]) -> list[str]:
    """House rules, caveats and further tables have places of their own."""
    elsewhere = "Leans on", "Further tables", *saved.caveats()
    return [note for note in notes if not note.startswith(elsewhere)]


def _caveats(saved: Result | Finding) -> list[Block]:
    if caveats := saved.caveats():
        return [Heading("Caveats"), "These rules shape the figures above:", caveats]
    return []


def _table(title: str, shown: pd.DataFrame) -> Table:
    if len(shown) > MAX_ROWS:
        title += f" These are the first {MAX_ROWS} rows: {DATA} has them all."
    return Table(title, shown, shown.head(MAX_ROWS))


def _method(saved: Result | Finding) -> list[Block]:
    points = [saved.method()] if isinstance(saved, Finding) else _points(saved, saved.notes())
    return [[*points, small_print.RULINGS], *small_print.events(saved)]


def _house_rules(saved: Result | Finding) -> list[Block]:
    if rules := small_print.house_rules([saved]):
        return ["This result leans on these conventions of ours, and changed switches:", rules]
    return ["This result leans on none of our house rules, and changes no switch."]


def _stats(saved: Result | Finding) -> Table:
    rows = [
        (
            saved.provenance["systems"][system]["title"],
            entry,
            ", ".join(f"{name} {key_text(v)} ({source})" for name, (v, source) in sheet.items()),
        )
        for system in _systems(saved)
        for entries in saved.provenance["systems"][system]["stats"].values()
        for entry, sheet in entries.items()
        if sheet
    ]
    title = (
        "Each stat, with its source: published in the book, by the book's formula, our house "
        "convention, or the user's own."
    )
    return _table(title, pd.DataFrame(rows, columns=["game", "entry", "stats"]))
