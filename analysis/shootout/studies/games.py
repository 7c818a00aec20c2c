"""What a designer's own game changes in a question: its options, and who and what it is about."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from shootout.catalogue import Armour, Catalogue, Entry, Fighter, Weapon
from shootout.catalogue.names import folded
from shootout.catalogue.several import listed_weapons
from shootout.game.stated import DEFAULT_ARMOUR, DEFAULT_WEAPON
from shootout.game.system import System
from shootout.options import Option
from shootout.studies.arguments import several


def all_games(systems: Sequence[System]) -> bool:
    return not any(system.guns for system in systems)


def situation_options(systems: Sequence[System]) -> dict[str, Option]:
    """The fields of their classes Situation."""
    switches = (each for s in systems for each in s.rules.switches() if each.name in s.situation)
    return {
        name: Option(name, value, spec, opposite=f"no-{name.replace('_', '-')}")
        if spec.type is bool
        else Option(name, value, spec)
        for name, value, spec, _ in switches
    }


def with_default_gear(catalogue: Catalogue) -> Catalogue:
    """Entries that state nothing, and so have the defaults of a game's classes."""
    gear = Weapon(name=DEFAULT_WEAPON), Armour(name=DEFAULT_ARMOUR)
    lacking = [e for e in gear if folded(e.name) not in catalogue.shelves[e.entry_type].index]
    return replace(catalogue.indexing(lacking), mine=catalogue.mine)


def check_weapons(
    entries: Iterable[Entry], systems: Sequence[System], catalogue: Catalogue
) -> None:
    """Before play, when a fighter's line in their sheet is still known."""
    strict = any(system.hooks.reads_weapons for system in systems)
    for entry in dict.fromkeys(entries) if all_games(systems) else ():
        if isinstance(entry, Fighter):
            listed_weapons(entry, catalogue.weapon, strict, place=catalogue.place(entry))


def own_defaults(
    usual: dict[str, Any], systems: Sequence[System], catalogue: Catalogue
) -> dict[str, Any]:
    """Shootout's defaults are guns and vests. Games get their own gear, and keep their attack roll
    in the figures."""
    brought = {entry_type for entry_type, _ in catalogue.mine}
    own = {name: value for name, value in usual.items() if name != "given_hit"}
    if not any("range_m" in system.scene_rules for system in systems):
        own.pop("range_m", None)
    if own["weapon"] != "own":
        own["weapon"] = "mine" if "weapon" in brought else DEFAULT_WEAPON
    if "target_weapon" in own:
        own["target_weapon"] = DEFAULT_WEAPON
    if (worn := several(own["armour"], "armour")) not in (["none"], ["own"]):
        matters = any(system.specs["armour"] for system in systems)
        armoured = ["mine" if "armour" in brought else DEFAULT_ARMOUR] * matters
        own["armour"] = ["none"] * ("none" in worn or not matters) + armoured
    return own
