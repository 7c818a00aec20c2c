"""What a game's functions become: instructions that work on numbered registers."""

import ast
from dataclasses import dataclass, field
from functools import reduce
from hashlib import blake2b
from operator import or_
from typing import Literal, NamedTuple

from shootout.dice.word_layout import MOST_ROLLS
from shootout.engine.pinned import SCRATCH
from shootout.errors import InputError

# An instruction is its operation, then a, b, c and d. These set register a, from registers b and c.
ADD, SUBTRACT, MULTIPLY, DIVIDE, FLOOR_DIVIDE, REMAINDER, BIT_AND, BIT_OR, POWER = range(9)
LEAST, MOST, LESS, NO_MORE, EQUAL, UNEQUAL, COPY, FLOOR, ROUND = range(9, 18)
ROLL = 18  # so many (c) throws of the dice b, as the roll numbered d
CONSTANT, STAT = 19, 20  # the one at place d
TRAIT, GET = 21, 22  # of the fighter b: the stat, or the part of their state, at place d
# These ask the fight.
NEXT = 23  # the fighter after b, among the allies if d and else among the foes
USUAL = 24  # the foe that the fight's targeting picks
ATTACK = 25  # whether an attack on b hit. The registers to keep meanwhile are listed at d
# These set no register.
PUT = 26  # c, into the state of the fighter b at place d
JUMP, UNLESS = 27, 28  # to d: always, or if b is zero
RETURN, FAIL = 29, 30  # with b, or with the mistake d
PAUSE = 31  # before a roll in an attack, if it pays to. It keeps registers as ATTACK does
WIDTH = 5

# What a register that holds a fighter may hold. From OTHERS on, it is their place in the fight.
NOBODY, ME, FOE, FRESH, OTHERS = range(5)
OWN_ROLLS = MOST_ROLLS - 2
MOST_INSTRUCTIONS, MOST_KEPT = 10_000, 12
UNUSED = -1
LOOPS = SCRATCH - 1  # the register that counts passes, since a loop may stop to ask the fight

Kind = Literal["number", "dice", "word", "fighter"]


class Place(NamedTuple):
    file: str
    line: int
    text: str

    def fault(self, words: str) -> InputError:
        return InputError(f"{self.file}, line {self.line}: {words}\n    {self.text}".rstrip())


class Register(NamedTuple):
    number: int
    kind: Kind


@dataclass(eq=False)
class Label:
    at: int = UNUSED


class Instruction(NamedTuple):
    operation: int
    a: int
    b: int
    c: int
    d: int | Label
    place: Place
    about: str  # for `explain`


@dataclass
class Program:
    """It is plain data, so it can be sent to other machines."""

    instructions: list[Instruction] = field(default_factory=list)
    constants: list[float | str] = field(default_factory=list)  # text is dice
    stats: list[tuple[str, str]] = field(default_factory=list)  # that are read: owner and name
    traits: list[tuple[str, str]] = field(default_factory=list)  # likewise, of each fighter
    entries: dict[str, int] = field(default_factory=dict)  # where each function begins
    written: set[str] = field(default_factory=set)  # the parts of the state
    lasting: set[int] = field(default_factory=set)  # the rolls that are made outside an attack
    often: set[int] = field(default_factory=set)  # those that are made again and again
    loops: bool = False  # an attack rolls in a loop
    counted: bool = False  # a turn is as many attacks as the weapon's stat `attacks`


def word_number(word: str) -> int:
    """The same in every cell, and small enough for a float to hold."""
    return int.from_bytes(blake2b(word.casefold().encode(), digest_size=6).digest())


class Writer:
    """Writes a program, one function at a time."""

    def __init__(self) -> None:
        self.program, self.place = Program(), Place("", 0, "")
        self.rolls = 0
        self.unset: dict[int, str] = {}  # by register, what to say if it is read too soon
        self._registers = self._start = 0

    def begin(self, name: str) -> None:
        self._start = self.program.entries[name] = len(self.program.instructions)
        self._registers, self.unset = 0, {}

    def register(self, kind: Kind = "number") -> Register:
        self._registers += 1
        return Register(self._registers - 1, kind)

    def write(
        self,
        operation: int,
        a: Register | None = None,
        b: Register | None = None,
        c: Register | None = None,
        d: int | Label = 0,
        about: ast.AST | str = "",
    ) -> None:
        if self._registers > LOOPS or len(self.program.instructions) >= MOST_INSTRUCTIONS:
            raise self.place.fault("the rules are too long by here. Shorten their tables or loops.")
        first, second, third = (each.number if each else UNUSED for each in (a, b, c))
        text = about if isinstance(about, str) else ast.unparse(about)
        self.program.instructions.append(
            Instruction(operation, first, second, third, d, self.place, text)
        )

    def mark(self, label: Label) -> None:
        label.at = len(self.program.instructions)

    def end(self) -> None:
        """Refuses a function that may read a register before it is set."""
        instructions, needs = self.program.instructions, needed(self.program)
        for number, words in self.unset.items():
            if needs[self._start] >> number & 1:
                raise instructions[_reader(self.program, self._start, number)].place.fault(words)


def _onward(at: int, instruction: Instruction) -> list[int]:
    jumps = [instruction.d.at] if isinstance(instruction.d, Label) else []
    return jumps if instruction.operation in (JUMP, RETURN, FAIL) else [at + 1, *jumps]


def needed(program: Program) -> list[int]:
    """At each instruction, the registers that may be read before they are next set, as bits."""
    needs, before = [0] * len(program.instructions), None
    while needs != before:
        before = needs.copy()
        for at, each in reversed([*enumerate(program.instructions)]):
            later = reduce(or_, (needs[place] for place in _onward(at, each)), 0)
            a, b, c = (0 if number == UNUSED else 1 << number for number in each[1:4])
            needs[at] = later & ~a | b | c
    return needs


def _reader(program: Program, start: int, register: int) -> int:
    """An instruction that reads what the register holds at `start`. There must be one."""
    waiting, seen = [start], {start}
    while register not in (each := program.instructions[at := waiting.pop()])[2:4]:
        onward = {*_onward(at, each)} - seen if each.a != register else set()
        waiting += onward
        seen |= onward
    return at


def assembled(program: Program) -> list[int]:
    """The instructions end to end, and then the lists of registers that pauses keep. A register
    that is not needed afterwards is left out, or each of its values would make a state."""
    code, lists, needs = list[int](), list[int](), needed(program)
    for at, (operation, a, b, c, d, place, _) in enumerate(program.instructions):
        if operation in (ATTACK, PAUSE):
            later = {each for each in range(SCRATCH) if needs[at + 1] >> each & 1}
            kept = {b, *(later - {a})} - {UNUSED}
            if len(kept) <= MOST_KEPT:
                d = WIDTH * len(program.instructions) + len(lists)
                lists += [len(kept), *sorted(kept)]
            elif operation == ATTACK:
                raise place.fault(f"the limit is {MOST_KEPT} values held over an attack.")
        code += [operation, a, max(b, 0), max(c, 0), WIDTH * d.at if isinstance(d, Label) else d]
    return code + lists
