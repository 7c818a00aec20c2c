"""Finds the value of each state under best play, and follows best play with really rolled dice."""

from typing import Any

from numpy import int64, uint64

from shootout.compiler.primitives import GAMMA, STRIDES, WRAP
from shootout.runtime.kernels.making import helper, kernel
from shootout.runtime.kernels.states import COUNTER_BITS, COUNTER_MASK, FULL, ended, expand
from shootout.runtime.kernels.trials import STEP, count_row, scrambled, uniform
from shootout.runtime.trial import CHOICE, END, ROLL, SCORE_WORD, TEST, TICKS, TOGETHER

A_TICK, A_BLOCK, A_PAIR = (uint64(stride * GAMMA % WRAP) for stride in STRIDES)
CLOSE = 1e-13  # two values that differ by no more are the same
MAX_SWEEPS = 20_000
MAX_STEPS = 10**7  # of one trial


@kernel
def expand_all(
    program: Any,
    frame: Any,
    pauses: Any,
    live: Any,
    graph: Any,
    values: Any,
    floats: Any,
    stop: Any,
) -> int:
    """An end's value is its score. Gives 0, FULL or a fault."""
    states, _, keys, _, used = graph
    number = 0
    while number < used[0]["states"]:
        state = states[number]
        if state["kind"] == END:
            ended(program, frame, state, pauses, live, keys, 0)
            values[number] = floats[SCORE_WORD]
        elif answer := expand(program, frame, state, pauses, live, graph) or FULL * stop[0]:
            return answer
        number += 1
    return 0


@helper
def _best_mixes(table: Any, basis: Any, rows: int, columns: int) -> float:
    """The simplex method, with Bland's rule, on positive payoffs to the player of the rows. It
    gives the value, and leaves each row's share of 1 / value in the last row, after the columns."""
    last = columns + rows
    for row in range(rows + 1):
        for column in range(columns if row < rows else 0, last + 1):
            is_unit = row < rows and (column == last or column == columns + row)
            table[row, column] = -1.0 if column < columns else 1.0 * is_unit
        basis[row] = columns + row
    while True:
        entering, leaving, least = 0, -1, 0.0
        while entering < last and table[rows, entering] > -CLOSE:
            entering += 1
        for row in range(rows if entering < last else 0):
            if table[row, entering] > CLOSE:
                ratio = table[row, last] / table[row, entering]
                if leaving < 0 or ratio < least or (ratio == least and basis[row] < basis[leaving]):
                    leaving, least = row, ratio
        if leaving < 0:
            return float(1 / table[rows, last])
        basis[leaving], pivot = entering, table[leaving, entering]
        for column in range(last + 1):
            table[leaving, column] /= pivot
        for row in range(rows + 1):
            times = table[row, entering] * (row != leaving)
            for column in range(last + 1):
                table[row, column] -= times * table[leaving, column]


@helper
def _secret_value(state: Any, own: Any, values: Any, table: Any, basis: Any) -> float:
    """Of a secret choice, whose edges get the chances of both players' best mixes."""
    sign, columns = 1 - 2 * state["question"][1], state["question"][2]
    rows = len(own) // columns
    for place in range(len(own)):
        table[place // columns, place % columns] = 2 + sign * values[own[place]["target"]]
    value = _best_mixes(table, basis, rows, columns)
    for place in range(len(own)):
        row, theirs = place // columns, 0.0
        for other in range(rows):
            theirs += table[other, columns + rows] * (basis[other] == place % columns)
        own[place]["chance"] = max(table[rows, columns + row], 0) * max(theirs, 0) * value * value
    return float(sign * (value - 2))


@kernel
def sweep(
    states: Any,
    edges: Any,
    order: Any,
    ends: Any,
    values: Any,
    course: Any,
    scratch: Any,
    stop: Any,
) -> float:
    """Value iteration, until each run of `order` has settled. Each tick draws a value so much
    nearer to that of a fight that never ends. Gives the most that any value moved."""
    endless, fading, precision = course
    first, moved = 0, 0.0
    for end in ends:
        for _ in range(MAX_SWEEPS if end > first + 1 else 1):
            change = 0.0
            for number in order[first:end]:
                state = states[uint64(number)]
                own, value = edges[state["first"] :][: state["edges"]], values[uint64(number)]
                if state["kind"] == END:
                    continue
                if state["kind"] == ROLL:
                    value = 0.0
                    for edge in own:
                        value += edge["chance"] * values[uint64(edge["target"])]
                elif state["kind"] == TOGETHER:
                    value = _secret_value(state, own, values, *scratch)
                else:  # a test is taken to fail, so players take no heed of a time limit
                    sign, best = 1 - 2 * state["question"][1], 0
                    for place in range(len(own) * (state["kind"] == CHOICE)):
                        lead = values[own[place]["target"]] - values[own[best]["target"]]
                        best, own[place]["chance"] = place if sign * lead > CLOSE else best, 0
                    value, own[best]["chance"] = values[own[best]["target"]], 1
                value += (endless - value) * fading * (state["added"] & COUNTER_MASK)
                change, values[uint64(number)] = max(change, abs(value - values[number])), value
            moved = max(moved, change)
            if change < precision or stop[0]:
                break
        first = end
    return moved


@kernel
def follow(
    program: Any,
    frame: Any,
    key: int,
    trials: Any,
    counts: Any,
    others: Any,
    stop: Any,
    graph: Any,
    path: Any,
) -> tuple[int, int]:
    """As `play_trials`. `path` gets the state and the edge of each of the last trial's choices,
    and then -1."""
    states, edges, keys, pauses, live = graph
    listed = 0
    for trial in trials:
        dice, number, counters, choices = key + trial * STEP, 0, 0, 0
        for _ in range(MAX_STEPS):
            state = states[uint64(number)]
            question, edge = state["question"], int(state["first"])
            counters += state["added"]
            if state["kind"] == END:
                break
            if state["kind"] == ROLL:
                tick = uint64(counters >> COUNTER_BITS * TICKS & COUNTER_MASK)
                pair = uint64(question[2] >> 1)
                place = tick * A_TICK + uint64(question[1]) * A_BLOCK + pair * A_PAIR
                word = int64(scrambled(uint64(dice) + place)) >> 32 * (question[2] & 1) & 0xFFFFFFFF
                while edges[uint64(edge)]["cut"] < word:
                    edge += 1
            elif state["kind"] == TEST:
                count = counters >> COUNTER_BITS * question[0] & COUNTER_MASK
                edge += count % question[2] >= question[1]
            elif state["kind"] >= CHOICE:
                luck = uniform(dice, choices)
                for each in range(state["first"], state["first"] + state["edges"]):
                    if luck >= 0 and edges[each]["chance"] > 0:
                        edge, luck = each, luck - edges[each]["chance"]
                path[choices % len(path), 0], path[choices % len(path), 1] = number, edge
                choices += 1
            number = edges[uint64(edge)]["target"]
        if states[number]["kind"] != END or stop[0]:
            return listed, FULL
        path[choices % len(path), 0] = -1
        ended(program, frame, states[number], pauses, live, keys, counters)
        listed = count_row(frame, counts, others, listed)
    return listed, 0
