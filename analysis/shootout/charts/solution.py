"""Where along a stat the goal is met."""

import pandas as pd

from shootout.balance.solution import stretch
from shootout.charts.axis import Axis, ends, of_figures
from shootout.charts.lanes import Lanes
from shootout.charts.page import Page, chart
from shootout.charts.panels import Plot, band_key, panels
from shootout.charts.rows import by_game, match_ups, varied
from shootout.charts.theme import Style
from shootout.results.words.terms import capital, series

MAX_PANELS, MAX_MATCH_UPS, MAX_STRETCHES = 6, 150, 3
PANEL_PX = 150
BOLD: Style = {"lw": 4.5, "solid_capstyle": "butt"}
GOAL: Style = {"lw": 1, "ls": "--"}
ALPHAS = {"fits": 1.0, "undecided": 0.35}
VERDICTS = {"fits": "Meets the goal", "undecided": "Too close to tell"}


@chart
def solution(page: Page) -> None:
    """A few match-ups get their whole curves. More get only the stretches that meet the goal."""
    frame, words, keys = page.result.frame, page.words, varied(page, page.result.frame)
    match_up, labels = match_ups(page, frame, "least", MAX_MATCH_UPS, keys)
    verdicts = (verdict for verdict in VERDICTS if (frame["verdict"] == verdict).any())
    key = [(VERDICTS[v], {"color": page.theme.muted, "alpha": ALPHAS[v], **BOLD}) for v in verdicts]
    (low, high), unit = words.question["between"], capital(page.result.number(words))
    if page.result.told["whole"]:
        x = Axis(low - 0.5, high + 0.5, unit, whole=True)
    else:
        x = Axis(low, high, unit, log=0 < 10 * low <= high)
    if len(labels) > MAX_PANELS:
        page.open(key=key)
        _stretches(page, keys, x)
        return

    goal = "Goal", {"color": page.theme.ink, **GOAL}
    page.open(key=[*page.game_key(), *key, goal, *band_key(page)])
    scan = page.result.details["scan"]
    y = of_figures(words.quantity(), scan[[*ends("figure"), "aim"]])
    for place in panels(page, labels, min(len(labels), 2)):
        rows = frame[match_up == place]
        if rows["not_covered"].isna().any():
            _curves(Plot(page, x, y, PANEL_PX), scan.merge(rows[keys].head(1)) if keys else scan)
        for system, own in rows.groupby("system", sort=False):
            answer = f"{words.game(system)}: {_wordings(page, own)[0]}"
            page.paragraph(answer, gap=1, colour=page.colour(system))


def _curves(plot: Plot, scan: pd.DataFrame) -> None:
    page, axes = plot.page, plot.axes
    steps: Style = {"drawstyle": "steps-mid", "clip_on": False}
    for system, points in scan.groupby("system", sort=False):
        ink, x, y = page.colour(system), points["value"], points["figure"].astype(float)
        plot.curve(points, "value", "figure", color=ink, lw=1.2, label=system, **steps)
        axes.plot(x, points["aim"].astype(float), color=page.theme.ink, zorder=3, **GOAL, **steps)
        for verdict, alpha in ALPHAS.items():
            met = y.where(points["verdict"] == verdict)
            axes.plot(x, met, color=ink, alpha=alpha, **BOLD, **steps)
            alone = met.where(met.shift(1).isna() & met.shift(-1).isna())
            axes.plot(x, alone, "s", color=ink, alpha=alpha, ms=4.5, clip_on=False)


def _stretches(page: Page, keys: list[str], x: Axis) -> None:
    frame, half = page.result.frame, 0.5 * x.whole
    frame = frame.assign(curve=frame.groupby(["system", *keys], sort=False, dropna=False).ngroup())
    lanes = Lanes(page, by_game(page, frame.drop_duplicates("curve"), "least", keys=keys), x)
    for curve, y, ink in lanes.rows[["curve", "y", "ink"]].to_numpy():
        own = frame[frame["curve"] == curve]
        if own["least"].isna().all():
            lanes.remark(y, *_wordings(page, own))
            continue
        spans = own[["least", "most"]].add([-half, half]).to_numpy(float)
        for span, alpha in zip(spans, own["verdict"].map(ALPHAS), strict=True):
            lanes.axes.plot(span, [y, y], color=ink, alpha=alpha, marker="|", ms=4.5, **BOLD)
        lanes.value(y, [*spans.flat], _wordings(page, own))


def _wordings(page: Page, rows: pd.DataFrame) -> list[str]:
    """One game's answer in one match-up, the longest first."""
    first = rows.iloc[0]
    if first["verdict"] == "not covered":
        return ["no rule or stats for it"]
    if first["verdict"] == "nothing fits":
        nearest = (
            f"{page.words.quantity().text(first['figure_at_nearest'])}, at {first['nearest']:g}"
        )
        return [f"not met at these values; the nearest is {nearest}", "not met here"]
    fits = rows[rows["verdict"] == "fits"]
    met = "met at" if len(fits) else "perhaps met at"
    spans = [stretch(row) for row in (fits if len(fits) else rows).to_dict("records")]
    short = spans[0] + (" and more" if spans[1:] else "")
    every = short if len(spans) > MAX_STRETCHES else series(spans, "or")
    return [f"{met} {every}", short if len(fits) else f"{short}?"]
