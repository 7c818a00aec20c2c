"""The words that several of the studies' charts share."""

from collections.abc import Iterable

import pandas as pd

from shootout.charts.page import Page
from shootout.errors import unknown
from shootout.results.words.finding import Quantity
from shootout.results.words.terms import from_to, series, whole_percent

SAME = 1e-9  # exact chances that are closer than this differ only by rounding


def chance_of(page: Page, event: str) -> Quantity:
    names = list(page.result.frame.columns)
    events = [name[2:] for name in names if name.startswith("p_") and f"{name}_lo" in names]
    if event not in events:
        raise unknown("event", event, events)
    return page.words.quantity(event)


def subtitle(page: Page, *sentences: str) -> str:
    """What was asked, and then these."""
    return " ".join(filter(None, [page.words.asked(), *sentences]))


def intervals(page: Page, marks: str) -> str:
    """What the bands or whiskers are. An exact result has none."""
    return "" if page.result.exact else f"{marks} are 95% intervals, for {page.result.noise}."


def clocks(page: Page) -> str:
    found = page.result.cells.reindex(columns=["system", "clock"]).dropna().drop_duplicates()
    each = [f"{page.words.game(system)}: {clock}." for system, clock in found.to_numpy()]
    return " ".join(["Seconds are on each game's own clock.", *each])


def lacking(page: Page, systems: Iterable[object], where: str = "") -> str:
    games = [*dict.fromkeys(systems)]
    said = f"{series(map(page.words.game, games))}: not covered{where}, since "
    return said + page.words.why_not(games) if games else ""


def spread(chances: "pd.Series[float]") -> str:
    """From the least to the greatest: "8% to 40%"."""
    return from_to(whole_percent(chances.min()), whole_percent(chances.max()))


def first_to_last(chances: "pd.Series[float]") -> str:
    """For the end of a line: "40 to 8%"."""
    first, last = (whole_percent(chances.iloc[end]) for end in (0, -1))
    return last if first == last else f"{first[:-1]} to {last}"


def case(page: Page, row: "pd.Series[float]", but: str) -> str:
    """The row's match-up in brackets, if there are several."""
    label = page.words.label({key: row[key] for key in page.words.varied if key != but})
    return f" ({label})" if label else ""
