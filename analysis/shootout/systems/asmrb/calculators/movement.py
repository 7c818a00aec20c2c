"""Moving, and shooting at what moves (§2, §4 to §6)."""

from math import ceil, log2

from shootout.game.sheet import nearest
from shootout.systems.arguments import (
    amount,
    whole,
)
from shootout.systems.asmrb.calculators.rounding import ROUND_UP_ABOVE, round_log

__all__ = ["delay_penalty", "full_move", "most_dcv_levels", "velocity_dcv"]

HEX_M = 2
RUNNING_HEXES = 6


def hexes(metres: float) -> int:
    return ceil(metres / HEX_M)


def full_move(spd: int, bought: int = 0, basic: int = RUNNING_HEXES) -> int:
    """Hexes a phase (§2). More SPD gives more phases, not more ground."""
    spd, basic = whole("spd", spd, 1, 12), whole("basic", basic)
    return nearest(2 * (basic + whole("bought", bought, -basic)) / spd)


def most_dcv_levels(basic_dcv: int) -> int:
    """Skill levels that count against a ranged attack above Speed Class 0 (§4)."""
    return whole("basic_dcv", basic_dcv) // 2


def velocity_dcv(mps: float, *, round_up_above: float = ROUND_UP_ABOVE) -> int:
    """The least DCV of a moving target (§5)."""
    return round_log(2 * log2(max(amount("mps", mps) / HEX_M, 1)), round_up_above)


def delay_penalty(seconds: float, *, round_up_above: float = ROUND_UP_ABOVE) -> int:
    """OCV lost to the time of flight, against a target that moves predictably (§6)."""
    return round_log(log2(max(amount("seconds", seconds), 1)), round_up_above)
