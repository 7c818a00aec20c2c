"""Runs one rule on scripted dice: in Python, compiled straight, and compiled to pause at a roll."""

import ctypes
import runpy
from types import SimpleNamespace
from typing import Literal, NamedTuple

import numpy as np

from shootout.compiler.ir import HEADER
from shootout.compiler.llvm import written
from shootout.compiler.machine import machine_code
from shootout.compiler.packing import packed
from shootout.compiler.primitives import answer, ask, clear
from shootout.compiler.records import Data, Record
from shootout.compiler.statements import program_of
from shootout.dice.rolls import Dice, dice_of

FAILS = "fails"
SIGNATURE = ctypes.CFUNCTYPE(*[ctypes.c_int64] * 5)


class Weapon(NamedTuple):
    damage: Dice = dice_of("d6")
    bonus: int = 2
    weight: float = 1.5
    magic: bool = True
    element: Literal["fire", "ice"] = "fire"


class Script(NamedTuple):
    throws: tuple[int, ...]
    weapon: Weapon = Weapon()


class Side(Record):
    lost: int
    marked: bool

    hit_points = 10


class Board(Record):
    steps = False
    found: float
    me: Side
    foe: Side
    thrown: int
    script: Script

    def throw(self, dice, purpose):
        self.thrown += 1
        return ask(self.thrown - 1) if self.steps else self.script.throws[self.thrown - 1]


def by_python(path, scripts):
    rule = runpy.run_path(path)["attack"]
    for script in scripts:
        me, foe = (SimpleNamespace(lost=0, marked=False, hit_points=10) for _ in range(2))
        rule.__globals__["roll"] = lambda dice, times=1, rest=iter(script): next(rest)  # noqa: B008
        try:
            yield rule(me, foe, Weapon(), None), me.lost, me.marked, foe.lost, foe.marked
        except (ArithmeticError, LookupError, AssertionError, TypeError, ValueError):
            yield FAILS


def by_compiler(path, scripts, steps):
    """At each pause, all but the state that the compiler found is wiped."""
    rule = runpy.run_path(path)["attack"]

    def play(board, script, key):
        clear(board)
        board.script = script
        board.found = answer(rule, board.me, board.foe, script.weapon, None)

    program = program_of(play, type("Board", (Board,), {"steps": steps}), Script, steps=steps)
    program.results = 0b11111 << HEADER
    text, words, states = written(program)
    code, constants = machine_code(text), packed(tuple(program.constants), Data)
    frame = np.zeros(words, np.int64)
    for script in scripts:
        data, frame[0] = packed(Script(script)), 0
        given = frame.ctypes.data, data.address, constants.address, 0
        while (pause := SIGNATURE(code.address)(*given)) > 0:
            state, thrown = frame[states[pause - 1]], script[frame[1]]
            frame[:] = 0
            frame[states[pause - 1]], frame[:2] = state, (pause, thrown)
        row = frame[HEADER : HEADER + 5]
        yield FAILS if pause else (row[:1].view(float).item(), *row[1:].tolist())
