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
from shootout.game.instructions import FOE, LOOPS, ME, MOST_KEPT, NOBODY, OTHERS, WIDTH
from shootout.game.machine import MANY_ATTACKS, PARTS, change, fail, own, run, state
from shootout.systems.records import clear

Board = Any

IN_TURN, IN_ATTACK = range(2)
MOST_ATTACKS = 1000  # in a turn
MOST_TRIES = 20_000  # for a hit that is given


def pause(cell: Any, paused: Any, which: int, held: Any, at: int) -> None:
    """Put the registers away that the instruction at `at` lists."""
    code = ints_at(cell.code)
    paused.at[which], listed = at, code[at + 4]
    for place in range(code[listed]):
        paused.kept[which * MOST_KEPT + place] = held[code[listed + 1 + place]]


def resume(cell: Any, paused: Any, which: int, held: Any) -> int:
    """Gives the instruction that it paused at."""
    code, at = ints_at(cell.code), int(paused.at[which])
    paused.at[which], listed = 0, code[at + 4]
    for place in range(code[listed]):
        held[code[listed + 1 + place]] = paused.kept[which * MOST_KEPT + place]
        paused.kept[which * MOST_KEPT + place] = 0
    return at


def strike(board: Board, index: int, who: int, whom: int) -> bool:
    """One call of the game's `attack`. For a hit that is given, a miss is undone and made again.
    False if it paused."""
    cell, chance, bout, dice = board.cells[index], board.terms[index].chance, board.bout, board.dice
    me, foe, paused = board.fighters[who], board.fighters[whom], board.wound
    code, held, undone = ints_at(cell.code), scratch(), PARTS * (chance != ROLL_TO_HIT)
    take_up(dice, index)
    if bout.landing == 0:
        announce(board, ATTACKS, who, whom)
        if chance not in (ROLL_TO_HIT, CERTAIN) and not under(dice, CHANCE, chance):
            return True
        bout.landing = 1
        for place in range(undone):
            paused.before[place] = int(state(me, place))
            paused.before[PARTS + place] = int(state(foe, place))
    while True:
        held[0], held[1], held[LOOPS] = ME, FOE, 0
        at = resume(cell, paused, IN_ATTACK, held) + WIDTH if paused.at[IN_ATTACK] else cell.attack
        at = run(cell, me, foe, dice, held, at)
        if code[at] == do.PAUSE:
            pause(cell, paused, IN_ATTACK, held, at)
            return False
        hit = held[code[at + 2]] != 0
        if hit or chance == ROLL_TO_HIT or bout.tries == MOST_TRIES:
            bout.hits += hit
            bout.landing = bout.tries = 0
            clear(paused)
            return True
        for place in range(undone):
            change(cell, -WIDTH, me, place, float(paused.before[place]))
            change(cell, -WIDTH, foe, place, float(paused.before[PARTS + place]))
        bout.tries += 1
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
        code, held, resumed = ints_at(cell.code), scratch(), paused.at[IN_TURN] > 0
        held[0], held[LOOPS] = ME, 0
        at = resume(cell, paused, IN_TURN, held) if resumed else start(cell)
        while True:
            at = run(cell, me, me, board.dice, held, at)
            operation, a, b, d = code[at], code[at + 1], held[code[at + 2]], code[at + 4]
            other = who if b == ME else int(b) - OTHERS
            if operation == do.RETURN:
                board.bout.volleys = 0
                changed(board)
                return True
            if operation == do.ATTACK:
                held[a], held[LOOPS], hits = 0, 0, board.bout.hits
                # It is an attack on a foe who is still alive, or else none.
                if b != NOBODY and is_foe(board, who, other) and not board.fighters[other].dead:
                    if (not resumed and pauses(board.dice)) or not strike_at(board, who, other):
                        pause(cell, paused, IN_TURN, held, at)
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
