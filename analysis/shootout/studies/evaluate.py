"""Runs cases: exactly where that is asked for or cheap, and otherwise by rolling dice."""

import gc
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from hashlib import blake2b
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from shootout.combat.attack import is_single
from shootout.errors import InputError
from shootout.notes import as_note
from shootout.results.intervals import cut_off
from shootout.results.provenance import Provenance
from shootout.runtime import run
from shootout.runtime.counting import Counts
from shootout.runtime.job import Job
from shootout.spelling import how_to_simulate
from shootout.studies import exact
from shootout.studies.case import Case, Stretch, caveat_column, has_population
from shootout.studies.coaching import Coach
from shootout.studies.populations import drawing, pooled, stretches_by_draw
from shootout.studies.progress import progress
from shootout.studies.question import Run
from shootout.studies.registry import PlannedCase

DRAWS_AT_ONCE = 250  # a large duel's jobs take room
CHOICES = "the players' choices"  # the house rule that a population leans on


@contextmanager
def collecting_rarely() -> Iterator[None]:
    """Planning makes many small tuples and no cycles, and looking for those is slow."""
    usual = gc.get_threshold()
    gc.set_threshold(max(usual[0], 200_000))
    try:
        yield
    finally:
        if usual[0] < 200_000:  # else another caller raised it, and will put it back
            gc.set_threshold(*usual)


class Evaluation(NamedTuple):
    plan: PlannedCase
    counts: Counts | None = None
    trials: int = 0  # none if it was solved
    job: int = -1  # the same number for cases that the rules cannot tell apart
    batches: Sequence[Counts] = ()  # `counts`, split by trials or by draws of characters


