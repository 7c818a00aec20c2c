"""Who makes a fighter's choices, and what they see: the fight so far, and no die to come."""

from collections.abc import Callable
from typing import Any

from shootout.combat.arena import Arena
from shootout.compiler.primitives import Mistake, key_of, variables
from shootout.game.states import FighterState
from shootout.runtime.job import GOOD, PLAIN, RANDOM_PLAY
from shootout.runtime.offers import Judged, pick, solved_together


class Players(Arena):
    """An arena in which the rules' choices are answered."""

    def choose(self, who: FighterState, name: str, options: Any, lean: float = 0) -> Any:
        def judge(option: Any) -> Judged:
            called, about = described(self, option)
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


def described(arena: Arena, option: Any) -> tuple[Any, tuple[int, ...]]:
    """Its name, and what can be seen of it."""
    if isinstance(option, FighterState):
        return arena.fighters[option._who].role.name, condition(arena, option._who)
    return getattr(option, "name", option), ()


def condition(arena: Arena, who: int) -> tuple[int, ...]:
    """Of a game that keeps much state, such as each limb's wounds, only the outline."""
    me = arena.fighters[who]
    flags = me.state.down + 2 * me.state.stunned + 4 * me.state.bleeding + 8 * me.state.disabled
    return flags, me.wounds, *[getattr(me.state, name) for name in arena.rules.seen]


def situation(arena: Arena, who: int) -> tuple[int, ...]:
    """The foe is whoever has the turn, if the choice comes out of turn."""
    me = arena.fighters[who]
    if arena.is_pair:
        return *variables(), arena.round, *condition(arena, who), *condition(arena, 1 - who)
    foe = arena.actor if arena.side(arena.actor) != arena.side(who) else me.foe - 1
    foe = foe if foe >= 0 else arena.facing(who)[0]
    friends, foes = arena.side_of(who), arena.facing(who)
    counts = arena.standing(friends), arena.standing(foes), arena.fights, arena.round
    column = arena.fighters[foe].role.column
    return *variables(), *counts, column, *condition(arena, who), *condition(arena, foe)
