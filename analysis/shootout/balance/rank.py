"""Which weapons or armours are always the better choice, and which never are."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from shootout.balance.costs import Cost, column_of, cost_of
from shootout.balance.figures import Figures, blocks, columns, joined, positions
from shootout.balance.findings import Analysis, ask_of_rivals
from shootout.balance.tiers import Tier, cliffs, crossovers, run_with_nudges, standouts
from shootout.catalogue import Spec, checked
from shootout.catalogue.loading import is_shipped
from shootout.catalogue.names import as_key, listed
from shootout.errors import InputError
from shootout.results.finding import Finding
from shootout.results.intervals import Floats
from shootout.results.tables import key_text
from shootout.studies.arguments import Several, several
from shootout.studies.registry import study_named
from shootout.studies.selection import outfit_name
from shootout.studies.signatures import takes_options
from shootout.studies.unfelt import unfelt

OF = Spec("What to rank", str, words=("weapon", "armour", "armor"))
TYPICAL = "price", "weight_kg", "capacity", "rate_of_fire"
TERMS = (
    "One dominates, or outclasses, another if it is surely no worse in any match-up or cost, and "
    "better in one. "
    "'front' is dominated by none, 'dominant' dominates its whole tier, and 'unsure' would be "
    "dominated but for dice noise. The figure is the mean over the match-ups."
)


@takes_options
def rank(
    *,
    of: str = "weapon",
    group_by: str | None = None,
    cost: Several[str] | None = None,
    measure: str | None = None,
    study: str = "compare",
    **options: Any,
) -> Finding:
    """Dominant and dominated weapons or armours in each system; standouts, cliffs, crossovers.

    Entries compete within tiers, on the measure in each match-up and on each cost. Less of a cost
    is better, except for capacity, rate of fire and range. One attack is counted per hit. In a
    duel, all face an unarmoured fighter with a 9mm, unless you name another opponent.

    Example:
        >>> rank(weapon="kind:smg", study="duel", burst=5, cost="price", system="dkon").frame
    """
    of = str(checked(OF, of, "of")).replace("armor", "armour")
    question, metric = ask_of_rivals(study_named(study), measure, options, of, **{of: "all"})
    entries = [each if of == "armour" else (each,) for each in question.axes[of]]
    if group_by is not None and of not in options:
        # If the tiers are a column of the user's, just the entries that are in one.
        tiered = [e for e in entries if as_key(str(group_by)) in map(as_key, e[0].extra)]
        entries = tiered or entries
        values = [each if of == "armour" else each[0] for each in entries]
        question = replace(question, axes={**question.axes, of: values})
    if len(entries) < 2:
        raise InputError(f"One {of} has no rivals. Give two or more, or 'all'.")
    costs = [cost_of(entries, each) for each in ([] if cost is None else several(cost, "cost"))]
    listing = pd.DataFrame({"tier": "all", of: map(outfit_name, entries)})
    if group_by is not None:
        group_by, values = column_of(entries, group_by)
        if all(value is None for value in values):
            raise InputError(f"None of these has a {group_by}. Group by another column.")
        listing["tier"] = [None if value is None else key_text(value) for value in values]
    merits = np.array([each.merit for each in costs]).reshape(-1, len(entries)).T
    costed = ~np.isnan(merits).any(axis=1)
    listing = listing.assign(**{f"cost.{each.column}": each.values for each in costs})

    analysis = Analysis("rank", question, metric)
    nudges, figures = run_with_nudges(analysis, of), analysis.figures()
    theirs = of == "armour" and question.study.wearer == "target"
    tiers, parts, sign = [], [], -metric.better if theirs else metric.better
    for system, keys in analysis.keys.groupby("system", sort=False):
        at = positions(keys, of).to_numpy()
        (kept,) = np.nonzero(figures.covered[at].any(axis=0))
        ranked = costed & figures.covered[at[:, kept]].all(axis=1) & (len(kept) > 0)
        for label, rivals in listing[ranked].groupby("tier", sort=False):
            tier = Tier(
                str(system), str(label), rivals[of].to_numpy(), at[rivals.index][:, kept], kept
            )
            standing = standings(tier, merits[rivals.index], figures, sign, metric.column)
            tiers.append(tier)
            parts.append(
                rivals.assign(system=system, **standing).sort_values("rank", kind="stable")
            )
    if not parts:
        raise InputError(f"No {of} has every cost and is covered in every match-up. Ask for fewer.")
    frame = pd.concat(parts, ignore_index=True)
    frame = frame[["system", *frame.columns.drop("system")]]

    places, details = analysis.match_ups(but=of), {}
    details["standouts"], leading = standouts(tiers, places, figures, sign, analysis)
    details["cliffs"], steep = cliffs(tiers, nudges, figures, analysis)
    details["crossovers"], crossing = crossovers(tiers, places, figures, analysis)
    notes = [*summary(frame, of, analysis), TERMS, *leading, steep, crossing]
    if any(places):
        notes.append(f"Match-ups: {listed(places, between='; ')}.")
    for what, lacking in (("cost", ~costed), (group_by, listing["tier"].isna().to_numpy())):
        if lacking.any():
            notes.append(f"Left out for want of a {what}: {listed(listing.loc[lacking, of])}.")
    analysis.made["notes"] += unfelt(question, analysis.made["settings"])

    headline = [f"{of.title()}s by the {metric.words} per {analysis.trial}"]
    if group_by:
        headline.append(f"within each {group_by}")
    if costs:
        headline.append(
            f"against {' and '.join(f'{c.column} ({c.better} is better)' for c in costs)}"
        )
    stated = [f"{each.column}:{each.better}" for each in costs] or None
    arguments = {"of": of, "group_by": group_by, "cost": stated, "measure": metric.name}
    included = set(frame[of])
    shipped = any(any(map(is_shipped, each)) for each in entries if outfit_name(each) in included)
    typical = [each.column for each in costs if each.column in TYPICAL and shipped]
    ours = [f"Shipped {name} figures are typical, and unverified" for name in typical]
    table = shown(frame, of, analysis, costs)
    games = frame[of].value_counts().reindex(listing[of], fill_value=0)
    told: Any = {"better": sign, "left_out": [*games.index[games < frame["system"].nunique()]]}
    return analysis.finding(
        ", ".join(headline), frame, table, notes, arguments, details, ours=ours, **told
    )


def standings(tier: Tier, merits: Floats, figures: Figures, sign: int, name: str) -> dict[str, Any]:
    """`sign` is -1 where a lower figure is better. Tables of pairs are by winner, then loser."""
    mean, size = figures.mean(tier.cases), len(tier.names)
    best_first, by = np.argsort(-sign * mean[0], kind="stable"), []
    beats, (beaten, seemingly) = np.zeros(size, int), np.zeros((2, size), bool)

    def dominance(leads: Floats, losers: Any) -> Any:
        every = np.concatenate([leads, merits[:, None] - merits[losers]], axis=2)
        return (every >= 0).all(axis=2) & (every > 0).any(axis=2)

    for losers in blocks(tier.cases):
        lead, *ends = (sign * x for x in figures.minus(tier.cases[:, None], tier.cases[losers]))
        surely = dominance(np.minimum(*ends), losers)
        beats += surely.sum(axis=1)
        beaten[losers], seemingly[losers] = surely.any(axis=0), dominance(lead, losers).any(axis=0)
        by += [joined(tier.names[best_first[winners]]) for winners in surely[best_first].T]
    cases = [beaten, seemingly, beats == max(size - 1, 1)]
    return {
        "rank": pd.Series(sign * mean[0]).rank(method="min", ascending=False).to_numpy(int),
        **columns(name, mean),
        "status": np.select(cases, ["dominated", "unsure", "dominant"], "front"),
        "dominates": beats,
        "dominated_by": by,
    }


def shown(frame: pd.DataFrame, of: str, analysis: Analysis, costs: Sequence[Cost]) -> pd.DataFrame:
    keys = ["system", "tier", "rank", of] if frame["tier"].nunique() > 1 else ["system", "rank", of]
    figures = {
        analysis.metric.heading: analysis.texts(frame, analysis.metric.column),
        **{each.column: frame[f"cost.{each.column}"].map(key_text) for each in costs},
    }
    rivals = pd.Series([listed(by.split("; "), 1) for by in frame["dominated_by"]])
    parts = frame[keys], pd.DataFrame(figures), frame["status"], rivals.rename("dominated by")
    return pd.concat(parts, axis=1)


def summary(frame: pd.DataFrame, of: str, analysis: Analysis) -> Iterator[str]:
    for system, rows in frame.groupby("system", sort=False):
        dominant = listed(rows.loc[rows["status"] == "dominant", of]) or "none"
        dominated = (rows["status"] == "dominated").sum()
        game = analysis.game(system)
        yield f"{game}: {dominated} of {len(rows)} are dominated. Dominant: {dominant}."
    if (systems := frame["system"].nunique()) > 1:
        times = frame.loc[frame["status"] == "dominated", of].value_counts(sort=False)
        yield f"Dominated in every game: {listed(times.index[times == systems]) or 'none'}."
