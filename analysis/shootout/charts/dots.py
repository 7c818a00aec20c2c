"""Several games in one lane, each as a dot under its figure."""

import pandas as pd

from shootout.catalogue import Spec, checked
from shootout.charts.axis import ends, of_figures
from shootout.charts.lanes import Lanes, Row
from shootout.charts.lettering import apart, width_px
from shootout.charts.page import Page, chart
from shootout.charts.rows import match_ups, varied
from shootout.results.words import Quantity
from shootout.results.words.terms import series

DOTS_PX = 34
TOP = Spec("", int, least=1, most=150)


@chart
def gaps(page: Page, top: int = 15) -> None:
    """Each game's figure on one line, for the `top` match-ups with the widest gaps."""
    frame, words, quantity = page.result.frame, page.words, page.words.quantity()
    rows, column = frame.head(int(checked(TOP, top, "top"))), quantity.column
    some = f"The widest {len(rows)} of {len(frame):,} match-ups." * (len(frame) > len(rows))
    page.open(some, key=page.game_key(page.game_dot))

    def size(row: Row) -> str:
        return quantity.change(row["gap"]) if row["gap_lo"] > 0 or not row["gap"] else "unsure"

    place, labels = match_ups(page, rows, "gap", len(rows), varied(page, frame) or ["weapon"])
    rows = rows.assign(label=place.map(labels.__getitem__)).iloc[place.argsort()]
    figures = pd.concat(
        rows[ends(f"{column}_{system}")].set_axis(ends(column), axis=1).assign(system=system)
        for system in words.systems
    ).astype(dict.fromkeys(ends(column), float))
    axis = of_figures(quantity, figures[ends(column)])
    aside = {"Gap, points" if quantity.is_chance else "Gap": size}
    lanes = Lanes(page, rows[["label", "gap", "gap_lo"]], axis, aside, lane_px=DOTS_PX)
    game_dots(lanes, quantity, figures.join(lanes.rows["y"]).assign(hollow=False))
    pairs = page.result.details["agreement"].dropna().to_dict("records")
    if taus := [f"{words.games([p['system'], p['other']])}, {p['tau']:.2f}" for p in pairs]:
        agreement = "How alike they order the weapons, from 1 (the same) to -1 (reversed)"
        page.small(f"{agreement}: {'; '.join(taus)}.")


def game_dots(lanes: Lanes, quantity: Quantity, rows: pd.DataFrame) -> None:
    """The rows have `y`, `system`, `hollow`, and the figure with its interval."""
    page, name, systems = lanes.page, quantity.column, lanes.page.words.systems
    rows = rows.dropna(subset=name)
    spans = rows.groupby("y")[name].agg(["min", "max"])
    lanes.axes.hlines(spans.index + 6, spans["min"], spans["max"], color=page.theme.faint, lw=4)
    for place, system in enumerate(systems):
        own = rows[rows["system"] == system]
        y = own["y"].to_numpy() + 6 + 7 / len(systems) * (place - (len(systems) - 1) / 2)
        x, low, high = own[ends(name)].to_numpy(float).T
        lanes.axes.hlines(y, low, high, color=page.colour(system), lw=0.9)
        for hollow in (True, False):
            which = (own["hollow"] == hollow).to_numpy()
            style = page.game_dot(system, hollow=hollow)
            lanes.axes.plot(x[which], y[which], label=system, **style)
    size = page.size - 1
    rows = rows.assign(text=rows[name].map(quantity.text))
    rows["width"] = [width_px(text, size) + 4 for text in rows["text"]]
    for _, lane in rows.sort_values(name, kind="stable").groupby("y"):
        lane = lane if lane["width"].sum() <= lanes.right - lanes.left else lane.iloc[[0, -1]]
        wanted = [*lanes.px(lane[name])]
        places = apart(wanted, [*lane["width"]], lanes.left - 5, lanes.right + 5)
        for x, (y, text, system) in zip(places, lane[["y", "text", "system"]].values, strict=True):
            page.text(x, y - 7, text, size, colour=page.colour(system), ha="center")
    page.top += 6
    missing = (each for each in systems if (rows["system"] == each).sum() < len(lanes.rows))
    if games := series(map(page.words.game, missing), "or"):
        page.small(f"A dot is missing where {games} had no rule or stats for it.")
