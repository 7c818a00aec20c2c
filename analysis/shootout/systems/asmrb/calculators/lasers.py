"""Lasers (§18). Their formulas are lost, but for what the one example shows."""

from typing import NamedTuple

from shootout.systems.asmrb.calculators.ballistics import damage_class
from shootout.systems.asmrb.calculators.movement import hexes
from shootout.systems.asmrb.calculators.rounding import USUAL, not_negative, positive, within
from shootout.systems.asmrb.switches import Rules
from shootout.systems.ranges import doublings


class Beam(NamedTuple):
    dc: int
    piercing: int


def pulse_dc(joules: float, rules: Rules = USUAL) -> float:
    """Unrounded. Ours: a bullet's scale, which gives the example's DC 10."""
    return damage_class(joules, rules)


def beam_at(dc: int, piercing: int, damage_range: int, range_m: float) -> Beam:
    """Each doubling of the Damage Range, which is in hexes, costs 1 DC and 2 Piercing (§18.1)."""
    within(-100, 200, dc=dc, piercing=piercing)
    positive(damage_range=damage_range)
    not_negative(range_m=range_m)
    gates = doublings(hexes(range_m), damage_range)
    return Beam(dc - gates, piercing - 2 * gates)
