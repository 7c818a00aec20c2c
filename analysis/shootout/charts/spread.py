"""Two kinds of doubt about each figure: the dice, and the rulings."""

from collections.abc import Mapping
from typing import Any

from shootout.charts.figures import (
    PALE,
    Scale,
    clear_corner,
    dot,
    ends,
    lane_px,
    noise_key,
    ruling,
    value,
    varied,
    whiskers,
)
from shootout.charts.lanes import Lanes
from shootout.charts.page import Key, Page, chart
from shootout.errors import InputError

MOST_MATCH_UPS = 150


@chart
def spread(page: Page) -> None:
    """A dot for each figure, on a bar of all that any one changed ruling makes of it."""
    if "spread" not in page.result.details:
        raise InputError("The spread chart is of rulings. Run sensitivity with vary='rules'.")
    frame, scale, muted = page.result.details["spread"], Scale(page), page.theme.muted
    # The finding's own rows lack a game that had no ruling to try, but it has figures here.
    page.words.systems = [s for s in page.words.made["systems"] if s in set(frame["system"])]
    key = [
        Key("With our rulings", dot(muted)),
        Key("With any one ruling changed", {"color": muted, "alpha": PALE}),
    ]
    page.open(page.words.headline(), scale.subtitle(), key + noise_key(page))

    marks = [*ends(scale.column), "least", "most"]
    lanes, rows = Lanes.of_games(
        page,
        frame.assign(width=frame["most"] - frame["least"]),
        "width",
        scale.limits(frame[marks], room=0.3),
        scale.unit,
        most=MOST_MATCH_UPS,
        keys=varied(page, frame),
        ticks=scale.ticks,
        lane_px=lane_px(page),
        aside=["With our rulings"],
    )
    clear_corner(lanes)
    for system, own in rows.groupby("system", sort=False):
        figure, low, high, least, most = scale.times * own[marks].to_numpy(float).T
        lanes.axes.barh(own["y"], most - least, 12, least, color=page.colour(system), alpha=PALE)
        lanes.axes.plot(figure, own["y"], **dot(page.colour(system)))
        whiskers(lanes, own["y"], low, high)
    for row in rows.to_dict("records"):
        places = [scale.times * row[mark] for mark in marks]
        value(lanes, min(places), max(places), row["y"], *_told(scale, row))
        lanes.put(0, row["y"], scale.text(row[scale.column]))


def _told(scale: Scale, row: Mapping[Any, Any]) -> list[str]:
    """The longest first, which names the ruling that moves it furthest."""
    if not row["width"]:
        return ["no ruling tried moves it", "unmoved"]
    least, most = (scale.text(row[end]) for end in ("least", "most"))
    span = f"{least} to {most}" if least != most else "barely moves"
    end = max("least", "most", key=lambda each: abs(row[each] - row[scale.column]))
    switch, _, reading = row[f"{end}_by"].partition(" = ")
    return [f"{span} ({ruling(scale.page, switch, reading)})", span]
