"""Cells and records as the arrays that kernels take."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from shootout.engine.job import Job
from shootout.systems.records import fields

SCALARS = {int: "i8", float: "f8", bool: "?"}
ITEMS = {int: "i4", float: "f8", bool: "u1"}  # Numba has no tables of bools in records
SHORT = 1024  # longer tables are not worth keeping


@cache
def dtype_of(record: type) -> np.dtype[np.void]:
    layout = [
        (name, SCALARS[kind]) if length is None else (name, _item(kind), length)
        for name, (kind, length) in fields(record).items()
    ]
    return np.dtype(layout, align=True)


def _item(kind: type) -> Any:
    """A table holds numbers, or else records."""
    return ITEMS.get(kind) or dtype_of(kind)


def packed(rows: Sequence[Any]) -> NDArray[np.void]:
    """NamedTuples of one class. Short tables are padded."""
    record: type = type(rows[0])
    tables = _tables(record)
    padded = []
    for row in rows:
        values = list(row)
        for index, kind, length in tables:
            pad = _padded_once if kind in ITEMS and length <= SHORT else _padded
            values[index] = pad(values[index], kind, length)
        padded.append(tuple(values))
    return np.array(padded, dtype_of(record))


@cache
def _tables(record: type) -> list[tuple[int, type, int]]:
    kinds = enumerate(fields(record).values())
    return [(index, kind, length) for index, (kind, length) in kinds if length is not None]


def _padded(table: tuple[Any, ...], kind: type, length: int) -> NDArray[Any]:
    array = np.zeros(length, _item(kind))
    if table:
        array[: len(table)] = table if kind in ITEMS else packed(table)
    return array


_padded_once = lru_cache(maxsize=4096)(_padded)


class Arrays(NamedTuple):
    """A job, and room for `lanes` trials of it at once. Each is a structured array, but for the
    uncompiled tracer, which gives lists of records."""

    cells: Any
    terms: Any
    plan: Any
    bouts: Any
    rosters: Any
    fighters: Any
    wounds: Any


def arrays(job: Job, lanes: int) -> Arrays:
    condition: type = job.system.condition
    wound: type = job.system.wound
    bout: type = job.study.bout
    member: type = job.study.member
    return Arrays(
        packed(job.cells),
        packed(job.terms),
        packed([job.plan]),
        np.zeros(lanes, dtype_of(bout)),
        np.zeros((lanes, job.fighters), dtype_of(member)),
        np.zeros((lanes, job.fighters), dtype_of(condition)),
        np.zeros(1, dtype_of(wound)),
    )
