"""Who makes a fighter's choices, and what they see: the fight so far, and no die to come."""

from collections.abc import Callable
from typing import Any

from shootout.combat.arena import Arena
from shootout.combat.prospects import of_target
from shootout.compiler.primitives import Mistake, key_of, name_of, variables
from shootout.game.states import FighterState
from shootout.runtime.job import GOOD, PLAIN, RANDOM_PLAY
from shootout.runtime.offers import Judged, pick, solved_together

SHARES = 19  # of a whole, as a learner tells them apart


class Players(Arena):
    """An arena in which the rules' choices are answered."""

    def choose(self, who: FighterState, name: str, options: Any, lean: float = 0) -> Any:
        def judge(option: Any) -> Judged:
            called, about = described(self, option)
            if isinstance(option, FighterState):
                return called, of_fighter(self, who._who, who_is(option)), about
            return called, lean * (option == "yes") if lean else 0.0, about

        return chosen_of(self, who._who, name, options, judge, lambda: situation(self, who._who))

    def choose_together(
        self, one: FighterState, other: FighterState, name: str, options: Any, theirs: Any
    ) -> tuple[Any, Any]:
        def judge(option: Any) -> Judged:
            called, about = described(self, option)
            return called, 0.0, about

        pair = one._who, other._who
        lists = [allowed(self, who, name, own, judge) for who, own in zip(pair, (options, theirs))]  # noqa: B905
        are_good = play_of(self, pair[0]) == GOOD and play_of(self, pair[1]) == GOOD
        if self.form.solves and are_good and self.side(pair[0]) != self.side(pair[1]):
            places = solved_together(self.side(pair[0]), len(lists[0]), len(lists[1]))
            return lists[0][places[0]], lists[1][places[1]]

        def secretly(turn: int) -> int:
            who = pair[turn]
            return place_of(self, who, name, lists[turn], judge, lambda: situation(self, who), True)

        # A solver sees all that has been drawn, so any random player comes last.
        if self.form.solves and play_of(self, pair[0]) == RANDOM_PLAY:
            second, first = secretly(1), secretly(0)
        else:
            first, second = secretly(0), secretly(1)
        return lists[0][first], lists[1][second]


def play_of(arena: Arena, who: int) -> int:
    """Nobody thinks about tactics outside the fighting, or as a passive target."""
    if not arena.features.chooses or (arena.is_passive and who == 1) or not arena.is_fighting:
        return PLAIN
    return arena.plan.players[arena.side(who)]


def chosen_of(
    arena: Arena, who: int, name: str, options: Any, judge: Callable[[Any], Judged], seen: Any
) -> Any:
    listed = allowed(arena, who, name, options, judge)
    return listed[place_of(arena, who, name, listed, judge, seen, False)]


def allowed(arena: Arena, who: int, name: str, options: Any, judge: Any) -> Any:
    """A ban that would leave nothing is lifted."""
    listed = list(options)
    if len(listed) == 0:
        raise Mistake(
            "there is nothing to choose from here. Test first that the list has something."
        )
    if not arena.features.has_bans:
        return listed
    is_lifted = all(is_banned(arena, who, name, judge(each)[0]) for each in listed)
    return [each for each in listed if is_lifted or not is_banned(arena, who, name, judge(each)[0])]


def is_banned(arena: Arena, who: int, name: str, option: Any) -> bool:
    for ban in arena.plan.bans:
        is_mine = ban.side == arena.side(who) and ban.choice == name
        if is_mine and (ban.option == key_of(option)) != ban.is_pin:
            return True
    return False


def place_of(
    arena: Arena, who: int, name: str, options: Any, judge: Any, seen: Any, is_secret: bool
) -> int:
    play, place = play_of(arena, who), 0
    if play == GOOD:
        kind = arena.fighters[who].role.kind
        place = pick(arena, arena.side(who), kind, name, options, judge, seen, is_secret)
    elif play == RANDOM_PLAY:
        place = arena.draw_any(len(options))
    arena.note_choice(who, name, options, judge, place)
    return place


def of_fighter(arena: Arena, who: int, other: int) -> float:
    """A prior. A foe is taken to be picked for harm, and a friend for help."""
    if arena.is_pair:
        return 0.0
    if arena.side(who) != arena.side(other):
        return of_target(arena, who, other)
    return -health_of(arena, other)[1] / SHARES if arena.rules.health else 0.0


def described(arena: Arena, option: Any) -> tuple[Any, tuple[int, ...]]:
    """Its name, and what can be seen of it."""
    if isinstance(option, FighterState):
        who = who_is(option)
        far = abs(arena.position(who) - arena.position(arena.actor)) // 100
        about = *condition(arena, who), *((far,) if arena.rules.has_place else ())
        return arena.fighters[who].role.name, about
    return name_of(option), ()


def who_is(option: Any) -> int:
    """In a list of mixed sorts, this is compiled for those that are no fighters too."""
    return getattr(option, "_who", 0)


def condition(arena: Arena, who: int) -> tuple[int, ...]:
    """Of a game that keeps much state, such as each limb's wounds, only the outline."""
    me = arena.fighters[who]
    return *outline(arena, who), *[getattr(me.state, name) for name in arena.rules.seen]


def outline(arena: Arena, who: int) -> tuple[int, ...]:
    me = arena.fighters[who]
    flags = me.state.down + 2 * me.state.stunned + 4 * me.state.bleeding + 8 * me.state.disabled
    return flags, *(health_of(arena, who) or (me.wounds,))


def situation(arena: Arena, who: int) -> tuple[int, ...]:
    """The foe is whoever has the turn, if the choice comes out of turn."""
    me, held = arena.fighters[who], [each for x in variables() for each in numbers_of(arena, x)]
    if arena.is_pair:
        return *held, arena.round, *condition(arena, who), *condition(arena, 1 - who)
    foe = arena.actor if arena.side(arena.actor) != arena.side(who) else me.foe - 1
    foe = foe if foe >= 0 else arena.facing(who)[0]
    friends, foes = arena.side_of(who), arena.facing(who)
    counts = arena.standing(friends), arena.standing(foes), arena.fights, arena.round
    column = arena.fighters[foe].role.column
    sides = *hurts(arena, friends), *hurts(arena, foes)
    others = (column, *condition(arena, foe)) if arena.rules.needs_foe else ()
    return *counts, *sides, *condition(arena, who), *others, *held


def numbers_of(arena: Arena, variable: Any) -> tuple[Any, ...]:
    """What can be seen of something that the rules hold. A weapon is known by its name."""
    if isinstance(variable, (int, float)):
        return (variable,)
    if isinstance(variable, FighterState):
        other = arena.fighters[variable._who]
        return () if arena.is_pair else (other.role.column // 2, *outline(arena, variable._who))
    name = getattr(variable, "name", None)
    return () if name is None else (key_of(name) % SHARES,)


def hurts(arena: Arena, side: range) -> tuple[int, ...]:
    """The share of their hit points that a side has lost, and the most that one of them has."""
    if not arena.rules.health:
        return ()
    total = worst = 0
    for who in side:
        share = SHARES - health_of(arena, who)[1]
        total, worst = total + share, max(worst, share * (not arena.fighters[who].state.dead))
    return total // len(side), worst


def health_of(arena: Arena, who: int) -> tuple[int, ...]:
    """The hit points that are left, and what share they are."""
    me, health = arena.fighters[who].state, arena.rules.health
    if not health:
        return ()
    left = max(getattr(me, health.most) - getattr(me, health.lost), 0) * (not me.dead)
    return left, SHARES * left // max(getattr(me, health.most), 1)
