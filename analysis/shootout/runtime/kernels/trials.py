"""Plays trials one by one, and counts their rows."""

from typing import Any

from numpy import int64, uint64

from shootout.compiler.primitives import GAMMA, LAST_SHIFT, MIXERS
from shootout.runtime.counting import COLUMN
from shootout.runtime.kernels.making import call, helper, kernel
from shootout.runtime.trial import ROW_WORD

STEP = int64(GAMMA - 2**64)
(FIRST_SHIFT, FIRST_MIXER), (SECOND_SHIFT, SECOND_MIXER) = ((n, uint64(m)) for n, m in MIXERS)


@helper
def scrambled(state: Any) -> Any:
    """SplitMix64."""
    state = (state ^ state >> uint64(FIRST_SHIFT)) * FIRST_MIXER
    state = (state ^ state >> uint64(SECOND_SHIFT)) * SECOND_MIXER
    return state ^ state >> uint64(LAST_SHIFT)


@helper
def uniform(key: int, choice: int) -> float:
    """From 0 up to 1, for a player who mixes their options. It tells nothing of any die."""
    word = scrambled(scrambled(~uint64(key)) + uint64(choice * STEP))
    return float(int64(word >> uint64(11)) / 2**53)


@helper
def count_row(frame: Any, counts: Any, others: Any, listed: int) -> int:
    for column in range(uint64(len(counts))):
        value = frame[uint64(ROW_WORD) + column]
        if uint64(value) < uint64(counts.shape[1]):
            counts[column, uint64(value)] += 1
        else:
            others[uint64(listed)] = int64(column) * COLUMN + value
            listed += 1
    return listed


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
        listed = count_row(frame, counts, others, listed)
    return listed, 0
