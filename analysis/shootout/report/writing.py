"""Writes a result up: what was found, its charts and tables, and the small print."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import cast

import pandas as pd

from shootout.errors import InputError, interruptible
from shootout.notes import Level, as_note
from shootout.report import small_print
from shootout.report.folder import write
from shootout.report.game_files import GameFiles
from shootout.report.parts import Data, Footer, Lead, Part
from shootout.report.picker import has_choices, picker
from shootout.report.pictures import picture
from shootout.report.post import Item, is_markdown, read_file, read_list
from shootout.report.posting import write_post
from shootout.report.saved import DATA, Source, json_of, located, opened, refuse_huge
from shootout.report.shell import chart_flags
from shootout.report.small_print import Published, cut_short
from shootout.results.blocks import Heading
from shootout.results.finding import Finding
from shootout.results.result import Result
from shootout.results.tables import Table, key_text
from shootout.results.words import Words
from shootout.results.words.terms import plain

FURTHER_TABLES = "further_tables"  # the code of the note that names them. A page has them all
STATS = (
    "Each stat, with its source: published in the book, by the book's formula, our house "
    "convention, the user's own, or a game file's default."
)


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
    if file is None and not isinstance(result, list | tuple):
        return _write_one(located(cast(Source, result)), Path(out), title, overwrite)
    post = read_file(file) if file else read_list(cast(Sequence[Item], result))
    post.title = title or post.title
    return write_post(post, Path(out), file, overwrite)


def _write_one(source: Source, folder: Path, title: str | None, overwrite: bool) -> Path:
    refuse_huge(source)
    with opened(source) as saved:
        words, data = Words(saved), Data(DATA, json_of(source, saved))
        result = Published(saved, data, GameFiles(folder).of(saved.provenance))
        own = [*saved.write_up(words)]
        about = saved.heading or plain(saved.study).capitalize()
        title = title or f"{about}: {', '.join(map(words.game, words.systems))}"
        method = [*_notes(saved, Level.METHOD), small_print.RULINGS]
        closing: list[Part] = [
            *small_print.caveats([saved]),
            *(Heading("Method"), method, *small_print.terms(saved)),
            *small_print.house_rules([saved]),
            *(() if own else (Heading("Stats used"), _stats(words))),
            *small_print.about(title, [saved]),
            data,
            *small_print.checking([result]),
        ]
        parts: list[Part] = [Lead(words.asked(), words.found())]
        if own:
            notes = _notes(saved, Level.WARNING, Level.DECISIVE)
            parts += [*own, *notes, *_charts(result), Footer(closing)]
        else:
            parts += [picker(saved)._replace(asked="")] if has_choices(saved) else []
            parts += [Heading("Charts"), *_charts(result)]
            parts += [Heading("Figures"), *_tables(result), *closing]
    return write(folder, title, parts, overwrite=overwrite)


def _charts(result: Published) -> Iterator[Part]:
    """Every chart that suits the result. If the usual one does not, the reader is told why."""
    saved = result.saved
    for place, name in enumerate(saved.chart_names()):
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


def _tables(result: Published) -> Iterator[Part]:
    """The notes are part of the answer, so they come before the further tables."""
    saved = result.saved
    if isinstance(saved, Result) and saved.varied and saved.cells["system"].nunique() > 1:
        yield cut_short(saved.side_by_side(), DATA)
    if len((whole := saved.table() if isinstance(saved, Result) else saved.for_reader()).shown):
        yield cut_short(whole, DATA)
        yield small_print.recipe(result, "table", ["--full"])
    if notes := _notes(saved, Level.WARNING, Level.DECISIVE, Level.DETAIL):
        yield notes
    further = map(saved.table, saved.details if isinstance(saved, Finding) else saved.views())
    yield from (cut_short(table, DATA) for table in further if len(table.shown))


def _notes(saved: Result | Finding, *levels: Level) -> list[str]:
    """Caveats have a heading of their own, even those that decide the result."""
    notes = map(as_note, saved.notes() if isinstance(saved, Result) else saved.for_reader().notes)
    caveats = saved.caveats()
    return [n for n in notes if n.level in levels and n.code != FURTHER_TABLES and n not in caveats]


def _stats(words: Words) -> Table:
    rows = [
        (
            words.game(system),
            entry,
            ", ".join(
                f"{words.stat(system, name)} {key_text(value)} ({source})"
                for name, (value, source) in sheet.items()
            ),
        )
        for system in words.systems
        for entries in words.provenance["systems"][system]["stats"].values()
        for entry, sheet in entries.items()
        if sheet
    ]
    shown = pd.DataFrame(rows, columns=["game", "entry", "stats"])
    return cut_short(Table(STATS, shown, shown), DATA)
