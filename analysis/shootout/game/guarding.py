"""Checks what a designer's ordinary Python gives, since compiled rules take it on trust."""

import traceback
from collections.abc import Callable
from functools import wraps
from types import FunctionType
from typing import Any

import numpy as np

from shootout.compiler.builder import MAX_NUMBER
from shootout.compiler.records import Kind, Maybe, Table, Word, Words, fields_of
from shootout.compiler.sources import Place, is_ours
from shootout.dice.rolls import Dice, dice_of
from shootout.errors import InputError, NotCovered
from shootout.game.preparing import Clock, Pace, Prepared

MAX_TICKS = 12  # in a round
AT_LEAST_ONE = "pattern", "rounds", "volleys"  # of a Pace


def guarded(name: str, function: Callable[..., Any]) -> Callable[..., Any]:
    """An error in it is told with its line."""
    if not isinstance(function, FunctionType) or is_ours(function.__code__.co_filename):
        return function
    code, classes = function.__code__, set[type]()

    def data(record: Any) -> Any:
        classes.add(type(record))
        if not hasattr(record, "_fields") or len(classes) > 1:
            raise InputError(f"{name} must give its data in a NamedTuple, always of one class.")
        return _fitted(record, type(record), type(record).__name__)

    def checked(given: Any) -> Any:
        if name == "prepare":
            made = given if isinstance(given, Prepared) else Prepared(given)
            return made._replace(at=data(made.at), pace=_paced(made.pace))
        if name == "clock":
            clock = _fitted(given, Clock, "the clock")
            if not (clock.tick_s > 0 and 0 <= clock.first_tick < clock.ticks <= MAX_TICKS):
                raise InputError(f"a clock has 1 to {MAX_TICKS} ticks, each of which takes time.")
        return data(given) if name == "prepare_fighter" else given

    @wraps(function)
    def call(*given: Any) -> Any:
        try:
            return checked(function(*given))
        except NotCovered:
            raise
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            lines = [each.lineno or 1 for each in frames if each.filename == code.co_filename]
            place = Place(code.co_filename, lines[-1]) if lines else Place.of(code)
            kind = "" if isinstance(error, InputError) else f"{type(error).__name__}: "
            raise place.fault(f"{kind}{error}") from None

    return call


def _paced(pace: Any) -> Any:
    pace = _fitted(pace, Pace, "Pace")
    for name, value in pace._asdict().items():
        if value < (least := int(name in AT_LEAST_ONE)):
            raise InputError(f"Pace.{name} must be at least {least}, and is {value}.")
    return pace


def _fitted(value: Any, kind: Kind, name: str) -> Any:
    """As the compiled rules will see it."""
    if isinstance(kind, Maybe):
        return None if value is None else _fitted(value, kind.linked, name)
    if kind in (int, float, bool) and isinstance(value, int | float | np.number | np.bool_):
        if -MAX_NUMBER < value < MAX_NUMBER and (kind is bool or kind(value) == value):
            return kind(value)
    elif isinstance(kind, Table) and isinstance(value, tuple | list | np.ndarray):
        return tuple(_fitted(each, kind.item, name) for each in value)
    elif isinstance(kind, Words) and isinstance(value, str):
        return Word(value)
    elif kind is Dice and isinstance(value, str | Dice):
        return value if isinstance(value, Dice) else dice_of(value)
    elif type(value) is kind and getattr(value, "_fields", None) == tuple(fields_of(value)):
        parts = zip(value, fields_of(value).items(), strict=True)
        return kind(*(_fitted(part, each.kind, f"{name}.{n}") for part, (n, each) in parts))
    raise InputError(
        f"{name} is {value!r:.60}, which does not fit its type. A field may be an int, a float, a "
        "bool, a str, Dice, a NamedTuple, or a tuple[int, ...] of any of them."
    )
