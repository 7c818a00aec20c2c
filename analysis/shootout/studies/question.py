"""The options that studies share, checked and resolved against the catalogue."""

import logging
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from math import prod
from pathlib import Path
from typing import Any, TypeAlias, TypedDict, TypeVar

import numpy as np

from shootout.catalogue import (
    Armour,
    Catalogue,
    Entry,
    EntryType,
    Fighter,
    Spec,
    Weapon,
    checked,
    conformed,
    load,
)
from shootout.catalogue.scenario import SCENE_SPECS, Scenario, Scene, consistent
from shootout.engine.translating import Translator
from shootout.errors import InputError, unknown
from shootout.systems import registry
from shootout.systems.system import System

T = TypeVar("T")
Several: TypeAlias = T | Sequence[T]
Settings: TypeAlias = Mapping[str, Any] | Several[str]  # {"a.b": 1}, or "a.b=1"

MOST_CELLS = 250_000
RUN_SPECS = {
    "stats": Spec("Which stats to prefer", str, words=("published", "formula")),
    "exact": Spec("Solve exactly", bool),
    "trials": Spec("Trials in each cell", int, 1, 10**13),
    "seed": Spec("Seed", int, 0, 2**53),
    "threads": Spec("Threads", int, 1, 1024),
    "progress": Spec("Show progress", bool),
}
USUAL = {
    "weapon": ("9mm Parabellum", ".44 Magnum", "5.56x45mm NATO", "7.62x39mm"),
    "armour": ("none", "kevlar vest"),
}


class Options(TypedDict, total=False):
    """Names may be "all", "kind:rifle" or "mine". Armour may be layers: "kevlar vest + helmet"."""

    weapon: Several[str | Weapon]
    armour: Several[str | Armour]
    armor: Several[str | Armour]
    target: Several[str | Fighter]
    shooter: Several[str | Fighter]
    system: Several[str | System]
    range_m: Several[float]
    stance: Several[str]
    given_hit: bool
    hit_chance: Several[float]
    location: Several[str | None]
    aim_at: Several[str | None]
    burst: Several[int]
    double_fire: Several[bool]
    tracers: Several[bool]
    arc_m: Several[float]
    suppress: Several[bool]
    movement: Several[str]
    light: Several[str]
    cover: Several[str]
    dodge: Several[bool]
    target_speed_mps: Several[float]
    target_load_kg: Several[float]
    catalogue: Several[str | Path | Entry] | Catalogue
    stats: str
    set: Settings
    rule: Settings
    exact: bool
    trials: int
    seed: int
    threads: int
    progress: bool


@dataclass(frozen=True)
class Question:
    catalogue: Catalogue
    systems: list[System]
    weapons: list[Weapon]
    armours: list[tuple[Armour, ...]]
    targets: list[Fighter]
    shooters: list[Fighter]
    scene_axes: dict[str, list[Any]]
    stats: str = "published"
    exact: bool = False
    trials: int = 1_000_000
    seed: int = 1
    threads: int | None = None
    progress: bool = True

    def scenarios(self, cells_each: int = 1) -> Iterator[Scenario]:
        entries: tuple[list[Any], ...] = self.weapons, self.armours, self.targets, self.shooters
        size = (
            cells_each * len(self.systems) * prod(map(len, (*entries, *self.scene_axes.values())))
        )
        if size > MOST_CELLS:
            raise InputError(
                f"{size:,} cells is past the limit of {MOST_CELLS:,}. Run it as a sweep."
            )
        scenes = [
            consistent(Scene(**dict(zip(self.scene_axes, values, strict=True))))
            for values in product(*self.scene_axes.values())
        ]
        return map(Scenario._make, product(*entries, scenes))

    def translators(self) -> list[Translator]:
        return [Translator(system, self.stats, self.catalogue.weapon) for system in self.systems]


def ask(options: Mapping[str, Any], others: Iterable[str] = (), **defaults: Any) -> Question:
    for name in options:
        if name not in Options.__annotations__:
            raise unknown("option", name, [*Options.__annotations__, *others])
    stated = {name.replace("armor", "armour"): v for name, v in options.items() if v is not None}
    given = {**USUAL, "target": "average", "shooter": "average", **defaults, **stated}
    run = {
        name: checked(spec, given[name], name) for name, spec in RUN_SPECS.items() if name in given
    }
    systems = systems_for(given.get("system"), given.get("rule"))
    catalogue = catalogue_for(given.get("catalogue"), given.get("set"), systems)
    return Question(
        catalogue,
        systems,
        chosen(catalogue, "weapon", given["weapon"]),
        layered(catalogue, given["armour"]),
        chosen(catalogue, "fighter", given["target"]),
        chosen(catalogue, "fighter", given["shooter"]),
        {name: scene_values(name, given[name]) for name in SCENE_SPECS if name in given},
        **run,  # type: ignore[arg-type]
    )


