"""The tracer: runs a one-step trial down every path that the dice can take.

It writes a tree in depth-first order. A node asks whether a throw is at or under its `cut`: "yes"
is the next node, "no" is the node at `other`. A leaf's `other` is its row of measures.
"""

from collections.abc import Sequence
from math import exp, lgamma, log
from typing import Any

import numpy as np

from shootout.dice import rolls
from shootout.dice.seating import MOST_ROLLS
from shootout.engine import job as engine
from shootout.engine.job import Board, step
from shootout.engine.kernels.compiling import out_of_line
from shootout.engine.packing import Arrays
from shootout.systems.records import clear

LEAF = -1
MOST_DEPTH = 4096
MOST_FACES = 100

# A node with a `face` asks how many of `number` dice show it, each having one chance in `sides`.
NODE = np.dtype(
    [
        (name, "i4")
        for name in ("what", "nth", "face", "number", "sides", "least", "cut", "most", "other")
    ]
)
DICE = np.dtype(
    [
        *((name, "i8") for name in ("depth", "known", "pool", "unseen", "faces")),
        *((name, "i8", MOST_ROLLS) for name in ("numbers", "sides", "least", "most")),
        ("thrown", "u2", MOST_ROLLS),
        ("shown", "i8", MOST_FACES + 1),
        ("path", NODE, MOST_DEPTH),  # the questions on the way to this leaf
        ("written", "i8", MOST_DEPTH),  # where each is in the tree
    ]
)


class TooManyPaths(Exception):
    pass


def trace(arrays: Arrays, held: Any, nodes: Any, rows: Any) -> int:
    """Fill `nodes`, and one of `rows` for each path. Gives the number of paths."""
    dice, roster, fighters = held[0], arrays.rosters[0], arrays.fighters[0]
    plan, bout, wound = arrays.plan[0], arrays.bouts[0], arrays.wounds[0]
    board = Board(arrays.cells, arrays.terms, plan, bout, roster, fighters, wound, dice)
    for what in range(MOST_ROLLS):
        dice["numbers"][what] = arrays.terms[0].numbers[what]
        dice["sides"][what] = arrays.terms[0].sides[what]
    path, written = dice["path"], dice["written"]
    size = known = 0
    for leaf in range(len(rows)):
        dice["depth"], dice["known"], dice["pool"] = 0, known, -1
        for what in range(MOST_ROLLS):
            dice["thrown"][what] = 0
        for fighter in range(len(fighters)):
            clear(fighters[fighter])
        step(board, rows[leaf])

        for depth in range(known, dice["known"]):
            nodes[size], written[depth], size = path[depth], size, size + 1
        nodes[size]["what"], nodes[size]["other"], size = LEAF, leaf, size + 1
        known = dice["known"]
        while known > 0 and path[known - 1]["other"]:
            known -= 1
        if known == 0:
            return leaf + 1
        path[known - 1]["other"] = nodes[written[known - 1]]["other"] = size
    raise TooManyPaths


def at_most(dice: Any, what: int, face: int, least: int, cut: int, most: int) -> Any:
    """This path's answer. A new question is first answered yes."""
    if dice["depth"] == MOST_DEPTH:
        raise TooManyPaths
    node = dice["path"][dice["depth"]]
    if dice["depth"] == dice["known"]:
        dice["known"] += 1
        node["what"], node["nth"], node["face"] = what, dice["thrown"][what] - 1, face
        node["number"] = dice["unseen"] if face else dice["numbers"][what]
        node["sides"] = dice["faces"] if face else dice["sides"][what]
        node["least"], node["cut"], node["most"], node["other"] = least, cut, most, 0
    dice["depth"] += 1
    return node["other"] == 0


def narrow(dice: Any, what: int, cut: int) -> None:
    if dice["pool"] == what:
        raise ValueError("A throw that was read face by face has no total to reread.")
    if at_most(dice, what, 0, dice["least"][what], cut, dice["most"][what]):
        dice["most"][what] = cut
    else:
        dice["least"][what] = cut + 1


def throw(dice: Any, what: int) -> None:
    number = dice["numbers"][what]
    dice["thrown"][what] += 1
    dice["least"][what], dice["most"][what] = number, number * dice["sides"][what]
    if dice["pool"] == what:
        dice["pool"] = -1


@out_of_line
def reread(dice: Any, what: int, least: int, most: int) -> Any:
    while True:
        low = min(max(dice["least"][what], least), most)
        high = min(max(dice["most"][what], least), most)
        if low == high:
            return low
        narrow(dice, what, (low + high) >> 1)


@out_of_line
def reread_in(dice: Any, what: int, table: Sequence[int]) -> int:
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
def showing(dice: Any, what: int, face: int) -> Any:
    number, sides = dice["numbers"][what], dice["sides"][what]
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


def take_up(dice: Any, cell: int) -> None:
    pass


SWAPS = {
    rolls.throw: throw,
    rolls.reread: reread,
    rolls.reread_in: reread_in,
    rolls.showing: showing,
    engine.take_up: take_up,
}


def weigh(nodes: Any, totals: Any, reached: Any, chances: Any) -> None:
    """The chance of each path. `totals` holds each roll's chance of each total."""
    reached[0] = 1
    for index in range(len(nodes)):
        node = nodes[index]
        if node["what"] == LEAF:
            chances[node["other"]] = reached[index]
            continue
        yes = mass(node, totals, node["least"], node["cut"])
        no = mass(node, totals, node["cut"] + 1, node["most"])
        share = reached[index] / (yes + no) if yes + no > 0 else 0.0
        reached[index + 1], reached[node["other"]] = yes * share, no * share


def mass(node: Any, totals: Any, least: int, most: int) -> float:
    number, chance, total = node["number"], 1 / node["sides"], 0.0
    for value in range(least, most + 1):
        if node["face"]:
            ways = lgamma(number + 1) - lgamma(value + 1) - lgamma(number - value + 1)
            total += exp(ways + value * log(chance) + (number - value) * log(1 - chance))
        else:
            total += totals[node["what"], value]
    return total
