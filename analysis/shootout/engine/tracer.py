"""The tracer: runs the rules down every path that the dice can take.

It writes a tree in depth-first order. A node asks whether a throw is at or under its `cut`: "yes"
is the next node, "no" is the node at `other`. A leaf's `other` says what came of that path.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import exp, lgamma, log
from typing import Any

import numpy as np
from numpy.typing import NDArray

from shootout.dice import rolls, weighted
from shootout.dice.exact import plain_die, sum_of
from shootout.dice.word_layout import MOST_ROLLS
from shootout.engine import job as engine
from shootout.engine.array_types import Fields, Floats, Records
from shootout.engine.job import Board, Terms, step
from shootout.engine.linking import out_of_line
from shootout.engine.packing import Arrays
from shootout.systems.records import clear

LEAF = -1
MOST_DEPTH = 4096
MOST_FACES = 100
RECALLED, MOST_RECALLED = 255, 3

# A node with a `face` asks how many of `number` dice show it, each having one chance in `sides`.
# If that is RECALLED, it asks what earlier hands left at place `nth` of a table, after roll `what`.
NODE = np.dtype(
    [
        *((name, "i4") for name in ("cell", "what", "nth", "face", "number", "sides")),
        *((name, "i4") for name in ("least", "cut", "most", "other")),
        ("share", "f8"),  # of a weighted die: the chance of yes, which its cut only comes near
    ]
)
MOST_TRACED_CELLS = 16  # of a duel of one against one, at each range
DICE = np.dtype(
    [
        *((name, "i8") for name in ("depth", "known", "pool", "unseen", "faces", "cell", "fresh")),
        *((name, "i8") for name in ("latest", "recalls")),
        *((name, "i8", (MOST_TRACED_CELLS, MOST_ROLLS)) for name in ("numbers", "sides")),
        *((name, "i8", MOST_ROLLS) for name in ("least", "most")),
        ("thrown", "u2", MOST_ROLLS),
        ("shown", "i8", MOST_FACES + 1),
        ("path", NODE, MOST_DEPTH),  # the questions on the way to this leaf
        ("written", "i8", MOST_DEPTH),  # where each is in the tree
    ]
)


class TooManyPaths(Exception):
    pass


class ThrownEarlier(TooManyPaths):
    """A path that begins within a hand does not know what was thrown before it."""


def take_pools(dice: Fields, terms: Sequence[Terms]) -> None:
    for cell in range(len(terms)):
        for what in range(len(terms[cell].numbers)):
            dice["numbers"][cell][what] = terms[cell].numbers[what]
            dice["sides"][cell][what] = terms[cell].sides[what]


def trace(arrays: Arrays, held: Any, nodes: Records, rows: NDArray[np.int32]) -> int:
    """A trial of one hand: fill `nodes`, and one of `rows` for each path. Gives how many."""
    dice, roster, fighters = held[0], arrays.rosters[0], arrays.fighters[0]
    plan, bout, wound = arrays.plan[0], arrays.bouts[0], arrays.wounds[0]
    board = Board(arrays.cells, arrays.terms, plan, bout, roster, fighters, wound, dice)
    take_pools(dice, arrays.terms)
    size = known = 0
    for leaf in range(len(rows)):
        begin_path(dice, known)
        for what in range(MOST_ROLLS):
            dice["thrown"][what] = 0
        clear(bout)
        clear(wound)
        for fighter in range(len(fighters)):
            clear(fighters[fighter])
        step(board, rows[leaf])
        size, known = end_path(dice, nodes, size, known, leaf)
        if known == 0:
            return leaf + 1
    raise TooManyPaths


def begin_path(dice: Fields, known: int) -> None:
    """The first `known` questions are answered as in `path`."""
    dice["depth"], dice["known"], dice["pool"], dice["fresh"] = 0, known, -1, 0


def end_path(dice: Fields, nodes: Records, size: int, known: int, leaf: int) -> tuple[int, int]:
    """Write the path's new nodes, and turn its last "yes" to "no". Gives the tree's size, and the
    answers that are known for the next path: 0 if there is none."""
    path, written = dice["path"], dice["written"]
    for depth in range(known, dice["known"]):
        nodes[size], written[depth], size = path[depth], size, size + 1
    nodes[size]["what"], nodes[size]["other"], size = LEAF, leaf, size + 1
    known = dice["known"]
    while known > 0 and path[known - 1]["other"]:
        known -= 1
    if known > 0:
        path[known - 1]["other"] = nodes[written[known - 1]]["other"] = size
    return size, known


def at_most(dice: Fields, what: int, face: int, least: int, cut: int, most: int) -> Any:
    """This path's answer. A new question is first answered yes."""
    if dice["depth"] == MOST_DEPTH:
        raise TooManyPaths
    node = dice["path"][dice["depth"]]
    if dice["depth"] == dice["known"]:
        dice["known"] += 1
        cell = node["cell"] = dice["cell"]
        node["what"], node["nth"], node["face"] = what, dice["thrown"][what] - 1, face
        node["number"] = dice["unseen"] if face else dice["numbers"][cell][what]
        node["sides"] = dice["faces"] if face else dice["sides"][cell][what]
        node["least"], node["cut"], node["most"], node["other"] = least, cut, most, 0
    dice["depth"] += 1
    return node["other"] == 0


