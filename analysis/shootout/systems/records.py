"""The records that rules change. Fields are ints, bools, or lists of ints of fixed length."""

from functools import cache
from typing import Annotated, get_args, get_origin, get_type_hints

FOREVER = 10**8  # rounds


@cache
def fields(record: type) -> dict[str, tuple[type, int | None]]:
    """For each field: its type, or its items' type and the most there can be."""
    found: dict[str, tuple[type, int | None]] = {}
    for name, hint in get_type_hints(record, include_extras=True).items():
        if get_origin(hint) is Annotated:
            sequence, length = get_args(hint)
            found[name] = get_args(sequence)[0], length
        else:
            found[name] = hint, None
    return found


class Record:
    """All zero when fresh."""

    def __init__(self, **values: object) -> None:
        clear(self)
        vars(self).update(values)


def clear(record: Record) -> None:
    declared: type = type(record)
    for name, (kind, length) in fields(declared).items():
        setattr(record, name, kind() if length is None else [kind()] * length)


class Condition(Record):
    """A fighter's state. A system adds its own fields, and keeps these, which the events read."""

    harmed: bool
    stunned: bool  # will lose at least the next action
    down: bool
    dead: bool
    disabled: bool  # a body part is useless
    bleeding: bool  # `bleed` runs every round while this holds
    out_for: int  # rounds until no longer `down`; 0 where the system's own rules wake the fighter


class Wound(Record):
    """What one projectile did. It is cleared before an attack, not between its projectiles."""

    earlier: int  # projectiles of this attack that have already struck
