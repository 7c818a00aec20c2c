"""Doing what a fighter has chosen."""

from shootout.combat.arena import Arena
from shootout.combat.options import (
    ATTACK,
    LEAVE,
    TEND,
    Option,
    attack_with,
    drawing,
    gait,
    must_reload,
)
from shootout.combat.plan import GRENADE, SIDEARM
from shootout.runtime.trial import ATTACKS, ROUNDS

IS_BUSY, LOSES_TURN, ATTACKS_NOW = range(3)  # what has come of an action
WORTH_WAITING_FOR = 50  # the gait of a foe who is closing in


def perform(arena: Arena, who: int, option: Option) -> int:
    me = arena.fighters[who]
    if arena.features.has_extras:
        me.patient = (option.whom + 1) * (option.action == TEND)
        if option.action == TEND:
            arena.announce("{who} gives first aid to {other}", who, option.whom)
            arena.fighters[option.whom].care = me.role.tends
        if option.action == LEAVE:
            arena.announce("{who} has nothing left to fight with, and leaves", who)
            me.has_fled = True
    if option.action != ATTACK:
        return IS_BUSY
    foe = 1 - who if arena.is_pair else option.whom
    if owed := make_ready(arena, who, option.slot if arena.features.has_extras else 0, foe):
        me.waiting = owed - 1
        return IS_BUSY
    if not arena.features.has_extras:
        return ATTACKS_NOW
    if not is_in_reach(arena, who, foe):
        return IS_BUSY
    me.sustained, me.is_engaged = me.arm.sustained, True
    return IS_BUSY if me.sustained else ATTACKS_NOW


def turn_to(arena: Arena, who: int, foe: int) -> None:
    me = arena.fighters[who]
    if not arena.is_pair and me.foe != foe + 1:
        me.foe, me.has_aimed, me.attack = foe + 1, False, attack_with(arena, who, me.slot, foe)


def make_ready(arena: Arena, who: int, slot: int, foe: int) -> int:
    """Draw, load and aim. Gives the actions that this takes."""
    me, owed = arena.fighters[who], 0
    turn_to(arena, who, foe)
    if arena.features.has_extras:
        owed = drawing(arena, who, slot)
        if slot == GRENADE and (owed or slot != me.slot):
            arena.announce("{who} readies a grenade", who)
        elif slot == SIDEARM != me.slot:
            arena.announce("{who} turns to their sidearm", who)
        elif slot != me.slot:
            arena.announce("{who} turns to their main weapon", who)
        me.has_aimed &= slot == me.slot
        me.slot, me.arm, me.has_drawn, me.fired[GRENADE] = slot, me.role.arms[slot], True, 0
    if must_reload(arena, who, slot):
        arena.announce("{who} reloads", who)
        me.fired[slot], owed = 0, owed + me.arm.reload
    if me.arm.aim and not me.has_aimed:
        arena.announce("{who} aims at {other}", who, foe)
        me.has_aimed, owed = True, owed + me.arm.aim
    return owed


def is_in_reach(arena: Arena, who: int, foe: int) -> bool:
    """A blade must close the gap. A gun may wait for it to."""
    me, other = arena.fighters[who], arena.fighters[foe]
    attack = attack_with(arena, who, me.slot, foe)
    if me.advanced + other.advanced < attack.to_close:
        if speed := gait(arena, who):
            arena.announce("{who} closes in on {other}", who, foe)
            me.advanced, me.is_engaged = me.advanced + attack.stride * speed // 100, False
        else:
            arena.announce("{who} cannot walk, and {other} is out of reach", who, foe)
        return False
    is_charged = attack.holds_fire and other.arm.is_blade and not other.is_engaged
    if is_charged and gait(arena, foe) >= WORTH_WAITING_FOR:
        arena.announce("{who} holds fire until {other} is nearer", who, foe)
        return False
    if attack.is_out_of_range:
        arena.announce("{who} cannot reach {other} with any weapon", who, foe)
    return not attack.is_out_of_range


def spend(arena: Arena, who: int) -> None:
    """Count an attack, and its ammunition."""
    me = arena.fighters[who]
    slot, rounds = me.slot if arena.features.has_extras else 0, me.arm.rounds
    if arena.is_passive and not arena.rules.attack and me.arm.capacity:
        every = max(me.arm.capacity // rounds, 1)  # so that the magazine is no part of a state
        me.fired[0] = me.arm.capacity * arena.has_counted(ATTACKS, every - 1, every)
    elif not me.arm.is_blade:
        me.fired[slot] += rounds * (me.arm.capacity > 0)
        me.rounds += rounds * (slot != GRENADE)
    if arena.features.has_extras and not me.arm.is_blade:
        me.spent[slot] += rounds
        me.sustained *= (
            not must_reload(arena, who, slot) and me.spent[slot] + rounds <= me.arm.stock
        )
    arena.counters[ATTACKS] += 1
    arena.counters[ROUNDS] += rounds
