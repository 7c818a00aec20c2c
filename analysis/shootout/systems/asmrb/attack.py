"""One attack: the roll to hit, and the wound."""

from shootout.dice.rolls import Dice, Roll, look_up, reread, roll, showing, throw, under
from shootout.systems.asmrb.records import (
    ATTACK,
    CON_ROLL,
    HALF_DIE,
    KILLING,
    LOCATION,
    MORTALITY,
    NORMAL,
    STUN_MULTIPLIER,
    Cell,
    Condition,
    Wound,
)
from shootout.systems.asmrb.switches import CHEST, HEAD, VITALS

HALF = (0, 1, 1, 2, 2, 3, 3)  # by the face of a d6
NORMAL_BODY = (0, 0, 1, 1, 1, 1, 2)


def hits(cell: Cell, me: Condition, foe: Condition, dice: Dice) -> int:
    """Hit on 11 + OCV - DCV or less; autofire hits again by the margin (§9)."""
    needs = attack_roll(cell, me, foe)
    me.recoil = cell.lingering_recoil
    if not under(dice, ATTACK, min(max(needs, cell.always_hits), cell.never_hits - 1)):
        return 0
    if cell.rounds == 1:
        return cell.groups
    margin = max(needs - reread(dice, ATTACK, cell.always_hits, cell.never_hits), 0)
    rounds = 1 + margin * cell.burst_hits // cell.burst_margin
    if not cell.first_hit_free and cell.burst_margin == 1:
        rounds = max(rounds - 1, 1)
    return min(rounds, cell.rounds) * cell.groups


def attack_roll(cell: Cell, me: Condition, foe: Condition) -> int:
    """11 + OCV - DCV. The Stunned have half their DCV, and the unconscious none."""
    ocv = cell.ocv + me.recoil - 3 * me.arm_impaired - 2 * me.head_impaired
    dcv = cell.down_dcv if foe.down else cell.stunned_dcv if foe.stunned else cell.dcv
    dcv = max(dcv - 2 * foe.leg_impaired - 2 * foe.head_impaired, cell.down_dcv)
    return cell.attack_base + ocv - dcv


def wound(cell: Cell, foe: Condition, dice: Dice, out: Wound) -> None:
    """Location, then damage. Close shot puts all its groups in one location (§11)."""
    if not cell.hit_locations:
        out.location = CHEST
    elif cell.groups == 1 or not cell.one_location or out.earlier % cell.groups == 0:
        out.location = look_up(dice, LOCATION, cell.locations)
    out.body, out.stun, out.mortal, out.failed_con = 0, 0, False, False
    if cell.dc <= 0:
        return
    if cell.normal:
        normal_damage(cell, dice, out)
    else:
        killing_damage(cell, dice, out)
    out.stun = max(out.stun, out.body)
    if cell.impairment and 2 * out.body > cell.body:
        part = cell.impaired_as[out.location]
        if part <= HEAD or CHEST <= part <= VITALS:
            out.failed_con = not under(dice, CON_ROLL, cell.con_roll)


def reduced_def(cell: Cell, location: int) -> int:
    """DEF less Piercing, and 3 for each Speed Class of advantage (§16.0, §16.12)."""
    if cell.defence[location] == 0:
        return 0
    advantage = cell.speed_class - cell.armour_class[location]
    if cell.speed_class > 0:
        advantage = max(advantage, 0)
    return max(cell.defence[location] - cell.piercing - cell.speed_class_def * advantage, 0)


def rigid(cell: Cell, location: int) -> bool:
    return cell.rigid_armour and cell.armour_class[location] > 0


def killing_damage(cell: Cell, dice: Dice, out: Wound) -> None:
    """BODY and STUN past armour and Damage Ignorance (§13.4, §14)."""
    rolled = killing_dice(dice, KILLING, cell.dc)
    killing_wound(cell, dice, out, rolled, reduced_def(cell, out.location), cell.dc, cell.stun_mod)


def killing_wound(
    cell: Cell, dice: Dice, out: Wound, rolled: int, defence: int, dc: int, stun_mod: int
) -> None:
    through = max(rolled - defence - cell.damage_ignorance, 0)
    out.body = body_at(cell, out.location, through)

    stun_x = cell.stun_x[out.location]
    if not cell.hit_locations:
        stun_x = max(roll(dice, STUN_MULTIPLIER) + cell.stun_multiplier_bonus, 1)
    multiplier = max(stun_x + stun_mod, cell.least_stun_multiplier)
    held = out.body == 0 if cell.rigid_by_body else rolled <= defence
    stopped = 2 * defence if held and rigid(cell, out.location) else defence
    if defence > 0 or cell.pain_resistance:
        stopped += cell.pd
    out.stun = max(max(rolled - cell.damage_ignorance, 0) * multiplier - stopped, 0)

    if cell.critical[out.location] and out.body > 0:
        damage = min(out.body if cell.mortality_multiplied else through, dc)
        out.mortal = not under(dice, MORTALITY, mortality_roll(cell, damage, stun_mod + stun_x))


def killing_dice(dice: Dice, what: Roll, dc: int) -> int:
    """A d6 for each 3 DC. One DC over adds 1, and two add a half die."""
    rolled = roll(dice, what) if dc >= 3 else 0
    return rolled + (look_up(dice, HALF_DIE, HALF) if dc % 3 == 2 else dc % 3)


def body_at(cell: Cell, location: int, through: int) -> int:
    """BODY after the location's multiplier."""
    return int(through * cell.body_x[location] + 0.5 * cell.half_body_up)


def mortality_roll(cell: Cell, damage: int, stun_mod: int) -> int:
    """What a head or vitals wound is survived on (§19.2)."""
    needs = cell.mortality_base - (damage + stun_mod) + (cell.body + 2) // 5
    return min(max(needs, 6), cell.best_mortality_roll)


def normal_damage(cell: Cell, dice: Dice, out: Wound) -> None:
    """STUN is the dice's total, less the highest for Damage Ignorance; BODY is 0, 1 or 2 a die."""
    body, stun = normal_dice(dice, NORMAL, cell.damage_ignorance)
    armour = reduced_def(cell, out.location)
    pd = cell.pd + (max(-cell.piercing, 0) if cell.defence[out.location] == 0 else 0)
    through = max(body - armour - pd - cell.damage_ignorance, 0)
    out.body = body_at(cell, out.location, through)
    held = out.body == 0 if cell.rigid_by_body else through == 0
    if held and rigid(cell, out.location):
        armour *= 2
    out.stun = int(max(stun - armour - pd, 0) * cell.normal_stun_x[out.location])


def normal_dice(dice: Dice, what: Roll, ignored: int) -> tuple[int, int]:
    throw(dice, what)
    body, stun = 0, 0
    for face in range(6, 0, -1):
        shown = showing(dice, what, face)
        stun += face * max(shown - ignored, 0)
        body += NORMAL_BODY[face] * shown
        ignored = max(ignored - shown, 0)
    return body, stun
