"""What the compiler knows of a value, and how the values of several paths are joined.

A value is anything fixed, a register, a tuple or a dictionary of values, or one of these classes.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from operator import or_
from typing import Any

import numpy as np

from shootout.compiler.ir import Number, Register
from shootout.compiler.records import Kind, Table

Value = Any
NUMBERS = bool, int, float
MAX_JOINED = 8  # items of fixed tuples. Longer ones are told apart, and not joined item by item


class Unset:
    """The value of a variable on a path that gave it none."""


@dataclass(frozen=True, eq=False, slots=True)
class Ref:
    """A record or a table in memory."""

    address: Number  # a word of the frame, or for data a pointer
    kind: Kind
    starts: int = 0  # a bit for each word of the frame at which it may begin; none for data


@dataclass(frozen=True, eq=False, slots=True)
class Text:
    """A word that is read from data."""

    key: Number
    choices: tuple[str, ...]


@dataclass(frozen=True, eq=False, slots=True)
class Items:
    """A list whose length depends on play. Each item has a word for each register of `item`."""

    length: Number
    start: int
    capacity: int
    item: Value


@dataclass(frozen=True, eq=False, slots=True)
class OneOf:
    """Values of different sorts. Whatever is done with it is done with each, in a branch."""

    which: Number
    options: tuple[Value, ...]


@dataclass(frozen=True, eq=False, slots=True)
class Deferred:
    """Code that runs later: a method, a lambda, a generator or a range."""

    parts: Value
    sort: str
    code: Any = None


HOLDERS = {Ref: "address", Text: "key", Items: "length", Deferred: "parts"}


def is_number(value: Value) -> bool:
    return type(value) is Register or type(value) in NUMBERS


def kind_of_number(number: Number) -> type:
    return number.kind if isinstance(number, Register) else type(number)


def like(row: tuple[Any, ...], items: Iterable[Value]) -> tuple[Any, ...]:
    return tuple.__new__(type(row), items)


def fixed(value: Any) -> Value:
    """A value of Python's, as the compiler holds it."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, list | tuple):
        return like(value if isinstance(value, tuple) else (), map(fixed, value))
    if isinstance(value, dict):
        return {key: fixed(each) for key, each in value.items()}
    if isinstance(value, int) and type(value) not in NUMBERS:  # as of an IntEnum
        return int(value)
    return frozenset(value) if isinstance(value, set) else value


def parts(value: Value) -> Iterator[Value]:
    """The value, and all that it holds."""
    yield value
    if isinstance(value, tuple | dict):
        held: Iterable[Value] = value.values() if isinstance(value, dict) else value
    elif isinstance(value, OneOf):
        held = value.which, *value.options
    else:
        held = [getattr(value, HOLDERS[type(value)])] if type(value) in HOLDERS else ()
    for each in held:
        yield from parts(each)


def registers(value: Value) -> list[Register]:
    return [each for each in parts(value) if type(each) is Register]


def is_fixed(value: Value) -> bool:
    return not any(type(each) in (Register, OneOf, *HOLDERS) for each in parts(value))


def mapped(value: Value, change: Callable[[Register], Number]) -> Value:
    """With each register changed, in the order of `registers`."""
    if type(value) is Register:
        return change(value)
    if isinstance(value, tuple):
        return like(value, [mapped(each, change) for each in value])
    if isinstance(value, dict):
        return {key: mapped(each, change) for key, each in value.items()}
    if isinstance(value, OneOf):
        return OneOf(mapped(value.which, change), mapped(value.options, change))
    if name := HOLDERS.get(type(value)):
        return replace(value, **{name: mapped(getattr(value, name), change)})
    return value


def options(value: Value) -> tuple[Value, ...]:
    return value.options if isinstance(value, OneOf) else (value,)


def is_joined_by_item(value: Value) -> bool:
    return isinstance(value, tuple) and (len(value) <= MAX_JOINED or not is_fixed(value))


def sort_of(value: Value) -> Hashable:
    """Values of one sort can share registers."""
    if is_number(value):
        return "number"
    if is_joined_by_item(value):
        return value.__class__, len(value)
    match value:
        case Ref():
            return Ref, value.kind, value.starts > 0
        case Text():
            return Text
        case Items():
            return Items, value.start
        case Deferred():
            return value.sort, value.code
        case dict():
            return dict, *value
        case str() | tuple() | range() | frozenset():  # each reading makes another like it
            return repr(value)
    return id(value)


def joined(values: Sequence[Value], fresh: Callable[[type], Register]) -> Value:
    """A value with fresh registers, into which any of these fits."""
    sorts: dict[Hashable, list[Value]] = {}
    for each in (option for value in values for option in options(value)):
        sorts.setdefault(sort_of(each), []).append(each)
    found = tuple(_alike(group, fresh) for group in sorts.values())
    return found[0] if len(found) == 1 else OneOf(fresh(int), found)


def _alike(values: list[Value], fresh: Callable[[type], Register]) -> Value:
    first = values[0]
    if is_number(first):
        kinds = {kind_of_number(each) for each in values}
        return fresh(float if float in kinds else int if int in kinds else bool)
    if is_joined_by_item(first):
        return like(first, [joined(each, fresh) for each in zip(*values, strict=True)])
    match first:
        case dict():
            return {key: joined([each[key] for each in values], fresh) for key in first}
        case Ref():
            return Ref(fresh(int), first.kind, reduce(or_, (each.starts for each in values)))
        case Text():
            alike = all(each.choices == first.choices for each in values)
            return Text(fresh(int), first.choices if alike else ())
        case Items():
            return replace(first, length=fresh(int))
        case Deferred():
            return replace(first, parts=joined([each.parts for each in values], fresh))
    return first


def described(value: Value) -> str:
    """For a message."""
    if isinstance(value, Ref) and not isinstance(value.kind, Table):
        return str(getattr(value.kind, "_noun", "a record"))
    if isinstance(value, Ref | Items | tuple | dict | frozenset | range):
        return "a table"
    if value is None:
        return "None. Test for None first, or give min or max a default"
    if isinstance(value, str | Text):
        return "a word"
    if is_number(value):
        return "a number"
    is_code = callable(value) or isinstance(value, Deferred | OneOf)
    return getattr(value, "_noun", "a function" if is_code else f"a {type(value).__name__}")
