"""The columns of a store's Parquet parts."""

from typing import Any

import pyarrow as pa

from shootout.results.comparison import NESTED
from shootout.sweep.axes import Axis
from shootout.sweep.file import Sweep

TYPES = {bool: pa.bool_(), int: pa.int64(), float: pa.float64(), str: pa.string()}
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


def totals_of(study: str, exact: bool) -> dict[str, tuple[str, int, int]]:
    """An exact store has chances where others have counts: `p_down` for `n_down`."""
    return {f"p{name[1:]}" if exact else name: bins for name, bins in TOTALS[study].items()}


def schema_of(sweep: Sweep) -> pa.Schema:
    count = pa.float64() if sweep.goal.exact else pa.int64()
    measure = pa.dictionary(pa.int32(), pa.string())
    a_bin = pa.struct([("measure", measure), ("value", pa.int32()), ("count", count)])
    return pa.schema(
        [
            ("system", pa.string()),
            *((name, axis_type(axis)) for name, axis in sweep.axes.items()),
            *((name, pa.int64()) for name in LEDGER),
            *((name, count) for name in totals_of(sweep.kind.name, sweep.goal.exact)),
            *((name, TYPES[kind]) for name, kind in sweep.kind.columns.items()),
            *((name, pa.string()) for name in ("goal", "house_rules", "not_covered")),
            ("counts", pa.list_(a_bin)),
        ]
    )


def axis_type(axis: Axis) -> Any:
    """Text, where numbers mix with a word such as "proof"."""
    kinds = {type(choice.key) for choice in axis.choices if choice.key is not None}
    return TYPES[kinds.pop() if len(kinds) == 1 else str]
