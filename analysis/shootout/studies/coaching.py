"""Finds good play for jobs: solved where the states allow, and otherwise learned."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from hashlib import blake2b
from typing import Any

from shootout.game.system import System
from shootout.results.provenance import Provenance
from shootout.runtime import run
from shootout.runtime.job import Job
from shootout.studies.progress import progress
from shootout.studies.question import Run

MIN_TRAINING, MAX_TRAINING = 20_000, 100_000  # trials, unless they are stated
WITHOUT_PRIORS = 3  # times as many, for a game whose options have no worth to start from
MAX_DRAWS = 40  # of a population, on which its policy is trained
MAX_KEPT = 64

_kept: dict[tuple[str, type], Any] = {}  # the latest policies, by their digest and their rules
_given: dict[str, Any] = {}  # by digest, those of the result that is being run again


@contextmanager
def playing_by(made: Provenance) -> Iterator[None]:
    """So that a result is run again with the very policies that it holds."""
    if policies := made.get("policies"):
        from shootout.runtime.policy import Policy

        _given.update({key: Policy.from_plain(each) for key, each in policies.items()})
    try:
        yield
    finally:
        _given.clear()


def usual_training(trials: int, system: System) -> int:
    return min(max(trials, MIN_TRAINING), MAX_TRAINING) * (1 if system.tactics else WITHOUT_PRIORS)


class Coach:
    def __init__(self, how: Run, apart: bool = False) -> None:
        """If jobs are coached `apart`, no policy depends on which other jobs there are."""
        self._how, self._apart, self._policies = how, apart, dict[str, Any]()

    def __call__(self, jobs: Sequence[Job], start: Any = None) -> list[Job]:
        """With their policies. The earlier fights of a night are played as they are in the whole.
        Learning may `start` from the policy of a like job."""
        needy = [job for job in jobs if self._training(job) and not job.policy]
        if not needy:
            return [*jobs]
        whole = {
            each.likeness: job
            for job in sorted(needy, key=lambda job: len(job.stages))
            for each in ([job] if self._apart else [job, *job.stages])
        }
        distinct = [*{id(job): job for job in whole.values()}.values()]
        found = self.find([[each] for each in distinct], start)
        by_id = dict(zip(map(id, distinct), found, strict=True))
        policies = {likeness: by_id[id(job)] for likeness, job in whole.items()}
        return [job._replace(policy=policies.get(job.likeness, job.policy)) for job in jobs]

    def for_all(self, job_of: Callable[[int], Job | None]) -> Any:
        """One policy for the draws of a population, whichever of them are to be played."""
        if not ((first := job_of(0)) and self._training(first)):
            return None
        draws = range(min(self._how.characters, MAX_DRAWS))
        return self.find([[*filter(None, map(job_of, draws))]], None)[0]

    def record(self, made: Provenance) -> None:
        learned = {key: each for key, each in self._policies.items() if each.played == "learned"}
        if learned:
            plain = {key: learned[key].plain() for key in sorted(learned)}  # however threads ended
            made["policies"] = made.get("policies", {}) | plain

    def _training(self, job: Job) -> int:
        if not job.wants_policy:
            return 0
        usual = usual_training(self._how.trials, job.system)
        return usual if self._how.training is None else self._how.training

    def _digest(self, jobs: Sequence[Job], start: Any) -> str:
        rules = jobs[0].system.name, jobs[0].study.name
        course = self._how.seed, self._training(jobs[0]), start and start.plain()
        about = rules, course, [job.plan for job in jobs]
        return blake2b(repr(about).encode(), digest_size=8).hexdigest()

    def find(self, groups: Sequence[Sequence[Job]], start: Any = None) -> list[Any]:
        """A policy for each group of like jobs."""
        if not groups:
            return []
        from shootout.runtime.policy import Policy

        start, how = start if isinstance(start, Policy) else None, self._how
        threads = how.threads or run.cores()
        keys = [self._digest(each, start) for each in groups]
        found = {key: _given[key] for key in keys if key in _given}
        names = {key: (key, jobs[0].trial) for key, jobs in zip(keys, groups, strict=True)}
        found = {key: _kept[names[key]] for key in keys if names[key] in _kept} | found
        wanted = {key: jobs for key, jobs in zip(keys, groups, strict=True) if key not in found}

        def threads_each() -> int:
            return max(threads // (len(names) - len(found)), 1)

        def coach(key: str, stop: Any) -> Iterator[int]:
            jobs = wanted[key]
            course = self._training(jobs[0]), how.seed, stop, threads_each
            found[key] = yield from _good_play(jobs, start, *course)

        work = sum(self._training(jobs[0]) for jobs in wanted.values())
        with progress(work, "trials of training", how.progress and bool(work)) as advance:
            run.share_out(wanted, coach, threads, advance)
        self._policies |= found
        _kept.update({names[key]: found[key] for key in wanted})
        for name in [*_kept][:-MAX_KEPT]:
            del _kept[name]
        return [found[key] for key in keys]


def _good_play(
    jobs: Sequence[Job], start: Any, trials: int, seed: int, stop: Any, threads: Callable[[], int]
) -> Any:
    """Yields the trials as they are done, and returns the policy."""
    from shootout.runtime import graph, learning, solving
    from shootout.runtime.policy import UNTRAINED

    if len(jobs) == 1 and jobs[0].has_few_states and not jobs[0].system.tactics:
        with suppress(graph.TooManyStates):
            solution = solving.BestPlay(jobs[0], stop)
            yield trials
            return solution
    return (yield from learning.learn(jobs, start or UNTRAINED, trials, seed, stop, threads))
