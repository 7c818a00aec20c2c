"""An axis of a sweep: what it changes, and the values that it takes."""

from collections.abc import Callable, Mapping
from math import floor
from typing import Any, NamedTuple

import numpy as np

from shootout.catalogue import Catalogue, EntryType, Spec, checked, revised
from shootout.catalogue.entries import MODELS
from shootout.catalogue.fields import CONSTRUCTIONS, LIGHT
from shootout.catalogue.names import folded
from shootout.catalogue.revising import own_fields
from shootout.catalogue.scenario import SCENE_SPECS
from shootout.errors import InputError, unknown
from shootout.studies.cells import own_keys
from shootout.studies.choosing import chosen, layered, outfit_name
from shootout.studies.kinds import Kind
from shootout.studies.options import scene_values, several
from shootout.systems.system import System

MOST_VALUES = 100_000
ROLES: dict[str, EntryType] = {
    "weapon": "weapon",
    "armour": "armour",
    "target": "fighter",
    "shooter": "fighter",
}
RANGE_KEYS = "from", "to", "count", "step", "scale"
NUMBER = Spec("A number", float, -1e12, 1e12)
COUNT = Spec("How many values", int, 1, MOST_VALUES)
SCALE = Spec("Spacing", str, words=("linear", "log"))
WORDS = {
    "kind": Spec("A weapon's kind", str, words=LIGHT),
    "construction": Spec("A projectile's construction", str, words=CONSTRUCTIONS),
}


class Choice(NamedTuple):
    key: Any  # plain data: what the store's column holds
    value: Any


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
    name: str
    choices: tuple[Choice, ...]  # of an interval, its two ends
    interval: Interval | None = None
    system: str | None = None  # the only one whose cells it multiplies

    @property
    def is_switch(self) -> bool:
        return self.name.partition(".")[0] == self.system

    def at(self, share: float) -> Choice:
        return (
            self.interval.at(share)
            if self.interval
            else self.choices[int(share * len(self.choices))]
        )


class Context(NamedTuple):
    kind: Kind
    catalogue: Catalogue
    systems: Mapping[str, System]
    entries: Mapping[str, list[Any]]  # by role, once those axes are read
    sampled: bool


def read_axis(name: str, given: Any, context: Context) -> Axis:
    read, spec, system = _reader(name, context)
    if spec and spec.type in (bool, str) and isinstance(given, str) and folded(given) == "all":
        given = spec.words or (False, True)
    if not isinstance(given, Mapping):
        if isinstance(given, list) and len(given) > MOST_VALUES:
            raise InputError(f"an axis is limited to {MOST_VALUES:,} values.")
        choices = read(given)
        return Axis(name, tuple({choice.key: choice for choice in choices}.values()), None, system)

    ends = (
        read([given.get("from", given.get("to")), given.get("to", given.get("from"))])
        if {"from", "to"} & {*given}
        else []
    )
    whole = all(isinstance(end.key, int) for end in ends)
    numbers = _numbers(given, whole, context.sampled)
    if any(type(end.key) not in (int, float) for end in ends):
        raise InputError("this axis does not take numbers. Give a list instead of a range.")
    if isinstance(numbers, Interval):
        return Axis(name, tuple(ends), numbers, system)
    if whole and any(number % 1 for number in numbers):
        raise InputError("this axis takes whole numbers. Give a whole step.")
    # What lies between two good ends is good, and checking each against an entry would be slow.
    values = dict.fromkeys(map(int if whole else float, numbers))
    return Axis(name, tuple(_plain(list(values))), None, system)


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
    if steps >= MOST_VALUES:
        raise InputError(f"an axis is limited to {MOST_VALUES:,} values. Take a larger step.")
    return [round(least + step * index, 9) for index in range(steps + 1)]


Reader = Callable[[Any], list[Choice]]


def _reader(name: str, context: Context) -> tuple[Reader, Spec | None, str | None]:
    catalogue, (head, _, path) = context.catalogue, name.partition(".")
    if name == "armour":
        return (
            lambda given: [Choice(outfit_name(o), o) for o in layered(catalogue, given)],
            None,
            None,
        )
    if name in ROLES:
        return (
            lambda given: [Choice(e.name, e) for e in chosen(catalogue, ROLES[name], given)],
            None,
            None,
        )
    if name in SCENE_SPECS:
        return lambda given: _plain(scene_values(name, given)), SCENE_SPECS[name], None
    if name in context.kind.options:
        option = context.kind.options[name]

        def read(given: Any) -> list[Choice]:
            values = [None] if given is None else option.read(given, name, catalogue)
            return [Choice(own_keys({name: value}).get(name), value) for value in values]

        return read, option.spec, None
    if head in ROLES and path:
        return _stat_reader(head, path, context)
    specs = _switch_specs(context.systems[head]) if head in context.systems else {}
    if path in specs:
        spec = specs[path]
        return (
            lambda given: _plain([checked(spec, v, path) for v in several(given, name)]),
            spec,
            head,
        )
    if head in catalogue.specs and not specs:
        raise _left_out(head, context)
    raise unknown("axis", name, _known_axes(context))


def _stat_reader(role: str, path: str, context: Context) -> tuple[Reader, Spec | None, str | None]:
    (system, _, stat), specs = path.rpartition("."), context.catalogue.specs
    entries = context.entries[role]
    if not entries:
        raise InputError("the only armour is 'none', which no stat changes. Name an armour.")

    def read(given: Any) -> list[Choice]:
        values = several(given, path)
        for entry in entries[1:]:  # each value on one entry, and the ends on them all
            for value in (values[0], values[-1]):
                revised(entry, path, value, specs)
        changed = [revised(entries[0], path, value, specs) for value in values]
        held = [e.stats[system][stat].value if system else getattr(e, stat) for e in changed]
        return [Choice(", ".join(v) if isinstance(v, tuple) else v, v) for v in held]

    if system in specs and system not in context.systems:
        raise _left_out(system, context)
    spec = specs.get(system, {}).get(ROLES[role], {}).get(stat) if system else WORDS.get(stat)
    return read, spec, system or None


def _left_out(system: str, context: Context) -> InputError:
    return InputError(
        f"{system} is left out of the system axis. "
        f"Add it there, or write {' or '.join(context.systems)} in its place."
    )


def _plain(values: list[Any]) -> list[Choice]:
    return [Choice(value, value) for value in values]


def _switch_specs(system: System) -> dict[str, Spec]:
    return {switch.name: switch.spec for switch in system.rules.switches()}


def _known_axes(context: Context) -> list[str]:
    names = ["system", *ROLES, *SCENE_SPECS, *context.kind.options]
    for role, entry_type in ROLES.items():
        names += [f"{role}.{field}" for field in own_fields(MODELS[entry_type])]
    for name, system in context.systems.items():
        names += [f"{name}.{switch}" for switch in _switch_specs(system)]
        names += [f"{role}.{name}.{stat}" for role in ROLES for stat in system.specs[ROLES[role]]]
    return names
