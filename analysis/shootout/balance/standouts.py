"""Entries that do far better than the rest of their tier, if only in one match-up."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd

from shootout.balance.chances import Figures, columns
from shootout.balance.cliffs import Tier

STANDOUTS = ["system", "tier", "name", "match_up", "p", "p_lo", "p_hi", "median", "times"]
FEWEST = 3  # in a tier that has a middle
MOST_TOLD = 3


def standouts(tiers: Sequence[Tier], places: Any, chance: Figures, sign: int) -> pd.DataFrame:
    """Each entry that surely beats its tier's median, where it does so by the greatest ratio.

    `sign` is -1 where a lower chance is better. `times` is missing where the median is 0.
    """
    rows = []
    for tier in (tier for tier in tiers if len(tier.names) >= FEWEST):
        p, low, high = chance.at(tier.cells)
        median, median_lo, median_hi = (np.median(each, axis=0) for each in (p, low, high))
        for i, column in np.argwhere(low > median_hi if sign > 0 else high < median_lo):
            cell = tier.cells[i, column]
            about = {"system": tier.system, "tier": tier.label, "name": tier.names[i]}
            figures = {**columns("p", chance.at(cell)), "median": median[column]}
            rows.append({**about, "match_up": places[cell], **figures})
    frame = pd.DataFrame(rows, columns=STANDOUTS)
    frame["times"] = frame["p"] / frame["median"].where(frame["median"] > 0)
    frame = frame.sort_values("times", ascending=sign < 0, na_position="first", kind="stable")
    return frame.drop_duplicates(["system", "name"], ignore_index=True)


def standing_out(frame: pd.DataFrame) -> Iterator[str]:
    for system, rows in frame.groupby("system", sort=False):
        told = (
            f"{row['name']} {100 * row['p']:.3g}% to {100 * row['median']:.3g}%"
            + f" ({row['match_up']})" * bool(row["match_up"])
            for row in rows.head(MOST_TOLD).to_dict("records")
        )
        yield f"Standouts in {system}, against the median of their tier: {'; '.join(told)}."
