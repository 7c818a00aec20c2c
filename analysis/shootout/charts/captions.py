"""The words that several charts share."""

import pandas as pd

from shootout.charts.page import Page
from shootout.errors import unknown
from shootout.results.words import Quantity
from shootout.results.words.terms import from_to, whole_percent

SAME = 1e-9  # exact chances that are closer than this differ only by rounding


def chance_of(page: Page, event: str) -> Quantity:
    names = list(page.result.frame.columns)
    events = [name[2:] for name in names if name.startswith("p_") and f"{name}_lo" in names]
    if event not in events:
        raise unknown("event", event, events)
    return page.words.quantity(event)


def clocks(page: Page) -> str:
    return str(page.result.clocks().labelled(page.words.note_labels))


def say_gaps(page: Page, cells: pd.DataFrame, column: str, why: bool = True) -> None:
    """Under a panel: which games lack that figure."""
    gaps = cells[column].isna().groupby(cells["system"], sort=False, observed=True)
    if games := [str(system) for system, lacks in gaps.any().items() if lacks]:
        where = "" if gaps.all()[games].all() else " where there is no mark"
        reason = f", since {page.words.why_not(games)}" if why else ". The result's notes say why."
        said = f"{page.words.games(games)}: not covered{where}{reason}"
        page.small(said, colour=page.theme.muted, style="italic")


def span(chances: "pd.Series[float]") -> str:
    """From the least to the greatest: "8% to 40%"."""
    return from_to(whole_percent(chances.min()), whole_percent(chances.max()))


def first_to_last(chances: "pd.Series[float]") -> str:
    """For the end of a line: "40 to 8%"."""
    first, last = (whole_percent(chances.dropna().iloc[end]) for end in (0, -1))
    return last if first == last else f"{first[:-1]} to {last}"


def signed(quantity: Quantity, change: float) -> str:
    if (size := quantity.change(change)).startswith("<"):
        return "near 0"
    return ("+" if change > 0 else "\N{MINUS SIGN}" if change else "") + size


def case(page: Page, row: "pd.Series[float]", but: str) -> str:
    """The row's match-up in brackets, if there are several."""
    label = page.words.label({key: row[key] for key in page.words.varied if key != but})
    return f" ({label})" if label else ""
