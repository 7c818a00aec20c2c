"""Armour from its material, thickness, weave and slope, and what it weighs (§13, §16.1)."""

from math import cos, log2, radians
from typing import NamedTuple

from shootout.systems.asmrb.calculators.layers import DEF_A_DOUBLING
from shootout.systems.asmrb.calculators.rounding import TINY, not_negative, positive, row, within


class Material(NamedTuple):
    def_1cm: float
    speed_class: int
    density: float  # kg a cubic metre; a handbook figure


# Ours. The book's list is lost, and these are worked back from its examples.
MATERIALS = {
    "5083 aluminium": Material(15.1, 1, 2660),  # 1.2 cm is DEF 16
    "titanium": Material(23.5, 2, 4500),  # DEF 20; 9 kg/m² of 40% mesh makes that 0.5 cm
    "mild steel": Material(13.5, 2, 7850),  # DC 10 with Piercing 10 goes through 3.6 cm
}
SIZES = {
    "very small": 0.8,
    "small": 0.9,
    "average": 1.0,
    "large": 1.1,
    "extra large": 1.2,
    "troll": 1.5,
}
TORSO_M2 = 0.86  # locations 9 to 12: all that is left of the table of areas


def scaled_def(defence: float, times: float) -> float:
    """DEF of so many times as much: more plies, or more centimetres than one."""
    within(-100, 1000, defence=defence)
    positive(times=times)
    return defence + DEF_A_DOUBLING * log2(times)


def mail_def(solid_def: float, solid_class: int, mesh: float) -> float:
    """`mesh` is 0.2 for ordinary mail and 0.4 for double. Mail itself is Speed Class 0."""
    within(0, 4, solid_class=solid_class)
    within(TINY, 1, mesh=mesh)
    return scaled_def(solid_def, mesh) + solid_class


def slope_def(degrees: float) -> float:
    """DEF added by leaning so far from the vertical."""
    within(0, 89, degrees=degrees)
    return round(scaled_def(0, 1 / cos(radians(degrees))), 9)  # so that 60° is a true half


def kg_m2(density: float, cm: float, mesh: float = 1) -> float:
    positive(density=density, cm=cm)
    within(TINY, 1, mesh=mesh)
    return density * cm / 100 * mesh


def mass_kg(kg_m2: float, area_m2: float, plies: int = 1, size: str = "average") -> float:
    """`area_m2` is for an average wearer."""
    positive(kg_m2=kg_m2, area_m2=area_m2, plies=plies)
    return kg_m2 * area_m2 * plies * row(SIZES, size, "size")


def shaken_stun(body: int, pd: int) -> int:
    """STUN to the crew of a vehicle or a powered suit that loses this BODY (§13.4)."""
    not_negative(body=body, pd=pd)
    return max(body - pd, 0)
