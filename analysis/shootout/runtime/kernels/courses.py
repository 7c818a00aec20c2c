"""Lays a graph out as a course, for the kernels that walk it.

A course has stages. A stage makes a few rolls for all the trials that come to it. The cuts that
the graph makes in a roll sort its random words into classes, and a trial's state and classes make
one number. The table's entry for that number says which stage the trial goes to, and in what state.
"""

from typing import Any

import numpy as np
from numpy import int64, uint64

from shootout.compiler.primitives import GAMMA, STRIDES, WRAP
from shootout.runtime.kernels.making import helper, kernel
from shootout.runtime.kernels.states import COUNTER_BITS, COUNTER_MASK
from shootout.runtime.trial import COUNTERS, END, ROLL

# A spot is one word: a state, and above it the counters. A counter's top bit shows an overflow.
STATE_BITS, COUNT_BITS = 19, 11
STATE_MASK, MAX_COUNT, SPOT_BITS = 2**STATE_BITS - 1, 2 ** (COUNT_BITS - 1), 52
OVERFLOWS = sum(MAX_COUNT << STATE_BITS + COUNT_BITS * n for n in range(COUNTERS))
TICKS_MASK = 2**COUNT_BITS - 1 << STATE_BITS
LOST = 0  # in place of a state: the course does not go so far
STAGE_BITS = 8  # an entry of the table is a spot, above a stage
MAX_STAGES = 2**STAGE_BITS
ENDED, FIRST = 0, 1  # stages
MAX_ASKED, MAX_QUESTIONS = 12, 512  # of a stage, and of a course
MAX_CUTS = 1024
MAX_STEPS = 400
TRIALS_AN_ENTRY = 100  # that must come to a stage, to repay a larger table
MAX_STAGE_ENTRIES = 2**17
MIN_SHARE = 0.08  # the share of a stage's trials that make a roll, for all to be given it
MAX_COMPARED, GUIDE_BITS = 24, 10  # with more cuts, a guide finds a word's class sooner
CUTS_AT_ONCE = 4
TOP, MIDDLE = 2**32 - 1, 2**31  # cuts and words are signed, which processors compare quicker
A_TICK, A_BLOCK, A_PAIR = (uint64(stride * GAMMA % WRAP) for stride in STRIDES)

# `position` is a roll's place in the generator's stream, and `half` its part of the output there.
ROLLED = [("position", "u8"), ("half", "i8")]
# A stage is named after its first roll. Each state that waits for that roll has a row in its table.
STAGE = np.dtype(
    [
        *ROLLED,
        *((name, "i8") for name in ("rows", "width", "is_reached")),
        *(
            (name, "i8") for name in ("table", "first", "end")
        ),  # its places among the entries and questions
        ("share", "f8"),
    ]
)
QUESTION = np.dtype(
    [
        *ROLLED,
        *((name, "i8") for name in ("stride", "classes")),
        ("cuts", "i4", MAX_CUTS + CUTS_AT_ONCE),
        ("guide", "u2", 2**GUIDE_BITS),  # by a word's first bits, its least class
    ]
)
MARK = np.dtype([("spot", "i8"), ("stage", "i4"), ("row", "i4")])  # of a state


@helper
def _add_stage(stages: Any, state: Any) -> int:
    """Gives the one that begins with this state's roll, or ENDED if there is no room."""
    _, block, number = state["question"]
    position = uint64(block) * A_BLOCK + uint64(number >> 1) * A_PAIR
    for place in range(FIRST + 1, MAX_STAGES):
        stage = stages[place]
        if not stage["rows"]:
            stage["position"], stage["half"] = position, number & 1
        if stage["position"] == position and stage["half"] == number & 1:
            stage["rows"] += 1
            return place
    return ENDED


@helper
def _arriving(states: Any, edges: Any, number: Any) -> int:
    """The spot that a state leads to, with no roll that matters. Tests are taken to fail."""
    spot = 0
    for _ in range(MAX_STEPS):
        state = states[number]
        for counter in range(COUNTERS):
            added = min(state["added"] >> COUNTER_BITS * counter & COUNTER_MASK, MAX_COUNT)
            spot += added << STATE_BITS + COUNT_BITS * counter
        if spot & OVERFLOWS or not (state["edges"] or state["kind"] == END):
            break
        if state["kind"] == END or (state["kind"] == ROLL and state["edges"] > 1):
            return int(spot + number)
        number = int64(edges[state["first"]]["target"])
    return LOST


@helper
def _waits_for(marks: Any, spot: int) -> int:
    """The stage of its roll, if that comes in the same tick."""
    return ENDED if spot & TICKS_MASK else marks[spot & STATE_MASK]["stage"]


@helper
def _commonest(stages: Any, marks: Any, spots: Any, trials: Any) -> int:
    """The roll that most of them wait for, or ENDED if that is too few."""
    for stage in stages:
        stage["share"] = 0
    total, best = 0.0, ENDED
    for place in range(len(spots)):
        stages[_waits_for(marks, spots[place])]["share"] += trials[place]
        total += trials[place]
    stages[ENDED]["share"] = MIN_SHARE * total
    for place in range(MAX_STAGES):
        best = place if stages[place]["share"] > stages[best]["share"] else best
    return best


