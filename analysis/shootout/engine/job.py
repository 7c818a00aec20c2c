"""A job: everything that decides the counts of one cell, and nothing that does not."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Annotated, Any, NamedTuple

from shootout.dice.rolls import Dice, Roll
from shootout.dice.word_layout import MOST_ROLLS, placements
from shootout.engine.array_types import Records, TrialRow
from shootout.systems.records import Condition, Record, Wound
from shootout.systems.system import Measure, Needs, System

CERTAIN = 10_000
CHANCE = Roll("chance to hit", f"d{CERTAIN}", rare=True)
LOT = Roll("lots", "d100", rare=True)
ROLL_TO_HIT = -1
MOST_CELLS = 2048  # of a duel: each fighter against each foe at each range, and against themselves
NO_CELL = -1

EVENTS = (
    "{who} attacks {other}",
    "{who} aims at {other}",
    "{who} must reload",
    "{who} is busy: aiming, reloading or surprised",
    "{who} closes in on {other}",
    "{who} cannot walk, and {other} is out of reach",
    "{who} holds fire until {other} is nearer",
    "{who} flees",
    "{who} has nothing left to fight with, and leaves",
    "{who} cannot reach {other} with any weapon",
    "{who} turns to their main weapon",
    "{who} turns to their sidearm",
    "{who} readies a grenade",
    "{who} gives first aid to {other}",
    "{who} has been wounded before the night begins",
    "a fight begins",
    "{who}'s action comes",
    "the round ends",
    "order of action",
    "if nobody helps",
    "afterwards",
    "lots are drawn, to break ties in initiative",
    "{who} rests",
)
ATTACKS, AIMS, RELOADS, WAITS, CLOSES, IS_LAME, HOLDS_FIRE, FLEES = range(8)
LEAVES, IS_TOO_FAR, DRAWS, _, _, TENDS, WAS_WOUNDED, BEGINS = range(8, 16)
ACTS, ROUND_ENDS, ORDERS, UNAIDED, AFTERWARDS, LOTS, RESTS = range(16, len(EVENTS))

# A step plays one hand of dice, in moves. It can pause between any two, and take up from there.
PAUSED, NEW_HAND, OVER = range(3)
# What the next move is part of.
OPENING, ORDERING, STRIKING, WAITING, AFTER = range(5)


def rolls_of(system: System) -> tuple[Roll, ...]:
    return (*system.rolls, CHANCE, LOT)


def placements_of(system: System) -> Records:
    return _placements(rolls_of(system))


_placements = lru_cache(maxsize=64)(placements)


class Terms(NamedTuple):
    """The engine's half of a cell: its dice, and the pace of its attack."""

    numbers: Annotated[tuple[int, ...], MOST_ROLLS]  # of dice, by roll
    sides: Annotated[tuple[int, ...], MOST_ROLLS]
    chance: int  # in CERTAIN, or ROLL_TO_HIT
    pattern: int
    rounds: int
    volleys: int
    repeats: bool = False
    capacity: int = 0  # 0 never runs out
    aim: int = 0
    reload: int = 0
    approach: int = 0  # actions
    stride: int = 0  # centimetres
    sustained: int = 0
    unnerves: bool = False
    needs_both_hands: bool = False
    worse_one_handed: bool = False
    one_handed: int = NO_CELL  # the cell that takes over if the shooter loses the use of a hand
    worth: int = 0  # to a shooter who has a choice of attacks; at most CERTAIN
    # Against a foe who is closing in
    out_of_range: bool = False
    holds_fire: bool = False
    nearer: int = NO_CELL  # the cell that takes over
    nearer_from: int = 0  # once the gap has narrowed by so many centimetres
    beats: int = 1  # a bit for each beat of the round on which the shooter acts
    target_beats: int = 1
    round_beats: int = 1
    first_beat: int = 0


class Bout(Record):
    """Where one trial has got to."""

    stage: int
    hand: int  # names the next hand of dice
    beat: int  # since the trial began
    phase: int  # the beat within the round
    attacks: int
    overrun: int  # beats that the deciding action still had to run
    # Within an attack
    volleys: int  # rolled so far
    landing: int  # projectiles of this volley that have yet to wound
    hits: int
    tries: int  # for a hit that is given, where a miss is made again
    # Within a fight's wait, a duel's round, or what comes after
    turn: int  # actions still to wait; the place in the order of action; the time or fighter
    waited: int  # since the last attack
    actor: int
    shooters: int  # still standing
    targets: int


class Member(Record):
    """The engine's side of one fighter."""

    fired: int  # from this magazine
    waiting: int  # actions owed to aiming, reloading or surprise
    advanced: int  # centimetres toward the other side
    sustained: int  # attacks still to come from the latest action
    attacks: int
    foe: int  # counted from 1
    shot_at: bool
    fled: bool
    lot: int
    initiative: int  # while the order of action is being found
    acts: int  # the fighter who holds this place in the order of action


class Board(NamedTuple):
    """All that a step works on."""

    cells: Sequence[Any]
    terms: Sequence[Terms]
    plan: Any
    bout: Bout
    roster: Sequence[Member]
    fighters: Sequence[Condition]
    wound: Wound
    dice: Dice


class Limits(NamedTuple):
    """All that a study makes of its counts of attacks and beats, beside reloading."""

    attacks: int = 1  # by one fighter
    firing: tuple[int, ...] = (0,)  # the cell with which each attacker attacks
    last_attack_ends: bool = False
    beats: int | None = None  # at which time runs out
    # By column of the row, what each attack and each beat adds to it, unless it is 0.
    accruing: Mapping[int, tuple[int, int]] = {}


class Study(NamedTuple):
    """A kind of trial. `step` plays one hand of dice; by the last it has filled the row."""

    name: str
    step: Callable[[Board, TrialRow], int]
    measures: Callable[["Job"], tuple[Measure, ...]]
    needs: Callable[["Job"], tuple[Needs, Needs]]  # before the stage AFTER, and in it
    limits: Callable[["Job"], Limits] = lambda job: Limits()
    # What a study that grows out of another puts in the place of its functions and records.
    swaps: tuple[tuple[Callable[..., Any], Callable[..., Any]], ...] = ()
    bout: type[Bout] = Bout
    member: type[Member] = Member


class Job(NamedTuple):
    system: System
    study: Study
    cells: tuple[Any, ...]
    terms: tuple[Terms, ...]
    plan: Any
    fighters: int = 2

    @property
    def measures(self) -> tuple[Measure, ...]:
        return self.study.measures(self)

    @property
    def is_pair(self) -> bool:
        """Two fighters, as chains take them and as the block kernel is tuned for."""
        return self.fighters == 2 and not self.study.swaps


def step(board: Board, row: TrialRow) -> int:
    """Stands for the study's own step until a kernel is linked."""
    raise NotImplementedError


def take_up(dice: Any, cell: int) -> None:
    """Use this cell's dice from now on."""
    dice.cell = cell


def pauses(dice: Dice) -> bool:
    """Asked between moves, where the board holds all that the rest of the trial depends on. Only
    a tracer says yes, to make a state of it."""
    return False


def has_branched(dice: Dice) -> bool:
    """As `pauses`, where a state is worth making only to merge a great many paths."""
    return False


def announce(board: Board, event: int, who: int, other: int) -> None:
    """A line for `explain`. Kernels do nothing with it."""


def remark(cell: Any, at: int, value: float, dice: float, times: float) -> None:
    """Likewise, from rules that are data. The system's `tell` puts it in words."""
