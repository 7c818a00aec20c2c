"""Checks on a calculator's arguments. Each gives the value back, or names what is wrong.

Preparing an attack calls calculators, so a value that is plainly right returns at once.
"""

import reprlib
from collections.abc import Collection, Iterable, Mapping
from typing import Any, TypeVar

from shootout.catalogue import Spec, checked
from shootout.errors import InputError

T = TypeVar("T")

# Where no rule sets a limit, these keep the arithmetic finite.
TINY, HUGE, MANY = 1e-30, 1e30, 10**9


def whole(name: str, value: object, least: float = 0, most: float = MANY) -> int:
    if type(value) is int and least <= value <= most:
        return value
    return int(checked(Spec(name, int, least, most), value, name))


def amount(name: str, value: object, least: float = 0, most: float = HUGE) -> float:
    if (type(value) is float or type(value) is int) and least <= value <= most:
        return float(value)
    return float(checked(Spec(name, float, least, most), value, name))


def positive(name: str, value: object, most: float = HUGE) -> float:
    return amount(name, value, TINY, most)


def word(name: str, value: object, words: Collection[str]) -> str:
    if type(value) is str and value in words:
        return value
    return str(checked(Spec(name, str, words=tuple(words)), value, name))


def row(name: str, value: object, table: Mapping[str, T]) -> T:
    return table[word(name, value, table)]


def truth(name: str, value: object) -> bool:
    return value if type(value) is bool else bool(checked(Spec(name, bool), value, name))


def listed(name: str, values: object) -> list[Any]:
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise InputError(f"{name}: {reprlib.repr(values)} is not a list. Give one.")
    return list(values)


def instance(name: str, value: T, kind: type) -> T:
    if not isinstance(value, kind):
        raise InputError(f"{name}: {reprlib.repr(value)} is no {kind.__name__}. Give one.")
    return value
