"""From trials' rows of measures to how often each measure took each value."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from shootout.engine.array_types import Floats, Ints
from shootout.engine.job import Job

Rows = NDArray[np.int32]
COLUMN = 2**32


class Counts(NamedTuple):
    """A bin is a measure's column times COLUMN, plus a value. Those that are not empty are listed,
    in rising order."""

    bins: NDArray[np.int64]
    counts: NDArray[Any]

    @classmethod
    def of(cls, bins: NDArray[np.int64], counts: NDArray[Any]) -> "Counts":
        """The bins may come in any order, and more than once."""
        distinct, which = np.unique(bins, return_inverse=True)
        np.add.at(sums := np.zeros(len(distinct), counts.dtype), which, counts)
        return cls(distinct[sums != 0], sums[sums != 0])

    def plus(self, other: "Counts") -> "Counts":
        return Counts.of(*(np.concatenate(pair) for pair in zip(self, other, strict=True)))

    @property
    def columns(self) -> NDArray[np.int64]:
        return (self.bins + COLUMN // 2) // COLUMN

    @property
    def values(self) -> NDArray[np.int32]:
        return self.bins.astype(np.int32)

    def of_column(self, column: int) -> tuple[NDArray[np.int64], NDArray[Any]]:
        """One measure's values, and their counts."""
        first, end = self.bins.searchsorted(column * COLUMN + np.array([-1, 1]) * (COLUMN // 2))
        return self.bins[first:end] - column * COLUMN, self.counts[first:end]


def count_rows(rows: Rows, times: Ints | Floats, tops: Ints, counts: Ints | Floats) -> int:
    """Add each row, so many `times`, to bins from 0 to each measure's top, which lie end to end in
    `counts`. Gives how many values lay outside those."""
    offset = outside = 0
    for column in range(len(tops)):
        for row in range(len(rows)):
            if 0 <= rows[row, column] <= tops[column]:
                counts[offset + rows[row, column]] += times[row]
            else:
                outside += 1
        offset += tops[column] + 1
    return outside


def counted(
    job: Job, rows: Rows, times: NDArray[Any], count: Callable[..., int] = count_rows
) -> Counts:
    """`count` may be `count_rows` compiled."""
    tops, bins = _usual_bins(tuple(measure.top for measure in job.measures))
    outside = count(rows, times, tops, counts := np.zeros(len(bins), times.dtype))
    used = np.flatnonzero(counts)
    usual = Counts(bins[used], counts[used])
    if not outside:
        return usual
    row, column = np.nonzero((rows < 0) | (rows > tops))
    return usual.plus(Counts(column * COLUMN + rows[row, column], times[row]))


@lru_cache(maxsize=64)
def _usual_bins(tops: tuple[int, ...]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    each = [column * COLUMN + np.arange(top + 1) for column, top in enumerate(tops)]
    return np.array(tops), np.concatenate(each)
