"""One attack: our roll to hit, then the book's armour and medical tables."""

from shootout.game import roll, under
from shootout.systems.dkon.effects import suffer
from shootout.systems.dkon.records import (
    ATTACK,
    DEATH,
    KNOCKOUT,
    LOCATION,
    SEVERING,
    SHOCK,
    VESSEL,
    Shot,
    State,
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


def hits(me: State, foe: State, shot: Shot) -> int:
    """A d100 at or under the chance; a burst hits again for each step of margin (ours)."""
    chance = chance_to_hit(shot, me, shot.helpless_chance if foe.down else shot.chance)
    if shot.rounds == 1:
        return under(ATTACK, chance) * shot.pellets
    if (margin := chance - roll(ATTACK)) < 0:
        return 0
    return min(1 + margin * shot.burst_hits // shot.burst_margin, shot.rounds) * shot.pellets


def chance_to_hit(shot: Shot, me: State, unhurt: int) -> int:
    """Head and torso wounds impair all actions, and a limb's those that use it (§5)."""
    arm = min(me.impairment[RIGHT_ARM], me.impairment[LEFT_ARM] - shot.off_hand)
    legs = me.impairment[RIGHT_LEG] + me.impairment[LEFT_LEG] if shot.melee else 0
    impairment = me.overall_impairment + arm + legs
    if shot.impairment_as_share:
        impairment = max(unhurt, 0) * impairment // 100
    return min(max(unhurt - impairment, 1), 99)


def wound(foe: State, shot: Shot, out: Wound) -> None:
    """Dp is E-Factor less Armor Class (§1). Any at all calls for the medical tables."""
    out.location = roll(shot.location, purpose=LOCATION)
    out.dp = max(shot.e_factor - shot.armour[out.location], 0)
    out.killed, out.amputated, out.vessel, out.knocked_out = False, False, False, False
    if out.dp > 0:
        medical_tables(shot, out)
    suffer(foe, out)


def medical_tables(shot: Shot, out: Wound) -> None:
    row = min(out.dp, DP_ROWS - 1)
    to_head = out.location == HEAD or (out.location == NECK and shot.neck_as_head)
    if to_head:
        head_hit(shot, row, out)
    elif out.location >= TORSO:
        torso_hit(shot, row, out)
    else:
        limb_hit(shot, row, out)
    if not out.killed and not out.knocked_out and (shot.head_shock or not to_head):
        out.knocked_out = wound_shock(shot, row)


def head_hit(shot: Shot, row: int, out: Wound) -> None:
    """Death, decapitation, then knockout (§3)."""
    out.killed = under(DEATH, shot.head_death[row])
    if not out.killed and shot.decapitation_kills and shot.decapitation[row] > 0:
        out.killed = under(SEVERING, shot.decapitation[row])
    if not out.killed:
        out.knocked_out = under(KNOCKOUT, shot.head_knockout[row])


def torso_hit(shot: Shot, row: int, out: Wound) -> None:
    """Death, by zone (§4)."""
    out.killed = under(DEATH, shot.torso_death[(out.location - TORSO) * DP_ROWS + row])


def limb_hit(shot: Shot, row: int, out: Wound) -> None:
    """Amputation, which kills at the neck, then a major blood vessel (§4a)."""
    out.amputated = shot.amputation[row] > 0 and under(SEVERING, shot.amputation[row])
    out.killed = out.amputated and out.location == NECK
    if not out.killed:
        out.vessel = roll(shot.vessel_dice, purpose=VESSEL) <= shot.vessel


def wound_shock(shot: Shot, row: int) -> bool:
    """Any wound may knock out (§6)."""
    return roll(shot.shock_dice, purpose=SHOCK) <= shot.shock[row]
