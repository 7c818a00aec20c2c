"""The time between fights, and the wounds that a fighter brings to the first."""

from shootout.engine.attack import MOST_BLEEDING_ROUNDS
from shootout.engine.encounter.tactics import Board
from shootout.engine.job import RESTS, WAS_WOUNDED, announce, take_up
from shootout.engine.rounds import acts_on, end_round
from shootout.systems.hooks import MEDIC, ready, rest, suffer, wound
from shootout.systems.records import clear

SETTLED = 20  # rounds, awake and not bleeding, after which no round changes anything more
RECOVERY_S = 600  # that those who start wounded have had, with a medic
MOST_TRIES = 1000


def recover(board: Board, who: int, beats: int, seconds: int, care: int, delay: int) -> None:
    """A rest of so many beats, or with none, until the bleeding ends."""
    own, me = board.plan.own[who], board.fighters[who]
    cell, terms = board.cells[own], board.terms[own]
    take_up(board.dice, own)
    announce(board, RESTS, who, who)
    waited, calm = terms.round_beats - board.bout.phase, 0 if me.harmed or me.stunned else SETTLED
    for _ in range(MOST_BLEEDING_ROUNDS):
        over = waited > beats or calm >= SETTLED if beats >= 0 else not me.bleeding
        if over or me.dead:
            break
        end_round(cell, me, board.dice, care * (waited >= delay))
        for phase in range(terms.round_beats):
            if acts_on(terms.beats, phase) and not me.dead:
                ready(cell, me, board.dice)
        skipped = 0
        if me.out_for > 1 and not me.bleeding and beats > waited:
            skipped = min(me.out_for - 1, (beats - waited) // terms.round_beats)
        me.out_for -= skipped
        waited += terms.round_beats * (1 + skipped)
        calm = 0 if me.bleeding or me.down else calm + 1
    if beats >= 0 and not me.dead:
        rested(board, who, seconds)


def rested(board: Board, who: int, seconds: int) -> None:
    """A game file puts its own here, which may roll dice."""
    rest(board.cells[board.plan.own[who]], board.fighters[who], seconds)


def take_old_wounds(board: Board, who: int, beats: int) -> None:
    """Each is rolled again until it is one that does harm, and that the fighter, once treated,
    walks away from."""
    role, me = board.plan.roles[who], board.fighters[who]
    cell, taken = board.cells[role.wounded_by], 0
    announce(board, WAS_WOUNDED, who, who)
    for _ in range(MOST_TRIES):
        take_up(board.dice, role.wounded_by)
        me.harmed = False
        wound(cell, me, board.dice, board.wound)
        suffer(cell, me, board.wound)
        clear(board.wound)
        harms, me.harmed = me.harmed, me.harmed or taken > 0
        if harms:
            recover(board, who, beats, RECOVERY_S, MEDIC, 0)
            taken += 1
        if me.dead or me.down or me.bleeding:
            clear(me)
            taken = 0
        if taken == role.wounds:
            break
    board.roster[who].wounds = taken
