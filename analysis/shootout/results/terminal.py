"""Lays a table out in plain text, within a terminal's width."""

from collections.abc import Iterator, Sequence
from io import StringIO
from textwrap import wrap

from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text

Rows = Sequence[Sequence[str]]  # the first is the header
GAP = 2
NARROWEST = 18  # no cell is wrapped to less, so a figure stays beside its interval


def laid_out(rows: Rows, width: int) -> list[str]:
    """To fit, a word that fills a column is said once, then headers wrap, then long text.

    What is still too wide goes on in further blocks. A `width` of 0 is no limit.
    """
    if not (columns := list(zip(*rows, strict=True))):
        return []
    widths = [max(map(cell_len, column)) for column in columns]
    if not width or _span(widths) <= width:
        return _lines(columns, widths)
    same = [c for c in columns[:-1] if c[2:] and len({*c[1:]}) == 1 and c[1].isalpha()]
    shared = ", ".join(f"{head} is {word}" for head, word, *_ in same)
    lines = wrap(f"In these rows, {shared}.", width) if same else []
    columns = [column for column in columns[:-1] if column not in same] + columns[-1:]
    widths = list(map(_unwrapped, columns))
    least = [min(each, NARROWEST) for each in widths]
    for block in _blocks(least, _naming(list(zip(*columns, strict=True))), width):
        own = [widths[column] for column in block]
        while _span(own) > width and max(own) > NARROWEST:
            own[own.index(max(own))] -= 1
        lines += ["", *_lines([columns[column] for column in block], own)]
    return lines if lines[0] else lines[1:]


def fits(rows: Rows, width: int) -> bool:
    """With each row on one line, though its header may wrap."""
    return _span([_unwrapped(column) for column in zip(*rows, strict=True)]) <= width


def _unwrapped(column: Sequence[str]) -> int:
    head, *cells = column
    return max(map(cell_len, [*head.split(), *cells, " "]))


def _span(widths: Sequence[int]) -> int:
    return sum(widths) + GAP * (len(widths) - 1)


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


def _lines(columns: Rows, widths: Sequence[int]) -> list[str]:
    """Each cell is a `Text`, in which Rich reads no markup."""
    table = Table(box=None, padding=(0, GAP, 0, 0))
    for (head, *_), width in zip(columns, widths, strict=True):
        table.add_column(Text(head), width=width, overflow="fold")
    table.add_row(*("-" * width for width in widths))
    for row in list(zip(*columns, strict=True))[1:]:
        table.add_row(*map(Text, row))
    console = Console(file=StringIO(), force_jupyter=False, legacy_windows=False)
    lines = console.render_lines(table, console.options.update_width(_span(widths) + GAP))
    return ["".join(part.text for part in line).rstrip() for line in lines]
