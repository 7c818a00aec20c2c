"""Where the systems disagree: on the order of weapons, and on single match-ups."""

from collections.abc import Iterator
from itertools import combinations
from typing import Any, Unpack

import numpy as np
import pandas as pd

from shootout.balance.chances import Chances, Figures, columns, event_named, per_hit, positions
from shootout.balance.telling import finding, match_ups, per
from shootout.errors import InputError
from shootout.results.finding import Finding
from shootout.results.tables import percents
from shootout.studies.cells import grid, read
from shootout.studies.compare import COMPARE
from shootout.studies.options import Options

MOST_SHOWN = 15
AGREEMENT = ["system", "other", "weapons", "pairs", "reversed", "tau", "tau_lo", "tau_hi"]
REVERSALS = ["system", "other", "match_up", "prefers", "by", "other_prefers", "other_by"]


def disagree(*, measure: str = "down", **options: Unpack[Options]) -> Finding:
    """How alike each pair of systems orders the weapons, and the match-ups with the widest gaps.

    It takes `compare`'s options, with all weapons by default, and uses the chance of `measure`
    per hit. `frame` has a row for each match-up that two systems cover, the widest gap first.
    """
    measure = event_named(measure)
    question, axes = read(COMPARE, {"weapon": "all", **per_hit(options, measure)})
    if len(question.systems) < 2:
        raise InputError("One system cannot disagree. Give two or more, or leave system out.")
    cells = list(grid(COMPARE, question, axes))
    chances = Chances(COMPARE, question, axes, cells, options.get("exact"))
    chance = chances.of(measure)
    frame, (agreement, reversals) = gaps(chances, chance), orders(chances, chance)

    top = frame.head(MOST_SHOWN)
    figures = {f"{s.name}, %": percents(top, f"p_{s.name}") for s in question.systems}
    shown = pd.DataFrame({"match-up": top["match_up"], **figures, "gap": percents(top, "gap")})
    notes = [
        *summary(agreement, reversals),
        "Agreement is Kendall's tau-b over pairs of weapons in like match-ups: 1 is the same order "
        f"and -1 the reverse. The gap is in percentage points; these are the widest {len(top)} of "
        f"{len(frame)}.",
    ]
    title = f"Where the systems disagree on the chance of '{measure}' per {per(chances.cells)}"
    details = {"agreement": agreement, "reversals": reversals}
    return finding(
        "disagree", chances, {"measure": measure}, title, frame, shown, notes, (), **details
    )


def gaps(chances: Chances, chance: Figures) -> pd.DataFrame:
    keys = chances.result.keys
    table = positions(chances.cells, keys, "system")
    at = table.to_numpy()[:, chances.covered[table].sum(axis=0) > 1]
    if not at.size:
        raise InputError("No match-up is covered by two systems. Give the entries stats for both.")
    frame: pd.DataFrame = chances.cells.loc[at[0], keys].drop(columns="system")
    frame["match_up"] = match_ups(frame, chances.result.varied or ["weapon"])
    # Which systems are furthest apart is itself uncertain, so every system's bounds must hold.
    p, low, high = chance.at(at, len(at))
    gap = (
        np.nanmax(p, axis=0) - np.nanmin(p, axis=0),
        np.maximum(np.nanmax(low, axis=0) - np.nanmin(high, axis=0), 0),
        np.nanmax(high, axis=0) - np.nanmin(low, axis=0),
    )
    frame = frame.assign(
        highest=table.index[np.nanargmax(p, axis=0)],
        lowest=table.index[np.nanargmin(p, axis=0)],
        **columns("gap", gap),
    )
    for system, cells in zip(table.index, at, strict=True):
        frame = frame.assign(**columns(f"p_{system}", chance.at(cells)))
    return frame.sort_values("gap", ascending=False, kind="stable", ignore_index=True)


def orders(chances: Chances, chance: Figures) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Each pair of systems' agreement, and the pairs of weapons that they surely reverse."""
    cells, result = chances.cells, chances.result
    weapons = cells["weapon"].to_numpy()
    places = np.array(match_ups(cells, [k for k in result.varied if k != "weapon"] or ["armour"]))
    tables = {
        system: positions(own, result.keys, "weapon").to_numpy()
        for system, own in cells.groupby("system", sort=False)
    }
    agreement, reversals = [], list[tuple[Any, ...]]()
    for pair in combinations(tables, 2):
        at = np.array([tables[system] for system in pair])  # by system, weapon and match-up
        first, second = (at[:, each] for each in np.triu_indices(at.shape[1], 1))
        both = (chances.covered[first] & chances.covered[second]).all(axis=0)
        first, second = first[:, both], second[:, both]
        lead, low, high = chance.minus(first, second)
        opposed = chance.order(first, second).prod(axis=0) < 0
        count = chances.covered[at].all(axis=0).any(axis=1).sum()
        agreement.append((*pair, count, both.sum(), opposed.sum(), *tau(lead, low, high)))
        ahead = np.where(lead > 0, first, second)[:, opposed]
        (ours, theirs), (by, other_by) = weapons[ahead], np.abs(lead[:, opposed])
        rows = zip(places[ahead[0]], ours, by, theirs, other_by, strict=True)
        reversals += [(*pair, *row) for row in rows]
    found = pd.DataFrame(reversals, columns=REVERSALS)
    lesser = found[["by", "other_by"]].min(axis=1).sort_values(ascending=False, kind="stable")
    return pd.DataFrame(agreement, columns=AGREEMENT), found.loc[lesser.index].reset_index(
        drop=True
    )


def tau(lead: Any, low: Any, high: Any) -> tuple[float, float, float]:
    """Kendall's tau-b from two systems' differences, and its range if each unsure pair may go
    either way. It is NaN where a system ties every pair."""
    scale = np.sqrt(np.count_nonzero(lead, axis=1).prod())
    if not scale:
        return np.nan, np.nan, np.nan
    products = np.sign([a * b for a in (low[0], high[0]) for b in (low[1], high[1])])
    sums = np.sign(lead.prod(axis=0)).sum(), products.min(axis=0).sum(), products.max(axis=0).sum()
    middle, least, most = np.clip(np.array(sums) / scale, -1, 1)
    return middle, least, most


def summary(agreement: pd.DataFrame, reversals: pd.DataFrame) -> Iterator[str]:
    for row in agreement.to_dict("records"):
        pair = f"{row['system']} and {row['other']}"
        if np.isnan(row["tau"]):
            yield f"{pair}: no order to compare, as they share under two weapons or one ties all."
            continue
        noise = f" ({row['tau_lo']:.2f} to {row['tau_hi']:.2f})" * (row["tau_lo"] < row["tau_hi"])
        own = reversals[
            (reversals["system"] == row["system"]) & (reversals["other"] == row["other"])
        ]
        yield (
            f"{pair}: agreement {row['tau']:.2f}{noise} on {row['weapons']} weapons; "
            f"{row['reversed']:,} of {row['pairs']:,} pairs are surely reversed."
        ) + "".join(
            f" Most of all, {r['system']} puts {r['prefers']} {100 * r['by']:.3g} points above "
            f"{r['other_prefers']}, and {r['other']} {100 * r['other_by']:.3g} below "
            f"({r['match_up']})."
            for r in own.head(1).to_dict("records")
        )
