"""Which weapons or armours are always the better choice, and which never are."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, Unpack

import numpy as np
import pandas as pd

from shootout.balance import cliffs
from shootout.balance.chances import Chances, Figures, columns, event_named, per_hit, positions
from shootout.balance.cliffs import Tier
from shootout.balance.costs import Cost, column_of, cost_of
from shootout.balance.standouts import standing_out, standouts
from shootout.balance.telling import finding, match_ups, per
from shootout.catalogue import Entry, Spec, checked
from shootout.catalogue.loading import is_shipped
from shootout.catalogue.names import as_key, listed
from shootout.errors import InputError
from shootout.results.finding import Finding
from shootout.results.tables import key_text, percents
from shootout.studies.cells import grid, read
from shootout.studies.choosing import outfit_name
from shootout.studies.compare import COMPARE
from shootout.studies.options import Options, Several, several
from shootout.studies.question import Question

OF = Spec("What to rank", str, words=("weapon", "armour", "armor"))
TYPICAL = "price", "weight_kg", "capacity", "rate_of_fire"
TERMS = (
    "One dominates another if it is surely no worse in any match-up or cost, and better in one. "
    "'front' is dominated by none, 'dominant' dominates its whole tier, and 'unsure' would be "
    "dominated but for dice noise. The figure is the mean over the match-ups."
)


def rank(
    *,
    of: str = "weapon",
    group_by: str | None = None,
    cost: Several[str] | None = None,
    measure: str = "down",
    **options: Unpack[Options],
) -> Finding:
    """Dominant and dominated weapons or armours in each system; standouts, cliffs, crossovers.

    Entries compete within tiers (`group_by`: a field, or a column of yours) on the chance of
    `measure` per hit in each match-up, and on each `cost`. Less of a cost is better, except for
    capacity, rate of fire and range. "COLUMN:high" or "COLUMN:low" says otherwise.
    """
    of, measure = str(checked(OF, of, "of")).replace("armor", "armour"), event_named(measure)
    asked = per_hit(options, measure)
    question, axes = read(COMPARE, {of: "all", **asked})
    if group_by is not None and of not in asked:
        question = _tiered(question, of, group_by)
    entries: list[Any] = [(w,) for w in question.weapons] if of == "weapon" else question.armours
    if len(entries) < 2:
        raise InputError(f"One {of} has no rivals. Give two or more, or 'all'.")
    costs = [cost_of(entries, each) for each in ([] if cost is None else several(cost, "cost"))]
    listing = pd.DataFrame({"tier": "all", of: map(outfit_name, entries)})
    if group_by is not None:
        group_by, values = column_of(entries, group_by)
        if all(value is None for value in values):
            raise InputError(f"None of these has a {group_by}. Group by another column.")
        listing["tier"] = [None if value is None else key_text(value) for value in values]

    cells = list(grid(COMPARE, question, axes))
    count = len(cells)
    nudges = cliffs.add_nudges(cells, question, of)
    chances = Chances(COMPARE, question, axes, cells, options.get("exact"))
    chance, base = chances.of(measure), chances.cells[:count]
    merits = np.array([each.merit for each in costs]).reshape(-1, len(entries)).T
    costed = ~np.isnan(merits).any(axis=1)
    listing = listing.assign(**{f"cost.{each.column}": each.values for each in costs})

    tiers, parts, sign = [], [], 1 if of == "weapon" else -1
    for system, own in base.groupby("system", sort=False):
        at = positions(own, chances.result.keys, of).to_numpy()
        (kept,) = np.nonzero(chances.covered[at].any(axis=0))
        ranked = costed & chances.covered[at[:, kept]].all(axis=1) & bool(len(kept))
        for label, rivals in listing[ranked].groupby("tier", sort=False):
            names = rivals[of].to_numpy()
            tier = Tier(str(system), str(label), names, at[rivals.index][:, kept], kept)
            standing = standings(tier, merits[rivals.index], chance, sign)
            tiers.append(tier)
            parts.append(
                rivals.assign(system=system, **standing).sort_values("rank", kind="stable")
            )
    if not parts:
        raise InputError(f"No {of} has every cost and is covered in every match-up. Ask for fewer.")
    frame = pd.concat(parts, ignore_index=True)
    frame = frame[["system", *frame.columns.drop("system")]]

    places = match_ups(base, [key for key in chances.result.varied if key != of])
    steps, crossings = (
        cliffs.cliffs(tiers, nudges, chance),
        cliffs.crossovers(tiers, places, chance),
    )
    leaders = standouts(tiers, places, chance, sign)
    notes = [*summary(frame, of), *standing_out(leaders), *cliffs.summary(steps, crossings), TERMS]
    if any(places):
        notes.append(f"Match-ups: {listed(places, between='; ')}.")
    for what, lacking in (("cost", ~costed), (group_by, listing["tier"].isna().to_numpy())):
        if lacking.any():
            notes.append(f"Left out for want of a {what}: {listed(listing.loc[lacking, of])}.")
    against = " and ".join(f"{each.column} ({each.better} is better)" for each in costs)
    title = f"{of.title()}s by the chance of '{measure}' per {per(base)}"
    title += f", within each {group_by}" * bool(group_by) + f", against {against}" * bool(costs)
    stated = [f"{each.column}:{each.better}" for each in costs] or None
    arguments = {"of": of, "group_by": group_by, "cost": stated, "measure": measure}
    table = shown(frame, of, measure, costs)
    included = set(frame[of])
    shipped = any(any(map(is_shipped, each)) for each in entries if outfit_name(each) in included)
    typical = [each.column for each in costs if each.column in TYPICAL and shipped]
    ours = [f"Shipped {name} figures are typical, and unverified" for name in typical]
    details = {"standouts": leaders, "cliffs": steps, "crossovers": crossings}
    return finding("rank", chances, arguments, title, frame, table, notes, ours, **details)


def _tiered(question: Question, of: str, group_by: str) -> Question:
    """If the tiers are a column of the user's, just the entries that are in one."""

    def has_tier(entry: Entry) -> bool:
        return as_key(str(group_by)) in map(as_key, entry.extra)

    if of == "weapon":
        return replace(question, weapons=[*filter(has_tier, question.weapons)] or question.weapons)
    armours = [layers for layers in question.armours if has_tier(layers[0])]
    return replace(question, armours=armours or question.armours)


