"""A fight: attack after attack on a target who never hits back."""

from typing import Any, NamedTuple

from shootout.engine.attack import strike
from shootout.engine.job import (
    ACTS,
    AIMS,
    ATTACKS,
    RELOADS,
    ROUND_ENDS,
    Board,
    Job,
    Study,
    announce,
)
from shootout.engine.rounds import acts_on, beats_to, end_round, must_reload, pass_beats, round_ends
from shootout.systems.hooks import NO_CARE, ready
from shootout.systems.records import Condition
from shootout.systems.system import Measure

GOALS = "dead", "down", "disabled"
DEAD, DOWN, DISABLED = range(3)
NEVER = 0  # in every measure


class Plan(NamedTuple):
    until: int
    max_attacks: int


def reached(foe: Condition, until: int) -> bool:
    return foe.dead | (foe.down & (until >= DOWN)) | (foe.disabled & (until == DISABLED))


def finish_beat(board: Board, care: int) -> None:
    """The rest of this beat, for the target."""
    cell, terms, bout, foe = board.cells[0], board.terms[0], board.bout, board.fighters[1]
    if acts_on(terms.target_beats, bout.phase):
        announce(board, ACTS, 1, 1)
        ready(cell, foe, board.dice)
    if round_ends(bout, terms):
        announce(board, ROUND_ENDS, 1, 1)
        end_round(cell, foe, board.dice, care)


def attack_again(board: Board) -> bool:
    """One attack, and the time until the next. Is the fight over?"""
    terms, plan, bout, foe = board.terms[0], board.plan, board.bout, board.fighters[1]
    if bout.attacks == 0:
        take_aim(board)
    announce(board, ATTACKS, 0, 1)
    strike(board, 0, board.fighters[0], foe)
    bout.hand = bout.attacks = bout.attacks + 1
    if reached(foe, plan.until):
        bout.overrun = beats_to(terms.beats, terms, bout.phase)
        return True

    actions = 1
    if must_reload(board.roster[0], terms):
        announce(board, RELOADS, 0, 1)
        actions += terms.reload
    busy = terms.beats | terms.target_beats | 1 << terms.round_beats - 1
    while actions:
        finish_beat(board, NO_CARE)
        if reached(foe, plan.until):
            pass_beats(bout, terms, 1)
            return True
        pass_beats(bout, terms, beats_to(busy, terms, bout.phase))
        actions -= acts_on(terms.beats, bout.phase)
    return bool(bout.attacks == plan.max_attacks)


def take_aim(board: Board) -> None:
    """The clock starts at the shooter's first action. The target is unhurt, so only time passes."""
    terms, bout = board.terms[0], board.bout
    bout.phase = terms.first_beat
    if not acts_on(terms.beats, bout.phase):
        pass_beats(bout, terms, beats_to(terms.beats, terms, bout.phase))
    bout.beat = 0
    for _ in range(terms.aim):
        announce(board, AIMS, 0, 1)
        pass_beats(bout, terms, beats_to(terms.beats, terms, bout.phase))


def fight(board: Board, row: Any) -> bool:
    if not attack_again(board):
        return False
    terms, bout = board.terms[0], board.bout
    ended = reached(board.fighters[1], board.plan.until)
    row[0] = ended * bout.attacks
    row[1] = ended * bout.attacks * terms.rounds * terms.volleys
    row[2] = ended * (bout.beat + bout.overrun)
    return True


def measures(job: Job) -> tuple[Measure, ...]:
    terms, most = job.terms[0], job.plan.max_attacks
    actions = terms.aim + most * (1 + terms.reload)
    return (
        Measure("attacks", most + 1),
        Measure("rounds", most * terms.rounds * terms.volleys + 1),
        Measure("beats", actions * terms.round_beats + 1),
    )


FIGHT = Study(fight, measures)
