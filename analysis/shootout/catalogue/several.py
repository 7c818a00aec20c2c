"""Cells that hold several things, such as "healer; shield" or "fire: 5, ice: 2"."""

import re
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from shootout.catalogue.names import as_key
from shootout.errors import InputError

T = TypeVar("T")

MAX_ITEMS = 256
CARRIED = "weapons", "spells"  # columns of a fighter's row
PAIR = re.compile(r"(.+?)\s*[:=]\s*(.+)|(.+)\s+(\S+)")
NOTHING = "", "none", "-", "\N{EM DASH}", "\N{EN DASH}"


def parts_of(given: object, place: str) -> list[Any]:
    """Commas part them only where there is no semicolon, and never within brackets."""
    if isinstance(given, set | frozenset | list | tuple | Mapping):
        parts = [*given]
    else:
        text = str(given).strip()
        parts = re.split(r"[;\n]" if re.search(r"[;\n]", text) else r",(?![^(]*\))", text)
        parts = [each.strip() for each in parts if each.strip().lower() not in NOTHING]
    if len(parts) > MAX_ITEMS:
        raise InputError(f"it has {len(parts):,} items, and the limit is {MAX_ITEMS}.").at(place)
    return parts


def pairs_of(given: object, place: str) -> dict[str, Any]:
    if isinstance(given, Mapping):
        given = [f"{name}: {value}" for name, value in given.items()]
    found = {}
    for text in parts_of(given, place):
        if not (match := PAIR.fullmatch(text)):
            raise InputError(f"{text!r} has no value. Write each entry as NAME: VALUE.").at(place)
        found[(match[1] or match[3]).lower()] = match[2] or match[4]
    return found


def listed_weapons(
    fighter: Any,
    find: Callable[[str], T],
    strict: bool = False,
    lone: bool = False,
    place: str = "",
) -> tuple[T, ...]:
    """Those of a fighter's row, if it lists any. A list of which nothing is even like a weapon's
    name is the sheet's own text, unless the reading is `strict`. With `lone`, the column Weapon
    is a list by itself."""
    columns, place = {as_key(n): x for n, x in fighter.extra.items()}, place or fighter.name
    names = [name for column in CARRIED for name in parts_of(columns.get(column, ""), place)]
    names = [*parts_of(columns.get("weapon", ""), place), *names] if names or lone else []
    found, errors = [], list[InputError]()
    for name in names:
        try:
            found.append(find(name))
        except InputError as error:
            errors.append(error)
    if errors and (strict or found or any(each.suggestion for each in errors)):
        raise errors[0].at(place)
    return tuple(dict.fromkeys(found))
