"""The table kernel: follows a traced tree with really rolled dice, for any system.

The cuts that the tree makes in a throw sort its totals into a few classes. Each trial's classes
are found by comparing, and strung into one number, with no branches. Trials are counted by that
number, which stands for a leaf. Where the numbers would grow too many, the tree is cut in stages,
and only the trials that have not reached a leaf roll the next stage's dice.
"""

from typing import NamedTuple

import numpy as np
from numpy import int64, uint32, uint64

from shootout.dice.rolls import FINE
from shootout.engine.array_types import Fields, Ints, Records
from shootout.engine.kernels.block_dice import Batch, number_lanes, roll_block
from shootout.engine.kernels.lanes import Vector, over_lanes
from shootout.engine.tracer import LEAF

LANES = 2048
MOST_THROWS = 64
MOST_CUTS = 1020
MOST_COMPARED = 24  # cuts of a fine die. With more, a guide finds a total's class sooner
GUIDE_BITS = 12
GUIDE_SHIFT = FINE.bit_length() - 1 - GUIDE_BITS
MOST_STEPS = 256
MOST_NUMBERS = 65_535
GOES_ON = 2**31  # the tallies of unfinished numbers start here, which spares `sift` a look-up
NO_CUT = 2**32 - 1
UNFIT = UNFINISHED = -1

THROW = np.dtype(
    [
        *((name, "i8") for name in ("key", "count", "guided")),
        ("cuts", "u4", MOST_CUTS + 4),
        ("guide", "u2", 2**GUIDE_BITS),  # by a total's first bits: its least class
    ]
)
STEP = np.dtype([("throw", "i8"), ("ends", "i8")])  # a stage of so many numbers, or 0


class Lookup(NamedTuple):
    throws: Records  # each with its key: 65,536 x roll + nth
    steps: Records
    # By a trial's number; the stages lie end to end.
    leaves: Ints
    onward: Ints  # 1 + its number in the next stage, or 0 if it is finished

    def sorting(self) -> tuple[bytes, ...]:
        """All that decides which number a trial's dice come to, whatever its leaf."""
        last_stage = len(self.leaves) - self.steps["ends"][-1:].sum()
        throws = (self.throws[which] for which in self.steps["throw"])
        cuts = (part for t in throws for part in (t["key"], t["cuts"][: t["count"]]))
        parts = *cuts, self.steps["ends"], self.onward[:last_stage]
        return tuple(part.tobytes() for part in parts)


def find_cuts(nodes: Records, throws: Records, throw_of: Ints) -> int:
    """Gather each throw's cuts, in order. Gives the number of throws."""
    found = 0
    for index in range(len(nodes)):
        node = nodes[index]
        throw_of[index] = LEAF
        if node["what"] == LEAF:
            continue
        key, which = node["what"] * 65_536 + node["nth"], 0
        while which < found and throws[which]["key"] != key:
            which += 1
        if node["face"] or which == MOST_THROWS:
            return UNFIT
        throw, cuts = throws[which], throws[which]["cuts"]
        if which == found:
            throw["key"], throw["count"], throw["guided"], found = key, 0, 0, found + 1
            for place in range(len(cuts)):
                cuts[place] = NO_CUT
        throw_of[index] = which
        if not add_cut(throw, node["cut"]):
            return UNFIT
    return found


def add_cut(throw: Fields, cut: int | np.int64) -> bool:
    """False if it is new, and there is no room."""
    cuts, place = throw["cuts"], 0
    while cuts[place] < cut:
        place += 1
    if cuts[place] != cut:
        if throw["count"] == MOST_CUTS:
            return False
        for later in range(throw["count"], place, -1):
            cuts[later] = cuts[later - 1]
        cuts[place] = cut
        throw["count"] += 1
    return True


def add_guides(throws: Records) -> None:
    for which in range(len(throws)):
        throw, kind = throws[which], 0
        cuts, count = throw["cuts"], throw["count"]
        throw["guided"] = count > MOST_COMPARED and cuts[count - 1] >> GUIDE_SHIFT > 0
        for place in range(2**GUIDE_BITS * throw["guided"]):
            while cuts[kind] <= place << GUIDE_SHIFT:
                kind += 1
            throw["guide"][place] = kind


