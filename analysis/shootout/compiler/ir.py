"""The typed form of a program: blocks of instructions on registers.

A program changes nothing but its frame, a row of 64-bit words. It gives 0 when it has ended, minus
the number of a fault, or the number of the pause at which it waits.
"""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

# The frame begins with the pause to go on from, and that pause's question. Its answer is put in
# place of the question's first word.
QUESTION_WORDS = 7
HEADER = 1 + QUESTION_WORDS
PAUSES = "ask", "wait"


class Register:
    """Set in one place, unless paths join at it."""

    __slots__ = "kind", "number"

    def __init__(self, number: int, kind: type) -> None:
        self.number, self.kind = number, kind


Number = Register | int | float


class Instruction(NamedTuple):
    operation: str
    result: Register | None
    arguments: tuple[Any, ...]
    words: int = 0  # a bit for each word of the frame that it may touch


@dataclass(eq=False, slots=True)
class Block:
    instructions: list[Instruction] = field(default_factory=list)
    onward: tuple["Block", ...] = ()  # if there are two, `test` picks the first
    test: Register | None = None
    fault: int = 0  # with which it ends the program, if nothing is onward
    is_undone: bool = False


@dataclass(eq=False)
class Program:
    entry: Block
    steps: bool  # it pauses for a solver
    is_keyed: bool = True  # the live words at a pause tell its states apart
    frame_words: int = HEADER
    registers: int = 0
    results: int = 0  # a bit for each word of the frame that is read once it has ended
    constants: list[Any] = field(default_factory=list)  # data that it is given with each call
    tables: dict[tuple[int, ...], int] = field(default_factory=dict)
    faults: dict[str, int] = field(default_factory=dict)  # counted from 1

    def blocks(self) -> list[Block]:
        """Those that can be reached, each before those that it leads on to, loops apart."""
        found, seen, stack = [], {self.entry}, [(self.entry, iter(self.entry.onward[::-1]))]
        while stack:
            block = next((each for each in stack[-1][1] if each not in seen), None)
            if block:
                seen.add(block)
                stack.append((block, iter(block.onward[::-1])))
            else:
                found.append(stack.pop()[0])
        return found[::-1]


def bits(mask: int) -> list[int]:
    return [place for place, bit in enumerate(bin(mask)[:1:-1]) if bit == "1"]
