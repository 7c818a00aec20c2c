"""Lays a graph's states out for the kernels that follow them: as a table, and as a course."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from shootout.compiler.primitives import GAMMA, STRIDES, WRAP
from shootout.runtime.graph import Graph
from shootout.runtime.kernels import lanes
from shootout.runtime.kernels.states import COUNTER_BITS, COUNTER_MASK
from shootout.runtime.trial import END, ROLL, TEST, TICKS

MIN_TABULATED = 0.04  # the share of trials that make a roll, for all to be given it
MAX_CUTS = 48  # of a roll in the table. A walk looks a word up, however many there are
TOP = 2**32 - 1
A_TICK, A_BLOCK, A_PAIR = (np.uint64(stride * GAMMA % WRAP) for stride in STRIDES)

Ints = NDArray[np.int64]
Words = NDArray[np.uint64]


def _scrambled(words: NDArray[Any]) -> Words:
    spread = (words.astype(np.uint64) + np.uint64(1)) * A_TICK
    return (spread ^ spread >> np.uint64(29)) * A_BLOCK


def _distinct(digests: Words) -> tuple[Ints, Ints]:
    """One place that has each, and which of those each place is like."""
    _, examples, which = np.unique(digests, return_index=True, return_inverse=True)
    return examples, which


class Layout:
    def __init__(self, graph: Graph) -> None:
        states, edges = graph.states, graph.edges
        self._kind, self._added = states["kind"].copy(), states["added"].copy()
        self._first, self._edges = states["first"].astype(int), states["edges"].astype(int)
        self._cuts, self._targets = edges["cut"].astype(int), edges["target"].astype(int)
        self._rolls = (self._kind == ROLL) & (self._edges > 0)
        _, block, number = states["question"].astype(np.uint64).T * self._rolls
        self._position = block * A_BLOCK + (number >> np.uint64(1)) * A_PAIR
        self._shift, self._order = 32 * (number.astype(int) & 1), block << np.uint64(41) | number

    def has_ended(self, states: Ints) -> NDArray[np.bool_]:
        return (self._kind[states] == END) & (self._added[states] == 0)  # type: ignore[no-any-return]

    def _edges_of(self, states: Ints) -> Ints:
        counts = self._edges[states]
        starts = self._first[states] - counts.cumsum() + counts
        return np.arange(counts.sum()) + np.repeat(starts, counts)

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
        """A move for each edge, and then for each of these states. Tests are taken to fail."""
        targets = np.concatenate([self._targets, reached])
        added, is_test = self._added[targets], (self._kind == TEST) & (self._edges > 0)
        for _ in range(lanes.MAX_STEPS):
            if not (tested := np.flatnonzero(is_test[targets])).size:
                break
            targets[tested] = self._targets[self._first[targets[tested]]]
            added[tested] += self._added[targets[tested]]

        expanded, before = np.flatnonzero(self._edges), np.zeros(len(targets), np.uint64)
        before[self._edges_of(expanded)] = np.repeat(
            self._position[expanded], self._edges[expanded]
        )
        ticks = (added >> COUNTER_BITS * TICKS & COUNTER_MASK).astype(np.uint64)
        advance = ticks * A_TICK + self._position[targets] - before
        question_of, starts, cuts, guides = self._questions()
        question, shift = question_of[targets], self._shift[targets]
        examples, which = _distinct(
            advance + _scrambled(added) * A_PAIR + _scrambled(question << 6 | shift)
        )
        steps, asked = np.zeros(len(examples), lanes.STEP), question[examples]
        steps["advance"], steps["added"], steps["shift"] = (
            advance[examples],
            added[examples],
            shift[examples],
        )
        steps["cuts"], steps["guide"], steps["goes_on"] = (
            starts[asked],
            asked << lanes.GUIDE_BITS,
            asked > 0,
        )
        moves = np.zeros(len(targets), lanes.MOVE)
        moves["step"] = which
        moves["first"] = np.where(
            question, self._first[targets], targets * (self._kind[targets] == END)
        )
        return steps, cuts, guides, moves

    def _questions(self) -> tuple[Ints, Ints, NDArray[np.uint32], NDArray[np.uint8]]:
        """Each distinct list of cuts is a question, and question 0 asks nothing. Gives each state's
        question, where each question's cuts start, the cuts, and the guides to them."""
        rolls, question_of = np.flatnonzero(self._rolls), np.zeros(len(self._kind), int)
        sums = np.concatenate([np.zeros(1, np.uint64), _scrambled(self._cuts).cumsum()])
        examples, which = _distinct(
            sums[(self._first + self._edges)[rolls]] - sums[self._first[rolls]]
        )
        question_of[rolls] = which + 1
        lists = [np.array([TOP])]
        lists += (
            self._cuts[self._first[state] :][: self._edges[state]] for state in rolls[examples]
        )
        firsts = np.arange(2**lanes.GUIDE_BITS + 1) << 32 - lanes.GUIDE_BITS
        low, high = (
            np.array([e.searchsorted(w) for e in lists]) for w in (firsts[:-1], firsts[1:] - 1)
        )
        is_sure = (low == high) & (low < lanes.UNSURE)
        guides = np.where(is_sure, low, np.minimum(low, lanes.UNSURE - 1) + lanes.UNSURE)
        starts = np.cumsum([0, *map(len, lists)])
        return (
            question_of,
            starts,
            np.concatenate(lists).astype(np.uint32),
            guides.astype(np.uint8).ravel(),
        )
