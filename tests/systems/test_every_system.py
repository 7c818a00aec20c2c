"""What must hold of all three systems and the shipped catalogue."""

import re
from functools import cache
from importlib import import_module
from inspect import getfile, isfunction
from pathlib import Path
from pkgutil import iter_modules

import pytest

import shootout as so
from shootout.audit.bench import Bench
from shootout.catalogue import conformed, load
from shootout.catalogue.scenario import Scenario, Scene
from shootout.combat.translating import Translator
from shootout.errors import NotCovered
from shootout.sweep import digests
from shootout.systems.registry import SYSTEMS, specs
from systems.playing import per_hit

CATALOGUE = load([], specs())
HOOKS = {"attack": ("hits", "wound"), "effects": ("measure",), "rounds": ()}
HOLLOW_POINT = so.Weapon(
    name="hollow point", construction="expanding", calibre_mm=9, mass_g=8, velocity_mps=360
)
SHOT = so.Weapon(
    name="shot", construction="shot", calibre_mm=8, mass_g=3, velocity_mps=400, projectiles=9
)
GIANT = so.Fighter(name="giant", mass_kg=800, stats={"asmrb": {"dcv_levels": 4}})
SCENARIOS = [
    ("10mm Auto", Scene(stance="aimed", cover="half")),
    ("Bulldog", Scene(aim_at="head", cover="most")),
    ("KPV", Scene(burst=10, arc_m=20, movement="walk")),
    (".50 BMG", Scene(burst=10)),
    ("7.62 AP", Scene()),
    ("sword", Scene(range_m=50)),
    ("bow", Scene()),
    (HOLLOW_POINT, Scene()),
    (SHOT, Scene(range_m=30)),
    ("00 buck", Scene(range_m=20)),
    ("9mm", Scene(range_m=5000)),
    ("birdshot", Scene()),
    ("AK-47", Scene(burst=5)),
]
HEAVY_SCENARIOS = [
    (so.Weapon(name="bomb", kind="explosive", explosive_kg=50), GIANT, Scene(cover="half")),
    ("M229", GIANT, Scene(cover="most")),
    ("grenade", GIANT, Scene(cover="half")),
    ("M388", GIANT, Scene(range_m=16)),
    ("artillery shell", GIANT, Scene()),
    ("90mm HEAP", "BMP", Scene()),
    ("MBB mine", GIANT, Scene()),
    (so.Weapon(name="beam", kind="laser", pulse_j=1e4), GIANT, Scene()),
    ("M388", GIANT, Scene(range_m=500)),
    ("M388", "BMP", Scene(range_m=500)),
    (
        so.Weapon(name="x-rays", kind="nuclear", stats={"asmrb": {"blast_dc": 9, "soft_dc": 40}}),
        GIANT,
        Scene(range_m=4),
    ),
]
SLOPED = so.Armour(name="sloped", slope_deg=60, stats={"asmrb": {"def": 9, "thermal_def": 5}})


def prepared(translator, scenario, in_duel=False):
    shooter = translator.role(scenario.shooter, (), scenario.scene)
    target = translator.role(scenario.target, scenario.armour, Scene())
    return *translator.translate(scenario, in_duel)[:2], shooter, target


def translations(system):
    """All that the engine gets from the system, in the scenarios above."""
    translator = Translator(system, "formula", CATALOGUE.weapon)
    person, giant = CATALOGUE.fighter("average"), GIANT
    worn = tuple(map(CATALOGUE.armour, ("vest", "NIJ I")))
    unlisted = Scenario(CATALOGUE.weapon("AK-74"), worn, person, person, Scene())
    published = Translator(system, "published", CATALOGUE.weapon)
    found = [translator.clock, prepared(published, unlisted)]
    for gun, scene in SCENARIOS:
        gun = CATALOGUE.weapon(gun) if isinstance(gun, str) else gun
        try:
            scenario = Scenario(
                gun, worn, giant if scene.cover == "most" else person, person, scene
            )
            found.append(prepared(translator, scenario, in_duel=True))
        except NotCovered:
            found.append(None)
    for gun, target, scene in HEAVY_SCENARIOS if system.annex else ():
        gun = CATALOGUE.weapon(gun) if isinstance(gun, str) else gun
        target = CATALOGUE.fighter(target) if isinstance(target, str) else target
        worn = SLOPED, *map(CATALOGUE.armour, ("fire suit", "fatigues"))
        scenario = Scenario(gun, worn, target, person, scene)
        found.append(prepared(translator.suited_to(scenario), scenario))
    return found


