"""Fields, tables and lists: reads them, writes them and goes through them."""

import inspect
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from enum import EnumType
from math import prod
from types import FunctionType
from typing import Any, TypeVar

from shootout.compiler import prelude
from shootout.compiler.arithmetic import Arithmetic
from shootout.compiler.builder import MAX_NUMBER, Body, Key
from shootout.compiler.ir import Block, Number, Register
from shootout.compiler.records import (
    Data,
    Kind,
    Maybe,
    Table,
    Words,
    fields,
    is_within,
    size,
    word_key,
)
from shootout.compiler.values import (
    Deferred,
    Items,
    OneOf,
    Ref,
    Text,
    Value,
    described,
    fixed,
    is_fixed,
    joined,
    kind_of_number,
    mapped,
    registers,
    sort_of,
)
from shootout.errors import InputError, unknown

MAX_FIELD = 10**9
MAX_ITEMS = 256  # of a list that is made in play
MAX_UNROLLED = 1000
PASSES = 30_000_000  # of all a designer's loops, in one trial
NO_ENTRY = "the table has no entry for this."
NOT_A_COUNT = "this needs a whole number, of up to nine digits. Divide with // to round down."
NOT_A_FIELD = "State holds whole numbers, of up to nine digits. Divide with // to round down."
ENDLESS = f"loops have gone round {PASSES:,} times in one trial. Make sure that this one ends."
METHODS = {"count": prelude.count, "index": prelude.index}


