"""How hard a weapon is to hide (§3.1)."""

from math import ceil

from shootout.systems.arguments import (
    positive,
    truth,
    whole,
)

__all__ = ["size", "size_by_length"]


def size_by_length(length_cm: float) -> int:
    """Ours: the chart is lost. A size for each 10 cm passes through its one example."""
    return ceil(positive("length_cm", length_cm) / 10) + 2


def size(by_length: int, protruding_feed: bool = False, bulk: int = 0) -> int:
    """`by_length` is the chart's figure, and `bulk` what the referee adds for an odd shape."""
    feed = truth("protruding_feed", protruding_feed)
    return whole("by_length", by_length) + feed + whole("bulk", bulk)
