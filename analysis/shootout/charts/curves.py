"""Curves against range and through time: a panel for each match-up, and a line for each game."""

import numpy as np
import pandas as pd

from shootout.charts.axis import Axis, of_chances
from shootout.charts.captions import chance_of, clocks, first_to_last, say_gaps, span
from shootout.charts.page import Page, chart
from shootout.charts.panels import ENDS_PX, Plot, band_key, by_match_up
from shootout.charts.shots import UNITS, about_medians
from shootout.charts.theme import Style
from shootout.errors import InputError
from shootout.results.words import Quantity
from shootout.results.words.terms import OUT, amount, duration, whole_percent
from shootout.spelling import option_text

TIME_TICKS = 0, 10, 60, 600, 3600, 3 * 3600
EVEN_S = 5  # the scale of time is even up to about here, and by ratio after


@chart
def by_range(page: Page, event: str | None = None) -> None:
    """The chance of `event` against range: a panel for each match-up, a line for each game.

    Unless stated it is "hit"; or "down", if the result is per hit.
    """
    result, frame = page.result, page.result.frame
    event = event or ("down" if result.per_hit else "hit")
    chance = chance_of(page, event)
    if "range_m" not in result.varied:
        raise InputError(
            f"by_range needs several ranges. Compare with {option_text('range_m', 5, 25, 100)}."
        )
    if event == "hit" and result.per_hit:
        raise InputError(
            "This result is per hit, so its chance to hit is always 100%. Compare without "
            f"{option_text('given_hit', True)}, or choose another event, such as down."
        )
    ranges = sorted(frame["range_m"].unique())
    by_ratio = 0 < 10 * ranges[0] <= ranges[-1]
    page.open(
        "Every attack is taken to hit." if result.per_hit else "",
        "Range is on a log scale." if by_ratio else "",
        "The figures are from nearest to farthest.",
        key=page.game_key(page.game_line) + band_key(page),
        title=_near_and_far(page, chance),
        measure=event,
    )
    x = Axis(ranges[0], ranges[-1], "range (m)", marks={m: f"{m:g}" for m in ranges}, log=by_ratio)
    y = of_chances(frame[f"{chance.column}_hi"])
    for cells in by_match_up(page, frame, chance.column, "range_m"):
        Plot(page, x, y, right=ENDS_PX).game_lines(cells, "range_m", chance.column, first_to_last)
        say_gaps(page, cells, chance.column)


def _near_and_far(page: Page, chance: Quantity) -> str:
    rows = page.result.frame.dropna(subset=chance.column)
    if rows["range_m"].nunique() < 2:
        return ""
    ends = rows["range_m"].min(), rows["range_m"].max()
    near, far = (span(rows.loc[rows["range_m"] == end, chance.column]) for end in ends)
    if near == far:
        return f"The {chance.term.words} is {near}, at {ends[1]:g} m as at {ends[0]:g} m"
    return f"The {chance.term.words} is {near} at {ends[0]:g} m, and {far} at {ends[1]:g} m"


@chart
def survival(page: Page, by: str = "attacks") -> None:
    """The share of fights still going, `by` "attacks", "rounds" or "seconds"."""
    result, median, key = page.result, f"median_{by}", page.game_key() + band_key(page)
    page.open("Per cent of fights still going.", *about_medians(page, by), key=key, measure=by)
    curves = result.survival(by).merge(result.cells[result.keys].reset_index(names="cell"))
    # Wide enough to see 19 in 20 of the slowest fights end, or to where they were given up.
    latest = curves[by][curves["p"].shift(fill_value=0) > 0.05].to_numpy().max(initial=0)
    each = result.cells.get("action_s", pd.Series()).fillna(1) if by == "seconds" else 1
    right = max(latest or (result.cells["max_attacks"] * each).fillna(0).max(), 2)
    for cells in by_match_up(page, result.frame, median):
        plot = Plot(page, Axis(0, right, UNITS[by], whole=True), of_chances(1))
        covered = cells.dropna(subset="p_never")
        for cell, system, middle in covered[["system", median]].itertuples():
            ink = page.colour(system)
            curve = curves[(curves["cell"] == cell) & (curves[by] <= right)]
            curve = pd.concat([curve, curve.tail(1).assign(**{by: right})])
            plot.curve(curve, by, "p", color=ink, drawstyle="steps-post")
            half = "most never end" if np.isnan(middle) else f"half end by {amount(middle)}"
            page.small(f"{page.words.game(system)}: {half}", colour=ink)
        say_gaps(page, cells, "p_never")


@chart
def by_time(page: Page) -> None:
    """The chance of being out, and dead, as time passes."""
    result, times = page.result, sorted(page.result.times_s)
    few = len(times) <= len(TIME_TICKS)  # then each has a mark and a tick
    ticked = times if few else [each for each in TIME_TICKS if each <= times[-1]]
    ticks = {each: duration(each) if each else "0" for each in ticked}
    x = Axis(
        0, max(times[-1], 1), "time since the last attack", marks=ticks, log=True, shift=EVEN_S
    )
    line: Style = {"marker": "o" if few else "", "ms": 4}
    styles = {"out": line | {"ls": "-"}, "dead": line | {"ls": ":", "mfc": page.theme.paper}}
    key = [(state.title(), style | {"color": page.theme.muted}) for state, style in styles.items()]
    when = f"after {duration(times[-1])}" if times[-1] else "at once"
    page.open(OUT, f"The figures are the dead {when}.", key=page.game_key() + key + band_key(page))

    curves, dead = result.by_time, f"p_dead_{times[-1]:g}s"
    curves = curves.assign(cell=curves.index // len(times)).sort_values("seconds")
    for cells in by_match_up(page, result.frame, dead):
        plot = Plot(page, x, of_chances(curves["p_out_hi"]), right=42)
        covered = cells[["system", dead]].dropna()
        for cell, system in covered["system"].items():
            curve = curves[curves["cell"] == cell]
            for state, style in styles.items():
                plot.curve(curve, "seconds", f"p_{state}", color=page.colour(system), **style)
        plot.label_ends((p, whole_percent(p), system) for system, p in covered.to_numpy())
        say_gaps(page, cells, dead)
    page.small(clocks(page))
