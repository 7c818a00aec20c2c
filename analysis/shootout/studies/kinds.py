"""A kind of study: its own options, and how it turns a scenario into a job."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from shootout.catalogue import Catalogue, Spec, checked
from shootout.catalogue.scenario import Scenario
from shootout.engine.job import Job
from shootout.studies.options import several
from shootout.studies.populations import TARGETS, Draw

Cast = Callable[[Draw, Scenario, Mapping[str, Any]], tuple[Scenario, Mapping[str, Any]]]


class Planned(NamedTuple):
    job: Job
    house_rules: tuple[str, ...]
    columns: dict[str, Any]  # what the study says about the cell before it is run


CAVEATS = {"caveats": str}  # a column of every study


def caveat_column(names: Iterable[str]) -> dict[str, Any]:
    return {"caveats": "; ".join(dict.fromkeys(names))}


class Option(NamedTuple):
    default: Any
    read: Callable[[Any, str, Catalogue], list[Any]]  # what was given, as the values of an axis
    spec: Spec | None = None


def shooter_and_target(
    draw: Draw, scenario: Scenario, own: Mapping[str, Any]
) -> tuple[Scenario, Mapping[str, Any]]:
    shooter, target = draw(scenario.shooter, 0), draw(scenario.target, TARGETS)
    return scenario._replace(shooter=shooter, target=target), own


class Kind(NamedTuple):
    name: str
    plan: Callable[..., Planned]  # of a translator, a scenario, and the options as keywords
    options: Mapping[str, Option] = {}
    defaults: Mapping[str, Any] = {}  # for the options that all studies share
    columns: Mapping[str, type] = {}  # that its plans give
    headline: tuple[str, ...] = ()  # the measures whose chances a precision is about
    summarised: tuple[str, ...] = ()  # the measures that its result's frame is made from
    cast: Cast = shooter_and_target  # puts one draw's characters in the places of populations
    # The values of those options that follow from the others'.
    implied: Callable[[Mapping[str, list[Any]]], dict[str, list[Any]]] = lambda axes: {}


def plain(default: Any, spec: Spec) -> Option:
    def read(given: Any, name: str, catalogue: Catalogue) -> list[Any]:
        return list(dict.fromkeys(checked(spec, each, name) for each in several(given, name)))

    return Option(default, read, spec)
