"""Rolls dice for a block of trials at once."""

from collections.abc import Sequence
from functools import partial
from math import prod
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from shootout.dice.philox import HALF, cut, philox
from shootout.dice.rolls import FINE
from shootout.dice.word_layout import locate
from shootout.engine.array_types import Ints, Records
from shootout.engine.kernels.lanes import LONG_WIDTH, MOST_ROWS, WIDTH, Vector, over_lanes
from shootout.engine.packing import dtype_of


class Throw(NamedTuple):
    what: int
    nth: int
    number: int
    sides: int


class Draw(NamedTuple):
    """Up to four dice of a throw, cut from one word."""

    throw: int
    word: int
    skip: int
    sides: int
    number: int
    adds: bool  # to dice of the same throw from an earlier word


class Batch(NamedTuple):
    """How to roll some throws for every lane, and room to do it."""

    calls: Ints  # of the generator
    ways: Ints  # by word: the outcomes of all the dice that are cut from it
    draws: Records
    factors: Ints  # by draw
    trials: Ints  # by lane
    hands: Ints
    fell: Ints  # by word, then lane: which of its ways came up
    totals: Ints  # by throw, then lane


def total_type(placements: Records) -> type[np.unsignedinteger]:
    return np.uint32 if placements["sides"].max() == FINE else np.uint16


def batch_for(throws: Sequence[Throw], placements: Records, lanes: int) -> Batch:
    calls: dict[tuple[int, int], int] = {}
    draws = []
    for index, (what, nth, number, sides) in enumerate(throws):
        first, skip, a_word = locate(placements[what], what, nth, number, sides)
        # One roll's d10 and d12 come from the same word, but no one cut of it serves both.
        cut_as = 0 if sides == placements[what]["sides"] else sides
        for word, die in enumerate(range(0, number, a_word), first):
            row = 4 * calls.setdefault((word // 4, cut_as), len(calls)) + word % 4
            draws.append(Draw(index, row, skip, sides, min(a_word, number - die), die > 0))
    ways = np.ones(4 * len(calls), np.int64)
    for draw in draws:
        ways[draw.word] = max(ways[draw.word], draw.skip * draw.sides**draw.number)
    factors = aligned(np.uint16, len(draws), MOST_ROWS, WIDTH)
    kind = total_type(placements)
    for row, draw in zip(factors, draws, strict=True):
        row.T[:] = _factors(draw, ways[draw.word]) if kind is np.uint16 else 0
    return Batch(
        np.array([call for call, _ in calls], np.int64),
        ways,
        np.array(draws, dtype_of(Draw)),
        factors,
        aligned(np.int64, lanes),
        aligned(np.uint32, lanes),
        aligned(kind, len(ways), lanes),
        aligned(kind, len(throws), lanes),
    )


def call_of(placements: Records, throw: Throw) -> int:
    """Of the generator, whose four words are most of what a throw costs."""
    return int(locate(placements[throw.what], *throw)[0] // 4)


def _factors(draw: Draw, ways: int) -> list[int]:
    whole, fraction = divmod((2**32 - 1) // ways, 2**16)
    sides = [draw.sides] * draw.number + [1] * (4 - draw.number)  # a one-sided die adds nothing
    return [whole, fraction, whole // 2 + 1, draw.skip, 0xFFFF * draw.adds, draw.number, *sides]


def aligned(kind: DTypeLike, *shape: int) -> NDArray[Any]:
    """Zeros that start on a cache line, so that no vector straddles two."""
    size = prod(shape) * np.dtype(kind).itemsize
    room = np.zeros(size + 64, np.uint8)
    return room[-room.ctypes.data % 64 :][:size].view(kind).reshape(shape)


@partial(over_lanes, width=LONG_WIDTH)
def roll_words(seed: Any, trial: Any, hand: Any, call: Any, ways: Any) -> tuple[Any, ...]:
    """Cuts all the dice of a word at once, as one die of so many ways."""
    four = philox(trial, trial >> HALF, hand.sized(64), call, seed)
    return tuple(cut(word, sides)[0] for word, sides in zip(four, ways, strict=True))


def cut_dice(most: int, fell: Vector, before: Vector, factors: list[Vector]) -> tuple[Vector]:
    """A 16-bit word from the middle of a way's share cuts into the very same faces as the 32-bit
    word did, and four times as many lanes fit an instruction."""
    if fell.value.type.element.width > 16:  # among fine dice, each has a word to itself
        return (fell + 1,)
    whole, fraction, middle, skip, kept, number, *sides = factors
    word = (fell * whole + fell.times_over(fraction) + middle) * skip
    total = (before & kept) + number
    for each in sides[:most]:
        word, total = word * each, total + word.times_over(each)
    return (total,)


@over_lanes
def cut_one(*given: Any) -> tuple[Vector]:
    return cut_dice(1, *given)


@over_lanes
def cut_four(*given: Any) -> tuple[Vector]:
    return cut_dice(4, *given)


def roll_block(batch: Batch, seed: int, lanes: int, first: int, end: int) -> None:
    """Roll the throws from `first` up to `end`, for the trial and hand in each lane."""
    fell, ways, called = batch.fell, batch.ways, 0
    for index in range(len(batch.draws)):
        draw = batch.draws[index]
        if not first <= draw.throw < end:
            continue
        call = draw.word >> 2
        if call > 62 or not called >> call & 1:
            called |= 1 << min(call, 63)
            a, b, c, d = 4 * call, 4 * call + 1, 4 * call + 2, 4 * call + 3
            four = ways[a], ways[b], ways[c], ways[d]
            counter = seed, batch.trials, batch.hands, batch.calls[call], four
            roll_words(lanes, (fell[a], fell[b], fell[c], fell[d]), counter)
        totals = batch.totals[draw.throw]
        if draw.number == 1:
            cut_one(lanes, (totals,), (fell[draw.word], totals, batch.factors[index]))
        else:
            cut_four(lanes, (totals,), (fell[draw.word], totals, batch.factors[index]))


def number_lanes(batch: Batch, first: int, end: int) -> int:
    """Give the lanes the next trials. Gives how many are in use."""
    lanes = min(len(batch.trials), end - first)
    for lane in range(lanes):
        batch.trials[lane] = first + lane
    return lanes


def roll_only(batch: Batch, seed: int, start: int, trials: int) -> None:
    """The dice and nothing else: the ceiling on a kernel's speed."""
    for first in range(start, start + trials, len(batch.trials)):
        roll_block(batch, seed, number_lanes(batch, first, start + trials), 0, len(batch.totals))
