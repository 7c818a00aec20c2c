"""The chain kernel: walks a chain's questions with really rolled dice, for any system.

Each lane holds one trial, at one entry of a table. A wave rolls every lane's usual dice. These are
gathered in layers, as many to a layer as the table has room for, and a layer's dice pick each
lane's next entry from a row. After the last layer nearly all lanes are at an exit, which ends the
hand. All of that is vector code with no branches. Lanes whose trials are over take the next ones.
"""

from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy import int64, uint32, uint64

from shootout.engine.array_types import Fields, Ints, Records, Words
from shootout.engine.kernels.block import roll_throw
from shootout.engine.kernels.block_dice import Batch, number_lanes, roll_block
from shootout.engine.kernels.chain.interning import HALF, MIX
from shootout.engine.kernels.lanes import LONG_WIDTH, Vector, over_lanes
from shootout.engine.kernels.table import classify
from shootout.engine.rounds import first_of
from shootout.engine.states import ATTACK_BITS, BEAT_SHIFT, EMPTIES, LAST, MOST_ATTACKS, VARIANTS

LANES = 512
# An entry under EXIT is a row's place in the table, above the layer that picks from it.
LAYER_BITS = 6
MOST_AHEAD = 2**LAYER_BITS
RECALLING = MOST_AHEAD - 1  # in place of a layer: the row is for the place named just before it
# One from RARE is the place of a row too, whose throw is named just before it.
EXIT, RARE = 2**31, 2**31 + 2**30
# An exit holds its number, above the hand's beats, above these flags.
FIRST_ATTACKED, SECOND_ATTACKED, SECOND_IS_NEXT, ENDS = 1, 2, 4, 8
BEATS_AT, NUMBER_AT = 4, 11
MOST_HAND_BEATS = 2 ** (NUMBER_AT - BEATS_AT) - 1
LOST, START = 0, 1  # the exits to a state that was not traced, and into the first hand
# A trial comes to one word: its last exit, above its counts before that hand. If it left the
# table, that is the exit by which it came to the hand, with a flag.
EXIT_SHIFT, LEFT = 44, 2**19
MOST_BEATS = 2 ** (EXIT_SHIFT - BEAT_SHIFT) - 1

THROW = np.dtype([("nth", "u2"), ("face", "u1"), ("what", "u1"), ("number", "u2"), ("sides", "u4")])


class Course(NamedTuple):
    entries: Ints
    onward: Ints  # by exit and variant, the next hand's first entry
    first: np.uint32  # entry
    throws: Records  # those rolled ahead come first
    cuts: Records  # by throw, as the table kernel has them
    layers: Ints  # by throw that is rolled ahead
    raised: Words  # by exit, if a table is recalled
    recalls_after: int  # so many of the throws
    # For `end_hands`: the beats allowed, the last attack, and for each fighter the number of their
    # first hand, and 2**32 over the attacks between reloads.
    limits: tuple[np.uint32, ...]


class Lanes(NamedTuple):
    at: Ints
    attacks: Ints
    beats: Ints
    came: Ints  # by this exit
    low: Ints  # half of the word that it comes to
    high: Ints
    recalled: Words
    classes: Ints  # by layer, in one row
    flags: Ints  # a bit for each lane
    flag_words: Ints  # the same


def walk(
    course: Course, batch: Batch, held: Records, lanes: Lanes, start: int, ends: Words
) -> None:
    """Write the word that trial `start` comes to, and so for those after it."""
    dice, size, stop = held[0], min(LANES, len(ends)), start + len(ends)
    lane: Any
    for lane in range(size):
        batch.trials[lane], batch.hands[lane], lanes.at[lane] = start + lane, 0, course.first
        lanes.attacks[lane], lanes.beats[lane], lanes.came[lane] = 0, 0, START
        lanes.recalled[lane] = 0
    trial = start + size
    while size:
        play_hand(course, batch, dice, lanes, size)
        for each in range(uint64(size * (len(course.raised) > 0))):
            lanes.recalled[each] |= course.raised[uint64(lanes.at[each] - EXIT >> NUMBER_AT)]
        kept = lanes.at, lanes.attacks, lanes.beats, lanes.came
        given = course.onward, course.first, course.limits
        end_hands(size, (*kept, batch.hands, lanes.low, lanes.high, lanes.flags), (kept, given))
        for first in range(0, size, 64):
            bits = flagged(lanes, first, size)
            while bits:
                lane, bits = uint64(first + first_of(bits)), bits & bits - 1
                end = uint64(lanes.high[lane]) << HALF | lanes.low[lane]
                ends[uint64(batch.trials[lane] - start)] = end
                batch.trials[lane], lanes.recalled[lane], trial = trial, 0, trial + 1
        if trial > stop:
            size = drop_from(stop, batch, lanes, size)


