"""The block kernel: the compiled rules, on dice rolled ahead for a block of trials.

Each lane holds one trial. A wave rolls every lane's usual dice and plays that hand in each; a lane
whose trial ends takes the next. Other dice are rolled when asked for, and the first few trials show
which are usual.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from time import perf_counter
from typing import Any, NamedTuple

import numpy as np
from numpy import int64, uint64
from numpy.typing import NDArray

from shootout.dice import rolls
from shootout.dice.philox import cut, words
from shootout.dice.word_layout import MOST_ROLLS, PLACEMENT, locate
from shootout.engine import job as engine
from shootout.engine.array_types import Fields, Ints, Records, Words
from shootout.engine.counting import Rows
from shootout.engine.job import MOST_CELLS, NEW_HAND, Board, Job, placements_of, step
from shootout.engine.kernels.block_dice import (
    Batch,
    Throw,
    aligned,
    batch_for,
    call_of,
    roll_block,
    total_type,
)
from shootout.engine.kernels.compiling import Ruled
from shootout.engine.kernels.linker import Linker
from shootout.engine.linking import out_of_line
from shootout.engine.packing import Arrays, arrays
from shootout.systems.records import clear

LANES = 128
IDLE = -1
MOST_AHEAD = 64
HANDS_TO_WATCH = 500  # before it is decided which dice to roll ahead
PIECE_S = 0.02
MOST_PIECE_CELLS = 2**18
FRESH = np.zeros((0, 0), np.uint64)
NTHS = 8  # the last stands for all later throws of a roll, which are never rolled ahead
USUAL = 0.1  # words are worth rolling ahead if so many hands use them

# One record, so that the rules pass dice about as a single pointer. `totals` come before these.
DICE = [
    ("thrown", "u2", MOST_ROLLS),
    ("queued", "i8", LANES),  # each lane's place in the queue
    *((name, "i8") for name in ("seed", "trial", "hand", "lane", "cell", "call")),
    ("called", "u8", 4),  # the words of the latest call that was not rolled ahead
    ("total", "i8", MOST_ROLLS),
    ("placements", PLACEMENT, MOST_ROLLS),
    *((name, "i4", (MOST_CELLS, MOST_ROLLS)) for name in ("numbers", "sides")),
    # By cell, roll and how often it has been made: the throw's row of `totals`, or 0 for none.
    ("ahead", "u1", MOST_CELLS * MOST_ROLLS * NTHS),
    ("missed", "u4", MOST_CELLS * MOST_ROLLS * NTHS),  # times that it had none
    ("first_place", "i8"),  # the cell's, in those two
    ("hands", "i8"),
]


@cache
def _dice_type(total: np.dtype[Any]) -> np.dtype[np.void]:
    return np.dtype([("totals", total, (MOST_AHEAD, LANES)), *DICE])


def new_dice(placements: Records, seed: int) -> Records:
    dice = aligned(_dice_type(np.dtype(total_type(placements))), 1)
    dice["seed"], dice["placements"] = seed, placements
    return dice


class Played(NamedTuple):
    """Some trials in a row."""

    rows: Rows
    times: NDArray[np.int64]  # that each row came up
    of_trial: Ints | slice  # an index of the rows, that gives each trial's


class Queue(NamedTuple):
    """The trials to play."""

    trials: Ints
    boards: Words  # by trial, the words of the bout, roster and fighters to go on from; or none
    lanes: tuple[Words, ...]  # the words of those three in `Arrays`, by lane


def kernel_for(job: Job, linker: Linker) -> Ruled:
    return linker.kernel_for(job, run_block, SWAPS | {takes: takes_two if job.is_pair else takes})


class Block:
    """One thread's lanes and dice, for one job."""

    def __init__(self, job: Job, linker: Linker, seed: int) -> None:
        self.placements, self.seed = placements_of(job.system), seed
        self._job, self._kernel = job, kernel_for(job, linker)
        self._arrays = held = arrays(job, LANES)
        parts = held.bouts, held.rosters, held.fighters
        self._lanes = tuple(part.reshape(LANES, -1).view(np.uint64) for part in parts)
        self._batch, self._dice = (
            batch_for([], self.placements, LANES),
            new_dice(self.placements, seed),
        )
        for cell, terms in enumerate(job.terms):
            self._dice["numbers"][0, cell, : len(terms.numbers)] = terms.numbers
            self._dice["sides"][0, cell, : len(terms.sides)] = terms.sides

    def play(self, start: int, trials: int) -> Iterator[Played]:
        """In pieces that are short enough to stop after."""
        piece, end, most = 64, start + trials, MOST_PIECE_CELLS // len(self._job.measures)
        while start < end:
            began, rows = perf_counter(), self.rows(np.arange(start, min(start + piece, end)))
            if perf_counter() - began < PIECE_S:
                piece = min(4 * piece, most)
            start += len(rows)
            yield Played(rows, np.ones(len(rows), np.int64), slice(None))

    def rows(self, trials: NDArray[np.int64], boards: NDArray[np.uint64] = FRESH) -> Rows:
        if self._dice["hands"] >= HANDS_TO_WATCH and not len(self._batch.totals):
            self._roll_ahead()
        rows = np.zeros((len(trials), len(self._job.measures)), np.int32)
        queue = Queue(trials, boards, self._lanes)
        self._kernel(self._arrays, self._batch, self._dice, queue, rows)
        return rows

    def _roll_ahead(self) -> None:
        """From now on, roll ahead the throws that have been usual so far."""
        dice, terms, shape = self._dice[0], self._job.terms, (MOST_CELLS, MOST_ROLLS, NTHS)
        missed = dice["missed"].reshape(shape)[: len(terms), :, :-1]
        throws = {
            (cell, what, nth): Throw(what, nth, terms[cell].numbers[what], terms[cell].sides[what])
            for cell, what, nth in np.argwhere(missed).tolist()
        }
        times: Counter[Throw] = Counter()
        for place, throw in throws.items():
            times[throw] += missed[place]
        by_call: Counter[int] = Counter()
        for throw, count in times.items():
            by_call[call_of(self.placements, throw)] += count
        usual = [Throw(0, 0, 0, 1)]  # row 0 stands for none
        for throw, _ in times.most_common(MOST_AHEAD - 1):
            if by_call[call_of(self.placements, throw)] > USUAL * dice["hands"]:
                usual.append(throw)
        for place, throw in throws.items():
            dice["ahead"].reshape(shape)[place] = usual.index(throw) if throw in usual else 0
        self._batch = batch_for(usual, self.placements, LANES)._replace(totals=dice["totals"])


