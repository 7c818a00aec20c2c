"""How hard a weapon is to hide (§3.1)."""

from math import ceil

from shootout.systems.asmrb.calculators.rounding import not_negative, positive


def size_by_length(length_cm: float) -> int:
    """Ours: the chart is lost. A size for each 10 cm passes through its one example."""
    positive(length_cm=length_cm)
    return ceil(length_cm / 10) + 2


def size(by_length: int, protruding_feed: bool = False, bulk: int = 0) -> int:
    """`by_length` is the chart's figure, and `bulk` what the referee adds for an odd shape."""
    not_negative(by_length=by_length, bulk=bulk)
    return by_length + protruding_feed + bulk