def narrow(dice: Fields, what: int, cut: int) -> None:
    if dice["pool"] == what:
        raise ValueError("A throw that was read face by face has no total to reread.")
    if at_most(dice, what, 0, dice["least"][what], cut, dice["most"][what]):
        dice["most"][what] = cut
    else:
        dice["least"][what] = cut + 1


def throw(dice: Fields, what: int) -> None:
    number, sides = dice["numbers"][dice["cell"]][what], dice["sides"][dice["cell"]][what]
    dice["thrown"][what] += 1
    dice["fresh"], dice["latest"] = dice["fresh"] | 1 << what, what
    dice["least"][what], dice["most"][what] = number, number * sides
    if dice["pool"] == what:
        dice["pool"] = -1


def check_fresh(dice: Fields, what: int) -> None:
    if not dice["fresh"] >> what & 1:
        raise ThrownEarlier


@out_of_line
def reread(dice: Fields, what: int, least: int, most: int) -> Any:
    check_fresh(dice, what)
    while True:
        low = min(max(dice["least"][what], least), most)
        high = min(max(dice["most"][what], least), most)
        if low == high:
            return low
        narrow(dice, what, (low + high) >> 1)


@out_of_line
def reread_in(dice: Fields, what: int, table: Sequence[int]) -> int:
    check_fresh(dice, what)
    if dice["most"][what] >= len(table):
        raise IndexError(rolls.SHORT_TABLE)
    while True:
        least, most = dice["least"][what], dice["most"][what]
        # Split at the change of entry that is nearest above the middle, or else below it.
        cut = middle = (least + most) >> 1
        while cut < most and table[cut] == table[cut + 1]:
            cut += 1
        if cut == most:
            cut = middle - 1
            while cut >= least and table[cut] == table[cut + 1]:
                cut -= 1
        if cut < least:
            return table[int(least)]
        narrow(dice, what, cut)


@out_of_line
def showing(dice: Fields, what: int, face: int) -> Any:
    check_fresh(dice, what)
    number, sides = dice["numbers"][dice["cell"]][what], dice["sides"][dice["cell"]][what]
    if dice["pool"] != what:
        if dice["most"][what] - dice["least"][what] != number * (sides - 1) or sides > MOST_FACES:
            raise ValueError("Read one throw at a time face by face, and before its total.")
        dice["pool"], dice["unseen"], dice["faces"] = what, number, sides
        dice["least"][what] += 1  # so that it cannot pass for a fresh throw
        for each in range(sides + 1):
            dice["shown"][each] = -1
    if not 1 <= face <= sides:
        return 0
    if dice["shown"][face] < 0:
        unseen = dice["unseen"]
        shown = unseen if dice["faces"] == 1 else 0
        while shown < unseen and not at_most(dice, what, face, shown, shown, unseen):
            shown += 1
        dice["shown"][face], dice["unseen"], dice["faces"] = (
            shown,
            unseen - shown,
            dice["faces"] - 1,
        )
    return dice["shown"][face]


