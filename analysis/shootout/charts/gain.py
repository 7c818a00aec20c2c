"""What armour buys: a chance without it and with it."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from shootout.charts.captions import SAME, chance_of, subtitle
from shootout.charts.lanes import Lanes
from shootout.charts.page import SMALL_PT, Key, Page, chart
from shootout.errors import InputError
from shootout.results.tables import rounded_percent
from shootout.results.words.finding import Quantity
from shootout.results.words.terms import capital, whole_percent
from shootout.spelling import option_text

FOOTNOTES = "*†‡§¶"
BARE = "_bare"  # ends the names of the columns of the armour that others are set against


@chart
def armour_gain(page: Page, measure: str = "fatal") -> None:
    """The chance of `measure` with no armour, or else the first one, and with each other."""
    words, chance = page.words, chance_of(page, measure)
    pairs, base = _pairs(page, chance.column)
    worn = list(pairs["armour"].unique())
    armour = words.name(worn[0]) if len(worn) == 1 else "armour"
    ring = {"marker": "o", "ls": "", "ms": 7, "mew": 1.6, "color": page.theme.muted}
    key = [
        Key(capital(words.phrase("armour", base)), ring | {"mfc": page.theme.paper}),
        Key(capital(armour) if len(worn) == 1 else "With the armour named", ring),
    ]
    said = subtitle(page, chance.term.definition, words.margin(chance))
    page.open(_finding(page, pairs, chance, armour), said, key)

    # Leave room after the longest line for its figures.
    most = 100 * np.nanmax(pairs[["before", "after"]].to_numpy(float), initial=0.05)
    top = min(most * (1.7 if page.narrow else 1.3), 102)
    keys = [key for key in words.varied if key != "armour" or len(worn) > 1]
    unit = capital(chance.term.words)
    lanes, rows = Lanes.of_games(
        page, pairs, "gain", (-0.02 * top, top), unit, ticks="{:g}%", keys=keys
    )
    rows, notes = lanes.not_covered(rows), dict[str, str]()
    colours = [page.colour(system) for system in rows["system"]]
    dot = 3 * top / (lanes.right - lanes.left)
    before, after = 100 * rows["before"], 100 * rows["after"]
    lanes.axes.hlines(rows["y"], before, after, colours, lw=2)
    dots: dict[str, Any] = {"s": 48, "lw": 1.6, "ec": colours, "zorder": 3, "clip_on": False}
    lanes.axes.scatter(before, rows["y"], fc=page.theme.paper, label="before", **dots)
    lanes.axes.scatter(after, rows["y"], fc=colours, label="after", **dots)
    for row in rows.to_dict("records"):
        ends = 100 * min(row["before"], row["after"]), 100 * max(row["before"], row["after"])
        was, now = whole_percent(row["before"]), whole_percent(row["after"])
        if abs(row["gain"]) > SAME:
            if was == now:
                was, now = (rounded_percent(row[end]) for end in ("before", "after"))
            full, why = f"{was} to {now}", "" if row["sure"] else "within the luck of the dice"
            choices = [f"{full}, {why}" if why else full]
        else:
            full, why = f"{was}, no change", _why(row, measure, base)
            choices = [f"{full}: {why}" if why else full]
        mark = notes.get(why, FOOTNOTES[len(notes) % len(FOOTNOTES)]) if why else ""
        which = lanes.beside(ends[0] - dot, ends[1] + dot, row["y"], *choices, full + mark)
        if which is None:  # the line fills its lane
            backing = {"fc": page.theme.paper, "lw": 0, "pad": 1}
            at = lanes.px(sum(ends) / 2), row["y"]
            page.text(*at, full + mark, page.size - 0.5, ha="center", bbox=backing)
        if why and which != 0:
            notes[why] = mark
    page.top += 4
    for why, mark in notes.items():
        page.paragraph(f"{mark} {capital(why)}.", SMALL_PT, gap=1)


def _pairs(page: Page, p: str) -> tuple[pd.DataFrame, str]:
    """Each armoured cell beside its twin, and the twins' armour."""
    frame = page.result.frame
    armours = list(frame["armour"].unique())
    base = "none" if "none" in armours else armours[0]
    keys, bare = (
        ["system", *(k for k in page.words.varied if k != "armour")],
        frame["armour"] == base,
    )
    pairs = frame[~bare].merge(frame[bare], on=keys, suffixes=("", BARE))
    if pairs.empty:
        raise InputError(
            "armour_gain needs the same attack on two armours or more. "
            f"Compare with {option_text('armour', 'none', 'vest')}."
        )
    low, high = f"{p}_lo", f"{p}_hi"
    gain = pairs[p + BARE] - pairs[p]
    apart = np.maximum(pairs[low + BARE] - pairs[high], pairs[low] - pairs[high + BARE])
    return pairs.assign(
        before=pairs[p + BARE],
        after=pairs[p],
        gain=gain,
        sure=apart > SAME,
        not_covered=pairs["not_covered"]
        .fillna(pairs["not_covered" + BARE].fillna(""))
        .where(gain.isna()),
    ), base


def _why(row: Mapping[Any, Any], measure: str, base: str) -> str:
    """Why armour changes nothing, as far as the result itself shows. Often it cannot say."""
    if row["before"] == 0:
        return "there was no risk to remove"
    if measure == "hit" or base != "none":
        return ""
    if row.get("coverage") == 0:
        return "no hit lands on the armour"
    stops_some = row[f"p_harm{BARE}"] - row["p_harm"] > SAME
    vitals = "bare vitals" in str(row.get("caveats")).split("; ")
    # A round that the vest never stops may be fatal through it, and not only beside it.
    if vitals and (measure == "kill" or (measure == "fatal" and stops_some)):
        return "the vitals lie outside the vest"
    if stops_some:
        return "it stops only lesser wounds"
    return "the attack gets through" if abs(row[f"p_harm{BARE}"] - row["p_harm"]) <= SAME else ""


def _finding(page: Page, pairs: pd.DataFrame, chance: Quantity, armour: str) -> str:
    rows, what = pairs.dropna(subset="gain"), chance.term.words
    if rows.empty:
        return "No game here has rules or stats for both armours"
    who = capital(armour if armour == "armour" else f"the {armour}")
    sure = rows.loc[rows["sure"], "gain"]
    if sure.empty:
        return f"{who} makes no {'' if page.result.exact else 'sure '}difference to the {what}"
    does = "cuts" if sure.min() > 0 else "raises" if sure.max() < 0 else "changes"
    by = f"{'up to ' if len(sure) > 1 else ''}{chance.change(sure.abs().max())} points"
    rest, none = len(rows) - len(sure), "nothing" if page.result.exact else "nothing sure"
    but = f", but does {none} in {rest} of {len(rows)} cases" if rest else ""
    return f"{who} {does} the {what} by {by}{but}"