def walk_one_hand(
    course: Course, batch: Batch, held: Records, lanes: Lanes, start: int, ends: Words
) -> None:
    """As `walk`, where every trial ends with its first hand."""
    for first in range(start, start + len(ends), LANES):
        size, own = number_lanes(batch, first, start + len(ends)), ends[first - start :]
        for lane in range(uint64(size)):
            lanes.at[lane] = course.first
        play_hand(course, batch, held[0], lanes, size)
        for lane in range(uint64(size)):
            number = int64(lanes.at[lane]) - EXIT >> NUMBER_AT
            own[lane] = (START | LEFT if number == LOST else number) << EXIT_SHIFT


def play_hand(course: Course, batch: Batch, dice: Fields, lanes: Lanes, size: int) -> None:
    """Take each lane to an exit."""
    roll_block(batch, dice["seed"], size, 0, MOST_AHEAD)
    follow_layers(course, batch, lanes, size)
    short_of_exits(size, (lanes.flags,), (lanes.at,))
    for first in range(0, size, 64):
        bits = flagged(lanes, first, size)
        while bits:
            lane, bits = uint64(first + first_of(bits)), bits & bits - 1
            lanes.at[lane] = follow_alone(course, batch, dice, lanes, lane)


def follow_layers(course: Course, batch: Batch, lanes: Lanes, size: int) -> None:
    for row in range(len(course.layers)):
        layer, cuts = course.layers[row], course.cuts[row]
        classes = lanes.classes[layer * LANES :]
        begins = row == 0 or course.layers[row - 1] != layer
        classify(cuts, batch.totals[row], classes, size, 0 if begins else cuts["count"] + 1)
        if row + 1 == len(course.layers) or course.layers[row + 1] != layer:
            follow(size, (lanes.at,), (lanes.at, classes, course.entries, uint32(layer)))
        if row + 1 == course.recalls_after:
            for lane in range(uint64(size)):
                lanes.at[lane] = recall(course, int64(lanes.at[lane]), lanes.recalled[lane])


def recall(course: Course, entry: Any, recalled: Any) -> Any:
    """The next entry if this one recalls, or else itself. It does not branch."""
    asks = -int64(entry & EXIT + RECALLING == RECALLING)
    row = entry >> LAYER_BITS & asks | 1 & ~asks
    level = first_of(~(int64(recalled) >> (course.entries[uint64(row - 1)] & 63) & 7))
    return course.entries[uint64(row + (level & asks))] & asks | entry & ~asks


@over_lanes
def follow(at: Vector, classes: Vector, entries: Vector, layer: Vector) -> tuple[Vector]:
    asks = (at & EXIT + MOST_AHEAD - 1).equals(layer)
    return (asks.choose(entries.at(asks.choose((at >> LAYER_BITS) + classes, 0)), at),)


@over_lanes
def short_of_exits(at: Vector) -> tuple[Vector]:
    return (at - EXIT > RARE - EXIT - 1,)


def flagged(lanes: Lanes, first: int, size: int) -> Any:
    """The bits of 64 lanes."""
    return lanes.flag_words[first >> 6] & (-1 if size - first >= 64 else (1 << size - first) - 1)


