"""A game's turn, in the place of the engine's one attack. It may pause before each attack."""

from collections.abc import Callable
from typing import Any

from shootout.dice.rolls import under
from shootout.engine import actions, attack, fight
from shootout.engine.actions import cell_against, count_sides, deliver, is_here, standing, usual_foe
from shootout.engine.encounter import resting
from shootout.engine.job import ATTACKS, CERTAIN, CHANCE, ROLL_TO_HIT, announce, pauses, take_up
from shootout.engine.pinned import ints_at, scratch
from shootout.game import instructions as do
from shootout.game.instructions import FOE, ME, NOBODY, OTHERS, WIDTH
from shootout.game.machine import MANY_ATTACKS, call, change, fail, own, run, state
from shootout.game.stats import FLAGS, MOST_FIELDS
from shootout.systems.records import clear

Board = Any

MOST_ATTACKS = 1000  # in a turn
MOST_TRIES = 20_000  # for a hit that is given


def strike(board: Board, index: int, who: int, whom: int) -> bool:
    """One call of the game's `attack`. For a hit that is given, a miss is undone and made again.
    False if it paused."""
    cell, chance, bout, dice = board.cells[index], board.terms[index].chance, board.bout, board.dice
    me, foe = board.fighters[who], board.fighters[whom]
    take_up(dice, index)
    if bout.landing == 0:
        announce(board, ATTACKS, who, whom)
        if chance not in (ROLL_TO_HIT, CERTAIN) and not under(dice, CHANCE, chance):
            return True
    before, size = scratch(), (len(FLAGS) + MOST_FIELDS) * (chance != ROLL_TO_HIT)
    for place in range(size):
        before[2 * place], before[2 * place + 1] = state(me, place), state(foe, place)
    while True:
        hit = call(cell, me, foe, dice, cell.attack, float(ME), float(FOE)) != 0
        if hit or chance == ROLL_TO_HIT or bout.tries == MOST_TRIES:
            bout.hits += hit
            bout.landing = bout.tries = 0
            return True
        for place in range(size):
            change(cell, -WIDTH, me, place, before[2 * place])
            change(cell, -WIDTH, foe, place, before[2 * place + 1])
        bout.landing, bout.tries = 1, bout.tries + 1
        if pauses(dice):
            return False


def turn_taker(
    start: Callable[[Any], int],
    strike_at: Callable[[Board, int, int], bool],
    pick: Callable[[Board, int], int],
    counts: Callable[[Board, int, int, bool], bool],
    trait: Callable[[Board, int, int], float],
    changed: Callable[[Board], None],
) -> Callable[[Board, int, int, int], bool]:
    """The arguments are all that a turn asks of the fight that it is in."""

    def take_turn(board: Board, index: int, who: int, whom: int) -> bool:
        cell, paused, me = board.cells[index], board.wound, board.fighters[who]
        code, held, at, resumed = ints_at(cell.code), scratch(), start(cell), paused.at > 0
        held[0] = ME
        if resumed:
            at = paused.at
            for place in range(code[code[at + 4]]):
                held[code[code[at + 4] + 1 + place]] = paused.kept[place]
            clear(paused)
        while True:
            at = run(cell, me, me, board.dice, held, at)
            operation, a, b, d = code[at], code[at + 1], held[code[at + 2]], code[at + 4]
            other = who if b == ME else int(b) - OTHERS
            if operation == do.RETURN:
                board.bout.volleys = 0
                changed(board)
                return True
            if operation == do.ATTACK:
                held[a], hits = 0, board.bout.hits
                # It is an attack on a foe who is still alive, or else none.
                if b != NOBODY and is_foe(board, who, other) and not board.fighters[other].dead:
                    if (not resumed and pauses(board.dice)) or not strike_at(board, who, other):
                        paused.at = at
                        for place in range(code[d]):
                            paused.kept[place] = held[code[d + 1 + place]]
                        return False
                    held[a] = board.bout.hits - hits
                resumed, board.bout.volleys = False, board.bout.volleys + 1
                if board.bout.volleys > MOST_ATTACKS:
                    fail(cell, at, MANY_ATTACKS)
            elif operation == do.USUAL:
                changed(board)
                held[a] = OTHERS + pick(board, who)
            elif operation == do.NEXT:
                other = 0 if b == NOBODY else other + 1
                while other < len(board.fighters) and not counts(board, who, other, d != 0):
                    other += 1
                last = other == len(board.fighters)
                held[a] = NOBODY if last else ME if other == who else OTHERS + other
            elif operation == do.TRAIT:
                held[a] = trait(board, other, d)
            elif operation == do.GET:
                held[a] = state(board.fighters[other], d)
            else:
                change(cell, at, board.fighters[other], d, held[code[at + 3]])
            at += WIDTH

    def is_foe(board: Board, who: int, other: int) -> bool:
        return other != who and not counts(board, who, other, True)

    return take_turn


def usual_turn(cell: Any) -> int:
    return int(cell.turn)


def lone_turn(cell: Any) -> int:
    """The engine gives the shooter of a fight no rounds of their own, so the turn has them."""
    return int(cell.lone_turn)


# Against a target who never hits back
def strike_target(board: Board, who: int, whom: int) -> bool:
    return strike(board, 0, who, whom)


def the_target(board: Board, who: int) -> int:
    return 1


def counts_alone(board: Board, who: int, other: int, allies: bool) -> bool:
    return other == 0 if allies else other == 1 and not board.fighters[1].dead


def targets_trait(board: Board, other: int, place: int) -> float:
    return float(board.cells[0].target[place])


def nothing(board: Board) -> None:
    pass


# Between two sides
def strike_foe(board: Board, who: int, whom: int) -> bool:
    return deliver(board, cell_against(board, who, whom), who, whom)


def counts_on_side(board: Board, who: int, other: int, allies: bool) -> bool:
    """Allies who are down count, since they can be healed."""
    friendly = (who < board.plan.shooters) == (other < board.plan.shooters)
    able = not board.fighters[other].dead if allies else standing(board, other)
    return bool(friendly == allies and able and is_here(board, other))


def own_trait(board: Board, other: int, place: int) -> float:
    return float(board.cells[board.plan.own[other]].target[place])


def rested(board: Board, who: int, seconds: int) -> None:
    cell = board.cells[board.plan.own[who]]
    own(cell, board.fighters[who], board.dice, cell.rest, float(seconds))


_ALONE = strike_target, the_target, counts_alone, targets_trait, nothing
_SIDED = strike_foe, usual_foe, counts_on_side, own_trait, count_sides
SWAPS: tuple[tuple[Callable[..., Any], Callable[..., Any]], ...] = (
    (attack.strike, strike),
    (attack.act, turn_taker(usual_turn, *_ALONE)),
    (fight.act, turn_taker(lone_turn, *_ALONE)),
    (actions.act, turn_taker(usual_turn, *_SIDED)),
    (resting.rested, rested),
)