class Memory(Arithmetic):
    known: Mapping[tuple[Kind, int], float] = {}  # as `packing.unvarying` gives

    def __init__(self, steps: bool, types: Mapping[Any, type]) -> None:
        super().__init__(steps)
        self._types = types
        self._passes: list[int] = []  # at most, of each loop that is being written

    def deferred_items(self, items: Deferred, body: Body) -> None:
        raise NotImplementedError

    def made(self, kind: Kind) -> Ref:
        start = self.allocate(size(kind))
        return Ref(start, kind, 1 << start)

    def constant(self, data: Data) -> Ref:
        constants = self.program.constants
        if not any(each is data for each in constants):
            constants.append(data)
        place = next(place for place, each in enumerate(constants) if each is data)
        return Ref(self.emit("constant", int, place), type(data))

    def load(self, ref: Ref, offset: int, kind: Kind) -> Value:
        if is_within(kind):
            return Ref(self._moved(ref.address, offset), kind, ref.starts << offset)
        scalar = kind if kind in (bool, int, float) else int
        operation = "load" if ref.starts else "read"
        if not ref.starts and (ref.kind, offset) in self.known:
            word = self.emit("move", scalar, self.known[ref.kind, offset])
        else:
            word = self.emit(operation, scalar, _address(ref), offset, words=ref.starts << offset)
        if kind in (bool, int, float):
            return word
        if isinstance(kind, Words):
            return Text(word, kind.choices)
        linked = kind.linked if isinstance(kind, Maybe) else kind
        found = Ref(word, self._types[linked] if isinstance(linked, TypeVar) else linked)
        return OneOf(self.truth(word), (None, found)) if isinstance(kind, Maybe) else found

    def store(self, ref: Ref, offset: int, kind: Kind, value: Value) -> None:
        if is_within(kind):
            raise self.fault("a table of State is set one entry at a time.")
        if kind is bool:
            word = self.truth(self.number(value))
        elif kind is int:
            word = self.field_number(value, NOT_A_FIELD)
        elif kind is float:
            word = self.as_float(self.number(value))
        else:
            word = self.each(value, self.as_word)
        self.do("store", _address(ref), offset, word, words=ref.starts << offset)

    def field_number(self, value: Value, words: str = NOT_A_COUNT) -> Number:
        number = self.whole(value, words)
        return number if self.is_in_our_code() else self.within(number, MAX_FIELD, words)

    def as_word(self, value: Value) -> Number:
        if isinstance(value, Ref | Text):
            return value.address if isinstance(value, Ref) else value.key
        if isinstance(value, str):
            return word_key(value)
        return 0 if value is None else self.number(value)

    def fill(self, ref: Ref, source: Ref | None) -> None:
        """With zeros, or the words of a like record."""
        for offset in range(size(ref.kind)):
            word = self.load(source, offset, int) if source else 0
            self.do("store", _address(ref), offset, word, words=ref.starts << offset)

    def _moved(self, address: Number, by: Number, stride: int = 1) -> Number:
        if not isinstance(by, Register):
            if not isinstance(address, Register) or not by:
                return address if not by else address + by * stride  # type: ignore[operator]
            return self.emit("+", int, address, by * stride)
        return self.emit("+", int, address, by if stride == 1 else self.emit("*", int, by, stride))

    def misused(self, value: Value) -> InputError:
        raise NotImplementedError

    def attribute(self, owner: Value, name: str) -> Value:
        if isinstance(owner, OneOf):
            return self.each(owner, lambda each: self.attribute(each, name))
        try:
            return self._attribute(owner, name)
        except InputError:
            if name.startswith("_") and owner is not None and self.is_in_our_code():
                raise self.misused(owner) from None  # the name would mean nothing to a designer
            raise

    def _attribute(self, owner: Value, name: str) -> Value:
        if isinstance(owner, Data):
            owner = self.constant(owner)
        if described(owner) == "a table" and not hasattr(owner, "_fields"):
            if not any(hasattr(each, name) for each in (list, dict, set)):
                raise self.fault(f"this is a table, so it has no .{name}. Pick one of its items.")
            return Deferred((owner,), "method", METHODS.get(name, name))
        if isinstance(owner, Ref) and name in fields(owner.kind):
            kind, offset = fields(owner.kind)[name]
            return self.load(owner, offset, kind)
        if isinstance(owner, type) and name in getattr(owner, "__annotations__", ()):
            raise self.fault(
                f"{owner.__name__} only declares stats. Read them from me, foe, weapon or at."
            )
        if isinstance(owner, Ref | tuple):
            return self._of_class(
                owner, owner.kind if isinstance(owner, Ref) else type(owner), name
            )
        if owner is None or not is_fixed(owner) or isinstance(owner, str | int | float):
            raise self.fault(
                f"this needs something that has a .{name}, and has {described(owner)}."
            )
        if not hasattr(owner, name):
            raise self.fault(unknown("name", name, (n for n in dir(owner) if n[0] != "_")))
        return fixed(getattr(owner, name))

    def _of_class(self, owner: Value, declared: type, name: str) -> Value:
        found = inspect.getattr_static(declared, name, NotImplemented)
        if isinstance(owner, tuple) and name in owner._fields:  # type: ignore[attr-defined]
            return getattr(owner, name)
        if isinstance(found, property):
            return self.inline(found.fget, owner)
        if isinstance(found, FunctionType):
            return Deferred((owner,), "method", found)
        if found is not NotImplemented and not (name in METHODS and issubclass(declared, tuple)):
            return fixed(getattr(declared, name))
        if fallback := getattr(declared, "__getattr__", None):
            return self.inline(fallback, owner, name)
        if missing := getattr(declared, "_missing", None):
            raise self.fault(missing(name))
        raise self.fault(unknown("field", name, (n for n in fields(declared) if n[0] != "_")))

    def set_attribute(self, owner: Value, name: str, value: Value) -> None:
        if isinstance(owner, OneOf):
            self.each(owner, lambda each: self.set_attribute(each, name, value))
        elif name in _read_only(owner) and not self.is_in_our_code():
            raise self.fault(f"Shootout sets {name}, and rules may only read it.")
        elif isinstance(owner, Ref) and owner.starts and name in fields(owner.kind):
            kind, offset = fields(owner.kind)[name]
            self.store(owner, offset, kind, value)
        elif isinstance(owner, Ref) and (
            way := getattr(getattr(owner.kind, name, None), "fset", 0)
        ):
            self.inline(way, owner, value)
        else:
            self.attribute(owner, name)
            raise self.fault(
                f"{name} is a stat, and stats never change. Keep what changes in the class State."
            )

    def length(self, value: Value) -> Number:
        if way := _method(value, "__len__"):
            return self.inline(way, value)  # type: ignore[no-any-return]
        match value:
            case OneOf():
                return self.each(value, self.length)  # type: ignore[no-any-return]
            case Items():
                return value.length
            case Ref(kind=Table(length=length)):
                return self.load(value, 0, int) if length is None else length
            case tuple() | dict() | frozenset() | range() | EnumType():
                return len(value)
            case Deferred(parts=(start, stop), sort="range", code=step):
                count = self.operate("//", self.operate("-", stop, start), -step)
                return self.select(self.compare("<", count, 0), self.operate("-", 0, count), 0)
        raise self.fault(f"this needs a table, and has {described(value)}.")

    def entry(self, table: Value, key: Value, default: Callable[[], Value] | None = None) -> Value:
        if isinstance(table, OneOf):
            return self.each(table, lambda each: self.entry(each, key, default))
        if way := _method(table, "__getitem__"):
            return self.inline(way, table, key)
        if isinstance(table, dict):
            return self._by_key([*table.items()], key, default or (lambda: self.fail(NO_ENTRY)))
        place = self._place(table, key)
        if isinstance(table, Items):
            ref, words = self._item(table, place), iter(range(len(registers(table.item))))
            return mapped(table.item, lambda each: self.load(ref, next(words), each.kind))
        if isinstance(table, Ref):
            return self.load(*self._cell(table, place), table.kind.item)
        if steps := _steps(table):
            return self._moved(steps[0], place, steps[2])
        if isinstance(place, Register) and all(map(_is_whole, table)):
            return self.look_up(tuple(table), place)
        return self.pick(place, 0, len(table), table.__getitem__)

    def _by_key(self, pairs: list[Any], key: Value, otherwise: Callable[[], Value]) -> Value:
        place: Number = len(pairs)
        for number in range(len(pairs) - 1, -1, -1):
            place = self.select(self.compare("==", key, pairs[number][0]), number, place)
        return self.pick(
            place, 0, len(pairs) + 1, lambda at: pairs[at][1] if at < len(pairs) else otherwise()
        )

    def _place(self, table: Value, key: Value) -> Number:
        """Below zero, it counts from the end."""
        length, place = self.length(table), self.whole(key)
        if isinstance(table, frozenset):
            raise self.fault("a set has no order, so it has no entries to look up.")
        if self.scope.is_checked or (not isinstance(place, Register) and place < 0):
            place = self._moved(place, self.select(self.compare("<", place, 0), length, 0))
            self.insist(self.between(0, place, length), NO_ENTRY)
        if isinstance(table, Items) and not isinstance(place, Register):
            self.insist(place < table.capacity, NO_ENTRY)
        return place

    def _cell(self, table: Ref, place: Number) -> tuple[Ref, int]:
        """An entry, as a record and an offset in it."""
        stride = size(table.kind.item)
        if not isinstance(place, Register):
            return table, int(place) * stride + (not table.starts)
        if not table.starts:
            return Ref(self._moved(table.address, place, 8), table.kind), 1
        starts = table.starts * _spaced(table.kind.length, stride)
        return Ref(self._moved(table.address, place, stride), table.kind, starts), 0

    def _item(self, items: Items, place: Number) -> Ref:
        width = len(registers(items.item))
        starts = (
            _spaced(items.capacity, width)
            if isinstance(place, Register)
            else 1 << int(place) * width
        )
        return Ref(self._moved(items.start, place, width), None, starts << items.start)

    def set_entry(self, table: Value, key: Value, value: Value) -> None:
        if isinstance(table, Ref) and table.starts and isinstance(table.kind, Table):
            self.store(*self._cell(table, self._place(table, key)), table.kind.item, value)
        elif isinstance(table, Items) and self.is_in_our_code():
            self._put(table, self._place(table, key), value)
        else:
            raise self.fault(
                "a table never changes. Make a new one, or keep it in the class State."
            )

    def is_in_our_code(self) -> bool:
        raise NotImplementedError

    def _put(self, items: Items, place: Number, value: Value) -> None:
        ref, moves = self._item(items, place), dict(self.moves(items.item, value))
        for offset, register in enumerate(registers(items.item)):
            self.do("store", _address(ref), offset, moves[register], words=ref.starts << offset)

    def contains(self, items: Value, wanted: Value) -> Number:
        if isinstance(items, OneOf):
            return self.each(items, lambda each: self.contains(each, wanted))  # type: ignore[no-any-return]
        if way := _method(items, "__contains__"):
            return self.truth(self.inline(way, items, wanted))
        if (steps := _steps(items)) and steps[2] == 1:
            number = self.number(wanted)
            inside = self.between(steps[0], number, steps[1])
            if kind_of_number(number) is not float:
                return inside
            return self.every(inside, self.compare("==", self.rounded("floor", number), number))
        if isinstance(items, tuple | dict | frozenset) and len(items) <= MAX_UNROLLED:
            listed = sorted(items, key=repr) if isinstance(items, frozenset) else items
            return self.some(*(self.compare("==", wanted, each) for each in listed))
        if isinstance(items, str | Text):
            raise self.fault('`in` needs a table, such as ("fire", "ice"), and has a word.')
        return self.truth(self.inline(prelude.contains, items, wanted))

    def go_through(self, items: Value, body: Body) -> None:
        match items:
            case OneOf():
                self.each(items, lambda each: self.go_through(each, body))
            case range() | Deferred(sort="range"):
                start, stop, step = _steps(items)
                most = len(items) if isinstance(items, range) else MAX_ITEMS
                self._count(start, stop, step, most, body)
            case Deferred():
                self.deferred_items(items, body)
            case Items(length=int(length)):  # so that what is made of it has a fixed length too
                for place in range(length):
                    body.take(self.entry(items, place))
            case Items() | Ref(kind=Table()):
                most = items.capacity if isinstance(items, Items) else items.kind.length
                taking = Body(lambda place: body.take(self._at(items, place)), body.sets)
                self._count(0, self.length(items), 1, most or MAX_ITEMS, taking)
            case tuple() | dict() if len(items) <= MAX_UNROLLED:
                for item in items:
                    body.take(item)
            case EnumType():
                self.go_through(fixed([*items]), body)
            case frozenset():
                raise self.fault("a set has no order to go through. Write it as a list.")
            case _:
                times = " For so many times, write range(n)." * (sort_of(items) == "number")
                raise self.fault(
                    f"rules can go through a range or a short list, and this is {described(items)}."
                    f"{times}"
                )

    def _at(self, items: Value, place: Number) -> Value:
        """An entry that is known to be there."""
        with self.unchecked():
            return self.entry(items, place)

    @contextmanager
    def unchecked(self) -> Iterator[None]:
        scope, was = self.scope, self.scope.is_checked
        scope.is_checked = False
        try:
            yield
        finally:
            scope.is_checked = was

    def _count(self, start: Number, stop: Number, step: int, most: int, body: Body) -> None:
        key: Key = self.scope, object()
        sign, burns = "<" if step > 0 else ">", self.scope.is_checked

        def once() -> Number:
            count = self.variables[key]
            body.take(count)
            if burns:  # later than a `while` around it, which is the likelier to be at fault
                self.burn(-PASSES // 10)
            self.variables[key] = self._moved(count, step)
            return self.compare(sign, self.variables[key], stop)

        def loop() -> None:
            self.variables[key] = start
            self.loop({key, *body.sets}, once, most)
            del self.variables[key]

        self.fork(self.compare(sign, start, stop), loop, lambda: None)

    def loop(self, sets: set[Key], once: Callable[[], Number], most: int = MAX_ITEMS) -> None:
        self._passes.append(most)
        try:
            self.repeat(sets, once)
        finally:
            self._passes.pop()

    def burn(self, floor: int = 0) -> None:
        self.insist(self.emit(">", bool, self.emit("burn", int), floor), ENDLESS)

    def listed(self, items: Value, is_open: bool = False) -> Value:
        """A tuple if its length is fixed, unless it `is_open` to change."""
        if isinstance(items, range) and len(items) <= MAX_ITEMS:
            items = tuple(items)
        key: Key = self.scope, object()
        self.variables[key], depth, opening = 0, len(self._passes), self.go_on()
        sites: list[tuple[Block, Number, Value, int]] = []
        first_word = self.program.frame_words

        def append(item: Value) -> None:
            if self._passes[depth:]:
                self.check_kept([item], first_word)
            count = self.variables[key]
            sites.append((self.go_on(), count, item, prod(self._passes[depth:])))
            self.variables[key] = self._moved(count, 1)

        self.go_through(items, Body(append, frozenset([key])))
        length, sites = self.variables.pop(key), [each for each in sites if not each[0].is_undone]
        if not sites or (length == len(sites) and not is_open):
            return tuple(item for _, _, item, _ in sites)
        return self._stored(length, sites, opening)

    def _stored(self, length: Number, sites: list[Any], opening: Block) -> Items:
        item, end = joined([item for _, _, item, _ in sites], self.register), self.block
        most, width = sum(passes for *_, passes in sites), len(registers(item))
        capacity = min(most, MAX_ITEMS)
        found = Items(length, self.allocate(capacity * width), capacity, item)
        self.block = opening
        self.do("forget", words=(1 << capacity * width) - 1 << found.start)
        for self.block, count, value, _ in sites:
            if most >= MAX_ITEMS:
                words = f"a list may have up to {MAX_ITEMS} items."
                count = self.emit("within", int, count, MAX_ITEMS, self.fault_number(words))
            self._put(found, count, value)
        self.block = end
        return found


def _steps(items: Value) -> tuple[Any, ...]:
    """The start, stop and step of a range, and nothing of anything else."""
    if isinstance(items, Deferred) and items.sort == "range":
        return *items.parts, items.code
    return (items.start, items.stop, items.step) if isinstance(items, range) else ()


def _method(value: Value, name: str) -> FunctionType | None:
    """One that the class of some data has for an operator."""
    found = getattr(value.kind, name, None) if isinstance(value, Ref) else None
    return found if isinstance(found, FunctionType) else None


def _read_only(owner: Value) -> tuple[str, ...]:
    return getattr(owner.kind if isinstance(owner, Ref) else type(owner), "_read_only", ())


def _is_whole(value: Value) -> bool:
    return type(value) is int and abs(value) < MAX_NUMBER


def _address(ref: Ref) -> Number:
    """It is fixed, if there is only one place that it can be."""
    return ref.starts.bit_length() - 1 if ref.starts.bit_count() == 1 else ref.address


def _spaced(count: int, stride: int) -> int:
    """So many bits, a stride apart."""
    return ((1 << count * stride) - 1) // ((1 << stride) - 1) if stride else 1
