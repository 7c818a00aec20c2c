"""One attack on a fresh target."""

from typing import Any, NamedTuple

from shootout.dice.rolls import under
from shootout.engine.job import (
    AFTER,
    ATTACKS,
    CERTAIN,
    CHANCE,
    OVER,
    PAUSED,
    ROLL_TO_HIT,
    STRIKING,
    UNAIDED,
    Board,
    Job,
    Study,
    announce,
    pauses,
    take_up,
)
from shootout.systems.hooks import bleed, hits, measure, suffer, wound
from shootout.systems.records import Condition, clear
from shootout.systems.system import Measure, Needs

OUTCOMES = "miss", "unhurt", "hurt", "stunned", "down", "dead"
MISS, UNHURT, HURT, STUNNED, DOWN, DEAD = range(6)
MOST_BLEEDING_ROUNDS = 100_000


class Plan(NamedTuple):
    nothing: int = 0


def strike(board: Board, index: int, who: int, whom: int) -> bool:
    """One action's attack with the cell at `index`. False if it paused."""
    cell, terms, dice, out = board.cells[index], board.terms[index], board.dice, board.wound
    bout, foe = board.bout, board.fighters[whom]
    take_up(dice, index)
    if bout.volleys == 0:
        announce(board, ATTACKS, who, whom)
    while True:
        if bout.landing == 0:
            if terms.chance == ROLL_TO_HIT:
                bout.landing = max(hits(cell, board.fighters[who], foe, dice), 0)
            elif terms.chance == CERTAIN or under(dice, CHANCE, terms.chance):
                bout.landing = terms.pattern
            bout.volleys += 1
            bout.hits += bout.landing
        if bout.landing and not foe.dead:
            wound(cell, foe, dice, out)
            suffer(cell, foe, out)
            out.earlier += 1
            bout.landing -= 1
        if bout.landing == 0 or foe.dead:
            clear(out)
            bout.landing = 0
            if bout.volleys >= terms.volleys:
                bout.volleys = 0
                return True
        if pauses(dice):
            return False


def act(board: Board, index: int, who: int, whom: int) -> bool:
    """All that an action does. A game file puts its own turn here. False if it paused."""
    return strike(board, index, who, whom)


def outcome(foe: Condition, struck: int) -> int:
    if foe.dead or foe.down:
        return DEAD if foe.dead else DOWN
    if foe.stunned or foe.harmed:
        return STUNNED if foe.stunned else HURT
    return UNHURT if struck else MISS


def attack(board: Board, row: Any) -> int:
    cell, bout, foe = board.cells[0], board.bout, board.fighters[1]
    if bout.stage != AFTER:
        bout.stage = STRIKING
        if not act(board, 0, 0, 1):
            return PAUSED
        row[0] = outcome(foe, bout.hits)
        row[1] = foe.disabled or foe.down or foe.dead
        row[3] = bout.hits
        measure(cell, foe, row[4:])
        announce(board, UNAIDED, 1, 1)
        bout.stage = AFTER
    while foe.bleeding and not foe.dead and bout.waited < MOST_BLEEDING_ROUNDS:
        if pauses(board.dice):
            return PAUSED
        bleed(cell, foe, board.dice)
        bout.waited += 1
    row[2] = foe.dead
    return OVER


MEASURES = (
    Measure.of("outcome", *OUTCOMES),
    Measure.of("disable", "no", "yes"),
    Measure.of("fatal", "no", "yes"),
    Measure("hits", 1000),
)


def measures(job: Job) -> tuple[Measure, ...]:
    return MEASURES + job.system.measures


def needs(job: Job) -> tuple[Needs, Needs]:
    return Needs(attacked=True, down=True, disabled=True, measures=True), Needs()


ATTACK = Study("attack", attack, measures, needs)


def is_single(job: Job) -> bool:
    """Is it one projectile at a fresh target?"""
    terms = job.terms[0]
    several = terms.repeats or terms.pattern * terms.rounds * terms.volleys > 1
    return job.study is ATTACK and not several
