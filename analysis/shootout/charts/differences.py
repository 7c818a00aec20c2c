"""Each figure before and after one change."""

from shootout.charts.axis import of_figures
from shootout.charts.captions import signed
from shootout.charts.lanes import Lanes, Row, dumbbell_key
from shootout.charts.page import Page, chart
from shootout.charts.rows import by_game, varied
from shootout.results.words import Quantity


@chart
def differences(page: Page) -> None:
    """A ring before the change and a dot after it, for each game and match-up."""
    frame, quantity = page.result.frame, page.words.quantity()
    page.open(key=dumbbell_key(page, page.theme.muted, *_sides(page)))

    def change(row: Row) -> str:
        return "unsure" if row["verdict"] == "undecided" else signed(quantity, row["difference"])

    frame = frame.astype(dict.fromkeys(["before", "after", "difference"], float))
    # The interval is the change's, so it is measured from the ring.
    frame["after_lo"] = (frame["before"] + frame["difference_lo"]).clip(
        min(frame["after"].min(), 0)
    )
    frame["after_hi"] = frame["before"] + frame["difference_hi"]
    marks = ["before", "after", "after_lo", "after_hi"]
    rows = by_game(page, frame, "difference", keys=varied(page, frame))
    aside = {"Change, points" if quantity.is_chance else "Change": change}
    lanes = Lanes(page, rows, of_figures(quantity, frame[marks], room=0.3), aside)
    lanes.dumbbells("before", "after")
    lanes.values(marks, lambda row: _wordings(quantity, row))


def _sides(page: Page) -> tuple[str, str]:
    question = page.words.question
    if (key := question["change"]) in ("rule", "set"):
        return "Before", "After"
    before, after = (page.words.phrase(key, each) for each in question[key])
    return f"Before: {before}", f"After: {after}"


def _wordings(quantity: Quantity, row: Row) -> list[str]:
    """The longest first. Where nothing changes, it gives what reason the figures show."""
    before, after = quantity.text(row["before"]), quantity.text(row["after"])
    if row["difference"]:
        both = f"{before} to {after}" if before != after else f"about {before}"
        return [f"{both}, no sure change", both] if row["verdict"] == "undecided" else [both]
    if row["verdict"] == "undecided":
        why = "no trial went differently" if not row["differed"] else "gains and losses cancel"
        return [f"{before}: {why}", before]
    why = ""
    if quantity.is_chance and row["before"] in (0, 1):
        why = ": it is certain either way" if row["before"] else ": it cannot happen either way"
    return [f"{before}, no change{why}", f"{before}, no change", before]
