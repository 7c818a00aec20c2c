"""How many attacks it takes to drop someone."""

import numpy as np

from shootout.charts.axis import Axis
from shootout.charts.captions import clocks
from shootout.charts.lanes import Lanes, Row
from shootout.charts.page import Page, chart
from shootout.charts.rows import by_game
from shootout.charts.theme import ink_on
from shootout.errors import unknown
from shootout.results.words.terms import DROP, amount, series, whole_percent

UNITS = {"attacks": "attacks", "rounds": "rounds fired", "seconds": "seconds"}
MAX_EVEN_RATIO = 40  # of the longest fight to the shortest. Past it, one would squash the rest


@chart
def shots(page: Page, by: str = "attacks") -> None:
    """The median "attacks", "rounds" or "seconds", on a bar from 10 to 90% of fights."""
    said, counts = about_medians(page, by), page.result.rows(by)
    low, median, high = (f"{name}_{by}" for name in ("p10", "median", "p90"))
    frame = page.result.frame.assign(
        **page.result.percentile(low, counts[counts["value"] > 0], 0.1)
    )
    endless = (frame[high].isna() & frame["not_covered"].isna()).any()
    fell = ", or in which the attacker fell first" * bool(frame["p_attacker_falls"].any())
    page.open(
        "The number is the median, and the bar runs from 10% to 90% of fights.",
        f"An arrow, or ∞, is for fights still going after {cap(page)}{fell}." if endless else "",
        *said,
        measure=by,
    )

    def middle_80(row: Row) -> str:
        ends = ("∞" if np.isnan(row[end]) else amount(row[end]) for end in (low, high))
        return "\N{EN DASH}".join(dict.fromkeys(ends))

    figures = frame[[low, median, high]].to_numpy(float)
    least, most = np.nanmin(figures, initial=1), np.nanmax(figures, initial=2)
    axis, edge = Axis(-0.07 * most, 1.15 * most, UNITS[by], whole=by != "seconds"), 1.1 * most
    if (ratio := most / least) > MAX_EVEN_RATIO:
        axis = Axis(
            least / ratio**0.07, most * ratio**0.15, f"{UNITS[by]}, on a log scale", log=True
        )
        edge = most * ratio**0.1
    ranked = frame.assign(rank=frame[median].fillna(2 * most).where(frame["not_covered"].isna()))
    lanes = Lanes(
        page, by_game(page, ranked, "rank", 300), axis, {"10% to 90%": middle_80}, lane_px=20
    )
    for row in lanes.rows.to_dict("records"):
        y, ink = row["y"], row["ink"]
        if np.isnan(row[median]):
            lanes.remark(y, *_why_endless(row))
            continue
        last = edge if np.isnan(row[high]) else row[high]
        lanes.axes.barh(y, last - row[low], 8, row[low], color=ink, alpha=0.4)
        if np.isnan(row[high]):
            lanes.axes.plot(edge, y, ">", color=ink, ms=7, clip_on=False)
        pill = {"boxstyle": "round,pad=0.22", "fc": ink, "lw": 0}
        style = {"colour": ink_on(ink), "ha": "center", "bbox": pill}
        page.text(lanes.px(row[median]), y, amount(row[median]), page.size - 1, True, **style)


def _why_endless(row: Row) -> tuple[str, str]:
    never, falls = whole_percent(row["p_never"]), whole_percent(row["p_attacker_falls"])
    if row["p_attacker_falls"] > row["p_never"]:
        return f"the attacker falls first in {falls}", f"{falls} fall first"
    return f"{never} of fights never end", f"{never} never end"


def about_medians(page: Page, by: str) -> list[str]:
    """What any chart of the length of fights must say."""
    if by not in UNITS:
        raise unknown("measure of a fight", by, UNITS)
    frame, median = page.result.frame, f"median_{by}"
    is_open = (frame[median].notna() & frame[f"{median}_hi"].isna()).any()
    return [
        DROP if page.words.shared.get("until") == "down" else "",
        clocks(page) if by == "seconds" else "",
        "The luck of the dice leaves some medians with no upper bound." if is_open else "",
    ]


def cap(page: Page) -> str:
    caps = sorted(page.result.cells["max_attacks"].unique().astype(int))
    return f"{series(caps, 'or')} attacks"
