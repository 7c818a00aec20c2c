"""How the cases of an analysis come by their policies.

Cases that are compared share their dice, and their trials are counted in batches. Training has luck
of its own, so it is done several times over, and each time's policy plays its share of the batches.
Within one time, all of a game's cases start from the same policy.
"""

from collections.abc import Callable, Hashable, Sequence
from math import ceil, inf, sqrt
from typing import Any

from shootout.balance.endings import PatientEvaluator, cut_short
from shootout.results.provenance import Provenance
from shootout.runtime.job import Job
from shootout.studies.case import Case, has_population
from shootout.studies.coaching import MAX_DRAWS, Coach, usual_training
from shootout.studies.question import Run

TRAININGS, BATCHES = 4, 20
MAX_SAMPLED = 8  # jobs, on which a game's common policy is trained
CASES_A_TRAINING = 4  # where all are practised, more get a longer one, by the root of their number
ONWARD = 1 / 4  # of a whole training. In a much shorter one, luck outweighs what is learned
FEW_CHOICES, COUNTED = 40, 20  # in a trial that is quick to learn from; over so many trials

Jobs = Sequence[Job]  # of one case: its job, or those of its draws of characters
Game = tuple[str, tuple[bool, ...]]  # a system, and which sides play it well


class CoachedEvaluator(PatientEvaluator):
    """For the many duels of a list. They share a policy, if they are given one."""

    def __init__(self, how: Run, common: Any) -> None:
        super().__init__(how._replace(exact=False, progress=False))
        self.common = common

    def policies(self, jobs: Jobs) -> list[list[Any]]:
        if self.common:
            jobs = [job._replace(policy=self.common) if _is_duel(job) else job for job in jobs]
        return super().policies(jobs)

    def policies_of_draws(self, job_of: Callable[[int], Job | None]) -> list[Any]:
        is_shared = self.common and (first := job_of(0)) and _is_duel(first)
        return [self.common] if is_shared else super().policies_of_draws(job_of)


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
    """Each case trains on from its game's common policy. It keeps that policy instead:

    - if the game's options have priors, which fit play to the case, and it `trusts_priors`;
    - if a trial has over `max_choices`, none of them secret, so that training is slow. Play
      against another kind of rival is always learned.
    """

    batches = BATCHES
    trusts_priors, max_choices = True, inf

    def __init__(self, how: Run, measure: str | None, insist: bool) -> None:
        super().__init__(how, measure, insist)
        self.too_long: dict[str, bool] = {}  # by system: have its trials too many choices?
        self._coaches: list[Coach] = []
        self._starts: dict[Game, list[Any]] = {}
        self._found: dict[Hashable, list[Any]] = {}

    def policies(self, jobs: Jobs) -> list[list[Any]]:
        return self._trained([[job] for job in jobs])

    def policies_of_draws(self, job_of: Callable[[int], Job | None]) -> list[Any]:
        if not ((first := job_of(0)) and first.wants_policy):
            return [None]
        draws = range(min(self.how.characters, MAX_DRAWS))
        return self._trained([[*filter(None, map(job_of, draws))]])[0]

    def practise(self, cases: Sequence[Case]) -> None:
        """Trains the common policies on every one of these, and not on a sample of what is played
        first. So no case is judged on less practice than another."""
        games: dict[Game, dict[Hashable, Job]] = {}
        for draw, case in enumerate(cases):
            job = cut_short(case).plan_one(self.how.seed, draw % self.how.characters).job
            if job and self._key([job]):
                games.setdefault(_game(job), {})[job.plan] = job
        for game, jobs in games.items():
            self._start(game, [*jobs.values()], max(sqrt(len(jobs) / CASES_A_TRAINING), 1))

    def lend(self, lender: Case, case: Case) -> None:
        """A case is to keep what another has learned, since the two hardly differ."""
        if not has_population(case.values) and (job := case.plan().job):
            policies = self._found.get(self._key([*filter(None, [lender.plan().job])]), [])
            if len(policies) == TRAININGS:  # a solution fits only its own case
                self._found[self._key([job])] = policies

    def record(self, provenance: Provenance) -> None:
        for coach in self._coaches:
            coach.record(provenance)
        super().record(provenance)

    def _key(self, jobs: Jobs) -> Hashable:
        """None, if they are not to be trained."""
        is_trained = jobs[0].wants_policy and self.how.training != 0
        return (_game(jobs[0]), *(job.plan for job in jobs)) if is_trained else None

    def _trained(self, cases: Sequence[Jobs]) -> list[list[Any]]:
        keys, games = [*map(self._key, cases)], dict[Game, dict[Hashable, Jobs]]()
        for key, jobs in zip(keys, cases, strict=True):
            if key and key not in self._found:
                games.setdefault(_game(jobs[0]), {})[key] = jobs
        for game, own in games.items():
            self._found.update(zip(own, self._train(game, [*own.values()]), strict=True))
        return [self._found.get(key, [None]) for key in keys]

    def _train(self, game: Game, cases: list[Jobs]) -> list[list[Any]]:
        """For each case, a policy from each training; or just one, if best play can be solved."""
        first = cases[0][0]
        # What both sides have learned together serves either alone.
        starts = self._starts.get(game) or self._starts.get((game[0], (True, True)))
        if not starts:
            if first.has_few_states and not first.system.tactics and not cases[0][1:]:
                coach = self._coach(0, first)
                if coach.find(cases[:1])[0].played == "solved":
                    return [[policy] for policy in coach.find(cases)]
            jobs = [job for each in cases for job in each]
            starts = self._start(game, jobs[:: ceil(len(jobs) / MAX_SAMPLED)])
        if first.system.tactics and self.trusts_priors:
            return [starts] * len(cases)
        if game in self._starts and self._is_too_long(first, starts[0]):
            return [starts] * len(cases)
        found = [
            self._coach(time, first, ONWARD).find(cases, start) for time, start in enumerate(starts)
        ]
        return [[*each] for each in zip(*found, strict=True)]

    def _start(self, game: Game, sample: Jobs, share: float = 1) -> list[Any]:
        coaches = (self._coach(time, sample[0], share) for time in range(TRAININGS))
        self._starts[game] = [coach.find([sample])[0] for coach in coaches]
        return self._starts[game]

    def _is_too_long(self, job: Job, policy: Any) -> bool:
        """A game's first case settles it. Where choices are secret, all that a change does may lie
        in how the other side answers it."""
        if self.max_choices == inf or (policy.rows["key"] & 1).any():
            return False
        if job.system.name not in self.too_long:
            player = policy.simulator(job, self.how.seed)
            choices = sum(1 for trial in range(COUNTED) for _ in player.picks(trial))
            self.too_long[job.system.name] = choices > self.max_choices * COUNTED
        return self.too_long[job.system.name]

    def _coach(self, time: int, job: Job, share: float = 1) -> Coach:
        """For so much of a whole training."""
        trials = ceil(share * (self.how.training or usual_training(0, job.system)))
        self._coaches.append(Coach(self.how._replace(seed=self.how.seed + time, training=trials)))
        return self._coaches[-1]


def _game(job: Job) -> Game:
    return job.system.name, job.good_sides
