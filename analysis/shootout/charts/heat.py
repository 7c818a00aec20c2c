"""Grids of one figure, with the games side by side in each column and one scale for all."""

import numpy as np
from matplotlib.cm import ScalarMappable
from matplotlib.colors import LinearSegmentedColormap, LogNorm, Normalize

from shootout.charts.captions import chance_of, clocks, subtitle
from shootout.charts.page import Page, chart
from shootout.charts.shots import UNITS, cap, how_long, median_noise
from shootout.charts.squares import Scale, squares
from shootout.charts.theme import Theme, ink_on
from shootout.charts.wins import SHOOTER, TARGET, favourite
from shootout.errors import InputError, unknown
from shootout.results import Comparison
from shootout.results.words.terms import amount, capital, whole_percent
from shootout.spelling import option_text

PERCENTS = {level: f"{level}%" for level in (0, 25, 50, 75, 100)}


@chart
def heat_map(page: Page, measure: str | None = None) -> None:
    """Weapon by armour. `measure` is an event, "down" unless stated.

    For fights it is the median "attacks" (unless stated), "rounds" or "seconds".
    """
    result, words, colours = page.result, page.words, ramp(page.theme)
    if isinstance(result, Comparison):
        chance = chance_of(page, measure or "down")
        what = f"{capital(chance.term.words)}, in per cent."
        said = subtitle(page, what, chance.term.definition, words.margin(chance))
        scale = _of_chances(chance.column, colours)
        return squares(page, "armour", scale, words.headline(measure or "down"), said)
    span = "attacks" if measure is None or measure in set(result.cells["until"]) else measure
    if span not in UNITS:
        raise unknown("measure of a fight", span, UNITS)
    column = f"median_{span}"
    medians = result.frame[column].dropna().to_numpy()
    norm = LogNorm(medians.min(initial=1), 1.5 * medians.max(initial=2))
    steps = (step * 10**power for power in range(5) for step in (1, 3))
    key = {step: f"{step:,}" for step in steps if step <= 1.5 * medians.max(initial=2)}
    shades = ScalarMappable(norm, colours.reversed())
    scale = Scale(column, 1, shades, key, lambda n: "∞" if np.isnan(n) else amount(n))
    endless = len(medians) < result.frame["not_covered"].isna().sum()
    told = [
        f"Median {UNITS[span]}.",
        f"∞ is where most fights are still going after {cap(page)} attacks." if endless else "",
        median_noise(page, column),
        clocks(page) if span == "seconds" else "",
    ]
    return squares(page, "armour", scale, how_long(page, span), subtitle(page, *told))


@chart
def duel_matrix(page: Page) -> None:
    """How often each weapon beats each target weapon."""
    if "target_weapon" not in page.result.keys:
        raise InputError(
            f"duel_matrix needs both sides' weapons. Give {option_text('target_weapon')} too."
        )
    sides = LinearSegmentedColormap.from_list("sides", [TARGET, page.theme.faint, SHOOTER])
    about = (
        "Per cent of duels that the shooter's side (row) wins against the target's (column). "
        "Draws are not wins."
    )
    said = subtitle(page, about, page.words.margin(page.words.quantity("win")))
    squares(page, "target_weapon", _of_chances("p_win", sides), favourite(page), said)


def ramp(theme: Theme) -> LinearSegmentedColormap:
    """The severities' colours, from the one most like the paper."""
    *hurts, unhurt = theme.severities
    on_dark = ink_on(theme.paper) == "#ffffff"
    colours = [unhurt, *hurts] if on_dark else ["#f6f3ef", *hurts[::-1]]
    return LinearSegmentedColormap.from_list("severity", colours)


def _of_chances(column: str, colours: LinearSegmentedColormap) -> Scale:
    shades = ScalarMappable(Normalize(0, 100), colours)
    return Scale(column, 100, shades, PERCENTS, lambda n: whole_percent(round(n / 100, 9))[:-1])
