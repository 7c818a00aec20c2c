"""Notes on figures that are allowed but probably not meant. A railgun is legal; so is a typo."""

import math
from collections.abc import Iterator

from shootout.catalogue.entries import Entry, Weapon
from shootout.catalogue.fields import BALLISTICS, FIREARMS

_LEAD_G_PER_MM3 = 0.0113
_SLOWEST_BULLET_MPS = 50
_FASTEST_MPS = {"handgun": 850, "smg": 1000, "shotgun": 800, "bow": 160, "thrown": 60}
_FASTEST_OTHERWISE_MPS = 1800


def doubts(entry: Entry) -> Iterator[str]:
    """What looks wrong in an entry's ballistics: most often a figure in another unit."""
    if not isinstance(entry, Weapon):
        return
    name, calibre, mass, speed = entry.name, entry.calibre_mm, entry.mass_g, entry.velocity_mps
    if calibre and mass and entry.kind in FIREARMS:
        # As a lead cylinder, a round ball is 0.7 calibres long and a rifle bullet under 4.
        length = mass / (_LEAD_G_PER_MM3 * math.pi / 4 * calibre**3)
        if not 0.1 <= length <= 8:
            hint = (
                "Were inches meant? calibre_mm is in millimetres."
                if calibre < 2
                else "mass_g is one projectile's mass in grams (a grain is 0.0648 g)."
            )
            yield f"{name}: {calibre:g} mm is no plausible calibre for {mass:g} g. {hint}"
    if speed and speed > _FASTEST_MPS.get(entry.kind, _FASTEST_OTHERWISE_MPS):
        yield (
            f"{name}: {speed:g} m/s is implausibly fast for kind {entry.kind!r}. Check the kind; "
            f"if feet a second were meant, give {speed * 0.3048:.0f}."
        )
    if speed and speed < _SLOWEST_BULLET_MPS and entry.kind in FIREARMS:
        yield f"{name}: {speed:g} m/s is implausibly slow for a firearm. Give metres a second."
    if entry.projectiles > 1 and entry.construction != "shot":
        yield f'{name}: it has {entry.projectiles} projectiles. Is construction = "shot" missing?'


def outranked(old: Entry, new: Entry) -> Iterator[str]:
    """Warns that new ballistics will not move the stats published for the old ones."""
    if any(getattr(old, field, None) != getattr(new, field, None) for field in BALLISTICS):
        systems = [
            system
            for system, table in new.stats.items()
            if any(stat.source == "published" for stat in table.values())
        ]
        if systems:
            yield (
                f"{new.name}: its ballistics changed, but its published stats "
                f"({', '.join(systems)}) outrank the formulas. "
                'Choose stats = "formula" to see the whole effect.'
            )
