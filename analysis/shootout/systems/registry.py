"""The systems that can be asked for by name: the three books, stock Hero, and those installed."""

import logging
from functools import cache
from importlib.metadata import entry_points

from shootout.catalogue.names import as_key
from shootout.catalogue.stats import StatSpecs
from shootout.errors import InputError, unknown
from shootout.game.system import System
from shootout.systems import asmrb, dkon, leadchrome
from shootout.systems.asmrb.hero import HERO

ENTRY_POINTS = "shootout.systems"
SYSTEMS: dict[str, System] = {
    module.SYSTEM.name: module.SYSTEM for module in (asmrb, leadchrome, dkon)
}
SHIPPED = SYSTEMS | {HERO.name: HERO}


@cache
def installed() -> dict[str, System]:
    """Other packages' systems. One that is broken must not stop work with the rest."""
    found = {}
    for point in entry_points(group=ENTRY_POINTS):
        try:
            system = point.load()
            if system.name != point.name or system.name in SHIPPED:
                raise InputError("Give it and its entry point one name, that no other system has.")
            found[system.name] = system
        except Exception as error:
            logging.getLogger("shootout").warning(
                f"The installed system {point.name} ({point.value}) is left out: {error}"
            )
    return found


def known() -> dict[str, System]:
    return SHIPPED | installed()


def find(name: str | System) -> System:
    if isinstance(name, System):
        if name.origin and not hasattr(name, "parent") and known().get(name.name, name) is not name:
            where = name.origin.file or name.title
            raise InputError(
                f"{where}: there is a system called {name.name!r} already. Rename yours."
            )
        return name
    for system in known().values():
        if as_key(str(name)) in (as_key(system.name), as_key(system.title)):
            return system
    raise unknown("system", name, known())


def specs(*others: System) -> StatSpecs:
    """A variant has stats under its own name only in a question that asks for it."""
    return {each.name: each.specs for each in (*SYSTEMS.values(), *installed().values(), *others)}
