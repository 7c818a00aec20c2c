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

EVENTS = (
    "{who} attacks {other}",
    "{who} aims at {other}",
    "{who} must reload",
    "{who} is busy: aiming, reloading or surprised",
    "{who} closes in on {other}",
    "{who} cannot walk, and {other} is out of reach",
    "{who} holds fire until {other} is nearer",
    "{who} flees",
    "{who}'s action comes",
    "the round ends",
    "order of action",
    "if nobody helps",
    "afterwards",
    "lots are drawn, to break ties in initiative",
)
ATTACKS, AIMS, RELOADS, WAITS, CLOSES, IS_LAME, HOLDS_FIRE, FLEES = range(8)
ACTS, ROUND_ENDS, ORDERS, UNAIDED, AFTERWARDS, LOTS = range(8, len(EVENTS))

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
    capacity: int = 0  # 0 never runs out
    aim: int = 0
    reload: int = 0
    approach: int = 0  # actions
    stride: int = 0  # centimetres
    sustained: int = 0
    unnerves: bool = False
    # Against a foe who is closing in
    holds_fire: bool = False
    nearer: int = 0  # the cell that takes over, if any
    nearer_from: int = 0  # once the foe has come so many centimetres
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


def announce(board: Board, event: int, who: int, other: int) -> None:
    """A line for `explain`. Kernels do nothing with it."""
