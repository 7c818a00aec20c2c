"""Puts the data that rules read into memory. Whatever several jobs share is put there once."""

from array import array
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from struct import Struct
from struct import error as StructError
from typing import Any, NamedTuple

import numpy as np

from shootout.compiler.records import Kind, Maybe, Table, Words, fields, word_key
from shootout.errors import InputError

MAX_KEPT = 50_000


class Packed(NamedTuple):
    """The address is good for as long as this is held."""

    address: int
    held: object


_kept: dict[tuple[int, Kind], Packed] = {}  # by identity, since hashing would cost as much


def packed(value: Any, item: Kind = None) -> Packed:
    """Of a record of data, or of a table with such items."""
    if found := _kept.get(key := (id(value), item)):
        return found
    linked: list[Packed] = []
    try:
        words = _record(value, linked) if item is None else _table(value, item, linked)
    except (StructError, TypeError, OverflowError):
        raise InputError(
            f"{value!r:.300} does not fit the types that its class declares."
        ) from None
    if len(_kept) >= MAX_KEPT:
        _kept.clear()
    found = _kept[key] = Packed(words.buffer_info()[0], (words, value, linked))
    return found


def _record(value: Any, linked: list[Packed]) -> "array[int]":
    declared: type = type(value)
    layout, names, others = _layout(declared)
    words = [*value] if isinstance(value, tuple) else [getattr(value, name) for name in names]
    for place, word_of in others:
        words[place] = word_of(words[place], linked)
    return array("q", layout.pack(*words) or bytes(8))


def _table(items: Any, item: Kind, linked: list[Packed]) -> "array[int]":
    words = array("q", [len(items)])
    if item is float or isinstance(items, np.ndarray):
        words.frombytes(np.asarray(items, np.float64 if item is float else np.int64).tobytes())
    elif word_of := _converter(item):
        words.extend([word_of(each, linked) for each in items])
    else:
        words.extend(items)
    return words


@cache
def _layout(declared: type) -> tuple[Struct, list[str], list[tuple[int, Callable[..., int]]]]:
    kinds = [each.kind for each in fields(declared).values()]
    layout = Struct("".join("d" if kind is float else "q" for kind in kinds))
    others = [(place, found) for place, kind in enumerate(kinds) if (found := _converter(kind))]
    return layout, [*fields(declared)], others


@cache
def _converter(kind: Kind) -> Callable[[Any, list[Packed]], int] | None:
    """None for a number, which is its own word."""
    if kind in (int, float, bool):
        return None
    if isinstance(kind, Words):
        return lambda word, _: word_key(word)
    target = kind.linked if isinstance(kind, Maybe) else kind
    item = target.item if isinstance(target, Table) else None

    def link(value: Any, linked: list[Packed]) -> int:
        if value is None and isinstance(kind, Maybe):
            return 0
        linked.append(found := packed(value, item))
        return found.address

    return link


def unvarying(roots: Iterable[Any], types: Mapping[Any, type]) -> dict[tuple[Kind, int], float]:
    """By kind and offset, the words that are the same wherever these records of data lead."""
    found, seen = dict[tuple[Kind, int], Any](), set[tuple[int, Kind]]()

    def word(value: Any, kind: Kind) -> float | None:
        """None for an address, which no other process would share."""
        if kind in (int, float, bool) or isinstance(kind, Words):
            return word_key(value) if isinstance(kind, Words) else kind(value)
        if value is None:
            return 0
        kind = kind.linked if isinstance(kind, Maybe) else kind
        if (id(value), kind := types.get(kind, kind)) not in seen:
            seen.add((id(value), kind))
            for offset, each in enumerate(words_of(value, kind)):
                if found.setdefault((kind, offset), each) != each:
                    found[kind, offset] = None
        return None

    def words_of(value: Any, kind: Kind) -> list[float | None]:
        if not isinstance(kind, Table):
            return [word(getattr(value, name), each.kind) for name, each in fields(kind).items()]
        for each in value if _converter(kind.item) else ():
            word(each, kind.item)
        return [len(value)]

    for root in roots:
        word(root, type(root))
    return {place: each for place, each in found.items() if each is not None}
