"""The chain kernel: walks a chain's questions with really rolled dice, for any system.

Each lane holds one trial, at one entry of a table. An entry names a throw and a row, and the
throw's total picks the next entry from that row. A wave rolls every lane's usual dice, follows
entries until each lane's hand has ended, and gives the lanes whose trials are over the next ones.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy import int64, uint32, uint64

from shootout.engine.kernels.block import roll_throw
from shootout.engine.kernels.dealing import Deal, roll_block
from shootout.engine.kernels.table import classify
from shootout.engine.states import ATTACK_BITS, MOST_ATTACKS, VARIANTS

LANES = 1024
ROW_BITS = 6
MOST_AHEAD = 2**ROW_BITS
# An entry under STOP is a place in the table, and in its low bits a throw that was rolled ahead.
# One from STOP is an exit. One from RARE is a place too, whose throw is named just before it.
STOP, RARE = 2**31, 2**31 + 2**30
OVER = 2**32 - 1
LOST, START = 0, 1  # the exits to a state that was not traced, and into the first hand

THROW = np.dtype([("nth", "u2"), ("face", "u1"), ("what", "u1"), ("number", "u2"), ("sides", "u2")])
EXIT = np.dtype(
    [("added", "u8"), ("hand", "u4"), ("actor", "u4"), ("onward", "u4", VARIANTS)], align=True
)


class Course(NamedTuple):
    entries: Any
    exits: Any  # the ends of hands
    schedule: Any
    limit: Any  # the least counts at which time has run out
    throws: Any  # those rolled ahead come first
    cuts: Any  # by throw, as the table kernel has them: a row has an entry for each class


class Lanes(NamedTuple):
    at: Any
    counts: Any
    exits: Any  # taken in this wave and the one before, by turns
    listed: Any  # room for a list of lanes
    classes: Any  # of the deal's totals, in one row


def walk(
    course: Course, deal: Deal, held: Any, lanes: Lanes, start: int, exits: Any, counts: Any
) -> None:
    """For trial `start` and each after it, write its last exit and its counts before that hand.
    If it leaves the table, write minus the exit by which it came to the hand."""
    dice, at, listed, first = held[0], lanes.at, lanes.listed, course.exits[START]
    entry = first["onward"][course.schedule[0, 0]]
    size = begun = min(LANES, len(exits))
    now, before = lanes.exits[0], lanes.exits[1]
    for lane in range(size):
        deal.trials[lane], deal.hands[lane] = start + lane, 0
        at[lane], lanes.counts[lane], before[lane] = entry, 0, START
    while size:
        roll_block(deal, dice["seed"], size, 0, MOST_AHEAD)
        for row in range(len(deal.totals)):
            classify(course.cuts[row], deal.totals[row], lanes.classes[row * LANES :], size, 0)
        follow(course.entries, lanes.classes, at, listed, size)
        over = end_hands(course, deal, dice, lanes, now, size)
        for index in range(over - 1, -1, -1):
            lane = listed[uint64(index)]
            taken, place = now[lane], uint64(deal.trials[lane] - start)
            within = (taken != LOST) & (lanes.counts[lane] < course.limit)
            exits[place] = int64(taken) if within else -int64(before[lane])
            counts[place] = lanes.counts[lane] - course.exits[taken]["added"]
            if begun < len(exits):
                deal.trials[lane], deal.hands[lane], begun = start + begun, 0, begun + 1
                at[lane], lanes.counts[lane], now[lane] = entry, 0, START
            else:
                size -= 1
                deal.trials[lane], deal.hands[lane] = deal.trials[size], deal.hands[size]
                at[lane], lanes.counts[lane], now[lane] = at[size], lanes.counts[size], now[size]
        now, before = before, now


def follow(entries: Any, classes: Any, at: Any, listed: Any, size: int) -> None:
    """One question at a time for all lanes that have any left, so that nothing branches."""
    going = uint64(0)
    for lane in range(uint64(size)):
        listed[going] = lane
        going += uint64(at[lane] < uint32(STOP))
    while going:
        left, going = going, uint64(0)
        for index in range(left):
            lane = uint64(listed[index])
            entry = at[lane] = next_entry(entries, classes, at[lane], lane)
            listed[going] = lane
            going += uint64(entry < uint32(STOP))


def next_entry(entries: Any, classes: Any, entry: Any, lane: Any) -> Any:
    row = uint64(entry) & uint64(MOST_AHEAD - 1)
    return entries[(uint64(entry) >> uint64(ROW_BITS)) + classes[row * uint64(LANES) + lane]]


def end_hands(course: Course, deal: Deal, dice: Any, lanes: Lanes, now: Any, size: int) -> int:
    """Take each lane through its exit. Lists those that go no further, and gives how many."""
    over = uint64(0)
    for lane in range(uint64(size)):
        entry = lanes.at[lane]
        if entry >= uint32(RARE):
            entry = follow_rare(course, deal, dice, lanes, entry, lane)
        now[lane] = number = uint64(entry) - uint64(STOP)
        taken = course.exits[number]
        counts = lanes.counts[lane] = lanes.counts[lane] + taken["added"]
        attacks = counts >> uint64(ATTACK_BITS) * taken["actor"] & uint64(MOST_ATTACKS)
        entry = lanes.at[lane] = taken["onward"][course.schedule[taken["actor"], attacks]]
        deal.hands[lane] = taken["hand"] + attacks
        lanes.listed[over] = lane
        over += uint64((entry == uint32(OVER)) | (counts >= course.limit))
    return int(int64(over))


def follow_rare(course: Course, deal: Deal, dice: Any, lanes: Lanes, entry: Any, lane: Any) -> Any:
    """The rest of one lane's hand, rolling what was not rolled ahead."""
    dice["trial"], dice["hand"], dice["call"] = deal.trials[lane], deal.hands[lane], -1
    while not STOP <= entry < RARE:
        if entry < STOP:
            entry = next_entry(course.entries, lanes.classes, entry, lane)
            continue
        place = int64(entry) - RARE
        which = course.entries[place - 1]
        throw, cuts = course.throws[which], course.cuts[which]["cuts"]
        what, nth, face = int64(throw["what"]), int64(throw["nth"]), int64(throw["face"])
        total = roll_throw(dice, what, nth, int64(throw["number"]), int64(throw["sides"]), face)
        for cut in range(course.cuts[which]["count"]):
            place += total > cuts[cut]
        entry = course.entries[place]
    return entry
