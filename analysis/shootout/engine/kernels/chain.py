"""A job as a chain of states, traced as far as enough chance reaches.

Chance is poured in at the first state and followed hand by hand. A state is traced when enough has
gathered there: for an exact result next to none, and for a simulation so much that trials will
pass it often enough to pay for the tracing.
"""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from shootout.dice.seating import MOST_ROLLS
from shootout.engine import tracer
from shootout.engine.counting import Rows
from shootout.engine.job import Job
from shootout.engine.kernels.flow import Graph, Trees, add_trees, push
from shootout.engine.kernels.linker import Linker
from shootout.engine.kernels.moves import STATE, SWAPS, UNTRACED, Bench, trace_moves
from shootout.engine.kernels.store import Store, new_store, rehash, unpack_all
from shootout.engine.packing import Arrays, packed
from shootout.engine.states import (
    ENDING,
    KINDS,
    LINK,
    VARIANTS,
    as_words,
    board_type,
    masks,
    schedule,
    spent_rolls,
)
from shootout.engine.tracer import TooManyPaths

WORDS_A_STATE = 24  # packed, on average
NODES_AT_ONCE = 2**14
MOST_NODES = 2**20  # of one move


class Budget(NamedTuple):
    states: int
    paths: int


class Hand(NamedTuple):
    """The trials that end in one hand."""

    counts: int  # of attacks and beats before it, in a study where all trials have the same
    endings: NDArray[np.int32]
    chances: NDArray[np.float64]


