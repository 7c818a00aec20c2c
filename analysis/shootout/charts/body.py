"""A drawn body for each system: where hits land, and where they kill."""

from collections.abc import Iterable, Mapping
from textwrap import fill
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch, Polygon

from shootout.catalogue.fields import LIGHT
from shootout.charts.style import (
    GREY,
    TEXT_PT,
    chance_of,
    colour,
    name_panel,
    new_chart,
    region_name,
    rows_of,
    shade,
    systems_in,
)
from shootout.errors import InputError
from shootout.results import Comparison
from shootout.results.tables import percents
from shootout.spelling import option_text
from shootout.studies.rulesets import rebuilt, systems_for
from shootout.systems.system import System

MOST_ROWS = 60
ROW_IN, ROW = 1.75, 8.8  # a body is 8 heads tall
# The outline of each region's left half, and the height of its label.
HALVES: dict[str, tuple[list[tuple[float, float]], float]] = {
    "head": ([(0, 8), (0.3, 7.93), (0.48, 7.7), (0.5, 7.42), (0, 7.42)], 7.8),
    "face": ([(0, 7.42), (0.5, 7.42), (0.42, 7), (0.22, 6.8), (0.24, 6.55), (0, 6.55)], 6.6),
    "torso": ([(0, 6.55), (0.24, 6.55), (0.9, 6.35), (0.7, 4.8), (0.8, 4.05), (0, 4.05)], 5.4),
    "arms": ([(0.9, 6.35), (1.25, 6.1), (1.7, 3.6), (1.35, 3.5), (0.83, 5.75)], 4.2),
    "groin": ([(0, 4.05), (0.55, 4.05), (0.1, 3.4), (0, 3.4)], 3),
    "legs": ([(0.55, 4.05), (0.8, 4.05), (0.7, 0.3), (0.95, 0), (0.25, 0), (0.1, 3.4)], 1.8),
}


def body_map(
    result: Comparison,
    event: str = "kill",
    system: System | Iterable[System] = (),
    figure: Figure | None = None,
) -> Figure:
    """Where hits land; then for each match-up, the chance of `event` from a hit there.

    Give `system` if the result used one of your own, since it knows where its hits land.
    """
    p = chance_of(result, event)
    if not result.per_hit or "location" not in result.varied:
        raise InputError(
            f"body_map needs hits by region. Compare with {option_text('given_hit', True)} and "
            f"{option_text('location', *HALVES)}."
        )
    row_of, labels = rows_of(result, MOST_ROWS, "location")
    frame = result.frame.assign(row=row_of, said=percents(result.frame, p))
    caption = (
        f"Top: per cent of hits. Below: per cent of hits there that end in '{event}', and in "
        f"brackets that region's share of all that do, for a single projectile. {result.setting()}"
    )
    key = [Patch(fc=_tint(GREY, n / 100), ec=GREY, lw=0.4, label=f"{n}%") for n in (0, 10, 50, 100)]
    headline = f"Where hits land, and where they end in '{event}'"
    height_in = 0.35 + ROW_IN * (len(labels) + 1)
    figure = new_chart(result, headline, caption, key, height_in, figure)

    # Pellets and fragments land in several regions at once, so no one region has a share.
    weapons = (entry for entry in result.provenance["entries"] if entry["type"] == "weapon")
    single = [e["name"] for e in weapons if e["projectiles"] == 1 and e["kind"] in LIGHT]
    names = systems_in(result)
    panels = figure.subplots(1, len(names), sharey=True, squeeze=False)[0]
    for axes, name in zip(panels, names, strict=True):
        base, weights = colour(result, name), _weights(result, name, system)
        lands = {region: (w, f"{w:.1%}") for region, w in weights.items() if w}
        called = {region: region_name(result, name, region) for region in HALVES}
        _body(axes, 0, base, called, dict.fromkeys(HALVES, (np.nan, "not covered")) | lands)
        for row in range(len(labels)):
            cells = frame[(frame["system"] == name) & (frame["row"] == row)]
            adds_up = cells["weapon"].isin(single).all()
            _body(axes, row + 1, base, called, _chances(cells, p, weights if adds_up else {}))
        name_panel(axes, result, name)
        spare = 4.65 * max(3 / len(names) - 1, 0)  # a wider panel must not stretch the body
        axes.set(xlim=(-1.9 - spare, 7.4 + spare), ylim=(-ROW * len(labels) - 0.2, 8.4))
        axes.set(xticks=[], frame_on=False)
        axes.tick_params(length=0)
    rows = ["Where hits land", *(fill(label, 28) for label in labels)]
    middles = 4 - ROW * np.arange(len(rows))
    panels[0].set_yticks(middles, rows, rotation=90, va="center", ma="center", size=TEXT_PT - 1)
    return figure


def _weights(result: Comparison, name: str, given: Any) -> Mapping[str, float]:
    own = {each.name: each for each in systems_for(given or None, None)}
    about = result.provenance["systems"][name]
    system = rebuilt(name, about.get("variant"), own).with_switches(about["changed"])
    return system.coverage(system.rules)


def _chances(
    cells: pd.DataFrame, p: str, weights: Mapping[str, float]
) -> dict[str, tuple[float, str]]:
    by_region = cells.dropna(subset="location").set_index("location")
    # It is NaN, and no shares are given, unless every region that can be hit was asked for.
    total = sum(w * by_region[p].get(region, np.nan) for region, w in weights.items() if w)
    found = dict.fromkeys(HALVES, (np.nan, "not asked"))
    for region, chance, said in zip(by_region.index, by_region[p], by_region["said"], strict=True):
        share = f" ({weights.get(region, 0) * chance / total:.0%})" if total > 0 else ""
        found[region] = chance, "not covered" if np.isnan(chance) else said + share
    return found


def _body(
    axes: Axes,
    row: int,
    base: str,
    called: Mapping[str, str],
    regions: Mapping[str, tuple[float, str]],
) -> None:
    for region, (half, label_y) in HALVES.items():
        (chance, said), left = regions[region], np.array(half) - (0, ROW * row)
        lacking, right = np.isnan(chance), left * (-1, 1)
        look = {"fc": "white", "hatch": "//////"} if lacking else {"fc": _tint(base, chance)}
        for outline in [np.vstack([left, right[::-1]])] if half[0][0] == 0 else [left, right]:
            axes.add_artist(Polygon(outline, ec=GREY, lw=0.5, in_layout=False, **look))
        ink = GREY if lacking else "black"
        at = 1.95, label_y - ROW * row
        axes.text(*at, f"{called[region]} {said}", size=7, color=ink, va="center", in_layout=False)


def _tint(base: str, chance: float) -> tuple[float, float, float]:
    """By the square root, so that a few per cent shows."""
    return shade(base, 1 - chance**0.5)
