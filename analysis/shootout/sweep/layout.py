"""The columns of a store's Parquet parts."""

from collections.abc import Mapping
from typing import Any

import pandas as pd
import pyarrow as pa

from shootout.results.metric import Metric
from shootout.studies.case import has_population
from shootout.studies.question import Question
from shootout.sweep.axes import Axis
from shootout.sweep.file import Sweep

TYPES = {bool: pa.bool_(), int: pa.int64(), float: pa.float64(), str: pa.string()}
LEDGER = "cell", "first_trial", "trials", "trials_wanted"
PLAYED = {"played": str, "rival_gain": float}
DRAWN = {"characters": int, "effective_trials": int}  # of a sweep with a population

Totals = Mapping[str, Metric]


def totals_of(question: Question) -> Totals:
    """Headline counts as plain columns, for readers without Shootout. An exact store has chances
    where others have counts: `p_down` for `n_down`."""
    study, prefix = question.study, "p" if question.run.exact else "n"
    headline = study.headline_measures({name: axis[0] for name, axis in question.axes.items()})
    metrics = study.metrics(question.axes).values()
    return {f"{prefix}_{m.name}": m for m in metrics if m.is_chance and m.measure in headline}


def by_cell(rows: pd.DataFrame) -> pd.DataFrame:
    """From a row for each stretch of trials to one for each cell, indexed by `cell`."""
    groups = rows.groupby("cell")
    # The longest stretch has met the most of a population, and so of its house rules.
    longest = rows.loc[groups["trials"].idxmax()]
    cells = longest.set_index("cell").assign(trials=groups["trials"].sum())
    if "characters" in rows:
        # Stretches share their characters, so together they are worth at least the best of them.
        cells["characters"] = groups["characters"].max().fillna(0)
        best = groups["effective_trials"].max()
        cells["effective_trials"] = best.where(cells["characters"] > 0, cells["trials"])
    return cells


def schema_of(sweep: Sweep) -> pa.Schema:
    question = sweep.question
    columns = {**question.study.columns, **(DRAWN if has_population(question.axes) else {})}
    columns |= PLAYED
    count = pa.float64() if sweep.quota.exact else pa.int64()
    measure = pa.dictionary(pa.int32(), pa.string())
    a_bin = pa.struct([("measure", measure), ("value", pa.int32()), ("count", count)])
    return pa.schema(
        [
            ("system", pa.string()),
            *((name, axis_type(axis)) for name, axis in sweep.axes.items()),
            *((name, pa.int64()) for name in (*LEDGER, "digest")),
            *((name, count) for name in totals_of(question)),
            *((name, TYPES[kind]) for name, kind in columns.items()),
            *((name, pa.string()) for name in ("goal", "house_rules", "not_covered")),
            ("counts", pa.list_(a_bin)),
        ]
    )


def axis_type(axis: Axis) -> Any:
    """Text, where numbers mix with a word such as "proof"."""
    kinds = {type(choice.key) for choice in axis.choices if choice.key is not None}
    return TYPES[kinds.pop() if len(kinds) == 1 else str]
