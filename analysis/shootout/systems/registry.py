"""The systems that can be asked for by name."""

from shootout.catalogue.stats import StatSpecs
from shootout.errors import unknown
from shootout.systems import asmrb, dkon, leadchrome
from shootout.systems.system import System

SYSTEMS: dict[str, System] = {
    module.SYSTEM.name: module.SYSTEM for module in (asmrb, leadchrome, dkon)
}


def find(name: str | System) -> System:
    if isinstance(name, System):
        return name
    for system in SYSTEMS.values():
        if str(name).strip().casefold() in (system.name, system.title.casefold()):
            return system
    raise unknown("system", name, SYSTEMS)


def specs(*others: System) -> StatSpecs:
    return {system.name: system.specs for system in (*SYSTEMS.values(), *others)}
