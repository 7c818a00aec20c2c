"""What a round's effects do to a creature or a vehicle."""

from shootout.systems.asmrb.effects import measure as measure_wounds
from shootout.systems.asmrb.effects import suffer as suffer_wound
from shootout.systems.asmrb.heavy.records import Shot, State, Wound


def suffer(foe: State, shot: Shot, wound: Wound) -> None:
    """All the blows cost BODY and STUN, but only the worst one can stun, impair or disable."""
    foe.fragment_groups += wound.fragment_groups
    if foe.is_vehicle:
        wreck(foe, wound)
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
    suffer_wound(foe, wound)
    foe.first_location = first_location

    foe.flash = shot.flash
    foe.harmed |= shot.blinded
    foe.disabled |= shot.blinded
    if shot.radiation_dc > 0:
        foe.dose, foe.stat_loss = foe.dose + wound.dose, foe.stat_loss + wound.stat_loss
        foe.dose_in = foe.dose_in or shot.radiation_turns
    await_dose(foe)


def wreck(foe: State, wound: Wound) -> None:
    """A vehicle stops at 0 BODY or on losing its engine or wheels. Fire or minus BODY ends it."""
    foe.body_lost += wound.body
    foe.vehicle_damage = max(foe.vehicle_damage, wound.vehicle_damage)
    foe.crew_dc = max(foe.crew_dc, wound.crew_dc)
    foe.harmed |= wound.body + wound.vehicle_damage + wound.crew_dc > 0
    foe.disabled |= wound.crippled
    foe.dead |= wound.mortal | (foe.body_lost >= 2 * foe.body)
    foe.down |= foe.dead | wound.stopped | (foe.body_lost >= foe.body)


def await_dose(me: State) -> None:
    me.only_dosed = me.dose_in > 0 and not me.bleeding
    me.bleeding |= me.only_dosed


def measure(foe: State) -> tuple[int, ...]:
    location, body, stun, worst = measure_wounds(foe)
    heavy = foe.fragment_groups, foe.flash, foe.stat_loss, foe.vehicle_damage, foe.crew_dc
    return location, body + foe.dose, stun, worst, *heavy
