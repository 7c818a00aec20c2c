"""The systems that a question is asked of."""

from pathlib import Path
from typing import Any

from shootout.errors import InputError
from shootout.studies.options import Settings, settings, several
from shootout.systems import registry
from shootout.systems.system import System


def systems_for(names: Any, rule: Settings | None, folder: Path = Path()) -> list[System]:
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
