"""A drawn body for each game: where hits land, and where they kill."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.patches import Polygon

from shootout.catalogue.fields import LIGHT
from shootout.charts.captions import case, chance_of
from shootout.charts.page import Page, chart
from shootout.charts.panels import MAX_ACROSS, panels
from shootout.charts.rows import match_ups
from shootout.charts.theme import square
from shootout.errors import InputError
from shootout.game.system import System
from shootout.results.tables import rounded_percent
from shootout.results.words import Quantity
from shootout.results.words.terms import capital, whole_percent
from shootout.spelling import option_text
from shootout.studies.rulesets import rebuilt, systems_for

MAX_ROWS = 60
HEAD_PX = 14  # a body is 8 heads tall
NO_SUCH = "No such location in this game"
Regions = dict[str, tuple[float, str]]  # by region, its chance and the words for that
# The outline of each region's left half, and the height of its label.
HALVES: dict[str, tuple[list[tuple[float, float]], float]] = {
    "head": ([(0, 8), (0.3, 7.93), (0.48, 7.7), (0.5, 7.42), (0, 7.42)], 7.9),
    "face": ([(0, 7.42), (0.5, 7.42), (0.42, 7), (0.22, 6.8), (0.24, 6.55), (0, 6.55)], 6.6),
    "torso": ([(0, 6.55), (0.24, 6.55), (0.9, 6.35), (0.7, 4.8), (0.8, 4.05), (0, 4.05)], 5.3),
    "arms": ([(0.9, 6.35), (1.25, 6.1), (1.7, 3.6), (1.35, 3.5), (0.83, 5.75)], 4),
    "groin": ([(0, 4.05), (0.55, 4.05), (0.1, 3.4), (0, 3.4)], 2.7),
    "legs": ([(0.55, 4.05), (0.8, 4.05), (0.7, 0.3), (0.95, 0), (0.25, 0), (0.1, 3.4)], 1.2),
}


@chart
def body_map(page: Page, event: str = "kill", system: System | Iterable[System] = ()) -> None:
    """Where hits land; then for each match-up, the chance of `event` from a hit there.

    Give `system` if the result used one of your own, since it knows where its hits land.
    """
    result, words, chance = page.result, page.words, chance_of(page, event)
    if not result.per_hit or "location" not in result.varied:
        raise InputError(
            f"body_map needs hits by region. Compare with {option_text('given_hit', True)} and "
            f"{option_text('location', *HALVES)}."
        )
    frame, keys = result.frame, [key for key in words.varied if key != "location"]
    row_of, labels = match_ups(page, frame, chance.column, MAX_ROWS, keys)
    weights = {name: _weights(page, name, system) for name in words.systems}
    about = (
        f"First, where hits land. Then the {chance.term.words} from a hit there and, for a single "
        "projectile, that location's share of all such hits in brackets."
    )
    key = [(f"{n}%", square(_tint(page, n / 100))) for n in (0, 10, 50, 100)]
    page.open(about, key=key, title=_finding(page, chance, row_of), measure=event)

    def bodies(heading: str) -> Iterator[str]:
        games, inks = [*map(words.game, weights)], [*map(page.colour, weights)]
        places = panels(page, games, min(len(games), MAX_ACROSS), inks, heading)
        return (words.systems[place] for place in places)

    for name in bodies("Where hits land"):
        lands = {region: (w, rounded_percent(w)) for region, w in weights[name].items()}
        _body(page, name, lands, weights[name])
    # Pellets and fragments land in several regions at once, so no one region has a share.
    weapons = (entry for entry in result.provenance["entries"] if entry["type"] == "weapon")
    single = [e["name"] for e in weapons if e["projectiles"] == 1 and e["kind"] in LIGHT]
    for row, label in enumerate(labels):
        for name in bodies(label or capital(chance.term.words)):
            cells = frame[(frame["system"] == name) & (row_of == row)]
            shares = weights[name] if cells["weapon"].isin(single).all() else {}
            _body(page, name, _chances(page, cells, chance.column, shares), weights[name])


def _finding(page: Page, chance: Quantity, row_of: "pd.Series[int]") -> str:
    """Of the body on which location matters most."""
    p, words = chance.column, page.words
    rows = page.result.frame.assign(row=row_of).dropna(subset=[p, "location"])
    if rows.empty:
        return ""
    bodies = (own.sort_values(p) for _, own in rows.groupby(["row", "system"], observed=True))
    widest = max(bodies, key=lambda own: own[p].max() - own[p].min())
    least, most = widest.iloc[0], widest.iloc[-1]
    if most[f"{p}_lo"] <= least[f"{p}_hi"]:
        return f"Where a hit lands makes no sure difference to the {chance.term.words}"
    low, high = (
        f"{whole_percent(row[p])} in the {words.region(row['system'], row['location'])}"
        for row in (least, most)
    )
    return (
        f"In {words.game(most['system'])}, the {chance.term.words} runs from {low} to {high}"
        f"{case(page, most, 'location')}"
    )


def _weights(page: Page, name: str, given: Any) -> Mapping[str, float]:
    own = systems_for(given or None, None)
    about = page.result.provenance["systems"][name]
    system = rebuilt(name, about, own).with_switches(about["changed"])
    return system.coverage(system.rules)


def _chances(page: Page, cells: pd.DataFrame, p: str, weights: Mapping[str, float]) -> Regions:
    by_region = cells.dropna(subset="location").set_index("location")
    # It is NaN, and no shares are given, unless every region that can be hit was asked for.
    total = sum(w * by_region[p].get(region, np.nan) for region, w in weights.items() if w)
    found = dict.fromkeys(HALVES, (np.nan, "not asked for"))
    for region, chance in zip(by_region.index, by_region[p], strict=True):
        if np.isnan(chance):
            found[region] = chance, page.words.gap(str(by_region["not_covered"][region])).short
            continue
        share = f" ({whole_percent(weights.get(region, 0) * chance / total)})" if total > 0 else ""
        found[region] = chance, whole_percent(chance) + share
    return found


def _body(page: Page, system: str, regions: Regions, weights: Mapping[str, float]) -> None:
    theme, feet = page.theme, np.array([page.left + 1.8 * HEAD_PX, page.top + 4 + 8 * HEAD_PX])
    page.left += 4 * HEAD_PX  # for the labels, until the panel ends
    for region, (half, label_y) in HALVES.items():
        chance, said = regions[region] if weights.get(region) else (np.nan, NO_SUCH)
        left = np.array(half) * (HEAD_PX, -HEAD_PX)
        lacking, right = np.isnan(chance), left * (-1, 1)
        fill = theme.paper if lacking else _tint(page, chance)
        for outline in [np.vstack([left, right[::-1]])] if half[0][0] == 0 else [left, right]:
            page.add(Polygon(feet + outline, fc=fill, ec=theme.muted, lw=0.5))
        page.top = max(page.top, feet[1] - label_y * HEAD_PX - 2)
        words = f"{page.words.region(system, region)}{':' * bool(lacking)} {said}"
        page.paragraph(words, page.size - 1, colour=theme.muted if lacking else theme.ink)
    page.top = max(page.top, feet[1])


def _tint(page: Page, chance: float) -> Any:
    """By the square root, so that a few per cent shows."""
    return page.theme.ramp()(float(chance) ** 0.5)
