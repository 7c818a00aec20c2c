"""What a round's effects do to a creature or a vehicle."""

from shootout.systems.asmrb.effects import measure as measure_wounds
from shootout.systems.asmrb.effects import suffer as suffer_wound
from shootout.systems.asmrb.heavy.records import Cell, Condition, Wound


def suffer(cell: Cell, foe: Condition, wound: Wound) -> None:
    """All the blows cost BODY and STUN, but only the worst one can stun, impair or disable."""
    foe.fragment_groups += wound.fragment_groups
    if cell.vehicle:
        wreck(cell, foe, wound)
        return
    foe.body_lost += wound.body - wound.worst_body
    foe.stun_lost += wound.stun - wound.worst_stun
    wound.body, wound.stun, wound.location = (
        wound.worst_body,
        wound.worst_stun,
        wound.worst_location,
    )
    first_location = foe.first_location or wound.first_location
    foe.bleeding &= not foe.only_dosed
    suffer_wound(cell, foe, wound)
    foe.first_location = first_location

    foe.flash = cell.flash
    foe.harmed |= cell.blinded
    foe.disabled |= cell.blinded
    if cell.radiation_dc > 0:
        foe.dose, foe.stat_loss = foe.dose + wound.dose, foe.stat_loss + wound.stat_loss
        foe.dose_in = foe.dose_in or cell.radiation_turns
    await_dose(foe)


def wreck(cell: Cell, foe: Condition, wound: Wound) -> None:
    """A vehicle stops at 0 BODY or on losing its engine or wheels. Fire or minus BODY ends it."""
    foe.body_lost += wound.body
    foe.vehicle_damage = max(foe.vehicle_damage, wound.vehicle_damage)
    foe.crew_dc = max(foe.crew_dc, wound.crew_dc)
    foe.harmed |= wound.body + wound.vehicle_damage + wound.crew_dc > 0
    foe.disabled |= wound.crippled
    foe.dead |= wound.mortal | (foe.body_lost >= 2 * cell.body)
    foe.down |= foe.dead | wound.stopped | (foe.body_lost >= cell.body)


def await_dose(me: Condition) -> None:
    me.only_dosed = me.dose_in > 0 and not me.bleeding
    me.bleeding |= me.only_dosed


def measure(cell: Cell, foe: Condition, out: list[int]) -> None:
    measure_wounds(cell, foe, out)
    out[1] += foe.dose
    out[4] = foe.fragment_groups
    out[5] = foe.flash
    out[6] = foe.stat_loss
    out[7] = foe.vehicle_damage
    out[8] = foe.crew_dc
