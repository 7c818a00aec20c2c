"""What moves a figure most: stats or rulings, the largest first."""

from typing import Any

import numpy as np
import pandas as pd

from shootout.charts.figures import (
    PALE,
    Scale,
    dot,
    ends,
    lane_px,
    noise_key,
    ruling,
    value,
    varied,
    whiskers,
)
from shootout.charts.lanes import Lane, Lanes
from shootout.charts.page import Key, Page, chart
from shootout.errors import InputError, unknown
from shootout.results.words.terms import capital, stat_name

MOST_STATS, MOST_RULINGS = 150, 25
BAR_PX = 8
# Each step of a stat: whether it is raised, and whether by a single point.
RUNGS = {"least": (False, False), "most": (True, False), "down": (False, True), "up": (True, True)}


@chart
def tornado(page: Page, measure: str | None = None) -> None:
    """A bar for each stat or ruling. Of a duel's stats, `measure` may be win or survive."""
    question = page.words.question
    of_stats = question["vary"] == "stats"
    measured = list(page.result.told["measures"]) if of_stats else [question["measure"]]
    if measure is not None and measure not in measured:
        raise unknown("measure of this finding", measure, measured)
    if of_stats:
        _stats(page, measure or measured[0], first=measure in (None, measured[0]))
    else:
        _rulings(page)


def _stats(page: Page, measure: str, first: bool) -> None:
    frame, words, theme, scale = page.result.frame, page.words, page.theme, Scale(page, measure)
    if len(frame) > MOST_STATS:
        raise InputError(
            f"This chart has room for {MOST_STATS} stats, not {len(frame)}. Try fewer weapons."
        )
    span, whose = words.question["span"], words.question.get("of", "shooter")
    whose = "party" if (words.study, whose) == ("encounter", "shooter") else whose
    key = [
        *(Key(f"{words.game(s)}, 1 higher", {"color": page.colour(s)}) for s in words.systems),
        Key("1 lower", {"color": theme.muted}),
    ]
    if span > 1:
        key.append(Key(f"Pale: by up to {span}", {"color": theme.muted, "alpha": PALE}))
    title = f"What a point of each stat does to the {scale.quantity.term.words}"
    # The usual margin is the average's, which is narrower than those of the bars.
    subtitle = scale.subtitle(f"Each of the {whose}'s stats is moved alone.", margin=False)
    page.open(words.headline() if first else title, subtitle, key + noise_key(page))

    rows, each_lane = _stat_lanes(page, f"{measure}_per_point")
    asides = {} if page.narrow else {"down": "1 lower", "up": "1 higher"}
    asides["per_point"] = "Average a point"
    limits = scale.change_limits(rows[[c for rung in RUNGS for c in ends(f"{measure}_{rung}")]])
    heads = list(asides.values())
    lanes = Lanes(page, each_lane, limits, scale.change_unit, lane_px=22, aside=heads)
    rows = rows.assign(y=lanes.y)
    moves = rows[[f"{measure}_{rung}" for rung in RUNGS]].astype(float).fillna(0).any(axis=1)
    lanes.axes.axvline(0, color=theme.muted, lw=0.8)
    for y, read in rows.loc[~moves, ["y", "read"]].to_numpy():
        why = ["changed no outcome", "no effect"]
        why = why if read else [f"no rule of this {words.trial} uses it", "never used", "unused"]
        lanes.remark(y, *why)
    rows = rows[moves]
    for rung, (raised, single) in RUNGS.items():
        y = rows["y"] + (-BAR_PX if raised else BAR_PX) / 2
        change, low, high = scale.times * rows[ends(f"{measure}_{rung}")].to_numpy(float).T
        inks = [page.colour(system) if raised else theme.muted for system in rows["system"]]
        style: dict[str, Any] = {"color": inks, "alpha": 1 if single else PALE, "label": rung}
        lanes.axes.barh(y, np.nan_to_num(change), BAR_PX, **style)
        if single:
            whiskers(lanes, y, low, high)
    for column, rung in enumerate(asides):
        for y, by in rows[["y", f"{measure}_{rung}"]].to_numpy(float):
            lanes.put(column, y, "at limit" if np.isnan(by) else scale.signed(by))


def _stat_lanes(page: Page, by: str) -> tuple[pd.DataFrame, list[Lane]]:
    """The rows in the order of their lanes, under a heading for each match-up and game."""
    frame, words, order, lanes = page.result.frame, page.words, list[Any](), list[Lane]()
    match_up, labels = page.match_ups(frame, None, MOST_STATS, varied(page, frame))
    for place, label in enumerate(labels):
        for system in words.systems:
            own = frame[(match_up == place) & (frame["system"] == system)]
            heading = f"{words.game(system)}: {label}" if label else words.game(system)
            names = [
                words.own(words.labels.get(stat) or capital(stat_name(system, stat)))
                + (" (derived)" if role == "derived" else "")
                for stat, role in zip(own["stat"], own["role"], strict=True)
            ]
            for each in page.order(names, own[by]):
                order.append(own.index[each])
                lanes.append(Lane(heading, names[each]))
    return frame.loc[order], lanes


def _rulings(page: Page) -> None:
    frame, words, scale = page.result.frame, page.words, Scale(page)
    moving = frame[frame["change"] != 0]
    rows = moving.head(MOST_RULINGS)
    count = f"Of the single changes tried, {len(moving) or 'none'} of {len(frame)} moved it."
    count += " Each bar is of the match-up that moves most." if len(rows) else ""
    count += f" The largest {len(rows)} are shown." if len(rows) < len(moving) else ""
    key = page.game_key() + noise_key(page) if len(rows) else []
    page.open(words.headline(), scale.subtitle(count), key)
    if rows.empty:
        names = [words.game(system) for system in words.systems]
        lanes = Lanes(page, [Lane("", name) for name in names], (-1, 1), scale.change_unit)
        lanes.axes.plot([0] * len(names), lanes.y, **dot(page.theme.muted))
        for y in lanes.y:
            value(lanes, 0, 0, y, "no ruling tried moves it", "unmoved")
        return

    names = [
        words.own(capital(ruling(page, switch, reading)))
        for switch, reading in zip(rows["switch"], rows["value"], strict=True)
    ]
    order = page.order(names, rows["change"])
    rows = rows.iloc[order]
    inks, flips = (
        list(map(page.colour, rows["system"])),
        rows["weapon_flips"] + rows["system_flips"],
    )
    lanes = Lanes(
        page,
        [Lane("", names[place], ink) for place, ink in zip(order, inks, strict=True)],
        scale.change_limits(rows[ends("change")], room=0.12),
        scale.change_unit,
        lane_px=lane_px(page),
        aside=["Rankings reversed"] if flips.any() else [],
    )
    change, low, high = scale.times * rows[ends("change")].to_numpy(float).T
    lanes.axes.barh(lanes.y, change, 13, color=inks)
    lanes.axes.axvline(0, color=page.theme.muted, lw=0.8)
    whiskers(lanes, lanes.y, low, high)
    keys = varied(page, frame)
    for place, row in enumerate(rows.to_dict("records")):
        by, where = scale.signed(row["change"]), words.label({key: row[key] for key in keys})
        choices = [f"{by} ({where})", by] if where else [by]
        value(lanes, min(low[place], 0), max(high[place], 0), lanes.y[place], *choices)
        if flips.iloc[place]:
            lanes.put(0, lanes.y[place], f"{flips.iloc[place]:,}")
