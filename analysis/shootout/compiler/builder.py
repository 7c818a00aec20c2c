"""Writes blocks: branches, loops and failures. It follows each variable along every path."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from math import inf
from typing import Any, NamedTuple, NoReturn

from shootout.compiler.ir import Block, Instruction, Number, Program, Register
from shootout.compiler.sources import Place
from shootout.compiler.values import (
    HOLDERS,
    Items,
    OneOf,
    Ref,
    Unset,
    Value,
    is_joined_by_item,
    is_number,
    joined,
    kind_of_number,
    options,
    parts,
    sort_of,
)
from shootout.errors import InputError

MAX_NUMBER = 2**53  # past this, a float cannot hold every whole number
TOO_LARGE = "this number is too large, or is not real. A number may have up to 15 digits."
IS_NONE = "this is None here. Test for None first, or give min or max a default."
MAX_REGISTERS = 150_000
MAX_FRAME_WORDS = 2**20
MAX_WIDENINGS = 20
WIDTH: dict[type, int] = {bool: 0, int: 1, float: 2}

Key = tuple["Scope", Hashable]
Answer = Callable[[Value], Number] | None  # checks what a rule returns, if it must answer
Moves = list[tuple[Register, Number]]


class Unreachable(Exception):
    """The path that is being written has ended."""


class Misfit(Exception):
    pass


class Exit(NamedTuple):
    """The end of a path, which has yet to be joined to others."""

    block: Block
    variables: dict[Key, Value]
    value: Value


class Body(NamedTuple):
    """What a loop does with each item, and the variables that that may set."""

    take: Callable[[Value], object]
    sets: frozenset[Key] = frozenset()


@dataclass(eq=False)
class Scope:
    """Of one call of a function, or of a lambda or a comprehension within it."""

    function: Any
    caller: "Scope | None"
    is_checked: bool
    line: int = 0
    outer: "Scope | None" = None
    names: frozenset[str] = frozenset()
    answers: Answer = None
    consumer: Body | None = None  # of a generator's items
    returns: list[Exit] = field(default_factory=list)
    loops: list[tuple[list[Exit], list[Exit]]] = field(default_factory=list)  # continue, break
    is_over: bool = False


class Builder:
    scope: Scope

    def __init__(self, steps: bool) -> None:
        self.block = Block()
        self.program = Program(self.block, steps)
        self.variables: dict[Key, Value] = {}

    def place(self) -> Place:
        raise NotImplementedError

    def fault(self, words: object) -> InputError:
        return self.place().fault(str(words))

    def fault_number(self, words: str) -> int:
        faults = self.program.faults
        return faults.setdefault(str(self.fault(words)), len(faults) + 1)

    def register(self, kind: type) -> Register:
        self.program.registers += 1
        if self.program.registers > MAX_REGISTERS:
            raise self.fault("the rules are too long, once each call is written out. Use loops.")
        return Register(self.program.registers, kind)

    def emit(self, operation: str, kind: type, *arguments: Any, words: int = 0) -> Register:
        result = self.register(kind)
        self.block.instructions.append(Instruction(operation, result, arguments, words))
        return result

    def do(self, operation: str, *arguments: Any, words: int) -> None:
        self.block.instructions.append(Instruction(operation, None, arguments, words))

    def allocate(self, words: int) -> int:
        self.program.frame_words += words
        if self.program.frame_words > MAX_FRAME_WORDS:
            raise self.fault(f"the rules may keep up to {MAX_FRAME_WORDS:,} numbers.")
        return self.program.frame_words - words

    def held(self, number: Number) -> Number:
        """A fixed number must fit a register."""
        most = inf if isinstance(number, float) else MAX_NUMBER - 1
        if not (isinstance(number, Register) or abs(number) <= most):
            raise self.fault(TOO_LARGE)
        return number

    def go_on(self) -> Block:
        """In a new block. Gives the last one, which can still be added to."""
        last, self.block = self.block, Block()
        last.onward = (self.block,)
        return last

    def fail(self, words: str) -> NoReturn:
        self.block.fault = self.fault_number(words)
        raise Unreachable

    def insist(self, holds: Number, words: str) -> None:
        if isinstance(holds, Register):
            last = self.go_on()
            last.test, last.onward = holds, (self.block, Block(fault=self.fault_number(words)))
        elif not holds:
            self.fail(words)

    def leave(self, exits: list[Exit], value: Value = None) -> NoReturn:
        exits.append(Exit(self.block, self.variables, value))
        raise Unreachable

    def follow(self, path: Callable[[], Value], exits: list[Exit]) -> None:
        with suppress(Unreachable):
            self.leave(exits, path())

    def fork(self, test: Number, yes: Callable[[], Value], no: Callable[[], Value]) -> Value:
        if not isinstance(test, Register):
            return yes() if test else no()
        arms, variables, exits = (Block(), Block()), self.variables, list[Exit]()
        self.block.test, self.block.onward = test, arms
        for self.block, path in zip(arms, (yes, no), strict=True):
            self.variables = dict(variables)
            self.follow(path, exits)
        return self.meet(exits)

    def each(self, value: Value, use: Callable[[Value], Value]) -> Value:
        """Of a `OneOf`, use each option in a branch. If None will not do, it fails in play."""
        if not isinstance(value, OneOf):
            return use(value)

        def option(place: int) -> Value:
            start = self.block
            try:
                return use(value.options[place])
            except InputError:
                if value.options[place] is not None:
                    raise
                self.undo(start)
                start.onward, start.test, start.is_undone, self.block = (), None, False, start
                self.fail(IS_NONE)

        return self.pick(value.which, 0, len(value.options), option)

    def undo(self, first: Block) -> None:
        """All that was written from this block on."""
        for block in Program(first, False).blocks():
            block.is_undone = True

    def pick(self, which: Number, first: int, end: int, option: Callable[[int], Value]) -> Value:
        if not isinstance(which, Register) or end - first == 1:
            return option(first if isinstance(which, Register) else int(which))
        middle = (first + end) // 2
        return self.fork(
            self.emit("<", bool, which, middle),
            lambda: self.pick(which, first, middle, option),
            lambda: self.pick(which, middle, end, option),
        )

    def meet(self, exits: Iterable[Exit]) -> Value:
        """Go on from where these paths join."""
        paths = [each for each in exits if not each.block.is_undone]
        if not paths:
            raise Unreachable
        if len(paths) == 1:
            self.block, self.variables, value = paths[0]
            return value
        varying: list[tuple[Value, list[Value]]] = []

        def common(values: list[Value]) -> Value:
            first = values[0]
            for other in values:
                if other is not first and not _same_constant(first, other):
                    break
            else:
                return first
            if any(each is Unset for each in values):
                return Unset
            varying.append((shape := joined(values, self.register), values))
            return shape

        keys = {key: None for path in paths for key in path.variables if not key[0].is_over}
        variables = {key: common([p.variables.get(key, Unset) for p in paths]) for key in keys}
        value, onward = common([path.value for path in paths]), Block()
        for place, path in enumerate(paths):
            self.block = path.block
            self.move([m for shape, values in varying for m in self.moves(shape, values[place])])
            path.block.onward = (onward,)
        self.block, self.variables = onward, variables
        return value

    def repeat(self, sets: Iterable[Key], once: Callable[[], Number]) -> None:
        """`once` writes a pass, and gives whether there is another. If a variable comes round as
        another sort of value than it went in, the loop is written again."""
        before, start, exits = self.variables, self.go_on(), list[Exit]()
        wanted, first_word = set(sets), self.program.frame_words
        met = {key: [v] for key, v in before.items() if key in wanted and v is not Unset}
        for _ in range(MAX_WIDENINGS):
            shapes = {key: joined(values, self.register) for key, values in met.items()}
            self.block = entry = Block()
            self.move([m for key in shapes for m in self.moves(shapes[key], before[key])])
            start.onward, self.variables = (self.go_on(),), before | shapes
            head, again = self.block, list[Exit]()
            with suppress(Unreachable):
                self.fork(once(), lambda: self.leave(again), lambda: self.leave(exits))  # noqa: B023
            try:
                for self.block, variables, _ in again:
                    self.check_kept([variables[key] for key in shapes], first_word)
                    moves = [m for key in shapes for m in self.moves(shapes[key], variables[key])]
                    self.move([(to, self._copied(number)) for to, number in moves])
                    self.block.onward = (head,)
            except Misfit:
                met = {key: [shapes[key], again[0].variables[key]] for key in shapes}
                self.undo(entry)
                self.program.frame_words = first_word
            else:
                self.meet(exits)
                return
        raise self.fault("a variable is a new sort of value on each pass of this loop.")

    def check_kept(self, values: Sequence[Value], first_word: int) -> None:
        """The next pass would make its own in the same place."""
        for each in parts(tuple(values)):
            if (isinstance(each, Items) and each.start >= first_word) or (
                isinstance(each, Ref) and each.starts >> first_word
            ):
                raise self.fault("a list that is made in a loop cannot be kept for its next pass.")

    def _copied(self, number: Number) -> Number:
        return self.emit("move", number.kind, number) if isinstance(number, Register) else number

    def move(self, moves: Moves) -> None:
        self.block.instructions += (Instruction("move", to, (number,)) for to, number in moves)

    def moves(self, shape: Value, value: Value) -> Moves:
        """What puts a value in the registers of a joined one."""
        sorts = [sort_of(each) for each in options(shape)]
        if any(sort_of(each) not in sorts for each in options(value)):
            raise Misfit
        places = [sorts.index(sort_of(each)) for each in options(value)]
        pairs = zip(places, options(value), strict=True)
        moves = [m for place, each in pairs for m in self._moves(options(shape)[place], each)]
        if not isinstance(shape, OneOf):
            return moves
        which = self.look_up(tuple(places), value.which) if isinstance(value, OneOf) else places[0]
        # The other options' registers are set too, or what they last held would be live.
        moved = {to for to, _ in moves} | {shape.which}
        rest = (each for each in parts(shape) if type(each) is Register and each not in moved)
        return [(shape.which, which), *moves, *((each, each.kind()) for each in rest)]  # type: ignore[list-item]

    def _moves(self, shape: Value, value: Value) -> Moves:
        if is_number(shape):
            if WIDTH[kind_of_number(value)] > WIDTH[shape.kind]:
                raise Misfit
            number = self.held(value)
            return [(shape, self.as_float(number) if shape.kind is float else number)]
        if isinstance(shape, Ref) and value.starts & ~shape.starts:
            raise Misfit
        if name := HOLDERS.get(type(shape)):
            return self.moves(getattr(shape, name), getattr(value, name))
        if isinstance(shape, dict):
            return [move for key in shape for move in self.moves(shape[key], value[key])]
        if is_joined_by_item(shape):
            return [move for pair in zip(shape, value, strict=True) for move in self.moves(*pair)]
        return []

    def as_float(self, number: Number) -> Number:
        if not isinstance(number, Register):
            return float(number)
        return number if number.kind is float else self.emit("float", float, number)

    def look_up(self, table: tuple[int, ...], place: Number) -> Number:
        if not isinstance(place, Register):
            return table[int(place)]
        if table == tuple(range(len(table))):
            return place
        tables = self.program.tables
        return self.emit("table", int, tables.setdefault(table, len(tables)), place)


def _same_constant(one: Value, other: Value) -> bool:
    return type(one) is type(other) and type(one) in (bool, int, float, str) and one == other
