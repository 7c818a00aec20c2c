"""What armour buys: a chance without it and with it."""

import numpy as np
import pandas as pd

from shootout.charts.axis import of_figures
from shootout.charts.captions import SAME, chance_of
from shootout.charts.lanes import Lanes, Row
from shootout.charts.page import Page, chart
from shootout.charts.rows import by_game
from shootout.charts.theme import dot
from shootout.errors import InputError
from shootout.results.tables import rounded_percent
from shootout.results.words import Quantity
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
    key = [
        (capital(words.phrase("armour", base)), dot(page.theme.muted, page.theme.paper)),
        (capital(armour) if len(worn) == 1 else "With the armour named", dot(page.theme.muted)),
    ]
    page.open(key=key, title=_finding(page, pairs, chance, armour), measure=measure)

    keys = [key for key in words.varied if key != "armour" or len(worn) > 1]
    axis = of_figures(chance, pairs[["before", "after"]], room=0.7 if page.narrow else 0.3)
    lanes, notes = Lanes(page, by_game(page, pairs, "gain", 300, keys), axis), dict[str, str]()
    lanes.dumbbells("before", "after")
    for row in lanes.rows.to_dict("records"):
        was, now = whole_percent(row["before"]), whole_percent(row["after"])
        if abs(row["gain"]) <= SAME:
            said, why = f"{was}, no change", _why(row, measure, base)
        else:
            if was == now:
                was, now = (rounded_percent(row[end]) for end in ("before", "after"))
            said, why = f"{was} to {now}", "" if row["sure"] else "within the luck of the dice"
        mark = notes.get(why, FOOTNOTES[len(notes) % len(FOOTNOTES)])
        choices = [f"{said}: {why}", said + mark] if why else [said]
        if lanes.value(row["y"], [row["before"], row["after"]], choices) != choices[0]:
            notes[why] = mark
    page.top += 4
    for why, mark in notes.items():
        page.small(f"{mark} {capital(why)}.")


def _pairs(page: Page, p: str) -> tuple[pd.DataFrame, str]:
    """Each armoured cell beside its twin, and the twins' armour."""
    frame = page.result.frame
    armours = list(frame["armour"].unique())
    base = "none" if "none" in armours else armours[0]
    keys = ["system", *(key for key in page.words.varied if key != "armour")]
    bare = frame["armour"] == base
    pairs = frame[~bare].merge(frame[bare], on=keys, suffixes=("", BARE))
    if pairs.empty:
        raise InputError(
            "armour_gain needs the same attack on two armours or more. "
            f"Compare with {option_text('armour', 'none', 'vest')}."
        )
    low, high = f"{p}_lo", f"{p}_hi"
    gain = pairs[p + BARE] - pairs[p]
    apart = np.maximum(pairs[low + BARE] - pairs[high], pairs[low] - pairs[high + BARE])
    why = pairs["not_covered"].fillna(pairs["not_covered" + BARE].fillna(""))
    pairs = pairs.assign(before=pairs[p + BARE], after=pairs[p], gain=gain, sure=apart > SAME)
    return pairs.assign(not_covered=why.where(gain.isna())), base


def _why(row: Row, measure: str, base: str) -> str:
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
