"""What a study declares, and the studies by name."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from importlib import import_module
from typing import Any, NamedTuple

from shootout.catalogue.scenario import Scenario
from shootout.errors import unknown
from shootout.options import GENERAL, OPTIONS, Option
from shootout.registry import STUDIES
from shootout.results.metric import Metric
from shootout.results.result import Result
from shootout.runtime.job import Job
from shootout.studies.populations import TARGETS, Draw
from shootout.studies.telling import Ending, Rosters, as_measures, lone_pair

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


@dataclass(frozen=True, eq=False)
class StudySpec:
    result: type[Result]  # which declares the metrics
    plan: Callable[..., PlannedCase]  # of a translator, a scenario, and its own options by name
    measure: str  # the metric that analyses read, unless they are given another
    columns: Mapping[str, type] = field(default_factory=dict)  # that its plans give
    defaults: Values = field(default_factory=dict)  # for the options that all studies share
    # Beyond those of every study: options of the table, or new ones. `plan` gets them.
    takes: tuple[str | Option, ...] = ()
    refuses: tuple[str, ...] = ()  # options of every study that make no sense in this one
    is_one_attack: bool = False  # so its figures may be per hit
    headline: tuple[str, ...] = ()  # the measures that a sweep totals, if not those of every event
    analysis_trials: int = 10_000  # for each of the many cases of a scan or a ranking
    subject: str = "shooter"  # whose stats decide it most
    wearer: str = "target"  # of the option `armour`
    scene_keys: tuple[str, ...] = ("range_m", "stance")  # that a table has even if unstated
    # For `explain`: who is in each of a trial's fights, and the last line.
    rosters: Callable[[Scenario, Values], Rosters] = lone_pair
    ending: Callable[[Ending], str] = as_measures
    # Puts one draw's characters in the places of populations.
    cast: Callable[[Draw, Scenario, Values], tuple[Scenario, Values]] = shooter_and_target
    implied: Callable[[Axes], Axes] = lambda axes: {}  # options that follow from the others
    needed_for: Callable[[str], Values] = lambda measure: {}  # options that a measure asks for

    @property
    def name(self) -> str:
        return self.result.study

    @property
    def is_passive(self) -> bool:
        """The target never acts."""
        return self.result.words_class.is_passive

    @cached_property
    def own(self) -> dict[str, Option]:
        """The options that other studies may not have."""
        taken = (OPTIONS[each] if isinstance(each, str) else each for each in self.takes)
        return _in_order({each.name: each for each in taken})

    @cached_property
    def options(self) -> dict[str, Option]:
        return _in_order(GENERAL | self.own)

    @property
    def offered(self) -> list[Option]:
        """Those that its help lists."""
        return [each for name, each in self.options.items() if name not in self.refuses]

    def metrics(self, axes: Axes) -> dict[str, Metric]:
        return self.result.metrics({name: values[0] for name, values in axes.items()})

    def headline_measures(self, options: Values) -> set[str]:
        events = (each for each in self.result.metrics(options).values() if each.is_chance)
        return set(self.headline or (each.measure for each in events))


def _in_order(options: dict[str, Option]) -> dict[str, Option]:
    """As the table has them, which is the order of a result's columns."""
    return {name: options[name] for name in OPTIONS | options if name in options}


def study_names() -> list[str]:
    return list(STUDIES)


def study_named(name: object) -> StudySpec:
    if (word := str(name).strip().lower()) not in STUDIES:
        raise unknown("study", name, STUDIES)
    study: StudySpec = import_module(STUDIES[word]).STUDY
    return study
