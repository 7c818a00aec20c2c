"""A grid or a sweep as menus and bars. Every figure and word is made here, and page.js draws it."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from shootout.charts.page import SHIPPED
from shootout.charts.theme import THEMES
from shootout.errors import InputError, unknown
from shootout.report.blocks import Picker
from shootout.results.finding import Finding
from shootout.results.result import Result
from shootout.results.words import Words
from shootout.results.words.finding import Quantity
from shootout.results.words.terms import amount, capital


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
    keys, places = [], [[words.systems.index(system) for system in frame["system"]]]
    for key in saved.varied:
        # A key of one system's stat or switch is empty in the others' rows, and any value fits.
        codes, values = pd.factorize(frame[key].astype(object), use_na_sentinel="." in key)
        if key == "fight":  # so that it opens on the whole night
            codes, values = len(values) - 1 - codes, values[::-1]
        said = [capital(words.phrase(key, value)) for value in values]
        keys.append({"name": capital(words.parameter(key)), "values": said})
        places.append(codes.tolist())
    model = {
        "keys": keys,
        "games": list(_games(words)),
        "measures": [_measure(words, each) for each in quantities if each.column in frame],
        "rows": list(zip(*places, strict=True)),
    }
    return Picker(words.asked(), model)


def _games(words: Words) -> Iterator[dict[str, str]]:
    """Each has the colours that the charts give it."""
    others = [name for name in words.made["systems"] if name not in SHIPPED]
    spare = len(THEMES["light"].games) - len(SHIPPED)
    for system in words.systems:
        shipped = system in SHIPPED
        place = SHIPPED.index(system) if shipped else len(SHIPPED) + others.index(system) % spare
        yield {"name": words.game(system), **{n: theme.games[place] for n, theme in THEMES.items()}}


def _measure(words: Words, quantity: Quantity) -> dict[str, Any]:
    frame = words.answer.frame
    figures = frame[quantity.column].astype(float)
    full = 1.0 if quantity.is_chance else figures.max()
    texts = figures.map(_chance if quantity.is_chance else amount)
    scale = f"A full bar is {quantity.text(full)}." if full > 0 else ""
    return {
        "name": capital(quantity.term.words),
        "note": " ".join(filter(None, [quantity.term.definition, scale, words.margin(quantity)])),
        "texts": texts.where(frame["not_covered"].isna(), "no rule").tolist(),
        "lengths": (100 * figures / full).fillna(0).round(1).tolist(),
    }


def _chance(chance: float) -> str:
    """Rounding must not make it look impossible, or certain."""
    if pd.isna(chance):
        return "not worked out"
    return "<0.1%" if 0 < chance < 0.0005 else ">99.9%" if 0.9995 <= chance < 1 else f"{chance:.1%}"
