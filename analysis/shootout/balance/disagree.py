"""Where the systems disagree: on the order of weapons, and on single match-ups."""

from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from shootout.balance.figures import Figures, Positions, blocks, columns, positions, widest
from shootout.balance.findings import Analysis, ask_of_rivals
from shootout.errors import InputError
from shootout.results.finding import Finding
from shootout.studies.registry import study_named
from shootout.studies.signatures import takes_options
from shootout.studies.unfelt import unfelt

MOST_SHOWN = 15
AGREEMENT = ["system", "other", "weapons", "pairs", "reversed", "tau", "tau_lo", "tau_hi"]
REVERSALS = ["system", "other", "match_up", "prefers", "by", "other_prefers", "other_by"]
MARGINS = ["by", "other_by"]


@takes_options
def disagree(*, measure: str | None = None, study: str = "compare", **options: Any) -> Finding:
    """How alike each pair of systems orders the weapons, and the match-ups with the widest gaps.

    It tries all weapons unless you name some, and counts as `rank` does. `frame` has a row for
    each match-up that two systems cover, the widest gap first.

    Example:
        >>> disagree(weapon="kind:handgun", measure="kill").details["agreement"]
    """
    question, metric = ask_of_rivals(study_named(study), measure, options, "weapon", weapon="all")
    if len(question.systems) < 2:
        raise InputError("One system cannot disagree. Give two or more, or leave system out.")
    analysis = Analysis("disagree", question, metric)
    analysis.run()
    analysis.made["notes"] += unfelt(question, analysis.made["settings"])
    figures = analysis.figures()
    frame = gaps(analysis, figures)
    tables = {
        system: positions(keys, "weapon").to_numpy()
        for system, keys in analysis.keys.groupby("system", sort=False)
    }
    found = [orders(analysis, figures, two) for two in map(dict, combinations(tables.items(), 2))]
    details = {
        "agreement": pd.DataFrame([row for row, _ in found], columns=AGREEMENT),
        "reversals": widest([pairs for _, pairs in found], MARGINS),
    }

    top, per_cent = frame.head(MOST_SHOWN), ", %" if metric.is_chance else ""
    shown = {
        name + per_cent: analysis.texts(top, f"{metric.column}_{name}") for name in map(str, tables)
    }
    table = pd.DataFrame({"match-up": top["match_up"], **shown, "gap": analysis.texts(top, "gap")})
    notes = [
        *(summary(row, pairs, analysis) for row, pairs in found),
        "Agreement is Kendall's tau-b over pairs of weapons in like match-ups: 1 is the same order "
        f"and -1 the reverse. The gap is in {metric.points}; these are the widest {len(top)} of "
        f"{len(frame)}.",
    ]
    if details["agreement"]["reversed"].sum() > (kept := len(details["reversals"])):
        notes.append(f"The table of reversals has the widest {kept:,}.")
    headline = f"Where the systems disagree on the {metric.words} per {analysis.trial}"
    return analysis.finding(headline, frame, table, notes, {"measure": metric.name}, details)


def gaps(analysis: Analysis, figures: Figures) -> pd.DataFrame:
    table = positions(analysis.keys, "system")
    at = table.to_numpy()[:, figures.covered[table].sum(axis=0) > 1]
    if not at.size:
        raise InputError("No match-up is covered by two systems. Give the entries stats for both.")
    # Which systems are furthest apart is itself uncertain, so every system's bounds must hold.
    value, low, high = figures.at(at, len(at))
    gap = (
        np.nanmax(value, axis=0) - np.nanmin(value, axis=0),
        np.maximum(np.nanmax(low, axis=0) - np.nanmin(high, axis=0), 0),
        np.nanmax(high, axis=0) - np.nanmin(low, axis=0),
    )
    frame: pd.DataFrame = analysis.keys.loc[at[0]].drop(columns="system")
    frame = frame.assign(
        match_up=analysis.match_ups(otherwise=["weapon"])[at[0]],
        highest=table.index[np.nanargmax(value, axis=0)],
        lowest=table.index[np.nanargmin(value, axis=0)],
        **columns("gap", gap),
    )
    for system, cases in zip(table.index, at, strict=True):
        frame = frame.assign(**columns(f"{analysis.metric.column}_{system}", figures.at(cases)))
    return frame.sort_values("gap", ascending=False, kind="stable", ignore_index=True)


def orders(
    analysis: Analysis, figures: Figures, tables: dict[Any, Positions]
) -> tuple[dict[str, Any], pd.DataFrame]:
    """Two systems' agreement, and the pairs of weapons that they surely reverse.

    Kendall's tau-b has a range, since each unsure pair may go either way. It is NaN where a system
    ties every pair.
    """
    weapons, places = analysis.keys["weapon"].to_numpy(), analysis.match_ups("weapon", ["armour"])
    at = np.array(list(tables.values()))  # by system, weapon and match-up
    reversals, pairs, opposite = pd.DataFrame(columns=REVERSALS), 0, 0
    untied, sums = np.zeros(2), np.zeros(3)
    for block in blocks(at[0]):
        rows, later = np.nonzero(block[:, None] < np.arange(at.shape[1]))
        first, second = at[:, block[rows]], at[:, later]
        both = (figures.covered[first] & figures.covered[second]).all(axis=0)
        first, second = first[:, both], second[:, both]
        lead, low, high = figures.minus(first, second)
        signs = np.sign([a * b for a in (low[0], high[0]) for b in (low[1], high[1])])
        sums += np.sign(lead.prod(axis=0)).sum(), signs.min(axis=0).sum(), signs.max(axis=0).sum()
        untied += np.count_nonzero(lead, axis=1)
        opposed = signs.max(axis=0) < 0
        pairs, opposite = pairs + int(both.sum()), opposite + int(opposed.sum())
        ahead = np.where(analysis.metric.better * lead > 0, first, second)[:, opposed]
        (ours, theirs), (by, other_by) = weapons[ahead], np.abs(lead[:, opposed])
        parts = *tables, places[ahead[0]], ours, by, theirs, other_by
        reversals = widest(
            [reversals, pd.DataFrame(dict(zip(REVERSALS, parts, strict=True)))], MARGINS
        )
    tau = np.clip(sums / np.sqrt(untied.prod() or np.nan), -1, 1)
    shared = figures.covered[at].all(axis=0).any(axis=1).sum()
    return dict(zip(AGREEMENT, (*tables, shared, pairs, opposite, *tau), strict=True)), reversals


def summary(row: dict[str, Any], reversals: pd.DataFrame, analysis: Analysis) -> str:
    metric, one, other = analysis.metric, analysis.game(row["system"]), analysis.game(row["other"])
    pair, low, high = f"{one} and {other}", row["tau_lo"], row["tau_hi"]
    if np.isnan(row["tau"]):
        return f"{pair}: no order to compare, as they share under two weapons or one ties all."
    noise = f" ({low:.2f} to {high:.2f})" if low < high else ""
    return (
        f"{pair}: agreement {row['tau']:.2f}{noise} on {row['weapons']} weapons; "
        f"{row['reversed']:,} of {row['pairs']:,} pairs are surely reversed."
    ) + "".join(
        f" Most of all, {one} puts {r['prefers']} {metric.times * r['by']:.3g} "
        f"{metric.points} ahead of {r['other_prefers']}, and {other} "
        f"{metric.times * r['other_by']:.3g} behind ({r['match_up']})."
        for r in reversals.head(1).to_dict("records")
    )
