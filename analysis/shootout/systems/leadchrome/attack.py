"""One attack: the Task, the location, penetration and the wound roll."""

from shootout.game import roll, under
from shootout.systems.leadchrome.effects import arm_works, suffer
from shootout.systems.leadchrome.records import (
    ARMOUR_SAVE,
    BESIDE,
    EXCEPTIONAL,
    HAND_OR_FOREARM,
    LOCATION,
    NERVE,
    TASK,
    WOUND,
    Shot,
    State,
    Wound,
)
from shootout.systems.leadchrome.switches import (
    CHEST,
    CRIPPLING,
    DEATH,
    DETAILED,
    FLESH,
    FOREARM,
    HAND,
    HEART,
    LEFT,
    MORTAL,
    NOTHING,
    QUICK,
    RIGHT,
    SCRATCH,
    WOUND_TOTALS,
)


def hits(me: State, foe: State, shot: Shot) -> int:
    """A Task to hit. A burst hits again for each step of margin (ours)."""
    bonus = reduced(me, shot.stat) + shot.bonus - (hindrance(shot, me) if me.harmed else 0)
    difficulty = shot.helpless_difficulty if foe.down else shot.difficulty
    enough = -(-(shot.rounds - 1) * shot.burst_margin // shot.burst_hits)
    margin = task(shot, difficulty - bonus, enough)
    if margin <= 0:
        return (margin == 0) * shot.locations_hit
    return min(1 + margin * shot.burst_hits // shot.burst_margin, shot.rounds) * shot.locations_hit


def task(dice: Shot | State, needs: int, enough: int) -> int:
    """-1 fails, or else the margin that a burst can use. A natural 2 fails; a 20 rolls on."""
    if enough == 0 and needs <= dice.exceptional:
        return -under(TASK, max(dice.fumble, needs - 1))
    total = roll(TASK)
    if total == dice.fumble:
        return -1
    rolls_on = total == dice.exceptional
    while rolls_on and total < needs + enough:
        more = roll(EXCEPTIONAL)
        total, rolls_on = total + more, more == 10
    return max(min(total - needs, enough), -1)


def reduced(me: State, stat: int) -> int:
    return wounded_stat(me, stat) if me.flesh_wounds + me.crippling_wounds else stat


def wounded_stat(me: State, stat: int) -> int:
    """Quick rules: -1 for each Flesh Wound, then divided by one more than the worse wounds."""
    return max((stat - me.flesh_wounds + me.crippling_wounds) // (1 + me.crippling_wounds), 1)


def hindrance(shot: Shot, me: State) -> int:
    """What my wounds take from a Task. The right arm holds the weapon while it can."""
    arm = me.right_arm_penalty if arm_works(me, RIGHT) else me.left_arm_penalty - shot.off_hand
    return me.task_penalty + arm + shot.melee * me.leg_penalty - shot.blood_in_eyes * me.blinded


def wound(foe: State, shot: Shot, out: Wound) -> None:
    """PEN against AV, then the wound table. A stopped blow bruises by what DC exceeds AV."""
    if foe.mode == DETAILED:
        out.location = hit_location(shot, out)
        av = shot.av[out.location]
    else:
        av = shot.block_av if armour_saves(shot) else shot.hide_av
    stopped = av > 0 and (shot.pen < av or not shot.lethal)
    out.lethal = shot.lethal and not stopped
    out.result, out.failed_nerve = NOTHING, False
    if out.location == HEART and not out.lethal:
        out.location = CHEST
    if not stopped or (shot.dc > av and foe.mode == DETAILED):
        dc = shot.dc - av if stopped else shot.dc
        total = dc + wound_modifier(shot, foe, out.location, out.lethal and 0 < av == shot.pen)
        total = min(max(total + roll(WOUND), 0), WOUND_TOTALS - 1)
        out.result = shot.lethal_wounds[total] if out.lethal else shot.non_lethal_wounds[total]
        out.failed_nerve = fails_nerve(foe, out.result)
    suffer(foe, out)


def hit_location(shot: Shot, out: Wound) -> int:
    """A D20; shot's additional locations are a D6 from that one."""
    if shot.locations_hit == 1 or out.earlier % shot.locations_hit == 0:
        location = out.primary = roll(shot.location, purpose=LOCATION)
        if shot.called:
            return location
    else:
        location = shot.beside[6 * out.primary + roll(BESIDE) - 1]
    if location in (RIGHT + FOREARM, LEFT + FOREARM) and not under(HAND_OR_FOREARM, 4):
        return location - FOREARM + HAND
    return location


def armour_saves(shot: Shot) -> bool:
    """Quick rules: armour counts on a D6 of 7 less the blocks it covers."""
    return shot.blocks > 0 and not under(ARMOUR_SAVE, 6 - shot.blocks)


def wound_modifier(shot: Shot, foe: State, location: int, barely_pierces: bool) -> int:
    """Size, PEN equal to AV, the location, and the worst earlier wound there."""
    modifier = shot.modifier + barely_pierces * shot.equal_pen_modifier
    if foe.mode != DETAILED:
        return modifier
    earlier = max(foe.wound_state[location], foe.numb_state[location])
    return modifier + shot.location_modifier[location] + earlier


def fails_nerve(foe: State, result: int) -> bool:
    """Each wound brings one Nerve check, that of its own tier."""
    if foe.mode == DETAILED and FLESH <= result <= DEATH:
        shift = foe.flesh_wound_nerve if result == FLESH else 0 if result == CRIPPLING else -3
        return not under(NERVE, foe.nerve + shift)
    if foe.mode == DETAILED and result == SCRATCH and foe.scratch_morale:
        return not under(NERVE, foe.nerve)
    if foe.mode == QUICK and FLESH <= result <= MORTAL:
        nerve = foe.nerve
        if foe.quick_reduces_checks:
            worse = foe.crippling_wounds + (result > FLESH)
            nerve = max((nerve - foe.flesh_wounds - (result == FLESH) + worse) // (1 + worse), 1)
        return not under(NERVE, nerve if result == FLESH else nerve - 3)
    return False