@helper
def _gather_cuts(graph: Any, spots: Any, roll: int, cuts: Any) -> int:
    """Gives how many they are, which is MAX_CUTS if there is no room."""
    (states, edges, marks), found = graph, 1
    cuts[0] = TOP - MIDDLE
    for spot in spots:
        state, place = states[spot & STATE_MASK], 0
        for edge in edges[state["first"] :][: state["edges"] * (_waits_for(marks, spot) == roll)]:
            while cuts[place] < edge["cut"] - MIDDLE:
                place += 1
            if edge["cut"] >= 0 and cuts[place] != edge["cut"] - MIDDLE and found < MAX_CUTS:
                for later in range(found, place, -1):
                    cuts[later] = cuts[later - 1]
                cuts[place], found = edge["cut"] - MIDDLE, found + 1
    return found


@helper
def _split(graph: Any, spots: Any, trials: Any, size: int, roll: int, cuts: Any) -> None:
    """Each of so many spots becomes one for each class. Going downward, they spread in place."""
    states, edges, marks = graph
    for number in range(size - 1, -1, -1):
        spot, share = spots[number], trials[number] / (TOP + 1)
        edge, below = int64(states[spot & STATE_MASK]["first"]), -MIDDLE - 1
        for kind, cut in enumerate(cuts):
            onward = spot
            if _waits_for(marks, spot) == roll:
                while edges[edge]["cut"] - MIDDLE < cut:
                    edge += 1
                onward = (spot & ~STATE_MASK) + marks[edges[edge]["target"]]["spot"]
            place = number * len(cuts) + kind
            spots[place] = LOST if onward & OVERFLOWS else onward
            trials[place], below = share * (cut - below), cut


@helper
def _finish(question: Any, roll: Any, classes: int) -> None:
    question["position"], question["half"] = roll["position"], roll["half"]
    question["stride"], question["classes"], kind = 1, classes, 0
    for place in range(classes, classes + CUTS_AT_ONCE):
        question["cuts"][place] = TOP - MIDDLE
    for place in range(2**GUIDE_BITS * (classes > MAX_COMPARED)):
        while question["cuts"][kind] < (place << 32 - GUIDE_BITS) - MIDDLE:
            kind += 1
        question["guide"][place] = kind


@helper
def _fill_stage(graph: Any, course: Any, which: Any, spots: Any, trials: Any, rows: Any) -> Any:
    """From the spots of its rows. Gives the size of its table, which is 0 if there is no room."""
    stages, stage, size, room = course[0], course[0][which], rows, 0.0
    questions = course[1][stage["first"] :][:MAX_ASKED]
    for place in range(rows):
        room = min(room + trials[place] / TRIALS_AN_ENTRY, MAX_STAGE_ENTRIES)
    for place, question in enumerate(questions):
        roll = _commonest(stages, graph[2], spots[:size], trials)
        if roll == ENDED:
            break
        classes = _gather_cuts(graph, spots[:size], roll, question["cuts"])
        if classes == MAX_CUTS or size * classes > len(spots) or (place and size * classes > room):
            break
        _split(graph, spots, trials, size, roll, question["cuts"][:classes])
        _finish(question, stages[roll], classes)
        for earlier in questions[:place]:
            earlier["stride"] *= classes
        size, stage["end"] = size * classes, stage["end"] + 1
    stage["width"] = size // rows
    return size if stage["end"] > stage["first"] or which == FIRST else 0


@kernel
def lay_out(graph: Any, met: Any, planned: int, course: Any, trials: Any) -> bool:
    """For so many trials, of which `met` has the share that comes to each state. False if there is
    no room. `trials` is room for those that come to each entry."""
    (states, edges, marks), (stages, _, table) = graph, course
    for number, state in enumerate(states):
        mark = marks[number]
        mark["spot"], mark["stage"], mark["row"] = _arriving(states, edges, number), ENDED, number
        if state["kind"] == ROLL and state["edges"] > 1:
            mark["stage"] = _add_stage(stages, state)
            mark["row"] = stages[mark["stage"]]["rows"] - 1 if mark["stage"] else LOST
    which, used, asked, rows = int64(FIRST), int64(0), int64(0), int64(1)
    table[0], trials[0] = marks[0]["spot"], planned
    while which < MAX_STAGES:
        spots, stage = table[used:], stages[which]
        stage["table"], stage["first"], stage["end"] = used, asked, asked
        size = _fill_stage(graph, course, which, spots, trials, rows)
        if not size:
            return False
        for place in range(size):
            mark = marks[spots[place] & STATE_MASK]
            spots[place] = (spots[place] & ~STATE_MASK | mark["row"]) << STAGE_BITS | mark["stage"]
            stages[mark["stage"]]["is_reached"] = True
        which, used, asked, rows = int64(FIRST + 1), used + size, stage["end"], int64(0)
        while which < MAX_STAGES and (stages[which]["width"] or not stages[which]["is_reached"]):
            which += 1
        if used + len(states) > len(table):
            return False
        for number in range(len(states)):
            if marks[number]["stage"] == which:
                table[used + rows], trials[rows], rows = number, planned * met[number], rows + 1
    return True
