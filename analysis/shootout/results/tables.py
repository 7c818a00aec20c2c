"""One table model behind every output format. Users' text stays text in each."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from html import escape
from math import ceil, floor, isnan, log10
from pathlib import Path
from shutil import get_terminal_size
from textwrap import fill
from typing import Any

import numpy as np
import pandas as pd

from shootout.errors import InputError, unknown
from shootout.files import Output, defused
from shootout.notes import Level, NoteKind, as_note, deciding, stored
from shootout.results.terminal import fits, laid_out
from shootout.spelling import in_shell

FORMATS = "table", "csv", "json", "markdown"
SUFFIXES = {".json": "json", ".csv": "csv", ".md": "markdown", ".txt": "table"}
# How our files begin. Text has no such mark, as it may have been pasted into the user's own notes.
MARKS = {
    "json": rb'\A\{"provenance": \{"shootout": ',
    "csv": rb"\A(?=.*\bsystem,).*,(\w+),\1_lo,\1_hi\b",
}
WIDTH = 80  # columns, unless a terminal has another number
CERTAIN = 1 - 1e-11  # an exact chance of 1 may sum to a hair less
BRIEF_ROWS = 24
SLACK = 10  # lines of a brief table, for its header and for rows that wrap
MAX_WRAPPED = 6  # columns on a page. A wider table scrolls, and is not squeezed
LONG = 40  # characters, in a column that a page does not squeeze to its longest word
FIGURE = r" *[-+<>]?[\d.,]+%?( ±[\d.]+| \(.+\))?"

SOURCE = NoteKind("source", Level.METHOD, "{source}")
SHORT_FORM = NoteKind("short_form", Level.METHOD, "{cut} For all of it, {how}.")


@dataclass(frozen=True)
class Table:
    """`frame` is the data, for programs. `shown` is the same as text, for people."""

    title: str
    frame: pd.DataFrame
    shown: pd.DataFrame
    notes: Sequence[str] = ()
    provenance: Mapping[str, Any] = field(default_factory=dict)
    opening: Sequence[str] = field(default=(), kw_only=True)  # what was asked, and what was found
    source: str = field(default="", kw_only=True)  # the method, in a line
    width: int = field(default=0, kw_only=True)  # in a file or a pipe. With none, for grep's sake
    labels: Mapping[str, str] = field(default_factory=dict, kw_only=True)  # for its notes' names
    main: Sequence[str] = field(default=(), kw_only=True)  # its main figure's heading is among them

    def __post_init__(self) -> None:
        """Labels are spent here, so that a copy does not swap two names back."""
        notes = [as_note(note).labelled(self.labels) for note in self.notes if note]
        object.__setattr__(self, "notes", notes)
        object.__setattr__(self, "labels", {})

    def brief(self, spare: Sequence[str] = (), rows: int = BRIEF_ROWS) -> "Table":
        """A screen or two of it, which says how to get the rest. Each game keeps some rows, and
        `spare` columns go, in that order, until a row fits on a line."""
        shown = self.shown
        games = shown.get("game", shown.get("system", pd.Series(0, shown.index)))
        each = max(rows // max(games.nunique(), 1), 1)
        for column in (column for column in spare if column in shown):
            if not fits(_texts(shown.groupby(games).head(each)), WIDTH):
                shown = shown.drop(columns=column)
        while each > 1:
            lines = len(laid_out(_texts(shown.groupby(games).head(each)), WIDTH))
            if lines <= rows + SLACK:
                break
            each = max(each * (rows + SLACK) // lines, 1)
        shown, notes = shown.groupby(games).head(each), deciding(self.notes)
        is_whole = len(notes) == len(self.notes) and shown.shape == self.shown.shape
        notes.append(SOURCE(source=self.source))
        if not is_whole:
            cut = f"These are {len(shown)} of {len(self.shown):,} rows."
            cut = cut if len(shown) < len(self.shown) else "This is the short form."
            how = "add --full" if in_shell() else "print its .render()"
            notes.append(SHORT_FORM(cut=cut, how=how))
        return replace(self, shown=shown, notes=notes, width=WIDTH)

    def render(self, form: str = "table") -> str:
        if form not in FORMATS:
            raise unknown("format", form, FORMATS)
        if form == "csv":
            return as_csv(self.frame)
        if form == "json":
            return as_json(provenance=self.provenance, rows=self.frame)
        return self._markdown() if form == "markdown" else self._plain()

    def save(self, path: str | Path, *, overwrite: bool = False) -> None:
        """As .json, .csv, .md or .txt."""
        table_file(path, overwrite).write(self.render(format_of(path)).encode())

    def __repr__(self) -> str:
        return self.brief().render()

    def _plain(self) -> str:
        width = get_terminal_size((self.width, 0)).columns
        prose = min(width or WIDTH, WIDTH)
        notes = [fill(printable(note), prose, subsequent_indent="  ") for note in self.notes]
        above = [fill(printable(words), prose) + "\n" for words in self._above()]
        table = [*laid_out(_texts(self.shown), width), ""] if len(self.shown) else []
        return "\n".join([*above, *table, *notes]).rstrip() + "\n"

    def _above(self) -> list[str]:
        return [words for words in (" ".join(self.opening), self.title) if words]

    def _markdown(self) -> str:
        head, *rows = ([markdown_text(cell) for cell in row] for row in _texts(self.shown))
        lines = [f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *rows)]
        notes = [f"- {markdown_text(note)}" for note in self.notes]
        above = [markdown_text(words) + "\n" for words in self._above()]
        return "\n".join([*above, *([*lines, ""] if rows else []), *notes]).rstrip() + "\n"

    def grid_html(self) -> str:
        """The main figure comes first, after the words that name its row."""
        heads, *rows = _texts(self.shown)
        kinds = [_kind([row[place] for row in rows]) for place in range(len(heads))]
        order = list(range(len(heads)))
        if found := [heads.index(each) for each in self.main if each in heads]:
            main = found[0]
            named = max((place for place in range(main) if kinds[place] != "figure"), default=0)
            order.insert(named + 1, order.pop(main))
            kinds[main] += " main"
        classes = [kind and f' class="{kind}"' for kind in kinds]

        def line(tag: str, cells: Sequence[str]) -> str:
            each = (f"<{tag}{classes[place]}>{escape(cells[place])}</{tag}>" for place in order)
            return f"<tr>{''.join(each)}</tr>"

        wide = ' class="wide"' if len(heads) > MAX_WRAPPED else ""
        body = "".join(line("td", row) for row in rows)
        return f"<table{wide}><thead>{line('th', heads)}</thead><tbody>{body}</tbody></table>"

    def html(self) -> str:
        table = self.grid_html() if len(self.shown) else ""
        above = "".join(f"<p>{escape(words)}</p>" for words in self._above())
        notes = "".join(f"<li>{escape(note)}</li>" for note in self.notes)
        # The classes keep Jupyter from reading a pair of dollar signs as mathematics.
        return f'<div class="tex2jax_ignore mathjax_ignore">{above}{table}<ul>{notes}</ul></div>'

    def _repr_html_(self) -> str:
        return self.brief().html()


def _texts(shown: pd.DataFrame) -> list[list[str]]:
    rows: list[Any] = [shown.columns, *shown.itertuples(index=False)]
    return [[printable(cell) for cell in row] for row in rows]


def _kind(column: Sequence[str]) -> str:
    """A column of figures may have a few words in their place, such as "never"."""
    figures = [bool(re.fullmatch(FIGURE, cell)) for cell in column]
    words = [cell for cell, is_figure in zip(column, figures, strict=True) if not is_figure]
    if (any(figures) or not any(words)) and all(re.fullmatch("[a-z -]{0,16}", w) for w in words):
        return "figure"
    return "long" if max(map(len, column)) > LONG else ""


def format_of(path: str | Path) -> str:
    if (suffix := Path(path).suffix.lower()) not in SUFFIXES:
        raise InputError(f"Cannot save as {path}. End its name in one of {', '.join(SUFFIXES)}.")
    return SUFFIXES[suffix]


def table_file(path: str | Path, overwrite: bool, form: str | None = None) -> Output:
    form = form or format_of(path)
    kind = "a result" if form == "json" else "a table"
    return Output(path, kind, overwrite, MARKS.get(form))


def key_text(value: Any) -> str:
    if isinstance(value, dict):  # a night
        return str(value["title"])
    if isinstance(value, bool | np.bool_):
        return "yes" if value else "no"
    if pd.isna(value):
        return "-"
    return f"{value:.6g}" if isinstance(value, float) else str(value)


def printable(value: object) -> str:
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", str(value))


def markdown_text(text: str) -> str:
    escaped = re.sub(r"([\\`*_\[\]|$~#])", r"\\\1", printable(text))
    return re.sub(r"&(?=#?\w+;)", "&amp;", escaped).replace("<", "&lt;").replace(">", "&gt;")


def _safe(value: object) -> object:
    return defused(value) if isinstance(value, str) else value


def as_csv(frame: pd.DataFrame) -> str:
    return csv_piece(typed_alike(frame), header=True)


def typed_alike(frame: pd.DataFrame) -> pd.DataFrame:
    """A column of mixed values takes its type from all its rows, not from one piece's."""
    mixed = {str(name): frame[name].map(_safe) for name in frame if frame[name].dtype == object}
    return frame.assign(**mixed)


