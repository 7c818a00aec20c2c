"""How a random word becomes a total, and what rules may ask of dice."""

import numpy as np
import pytest
from icepool import d

from shootout.compiler.primitives import Mistake
from shootout.dice.rolls import WORDS, Pool, Roll, dice_of, on_table, roll, showing, under
from shootout.errors import InputError

HIT = Roll("hit", "d20")
MODELS = {"d20": d(20), "3d6+1": 3 @ d(6) + 1, "4d6kh3": d(6).highest(4, 3), "d10000": d(10_000)}


def assert_shares_are(dice, model):
    assert list(dice.totals) == list(model.outcomes())
    chances = np.array(model.probabilities(), float)
    assert np.abs(np.diff(dice.cuts) - chances * WORDS).max() <= 1.01


@pytest.mark.parametrize("text", MODELS)
def test_each_total_owns_its_share_of_the_words_to_within_one(text):
    dice = dice_of(text)
    assert_shares_are(dice, MODELS[text])
    for words in (dice.cuts[:-1], dice.cuts[1:] - 1):
        assert [dice.total(word) for word in words] == list(dice.totals)


def test_several_throws_have_the_odds_of_their_sum():
    assert_shares_are(dice_of("d6>=5").multiples[7], 7 @ (d(6) >= 5).map({False: 0, True: 1}))


def test_a_table_has_the_odds_of_its_entries():
    assert_shares_are(on_table(Pool(1, 4), (0, 5, 5, 5, 9)), d(4).map({1: 5, 2: 5, 3: 5, 4: 9}))
    with pytest.raises(InputError, match="an entry at every total"):
        on_table(Pool(1, 4), (0, 5))


@pytest.mark.parametrize("dice", ["d6", HIT])
@pytest.mark.parametrize("times", [0, -2])
def test_no_throws_total_nothing(dice, times):
    assert roll(dice, times) == 0


def test_what_cannot_be_asked():
    with pytest.raises(Mistake, match="most_times"):
        roll(HIT, times=2)
    with pytest.raises(Mistake, match="from 1 to 6"):
        showing(HIT, 7, 3)
    with pytest.raises(InputError, match="needs a Roll"):
        under("d20", 5)
