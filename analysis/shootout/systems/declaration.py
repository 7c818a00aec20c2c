"""What can be found wrong with a system without running its rules."""

import re
from collections.abc import Iterator
from functools import lru_cache
from inspect import signature
from typing import get_args

from shootout.catalogue.stats import EntryType, Spec
from shootout.dice.rolls import Roll
from shootout.dice.word_layout import MOST_ROLLS, MOST_TIMES
from shootout.errors import InputError, unknown
from shootout.systems import hooks, records
from shootout.systems.switches import Switches
from shootout.systems.system import System

RESERVED = "all", "weapon", "armour", "fighter", "target", "shooter"  # they start settings too
OWN_ROLLS = MOST_ROLLS - 2  # the engine has two
HOOKS = {hook.__name__: hook for hook in (*hooks.REQUIRED, *hooks.OPTIONAL)}


@lru_cache(maxsize=256)
def vetted(system: System) -> System:
    if found := list(faults(system)):
        name = getattr(system, "name", system)
        raise InputError("\n".join(f"System {name!r}: {fault}" for fault in found))
    return system


def faults(system: System) -> Iterator[str]:
    if not isinstance(system, System):
        yield "this is no System. Give the object that System(...) returns."
        return
    if not re.fullmatch(r"[^\W\d][\w]*", system.name.lower()) or not system.name.islower():
        yield "a name is lower-case letters, digits and _, and starts with a letter. Rename it."
    if system.name in RESERVED:
        yield f"{system.name} already means something else in options. Rename it."
    if not isinstance(system.rules, Switches):
        yield "rules must be an instance of a frozen dataclass that extends Switches."
    for entry_type in get_args(EntryType):
        stats = system.specs.get(entry_type)
        if stats is None or not all(isinstance(spec, Spec) for spec in stats.values()):
            yield f"specs needs {entry_type!r}: a dictionary of Specs by stat, which may be empty."
    yield from _roll_faults(system.rolls)
    yield from _hook_faults(system.hooks)
    for record, base in ((system.condition, records.Condition), (system.wound, records.Wound)):
        if not isinstance(record, type) or not issubclass(record, base):
            yield f"{base.__name__.lower()} must be a class that extends {base.__name__}."
        else:
            yield from field_faults(record)


def field_faults(record: type) -> Iterator[str]:
    for name, (kind, _) in records.fields(record).items():
        if kind not in (int, float, bool):
            yield (
                f"{record.__name__}.{name} must be an int, a float, a bool, or a table of one of "
                "them with its greatest length, as in Annotated[tuple[int, ...], 20]."
            )


def _roll_faults(rolls: object) -> Iterator[str]:
    if not isinstance(rolls, tuple) or not all(isinstance(what, Roll) for what in rolls):
        yield "rolls must be a tuple of Rolls. Write a lone one as (ATTACK,)."
        return
    if len(rolls) > OWN_ROLLS:
        yield f"it has {len(rolls)} rolls, and the limit is {OWN_ROLLS}. Let one serve twice."
    if len({what.name for what in rolls}) < len(rolls):
        yield "two rolls have one name. Rename one."
    for what in rolls:
        try:
            what.pool  # noqa: B018
        except InputError as error:
            yield f"the {what.name} roll: {error} Add any bonus in the rule."
        if not 1 <= what.times <= MOST_TIMES:
            yield f"the {what.name} roll: times must be 1 to {MOST_TIMES}. More throws still work."


def _hook_faults(given: object) -> Iterator[str]:
    if not isinstance(given, tuple) or not all(map(callable, given)):
        yield "hooks must be a tuple of functions."
        return
    for hook in given:
        if hook.__name__ not in HOOKS:
            yield f"{unknown('hook', hook.__name__, HOOKS)} Leave helper functions out of hooks."
            continue
        wanted = signature(HOOKS[hook.__name__]).parameters
        if len(signature(hook).parameters) != len(wanted):
            yield f"{hook.__name__} must take ({', '.join(wanted)})."
    for hook in hooks.REQUIRED:
        if hook.__name__ not in {each.__name__ for each in given}:
            yield f"hooks lacks {hook.__name__}({', '.join(signature(hook).parameters)}). Add it."
