"""Between attacks: phases, recoveries, bleeding and the Paramedic."""

from shootout.game import may, roll, under
from shootout.systems.asmrb.attack import HALF, NORMAL_BODY
from shootout.systems.asmrb.effects import lose
from shootout.systems.asmrb.records import DODGING, EGO_ROLL, PARAMEDIC, RECOIL, Shot, State

TURNS_A_MINUTE = 5


def initiative(me: State) -> int:
    """Higher DEX acts first."""
    return int(me.dex)


def ready(me: State) -> bool:
    """A phase shakes off being Stunned. Whoever Dodges does nothing else, and gains 3 DCV."""
    free, me.stunned, me.falling = not me.stunned, False, False
    dodges = free and may(me, "dodge", lean=-4)
    me.recoil, me.guard = me.recoil * (free and not dodges), DODGING * dodges
    return free and not dodges


def when_down(me: State) -> None:
    """Down to -10 STUN, the unconscious recover on each phase."""
    if not me.falling and me.stun - me.stun_lost >= -10:
        recover(me)
    me.stunned, me.falling, me.recoil, me.guard = False, False, 0, 0


def end_of_round(me: State) -> None:
    """The recovery after segment 12: below -20 STUN it comes once a minute, then rarely."""
    stun, me.falling = me.stun - me.stun_lost, False
    me.turns_out = me.turns_out + 1 if stun < -20 else 0
    wait = 0 if stun >= -20 else TURNS_A_MINUTE if stun >= -30 else me.deep_recovery_turns
    if me.turns_out >= wait and (me.down or not me.winded):
        recover(me)


def recover(me: State) -> None:
    me.stun_lost = max(me.stun_lost - me.rec, 0)
    me.down = me.stun_lost >= me.stun
    me.turns_out = 0


def bleed(me: State) -> None:
    """The dying lose 1 BODY a turn, unless the bleeding is controlled (§19.1)."""
    me.controlled_for = max(me.controlled_for - 1, 0)
    if me.controlled_for == 0:
        me.body_lost += 1
        me.dead = me.body_lost >= 2 * me.body


def treat(me: State, care: str) -> None:
    """Control the bleeding at -1 per 2 BODY below 0, then stabilise with a plain roll (§19.1)."""
    skill = me.medic_roll if care == "medic" else me.first_aid_roll
    if me.controlled_for == 0:
        if paramedic(skill - (me.body_lost - me.body) // 2):
            me.controlled_for = me.stabilise_turns + 1  # with this turn
    elif me.controlled_for == 1 and paramedic(skill if care == "medic" else skill - 2):
        me.bleeding = False


def paramedic(needs: int) -> bool:
    return under(PARAMEDIC, min(max(needs, 3), 17))


def days_to_heal(me: State) -> int:
    """The book has no rule, so only a switch gives a time."""
    return me.body_lost * me.days_a_body if me.days_a_body else -1


def recoil(me: State, shot: Shot) -> None:
    """Too little STR for the gun: normal damage, against PD alone (§12)."""
    if shot.recoil_half_dice == 0:
        return
    stun, body = 0, 0
    for _ in range(shot.recoil_half_dice // 2):
        face = roll(RECOIL)
        stun, body = stun + face, body + NORMAL_BODY[face]
    if shot.recoil_half_dice % 2:
        face = roll(RECOIL)
        stun, body = stun + HALF[face], body + (face >= 4)
    lose(me, max(body - me.pd, 0), max(stun - me.pd, 0))


def gait(me: State) -> int:
    """An impaired leg halves running, and a disabled one ends it."""
    return 0 if me.lamed else 50 if me.leg_impaired and me.wounded_movement else 100


def hands(me: State) -> int:
    return 1 if me.arm_disabled or me.arm_impaired else 2


def rest(me: State, seconds: int) -> None:
    """Whoever is awake spends a phase of each turn on a recovery. Limbs stay as they are (ours)."""
    me.recoil, me.guard = 0, 0
    if not me.down:
        me.stun_lost = max(me.stun_lost - me.rec * (seconds * TURNS_A_MINUTE // 60), 0)


def holds(me: State) -> bool:
    """Morale (ours, after Hero's wounding option): an EGO roll at -1 per 2 BODY lost."""
    return under(EGO_ROLL, min(max(me.ego_roll - me.body_lost // 2, 3), 17))