@out_of_line
def roll_weighted(dice: Fields, what: int, table: Sequence[float], throws: int) -> float:
    throw(dice, what)
    (low, high), below, top = weighted.span(table, throws), 0.0, 1.0
    while low < high:
        place = weighted.middle(low, high)
        yes = at_most(dice, what, 0, 1, weighted.cut_at(table, place), rolls.FINE)
        share = (table[place + 1] - below) / (top - below) if top > below else 0.0
        dice["path"][dice["depth"] - 1]["share"] = share
        if yes:
            high, top = place, table[place + 1]
        else:
            low, below = place + 2, table[place + 1]
    return table[low]


def recall(dice: Fields, table: Sequence[int], place: int) -> int:
    level = 0
    while dice["recalls"] and level < MOST_RECALLED:
        found = at_most(dice, dice["latest"], RECALLED, level, level, MOST_RECALLED)
        node = dice["path"][dice["depth"] - 1]
        node["nth"], node["number"], node["sides"] = place, MOST_RECALLED, 8  # a guess at its odds
        if found:
            break
        level += 1
    return max(level, table[place])


def take_up(dice: Fields, cell: int) -> None:
    dice["cell"] = cell


SWAPS = {
    rolls.throw: throw,
    rolls.reread: reread,
    rolls.reread_in: reread_in,
    rolls.showing: showing,
    rolls.recall: recall,
    weighted.roll_weighted: roll_weighted,
    engine.take_up: take_up,
}


def weigh(nodes: Records, totals: Floats, first: int, end: int, reached: Floats) -> None:
    """The chance of reaching each node of one tree. `totals` is from `chances_of_totals`."""
    reached[first] = 1
    for index in range(first, end):
        node = nodes[index]
        if node["what"] != LEAF:
            yes, no = node["share"], 1 - node["share"]
            if node["sides"] != rolls.FINE:
                yes = mass(node, totals, node["least"], node["cut"])
                no = mass(node, totals, node["cut"] + 1, node["most"])
            share = reached[index] / (yes + no) if yes + no > 0 else 0.0
            reached[index + 1], reached[node["other"]] = yes * share, no * share


def mass(node: Fields, totals: Floats, least: int, most: int) -> float:
    number, chance, total = node["number"], 1 / node["sides"], 0.0
    if number == 1 and not node["face"]:
        return float((most - least + 1) * chance)
    for value in range(least, most + 1):
        if node["face"]:
            ways = lgamma(number + 1) - lgamma(value + 1) - lgamma(number - value + 1)
            total += exp(ways + value * log(chance) + (number - value) * log(1 - chance))
        else:
            total += totals[node["cell"], node["what"], value]
    return total


def chances_of_totals(terms: Sequence[Terms]) -> NDArray[np.float64]:
    """By cell and roll, the chance of each total of two dice or more."""
    return _by_total(tuple((each.numbers, each.sides) for each in terms))


@lru_cache(maxsize=256)
def _by_total(pools: tuple[tuple[tuple[int, ...], tuple[int, ...]], ...]) -> NDArray[np.float64]:
    each = {
        (cell, what): sum_of(number, plain_die(sides))
        for cell, (numbers, all_sides) in enumerate(pools)
        for what, (number, sides) in enumerate(zip(numbers, all_sides, strict=True))
        if number > 1
    }
    totals = np.zeros((len(pools), MOST_ROLLS, max(map(len, each.values()), default=1)))
    for place, chances in each.items():
        totals[place][: len(chances)] = chances
    return totals
