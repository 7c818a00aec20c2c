"""The books' tables, from rows as they are printed to tuples that rules can index."""

from collections.abc import Hashable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple, Protocol, TypeVar

import numpy as np

from shootout.catalogue.scenario import Scene
from shootout.dice.rolls import Dice, Pool, on_table
from shootout.errors import NotCovered

V = TypeVar("V")
Bands = tuple[tuple[int, V], ...]  # (first number, value): each row holds until the next begins


@cache
def spread(bands: Bands[V], length: int) -> tuple[V, ...]:
    """The value at 0, 1, 2 and so on. Numbers before the first row take its value."""
    return tuple(band(bands, number) for number in range(length))


def band(bands: Bands[V], number: float) -> V:
    return next((value for first, value in reversed(bands) if first <= number), bands[0][1])


class Location(Hashable, Protocol):
    @property
    def name(self) -> str: ...
    @property
    def region(self) -> str: ...
    @property
    def parts(self) -> tuple[str, ...]: ...


class HitTable(NamedTuple):
    pool: Pool
    locations: tuple[int, ...]  # by total

    @property
    def dice(self) -> Dice:
        return on_table(self.pool, self.locations)


def hit_table(
    locations: tuple[Location, ...], rows: Bands[str], pool: Pool, scene: Scene
) -> HitTable:
    """Where hits land. A called shot or a fixed region swaps in a die with only those faces."""
    return _hit_table(locations, rows, pool, scene.location, scene.aim_at)


@lru_cache(maxsize=256)
def _hit_table(
    locations: tuple[Location, ...],
    rows: Bands[str],
    pool: Pool,
    region: str | None,
    part: str | None,
) -> HitTable:
    names = [location.name for location in locations]
    table = tuple(map(names.index, spread(rows, pool.number * pool.sides + 1)))
    if part:
        faces = [index for index, location in enumerate(locations) if part in location.parts]
    elif region:
        faces = [index for index in every_way(table, pool) if locations[index].region == region]
    else:
        return HitTable(pool, table)
    if not faces:
        raise NotCovered(f"no {part or region} location")
    return HitTable(Pool(1, len(faces)), (faces[0], *faces))


def coverage(locations: Sequence[Location], table: HitTable) -> dict[str, float]:
    """The share of hits that each region takes."""
    regions = [locations[index].region for index in every_way(table.locations, table.pool)]
    return {region: regions.count(region) / len(regions) for region in dict.fromkeys(regions)}


def every_way(table: tuple[int, ...], pool: Pool) -> list[int]:
    totals = np.indices([pool.sides] * pool.number).sum(axis=0).ravel() + pool.number
    return [table[total] for total in sorted(totals)]