def several(given: Any, what: str) -> list[Any]:
    if isinstance(given, str | bytes | Entry | Mapping) or not np.iterable(given):
        given = [given]
    values = [each.item() if isinstance(each, np.generic) else each for each in given]
    if not values:
        raise InputError(f"{what} is an empty list. Give at least one.")
    return values


def scene_values(name: str, given: Any) -> list[Any]:
    optional = Scene._field_defaults[name] is None
    values = [
        None if optional and value in (None, "any") else checked(SCENE_SPECS[name], value, name)
        for value in several(given, name)
    ]
    return list(dict.fromkeys(values))


def settings(given: Settings | None, option: str, form: str) -> dict[str, Any]:
    if isinstance(given, Mapping):
        return dict(given)
    pairs = [str(each).rpartition("=") for each in several(given, option)] if given else []
    for name, _, value in pairs:
        if not name:
            raise InputError(f"{option} {value!r} has no value. Write {form}=VALUE.")
    return {name.strip(): value.strip() for name, _, value in pairs}


def systems_for(names: Any, rule: Settings | None) -> list[System]:
    wanted = [] if names is None else several(names, "system")
    found = registry.SYSTEMS.values() if wanted in ([], ["all"]) else map(registry.find, wanted)
    systems = {system.name: system for system in found}
    for path, value in settings(rule, "rule", "SYSTEM.SWITCH").items():
        name, _, switch = path.partition(".")
        if not switch:
            raise InputError(f"rule {path!r} names no system. Write SYSTEM.SWITCH=VALUE.")
        changed = (systems.get(name) or registry.find(name)).with_switches({switch: value})
        if changed.name not in systems:
            raise InputError(
                f"rule {path!r} is for a system that is left out. Add it, or drop the rule."
            )
        systems[changed.name] = changed
    return list(systems.values())


def catalogue_for(given: Any, changes: Settings | None, systems: Sequence[System]) -> Catalogue:
    specs = registry.specs(*systems)
    if isinstance(given, Catalogue):
        catalogue = given
    else:
        sources = several(given, "catalogue") if given else []
        catalogue = load([each for each in sources if not isinstance(each, Entry)], specs)
        if entries := [each for each in sources if isinstance(each, Entry)]:
            catalogue = catalogue.adding(entries)
    for setting, value in settings(changes, "set", "NAME.SYSTEM.STAT").items():
        catalogue = catalogue.with_setting(setting, value, specs)
    for note in catalogue.notes:
        logging.getLogger("shootout").warning(note)
    return catalogue


def chosen(catalogue: Catalogue, entry_type: EntryType, given: Any) -> list[Any]:
    entries: dict[str, Entry] = {}
    for each in several(given, entry_type):
        if isinstance(each, Entry) and each.entry_type != entry_type:
            raise InputError(f"{each.name!r} is a {each.entry_type}, not a {entry_type}.")
        is_entry = isinstance(each, Entry)
        for entry in (
            [conformed(each, catalogue.specs)] if is_entry else catalogue.select(entry_type, [each])
        ):
            if entries.setdefault(entry.name, entry) != entry:
                raise InputError(
                    f"Two different {entry_type}s are named {entry.name!r}. Rename one."
                )
    return list(entries.values())


def layered(catalogue: Catalogue, given: Any) -> list[tuple[Armour, ...]]:
    """Each armour as its layers. A name that itself holds a plus sign is taken whole."""
    outfits: list[tuple[Armour, ...]] = []
    for each in several(given, "armour"):
        try:
            outfits += [(armour,) for armour in chosen(catalogue, "armour", each)]
        except InputError:
            if not isinstance(each, str) or "+" not in each:
                raise
            outfits.append(tuple(catalogue.armour(name.strip()) for name in each.split("+")))
    return list(dict.fromkeys(outfits))


def outfit_name(layers: Sequence[Armour]) -> str:
    return " + ".join(layer.name for layer in layers)
