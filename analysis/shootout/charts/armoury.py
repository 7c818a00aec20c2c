"""A whole list: how strong each entry is, which to bring, its fair price, and what changes do."""

from operator import itemgetter
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.colors import to_rgba

from shootout.balance.armies.army import TAKEN
from shootout.balance.armoury.finding import LISTED, RULES, before_and_after, change, value
from shootout.balance.armoury.rebalance_words import figure, reached
from shootout.catalogue import Spec, checked
from shootout.charts.axis import CHANCE, Axis, ends, extent
from shootout.charts.lanes import Lanes, Row, dumbbell_key
from shootout.charts.page import Page, chart
from shootout.charts.rows import under_games
from shootout.charts.theme import PALE, Style, square
from shootout.notes import listed
from shootout.results.words.terms import capital, whole_percent

TOP = Spec("", int, least=1, most=300)
MAX_UNDER_A_NAME, MAX_LISTED = 4, 20  # changes
WIN_RATE = CHANCE._replace(unit="Win rate")
HARDEST = "best win rate in any situation, against its hardest rival"


@chart
def standings(page: Page, top: int = 60) -> None:
    """A bar for each entry's win rate, with the `top` strongest in each game."""
    rows, some = _top(page.result.entries(), "win_rate", top, "strongest")
    ink = page.key_ink
    key = [("Picked by players who pick well", square(ink)), ("Never picked", square(ink, PALE))]
    about = "Under a name is its niche, the situation in which it is picked most."
    page.open(some, about, key=[*key, ("Even", _even(page)), *page.interval_key()])

    rows = rows.assign(is_picked=rows["niche"] != "none")
    rows["small_print"] = [[] if niche == "none" else [niche] for niche in rows["niche"]]
    high = min(rows["win_rate_hi"].max() + (0.22 if page.narrow else 0.12), 1)
    aside = {"Picked": lambda row: whole_percent(row["pick_share"]) * row["is_picked"]}
    rows = _by_tier(page, rows, "win_rate")
    lanes = Lanes(page, rows, WIN_RATE._replace(high=high), aside, lane_px=20)
    each = lanes.rows[["ink", "is_picked"]].to_numpy()
    _win_rates(lanes, color=[to_rgba(ink, 1 if picked else PALE) for ink, picked in each])


@chart
def units(page: Page) -> None:
    """How the best list with each unit fares against a player who picks well."""
    rows = page.result.details["units"].dropna(subset="win_rate")
    about = "A bar is for the best list that has the unit, against a player who picks well."
    page.open(about, key=[("Even", _even(page)), *page.interval_key()], terms=False)
    rows = under_games(page, rows.assign(label=rows["fighter"].map(page.words.name)), "win_rate")
    lanes = Lanes(page, rows, WIN_RATE, {"Verdict": itemgetter("verdict")})
    each = zip(lanes.rows["ink"], lanes.rows["verdict"] == TAKEN, strict=True)
    _win_rates(lanes, color=[to_rgba(ink, 1 if is_taken else PALE) for ink, is_taken in each])


def _win_rates(lanes: Lanes, **style: Any) -> None:
    lanes.axes.axvline(0.5, zorder=0.8, **_even(lanes.page))
    lanes.bars("win_rate", **style)
    lanes.bar_values("win_rate", lambda row: [whole_percent(row["win_rate"])])


def _even(page: Page) -> Style:
    return {"color": page.theme.muted, "lw": 0.9, "ls": ":"}


@chart
def lists(page: Page) -> None:
    """How often to bring each list, and how often its counter beats it."""
    rows = page.result.frame
    page.open("Under a list is its counter.", key=page.interval_key(), terms=False)
    under = [[f"Counter: {each}"] if each else [] for each in rows["counter"]]
    rows = under_games(page, rows.assign(label=rows["army"], small_print=under), "pick_share")
    aside = {
        "Picked": lambda row: whole_percent(row["pick_share"]),
        "Counter wins": lambda row: whole_percent(row["counter_wins"]) if row["counter"] else "",
    }
    Lanes(page, rows, CHANCE._replace(unit="Picked"), aside).bars("pick_share")


