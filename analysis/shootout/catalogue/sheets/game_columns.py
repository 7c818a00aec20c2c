"""A designer's own Range and Accuracy, whose sense depends on the game that the table is for."""

from collections.abc import Iterator

from shootout.catalogue.kinds import kind_in
from shootout.catalogue.names import header_key
from shootout.catalogue.plausibility import SHORTEST_RANGE_M
from shootout.catalogue.sheets.columns import Column, Layout
from shootout.catalogue.sheets.headers import Fit
from shootout.catalogue.sheets.numbers import typed
from shootout.catalogue.sheets.shorthand import first_band
from shootout.catalogue.sheets.units import unit_named
from shootout.spelling import option_text

_ACCURACY = "accuracy", "acc", "wa", "weaponaccuracy", "tohit", "hitbonus", "attackbonus"
_MODIFIERS = "accuracy", "ocv"  # the stats that add to an attack roll
_GREATEST_MODIFIER = 5


def read_game_columns(layout: Layout) -> None:
    """Gives them to the one system that the table has stats for, or says that they are not."""
    if layout.entry_type != "weapon" or layout.is_for_a_game:
        return
    systems = {c.path.split(".")[-2] for c in layout.columns if "." in c.path and c.filled}
    system = systems.pop() if len(systems) == 1 else ""
    layout.notes += [*_range(layout, system), *_accuracy(layout, system)]


def _range(layout: Layout, system: str) -> Iterator[str]:
    column, path = layout.holding("effective_range_m"), f"{system}.listed_range_m"
    if column and column.fit == Fit.LOOSE and _free(layout, path) and _is_short(column, layout):
        column.path = path
        yield (
            f"Column {column.label} is too short for effective ranges, so it is read as {path}: "
            "how far a snap shot has no penalty, by a house rule. If it is how far a weapon is "
            f"of any use, add {option_text('column', f'effective_range={column.header}')}."
        )


def _is_short(column: Column, layout: Layout) -> bool:
    """For most of the table's firearms."""
    kinds, short = layout.holding("kind"), []
    for at, cell in enumerate(column.cells):
        kind = kind_in(str(kinds.cells[at])) if kinds else "handgun"
        number = typed(first_band(str(cell)))
        unit = number and (unit_named(number.suffix) or column.unit)
        if number and unit and kind in SHORTEST_RANGE_M:
            metres = (number.by_point or number.by_comma or 0) * unit.size
            short.append(metres < SHORTEST_RANGE_M[kind])
    return 2 * sum(short) > len(short)


def _accuracy(layout: Layout, system: str) -> Iterator[str]:
    for column in layout.own:
        if header_key(column.header.partition("(")[0]) not in _ACCURACY or not column.filled:
            continue
        path = f"{system}.accuracy"
        if _free(layout, path) and _are_modifiers(column):
            column.path, column.also_own = path, True
            yield (
                f"Column {column.label} is read as {path}, which a house rule adds to the attack "
                f"roll. To keep it out of play, add {option_text('column', f'{path}=none')}."
            )
        elif paths := [p for p in layout.words.paths("weapon") if p.endswith(_MODIFIERS)]:
            mend = option_text("column", f"{paths[0]}={column.header}")
            yield (
                f"Column {column.label} does not reach play. If it adds to the attack roll, give "
                f"it as {' or '.join(paths)}: {mend}."
            )


def _are_modifiers(column: Column) -> bool:
    """Small whole numbers, of which some have a sign or are 0. A score of 1 to 5 is not."""
    numbers = [typed(str(cell)) for cell in column.filled]
    values = [
        each.by_point for each in numbers if each and not each.suffix and each.by_point is not None
    ]
    small = [value for value in values if abs(value) <= _GREATEST_MODIFIER and value % 1 == 0]
    signed = any(str(cell).strip().startswith("+") for cell in column.filled)
    return len(small) == len(numbers) and (signed or min(small) <= 0)


def _free(layout: Layout, path: str) -> bool:
    words = layout.words
    return path in words.paths("weapon") and path not in words.barred and not layout.holding(path)
