"""Blasts (§16.21)."""

from math import log2

from shootout.systems.arguments import (
    amount,
    positive,
    row,
    whole,
)
from shootout.systems.asmrb.calculators.rounding import ROUND_UP_ABOVE, round_log

__all__ = ["core_dc", "dc_at", "reach_m", "spalls"]

FALL_OFF = {"open": 3, "ceiling": 2, "corridor": 1}  # DC for each doubling of range
SPALL_MARGIN = 3


def core_dc(tnt_kg: float) -> float:
    """At 1 m, unrounded."""
    return 13 + 1.2 * log2(positive("tnt_kg", tnt_kg))


def dc_at(
    core: float,
    range_m: float,
    confinement: str = "open",
    shelter: int = 0,
    *,
    round_up_above: float = ROUND_UP_ABOVE,
) -> int:
    """Dice of normal damage. `shelter` is the DC that the lost table takes off."""
    core, range_m = amount("core", core, -100, 200), amount("range_m", range_m)
    lost = row("confinement", confinement, FALL_OFF) * log2(max(range_m, 1))
    return max(round_log(core - lost, round_up_above) - whole("shelter", shelter), 0)


def reach_m(core: float, dc: float, confinement: str = "open") -> float:
    """The range at which a blast has fallen to this DC."""
    core, dc = amount("core", core, -100, 200), amount("dc", dc, -100, 200)
    return 2 ** ((core - dc) / row("confinement", confinement, FALL_OFF))


def spalls(body_rolled: int, defence: int) -> bool:
    """Does the far side of a barrier flake off? The book gives the flakes no damage."""
    return whole("body_rolled", body_rolled) + SPALL_MARGIN > whole("defence", defence)
