"""House rules for range and bursts, for books whose own are lost or were never written."""

from math import ceil, log2, sqrt
from typing import NamedTuple

from shootout.catalogue.entries import Weapon
from shootout.catalogue.scenario import Scene
from shootout.catalogue.stats import Spec
from shootout.errors import OUT_OF_RANGE, NotCovered
from shootout.game.sheet import Sheet


class Reach(NamedTuple):
    snap_m: float
    aimed_m: float
    effective_m: float  # of the typical weapon that the other two describe


REACH = {
    "handgun": Reach(6, 25, 50),
    "smg": Reach(10, 60, 200),
    "shotgun": Reach(10, 40, 120),
    "rifle": Reach(15, 125, 450),
    "machine gun": Reach(25, 200, 800),
    "bow": Reach(8, 25, 60),
    "thrown": Reach(5, 10, 20),
}
CARRY_M = {"handgun": 1800, "smg": 1800, "shotgun": 1000, "rifle": 4000, "machine gun": 7000}
SHOT_CARRY = 80  # metres for each millimetre of a pellet: Journée's rule
GREATEST_RANGE = "A gun that states no greatest range has that of its kind, or of its shot."
RANGE_SPECS = {
    "close_m": Spec("Close range of a snap shot, in metres", float, 0.1, 100_000),
    "aimed_close_m": Spec("Close range of an aimed shot, in metres", float, 0.1, 100_000),
    "listed_range_m": Spec("A homebrew table's range, by a house rule", float, 0.1, 100_000),
}


def close_ranges(sheet: Sheet[Weapon]) -> None:
    """By the weapon's kind, in proportion to its effective range where that is known.

    A listed range is the close range of a snap shot, and aiming at least doubles it.
    """
    reach = REACH.get(sheet.entry.kind)
    if reach and "listed_range_m" in sheet:
        listed_m = sheet["listed_range_m"]
        sheet.house(close_m=listed_m, aimed_close_m=max(2 * listed_m, reach.aimed_m))
    elif reach:
        scale = (sheet.entry.effective_range_m or reach.effective_m) / reach.effective_m
        sheet.house(
            close_m=max(round(reach.snap_m * scale, 1), 0.1),
            aimed_close_m=max(round(reach.aimed_m * scale, 1), 0.1),
        )


def check_carry(weapon: Weapon, range_m: float) -> None:
    """Nothing is hit from further than a round can fly."""
    if weapon.max_range_m or weapon.kind not in CARRY_M:
        return
    pellet_mm = weapon.projectiles > 1 and weapon.calibre_mm
    usual = SHOT_CARRY * pellet_mm if pellet_mm else CARRY_M[weapon.kind]
    if range_m > (carry := max(usual, weapon.effective_range_m or 0)):
        raise NotCovered(OUT_OF_RANGE(limit=f"the {carry:.0f} m that such a round carries"))


def burst_hits(rounds: int, margin: int, grow: bool) -> tuple[int, int]:
    """So many more hits for so much margin. If they `grow`, it is with the root of the rounds."""
    return (round(sqrt(3 * rounds)), 3 * margin) if grow and rounds > 3 else (1, margin)


def doublings(range_m: float, close_m: float) -> int:
    """0 up to the close range, and one more for each doubling."""
    return ceil(log2(range_m / close_m)) if range_m > close_m else 0


def range_band(weapon: Sheet[Weapon], scene: Scene) -> int:
    if weapon.entry.kind == "melee":
        return 0
    return doublings(
        scene.range_m, weapon["aimed_close_m" if scene.stance == "aimed" else "close_m"]
    )


def rounds_fired(weapon: Weapon, scene: Scene, seconds: float) -> int:
    """As much of the burst as the weapon holds and can fire in one action."""
    if not scene.rolls_to_hit or not weapon.rate_of_fire:
        return 1
    in_time = int(weapon.rate_of_fire * seconds / 60)
    return max(min(scene.burst, in_time, weapon.capacity or scene.burst), 1)
