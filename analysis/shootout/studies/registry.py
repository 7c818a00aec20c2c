"""What a study declares, and the studies by name."""

from collections.abc import Callable, Mapping
from importlib import import_module
from typing import Any, NamedTuple

from shootout.catalogue.scenario import Scenario
from shootout.errors import unknown
from shootout.options import Option, offered
from shootout.registry import STUDIES
from shootout.results.metric import Metric
from shootout.results.result import Result
from shootout.runtime.job import Job
from shootout.studies.populations import TARGETS, Draw

Values = Mapping[str, Any]  # by option
Axes = Mapping[str, list[Any]]


class PlannedCase(NamedTuple):
    job: Job | None
    house_rules: tuple[str, ...] = ()
    columns: Values = {}  # what the study says about the case before it is run
    not_covered: str | None = None  # why it has no job
    system: str = ""

    def uncovered(self, why: str) -> "PlannedCase":
        return PlannedCase(None, (), self.columns, why, self.system)


def shooter_and_target(draw: Draw, scenario: Scenario, own: Values) -> tuple[Scenario, Values]:
    shooter, target = draw(scenario.shooter, 0), draw(scenario.target, TARGETS)
    return scenario._replace(shooter=shooter, target=target), own


class StudySpec(NamedTuple):
    result: type[Result]  # which declares the metrics
    plan: Callable[..., PlannedCase]  # of a translator, a scenario, and its own options by name
    measure: str  # the metric that analyses read, unless they are given another
    columns: Mapping[str, type] = {}  # that its plans give
    defaults: Values = {}  # for the options that all studies share
    headline: tuple[str, ...] = ()  # the measures that a sweep totals, if not those of every event
    analysis_trials: int = 10_000  # for each of the many cases of a scan or a ranking
    subject: str = "shooter"  # whose stats decide it most
    wearer: str = "target"  # of the option `armour`
    scene_keys: tuple[str, ...] = ("range_m", "stance")  # that a table has even if unstated
    # For `explain`: in each of a trial's fights, everyone's name.
    names: Callable[[Values], list[list[str]]] = lambda values: [["shooter", "target"]]
    # Puts one draw's characters in the places of populations.
    cast: Callable[[Draw, Scenario, Values], tuple[Scenario, Values]] = shooter_and_target
    implied: Callable[[Axes], Axes] = lambda axes: {}  # options that follow from the others
    needed_for: Callable[[str], Values] = lambda measure: {}  # options that a measure asks for

    @property
    def name(self) -> str:
        return self.result.study

    @property
    def offered(self) -> list[Option]:
        """The options of the table that it can use."""
        return offered(self.name)

    def metrics(self, axes: Axes) -> dict[str, Metric]:
        return self.result.metrics({name: values[0] for name, values in axes.items()})

    def headline_measures(self, options: Values) -> set[str]:
        events = (each for each in self.result.metrics(options).values() if each.is_chance)
        return set(self.headline or (each.measure for each in events))


def study_names() -> list[str]:
    return list(STUDIES)


def study_named(name: object) -> StudySpec:
    if (word := str(name).strip().lower()) not in STUDIES:
        raise unknown("study", name, STUDIES)
    study: StudySpec = import_module(STUDIES[word]).STUDY
    return study
