"""New prices, for entries that no believable change of stats makes even with their tier."""

from collections.abc import Iterator, Sequence
from math import inf

import numpy as np
import pandas as pd

from shootout.balance.armoury.arena import Arena, name_of
from shootout.balance.armoury.changes import Allowed, Change
from shootout.balance.costs import column_of, price_path

MAX_FACTOR, MIN_FACTOR = 2, 1.25  # by which a price moves
EXTREME = 0.02  # the nearest that a win rate counts to 0 or 1


def new_prices(
    arena: Arena, figures: pd.DataFrame, stats: Sequence[Allowed]
) -> Iterator[tuple[str, Change]]:
    """`figures` are one tier's. Twice the odds of winning cost twice as much, by our own rule. No
    price passes that of an entry in another tier."""
    limits = [each.limits or (0, inf) for each in stats if each.parameter.key == "price"]
    entries = {name_of(entry): entry for entry in arena.entries}
    listed = zip(entries, column_of(arena.entries, "price")[1], strict=True)
    prices = pd.Series(
        {n: p for n, p in listed if isinstance(p, int | float) and p > 0}, dtype=float
    )
    is_even = figures["goal"].str.lower() == "even"
    rows = figures[is_even & figures[arena.of].isin(prices.index)].set_index(arena.of)
    if not limits or len(rows) < 2:
        return
    rates, apart = rows["after"].clip(EXTREME, 1 - EXTREME), prices.drop(rows.index)
    odds = rates / (1 - rates)
    for name in rows.query("after_hi < least or after_lo > most").index:
        now, (layer, *others) = prices[name], entries[name]
        fair = odds[name] * np.exp(np.log(prices[rows.index] / odds).drop(name).median())
        least = max(now / MAX_FACTOR, limits[0][0], *apart[apart <= now])
        most = min(now * MAX_FACTOR, limits[0][1], *apart[apart >= now])
        new = round(np.clip(float(f"{fair:.2g}"), least, most))
        is_due = fair > now * MIN_FACTOR if odds[name] > 1 else fair < now / MIN_FACTOR
        path = None if others else price_path(layer)
        if path and is_due and least <= new <= most and new != now:
            yield name, Change(path, now, new, 1)