@chart
def prices(page: Page, top: int = 60) -> None:
    """A ring at each listed price and a dot at the fair one, for the `top` furthest apart."""
    rows, within = page.result.entries().astype({"price": float}), page.words.question["within"]
    apart = (rows["price"] - rows["fair_price"]).abs() / rows[["price", "fair_price"]].max(axis=1)
    rows, some = _top(rows.assign(apart=apart), "apart", top, "furthest from a fair price")
    is_rated = "win_rate" in rows  # fighters are priced as armies, with no tournament
    page.open(
        some,
        "Strength counts only what wins duels." * is_rated,
        f"A listed price is fair, and grey, unless it is surely over {within:.0%} out.",
        key=dumbbell_key(page, "Listed price", "Fair price"),
        terms=False,
    )

    def wordings(row: Row) -> list[str]:
        cost, fair = value(row["price"]), value(row["fair_price"])
        if row["verdict"] == "unpriced":
            return [f"worth {fair}", fair]
        return [f"costs {cost}, worth {fair}", f"{cost} to {fair}"][page.narrow :]

    marks, unit = ["price", *ends("fair_price")], "Price (each doubling is an equal step)"
    paid = rows[marks].where(rows[marks] > 0).to_numpy(float)
    axis = Axis(np.nanmin(paid) / 1.3, np.nanmax(paid) * 2.5, unit, log=True)
    rows = _by_tier(page, rows, "win_rate" if is_rated else "fair_price")
    lanes = Lanes(page, rows, axis, {"Verdict": itemgetter("verdict")})
    lanes.rows.loc[lanes.rows["verdict"] == "fair", "ink"] = page.theme.muted
    lanes.dumbbells("price", "fair_price", wordings)


@chart
def goals(page: Page, top: int = 60) -> None:
    """Each figure that a goal bounds, before and after, for the `top` that move most."""
    rows = _with_changes(page, _hardest(page.result.entries()))
    moves = (rows["after"] - rows["before"]).abs() / rows["most"] + ~rows["met"]
    rows, some = _top(rows.assign(moves=moves), "moves", top, "that miss or move most")
    band = "The goal", square(page.theme.faint)
    page.open(some, key=[*dumbbell_key(page), band])

    def wordings(row: Row) -> list[str]:
        return [" to ".join(dict.fromkeys([figure(row["before"], row["figure"]), reached(row)]))]

    for (goal, kind), own in rows.groupby(["goal", "figure"], sort=False):
        if rows["goal"].nunique() > 1:
            page.paragraph(f"Goal: {goal}", page.size + 1, bold=True)
        axis = CHANCE._replace(unit=capital(str(kind)))
        if kind == "seconds":
            axis = Axis(0, 1.45 * extent(own[["before", "after_hi", "least"]])[1], "Time", "{:g} s")
        aside = {} if own["met"].all() else {"Goal": lambda row: "" if row["met"] else "missed"}
        lanes = Lanes(page, _by_tier(page, own, "before"), axis, aside)
        y, height, least, most = lanes.rows[["y", "height", "least", "most"]].to_numpy(float).T
        lanes.axes.barh(y, most - least, height, least, color=page.theme.faint, zorder=0)
        lanes.dumbbells("before", "after", wordings, backing="")
        page.top += 10
    _undrawn(page, rows)


@chart
def moves(page: Page, top: int = 60) -> None:
    """Each win rate before and after a patch, for the `top` that move most."""
    rows = page.result.entries().astype(dict.fromkeys(["win_rate_before", *ends("change")], float))
    rows = _with_changes(page, rows).assign(moves=rows["change"].abs().fillna(1))
    rows, some = _top(rows, "moves", top, "that move most")
    changes = page.result.changes()
    added = {*changes.loc[changes["stat"] == LISTED, "name"]}
    rows["by"] = ["new" if r["name"] in added else _points(r) for r in rows.to_dict("records")]
    unsure = "A change marked “unsure” could be luck." if "unsure" in {*rows["by"]} else ""
    page.open(some, unsure, key=dumbbell_key(page))

    aside = {"Change, points": itemgetter("by")}
    lanes = Lanes(page, _by_tier(page, rows, "change"), WIN_RATE, aside)
    was, now = "win_rate_before", "win_rate"
    lanes.dumbbells(was, now, lambda row: [before_and_after(row[was], row[now])])
    page.top += 10
    _undrawn(page, rows)


