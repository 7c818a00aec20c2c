"""Which random word each die is cut from.

A hand of dice is an endless row of words. Each of a system's rolls has a place in it, so a die
depends on its purpose and not on what else was rolled: two variants of a cell share their luck.
"""

from collections.abc import Sequence
from math import prod

import numpy as np
from numpy.typing import NDArray

from shootout.dice.rolls import Roll

# Dice with N outcomes in all, cut from one word, bias no event by more than N / 4 / 2**32.
# This keeps that under 1e-7. A larger die has a word to itself.
ROOM = 1717
MOST_A_WORD = 4
MOST_ROLLS = 32
MOST_TIMES = 8
PAGE = 256  # words; a roll thrown more than its `times` takes the same places on the next page

PLACEMENT = np.dtype(
    [
        ("number", "i8"),
        ("sides", "i8"),
        ("times", "i8"),
        ("word", "i8", MOST_TIMES),
        ("skip", "i8", MOST_TIMES),  # multiplying the word by this drops the dice placed before
    ]
)


def placements(rolls: Sequence[Roll]) -> NDArray[np.void]:
    """A placement for each roll. The usual ones come first, so that few words hold them all."""
    table = np.zeros(MOST_ROLLS, PLACEMENT)
    words: list[list[int]] = []  # for each word, the outcomes of the throws placed in it
    for index, what in sorted(enumerate(rolls), key=lambda pair: _rank(pair[1])):
        number, sides = min(what.pool.number, dice_a_word(what.pool.sides)), what.pool.sides
        placement = table[index]
        placement["number"], placement["sides"], placement["times"] = number, sides, what.times
        for nth in range(what.times):
            roomy = (w for w, taken in enumerate(words) if prod(taken) * sides**number <= ROOM)
            word = next(roomy, len(words))
            if word == len(words):
                words.append([])
            placement["word"][nth], placement["skip"][nth] = word, prod(words[word])
            words[word].append(sides**number)
    return table


def _rank(what: Roll) -> tuple[bool, int]:
    """The largest first, which packs tighter."""
    return what.rare, -(what.pool.sides**what.pool.number)


def dice_a_word(sides: int) -> int:
    number, outcomes = 1, sides
    while number < MOST_A_WORD and outcomes * sides <= ROOM:
        number, outcomes = number + 1, outcomes * sides
    return number


def locate(
    placement: np.void, what: int, nth: int, number: int, sides: int
) -> tuple[int, int, int]:
    """For the nth throw of a roll: its first word, that word's skip, and the dice in each word."""
    if sides != placement["sides"] or number > placement["number"]:
        # Dice that outgrow their placement get a row of words to themselves.
        return (what + 1) << 26 | nth << 8, 1, dice_a_word(sides)
    if nth < placement["times"]:
        return placement["word"][nth], placement["skip"][nth], MOST_A_WORD
    page, place = nth // placement["times"], nth % placement["times"]
    return page * PAGE + placement["word"][place], placement["skip"][place], MOST_A_WORD
