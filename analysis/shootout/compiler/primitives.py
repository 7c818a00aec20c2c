"""The few functions that the compiler turns into instructions, and what they do in plain Python."""

import inspect
import traceback
from collections.abc import Callable
from contextvars import ContextVar
from copy import copy
from typing import Any, TypeVar

from shootout.compiler.records import Record, word_key

T = TypeVar("T")

# SplitMix64, of Steele, Lea and Flood (OOPSLA 2014), with Stafford's constants.
GAMMA = 0x9E3779B97F4A7C15
MIXERS = (30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)
LAST_SHIFT = 31
# How far along the generator's stream each of a word's three coordinates moves it.
STRIDES = 0xD1342543DE82EF95, 0xAF251AF3B0F025B5, 0xF1357AEA2E62A9C5
WRAP = 2**64

playing: ContextVar[Any] = ContextVar("playing")


class Mistake(Exception):
    """Raised with fixed words, it is reported at the line of the designer's that led to it."""


def current(otherwise: object = None) -> Any:
    """The record that the program was given."""
    return playing.get(otherwise)


def splitmix(state: int) -> int:
    state %= WRAP
    for shift, multiplier in MIXERS:
        state = (state ^ state >> shift) * multiplier % WRAP
    return state ^ state >> LAST_SHIFT


def stream(seed: int, trial: int) -> int:
    """The key of one trial's random words."""
    return (splitmix(seed * GAMMA + GAMMA) + trial * GAMMA) % WRAP


def random_word(key: int, tick: int, block: int, number: int) -> int:
    """32 random bits, which depend on nothing else. Two numbers in a row share an output."""
    position = tick * STRIDES[0] + block * STRIDES[1] + (number >> 1) * STRIDES[2]
    return splitmix(key + position * GAMMA) >> 32 * (number & 1) & 0xFFFFFFFF


def ask(*question: Any) -> int:
    """Pause for the solver's answer. Nothing is asked if no result depends on it."""
    raise NotImplementedError


def wait(*question: Any) -> int:
    """Pause for the solver, whether or not its answer is used."""
    raise NotImplementedError


def key_of(value: Any) -> int:
    """The number that stands for a word, or for a number to the thousandth."""
    return word_key(value) if isinstance(value, str) else round(1000 * value)


def name_of(option: Any) -> Any:
    """A word or a number is its own name, even as a member of an enum."""
    if option is None:
        return "none"
    return option if isinstance(option, int | str) else getattr(option, "name", option)


def variables() -> tuple[Any, ...]:
    """The numbers and records that a designer's functions hold. Only compiled rules tell them."""
    return ()


def depth_of(rule: Any) -> int:
    """How many calls of it are under way."""
    frames = traceback.walk_stack(inspect.currentframe())
    return sum(frame.f_code is rule.__code__ for frame, _ in frames)


def clear(record: Record) -> None:
    Record.__init__(record)


def overwrite(record: Record, source: Record) -> None:
    """With a record of the same class."""
    for name, value in vars(source).items():
        if isinstance(value, Record):
            overwrite(getattr(record, name), value)
        else:
            vars(record)[name] = copy(value) if isinstance(value, list) else value


def typed(value: Any, kind: type[T], convert: Callable[[Any], T]) -> T:
    """The value, if it is of this class. Any other must be fixed, and is converted before play."""
    return value if isinstance(value, kind) else convert(value)


def answer(rule: Callable[..., Any], *given: Any, **named: Any) -> Any:
    """Call a rule that must give a number."""
    return rule(*given, **named)


def whole_answer(rule: Callable[..., Any], *given: Any) -> int:
    """Call a rule that must give a whole number, such as a field could hold."""
    return whole(rule(*given))


def blame(rule: Callable[..., Any], words: str) -> None:
    """Fail at the first line of a rule."""
    raise Mistake(words)


def whole(number: Any) -> int:
    if number != int(number):
        raise Mistake("this needs a whole number. Divide with // to round down.")
    return int(number)


def changeable(items: Any) -> list[Any]:
    """A list of these items, whose entries Shootout's own code may set."""
    return list(items)
