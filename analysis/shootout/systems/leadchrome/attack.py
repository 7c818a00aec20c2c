"""One attack: the Task, the location, penetration and the wound roll."""

from shootout.dice.rolls import Dice, look_up, recall, reread, roll, still_under, throw, under
from shootout.systems.leadchrome.records import (
    ARMOUR_SAVE,
    BESIDE,
    EXCEPTIONAL,
    HAND_OR_FOREARM,
    LOCATION,
    NERVE,
    TASK,
    WOUND,
    Cell,
    Condition,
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
    UPPER_ARM,
    WOUND_TOTALS,
)


def hits(cell: Cell, me: Condition, foe: Condition, dice: Dice) -> int:
    """A Task to hit. A burst hits again for each step of margin (ours)."""
    bonus = reduced(me, cell.stat) + cell.bonus - (hindrance(cell, me) if me.harmed else 0)
    difficulty = cell.helpless_difficulty if foe.down else cell.difficulty
    enough = -(-(cell.rounds - 1) * cell.burst_margin // cell.burst_hits)
    margin = task(cell, dice, difficulty - bonus, enough)
    if margin <= 0:
        return (margin == 0) * cell.locations_hit
    return min(1 + margin * cell.burst_hits // cell.burst_margin, cell.rounds) * cell.locations_hit


def task(cell: Cell, dice: Dice, needs: int, enough: int) -> int:
    """The margin on 2D10, or -1 for failure. A natural 2 fails; a 20 adds open-ended D10s."""
    if under(dice, TASK, max(cell.fumble, min(needs, cell.exceptional) - 1)):
        return -1
    if needs + enough <= cell.exceptional or still_under(dice, TASK, cell.exceptional - 1):
        return reread(dice, TASK, needs, needs + enough) - needs
    short = needs - cell.exceptional
    while short + enough > 10:
        if under(dice, EXCEPTIONAL, 9):
            return reread(dice, EXCEPTIONAL, short - 1, short + enough) - short
        short -= 10
    throw(dice, EXCEPTIONAL)
    return reread(dice, EXCEPTIONAL, short - 1, short + enough) - short


def reduced(me: Condition, stat: int) -> int:
    """Quick rules: -1 for each Flesh Wound, then divided by one more than the worse wounds."""
    if me.flesh_wounds + me.crippling_wounds == 0:
        return stat
    return max((stat - me.flesh_wounds + me.crippling_wounds) // (1 + me.crippling_wounds), 1)


def hindrance(cell: Cell, me: Condition) -> int:
    """What my wounds take from a Task. The right arm holds the weapon while it can."""
    arm = me.right_arm_penalty if arm_works(me, RIGHT) else me.left_arm_penalty - cell.off_hand
    return me.task_penalty + arm + cell.melee * me.leg_penalty - cell.blood_in_eyes * me.blinded


def arm_works(me: Condition, side: int) -> bool:
    return not useless(me, side + UPPER_ARM, side + HAND)


def useless(me: Condition, first: int, last: int) -> bool:
    if not (me.disabled or me.numbed):
        return False
    worst = 0
    for location in range(first, last + 1):
        worst = max(worst, me.wound_state[location], me.numb_state[location])
    return worst >= 2


def wound(cell: Cell, foe: Condition, dice: Dice, out: Wound) -> None:
    """PEN against AV, then the wound table. A stopped blow bruises by what DC exceeds AV."""
    if cell.mode == DETAILED:
        out.location = hit_location(cell, dice, out)
        av = cell.av[out.location]
    else:
        av = cell.block_av if armour_saves(cell, dice) else cell.hide_av
    stopped = av > 0 and (cell.pen < av or not cell.lethal)
    out.lethal = cell.lethal and not stopped
    out.result, out.failed_nerve = NOTHING, False
    if out.location == HEART and not out.lethal:
        out.location = CHEST
    if stopped and (cell.dc <= av or cell.mode != DETAILED):
        return

    dc = cell.dc - av if stopped else cell.dc
    total = dc + wound_modifier(cell, foe, dice, out.location, out.lethal and 0 < av == cell.pen)
    total = min(max(total + roll(dice, WOUND), 0), WOUND_TOTALS - 1)
    out.result = cell.lethal_wounds[total] if out.lethal else cell.non_lethal_wounds[total]
    out.failed_nerve = fails_nerve(cell, foe, dice, out.result)


def hit_location(cell: Cell, dice: Dice, out: Wound) -> int:
    """A D20; shot's additional locations are a D6 from that one."""
    if cell.locations_hit == 1 or out.earlier % cell.locations_hit == 0:
        location = out.primary = look_up(dice, LOCATION, cell.locations)
        if cell.called:
            return location
    else:
        location = cell.beside[6 * out.primary + roll(dice, BESIDE) - 1]
    if location in (RIGHT + FOREARM, LEFT + FOREARM) and not under(dice, HAND_OR_FOREARM, 4):
        return location - FOREARM + HAND
    return location


def armour_saves(cell: Cell, dice: Dice) -> bool:
    """Quick rules: armour counts on a D6 of 7 less the blocks it covers."""
    return cell.blocks > 0 and not under(dice, ARMOUR_SAVE, 6 - cell.blocks)


def wound_modifier(
    cell: Cell, foe: Condition, dice: Dice, location: int, barely_pierces: bool
) -> int:
    """Size, PEN equal to AV, the location, and the worst earlier wound there."""
    modifier = cell.modifier + barely_pierces * cell.equal_pen_modifier
    if cell.mode != DETAILED:
        return modifier
    earlier = max(recall(dice, foe.wound_state, location), foe.numb_state[location])
    return modifier + cell.location_modifier[location] + earlier


def fails_nerve(cell: Cell, foe: Condition, dice: Dice, result: int) -> bool:
    """Each wound brings one Nerve check, that of its own tier."""
    if cell.mode == DETAILED and FLESH <= result <= DEATH:
        shift = cell.flesh_wound_nerve if result == FLESH else 0 if result == CRIPPLING else -3
        return not under(dice, NERVE, cell.nerve + shift)
    if cell.mode == DETAILED and result == SCRATCH and cell.scratch_morale:
        return not under(dice, NERVE, cell.nerve)
    if cell.mode == QUICK and FLESH <= result <= MORTAL:
        nerve = cell.nerve
        if cell.quick_reduces_checks:
            worse = foe.crippling_wounds + (result > FLESH)
            nerve = max((nerve - foe.flesh_wounds - (result == FLESH) + worse) // (1 + worse), 1)
        return not under(dice, NERVE, nerve if result == FLESH else nerve - 3)
    return False
