"""How the book rounds its logarithms (§16.11)."""

from math import floor

from shootout.systems.arguments import MANY, amount
from shootout.systems.asmrb.switches import Rules

__all__ = ["round_log"]

ROUND_UP_ABOVE = Rules.round_up_above


def round_log(number: float, round_up_above: float = ROUND_UP_ABOVE) -> int:
    """Down, unless the fraction is over .9."""
    number = amount("number", number, -MANY, MANY)
    return floor(number) + (number - floor(number) > amount("round_up_above", round_up_above, 0, 1))
