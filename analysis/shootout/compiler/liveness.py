"""Drops all that cannot change a result, and so finds the state at each pause.

An instruction is needed if a needed one may read what it sets. A branch is needed if it decides
whether a needed instruction is reached. A result, a fault and a `wait` are needed in any case.
"""

from collections.abc import Iterator
from typing import NamedTuple

from shootout.compiler.ir import PAUSES, Block, Instruction, Program, Register


class Live(NamedTuple):
    """A bit for each register, and for each word of the frame."""

    registers: int = 0
    words: int = 0


def sliced(program: Program) -> dict[Block, Live]:
    """Cuts the program down. Gives what is live after each block that ends in a pause."""
    blocks = program.blocks()
    after = _post_dominators(blocks)
    bit = {block: 1 << place for place, block in enumerate(blocks)}
    decided = {
        block: (after[block.onward[0]] | after[block.onward[1]]) & ~(after[block] ^ bit[block])
        for block in blocks
        if block.test
    }
    needed = sum(bit[block] for block in blocks if not block.onward)
    live_in = dict.fromkeys(blocks, Live())
    seen: dict[Block, tuple[Live, bool]] = {}
    kept: dict[Block, list[Instruction]] = {}
    while True:
        changed = False
        for block in reversed(blocks):
            registers, words = 0, 0 if block.onward or block.fault else program.results
            for each in block.onward:
                registers, words = registers | live_in[each][0], words | live_in[each][1]
            now = Live(registers, words), bool(decided.get(block, 0) & needed)
            if seen.get(block) != now:
                seen[block], changed = now, True
                live_in[block], kept[block] = _through(block, *now)
                needed |= bit[block] if now[1] or kept[block] else 0
        if not changed:
            break

    by_after = {mask: block for block, mask in after.items()}
    for block in blocks:
        block.instructions = kept[block]
        if block.test and not seen[block][1]:
            block.test, block.onward = None, (by_after[after[block] ^ bit[block]],)
    return {block: seen[block][0] for block in _paused(program)}


def _through(block: Block, live: Live, branches: bool) -> tuple[Live, list[Instruction]]:
    (registers, words), kept = live, []
    if branches and block.test:
        registers |= 1 << block.test.number
    for instruction in reversed(block.instructions):
        operation, result, arguments, touched = instruction
        if result is None:
            if not words & touched:
                continue
            if operation == "forget" or not isinstance(arguments[0], Register):
                words &= ~touched
        elif registers >> result.number & 1 or operation == "wait":
            registers &= ~(1 << result.number)
            words |= touched
        else:
            continue
        kept.append(instruction)
        for each in arguments:
            if type(each) is Register:
                registers |= 1 << each.number
    return Live(registers, words), kept[::-1]


def _post_dominators(blocks: list[Block]) -> dict[Block, int]:
    """For each block, a bit for itself and for each that every path from it goes through."""
    found = dict.fromkeys(blocks, (1 << len(blocks)) - 1)
    changed = True
    while changed:
        changed = False
        for place in range(len(blocks) - 1, -1, -1):
            block = blocks[place]
            common = found[block.onward[0]] & found[block.onward[-1]] if block.onward else 0
            changed |= found[block] != common | 1 << place
            found[block] = common | 1 << place
    return found


def _paused(program: Program) -> Iterator[Block]:
    for block in program.blocks():
        if block.instructions and block.instructions[-1].operation in PAUSES:
            yield block
