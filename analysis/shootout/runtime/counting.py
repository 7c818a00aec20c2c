"""From trials' rows of measures to how often each measure took each value."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Rows = NDArray[np.int64]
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
        sums = np.bincount(which, counts, len(distinct)).astype(counts.dtype)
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

    def part(self, first: int, columns: int) -> "Counts":
        """Of so many columns, numbered from 0 again."""
        kept = (self.columns >= first) & (self.columns < first + columns)
        return Counts(self.bins[kept] - first * COLUMN, self.counts[kept])


def counted(rows: Rows, times: NDArray[Any]) -> Counts:
    """Of rows that each came so many times, or with such a chance."""
    bins = rows + COLUMN * np.arange(rows.shape[1])
    return Counts.of(bins.ravel(), times.repeat(rows.shape[1]))
