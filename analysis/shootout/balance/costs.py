"""The columns that entries are grouped by, and those that are traded against their effect."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from shootout.catalogue import Entry
from shootout.catalogue.names import as_key
from shootout.catalogue.revising import own_fields
from shootout.errors import InputError, unknown
from shootout.results.intervals import Floats
from shootout.results.tables import key_text

Layers = Sequence[Entry]  # a weapon, or armours worn together
MORE_IS_BETTER = "capacity", "rate_of_fire", "effective_range_m", "max_range_m"
ADDED_UP = "price", "weight_kg"


class Cost(NamedTuple):
    column: str
    better: str  # "low" or "high"
    values: Floats  # NaN where an entry has none

    @property
    def merit(self) -> Floats:
        return self.values if self.better == "high" else -self.values


def column_of(entries: Sequence[Layers], wanted: object) -> tuple[str, list[Any]]:
    """A field, a stated stat or a column of the user's: its own name, and each entry's value or
    None."""
    extras = [name for layers in entries for layer in layers for name in _columns(layer)]
    known = {as_key(name): name for name in (*own_fields(type(entries[0][0])), *extras)}
    known = {"price": "price", "cost": "price"} | known  # as a sheet may head it
    if (name := known.get(as_key(str(wanted)))) is None:
        raise unknown(f"{entries[0][0].entry_type} column", wanted, known.values())

    def value_of(layers: Layers) -> Any:
        values: list[Any] = [_columns(layer).get(name) for layer in layers]
        if name in ADDED_UP and not any(getattr(layer, "covers", True) for layer in layers):
            return values[0] or 0  # to wear nothing is free
        if None in values:
            return None
        if all(isinstance(value, int | float) for value in values):
            return sum(values) if values[1:] else values[0]
        words = (", ".join(v) if isinstance(v, tuple) else str(v) for v in values)
        return " + ".join(dict.fromkeys(words))

    return name, [value_of(layers) for layers in entries]


def _columns(entry: Entry) -> dict[str, Any]:
    stats = {name: stat.value for table in entry.stats.values() for name, stat in table.items()}
    fields = {name: getattr(entry, name) for name in own_fields(type(entry))}
    return stats | entry.extra | {name: each for name, each in fields.items() if each is not None}


def tiers_of(entries: Sequence[Layers], group_by: str | None) -> tuple[str | None, list[Any]]:
    """The column's own name, and each entry's tier or None."""
    if group_by is None:
        return None, ["all"] * len(entries)
    column, values = column_of(entries, group_by)
    if all(value is None for value in values):
        raise InputError(f"None of these has a {column}. Group by another column.")
    return column, [None if value is None else key_text(value) for value in values]


def price_path(entry: Entry) -> str | None:
    """As `set` takes it. There is none if the price is only a column of the user's."""
    stated = (f"{system}.price" for system, table in entry.stats.items() if "price" in table)
    return next(stated, "price" if "price" in own_fields(type(entry)) else None)


def prices_of(entries: Sequence[Layers]) -> list[float | None]:
    """A sheet loads with a price that is no number, since no rule reads it."""
    prices = column_of(entries, "price")[1]
    for layers, price in zip(entries, prices, strict=True):
        if isinstance(price, str):
            raise InputError(
                f"The price of {layers[0].name} is {price!r}, which cannot be compared. Give every "
                "price as a number, in one coin, or leave it empty."
            )
    return prices


def cost_of(entries: Sequence[Layers], wanted: object) -> Cost:
    """`wanted` is "COLUMN", or "COLUMN:high" or "COLUMN:low" to say which end is better."""
    name, _, better = str(wanted).rpartition(":")
    if better not in ("high", "low") or not name:
        name, better = str(wanted), ""
    name, values = column_of(entries, name)
    for layers, value in zip(entries, values, strict=True):
        if isinstance(value, str):
            raise InputError(
                f"cost {name!r} is {value!r} for {layers[0].name}, which is no number. "
                "Give a column of numbers, or group by this one."
            )
    if all(value is None for value in values):
        raise InputError(f"None of these has a {name}. Give them one, or choose another cost.")
    usual = "high" if name in MORE_IS_BETTER else "low"
    return Cost(name, better or usual, np.array(values, float))
