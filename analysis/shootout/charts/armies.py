"""The best lists for a budget, and how far each unit is from being in one."""

from operator import itemgetter
from typing import cast

import pandas as pd

from shootout.balance.armies.army import TAKEN
from shootout.charts.axis import CHANCE
from shootout.charts.lanes import Lanes
from shootout.charts.page import Page, chart
from shootout.charts.rows import by_heading, name_game
from shootout.charts.theme import Style
from shootout.results.finding import Finding
from shootout.results.words.terms import whole_percent


@chart
def lists(page: Page) -> None:
    """How often to bring each list, and how often its counter beats it."""
    rows = page.result.frame
    page.open("Under a list is its counter.", key=page.interval_key(), terms=False)
    under = [[f"Counter: {each}"] if each else [] for each in rows["counter"]]
    rows = _by_game(page, rows.assign(label=rows["army"], small_print=under), "pick_share")
    aside = {
        "Picked": lambda row: whole_percent(row["pick_share"]),
        "Counter wins": lambda row: whole_percent(row["counter_wins"]) if row["counter"] else "",
    }
    Lanes(page, rows, CHANCE._replace(unit="Picked"), aside).bars("pick_share")


@chart
def units(page: Page) -> None:
    """How the best list with each unit fares against a player who picks well."""
    rows = cast(Finding, page.result).details["units"].dropna(subset="win_rate")
    even: Style = {"color": page.theme.muted, "lw": 0.9, "ls": ":"}
    about = "A bar is for the best list that has the unit, against a player who picks well."
    page.open(about, key=[("Even", even), *page.interval_key()], terms=False)
    rows = _by_game(page, rows.assign(label=rows["fighter"].map(page.words.name)), "win_rate")
    lanes = Lanes(page, rows, CHANCE._replace(unit="Win rate"), {"Verdict": itemgetter("verdict")})
    lanes.axes.axvline(0.5, zorder=0.8, **even)
    lanes.rows.loc[lanes.rows["verdict"] != TAKEN, "ink"] = page.theme.muted
    lanes.bars("win_rate")
    lanes.bar_values("win_rate", lambda row: [whole_percent(row["win_rate"])])


def _by_game(page: Page, rows: pd.DataFrame, by: str) -> pd.DataFrame:
    if rows["system"].nunique() > 1:
        return by_heading(page, rows.assign(heading=rows["system"].map(page.words.game)), by)
    name_game(page, rows["system"].iloc[0])
    return by_heading(page, rows.assign(heading=""), by)
