"""Writes the typed form of a program as LLVM's.

It is one function: `i64 play(ptr frame, i64 data, ptr constants, i64 key)`.
"""

import struct
from typing import Any, NamedTuple

from shootout.compiler.ir import HEADER, PAUSES, Block, Instruction, Program, Register, bits
from shootout.compiler.liveness import sliced
from shootout.compiler.memory import PASSES
from shootout.compiler.primitives import GAMMA, LAST_SHIFT, MIXERS, STRIDES, WRAP

WHOLE = {
    **{"+": "add", "-": "sub", "*": "mul", "quotient": "sdiv", "remainder": "srem", "&": "and"},
    **{"|": "or", "^": "xor", "<<": "shl", ">>": "ashr"},
}
REAL = {"+": "fadd", "-": "fsub", "*": "fmul", "/": "fdiv", "remainder": "frem"}
TESTS = {"==": "eq", "!=": "ne", "<": "lt", "<=": "le", ">": "gt", ">=": "ge"}
INTRINSICS = {
    "floor": "floor",
    "ceil": "ceil",
    "round": "rint",
    "sqrt": "sqrt",
    "pow": "pow",
    "log": "log",
}
ENDING = """}
declare double @llvm.floor.f64(double)
declare double @llvm.ceil.f64(double)
declare double @llvm.rint.f64(double)
declare double @llvm.sqrt.f64(double)
declare double @llvm.log.f64(double)
declare double @llvm.fabs.f64(double)
declare double @llvm.pow.f64(double, double)
declare {i64, i1} @llvm.smul.with.overflow.i64(i64, i64)
!0 = !{}
!1 = !{!"branch_weights", i32 100000, i32 1}"""


class Written(NamedTuple):
    text: str
    frame_words: int
    states: list[list[int]]  # by pause, from 1: the words of the frame that the rest depends on


def written(program: Program) -> Written:
    return Writer(program).written()


def _type(value: Any) -> str:
    return "double" if (value.kind if type(value) is Register else type(value)) is float else "i64"


