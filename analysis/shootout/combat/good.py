"""The player who weighs every option: a target, and then what to do about them.

Each option has a prior score, from the chance that it drops the foe before the foe drops me. That
is a fair player by itself, and a policy adds what it has learned.
"""

from math import log

from shootout.combat import plain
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
    WAIT,
    Option,
    attack_with,
    drawing,
    foes,
    gait,
    is_unarmed,
    steps_of,
    ways,
)
from shootout.combat.plan import ANY_FOE, ENDLESS, Attack
from shootout.combat.players import chosen_of, condition, situation
from shootout.runtime.offers import Judged

ACTION = "[action]"  # a name that no game's own choice has
LABELS = {
    RELOAD: '{"action": "reload early"}',
    CLOSE: '{"action": "close in"}',
    HOLD: '{"action": "hold"}',
    TAKE_COVER: '{"action": "take cover"}',
}
SHARPNESS, TARGET_SHARPNESS = 10.0, 3.0  # of a prior, for each factor of e in an option's promise
HURRY = 0.02  # the danger in each action where there is no other, so that nobody dawdles
NEXT_TO_NOTHING = 1e-4
IN_COVER = 0.5  # of the danger, which is about what cover leaves
HOPELESS_ODDS = 30.0


def chosen(arena: Arena, who: int) -> Option:
    me = arena.fighters[who]
    if arena.features.has_extras:
        if arena.can_retreat and arena.side(who) == 0 and retreats(arena, who):
            return Option(RETREAT, me.attack)
        patient = plain.usual_patient(arena, who)
        if patient != plain.NOBODY and says_yes(arena, who, "first aid", 0.5):
            return Option(TEND, me.attack, patient)
    foe = target(arena, who)
    if foe == plain.NOBODY:
        return Option(WAIT, me.attack)
    options = list(ways(arena, who, foe))
    if len(options) == 0:
        return Option(LEAVE if is_unarmed(arena, who) else WAIT, me.attack)
    if not (arena.features.has_extras or arena.features.has_manners):
        return options[0]
    danger = danger_from(arena, who, foe, attack_with(arena, foe, arena.fighters[foe].slot, who))

    def judge(option: Option) -> Judged:
        label = option.attack.label if option.action == ATTACK else LABELS[option.action]
        return label, SHARPNESS * promise(arena, who, option, danger), ()

    return chosen_of(arena, who, ACTION, options, judge, lambda: outlook(arena, who, foe))  # type: ignore[no-any-return]


def says_yes(arena: Arena, who: int, name: str, lean: float) -> bool:
    def judge(answer: str) -> Judged:
        return answer, lean * (answer == "yes"), ()

    answer = chosen_of(arena, who, name, ("no", "yes"), judge, lambda: situation(arena, who))
    return bool(answer == "yes")


def retreats(arena: Arena, who: int) -> bool:
    """It is thought of once half the party is out. A side's strength grows with its square."""
    friends = arena.standing(arena.side_of(who))
    if 2 * friends > arena.party:
        return False
    mine = theirs = NEXT_TO_NOTHING
    count = 0
    for foe in foes(arena, who):
        mine += attack_with(arena, who, arena.fighters[who].slot, foe).best
        theirs += attack_with(arena, foe, arena.fighters[foe].slot, who).best
        count += 1
    odds = theirs / mine * (count / friends) * (count / friends)
    return says_yes(arena, who, "retreat", min(2 * log(max(odds, 1) / HOPELESS_ODDS), 2))


def target(arena: Arena, who: int) -> int:
    """Whoever would do most harm, for the time that it takes to drop them."""
    me = arena.fighters[who]
    if arena.is_pair or me.role.targeting != ANY_FOE or not arena.rules.needs_foe:
        return plain.usual_foe(arena, who)
    options = list(foes(arena, who))
    if len(options) == 0:
        return plain.NOBODY

    def judge(foe: int) -> Judged:
        other, mine = arena.fighters[foe], attack_with(arena, who, me.slot, foe)
        theirs = attack_with(arena, foe, other.slot, who)
        is_kept, shared = me.foe == foe + 1, 0
        for friend in arena.side_of(who):
            shared += (
                (arena.fighters[friend].foe == foe + 1) & arena.stands(friend) & (friend != who)
            )
        aiming = mine.best_aim * (1 + shared - (is_kept & me.has_aimed) * (1 + shared))
        time = (
            aiming
            + to_reach(arena, who, foe, mine)
            + 1 / max(mine.best, NEXT_TO_NOTHING) / (1 + 0.3 * other.wounds)
        )
        threat = max(theirs.best, NEXT_TO_NOTHING) / (1 + 0.3 * to_reach(arena, foe, who, theirs))
        prior = TARGET_SHARPNESS * log(threat / time) + 0.1 * is_kept - other.state.stunned
        about = (
            is_kept + 2 * (is_kept & me.has_aimed),
            shared,
            other.has_aimed + 2 * (other.waiting > 0),
        )
        return other.role.name, prior, (*about, *condition(arena, foe))

    def seen() -> tuple[int, ...]:
        return arena.standing(arena.side_of(who)), len(options)

    return chosen_of(arena, who, "target", options, judge, seen)  # type: ignore[no-any-return]


