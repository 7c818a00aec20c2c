"""What a wound does to its victim."""

from shootout.systems.asmrb.records import State, Wound
from shootout.systems.asmrb.switches import ARM, HAND, HEAD, SHOULDER, THIGH


def suffer(foe: State, wound: Wound) -> None:
    """Lose BODY and STUN. Over half of BODY at once impairs; over all of it disables."""
    if foe.first_location == 0 and foe.hit_locations:
        foe.first_location = wound.location + 1
    severity = (2 * wound.body > foe.body) + (wound.body > foe.body)
    foe.worst_wound = max(foe.worst_wound, severity)
    foe.disabled = foe.worst_wound == 2
    foe.lamed |= severity == 2 and foe.impaired_as[wound.location] >= THIGH
    foe.arm_disabled |= severity == 2 and foe.impaired_as[wound.location] in (HAND, ARM, SHOULDER)
    foe.dead |= wound.mortal
    lose(foe, wound.body, wound.stun)
    if foe.impairment and severity > 0:
        impair(foe, wound)


def lose(me: State, body: int, stun: int) -> None:
    """Stunned by more STUN than CON, out at 0 STUN, dying at 0 BODY, dead at minus BODY."""
    me.body_lost += body
    me.stun_lost += stun
    me.harmed |= body + stun > 0
    me.stunned |= stun > me.con
    me.dead |= me.body_lost >= 2 * me.body
    down = me.dead | (me.stun_lost >= me.stun)
    me.falling |= down and not (me.down or me.recovers_at_once)
    me.down = down
    me.bleeding |= (body > 0) & (me.body - me.body_lost <= me.dying_at)
    me.controlled_for *= body == 0


def impair(foe: State, wound: Wound) -> None:
    """The effects of an impairing wound, after Western Hero. They last the fight."""
    part = foe.impaired_as[wound.location]
    if part in (HAND, ARM, SHOULDER):
        foe.arm_impaired = True
    elif part >= THIGH:
        foe.leg_impaired = True
    elif wound.failed_con and part <= HEAD:
        foe.falling |= not (foe.down or foe.recovers_at_once)
        foe.head_impaired, foe.down = True, True
        foe.stun_lost = max(foe.stun_lost, foe.stun + 10)
    elif wound.failed_con:
        foe.winded = True


def measure(foe: State) -> tuple[int, ...]:
    return foe.first_location, foe.body_lost, foe.stun_lost, foe.worst_wound
