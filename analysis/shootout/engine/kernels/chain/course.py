"""Lays a chain's questions out as the table that the chain kernel walks."""

from typing import Any, NamedTuple

import numpy as np
from numpy import int64, uint32
from numpy.typing import NDArray

from shootout.dice.rolls import FINE
from shootout.engine.array_types import Ints, Records
from shootout.engine.job import placements_of
from shootout.engine.kernels import table
from shootout.engine.kernels.block_dice import Throw, call_of
from shootout.engine.kernels.chain import walk
from shootout.engine.kernels.chain.growing import Chain
from shootout.engine.kernels.chain.interning import HALF, LOW, Interner
from shootout.engine.kernels.chain.moves import UNTRACED
from shootout.engine.kernels.chain.walk import EXIT, LAYER_BITS, LOST, RARE, Course
from shootout.engine.kernels.linker import Linker
from shootout.engine.states import (
    ATTACK_BITS,
    BEAT_SHIFT,
    ENDING,
    LINK,
    VARIANTS,
    reloads_after,
)
from shootout.engine.tracer import MOST_RECALLED, RECALLED, TooManyPaths

MOST_ENTRIES = 2**23
MOST_WIDTH = 4096  # of a layer's rows
# A throw is rolled ahead if it is asked for so often, beside the most usual. Less will do if its
# words are rolled anyway.
USUAL, USUAL_IN_A_CALL = 0.04, 0.005
NOT_LAID = 0
# A throw as one word, in which a fine die has 0 sides.
NAMED = np.dtype([*walk.THROW.descr[:-1], ("sides", "u2")])


class Layout(NamedTuple):
    """What rows are made from."""

    questions: Interner
    throw_of: Ints  # by question
    cuts: Records  # by throw
    shifts: Ints  # by throw: where a lane keeps the place that it recalls, or -1
    layers: Ints  # by throw: those that are not rolled ahead have one each
    firsts: Ints  # by layer, its first throw; and then the number of throws
    ahead: int  # layers
    answer_of: Ints  # by state: its first question, or else the state that it surely comes to
    exit_of: Ints  # by state


def lay_out(chain: Chain, linker: Linker, room: int) -> tuple[Course, NDArray[np.int32]]:
    """The course, and the state at each of its exits. Throws share a layer while it has under
    `room` entries. Raises TooManyPaths."""
    states, (throws, throw_of, ahead) = chain.states, _throws(chain)
    cuts, recalled = _cuts(chain, linker, throws, throw_of), throws["face"] == RECALLED
    recalls_after = _recalls_after(throws[:ahead], throws[recalled])
    bodies = states["body"][states["body"] & 1 == 0] >> 1  # UNTRACED is odd
    askers = np.bincount(throw_of), np.bincount(throw_of[bodies], minlength=len(throws))
    layers = _layers(cuts["count"] + 1, *askers, ahead, recalls_after, room)
    firsts = np.searchsorted(layers, np.arange(layers.max(initial=-1) + 2))

    ends = np.concatenate([[0], np.flatnonzero(states["kind"] >= LINK)]).astype(np.int32)
    exit_of = np.full(len(states), EXIT + LOST, np.uint32)
    exit_of[ends[1:]] = _exits(states[ends[1:]])
    layout = Layout(
        chain.graph.questions,
        throw_of,
        cuts,
        np.where(recalled, MOST_RECALLED * throws["nth"].astype(int), -1),
        layers,
        firsts,
        int(np.searchsorted(firsts, ahead)),
        np.empty(len(states), np.int32),
        exit_of,
    )
    onward = np.where(states["kind"][ends, None] == LINK, states["onward"][ends], 0).reshape(-1)
    entries, scratch = np.empty(MOST_ENTRIES, np.uint32), np.zeros((2, len(throw_of)), np.uint32)
    size = linker.kernel(fill)(layout, states, onward, entries, *scratch, np.zeros_like(layers))
    if size < 0:
        raise TooManyPaths
    course = Course(
        entries=entries[: size + 1].copy(),
        onward=onward.view(np.uint32),
        first=onward.view(np.uint32)[VARIANTS * walk.START + chain.schedule[0, 0]],
        throws=throws,
        cuts=cuts,
        layers=layers[:ahead],
        raised=states["raised"][ends if chain.recalls else ends[:0]],
        recalls_after=recalls_after,
        limits=_limits(chain, states[ends[2:]]),
    )
    return course, ends