def _signed(word: int) -> int:
    return (word + WRAP // 2) % WRAP - WRAP // 2


class Writer:
    def __init__(self, program: Program) -> None:
        self.program, self.pauses = program, sliced(program)
        self.blocks, self.lines, self.count = program.blocks(), list[str](), 0
        self.labels = {block: f"b{place}" for place, block in enumerate(self.blocks)}
        self.truths: set[Register] = set()
        self.loose: set[int] = set()  # words of the frame that are variables of LLVM's instead
        self.stored = shared = 0  # with anything but zero; at an address that is not fixed
        moved: dict[Register, None] = {}
        for operation, result, arguments, words in (i for b in self.blocks for i in b.instructions):
            self.stored |= words if operation == "store" and arguments[2] != 0 else 0
            if operation in ("load", "store") and type(arguments[0]) is Register:
                shared |= words
            if operation == "move" and result:
                moved[result] = None
        self.shared = -1 if program.steps else shared | program.results
        self.spilt: dict[int, int] = {}  # the frame's word for each register that a pause keeps
        for live in self.pauses.values():
            for number in bits(live.registers):
                self.spilt.setdefault(number, program.frame_words + len(self.spilt))
        self.moved = {each for each in moved if each.number not in self.spilt}
        self.names: dict[Register, str] = {}
        self.slots = [each for each in moved if each in self.moved]

    def written(self) -> Written:
        for block in self.blocks:
            self.block(block)
        body, self.lines = self.lines, []
        self.opening()
        tables = (
            f"@t{number} = private constant [{len(table)} x i64] "
            f"[{', '.join(f'i64 {each}' for each in table)}]"
            for table, number in self.program.tables.items()
        )
        faults = (f"f{number}: ret i64 -{number}" for number in self.program.faults.values())
        states = [
            bits(live.words & self.stored)
            + [self.spilt[n] for n in bits(live.registers) if n != block.instructions[-1][1].number]  # type: ignore[union-attr]
            for block, live in self.pauses.items()
        ]
        text = "\n".join([*self.lines, *body, *faults, ENDING, *tables])
        return Written(text, self.program.frame_words + len(self.spilt), states)

    def opening(self) -> None:
        self.lines += [
            "define i64 @play(ptr noalias %frame, i64 %data, ptr %constants, i64 %key) nounwind {",
            f"%fuel = alloca i64\nstore i64 {PASSES}, ptr %fuel",
            *(f"%s{each.number} = alloca {_type(each)}" for each in self.slots),
            *(f"%w{word} = alloca i64\nstore i64 0, ptr %w{word}" for word in sorted(self.loose)),
        ]
        start = self.new("load i64, ptr %frame") if self.pauses else 0
        cases = " ".join(f"i64 {n}, label %p{n}" for n in range(1, len(self.pauses) + 1))
        self.lines.append(f"switch i64 {start}, label %b0 [{cases}]")

    def new(self, text: str) -> str:
        self.count += 1
        self.lines.append(f"%v{self.count} = {text}")
        return f"%v{self.count}"

    def word(self, place: Any) -> str:
        return self.new(f"getelementptr inbounds i64, ptr %frame, i64 {place}")

    def get(self, value: Any) -> str:
        if type(value) is float:
            return f"0x{struct.pack('>d', value).hex()}"
        if type(value) is not Register:
            return str(int(value))
        if value.number in self.spilt:
            return self.new(f"load {_type(value)}, ptr {self.word(self.spilt[value.number])}")
        if value in self.moved:
            return self.new(f"load {_type(value)}, ptr %s{value.number}")
        return self.names[value]

    def put(self, register: Register, name: str) -> None:
        if register.number in self.spilt:
            place = self.word(self.spilt[register.number])
        elif register in self.moved:
            place = f"%s{register.number}"
        else:
            self.names[register] = name
            return
        self.lines.append(f"store {_type(register)} {name}, ptr {place}")

    def truth(self, test: Register) -> str:
        if test in self.truths and test.number not in self.spilt:
            return f"%c{test.number}"
        return self.new(f"icmp ne i64 {self.get(test)}, 0")

    def block(self, block: Block) -> None:
        self.lines.append(f"{self.labels[block]}:")
        for instruction in block.instructions:
            if instruction.result is None:
                self.effect(instruction)
            elif instruction.operation in PAUSES:
                number = [*self.pauses].index(block) + 1
                self.put(instruction.result, self.pause(number, instruction))
            else:
                self.put(instruction.result, self.result(instruction.result, *instruction[::2]))
        onward = [f"label %{self.labels[each]}" for each in block.onward]
        if block.test:
            weights = ", !prof !1" if block.onward[1].fault else ""
            self.lines.append(f"br i1 {self.truth(block.test)}, {', '.join(onward)}{weights}")
        else:
            self.lines.append(f"br {onward[0]}" if onward else f"ret i64 {-block.fault}")

    def place(self, address: Any, offset: int) -> str:
        if type(address) is Register:
            return self.new(
                f"getelementptr inbounds i64, ptr {self.word(self.get(address))}, i64 {offset}"
            )
        if self.shared >> address + offset & 1:
            return self.word(address + offset)
        self.loose.add(address + offset)
        return f"%w{address + offset}"

    def effect(self, instruction: Instruction) -> None:
        if instruction.operation == "store":
            address, offset, value = instruction.arguments
            stored = f"{_type(value)} {self.get(value)}"
            self.lines.append(f"store {stored}, ptr {self.place(address, offset)}")
        elif (
            self.program.steps and self.program.is_keyed
        ):  # what an earlier list left would tell states apart
            words = bits(instruction.words)
            self.lines.append(
                f"store [{len(words)} x i64] zeroinitializer, ptr {self.word(words[0])}"
            )

    def pause(self, number: int, instruction: Instruction) -> str:
        for place, value in enumerate(instruction.arguments, 1):
            self.lines.append(f"store {_type(value)} {self.get(value)}, ptr {self.word(place)}")
        assert len(instruction.arguments) == HEADER - 1
        self.lines.append(f"ret i64 {number}\np{number}:")
        return self.new(f"load i64, ptr {self.word(1)}")

    def result(self, result: Register, operation: str, arguments: tuple[Any, ...]) -> str:
        new, kind = self.new, _type(result)
        if operation == "load":
            return new(f"load {kind}, ptr {self.place(*arguments)}")
        if operation == "select":
            test, yes, no = self.truth(arguments[0]), *map(self.get, arguments[1:])
            return new(f"select i1 {test}, {kind} {yes}, {kind} {no}")
        given = [*map(self.get, arguments)]
        if operation in TESTS:
            real, way = _type(arguments[0]) == "double", TESTS[operation]
            test = f"fcmp o{way} double" if real else f"icmp {'s' * (way not in 'eq ne')}{way} i64"
            self.lines.append(f"%c{result.number} = {test} {', '.join(given)}")
            self.truths.add(result)
            return new(f"zext i1 %c{result.number} to i64")
        if operation in (ways := REAL if kind == "double" else WHOLE):
            return new(f"{ways[operation]} {kind} {', '.join(given)}")
        if operation in INTRINSICS:
            listed = ", ".join(f"double {each}" for each in given)
            return new(f"call double @llvm.{INTRINSICS[operation]}.f64({listed})")
        match operation, given:
            case "move", [value]:
                return value
            case "read", [address, offset]:
                start = new(f"inttoptr i64 {address} to ptr")
                return self.fetch(kind, start, offset)
            case "constant", [number]:
                return self.fetch(kind, "%constants", str(int(number) + 1))
            case "table", [number, place]:
                return self.fetch(kind, f"@t{number}", place)
            case "data" | "key", []:
                return f"%{operation}"
            case "float", [value]:
                return new(f"sitofp i64 {value} to double")
            case "int", [value]:
                return new(f"fptosi double {value} to i64")
            case "burn", []:
                left = new(f"sub i64 {new('load i64, ptr %fuel')}, 1")
                self.lines.append(f"store i64 {left}, ptr %fuel")
                return left
            case "capped *", [left, right]:
                both = new(
                    f"call {{i64, i1}} @llvm.smul.with.overflow.i64(i64 {left}, i64 {right})"
                )
                product, over = (new(f"extractvalue {{i64, i1}} {both}, {n}") for n in (0, 1))
                return new(f"select i1 {over}, i64 {2**62}, i64 {product}")
            case "within", [value, most, fault]:
                return self.within(kind, value, int(most), fault)
        return self.random(*given)

    def fetch(self, kind: str, start: str, place: str) -> str:
        at = self.new(f"getelementptr inbounds i64, ptr {start}, i64 {place}")
        return self.new(f"load {kind}, ptr {at}, !invariant.load !0")

    def within(self, kind: str, value: str, most: int, fault: str) -> str:
        if kind == "double":
            size = self.new(f"call double @llvm.fabs.f64(double {value})")
            fits = self.new(f"fcmp olt double {size}, {self.get(float(most))}")
        else:
            fits = self.new(
                f"icmp ult i64 {self.new(f'add i64 {value}, {most - 1}')}, {2 * most - 1}"
            )
        self.lines.append(
            f"br i1 {fits}, label %k{self.count}, label %f{fault}, !prof !1\nk{self.count}:"
        )
        return value

    def random(self, key: str, tick: str, block: str, number: str) -> str:
        """As `primitives.random_word`."""
        new, state = self.new, key
        for place, stride in zip((tick, block, new(f"lshr i64 {number}, 1")), STRIDES, strict=True):
            state = new(f"add i64 {state}, {new(f'mul i64 {place}, {_signed(stride * GAMMA)}')}")
        for shift, multiplier in (*MIXERS, (LAST_SHIFT, 1)):
            mixed = new(f"xor i64 {state}, {new(f'lshr i64 {state}, {shift}')}")
            state = new(f"mul i64 {mixed}, {_signed(multiplier)}")
        half = new(f"shl i64 {new(f'and i64 {number}, 1')}, 5")
        return new(f"and i64 {new(f'lshr i64 {state}, {half}')}, {2**32 - 1}")
