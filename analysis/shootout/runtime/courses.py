"""Lays a graph's states out for the kernels that follow them: as a table, and as a course."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from shootout.compiler.primitives import GAMMA, LAST_SHIFT, MIXERS, STRIDES, WRAP
from shootout.runtime.graph import Graph
from shootout.runtime.kernels import lanes
from shootout.runtime.kernels.states import COUNTER_BITS, COUNTER_MASK
from shootout.runtime.trial import END, ROLL, TEST, TICKS, UNNAMED

MIN_TABULATED = 0.04  # the share of trials that make a roll, for all to be given it
MAX_CUTS = 48  # of a roll in the table. A walk looks a word up, however many there are
TOP = 2**32 - 1
A_TICK, A_BLOCK, A_PAIR = (np.uint64(stride * GAMMA % WRAP) for stride in STRIDES)

Ints = NDArray[np.int64]
Words = NDArray[np.uint64]


def _scrambled(words: NDArray[Any]) -> Words:
    """SplitMix64, so that two sums of these are alike by chance only once in 2**64."""
    state: Words = (words.astype(np.uint64) + np.uint64(1)) * np.uint64(GAMMA)
    for shift, multiplier in MIXERS:
        state = (state ^ state >> np.uint64(shift)) * np.uint64(multiplier)
    return state ^ state >> np.uint64(LAST_SHIFT)


def _distinct(digests: Words) -> tuple[Ints, Ints]:
    """One place that has each, and which of those each place is like."""
    _, examples, which = np.unique(digests, return_index=True, return_inverse=True)
    return examples, which


class Layout:
    def __init__(self, graph: Graph) -> None:
        states, edges = graph.states, graph.edges
        self._kind, self._added = states["kind"].copy(), states["added"].copy()
        self._cuts, self._targets = edges["cut"].copy(), edges["target"].astype(int)
        # A roll's first edges may be so unlikely that no word takes them.
        first, end = states["first"], states["first"] + states["edges"]
        untaken = np.concatenate([[0], (self._cuts < 0).cumsum()])
        self._first = first + untaken[end] - untaken[first]
        self._edges = end - self._first
        self._rolls = (self._kind == ROLL) & (self._edges > 0)
        _, block, number = states["question"].T * self._rolls
        self._position = (
            block.astype(np.uint64) * A_BLOCK + (number // 2).astype(np.uint64) * A_PAIR
        )
        self._shift = 32 * (number % 2)
        self._order = np.unique(block, return_inverse=True)[1] * 2 * UNNAMED + number

    def has_ended(self, states: Ints) -> NDArray[np.bool_]:
        return (self._kind[states] == END) & (self._added[states] == 0)  # type: ignore[no-any-return]

    def _edges_of(self, states: Ints) -> Ints:
        counts = self._edges[states]
        starts: Ints = np.repeat(self._first[states] - counts.cumsum() + counts, counts)
        return starts + np.arange(len(starts))

    def table(self, room: int) -> tuple[NDArray[Any], NDArray[np.uint32], Ints]:
        """The rolls that every trial is given, their cuts, and the state for each number."""
        reached, chances = self._targets[:1], np.ones(1)
        questions, all_cuts = list[tuple[int, ...]](), list[int]()
        rolls = self._rolls & (self._added == 0)
        while (waiting := np.flatnonzero(rolls[reached])).size:
            states = reached[waiting]
            _, which = np.unique(self._order[states], return_inverse=True)
            common = np.flatnonzero(np.bincount(which, chances[waiting]) >= MIN_TABULATED)
            if not common.size:
                break
            waiting = waiting[which == common[0]]
            states, which = np.unique(reached[waiting], return_inverse=True)
            edges = self._edges_of(states)
            cuts = np.unique(self._cuts[edges])
            if len(reached) * len(cuts) > room or len(cuts) > MAX_CUTS:
                break
            keys = np.repeat(np.arange(len(states)), self._edges[states]) << 32 | self._cuts[edges]
            taken = edges[keys.searchsorted(np.arange(len(states))[:, None] << 32 | cuts)]
            onward = np.repeat(reached[:, None], len(cuts), axis=1)
            onward[waiting] = self._targets[taken][which]
            reached = onward.ravel()
            chances = np.outer(chances, np.diff(cuts, prepend=-1) / (TOP + 1)).ravel()
            if len(cuts) > 1:
                roll = self._position[states[0]], self._shift[states[0]]
                questions.append((*roll, len(all_cuts), len(cuts)))
                all_cuts += [*cuts, *[TOP] * lanes.CUTS_AT_ONCE]
        return np.array(questions, lanes.QUESTION), np.array(all_cuts, np.uint32), reached

    def course(self, reached: Ints) -> tuple[NDArray[Any], ...]:
        """A move for each edge, and then for each of these states. Tests are taken to fail, and a
        roll that leads only one way is not made."""
        targets = np.concatenate([self._targets, reached])
        added = self._added[targets]
        is_passed = (self._edges == 1) | (self._kind == TEST) & (self._edges > 0)
        passing = np.flatnonzero(is_passed[targets])
        for _ in range(lanes.MAX_STEPS):
            targets[passing] = self._targets[self._first[targets[passing]]]
            added[passing] += self._added[targets[passing]]
            if not (passing := passing[is_passed[targets[passing]]]).size:
                break

        expanded, before = np.flatnonzero(self._edges), np.zeros(len(targets), np.uint64)
        before[self._edges_of(expanded)] = self._position[expanded].repeat(self._edges[expanded])
        ticks = (added >> COUNTER_BITS * TICKS & COUNTER_MASK).astype(np.uint64)
        advance = ticks * A_TICK + self._position[targets] - before
        question_of, starts, cuts, guides = self._questions()
        question, shift = question_of[targets], self._shift[targets]
        digests = advance + _scrambled(added) * A_PAIR + _scrambled(question << 6 | shift)
        examples, which = _distinct(digests)
        steps, asked = np.zeros(len(examples), lanes.STEP), question[examples]
        steps["advance"], steps["added"] = advance[examples], added[examples]
        steps["shift"], steps["goes_on"] = shift[examples], asked > 0
        steps["cuts"], steps["guide"] = starts[asked], asked << lanes.GUIDE_BITS
        moves = np.zeros(len(targets), lanes.MOVE)
        moves["step"] = which
        ends = targets * (self._kind[targets] == END)
        moves["first"] = np.where(question, self._first[targets], ends)
        return steps, cuts, guides, moves

    def _questions(self) -> tuple[Ints, Ints, NDArray[np.uint32], NDArray[np.uint8]]:
        """Each distinct list of cuts is a question, and question 0 asks nothing. Gives each state's
        question, where each question's cuts start, the cuts, and the guides to them."""
        rolls, question_of = np.flatnonzero(self._rolls), np.zeros(len(self._kind), int)
        sums = np.concatenate([np.zeros(1, np.uint64), _scrambled(self._cuts).cumsum()])
        first, end = self._first[rolls], (self._first + self._edges)[rolls]
        examples, which = _distinct(sums[end] - sums[first])
        question_of[rolls] = which + 1
        lists = [np.array([TOP]), *(self._cuts[first[each] : end[each]] for each in examples)]
        bounds = np.arange(2**lanes.GUIDE_BITS + 1) << 32 - lanes.GUIDE_BITS
        low = np.array([cuts.searchsorted(bounds[:-1]) for cuts in lists])
        high = np.array([cuts.searchsorted(bounds[1:] - 1) for cuts in lists])
        is_sure = (low == high) & (low < lanes.UNSURE)
        guides = np.where(is_sure, low, np.minimum(low, lanes.UNSURE - 1) + lanes.UNSURE)
        starts, cuts = np.cumsum([0, *map(len, lists)]), np.concatenate(lists)
        return question_of, starts, cuts.astype(np.uint32), guides.astype(np.uint8).ravel()