@cache
def usual(system, *rule):
    return translations(SYSTEMS[system].with_switches(dict(rule)))


@pytest.mark.parametrize(
    ("system", "switch"),
    [
        pytest.param(name, switch, id=f"{name}.{switch.name}")
        for name, system in SYSTEMS.items()
        for switch in system.rules.switches()
    ],
)
def test_every_switch_does_something(system, switch):
    setting = [("mode", "quick")] if switch.name.startswith("quick_") else []
    if (system, switch.name) == ("asmrb", "wounded_movement"):
        setting = [("impairment", True)]

    base, before = SYSTEMS[system], usual(system, *setting)

    def changes(value):
        return translations(base.with_switches({**dict(setting), switch.name: value})) != before

    spec = switch.spec
    assert not changes(switch.value)
    if spec.type in (bool, str):
        assert all(changes(value) for value in spec.words or (0, 1) if value != switch.value)
    else:
        assert [changes(spec.least), changes(spec.most)] != [False, False]


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_rules_read_all_that_is_prepared_for_them(system):
    table = Bench(system)
    folder = Path(getfile(type(table.shot))).parent
    source = "".join(path.read_text() for path in folder.glob("*.py"))
    assert {*table.shot._fields} <= {*re.findall(r"\b(?:shot|dice)\.(\w+)", source)}
    assert {*table.me._traits._fields} - {"acts_on"} <= {
        *re.findall(r"\b(?:me|foe|dice)\.(\w+)", source)
    }


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_folders_are_alike(system):
    package = f"shootout.systems.{system}"
    found = {each.name for each in iter_modules(import_module(package).__path__)}
    assert found >= {*HOOKS, "records", "stats", "switches", "preparing", "calculators"}
    for hook in filter(isfunction, SYSTEMS[system].hooks):
        home = next((name for name, hooks in HOOKS.items() if hook.__name__ in hooks), "rounds")
        assert hook.__module__ == f"{package}.{home}"


@pytest.mark.parametrize("part", ["calculators/ballistics.py", "heavy/attack.py"])
def test_a_sweep_notices_an_edit_in_a_subfolder(part, monkeypatch):
    before, read = digests.rules_digest(SYSTEMS["asmrb"]), Path.read_text
    monkeypatch.setattr(Path, "read_text", lambda p, *how: read(p, *how) + "#" * p.match(part))
    monkeypatch.setattr(digests, "SOURCE", digests.source_digest())  # as the next process would
    assert digests.rules_digest(SYSTEMS["asmrb"]) != before


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_docs_name_every_switch(system):
    pages = (Path(__file__).parents[2] / "docs").glob(f"{system}*.md")
    page = "".join(each.read_text() for each in pages)
    names = [switch.name for switch in SYSTEMS[system].rules.switches()]
    assert [name for name in names if f"`{name}`" not in page] == []


def test_shipped_stats_are_ones_that_the_systems_accept():
    for entry in (*CATALOGUE.weapons, *CATALOGUE.armours, *CATALOGUE.fighters):
        assert conformed(entry, specs()) == entry


def test_archaic_weapons_are_covered_in_every_system():
    frame = per_hit("all", weapon=["knife", "sword", "axe", "spear", "bow", "crossbow"]).frame
    assert len(frame) == 18
    assert (frame["p_harm"] > 0.5).all()
