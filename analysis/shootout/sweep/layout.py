"""The columns of a store's Parquet parts."""

from typing import Any

import pyarrow as pa

from shootout.results.comparison import NESTED
from shootout.sweep.axes import Axis
from shootout.sweep.file import Sweep

TYPES = {bool: pa.bool_(), int: pa.int64(), float: pa.float64(), str: pa.string()}
BIN = pa.struct(
    [
        ("measure", pa.dictionary(pa.int32(), pa.string())),
        ("value", pa.int32()),
        ("count", pa.int64()),
    ]
)
LEDGER = "cell", "first_trial", "trials", "trials_wanted"

# Headline counts as plain columns, for readers without Shootout: measure, least and most value.
TOTALS = {
    "compare": {
        **{f"n_{event}": ("outcome", least, len(NESTED)) for least, event in enumerate(NESTED, 1)},
        **{f"n_{event}": (event, 1, 1) for event in ("fatal", "disable")},
    },
    "fight": {"n_never": ("attacks", 0, 0)},
    "duel": {"n_win": ("result", 0, 0), "n_loss": ("result", 1, 1), "n_draw": ("result", 2, 3)},
}


def schema_of(sweep: Sweep) -> pa.Schema:
    return pa.schema(
        [
            ("system", pa.string()),
            *((name, axis_type(axis)) for name, axis in sweep.axes.items()),
            *((name, pa.int64()) for name in (*LEDGER, *TOTALS[sweep.kind.name])),
            *((name, TYPES[kind]) for name, kind in sweep.kind.columns.items()),
            *((name, pa.string()) for name in ("goal", "house_rules", "not_covered")),
            ("counts", pa.list_(BIN)),
        ]
    )


def axis_type(axis: Axis) -> Any:
    """Text, where numbers mix with a word such as "proof"."""
    kinds = {type(choice.key) for choice in axis.choices if choice.key is not None}
    return TYPES[kinds.pop() if len(kinds) == 1 else str]
