"""One measure, with a row for each match-up and a column for each game."""

from collections.abc import Sequence

import pandas as pd

from shootout.errors import InputError, unknown
from shootout.results.tables import Table
from shootout.results.words.finding import Quantity, Words
from shootout.results.words.terms import capital

LACKING = "no rule"


def side_by_side(words: Words, measure: str | None, notes: Sequence[str]) -> Table:
    """Its frame has the figures themselves, under the systems' names."""
    frame, quantity = words.answer.frame, words.quantity(measure)
    column = {"diff": "difference", "rank": quantity.column}.get(
        words.made["study"], quantity.column
    )
    if column not in frame or "system" not in frame or words.made["study"] == "sensitivity":
        if words.made["study"] != words.study:
            raise InputError(f"A {words.made['study']} has no one figure to put side by side.")
        known = (str(name)[:-3].partition("_")[2] for name in frame if str(name).endswith("_lo"))
        raise unknown("measure", measure, known)
    keys = words.varied or ["weapon"]
    row = frame.groupby(keys, sort=False, dropna=False, observed=True).ngroup()
    rows = frame.loc[~row.duplicated(), [k for k in keys if k in frame]].reset_index(drop=True)
    covered = frame.get("not_covered", pd.Series(None, frame.index)).isna()
    texts = pd.Series(_texts(frame[column], quantity, column), frame.index).where(covered, LACKING)
    shown = pd.DataFrame(
        {words.parameter(k): [_plainly(words, k, v) for v in rows[k]] for k in map(str, rows)}
    )
    for system in words.systems:
        own = frame["system"] == system
        rows[system] = frame.loc[own, column].set_axis(row[own])
        shown[words.game(system)] = texts[own].set_axis(row[own]).reindex(rows.index, fill_value="")
    change = "change in the " if column == "difference" else ""
    unit = ", in percentage points" if change and quantity.is_chance else ""
    opening = [words.asked(), *words.found(measure)]
    title = capital(f"{change}{quantity.term.words}{unit}:")
    return Table(title, rows, shown, notes, words.made, opening=opening, source=words.source())


def _texts(figures: "pd.Series[float]", quantity: Quantity, column: str) -> list[str]:
    """All to the same decimal place."""
    values = figures.astype(float) * (100 if quantity.is_chance else 1)
    digits = 0 if (values.dropna() % 1 == 0).all() or values.abs().min() >= 100 else 1
    sign, unit = ("+", "") if column == "difference" else ("", "%" if quantity.is_chance else "")
    missing = "" if quantity.is_chance else "never"
    return [missing if pd.isna(value) else f"{value:{sign}.{digits}f}{unit}" for value in values]


def _plainly(words: Words, key: str, value: object) -> str:
    return words.name(value) if key in ("weapon", "armour") else words.phrase(key, value)
