"""Labels a result's rows, and puts them in the order that the author asks for."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from shootout.charts.page import Page
from shootout.errors import InputError
from shootout.options import OPTIONS
from shootout.results.provenance import situation_of
from shootout.spelling import how_to_narrow


def check_room(count: int, most: int, what: str, keys: str = "...") -> None:
    if count > most:
        raise InputError(
            f"This chart has room for {most} {what}, not {count:,}. {how_to_narrow(keys)}"
        )


def order(page: Page, labels: Sequence[str], figures: Any = None) -> list[int]:
    """The labels' places. "high" and "low" go by the figures."""
    sort, places = page.looks["sort"], list(range(len(labels)))
    if isinstance(sort, list):  # those that begin with one of these names come first
        firsts = [page.words.name(name).casefold() for name in sort]
        ranks = [[label.casefold().startswith(f) for f in firsts] + [True] for label in labels]
        return sorted(places, key=lambda place: ranks[place].index(True))
    if sort == "name":
        return sorted(places, key=lambda place: labels[place].casefold())
    if sort == "asked" or figures is None:
        return places
    figures = pd.Series(list(figures), dtype=float)
    return list(figures.sort_values(ascending=sort == "low", kind="stable").index)


def match_ups(
    page: Page, frame: pd.DataFrame, by: str | None, most: int, keys: Sequence[str] | None = None
) -> tuple["pd.Series[int]", list[str]]:
    """Each row's match-up, and their labels. Rows are of one match-up if they share `keys`: by
    default, all that vary. With no such key there is one, and its label is empty."""
    keys = page.words.varied if keys is None else list(keys)
    if not keys:
        return pd.Series(0, frame.index), [""]
    found = frame.groupby(keys, sort=False, dropna=False, observed=True).ngroup()
    rows = frame.loc[~found.duplicated(), keys].to_dict("records")
    check_room(len(rows), most, "match-ups")
    labels = [page.words.label(row) for row in rows]
    places = order(page, labels, frame[by].astype(float).groupby(found).mean() if by else None)
    return found.map({old: new for new, old in enumerate(places)}), [labels[i] for i in places]


def by_game(
    page: Page, frame: pd.DataFrame, by: str, most: int = 150, keys: Sequence[str] | None = None
) -> pd.DataFrame:
    """Rows for `Lanes`: a heading for each match-up, and under it a lane for each game.

    A lone game is named here instead, and its lanes are the match-ups.
    """
    (match_up, labels), words = match_ups(page, frame, by, most, keys), page.words
    systems, named = frame["system"].astype(object), match_up.map(labels.__getitem__)
    if len(words.systems) == 1 and any(labels):
        name_game(page, words.systems[0])
        rows = frame.assign(label=named)
    else:
        inks = systems.map(page.colour)
        rows = frame.assign(heading=named, label=systems.map(words.game), label_ink=inks)
    return rows.iloc[np.lexsort((systems.map(words.systems.index), match_up))]


def by_heading(page: Page, rows: pd.DataFrame, by: str) -> pd.DataFrame:
    """Rows for `Lanes`, which have their `label`, sorted under each `heading` that they have."""
    groups = [own for _, own in rows.groupby("heading", sort=False)] if "heading" in rows else []
    return pd.concat(own.iloc[order(page, [*own["label"]], own[by])] for own in groups or [rows])


def under_games(page: Page, rows: pd.DataFrame, by: str) -> pd.DataFrame:
    """As `by_heading`, with each row's game in its heading. A lone game is named here instead."""
    if rows["system"].nunique() == 1:
        name_game(page, rows["system"].iloc[0])
        return by_heading(page, rows, by)
    parts = ((page.words.game(r["system"]), r.get("heading")) for r in rows.to_dict("records"))
    return by_heading(page, rows.assign(heading=[": ".join(filter(None, p)) for p in parts]), by)


def name_game(page: Page, system: str) -> None:
    page.paragraph(page.words.game(system), bold=True, colour=page.colour(system))


def varied(page: Page, frame: pd.DataFrame) -> list[str]:
    """The keys that vary in a finding's question, though its rows may hold only some values."""
    options = *OPTIONS, *situation_of(page.result.provenance)
    differing = (k for k in frame if k in options and frame[k].nunique(dropna=False) > 1)
    figures = "system", "trials", "after" if "before" in frame else ""
    keys = {*page.result.told["varied"], *differing}.difference(figures)
    return [str(key) for key in frame if key in keys]