def standings(tier: Tier, merits: Any, chance: Figures, sign: int) -> dict[str, Any]:
    """`sign` is -1 where a lower chance is better. Tables of pairs are by winner, then loser."""
    lead, *ends = (sign * each for each in chance.minus(tier.cells[:, None], tier.cells))
    savings = merits[:, None] - merits

    def dominance(leads: Any) -> Any:
        every = np.concatenate([leads, savings], axis=2)
        return (every >= 0).all(axis=2) & (every > 0).any(axis=2)

    surely, seemingly = dominance(np.minimum(*ends)), dominance(lead)
    beats, mean = surely.sum(axis=1), chance.mean(tier.cells)
    best_first = np.argsort(-sign * mean[0], kind="stable")
    cases = [surely.any(axis=0), seemingly.any(axis=0), beats == max(len(beats) - 1, 1)]
    return {
        "rank": 1 + (sign * mean[0] > sign * mean[0][:, None]).sum(axis=1),
        **columns("p", mean),
        "status": np.select(cases, ["dominated", "unsure", "dominant"], "front"),
        "dominates": beats,
        "dominated_by": ["; ".join(tier.names[best_first][by]) for by in surely[best_first].T],
    }


def shown(frame: pd.DataFrame, of: str, measure: str, costs: Sequence[Cost]) -> pd.DataFrame:
    keys = ["system", *["tier"] * (frame["tier"].nunique() > 1), "rank", of]
    figures = {
        f"{measure}, %": percents(frame, "p"),
        **{each.column: frame[f"cost.{each.column}"].map(key_text) for each in costs},
    }
    rivals = pd.Series([listed(by.split("; "), 1) for by in frame["dominated_by"]])
    parts = frame[keys], pd.DataFrame(figures), frame["status"], rivals.rename("dominated by")
    return pd.concat(parts, axis=1)


def summary(frame: pd.DataFrame, of: str) -> Iterator[str]:
    for system, rows in frame.groupby("system", sort=False):
        dominant = listed(rows.loc[rows["status"] == "dominant", of]) or "none"
        dominated = (rows["status"] == "dominated").sum()
        yield f"{system}: {dominated} of {len(rows)} are dominated. Dominant: {dominant}."
    if (systems := frame["system"].nunique()) > 1:
        times = frame.loc[frame["status"] == "dominated", of].value_counts(sort=False)
        yield f"Dominated in every system: {listed(times.index[times == systems]) or 'none'}."
