"""Moving, and shooting at what moves (§2, §4 to §6)."""

from math import ceil, log2

from shootout.systems.asmrb.calculators.rounding import USUAL, not_negative, round_log, within
from shootout.systems.asmrb.switches import Rules
from shootout.systems.sheet import nearest

HEX_M = 2
RUNNING_HEXES = 6


def hexes(metres: float) -> int:
    return ceil(metres / HEX_M)


def full_move(spd: int, bought: int = 0, basic: int = RUNNING_HEXES) -> int:
    """Hexes a phase (§2). More SPD gives more phases, not more ground."""
    within(1, 12, spd=spd)
    not_negative(basic=basic)
    within(-basic, 10_000, bought=bought)
    return nearest(2 * (basic + bought) / spd)


def most_dcv_levels(basic_dcv: int) -> int:
    """Skill levels that count against a ranged attack above Speed Class 0 (§4)."""
    not_negative(basic_dcv=basic_dcv)
    return basic_dcv // 2


def velocity_dcv(mps: float, rules: Rules = USUAL) -> int:
    """The least DCV of a moving target (§5)."""
    not_negative(mps=mps)
    return round_log(2 * log2(mps / HEX_M), rules) if mps > HEX_M else 0


def delay_penalty(seconds: float, rules: Rules = USUAL) -> int:
    """OCV lost to the time of flight, against a target that moves predictably (§6)."""
    not_negative(seconds=seconds)
    return round_log(log2(seconds), rules) if seconds > 1 else 0
