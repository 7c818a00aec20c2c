"""How the fields of records lie in memory, in words of 64 bits.

A `Record` changes in play, and holds its tables and other records within itself. Any other class
with annotated fields is data: it never changes, and is reached through a link.
"""

from dataclasses import dataclass
from functools import cache, lru_cache
from hashlib import blake2b
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    ClassVar,
    Literal,
    NamedTuple,
    Union,
    get_args,
    get_origin,
    get_type_hints,
)

Kind = Any  # int, float, bool, a class of record or of data, a TypeVar, or one of the next three


@dataclass(frozen=True)
class Words:
    choices: tuple[str, ...] = ()  # none if any word will do


@dataclass(frozen=True)
class Table:
    item: Kind
    length: int | None = None  # a table of data has none, and begins with its own


@dataclass(frozen=True)
class Maybe:
    linked: Kind


class Field(NamedTuple):
    kind: Kind
    offset: int


class Record:
    """All zero when fresh."""

    def __init__(self) -> None:
        vars(self).update({name: blank(each.kind) for name, each in fields_of(self).items()})


class Data:
    """Marks data that is no NamedTuple, so that rules can name it as a constant."""


class Word(str):
    """Equal to the same word in any case."""

    __hash__ = str.__hash__

    def __eq__(self, other: object) -> bool:
        return self.casefold() == other.casefold() if isinstance(other, str) else NotImplemented

    def __ne__(self, other: object) -> bool:
        return not self == other


@lru_cache(maxsize=2**16)
def word_key(word: str) -> int:
    """The number that stands for a word in memory. That of the empty word is 0."""
    return int(blake2b(word.casefold().encode(), digest_size=6).hexdigest(), 16) if word else 0


def is_record(kind: Kind) -> bool:
    return isinstance(kind, type) and issubclass(kind, Record)


def is_within(kind: Kind) -> bool:
    """Does it lie within the record that has it?"""
    return is_record(kind) or (isinstance(kind, Table) and kind.length is not None)


def kind_of(hint: Any) -> Kind:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Annotated and get_origin(arguments[0]) is list:
        return Table(kind_of(get_args(arguments[0])[0]), arguments[1])
    if origin is Annotated:
        return kind_of(arguments[0])
    if origin in (tuple, frozenset):
        return Table(kind_of(arguments[0]))
    if origin in (Union, UnionType):
        return Maybe(next(kind_of(each) for each in arguments if each is not NoneType))
    return Words(arguments) if origin is Literal or hint is str else hint


@cache
def fields(declared: type) -> dict[str, Field]:
    found, offset = {}, 0
    for name, hint in get_type_hints(declared, include_extras=True).items():
        if get_origin(hint) is not ClassVar:
            found[name] = Field(kind := kind_of(hint), offset)
            offset += size(kind)
    return found


def fields_of(value: object) -> dict[str, Field]:
    declared: type = type(value)
    return fields(declared)


@cache
def size(kind: Kind) -> int:
    if is_record(kind):
        return sum(size(each.kind) for each in fields(kind).values())
    return kind.length * size(kind.item) if is_within(kind) else 1


def blank(kind: Kind) -> Any:
    if isinstance(kind, Table) and kind.length is not None:
        return [blank(kind.item) for _ in range(kind.length)]
    return kind() if kind in (int, float, bool) or is_record(kind) else None
