"""A duel: two sides, both acting, until one has nobody left standing."""

from collections.abc import Sequence
from functools import reduce
from operator import or_
from typing import Annotated, Any, NamedTuple

from shootout.engine.actions import (
    attack,
    care_for,
    count_sides,
    draw_lots,
    keeps_firing,
    will_attack,
)
from shootout.engine.array_types import TrialRow
from shootout.engine.attack import MOST_BLEEDING_ROUNDS
from shootout.engine.job import (
    AFTER,
    AFTERWARDS,
    LOTS,
    NEW_HAND,
    OPENING,
    ORDERING,
    ORDERS,
    OVER,
    PAUSED,
    ROUND_ENDS,
    STRIKING,
    WAITING,
    Board,
    Bout,
    Job,
    Limits,
    Study,
    Terms,
    announce,
    pauses,
    take_up,
)
from shootout.engine.rounds import beats_to, end_round, pass_beats, round_ends
from shootout.systems.hooks import NO_CARE, initiative
from shootout.systems.system import Measure, Needs

MOST_A_SIDE = 20
MOST_FIGHTERS = 100  # in a fight of an encounter
RESULTS = "win", "loss", "both down", "time out"
WIN, LOSS, BOTH_DOWN, TIME_OUT = range(4)
STATES = "standing", "fled", "down", "dead"
STANDING, FLED, DOWN, DEAD = range(4)
TOLLS = "shooter_casualties", "target_casualties", "shooter_deaths", "target_deaths"
HEAD_COLUMNS = 3 + len(TOLLS)


class Plan(NamedTuple):
    shooters: int  # the first so many fighters are the shooter's side
    targeting: int
    morale: bool
    surprise: int
    max_beats: int
    care: int
    care_beats: int  # after the duel
    closing: bool  # somebody has to close in
    turns: int  # in a beat: one for each fighter, and another if any sustains fire
    busy_beats: int  # on which anyone acts or the round ends
    own: Annotated[tuple[int, ...], 2 * MOST_A_SIDE]  # the cell of each fighter against themselves
    versus: Annotated[tuple[int, ...], 4 * MOST_A_SIDE**2]  # by attacker, then foe


def duel(board: Board, row: TrialRow) -> int:
    """One attack, and everything up to the next."""
    bout = board.bout
    if bout.stage == STRIKING:
        if not attack(board, bout.actor):
            return PAUSED
    elif bout.stage == OPENING:
        square_up(board)
        for who in range(len(board.roster)):
            surprised = board.plan.surprise == (2 if who < board.plan.shooters else 1)
            board.roster[who].waiting = int(surprised)
    if bout.stage != AFTER:
        after = find_attacker(board)
        if after != OVER:
            return after
        count_cost(board, row)
    return bleed_out(board, row)


def square_up(board: Board) -> None:
    plan, bout, roster = board.plan, board.bout, board.roster
    bout.phase = board.terms[0].first_beat
    announce(board, LOTS, 0, 0)
    bout.shooters, bout.targets = plan.shooters, len(roster) - plan.shooters
    for who in range(len(roster)):
        other = draw_lots(board.dice, who + 1)  # a shuffle, which breaks all ties in initiative
        roster[who].lot = roster[other].lot
        roster[other].lot = who
    bout.stage = ORDERING


def set_order(board: Board) -> None:
    roster = board.roster
    announce(board, ORDERS, 0, 0)
    for who in range(len(roster)):
        own, rank = board.plan.own[who], 0
        if not board.fighters[who].dead:
            take_up(board.dice, own)
            rank = initiative(board.cells[own], board.fighters[who], board.dice)
        roster[who].initiative = rank * MOST_FIGHTERS + roster[who].lot
    for who in range(len(roster)):
        place = 0
        for other in range(len(roster)):
            place += roster[other].initiative > roster[who].initiative
        roster[place].acts = who
    for who in range(len(roster)):
        roster[who].initiative = 0  # or each way that it fell would be a state
    board.bout.stage = WAITING


