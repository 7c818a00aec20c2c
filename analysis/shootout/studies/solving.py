"""Exact chances, for the cells that have few enough states."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from shootout.engine import run
from shootout.engine.attack import ATTACK, is_single
from shootout.engine.job import Job
from shootout.errors import InputError
from shootout.results.intervals import cut_off
from shootout.spelling import spelt
from shootout.studies.progress import progress
from shootout.studies.question import Question

UNSOLVED = "too many states to solve exactly, so simulate it"
A_TRY = 100_000  # trials that take about as long as a quick try at solving
SPARE = 5_000_000  # trials' worth of time that tries may add to a finding
TRIED_AT_ONCE = 4  # fixed, so that threads cannot change which cells are solved

_solved_before: ContextVar[frozenset[int] | None] = ContextVar("solved_before", default=None)


def solved(jobs: Sequence[Job], question: Question) -> dict[Job, run.Counts]:
    """Those that can be solved. There must be one."""
    with progress(len(jobs), "cells", question.progress) as advance:
        found = _solved(jobs, question, advance)
    if jobs and not found:
        raise too_many_states(jobs[0])
    return found


def lost(solutions: Mapping[Job, run.Counts]) -> float:
    """The most chance that any of these did not follow. Every measure lacks the same."""
    shares = (each.counts.sum() / len(job.measures) for job, each in solutions.items())
    return float(1 - min(shares, default=1))


def too_many_states(job: Job) -> InputError:
    if job.study == ATTACK:
        what, fewer = "An attack", ", as long bursts and shot can"
    else:
        what, fewer = f"This {job.study.name}", ""
    shorter = job.study != ATTACK and job.plan.max_attacks > 1
    lower = f", or lower {spelt('max_attacks')}" if shorter else ""
    return InputError(
        f"{what} in {job.system.name} has too many states to solve exactly{fewer}. "
        f"Drop {spelt('exact', True)} to simulate it{lower}."
    )


def refuse_exact(study: str, question: Question) -> None:
    if question.exact and study == "duel":
        raise InputError(
            "A duel has too many states to solve exactly, since both sides are wounded. "
            f"Drop {spelt('exact', True)} to simulate it."
        )


@contextmanager
def solving_as_in(provenance: Mapping[str, Any]) -> Iterator[None]:
    """Solve the cells that a saved finding solved, and no more: what is cheap changes from release
    to release, and a simulated figure is matched only by simulating it."""
    token = _solved_before.set(frozenset(provenance.get("solved_cells", ())))
    try:
        yield
    finally:
        _solved_before.reset(token)


class Solver:
    """Runs the cells of one finding. With `exact` None, single attacks are solved, the rest are
    solved where that is cheap, and what is left is simulated."""

    def __init__(self, question: Question, exact: bool | None) -> None:
        self._question, self._exact = question, exact
        self.counts: dict[Job, run.Counts] = {}
        self._solved: dict[Job, run.Counts] = {}
        self._cells: list[Job | None] = []
        self._given_up: set[tuple[str, int]] = set()

    def add(self, cells: Iterable[Job | None]) -> None:
        """Count these cells, given as their jobs. One that is not covered has None."""
        question, first = self._question, len(self._cells)
        self._cells += cells
        jobs = [job for job in dict.fromkeys(self._cells[first:]) if job and job not in self.counts]
        if self._exact is not False:
            with progress(len(jobs), "cells", question.progress) as advance:
                found = self._all(jobs, advance) if self._exact else self._some(jobs, advance)
            self._solved |= found
            self.counts |= found
        rest = [job for job in jobs if job not in self._solved]
        with progress(len(rest) * question.trials, "trials", question.progress) as advance:
            rolled = run.simulate(
                rest, question.trials, question.seed, question.threads, 0, advance
            )
        self.counts.update(zip(rest, rolled, strict=True))

    def trials(self, job: Job) -> int:
        return 0 if job in self._solved else self._question.trials

    def provenance(self) -> dict[str, Any]:
        """`solved_cells` are those that were a matter of choice, counted in the order run."""
        chosen = {job for job in self._solved if self._exact is None and not is_single(job)}
        cells = [place for place, job in enumerate(self._cells) if job in chosen] if chosen else []
        return ({"solved_cells": cells} if cells else {}) | cut_off(lost(self._solved))

    def _all(self, jobs: list[Job], advance: Callable[[int], object]) -> dict[Job, run.Counts]:
        """A failure is slow, so stop at the first, and look where it is likeliest."""
        found: dict[Job, run.Counts] = {}
        hard = sorted((job for job in jobs if not is_single(job)), key=_projectiles, reverse=True)
        threads = self._question.threads or run.cores()
        for batch in (*_batches(hard, threads), [*filter(is_single, jobs)]):
            found |= _solved(batch, self._question, advance)
            if failed := [job for job in batch if job not in found]:
                raise too_many_states(failed[0])
        return found

    def _some(self, jobs: list[Job], advance: Callable[[int], object]) -> dict[Job, run.Counts]:
        before = _solved_before.get()
        chosen = {job for place, job in enumerate(self._cells) if place in before} if before else ()
        sure = [job for job in jobs if is_single(job) or job in chosen]
        found = _solved(sure, self._question, advance)
        hard = [job for job in jobs if not is_single(job) and job.study.name != "duel"]
        untried = len(jobs) - len(sure)
        if before is None:
            for batch in self._worth_trying(hard):
                more = _solved(batch, self._question, advance, quick=True)
                found |= more
                untried -= len(batch)
                if 2 * len(more) < len(batch):  # a failed try is wasted, and like cells fare alike
                    self._given_up.add(_likeness(batch[0]))
        advance(untried)
        return found

    def _worth_trying(self, jobs: list[Job]) -> Iterator[list[Job]]:
        """Batches of like jobs, for as long as their sort is not given up."""
        alike = defaultdict(list)
        for job in jobs:
            alike[_likeness(job)].append(job)
        if len(jobs) * (A_TRY - self._question.trials) > SPARE:
            self._given_up.update(alike)
        for sort, group in alike.items():
            for batch in _batches(group, TRIED_AT_ONCE):
                if sort not in self._given_up:
                    yield batch


def _solved(
    jobs: Sequence[Job], question: Question, advance: Callable[[int], object], quick: bool = False
) -> dict[Job, run.Counts]:
    found = run.solve(jobs, question.threads, advance, quick=quick)
    return {job: counts for job, counts in zip(jobs, found, strict=True) if counts}


def _batches(jobs: list[Job], size: int) -> Iterator[list[Job]]:
    return (jobs[first : first + size] for first in range(0, len(jobs), size))


def _likeness(job: Job) -> tuple[str, int]:
    return job.system.name, _projectiles(job)


def _projectiles(job: Job) -> int:
    terms = job.terms[0]
    return terms.pattern * terms.rounds * terms.volleys
