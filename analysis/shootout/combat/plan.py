"""The data of a study: its fighters, their gear and attacks, and when it stops."""

from typing import Literal, NamedTuple, TypeVar

from shootout.dice.rolls import Dice, Roll
from shootout.game.states import Traits
from shootout.runtime.job import PLAIN

At, Stats = TypeVar("At"), TypeVar("Stats")  # as a game has prepared an attack, and a weapon
Care = Literal["first aid", "medic"]  # or empty, for none

CHANCE, LOT = Roll("chance to hit", "d2"), Roll("lots", "d2")  # purposes, whose dice vary
MAX_A_SIDE = 20  # in a duel
MAX_FIGHTERS = 100  # in a fight of an encounter
MAX_FIGHTS = 12
ENDLESS = 10**9  # rounds of ammunition
REACH = 200  # centimetres
WEAPON, SIDEARM, GRENADE = range(SLOTS := 3)
NIGHT_TARGETING = "nearest", "weakest", "most dangerous", "random"
TARGETING = *NIGHT_TARGETING, "spread", "focus", "any"
NEAREST, WEAKEST, MOST_DANGEROUS, RANDOM, SPREAD, FOCUS, ANY_FOE = range(len(TARGETING))
DEAD, DOWN, DISABLED, BLOODIED = range(4)  # what ends a fight with a passive target


class Attack(NamedTuple):
    """One weapon against one foe, at one range."""

    at: At  # type: ignore[valid-type]
    weapon: Stats  # type: ignore[valid-type]
    given: bool = False  # there is no attack roll
    chance: Dice | None = None  # of a hit that is given, unless it is certain
    pattern: int = 1
    volleys: int = 1
    rounds: int = 1  # that an action fires
    aim: int = 0
    sustained: int = 0
    catches: int = 0
    exposes: bool = False
    unnerves: bool = False
    worth: float = 0.0  # the share of the foe that one action drops
    # For a player who chooses
    label: str = ""  # as JSON, each choice that makes this manner, and its option
    ways: "tuple[Attack, ...]" = ()  # the manners that are worth a thought
    best: float = 0.0  # the worth of the best
    best_aim: int = 0
    best_unaimed: float = 0.0
    one_handed: "Attack | None" = None  # if its shooter has lost the use of a hand
    near: "Attack | None" = None  # a grenade's burst, where it is thrown well
    far: "Attack | None" = None
    # Where somebody may close in. These are centimetres.
    to_close: int = 0
    stride: int = 0
    until: int = ENDLESS  # the gap has narrowed by so much, when the next attack takes over
    is_out_of_range: bool = False
    holds_fire: bool = False


class Arm(NamedTuple):
    """One of a fighter's weapons. A slot that is empty has no stock."""

    # By the foe's column, and the next if they have left their cover; then as they close in.
    against: tuple[tuple[Attack, ...], ...] = ()
    stock: int = 0  # rounds or grenades, for the whole night
    rounds: int = 1  # that its plain attack fires
    capacity: int = 0  # 0 never needs reloading
    reload: int = 0  # actions
    is_blade: bool = False
    needs_both_hands: bool = False
    weapons: tuple[Stats, ...] = ()  # type: ignore[valid-type]  # in a salvo, all that is on offer


class Role(NamedTuple):
    """A fighter's part in one fight."""

    traits: Traits  # type: ignore[valid-type]
    arms: tuple[Arm, ...]  # by slot
    acts: int = 1  # a bit for each tick of the round on which they do
    waits: tuple[int, ...] = (1,)  # by tick of the round, how long it is until their next action
    actions: int = 1  # in a round
    weapons: tuple[Stats, ...] = ()  # type: ignore[valid-type]  # if the rules may choose among them
    name: str = ""
    kind: int = 0  # fighters of one kind share a policy
    column: int = 0
    distance: int = 0  # centimetres from the party's front line
    targeting: int = FOCUS
    is_surprised: bool = False
    is_holstered: bool = False
    has_cover_near: bool = False  # and begins outside it
    arrives: int = 1  # the round
    tends: Care = ""  # type: ignore[assignment]
    wounds: int = 0  # from before the night
    wounded_by: Attack | None = None


class Fight(NamedTuple):
    roles: tuple[Role, ...]
    party: int = 1  # the first so many
    first_tick: int = 0  # of the round
    gaps: tuple[int, ...] = (1,)  # by tick of the round, how long it is until anything happens
    max_ticks: int = ENDLESS
    morale: bool = False
    draw: int = 0  # actions to change weapons
    safe: int = 0  # centimetres that a grenade must be from every friend
    # Afterwards
    care: Care = ""  # type: ignore[assignment]
    care_ticks: int = 0
    rest_ticks: int = 0
    rest_s: int = 0


class Ban(NamedTuple):
    """A side may not take an option, or if it `is_pin`, any other."""

    side: int
    choice: str
    option: int  # its key
    is_pin: bool = False


class Plan(NamedTuple):
    fights: tuple[Fight, ...]
    dice: tuple[Dice, ...]  # by purpose
    lots: tuple[Dice, ...] = ()  # by the number to draw among
    round_ticks: int = 1
    players: tuple[int, ...] = (PLAIN, PLAIN)  # by side
    bans: tuple[Ban, ...] = ()
    rolls_stats: bool = False  # such as hit points
    recovery_ticks: int = 0  # that those who start wounded have had
    # Against a passive target
    until: int = DOWN
    max_attacks: int = 0
    times: tuple[int, ...] = ()  # the ticks afterwards at which to look at them


class Features(NamedTuple):
    """What a job uses. The rest is not compiled."""

    size: int | None  # of its one fight, if that is compiled in
    has_extras: bool = False  # more than standing still and firing the same gun
    gives_hits: bool = False
    chooses: bool = False  # somebody does not play plainly
    has_manners: bool = False
    has_bans: bool = False
    has_weapons: bool = False  # somebody has several to choose among
    has_salvo: bool = False  # several weapons are fired in order, as one attack
