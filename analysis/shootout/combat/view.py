"""The fight, as a game's `turn` sees it, and the turn of a game that has none."""

from typing import Any, NamedTuple

from shootout.combat.actions import turn_to
from shootout.combat.arena import Arena
from shootout.combat.good import target
from shootout.combat.options import attack_with
from shootout.combat.plain import NOBODY, usual_foe
from shootout.combat.players import play_of
from shootout.combat.striking import attack_foe
from shootout.errors import unknown
from shootout.game.states import FighterState
from shootout.runtime.job import PLAIN


class FightView(NamedTuple):
    arena: Arena
    who: int

    @property
    def foes(self) -> list[FighterState]:
        """Those who are standing. A passive target is one for as long as they live."""
        arena = self.arena
        if arena.is_passive:
            return [each for each in (arena.fighters[1].state,) if not each.dead]
        return [arena.fighters[n].state for n in arena.facing(self.who) if arena.is_present(n)]

    @property
    def allies(self) -> list[FighterState]:
        """The living, myself included. Those who are down count, since they can be healed."""
        arena = self.arena
        here = (arena.fighters[n] for n in arena.side_of(self.who) if arena.has_arrived(n))
        return [each.state for each in here if not (each.state.dead or each.has_fled)]

    @property
    def foe(self) -> FighterState:
        """The one already picked, for as long as they stand or nobody else does."""
        arena, who = self
        if not arena.is_pair and not arena.stands(arena.foe_of(who)):
            foe = usual_foe(arena, who) if play_of(arena, who) == PLAIN else target(arena, who)
            if foe != NOBODY:
                turn_to(arena, who, foe)
                arena.fighters[who].attack = attack_with(arena, who, arena.fighters[who].slot, foe)
        return arena.fighters[arena.foe_of(who)].state

    @property
    def weapon(self) -> Any:
        return self._attack().weapon

    @property
    def at(self) -> Any:
        return self._attack().at

    def _attack(self) -> Any:
        arena, who = self
        return attack_with(arena, who, arena.fighters[who].slot, arena.foe_of(who))

    def attack(self, foe: Any = ...) -> bool:
        """It is an attack on a foe who is still alive, or else none."""
        arena, who = self
        victim = self.foe if foe is ... else foe
        if victim is None or victim.dead or victim._who in arena.side_of(who):
            return False
        whom = 1 - who if arena.is_pair else victim._who
        me = arena.fighters[who]
        is_chosen = arena.features.has_manners and whom == arena.foe_of(who)
        attack = me.attack if is_chosen else attack_with(arena, who, me.slot, whom)
        return attack_foe(arena, who, whom, attack) > 0

    @staticmethod
    def _missing(name: str) -> str:
        parts = (
            each for each in vars(FightView) if each[0] != "_" and each not in FightView._fields
        )
        return str(unknown("part of the fight", name, parts))


def take_attacks(arena: Arena, who: int) -> None:
    """Whoever acts is credited with every foe who drops meanwhile."""
    rules, me, fight = arena.rules, arena.fighters[who], FightView(arena, who)
    before = arena.standing(arena.facing(who)) if rules.attack else 0
    if rules.turn:
        rules.turn(me.state, fight)
    elif rules.repeats:
        for _ in range(int(fight.weapon.attacks)):
            fight.attack()
    else:
        attack_foe(arena, who, arena.foe_of(who), me.attack)
    if rules.recoil and not arena.is_passive:
        rules.recoil(me.state, me.attack.at)
    if rules.attack:
        me.dropped += max(before - arena.standing(arena.facing(who)), 0)
        for each in range(arena.size):
            arena.fighters[each].fell |= arena.fighters[each].state.down