def find_attacker(board: Board) -> int:
    """Play on until somebody attacks, or the duel is over."""
    plan, bout, roster, terms = board.plan, board.bout, board.roster, board.terms[0]
    while bout.shooters and bout.targets and bout.beat < plan.max_beats:
        if pauses(board.dice):
            return PAUSED
        if bout.stage == ORDERING:
            set_order(board)
        elif bout.turn < plan.turns:
            late = bout.turn >= len(roster)
            who = roster[bout.turn - late * len(roster)].acts
            bout.turn += 1
            if keeps_firing(board, who) if late else will_attack(board, who):
                bout.stage, bout.actor = STRIKING, who
                bout.hand = (who + 1) << 20 | roster[who].attacks
                return NEW_HAND
        else:
            if round_ends(bout, terms):
                announce(board, ROUND_ENDS, 0, 0)
                end_rounds(board)
                count_sides(board)
                bout.stage = ORDERING
            over = not (bout.shooters and bout.targets)
            pass_beats(bout, terms, 1 if over else beats_to(plan.busy_beats, terms, bout.phase))
            bout.beat, bout.turn = min(bout.beat, plan.max_beats), 0
    return OVER


def end_rounds(board: Board) -> None:
    for who in range(len(board.roster)):
        own = board.plan.own[who]
        take_up(board.dice, own)
        end_round(board.cells[own], board.fighters[who], board.dice, care_for(board, who))


def result(bout: Bout) -> int:
    if bout.shooters:
        return TIME_OUT if bout.targets else WIN
    return LOSS if bout.targets else BOTH_DOWN


def count_cost(board: Board, row: TrialRow) -> None:
    """Who stands now."""
    plan, bout, fighters = board.plan, board.bout, board.fighters
    row[0], row[1], row[2] = result(bout), bout.beat + bout.overrun, bout.attacks
    row[3] = row[4] = row[5] = row[6] = 0
    for who in range(len(fighters)):
        me = fighters[who]
        state = (
            DEAD if me.dead else DOWN if me.down else FLED if board.roster[who].fled else STANDING
        )
        row[HEAD_COLUMNS + 2 * who] = state
        row[3 + (who >= plan.shooters)] += state >= DOWN
    announce(board, AFTERWARDS, 0, 0)
    bout.stage, bout.turn = AFTER, 0


def bleed_out(board: Board, row: TrialRow) -> int:
    """Who is alive once all the bleeding has ended."""
    plan, bout, round_beats = board.plan, board.bout, board.terms[0].round_beats
    while bout.turn < len(board.fighters):
        who, waited = bout.turn, bout.waited + round_beats - bout.phase
        me, own = board.fighters[who], plan.own[who]
        if me.bleeding and not me.dead and waited < MOST_BLEEDING_ROUNDS * round_beats:
            if pauses(board.dice):
                return PAUSED
            take_up(board.dice, own)
            end_round(board.cells[own], me, board.dice, plan.care * (waited >= plan.care_beats))
            bout.waited += round_beats
        else:
            row[HEAD_COLUMNS + 2 * who + 1] = me.dead
            row[5 + (who >= plan.shooters)] += me.dead
            bout.turn, bout.waited = who + 1, 0
    return OVER


def pacing(terms: Sequence[Terms], fighters: int) -> dict[str, Any]:
    """The fields of a plan that follow from its cells."""
    sustained, beats = any(each.sustained for each in terms), terms[0].round_beats
    busy_beats = reduce(or_, (each.beats for each in terms), 1 << beats - 1)
    return {
        "closing": any(each.approach or each.out_of_range for each in terms),
        "turns": fighters * (2 if sustained else 1),
        "busy_beats": 2**beats - 1 if sustained else busy_beats,
    }


def fighter_names(shooters: int, fighters: int) -> list[str]:
    return [
        *(f"shooter_{place + 1}" for place in range(shooters)),
        *(f"target_{place + 1}" for place in range(fighters - shooters)),
    ]


def measures(job: Job) -> tuple[Measure, ...]:
    beats = job.plan.max_beats + 2 * job.terms[0].round_beats
    each = (
        (Measure.of(f"{name}_state", *STATES), Measure.of(f"{name}_dies", "no", "yes"))
        for name in fighter_names(job.plan.shooters, job.fighters)
    )
    return (
        Measure.of("result", *RESULTS),
        Measure("beats", beats + 1),
        Measure("attacks", beats * job.fighters + 1),
        *(Measure(name, MOST_A_SIDE + 1) for name in TOLLS),
        *(measure for pair in each for measure in pair),
    )


def needs(job: Job) -> tuple[Needs, Needs]:
    after = Needs(care=job.plan.care != NO_CARE)
    morale = job.plan.morale or any(terms.unnerves for terms in job.terms)
    return after._replace(attacked=True, down=True, fights_back=True, morale=morale), after


def limits(job: Job) -> Limits:
    """Of a duel of one against one."""
    beats, firing = job.plan.max_beats, job.plan.versus[1:3]
    return Limits(beats, firing, beats=beats, accruing={1: (0, 1), 2: (1, 0)})


DUEL = Study("duel", duel, measures, needs, limits)
