"""From a book's worksheets to tables, and from those to raw rows."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from typing import Any

from shootout.catalogue.entries import MODELS
from shootout.catalogue.names import as_key, header_key, header_words
from shootout.catalogue.raw import UNUSED, Parsed, Row
from shootout.catalogue.remarks import Remark
from shootout.catalogue.sheets.cells import Marks, Reader, as_text, own_values
from shootout.catalogue.sheets.columns import Column, Layout
from shootout.catalogue.sheets.entry_types import TYPE_HEADERS, type_of, types_in
from shootout.catalogue.sheets.finding import MAX_TITLE_ROWS, Block, blocks_in
from shootout.catalogue.sheets.game_columns import read_game_columns
from shootout.catalogue.sheets.headers import Vocabulary, stem
from shootout.catalogue.sheets.numbers import marks_in
from shootout.catalogue.sheets.shorthand import around_figure, dice_beside
from shootout.catalogue.sheets.stated import Stated
from shootout.catalogue.sheets.worksheet import Book, Worksheet, is_blank, letters, over
from shootout.catalogue.shot import SIZE_HEADER
from shootout.catalogue.stats import EntryType, StatSpecs
from shootout.catalogue.toml import HEADINGS
from shootout.errors import InputError, unknown
from shootout.notes import listed
from shootout.spelling import option_text

GEAR = re.compile(
    "weapons?|spells|armou?r|sidearm|(sidearm_)?ammunition|ammo|grenades?|first_aid|wounds"
    "|wounded_by"
)
MAX_TABLES = 200


@dataclass
class EntryTable:
    """Entries of one type under one header."""

    sheet: Worksheet
    header_row: int
    rows: list[int]
    layout: Layout

    @property
    def numeric(self) -> list[Column]:
        layout = self.layout
        held = (column for column in layout.columns if column.path)
        return [each for each in held if layout.words.is_number(layout.entry_type, each.path)]

    def marks(self) -> Marks:
        found = marks_in(cell for column in self.numeric for cell in column.cells)
        # Where commas part the cells, the point is the decimal mark.
        usual = "." if self.sheet.delimiter in ("", ",") else None
        return Marks(self.layout.words.stated.mark, found, usual)

    def unit_clashes(self) -> Iterator[str]:
        """A workbook may format a bare number to show a unit, which must then be its column's."""
        for column in self.numeric if self.sheet.shown_units else ():
            for row, cell in zip(self.rows, column.cells, strict=True):
                shown = self.sheet.shown_units.get((row, column.index))
                if shown and column.unit and shown != column.unit:
                    yield (
                        f"{self.sheet.place(row)}, column {column.label}: It is formatted to show "
                        f"{as_text(cell)} {shown.name}, but its column is in {column.unit.name}. "
                        "Change the cell's number format, or the header."
                    )


def tables_in(book: Book, specs: StatSpecs, stated: Stated) -> tuple[list[EntryTable], Parsed]:
    """The tables, and a sheet with no rows yet of what was met in finding them."""
    words, parsed = Vocabulary(specs, stated), Parsed(book.file, notes=list(book.notes))
    tables: list[EntryTable] = []
    for sheet in book.sheets:
        found = []
        for count, block in enumerate(blocks_in(sheet, words), len(tables)):
            if count >= MAX_TABLES:
                raise over(book.file, MAX_TABLES, "tables")
            # Beside other sheets, one with a word or two in common with a header is no table.
            if len(book.sheets) == 1 or sheet.entry_type or words.score(block.headers) > 1:
                _tell(block, sheet, parsed)
                found += list(_tables(block, sheet, words, parsed))
        if sheet.rows and not found:
            parsed.notes.append(f"{sheet.name}: It has no table of entries, so it is left out.")
        tables += found
    if len({table.sheet.name for table in tables}) > 1:
        parsed.hints.append(f"{book.file}: Every sheet is read. To leave one out, hide it.")
    if not tables and not parsed.shifted:
        raise InputError(
            f"{book.file} has no entries. It needs a header in its first {MAX_TITLE_ROWS} rows, "
            "and entries under that. Head the columns with words such as name, kind and "
            f"calibre (mm), or use {option_text('column', 'FIELD=HEADER')}."
        )
    return tables, parsed


