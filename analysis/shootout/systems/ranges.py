"""House rules for range and bursts, for books whose own are lost or were never written."""

from math import ceil, log2
from typing import NamedTuple

from shootout.catalogue.entries import Weapon
from shootout.catalogue.scenario import Scene
from shootout.catalogue.stats import Spec
from shootout.systems.sheet import Sheet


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
RANGE_SPECS = {
    "close_m": Spec("Close range of a snap shot, in metres", float, 0.1, 100_000),
    "aimed_close_m": Spec("Close range of an aimed shot, in metres", float, 0.1, 100_000),
}


def close_ranges(sheet: Sheet[Weapon]) -> None:
    """By the weapon's kind, in proportion to its effective range where that is known."""
    if reach := REACH.get(sheet.entry.kind):
        scale = (sheet.entry.effective_range_m or reach.effective_m) / reach.effective_m
        sheet.house(
            close_m=max(round(reach.snap_m * scale, 1), 0.1),
            aimed_close_m=max(round(reach.aimed_m * scale, 1), 0.1),
        )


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
