"""Finds the tables in a worksheet, among its titles, headings, totals and footnotes."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from shootout.catalogue.entries import MODELS
from shootout.catalogue.names import header_key
from shootout.catalogue.sheets.cells import as_text
from shootout.catalogue.sheets.headers import Fit, Vocabulary
from shootout.catalogue.sheets.units import Unit, unit_named
from shootout.catalogue.sheets.worksheet import Worksheet, is_blank

MAX_TITLE_ROWS = 50
_SURE = 1.5  # a header names at least two things
_TOTAL = re.compile(r"\s*(grand |sub-?)?(totals?|sum):?\s*", re.IGNORECASE)
_NAME_HEADER = re.compile(
    r"\s*(name|weapons?|guns?|armou?rs?|fighters?|characters?)( name)?\s*", re.IGNORECASE
)


@dataclass
class Block:
    """A header, and the rows under it."""

    header_row: int
    headers: list[str]
    title: str = ""
    units: dict[int, Unit] = field(default_factory=dict)  # from a row of their own
    rows: list[int] = field(default_factory=list)
    skipped: list[int] = field(default_factory=list)  # headings, totals and footnotes
    shifted: dict[int, int] = field(default_factory=dict)  # rows with cells too many, and how many


def blocks_in(sheet: Worksheet, words: Vocabulary) -> Iterator[Block]:
    if sheet.records:
        if 0 in sheet.rows:
            yield Block(0, [each.strip() for each in sheet.rows[0]], rows=[*sheet.rows][1:])
        return
    numbers = [number for number, cells in sheet.rows.items() if not all(map(is_blank, cells))]
    first = _first_header(sheet, numbers, words)
    if first is None:
        return
    block = _headed(sheet, numbers, first, words)
    for at, number in islice(enumerate(numbers), first + 1, None):
        cells = sheet.rows[number]
        filled = [cell for cell in cells if not is_blank(cell)]
        if _heads_another(filled, words):
            if [as_text(cell).strip() for cell in cells] != block.headers:
                yield _checked(block, sheet)
                block = _headed(sheet, numbers, at, words)
        elif not block.rows and (units := _units(cells)):
            block.units = units
        elif _is_aside(filled, block):
            block.skipped.append(number)
        else:
            block.rows.append(number)
    yield _checked(block, sheet)


def _first_header(sheet: Worksheet, numbers: list[int], words: Vocabulary) -> int | None:
    scores = [words.score(sheet.rows[number]) for number in numbers[:MAX_TITLE_ROWS]]
    if not any(scores):
        return None
    sure = [at for at, score in enumerate(scores) if score >= _SURE]
    if not sure:  # a title such as "Weapons" scores too, so take the wider row
        widths = [sum(not is_blank(cell) for cell in sheet.rows[n]) for n in numbers[: len(scores)]]
        return max(range(len(scores)), key=lambda at: (bool(scores[at]), widths[at]))
    # A row of group names may stand over the header proper.
    return sure[0] + (sure[0] + 1 in sure and scores[sure[0] + 1] > scores[sure[0]])


def _heads_another(filled: list[Any], words: Vocabulary) -> bool:
    return (
        all(isinstance(cell, str) for cell in filled)
        and any(_NAME_HEADER.fullmatch(cell) for cell in filled)
        and not any(cell.strip()[:1].isdigit() for cell in filled)
        and words.score(filled) >= _SURE
    )


def _headed(sheet: Worksheet, numbers: list[int], at: int, words: Vocabulary) -> Block:
    headers = [as_text(cell).strip() for cell in sheet.rows[numbers[at]]]
    above = [as_text(cell).strip() for cell in sheet.rows[numbers[at - 1]]] if at else []
    systems = {header_key(system): system for system in words.specs}
    group = None
    for index, header in enumerate(headers):  # a system's name may stand over its stats
        if index < len(above) and above[index]:
            group = systems.get(header_key(above[index]))
        found = [each for entry_type in MODELS for each in words.meanings(entry_type, header)]
        if group and any(m.fit == Fit.BARE and m.path.startswith(f"{group}.") for m in found):
            headers[index] = f"{group} {header}"
    titles = [text for text in above if text]
    return Block(numbers[at], headers, titles[0] if len(titles) == 1 else "")


def _units(cells: Sequence[object]) -> dict[int, Unit]:
    """A row under the header with units, and no figures."""
    texts = [as_text(cell).strip() for cell in cells]
    if any(re.search(r"\d", text) for text in texts):
        return {}
    units = {index: unit for index, text in enumerate(texts) if (unit := unit_named(text[:30]))}
    mostly = 2 * len(units) >= sum(not is_blank(text) for text in texts)
    return units if mostly and (0 not in units or len(units) > 1) else {}


def _is_aside(filled: Sequence[object], block: Block) -> bool:
    first = filled[0] if isinstance(filled[0], str) else ""
    alone = len(filled) == 1 and sum(map(bool, block.headers)) > 1
    # A text line with all its cells in one was split by the wrong mark: that is a fault.
    unsplit = len(re.findall("[,;\t]", first)) >= max(len(block.headers) - 1, 2)
    return (alone and not unsplit) or bool(_TOTAL.fullmatch(first)) or first.startswith("# ")


def _checked(block: Block, sheet: Worksheet) -> Block:
    """In a text file, a stray delimiter shifts every later cell of its row."""
    if sheet.delimiter and block.rows:
        headed = max(index + 1 for index, header in enumerate(block.headers) if header)
        width, lengths = len(block.headers), Counter(len(sheet.rows[row]) for row in block.rows)
        usual = max(min(lengths), width)  # every row may end with a spare delimiter
        for row in block.rows:
            cells = sheet.rows[row]
            if len(cells) > usual or not all(map(is_blank, cells[width:])):
                block.shifted[row] = len(cells) - (usual if len(cells) > usual else headed)
        block.rows = [row for row in block.rows if row not in block.shifted]
    return block