def _throws(chain: Chain) -> tuple[Records, NDArray[np.intp], int]:
    """The distinct throws, each question's among them, and how many to roll ahead. Those come
    first, in the order in which rules usually ask for them."""
    questions = chain.graph.questions
    size = questions.size[0]
    named, throw_of = np.unique(questions.words[questions.bounds[:size]], return_inverse=True)
    throws = named.view(NAMED).astype(walk.THROW)
    throws["sides"][throws["sides"] == 0] = FINE
    asked = np.bincount(throw_of, chain.graph.asked[:size]) * (throws["face"] == 0)
    placements, most = placements_of(chain.job.system), asked.max(initial=0)
    calls = np.array([call_of(placements, Throw(*t)) for t in throws[list(Throw._fields)].tolist()])
    usual = np.isin(calls, calls[asked > USUAL * most]) & (asked > USUAL_IN_A_CALL * most)
    usual[np.argsort(-asked)[walk.RECALLING :]] = False
    order = np.lexsort((throws["what"], throws["nth"], ~usual))
    return throws[order], np.argsort(order)[throw_of], int(usual.sum())


def _cuts(chain: Chain, linker: Linker, throws: Records, throw_of: NDArray[np.intp]) -> Records:
    cuts = np.zeros(len(throws), table.THROW)
    cuts["cuts"] = table.NO_CUT
    if not linker.kernel(gather_cuts)(chain.graph.questions, throw_of, cuts):
        raise TooManyPaths
    recalled = throws["face"] == RECALLED  # each level is a class
    cuts["count"][recalled] = MOST_RECALLED
    cuts["cuts"][recalled, :MOST_RECALLED] = range(MOST_RECALLED)
    return cuts


def _recalls_after(ahead: Records, recalled: Records) -> int:
    """How many of the throws come before the rules usually recall."""
    if not len(recalled):
        return 0
    return int(np.sum((ahead["nth"] == 0) & (ahead["what"] <= recalled["what"].max())))


def _layers(
    classes: Ints, askers: Ints, openers: Ints, ahead: int, split: int, room: int
) -> NDArray[np.int64]:
    """Each throw's layer. A layer has about a row for each question that asks its first throw,
    and for each state that opens with a later one."""
    begins, rows, width = np.ones(len(classes), bool), 0, MOST_WIDTH + 1
    for throw in range(ahead):
        rows, width = rows + openers[throw], width * classes[throw]
        begins[throw] = throw == split or width > MOST_WIDTH or rows * width > room
        if begins[throw]:
            rows, width = askers[throw], classes[throw]
    return np.asarray(np.cumsum(begins) - 1)


def _exits(ends: Records) -> NDArray[np.int64]:
    added, links = ends["added"].astype(np.int64), ends["kind"] != ENDING
    beats = added >> BEAT_SHIFT
    flags = walk.FIRST_ATTACKED * (added & 1) + walk.SECOND_ATTACKED * (added >> ATTACK_BITS & 1)
    flags += np.where(links, walk.SECOND_IS_NEXT * (ends["actor"] == 1), walk.ENDS)
    exits = np.arange(1, len(ends) + 1) << walk.NUMBER_AT | beats << walk.BEATS_AT | flags
    return np.asarray(EXIT + np.where(beats <= walk.MOST_HAND_BEATS, exits, LOST))


