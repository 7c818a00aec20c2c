"""What a fighter could do with an action. Nothing here chooses, or changes anything."""

from collections.abc import Iterator
from typing import NamedTuple

from shootout.combat.arena import Arena
from shootout.combat.plan import ENDLESS, GRENADE, SLOTS, Attack
from shootout.compiler.primitives import answer

WAIT, ATTACK, TEND, LEAVE, RETREAT, RELOAD, CLOSE, HOLD, TAKE_COVER = range(9)


class Option(NamedTuple):
    """An attack may first need its weapon drawn, loaded, aimed or carried into reach."""

    action: int
    attack: Attack
    whom: int = 0
    slot: int = 0


def foes(arena: Arena, who: int) -> Iterator[int]:
    for foe in arena.facing(who):
        if arena.is_present(foe):
            yield foe


def patients(arena: Arena, who: int) -> Iterator[int]:
    """Friends who are down and bleeding and have no other helper, if neither has left the line."""
    for friend in arena.side_of(who):
        them = arena.fighters[friend]
        if them.state.down and them.state.bleeding and not them.state.dead and not them.advanced:
            others = (each for each in arena.side_of(who) if each != who and arena.stands(each))
            if not any(arena.fighters[each].patient == friend + 1 for each in others):
                yield friend


def usable_slots(arena: Arena, who: int, foe: int) -> Iterator[int]:
    for slot in range(len(arena.fighters[who].role.arms)):
        is_usable = has_rounds(arena, who, slot) and can_work(arena, who, slot)
        if is_usable and (slot != GRENADE or is_safe(arena, who, foe)):
            yield slot


def ways(arena: Arena, who: int, foe: int) -> Iterator[Option]:
    """All that can be done about a foe."""
    me = arena.fighters[who]
    for slot in usable_slots(arena, who, foe):
        usual, left = attack_with(arena, who, slot, foe), me.role.arms[slot].stock - me.spent[slot]
        for attack in usual.ways if arena.features.has_manners else (usual,):
            if not usual.is_out_of_range and attack.rounds <= left:
                yield Option(ATTACK, attack, foe, slot)
    if not arena.features.has_extras:
        return
    usual, other = attack_with(arena, who, me.slot, foe), arena.fighters[foe]
    is_loaded = me.fired[me.slot] + me.arm.rounds <= me.arm.capacity
    if me.fired[me.slot] and is_loaded and me.slot != GRENADE:
        yield Option(RELOAD, usual, foe, me.slot)
    if usual.stride and not me.arm.is_blade and usual.until < ENDLESS and gait(arena, who):
        yield Option(CLOSE, usual, foe, me.slot)
    if other.arm.is_blade and not other.is_engaged and not me.arm.is_blade and gait(arena, foe):
        yield Option(HOLD, usual, foe, me.slot)
    if me.is_exposed and me.role.has_cover_near and not me.advanced:
        yield Option(TAKE_COVER, usual, foe, me.slot)


def has_rounds(arena: Arena, who: int, slot: int) -> bool:
    me = arena.fighters[who]
    return me.role.arms[slot].stock - me.spent[slot] >= me.role.arms[slot].rounds


def is_unarmed(arena: Arena, who: int) -> bool:
    slots = range(min(len(arena.fighters[who].role.arms), SLOTS - 1))
    return not any(has_rounds(arena, who, slot) for slot in slots)


def hands(arena: Arena, who: int) -> int:
    rule = arena.rules.hands
    return answer(rule, arena.fighters[who].state) if rule else 2


def gait(arena: Arena, who: int) -> int:
    rule = arena.rules.gait
    return int(answer(rule, arena.fighters[who].state)) if rule else 100


def can_work(arena: Arena, who: int, slot: int) -> bool:
    return not arena.fighters[who].role.arms[slot].needs_both_hands or hands(arena, who) > 1


def is_safe(arena: Arena, who: int, foe: int) -> bool:
    """Is the foe far enough from all my side for a grenade?"""
    for friend in arena.side_of(who):
        is_gone = arena.fighters[friend].has_fled or arena.fighters[friend].state.dead
        if not is_gone and arena.has_arrived(friend) and arena.gap(friend, foe) <= arena.fight.safe:
            return False
    return True


def attack_with(arena: Arena, who: int, slot: int, foe: int) -> Attack:
    """As things stand."""
    me, other = arena.fighters[who], arena.fighters[foe]
    if not arena.features.has_extras:
        is_known = arena.is_pair and not arena.features.has_manners
        return me.attack if is_known else me.arm.against[other.role.column][0]
    steps, step = steps_of(arena, who, slot, foe), 0
    while me.advanced + other.advanced >= steps[step].until:
        step += 1
    attack = steps[step]
    return attack.one_handed or attack if attack.one_handed and hands(arena, who) < 2 else attack


def steps_of(
    arena: Arena, who: int, slot: int, foe: int, in_the_open: bool = False
) -> tuple[Attack, ...]:
    """The attack at each range, from the first."""
    other = arena.fighters[foe]
    return (
        arena.fighters[who]
        .role.arms[slot]
        .against[other.role.column + (in_the_open | other.is_exposed)]
    )


def must_reload(arena: Arena, who: int, slot: int, rounds: int) -> bool:
    me = arena.fighters[who]
    arm = me.role.arms[slot] if arena.features.has_extras else me.arm
    return (me.fired[slot] > 0) & (me.fired[slot] + rounds > arm.capacity)


def drawing(arena: Arena, who: int, slot: int) -> int:
    """The actions to bring a weapon to hand. A gun is not put away for a grenade."""
    me = arena.fighters[who]
    if slot == GRENADE:
        return arena.fight.draw * (me.slot != GRENADE or me.fired[GRENADE] > 0)
    if not me.has_drawn:
        return arena.fight.draw * me.role.is_holstered
    return arena.fight.draw * (me.slot != slot and me.slot != GRENADE)
