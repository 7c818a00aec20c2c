"""Which trials of which cells a store holds."""

from collections.abc import Iterable, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from shootout.errors import InputError
from shootout.studies.case import Stretch
from shootout.sweep.file import Quota
from shootout.sweep.layout import LEDGER

COLUMNS = *LEDGER, "goal"


def gaps(held: Iterable[Stretch], wanted: int) -> list[Stretch]:
    """The stretches of the first `wanted` trials that are not held."""
    missing, reached = [], 0
    for first, trials in [*sorted(held), (wanted, 0)]:
        if min(first, wanted) > reached:
            missing.append((reached, min(first, wanted) - reached))
        reached = max(reached, first + trials)
    return missing


class Ledger:
    """Four numbers for each stored row, so that a store of millions fits easily in memory."""

    def __init__(self, parts: Iterable[pa.Table], quota: Quota) -> None:
        self._quota, blocks = quota, [np.zeros((len(LEDGER), 0), np.int64)]
        for part in parts:
            block = np.array([part[name].to_numpy() for name in LEDGER])
            # What a precision wanted holds for that precision only. Nothing is wanted of a cell
            # that is not covered, whatever the quota.
            stale = pc.not_equal(part["goal"], str(quota)).to_numpy(zero_copy_only=False)
            block[3, stale & (block[3] > 0)] = -1
            blocks.append(block)
        rows = np.hstack(blocks)
        rows = rows[:, np.lexsort((rows[1], rows[0]))]
        self._cells, self._firsts, self._trials, self._wanted = rows
        cells, firsts, trials, _ = rows[:, self._trials > 0]
        twice = (cells[1:] == cells[:-1]) & (firsts[1:] < (firsts + trials)[:-1])
        if quota.exact:  # a solved cell has just one row
            twice = self._cells[1:] == self._cells[:-1]
        if twice.any():
            raise InputError(
                "Two parts hold the same trials, which would count them twice. "
                "Take out of parts/ any file that was copied in."
            )

    def cells(self) -> int:
        return len(np.unique(self._cells))

    def trials(self) -> int:
        return sum(self._trials.tolist())

    def to_do(self, cells: Sequence[int]) -> list[Sequence[Stretch] | None]:
        """For each cell, None if it is done. Else its gaps; or with a precision, what is held."""
        starts, ends = (
            np.searchsorted(self._cells, cells, side).tolist() for side in ("left", "right")
        )
        fresh = () if self._quota.precision else ((0, self._quota.trials),)
        return [self._left(a, b) if a < b else fresh for a, b in zip(starts, ends, strict=True)]

    def _left(self, start: int, end: int) -> Sequence[Stretch] | None:
        firsts, trials = self._firsts[start:end].tolist(), self._trials[start:end].tolist()
        held = list(zip(firsts, trials, strict=True))
        wanted = max(self._wanted[start:end].tolist())
        if wanted == 0:
            return None
        if not self._quota.precision:
            return gaps(held, self._quota.trials) or None
        return held if wanted < 0 or gaps(held, wanted) else None
