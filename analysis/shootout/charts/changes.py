"""Figures before and after one change: of armour, or of anything that `diff` compares."""

import numpy as np
import pandas as pd

from shootout.charts.axis import ends, of_figures
from shootout.charts.captions import SAME, chance_of, signed
from shootout.charts.lanes import Lanes, Row, dumbbell_key
from shootout.charts.page import Page, chart
from shootout.charts.rows import by_game, varied
from shootout.errors import InputError
from shootout.results.tables import rounded_percent
from shootout.results.words import Quantity
from shootout.results.words.terms import capital, whole_percent
from shootout.spelling import option_text

FOOTNOTES = "*†‡§¶"
BARE = "_bare"  # ends the names of the columns of the armour that others are set against


@chart
def differences(page: Page) -> None:
    """A ring before the change and a dot after it, for each game and match-up."""
    frame, quantity = page.result.frame, page.words.quantity()
    page.open(key=dumbbell_key(page, *_sides(page)))

    def change(row: Row) -> str:
        return "unsure" if row["verdict"] == "undecided" else signed(quantity, row["difference"])

    frame = frame.astype(dict.fromkeys(["before", "after", "difference"], float))
    # The interval is the change's, so it is measured from the ring.
    lowest = min(frame["after"].min(), 0)
    frame["after_lo"] = (frame["before"] + frame["difference_lo"]).clip(lowest)
    frame["after_hi"] = frame["before"] + frame["difference_hi"]
    axis = of_figures(quantity, frame[["before", *ends("after")]], room=0.3)
    rows = by_game(page, frame, "difference", keys=varied(page, frame))
    aside = {"Change, points" if quantity.is_chance else "Change": change}
    lanes = Lanes(page, rows, axis, aside)
    lanes.dumbbells("before", "after", lambda row: _wordings(quantity, row))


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


@chart
def armour_gain(page: Page, measure: str = "fatal") -> None:
    """The chance of `measure` with no armour, or else the first one, and with each other."""
    words, chance = page.words, chance_of(page, measure)
    pairs, base = _pairs(page, chance.column)
    worn = list(pairs["armour"].unique())
    armour = words.name(worn[0]) if len(worn) == 1 else "armour"
    armoured = capital(armour) if len(worn) == 1 else "With the armour named"
    key = dumbbell_key(page, capital(words.phrase("armour", base)), armoured)[:2]  # no intervals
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
