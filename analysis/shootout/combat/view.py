"""The fight, as a game's rules see it, and the turn of a game that has none."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from shootout.combat.actions import turn_to
from shootout.combat.arena import Arena
from shootout.combat.good import target
from shootout.combat.options import attack_with
from shootout.combat.plain import NOBODY, usual_foe
from shootout.combat.players import Players, play_of
from shootout.combat.striking import Blow, attack_foe
from shootout.combat.upkeep import hand_over, is_about
from shootout.compiler.primitives import Mistake, depth_of
from shootout.errors import unknown
from shootout.game.hooks import FIGHT_PARTS
from shootout.game.states import FighterState
from shootout.runtime.job import PLAIN

MAX_NESTING = 3  # attacks under way at once: a blow, its riposte, and the answer to that
ADJACENT_M = 2.0


class FightView(NamedTuple):
    """From where one fighter stands. All stand on one line, and distances are in metres."""

    arena: Arena
    who: int

    @property
    def round(self) -> int:
        return self.arena.round

    @property
    def foes(self) -> list[FighterState]:
        """Those who are standing, or may rise. A passive target is one for as long as they live."""
        arena, who = self
        if arena.is_passive:
            return [each for each in (arena.fighters[1 - who].state,) if not each.dead]
        return [arena.fighters[n].state for n in arena.facing(who) if arena.is_present(n)]

    @property
    def allies(self) -> list[FighterState]:
        """The living, myself included. Those who are down count, since they can be healed."""
        arena, who = self
        return [arena.fighters[n].state for n in arena.side_of(who) if is_about(arena, n)]

    @property
    def fallen(self) -> list[FighterState]:
        """Allies who are down, and alive."""
        return [each for each in self.allies if each.down]

    @property
    def foe(self) -> FighterState:
        """The one already picked, for as long as they stand or nobody else does."""
        arena, who = self
        if not arena.is_pair and not (arena.fighters[who].foe and arena.stands(arena.foe_of(who))):
            foe = usual_foe(arena, who) if play_of(arena, who) == PLAIN else target(arena, who)
            if foe != NOBODY:
                turn_to(arena, who, foe)
                arena.fighters[who].attack = attack_with(arena, who, arena.fighters[who].slot, foe)
        return arena.fighters[max(arena.foe_of(who), 0)].state

    @property
    def weapon(self) -> Any:
        return self.arena.fighters[self.who].weapon

    @property
    def at(self) -> Any:
        return self.arena.fighters[self.who].attack.at

    def distance(self, other: FighterState) -> float:
        return abs(self.arena.position(self.who) - self.arena.position(other._who)) / 100

    def adjacent(self, other: FighterState) -> bool:
        return self.distance(other) <= ADJACENT_M

    def within(self, metres: float, of: Any = None) -> list[FighterState]:
        """Everybody alive of either side, that near to me or to another, who counts too."""
        arena = self.arena
        centre = self if of is None else FightView(arena, of._who)
        living = (arena.fighters[n].state for n in range(arena.size) if is_about(arena, n))
        return [each for each in living if centre.distance(each) <= metres]

    def around(self, centre: FighterState, count: int) -> list[FighterState]:
        """One fighter, and the nearest of their side who are in the fight: so many in all."""
        return [each for each in _around(self.arena, centre._who, count)]  # noqa: C416

    def approach(self, other: FighterState, metres: float, reach: float = ADJACENT_M) -> bool:
        """Move up to so far, until within `reach`. Gives whether I then am."""
        self._move(other, min(metres, max(self.distance(other) - reach, 0)))
        return self.distance(other) <= reach + 0.005

    def withdraw(self, other: FighterState, metres: float) -> None:
        self._move(other, -metres)

    def _move(self, other: FighterState, metres: float) -> None:
        arena, who = self
        ahead = (arena.position(other._who) - arena.position(who)) * (1 - 2 * arena.side(who))
        step = round(100 * metres)
        if step:
            way = (
                "{who} moves {what:g} m toward {other}"
                if step > 0
                else "{who} moves {what:g} m away from {other}"
            )
            arena.announce(way, who, other._who, abs(step) / 100)
        arena.fighters[who].advanced += step if ahead >= 0 else -step

    def attack(self, foe: Any = ..., weapon: Any = None, *more: Any, **named: Any) -> bool:
        """Any further arguments are passed on to the game's `attack`. No attack is made on the
        dead, nor on an ally unless a weapon is given."""
        arena, who = self
        if arena.rules.attack and depth_of(arena.rules.attack) >= MAX_NESTING:
            return False
        victim, me = self.foe if foe is ... else foe, arena.fighters[who]
        if victim is None:
            return False
        is_ally = arena.side(victim._who) == arena.side(who)
        if weapon is not None and getattr(weapon, "name", None) is None:
            raise Mistake("after the foe comes a weapon, such as one of me.weapons.")
        if arena.rules.nests and (me.state.down or me.state.dead or (arena.is_passive and who)):
            return False
        if victim.dead or (is_ally and weapon is None):
            return False
        whom = 1 - who if arena.is_pair and weapon is None else victim._who
        is_chosen = is_ally or (arena.features.has_manners and whom == arena.foe_of(who))
        attack = me.attack if is_chosen else attack_with(arena, who, me.slot, whom)
        blow, before = Blow(me.weapon if weapon is None else weapon, more, named), arena.actor
        if arena.rules.nests:
            hand_over(arena, who)
        hits = attack_foe(arena, who, whom, attack, blow)
        if arena.rules.nests:
            hand_over(arena, before)
        return hits > 0

    @staticmethod
    def _missing(name: str) -> str:
        return str(unknown("part of the fight", name, FIGHT_PARTS))


FightView._read_only = FIGHT_PARTS  # type: ignore[attr-defined]


def _around(arena: Arena, centre: int, count: int) -> Iterator[FighterState]:
    """Of those who are as near as each other, the next in line come first."""
    side = arena.side_of(centre)
    if count > 0:
        yield arena.fighters[centre].state
    last = 0
    for _ in range(min(count, len(side)) - 1):
        least, nearest = 0, NOBODY
        for other in side:
            rank = abs(arena.position(other) - arena.position(centre)) * len(side)
            rank += (other - centre) % len(side)
            if rank > last and (nearest == NOBODY or rank < least) and arena.is_present(other):
                least, nearest = rank, other
        if nearest == NOBODY:
            return
        last = least
        yield arena.fighters[nearest].state


class Battle(Players):
    """An arena that the rules can look at."""

    def view(self, who: int) -> FightView:
        return FightView(self, who)


def take_attacks(arena: Arena, who: int) -> None:
    rules, me, fight = arena.rules, arena.fighters[who], FightView(arena, who)
    if rules.turn is None and arena.features.has_weapons and not me.slot:
        me.weapon = arena.choose(me.state, "weapon", me.role.weapons)
    if rules.turn:
        rules.turn(me.state, fight)
    elif rules.repeats:
        for _ in range(int(fight.weapon.attacks)):
            fight.attack()
    else:
        attack_foe(arena, who, arena.foe_of(who), me.attack, Blow(me.weapon, (), {}))
    if rules.recoil and not arena.is_passive:
        rules.recoil(me.state, me.attack.at)
