"""Dice outside a fight."""

from collections import Counter

import icepool
import pytest
from pytest import approx
from scipy.stats import chisquare

from shootout import InputError
from shootout.dice.exact import odds
from shootout.dice.loose import Seeded, every_way, played, total
from shootout.dice.notation import parse
from shootout.dice.rolls import Roll, roll, rolling

D6, THREE_D4 = Roll("first", "d6"), Roll("second", "3d4")


def branching():
    first = roll(D6)
    return first if first < 5 else roll(THREE_D4)


def test_every_way_weighs_a_rule_that_branches():
    twin = icepool.d6.map(lambda first: first if first < 5 else 3 @ icepool.d4)
    assert every_way(branching) == approx({n: float(twin.probability(n)) for n in twin})


@pytest.mark.parametrize(
    "text",
    ["4d6kh3", "2d20kl1 - 1d4", "2d6!/2 + 3", "3d4!>=3kh2", "4d4ro1!{1}>2", "max(3d6r1dh1, 3dF*4)"],
)
def test_seeded_totals_follow_the_exact_odds(text):
    expression, throws = parse(text), 3000
    exact = odds(expression)
    with rolling(Seeded(1, 0)):
        rolled = Counter(total(expression) for _ in range(throws))
    assert rolled.keys() <= exact.by_total.keys()
    common = {value: p for value, p in exact.by_total.items() if p * throws > 10}
    seen, expected = [rolled[value] for value in common], [p * throws for p in common.values()]
    if len(common) < len(exact.by_total):  # the rare totals share a bin, if there are any
        seen.append(throws - sum(seen))
        expected.append(throws - sum(expected))
    assert chisquare(seen, expected).pvalue > 0.001


def test_seeded_dice_depend_on_seed_draw_and_position_alone():
    def row(*key):
        with rolling(Seeded(*key)):
            return tuple(roll(D6) for _ in range(20))

    assert row(1, 0, 0) == row(1, 0, 0)
    assert len({row(1, 0, 0), row(2, 0, 0), row(1, 1, 0), row(1, 0, 1)}) == 4


@pytest.mark.parametrize(
    ("faces", "fault"), [([5, 1, 1], "ran out"), ([7], "shows 7"), ([1, 2], "not needed")]
)
def test_typed_dice_must_fit_the_rule(faces, fault):
    assert played(branching, [5, 1, 2, 4]) == 7
    with pytest.raises(InputError, match=fault):
        played(branching, faces)


def test_the_tails_of_odds():
    two = odds(parse("2d6"))
    assert [two.at_least(n) for n in (-5, 2, 12, 13)] == approx([1, 1, 1 / 36, 0])
    assert [two.at_most(n) for n in (-5, 2, 12, 99)] == approx([0, 1 / 36, 1, 1])
    assert repr(two) == "<Odds of 2 to 12, mean 7>"
