"""What a wound does to its victim."""

from shootout.systems.asmrb.records import Cell, Condition, Wound
from shootout.systems.asmrb.switches import ARM, HAND, HEAD, SHOULDER, THIGH


def suffer(cell: Cell, foe: Condition, wound: Wound) -> None:
    """Lose BODY and STUN. Over half of BODY at once impairs; over all of it disables."""
    if foe.first_location == 0 and cell.hit_locations:
        foe.first_location = wound.location + 1
    severity = (2 * wound.body > cell.body) + (wound.body > cell.body)
    foe.worst_wound = max(foe.worst_wound, severity)
    foe.disabled = foe.worst_wound == 2
    foe.lamed |= severity == 2 and cell.impaired_as[wound.location] >= THIGH
    foe.arm_disabled |= severity == 2 and cell.impaired_as[wound.location] in (HAND, ARM, SHOULDER)
    foe.dead |= wound.mortal
    lose(cell, foe, wound.body, wound.stun)
    if cell.impairment and severity > 0:
        impair(cell, foe, wound)


def lose(cell: Cell, me: Condition, body: int, stun: int) -> None:
    """Stunned by more STUN than CON, out at 0 STUN, dying at 0 BODY, dead at minus BODY."""
    me.body_lost += body
    me.stun_lost += stun
    me.harmed |= body + stun > 0
    me.stunned |= stun > cell.con
    me.dead |= me.body_lost >= 2 * cell.body
    down = me.dead | (me.stun_lost >= cell.stun)
    me.falling |= down and not (me.down or cell.recovers_at_once)
    me.down = down
    me.bleeding |= (body > 0) & (cell.body - me.body_lost <= cell.dying_at)
    me.controlled_for *= body == 0


def impair(cell: Cell, foe: Condition, wound: Wound) -> None:
    """The effects of an impairing wound, after Western Hero. They last the fight."""
    part = cell.impaired_as[wound.location]
    if part in (HAND, ARM, SHOULDER):
        foe.arm_impaired = True
    elif part >= THIGH:
        foe.leg_impaired = True
    elif wound.failed_con and part <= HEAD:
        foe.falling |= not (foe.down or cell.recovers_at_once)
        foe.head_impaired, foe.down = True, True
        foe.stun_lost = max(foe.stun_lost, cell.stun + 10)
    elif wound.failed_con:
        foe.winded = True


def measure(cell: Cell, foe: Condition, out: list[int]) -> None:
    out[0] = foe.first_location
    out[1] = foe.body_lost
    out[2] = foe.stun_lost
    out[3] = foe.worst_wound