def _tell(block: Block, sheet: Worksheet, parsed: Parsed) -> None:
    for row, spare in block.shifted.items():
        fault = (
            f"It has {'a cell' if spare == 1 else f'{spare} cells'} too many "
            f"for the header on line {block.header_row}, so its columns may have shifted. "
            f'Put "quotes" round any cell that holds {sheet.delimiter!r}, or head the last column.'
        )
        parsed.shifted.append(Remark(sheet.place(row), fault))
    if block.skipped:
        rows = listed((f"{row} ({_first_text(sheet.rows[row])!r})" for row in block.skipped), 5)
        parsed.notes.append(
            f"{sheet.name}: Left out as headings, totals or remarks: {sheet.counted_in} {rows}."
        )
    headed = max((index + 1 for index, header in enumerate(block.headers) if header), default=0)
    if short := [row for row in block.rows if sheet.delimiter and len(sheet.rows[row]) < headed]:
        parsed.notes.append(
            f"{sheet.name}, line {listed(short, 5)}: There are fewer cells than headers, so "
            "the last are taken as empty. Check that none is missing in the middle."
        )


def _first_text(cells: Sequence[object]) -> str:
    return next(as_text(cell).strip()[:30] for cell in cells if not is_blank(cell))


def _tables(
    block: Block, sheet: Worksheet, words: Vocabulary, parsed: Parsed
) -> Iterator[EntryTable]:
    """One table, unless a column says of each row whether it is a weapon, armour or fighter."""
    if not block.rows:
        return
    width = max(len(block.headers), *(len(sheet.rows[row]) for row in block.rows))
    headers = block.headers + [""] * (width - len(block.headers))

    def cells(index: int, rows: list[int]) -> list[Any]:
        return [sheet.rows[row][index] if index < len(sheet.rows[row]) else None for row in rows]

    groups: dict[EntryType, list[int]] = {}
    said = None
    for index in (n for n in range(width) if header_key(headers[n]) in TYPE_HEADERS):
        texts = [as_text(cell).strip() for cell in cells(index, block.rows)]
        if types := types_in(texts):
            said = index
            for row, text, entry_type in zip(block.rows, texts, types, strict=True):
                if entry_type:
                    groups.setdefault(entry_type, []).append(row)
                else:
                    error = unknown("type of entry", text[:60], MODELS)
                    fault = str(error) if text else "It is empty. Give weapon, armour or fighter."
                    column = repr(headers[index])
                    parsed.shifted.append(
                        Remark(sheet.place(row), fault, "", column, error.suggestion)
                    )
            break
    for entry_type, rows in (groups or {_type_of(block, sheet, words, parsed): block.rows}).items():
        columns = [
            Column(n, headers[n], cells(n, rows), unit=block.units.get(n)) for n in range(width)
        ]
        if said is not None:  # of its words, those such as spell still tell one row from another
            own = [None if header_key(as_text(c)) in HEADINGS else c for c in columns[said].cells]
            columns[said : said + 1] = [replace(columns[said], cells=own)] * any(own)
        columns = [column for column in columns if column.header or column.filled]
        layout = Layout(entry_type, columns, words)
        read_game_columns(layout)
        layout.tell_loose_readings()
        yield EntryTable(sheet, block.header_row, rows, layout)


def _type_of(block: Block, sheet: Worksheet, words: Vocabulary, parsed: Parsed) -> EntryType:
    if sheet.entry_type:
        return sheet.entry_type
    best, sure = type_of(block, sheet, words)
    if not sure:
        parsed.notes.append(
            f"{sheet.place(block.header_row)}: Read as {best}s. If they are not, head the column "
            f"of names with what they are: {', '.join(MODELS)}."
        )
    return best


def parse_tables(tables: list[EntryTable], parsed: Parsed) -> Parsed:
    for table in tables:
        sheet, layout = table.sheet, table.layout
        for column, fault in layout.faults:
            where = f", column {column.label}" if column else ""
            parsed.faults.append(f"{sheet.place(table.header_row)}{where}: {fault}")
        marks = table.marks()
        parsed.rows += rows_of(table, marks)
        notes = [*layout.notes, *_remarks(table), *_defaults(table)]
        if marks.assumed:
            notes.append(
                f"Read the comma in {listed(map(repr, marks.assumed), 5)} as a thousands mark. "
                f"If it is a decimal comma, add {option_text('unit', 'decimal=comma')}."
            )
        own = [c for c in layout.own if c.filled and not (c.faulty or c.path or _is_extra(c))]
        if layout.entry_type == "fighter":  # an encounter reads their gear
            own = [c for c in own if not GEAR.fullmatch(as_key(c.header))]
        elif layout.holding("cartridge"):
            own = [c for c in own if not SIZE_HEADER.fullmatch(header_key(c.header))]
        if own := [c for c in own if c is not layout.like or layout.entry_type == "weapon"]:
            kept = listed((_described(column, layout) for column in own), most=20)
            notes.append(f"Kept as your own columns, which no rule reads: {kept}.")
            if layout.faults:
                parsed.hints.append(f"{sheet.name}: These columns were not recognised: {kept}.")
        parsed.notes += [f"{sheet.name}: {note}" for note in notes]
        parsed.hints += [f"{sheet.name}: {note}" for note in layout.notes]
    return parsed


