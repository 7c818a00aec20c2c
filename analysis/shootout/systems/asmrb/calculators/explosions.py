"""Blasts (§16.21)."""

from math import log2

from shootout.systems.asmrb.calculators.rounding import (
    USUAL,
    not_negative,
    positive,
    round_log,
    row,
    within,
)
from shootout.systems.asmrb.switches import Rules

FALL_OFF = {"open": 3, "ceiling": 2, "corridor": 1}  # DC for each doubling of range
SPALL_MARGIN = 3


def core_dc(tnt_kg: float) -> float:
    """At 1 m, unrounded."""
    positive(tnt_kg=tnt_kg)
    return 13 + 1.2 * log2(tnt_kg)


def dc_at(
    core: float, range_m: float, confinement: str = "open", shelter: int = 0, rules: Rules = USUAL
) -> int:
    """Dice of normal damage. `shelter` is the DC that the lost table takes off."""
    within(-100, 200, core=core)
    not_negative(range_m=range_m, shelter=shelter)
    lost = row(FALL_OFF, confinement, "confinement") * log2(max(range_m, 1))
    return max(round_log(core - lost, rules) - shelter, 0)


def reach_m(core: float, dc: float, confinement: str = "open") -> float:
    """The range at which a blast has fallen to this DC."""
    within(-100, 200, core=core, dc=dc)
    return 2 ** ((core - dc) / row(FALL_OFF, confinement, "confinement"))


def spalls(body_rolled: int, defence: int) -> bool:
    """Does the far side of a barrier flake off? The book gives the flakes no damage."""
    not_negative(body_rolled=body_rolled, defence=defence)
    return body_rolled + SPALL_MARGIN > defence
