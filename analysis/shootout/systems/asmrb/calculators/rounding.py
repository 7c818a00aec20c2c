"""How the book rounds, and how its calculators refuse what is out of range."""

from collections.abc import Mapping
from math import floor
from typing import TypeVar

from shootout.errors import InputError, unknown
from shootout.systems.asmrb.switches import Rules

T = TypeVar("T")

USUAL = Rules()
TINY, HUGE = 1e-30, 1e30


def round_log(number: float, rules: Rules = USUAL) -> int:
    """Down, unless the fraction is over .9 (§16.11)."""
    return floor(number) + (number - floor(number) > rules.round_up_above)


def within(least: float, most: float, **values: float) -> None:
    for name, value in values.items():
        try:
            fits = least <= value <= most
        except TypeError:
            fits = False
        if not fits:
            lower = "above 0" if least == TINY else f"from {least:g}"
            upper = " up" * (least != TINY) if most == HUGE else f" to {most:g}"
            raise InputError(f"{name}: {value!r} is out of range. Give a number {lower}{upper}.")


def positive(**values: float) -> None:
    within(TINY, HUGE, **values)


def not_negative(**values: float) -> None:
    within(0, HUGE, **values)


def row(table: Mapping[str, T], word: str, what: str) -> T:
    if not isinstance(word, str) or word not in table:
        raise unknown(what, word, table)
    return table[word]
