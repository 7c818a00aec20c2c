"""How promising each option of an action looks: as a race, in which each side has the same chance
to drop the other with each action."""

from math import log
from typing import NamedTuple

from shootout.combat.arena import Arena
from shootout.combat.options import (
    ATTACK,
    CLOSE,
    TAKE_COVER,
    Option,
    attack_with,
    drawing,
    gait,
    steps_of,
)
from shootout.combat.plan import ENDLESS, Attack

HURRY = 0.002  # the danger in each action that time runs out, so that nobody dawdles
NEXT_TO_NOTHING, NEARLY_SURE = 1e-4, 0.9
IN_COVER = 0.5  # of the danger, which is about what cover leaves
A_WOUND = 0.3  # how much sooner a foe drops for each, in a game that has no hit points
TARGET_SHARPNESS = 3.0  # of a prior, for each factor of e
UNCHECKED = 1.5  # times as dangerous is a foe whom my fire would have unnerved
# What counts against an option that is otherwise as good.
A_ROUND_SPENT, LOWERED_GUARD, WASTED_FIRE, IDLING, GROUND_GIVEN = 0.002, 0.05, 0.3, 0.1, 0.15


class Danger(NamedTuple):
    """The chance of being dropped between two of my actions."""

    first: float  # which is less, if the foe has yet to aim
    later: float


def to_reach(arena: Arena, who: int, foe: int, attack: Attack) -> float:
    """The actions until a blade can strike."""
    short = arena.short_of(who, foe, attack)
    return short / attack.stride if arena.features.has_extras and short > 0 else 0.0


def danger_from(arena: Arena, who: int, foe: int, theirs: Attack) -> Danger:
    other = arena.fighters[foe]
    rate = other.role.actions / arena.fighters[who].role.actions
    if not arena.is_pair:
        rate *= max(arena.standing(arena.facing(who)), 1) / arena.standing(arena.side_of(who))
    rate /= 1 + to_reach(arena, foe, who, theirs)
    first = theirs.best_unaimed if theirs.best_aim and not other.has_aimed else theirs.best
    later = min(theirs.best * rate + HURRY, NEARLY_SURE)
    return Danger(min(first * rate + HURRY, later), later)


def of_target(arena: Arena, who: int, foe: int, aims: int = 0) -> float:
    """A prior, by the harm that a foe would do for the time that it takes to drop them. `aims` is
    how many times over it counts that I must first aim."""
    me, other, health = arena.fighters[who], arena.fighters[foe], arena.rules.health
    mine, theirs = attack_with(arena, who, me.slot, foe), attack_with(arena, foe, other.slot, who)
    left = 1 / (1 + A_WOUND * other.wounds)
    if health:
        most = max(getattr(other.state, health.most), 1)
        left = max(1 - getattr(other.state, health.lost) / most, 1 / most)
    time = mine.best_aim * aims + to_reach(arena, who, foe, mine)
    time += max(left / max(mine.best, NEXT_TO_NOTHING), 1)
    threat = max(theirs.best, NEXT_TO_NOTHING) / (1 + 0.3 * to_reach(arena, foe, who, theirs))
    return TARGET_SHARPNESS * log(threat / time) - other.state.stunned


def promise(arena: Arena, who: int, option: Option, danger: Danger) -> float:
    """The logarithm of the chance to drop the foe first."""
    me, attack = arena.fighters[who], option.attack
    if option.action == ATTACK:
        return of_attacking(arena, who, option, danger)
    if option.action == CLOSE:
        return of_closing(arena, who, option, danger)
    if option.action == TAKE_COVER:
        covered = Danger(danger.first * IN_COVER, danger.later * IN_COVER)
        return race(attack.best, covered, 1 + attack.best_aim)
    delay = (1 + attack.best_aim * (not me.has_aimed)) * (UNCHECKED if attack.unnerves else 1.0)
    return race(attack.best, danger, delay) - IDLING


def of_attacking(arena: Arena, who: int, option: Option, danger: Danger) -> float:
    me, foe, attack = arena.fighters[who], option.whom, option.attack
    arm, fired = me.role.arms[option.slot], me.fired[option.slot]
    is_aimed = me.has_aimed and option.slot == me.slot and arena.foe_of(who) == foe
    delay, later = 1.0 * attack.aim * (not is_aimed), 0.0
    if arena.features.has_extras:
        delay += drawing(arena, who, option.slot) + to_reach(arena, who, foe, attack)
        if to_reach(arena, who, foe, attack):  # a charge is made in the open, and ends close up
            theirs = steps_of(arena, foe, arena.fighters[foe].slot, who, True)
            close_up = danger_from(arena, who, foe, theirs[len(theirs) - 1]).later
            danger = Danger(close_up, close_up)
        if attack.sustained and arena.fighters[foe].acts >> arena.tick & 1:  # it comes after them
            delay += (arena.order[0] == who) if arena.is_pair else 0.5
    if arm.capacity:
        is_empty = fired > 0 and arm.capacity - fired < attack.rounds
        left = arm.capacity - fired * (not is_empty)
        actions = left / (attack.rounds * max(attack.sustained, 1))
        lasting = 1 + max(actions, 1) * (attack.worth + danger.later)
        delay, later = delay + arm.reload * is_empty, arm.reload / (lasting * lasting)
    idle = UNCHECKED if attack.unnerves else 1.0
    costs = A_ROUND_SPENT * attack.rounds * (arm.stock < ENDLESS) + later * idle * danger.later
    costs += LOWERED_GUARD * attack.exposes + WASTED_FIRE * attack.holds_fire
    return race(attack.worth, danger, delay * idle) - costs


def of_closing(arena: Arena, who: int, option: Option, danger: Danger) -> float:
    """To the best range at which a run can end. It helps the foe as much, and they fire first."""
    me, foe, other = arena.fighters[who], option.whom, arena.fighters[option.whom]
    closed, speed = me.advanced + other.advanced, option.attack.stride * gait(arena, who) // 100
    mine, theirs = steps_of(arena, who, me.slot, foe), steps_of(arena, foe, other.slot, who, True)
    best, idle = -1e3, UNCHECKED if option.attack.unnerves else 1.0
    step, run, on_the_way, exposure = 0, 1, 0.0, danger.later
    for place in range(1, len(mine)):
        actions = (mine[place - 1].until - closed - 1) // max(speed, 1) + 1
        if actions > 0 and closed + actions * speed < mine[place].until:
            while closed + actions * speed >= theirs[step].until:
                step += 1
            there = danger_from(arena, who, foe, theirs[step])
            on_the_way += (actions - run) * idle * log(1 - (exposure + there.later) / 2)
            run, exposure = actions, there.later
            there = there if actions == 1 else Danger(there.later, there.later)
            delay = (1 + mine[place].best_aim) * idle
            best = max(best, race(mine[place].best, there, delay) + on_the_way)
    return best - GROUND_GIVEN


def race(worth: float, danger: Danger, delay: float) -> float:
    """The logarithm of the chance to drop the foe first, starting after so many actions."""
    worth = max(worth, NEXT_TO_NOTHING)
    onward = (1 - danger.first) * worth / (worth + danger.later - worth * danger.later)
    if delay == 0:
        return log(worth + (1 - worth) * onward)
    return log(onward) + (delay - 1) * log(1 - danger.later)
