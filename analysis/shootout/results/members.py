"""Figures for each member of a side, from the fields of a game's own state."""

from collections.abc import Container, Iterator, Sequence
from typing import Any

import pandas as pd

from shootout.results import summaries
from shootout.results.metric import Metric
from shootout.results.result import Result, View
from shootout.results.tables import percents
from shootout.results.words.terms import plain


def own_columns(result: Result, whose: str, ours: Container[str]) -> list[str]:
    """`mean_FIELD` for each number and `p_FIELD` for each yes or no, but for the study's own."""
    every = (each for system in result.provenance["measures"].values() for each in system.items())
    fields = {
        name.removeprefix(f"{whose}_"): "p" if about["labels"] else "mean"
        for name, about in every
        if name.startswith(f"{whose}_")
    }
    return [f"{kind}_{field}" for field, kind in fields.items() if field not in ours]


def field_of(column: str) -> str:
    return column.partition("_")[2]


def own_figures(result: Result, whose: str, columns: Sequence[str]) -> dict[str, Any]:
    """Each with its interval."""
    figures: dict[str, Any] = {}
    for column in columns:
        measure = f"{whose}_{field_of(column)}"
        if column.startswith("p_"):
            figures |= result.share(column, result.passing(Metric(measure, measure, "=", 1)))
        else:
            figures |= result.mean(column, result.rows(measure))
    return figures


def by_cell(frames: Sequence[pd.DataFrame]) -> pd.DataFrame:
    """From a frame for each member, to one in which each cell's members are together."""
    return pd.concat(frames).sort_index(kind="stable").reset_index(drop=True)


def state_view(frame: pd.DataFrame, member: str, columns: Sequence[str], title: str) -> View:
    """A row for each member and field, since a game may have hundreds of fields."""

    def parts() -> Iterator[pd.DataFrame]:
        keys = frame.loc[:, :member]
        for column in columns:
            figures = {f"value{end}": frame[column + end] for end in ("", "_lo", "_hi")}
            texts = (
                [f"{text.strip()}%" for text in percents(frame, column)]
                if column.startswith("p_")
                else summaries.means(frame, column)
            )
            yield keys.assign(field=field_of(column), **figures, text=texts)

    rows = by_cell([*parts()]).dropna(subset="value").reset_index(drop=True)
    shown = {member: [*rows[member]], "field": [*map(plain, rows["field"])]}
    return rows.drop(columns="text"), title, {**shown, "average, or how often": [*rows["text"]]}
