"""Lays a table out in plain text, within a terminal's width."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from textwrap import wrap

from rich.cells import cell_len

Rows = Sequence[Sequence[str]]  # the first is the header
GAP = "  "
NARROWEST = 18  # no cell is wrapped to less, so a figure stays beside its interval


def laid_out(rows: Rows, width: int) -> list[str]:
    """To fit, a word that fills a column is said once, then headers wrap, then long text.

    What is still too wide goes on in further blocks. A `width` of 0 is no limit.
    """
    if not (columns := list(zip(*rows, strict=True))):
        return []
    widths = [max(map(cell_len, column)) for column in columns]
    if not width or _span(widths) <= width:
        return list(_lines(columns, widths))
    same = [c for c in columns[:-1] if c[2:] and len({*c[1:]}) == 1 and c[1].isalpha()]
    told = ", ".join(f"{head} is {word}" for head, word, *_ in same)
    lines = wrap(f"In these rows, {told}.", width) if same else []
    columns = [column for column in columns[:-1] if column not in same] + columns[-1:]
    widths = [max(map(cell_len, [*head.split(), *cells, " "])) for head, *cells in columns]
    least = [min(each, NARROWEST) for each in widths]
    for block in _blocks(least, _naming(list(zip(*columns, strict=True))), width):
        own = [widths[column] for column in block]
        while _span(own) > width and max(own) > NARROWEST:
            own[own.index(max(own))] -= 1
        lines += ["", *_lines([columns[column] for column in block], own)]
    return lines if lines[0] else lines[1:]


def fits(rows: Rows, width: int) -> bool:
    """With each row on one line, though its header may wrap."""
    columns = zip(*rows, strict=True)
    return _span([max(map(cell_len, [*head.split(), *cells])) for head, *cells in columns]) <= width


def _span(widths: Sequence[int]) -> int:
    return sum(widths) + len(GAP) * (len(widths) - 1)


def _naming(rows: Rows) -> int:
    """How many columns, from the left, it takes to tell the rows apart."""
    counts = range(1, len(rows[0]))
    return next((n for n in counts if len({tuple(row[:n]) for row in rows}) == len(rows)), 1)


def _blocks(widths: Sequence[int], naming: int, width: int) -> Iterator[list[int]]:
    """Each block repeats the columns that name a row. If they leave no room, there is one."""
    if _span([*widths[:naming], max(widths[naming:], default=0)]) > width:
        naming = len(widths)
    block = list(range(naming))
    for column in range(naming, len(widths)):
        if _span([widths[each] for each in (*block, column)]) > width:
            yield block
            block = block[:naming]
        block.append(column)
    yield block


def _lines(columns: Rows, widths: Sequence[int]) -> Iterator[str]:
    head, *body = zip(*columns, strict=True)
    for row in (head, ["-" * width for width in widths], *body):
        cells = [
            [cell] if cell_len(cell) <= width else wrap(cell, width)
            for cell, width in zip(row, widths, strict=True)
        ]
        for line in zip_longest(*cells, fillvalue=""):
            padded = (c + " " * (w - cell_len(c)) for c, w in zip(line, widths, strict=True))
            yield GAP.join(padded).rstrip()
