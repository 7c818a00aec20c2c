"""One attack on a fresh target."""

from typing import Any, NamedTuple

from shootout.dice.rolls import under
from shootout.engine.job import (
    ATTACKS,
    CERTAIN,
    CHANCE,
    ROLL_TO_HIT,
    UNAIDED,
    Board,
    Job,
    Study,
    announce,
    take_up,
)
from shootout.systems.hooks import bleed, hits, measure, suffer, wound
from shootout.systems.records import Condition, clear
from shootout.systems.system import Measure

OUTCOMES = "miss", "unhurt", "hurt", "stunned", "down", "dead"
MISS, UNHURT, HURT, STUNNED, DOWN, DEAD = range(6)
MOST_BLEEDING_ROUNDS = 100_000


class Plan(NamedTuple):
    nothing: int = 0


def strike(board: Board, index: int, me: Condition, foe: Condition) -> int:
    """One action's attack with the cell at `index`. Gives the projectiles that hit."""
    cell, terms, dice, out = board.cells[index], board.terms[index], board.dice, board.wound
    take_up(dice, index)
    total = 0
    for _ in range(terms.volleys):
        if terms.chance == ROLL_TO_HIT:
            struck = hits(cell, me, foe, dice)
        elif terms.chance == CERTAIN or under(dice, CHANCE, terms.chance):
            struck = terms.pattern
        else:
            struck = 0
        clear(out)
        while out.earlier < struck and not foe.dead:
            wound(cell, foe, dice, out)
            suffer(cell, foe, out)
            out.earlier += 1
        total += struck
    return total


def outcome(foe: Condition, struck: int) -> int:
    if foe.dead or foe.down:
        return DEAD if foe.dead else DOWN
    if foe.stunned or foe.harmed:
        return STUNNED if foe.stunned else HURT
    return UNHURT if struck else MISS


def attack(board: Board, row: Any) -> bool:
    cell, foe = board.cells[0], board.fighters[1]
    announce(board, ATTACKS, 0, 1)
    struck = strike(board, 0, board.fighters[0], foe)
    row[0] = outcome(foe, struck)
    row[1] = foe.disabled or foe.down or foe.dead
    row[3] = struck
    measure(cell, foe, row[4:])
    announce(board, UNAIDED, 1, 1)
    for _ in range(MOST_BLEEDING_ROUNDS):
        if foe.dead or not foe.bleeding:
            break
        bleed(cell, foe, board.dice)
    row[2] = foe.dead
    return True


MEASURES = (
    Measure.of("outcome", *OUTCOMES),
    Measure.of("disable", "no", "yes"),
    Measure.of("fatal", "no", "yes"),
    Measure("hits", 1000),
)


def measures(job: Job) -> tuple[Measure, ...]:
    return MEASURES + job.system.measures


ATTACK = Study(attack, measures)
