"""One attack: the roll to hit, and the wound."""

from shootout.game import Roll, roll, showing, under
from shootout.systems.asmrb.effects import suffer
from shootout.systems.asmrb.records import (
    ATTACK,
    CON_ROLL,
    HALF_DIE,
    KILLING,
    LOCATION,
    MORTALITY,
    NORMAL,
    STUN_MULTIPLIER,
    Shot,
    State,
    Wound,
)
from shootout.systems.asmrb.switches import CHEST, HEAD, VITALS

HALF = (0, 1, 1, 2, 2, 3, 3)  # by the face of a d6
NORMAL_BODY = (0, 0, 1, 1, 1, 1, 2)


def hits(me: State, foe: State, shot: Shot) -> int:
    """Hit on 11 + OCV - DCV or less; autofire hits again by the margin (§9)."""
    needs = attack_roll(shot, me, foe)
    me.recoil, me.guard = shot.lingering_recoil, shot.guard
    highest = min(max(needs, shot.always_hits), shot.never_hits - 1)
    if shot.rounds == 1:
        return under(ATTACK, highest) * shot.groups
    if (rolled := roll(ATTACK)) > highest:
        return 0
    rounds = 1 + max(needs - rolled, 0) * shot.burst_hits // shot.burst_margin
    if not shot.first_hit_free and shot.burst_margin == 1:
        rounds = max(rounds - 1, 1)
    return min(rounds, shot.rounds) * shot.groups


def attack_roll(shot: Shot, me: State, foe: State) -> int:
    """11 + OCV - DCV. The Stunned have half their DCV, and the unconscious none."""
    ocv = shot.ocv + me.recoil - 3 * me.arm_impaired - 2 * me.head_impaired
    alert = shot.guarded_dcv[foe.guard] if foe.guard and shot.guarded_dcv else shot.dcv
    dcv = shot.down_dcv if foe.down else min(shot.stunned_dcv, alert) if foe.stunned else alert
    dcv = max(dcv - 2 * foe.leg_impaired - 2 * foe.head_impaired, shot.down_dcv)
    return shot.attack_base + ocv - dcv


def wound(foe: State, shot: Shot, out: Wound) -> None:
    """Location, then damage. Close shot puts all its groups in one location (§11)."""
    if not shot.hit_locations:
        out.location = CHEST
    elif shot.groups == 1 or not shot.one_location or out.earlier % shot.groups == 0:
        out.location = roll(shot.location, purpose=LOCATION)
    out.body, out.stun, out.mortal, out.failed_con = 0, 0, False, False
    if shot.dc > 0 and shot.normal:
        normal_damage(shot, out)
    elif shot.dc > 0:
        killing_damage(shot, out)
    out.stun = max(out.stun, out.body)
    if foe.impairment and 2 * out.body > shot.body:
        part = foe.impaired_as[out.location]
        if part <= HEAD or CHEST <= part <= VITALS:
            out.failed_con = not under(CON_ROLL, foe.con_roll)
    suffer(foe, out)


def reduced_def(shot: Shot, location: int) -> int:
    """DEF less Piercing, and 3 for each Speed Class of advantage (§16.0, §16.12)."""
    if shot.defence[location] == 0:
        return 0
    advantage = shot.speed_class - shot.armour_class[location]
    if shot.speed_class > 0:
        advantage = max(advantage, 0)
    return max(shot.defence[location] - shot.piercing - shot.speed_class_def * advantage, 0)


def rigid(shot: Shot, location: int) -> bool:
    return shot.rigid_armour and shot.armour_class[location] > 0


def killing_damage(shot: Shot, out: Wound) -> None:
    """BODY and STUN past armour and Damage Ignorance (§13.4, §14)."""
    rolled = killing_dice(KILLING, shot.dc)
    killing_wound(shot, out, rolled, reduced_def(shot, out.location), shot.dc, shot.stun_mod)


def killing_wound(
    shot: Shot, out: Wound, rolled: int, defence: int, dc: int, stun_mod: int
) -> None:
    through = max(rolled - defence - shot.damage_ignorance, 0)
    out.body = body_at(shot, out.location, through)

    stun_x = shot.stun_x[out.location]
    if not shot.hit_locations:
        stun_x = max(roll(STUN_MULTIPLIER) + shot.stun_multiplier_bonus, 1)
    multiplier = max(stun_x + stun_mod, shot.least_stun_multiplier)
    held = out.body == 0 if shot.rigid_by_body else rolled <= defence
    stopped = 2 * defence if held and rigid(shot, out.location) else defence
    if defence > 0 or shot.pain_resistance:
        stopped += shot.pd
    out.stun = max(max(rolled - shot.damage_ignorance, 0) * multiplier - stopped, 0)

    if shot.critical[out.location] and out.body > 0:
        damage = min(out.body if shot.mortality_multiplied else through, dc)
        out.mortal = not under(MORTALITY, mortality_roll(shot, damage, stun_mod + stun_x))


def killing_dice(what: Roll, dc: int) -> int:
    """A d6 for each 3 DC. One DC over adds 1, and two add a half die."""
    rolled = roll(what, times=dc // 3) if dc >= 3 else 0
    return rolled + (HALF[roll(HALF_DIE)] if dc % 3 == 2 else dc % 3)


def body_at(shot: Shot, location: int, through: int) -> int:
    """BODY after the location's multiplier."""
    return int(through * shot.body_x[location] + 0.5 * shot.half_body_up)


def mortality_roll(shot: Shot, damage: int, stun_mod: int) -> int:
    """What a head or vitals wound is survived on (§19.2)."""
    needs = shot.mortality_base - (damage + stun_mod) + (shot.body + 2) // 5
    return min(max(needs, 6), shot.best_mortality_roll)


def normal_damage(shot: Shot, out: Wound) -> None:
    """STUN is the dice's total, less the highest for Damage Ignorance; BODY is 0, 1 or 2 a die."""
    body, stun = normal_dice(NORMAL, shot.dc, shot.damage_ignorance)
    armour = reduced_def(shot, out.location)
    pd = shot.pd + (max(-shot.piercing, 0) if shot.defence[out.location] == 0 else 0)
    through = max(body - armour - pd - shot.damage_ignorance, 0)
    out.body = body_at(shot, out.location, through)
    held = out.body == 0 if shot.rigid_by_body else through == 0
    if held and rigid(shot, out.location):
        armour *= 2
    out.stun = int(max(stun - armour - pd, 0) * shot.normal_stun_x[out.location])


def normal_dice(what: Roll, dice: int, ignored: int) -> tuple[int, int]:
    body, stun = 0, 0
    for face in range(6, 0, -1):
        shown = showing(what, face, dice)
        dice -= shown
        stun += face * max(shown - ignored, 0)
        body += NORMAL_BODY[face] * shown
        ignored = max(ignored - shown, 0)
    return body, stun
