"""Between attacks: a dose of radiation runs its course, and a vehicle never recovers."""

from shootout.systems.asmrb.calculators.radiation import HUMAN_MAXIMUM, stat_drop
from shootout.systems.asmrb.effects import lose
from shootout.systems.asmrb.heavy.effects import await_dose
from shootout.systems.asmrb.heavy.records import State
from shootout.systems.asmrb.rounds import bleed as bleed_to_death
from shootout.systems.asmrb.rounds import end_of_round as take_recovery
from shootout.systems.asmrb.rounds import ready as ready_to_act
from shootout.systems.asmrb.rounds import treat as give_care
from shootout.systems.asmrb.rounds import when_down as come_round


def bleed(me: State) -> None:
    # Without a docstring, so that `explain` does not tell of each turn of a dose's wait.
    if not me.only_dosed:
        bleed_to_death(me)
    if me.dose_in > 0:
        me.dose_in -= 1
        if me.dose_in == 0:
            sicken(me)
    me.dead |= me.body_lost + me.body_drop >= 2 * me.body


def sicken(me: State) -> None:
    """The dose takes its BODY, and the fall in BODY's maximum takes more (§17.4)."""
    drop = stat_drop(me.body, me.stat_loss, HUMAN_MAXIMUM) * me.loses_stats
    me.bleeding &= not me.only_dosed
    lose(me, me.dose + drop - me.body_drop, 0)
    me.only_dosed, me.dose, me.body_drop = False, 0, drop


def treat(me: State, care: str) -> None:
    if not me.only_dosed:
        give_care(me, care)
        await_dose(me)


def ready(me: State) -> bool:
    return me.is_vehicle or ready_to_act(me)


def when_down(me: State) -> None:
    if not me.is_vehicle:
        come_round(me)


def end_of_round(me: State) -> None:
    if not me.is_vehicle:
        take_recovery(me)
