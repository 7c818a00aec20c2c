"""Curves through time, with a panel for each match-up and a line for each game."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.ticker import MaxNLocator

from shootout.charts.captions import clocks, intervals, lacking, spread, subtitle
from shootout.charts.page import SMALL_PT, Key, Page, chart
from shootout.charts.panels import Box, Plot, by_match_up, percents
from shootout.charts.shots import UNITS, how_long
from shootout.results import Fights
from shootout.results.words.terms import OUT, amount, duration, whole_percent

TIME_TICKS = 0, 10, 60, 600, 3600, 3 * 3600
EVEN_S = 5  # the scale of time is even up to about here, and by ratio after


@chart
def survival(page: Page, by: str = "attacks") -> None:
    """The share of fights still going, `by` "attacks", "rounds" or "seconds"."""
    result, median = page.result, f"median_{by}"
    curves = result.survival(by)
    told = "Per cent of fights still going.", intervals(page, "Bands")
    said = subtitle(page, *told, clocks(page) if by == "seconds" else "")
    page.open(how_long(page, by), said, page.game_key())
    # Wide enough to see 19 in 20 of the slowest fights end.
    latest = curves[by][curves["p"].shift(fill_value=0) > 0.05]
    right = max(latest.to_numpy().max(initial=0) or _cap(result, by), 2)
    rounds = MaxNLocator(5, integer=True, steps=[1, 2, 5, 10]).tick_values(0, right)
    ticks = {tick: f"{tick:g}" for tick in rounds if tick <= right}
    numbered = curves.merge(result.cells[result.keys].reset_index(names="cell"))

    def draw(cells: pd.DataFrame, box: Box) -> float:
        plot, covered = Plot(page, box, (0, right), ticks), cells["not_covered"].isna()
        plot.unit(UNITS[by])
        for cell, system, middle in cells.loc[covered, ["system", median]].itertuples():
            curve = numbered[(numbered["cell"] == cell) & (numbered[by] <= right)]
            curve = pd.concat([curve, curve.tail(1).assign(**{by: right})])
            plot.curve(curve[by], curve, "p", color=page.colour(system), drawstyle="steps-post")
            half = "most never end" if np.isnan(middle) else f"half end by {amount(middle)}"
            plot.figure(f"{page.words.game(system)}: {half}", page.colour(system))
        plot.note(lacking(page, cells.loc[~covered, "system"]))
        return plot.foot

    by_match_up(page, result.frame, median, draw)


def _cap(result: Fights, by: str) -> float:
    """About where fights that never end were given up."""
    each = result.cells.get("action_s", default=pd.Series()).fillna(1) if by == "seconds" else 1
    return float(np.max((result.cells["max_attacks"] * each).fillna(0)))


@chart
def by_time(page: Page) -> None:
    """The chance of being out, and dead, as time passes."""
    result, times = page.result, sorted(page.result.times_s)
    few = len(times) <= len(TIME_TICKS)  # then each has a mark and a tick
    ticked = times if few else [each for each in TIME_TICKS if each <= times[-1]]
    ticks = {_place(each): duration(each) if each else "0" for each in ticked}
    line: dict[str, Any] = {"marker": "o" if few else "", "ms": 4}
    styles = {"out": line | {"ls": "-"}, "dead": line | {"ls": ":", "mfc": page.theme.paper}}
    key = [Key(s.title(), style | {"color": page.theme.muted}) for s, style in styles.items()]
    last = f"The figures are the dead {_when(times[-1])}."
    said = subtitle(page, OUT, last, intervals(page, "Bands"))
    page.open(_deaths(page, times), said, page.game_key() + key)
    curves, dead = result.by_time, f"p_dead_{times[-1]:g}s"
    curves = curves.assign(cell=curves.index // len(times)).sort_values("seconds")
    levels = percents(curves["p_out_hi"])

    def draw(cells: pd.DataFrame, box: Box) -> float:
        plot = Plot(page, box, (0, _place(max(times[-1], 1))), ticks, levels, right=40)
        plot.unit("time since the last attack")
        covered, ends = cells[dead].notna(), []
        for cell, system, chance in cells.loc[covered, ["system", dead]].itertuples():
            curve, colour = curves[curves["cell"] == cell], page.colour(system)
            for state, style in styles.items():
                plot.curve(_place(curve["seconds"]), curve, f"p_{state}", color=colour, **style)
            ends.append((100 * chance, whole_percent(chance), colour))
        plot.label_ends(ends)
        plot.note(lacking(page, cells.loc[~covered, "system"]))
        return plot.foot

    by_match_up(page, result.frame, dead, draw)
    page.paragraph(clocks(page), SMALL_PT, gap=0)


def _place(seconds: Any) -> Any:
    return np.log1p(seconds / EVEN_S)


def _when(seconds: float) -> str:
    return f"after {duration(seconds)}" if seconds else "at once"


def _deaths(page: Page, times: list[float]) -> str:
    dead = {t: page.result.frame[f"p_dead_{t:g}s"].dropna() for t in (times[0], times[-1])}
    if dead[times[-1]].empty:
        return page.words.headline()
    each = (f"{spread(chances)} {_when(time)}" for time, chances in dead.items())
    return f"The chance of being dead is {', and '.join(each)}"
