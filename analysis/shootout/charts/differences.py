"""Each figure before and after one change."""

from collections.abc import Mapping
from typing import Any

from shootout.charts.figures import (
    Scale,
    clear_corner,
    dot,
    lane_px,
    noise_key,
    value,
    varied,
    whiskers,
)
from shootout.charts.lanes import Lanes
from shootout.charts.page import Key, Page, chart

MOST_MATCH_UPS = 150


@chart
def differences(page: Page) -> None:
    """A ring before the change and a dot after it, for each game and match-up."""
    frame, scale, theme = page.result.frame, Scale(page), page.theme
    first, second = _sides(page)
    key = [Key(first, dot(theme.muted, theme.paper)), Key(second, dot(theme.muted))]
    page.open(page.words.headline(), scale.subtitle(), key + noise_key(page))

    # The interval is the change's, so it is measured from the ring.
    frame = frame.astype(dict.fromkeys(["before", "after", "difference"], float))
    frame = frame.assign(
        low=frame["before"] + frame["difference_lo"], high=frame["before"] + frame["difference_hi"]
    )
    marks = ["before", "after", "low", "high"]
    lanes, rows = Lanes.of_games(
        page,
        frame,
        "difference",
        scale.limits(frame[marks].clip(lower=min(frame["after"].min(), 0)), room=0.3),
        scale.unit,
        most=MOST_MATCH_UPS,
        keys=varied(page, frame),
        ticks=scale.ticks,
        lane_px=lane_px(page),
        aside=["Change, points" if scale.quantity.is_chance else "Change"],
    )
    clear_corner(lanes)
    rows = lanes.not_covered(rows)
    for system, own in rows.groupby("system", sort=False):
        ink, y = page.colour(system), own["y"]
        before, after, low, high = scale.times * own[marks].to_numpy(float).T
        lanes.axes.hlines(y, before, after, color=ink, lw=2)
        lanes.axes.plot(before, y, label="before", **dot(ink, theme.paper))
        lanes.axes.plot(after, y, label="after", **dot(ink))
        whiskers(lanes, y, low, high)
    for row in rows.to_dict("records"):
        places = [scale.times * row[mark] for mark in marks]
        value(lanes, min(places), max(places), row["y"], *_told(scale, row))
        unsure = row["verdict"] == "undecided"
        lanes.put(0, row["y"], "unsure" if unsure else scale.signed(row["difference"]))


def _sides(page: Page) -> tuple[str, str]:
    question = page.words.question
    if (key := question["change"]) in ("rule", "set"):
        return "Before", "After"
    before, after = (page.words.phrase(key, each) for each in question[key])
    return f"Before: {before}", f"After: {after}"


def _told(scale: Scale, row: Mapping[Any, Any]) -> list[str]:
    """The longest first. Where nothing changes, it gives what reason the figures show."""
    before, after = scale.text(row["before"]), scale.text(row["after"])
    if row["difference"]:
        both = f"{before} to {after}" if before != after else f"about {before}"
        return [f"{both}, no sure change", both] if row["verdict"] == "undecided" else [both]
    if row["verdict"] == "undecided":
        why = "no trial went differently" if not row["differed"] else "gains and losses cancel"
        return [f"{before}: {why}", before]
    why = ""
    if scale.quantity.is_chance and row["before"] in (0, 1):
        why = ": it is certain either way" if row["before"] else ": it cannot happen either way"
    return [f"{before}, no change{why}", f"{before}, no change", before]
