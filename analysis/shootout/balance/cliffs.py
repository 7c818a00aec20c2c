"""Where an order is fragile: it flips with one point of a stat, or with the match-up."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from shootout.balance.chances import Figures
from shootout.balance.telling import points
from shootout.catalogue.names import listed
from shootout.catalogue.revising import revised
from shootout.studies.cells import Cell, grid
from shootout.studies.choosing import outfit_name
from shootout.studies.compare import COMPARE
from shootout.studies.question import Question

CLIFFS = ["system", "name", "stat", "usual", "value", "change", "change_lo", "change_hi", "passes"]
CROSSOVERS = ["system", "first", "second", "first_leads", "by", "second_leads", "and_by"]


class Tier(NamedTuple):
    """Rivals in one system. `cells` has a row for each name and a column for each match-up."""

    system: str
    label: str
    names: Any
    cells: Any
    columns: Any  # which of all the match-ups the system covers


class Nudge(NamedTuple):
    stat: str
    usual: float
    value: float
    cells: Any  # one for each match-up


Nudges = Mapping[tuple[str, str], Sequence[Nudge]]  # by system and entry


def add_nudges(cells: list[Cell], question: Question, of: str) -> Nudges:
    """Add cells for each entry with a point more or less of each stat that decides a wound."""
    nudges: dict[tuple[str, str], list[Nudge]] = {}
    entries: list[Any] = [(w,) for w in question.weapons] if of == "weapon" else question.armours
    for translator in question.translators():
        system = translator.system
        for entry, *under in (layers for layers in entries if getattr(layers[0], "covers", True)):
            for stat, (usual, *_) in translator.sheet(entry).stats.items():
                if stat not in system.key_stats or isinstance(usual, str):
                    continue
                spec, path = system.specs[entry.entry_type][stat], f"{system.name}.{stat}"
                for value in (v for v in (usual - 1, usual + 1) if spec.least <= v <= spec.most):
                    new = revised(entry, path, value, question.catalogue.specs)
                    swap: Any = (
                        {"weapons": [new]} if of == "weapon" else {"armours": [(new, *under)]}
                    )
                    first = len(cells)
                    cells += grid(COMPARE, replace(question, systems=[system], **swap), {})
                    nudge = Nudge(stat, usual, value, np.arange(first, len(cells)))
                    nudges.setdefault((system.name, outfit_name([entry, *under])), []).append(nudge)
    return nudges


def cliffs(tiers: Sequence[Tier], nudges: Nudges, chance: Figures) -> pd.DataFrame:
    """Each nudge's change in the mean chance, and the rivals whose order it surely reverses."""
    rows = []
    for tier in tiers:
        _, low, high = chance.mean(tier.cells)
        for i, name in enumerate(tier.names):
            for stat, usual, value, cells in nudges.get((tier.system, name), ()):
                after = cells[tier.columns]
                _, new_low, new_high = chance.mean(after)
                rises = (high[i] < low) & (new_low > high)
                falls = (low[i] > high) & (new_high < low)
                change = [x.mean() for x in chance.minus(after, tier.cells[i], 2 * len(after))]
                passes = "; ".join(tier.names[rises | falls])
                if change[1] > 0 or change[2] < 0:
                    rows.append((tier.system, name, stat, usual, value, *change, passes))
    frame = pd.DataFrame(rows, columns=CLIFFS)
    return frame.sort_values(
        "change", key=np.abs, ascending=False, kind="stable", ignore_index=True
    )


def crossovers(tiers: Sequence[Tier], places: Any, chance: Figures) -> pd.DataFrame:
    """Pairs of which each surely has the higher chance somewhere, and where it leads by most."""
    rows = []
    for system, _, names, cells, _ in tiers:
        leads = chance.order(cells[:, None], cells) * np.abs(chance.minus(cells[:, None], cells)[0])
        for a, b in np.argwhere(np.triu((leads.max(axis=2) > 0) & (leads.min(axis=2) < 0))):
            lead = leads[a, b]
            here, there = places[cells[a, lead.argmax()]], places[cells[a, lead.argmin()]]
            rows.append((system, names[a], names[b], here, lead.max(), there, -lead.min()))
    frame = pd.DataFrame(rows, columns=CROSSOVERS)
    lesser = frame[["by", "and_by"]].min(axis=1).sort_values(ascending=False, kind="stable")
    return frame.loc[lesser.index].reset_index(drop=True)


def summary(steps: pd.DataFrame, crossings: pd.DataFrame) -> Iterator[str]:
    flipping = steps[steps["passes"] != ""]
    steepest = [
        f"{c['system']} {c['name']} {c['stat']} {c['usual']:g} to {c['value']:g} moves it "
        f"{points(c['change'], c['change_lo'], c['change_hi'])} points, past "
        f"{listed(c['passes'].split('; '), 2)}"
        for c in flipping.drop_duplicates("system").to_dict("records")
    ]
    yield (
        f"Cliffs, where one point of a stat flips an order: {len(flipping)}."
        + f" The steepest: {'; '.join(steepest)}." * bool(steepest)
    )
    widest = [
        f"in {c['system']}, {c['first']} has the higher chance by {100 * c['by']:.3g} points "
        f"({c['first_leads']}) but {c['second']} by {100 * c['and_by']:.3g} ({c['second_leads']})"
        for c in crossings.drop_duplicates("system").to_dict("records")
    ]
    yield (
        f"Crossovers, where a pair's order depends on the match-up: {len(crossings)}."
        + f" The widest: {'; '.join(widest)}." * bool(widest)
    )
