"""The rating that each monster plays at, beside the one that it is listed with."""

import numpy as np
import pandas as pd

from shootout.balance.rating.finding import rating_text
from shootout.charts.axis import Axis, ends
from shootout.charts.lanes import Lanes, dumbbell_key
from shootout.charts.page import Page, chart
from shootout.charts.rows import check_room, order
from shootout.results.words.terms import capital

MAX_RATED, MAX_LANES = 16, 150  # of one game; and in all
WIDE = 8  # times the least rating, past which the scale is logarithmic


@chart
def scale(page: Page) -> None:
    """Named monsters above the rated ones nearest to them, or else those that are furthest off."""
    result, words = page.result, page.words
    named = result.frame if words.question["name"] else result.frame[:0]
    parts = []
    for system in words.systems:
        own, rated = (rows[rows["system"] == system] for rows in (named, result.rated))
        game = f"{words.game(system)}: " * bool(words.systems[1:])
        which = "nearest" if len(own) else "furthest off"
        heading = "rated monsters" + f", the {MAX_RATED} {which}" * (len(rated) > MAX_RATED)
        if len(own):
            ratios = rated["strength"].astype(float) / own["strength"].astype(float).mean()
            rated = rated.loc[abs(np.log(ratios)).sort_values(kind="stable").index]
        rated = rated[:MAX_RATED].sort_values(["listed", "rating"], ascending=False)
        rated = rated.iloc[order(page, [*map(words.name, rated["fighter"])], rated["rating"])]
        parts += [own.assign(heading=capital(f"{game}to be rated"))] * bool(len(own))
        parts.append(rated.assign(heading=capital(game + heading)))
    rows = pd.concat(parts, ignore_index=True)
    rows = rows.astype(dict.fromkeys(["listed", *ends("rating")], float))
    check_room(len(rows), MAX_LANES, "monsters")
    page.open(key=dumbbell_key(page, "Listed", "Plays like"))
    axis = _axis(rows, np.unique(result.rated["listed"]), capital(words.quantity().term.words))
    rows[ends("rating")] = rows[ends("rating")].clip(axis.low, axis.high)
    lanes = Lanes(page, rows.assign(label=[*map(words.name, rows["fighter"])]), axis, lane_px=20)
    for row in lanes.rows[lanes.rows["rating"].isna()].to_dict("records"):
        at = row["listed"] if pd.notna(row["listed"]) else axis.low
        lanes.value(row["y"], [at], [row["verdict"]])
    lanes.dumbbells("listed", "rating")


def _axis(rows: pd.DataFrame, levels: np.ndarray, unit: str) -> Axis:
    """Its ticks are the sheet's own ratings. Only an interval far past them runs off it."""
    figures = rows[["listed", *ends("rating")]].to_numpy()
    low, high = np.nanmin(figures), min(np.nanmax(figures), WIDE * abs(levels).max())
    marks = {float(each): rating_text(each) for each in levels}
    least = levels[levels > 0].min(initial=np.inf)
    if low < 0 or high <= WIDE * max(low, least):
        room = (high - low) / 20 or 1
        axis = Axis(low - room, high + room, unit)
    else:
        shift = least * (low < least / 2)
        axis = Axis((low + shift) / 1.1 - shift, 1.1 * high, unit, log=True, shift=shift)
    return axis._replace(marks={x: text for x, text in marks.items() if axis.low < x < axis.high})
