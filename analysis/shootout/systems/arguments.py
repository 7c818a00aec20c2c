"""Checks on a calculator's arguments. Each gives the value back, or names what is wrong."""

from collections.abc import Iterable

from shootout.catalogue import Spec, checked


def whole(name: str, value: object, least: float, most: float) -> int:
    return int(checked(Spec(name, int, least, most), value, name))


def amount(name: str, value: object, least: float, most: float) -> float:
    return float(checked(Spec(name, float, least, most), value, name))


def word(name: str, value: object, words: Iterable[str]) -> str:
    return str(checked(Spec(name, str, words=tuple(words)), value, name))


def truth(name: str, value: object) -> bool:
    return bool(checked(Spec(name, bool), value, name))
