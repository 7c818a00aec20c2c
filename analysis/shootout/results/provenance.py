"""All that a stranger needs to re-run a result, and to know what it rests on. It is plain data."""

from collections.abc import Mapping
from typing import Any, NotRequired, TypedDict

FORMAT = 2  # in format 1, notes were sentences


class MeasureRange(TypedDict):
    top: NotRequired[int]  # in results of 0.2.0 and before, which counted higher values as this
    labels: list[str]


Measures = dict[str, dict[str, MeasureRange]]  # by system, then name


class SystemUsed(TypedDict):
    title: str
    credit: str
    variant: Mapping[str, Any] | None  # the recipe that makes it from its parent
    clock: dict[str, Any]
    switches: dict[str, Any]
    changed: dict[str, Any]  # the switches that are not at their defaults
    stats: dict[str, dict[str, dict[str, list[Any]]]]  # by entry type, entry, stat: value, source
    quirks: dict[str, dict[str, Any]]
    # Of its author's own code: the file or None, its digest, the options of its situation, and
    # whether its rules read the range
    origin: NotRequired[dict[str, Any]]


class Played(TypedDict):
    ways: dict[str, list[str]]  # by system: solved, learned, estimated, random or plain
    rival_gain: float  # the most that a rival who trained against learned play won besides


class Told(TypedDict):
    """How a finding's figures are put to a reader."""

    varied: list[str]
    times: int  # 100 for chances
    unit: str
    column: NotRequired[str]  # that holds the figure
    better: NotRequired[int]  # 1 if a higher figure ranks first, and -1 if a lower
    measures: NotRequired[dict[str, str]]  # if there are several: each one's name in words
    situations: NotRequired[str]  # in which a list's duels are fought
    whole: NotRequired[bool]  # the thing varied is a whole number
    die: NotRequired[bool]  # and it is the size of a die
    gear: NotRequired[str]  # what the fighters on a list have, in words
    left_out: NotRequired[list[str]]  # entries that have no part in some game's verdict
    unfinished: NotRequired[dict[str, float]]  # by system, the share of fights that never ended


class Provenance(TypedDict):
    shootout: str
    format: int
    study: str  # the function that made it
    exact: bool
    seed: int
    trials: int
    generator: str
    interval: str
    question: dict[str, Any]  # the arguments that make it again
    systems: dict[str, SystemUsed]
    entries: list[dict[str, Any]]
    settings: list[list[str]]
    measures: Measures
    notes: list[str]
    called: NotRequired[dict[str, str]]  # by entry, the other name that it was asked for by
    policies: NotRequired[dict[str, Any]]  # that good play learned, by a digest of what for
    reasons: NotRequired[dict[str, str]]  # the code of each sentence in `not_covered`
    cut_off: NotRequired[float]
    sweep: NotRequired[dict[str, Any]]
    # Of a finding
    method: NotRequired[str]
    house_rules: NotRequired[list[str]]
    caveats: NotRequired[list[str]]
    played: NotRequired[Played]
    told: NotRequired[Told]


def reason_code(provenance: Provenance, not_covered: str) -> str | None:
    return provenance.get("reasons", {}).get(not_covered)


def origins_of(made: Provenance) -> list[dict[str, Any]]:
    """For each system. It is empty unless that came from its author's own code."""
    return [each.get("origin", {}) for each in made["systems"].values()]


def situation_of(made: Provenance) -> list[str]:
    """The options that its games added."""
    return [name for origin in origins_of(made) for name in origin.get("situation", ())]


def has_range(made: Provenance) -> bool:
    """A designer's game may have no rule for it."""
    return any(origin.get("range", True) for origin in origins_of(made))


def has_guns(made: Provenance) -> bool:
    """In a designer's game, nothing is fired or reloaded."""
    return any(origin.get("guns", True) for origin in origins_of(made))


def has_deaths(made: Provenance) -> bool:
    """Nobody dies of fencing, and a wargame counts its losses in points."""
    return any(
        not (about["quirks"].keys() & {"no death", "no end"} or _can_tie(made, system))
        for system, about in made["systems"].items()
    )


def has_points(made: Provenance) -> bool:
    return any(_can_tie(made, system) for system in made["systems"])


def _can_tie(made: Provenance, system: str) -> bool:
    result = made["measures"].get(system, {}).get("result")
    return result is not None and "tie" in result["labels"]