def to_reach(arena: Arena, who: int, foe: int, attack: Attack) -> float:
    """The actions until a blade can strike."""
    short = attack.to_close - arena.fighters[who].advanced - arena.fighters[foe].advanced
    return short / attack.stride if arena.features.has_extras and short > 0 else 0.0


def danger_from(arena: Arena, who: int, foe: int, theirs: Attack) -> float:
    """The chance of being dropped before my next action."""
    if arena.is_passive:
        return HURRY
    rate = arena.fighters[foe].role.actions / arena.fighters[who].role.actions
    if not arena.is_pair:
        rate *= max(arena.standing(arena.facing(who)), 1) / arena.standing(arena.side_of(who))
    danger = theirs.best * rate / (1 + to_reach(arena, foe, who, theirs))
    return min(danger + HURRY, 0.9)


def promise(arena: Arena, who: int, option: Option, danger: float) -> float:
    """The logarithm of the chance to drop the foe first."""
    me, foe, attack = arena.fighters[who], option.whom, option.attack
    if option.action == ATTACK:
        arm = me.role.arms[option.slot]
        left = arm.capacity - me.fired[option.slot]
        delay = (
            1.0
            * attack.aim
            * (not (me.has_aimed and option.slot == me.slot and arena.foe_of(who) == foe))
        )
        if arena.features.has_extras:
            delay += drawing(arena, who, option.slot) + to_reach(arena, who, foe, attack)
        if arm.capacity:
            is_empty = me.fired[option.slot] > 0 and left < attack.rounds
            actions = (arm.capacity if is_empty else left) / (
                attack.rounds * max(attack.sustained, 1)
            )
            lasting = 1 + max(actions, 1) * (attack.worth + danger)
            delay += arm.reload * (is_empty + 1 / (lasting * lasting))
        thrift = 0.002 * attack.rounds * (arm.stock < ENDLESS)
        return (
            race(attack.worth, danger, delay)
            - thrift
            - 0.05 * attack.exposes
            - 0.3 * attack.holds_fire
        )
    aiming = attack.best_aim * (not me.has_aimed)
    if option.action == TAKE_COVER:
        return race(attack.best, danger * IN_COVER, attack.best_aim) + log(1 - danger * IN_COVER)
    if option.action != CLOSE:
        return race(attack.best, danger, aiming + 1.0) - 0.1
    best, other = -1e3, arena.fighters[foe]
    closed, speed = me.advanced + other.advanced, attack.stride * gait(arena, who) / 100
    mine, theirs, step = (
        steps_of(arena, who, me.slot, foe),
        steps_of(arena, foe, other.slot, who, True),
        0,
    )
    for place in range(len(mine) - 1):
        if mine[place].until > closed:
            while mine[place].until >= theirs[step].until:
                step += 1
            there, run = (
                danger_from(arena, who, foe, theirs[step]),
                (mine[place].until - closed) / speed,
            )
            found = race(mine[place + 1].best, there, mine[place + 1].best_aim)
            best = max(best, found + (int(run) + 1) * log(1 - (danger + there) / 2))
    return best


def race(worth: float, danger: float, delay: float) -> float:
    """The logarithm of the chance to drop the foe first, starting after so many actions."""
    worth = max(worth, NEXT_TO_NOTHING)
    return log(worth / (worth + danger - worth * danger)) + delay * log(1 - danger)


def outlook(arena: Arena, who: int, foe: int) -> tuple[int, ...]:
    me, other = arena.fighters[who], arena.fighters[foe]
    is_aimed = me.has_aimed and arena.foe_of(who) == foe
    gun = is_aimed + 2 * me.slot, (me.arm.capacity - me.fired[me.slot]) // 2, me.is_exposed
    theirs = (
        other.has_aimed + 2 * (other.waiting > 0) + 4 * (arena.foe_of(foe) == who),
        other.role.column,
    )
    counts = (
        ()
        if arena.is_pair
        else (arena.standing(arena.side_of(who)), arena.standing(arena.facing(who)), arena.fights)
    )
    return (
        *gun,
        *theirs,
        arena.gap(who, foe) // 400,
        *counts,
        *condition(arena, who),
        *condition(arena, foe),
    )
