"""A whole list: how strong each entry is, what it should cost, and what some changes do to it."""

from collections.abc import Mapping, Sequence
from typing import Any, cast

import numpy as np
import pandas as pd

from shootout.balance.armoury.finding import (
    LISTED,
    RULES,
    ListFinding,
    before_and_after,
    change,
)
from shootout.balance.armoury.finding import value as stated
from shootout.balance.armoury.rebalance import figure, reached
from shootout.catalogue import Spec, checked
from shootout.catalogue.names import listed
from shootout.charts.figures import PALE, Scale, dot, ends, lane_px, noise_key, value, whiskers
from shootout.charts.lanes import Lane, Lanes
from shootout.charts.page import Key, Page, chart
from shootout.charts.plane import Axis
from shootout.results.words.terms import capital, whole_percent

TOP = Spec("", int, least=1, most=300)
MOST_NOTES, MOST_LISTED = 4, 20  # changes: under one entry's name, and in a paragraph
BAR_PX = 15
EVEN = 50
MARGIN: dict[str, Any] = {"lw": 7, "alpha": PALE, "solid_capstyle": "butt"}
NICHE = "Under a name is its niche, the situation in which it is picked most."
UNCOUNTED = "Strength counts only what wins duels."
UNSURE = "A change marked “unsure” could be luck."


@chart
def standings(page: Page, top: int = 60) -> None:
    """A bar for each entry's win rate, with the `top` strongest in each game."""
    theme, scale = page.theme, Scale(page)
    rows, some = _top(_found(page).entries(), "win_rate", top, "strongest")
    ink = _ink(page, rows)
    key = [
        Key("Picked by players who pick well", {"color": ink}),
        Key("Never picked", {"color": ink, "alpha": PALE}),
        Key("Even", {"color": theme.muted, "ls": ":"}),
    ]
    page.open(page.words.headline(), scale.subtitle(some, NICHE), key + noise_key(page))

    limits = 0, min(100 * rows["win_rate_hi"].max() + (22 if page.narrow else 12), 100)
    lanes, rows = _lanes(page, rows, "win_rate", limits, "Win rate", aside=["Picked"], lane_px=20)
    lanes.axes.axvline(EVEN, color=theme.muted, lw=0.9, ls=":", zorder=0.8)
    whiskers(lanes, rows["y"], 100 * rows["win_rate_lo"], 100 * rows["win_rate_hi"])
    for row in rows.to_dict("records"):
        y, rate, fill = row["y"], 100 * row["win_rate"], page.colour(row["system"])
        picked, said = row["niche"] != "none", whole_percent(row["win_rate"])
        lanes.axes.barh(y, rate, BAR_PX, color=fill, alpha=1 if picked else PALE)
        if picked:
            lanes.put(0, y, whole_percent(row["pick_share"]))
        if lanes.beside(0, 100 * row["win_rate_hi"], y, said) is None:
            lanes.within(rate - 24 if page.narrow else rate - 8, rate, y, said, fill)


@chart
def prices(page: Page, top: int = 60) -> None:
    """A ring at each listed price and a dot at the fair one, for the `top` furthest apart."""
    theme, rows = page.theme, _found(page).entries().astype({"price": float})
    apart = (rows["price"] - rows["fair_price"]).abs() / rows[["price", "fair_price"]].max(axis=1)
    rows, some = _top(rows.assign(apart=apart), "apart", top, "furthest from a fair price")
    within = page.words.question["within"]
    key = _dumbbell_key(page, rows, "Listed price", "Fair price")
    terms = f"A listed price is fair, and grey, unless it is surely over {within:.0%} out."
    said = [page.words.asked(), some, UNCOUNTED, terms]
    page.open(page.words.headline(), " ".join(filter(None, said)), key)

    marks = ["price", *ends("fair_price")]
    paid = rows[marks].where(rows[marks] > 0).to_numpy(float)
    axis = Axis(np.nanmin(paid) / 1.3, np.nanmax(paid) * 2.5, log=True)
    unit = "Price (each doubling is an equal step)"
    lanes, rows = _lanes(page, rows, "win_rate", axis.limits, unit, ticks=axis, aside=["Verdict"])
    for row in rows.to_dict("records"):
        y, fair, verdict = row["y"], stated(row["fair_price"]), row["verdict"]
        places = axis.at([row[mark] for mark in marks])
        colour = theme.muted if verdict == "fair" else page.colour(row["system"])
        _dumbbell(lanes, y, places, colour)
        said = [f"worth {fair}", fair]
        if verdict != "unpriced":
            cost = stated(row["price"])
            said = [f"costs {cost}, worth {fair}", f"{cost} to {fair}"][page.narrow :]
        value(lanes, np.nanmin(places), np.nanmax(places), y, *said)
        lanes.put(0, y, verdict)


