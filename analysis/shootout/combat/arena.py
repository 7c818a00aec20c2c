"""What one trial keeps of its fight."""

from typing import Annotated, Any, ClassVar

from shootout.combat.plan import (
    BLOODIED,
    DISABLED,
    DOWN,
    LOT,
    SLOTS,
    Arm,
    Attack,
    Care,
    Features,
    Fight,
    Plan,
    Role,
    Stats,
)
from shootout.compiler.primitives import answer, clear
from shootout.compiler.records import Record
from shootout.dice.rolls import Pool, pooled, roll
from shootout.game.hooks import Hooks
from shootout.game.states import FighterState
from shootout.runtime.trial import Trial

# What a fighter's block of dice is for. Its attacks and projectiles take the blocks that follow.
ACTION, SUSTAINING, ORDERING, ROUND_END, BEFORE, AFTER = (n << 24 for n in range(6))
MANY = pooled(Pool(1, 5040))
FIGHTER_SHIFT, FIGHT_SHIFT = 28, 36


class Combatant(Record):
    """All that is kept of a fighter. The game's rules see only `state`."""

    state: FighterState
    role: Role
    slot: int  # of the weapon in hand
    # These three save looking through the role, on which every action would wait.
    acts: int
    arm: Arm
    attack: Attack  # on their foe
    weapon: Stats  # type: ignore[valid-type]
    foe: int  # counted from 1
    has_aimed: bool
    has_drawn: bool  # the first weapon of a fight costs nothing
    fired: Annotated[list[int], SLOTS]  # from each magazine
    waiting: int  # actions owed to aiming, reloading or surprise
    sustained: int  # attacks still to come from the latest action
    advanced: int  # centimetres toward the other side
    is_exposed: bool  # has left any cover, or not yet taken it
    is_engaged: bool  # has attacked since last moving
    was_shot_at: bool
    has_fled: bool
    patient: int  # counted from 1
    care: Care  # that they are being given in this round
    # In this fight
    fell: bool
    hits: int
    dropped: int
    damage: int
    healing: int
    was_out: bool  # when credit was last given
    had_lost: int
    rounds: int
    # In the whole night
    spent: Annotated[list[int], SLOTS]
    wounds: int


class Arena(Trial):
    """Fighters are known by their places in `fighters`. The party's come first."""

    plan: Plan
    fight: Fight
    fights: int  # that are over
    fighters: Annotated[list[Combatant], 0]
    lots: Annotated[list[int], 0]  # the order that breaks ties in initiative
    ranks: Annotated[list[float], 0]  # in initiative, in that order
    order: Annotated[list[int], 0]
    round: int
    tick: int  # within the round
    overrun: int  # ticks that the deciding action still had to run
    hits: int
    actor: int  # who is credited with what happens
    turn_of: int  # counted from 1
    is_fighting: bool
    has_retreated: bool

    rules: ClassVar[Hooks]
    features: ClassVar[Features]
    can_retreat: ClassVar[bool] = False
    is_passive: ClassVar[bool] = False  # the second of two fighters never attacks

    @property
    def size(self) -> int:
        return self.features.size or len(self.fight.roles)

    @property
    def is_pair(self) -> bool:
        return self.features.size == 2

    @property
    def party(self) -> int:
        return 1 if self.is_pair else self.fight.party

    def announce(self, event: str, who: int = 0, other: int = 0, what: Any = "") -> None:
        """A line for `explain`."""

    def note_choice(self, who: int, name: str, options: Any, judge: Any, place: int) -> None:
        """Likewise."""

    def settle(self) -> None:
        """At the end of a round, a study may forget what can no longer change its result."""

    def begin(self, plan: Plan, fight: int = 0) -> None:
        self.plan, self.fight, self.fights = plan, plan.fights[fight], fight
        self.round, self.tick, self.overrun, self.actor = 1, self.fight.first_tick, 0, 0
        self.is_fighting, self.has_retreated, self.turn_of = False, False, 0
        for who in (0, 1) if self.is_pair else range(self.size):
            me = self.fighters[who]
            if fight == 0 or who >= self.party:
                clear(me)
            me.role = self.fight.roles[who]
            me.state._traits, me.state._who = me.role.traits, who
            me.arm, me.waiting = me.role.arms[0], me.role.is_surprised
            me.acts, me.is_exposed = me.role.acts, me.role.has_cover_near
            if not (self.is_passive and who == 1):
                me.attack = me.arm.against[0][0]
                me.weapon = me.attack.weapon
            if self.rules.attack and me.role.weapons:
                me.weapon = me.role.weapons[0]

    def deal_for(self, who: int, part: int) -> None:
        self.deal((self.fights << FIGHT_SHIFT) + (who << FIGHTER_SHIFT) + part)

    def draw_lot(self, among: int) -> int:
        """Counted from 0."""
        return 0 if among == 1 else roll(self.plan.lots[among], purpose=LOT) - 1

    def draw_any(self, among: int) -> int:
        """As `draw_lot`, for any number of options."""
        return (
            self.draw_lot(among) if among < len(self.plan.lots) else roll(MANY, purpose=LOT) % among
        )

    def side(self, who: int) -> int:
        return who if self.is_pair else int(who >= self.party)

    def side_of(self, who: int) -> range:
        return range(
            0 if who < self.party else self.party, self.party if who < self.party else self.size
        )

    def facing(self, who: int) -> range:
        return self.side_of(self.party if who < self.party else 0)

    def foe_of(self, who: int) -> int:
        return 1 - who if self.is_pair else self.fighters[who].foe - 1

    def stands(self, who: int) -> bool:
        me = self.fighters[who]
        if self.is_passive and who == 1:
            until = self.plan.until
            ended = me.state.down & ((until == DOWN) | (until == DISABLED))
            ended |= me.state.disabled & (until == DISABLED)
            return not (me.state.dead | ended | (me.state.bleeding & (until == BLOODIED)))
        if self.rules.may_rise and me.state.down and not (me.state.dead or me.has_fled):
            return bool(answer(self.rules.may_rise, me.state))
        return not (me.state.dead | me.state.down | me.has_fled)

    def standing(self, side: range) -> int:
        return sum(self.stands(who) for who in side)

    def has_arrived(self, who: int) -> bool:
        return not self.features.has_extras or self.fighters[who].role.arrives <= max(self.round, 1)

    def is_present(self, who: int) -> bool:
        return self.stands(who) and self.has_arrived(who)

    def is_over(self) -> bool:
        if self.is_pair:
            return not (self.stands(0) & self.stands(1))
        return not (
            self.standing(range(self.party)) and self.standing(range(self.party, self.size))
        )

    def position(self, who: int) -> int:
        """In centimetres, from the party's front line toward its foes."""
        me = self.fighters[who]
        return (me.role.distance - me.advanced) * (2 * self.side(who) - 1)

    def short_of(self, who: int, foe: int, attack: Attack) -> int:
        """How far a blade has still to be carried. Other ground is for a game's rules to cover."""
        if self.rules.moves and not attack.to_close:
            return 0
        return attack.to_close - self.fighters[who].advanced - self.fighters[foe].advanced

    def gap(self, who: int, foe: int) -> int:
        me, other = self.fighters[who], self.fighters[foe]
        gap = me.role.distance + other.role.distance - me.advanced - other.advanced
        return abs(gap) if self.rules.moves else gap