def _limits(chain: Chain, ends: Records) -> tuple[np.uint32, ...]:
    limits, links = chain.limits, ends[ends["kind"] == LINK]
    most_beats = min((limits.beats or walk.MOST_BEATS) - 1, walk.MOST_BEATS)
    hands = (links["hand"][links["actor"] == who].max(initial=0) for who in range(2))
    shares = (-(-(2**32) // every) % 2**32 for every in reloads_after(chain.job))
    each = most_beats, limits.attacks * limits.last_attack_ends, *hands, *shares
    return tuple(map(uint32, each))


def gather_cuts(questions: Interner, throw_of: Ints, throws: Records) -> bool:
    """False if a throw has too many."""
    for question in range(len(throw_of)):
        for run in range(questions.bounds[question] + 1, questions.bounds[question + 1] - 1):
            if not table.add_cut(throws[throw_of[question]], int64(questions.words[run] >> HALF)):
                return False
    table.add_guides(throws)
    return True


def fill(
    layout: Layout,
    states: Records,
    onward: Ints,
    entries: Ints,
    laid: Ints,
    waiting: Ints,
    digits: Ints,
) -> int:
    """Turn the states in `onward` into entries, and write a row for each question that a lane can
    stop at. Gives the size of the table, or -1 if it does not fit."""
    for number in range(len(states)):
        answer = 2 * number + 1
        while answer & 1 and states[answer >> 1]["body"] != UNTRACED:
            answer = states[answer >> 1]["body"]
        layout.answer_of[number] = answer
    size, queued, done = 1, 0, 0
    for index in range(len(onward)):
        answer = layout.answer_of[onward[index]]
        onward[index], size, queued = entry_for(layout, answer, laid, waiting, size, queued)
    while done < queued:
        if size >= len(entries):
            return -1
        question, done = int64(waiting[done]), done + 1
        layer, entry = layout.layers[layout.throw_of[question]], int64(laid[question])
        first, end = layout.firsts[layer], layout.firsts[layer + 1]
        place = entry - RARE if entry >= RARE else entry >> LAYER_BITS
        if layer >= layout.ahead:
            entries[place - 1] = first if entry >= RARE else layout.shifts[first]
        # Count through the classes of the layer's throws, as digits. A stretch of them whose later
        # digits were not looked at has one answer.
        kind, width = 0, width_of(layout, layer)
        while kind < width:
            answer, last = answer_at(layout, 2 * question, first, end, digits)
            entry, size, queued = entry_for(layout, answer, laid, waiting, size, queued)
            stretch = 1
            for throw in range(last + 1, end):
                stretch *= layout.cuts[throw]["count"] + 1
            entries[place + kind : place + kind + stretch], kind = entry, kind + stretch
            for throw in range(last, first - 1, -1):
                digits[throw] = (digits[throw] + 1) % (layout.cuts[throw]["count"] + 1)
                if digits[throw]:
                    break
    return size


def answer_at(layout: Layout, answer: Any, first: int, end: int, digits: Ints) -> tuple[int, int]:
    """Follow the questions about these throws. Also gives the last digit that decides it."""
    words, last = layout.questions.words, first
    for throw in range(first, end):
        last = throw if digits[throw] else last
    while answer & 1 == 0 and first <= layout.throw_of[answer >> 1] < end:
        throw, run = layout.throw_of[answer >> 1], layout.questions.bounds[answer >> 1] + 1
        while int64(words[run] >> HALF) < layout.cuts[throw]["cuts"][digits[throw]]:
            run += 1
        answer, last = int64(words[run] & LOW), max(last, throw)
        answer = layout.answer_of[answer >> 1] if answer & 1 else answer
    return answer, last


def width_of(layout: Layout, layer: int) -> int:
    width = 1
    for throw in range(layout.firsts[layer], layout.firsts[layer + 1]):
        width *= layout.cuts[throw]["count"] + 1
    return width


def entry_for(
    layout: Layout, answer: int, laid: Ints, waiting: Ints, size: int, queued: int
) -> Any:
    """A question that has no row yet is given a place, and waits to be written."""
    if answer & 1:
        return int64(layout.exit_of[answer >> 1]), size, queued
    question = answer >> 1
    if laid[question] == NOT_LAID:
        layer = layout.layers[layout.throw_of[question]]
        size += layer >= layout.ahead
        laid[question] = size << LAYER_BITS | layer if layer < layout.ahead else RARE + size
        if layout.shifts[layout.throw_of[question]] >= 0:
            laid[question] = size << LAYER_BITS | walk.RECALLING
        waiting[queued], size, queued = question, size + width_of(layout, layer), queued + 1
    return int64(laid[question]), size, queued
