"""The block kernel: the compiled rules, on dice rolled ahead for a block of trials.

Each lane holds one trial. A wave rolls every lane's usual dice and plays that hand in each; a lane
whose trial ends takes the next. Dice that were not rolled ahead are rolled when asked for.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy import int64, uint64

from shootout.dice import rolls
from shootout.dice.philox import cut, words
from shootout.dice.seating import MOST_ROLLS, SEAT, locate
from shootout.engine import job as engine
from shootout.engine.job import NEW_HAND, SAME_HAND, Board, Job, step
from shootout.engine.kernels.dealing import Deal, Throw, aligned, deal_for, roll_block
from shootout.engine.linking import out_of_line
from shootout.engine.packing import Arrays
from shootout.systems.records import clear

LANES = 128
IDLE = -1
MOST_CELLS = 840  # of a duel: each of twenty against each, both ways, and each against itself
MOST_AHEAD = 64

# One record, so that the rules pass dice about as a single pointer.
DICE = np.dtype(
    [
        ("totals", "u2", (MOST_AHEAD, LANES)),
        ("thrown", "u2", MOST_ROLLS),
        ("places", "i8", LANES),  # in the queue, of each lane's trial
        *((name, "i8") for name in ("seed", "trial", "hand", "lane", "cell", "call")),
        ("called", "u8", 4),  # the words of the latest call that was not rolled ahead
        ("total", "i8", MOST_ROLLS),
        ("seats", SEAT, MOST_ROLLS),
        # By cell and roll; `ahead` is the first throw's row of `totals`, or 0 for none.
        *((name, "i2", (MOST_CELLS, MOST_ROLLS)) for name in ("ahead", "numbers", "sides")),
    ]
)


def new_dice(seats: Any, seed: int) -> Any:
    dice = aligned(DICE, 1)
    dice["seed"], dice["seats"] = seed, seats
    return dice


def prepare(job: Job, seats: Any, seed: int) -> tuple[Deal, Any]:
    """Plan to roll ahead the first throw of each usual roll."""
    dice = new_dice(seats, seed)
    throws = {Throw(0, 0, 0, 1): 0}
    for cell, terms in enumerate(job.terms):
        dice["numbers"][0, cell, : len(terms.numbers)] = terms.numbers
        dice["sides"][0, cell, : len(terms.sides)] = terms.sides
        for what, roll in enumerate(job.system.rolls):
            if not roll.rare and len(throws) < MOST_AHEAD:
                throw = Throw(what, 0, terms.numbers[what], terms.sides[what])
                dice["ahead"][0, cell, what] = throws.setdefault(throw, len(throws))
    return deal_for(list(throws), seats, LANES)._replace(totals=dice["totals"][0]), dice


class Queue(NamedTuple):
    """The trials to play."""

    trials: Any
    boards: Any  # by trial, the words of the bout, roster and fighters to go on from; or none
    lanes: tuple[Any, Any, Any]  # the words of those three in `Arrays`, by lane


def queue_for(arrays: Arrays, trials: Any, boards: Any = None) -> Queue:
    bouts, rosters, fighters = (
        part.reshape(LANES, -1).view(np.uint64)
        for part in (arrays.bouts, arrays.rosters, arrays.fighters)
    )
    fresh = np.zeros((0, 0), np.uint64)
    return Queue(trials, fresh if boards is None else boards, (bouts, rosters, fighters))


def run_block(arrays: Arrays, deal: Deal, held: Any, queue: Queue, rows: Any) -> None:
    """Play each trial of the queue, and fill its row."""
    dice, plan, wound = held[0], arrays.plan[0], arrays.wounds[0]
    places = dice["places"]
    lanes = playing = begun = min(LANES, len(rows))
    for lane in range(lanes):
        places[lane] = begin(arrays, deal, queue, lane, lane)
    while playing:
        roll_block(deal, dice["seed"], lanes, 0, MOST_AHEAD)
        for lane in range(lanes):
            if places[lane] == IDLE:
                continue
            dice["trial"], dice["hand"] = deal.trials[lane], deal.hands[lane]
            dice["lane"], dice["call"] = lane, -1
            for what in range(MOST_ROLLS):
                dice["thrown"][what] = 0
            bout, roster, fighters = arrays.bouts[lane], arrays.rosters[lane], arrays.fighters[lane]
            board = Board(arrays.cells, arrays.terms, plan, bout, roster, fighters, wound, dice)
            row, after = rows[places[lane]], SAME_HAND
            while after == SAME_HAND:
                after = step(board, row)
            if after == NEW_HAND:
                deal.hands[lane] = bout.hand
            elif begun < len(rows):
                places[lane] = begin(arrays, deal, queue, lane, begun)
                begun += 1
            else:
                places[lane] = IDLE
                playing -= 1


def begin(arrays: Arrays, deal: Deal, queue: Queue, lane: int, place: int) -> int:
    if len(queue.boards):
        board, taken = queue.boards[place], uint64(0)
        for part in queue.lanes:
            for word in range(uint64(part.shape[1])):
                part[lane, word] = board[taken + word]
            taken += uint64(part.shape[1])
    else:
        clear(arrays.bouts[lane])
        for fighter in range(arrays.fighters.shape[1]):
            clear(arrays.rosters[lane, fighter])
            clear(arrays.fighters[lane, fighter])
    deal.trials[lane], deal.hands[lane] = queue.trials[place], arrays.bouts[lane].hand
    return place


def throw(dice: Any, what: int) -> None:
    nth, row = dice["thrown"][what], dice["ahead"][uint64(dice["cell"]), what]
    dice["thrown"][what] = nth + 1
    if nth == 0 and row:
        dice["total"][what] = dice["totals"][uint64(row), uint64(dice["lane"])]
    else:
        dice["total"][what] = roll_now(dice, what, 0)


def roll_now(dice: Any, what: int, face: int) -> int:
    number, sides = dice["numbers"][dice["cell"], what], dice["sides"][dice["cell"], what]
    return roll_throw(dice, what, dice["thrown"][what] - 1, int64(number), int64(sides), face)


@out_of_line
def roll_throw(dice: Any, what: int, nth: int, number: int, sides: int, face: int) -> int:
    """The throw's total; or given a face, how many of its dice show that."""
    called, total = dice["called"], 0
    index, skip, a_word = locate(dice["seats"][what], what, nth, number, sides)
    while number > 0:
        if dice["call"] != index >> 2:
            dice["call"] = index >> 2
            four = words(dice["seed"], dice["trial"], dice["hand"], index >> 2)
            called[0], called[1], called[2], called[3] = four
        word = called[index & 3] * uint64(skip)
        for _ in range(min(number, a_word)):
            shown, word = cut(word, uint64(sides))
            total += int(int64(shown) + 1 == face if face else int64(shown) + 1)
        number, index = number - a_word, index + 1
    return total


def reread(dice: Any, what: int, least: int, most: int) -> Any:
    return min(max(dice["total"][what], least), most)


def reread_in(dice: Any, what: int, table: Any) -> Any:
    if dice["total"][what] >= len(table):
        raise IndexError(rolls.SHORT_TABLE)
    return table[uint64(dice["total"][what])]


def showing(dice: Any, what: int, face: int) -> int:
    return roll_now(dice, what, face) if face else 0


def take_up(dice: Any, cell: int) -> None:
    dice["cell"] = cell


SWAPS = {
    rolls.throw: throw,
    rolls.reread: reread,
    rolls.reread_in: reread_in,
    rolls.showing: showing,
    engine.take_up: take_up,
}
