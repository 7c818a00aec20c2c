"""The systems that a question is asked of: by name, from a rules file, or as objects."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from shootout.catalogue.names import as_key, as_named
from shootout.catalogue.toml import read_toml
from shootout.errors import InputError, unknown
from shootout.game.building import key_of
from shootout.game.loading import at_second_hand, is_code, loaded
from shootout.game.system import System
from shootout.game.variants import PARTS, derive, stated
from shootout.results.tables import printable
from shootout.spelling import option_text
from shootout.studies.arguments import Settings, settings, several
from shootout.studies.upgrading import upgrade_rules
from shootout.systems import registry

KEYS = "parent", "name", "title", *PARTS


def variant(
    parent: str | System,
    name: str,
    *,
    title: str | None = None,
    switches: Mapping[str, Any] | None = None,
    dice: Mapping[str, str] | None = None,
    tables: Mapping[str, Mapping[Any, Any]] | None = None,
) -> System:
    """A system like `parent`, with other switches, dice or tables. Give it as a `system`.

    Args:
        parent: The system to start from.
        name: What results and options call the variant.
        title: What charts call it. Default: its name.
        switches: New values, by switch. `rules` lists them.
        dice: New dice, by the name of the roll. `template` shows those, and the tables.
        tables: New rows, by the name of the table.

    Example:
        >>> flat = variant("leadchrome", "flat", dice={"Task": "1d10"})
    """
    if as_key(str(name)) in registry.known():
        raise InputError(f"name: there is a system called {name!r} already. Choose another.")
    changes = {"switches": switches, "dice": dice, "tables": tables}
    base = system_for(parent) if is_code(parent) else registry.find(parent)
    return derive(base, key_of(str(name), "name"), str(title or name), changes)


def rebuilt(name: str, about: Mapping[str, Any], own: Sequence[System] = ()) -> System:
    """The system that a saved result or a Dask task names, given what it says `about` that. A
    variant is made from its recipe. A game is found by its digest, or else by its name."""
    recipe, origin = about.get("variant"), about.get("origin")
    needed, mine = recipe["parent"] if recipe else name, {each.name: each for each in own}
    known = registry.known() | mine
    if origin:
        same = [s for s in own if s.origin and s.origin.digest == origin["digest"]]
        if same and mine.get(needed) not in same:
            known[needed] = same[0] if same[0].name == needed else replace(same[0], name=needed)
        elif not same and name not in mine and (origin["file"] or needed not in known):
            raise InputError(_asking_for(needed, origin))
    if needed not in known:
        raise InputError(
            f"This needs the system {needed!r}, which is not part of Shootout. Install its "
            "author's package, or in Python pass the System itself as system=."
        )
    return derive(known[needed], name, recipe["title"], recipe) if recipe else known[name]


def _asking_for(name: str, origin: Mapping[str, Any]) -> str:
    if not origin["file"]:
        return (
            f"This needs {name!r}, a game from a notebook or a package. Install its author's "
            "package, or define it and pass it as system=."
        )
    return printable(
        f"This needs the game file {origin['file']}, whose digest is {origin['digest'][:12]}. It "
        "is code, so it runs only when you name it yourself. Get it from its author, read it, "
        f"and add {option_text('system', origin['file'])}."
    )


def system_for(given: str | Path | System, folder: Path = Path()) -> System:
    if isinstance(given, System):
        return registry.find(given)
    if is_code(given):
        return loaded(folder / Path(given).expanduser())
    if isinstance(given, Path) or str(given).lower().endswith(".toml"):
        return _read(folder / Path(given).expanduser())
    return registry.find(given)


def _read(path: Path) -> System:
    document = {as_key(key): value for key, value in read_toml(path, "rules").items()}
    try:
        for key in document:
            if key not in KEYS:
                raise InputError(f"{unknown('key', key, KEYS)} A switch goes under [switches].")
        if "parent" not in document:
            raise InputError('it names no parent. Start it with a line like parent = "leadchrome".')
        upgrade_rules(document, path)
        with at_second_hand():
            return variant(**{"name": path.stem, **document})
    except InputError as error:
        raise InputError("\n".join(f"{path}: {line}" for line in str(error).splitlines())) from None


def systems_for(given: Any, rule: Settings | None, folder: Path = Path()) -> list[System]:
    systems: dict[str, System] = {}
    for each in registry.SYSTEMS if given is None else several(given, "system"):
        every = (registry.SYSTEMS | registry.installed()).values() if each == "all" else None
        for system in every or [system_for(each, folder)]:
            first = systems.setdefault(system.name, system)
            if _identity(first) != _identity(system):
                raise InputError(f"Two different systems are named {system.name!r}. Rename one.")
    for path, value in settings(rule, "rule", "SYSTEM.SWITCH").items():
        name, _, switch = path.partition(".")
        if not switch:
            raise InputError(f"rule {path!r} names no system. Write SYSTEM.SWITCH=VALUE.")
        meant = systems.get(as_named(name, systems)) or registry.find(name)
        changed = meant.with_switches({switch: value})
        if changed.name not in systems:
            raise InputError(
                f"rule {path!r} is for a system that is left out. "
                f"Add it, or write {' or '.join(systems)} in its place."
            )
        systems[changed.name] = changed
    return list(systems.values())


def _identity(system: System) -> object:
    return system.hooks, system.origin, stated(system)
