"""A job: everything that decides the counts of one case, and nothing that does not."""

from collections.abc import Callable
from typing import Any, NamedTuple

from shootout.game.preparing import Measure
from shootout.game.system import System
from shootout.runtime.trial import Trial

PLAYS = "plain", "random", "good"
PLAIN, RANDOM_PLAY, GOOD = range(len(PLAYS))


class Study(NamedTuple):
    """A kind of trial."""

    name: str
    trial: type[Trial]
    measures: Callable[["Job"], tuple[Measure, ...]]
    # The jobs that are an earlier part of this one. Its row has their measures too, after its own.
    stages: Callable[["Job"], list["Job"]] | None = None


class Job(NamedTuple):
    system: System
    study: Study
    trial: type[Trial]
    plan: Any
    policy: Any = None  # how good play chooses, once it has been learned or solved

    @property
    def measures(self) -> tuple[Measure, ...]:
        return self.study.measures(self)

    @property
    def columns(self) -> int:
        return len(self.measures) * (1 + len(self.stages))

    @property
    def fighters(self) -> int:
        """In all its fights."""
        return sum(len(fight.roles) for fight in self.plan.fights)

    @property
    def has_few_states(self) -> bool:
        """Is there a fair chance of it?"""
        return self.fighters == 2 and not self.study.stages

    @property
    def good_sides(self) -> tuple[bool, ...]:
        """Does each side have choices, and make them as well as it can?"""
        return tuple(each == GOOD for each in self.plan.players)

    @property
    def wants_policy(self) -> bool:
        """Against a passive target, a game's own tactics need no more than their priors."""
        is_passive = self.trial.is_passive  # type: ignore[attr-defined]
        return any(self.good_sides) and not (is_passive and self.system.tactics)

    @property
    def stages(self) -> list["Job"]:
        return self.study.stages(self) if self.study.stages else []

    @property
    def likeness(self) -> tuple[Any, ...]:
        """Switches reach the rules as data, so where these are the same, the counts are too."""
        return self.study, self.trial.rules, self.plan, self.policy  # type: ignore[attr-defined]
