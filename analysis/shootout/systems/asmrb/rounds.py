"""Between attacks: phases, recoveries, bleeding and the Paramedic."""

from shootout.dice.rolls import Dice, roll, under
from shootout.systems.asmrb.attack import HALF, NORMAL_BODY
from shootout.systems.asmrb.effects import lose
from shootout.systems.asmrb.records import EGO_ROLL, PARAMEDIC, RECOIL, Cell, Condition
from shootout.systems.hooks import MEDIC

TURNS_A_MINUTE = 5


def initiative(cell: Cell, me: Condition, dice: Dice) -> int:
    """Higher DEX acts first."""
    return cell.dex


def ready(cell: Cell, me: Condition, dice: Dice) -> bool:
    """A phase shakes off being Stunned. Down to -10 STUN, the unconscious recover on each."""
    free = not (me.down or me.stunned)
    if me.down and not me.falling and cell.stun - me.stun_lost >= -10:
        recover(cell, me)
    me.stunned, me.falling = False, False
    me.recoil *= free
    return free


def tick(cell: Cell, me: Condition, dice: Dice) -> None:
    """The recovery after segment 12: below -20 STUN it comes once a minute, then rarely."""
    stun, me.falling = cell.stun - me.stun_lost, False
    me.turns_out = me.turns_out + 1 if stun < -20 else 0
    wait = 0 if stun >= -20 else TURNS_A_MINUTE if stun >= -30 else cell.deep_recovery_turns
    if me.turns_out >= wait and (me.down or not me.winded):
        recover(cell, me)


def recover(cell: Cell, me: Condition) -> None:
    me.stun_lost = max(me.stun_lost - cell.rec, 0)
    me.down = me.stun_lost >= cell.stun
    me.turns_out = 0


def bleed(cell: Cell, me: Condition, dice: Dice) -> None:
    """The dying lose 1 BODY a turn, unless the bleeding is controlled (§19.1)."""
    if me.controlled_for == 0:
        me.body_lost += 1
        me.dead = me.body_lost >= 2 * cell.body


def treat(cell: Cell, me: Condition, dice: Dice, care: int) -> None:
    """Control the bleeding at -1 per 2 BODY below 0, then stabilise with a plain roll (§19.1)."""
    skill = cell.medic_roll if care == MEDIC else cell.first_aid_roll
    if me.controlled_for == 0:
        if paramedic(dice, skill - (me.body_lost - cell.body) // 2):
            me.controlled_for = cell.stabilise_turns
        return
    me.controlled_for -= 1
    if me.controlled_for == 0 and paramedic(dice, skill if care == MEDIC else skill - 2):
        me.bleeding = False


def paramedic(dice: Dice, needs: int) -> bool:
    return under(dice, PARAMEDIC, min(max(needs, 3), 17))


def days_to_heal(cell: Cell, me: Condition) -> int:
    """The book has no rule, so only a switch gives a time."""
    return me.body_lost * cell.days_a_body if cell.days_a_body else -1


def recoil(cell: Cell, me: Condition, dice: Dice) -> None:
    """Too little STR for the gun: normal damage, against PD alone (§12)."""
    if cell.recoil_half_dice == 0:
        return
    stun, body = 0, 0
    for _ in range(cell.recoil_half_dice // 2):
        face = roll(dice, RECOIL)
        stun, body = stun + face, body + NORMAL_BODY[face]
    if cell.recoil_half_dice % 2:
        face = roll(dice, RECOIL)
        stun, body = stun + HALF[face], body + (face >= 4)
    lose(cell, me, max(body - cell.pd, 0), max(stun - cell.pd, 0))


def gait(cell: Cell, me: Condition) -> int:
    """An impaired leg halves running, and a disabled one ends it."""
    return 0 if me.lamed else 50 if me.leg_impaired and cell.wounded_movement else 100


def hands(cell: Cell, me: Condition) -> int:
    return 1 if me.arm_disabled or me.arm_impaired else 2


def rest(cell: Cell, me: Condition, seconds: int) -> None:
    """Whoever is awake spends a phase of each turn on a recovery. Limbs stay as they are (ours)."""
    me.recoil = 0
    if not me.down:
        me.stun_lost = max(me.stun_lost - cell.rec * (seconds * TURNS_A_MINUTE // 60), 0)


def holds(cell: Cell, me: Condition, dice: Dice) -> bool:
    """Morale (ours, after Hero's wounding option): an EGO roll at -1 per 2 BODY lost."""
    return under(dice, EGO_ROLL, min(max(cell.ego_roll - me.body_lost // 2, 3), 17))
