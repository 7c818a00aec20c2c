"""A question: the shared options, checked and resolved against the catalogue."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import product
from math import prod
from typing import Any

from shootout.catalogue import (
    Armour,
    Catalogue,
    Fighter,
    Weapon,
    checked,
)
from shootout.catalogue.scenario import SCENE_SPECS, Scenario, Scene, consistent
from shootout.engine.translating import Translator
from shootout.errors import InputError, unknown
from shootout.studies.choosing import chosen, layered
from shootout.studies.options import RUN_SPECS, Options, scene_values, stated, usual
from shootout.studies.rulesets import systems_for
from shootout.studies.sources import catalogue_for
from shootout.systems.system import System

MOST_CELLS = 250_000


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


def ask(
    options: Mapping[str, Any], others: Iterable[str] = (), warn: bool = True, /, **defaults: Any
) -> Question:
    for name in options:
        if name not in Options.__annotations__:
            raise unknown("option", name, [*Options.__annotations__, *others])
    given = defaults | stated(options)
    run = {
        name: checked(spec, given[name], name) for name, spec in RUN_SPECS.items() if name in given
    }
    systems = systems_for(given.get("system"), given.get("rule"))
    catalogue = catalogue_for(given | run, systems, warn)
    given = usual(catalogue) | given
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
