"""A fight: attack after attack on a target who never hits back."""

from typing import NamedTuple

from shootout.engine.array_types import TrialRow
from shootout.engine.attack import strike
from shootout.engine.job import (
    ACTS,
    AIMS,
    NEW_HAND,
    OPENING,
    OVER,
    PAUSED,
    RELOADS,
    ROUND_ENDS,
    STRIKING,
    WAITING,
    Board,
    Job,
    Limits,
    Study,
    announce,
    pauses,
)
from shootout.engine.rounds import acts_on, beats_to, end_round, must_reload, pass_beats, round_ends
from shootout.systems.hooks import NO_CARE, ready
from shootout.systems.records import Condition
from shootout.systems.system import Measure, Needs

DEAD, DOWN, DISABLED = range(3)  # as in options.GOALS
NEVER, FELL = 0, -1  # in every measure, where the target outlasts the attacks or the attacker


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


def act(board: Board, index: int, who: int, whom: int) -> bool:
    """As `attack.act`, for a shooter whose own rounds nothing else plays."""
    return strike(board, index, who, whom)


def attack_again(board: Board) -> int:
    """One attack, and the time until the next."""
    terms, plan, bout, foe = board.terms[0], board.plan, board.bout, board.fighters[1]
    if bout.stage == OPENING:
        take_aim(board)
    if bout.stage == STRIKING:
        if not act(board, 0, 0, 1):
            return PAUSED
        bout.attacks += 1
        bout.hand = board.roster[0].attacks = board.roster[0].attacks + 1
        if plan.max_attacks == 0:
            return OVER
        if reached(foe, plan.until):
            bout.overrun = beats_to(terms.beats, terms, bout.phase)
            return OVER
        if reached(board.fighters[0], DOWN):
            return OVER
        bout.stage, bout.turn = WAITING, 1
        if must_reload(board.roster[0], terms):
            announce(board, RELOADS, 0, 1)
            bout.turn += terms.reload

    busy = terms.beats | terms.target_beats | 1 << terms.round_beats - 1
    while bout.turn:
        if pauses(board.dice):
            return PAUSED
        finish_beat(board, NO_CARE)
        if reached(foe, plan.until):
            pass_beats(bout, terms, 1)
            return OVER
        pass_beats(bout, terms, beats_to(busy, terms, bout.phase))
        bout.turn -= acts_on(terms.beats, bout.phase)
    bout.stage = STRIKING
    return OVER if bout.attacks == plan.max_attacks else NEW_HAND


def take_aim(board: Board) -> None:
    """The clock starts at the shooter's first action. The target is unhurt, so only time passes."""
    terms, bout = board.terms[0], board.bout
    bout.stage, bout.phase = STRIKING, terms.first_beat
    if not acts_on(terms.beats, bout.phase):
        pass_beats(bout, terms, beats_to(terms.beats, terms, bout.phase))
    bout.beat = 0
    for _ in range(terms.aim):
        announce(board, AIMS, 0, 1)
        pass_beats(bout, terms, beats_to(terms.beats, terms, bout.phase))


def fight(board: Board, row: TrialRow) -> int:
    after = attack_again(board)
    if after == OVER:
        terms, bout, attacks = board.terms[0], board.bout, board.roster[0].attacks
        ended = reached(board.fighters[1], board.plan.until)
        otherwise = FELL if reached(board.fighters[0], DOWN) else NEVER
        row[0] = attacks if ended else otherwise
        row[1] = attacks * terms.rounds * terms.volleys if ended else otherwise
        row[2] = bout.beat + bout.overrun if ended else otherwise
    return after


def measures(job: Job) -> tuple[Measure, ...]:
    terms, most = job.terms[0], job.plan.max_attacks
    actions = terms.aim + most * (1 + terms.reload)
    return (
        Measure("attacks", most + 1),
        Measure("rounds", most * terms.rounds * terms.volleys + 1),
        Measure("beats", actions * terms.round_beats + 1),
    )


def needs(job: Job) -> tuple[Needs, Needs]:
    until = job.plan.until
    return Needs(attacked=True, down=until >= DOWN, disabled=until == DISABLED), Needs()


def limits(job: Job) -> Limits:
    rounds = job.terms[0].rounds * job.terms[0].volleys
    accruing = {0: (1, 0), 1: (rounds, 0), 2: (0, 1)}
    return Limits(job.plan.max_attacks, last_attack_ends=True, accruing=accruing)


FIGHT = Study("fight", fight, measures, needs, limits)
