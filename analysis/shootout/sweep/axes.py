"""An axis of a sweep: what it changes, and the values that it takes."""

from collections.abc import Container, Iterator, Mapping
from math import floor
from typing import Any, NamedTuple

import numpy as np

from shootout.catalogue import Catalogue, Entry, Spec, checked
from shootout.catalogue.names import folded
from shootout.errors import InputError, unknown
from shootout.game.system import System
from shootout.options import OPTIONS, Option
from shootout.studies.arguments import several
from shootout.studies.frames import plain_key
from shootout.studies.parameter import Parameter, parameter_named
from shootout.studies.populations import Population
from shootout.studies.question import read_values

MAX_VALUES = 100_000
RANGE_KEYS = "from", "to", "count", "step", "scale"
NUMBER = Spec("A number", float, -1e12, 1e12)
COUNT = Spec("How many values", int, 1, MAX_VALUES)
SCALE = Spec("Spacing", str, words=("linear", "log"))


class Choice(NamedTuple):
    key: Any  # plain data: what the store's column holds
    value: Any


Row = tuple[Choice, ...]  # one choice for each of a sweep's axes
ABSENT = Choice(None, None)  # on an axis of another system
CHOSEN = Choice("chosen", None)  # a stance that is left to the player


class Interval(NamedTuple):
    """Every number between two, for a sample to draw from."""

    least: float
    most: float
    log: bool
    whole: bool

    def at(self, share: float) -> Choice:
        least, most = (self.least - 0.5, self.most + 0.5) if self.whole else self[:2]
        number = least * (most / least) ** share if self.log else least + share * (most - least)
        number = floor(number + 0.5) if self.whole else float(f"{number:.6g}")
        number = type(number)(min(max(number, self.least), self.most))
        return Choice(number, number)


class Axis(NamedTuple):
    parameter: Parameter
    choices: tuple[Choice, ...]  # of an interval, its two ends
    interval: Interval | None = None

    def reaches(self, system: System) -> bool:
        """An axis of one system's stat or switch multiplies only that system's cells."""
        return self.parameter.system in (None, system.name)

    @property
    def is_switch(self) -> bool:
        return self.parameter.option is None

    @property
    def values(self) -> list[Any]:
        return [choice.value for choice in self.choices]

    def at(self, share: float) -> Choice:
        return (
            self.interval.at(share)
            if self.interval
            else self.choices[int(share * len(self.choices))]
        )


class Context(NamedTuple):
    options: Mapping[str, Option]
    parameters: Mapping[str, Parameter]
    catalogue: Catalogue
    systems: list[System]
    axes: dict[str, Axis]  # those read so far. An entry's stat is read after its entries
    sampled: bool
    stated: Container[str]  # the options that the file gives


def read_axis(name: str, given: Any, context: Context) -> Axis:
    parameter = parameter_named(name, context.parameters, "axis")
    if parameter.system not in (None, *(names := [system.name for system in context.systems])):
        raise InputError(
            f"{parameter.system} is left out of the system axis. "
            f"Add it there, or write {' or '.join(names)} in its place."
        )
    spec = parameter.spec
    if (spec.type is bool or (spec.type is str and spec.words)) and folded(str(given)) == "all":
        given = spec.words or (False, True)
    if not isinstance(given, Mapping):
        if isinstance(given, list) and len(given) > MAX_VALUES:
            raise InputError(f"an axis is limited to {MAX_VALUES:,} values.")
        distinct = {choice.key: choice for choice in choices_of(parameter, given, context)}
        return Axis(parameter, tuple(distinct.values()))

    stated = [given[end] for end in ("from", "to") if end in given]
    ends = choices_of(parameter, stated, context) if stated else []
    whole = all(isinstance(end.key, int) for end in ends)
    numbers = _numbers(given, whole, context.sampled and parameter.option != "sides")
    if any(type(end.key) not in (int, float) for end in ends):
        raise InputError("this axis does not take numbers. Give a list instead of a range.")
    if isinstance(numbers, Interval):
        return Axis(parameter, tuple(ends), numbers)
    if whole and any(number % 1 for number in numbers):
        raise InputError("this axis takes whole numbers. Give a whole step.")
    # What lies between two good ends is good, and checking each against an entry would be slow.
    values = dict.fromkeys(map(int if whole else float, numbers))
    return Axis(parameter, tuple(Choice(value, value) for value in values))


def choices_of(parameter: Parameter, given: Any, context: Context) -> list[Choice]:
    option, system, key = parameter.option, parameter.system, parameter.key
    if key is None:
        read = context.options[str(option)]
        values = read_values(read, given, context.catalogue, context.stated)
        return [Choice(None if read.is_one_list else plain_key(v), v) for v in values]
    values = several(given, key)
    if not parameter.of_entry:
        return [Choice(v, v) for v in (checked(parameter.spec, each, key) for each in values)]
    if not (entries := list(_entries(str(option), context))):
        raise InputError("the only armour is 'none', which no stat changes. Name an armour.")
    for entry in entries[1:]:  # each value on one entry, and the ends on them all
        for value in (values[0], values[-1]):
            parameter.revised(entry, value)
    changed = [parameter.revised(entries[0], value) for value in values]
    held = [e.stats[system][key].value if system else getattr(e, key) for e in changed]
    return [Choice(", ".join(v) if isinstance(v, tuple) else v, v) for v in held]


def _entries(option: str, context: Context) -> Iterator[Entry]:
    """Those that a stat axis changes: of layers the first, and never `none`."""
    for value in context.axes[option].values:
        if value is None:
            yield from _entries(OPTIONS[option].mirrors, context)
        elif isinstance(value, Population):
            yield context.catalogue.fighter("average")
        elif not isinstance(value, tuple):
            yield value
        elif value[0].covers:
            yield value[0]


def _numbers(given: Mapping[str, Any], whole: bool, sampled: bool) -> list[float] | Interval:
    for key in given:
        if key not in RANGE_KEYS:
            raise unknown("key of a range", key, RANGE_KEYS)
    if "from" not in given or "to" not in given or ("count" in given and "step" in given):
        raise InputError(
            "write a range as { from = 2, to = 200, count = 12 }, or with step for count."
        )
    least, most = (float(checked(NUMBER, given[end], end)) for end in ("from", "to"))
    log = checked(SCALE, given.get("scale", "linear"), "scale") == "log"
    if least > most:
        raise InputError(f"from ({least:g}) is above to ({most:g}). Swap them.")
    if log and (least <= 0 or "step" in given):
        raise InputError("a log scale needs from above 0, and a count rather than a step.")

    if "count" in given:
        count = int(checked(COUNT, given["count"], "count"))
        numbers = (np.geomspace if log else np.linspace)(least, most, count)
        return [round(number) if whole else float(f"{number:.6g}") for number in numbers]
    if sampled and "step" not in given:
        return Interval(least, most, log, whole)
    if "step" not in given and (log or not whole):
        raise InputError("this range needs a count or a step, unless the sweep is a sample.")
    step = float(checked(Spec("Step", float, 1e-9, 1e12), given.get("step", 1), "step"))
    steps = floor(round((most - least) / step, 9))
    if steps >= MAX_VALUES:
        raise InputError(f"an axis is limited to {MAX_VALUES:,} values. Take a larger step.")
    return [round(least + step * index, 9) for index in range(steps + 1)]
