"""The options that studies share, and the forms in which they may be given."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, TypeAlias, TypedDict, TypeVar

import numpy as np

from shootout.catalogue import (
    Armour,
    Catalogue,
    Entry,
    Fighter,
    Spec,
    Weapon,
    checked,
)
from shootout.catalogue.scenario import SCENE_SPECS, Scene
from shootout.errors import InputError
from shootout.systems.system import System

T = TypeVar("T")
Several: TypeAlias = T | Sequence[T]
Settings: TypeAlias = Mapping[str, Any] | Several[str]  # {"a.b": 1}, or "a.b=1"

RUN_SPECS = {
    "stats": Spec("Which stats to prefer", str, words=("published", "formula")),
    "exact": Spec("Solve exactly", bool),
    "trials": Spec("Trials in each cell", int, 1, 10**13),
    "seed": Spec("Seed", int, 0, 2**53),
    "threads": Spec("Threads", int, 1, 1024),
    "progress": Spec("Show progress", bool),
}
CARTRIDGES = "9mm Parabellum", ".44 Magnum", "5.56x45mm NATO", "7.62x39mm"


class Options(TypedDict, total=False):
    """Names may be "all", "kind:rifle" or "mine". Armour may be layers: "kevlar vest + helmet"."""

    weapon: Several[str | Weapon]
    armour: Several[str | Armour]
    armor: Several[str | Armour]
    target: Several[str | Fighter]
    shooter: Several[str | Fighter]
    system: Several[str | Path | System]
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
    confinement: Several[str]
    near_miss_m: Several[float | None]
    air: Several[str]
    shielding_kg_m2: Several[float]
    exposure_s: Several[float | None]
    watching: Several[bool]
    catalogue: Any  # files, DataFrames and entries
    column: Settings
    unit: Settings
    stats: str
    set: Settings
    rule: Settings
    exact: bool
    trials: int
    seed: int
    threads: int
    progress: bool


def usual(catalogue: Catalogue) -> dict[str, Any]:
    """Who and what a question is about, unless it says. Who brings weapons means to try them."""
    brought = any(entry_type == "weapon" for entry_type, _ in catalogue.mine)
    return {
        "weapon": "mine" if brought else CARTRIDGES,
        "armour": ("none", "kevlar vest"),
        "target": "average",
        "shooter": "average",
    }


def stated(options: Mapping[str, Any]) -> dict[str, Any]:
    return {name.replace("armor", "armour"): v for name, v in options.items() if v is not None}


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
    found: dict[str, Any] = {}
    for name, _, value in pairs:
        if not name:
            raise InputError(f"{option} {value!r} has no value. Write {form}=VALUE.")
        if found.setdefault(name.strip(), value.strip()) != value.strip():
            raise InputError(f"{option} {name.strip()} is given two values. Keep one.")
    return found
