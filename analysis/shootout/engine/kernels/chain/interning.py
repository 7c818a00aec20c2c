"""Numbers distinct runs of words, such as the states of a fight."""

from typing import Any, NamedTuple

import numpy as np
from numpy import int64, uint64

from shootout.engine.array_types import Ints, Words
from shootout.engine.rounds import first_of

MIX, HALF, ONE = uint64(0x9E3779B97F4A7C15), uint64(32), uint64(1)
LOW = uint64(0xFFFFFFFF)
FIRST_SLOTS = 2**13


class Interner(NamedTuple):
    words: Words  # the runs, end to end
    bounds: Ints  # run n is from bounds[n] up to bounds[n + 1]
    slots: Words  # a hash table: half of a run's hash, and 1 + its number
    size: Ints  # one number


def new_interner(runs: int, words: int) -> Interner:
    """Untouched memory costs nothing. A hash table is touched all over, so it starts small."""
    slots, size = np.zeros(FIRST_SLOTS, np.uint64), np.zeros(1, int)
    bounds = np.empty(runs + 1, np.uint32)
    bounds[0] = 0
    return Interner(np.empty(words, np.uint64), bounds, slots, size)


def has_room(interner: Interner, runs: int, words: int) -> bool:
    size = interner.size[0]
    fits = size + runs < min(len(interner.bounds), len(interner.slots) // 2)
    return bool(fits and interner.bounds[size] + words <= len(interner.words))


def rehash(old: Words, new: Words) -> None:
    for held in old:
        slot = held >> HALF
        while held:
            slot = (slot + ONE) & uint64(len(new) - 1)
            if new[slot] == 0:
                new[slot] = held
                break


def number_of(interner: Interner, end: np.uint64) -> int:
    """Of the run that was written after the last one, up to `end`. It is kept if it is new."""
    words, bounds, size = interner.words, interner.bounds, uint64(interner.size[0])
    first, mixed = uint64(bounds[size]), uint64(0)
    for place in range(first, end):
        mixed = (mixed ^ mixed >> HALF) * MIX + words[place]
    mixed = (mixed ^ mixed >> HALF) * MIX
    slot = check = mixed >> HALF
    while True:
        slot = (slot + ONE) & uint64(len(interner.slots) - 1)
        held = interner.slots[slot]
        if held == 0:
            interner.slots[slot], bounds[size + ONE] = check << HALF | size + ONE, end
            interner.size[0] += 1
            return int(int64(size))
        other = (held & LOW) - ONE
        if held >> HALF == check and bounds[other + ONE] - bounds[other] == end - first:
            differ = uint64(0)
            for place in range(end - first):
                differ |= words[first + place] ^ words[bounds[other] + place]
            if differ == 0:
                return int(int64(other))


def pack(interner: Interner, board: Words, mask: Words) -> int:
    """The number of the board's words under the mask. Most are 0, so only the others are kept,
    after a word that says which of 64 they are."""
    words, end = interner.words, uint64(interner.bounds[interner.size[0]])
    for first in range(0, len(board), 64):
        head, present, end = end, uint64(0), end + ONE
        for bit in range(uint64(min(64, len(board) - first))):
            word = words[end] = board[uint64(first) + bit] & mask[uint64(first) + bit]
            present |= uint64(word != 0) << bit
            end += uint64(word != 0)
        words[head] = present
    return number_of(interner, end)


def unpack(interner: Interner, number: int, board: Words) -> None:
    words, place = interner.words, uint64(interner.bounds[number])
    for word in range(uint64(len(board))):
        board[word] = 0
    for first in range(0, len(board), 64):
        present: Any = int64(words[place])
        place += ONE
        while present:
            board[uint64(first + first_of(present))] = words[place]
            present, place = present & present - 1, place + ONE


def unpack_all(interner: Interner, numbers: Ints, boards: Words) -> None:
    for index in range(len(numbers)):
        unpack(interner, numbers[index], boards[index])
