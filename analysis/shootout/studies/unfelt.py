"""Finds what was asked for and changed nothing: each cell is planned again without it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from math import gcd, prod
from typing import Any

from shootout.catalogue import Armour, Catalogue, Entry, Weapon
from shootout.catalogue.names import listed
from shootout.catalogue.scenario import Scene
from shootout.engine import duel
from shootout.engine.translating import Translator
from shootout.errors import InputError, NotCovered
from shootout.results.tables import key_text
from shootout.studies.kinds import Kind, Planned
from shootout.studies.outranking import outranked_setting, undone
from shootout.studies.provenance import entries_in
from shootout.systems.system import System

Point = Mapping[str, Any]  # a value on each axis. That of "system" is a name
Space = Mapping[str, Sequence[Any]]  # each axis's values
Plan = Callable[[Point], Planned | NotCovered]

# A larger grid is sampled: one cell in twenty, within these bounds.
LEAST_TRIED, MOST_TRIED = 500, 5000
MOST_VALUES = 12  # a longer axis is judged only as a whole, since stats move in steps
# No weapon is the neutral one, so a weapon is held against one that no system covers.
NO_WEAPON = Weapon(name="no weapon", kind="laser")


def usual_values(kind: Kind, catalogue: Catalogue) -> dict[str, Any]:
    """For each option, the value that asks for nothing."""
    average = catalogue.fighter("average")
    own = {
        name: None if option.default is None else option.read(option.default, name, catalogue)[0]
        for name, option in kind.options.items()
    }
    roles = {"weapon": NO_WEAPON, "armour": (catalogue.armour("none"),)}
    return roles | {"target": average, "shooter": average} | Scene._field_defaults | own


@dataclass(frozen=True)
class Inquiry:
    """The cells of a study or a sweep. Its methods give the notes."""

    spaces: Sequence[Space]
    systems: Sequence[System]
    stats: str
    find_weapon: Callable[[str], Weapon]
    planner: Callable[["Inquiry"], Plan]
    key: Callable[[Any], Any]  # an axis's value as plain data

    def translators(self) -> list[Translator]:
        return [Translator(system, self.stats, self.find_weapon) for system in self.systems]

    def of_axis(self, name: str, values: Sequence[Any], usual: Any) -> str:
        """Values are held against the usual one, or else against the first of several."""
        key, plan = self.key, self.planner(self)
        alone = len(values) == 1 or name == "weapon"
        base = usual if alone else next((each for each in values if each == usual), values[0])

        def scope(wanted: Callable[[Any], bool]) -> str:
            spaces = self._where(name, wanted)
            return _unchanged(spaces, plan, lambda point: plan({**point, name: base}))

        others = [value for value in values if value != base]
        if others and (where := scope(lambda value: value != base and key(value) is not None)):
            if name == "weapon":
                return f"The choice of weapon changes no figure {where}: nobody uses it."
        elif name != "weapon" and 1 < len(others) <= MOST_VALUES:
            found = [(value, scope(partial(_equal, value))) for value in others]
            others = [value for value, where in found if where]
            where = max(where for _, where in found)
        else:
            return ""
        if not others:
            return ""
        if key(base) is False:
            return f"The option {name} changes no figure {where}."
        given = listed(_text(key(value)) for value in others)
        instead = "without it" if key(base) is None else f"with {_text(key(base))}"
        return f"{name} = {given} changes no figure {where}: each is the same as {instead}."

    def of_setting(self, catalogue: Catalogue, name: str, path: str, value: str) -> str:
        swaps = undone(catalogue, name, path)

        def reached(held: Any) -> bool:
            entries = list(entries_in([held]))
            rated = (e.rated_against for e in entries if isinstance(e, Armour) and e.rated_against)
            return any(entry in swaps for entry in (*entries, *map(self.find_weapon, rated)))

        find = self.find_weapon
        before = self.planner(replace(self, find_weapon=lambda name: _swapped(swaps, find(name))))
        spaces = [space for axis in self.spaces[0] for space in self._where(axis, reached)]
        if not spaces:  # the question has an entry of its own by that name
            return f"Setting {name}.{path} = {value} changes no figure here."
        where = _unchanged(
            spaces,
            self.planner(self),
            lambda point: before({axis: _swapped(swaps, each) for axis, each in point.items()}),
        )
        told = f"Setting {name}.{path} = {value} changes no figure {where}. " * bool(where)
        return (told + outranked_setting(self.translators(), catalogue, name, path)).strip()

    def of_rule(self, system: System, switch: str, usual: Any) -> str:
        if (value := getattr(system.rules, switch)) == usual:
            return ""
        before = self.planner(replace(self, systems=[system.with_switches({switch: usual})]))
        spaces = self._where("system", partial(_equal, system.name))
        where = _unchanged(spaces, self.planner(self), before)
        told = f"The rule {system.name}.{switch} = {key_text(value)} changes no figure {where}."
        return told * bool(where)

    def of_stats(self) -> str:
        if self.stats == "published":
            return ""
        before = self.planner(replace(self, stats="published"))
        where = _unchanged(self.spaces, self.planner(self), before)
        return f"Choosing stats by formula changes no figure {where}." * bool(where)

    def _where(self, axis: str, wanted: Callable[[Any], bool]) -> list[Space]:
        kept = ((space, [*filter(wanted, space[axis])]) for space in self.spaces)
        return [{**space, axis: values} for space, values in kept if values]


def _text(key: Any) -> str:
    return ", ".join(map(key_text, key)) if isinstance(key, list) else key_text(key)


def _equal(one: Any, other: Any) -> bool:
    return bool(one == other)


def _unchanged(spaces: Sequence[Space], asked: Plan, otherwise: Plan) -> str:
    """Where the two plans agree, in words. Empty if any cell differs, or none has figures."""
    sizes = [prod(map(len, space.values())) for space in spaces]
    whole, agreed = sum(sizes), 0
    tries = min(max(whole // 20, LEAST_TRIED), MOST_TRIED)
    for space, size in zip(spaces, sizes, strict=True):
        for point in _scattered(space, size, min(size, -(-tries * size // whole))):
            # A cell that is not covered has no figure, and gives its own reason.
            if (played := _played(asked, point)) is not None:
                if played != _played(otherwise, point):
                    return ""
                agreed += 1
    return ("here" if whole <= tries else f"in a sample of {agreed:,} cells") * bool(agreed)


def _scattered(space: Space, size: int, number: int) -> Iterator[Point]:
    """In golden-ratio steps, so that a difference anywhere is met soon, and no cell twice."""
    stride = size * 618_034 // 1_000_000
    while gcd(stride, size) != 1:
        stride += 1
    for step in range(number):
        place, point = step * stride % size, {}
        for axis, values in space.items():
            place, index = divmod(place, len(values))
            point[axis] = values[index]
        yield point


def _played(plan: Plan, point: Point) -> object:
    """All that decides the cell's figures, or None if it has none."""
    try:
        planned = plan(point)
    except (InputError, NotCovered):
        return None
    if isinstance(planned, NotCovered):
        return None
    job, _, columns = planned
    attacks, course = list(zip(job.cells, job.terms, strict=True)), job.plan
    if isinstance(course, duel.Plan):  # fighters who differ only in name may not share a cell
        named = *course.own, *course.versus
        attacks = [attacks[index] for index in named] + attacks[max(named) + 1 :]
        course = course._replace(own=(), versus=())
    return job.system.hooks, attacks, course, columns


def _swapped(swaps: Mapping[Entry, Entry], value: Any) -> Any:
    if isinstance(value, tuple):
        make = getattr(value, "_make", type(value))
        return make(_swapped(swaps, each) for each in value)
    return swaps.get(value, value) if isinstance(value, Entry) else value
