"""Finds the states of a trial, by giving its program each answer in turn, and spreads chance
through them."""

from typing import Any

import numpy as np
from numpy import int64, uint64

from shootout.runtime.kernels.making import call, float_at, helper, int_at, kernel
from shootout.runtime.trial import (
    COUNTER_WORD,
    COUNTERS,
    END,
    EVERY_TOTAL,
    ROLL,
    ROW_WORD,
    TEST,
)

COUNTER_BITS = 21  # the counters share one word
COUNTER_MASK = 2**COUNTER_BITS - 1
MIXER = int64(0x9E3779B97F4A7C15 - 2**64)
FULL = 1
MAX_WORD_BYTES = 10  # of a key

# A state's key is its live words, as differences from the pause's first state, in 7 bits a byte.
STATE = np.dtype(
    [
        *((name, "i8") for name in ("key", "added")),  # to the counters, on the way here
        ("question", "i8", 3),
        *((name, "f8") for name in ("pending", "later")),
        *((name, "i4") for name in ("pause", "kind", "first", "edges")),
    ]
)
# `cut` is the last random word with which a roll takes this edge or an earlier one, or else -1.
EDGE = np.dtype([("chance", "f8"), ("cut", "i8"), ("target", "i4")])
LIVE = np.dtype([(name, "i8") for name in ("word", "usual", "held", "weight")])
PAUSE = np.dtype([(name, "i8") for name in ("first", "end", "is_met")])
USED = np.dtype([(name, "i8") for name in ("states", "edges", "bytes", "pushes", "ends", "later")])


@helper
def _state_now(frame: Any, number: int, pauses: Any, live: Any, graph: Any) -> Any:
    """The state at which the program has paused."""
    states, _, keys, slots, used = graph
    pause, start, digest = pauses[number], used[0]["bytes"], number
    end = start
    for place in range(pause["first"], pause["end"]):
        each = live[uint64(place)]
        word = frame[uint64(each["word"])]
        if not pause["is_met"]:
            each["usual"] = word
        word -= each["usual"]
        digest += word * each["weight"]
        rest = uint64(word << 1 ^ word >> 63)
        while rest > 127:
            keys[uint64(end)], rest, end = rest | uint64(128), rest >> uint64(7), end + 1
        keys[uint64(end)], end = rest, end + 1
    pause["is_met"] = 1
    slot = (digest ^ digest >> 29) * MIXER >> 32
    while True:
        slot = slot + 1 & len(slots) - 1
        found = slots[uint64(slot)]
        if found == 0:
            break
        if states[uint64(found)]["pause"] == number:
            other, differs = states[uint64(found)]["key"], 0
            for place in range(end - start):
                differs |= keys[uint64(start + place)] ^ keys[uint64(other + place)]
            if not differs:
                return int64(found)
    found = slots[uint64(slot)] = used[0]["states"]
    used[0]["states"], used[0]["bytes"] = found + 1, end
    state = states[uint64(found)]
    state["key"], state["pause"], state["kind"], state["added"] = start, number, frame[1], 0
    state["pending"], state["later"], state["edges"], state["first"] = 0, 0, 0, 0
    for place in range(COUNTERS):
        state["question"][place] = frame[2 + place]
        state["added"] += frame[COUNTER_WORD + place] << COUNTER_BITS * place
    return int64(found)


@helper
def _recall(state: Any, pause: Any, live: Any, keys: Any) -> None:
    at = state["key"]
    for place in range(pause["first"], pause["end"]):
        rest, shift = uint64(0), uint64(0)
        while True:
            byte, at = uint64(keys[uint64(at)]), at + 1
            rest, shift = rest | (byte & uint64(127)) << shift, shift + uint64(7)
            if byte < 128:
                break
        each = live[uint64(place)]
        each["held"] = each["usual"] + (int64(rest >> uint64(1)) ^ -int64(rest & uint64(1)))


@helper
def _resume(
    program: Any, frame: Any, state: Any, pause: Any, live: Any, answer: Any, counters: int
) -> int:
    for place in range(pause["first"], pause["end"]):
        frame[uint64(live[uint64(place)]["word"])] = live[uint64(place)]["held"]
    for place in range(COUNTERS):
        frame[COUNTER_WORD + place] = counters >> COUNTER_BITS * place & COUNTER_MASK
    frame[0], frame[1] = state["pause"], answer
    return call(program, frame, 0)  # type: ignore[no-any-return]


