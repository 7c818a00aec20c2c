"""A blow that has got through a vehicle's armour (§15)."""

from shootout.game import roll, under
from shootout.systems.asmrb.calculators.vehicles import (
    CREW,
    CRITICAL,
    ENGINE,
    FIRST_ENTRY,
    FUEL,
    MINOR,
    PASSENGERS,
    SUSPENSION,
    SYSTEMS,
    WEAPONS,
    structural,
)
from shootout.systems.asmrb.heavy.records import IGNITION, PENETRATION, Shot, Wound

MOST_STEPS = 17  # from a DC at which 3d6 may miss the last entry, to one at which it must


def penetrate(shot: Shot, out: Wound, dc: int, stun_mod: int) -> int:
    """BODY lost. Roll 3d6 + penetrating DC + Stun Mod; the last entry rolls twice at 1 DC less."""
    entries = 3 * shot.band
    certain = min(max(3 + dc + stun_mod - FIRST_ENTRY - entries + 1, 0), dc - 1)  # to roll twice
    dc, rolls, whole = dc - certain, 1 << min(certain, 4), False
    for _ in range(MOST_STEPS):
        again = 0
        for _ in range(min(rolls, shot.most_table_rolls)):
            entry = roll(PENETRATION) + dc + stun_mod - FIRST_ENTRY
            if entry >= entries and dc > 1:
                again += 2
            elif entry >= 0:
                whole |= damage_part(shot, out, min(entry, entries - 1), dc)
        dc, rolls = dc - 1, again
    body = max(out.body - shot.hull_ignorance, 0)
    return body if whole else body // 2


def damage_part(shot: Shot, out: Wound, entry: int, dc: int) -> bool:
    # Gives whether the vehicle takes the blow's whole BODY.
    severity, part = MINOR + entry // shot.band, shot.parts[entry % shot.band]
    out.vehicle_damage = max(out.vehicle_damage, severity)
    if part in (CREW, PASSENGERS):
        out.crew_dc = max(out.crew_dc, dc)
    elif part == FUEL:
        out.earlier_mortal |= under(IGNITION, 5 + 3 * severity)
    elif severity == CRITICAL:
        out.stopped |= part in (ENGINE, SUSPENSION)
        out.crippled |= part in (SYSTEMS, WEAPONS)
    return structural(severity, part)