def rows_of(table: EntryTable, marks: Marks) -> Iterator[Row]:
    layout, numeric = table.layout, {column.path for column in table.numeric}
    held = [column for column in layout.columns if column.path]
    # These come first, so that a column of the dice alone outranks them.
    held[:0] = (
        replace(each, path=each.dice_path, cells=[*map(dice_beside, each.cells)])
        for each in [*held]
        if each.dice_path and any(map(dice_beside, each.cells))
    )
    readers = [
        (c, Reader(c, c.path in numeric, layout.words.spec(layout.entry_type, c.path), marks))
        for c in held
        if not c.faulty
    ]
    own = {name: own_values(column, marks) for name, column in _own_names(layout).items()}
    labels = {column.path: column.label for column in held}
    faulty = [column for column in layout.columns if column.faulty]
    infer_kind = "kind" not in layout.words.barred
    for at, number in enumerate(table.rows):
        cells: dict[str, Any] = {
            "extra": {name: values[at] for name, values in own.items() if values[at] is not None}
        }
        unread = {c.path: "" for c in faulty if c.path == "name" or not is_blank(c.cells[at])}
        unread |= {} if "name" in labels else {"name": ""}
        notes = {}
        for column, read in readers:
            path, cell = column.path, column.cells[at]
            try:
                value, note = read(cell)
            except InputError as error:
                value, note = None, UNUSED.format(error)
                if layout.words.stated.reads(path):
                    unread[path] = str(error)
                else:
                    cells["extra"][path] = as_text(cell)
            if note:
                notes[path] = note
            if value is not None:
                within, (*outer, key) = cells, path.split(".")
                for part in outer:
                    within = within.setdefault(part, {})
                within[key] = value
        if "name" not in cells:
            unread.setdefault("name", "It is empty. Give the entry a name, or delete the row.")
        like = layout.like.cells[at] if layout.like else None
        like = "" if is_blank(like) else as_text(like).strip()
        place = table.sheet.place(number)
        yield Row(layout.entry_type, cells, place, labels, unread, like, infer_kind, notes)


def _own_names(layout: Layout) -> dict[str, Column]:
    names: dict[str, Column] = {}
    for column in layout.own:
        name = " ".join(column.header.removeprefix("extra.").split())
        name = name.encode(errors="replace").decode()
        unique = name and name not in names
        names[name if unique else f"{name or 'column'} {letters(column.index)}"] = column
    return names


def _is_extra(column: Column) -> bool:
    return column.header.startswith("extra.")


def _described(column: Column, layout: Layout) -> str:
    stems = {}
    for path in layout.words.paths(layout.entry_type):
        spec = layout.words.spec(layout.entry_type, path)
        bare = path.rpartition(".")[2] if spec and spec.heads_column else path
        stems[header_key(stem(bare))] = path
    words = header_words(column.header[:40])
    near = get_close_matches("".join(words[:-1] if "(" in column.header else words), stems, 1, 0.8)
    slip = near and not layout.holding(stems[near[0]]) and stems[near[0]] != "note"
    known = layout.words.meanings(layout.entry_type, column.header)  # and passed over
    return column.label + (f" (is it {stems[near[0]]}?)" if slip and not known else "")


def _remarks(table: EntryTable) -> Iterator[str]:
    """Of the cells that hold more than is read, the first in each column."""
    layout, examples = table.layout, dict[str, str]()
    for column in table.numeric:
        spec = layout.words.spec(layout.entry_type, column.path)
        for cell in column.filled if spec and spec.heads_column else ():
            before, _, after = around_figure(cell)
            if (before or after) and not (column.dice_path and dice_beside(cell)):
                examples.setdefault(column.label, f"{cell[:60]!r} in {column.label}")
    if examples:
        yield f"Only the figure is read from cells such as {listed(examples.values())}."


def _defaults(table: EntryTable) -> Iterator[str]:
    """The defaults that move results most."""
    layout = table.layout
    path = {"weapon": "kind", "armour": "covers"}.get(layout.entry_type)
    if path and not layout.is_for_a_game and not (table.sheet.records and table.sheet.tab):
        telling = () if "kind" in layout.words.barred else ("velocity_mps",)
        givers = [
            column for each in (path, "cartridge", *telling) if (column := layout.holding(each))
        ]
        lacking = sum(all(is_blank(c.cells[at]) for c in givers) for at in range(len(table.rows)))
        if lacking:
            default = MODELS[layout.entry_type].model_fields[path].default
            yield (
                f"{path} is not given for {lacking:,} of {len(table.rows):,} {layout.entry_type}s, "
                f"so it is {default if isinstance(default, str) else ', '.join(default)!r}."
            )