@helper
def expand(program: Any, frame: Any, state: Any, pauses: Any, live: Any, graph: Any) -> int:
    """Gives 0, FULL or a fault."""
    states, edges, keys, _, used = graph
    pause, first = pauses[state["pause"]], used[0]["edges"]
    _recall(state, pause, live, keys)
    chances, cuts, split = 0, 0, EVERY_TOTAL
    answers = 2 if state["kind"] == TEST else state["question"][0]
    if state["kind"] == ROLL:
        question = live[pause["first"] + 4 :]
        chances, cuts, split = question[0]["held"], question[1]["held"], question[2]["held"]
        answers = int_at(chances, 0)
    if used[0]["states"] + answers > len(states) or first + answers > len(edges):
        return FULL
    end, target = first, 0
    for answer in range(answers):
        if split == EVERY_TOTAL or answer == 0 or answer == split:
            given = answer if split == EVERY_TOTAL else int64(answer >= split)
            paused = _resume(program, frame, state, pause, live, given, 0)
            if paused < 0:
                return paused
            if used[0]["bytes"] + MAX_WORD_BYTES * len(live) > len(keys):
                return FULL
            target = _state_now(frame, paused, pauses, live, graph)
        if not chances or end == first or edges[end - 1]["target"] != target:
            edge, end = edges[end], end + 1
            edge["target"], edge["chance"], edge["cut"] = target, 0 if chances else 1, 0
        if chances:
            edges[end - 1]["chance"] += float_at(chances, answer + 1)
            edges[end - 1]["cut"] = int_at(cuts, answer + 2) - 1
    state["first"], state["edges"], used[0]["edges"] = first, end - first, end
    return 0


@helper
def ended(
    program: Any, frame: Any, state: Any, pauses: Any, live: Any, keys: Any, counters: int
) -> None:
    """Leaves an end's row and score in the frame."""
    _recall(state, pauses[state["pause"]], live, keys)
    _resume(program, frame, state, pauses[state["pause"]], live, 0, counters)


@kernel
def spread(
    program: Any,
    frame: Any,
    pauses: Any,
    live: Any,
    graph: Any,
    flow: Any,
    counters: int,
    least: float,
) -> int:
    """Lets the chance that is pending at the queue's states flow on, until it ends or the counters
    change. It is dropped where there is less than `least`. Gives 0, FULL or a fault."""
    states, edges, keys, _, all_used = graph
    queue, later, ends, rows, chances, met, stop = flow
    used, taken, queued = all_used[0], 0, all_used[0]["later"]
    used["later"] = used["ends"] = 0
    while taken < queued:
        number, taken = queue[uint64(taken & len(queue) - 1)], taken + 1
        state = states[uint64(number)]
        if state["kind"] == END:
            ends[used["ends"]] = number
            used["ends"] += 1
            continue
        chance, state["pending"] = state["pending"], 0
        if chance < least:
            continue
        met[uint64(number)] += chance
        answer = 0 if state["edges"] else expand(program, frame, state, pauses, live, graph)
        used["pushes"] -= state["edges"]
        if answer or used["pushes"] < 0 or stop[0]:
            return answer or FULL
        first, end = state["first"], state["first"] + state["edges"]
        if state["kind"] == TEST:
            count = counters >> COUNTER_BITS * state["question"][0] & COUNTER_MASK
            first += count % state["question"][2] >= state["question"][1]
            end = first + 1
        for place in range(uint64(first), uint64(end)):
            edge = edges[place]
            target, share = states[uint64(edge["target"])], chance * edge["chance"]
            if share == 0:
                continue
            if target["added"]:
                if target["later"] == 0:
                    later[used["later"]] = edge["target"]
                    used["later"] += 1
                target["later"] += share
            else:
                if target["pending"] == 0:
                    queue[uint64(queued & len(queue) - 1)], queued = edge["target"], queued + 1
                target["pending"] += share
    for place in range(used["ends"]):
        state = states[ends[place]]
        ended(program, frame, state, pauses, live, keys, counters)
        chances[place], state["pending"] = state["pending"], 0
        for column in range(rows.shape[1]):
            rows[place, column] = frame[ROW_WORD + column]
    return 0
