"""What becomes of the target after one attack, or a whole fight."""

from typing import Annotated, Any, NamedTuple

from shootout.engine.attack import MOST_BLEEDING_ROUNDS, strike
from shootout.engine.fight import attack_again, finish_beat, take_aim
from shootout.engine.job import AFTERWARDS, ATTACKS, Board, Job, Study, announce
from shootout.engine.rounds import pass_beats
from shootout.systems.hooks import NO_CARE, days_to_heal
from shootout.systems.system import Measure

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


def aftermath(board: Board, row: Any) -> bool:
    plan, bout, foe = board.plan, board.bout, board.fighters[1]
    if plan.max_attacks == 0:
        take_aim(board)
        announce(board, ATTACKS, 0, 1)
        strike(board, 0, board.fighters[0], foe)
    elif not attack_again(board):
        return False

    announce(board, AFTERWARDS, 1, 1)
    began, round_beats = bout.beat, board.terms[0].round_beats
    for time in range(plan.times + 1):
        # The last pass has no time to reach: it only waits for the bleeding to end.
        timed = time < plan.times
        until = began + (plan.beats[time] if timed else MOST_BLEEDING_ROUNDS * round_beats)
        while bout.beat < until and not foe.dead and (foe.bleeding or (timed and foe.down)):
            if foe.out_for > 1 and not foe.bleeding and until - bout.beat > round_beats:
                rounds = min(foe.out_for - 1, (until - bout.beat - 1) // round_beats)
                foe.out_for, bout.beat = foe.out_for - rounds, bout.beat + rounds * round_beats
            finish_beat(board, plan.care if bout.beat + 1 - began >= plan.care_beats else NO_CARE)
            pass_beats(bout, board.terms[0], 1)
        if timed:
            row[2 + time] = DEAD if foe.dead else OUT if foe.down else UP

    days = -1 if foe.dead else days_to_heal(board.cells[0], foe)
    row[0] = DIES if foe.dead else HEALS_UNTIMED if days < 0 else HEALS
    row[1] = max(days, 0)
    return True


def measures(job: Job) -> tuple[Measure, ...]:
    by_time = (Measure.of(f"time_{time + 1}", *STATES) for time in range(job.plan.times))
    return (Measure.of("end", *ENDS), Measure("days", 5000), *by_time)


AFTERMATH = Study(aftermath, measures)
