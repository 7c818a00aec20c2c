"""The figures of some rows as a clause, and which game or weapon surely leads among them."""

from typing import Any

import numpy as np
import pandas as pd

from shootout.results.words.naming import Naming
from shootout.results.words.terms import Quantity, counted, series

MAX_LISTED = 3  # match-ups. Of more, only the lowest and the highest are named


def stating(
    words: Naming,
    rows: pd.DataFrame,
    quantity: Quantity,
    subject: str = "",
    verb: str = "is",
    unit: str = "",
    again: bool = False,
) -> str:
    """Such as "the shooter wins 71% of duels in ASMRB and 55% in Lead & Chrome".

    Several games get a figure or a span each, and equal ones are said once. One game has its
    match-ups named, and is not named `again` in a later clause.
    """
    subject = subject or f"the {quantity.term.words}"
    cases, rows = len(rows), rows.dropna(subset=quantity.column).reset_index(drop=True)
    games = rows.groupby("system", sort=False, observed=True)[quantity.column]
    ends = {
        system: [*dict.fromkeys(quantity.spoken(rows.loc[end]) for end in both)]
        for system, *both in games.agg(["idxmin", "idxmax"]).itertuples()
    }
    ranging = "runs" if verb == "is" and all(each[1:] for each in ends.values()) else verb

    def span(texts: list[str], unit: str) -> str:
        *least, most = texts
        return "".join(f"from {each} to " for each in least) + counted(most, unit)

    if len(ends) > 1:
        alike: dict[str, list[Any]] = {}
        for system, texts in ends.items():
            alike.setdefault(span(texts, ""), []).append(system)
        *first, last = (
            f"{span(ends[systems[0]], '' if place else unit)} in {_games(words, systems)}"
            for place, systems in enumerate(alike.values())
        )
        joint = ", and " if len(alike) < len(ends) else " and "
        return f"{subject} {ranging} {', '.join(first)}{joint * bool(first)}{last}"
    ((system, texts),) = ends.items()
    where = "" if again and not words.systems[1:] else f"in {words.game(system)}, "
    if not texts[1:]:
        some = " in every case" if len(rows) == cases else f" in {len(rows)} of {cases} cases"
        return f"{where}{subject} {verb} {span(texts, unit)}{some * (len(rows) > 1)}"
    keys = [key for key in words.varied if rows[key].nunique(dropna=False) > 1]

    def case(row: Any, unit: str, others: str = "") -> str:
        label = words.label({key: row[key] for key in keys})
        return f"{span([quantity.spoken(row)], unit)} ({label}{others})"

    if len(rows) <= MAX_LISTED:
        each = (case(row, "" if n else unit) for n, row in enumerate(rows.to_dict("records")))
        return f"{where}{subject} {verb} {series(each)}"
    figures = rows[quantity.column].to_numpy(float).round(9)
    low, high = (
        case(row, own, ", among others" * _is_level(row, rows, quantity))
        for row, own in ((rows.iloc[figures.argmin()], unit), (rows.iloc[figures.argmax()], ""))
    )
    return f"{where}{subject} {ranging} from {low} to {high}"


def _games(words: Naming, systems: list[Any]) -> str:
    if len(systems) < len(words.systems):
        return words.games(systems)
    return "both games" if len(systems) == 2 else "every game"


def _is_level(row: Any, rows: pd.DataFrame, quantity: Quantity) -> bool:
    """With another row, or within noise of one."""
    low, high = (quantity.column + end for end in ("_lo", "_hi"))
    apart = (rows[low] > row[high] + 1e-9) | (rows[high] < row[low] - 1e-9)
    return bool((~apart).sum() > 1)


def leader(words: Naming, rows: pd.DataFrame, quantity: Quantity, key: str = "system") -> Any:
    """The value of `key` that is surely highest in most cases, and surely beaten in none."""
    others = [each for each in ("system", *words.varied) if each != key]
    case = rows.groupby(others or (lambda _: 0), dropna=False, observed=True).ngroup()
    column, names = pd.factorize(rows[key].astype(str))
    ends = np.full((2, case.nunique(), len(names)), np.nan)
    ends[:, case, column] = [rows[quantity.column + end].to_numpy(float) for end in ("_lo", "_hi")]
    low, high = ends[:, ~np.isnan(ends).any(axis=(0, 2))].round(9)
    for place, name in enumerate(names if len(names) > 1 and len(low) else ()):
        beaten = high[:, place] < np.delete(low, place, axis=1).max(axis=1)
        leads = low[:, place] > np.delete(high, place, axis=1).max(axis=1)
        if not beaten.any() and leads.mean() > 0.5:
            return name
    return None
