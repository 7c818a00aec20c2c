"""The player who takes the usual option: first aid if they give it, and otherwise the weapon that
would soonest drop the foe whom their targeting picks."""

from shootout.combat.arena import Arena
from shootout.combat.options import (
    ATTACK,
    HOLD,
    LEAVE,
    TEND,
    WAIT,
    Option,
    attack_with,
    can_work,
    drawing,
    foes,
    gait,
    is_unarmed,
    must_reload,
    patients,
    usable_slots,
)
from shootout.combat.plan import (
    ANY_FOE,
    FOCUS,
    MOST_DANGEROUS,
    NEAREST,
    RANDOM,
    REACH,
    SIDEARM,
    SPREAD,
    WEAKEST,
)

NOBODY = -1
WORTH_WAITING_FOR = 50  # the gait of a foe who is closing in
# Efforts, in actions, that no real attack comes near.
HOPELESS, TOO_FAR, LAST_RESORT, USELESS = 1e4, 1e6, 1e7, 1e8


def chosen(arena: Arena, who: int) -> Option:
    me = arena.fighters[who]
    if arena.features.has_extras and (patient := usual_patient(arena, who)) != NOBODY:
        return Option(TEND, me.attack, patient)
    foe = usual_foe(arena, who)
    if foe == NOBODY:
        return Option(WAIT, me.attack)
    if not arena.features.has_extras:
        is_able = not me.arm.needs_both_hands or can_work(arena, who, 0)
        is_known = not arena.is_pair and me.foe == foe + 1 and not arena.features.has_manners
        attack = me.attack if is_known else attack_with(arena, who, 0, foe)
        return Option(ATTACK if is_able else WAIT, attack, foe)
    best, least = NOBODY, USELESS
    for slot in usable_slots(arena, who, foe):
        arm = me.role.arms[slot]
        needed = effort(arena, who, slot, foe) + drawing(arena, who, slot)
        needed += must_reload(arena, who, slot, arm.rounds) * arm.reload
        if needed < least:
            best, least = slot, needed
    if best == NOBODY:
        return Option(LEAVE if is_unarmed(arena, who) else WAIT, me.attack)
    attack, other = attack_with(arena, who, best, foe), arena.fighters[foe]
    is_charged = attack.holds_fire and other.arm.is_blade and not other.is_engaged
    is_early = is_charged and gait(arena, foe) >= WORTH_WAITING_FOR
    is_ready = (
        best == me.slot
        and me.has_aimed >= attack.aim
        and not must_reload(arena, who, best, attack.rounds)
    )
    return Option(
        HOLD if is_ready and (is_early or attack.is_out_of_range) else ATTACK, attack, foe, best
    )


def usual_patient(arena: Arena, who: int) -> int:
    """The one whom I am tending, or else the first."""
    me, patient = arena.fighters[who], NOBODY
    if me.role.tends and not me.advanced:
        for friend in patients(arena, who):
            patient = friend if patient == NOBODY or friend + 1 == me.patient else patient
    return patient


def usual_foe(arena: Arena, who: int) -> int:
    """The best by the fighter's targeting. Lots break ties, so the order of a list counts for
    nothing. Whoever has taken aim keeps to their foe."""
    me = arena.fighters[who]
    if arena.is_pair:
        return 1 - who if arena.has_arrived(1 - who) else NOBODY
    if not arena.rules.needs_foe:
        return next(foes(arena, who), NOBODY)
    is_kept = me.foe > 0 and arena.is_present(me.foe - 1)
    if (
        is_kept
        and (me.has_aimed or me.role.targeting >= RANDOM)
        and in_range(arena, who, me.foe - 1)
    ):
        return me.foe - 1
    if me.role.targeting == SPREAD:  # one's opposite number, or the next in line
        line = arena.facing(who)
        foe = line[0] + (who - arena.side_of(who)[0]) % len(line)
        for _ in line:
            if arena.stands(foe):
                return foe
            foe = foe + 1 if foe + 1 in line else line[0]
    least, ties, best, keeps = 2 * USELESS, 0, NOBODY, False
    for foe in foes(arena, who):
        rank = priority(arena, who, foe)
        if rank <= least:
            ties, keeps = (1, False) if rank < least else (ties + 1, keeps)
            least, keeps = rank, keeps or foe + 1 == me.foe
            best = foe if arena.draw_lot(1 if keeps else ties) == 0 else best
    return me.foe - 1 if keeps else best


def in_range(arena: Arena, who: int, foe: int) -> bool:
    if not arena.features.has_extras:
        return True
    return not attack_with(arena, who, arena.fighters[who].slot, foe).is_out_of_range


def priority(arena: Arena, who: int, foe: int) -> float:
    """The lowest is attacked first. Out of range, the nearest may be in another weapon's."""
    targeting = arena.fighters[who].role.targeting
    if not in_range(arena, who, foe):
        return USELESS + arena.gap(who, foe)
    if targeting == NEAREST:
        return max(arena.gap(who, foe), REACH)
    if targeting in (RANDOM, FOCUS, ANY_FOE):
        return foe * (targeting == FOCUS)
    attacker, victim = (foe, who) if targeting == MOST_DANGEROUS else (who, foe)
    needed = effort(arena, attacker, arena.fighters[attacker].slot, victim)
    return needed / (1 + arena.fighters[foe].wounds * (targeting == WEAKEST))


def effort(arena: Arena, who: int, slot: int, foe: int) -> float:
    """The actions that it would take to drop the foe with this weapon, once it is in hand."""
    attack = attack_with(arena, who, slot, foe)
    if attack.is_out_of_range:
        return TOO_FAR
    short = arena.short_of(who, foe, attack)
    # Nobody charges with a spare knife while they have a gun.
    steps = 0.0 if short <= 0 else LAST_RESORT if slot == SIDEARM else short / attack.stride
    return steps + 1 / max(attack.worth, 1 / HOPELESS)
