"""Exact icepool models of one projectile on a fresh target, one module per system.

They restate the rules from the books and share no code or tables with the package, so that a
slip in either shows as a disagreement. Keep them plain, and never import `shootout` here.

In each `one_hit`, stats default to those of `average` with no armour. `covers` names the regions
that the armour protects, and `location`, if given, is the region that the hit is known to strike.
"""

from fractions import Fraction

from icepool import Die

REGIONS = ("head", "face", "torso", "groin", "arms", "legs")
EVENTS = ("harm", "stun", "down", "kill", "fatal", "disable")


def chance(wounds: Die, event: str) -> Fraction:
    """The chance of one of `EVENTS`, from the result of a `one_hit`."""
    return wounds.map(lambda wound: getattr(wound, event), star=False).probability(True)


def within(locations: Die, region_of: dict, region: str | None) -> Die:
    """A hit location roll, given that it falls in `region`."""
    if region is None:
        return locations
    kept = {place: ways for place, ways in locations.items() if region_of[place] == region}
    if not kept:
        raise ValueError(f"this system has no location in the region {region!r}")
    return Die(kept)
