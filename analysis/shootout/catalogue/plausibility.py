"""Notes on figures that are allowed but probably not meant. A railgun is legal; so is a typo."""

import math
from collections.abc import Iterator

from shootout.catalogue.entries import Armour, Entry, Weapon
from shootout.catalogue.fields import BALLISTICS, FIREARMS
from shootout.notes import Level, NoteKind
from shootout.spelling import option_text

BALLISTICS_OUTRANKED = NoteKind(
    "ballistics_outranked",
    Level.WARNING,
    "{file}: The published stats of the cartridge outrank the formulas, so these guns' own "
    'ballistics do not move them: {guns}. Choose stats = "formula" to see the whole effect.',
)
SHORTEST_RANGE_M = {"handgun": 20, "smg": 40, "shotgun": 20, "rifle": 100, "machine gun": 200}
LEAD_G_PER_MM3 = 0.0113
_SLOWEST_BULLET_MPS = 50
_SLOWEST_CYCLE = 60
_FASTEST_MPS = {"handgun": 850, "smg": 1000, "shotgun": 800, "bow": 160, "thrown": 60}
_FASTEST_OTHERWISE_MPS = 1800


def implausible(entry: Entry) -> Iterator[tuple[str, str]]:
    """Each field that looks wrong, and why: most often it is a figure in another unit."""
    if not isinstance(entry, Weapon):
        return
    calibre, mass, speed = entry.calibre_mm, entry.mass_g, entry.velocity_mps
    if calibre and mass and entry.kind in FIREARMS and not _is_bullet(calibre, mass):
        field, hint = "mass_g", "Give one projectile's mass, and its unit (a grain is 0.0648 g)."
        if calibre < 2:
            field, hint = "calibre_mm", f"Were inches meant? That is {calibre * 25.4:.4g} mm."
        elif calibre > 100 and _is_bullet(calibre / 25.4, mass):
            field, hint = "calibre_mm", f"Was {calibre / 25.4:.4g} mm meant, and not inches?"
        yield field, f"{calibre:g} mm is no plausible calibre for {mass:g} g. {hint}"
    if speed and speed > _FASTEST_MPS.get(entry.kind, _FASTEST_OTHERWISE_MPS):
        fault = f"{speed:g} m/s is implausibly fast for kind {entry.kind!r}. Check the kind"
        yield "velocity_mps", f"{fault}; if feet a second were meant, give {speed * 0.3048:.0f}."
    if speed and speed < _SLOWEST_BULLET_MPS and entry.kind in FIREARMS:
        yield "velocity_mps", f"{speed:g} m/s is implausibly slow for a firearm. Check its unit."
    if entry.projectiles > 1 and entry.construction != "shot":
        count = entry.projectiles
        yield "projectiles", f'it has {count} projectiles. Is construction = "shot" missing?'
    if entry.rate_of_fire and entry.rate_of_fire < _SLOWEST_CYCLE and entry.kind in FIREARMS:
        fault = f"{entry.rate_of_fire:g} rounds a minute is implausibly slow for automatic fire."
        mend = (
            "Give the cyclic rate, or nothing if it has none. If a sheet counts rounds a turn, "
            f"say how long that is, as in {option_text('unit', 'rate_of_fire=rounds/3s')}."
        )
        yield "rate_of_fire", f"{fault} {mend}"
    if (reach := entry.effective_range_m) and reach < SHORTEST_RANGE_M.get(entry.kind, 0):
        fault = f"{reach:g} m is so short an effective range for kind {entry.kind!r}"
        mend = "If it is how far a shot has no penalty, give it as leadchrome.listed_range_m"
        yield "effective_range_m", f"{fault} that it will seldom hit. {mend}, or dkon's."


def has_figures(entry: Entry) -> bool:
    """Has it anything from which a system could play it?"""
    if isinstance(entry, Weapon):
        return bool(entry.stats or entry.velocity_mps or entry.heavy)
    if isinstance(entry, Armour):
        return bool(entry.stats or entry.rated_against or entry.thickness_mm or not entry.covers)
    return True


def plausibility_notes(entry: Entry) -> Iterator[str]:
    return (f"{entry.name}: {why}" for _, why in implausible(entry))


def _is_bullet(calibre_mm: float, mass_g: float) -> bool:
    """As a lead cylinder, a round ball is 0.7 calibres long and a rifle bullet under 4."""
    return 0.1 <= mass_g / (LEAD_G_PER_MM3 * math.pi / 4 * calibre_mm**3) <= 8


def is_outranked(cartridge: Weapon, gun: Entry) -> bool:
    """Has a gun ballistics of its own, which will not move its cartridge's published stats?"""
    sources = (stat.source for table in gun.stats.values() for stat in table.values())
    differs = any(getattr(cartridge, field) != getattr(gun, field) for field in BALLISTICS)
    return differs and "published" in sources
