"""Counts and text held small, for results whose plain frames would not fit in memory."""

import json
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from shootout.errors import InputError

MAX_BINS = 100_000_000  # in `counts` as one frame
CHUNK_CELLS = 10_000  # unpacked at a time

Places = NDArray[np.int32]


class Squeezed(NamedTuple):
    data: bytes
    dtype: np.dtype[Any]
    size: int

    @classmethod
    def of(cls, array: NDArray[Any]) -> Self:
        return cls(pa.compress(array.tobytes(), "zstd", asbytes=True), array.dtype, array.nbytes)

    def array(self) -> NDArray[Any]:
        return np.frombuffer(pa.decompress(self.data, self.size, "zstd"), self.dtype)


class Pack(NamedTuple):
    """Some rows' histograms. A cell may have several rows, here or in other packs."""

    measures: dict[str, tuple[Squeezed, ...]]  # each row's number of bins; their values; counts
    sizes: NDArray[np.int32]  # each row's number of bins, over all those measures
    names: list[str]  # of all its measures, even those that were not kept
    count_type: np.dtype[Any]

    @classmethod
    def of(cls, column: pa.ChunkedArray, only: Collection[str] | None) -> Self:
        """From a list of {measure, value, count} for each row."""
        lists = column.combine_chunks()
        measure, *bins = lists.flatten().flatten()
        row, code = pc.list_parent_indices(lists).to_numpy(), measure.indices.to_numpy()
        value, count = (each.to_numpy() for each in bins)
        names, measures, sizes = measure.dictionary.to_pylist(), {}, np.zeros(len(lists), np.int32)
        for index, name in enumerate(names):
            if only is None or name in only:
                own = np.flatnonzero(code == index)
                lengths = np.bincount(row[own], minlength=len(lists)).astype(np.int32)
                measures[name] = tuple(map(Squeezed.of, (lengths, value[own], count[own])))
                sizes += lengths
        return cls(measures, sizes, names, count.dtype)


@dataclass(frozen=True)
class PackedCounts:
    """A result's `counts`, compressed. It needs no file, so it outlives the store it came from."""

    packs: Sequence[Pack]
    places: Sequence[Places]  # by pack, the position of each row's cell, or -1 if left out
    cells: int

    @classmethod
    def of(cls, packs: Sequence[Pack], places: NDArray[np.intp], cells: int) -> Self:
        """`places` runs through the rows of all the packs."""
        ends = np.cumsum([len(pack.sizes) for pack in packs])
        return cls(packs, np.split(places.astype(np.int32), ends[:-1]), cells)

    def subset(self, kept: NDArray[np.bool_]) -> Self:
        renumbered = np.where(kept, np.cumsum(kept, dtype=np.int32) - 1, -1)
        renumbered = np.append(renumbered, np.int32(-1))  # so that -1 stays -1
        return type(self)(self.packs, [renumbered[each] for each in self.places], int(kept.sum()))

    def whole(self) -> pd.DataFrame:
        both = zip(self.packs, self.places, strict=True)
        if (bins := sum(int(pack.sizes[at >= 0].sum()) for pack, at in both)) > MAX_BINS:
            raise InputError(
                f"These cells have {bins:,} bins of counts, past the limit of {MAX_BINS:,} in "
                "memory. Take fewer cells with `where`, load with distributions=False, or write "
                "them all to a .json file with `shootout sweep export`."
            )
        return self.rows()

    def rows(self, measure: str | None = None) -> pd.DataFrame:
        return pd.concat(self.chunks(measure), ignore_index=True)

    def chunks(self, measure: str | None = None) -> Iterator[pd.DataFrame]:
        """Summed, and in order of cell, measure and value, whatever the order of the packs."""
        names = sorted({name for pack in self.packs for name in pack.names})
        both = zip(self.packs, self.places, strict=True)
        spans = [(pack, at, at[at >= 0].min(), at.max()) for pack, at in both if at.max() >= 0]
        for start in range(0, max(self.cells, 1), CHUNK_CELLS):
            stop = start + CHUNK_CELLS
            found = [(np.zeros(0, np.int64), np.zeros(0, self.packs[0].count_type))]
            for pack, at, first, last in spans:
                if first < stop and last >= start:
                    found += _bins(pack, at - start, names, measure)
            key, count = map(np.concatenate, zip(*found, strict=True))
            order = np.argsort(key, kind="stable")
            firsts = np.flatnonzero(np.diff(key[order], prepend=-(2**32)))
            key = key[order[firsts]]
            cell, code = np.divmod(key + 2**31 >> 32, max(len(names), 1))
            yield pd.DataFrame(
                {
                    "cell": (cell + start).astype(np.int32),
                    "measure": pd.Categorical.from_codes(code, pd.Index(names)),
                    "value": key.astype(np.int32),
                    "count": np.add.reduceat(count[order], firsts),
                }
            )


def _bins(
    pack: Pack, places: Places, names: list[str], measure: str | None
) -> Iterator[tuple[NDArray[np.int64], NDArray[Any]]]:
    """Of the cells within a chunk. Cell, measure and value make one number, which sorts fast."""
    within = (places >= 0) & (places < CHUNK_CELLS)
    for name, held in pack.measures.items():
        if measure in (None, name):
            lengths, value, count = (each.array() for each in held)
            kept = np.repeat(within, lengths)
            high = (places[within].astype(np.int64) * len(names) + names.index(name)) << 32
            yield np.repeat(high, lengths[within]) + value[kept], count[kept]


def merged_measures(listed: Iterable[bytes]) -> dict[str, Any]:
    """One provenance's `measures` from several, as JSON."""
    measures: dict[str, Any] = {}
    for text in sorted(listed):
        for system, own in json.loads(text).items():
            for name, about in own.items():
                held = measures.setdefault(system, {}).setdefault(name, about)
                if "top" in about:
                    held["top"] = max(held.get("top", 0), about["top"])
    return measures


def packed_text(table: pa.Table) -> pa.Table:
    """Text becomes categories, since cells repeat a few words."""
    columns = [c.dictionary_encode() if c.type == pa.string() else c for c in table.columns]
    return pa.table(columns, table.column_names)


def plain_text(column: "pd.Series[Any]") -> "pd.Series[Any]":
    """The column as it would be without `packed_text`."""
    if not isinstance(column.dtype, pd.CategoricalDtype):
        return column
    codes = column.cat.codes.to_numpy()
    words = pa.array(list(column.cat.categories), pa.string()).take(pa.array(codes, mask=codes < 0))
    plain = pa.table({"words": words}).to_pandas(use_threads=False)["words"]
    return pd.Series(plain.array, column.index, plain.dtype, column.name, copy=False)