@chart
def goals(page: Page, top: int = 60) -> None:
    """Each figure that a goal bounds, before and after, for the `top` that move most."""
    words, rows = page.words, _hardest(_found(page).entries())
    moves = (rows["after"] - rows["before"]).abs() / rows["most"] + ~rows["met"]
    rows, some = _top(rows.assign(moves=moves), "moves", top, "that miss or move most")
    band = Key("The goal", {"color": page.theme.faint})
    page.open(words.headline(), Scale(page).subtitle(some), [*_dumbbell_key(page, rows), band])

    for _, own in rows.groupby(["goal", "figure"], sort=False):
        goal, kind = own[["goal", "figure"]].iloc[0]
        times, ticks, unit = (1, "{:g} s", "Time") if kind == "seconds" else (100, "{:g}%", kind)
        if rows["goal"].nunique() > 1:
            page.paragraph(f"Goal: {goal}", page.size + 1, bold=True, gap=0)
        marks = own[["before", "after_hi", "least"]].to_numpy(float)
        most = 1.45 * np.nanmax(marks) if kind == "seconds" else 1
        limits, aside = (0, times * most), [] if own["met"].all() else ["Goal"]
        lanes, own = _lanes(page, own, "before", limits, capital(unit), ticks=ticks, aside=aside)
        for row, height in zip(own.to_dict("records"), lanes.heights, strict=True):
            wanted = times * row["least"], times * (row["most"] - row["least"])
            lanes.axes.barh(
                row["y"], wanted[1], height, wanted[0], color=page.theme.faint, zorder=0
            )
            said = " to ".join(dict.fromkeys([figure(row["before"], kind), reached(row)]))
            _moved(lanes, row, [times * row[e] for e in ("before", *ends("after"))], said)
            if not row["met"]:
                lanes.put(0, row["y"], "missed")
        page.top += 10
    _undrawn(page, rows)


@chart
def moves(page: Page, top: int = 60) -> None:
    """Each win rate before and after a patch, for the `top` that move most."""
    words = page.words
    rows = _found(page).entries().astype(dict.fromkeys(["win_rate_before", *ends("change")], float))
    rows = rows.assign(moves=rows["change"].abs().fillna(1))
    rows, some = _top(rows, "moves", top, "that move most")
    made = _found(page).changes()
    added = {*made.loc[made["stat"] == LISTED, "name"]}
    each = rows.to_dict("records")
    rows = rows.assign(by=["new" if row["name"] in added else _points(row) for row in each])
    unsure = UNSURE if (rows["by"] == "unsure").any() else ""
    page.open(words.headline(), Scale(page).subtitle(some, unsure), _dumbbell_key(page, rows))

    lanes, rows = _lanes(page, rows, "change", (0, 100), "Win rate", aside=["Change, points"])
    for row in rows.to_dict("records"):
        said = before_and_after(row["win_rate_before"], row["win_rate"])
        _moved(lanes, row, [100 * row[e] for e in ("win_rate_before", *ends("win_rate"))], said)
        lanes.put(0, row["y"], row["by"])
    page.top += 10
    _undrawn(page, rows)


def _points(row: Mapping[Any, Any]) -> str:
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
    return rows[kept], some


