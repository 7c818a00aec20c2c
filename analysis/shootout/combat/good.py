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
    foes,
    is_unarmed,
    ways,
)
from shootout.combat.plan import ANY_FOE
from shootout.combat.players import chosen_of, condition, situation
from shootout.combat.prospects import (
    NEXT_TO_NOTHING,
    Danger,
    danger_from,
    of_target,
    promise,
)
from shootout.runtime.offers import Judged

ACTION = "[action]"  # a name that no game's own choice has
LABELS = {
    RELOAD: '{"action": "reload early"}',
    CLOSE: '{"action": "close in"}',
    HOLD: '{"action": "hold"}',
    TAKE_COVER: '{"action": "take cover"}',
}
SHARPNESS = 10.0  # of a prior, for each factor of e in an option's promise
IMPATIENCE = 0.02  # stands for the danger, against a passive target
HOPELESS_ODDS = 30.0


def chosen(arena: Arena, who: int) -> Option:
    me = arena.fighters[who]
    if arena.features.has_extras:
        if (
            arena.can_retreat
            and arena.features.has_manners
            and arena.side(who) == 0
            and retreats(arena, who)
        ):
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
    danger = Danger(IMPATIENCE, IMPATIENCE)
    if not arena.is_passive:
        theirs = attack_with(arena, foe, arena.fighters[foe].slot, who)
        danger = danger_from(arena, who, foe, theirs)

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
    me = arena.fighters[who]
    if arena.is_pair or me.role.targeting != ANY_FOE or not arena.rules.needs_foe:
        return plain.usual_foe(arena, who)
    options = list(foes(arena, who))
    if len(options) == 0:
        return plain.NOBODY

    def judge(foe: int) -> Judged:
        other, is_kept, shared = arena.fighters[foe], me.foe == foe + 1, 0
        for friend in arena.side_of(who):
            is_on_them = arena.fighters[friend].foe == foe + 1
            shared += is_on_them & arena.stands(friend) & (friend != who)
        is_aimed = is_kept & me.has_aimed
        prior = of_target(arena, who, foe, (1 + shared) * (not is_aimed)) + 0.1 * is_kept
        about = is_kept + 2 * is_aimed, shared, other.has_aimed + 2 * (other.waiting > 0)
        return other.role.name, prior, (*about, *condition(arena, foe))

    def seen() -> tuple[int, ...]:
        return arena.standing(arena.side_of(who)), len(options)

    return chosen_of(arena, who, "target", options, judge, seen)  # type: ignore[no-any-return]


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
