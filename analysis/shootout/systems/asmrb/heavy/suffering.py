"""What a round's effects do to a creature or a vehicle, at once and later."""

from shootout.dice.rolls import Dice
from shootout.systems.asmrb.attack import lose
from shootout.systems.asmrb.attack import measure as measure_wounds
from shootout.systems.asmrb.attack import suffer as suffer_wound
from shootout.systems.asmrb.heavy.records import Cell, Condition, Wound
from shootout.systems.asmrb.radiation import HUMAN_MAXIMUM, stat_drop
from shootout.systems.asmrb.rounds import bleed as bleed_to_death
from shootout.systems.asmrb.rounds import ready as ready_to_act
from shootout.systems.asmrb.rounds import tick as take_recovery
from shootout.systems.asmrb.rounds import treat as give_care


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


def bleed(cell: Cell, me: Condition, dice: Dice) -> None:
    # Without a docstring, so that `explain` does not tell of each turn of a dose's wait.
    if not me.only_dosed:
        bleed_to_death(cell, me, dice)
    if me.dose_in > 0:
        me.dose_in -= 1
        if me.dose_in == 0:
            sicken(cell, me)
    me.dead |= me.body_lost + me.body_drop >= 2 * cell.body


def sicken(cell: Cell, me: Condition) -> None:
    """The dose takes its BODY, and the fall in BODY's maximum takes more (§17.4)."""
    drop = stat_drop(cell.body, me.stat_loss, HUMAN_MAXIMUM) * cell.stat_loss
    me.bleeding &= not me.only_dosed
    lose(cell, me, me.dose + drop - me.body_drop, 0)
    me.only_dosed, me.dose, me.body_drop = False, 0, drop


def treat(cell: Cell, me: Condition, dice: Dice, care: int) -> None:
    if not me.only_dosed:
        give_care(cell, me, dice, care)
        await_dose(me)


def ready(cell: Cell, me: Condition, dice: Dice) -> bool:
    return not me.down if cell.vehicle else ready_to_act(cell, me, dice)


def tick(cell: Cell, me: Condition, dice: Dice) -> None:
    if not cell.vehicle:
        take_recovery(cell, me, dice)


def measure(cell: Cell, foe: Condition, out: list[int]) -> None:
    measure_wounds(cell, foe, out)
    out[1] += foe.dose
    out[4] = foe.fragment_groups
    out[5] = foe.flash
    out[6] = foe.stat_loss
    out[7] = foe.vehicle_damage
    out[8] = foe.crew_dc
