"""Armour from its material, thickness, weave and slope, and what it weighs (§13, §16.1)."""

from math import cos, log2, radians
from typing import NamedTuple

from shootout.systems.arguments import (
    amount,
    positive,
    row,
    whole,
)
from shootout.systems.asmrb.calculators.layers import DEF_A_DOUBLING

__all__ = ["MATERIALS", "kg_m2", "mail_def", "mass_kg", "scaled_def", "shaken_stun", "slope_def"]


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
    return amount("defence", defence, -1000, 1000) + DEF_A_DOUBLING * log2(positive("times", times))


def mail_def(solid_def: float, solid_class: int, mesh: float) -> float:
    """`mesh` is 0.2 for ordinary mail and 0.4 for double. Mail itself is Speed Class 0."""
    solid_def, mesh = amount("solid_def", solid_def, -1000, 1000), positive("mesh", mesh, 1)
    return scaled_def(solid_def, mesh) + whole("solid_class", solid_class, 0, 4)


def slope_def(degrees: float) -> float:
    """DEF added by leaning so far from the vertical."""
    degrees = amount("degrees", degrees, 0, 89)
    return round(scaled_def(0, 1 / cos(radians(degrees))), 9)  # so that 60° is a true half


def kg_m2(density: float, cm: float, mesh: float = 1) -> float:
    return positive("density", density) * positive("cm", cm) / 100 * positive("mesh", mesh, 1)


def mass_kg(kg_m2: float, area_m2: float, plies: int = 1, size: str = "average") -> float:
    """`area_m2` is for an average wearer."""
    one_ply = positive("kg_m2", kg_m2) * positive("area_m2", area_m2)
    return one_ply * whole("plies", plies, 1) * row("size", size, SIZES)


def shaken_stun(body: int, pd: int) -> int:
    """STUN to the crew of a vehicle or a powered suit that loses this BODY (§13.4)."""
    return max(whole("body", body) - whole("pd", pd), 0)
