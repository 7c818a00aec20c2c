"""What each member of a party adds to it, beside what each candidate would."""

from shootout.balance.roles import NOBODY
from shootout.charts.axis import ends, of_changes
from shootout.charts.lanes import Lanes, Row
from shootout.charts.page import Page, chart
from shootout.charts.rows import by_heading, check_room
from shootout.charts.theme import PALE, square
from shootout.results.finding import case_in_words
from shootout.results.words.terms import capital

MAX_BARS = 150


@chart
def places(page: Page) -> None:
    """Under each member's place, a bar for what each who might fill it adds."""
    words, rows, quantity = page.words, page.result.frame, page.words.quantity()
    rows = rows[rows["fighter"] != NOBODY].dropna(subset="adds")
    check_room(len(rows), MAX_BARS, "bars")

    def heading(row: Row) -> str:
        where = f", {case_in_words(words, row)}" * bool(words.varied or words.systems[1:])
        return capital(f"{words.name(row['replaces'])}'s place{where}")

    headings = [*map(heading, rows.to_dict("records"))]
    rows = rows.assign(heading=headings, label=[*map(words.name, rows["fighter"])])
    ink = page.theme.muted if words.systems[1:] else page.colour(words.systems[0])
    key = [("The member", square(ink)), ("A candidate", square(ink) | {"alpha": PALE})]
    has_candidates = (rows["fighter"] != rows["replaces"]).any()
    page.open(key=key * bool(has_candidates) + page.interval_key())
    axis = of_changes(quantity, rows[ends("adds")], room=0.02)
    gain = "Gain" if page.result.told["better"] > 0 else "Fall"
    axis = axis._replace(unit=f"{axis.unit.replace('Change', gain, 1)}, over an empty place")
    column = page.result.told["column"]
    aside = {capital(quantity.term.heading): lambda row: quantity.text(row[column])}
    lanes = Lanes(page, by_heading(page, rows, "adds"), axis, aside, lane_px=20)
    every = lanes.rows
    for is_own, own in every.groupby(every["fighter"] == every["replaces"]):
        lanes.rows = own
        lanes.bars("adds", alpha=1 if is_own else PALE)
