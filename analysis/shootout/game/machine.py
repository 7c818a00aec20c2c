"""Carries out a game's instructions. Like any system's rules, it runs compiled or not."""

from math import floor
from typing import Annotated, Any, NamedTuple

import numpy as np

from shootout.dice.rolls import Dice
from shootout.dice.weighted import roll_weighted
from shootout.engine.job import has_branched, remark
from shootout.engine.linking import out_of_line
from shootout.engine.pinned import Pinned, floats_at, ints_at, scratch
from shootout.errors import InputError
from shootout.game import instructions as do
from shootout.game.instructions import (
    FOE,
    FRESH,
    LOOPS,
    ME,
    MOST_KEPT,
    NOBODY,
    OTHERS,
    WIDTH,
    Place,
    word_number,
)
from shootout.game.stats import FLAGS, MOST_FIELDS, MOST_STATS
from shootout.options import CARE
from shootout.systems import records
from shootout.systems.hooks import MEDIC

MOST_LOOPS = 10_000
MOST_STATE = 10**9
PARTS = len(FLAGS) + MOST_FIELDS  # of a fighter's state
NONE = -1  # for a function that the game leaves out
FIRST_AID_WORD, MEDIC_WORD = (float(word_number(word)) for word in CARE[1:])

MISTAKES = (
    "this divides by zero.",
    f"this loop has gone round {MOST_LOOPS:,} times. Make sure that it ends.",
    "times must be a whole number. Divide with // to round down.",
    "these dice cannot be thrown so many times at once. Split the roll in two.",
    "State holds whole numbers, of up to nine digits. Divide with // to round down.",
    "there is no such fighter here. Test for None first.",
    "the table has no entry for this.",
    "this assertion failed.",
    "this power is too large, or is not a real number.",
    "one turn has made over 1,000 attacks. Make sure that it ends.",
    "this needs a whole number. Divide with // to round down.",
    "there is nothing to take the min or max of. Give it a default.",
    "the rules have raised this error.",
)
BY_ZERO, ENDLESS, PART_THROW, MANY_THROWS, NOT_WHOLE, NO_FIGHTER, NO_ENTRY, ASSERTED = range(8)
BAD_POWER, MANY_ATTACKS, FRACTION, NO_ITEMS, RAISED = range(8, len(MISTAKES))

# Compiled code can raise only an error that has no arguments, so it leaves them here.
_LATEST = np.zeros(3, np.int64)
LATEST = Pinned(_LATEST, "the latest mistake")
PLACES: dict[int, list[Place]] = {}  # by the address of a program's code


