"""Where along a stat the goal is met."""

from typing import Any

import pandas as pd

from shootout.balance.solve import stretch
from shootout.charts.figures import Scale, ends, lane_px, value, varied
from shootout.charts.lanes import TICK_ROOM, Lanes
from shootout.charts.page import Key, Page, chart
from shootout.charts.plane import Axis, Plane, columns, write
from shootout.results.words.terms import capital, series

MOST_PANELS, MOST_MATCH_UPS, MOST_STRETCHES = 6, 150, 3
PANEL_PX = 150
BAND = 0.15
BOLD: dict[str, Any] = {"lw": 4.5, "solid_capstyle": "butt"}
GOAL: dict[str, Any] = {"lw": 1, "ls": "--"}
ALPHAS = {"fits": 1.0, "undecided": 0.35}
VERDICTS = {"fits": "Meets the goal", "undecided": "Too close to tell"}


@chart
def solution(page: Page) -> None:
    """A few match-ups get their whole curves. More get only the stretches that meet the goal."""
    frame, words, scale = page.result.frame, page.words, Scale(page)
    keys = varied(page, frame)
    match_up, labels = page.match_ups(frame, "least", MOST_MATCH_UPS, keys)
    curves = len(labels) <= MOST_PANELS
    key = page.game_key() if curves else []
    for verdict, alpha in ALPHAS.items():
        if (frame["verdict"] == verdict).any():
            key.append(Key(VERDICTS[verdict], {"color": page.theme.muted, "alpha": alpha, **BOLD}))
    key += [Key("Goal", {"color": page.theme.ink, **GOAL})] if curves else []
    if curves and not words.made["exact"]:
        key.append(Key("Margin for luck", {"color": page.theme.muted, "alpha": BAND}))
    page.open(words.headline(), scale.subtitle(), key)

    low, high = words.question["between"]
    if page.result.told["whole"]:
        x = Axis(low - 0.5, high + 0.5, whole=True)
    else:
        x = Axis(low, high, log=0 < 10 * low <= high)
    unit = capital(words.parameter(words.question["vary"]))
    if not curves:
        _stretches(page, scale, keys, x, unit)
        return

    scan = page.result.details["scan"]
    y = Axis(*scale.limits(scan[[*ends("figure"), "aim"]]), scale.ticks)
    spans = columns(page, 1 if page.narrow or len(labels) == 1 else 2)
    for first in range(0, len(labels), len(spans)):
        panels, top, bottoms = list(enumerate(spans, first))[: len(labels) - first], page.top, []
        for place, span in panels:
            page.top = top
            write(page, span, labels[place], bold=True)
            bottoms.append(page.top)
        top = max(bottoms)  # so that the panels of a row are level
        for place, span in panels:
            page.top, rows = top, frame[match_up == place]
            if rows["not_covered"].isna().any():
                plane = Plane(page, span, PANEL_PX, x, y, (unit, scale.unit))
                _curves(plane, scale, scan.merge(rows[keys].head(1), on=keys) if keys else scan)
            for system, own in rows.groupby("system", sort=False):
                answer = f"{words.game(system)}: {_told(scale, own)[0]}"
                write(page, span, answer, colour=page.colour(system))
            bottoms.append(page.top)
        page.top = max(bottoms) + 10


def _curves(plane: Plane, scale: Scale, scan: pd.DataFrame) -> None:
    page, axes = plane.page, plane.axes
    steps: dict[str, Any] = {"drawstyle": "steps-mid", "clip_on": False}
    for system, points in scan.groupby("system", sort=False):
        ink, x = page.colour(system), plane.x.at(points["value"])
        y, low, high, aim = (
            scale.times * points[c].astype(float) for c in (*ends("figure"), "aim")
        )
        axes.fill_between(x, low, high, color=ink, alpha=BAND, lw=0, step="mid")
        axes.plot(x, y, color=ink, lw=1.2, label=str(system), **steps)
        axes.plot(x, aim, color=page.theme.ink, zorder=3, **GOAL, **steps)
        for verdict, alpha in ALPHAS.items():
            met = y.where(points["verdict"] == verdict)
            axes.plot(x, met, color=ink, alpha=alpha, **BOLD, **steps)
            alone = met.where(met.shift(1).isna() & met.shift(-1).isna())
            axes.plot(x, alone, "s", color=ink, alpha=alpha, ms=4.5, clip_on=False)


def _stretches(page: Page, scale: Scale, keys: list[str], x: Axis, unit: str) -> None:
    frame = page.result.frame
    frame = frame.assign(curve=frame.groupby(["system", *keys], sort=False, dropna=False).ngroup())
    firsts = frame.drop_duplicates("curve")
    lanes, rows = Lanes.of_games(
        page, firsts, "least", x.limits, unit, keys=keys, lane_px=lane_px(page)
    )
    lanes.axes.set_xticks(*x.ticks((lanes.right - lanes.left) / TICK_ROOM))
    half = 0.5 if x.whole else 0
    for curve, y in lanes.not_covered(rows)[["curve", "y"]].to_numpy():
        own = frame[frame["curve"] == curve]
        if own["least"].isna().all():
            lanes.remark(y, *_told(scale, own))
            continue
        for row in own.to_dict("records"):
            ink, alpha = page.colour(row["system"]), ALPHAS[row["verdict"]]
            span = x.at([row["least"] - half, row["most"] + half])
            lanes.axes.plot(span, [y, y], color=ink, alpha=alpha, marker="|", ms=4.5, **BOLD)
        start, end = x.at([own["least"].min() - half, own["most"].max() + half])
        value(lanes, start, end, y, *_told(scale, own))


def _told(scale: Scale, rows: pd.DataFrame) -> list[str]:
    """One game's answer in one match-up, the longest wording first."""
    first = rows.iloc[0]
    if first["verdict"] == "not covered":
        return ["no rule or stats for it"]
    if first["verdict"] == "nothing fits":
        nearest = f"{scale.text(first['figure_at_nearest'])}, at {first['nearest']:g}"
        return [f"not met at these values; the nearest is {nearest}", "not met here"]
    fits = rows[rows["verdict"] == "fits"]
    met = "met at" if len(fits) else "perhaps met at"
    spans = [stretch(row) for row in (fits if len(fits) else rows).to_dict("records")]
    short = spans[0] + (" and more" if spans[1:] else "")
    every = short if len(spans) > MOST_STRETCHES else series(spans, "or")
    return [f"{met} {every}", short if len(fits) else f"{short}?"]
