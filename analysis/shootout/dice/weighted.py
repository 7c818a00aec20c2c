"""Any dice expression as a single weighted die, so that rules branch on its totals.

A table begins with how many numbers of throws it holds, from none up, and where each begins. There
stand pairs: a total, and the chance of that or less. Each ends where the next begins.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from shootout.dice.exact import odds
from shootout.dice.notation import parse
from shootout.dice.rolls import FINE, Dice, numbered, reread, throw

MOST_THROWS = 200
MOST_TOTALS = 2**15  # in a table, unless one throw has more
NEGLIGIBLE = 1e-13  # at either end


def table_of(text: str) -> NDArray[np.float64]:
    least, once, _ = odds(parse(text))
    first, chances, size, parts = 0, np.ones(1), 0, list[NDArray[np.float64]]()
    while len(parts) <= MOST_THROWS and (len(parts) < 2 or size + len(chances) <= MOST_TOTALS):
        parts.append(_pairs(first, chances))
        size += len(chances)
        if len(parts) > 1 and size + len(once) > MOST_TOTALS:
            break
        chances = np.convolve(chances, once)
        kept = np.flatnonzero(chances > NEGLIGIBLE**2)
        first, chances = first + least + int(kept[0]), chances[kept[0] : kept[-1] + 1]
    starts = np.cumsum([len(parts) + 2, *map(len, parts)])
    return np.concatenate([[len(parts)], starts, *parts])


def _pairs(least: int, chances: NDArray[np.float64]) -> NDArray[np.float64]:
    at_most = np.cumsum(chances / chances.sum())
    at_least = np.cumsum(chances[::-1])[::-1]
    totals = np.flatnonzero((chances > 0) & (at_most > NEGLIGIBLE) & (at_least > NEGLIGIBLE))
    at_most[totals[-1]] = 1
    return np.column_stack([totals + float(least), at_most[totals]]).ravel()


def span(table: Sequence[float], throws: int) -> tuple[int, int]:
    """The places of the first and last pair."""
    return int(table[1 + throws]), int(table[2 + throws]) - 2


def middle(low: int, high: int) -> int:
    return low + (high - low >> 2 << 1)


def cut_at(table: Sequence[float], place: int) -> int:
    """The highest face of the fine die that gives this pair's total, or less."""
    return int(table[place + 1] * FINE + 0.5)


def roll_weighted(dice: Dice, number: int, table: Sequence[float], throws: int) -> float:
    """The sum of so many throws, as the system's roll with this number."""
    what = numbered(dice, number)
    throw(dice, what)
    face, (low, high) = reread(dice, what, 1, FINE), span(table, throws)
    while low < high:
        place = middle(low, high)
        above = face > cut_at(table, place)
        low, high = place + 2 if above else low, high if above else place
    return table[low]
