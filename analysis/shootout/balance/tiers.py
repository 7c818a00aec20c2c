"""What is notable within a tier of rivals: standouts, cliffs and crossovers."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from shootout.balance.analysis import Analysis
from shootout.balance.figures import Figures, Positions, blocks, joined, positions, widest
from shootout.studies.parameter import parameters

CLIFFS = ["system", "name", "stat", "usual", "value", "change", "change_lo", "change_hi", "passes"]
CROSSOVERS = ["system", "first", "second", "first_leads", "by", "second_leads", "and_by"]
MIN_RIVALS = 3  # in a tier that has a middle


class Tier(NamedTuple):
    """Rivals in one system. `cases` has a row for each name and a column for each match-up."""

    system: str
    label: str
    names: Any
    cases: Positions
    columns: Positions  # which of all the match-ups the system covers


class Nudge(NamedTuple):
    stat: str
    usual: float
    value: float
    cases: Positions  # one for each match-up


Nudges = dict[tuple[str, str], list[Nudge]]  # by system and entry


def run_with_nudges(analysis: Analysis, of: str) -> Nudges:
    """Also runs each entry with a point more or less of each stat that decides a wound."""
    question, wanted = analysis.question, list[Any]()
    known = {each.name: each for each in parameters(question.study.name, question.systems)}
    for system, keys in analysis.keys.groupby("system", sort=False):
        table = positions(keys, of)
        for name, row in zip(table.index, table.to_numpy(), strict=True):
            cases = [analysis.cases[place] for place in row]
            translator, entry = cases[0].translator, known[of].entry(cases[0])
            stats = translator.sheet(entry).stats if getattr(entry, "covers", True) else {}
            for stat, (usual, *_) in stats.items():
                if stat in translator.system.key_stats and not isinstance(usual, str | bool):
                    nudged = known[f"{of}.{system}.{stat}"]
                    values = (v for v in (usual - 1, usual + 1) if nudged.clipped(v) == v)
                    wanted += [(cases, nudged, name, usual, value) for value in values]
    varied = ([each.apply(case, value) for case in cases] for cases, each, *_, value in wanted)
    ran = analysis.run(varied, sum(len(cases) for cases, *_ in wanted))
    nudges: Nudges = {}
    for places, (_, each, name, usual, value) in zip(ran, wanted, strict=True):
        nudges.setdefault((each.system, name), []).append(Nudge(each.key, usual, value, places))
    return nudges


def standouts(
    tiers: Sequence[Tier], places: Any, figures: Figures, sign: int, p: str
) -> pd.DataFrame:
    """Each entry that surely beats its tier's median, where it does so by the greatest ratio.

    `sign` is -1 where a lower figure is better, and `p` is its column. `times` is missing where the
    median is 0.
    """
    rows = []
    for system, label, names, cases, _ in (tier for tier in tiers if len(tier.names) >= MIN_RIVALS):
        value, low, high = figures.at(cases)
        median, median_lo, median_hi = (np.median(each, axis=0) for each in (value, low, high))
        for i, column in np.argwhere(low > median_hi if sign > 0 else high < median_lo):
            case = cases[i, column]
            rows.append((system, label, names[i], places[case], *figures.at(case), median[column]))
    heads = ["system", "tier", "name", "match_up", p, f"{p}_lo", f"{p}_hi", "median"]
    frame = pd.DataFrame(rows, columns=heads)
    frame["times"] = frame[p] / frame["median"].where(frame["median"] > 0)
    frame = frame.sort_values("times", ascending=sign < 0, na_position="first", kind="stable")
    return frame.drop_duplicates(["system", "name"], ignore_index=True)


def cliffs(tiers: Sequence[Tier], nudges: Nudges, figures: Figures) -> pd.DataFrame:
    """Each nudge's change in the mean figure, and the rivals whose order it surely reverses."""
    rows = []
    for tier in tiers:
        _, low, high = figures.mean(tier.cases)
        for i, name in enumerate(tier.names):
            for stat, usual, value, cases in nudges.get((tier.system, name), ()):
                after = cases[tier.columns]
                _, new_low, new_high = figures.mean(after)
                passed = ((high[i] < low) & (new_low > high)) | ((low[i] > high) & (new_high < low))
                change = [x.mean() for x in figures.minus(after, tier.cases[i], len(after))]
                if change[1] > 0 or change[2] < 0:
                    passes = joined(tier.names[passed])
                    rows.append((tier.system, name, stat, usual, value, *change, passes))
    frame = pd.DataFrame(rows, columns=CLIFFS)
    frame = frame.sort_values("change", key=np.abs, ascending=False, kind="stable")
    return frame.reset_index(drop=True)


def crossovers(tiers: Sequence[Tier], places: Any, figures: Figures) -> tuple[pd.DataFrame, int]:
    """Pairs of which each surely has the higher figure somewhere, and where it leads by most. Also
    how many there are, since a long table is cut short."""
    found, count = pd.DataFrame(columns=CROSSOVERS), 0
    for system, _, names, cases, _ in tiers:
        for block in blocks(cases):
            lead, low, high = figures.minus(cases[block, None], cases)
            leads = np.where((low > 0) | (high < 0), lead, 0)
            crossed = (leads.max(axis=2) > 0) & (leads.min(axis=2) < 0)
            rows, b = np.nonzero(np.triu(crossed, block[0]))
            a, leads, count = block[rows], leads[rows, b], count + len(b)
            here, there = (places[cases[a, end]] for end in (leads.argmax(1), leads.argmin(1)))
            parts = system, names[a], names[b], here, leads.max(1), there, -leads.min(1)
            pairs = pd.DataFrame(dict(zip(CROSSOVERS, parts, strict=True)))
            found = widest([found, pairs], ["by", "and_by"])
    return found, count