def lay_out(
    nodes: Records, table: Lookup, throw_of: Ints, renumbered: Ints, room: int
) -> tuple[int, int]:
    """Fill the table, in stages of at most `room` numbers. Gives its steps and its size."""
    throws, steps = table.throws, table.steps
    found = find_cuts(nodes, throws, throw_of)
    if found == UNFIT:
        return UNFIT, 0
    add_guides(throws[:found])
    table.leaves[0], stage, size, taken = 0, 0, 1, 0
    while taken < MOST_STEPS and stage + 2 * MOST_NUMBERS < len(table.leaves):
        reached = table.leaves[stage:]  # holds nodes until the stage is closed
        which = next_throw(throws, throw_of, reached, size)
        classes = throws[which]["count"] + 1
        if which < 0 or (size * classes > room and taken > 0):
            going_on = close_stage(nodes, reached, size, table.onward[stage:], renumbered)
            steps[taken - 1]["ends"], stage, size = size, stage + size, going_on
            if which < 0:
                return taken, stage
            reached = table.leaves[stage:]
        if size * classes > MOST_NUMBERS:
            break
        steps[taken]["throw"], steps[taken]["ends"], taken = which, 0, taken + 1
        for number in range(size - 1, -1, -1):  # downwards, so as to spread out in place
            start = reached[number]
            for kind in range(classes - 1, -1, -1):
                at, total = start, throws[which]["cuts"][kind]
                while throw_of[at] == which:
                    at = at + 1 if total <= nodes[at]["cut"] else nodes[at]["other"]
                reached[number * classes + kind] = at
        size *= classes
    return UNFIT, 0


def next_throw(throws: Records, throw_of: Ints, reached: Ints, size: int) -> int:
    """Of the throws now waited for, the first in the system's order. It may have come before."""
    best = LEAF
    for number in range(size):
        which = throw_of[reached[number]]
        if which != LEAF and (best == LEAF or throws[which]["key"] < throws[best]["key"]):
            best = which
    return best


def close_stage(nodes: Records, reached: Ints, size: int, onward: Ints, renumbered: Ints) -> int:
    """Turn nodes into leaves, and list those that are none after them. Gives how many that is."""
    for number in range(size):
        renumbered[reached[number]] = 0
    going_on = 0
    for number in range(size):
        at = reached[number]
        if nodes[at]["what"] != LEAF and not renumbered[at]:
            reached[size + going_on], going_on = at, going_on + 1
            renumbered[at] = going_on
        onward[number] = renumbered[at]
        reached[number] = UNFINISHED if renumbered[at] else nodes[at]["other"]
    return going_on


def follow(
    table: Lookup, batch: Batch, seed: int, start: int, trials: int, numbers: Ints, tallies: Ints
) -> None:
    """Count trials by their numbers. The batch has a throw for each step."""
    steps = table.steps
    for number in range(len(tallies)):
        tallies[number] = GOES_ON * (table.leaves[number] == UNFINISHED)
    for first in range(start, start + trials, LANES):
        lanes = number_lanes(batch, first, start + trials)
        for lane in range(lanes):
            numbers[lane] = 0
        stage = begun = 0
        for last in range(len(steps)):
            if not steps[last]["ends"]:
                continue
            roll_block(batch, seed, lanes, begun, last + 1)
            for step in range(begun, last + 1):
                throw = table.throws[steps[step]["throw"]]
                classify(throw, batch.totals[step], numbers, lanes, throw["count"] + 1)
            if last + 1 < len(steps):
                lanes = sift(numbers, lanes, tallies[stage:], table.onward[stage:], batch.trials)
                stage, begun = stage + steps[last]["ends"], last + 1
        counted = tallies[stage:]
        for lane in range(uint64(lanes)):
            counted[numbers[lane]] += 1


def sift(numbers: Ints, lanes: int, tallies: Ints, onward: Ints, trials: Ints) -> int:
    """Count every lane, and move the unfinished ones to the front under their new numbers."""
    kept, places = uint64(0), numbers[LANES:]
    for lane in range(uint64(lanes)):
        number = numbers[lane]
        tally = tallies[number] = tallies[number] + uint32(1)
        places[kept] = lane
        kept += uint64(tally) // uint64(GOES_ON)
    for lane in range(int64(kept)):
        numbers[lane], trials[lane] = onward[numbers[places[lane]]] - 1, trials[places[lane]]
    return int(int64(kept))


def classify(throw: Fields, totals: Ints, numbers: Ints, lanes: int, scale: int) -> None:
    """Add each total's class to `scale` times its lane's number."""
    cuts = throw["cuts"]
    least, most = cuts[0], cuts[throw["count"] - 1] + 1
    if most - least == throw["count"]:  # every total between them is a class
        count_up(lanes, (numbers,), (numbers, scale, totals, least, most))
        return
    if throw["guided"]:
        for lane in range(uint64(lanes)):
            kind = uint64(throw["guide"][uint64(int64(totals[lane]) - 1 >> GUIDE_SHIFT)])
            while totals[lane] > cuts[kind]:
                kind += uint64(1)
            numbers[lane] = numbers[lane] * scale + int64(kind)
        return
    for first in range(0, throw["count"], 4):
        a, b, c, d = cuts[first], cuts[first + 1], cuts[first + 2], cuts[first + 3]
        count_cuts(lanes, (numbers,), (numbers, scale, totals, a, b, c, d))
        scale = 1


@over_lanes
def count_cuts(number: Vector, scale: Vector, total: Vector, *cuts: Vector) -> tuple[Vector]:
    return (sum((total > cut for cut in cuts), number * scale),)


@over_lanes
def count_up(
    number: Vector, scale: Vector, total: Vector, least: Vector, most: Vector
) -> tuple[Vector]:
    return (number * scale + total.at_most(most) - total.at_most(least),)
