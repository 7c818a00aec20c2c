"""A grid or a sweep as menus and bars. Every figure and word is made here, and page.js draws it."""

from collections.abc import Iterator
from typing import Any

import pandas as pd
from pandas.api.types import infer_dtype

from shootout.charts.theme import THEMES
from shootout.errors import InputError, unknown
from shootout.report.parts import Picker
from shootout.results.finding import Finding
from shootout.results.result import Result
from shootout.results.tables import rounded_percent
from shootout.results.words import Quantity, Words
from shootout.results.words.layouts import with_gaps
from shootout.results.words.terms import TOO_BIG, amount, capital


def has_choices(saved: Result | Finding) -> bool:
    return isinstance(saved, Result) and bool(saved.varied)


def picker(saved: Result | Finding, measure: str | None = None) -> Picker:
    """It opens on `measure`, or on the study's usual one."""
    if not isinstance(saved, Result) or not has_choices(saved):
        raise InputError(
            "A picker needs several match-ups of a study, such as compare, or of a sweep. "
            "Show this result as a figure or a table."
        )
    words, frame = Words(saved), saved.frame
    names = [n for n in saved.metrics(words.question) if words.quantity(n).column in frame]
    if measure is not None and measure not in names:
        raise unknown("measure", measure, names)
    names = [name for name in names if (name, words.trial) != ("hit", "hit")]
    quantities = dict.fromkeys(map(words.quantity, [measure, *names]))
    # Each menu offers what goes with those before it. So a sampled range, whose every value is in
    # one match-up alone, comes after the names, and one game's own key comes last.
    turns = {key: _turn(key, frame[key]) for key in saved.varied}
    order = sorted(turns, key=turns.__getitem__)
    menus, places = zip(*(_menu(words, key) for key in order), strict=True)
    model = {
        "keys": menus,
        "games": [_game(words, system) for system in words.systems],
        "measures": [_measure(words, each) for each in quantities if each.column in frame],
        "rows": list(zip(map(words.systems.index, frame["system"]), *places, strict=True)),
    }
    return Picker(words.asked(), model)


def _turn(key: str, column: "pd.Series[Any]") -> tuple[bool, int]:
    return "." in key and column.hasnans, column.nunique() * _is_numbers(column)


def _is_numbers(column: "pd.Series[Any]") -> bool:
    return infer_dtype(column.dropna().tolist()) in ("integer", "floating", "mixed-integer-float")


def _menu(words: Words, key: str) -> tuple[dict[str, Any], list[int]]:
    """With each row's place in it. A key of one game's stat or switch is empty in the others' rows,
    where any value fits: their place is -1."""
    column = words.answer.frame[key].astype(object)
    values = column.dropna().unique().tolist()
    if _is_numbers(column):
        values.sort(reverse=key == "fight")  # so that it opens on the whole night
    unset = [None] * (column.hasnans and "." not in key)
    places = pd.Index(values, dtype=object).get_indexer(pd.Index(column)) + len(unset)
    said = [*unset, *(_rounded(values) if _is_numbers(column) else values)]
    labels = [capital(words.phrase(key, value)) for value in said]
    return {"name": capital(words.parameter(key)), "values": labels}, places.tolist()


def _rounded(ordered: list[float]) -> Iterator[float]:
    """A sampled 46.8847 is 46.9, unless a neighbour is too. Two decimals may have been typed."""
    for place, value in enumerate(ordered):
        near = [other for other in ordered[max(place - 1, 0) : place + 2] if other != value]
        forms = (f".{digits}g" for digits in range(max(3, len(f"{value:.0f}")), 7))
        apart = (f for f in forms if all(f"{value:{f}}" != f"{other:{f}}" for other in near))
        yield value if round(value, 2) == value else float(f"{value:{next(apart, '')}}")


def _game(words: Words, system: str) -> dict[str, str]:
    """With the colours that the charts give it."""
    inks = {name: each.game(system, words.provenance["systems"]) for name, each in THEMES.items()}
    return {"name": words.game(system), **inks}


def _measure(words: Words, quantity: Quantity) -> dict[str, Any]:
    frame = words.answer.frame
    figures = frame[quantity.column].astype(float)
    covered = frame["not_covered"].isna()
    endless = figures.isna() & covered & (not quantity.is_chance)
    # No number's bar may be as long as that of "never".
    full = 1.0 if quantity.is_chance else figures.max() * (1.25 if endless.any() else 1)
    texts = figures.map(_chance if quantity.is_chance else amount)
    scale = f"A full bar is {quantity.text(full)}." if full > 0 else ""
    scale = "A striped bar is for never." if endless.any() else scale
    lengths = (100 * figures / full).fillna(0).clip(lower=0).map("{:.3g}".format).astype(float)
    return {
        "name": capital(quantity.term.words),
        "note": " ".join(filter(None, [quantity.term.definition, scale, words.margin(quantity)])),
        "texts": with_gaps(words, texts).tolist(),
        "lengths": [None if never else each for each, never in zip(lengths, endless, strict=True)],
    }


def _chance(chance: float) -> str:
    return TOO_BIG.short if pd.isna(chance) else rounded_percent(chance)
