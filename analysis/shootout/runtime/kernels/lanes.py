"""Walks a course with really rolled dice, for many trials at once and with no branch on the dice.

A lane is one word: a spot, and above it which of the trials in hand it is. Each stage has a queue.
"""

from typing import Any

import numpy as np
from numpy import int32, int64, uint32, uint64

from shootout.compiler.primitives import GAMMA
from shootout.runtime.kernels.courses import (
    A_TICK,
    COUNT_BITS,
    CUTS_AT_ONCE,
    ENDED,
    FIRST,
    GUIDE_BITS,
    MAX_COMPARED,
    MAX_STEPS,
    OVERFLOWS,
    SPOT_BITS,
    STAGE_BITS,
    STATE_BITS,
    STATE_MASK,
    TICKS_MASK,
)
from shootout.runtime.kernels.making import helper, kernel
from shootout.runtime.kernels.states import COUNTER_BITS, ended
from shootout.runtime.kernels.trials import scrambled
from shootout.runtime.trial import COUNTERS, ROW_WORD

LANES = 2 ** (64 - SPOT_BITS)
VECTOR = 16  # lanes. Spare ones cost less than an odd end does
AT_ONCE = 512  # lanes, whose words all fit the nearest cache
QUEUE = LANES + 24  # no power of two, for the caches' sake
GOES_ON = 2**31  # the tally of a number that has not ended starts here, which spares a look-up
NEXT_TRIAL = uint64(GAMMA)
SLOT_BITS = 16
TALLY = np.dtype([("spot", "i8"), ("count", "i8")])  # the first counts those in use


