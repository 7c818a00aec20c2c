"""Plays trials one by one, and counts their rows."""

from typing import Any

from numpy import int64, uint64

from shootout.compiler.primitives import GAMMA
from shootout.runtime.counting import COLUMN
from shootout.runtime.kernels.making import call, kernel
from shootout.runtime.trial import ROW_WORD

STEP = int64(GAMMA - 2**64)


@kernel
def play_trials(
    program: Any, frame: Any, key: int, trials: Any, counts: Any, others: Any, stop: Any
) -> tuple[int, int]:
    """`counts` is by column and value. Any value past those is listed in `others`, as a bin.

    Gives how many those are, and any fault."""
    listed = 0
    for trial in trials:
        answer = call(program, frame, key + trial * STEP)
        if answer or stop[0]:
            return listed, answer
        for column in range(uint64(len(counts))):
            value = frame[uint64(ROW_WORD) + column]
            if uint64(value) < uint64(counts.shape[1]):
                counts[column, uint64(value)] += 1
            else:
                others[uint64(listed)] = int64(column) * COLUMN + value
                listed += 1
    return listed, 0
