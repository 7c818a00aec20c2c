"""One attack."""

from typing import Any, NamedTuple

from shootout.combat.arena import Arena
from shootout.combat.options import attack_with
from shootout.combat.plan import CHANCE, GRENADE, REACH, Attack
from shootout.compiler.primitives import answer, blame, depth_of, overwrite, whole_answer
from shootout.dice.rolls import roll


class Blow(NamedTuple):
    """What a game's `attack` is given, besides the fighters and `at`."""

    weapon: Any
    more: tuple[Any, ...]
    named: dict[str, Any]


CAUGHT = 2  # neighbours, by a grenade that lands well
MAX_HITS = 10_000
MAX_TRIES = 20_000  # for a hit that is given


def attack_foe(arena: Arena, who: int, foe: int, attack: Attack, blow: Blow) -> int:
    """With the weapon in hand. Gives its hits.

    A grenade that is thrown well bursts by its target, and catches their neighbours from further
    off. Otherwise it reaches only the target, from that distance."""
    me = arena.fighters[who]
    arena.announce("{who} attacks {other}{what}", who, foe, blow.weapon)
    if arena.features.has_extras and arena.fight.morale:
        arena.fighters[foe].was_shot_at = True
    arena.fighters[foe].was_shot_at |= attack.unnerves
    if not (arena.features.has_extras and arena.rules.hits and not arena.is_pair):
        return strike(arena, who, foe, attack, blow)
    victim, left, hits = foe, 1 + attack.catches, 0
    if me.slot == GRENADE:
        is_good = answer(arena.rules.hits, me.state, arena.fighters[foe].state, attack.at) > 0
        attack, left = (attack.near if is_good else attack.far) or attack, 1 + CAUGHT * is_good
    while True:
        if me.slot == GRENADE:
            arena.deal(arena.block + 1)
        hits, left = hits + strike(arena, who, victim, attack, blow), left - 1
        victim = next_beside(arena, who, foe, victim) if left else foe
        if victim == foe:
            return hits
        attack = likewise(attack_with(arena, who, me.slot, victim), me.attack)


def likewise(usual: Attack, first: Attack) -> Attack:
    """The attack on a neighbour of the one at whom the `first` was made."""
    for way in usual.ways:
        if way.label == first.label:
            return way.far or way
    return usual.far or usual


def next_beside(arena: Arena, who: int, foe: int, after: int) -> int:
    """Round the foe's side, until it is the foe again."""
    other = after
    while True:
        other = other + 1 if other + 1 in arena.side_of(foe) else arena.side_of(foe)[0]
        is_near = abs(arena.gap(who, foe) - arena.gap(who, other)) <= REACH
        if other == foe or (is_near and arena.is_present(other)):
            return other


def strike(arena: Arena, who: int, foe: int, attack: Attack, blow: Blow) -> int:
    me, other, stood, hits = arena.fighters[who], arena.fighters[foe], arena.stands(foe), 0
    volleys = attack.volleys
    while volleys:
        hits += (
            in_one(arena, who, foe, attack, blow)
            if arena.rules.attack
            else in_two(arena, who, foe, attack)
        )
        volleys -= 1
        arena.deal(arena.block + 1)
    arena.hits += hits
    me.hits += hits > 0
    other.wounds += (hits > 0) & other.state.harmed
    if not arena.rules.attack:
        me.dropped += stood & (not arena.stands(foe))
    other.fell |= other.state.down
    return hits


def is_given(attack: Attack) -> bool:
    """Does a hit that needs no attack roll come?"""
    return not attack.chance or roll(attack.chance, purpose=CHANCE) > 0


def in_two(arena: Arena, who: int, foe: int, attack: Attack) -> int:
    """By the game's `hits`, and then its `wound` for each."""
    rules, victim = arena.rules, arena.fighters[foe].state
    if arena.features.gives_hits and attack.given:
        hits = attack.pattern * is_given(attack)
    else:
        hits = max(whole_answer(rules.hits, arena.fighters[who].state, victim, attack.at), 0)  # type: ignore[arg-type]
    if hits > MAX_HITS:
        blame(rules.hits, "one attack may hit up to 10,000 times.")  # type: ignore[arg-type]
    if hits:
        wound = rules.wound_state()
        while wound.earlier < hits and not victim.dead:
            rules.wound(victim, attack.at, wound)  # type: ignore[misc]
            wound.earlier += 1
            arena.deal(arena.block + 1)
    return hits


def in_one(arena: Arena, who: int, foe: int, attack: Attack, blow: Blow) -> int:
    """By the game's `attack`. For a hit that is given, a miss is undone and made again."""
    rules, me, victim = arena.rules, arena.fighters[who].state, arena.fighters[foe].state

    def hits() -> bool:
        rule: Any = rules.attack
        return bool(answer(rule, me, victim, blow.weapon, attack.at, *blow.more, **blow.named))

    if not arena.features.gives_hits or depth_of(rules.attack):
        return hits()
    if not is_given(attack):
        return 0
    mine, theirs, tries = rules.state(), rules.state(), 0
    overwrite(mine, me)
    overwrite(theirs, victim)
    while not hits():
        if not attack.given or tries == MAX_TRIES:
            return 0
        arena.announce("that is undone, since the hit is given")
        overwrite(me, mine)
        overwrite(victim, theirs)
        arena.deal(arena.block + 1)
        tries += not arena.form.rolls
    return 1
