"""The functions of a game that are played, and so compiled."""

from collections.abc import Callable
from typing import Any, NamedTuple

from shootout.dice.rolls import Roll
from shootout.game.lasting import Timing
from shootout.game.states import FighterState, WoundState

Hook = Callable[..., Any] | None

ARGUMENTS = {
    "attack": "me, foe, weapon, at",
    "hits": "me, foe, at",
    "wound": "foe, at, wound",
    "turn": "me, fight",
    "start_of_turn": "me",
    "end_of_turn": "me",
    "after_turn": "me, other",
    "may_rise": "me",
    "points": "me",
    "ready": "me",
    "when_down": "me",
    "initiative": "me",
    "end_of_round": "me",
    "bleed": "me",
    "treat": "me, care",
    "rest": "me, seconds",
    "recoil": "me, at",
    "holds": "me",
    "gait": "me",
    "hands": "me",
    "days_to_heal": "me",
    "measure": "foe",
}
FIGHT_PARTS = (
    *("round", "foes", "allies", "fallen", "foe", "weapon", "at"),
    *("distance", "adjacent", "within", "around", "approach", "withdraw", "attack"),
)


class Health(NamedTuple):
    most: str  # the stat
    lost: str  # the field


class Hooks(NamedTuple):
    """None for each that the game leaves out. It has either `attack`, or `hits` and `wound`."""

    state: type[FighterState]
    wound_state: type[WoundState]
    rolls: tuple[Roll, ...]
    measured: tuple[str, ...]  # the names of what `measure` gives, or else fields of the state
    repeats: bool  # a turn is as many attacks as the weapon's stat `attacks` says
    left_by_hits: str  # a field that `hits` may set for `wound` to read
    seen: tuple[str, ...] = ()  # the fields of a state that a learning player is told
    choices: tuple[str, ...] = ()  # the names of those that the rules put to a player
    needs_foe: bool = True  # a turn begins with one picked
    nests: bool = False  # a fighter may attack out of turn
    moves: bool = False
    has_place: bool = False  # the rules ask how far apart fighters are
    sees_weapon: bool = False  # they may look at a defender's
    reads_weapons: bool = False  # the list of a fighter's
    tallied: tuple[str, ...] = ()  # the fields of a state that are measures of each fighter
    shooters_own: tuple[str, ...] = ()  # those of them that an attacker's own may change
    uses: tuple[tuple[str, str], ...] = ()  # each field that counts them, and when they come back
    statuses: tuple[Timing, ...] = ()
    rolled: tuple[str, ...] = ()  # the stats that have dice too, with which they may be rolled
    health: Health | None = None
    keeps_order: bool = False  # initiative is found once, and not each round
    rounds: int = 0  # after which `points` decides
    attack: Hook = None
    hits: Hook = None
    wound: Hook = None
    turn: Hook = None
    start_of_turn: Hook = None
    end_of_turn: Hook = None
    after_turn: Hook = None
    may_rise: Hook = None
    points: Hook = None
    ready: Hook = None
    when_down: Hook = None
    initiative: Hook = None
    end_of_round: Hook = None
    bleed: Hook = None
    treat: Hook = None
    rest: Hook = None
    recoil: Hook = None
    holds: Hook = None
    gait: Hook = None
    hands: Hook = None
    days_to_heal: Hook = None
    measure: Hook = None
