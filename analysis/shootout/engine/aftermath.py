"""What becomes of the target after one attack, or a whole fight."""

from typing import Annotated, NamedTuple

from shootout.engine.array_types import TrialRow
from shootout.engine.attack import MOST_BLEEDING_ROUNDS
from shootout.engine.fight import DISABLED, attack_again, finish_beat
from shootout.engine.job import (
    AFTER,
    AFTERWARDS,
    OVER,
    PAUSED,
    Board,
    Job,
    Limits,
    Study,
    announce,
    pauses,
)
from shootout.engine.rounds import pass_beats
from shootout.systems.hooks import NO_CARE, days_to_heal
from shootout.systems.system import Measure, Needs

MOST_TIMES = 32
STATES = "up", "out", "dead"
UP, OUT, DEAD = range(3)
ENDS = "dies", "heals in a time that the book gives", "heals in a time that it does not give"
DIES, HEALS, HEALS_UNTIMED = range(3)


class Plan(NamedTuple):
    until: int
    max_attacks: int  # 0 for a single attack, with no fight
    care: int
    care_beats: int  # after the last attack
    times: int
    beats: Annotated[tuple[int, ...], MOST_TIMES]  # at each of the times


def aftermath(board: Board, row: TrialRow) -> int:
    bout, foe = board.bout, board.fighters[1]
    if bout.stage != AFTER:
        after = attack_again(board)
        if after != OVER:
            return after
        announce(board, AFTERWARDS, 1, 1)
        bout.stage, bout.turn, bout.overrun = AFTER, 0, 0
    # The last pass has no time to reach: it only waits for the bleeding to end.
    for time in range(bout.turn, board.plan.times + 1):
        bout.turn = time
        if not linger(board, time < board.plan.times):
            return PAUSED
        if time < board.plan.times:
            row[2 + time] = DEAD if foe.dead else OUT if foe.down else UP
    days = -1 if foe.dead else days_to_heal(board.cells[0], foe)
    row[0] = DIES if foe.dead else HEALS_UNTIMED if days < 0 else HEALS
    row[1] = max(days, 0)
    return OVER


def linger(board: Board, timed: bool) -> bool:
    """Until the next time to look, while anything can change. False if it paused."""
    plan, bout, foe, terms = board.plan, board.bout, board.fighters[1], board.terms[0]
    round_beats = terms.round_beats
    until = plan.beats[bout.turn] if timed else MOST_BLEEDING_ROUNDS * round_beats
    while bout.waited < until and not foe.dead and (foe.bleeding or (timed and foe.down)):
        if pauses(board.dice):
            return False
        if foe.out_for > 1 and not foe.bleeding and until - bout.waited > round_beats:
            rounds = min(foe.out_for - 1, (until - bout.waited - 1) // round_beats)
            foe.out_for -= rounds
            bout.beat += rounds * round_beats
            bout.waited += rounds * round_beats
        bout.waited += 1
        finish_beat(board, plan.care if bout.waited >= plan.care_beats else NO_CARE)
        pass_beats(bout, terms, 1)
    return True


def measures(job: Job) -> tuple[Measure, ...]:
    by_time = (Measure.of(f"time_{time + 1}", *STATES) for time in range(job.plan.times))
    return (Measure.of("end", *ENDS), Measure("days", 5000), *by_time)


def needs(job: Job) -> tuple[Needs, Needs]:
    after = Needs(down=True, care=job.plan.care != NO_CARE, healing=True)
    return after._replace(attacked=True, disabled=job.plan.until == DISABLED), after


def limits(job: Job) -> Limits:
    most = job.plan.max_attacks
    return Limits(most, last_attack_ends=True) if most else Limits()


AFTERMATH = Study("aftermath", aftermath, measures, needs, limits)
