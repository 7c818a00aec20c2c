"""Lasers (§18). Their formulas are lost, but for what the one example shows."""

from typing import NamedTuple

from shootout.systems.arguments import (
    amount,
    whole,
)
from shootout.systems.asmrb.calculators.ballistics import damage_class
from shootout.systems.asmrb.calculators.movement import hexes
from shootout.systems.asmrb.switches import Rules
from shootout.systems.ranges import doublings

__all__ = ["beam_at", "pulse_dc"]


class Beam(NamedTuple):
    dc: int
    piercing: int


def pulse_dc(joules: float, *, dc_joules: float = Rules.dc_joules) -> float:
    """Unrounded. Ours: a bullet's scale, which gives the example's DC 10."""
    return damage_class(joules, dc_joules=dc_joules)


def beam_at(dc: int, piercing: int, damage_range: int, range_m: float) -> Beam:
    """Each doubling of the Damage Range, which is in hexes, costs 1 DC and 2 Piercing (§18.1)."""
    dc, piercing = whole("dc", dc, -100, 200), whole("piercing", piercing, -100, 200)
    gates = doublings(hexes(amount("range_m", range_m)), whole("damage_range", damage_range, 1))
    return Beam(dc - gates, piercing - 2 * gates)
