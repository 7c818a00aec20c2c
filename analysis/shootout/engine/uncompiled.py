"""Traces single attacks in plain Python, so that a small question waits for no compiler."""

from threading import Lock
from typing import Any

import numpy as np

from shootout.engine import tracer
from shootout.engine.array_types import Records
from shootout.engine.counting import Counts, Rows, counted
from shootout.engine.job import Bout, Job, Member, rolls_of, step
from shootout.engine.linking import hook_swaps, link
from shootout.engine.packing import Arrays

MOST_PATHS = 5000


class Allowance:
    """The attacks that this process may yet trace uncompiled. After those it compiles, so however
    many questions follow, little time was wasted."""

    def __init__(self, attacks: int) -> None:
        self._attacks, self._lock = attacks, Lock()

    def take(self, attacks: int) -> bool:
        with self._lock:
            self._attacks -= attacks
            return self._attacks >= 0

    def forgo(self) -> None:
        self._attacks = 0


ALLOWANCE = Allowance(12)  # which take about as long as loading the compiled rules from the cache


def traced(job: Job) -> tuple[Records, Rows]:
    """The tree and its rows, as the compiled tracer gives them. Raises TooManyPaths."""
    system = job.system
    if not system.is_ours:
        raise tracer.TooManyPaths  # compiling checks a stranger's rules, and settles their types
    numbers = {what: index for index, what in enumerate(rolls_of(system))}
    swaps = {step: job.study.step, **hook_swaps(system), **numbers, **tracer.SWAPS}
    fighters = [system.condition() for _ in range(job.fighters)]
    roster = [Member() for _ in range(job.fighters)]
    held = Arrays(
        job.cells, job.terms, [job.plan], [Bout()], [roster], [fighters], [system.wound()]
    )
    # Python's own numbers, since NumPy's add truths otherwise than the compiler does.
    dice: dict[str, Any] = {
        name: np.zeros(tracer.DICE[name].shape, int).tolist() for name in tracer.DICE.fields or ()
    }
    dice["path"] = np.zeros(tracer.MOST_DEPTH, tracer.NODE)
    nodes = np.empty(2 * MOST_PATHS + tracer.MOST_DEPTH, tracer.NODE)
    rows = np.zeros((MOST_PATHS, len(job.measures)), np.int32)
    paths = link(tracer.trace, swaps).value(held, [dice], nodes, rows)
    return nodes[: 2 * paths - 1], rows[:paths]


def solve(job: Job) -> Counts:
    """The exact chance of each bin. Raises TooManyPaths."""
    nodes, rows = traced(job)
    reached = np.empty(len(nodes))
    tracer.weigh(nodes, tracer.chances_of_totals(job.terms), 0, len(nodes), reached)
    return counted(job, rows, reached[nodes["what"] == tracer.LEAF])
