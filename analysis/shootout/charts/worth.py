"""What an option is worth to good players, and what a member is worth to a party."""

import pandas as pd

from shootout.balance.roles import NOBODY
from shootout.balance.tactics.finding import option_name
from shootout.charts.axis import Axis, ends, of_changes
from shootout.charts.lanes import Lanes, Row
from shootout.charts.page import Page, chart
from shootout.charts.rows import by_heading, check_room
from shootout.charts.theme import PALE, square
from shootout.notes import listed
from shootout.results.finding import case_in_words
from shootout.results.words.terms import capital, whole_percent

MAX_BARS, MAX_UNUSED = 150, 16


@chart
def ban_costs(page: Page) -> None:
    """A bar for what each option's ban costs, beside how often the option is taken."""
    rows = page.result.options.dropna(subset="ban_cost")
    rows = rows.assign(
        heading=[capital(page.result.whose(page.words, row)) for row in rows.to_dict("records")],
        label=[*map(option_name, rows["choice"], rows["option"])],
    )
    is_used = (rows["share"] > 0) | (rows["ban_cost"] != 0)
    rows, unused = rows[is_used], rows[~is_used]
    check_room(len(rows), MAX_BARS, "options")
    rows = rows.assign(group=pd.factorize(rows["heading"])[0])
    rows = rows.sort_values(["group", "ban_cost", "share"], ascending=[True, False, False])
    rows[ends("ban_cost")] *= 100
    figures = rows[ends("ban_cost")].to_numpy(float)
    axis = Axis(figures.min(initial=0), 1.02 * figures.max(initial=5), "Cost of a ban, in points")
    page.open(key=page.interval_key())
    aside = {"Cost": _cost, "Taken": lambda row: whole_percent(row["share"])}
    Lanes(page, rows, axis, aside, lane_px=20).bars("ban_cost")
    page.top += 6
    for heading, own in unused.groupby("heading", sort=False):
        page.small(
            f"Never taken by {heading[0].lower()}{heading[1:]}: {listed(own['label'], MAX_UNUSED)}."
        )


def _cost(row: Row) -> str:
    return f"{row['ban_cost']:z.1f}".replace("-", "\N{MINUS SIGN}")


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
    key = [("The member", square(page.key_ink)), ("A candidate", square(page.key_ink, PALE))]
    has_candidates = (rows["fighter"] != rows["replaces"]).any()
    page.open(key=key * bool(has_candidates) + page.interval_key())
    gain = "Gain" if page.result.told["better"] > 0 else "Fall"
    axis = of_changes(quantity, rows[ends("adds")], 0.02, gain)
    axis = axis._replace(unit=f"{axis.unit}, over an empty place")
    column = page.result.told["column"]
    aside = {capital(quantity.term.heading): lambda row: quantity.text(row[column])}
    lanes = Lanes(page, by_heading(page, rows, "adds"), axis, aside, lane_px=20)
    every = lanes.rows
    for is_own, own in every.groupby(every["fighter"] == every["replaces"]):
        lanes.rows = own
        lanes.bars("adds", alpha=1 if is_own else PALE)
