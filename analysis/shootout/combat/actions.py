"""Doing what a fighter has chosen."""

from shootout.combat.arena import Arena
from shootout.combat.options import (
    ATTACK,
    CLOSE,
    HOLD,
    LEAVE,
    RELOAD,
    RETREAT,
    TAKE_COVER,
    TEND,
    Option,
    drawing,
    gait,
    must_reload,
)
from shootout.combat.plan import GRENADE, SIDEARM, Attack
from shootout.runtime.trial import ATTACKS, ROUNDS

IS_BUSY, LOSES_TURN, ATTACKS_NOW = range(3)  # what has come of an action


def perform(arena: Arena, who: int, option: Option) -> int:
    me, foe = arena.fighters[who], 1 - who if arena.is_pair else option.whom
    if arena.features.has_extras:
        me.patient = (option.whom + 1) * (option.action == TEND)
    if option.action != ATTACK:
        if arena.features.has_extras:
            do_otherwise(arena, who, option)
        return IS_BUSY
    turn_to(arena, who, foe)
    me.attack = attack = option.attack
    if owed := make_ready(arena, who, option.slot if arena.features.has_extras else 0, foe):
        me.waiting = owed - 1
        return IS_BUSY
    if not arena.features.has_extras:
        return ATTACKS_NOW
    if arena.short_of(who, foe, attack) > 0:
        close_in(arena, who, foe, attack)
        return IS_BUSY
    me.sustained, me.is_engaged = attack.sustained, not attack.is_out_of_range
    return IS_BUSY if me.sustained or attack.is_out_of_range else ATTACKS_NOW


def do_otherwise(arena: Arena, who: int, option: Option) -> None:
    me, other = arena.fighters[who], option.whom
    if option.action == TEND:
        arena.announce("{who} gives first aid to {other}", who, other)
        arena.fighters[other].care = me.role.tends
    elif option.action == LEAVE:
        arena.announce("{who} has nothing left to fight with, and leaves", who)
        me.has_fled = True
    elif option.action == HOLD and option.attack.is_out_of_range:
        arena.announce("{who} cannot reach {other} with any weapon", who, other)
    elif option.action == HOLD:
        arena.announce("{who} holds fire until {other} is nearer", who, other)
    elif not arena.features.chooses:
        return
    elif option.action == RETREAT:
        arena.announce("{who} calls a retreat, and the party leaves with its wounded", who)
        for friend in arena.side_of(who):
            arena.fighters[friend].has_fled |= arena.stands(friend)
        arena.has_retreated = True
    elif option.action == RELOAD:
        arena.announce("{who} reloads", who)
        me.fired[me.slot], me.waiting = 0, me.arm.reload - 1
    elif option.action == CLOSE:
        close_in(arena, who, other, option.attack)
    elif option.action == TAKE_COVER:
        arena.announce("{who} takes cover", who)
        me.is_exposed, me.has_aimed = False, False


def turn_to(arena: Arena, who: int, foe: int) -> None:
    me = arena.fighters[who]
    if not arena.is_pair:
        me.foe, me.has_aimed = foe + 1, me.has_aimed & (me.foe == foe + 1)


def make_ready(arena: Arena, who: int, slot: int, foe: int) -> int:
    """Draw, load and aim. Gives the actions that this takes."""
    me, owed = arena.fighters[who], 0
    if arena.features.has_extras:
        owed = drawing(arena, who, slot)
        if slot == GRENADE and (owed or slot != me.slot):
            arena.announce("{who} readies a grenade", who)
        elif owed and not me.has_drawn:
            arena.announce("{who} draws a weapon", who)
        elif slot == SIDEARM and (owed or slot != me.slot):
            arena.announce("{who} turns to their sidearm", who)
        elif owed or slot != me.slot:
            arena.announce("{who} turns to their main weapon", who)
        me.has_aimed &= slot == me.slot
        me.weapon = me.attack.weapon if slot != me.slot else me.weapon
        me.slot, me.arm, me.has_drawn, me.fired[GRENADE] = slot, me.role.arms[slot], True, 0
    if must_reload(arena, who, slot, me.attack.rounds):
        arena.announce("{who} reloads", who)
        me.fired[slot], owed = 0, owed + me.arm.reload
    if me.attack.aim and not me.has_aimed:
        arena.announce("{who} aims at {other}", who, foe)
        me.has_aimed, owed = True, owed + me.attack.aim
    return owed


def close_in(arena: Arena, who: int, foe: int, attack: Attack) -> None:
    me = arena.fighters[who]
    if speed := gait(arena, who):
        arena.announce("{who} closes in on {other}", who, foe)
        me.advanced += attack.stride * speed // 100
        me.is_engaged, me.is_exposed, me.has_aimed = False, True, False
    else:
        arena.announce("{who} cannot walk, and {other} is out of reach", who, foe)


def spend(arena: Arena, who: int) -> None:
    """Count an attack, and its ammunition."""
    me = arena.fighters[who]
    slot, rounds = me.slot if arena.features.has_extras else 0, me.attack.rounds
    if arena.is_passive and not (arena.rules.attack or arena.features.chooses) and me.arm.capacity:
        every = max(me.arm.capacity // rounds, 1)  # so that the magazine is no part of a state
        me.fired[0] = me.arm.capacity * arena.has_counted(ATTACKS, every - 1, every)
    elif not me.arm.is_blade:
        me.fired[slot] += rounds * (me.arm.capacity > 0)
        me.rounds += rounds * (slot != GRENADE)
    if arena.features.has_extras and not me.arm.is_blade:
        me.spent[slot] += rounds
        me.sustained *= (
            not must_reload(arena, who, slot, rounds) and me.spent[slot] + rounds <= me.arm.stock
        )
    arena.counters[ATTACKS] += 1
    arena.counters[ROUNDS] += rounds
