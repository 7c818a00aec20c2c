"""Between attacks: a dose of radiation runs its course, and a vehicle never recovers."""

from shootout.dice.rolls import Dice
from shootout.systems.asmrb.calculators.radiation import HUMAN_MAXIMUM, stat_drop
from shootout.systems.asmrb.effects import lose
from shootout.systems.asmrb.heavy.effects import await_dose
from shootout.systems.asmrb.heavy.records import Cell, Condition
from shootout.systems.asmrb.rounds import bleed as bleed_to_death
from shootout.systems.asmrb.rounds import ready as ready_to_act
from shootout.systems.asmrb.rounds import tick as take_recovery
from shootout.systems.asmrb.rounds import treat as give_care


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
