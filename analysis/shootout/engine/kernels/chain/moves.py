"""Traces the next move from each of some states, and numbers the states that it leads to."""

from typing import Any, NamedTuple

import numpy as np
from numpy import uint64
from numpy.typing import NDArray

from shootout.dice.word_layout import MOST_ROLLS
from shootout.engine import job as engine
from shootout.engine import tracer
from shootout.engine.array_types import Fields, Ints, Records, Words
from shootout.engine.job import NEW_HAND, PAUSED, STRIKING, Board, step
from shootout.engine.kernels.chain.interning import Interner, has_room, pack, unpack
from shootout.engine.linking import out_of_line
from shootout.engine.packing import Arrays
from shootout.engine.states import (
    ATTACK_BITS,
    BEAT_SHIFT,
    EMPTIES,
    ENDING,
    LAST,
    LINK,
    VARIANTS,
)
from shootout.engine.tracer import MOST_DEPTH, MOST_RECALLED, begin_path, end_path, take_pools

UNTRACED = -1
DEEP = 9  # questions, which make some 500 paths
FULL = 2**31 - 1  # rounds fired: more than any magazine holds

STATE = np.dtype(
    [
        ("pending", "f8"),  # the chance that has reached it, and not yet gone on
        ("added", "u8"),  # to the counts, by the hand that ends here
        ("raised", "u8"),  # by that hand, in the recalled table: for each place, a bit a level
        *((name, "i4") for name in ("first", "end")),  # of its edges
        ("body", "i4"),  # its first question
        ("hand", "u4"),  # of a link: the next one's number, less the actor's attacks
        ("onward", "i4", VARIANTS),  # of a link: the next hand's first state
        *((name, "u1") for name in ("kind", "actor", "queued")),
    ],
    align=True,
)


class Desk(NamedTuple):
    """The one board that the rules are traced on, and where its states go."""

    words: Words  # of the board. `Arrays`, and the next four, are views of them
    kind: Ints
    thrown: Ints
    row: NDArray[np.int32]
    recalled: Ints  # empty, unless the target has a table that is kept out of the states
    start: Words  # room for a copy
    masks: Words
    variants: int  # the bits that any attack's variant has
    last_attack: int
    interner: Interner
    states: Records


def trace_moves(
    arrays: Arrays, held: Records, desk: Desk, wanted: Ints, nodes: Records, ends: Ints
) -> int:
    """Write a tree for each wanted state, whose leaves are states, and note where it `ends`.
    Gives how many there was room for. The first state of all is the blank board, as a link."""
    dice, words, start = held[0], desk.words, desk.start
    plan, bout, wound = arrays.plan[0], arrays.bouts[0], arrays.wounds[0]
    roster, fighters = arrays.rosters[0], arrays.fighters[0]
    board = Board(arrays.cells, arrays.terms, plan, bout, roster, fighters, wound, dice)
    take_pools(dice, arrays.terms)
    if desk.interner.size[0] == 0:
        arrive(desk, bout, roster, LINK)
    size = 0
    for index in range(len(wanted)):
        unpack(desk.interner, wanted[index], start)
        known = 0
        while True:
            roomy = has_room(desk.interner, 1 + VARIANTS, (2 + VARIANTS) * 2 * len(words))
            if not roomy or size + MOST_DEPTH >= len(nodes):
                return index
            for word in range(uint64(len(words))):
                words[word] = start[word]
            for what in range(MOST_ROLLS):
                dice["thrown"][what] = desk.thrown[what]
            begin_path(dice, known)
            after = step(board, desk.row)
            for what in range(MOST_ROLLS):
                desk.thrown[what] = dice["thrown"][what]
            kind = bout.stage if after == PAUSED else LINK if after == NEW_HAND else ENDING
            size, known = end_path(dice, nodes, size, known, arrive(desk, bout, roster, kind))
            if known == 0:
                break
        ends[index] = size
    return len(wanted)


def arrive(desk: Desk, bout: Any, roster: Records, kind: int) -> int:
    """The number of the board's state."""
    known = desk.interner.size[0]
    number = state_of(desk, kind)
    if number == known and kind >= LINK:
        state = desk.states[number]
        state["added"], state["raised"] = bout.beat << BEAT_SHIFT, 0
        if kind == LINK:
            link_on(desk, bout, roster, state)
    return number


@out_of_line
def link_on(desk: Desk, bout: Any, roster: Records, state: Fields) -> None:
    """Take the counts off the board, which leaves the first state of the next hand."""
    actor = roster[bout.actor]
    state["added"] += uint64(roster[0].attacks | roster[1].attacks << ATTACK_BITS)
    state["hand"], state["actor"] = bout.hand - actor.attacks, bout.actor
    bout.hand, bout.beat = state["hand"], 0
    for who in range(2):
        roster[who].attacks = roster[who].fired = 0
    for place in range(len(desk.recalled)):
        state["raised"] |= uint64((1 << desk.recalled[place]) - 1 << MOST_RECALLED * place)
        desk.recalled[place] = 0
    for word in range(len(desk.words)):
        desk.words[word] &= desk.masks[LINK, word]
    for variant in range(VARIANTS):
        actor.fired = FULL * (variant & EMPTIES)
        bout.attacks = (desk.last_attack - 1) * (variant & LAST > 0)
        used = variant & desk.variants == variant
        state["onward"][variant] = state_of(desk, STRIKING) if used else 0


def state_of(desk: Desk, kind: int) -> int:
    desk.kind[0], known = kind, desk.interner.size[0]
    number = pack(desk.interner, desk.words, desk.masks[kind])
    if number == known:
        state = desk.states[number]
        state["kind"], state["body"], state["pending"], state["queued"] = kind, UNTRACED, 0, 0
    return number


def pauses(dice: Fields) -> Any:
    """A move that asks nothing of the dice needs no state of its own."""
    return dice["depth"] > 0


def has_branched(dice: Fields) -> Any:
    return dice["depth"] >= DEEP


SWAPS = {**tracer.SWAPS, engine.pauses: pauses, engine.has_branched: has_branched}
