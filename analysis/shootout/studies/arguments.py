"""The forms in which an option may be given."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypeAlias, TypeVar

import numpy as np

from shootout.catalogue import Entry
from shootout.errors import InputError
from shootout.options import OPTIONS
from shootout.spelling import british

T = TypeVar("T")
Several: TypeAlias = T | Sequence[T]
Settings: TypeAlias = Mapping[str, Any] | Several[str]  # {"a.b": 1}, or "a.b=1"


def stated(options: Mapping[str, Any]) -> dict[str, Any]:
    """An iterator is listed, since options may be read twice."""
    return {
        option_named(name): list(value) if isinstance(value, Iterator) else value
        for name, value in options.items()
        if value is not None
    }


def option_named(name: str) -> str:
    """Our options take American spellings too. A game's own are as it spells them."""
    ours = british(name)
    return ours if ours in OPTIONS else name


def several(given: Any, what: str) -> list[Any]:
    if isinstance(given, str | bytes | Entry | Mapping) or not np.iterable(given):
        given = [given]
    values = [each.item() if isinstance(each, np.generic) else each for each in given]
    if not values:
        raise InputError(f"{what} is an empty list. Give at least one.")
    return values


def settings(given: Settings | None, option: str, form: str) -> dict[str, Any]:
    if isinstance(given, Mapping):
        return dict(given)
    pairs = [str(each).rpartition("=") for each in several(given, option)] if given else []
    found: dict[str, Any] = {}
    for name, _, value in pairs:
        if not name:
            raise InputError(f"{option} {value!r} has no value. Write {form}=VALUE.")
        if found.setdefault(name.strip(), value.strip()) != value.strip():
            raise InputError(f"{option} {name.strip()} is given two values. Keep one.")
    return found
