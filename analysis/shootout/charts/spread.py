"""Two kinds of doubt about each figure: the dice, and the rulings."""

from shootout.charts.axis import ends, of_figures
from shootout.charts.captions import ruling
from shootout.charts.lanes import Lanes, Row
from shootout.charts.page import Page, chart
from shootout.charts.rows import by_game, varied
from shootout.charts.theme import PALE, dot, square
from shootout.errors import InputError


@chart
def spread(page: Page) -> None:
    """A dot for each figure, on a bar of all that any one changed ruling makes of it."""
    if "spread" not in page.result.details:
        raise InputError("The spread chart is of rulings. Run sensitivity with vary='rules'.")
    frame, words, muted = page.result.details["spread"], page.words, page.theme.muted
    # The finding's own rows lack a game that had no ruling to try, but it has figures here.
    words.systems = [name for name in words.provenance["systems"] if name in set(frame["system"])]
    key = [("With our rulings", dot(muted)), ("With any one ruling changed", square(muted, PALE))]
    page.open(key=key + page.interval_key())

    quantity, frame = words.quantity(), frame.assign(width=frame["most"] - frame["least"])
    marks = [*ends(quantity.column), "least", "most"]
    aside = {"With our rulings": lambda row: quantity.text(row[quantity.column])}
    axis = of_figures(quantity, frame[marks], room=0.3)
    lanes = Lanes(page, by_game(page, frame, "width", keys=varied(page, frame)), axis, aside)
    for ink, own in lanes.rows.groupby("ink", sort=False):
        figure, low, high, least, most = own[marks].to_numpy(float).T
        lanes.axes.barh(own["y"], most - least, 12, least, color=ink, alpha=PALE)
        lanes.axes.plot(figure, own["y"], **dot(str(ink)))
        lanes.whiskers(own["y"], low, high)
    lanes.values(marks, lambda row: _wordings(page, row))


def _wordings(page: Page, row: Row) -> list[str]:
    """The longest first, which names the ruling that moves it furthest."""
    if not row["width"]:
        return ["no ruling tried moves it", "unmoved"]
    quantity = page.words.quantity()
    least, most = (quantity.text(row[end]) for end in ("least", "most"))
    span = f"{least} to {most}" if least != most else "barely moves"
    end = max("least", "most", key=lambda each: abs(row[each] - row[quantity.column]))
    switch, _, reading = row[f"{end}_by"].partition(" = ")
    return [f"{span} ({ruling(page, switch, reading)})", span]
