"""What is notable within a tier of rivals: standouts, cliffs and crossovers."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from shootout.balance.analysis import Analysis
from shootout.balance.figures import Figures, Positions, blocks, joined, positions, signed, widest
from shootout.notes import Level, NoteKind, listed
from shootout.results.words.terms import stat_name
from shootout.studies.parameter import parameters

CLIFFS = ["system", "name", "stat", "usual", "value", "change", "change_lo", "change_hi", "passes"]
CROSSOVERS = ["system", "first", "second", "first_leads", "by", "second_leads", "and_by"]
MIN_RIVALS = 3  # in a tier that has a middle
MAX_TOLD = 3

STANDOUTS = NoteKind(
    "standouts", Level.DETAIL, "Standouts in {game}, against the median of their tier: {each:; }."
)
STANDOUT = NoteKind("standout", Level.DETAIL, "{name} {figure} to {median}{where}")
CLIFF_COUNT = NoteKind(
    "cliffs", Level.DETAIL, "Cliffs, where one point of a stat flips an order: {count:,}. {each: }"
)
CLIFF = NoteKind(
    "cliff",
    Level.DETAIL,
    "The steepest in {game} is taking the {name}'s {stat} from {usual:g} to {value:g}, which "
    "moves it {by} {unit}, past {passes}.",
)
CROSSOVER_COUNT = NoteKind(
    "crossovers",
    Level.DETAIL,
    "Crossovers, where a pair's order depends on the match-up: {count:,}.{cut} {each: }",
)
CROSSOVER = NoteKind(
    "crossover",
    Level.DETAIL,
    "In {game}, {first} is the higher by {by:.3g} {unit} ({here}), but {second} by {and_by:.3g} "
    "({there}).",
)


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


def run_with_nudges(analysis: Analysis, of: str) -> dict[tuple[str, str], list[Nudge]]:
    """Also runs each entry with a point more or less of each stat that decides a wound. Gives
    those by system and entry."""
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
    nudges: dict[tuple[str, str], list[Nudge]] = {}
    for places, (_, each, name, usual, value) in zip(ran, wanted, strict=True):
        nudges.setdefault((each.system, name), []).append(Nudge(each.key, usual, value, places))
    return nudges


def standouts(
    tiers: Sequence[Tier], places: Any, figures: Figures, sign: int, analysis: Analysis
) -> tuple[pd.DataFrame, list[str]]:
    """Each entry that surely beats its tier's median, where it does so by the greatest ratio.

    `sign` is -1 where a lower figure is better. `times` is missing where the median is 0.
    """
    rows, metric, p = [], analysis.metric, analysis.metric.column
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
    frame = frame.drop_duplicates(["system", "name"], ignore_index=True)

    def standout(row: dict[Any, Any]) -> str:
        where = f" ({analysis.in_words(row['match_up'])})" if row["match_up"] else ""
        figure, median = metric.text(row[p]), metric.text(row["median"])
        return STANDOUT(name=row["name"], figure=figure, median=median, where=where)

    return frame, [
        STANDOUTS(game=analysis.game(name), each=map(standout, own[:MAX_TOLD].to_dict("records")))
        for name, own in frame.groupby("system", sort=False)
    ]


def cliffs(
    tiers: Sequence[Tier],
    nudges: dict[tuple[str, str], list[Nudge]],
    figures: Figures,
    analysis: Analysis,
) -> tuple[pd.DataFrame, str]:
    """Each nudge's change in the mean figure, and the rivals whose order it surely reverses."""
    rows, metric = [], analysis.metric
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
    flipping = frame[frame["passes"] != ""]
    steepest = (
        CLIFF(
            **{name: row[name] for name in ("name", "usual", "value")},
            game=analysis.game(row["system"]),
            stat=stat_name(row["system"], row["stat"]),
            by=signed(row["change"], row["change_lo"], row["change_hi"], metric.is_chance),
            unit=metric.points,
            passes=listed(row["passes"].split("; "), 2),
        )
        for row in flipping.drop_duplicates("system").to_dict("records")
    )
    return frame.reset_index(drop=True), CLIFF_COUNT(count=len(flipping), each=steepest)


def crossovers(
    tiers: Sequence[Tier], places: Any, figures: Figures, analysis: Analysis
) -> tuple[pd.DataFrame, str]:
    """Pairs of which each surely has the higher figure somewhere, and where it leads by most."""
    none, margins, count = pd.DataFrame(columns=CROSSOVERS), ["by", "and_by"], 0
    found, metric = dict[str, pd.DataFrame](), analysis.metric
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
            found[system] = widest([found.get(system, none), pairs], margins)
    frame = widest(list(found.values()), margins)
    each = (
        CROSSOVER(
            **{name: row[name] for name in ("first", "second")},
            **{name: metric.times * row[name] for name in margins},
            game=analysis.game(row["system"]),
            unit=metric.points,
            here=analysis.in_words(row["first_leads"]),
            there=analysis.in_words(row["second_leads"]),
        )
        for own in found.values()
        for row in own.head(1).to_dict("records")
    )
    cut = f" The table has the widest {len(frame):,}." if count > len(frame) else ""
    return frame, CROSSOVER_COUNT(count=count, cut=cut, each=each)
