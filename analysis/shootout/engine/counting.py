"""From trials' rows of measures to the counts in each measure's bins."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from shootout.engine.array_types import Floats, Ints
from shootout.engine.job import Job

Rows = NDArray[np.int32]


class Counts(NamedTuple):
    """The bins that are not empty. The measures' bins lie end to end."""

    bins: NDArray[np.intp]
    counts: NDArray[Any]

    @classmethod
    def of(cls, dense: NDArray[Any]) -> "Counts":
        bins = np.flatnonzero(dense)
        return cls(bins, dense[bins])


def count_rows(rows: Rows, times: Ints | Floats, tops: Ints, counts: Ints | Floats) -> None:
    """Add each row, so many `times`, to the measures' bins, which lie end to end in `counts`."""
    offset = 0
    for column in range(len(tops)):
        for row in range(len(rows)):
            counts[offset + min(max(rows[row, column], 0), tops[column])] += times[row]
        offset += tops[column] + 1


def counted(
    job: Job, rows: Rows, times: NDArray[Any], count: Callable[..., None] = count_rows
) -> NDArray[Any]:
    """All the job's bins. `count` may be `count_rows` compiled."""
    tops = [measure.top for measure in job.measures]
    counts = np.zeros(sum(tops) + len(tops), times.dtype)
    count(rows, times, np.array(tops), counts)
    return counts
