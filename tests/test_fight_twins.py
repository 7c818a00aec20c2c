"""The fight twins against values worked out apart from them, and the baseline against the twins."""

import math
from fractions import Fraction

import pytest

from numpy_fights import DUELS, FIGHTS, task_chance
from twins import asmrb, chance, dkon, fights, leadchrome

HALF = Fraction(1, 2)
TRIALS = 400_000
NINE_MM = {
    "asmrb": {"dc": 4, "piercing": 3, "speed_class": 1, "stun_mod": 1},
    "leadchrome": {"pen": 4, "dc": 2},
    "dkon": {"e_factor": 9},
}
HIT_CHANCE = {"asmrb": HALF, "leadchrome": Fraction(11, 20), "dkon": HALF}


def agrees(count, p):
    return abs(count - TRIALS * p) <= 4.5 * math.sqrt(TRIALS * p * (1 - p))


@pytest.mark.parametrize(
    ("name", "twin", "stats"),
    [
        ("asmrb", asmrb, NINE_MM["asmrb"]),
        ("leadchrome", leadchrome, NINE_MM["leadchrome"]),
        ("leadchrome", leadchrome, {"pen": 5, "dc": 4, "av": 5, "covers": ["torso"]}),
        ("leadchrome", leadchrome, {"pen": 3, "dc": 9, "av": 5, "covers": ["torso"]}),
        ("dkon", dkon, NINE_MM["dkon"]),
    ],
)
def test_the_first_attack_is_one_hit(name, twin, stats):
    down_by = getattr(fights, name)(attacks=1, hit_chance=HALF, **stats)
    assert down_by == [chance(twin.one_hit(**stats), "down") / 2]


@pytest.mark.parametrize("name", NINE_MM)
def test_misses_never_down_the_target(name):
    assert getattr(fights, name)(attacks=2, hit_chance=0, **NINE_MM[name]) == [0, 0]


def test_asmrb_recovers_after_odd_attacks():
    # Each hit takes 5 STUN, which leaves 7 + 4, 6, 1 + 4, 0.
    down_by = fights.asmrb(attacks=4, hit_chance=1, dc=1, location="head", body=50, stun=12)
    assert down_by[2] < Fraction(1, 10) and down_by[3] == 1


def test_asmrb_bleeds_to_death():
    # Each hit takes 1 BODY, which leaves 2, 1, 0 - 1, -2, -3.
    stats = {"dc": 1, "location": "torso", "body": 3, "stun": 99}
    assert fights.asmrb(attacks=5, hit_chance=1, **stats) == [0, 0, 0, 0, 1]


def test_leadchrome_checks_each_mortal_wound_at_the_end_of_the_round():
    # Every hit is a Mortal Wound that the target stays awake for, and survives 6 times in 10.
    stats = {"pen": 4, "dc": 20, "nerve": 13, "location": "legs"}
    assert fights.leadchrome(attacks=2, hit_chance=1, **stats) == [0, 1 - Fraction(6, 10) ** 2]


def test_leadchrome_earlier_wounds_worsen_later_ones():
    # To the skull at DC 1/6, a 1 to 4 is a Flesh Wound. After one, only a 1 to 3 is.
    stats = {"pen": 4, "dc": Fraction(1, 6), "location": "head"}
    down_by = fights.leadchrome(attacks=2, hit_chance=1, **stats)
    assert down_by == [Fraction(6, 10), 1 - Fraction(4 * 3, 100)]


def test_dkon_wounds_bleed_together():
    # Only shock fells it, 1 time in 6, until it has lost 4 + 8 + 12 Blood Points.
    stats = {"e_factor": 4, "blood_points": 24, "location": "legs"}
    assert fights.dkon(attacks=3, hit_chance=1, **stats) == [Fraction(1, 6), Fraction(11, 36), 1]


@pytest.mark.long
@pytest.mark.parametrize(
    ("name", "attacks", "changes"),
    [
        ("asmrb", 8, {}),
        ("asmrb", 8, {"dc": 3, "body": 4, "stun": 40}),
        ("leadchrome", 3, {}),
        ("dkon", 6, {}),
        ("dkon", 8, {"e_factor": 4, "blood_points": 18}),
        ("dkon", 6, {"e_factor": 11, "blood_points": 40}),
    ],
)
def test_baseline_fights_agree_with_the_twins(name, attacks, changes):
    stats = NINE_MM[name] | changes
    exact = getattr(fights, name)(attacks=attacks, hit_chance=HIT_CHANCE[name], **stats)
    histogram = FIGHTS[name](TRIALS, 1, **changes)
    assert histogram.sum() == TRIALS
    for count, p in zip(histogram[1 : attacks + 1].cumsum(), exact, strict=True):
        assert agrees(count, float(p))


@pytest.mark.long
@pytest.mark.parametrize("name", DUELS)
def test_baseline_duels_are_even(name):
    result = DUELS[name](TRIALS, 1)
    assert agrees(result["win"], (1 - result["draw"] / TRIALS) / 2)
    assert sum(count for key, count in result.items() if key.startswith("length=")) == TRIALS
    assert 0 < result["deaths"] < TRIALS < result["attacks"]


@pytest.mark.parametrize("needed", [2, 11, 20, 21, 22, 30, 31, 35])
def test_baseline_task_chance(needed):
    assert task_chance(needed) == pytest.approx(float(leadchrome.hit_chance(0, needed)))
