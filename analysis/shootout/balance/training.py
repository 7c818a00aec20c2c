"""Plays the cases of an analysis so that luck does not pass for a difference between them.

They share their dice, and their trials are counted in batches. Training has luck of its own, so it
is done several times over, and each time's policy plays its share of the batches. Within one time,
all of a game's cases start from the same policy.
"""

from collections.abc import Callable, Hashable, Sequence
from math import ceil
from typing import Any

from shootout.balance.endings import PatientEvaluator
from shootout.results.provenance import Provenance
from shootout.runtime.job import Job
from shootout.studies.coaching import MAX_DRAWS, Coach, usual_training
from shootout.studies.question import Run

TRAININGS, BATCHES = 4, 20
MAX_SAMPLED = 8  # jobs, on which a game's common policy is trained

Jobs = Sequence[Job]  # of one case: its job, or those of its draws of characters


class ListEvaluator(PatientEvaluator):
    """For the many duels of a list. They share a policy, if they are given one."""

    def __init__(self, how: Run, common: Any) -> None:
        super().__init__(how)
        self._common = common

    def policies(self, jobs: Jobs) -> list[list[Any]]:
        if self._common:
            jobs = [job._replace(policy=self._common) if _is_duel(job) else job for job in jobs]
        return super().policies(jobs)


def _is_duel(job: Job) -> bool:
    return job.wants_policy and not job.trial.is_passive  # type: ignore[attr-defined]


def common_policy(how: Run, sample: Jobs) -> Any:
    """One for all duels like these. There is none if each can be solved, or if the user asks for
    some training of each."""
    if how.training is not None or not (sample := [*filter(_is_duel, sample)]):
        return None
    first = Coach(how._replace(training=1, progress=False)).find([sample[:1]])[0]
    return None if first.played == "solved" else Coach(how).find([sample])[0]


class PairedEvaluator(PatientEvaluator):
    """A game whose options have priors fits its play to each case through them. In any other, or
    if it is told to `adapt`, each case trains on from the common policy."""

    batches = BATCHES
    adapting = 1 / 2  # the share of a whole training for which a case trains on

    def __init__(self, how: Run, measure: str | None, insist: bool, adapt: bool) -> None:
        super().__init__(how, measure, insist)
        self._adapt, self._coaches = adapt, list[Coach]()
        self._starts: dict[Hashable, list[Any]] = {}
        self._found: dict[Hashable, list[Any]] = {}

    def policies(self, jobs: Jobs) -> list[list[Any]]:
        return self._trained([[job] for job in jobs])

    def policies_of_draws(self, job_of: Callable[[int], Job | None]) -> list[Any]:
        if not ((first := job_of(0)) and first.wants_policy):
            return [None]
        draws = range(min(self.how.characters, MAX_DRAWS))
        return self._trained([[*filter(None, map(job_of, draws))]])[0]

    def record(self, provenance: Provenance) -> None:
        for coach in self._coaches:
            coach.record(provenance)
        super().record(provenance)

    def _trained(self, cases: Sequence[Jobs]) -> list[list[Any]]:
        keys: list[Hashable] = []
        games: dict[tuple[str, tuple[bool, ...]], dict[Hashable, Jobs]] = {}
        for jobs in cases:
            game = jobs[0].system.name, jobs[0].good_sides
            is_trained = jobs[0].wants_policy and self.how.training != 0
            keys.append((game, *(job.plan for job in jobs)) if is_trained else None)
            if is_trained and keys[-1] not in self._found:
                games.setdefault(game, {})[keys[-1]] = jobs
        for game, own in games.items():
            self._found.update(zip(own, self._train(game, [*own.values()]), strict=True))
        return [self._found.get(key, [None]) for key in keys]

    def _train(self, game: Hashable, cases: list[Jobs]) -> list[list[Any]]:
        """For each case, a policy from each training; or just one, if best play can be solved."""
        first = cases[0][0]
        trials = self.how.training or usual_training(0, first.system)
        if game not in self._starts:
            if first.has_few_states and not first.system.tactics and not cases[0][1:]:
                coach = self._coach(0, trials)
                if coach.find(cases[:1])[0].played == "solved":
                    return [[policy] for policy in coach.find(cases)]
            jobs = [job for each in cases for job in each]
            sample = jobs[:: ceil(len(jobs) / MAX_SAMPLED)]
            coaches = (self._coach(time, trials) for time in range(TRAININGS))
            self._starts[game] = [coach.find([sample])[0] for coach in coaches]
        if first.system.tactics and not self._adapt:
            return [self._starts[game]] * len(cases)
        starts, onward = enumerate(self._starts[game]), ceil(trials * self.adapting)
        found = [self._coach(time, onward).find(cases, start) for time, start in starts]
        return [[*each] for each in zip(*found, strict=True)]

    def _coach(self, time: int, trials: int) -> Coach:
        self._coaches.append(Coach(self.how._replace(seed=self.how.seed + time, training=trials)))
        return self._coaches[-1]