class Mistake(InputError):
    def __init__(self, *words: str) -> None:
        code, at, mistake = _LATEST.tolist()
        super().__init__(*(words or PLACES[code][at // WIDTH].fault(MISTAKES[mistake]).args))


class Cell(NamedTuple):
    code: int
    constants: int
    latest: int
    # Where each function begins
    attack: int
    turn: int
    lone_turn: int
    ready: int
    initiative: int
    end_of_round: int
    bleed: int
    treat: int
    rest: int
    stats: Annotated[tuple[float, ...], MOST_STATS]  # of the weapon and the scene
    shooter: Annotated[tuple[float, ...], MOST_STATS]
    target: Annotated[tuple[float, ...], MOST_STATS]


class Condition(records.Condition):
    fields: Annotated[list[int], MOST_FIELDS]


class Wound(records.Wound):
    """What an action holds while it is paused."""

    at: Annotated[list[int], 2]  # in the turn, and in the attack
    kept: Annotated[list[float], 2 * MOST_KEPT]
    before: Annotated[list[int], 2 * PARTS]  # both fighters' states, to undo a miss by


def fail(cell: Cell, at: int, mistake: int) -> None:
    latest = ints_at(cell.latest)
    latest[0], latest[1], latest[2] = cell.code, at, mistake
    raise Mistake


def state(fighter: Condition, place: int) -> float:
    if place >= len(FLAGS):
        return float(fighter.fields[place - len(FLAGS)])
    flags = fighter.harmed, fighter.stunned, fighter.down, fighter.dead, fighter.disabled
    return 1.0 if (flags[place] if place < len(flags) else fighter.bleeding) else 0.0


def change(cell: Cell, at: int, fighter: Condition, place: int, value: float) -> None:
    if not abs(value) < MOST_STATE or value != floor(value):
        fail(cell, at, NOT_WHOLE)
    if state(fighter, place) != value:
        remark(cell, at // WIDTH, value, 0.0, 0.0)
    if place >= len(FLAGS):
        fighter.fields[place - len(FLAGS)] = int(value)
    elif place == 0:
        fighter.harmed = value != 0
    elif place == 1:
        fighter.stunned = value != 0
    elif place == 2:
        fighter.down = value != 0
    elif place == 3:
        fighter.dead = value != 0
    elif place == 4:
        fighter.disabled = value != 0
    else:
        fighter.bleeding = value != 0


def worked_out(cell: Cell, at: int, operation: int, left: float, right: float) -> float:
    if operation == do.POWER:
        real = left > 0 or (right == floor(right) if left < 0 else right >= 0)
        if not real or abs(right) * abs(np.log10(abs(left) + (left == 0))) > 300:
            fail(cell, at, BAD_POWER)
        return float(left**right)
    if operation == do.BIT_AND or operation == do.BIT_OR:
        if not max(abs(left), abs(right)) < 2.0**53 or left % 1 != 0 or right % 1 != 0:
            fail(cell, at, FRACTION)
        return float(int(left) & int(right) if operation == do.BIT_AND else int(left) | int(right))
    if right == 0:
        fail(cell, at, BY_ZERO)
    if operation == do.DIVIDE:
        return left / right
    return left // right if operation == do.FLOOR_DIVIDE else left % right


def rolled(cell: Cell, at: int, dice: Dice, number: int, address: float, times: float) -> float:
    table = floats_at(address)
    if times >= table[0]:
        fail(cell, at, MANY_THROWS)
    if times != floor(times):
        fail(cell, at, PART_THROW)
    total = roll_weighted(dice, number, table, max(int(times), 0))
    remark(cell, at // WIDTH, total, address, times)
    return total


@out_of_line
def run(cell: Cell, me: Condition, foe: Condition, dice: Dice, held: Any, at: Any) -> Any:
    """From `at`, on the registers `held`, until it returns, pauses or asks the fight."""
    code, constants = ints_at(cell.code), floats_at(cell.constants)
    while True:
        operation, a, d = code[at], code[at + 1], code[at + 4]
        b, c = held[code[at + 2]], held[code[at + 3]]
        if operation == do.CONSTANT:
            held[a] = constants[d]
        elif operation == do.COPY:
            held[a] = b
        elif operation == do.UNLESS or operation == do.JUMP:
            if operation == do.JUMP or b == 0:
                if d <= at:
                    held[LOOPS] += 1
                    if held[LOOPS] > MOST_LOOPS:
                        fail(cell, at, ENDLESS)
                at = d - WIDTH
        elif operation == do.ADD:
            held[a] = b + c
        elif operation == do.SUBTRACT:
            held[a] = b - c
        elif operation == do.LESS:
            held[a] = 1.0 if b < c else 0.0
        elif operation == do.NO_MORE:
            held[a] = 1.0 if b <= c else 0.0
        elif operation == do.EQUAL:
            held[a] = 1.0 if b == c else 0.0
        elif operation == do.UNEQUAL:
            held[a] = 1.0 if b != c else 0.0
        elif operation == do.STAT:
            held[a] = cell.stats[d]
        elif operation == do.PAUSE:
            if d and has_branched(dice):
                return at
        elif operation == do.ROLL:
            held[a] = rolled(cell, at, dice, d, b, c)
        elif operation == do.TRAIT and NOBODY < b < OTHERS:
            held[a] = cell.target[d] if b == FOE else cell.shooter[d]
        elif operation == do.GET and NOBODY < b < OTHERS:
            held[a] = 0.0 if b == FRESH else state(me if b == ME else foe, d)
        elif operation == do.PUT and NOBODY < b < OTHERS:
            if b != FRESH:
                change(cell, at, me if b == ME else foe, d, c)
        elif operation == do.MULTIPLY:
            held[a] = b * c
        elif operation == do.LEAST:
            held[a] = min(b, c)
        elif operation == do.MOST:
            held[a] = max(b, c)
        elif operation <= do.POWER:
            held[a] = worked_out(cell, at, operation, b, c)
        elif operation == do.FLOOR:
            held[a] = np.floor(b)
        elif operation == do.ROUND:
            held[a] = np.rint(b)
        elif operation == do.FAIL:
            fail(cell, at, d)
        else:
            if b == NOBODY and operation in (do.TRAIT, do.GET, do.PUT):
                fail(cell, at, NO_FIGHTER)
            return at
        at += WIDTH


@out_of_line
def call(cell: Cell, me: Any, foe: Any, dice: Dice, start: Any, first: Any, second: Any) -> Any:
    """The whole of a function that does not ask the fight, given its first two arguments."""
    code, held, at = ints_at(cell.code), scratch(), start - WIDTH
    held[0], held[1], held[LOOPS] = first, second, 0
    while at < start or code[at] != do.RETURN:
        at = run(cell, me, foe, dice, held, at + WIDTH)
    return held[code[at + 2]]


def own(cell: Cell, me: Condition, dice: Dice, start: int, given: float) -> float:
    """In a hook's cell, `me` is the target."""
    return 0.0 if start == NONE else float(call(cell, me, me, dice, start, float(FOE), given))


# The engine's hooks. Attacks are made by `turns`: these two serve where one is only tried out.
def hits(cell: Cell, me: Condition, foe: Condition, dice: Dice) -> int:
    return 1


def wound(cell: Cell, foe: Condition, dice: Dice, out: Wound) -> None:
    call(cell, foe, foe, dice, cell.attack, float(FRESH), float(FOE))


def suffer(cell: Cell, foe: Condition, wound: Wound) -> None:
    pass


def measure(cell: Cell, foe: Condition, out: list[int]) -> None:
    for place in range(len(out)):
        out[place] = foe.fields[place]


def ready(cell: Cell, me: Condition, dice: Dice) -> bool:
    return own(cell, me, dice, cell.ready, 0.0) != 0


def initiative(cell: Cell, me: Condition, dice: Dice) -> int:
    return int(100 * own(cell, me, dice, cell.initiative, 0.0))


def tick(cell: Cell, me: Condition, dice: Dice) -> None:
    own(cell, me, dice, cell.end_of_round, 0.0)


def bleed(cell: Cell, me: Condition, dice: Dice) -> None:
    me.bleeding = cell.bleed != NONE
    own(cell, me, dice, cell.bleed, 0.0)


def treat(cell: Cell, me: Condition, dice: Dice, care: int) -> None:
    own(cell, me, dice, cell.treat, MEDIC_WORD if care == MEDIC else FIRST_AID_WORD)


HOOKS = hits, wound, suffer, measure, ready, initiative, tick, bleed, treat
