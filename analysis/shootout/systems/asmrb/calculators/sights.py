"""Sights, laser dots and Range Mods (§7, §12.1)."""

from math import ceil, floor, sqrt
from typing import NamedTuple

from shootout.systems.arguments import (
    amount,
    positive,
    row,
    truth,
    whole,
    word,
)
from shootout.systems.asmrb.calculators.movement import hexes
from shootout.systems.asmrb.switches import SIGHTS

__all__ = [
    "DAYLIGHT",
    "aim",
    "dot_useful_hexes",
    "dot_visible_m",
    "dot_watts",
    "range_mod",
    "range_penalty",
]

DAYLIGHT = 1 / 4  # ours: the table of light is lost, and this gives the example's 17 m
DOUBLING_YEARS = {"helium-neon": 10, "diode": 1.5, "YAG": 3}
MOST_DIODE_WATTS = 0.5
PROCEDURES = {  # metres of effective range for each step of OCV, and the steps before any OCV
    "pistol": (4, 2),
    "submachine gun": (8, 2),
    "rifle": (8, 5),
    "machine gun": (8 * 3 / 4, 5 + 4),  # firing 10-round bursts (+4) from a bipod
}


class Aim(NamedTuple):
    ocv: int
    range_mod: int


def aim(range_mod: int, sights: str, manoeuvres: int) -> Aim:
    """Set and Brace each add the sights' bonuses, and then each doubles the Range Mod."""
    range_mod, manoeuvres = whole("range_mod", range_mod, 1), whole("manoeuvres", manoeuvres, 0, 2)
    ocv, more = row("sights", sights, SIGHTS)
    return Aim(ocv * manoeuvres, (range_mod + floor(more * manoeuvres)) * 2**manoeuvres)


def range_penalty(range_m: float, range_mod: float) -> int:
    """The first Range Mod of distance is free."""
    range_m, range_mod = amount("range_m", range_m), positive("range_mod", range_mod)
    return max(ceil(hexes(range_m) / range_mod) - 1, 0)


def range_mod(effective_m: float, procedure: str, ocv: int, sights: str) -> float:
    """In hexes and unrounded, by one of §12.1's four procedures."""
    effective_m, ocv = positive("effective_m", effective_m), whole("ocv", ocv, -20, 20)
    metres, steps = row("procedure", procedure, PROCEDURES)
    fitted = row("sights", sights, SIGHTS)
    return effective_m / (metres * (steps + max(ocv + 2 * fitted.ocv, 0))) - 2 * fitted.hexes


def dot_visible_m(watts: float, light: float = 1, cheap: bool = False) -> float:
    """How far off a laser dot can be seen. `light` is the lost table's factor: see DAYLIGHT."""
    watts, light = positive("watts", watts), positive("light", light)
    return 1000 * sqrt(watts) * light / (2 if truth("cheap", cheap) else 1)


def dot_useful_hexes(range_mod: int) -> int:
    """Past this, the bullet drops away from a fixed dot."""
    return 20 * whole("range_mod", range_mod, 1)


def dot_watts(watts: float, years: float, laser: str = "diode") -> float:
    """A projector's output, so many years of development after it gave `watts`."""
    watts, laser = positive("watts", watts), word("laser", laser, DOUBLING_YEARS)
    years = amount("years", years, 0, 100 if laser == "diode" else 10)  # the other two level off
    grown = watts * 2 ** (years / DOUBLING_YEARS[laser])
    return min(grown, max(watts, MOST_DIODE_WATTS)) if laser == "diode" else grown