@helper
def _add_classes(question: Any, words: Any, numbers: Any, size: Any) -> None:
    cuts, stride = question["cuts"], uint32(question["stride"])
    if question["classes"] > MAX_COMPARED:
        for lane in range(size):
            word = words[lane]
            kind = uint64(question["guide"][uint64((word >> 32 - GUIDE_BITS) + 2**GUIDE_BITS // 2)])
            while word > cuts[kind]:
                kind += uint64(1)
            numbers[lane] += uint32(kind) * stride
        return
    for at in range(0, question["classes"] - 1, CUTS_AT_ONCE):
        a, b, c, d = cuts[at], cuts[at + 1], cuts[at + 2], cuts[at + 3]
        for lane in range(size):
            word, number = words[lane], numbers[lane]
            for cut in (a, b, c, d):
                number = uint32(number + stride) if word > cut else number
            numbers[lane] = number


@helper
def _roll(questions: Any, key: Any, room: Any, size: Any) -> None:
    """Adds each lane's classes to its number. Two rolls may share one output of the generator."""
    (positions, numbers, halves), done = room, 0
    low, high = halves[0], halves[1]
    for place, question in enumerate(questions):
        if done >> place & 1:
            continue
        start = key + question["position"]
        for lane in range(size):
            word = scrambled(start + positions[lane]) ^ uint64(2**63 + 2**31)
            low[lane], high[lane] = int32(word), int32(word >> uint64(32))
        for later in range(place, len(questions)):
            if questions[later]["position"] == question["position"]:
                _add_classes(questions[later], halves[questions[later]["half"]], numbers, size)
                done |= 1 << later


@kernel
def tabulate(key: Any, trials: int, questions: Any, tallies: Any, room: Any, left: Any) -> int:
    """Counts trials by their numbers at the first stage. Those that go on are listed in `left`,
    each with its number below it. Gives how many they are."""
    (positions, numbers, halves), going = room, uint64(0)
    for lane in range(AT_ONCE):
        positions[lane] = uint64(lane) * NEXT_TRIAL
    for first in range(0, trials, AT_ONCE):
        size, kept, places = uint64(min(AT_ONCE, trials - first)), uint64(0), halves[0]
        for lane in range(size):
            numbers[lane] = 0
        _roll(questions, key + uint64(first) * NEXT_TRIAL, room, size)
        for lane in range(size):
            tally = tallies[numbers[lane]] = tallies[numbers[lane]] + uint32(1)
            places[kept] = lane
            kept += uint64(tally) >> uint64(31)
        for place in range(kept):
            which = uint64(places[place])
            left[going + place] = first + int64(which) << 32 | numbers[which]
        going += kept
    return int64(going)  # type: ignore[return-value]


@helper
def _queue(lane: int, entry: int, queues: Any, ends: Any) -> None:
    lane = (lane & ~STATE_MASK) + (entry >> STAGE_BITS)
    stage = uint64(ENDED if lane & OVERFLOWS else entry & 2**STAGE_BITS - 1)
    end = ends[stage]
    queues[end], ends[stage] = lane, end + uint64(1)


@helper
def _tally(spot: int, tallies: Any, slots: Any) -> bool:
    """False if there is no room."""
    slot = uint64(spot) * NEXT_TRIAL >> uint64(64 - SLOT_BITS)
    while slots[slot] and tallies[slots[slot]]["spot"] != spot:
        slot = slot + uint64(1) & uint64(2**SLOT_BITS - 1)
    if not slots[slot]:
        if tallies[0]["count"] + 1 == len(tallies):
            return False
        slots[slot] = tallies[0]["count"] = tallies[0]["count"] + 1
        tallies[slots[slot]]["spot"], tallies[slots[slot]]["count"] = spot, 0
    tallies[slots[slot]]["count"] += 1
    return True


@helper
def _play_stage(course: Any, which: int, key: Any, room: Any, queues: Any, ends: Any) -> None:
    """Every lane in its queue goes to another, or to this one again."""
    (stages, questions, table), (positions, numbers, _) = course, room
    stage, end = stages[which], int(int64(ends[which]))
    entries, width, ends[which] = table[stage["table"] :], uint32(stage["width"]), which * QUEUE
    for start in range(which * QUEUE, end, AT_ONCE):
        lanes, size = queues[start:], min(AT_ONCE, end - start)
        whole = uint64(size + VECTOR - 1 & -VECTOR)
        for place in range(whole):
            lane = uint64(lanes[place])
            ticks = (lane & uint64(TICKS_MASK)) >> uint64(STATE_BITS)
            positions[place] = (lane >> uint64(SPOT_BITS)) * NEXT_TRIAL + ticks * A_TICK
            numbers[place] = uint32(lane & uint64(STATE_MASK)) * width
        _roll(questions[stage["first"] : stage["end"]], key, room, whole)
        for place in range(uint64(size)):
            _queue(lanes[place], entries[numbers[place]], queues, ends)


@kernel
def walk(
    key: Any, left: Any, course: Any, headroom: int, counted: Any, room: Any, lined: Any
) -> int:
    """Counts the trials that are `left` by where they end. Those that must be played by the rules
    are listed there in their turn. Gives how many they are.

    The counters start at `headroom`, so that they overflow where they may pass a test."""
    (stages, _, table), (queues, ends), taken, lost = course, lined, int64(0), int64(0)
    key -= uint64((headroom & TICKS_MASK) >> STATE_BITS) * A_TICK
    while taken < len(left):
        first, before = left[taken] >> 32, taken
        for which in range(len(stages)):
            ends[which] = which * QUEUE
        for trial in left[before:]:
            if (trial >> 32) - first >= LANES:
                break
            lane, taken = (trial >> 32) - first << SPOT_BITS | headroom, taken + 1
            _queue(lane, table[uint32(trial)], queues, ends)
        for _ in range(MAX_STEPS):
            if ends[ENDED] == taken - before:
                break
            for which in range(FIRST + 1, len(stages)):
                _play_stage(course, which, key + uint64(first) * NEXT_TRIAL, room, queues, ends)
        for which in range(len(stages)):
            for lane in queues[which * QUEUE : int64(ends[which])]:
                spot = (lane & 2**SPOT_BITS - 1) - headroom
                has_ended = (which == ENDED) & (lane & STATE_MASK != 0) & (lane & OVERFLOWS == 0)
                if not (has_ended and _tally(spot, *counted)):
                    left[lost], lost = first + (lane >> SPOT_BITS & LANES - 1), lost + 1
    return int(lost)


@kernel
def rows_at(program: Any, frame: Any, graph: Any, spots: Any, rows: Any) -> None:
    """Of the trials that end at these spots."""
    states, pauses, live, keys = graph
    for place, spot in enumerate(spots):
        counters = 0
        for counter in range(COUNTERS):
            count = spot >> STATE_BITS + COUNT_BITS * counter & 2**COUNT_BITS - 1
            counters += count << COUNTER_BITS * counter
        ended(program, frame, states[spot & STATE_MASK], pauses, live, keys, counters)
        for column in range(rows.shape[1]):
            rows[place, column] = frame[ROW_WORD + column]
