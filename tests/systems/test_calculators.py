"""What must hold of every public calculator."""

import re
from importlib import import_module
from inspect import isfunction, signature
from math import inf, nan
from pathlib import Path
from pkgutil import iter_modules

import numpy as np
import pytest

from shootout import InputError
from shootout.systems.asmrb.calculators import layers, nuclear, radiation, vehicles
from shootout.systems.leadchrome.calculators.characters import Character
from shootout.systems.registry import SYSTEMS

MODULES = {
    (system, found.name): import_module(f"{package.__name__}.{found.name}")
    for system in SYSTEMS
    for package in [import_module(f"shootout.systems.{system}.calculators")]
    for found in iter_modules(package.__path__)
}
FUNCTIONS = [
    pytest.param(function, id=f"{system}.{topic}.{name}")
    for (system, topic), module in MODULES.items()
    for name in module.__all__
    if isfunction(function := getattr(module, name))
]
# A fair value for each argument that 1 will not do for, by its name or by "function.name".
FAIR = {
    **{"sights": "scope", "procedure": "rifle", "layout": "car", "weapon_kg": 2, "classes": [6, 6]},
    **{"layers": [layers.Layer(12, 0)], "effects_at.core": nuclear.fission(1)},
    **{"rays": radiation.Rays(6, 6, 0), "damage": vehicles.Damage("major", "engine")},
    **{"character": Character(), "rolled_odds.stat": "nerve", "location": "skull"},
    **{"standing_chance.wound": "stunned", "treatment_chance.wound": "flesh wound"},
    **{"material": "wood", "load_out": "implant", "humanity_lost.dice": [3], "result": "coma"},
    **{"donor": "O-", "recipient": "A+", "home": "house", "diet": "daily", "kind": "rifle"},
}
MAY_BE_NONE = {"sights", "covers", "care"}  # "none" is one of their words
MAY_BE_NEGATIVE = {
    *("number", "core", "core_blast", "ocv", "luck", "piercing", "bought", "conditions", "total"),
    *("modifier", "modifiers", "employment", "recoil_min", "suspension_min", "solid_def"),
    *("reach_m.dc", "beam_at.dc", "scaled_def.defence"),
}


def fair_arguments(function):
    return {
        name: FAIR.get(f"{function.__name__}.{name}", FAIR.get(name, 1))
        for name, parameter in signature(function).parameters.items()
        if parameter.default is parameter.empty and parameter.kind != parameter.VAR_POSITIONAL
    }


def unfair_values(function, name, parameter):
    yield from (nan, inf, -inf, 1e300, "nonsense", object(), [nan])
    if parameter.default is not None and name not in MAY_BE_NONE:
        yield None
    if not {name, f"{function.__name__}.{name}"} & MAY_BE_NEGATIVE:
        yield -1
    if parameter.annotation is int:
        yield 1.5
    if parameter.annotation in (int, float):
        yield True


@pytest.mark.parametrize("function", FUNCTIONS)
def test_it_refuses_each_unfair_argument(function):
    fair, taken = fair_arguments(function), []
    function(**fair)
    for name, parameter in signature(function).parameters.items():
        for value in unfair_values(function, name, parameter):
            try:
                if parameter.kind == parameter.VAR_POSITIONAL:
                    function(*fair.values(), value)
                else:
                    function(**fair | {name: value})
            except InputError:
                continue
            taken.append((name, value))
    assert taken == []


@pytest.mark.parametrize("function", FUNCTIONS)
def test_it_takes_numpys_numbers(function):
    fair = fair_arguments(function)
    from_a_frame = {name: np.int64(v) if type(v) is int else v for name, v in fair.items()}
    assert repr(function(**from_a_frame)) == repr(function(**fair))


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_manual_lists_just_the_public_functions(system):
    pages = (Path(__file__).parents[2] / "docs").glob(f"{system}*.md")
    manual = "".join(page.read_text("utf-8") for page in pages)
    table = manual.partition("\n| Module | ")[2].partition("\n\n")[0]
    listed, topic = set(), ""
    for line in table.splitlines()[2:]:
        _, module, names, *_ = line.split("|")
        topic = module.strip(" `") or topic
        listed |= {(topic, name) for name in re.findall(r"`(\w+)`", names)}
    modules = {topic: module for (owner, topic), module in MODULES.items() if owner == system}
    assert listed == {(topic, name) for topic, module in modules.items() for name in module.__all__}