def run_block(arrays: Arrays, batch: Batch, held: Records, queue: Queue, rows: Rows) -> None:
    """Play each trial of the queue, and fill its row."""
    if not takes(arrays):
        return
    dice, plan, wound = held[0], arrays.plan[0], arrays.wounds[0]
    places = dice["queued"]
    lanes = playing = begun = min(LANES, len(rows))
    for lane in range(uint64(lanes)):
        places[lane] = begin(arrays, batch, queue, lane, int64(lane))
    while playing:
        roll_block(batch, dice["seed"], lanes, 0, MOST_AHEAD)
        dice["hands"] += playing
        for lane in range(uint64(lanes)):
            if places[lane] == IDLE:
                continue
            dice["trial"], dice["hand"] = batch.trials[lane], batch.hands[lane]
            dice["lane"], dice["call"] = lane, -1
            for what in range(MOST_ROLLS):
                dice["thrown"][what] = 0
            bout, roster, fighters = arrays.bouts[lane], arrays.rosters[lane], arrays.fighters[lane]
            board = Board(arrays.cells, arrays.terms, plan, bout, roster, fighters, wound, dice)
            if step(board, rows[uint64(places[lane])]) == NEW_HAND:
                batch.hands[lane] = bout.hand
            elif begun < len(rows):
                places[lane] = begin(arrays, batch, queue, lane, begun)
                begun += 1
            else:
                places[lane] = IDLE
                playing -= 1


def takes(arrays: Arrays) -> bool:
    return True


def takes_two(arrays: Arrays) -> Any:
    """The compiler then knows how many fighters there are, which makes the usual case faster."""
    return (arrays.rosters.shape[1] == 2) & (arrays.fighters.shape[1] == 2)


def begin(arrays: Arrays, batch: Batch, queue: Queue, lane: Any, place: Any) -> Any:
    if len(queue.boards):
        board, taken = queue.boards[place], uint64(0)
        for part in queue.lanes:
            for word in range(uint64(part.shape[1])):
                part[lane, word] = board[taken + word]
            taken += uint64(part.shape[1])
    else:
        clear(arrays.bouts[lane])
        for fighter in range(uint64(arrays.fighters.shape[1])):
            clear(arrays.rosters[lane, fighter])
            clear(arrays.fighters[lane, fighter])
    batch.trials[lane], batch.hands[lane] = queue.trials[place], arrays.bouts[lane].hand
    return place


def throw(dice: Fields, what: int) -> None:
    thrown = int64(dice["thrown"][what])
    dice["thrown"][what] = thrown + 1
    place = uint64(dice["first_place"] + what * NTHS + min(thrown, NTHS - 1))
    row = dice["ahead"][place]
    if row:
        dice["total"][what] = dice["totals"][uint64(row), uint64(dice["lane"])]
    else:
        dice["missed"][place] += 1
        dice["total"][what] = roll_now(dice, what, 0)


def roll_now(dice: Fields, what: int, face: int) -> int:
    number, sides = dice["numbers"][dice["cell"], what], dice["sides"][dice["cell"], what]
    return roll_throw(dice, what, dice["thrown"][what] - 1, int64(number), int64(sides), face)


@out_of_line
def roll_throw(dice: Fields, what: Any, nth: Any, number: Any, sides: Any, face: Any) -> int:
    """The throw's total; or given a face, how many of its dice show that."""
    called, total = dice["called"], 0
    index, skip, a_word = locate(dice["placements"][what], what, nth, number, sides)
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


def reread(dice: Fields, what: int, least: int, most: int) -> Any:
    return min(max(dice["total"][what], least), most)


def reread_in(dice: Fields, what: int, table: Any) -> Any:
    if dice["total"][what] >= len(table):
        raise IndexError(rolls.SHORT_TABLE)
    return table[uint64(dice["total"][what])]


def showing(dice: Fields, what: int, face: int) -> int:
    return roll_now(dice, what, face) if face else 0


def numbered(dice: Fields, number: int) -> int:
    return number


def take_up(dice: Fields, cell: int) -> None:
    dice["cell"], dice["first_place"] = cell, cell * MOST_ROLLS * NTHS


SWAPS = {
    rolls.numbered: numbered,
    rolls.throw: throw,
    rolls.reread: reread,
    rolls.reread_in: reread_in,
    rolls.showing: showing,
    engine.take_up: take_up,
}