class Evaluator:
    """It runs each distinct job once, however many cases and calls it turns up in.

    A case that is to be exact and cannot be is not covered, or if it must `insist` an error. So is
    one whose system lacks `measure`.
    """

    batches = 1  # in which a case's trials are counted

    def __init__(self, how: Run, measure: str | None = None, insist: bool = False) -> None:
        self.how, self._measure, self._insist = how, measure, insist
        self.jobs: list[Job] = []
        self.measures: set[str] = set()  # that any case has
        self.evaluations: dict[Hashable, Evaluation] = {}  # each distinct one
        self._numbers: dict[Hashable, int] = {}
        self._solved: exact.Solved = {}
        self._rolled: dict[tuple[int, Stretch], list[Counts]] = {}
        self.coach = Coach(how)
        self._tried: set[int] = set()
        self._given_up: set[tuple[str, int]] = set()

    @collecting_rarely()
    def __call__(self, cases: Iterable[Case]) -> list[Evaluation]:
        """Cases that come to the same thing get the same object, so a long list is light."""
        keys: list[Hashable] = []
        waiting: dict[Hashable, tuple[Hashable, PlannedCase, int, Stretch]] = {}
        drawn, solvable = {}, True
        for case in cases:
            solvable = self.how.exact or case.study.is_passive
            stretch = case.stretch or (0, self.how.trials)
            if has_population(case.values):
                drawn[key := object()] = case._replace(stretch=stretch)
            else:
                plan, number = self._numbered(self.plan(case))
                key = number, stretch, plan.house_rules, *plan[3:], *plan.columns.items()
                key = waiting.setdefault(key, (key, plan, number, stretch))[0]
            keys.append(key)
        if drawn and self.how.exact:
            raise InputError(
                f"A population is sampled, so it has no exact answer. {how_to_simulate()}."
            )
        wanted = dict.fromkeys((n, stretch) for *_, n, stretch in waiting.values() if n >= 0)
        if solvable and self.how.exact is not False:
            self._solve({n: self.jobs[n] for n, _ in wanted if n not in self._tried})
        self._roll([] if self.how.exact else list(wanted), drawn)
        self.evaluations |= {key: self._evaluation(*rest) for key, *rest in waiting.values()}  # type: ignore[arg-type]
        return [self.evaluations[key] for key in keys]

    def plan(self, case: Case, draw: int | None = None) -> PlannedCase:
        plan = case.plan(None if draw is None else drawing(case.translator, self.how.seed, draw))
        if plan.job and self._measure:
            self.measures.update(names := [measure.name for measure in plan.job.measures])
            if self._measure not in names:
                return plan.uncovered(f"no measure named {self._measure}")
        return plan

    def draws(self, case: Case) -> Iterator[tuple[PlannedCase, Stretch]]:
        """A plan for each draw of characters, and its share of the trials."""
        whole = case.stretch or (0, self.how.trials)
        for draw, stretch in stretches_by_draw(whole, self.how.characters):
            yield self.plan(case, draw), stretch

    def policies(self, jobs: Sequence[Job]) -> list[list[Any]]:
        """For each job, those that share its batches."""
        return [[job.policy] for job in self.coach(jobs)]

    def policies_of_draws(self, job_of: Callable[[int], Job | None]) -> list[Any]:
        return [self.coach.for_all(job_of)]

    @staticmethod
    def over(draws: Sequence[PlannedCase]) -> PlannedCase:
        """What is to be said of a case with a population, given each draw's plan."""
        caveats = (name for plan in draws for name in plan.columns.get("caveats", "").split("; "))
        columns = caveat_column(filter(None, caveats)) | {"characters": len(draws)}
        last = draws[-1]
        return last._replace(
            house_rules=(*last.house_rules, CHOICES), columns={**last.columns, **columns}
        )

    def record(self, made: Provenance) -> None:
        made.update(cut_off(self.lost()))  # type: ignore[typeddict-item]
        self.coach.record(made)
        if reasons := self.reasons():
            made["reasons"] = made.get("reasons", {}) | reasons

    def reasons(self) -> dict[str, str]:
        """The code of each reason that a case was not covered, by its sentence."""
        given = (each.plan.not_covered for each in self.evaluations.values())
        return {str(why): as_note(why).code for why in given if why}

    def lost(self) -> float:
        return exact.lost((self.jobs[number], counts) for number, counts in self._solved.items())

    def _numbered(self, plan: PlannedCase) -> tuple[PlannedCase, int]:
        if plan.job is None:
            return plan, -1
        number = self._number((plan.system, plan.job.likeness), plan.job)
        return plan._replace(job=self.jobs[number]), number

    def _number(self, key: Hashable, job: Job) -> int:
        if (number := self._numbers.setdefault(key, len(self.jobs))) == len(self.jobs):
            self.jobs.append(job)
        return number

    def _solve(self, jobs: exact.Jobs) -> None:
        how = self.how
        self._tried.update(jobs)
        with progress(len(jobs), "cells", how.progress) as advance:
            if how.exact:
                solve = exact.solve_all if self._insist else exact.solve
                self._solved |= solve(jobs, how, advance)
                return
            sure = {number: job for number, job in jobs.items() if is_single(job)}
            rest = {number: job for number, job in jobs.items() if number not in sure}
            self._solved |= exact.solve(sure, how, advance)
            self._solved |= exact.solve_cheap(rest, how, advance, self._given_up)

    def _roll(self, wanted: list[tuple[int, Stretch]], drawn: dict[object, Case]) -> None:
        how = self.how
        new = [(n, s) for n, s in wanted if s[1] and n not in self._solved]
        new = [each for each in new if each not in self._rolled]
        numbers = [*dict.fromkeys(number for number, _ in new)]
        policies = dict(zip(numbers, self.policies([self.jobs[n] for n in numbers]), strict=True))
        for number, (policy, *_) in policies.items():
            self.jobs[number] = self.jobs[number]._replace(policy=policy)
        spans = [
            run.Span(self.jobs[number]._replace(policy=policy), first + start, size)
            for number, (first, trials) in new
            for start, size, policy in self._split(trials, policies[number])
        ]
        work = sum(s.trials for s in spans) + sum(c.stretch[1] for c in drawn.values() if c.stretch)
        with progress(work, "trials", how.progress) as advance:
            counts = iter(
                run.simulate_spans(spans, how.seed, how.threads, advance) if spans else ()
            )
            self._rolled |= {(n, s): [*islice(counts, min(self.batches, s[1]))] for n, s in new}
            self.evaluations |= {key: self._drawn(case, advance) for key, case in drawn.items()}

    def _split(self, count: int, policies: Sequence[Any]) -> Iterator[tuple[int, int, Any]]:
        """Each batch of so many trials or draws: its first, its size and its policy."""
        parts = min(self.batches, count)
        for part in range(parts):
            first, end = count * part // parts, count * (part + 1) // parts
            yield first, end - first, policies[len(policies) * part // parts]

    def _evaluation(self, plan: PlannedCase, number: int, stretch: Stretch) -> Evaluation:
        if number in self._solved:
            return Evaluation(plan, self._solved[number], 0, number)
        if plan.job and self.how.exact:
            return Evaluation(plan.uncovered(exact.UNSOLVED))
        trials, plan = (stretch[1], plan._replace(job=self.jobs[number])) if plan.job else (0, plan)
        batches = self._rolled.get((number, stretch), [])
        return Evaluation(plan, _total(batches) if batches else None, trials, number, batches)

    def _drawn(self, case: Case, advance: exact.Advance) -> Evaluation:
        """One case's counts, over all its draws of characters."""
        draws, digest = self.draws(case), blake2b(case.system.encode())
        counts: list[Counts] = []
        trials: list[int] = []
        plans: list[PlannedCase] = []
        wanted = (case.stretch or (0, 0))[1]
        policies = self.policies_of_draws(lambda draw: self.plan(case, draw).job)
        parts = [*self._split(min(wanted, self.how.characters), policies)]
        players = (policy for _, size, policy in parts for _ in range(size))
        while some := list(islice(draws, DRAWS_AT_ONCE)):
            spans = []
            for plan, stretch in some:
                if plan.job is None:
                    advance(wanted - sum(trials))
                    return Evaluation(plan)
                spans.append(run.Span(job := plan.job._replace(policy=next(players)), *stretch))
                digest.update(repr(job.plan).encode())
                plans.append(plan._replace(job=None))
            counts += run.simulate_spans(spans, self.how.seed, self.how.threads, advance)
            trials += [span.trials for span in spans]
        if not trials:
            return Evaluation(self.plan(case, 0))
        whole, worth = pooled(counts, trials)
        plan = self.over(plans)
        plan = plan._replace(job=job, columns={**plan.columns, "effective_trials": worth})
        batches = [_total(counts[first : first + size]) for first, size, _ in parts]
        return Evaluation(plan, whole, sum(trials), self._number(digest.digest(), job), batches)


def _total(parts: Sequence[Counts]) -> Counts:
    return Counts.of(*map(np.concatenate, zip(*parts, strict=True))) if parts[1:] else parts[0]