def follow_alone(course: Course, batch: Batch, dice: Fields, lanes: Lanes, lane: Any) -> np.int64:
    """The rest of one lane's hand, rolling what was not rolled ahead."""
    dice["trial"], dice["hand"], dice["call"] = batch.trials[lane], batch.hands[lane], -1
    entry = int64(lanes.at[lane])
    while not EXIT <= entry < RARE:
        if entry & EXIT + RECALLING == RECALLING:
            entry = recall(course, entry, lanes.recalled[lane])
            continue
        if entry < EXIT:
            place = (entry >> LAYER_BITS) + lanes.classes[entry % MOST_AHEAD * LANES + int64(lane)]
        else:
            place = entry - RARE
            which = course.entries[place - 1]
            throw, cuts = course.throws[which], course.cuts[which]
            what, nth, face = int64(throw["what"]), int64(throw["nth"]), int64(throw["face"])
            total = roll_throw(dice, what, nth, int64(throw["number"]), int64(throw["sides"]), face)
            for cut in range(cuts["count"]):
                place += total > cuts["cuts"][cut]
        entry = int64(course.entries[place])
    return entry


@partial(over_lanes, width=LONG_WIDTH)
def end_hands(kept: list[Vector], given: list[Any]) -> tuple[Vector, ...]:
    """Take each lane through its exit, or make it fresh if its trial goes no further."""
    (at, attacks, beats, came), (onward, first, limits) = kept, given
    most_beats, last_attack, hand, second_hand, share, second_share = limits
    at = (at - EXIT > RARE - EXIT - 1).choose(at & 0, at)  # a lane that is not in use
    number, second = at - (at & EXIT) >> NUMBER_AT, at & SECOND_IS_NEXT > 0
    later = beats + (at >> BEATS_AT & MOST_HAND_BEATS)
    made = attacks + (at & FIRST_ATTACKED) + ((at & SECOND_ATTACKED) << ATTACK_BITS - 1)
    left = number.equals(LOST) | (later > most_beats)
    over = left | (at & ENDS > 0)
    high = left.choose(came | LEFT, number) << EXIT_SHIFT - 32 | beats >> 32 - BEAT_SHIFT
    low = beats << BEAT_SHIFT | attacks

    own, share = (
        second.choose(made >> ATTACK_BITS, made & MOST_ATTACKS),
        second.choose(second_share, share),
    )
    full = (own + 1) * share > share - 1  # Lemire's test for a remainder
    variant = full.choose(own & 0, EMPTIES) + (own + 1).equals(last_attack).sized(32) * LAST
    zero, hand = at & 0, second.choose(second_hand, hand) + own
    fresh, going = (
        (first, zero, zero, zero + START, zero),
        (onward.at(number * VARIANTS + variant), made, later, number, hand),
    )
    return *(over.choose(*each) for each in zip(fresh, going, strict=True)), low, high, over


def drop_from(stop: int, batch: Batch, lanes: Lanes, size: int) -> int:
    for lane in range(size - 1, -1, -1):
        if batch.trials[lane] >= stop:
            size -= 1
            batch.trials[lane], lanes.recalled[lane] = batch.trials[size], lanes.recalled[size]
            for held in (batch.hands, lanes.at, lanes.attacks, lanes.beats, lanes.came):
                held[lane] = held[size]
    return size


def tally(ends: Words, slots: Ints, words: Words, times: Ints, left: Ints) -> tuple[int, int]:
    """Count each distinct word, from place 1 on, and put its place for it. List the trials that
    `left`. Gives the number of places, and of such trials."""
    found, leaving, ring = 1, 0, uint64(len(slots) - 1)
    for trial in range(uint64(len(ends))):
        word = ends[trial]
        slot = word * MIX >> uint64(40) & ring
        while slots[slot] and words[slots[slot]] != word:
            slot = slot + uint64(1) & ring
        if slots[slot] == 0:
            slots[slot], words[found], times[found], found = found, word, 0, found + 1
        place = ends[trial] = slots[slot]
        times[place] += 1
        if int64(word) < 0:
            left[leaving], leaving = trial, leaving + 1
    return found, leaving
