"""The generator, and the cutting of its words into dice."""

from collections import defaultdict
from fractions import Fraction

import numpy as np
import pytest

from shootout.dice.philox import cut, philox, words
from shootout.dice.rolls import MOST_SIDES, Roll
from shootout.dice.word_layout import ROOM, dice_a_word, locate, placements
from shootout.engine.job import rolls_of
from shootout.systems.registry import SYSTEMS

WORDS = 2**32
MOST_BIAS = Fraction(1, 10**7)


def from_hex(text: str) -> list[int]:
    return [int(word, 16) for word in text.split()]


@pytest.mark.parametrize(
    ("counter", "key", "answer"),
    [
        ("0 0 0 0", "0 0", "6627e8d5 e169c58d bc57ac4c 9b00dbd8"),
        ("ffffffff " * 4, "ffffffff " * 2, "408f276d 41c83b0e a20bc7c6 6d5451fd"),
        (
            "243f6a88 85a308d3 13198a2e 03707344",
            "a4093822 299f31d0",
            "d16cfe09 94fdcceb 5001e420 24126ea1",
        ),
    ],
)
def test_random123s_known_answers(counter, key, answer):
    (a, b, c, d), (low, high) = from_hex(counter), from_hex(key)
    seed = high << 32 | low
    assert list(philox(*map(np.uint64, (a, b, c, d, seed)))) == from_hex(answer)
    assert list(words(seed, trial=b << 32 | a, hand=c, call=d)) == from_hex(answer)


def first_words(outcomes: int) -> np.ndarray:
    """The least word that gives each outcome, and then one past the last word."""
    return -(-np.arange(outcomes + 1) * WORDS // outcomes)


def worst_bias(outcomes: int) -> Fraction:
    """Of the event made of every outcome that has more than its share of the words."""
    excess = np.diff(first_words(outcomes)) * outcomes - WORDS
    return Fraction(int(excess[excess > 0].sum()), outcomes * WORDS)


@pytest.mark.parametrize("dice", [(6, 6, 6, 6), (100, 17), (20, 10, 8), (1717,), (10_000,)])
def test_each_outcome_of_a_words_dice_owns_one_run_of_words(dice):
    outcomes = int(np.prod(dice))
    edges = first_words(outcomes).astype(np.uint64)
    for word in (edges[:-1], edges[1:] - np.uint64(1)):
        faces = []
        for sides in dice:
            face, word = cut(word, np.uint64(sides))
            faces.append(face.astype(int))
        assert np.array_equal(np.ravel_multi_index(faces, dice), np.arange(outcomes))


def test_dice_that_fit_a_words_room_bias_no_event_by_one_in_ten_million():
    assert max(map(worst_bias, range(1, ROOM + 1))) < MOST_BIAS
    assert max(map(worst_bias, range(ROOM, 2 * ROOM))) > MOST_BIAS


def test_only_a_lone_die_may_outgrow_a_words_room():
    for sides in range(1, MOST_SIDES + 1):
        assert sides ** dice_a_word(sides) <= max(ROOM, sides)


@pytest.mark.parametrize(
    "rolls",
    [
        *map(rolls_of, SYSTEMS.values()),
        [Roll("any", f"{number}d{sides}", 3) for number in (1, 2, 9) for sides in (2, 6, 41, 42)],
    ],
)
def test_throws_that_share_a_word_take_separate_parts_of_it_within_its_room(rolls):
    taken = defaultdict(list)
    for what, (roll, placement) in enumerate(zip(rolls, placements(rolls), strict=False)):
        number, sides = roll.pool
        for nth in range(3 * roll.times):
            first, skip, a_word = locate(placement, what, nth, number, sides)
            for word, die in enumerate(range(0, number, a_word), first):
                taken[word].append((skip, skip * sides ** min(a_word, number - die)))
    for parts in taken.values():
        begins, ends = zip(*sorted(parts), strict=True)
        assert all(begin % end == 0 for end, begin in zip(ends, begins[1:], strict=False))
        assert len(parts) == 1 or ends[-1] <= ROOM
