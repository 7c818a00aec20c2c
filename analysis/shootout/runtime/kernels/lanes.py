"""Follows a graph with really rolled dice, for many trials at once and with no branch on the dice.

First comes the table. The cuts that the graph makes in a roll sort its words into a few classes.
Each trial's classes are found by comparing, and strung into one number, which stands for a state.
Trials that have not ended there then walk on, one roll at a time.
"""

from typing import Any

import numpy as np
from numpy import int64, uint32, uint64

from shootout.compiler.primitives import GAMMA, LAST_SHIFT, MIXERS
from shootout.runtime.kernels.making import helper, kernel

LANES = 1024
MAX_STEPS = 400
GUIDE_BITS, UNSURE = 10, 128  # a guide's entry has that bit if a cut falls among its words
CUTS_AT_ONCE = 4
GOES_ON = 2**31  # the tally of a number that has not ended starts here, which spares a look-up
(FIRST_SHIFT, FIRST_MIXER), (SECOND_SHIFT, SECOND_MIXER) = (
    (uint64(a), uint64(b)) for a, b in MIXERS
)
NEXT_TRIAL = uint64(GAMMA)

# A roll of the table. `position` is its place in the generator's stream, for trial 0.
QUESTION = np.dtype([("position", "u8"), *((name, "u4") for name in ("shift", "first", "cuts"))])
# Where an edge leads: to a step and that state's first move. A step that does not go on leads to
# the state that the trial ends in, which is 0 if the graph does not go so far.
MOVE = np.dtype([("first", "u4"), ("step", "u4")])
STEP = np.dtype(
    [
        *((name, "u8") for name in ("advance", "added")),  # in the stream; to the counters
        *((name, "u4") for name in ("shift", "cuts", "guide", "goes_on")),
    ]
)
LANE = np.dtype([("position", "u8"), ("counters", "u8"), ("move", "u8"), ("trial", "u8")])
TALLY = np.dtype([("counters", "u8"), ("state", "u4"), ("count", "u4")])


@helper
def _mixed(state: Any) -> Any:
    state = (state ^ state >> FIRST_SHIFT) * FIRST_MIXER
    state = (state ^ state >> SECOND_SHIFT) * SECOND_MIXER
    return state ^ state >> uint64(LAST_SHIFT)


@kernel
def tabulate(
    key: Any,
    trials: int,
    questions: Any,
    cuts: Any,
    onward: int,
    tallies: Any,
    room: Any,
    left: Any,
) -> int:
    """Counts trials by their numbers. If any number goes `onward`, such trials are listed in
    `left`, each with its number in the high half. Gives how many they are."""
    numbers, low, high, going = room[0], room[1], room[2], uint64(0)
    for first in range(0, trials, LANES):
        size, base = uint64(min(LANES, trials - first)), key + uint64(first) * NEXT_TRIAL
        for step in range(len(questions)):
            question = questions[step]
            if step == 0 or question["position"] != questions[step - 1]["position"]:
                state = base + question["position"]
                for lane in range(size):
                    word, state = _mixed(state), state + NEXT_TRIAL
                    low[lane], high[lane] = uint32(word), uint32(word >> uint64(32))
            words, scale = high if question["shift"] else low, uint32(question["cuts"] * (step > 0))
            end = question["first"] + question["cuts"] - 1
            for at in range(question["first"], end, CUTS_AT_ONCE):
                a, b, c, d = cuts[at], cuts[at + 1], cuts[at + 2], cuts[at + 3]
                for lane in range(size):
                    word = words[lane]
                    passed = uint32(word > a) + uint32(word > b)
                    passed += uint32(word > c) + uint32(word > d)
                    numbers[lane] = numbers[lane] * scale + passed
                scale = uint32(1)
        if not onward:
            for lane in range(size):
                tallies[numbers[lane]] += uint32(1)
            continue
        kept = uint64(0)
        for lane in range(size):
            number = numbers[lane]
            tally = tallies[number] = tallies[number] + uint32(1)
            low[kept] = lane
            kept += uint64(tally) >> uint64(31)
        for place in range(kept):
            lane = low[place]
            left[going + place] = uint64(numbers[lane]) << uint64(32) | uint64(first) + lane
        going += kept
    return int64(going)  # type: ignore[return-value]


@kernel
def walk(
    key: Any, left: Any, course: Any, limits: Any, tallies: Any, lanes: Any, going: Any
) -> int:
    """Counts the trials that are `left` by where they end. Those that must be played by the rules
    are listed there in their turn. Gives how many they are."""
    steps, cuts, guides, moves = course
    lost, (start, headroom, overflows) = 0, limits
    for first in range(0, len(left), LANES):
        size = count = uint64(min(LANES, len(left) - first))
        for place in range(size):
            lane, entry = lanes[place], left[uint64(first) + place]
            lane["trial"], lane["move"] = uint32(entry), start + (entry >> uint64(32))
            going[place] = place
            lane["position"], lane["counters"] = key + lane["trial"] * NEXT_TRIAL, 0
        for _ in range(MAX_STEPS):
            kept = uint64(0)
            for place in range(count):
                going[kept] = which = going[place]
                lane = lanes[which]
                move = moves[lane["move"]]
                step = steps[move["step"]]
                lane["position"] = position = lane["position"] + step["advance"]
                lane["counters"] += step["added"]
                word = uint32(_mixed(position) >> uint64(step["shift"]))
                edge = uint64(guides[uint64(step["guide"] + (word >> uint32(32 - GUIDE_BITS)))])
                if edge >= UNSURE:
                    edge -= uint64(UNSURE)
                    while word > cuts[step["cuts"] + edge]:
                        edge += uint64(1)
                lane["move"] = move["first"] + edge
                kept += step["goes_on"]
            count = kept
            if count == 0:
                break
        for place in range(count):
            lanes[going[place]]["move"] = 0
        for place in range(size):
            counters, state = lanes[place]["counters"], lanes[place]["move"]
            tally = tallies[(counters + state * NEXT_TRIAL) * FIRST_MIXER >> uint64(48)]
            is_alike = (tally["counters"] == counters) & (tally["state"] == state)
            fits = (tally["count"] == 0) | is_alike
            if fits & (state != 0) & (counters + headroom & overflows == 0):
                tally["counters"], tally["state"] = counters, state
                tally["count"] += uint32(1)
            else:
                left[lost], lost = lanes[place]["trial"], lost + 1
    return lost
