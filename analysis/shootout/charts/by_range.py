"""How a chance falls off with range."""

from shootout.charts.axis import Axis, of_chances
from shootout.charts.captions import chance_of, first_to_last, say_gaps, span
from shootout.charts.page import Page, chart
from shootout.charts.panels import ENDS_PX, Plot, band_key, by_match_up
from shootout.errors import InputError
from shootout.results.words import Quantity
from shootout.spelling import option_text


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
    page.open(
        "Every attack is taken to hit." if result.per_hit else "",
        "Range is on a log scale." if by_ratio else "",
        "The figures are from nearest to farthest.",
        key=page.game_key(page.game_line) + band_key(page),
        title=_finding(page, chance),
        measure=event,
    )
    x = Axis(ranges[0], ranges[-1], "range (m)", marks={m: f"{m:g}" for m in ranges}, log=by_ratio)
    y = of_chances(frame[f"{chance.column}_hi"])
    for cells in by_match_up(page, frame, chance.column, "range_m"):
        Plot(page, x, y, right=ENDS_PX).game_lines(cells, "range_m", chance.column, first_to_last)
        say_gaps(page, cells, chance.column)


def _finding(page: Page, chance: Quantity) -> str:
    rows = page.result.frame.dropna(subset=chance.column)
    if rows["range_m"].nunique() < 2:
        return ""
    ends = rows["range_m"].min(), rows["range_m"].max()
    near, far = (span(rows.loc[rows["range_m"] == end, chance.column]) for end in ends)
    if near == far:
        return f"The {chance.term.words} is {near}, at {ends[1]:g} m as at {ends[0]:g} m"
    return f"The {chance.term.words} is {near} at {ends[0]:g} m, and {far} at {ends[1]:g} m"