def _lanes(
    page: Page, rows: pd.DataFrame, by: str, *rest: Any, ticks: str | Axis = "{:g}%", **options: Any
) -> tuple[Lanes, pd.DataFrame]:
    """A lane for each row, under its game and tier, with the highest `by` first. The rows come
    back in that order, with their `y`."""
    words, order, lanes, notes = page.words, list[Any](), list[Lane](), _notes(page)
    games = [system for system in words.made["systems"] if system in set(rows["system"])]
    tiers = rows["tier"].fillna("") if "tier" in rows else pd.Series("", rows.index)
    for system in games:
        for tier in sorted(set(tiers), key=lambda name: (_number(name), name)):
            own = rows[(rows["system"] == system) & (tiers == tier)]
            own = own.sort_values(by, ascending=False, kind="stable")
            heading = [
                words.game(system) if games[1:] else "",
                capital(_found(page).tier(words, tier or None)),
            ]
            names = [*map(words.name, own["name"])]
            for place in page.order(names, own[by]):
                order.append(own.index[place])
                said = notes.get((system, own["name"].iloc[place]), [])
                if len(said) > MOST_NOTES:
                    said = [*said[: MOST_NOTES - 1], f"and {len(said) - MOST_NOTES + 1} more"]
                lanes.append(Lane(": ".join(filter(None, heading)), names[place], notes=said))
    if len(games) == 1:
        page.paragraph(words.game(games[0]), page.size, True, page.colour(games[0]), gap=0)
    made = Lanes(page, lanes, *rest, ticks=ticks, **{"lane_px": lane_px(page), **options})
    return made, rows.loc[order].assign(y=made.y)


def _number(tier: str) -> float:
    """So that tier 10 follows tier 9."""
    return float(tier) if tier.isdecimal() else np.inf


def _notes(page: Page) -> dict[tuple[str, str], list[str]]:
    """By system and entry, what goes under its name: its niche, or the changes that moved it."""
    notes: dict[tuple[str, str], list[str]] = {}
    if "niche" in page.result.frame:
        rows = _found(page).entries()[["system", "name", "niche"]].to_numpy()
        return {(system, name): [niche] for system, name, niche in rows if niche != "none"}
    if "stat" in page.result.frame:
        for row in _found(page).changes().query("plays").to_dict("records"):
            notes.setdefault((row["system"], row["name"]), []).append(change(page.words, row))
    return notes


def _undrawn(page: Page, rows: pd.DataFrame) -> None:
    """The changes that have no lane: to rules, to entries that are not drawn, or out of play."""
    drawn, words = set(zip(rows["system"], rows["name"], strict=True)), page.words
    each = (
        (row["name"], change(words, row))
        for row in _found(page).changes().to_dict("records")
        if (row["system"], row["name"]) not in drawn or not row["plays"]
    )
    rest = [said if name == RULES else f"{words.name(name)} ({said})" for name, said in each]
    if rest:
        lead = "Also changed" if drawn & _notes(page).keys() else "Changed"
        page.paragraph(f"{lead}: {listed(rest, MOST_LISTED, '; ')}.", page.size - 1)


def _hardest(rows: pd.DataFrame) -> pd.DataFrame:
    """A goal that bounds an entry against each rival is drawn against the hardest of them."""
    hardest = "best win rate in any situation, against its hardest rival"
    rows = rows.assign(figure=rows["figure"].mask(rows["figure"].str.startswith("best"), hardest))
    keys = ["system", "goal", "name", "figure"]
    rows["before"] = rows.groupby(keys)["before"].transform("min")
    return rows.sort_values("after", kind="stable").drop_duplicates(keys).sort_index()


def _ink(page: Page, rows: pd.DataFrame) -> str:
    """For a key: the game's colour, if there is only one."""
    first, *others = rows["system"].unique()
    return page.theme.muted if others else page.colour(first)


def _dumbbell_key(
    page: Page, rows: pd.DataFrame, ring: str = "Before", spot: str = "After"
) -> list[Key]:
    ink = _ink(page, rows)
    return [
        Key(ring, dot(ink, page.theme.paper)),
        Key(spot, dot(ink)),
        Key("Margin for luck", {"color": ink, **MARGIN}),
    ]


def _moved(lanes: Lanes, row: Mapping[Any, Any], places: Sequence[float], said: str) -> None:
    _dumbbell(lanes, row["y"], places, lanes.page.colour(row["system"]))
    value(lanes, np.nanmin(places), np.nanmax(places), row["y"], said, bbox=None)


def _dumbbell(lanes: Lanes, y: float, places: Sequence[float], ink: str) -> None:
    """`places` are the ring's, the dot's, and the ends of the dot's interval."""
    ring, spot, *interval = places
    lanes.axes.plot(interval, [y, y], color=ink, **MARGIN)
    lanes.axes.plot([ring, spot], [y, y], color=ink, lw=2)
    lanes.axes.plot(ring, y, label="ring", **dot(ink, lanes.page.theme.paper))
    lanes.axes.plot(spot, y, label="dot", **dot(ink))


def _found(page: Page) -> ListFinding:
    return cast(ListFinding, page.result)
