"""A job as a chain of states, traced as far as enough chance reaches.

Chance is poured in at the first state and followed hand by hand. A state is traced when enough has
gathered there: for an exact result next to none, and for a simulation so much that trials will
pass it often enough to pay for the tracing.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from shootout.dice.word_layout import MOST_ROLLS
from shootout.engine import tracer
from shootout.engine.array_types import Records
from shootout.engine.attack import ATTACK
from shootout.engine.counting import Rows
from shootout.engine.job import Job
from shootout.engine.kernels.chain.flow import HELD, LOG, Flow, Graph, Trees, add_trees, pour
from shootout.engine.kernels.chain.interning import Interner, new_interner, rehash, unpack_all
from shootout.engine.kernels.chain.moves import STATE, SWAPS, Desk, trace_moves
from shootout.engine.kernels.linker import Linker
from shootout.engine.packing import Arrays, packed
from shootout.engine.states import (
    KINDS,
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


class Chain:
    def __init__(self, job: Job, linker: Linker, budget: Budget, exact: bool) -> None:
        self.job, self.schedule, self.limits = job, schedule(job), job.study.limits(job)
        self._linker, self._budget, self._exact = linker, budget, exact
        self.interner = new_interner(budget.states, budget.states * WORDS_A_STATE + 2**13)
        self._states = np.empty(budget.states, STATE)
        questions = 0 if exact else budget.paths // 2
        self.graph = Graph(
            self._states,
            np.empty(budget.paths, np.int32),
            np.empty(budget.paths),
            np.zeros(1, int),
            new_interner(questions, 4 * questions),
            np.empty(questions),
            *np.zeros((2, KINDS), int),
        )
        self._trees = self._room_for(NODES_AT_ONCE)
        self.hands = 0.0  # that a trial plays within the chain, on average
        self.endings = [np.zeros(0, LOG)]  # for each hand, the chance of each
        self._dice = np.zeros(1, tracer.DICE)
        self._totals, self._pools = tracer.chances_of_totals(job.terms), _pools(job)
        self._arrays, self._desk = self._set_up()
        self._trace_some(np.zeros(0, np.int32))

    @property
    def states(self) -> Records:
        return self._states[: self.interner.size[0]]

    @property
    def leaving(self) -> float:
        """The chance that a trial comes to a state that was not traced."""
        return float(1 - sum(some["chance"].sum() for some in self.endings))

    @property
    def recalls(self) -> bool:
        return bool(self._dice["recalls"])

    def boards(self, states: NDArray[np.int32]) -> NDArray[np.void]:
        boards = np.empty(len(states), board_type(self.job))
        self._linker.kernel(unpack_all)(self.interner, states, as_words(boards))
        return boards

    def rows(self, endings: NDArray[np.int32]) -> Rows:
        some = np.array_split(endings, 1 + len(endings) // 4096)  # whole boards are large
        return np.concatenate([self.boards(each)["row"].copy() for each in some])

    def stop_growing(self) -> None:
        """Free all but the states."""
        self.interner = self.interner._replace(slots=self.interner.slots[:0].copy())
        del self.graph, self._trees, self._desk

    def pour(self, least: float) -> None:
        """Follow every chance from `least` up. Past the budget, it raises TooManyPaths."""
        size, held = self._budget.states, np.zeros(1, HELD)
        queue, (stuck, ends) = np.empty(1 << size.bit_length(), np.int32), np.empty((2, size), "i4")
        # Within a game's attack, the first move's many paths say nothing of the later ones'.
        thrifty = not (self._exact or (self.job.system.game and self.job.study is ATTACK))
        rules = self.schedule, len(self.limits.firing), least, thrifty
        flow = Flow(held, queue, stuck, ends, np.empty(2 * size, LOG), *rules)
        self._states["pending"][0], queue[0], held["queued"], (so_far,) = 1, 0, 1, held
        while so_far["queued"]:
            wanted = queue[: self._linker.kernel(pour)(self.graph, flow)]
            self.endings.append(flow.log[: so_far["logged"]].copy())
            self.hands, so_far["logged"] = so_far["hands"], 0
            while len(wanted):
                # Some are traced first: a fresh target has far more paths than a wounded one.
                wanted = wanted[self._trace_some(wanted) :]
                if self._exact and self._likely_paths(wanted) > self._budget.paths:
                    raise TooManyPaths

    def _likely_paths(self, wanted: NDArray[np.int32]) -> float:
        """In all, once these states are traced too."""
        each = self.graph.paths / np.maximum(self.graph.traced, 1)
        return float(self.graph.paths.sum() + each[self._states["kind"][wanted]].sum())

    def _trace_some(self, wanted: NDArray[np.int32]) -> int:
        """Gives how many were traced. If none, it has made more room."""
        trees, left = self._trees, self._budget.paths - int(self.graph.paths.sum())
        nodes = trees.nodes[: 2 * max(left, 0) + tracer.MOST_DEPTH]
        trace = self._linker.kernel_for(self.job, trace_moves, SWAPS)
        done: int = trace(self._arrays, self._dice, self._desk, wanted, nodes, trees.ends)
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
        return done

    def _make_room(self, nodes: int) -> None:
        interner = self._with_slots(self.interner, 2 * VARIANTS)
        if interner is not self.interner:
            self.interner, self._desk = interner, self._desk._replace(interner=interner)
        elif nodes == len(self._trees.nodes) < MOST_NODES:
            self._trees = self._room_for(8 * nodes)
        else:
            raise TooManyPaths

    def _with_slots(self, interner: Interner, more: int) -> Interner:
        needed = 2 * int(interner.size[0] + more + 1)
        if needed < len(interner.slots):
            return interner
        slots = np.zeros(2 << needed.bit_length(), np.uint64)
        self._linker.kernel(rehash)(interner.slots, slots)
        return interner._replace(slots=slots)

    def _room_for(self, nodes: int) -> Trees:
        ends, answers = np.empty((2, nodes), np.int32)
        stack, edge_to = np.empty(tracer.MOST_DEPTH, int), np.empty(self._budget.states, np.int32)
        return Trees(np.empty(nodes, tracer.NODE), ends, np.empty(nodes), answers, stack, edge_to)

    def _set_up(self) -> tuple[Arrays, Desk]:
        job, board = self.job, np.zeros(1, board_type(self.job))
        spent = self._linker.once((job.system.hooks, job.system.rolls), spent_rolls, job.system)
        parts = (board[name] for name in ("bout", "roster", "fighters", "wound"))
        arrays = Arrays(packed(job.cells), packed(job.terms), packed([job.plan]), *parts)
        (words,), recalled = as_words(board), np.zeros(0, np.int32)
        # Its odds are not known, and it saves nothing in one hand or if the target fights back.
        if job.system.recalled and not self._exact and self.limits.last_attack_ends:
            recalled, self._dice["recalls"] = board["fighters"][job.system.recalled][0, 1], True
        return arrays, Desk(
            words,
            board["kind"],
            board["thrown"][0],
            board["row"][0],
            recalled,
            np.empty_like(words),
            masks(job, spent | self._exact),
            int(np.bitwise_or.reduce(self.schedule, None)),
            self.limits.attacks,
            self.interner,
            self._states,
        )


def _pools(job: Job) -> NDArray[np.uint64]:
    """By cell and roll, the upper part of the word that names a throw: see `course.NAMED`."""
    pools = np.zeros((len(job.terms), MOST_ROLLS), np.uint64)
    for row, terms in zip(pools, job.terms, strict=True):
        each = enumerate(zip(terms.numbers, terms.sides, strict=True))
        row[: len(terms.numbers)] = [
            sides % 2**16 << 48 | n << 32 | what << 24 for what, (n, sides) in each
        ]
    return pools
