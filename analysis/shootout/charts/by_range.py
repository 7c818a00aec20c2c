"""How a chance falls off with range."""

import numpy as np
import pandas as pd

from shootout.charts.captions import chance_of, first_to_last, intervals, lacking, spread, subtitle
from shootout.charts.page import Page, chart
from shootout.charts.panels import Box, Plot, by_match_up, line_key, marks, percents
from shootout.errors import InputError
from shootout.results.words.finding import Quantity
from shootout.spelling import option_text

ENDS_PX = 76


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
    places = dict(zip(ranges, np.log(ranges) if by_ratio else ranges, strict=True))
    told = [
        "Every attack is taken to hit." if result.per_hit else "",
        "Range is on a log scale." if by_ratio else "",
        "The figures are from nearest to farthest.",
        chance.term.definition,
        intervals(page, "Bands"),
    ]
    page.open(_finding(page, chance), subtitle(page, *told), line_key(page))

    levels = percents(frame[f"{chance.column}_hi"])

    def draw(cells: pd.DataFrame, box: Box) -> float:
        ticks = {place: f"{metres:g}" for metres, place in places.items()}
        plot, ends = Plot(page, box, (min(ticks), max(ticks)), ticks, levels, right=ENDS_PX), []
        plot.unit("range (m)")
        for system in page.words.systems:
            own = cells[cells["system"] == system].sort_values("range_m")
            plot.curve(own["range_m"].map(places), own, chance.column, **marks(page, system))
            if len(gaps := own.loc[own[chance.column].isna(), "range_m"]):
                span = " to ".join(f"{end:g}" for end in sorted({gaps.min(), gaps.max()}))
                plot.note(lacking(page, [system], f" at {span} m" if len(gaps) < len(own) else ""))
            if len(known := own[chance.column].dropna()):
                ends.append((100 * known.iloc[-1], first_to_last(known), page.colour(system)))
        plot.label_ends(ends)
        return plot.foot

    by_match_up(page, frame, chance.column, draw, "range_m")


def _finding(page: Page, chance: Quantity) -> str:
    rows = page.result.frame.dropna(subset=chance.column)
    if rows["range_m"].nunique() < 2:
        return page.words.headline(chance.column.removeprefix("p_"))
    ends = rows["range_m"].min(), rows["range_m"].max()
    near, far = (spread(rows.loc[rows["range_m"] == end, chance.column]) for end in ends)
    if near == far:
        return f"The {chance.term.words} is {near}, at {ends[1]:g} m as at {ends[0]:g} m"
    return f"The {chance.term.words} is {near} at {ends[0]:g} m, and {far} at {ends[1]:g} m"
