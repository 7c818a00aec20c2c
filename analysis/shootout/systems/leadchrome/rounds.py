"""Between attacks: initiative, lost actions, Toughness checks and treatment."""

from shootout.game import roll, under
from shootout.systems.leadchrome.attack import reduced, task
from shootout.systems.leadchrome.effects import arm_works, hinder, useless
from shootout.systems.leadchrome.records import (
    BLINDED,
    INITIATIVE,
    KNOCKED_OUT_FOR,
    NERVE,
    STUNNED_FOR,
    TOUGHNESS,
    State,
)
from shootout.systems.leadchrome.switches import (
    ABDOMEN,
    CHEST,
    CRIPPLING,
    DEATH,
    FOOT,
    LEFT,
    QUICK,
    RIGHT,
    SUPER_SIMPLE,
    UPPER_LEG,
)

HOP, CRAWL = 11, 7  # per cent of a run: a third and a fifth of a walk


def initiative(me: State) -> int:
    """D10 + Reflexes, each round (ours: the formula is lost)."""
    return roll(INITIATIVE) + reduced(me, me.reflexes)


def ready(me: State) -> bool:
    """Passing out costs 1D3 rounds. An attack needs the weapon in hand, and arms to work it."""
    if me.dazed:
        me.lost_actions = max(me.lost_actions, me.actions * roll(STUNNED_FOR))
        me.dazed = False
    if me.lost_actions > 0:
        me.lost_actions -= 1
        me.stunned = me.lost_actions > 0
        return False
    while me.scalp_wounds > 0:
        me.scalp_wounds -= 1
        me.blinded |= under(BLINDED, 25)
    if me.disarmed:
        me.disarmed = False
        return False
    return hands(me) > 0


def gait(me: State) -> int:
    """A crippled or numb leg leaves a hop, and two a crawl. Such a torso leaves a slow walk."""
    legs = useless(me, RIGHT + UPPER_LEG, RIGHT + FOOT) + useless(me, LEFT + UPPER_LEG, LEFT + FOOT)
    if not me.wounded_movement:
        return 0 if legs else 100
    return CRAWL if legs == 2 else HOP if legs or useless(me, CHEST, ABDOMEN) else 100


def hands(me: State) -> int:
    return int(arm_works(me, RIGHT)) + int(arm_works(me, LEFT))


def rest(me: State, seconds: int) -> None:
    """Bruises fade in five minutes. By then, blood is out of the eyes too (ours)."""
    if seconds < 5 * 60:
        return
    me.blinded = False
    me.flesh_wounds -= me.bruises[0] * (me.mode == QUICK)
    for part in range(len(me.bruises)):
        hinder(me, part, -me.bruises[part])
        me.bruises[part] = 0
    for location in range(len(me.wound_state)):
        if me.wound_state[location] == 1 and not me.cut >> location & 1:
            me.wound_state[location] = 0


def end_of_round(me: State) -> None:
    """Stunned wears off in 1D3 rounds, and Knocked Out in 2D6+6, the wounding round not counted."""
    if me.knocked_out:
        me.out_for = max(me.out_for, roll(KNOCKED_OUT_FOR) + 6)
        me.down, me.knocked_out = True, False
    if not me.numbed:
        return
    me.numbed = False
    for location in range(len(me.numb_state)):
        if me.numb_for[location] > 0:
            me.numb_for[location] -= 1
            me.numb_state[location] *= me.numb_for[location] > 0
        elif me.numb_state[location] == 2:
            me.numb_for[location] = roll(STUNNED_FOR)
        elif me.numb_state[location] == 3:
            me.numb_for[location] = roll(KNOCKED_OUT_FOR) + 6
        me.numbed |= me.numb_state[location] > 0


def bleed(me: State) -> None:
    """Each Mortal Wound: a Toughness check, 1 harder each round. A natural 1 staunches it."""
    if me.mode == SUPER_SIMPLE:
        me.dead = True
        return
    toughness = reduced(me, me.toughness) if me.quick_reduces_checks else me.toughness
    for index in range(me.mortal_wounds - 1, -1, -1):
        if (check := roll(TOUGHNESS)) == 1:
            staunch(me, index)
        elif check <= toughness + me.death_check - me.bled_for[index]:
            me.bled_for[index] += 1
        else:
            me.dead = True
            return


def treat(me: State, care: str) -> None:
    """One Task a round, on the latest Mortal Wound. First Aid is a step harder than Medicine."""
    if me.mortal_wounds == 0:
        return
    bonus = me.medic_bonus if care == "medic" else me.first_aid_bonus - 5
    if task(me, me.medicine_needs[me.mortal_wounds - 1] - bonus, 0) >= 0:
        staunch(me, me.mortal_wounds - 1)


def staunch(me: State, index: int) -> None:
    me.mortal_wounds -= 1
    me.bled_for[index] = me.bled_for[me.mortal_wounds]
    me.medicine_needs[index] = me.medicine_needs[me.mortal_wounds]
    me.bled_for[me.mortal_wounds], me.medicine_needs[me.mortal_wounds] = 0, 0
    me.bleeding = me.mortal_wounds > 0


def holds(me: State) -> bool:
    """A Nerve check, to shoot back under fire."""
    return under(NERVE, reduced(me, me.nerve))


def days_to_heal(me: State) -> int:
    """A Flesh Wound takes a week, and a bruise minutes. The times for worse wounds are lost."""
    return -1 if CRIPPLING <= me.worst_result <= DEATH else 7 * me.flesh_wounded