def _points(row: Row) -> str:
    """How far a patch moved a win rate."""
    if np.isnan(row["win_rate_before"]):
        return ""
    if row["change_lo"] > 0 or row["change_hi"] < 0:
        return f"{100 * row['change']:+.1f}".replace("-", "\N{MINUS SIGN}")
    return "unsure" if row["change"] else "0"


def _top(rows: pd.DataFrame, by: str, top: int, which: str) -> tuple[pd.DataFrame, str]:
    """The highest in each game, and a sentence that says so if any are left out."""
    top = int(checked(TOP, top, "top"))
    kept = rows[by].fillna(0).groupby(rows["system"]).rank("first", ascending=False) <= top
    some = f"Only the {top} {which} are drawn for a game." if not kept.all() else ""
    return rows[kept].copy(), some


def _by_tier(page: Page, rows: pd.DataFrame, by: str) -> pd.DataFrame:
    """Rows for `Lanes`: each under its game and tier, with the highest `by` first."""
    words = page.words
    tiers = rows["tier"].fillna("") if "tier" in rows else pd.Series("", rows.index)
    rows = rows.assign(heading=[capital(page.result.tier(words, each or None)) for each in tiers])
    numbers = pd.to_numeric(tiers, errors="coerce")  # so that tier 10 follows tier 9
    game = rows["system"].map(list(words.provenance["systems"]).index)
    rows = rows.iloc[np.lexsort((-rows[by], tiers.factorize(sort=True)[0], numbers, game))]
    return under_games(page, rows.assign(label=rows["name"].map(words.name)), by)


def _with_changes(page: Page, rows: pd.DataFrame) -> pd.DataFrame:
    """Under each entry's name go the changes that moved it."""
    changes: dict[tuple[str, str], list[str]] = {}
    for row in page.result.changes().query("plays").to_dict("records"):
        changes.setdefault((row["system"], row["name"]), []).append(change(page.words, row))
    for said in changes.values():
        if len(said) > MAX_UNDER_A_NAME:
            said[MAX_UNDER_A_NAME - 1 :] = [f"and {len(said) - MAX_UNDER_A_NAME + 1} more"]
    entries = zip(rows["system"], rows["name"], strict=True)
    return rows.assign(small_print=pd.Series([changes.get(e, []) for e in entries], rows.index))


def _undrawn(page: Page, rows: pd.DataFrame) -> None:
    """The changes that have no lane: to rules, to entries that are not drawn, or out of play."""
    drawn, words = set(zip(rows["system"], rows["name"], strict=True)), page.words
    each = (
        (row["name"], change(words, row))
        for row in page.result.changes().to_dict("records")
        if (row["system"], row["name"]) not in drawn or not row["plays"]
    )
    rest = [said if name == RULES else f"{words.name(name)} ({said})" for name, said in each]
    if rest:
        lead = "Also changed" if any(rows["small_print"]) else "Changed"
        page.paragraph(f"{lead}: {listed(rest, MAX_LISTED, '; ')}.", page.size - 1)


def _hardest(rows: pd.DataFrame) -> pd.DataFrame:
    """A goal that bounds an entry against each rival is drawn against the hardest of them."""
    is_by_rival = rows.groupby("goal")["figure"].transform("nunique") > 1
    rows = rows.assign(figure=rows["figure"].mask(is_by_rival, HARDEST))
    keys = ["system", "goal", "name", "figure"]
    rows["before"] = rows.groupby(keys)["before"].transform("min")
    return rows.sort_values("after", kind="stable").drop_duplicates(keys).sort_index()
