"""Penetration tables (§15). The layouts are those of ASMRB's vehicle pages."""

from typing import NamedTuple

from shootout.game.sheet import nearest
from shootout.systems.arguments import (
    instance,
    row,
    whole,
    word,
)

__all__ = ["Damage", "band", "body_taken", "damage_at", "last_entry"]

FIRST_ENTRY = 16
SEVERITIES = "no effect", "minor", "major", "critical", "roll twice"
NO_EFFECT, MINOR, MAJOR, CRITICAL, ROLL_TWICE = range(5)
PARTS = "body", "systems", "weapons", "engine", "suspension", "fuel", "crew", "passengers", "cargo"
BODY, SYSTEMS, WEAPONS, ENGINE, SUSPENSION, FUEL, CREW, PASSENGERS, CARGO = range(9)
LAYOUTS = {
    "motorcycle": (SYSTEMS, ENGINE, SUSPENSION),
    "car": (SYSTEMS, ENGINE, CREW, SUSPENSION),
    "limousine": (BODY, SYSTEMS, ENGINE, CARGO, PASSENGERS, CREW, SUSPENSION),
    "truck": (BODY, CARGO, SYSTEMS, CARGO, ENGINE, CREW, SUSPENSION),
    "afv": (BODY, SYSTEMS, ENGINE, CREW, FUEL, SUSPENSION, WEAPONS),
}
MOST_BAND = 40  # ours: where the table ends


class Damage(NamedTuple):
    severity: str
    part: str | None = None


def band(body: int, ignorance: int) -> int:
    """Entries in each of minor, major and critical. With the last, they are about BODY + DI."""
    entries = whole("body", body, 1) + whole("ignorance", ignorance)
    return min(max(nearest((entries - 1) / 3), 1), MOST_BAND)


def last_entry(band: int) -> int:
    return FIRST_ENTRY + 3 * whole("band", band, 1, MOST_BAND)


def parts(band: int, layout: str) -> tuple[int, ...]:
    """What each entry of a band strikes. Ours: a layout stretches to fit a band of another size."""
    band, slots = whole("band", band, 1, MOST_BAND), row("layout", layout, LAYOUTS)
    return tuple(slots[(2 * entry + 1) * len(slots) // (2 * band)] for entry in range(band))


def damage_at(total: int, band: int, layout: str) -> Damage:
    """The table's entry for 3d6 + penetrating DC + Stun Mod."""
    total, band = whole("total", total, -100), whole("band", band, 1, MOST_BAND)
    struck = parts(band, layout)
    if not FIRST_ENTRY <= total < last_entry(band):
        return Damage(SEVERITIES[NO_EFFECT if total < FIRST_ENTRY else ROLL_TWICE])
    severity, entry = divmod(total - FIRST_ENTRY, band)
    return Damage(SEVERITIES[MINOR + severity], PARTS[struck[entry]])


def structural(severity: int, part: int) -> bool:
    return severity >= MAJOR and part < CREW


def body_taken(points: int, ignorance: int, damage: Damage) -> int:
    """Of the points through armour. Half, unless the damage is major and to the vehicle itself."""
    damage = instance("damage", damage, Damage)
    severity = SEVERITIES.index(word("severity", damage.severity, SEVERITIES))
    part = PARTS.index(word("part", damage.part or "body", PARTS))
    lost = max(whole("points", points) - whole("ignorance", ignorance), 0)
    return lost // (1 if structural(severity, part) else 2)