def csv_piece(frame: pd.DataFrame, header: bool) -> str:
    """Each value keeps its type, so that a row reads the same whatever rows come with it."""
    safe = {
        str(name): pd.Series(list(map(_safe, frame[name].tolist())), frame.index, object)
        for name in frame
        if not pd.api.types.is_numeric_dtype(frame[name])
    }
    frame = frame.assign(**safe).rename(columns=lambda name: defused(name))
    return frame.to_csv(index=False, header=header, lineterminator="\n")


def as_json(**parts: object) -> str:
    """A frame becomes a list of rows, one to a line, with null for what is missing."""

    def dumped(part: object) -> str:
        if isinstance(part, pd.DataFrame):
            return f"[\n{json_rows(part)}\n]"
        return json_text(stored(part))

    return "{" + ",\n".join(f'"{name}": {dumped(part)}' for name, part in parts.items()) + "}\n"


def json_rows(frame: pd.DataFrame) -> str:
    rows = frame.astype(object).where(frame.notna(), None).to_dict("records")
    return ",\n".join(map(json_text, rows))


def json_text(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, allow_nan=False)


def percent(chance: float, low: float, high: float) -> str:
    """With as many digits as the interval earns. A count of none is a bound, never 0 ± 0."""
    if isnan(chance):
        return ""
    if low == high:
        # An exact fight has chances such as 1e-15, which nobody needs the digits of.
        said = "<0.0001" if 0 < chance < 1e-6 else f"{100 * chance:.4g}"
        return ">99.99" if said == "100" and chance < CERTAIN else said
    margin = 100 * max(high - chance, chance - low)
    if chance not in (0, 1):
        said, _, spread = plus_minus(100 * chance, margin).partition(" ")
        if float(said) in (0, 100):  # which it was not
            said = f"{100 * chance:.{_rounded_up(100 * min(chance, 1 - chance))[1]}f}"
        return f"{said} {spread}"
    margin, digits = _rounded_up(margin)
    return f"<{margin:.{digits}f}" if chance == 0 else f">{100 - margin:.{digits}f}"


def rounded_percent(chance: float, places: int = 1) -> str:
    """Rounding must not make it look impossible, or certain."""
    said, step = f"{100 * chance:.{places}f}", 10**-places
    if 0 < chance < CERTAIN and float(said) in (0, 100):
        said = f">{100 - step:g}" if float(said) else f"<{step:g}"
    return f"{said}%"


def plus_minus(middle: float, margin: float) -> str:
    margin, digits = _rounded_up(margin)
    return f"{middle:.{digits}f} ±{margin:.{digits}f}"


def _rounded_up(margin: float) -> tuple[float, int]:
    """A margin to its first digit or a whole number, and the decimal places that this takes."""
    digits = max(-floor(log10(margin)), 0)
    return ceil(margin * 10**digits) / 10**digits, digits


def percents(frame: pd.DataFrame, name: str) -> list[str]:
    columns = frame[name], frame[f"{name}_lo"], frame[f"{name}_hi"]
    return [percent(*each) for each in zip(*columns, strict=True)]
