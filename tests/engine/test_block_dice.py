"""Dice rolled a block at a time are the dice that a replay rolls one by one."""

from dataclasses import replace

import numpy as np
import pytest

import d20
from shootout.dice.philox import cut, words
from shootout.dice.rolls import MOST_TOTAL, Pool, Roll
from shootout.dice.word_layout import placements
from shootout.combat.attack import ATTACK
from shootout.engine.job import Job, Terms, rolls_of
from shootout.engine.kernels.block_dice import Throw, batch_for, roll_block
from shootout.engine.kernels.compiling import compiled
from shootout.engine.plain import SeededDice

SEED = 2**52 + 12_345
LANES = 128
TRIALS = 0, 1, 2, 77, 2**31, 2**32 - 1, 2**32, 2**32 + 1, 10**13
SIDES = 1, 2, 3, 4, 6, 7, 10, 12, 20, 41, 42, 100, 255, 256, 1000, 1717, 1718, 4096, 9999, 10_000


def rolled_ahead(throws, rolls, trials, hands):
    """Totals by throw, then trial."""
    batch = batch_for(throws, placements(rolls), -(-len(trials) // LANES) * LANES)
    batch.trials[: len(trials)], batch.hands[: len(trials)] = trials, hands
    compiled(roll_block)(batch, SEED, len(trials), 0, len(throws))
    return batch.totals[:, : len(trials)]


def assert_dealt_as_replayed(rolls, pools, throws_each):
    system = replace(d20.SYSTEM, rolls=tuple(rolls))
    numbers, sides = zip(*pools, strict=True)
    job = Job(system, ATTACK, (), (Terms(numbers, sides, 0, 1, 1, 1),), None)
    throws = [Throw(what, n, *pool) for what, pool in enumerate(pools) for n in range(throws_each)]
    hands = [lane % 3 * 40_000 for lane in range(len(TRIALS))]
    totals = rolled_ahead(throws, rolls_of(system), TRIALS, hands)
    for trial, hand, found in zip(TRIALS, hands, totals.T, strict=True):
        dice, expected = SeededDice(job, SEED, trial), []
        dice.begin_hand(hand)
        for throw in throws:
            dice.throw(rolls[throw.what])
            expected.append(sum(dice.faces(rolls[throw.what])))
        assert found.tolist() == expected


@pytest.mark.parametrize("sides", SIDES)
def test_pools_of_every_size(sides):
    pools = [Pool(n, sides) for n in (1, 2, 3, 4, 5, 6, 13, 40) if n * sides <= MOST_TOTAL]
    assert_dealt_as_replayed([Roll("any", str(pool)) for pool in pools], pools, throws_each=2)


def test_later_throws_of_dice_that_share_words():
    pools = [Pool(1, sides) for sides in (2, 3, 4, 6, 10, 20, 100)] + [Pool(2, 6), Pool(3, 6)]
    rolls = [Roll("any", str(pool), times=1 + n % 3) for n, pool in enumerate(pools)]
    assert_dealt_as_replayed(rolls, pools, throws_each=7)


def test_dice_other_than_a_rolls_usual_ones():
    pools = [Pool(*each) for each in [(0, 6), (1, 6), (2, 6), (4, 6), (3, 8), (1, 100), (200, 300)]]
    assert_dealt_as_replayed([Roll("any", "3d6") for _ in pools], pools, throws_each=2)


def test_the_16_bit_short_cut_gives_each_face_for_every_way_that_a_word_can_fall():
    trials = np.arange(2**15, dtype=np.uint64)
    first_word = words(SEED, trials, 0, 0)[0]
    shapes = [(6, 6, 6, 6), (100, 17), (41, 41), (12, 11, 13), (10, 10, 4, 2, 2), (858, 2), (1717,)]
    for shape in shapes:
        shape = sorted(shape, reverse=True)  # as they are placed
        rolls = [Roll("any", f"d{sides}") for sides in shape]
        throws = [Throw(what, 0, 1, sides) for what, sides in enumerate(shape)]
        totals, word = rolled_ahead(throws, rolls, trials, 0), first_word
        assert len(np.unique(np.ravel_multi_index(totals - 1, shape))) == np.prod(shape)
        for sides, found in zip(shape, totals, strict=True):
            face, word = cut(word, np.uint64(sides))
            assert np.array_equal(found, face + 1)


def test_one_roll_made_with_other_dice_by_each_fighter():
    """In a duel, a d10 and a d12 for damage are cut from the same word."""
    rolls, trials, sizes = [Roll("damage", "d8")], np.arange(LANES), (2, 3, 8, 10, 12)
    throws = [Throw(0, 0, 1, sides) for sides in sizes]
    alone = [rolled_ahead([throw], rolls, trials, 0)[0].tolist() for throw in throws]
    assert rolled_ahead(throws, rolls, trials, 0).tolist() == alone
