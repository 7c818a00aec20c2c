"""Penetration tables (§15). The layouts are those of ASMRB's vehicle pages."""

from typing import NamedTuple

from shootout.systems.asmrb.calculators.rounding import not_negative, positive, row, within
from shootout.systems.sheet import nearest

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
MOST_BAND = 40


class Damage(NamedTuple):
    severity: str
    part: str | None = None


def band(body: int, ignorance: int) -> int:
    """Entries in each of minor, major and critical. With the last, they are about BODY + DI."""
    positive(body=body)
    not_negative(ignorance=ignorance)
    return min(max(nearest((body + ignorance - 1) / 3), 1), MOST_BAND)


def last_entry(band: int) -> int:
    within(1, MOST_BAND, band=band)
    return FIRST_ENTRY + 3 * band


def parts(band: int, layout: str) -> tuple[int, ...]:
    """What each entry of a band strikes. Ours: a layout stretches to fit a band of another size."""
    within(1, MOST_BAND, band=band)
    slots = row(LAYOUTS, layout, "layout")
    return tuple(slots[(2 * entry + 1) * len(slots) // (2 * band)] for entry in range(band))


def damage_at(total: int, band: int, layout: str) -> Damage:
    """The table's entry for 3d6 + penetrating DC + Stun Mod."""
    within(-100, 10_000, total=total)
    struck = parts(band, layout)
    if not FIRST_ENTRY <= total < last_entry(band):
        return Damage(SEVERITIES[NO_EFFECT if total < FIRST_ENTRY else ROLL_TWICE])
    severity, entry = divmod(total - FIRST_ENTRY, band)
    return Damage(SEVERITIES[MINOR + severity], PARTS[struck[entry]])


def structural(severity: int, part: int) -> bool:
    return severity >= MAJOR and part < CREW


def body_taken(points: int, ignorance: int, damage: Damage) -> int:
    """Of the points through armour. Half, unless the damage is major and to the vehicle itself."""
    not_negative(points=points, ignorance=ignorance)
    severity = row({name: n for n, name in enumerate(SEVERITIES)}, damage.severity, "severity")
    part = row({name: n for n, name in enumerate(PARTS)}, damage.part or "body", "part")
    return max(points - ignorance, 0) // (1 if structural(severity, part) else 2)
