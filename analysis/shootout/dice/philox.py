"""Philox4x32-10, the counter-based generator of Salmon, Moraes, Dror and Shaw (SC11, 2011).

Plain Python, so that kernels and replays run this one statement of it.
"""

from numpy import uint64

Word = uint64  # a 32-bit word, held wide so that a product keeps its upper half

LOW = uint64(0xFFFFFFFF)
HALF = uint64(32)
MULTIPLIERS = uint64(0xD2511F53), uint64(0xCD9E8D57)
WEYL = uint64(0x9E3779B9), uint64(0xBB67AE85)


def philox(a: Word, b: Word, c: Word, d: Word, key: uint64) -> tuple[Word, Word, Word, Word]:
    """Four random words for the counter (a, b, c, d). The key's low half is its first word."""
    first, second = key & LOW, key >> HALF
    for _ in range(10):
        p, q = (a & LOW) * MULTIPLIERS[0], (c & LOW) * MULTIPLIERS[1]
        a, b, c, d = (q >> HALF) ^ b ^ first, q, (p >> HALF) ^ d ^ second, p
        first, second = first + WEYL[0], second + WEYL[1]
    return a & LOW, b & LOW, c & LOW, d & LOW


def words(seed: int, trial: int, hand: int, call: int) -> tuple[Word, Word, Word, Word]:
    """Words 4 x `call` and up of one hand of dice. Nothing else decides them."""
    return philox(uint64(trial), uint64(trial) >> HALF, uint64(hand), uint64(call), uint64(seed))


def cut(word: Word, sides: Word) -> tuple[Word, Word]:
    """Cut one die from a word: its face, counted from 0, and the word that is left."""
    product = (word & LOW) * (sides & LOW)
    return product >> HALF, product