class Chain:
    def __init__(self, job: Job, linker: Linker, budget: Budget, exact: bool) -> None:
        self.job, self.schedule, self.limits = job, schedule(job), job.study.limits(job)
        self._linker, self._budget, self._exact = linker, budget, exact
        self.store = new_store(budget.states, budget.states * WORDS_A_STATE + 2**13)
        self._states = np.empty(budget.states, STATE)
        questions = 0 if exact else budget.paths // 2
        self.graph = Graph(
            self._states,
            np.empty(budget.paths, np.int32),
            np.empty(budget.paths),
            np.zeros(1, int),
            new_store(questions, 4 * questions),
            np.empty(questions),
        )
        self.paths = np.zeros(KINDS, int)  # traced, by the kind of state that they start from
        self.traced = np.zeros(KINDS, int)
        self.hands = 0.0  # that a trial plays within the chain, on average
        self._trees = self._room_for(NODES_AT_ONCE)
        self._queue = np.empty(1 << budget.states.bit_length(), np.int32)
        self._stuck = np.empty(budget.states, np.int32)
        self._dice = np.zeros(1, tracer.DICE)
        self._totals, self._pools = tracer.chances_of_totals(job.terms), _pools(job)
        self._arrays, self._bench = self._set_up()
        self._trace_some(np.zeros(0, np.int32))

    @property
    def states(self) -> Any:
        return self._states[: self.store.size[0]]

    def boards(self, states: NDArray[np.int32]) -> NDArray[np.void]:
        boards = np.empty(len(states), board_type(self.job))
        self._linker.kernel(unpack_all)(self.store, states, as_words(boards))
        return boards

    def rows(self, endings: NDArray[np.int32]) -> Rows:
        some = np.array_split(endings, 1 + len(endings) // 4096)  # whole boards are large
        return np.concatenate([self.boards(each)["row"].copy() for each in some])

    def stop_growing(self) -> None:
        """Free all but the states."""
        self.store = self.store._replace(slots=self.store.slots[:0].copy())
        del self.graph, self._trees, self._bench, self._queue, self._stuck, self._dice

    def pour(self, least: Callable[[], NDArray[np.float64]]) -> Iterator[Hand]:
        """`least` gives the chance for which each kind of state is worth tracing, and then the
        chance that is worth moving on. Past the budget, it raises TooManyPaths."""
        states, attackers = self._states, len(self.limits.firing)
        pending, links, counts = states["pending"], np.zeros(1, np.int32), 0
        pending[0] = 1
        for hand in range(attackers * self.limits.attacks + 1):
            variants = self.schedule[states["actor"][links], hand // attackers]
            firsts = states["onward"][links, variants]
            np.add.at(pending, firsts, pending[links])
            self.hands += pending[links].sum()
            pending[links], counts = 0, counts + int(states["added"][links[0]])
            ends = self._play_hand(np.unique(firsts), least)
            states["queued"][ends] = 0
            over = states["kind"][ends] == ENDING
            links, endings = ends[~over], ends[over]
            yield Hand(counts, endings, pending[endings])
            pending[endings] = 0
            if not len(links):
                return

    def _play_hand(self, going: Any, least: Callable[[], NDArray[np.float64]]) -> Any:
        """Gives the links and endings that chance reaches from these states."""
        states, ends, bars = self._states, [going[:0]], least()
        kinds = np.where(states["body"][going] == UNTRACED, states["kind"][going], KINDS)
        going = going[states["pending"][going] >= bars[kinds]]
        while len(going):
            self._queue[: len(going)] = going
            found = self._linker.kernel(push)(
                self.graph, self._queue, len(going), bars, self._stuck
            )
            stuck = self._stuck[:found]
            ended = states["kind"][stuck] >= LINK
            ends.append(stuck[ended])
            going = rest = stuck[~ended]
            while len(rest):
                rest = rest[self._trace_some(rest) :]
            bars = least() if len(going) else bars
        return np.concatenate(ends)

    def _trace_some(self, wanted: NDArray[np.int32]) -> int:
        """Gives how many were traced. If none, it has made more room."""
        trees, left = self._trees, self._budget.paths - self.paths.sum()
        nodes = trees.nodes[: 2 * left + tracer.MOST_DEPTH]
        trace = self._linker.kernel_for(self.job, trace_moves, SWAPS)
        done: int = trace(self._arrays, self._dice, self._bench, wanted, nodes, trees.ends)
        if not done:
            if len(wanted):
                self._make_room(len(nodes))
            return 0
        if not self._exact:
            questions = self._with_slots(self.graph.questions, trees.ends[done - 1] // 2)
            self.graph = self.graph._replace(questions=questions)
        add = self._linker.kernel(add_trees)
        if add(self.graph, trees, wanted[:done], self._totals, self._pools) < done:
            raise TooManyPaths
        kinds, sizes = self._states["kind"][wanted[:done]], trees.ends[:done].copy()
        sizes[1:] -= trees.ends[:done][:-1]
        self.paths += np.bincount(kinds, (sizes + 1) // 2, KINDS).astype(int)
        self.traced += np.bincount(kinds, minlength=KINDS)
        return done

    def _make_room(self, nodes: int) -> None:
        store = self._with_slots(self.store, 2 * VARIANTS)
        if store is not self.store:
            self.store, self._bench = store, self._bench._replace(store=store)
        elif nodes == len(self._trees.nodes) < MOST_NODES:
            self._trees = self._room_for(8 * nodes)
        else:
            raise TooManyPaths

    def _with_slots(self, store: Store, more: int) -> Store:
        needed = 2 * int(store.size[0] + more + 1)
        if needed < len(store.slots):
            return store
        slots = np.zeros(2 << needed.bit_length(), np.uint64)
        self._linker.kernel(rehash)(store.slots, slots)
        return store._replace(slots=slots)

    def _room_for(self, nodes: int) -> Trees:
        ends, answers = np.empty((2, nodes), np.int32)
        stack, edge_to = np.empty(tracer.MOST_DEPTH, int), np.empty(self._budget.states, np.int32)
        return Trees(np.empty(nodes, tracer.NODE), ends, np.empty(nodes), answers, stack, edge_to)

    def _set_up(self) -> tuple[Arrays, Bench]:
        job, board = self.job, np.zeros(1, board_type(self.job))
        spent = self._linker.once((job.system.hooks, job.system.rolls), spent_rolls, job.system)
        parts = (board[name] for name in ("bout", "roster", "fighters", "wound"))
        arrays = Arrays(packed(job.cells), packed(job.terms), packed([job.plan]), *parts)
        (words,) = as_words(board)
        return arrays, Bench(
            words,
            board["kind"],
            board["thrown"][0],
            board["row"][0],
            np.empty_like(words),
            masks(job, spent | self._exact),
            int(np.bitwise_or.reduce(self.schedule, None)),
            self.limits.attacks,
            self.store,
            self._states,
        )


def _pools(job: Job) -> NDArray[np.uint64]:
    """By cell and roll, the upper part of the word that names a throw: see `walk.THROW`."""
    pools = np.zeros((len(job.terms), MOST_ROLLS), np.uint64)
    for row, terms in zip(pools, job.terms, strict=True):
        each = enumerate(zip(terms.numbers, terms.sides, strict=True))
        row[: len(terms.numbers)] = [
            sides << 48 | n << 32 | what << 24 for what, (n, sides) in each
        ]
    return pools
