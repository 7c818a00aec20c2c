"""One attack: our roll to hit, then the book's armour and medical tables."""

from shootout.dice.rolls import Dice, look_up, reread, under
from shootout.systems.dkon.records import (
    ATTACK,
    DEATH,
    KNOCKOUT,
    LOCATION,
    SEVERING,
    SHOCK,
    VESSEL,
    Cell,
    Condition,
    Wound,
)
from shootout.systems.dkon.switches import (
    DP_ROWS,
    HEAD,
    LEFT_ARM,
    LEFT_LEG,
    NECK,
    RIGHT_ARM,
    RIGHT_LEG,
    TORSO,
)


def hits(cell: Cell, me: Condition, foe: Condition, dice: Dice) -> int:
    """A d100 at or under the chance; a burst hits again for each step of margin (ours)."""
    chance = chance_to_hit(cell, me, cell.helpless_chance if foe.down else cell.chance)
    if not under(dice, ATTACK, chance):
        return 0
    if cell.rounds == 1:
        return cell.pellets
    margin = chance - reread(dice, ATTACK, 1, chance)
    return min(1 + margin * cell.burst_hits // cell.burst_margin, cell.rounds) * cell.pellets


def chance_to_hit(cell: Cell, me: Condition, unhurt: int) -> int:
    """Head and torso wounds impair all actions, and a limb's those that use it (§5)."""
    arm = min(me.impairment[RIGHT_ARM], me.impairment[LEFT_ARM] - cell.off_hand)
    legs = me.impairment[RIGHT_LEG] + me.impairment[LEFT_LEG] if cell.melee else 0
    impairment = me.overall_impairment + arm + legs
    if cell.impairment_as_share:
        impairment = max(unhurt, 0) * impairment // 100
    return min(max(unhurt - impairment, 1), 99)


def wound(cell: Cell, foe: Condition, dice: Dice, out: Wound) -> None:
    """Dp is E-Factor less Armor Class (§1). Any at all calls for the medical tables."""
    out.location = look_up(dice, LOCATION, cell.locations)
    out.dp = max(cell.e_factor - cell.armour[out.location], 0)
    out.killed, out.amputated, out.vessel, out.knocked_out = False, False, False, False
    if out.dp == 0:
        return
    row = min(out.dp, DP_ROWS - 1)
    to_head = out.location == HEAD or (out.location == NECK and cell.neck_as_head)
    if to_head:
        head_hit(cell, dice, row, out)
    elif out.location >= TORSO:
        torso_hit(cell, dice, row, out)
    else:
        limb_hit(cell, dice, row, out)
    if not out.killed and not out.knocked_out and (cell.head_shock or not to_head):
        out.knocked_out = wound_shock(cell, dice, row)


def head_hit(cell: Cell, dice: Dice, row: int, out: Wound) -> None:
    """Death, decapitation, then knockout (§3)."""
    out.killed = under(dice, DEATH, cell.head_death[row])
    if not out.killed and cell.decapitation_kills and cell.decapitation[row] > 0:
        out.killed = under(dice, SEVERING, cell.decapitation[row])
    if not out.killed:
        out.knocked_out = under(dice, KNOCKOUT, cell.head_knockout[row])


def torso_hit(cell: Cell, dice: Dice, row: int, out: Wound) -> None:
    """Death, by zone (§4)."""
    out.killed = under(dice, DEATH, cell.torso_death[(out.location - TORSO) * DP_ROWS + row])


def limb_hit(cell: Cell, dice: Dice, row: int, out: Wound) -> None:
    """Amputation, which kills at the neck, then a major blood vessel (§4a)."""
    out.amputated = cell.amputation[row] > 0 and under(dice, SEVERING, cell.amputation[row])
    out.killed = out.amputated and out.location == NECK
    if not out.killed:
        out.vessel = under(dice, VESSEL, cell.vessel)


def wound_shock(cell: Cell, dice: Dice, row: int) -> bool:
    """Any wound may knock out (§6)."""
    return under(dice, SHOCK, cell.shock[row])
