"""The twins against values worked out apart from them, and the NumPy baseline against the twins."""

import math
from fractions import Fraction

import icepool
import pytest
from icepool import d6

from numpy_attacks import ATTACKS
from twins import EVENTS, REGIONS, asmrb, chance, dkon, leadchrome

TWINS = {"asmrb": asmrb, "leadchrome": leadchrome, "dkon": dkon}
MAGNUM = {
    "asmrb": {"dc": 6, "piercing": 4, "speed_class": 1, "stun_mod": 1},
    "leadchrome": {"pen": 5, "dc": 4},
    "dkon": {"e_factor": 13},
}
SOVIET = {
    "asmrb": {"dc": 6, "piercing": 6, "speed_class": 2, "stun_mod": 1},
    "leadchrome": {"pen": 6, "dc": 3},
    "dkon": {"e_factor": 15},
}
BARE = {"asmrb": {}, "leadchrome": {}, "dkon": {}}
VEST = {
    "asmrb": {"defence": 14, "covers": ["torso"]},
    "leadchrome": {"av": 5, "covers": ["torso"]},
    "dkon": {"armour": 14, "covers": ["torso"]},
}


def chances(wounds, events=("harm", "stun", "down", "kill", "fatal")):
    return [float(chance(wounds, event)) for event in events]


def measure(wounds, read):
    return wounds.map(read, star=False)


def to_places(expected, places):
    return pytest.approx(expected, abs=0.5001 * 10**-places)


@pytest.mark.parametrize(
    ("weapon", "armour", "system", "expected"),
    [
        (MAGNUM, BARE, "asmrb", [1, 0.940322, 0.737005, 0.058668, 0.217790]),
        (MAGNUM, BARE, "leadchrome", [0.97, 0.4225, 0.246, 0.055, 0.260670]),
        (MAGNUM, BARE, "dkon", [1, 0.726437, 0.726437, 0.17575, 0.17575]),
        (MAGNUM, VEST, "asmrb", [0.989841, 0.883095, 0.562108, 0.058668, 0.137543]),
        (MAGNUM, VEST, "leadchrome", [0.93, 0.3405, 0.153, 0.025, 0.156629]),
        (MAGNUM, VEST, "dkon", [0.62, 0.430771, 0.430771, 0.04875, 0.04875]),
        (SOVIET, VEST, "asmrb", [1, 0.920003, 0.686722, 0.058668, 0.150918]),
        (SOVIET, VEST, "leadchrome", [0.91, 0.355, 0.1735, 0.03, 0.173969]),
        (SOVIET, VEST, "dkon", [1, 0.599938, 0.599938, 0.17575, 0.17575]),
    ],
)
def test_one_hit_on_average(weapon, armour, system, expected):
    wounds = TWINS[system].one_hit(**weapon[system], **armour[system])
    assert chances(wounds) == to_places(expected, 6)


@pytest.mark.parametrize(
    ("system", "weapon", "armour", "expected"),
    [
        (
            "asmrb",
            {"dc": 7, "piercing": 5, "speed_class": 2, "stun_mod": 1},
            {"defence": 14, "armour_class": 2},
            [0.787037, 0.502701, 0.310957, 0.005834, 0.005834],
        ),
        (
            "asmrb",
            {"dc": 8, "piercing": -1},
            {"defence": 3, "armour_class": 1},
            [0.841178, 0.610382, 0.343493, 0.022448, 0.03721],
        ),
        ("leadchrome", {"pen": 1, "dc": 7}, {"av": 2}, [1, 0.265, 0.24, 0, 0.004113]),
        ("dkon", {"e_factor": 44}, {"armour": 7}, [1, 0.770771, 0.770771, 0.30875, 0.52]),
    ],
)
def test_edges_with_armour_everywhere(system, weapon, armour, expected):
    wounds = TWINS[system].one_hit(**weapon, **armour, covers=REGIONS)
    assert chances(wounds) == to_places(expected, 6)


def test_snap_handgun_shot_at_10_m():
    assert asmrb.hit_chance(ocv=3 + 1 - 2, dcv=3) == Fraction("0.5")
    assert leadchrome.hit_chance(bonus=9, difficulty=20) == Fraction("0.55")
    assert dkon.hit_chance(job_number=5, band=1) == Fraction("0.5")


def test_aimed_rifle_shot_at_200_m():
    # +1 for the rifle, +2 for sights, and -3 for 100 hexes at a Range Mod of 28.
    assert asmrb.hit_chance(ocv=3 + 1 + 2 - 3, dcv=3) == Fraction("0.625")
    assert leadchrome.hit_chance(bonus=9, difficulty=20) == Fraction("0.55")
    assert dkon.hit_chance(job_number=5, band=1) == Fraction("0.5")


def test_a_region_that_a_system_lacks_is_refused():
    with pytest.raises(ValueError, match="groin"):
        dkon.one_hit(e_factor=13, location="groin")


@pytest.mark.long
class TestAsmrb:
    def test_natural_3_hits_and_18_misses(self):
        ways = [216 * asmrb.hit_chance(ocv, 0) for ocv in (-20, -3, 0, 1, 3, 20)]
        assert ways == [1, 56, 135, 160, 196, 215]

    def test_mean_stun_multiplier(self):
        assert (3 @ d6).map(lambda roll: asmrb.LOCATIONS[roll].stun_x).mean() == Fraction(619, 216)

    def test_normal_body_and_stun_come_from_the_same_dice(self):
        both = asmrb.normal_damage(3).map(lambda body, stun: stun >= 15 and body >= 5)
        assert both.probability(True) == Fraction(10, 216)

    def test_tails_of_normal_and_killing_damage(self):
        normal = asmrb.normal_damage(12).marginals[1]
        killing = asmrb.killing_damage(12) * icepool.highest(d6 - 1, 1)
        taken = [icepool.highest(stun - 25, 0) for stun in (normal, killing)]
        assert [float(stun.mean()) for stun in taken] == to_places([17.002, 16.290], 3)
        assert [float(stun.probability(">", 23)) for stun in taken] == to_places(
            [0.1376, 0.3011], 4
        )

    def test_least_pd_that_keeps_body_under_5_percent(self):
        def does_body(pd):
            wounds = asmrb.one_hit(dc=12, normal=True, pd=pd, location="torso")
            return float(measure(wounds, lambda wound: wound.body > 0).probability(True))

        assert does_body(14) > 0.05
        assert does_body(15) == to_places(0.0386, 4)

    def test_half_dice(self):
        damage = asmrb.killing_damage(11)
        assert (damage.min_outcome(), damage.max_outcome(), damage.mean()) == (4, 21, 12.5)

    def test_no_damage_possible(self):
        assert chance(asmrb.one_hit(dc=3, defence=40, covers=REGIONS), "harm") == 0
        assert chance(asmrb.one_hit(dc=0), "harm") == 0

    def test_the_books_lieutenant_wilson(self):
        wounds = asmrb.one_hit(**SOVIET["asmrb"], **VEST["asmrb"], pd=5, location="torso")
        assert (6, 25) in {(wound.body, wound.stun_taken) for wound in wounds}

    @pytest.mark.parametrize(("ignorance", "taken"), [(4, (10, 18)), (0, (18, 42))])
    def test_the_books_bardelot(self, ignorance, taken):
        hide = {"defence": 3, "covers": REGIONS, "pd": 12, "pain_resistance": True}
        wounds = asmrb.one_hit(
            **MAGNUM["asmrb"], **hide, damage_ignorance=ignorance, location="head"
        )
        damage = measure(wounds, lambda wound: (wound.body, wound.stun_taken))
        assert damage.probability(taken) == (2 @ d6).probability(9)

    def test_the_books_mortality_roll_of_13_or_less(self):
        wounds = asmrb.one_hit(**SOVIET["asmrb"], body=21, location="head")
        rolled_7 = wounds.reroll(lambda wound: wound.body != 14, star=False, depth="inf")
        assert 1 - chance(rolled_7, "kill") == (3 @ d6).probability("<=", 13)

    def test_damage_ignorance_removes_the_highest_dice_from_normal_stun(self):
        assert asmrb.normal_damage(3, 1).marginals[1].equals(d6.lowest(3, 2))


@pytest.mark.long
class TestLeadChrome:
    def test_tasks(self):
        found = [leadchrome.hit_chance(9, difficulty) for difficulty in range(10, 45, 5)]
        assert found == [Fraction(n, 1000) for n in (990, 900, 550, 150, 10, 5, 1)]

    @pytest.mark.parametrize(
        ("dc", "percents"),
        [
            (1, [22.5, 37.0, 31.0, 8.5, 1.0]),
            (2, [15.0, 34.5, 37.0, 11.5, 2.0]),
            (3, [9.0, 31.5, 39.0, 17.5, 3.0]),
            (4, [3.0, 28.5, 38.0, 25.0, 5.5]),
            (7, [0, 9.0, 31.5, 39.0, 20.5]),
        ],
    )
    def test_wound_tiers(self, dc, percents):
        tiers = measure(leadchrome.one_hit(pen=1, dc=dc), lambda wound: min(wound.tier, 4))
        assert [100 * tiers.probability(tier) for tier in range(5)] == percents

    def test_a_mortal_wound_staunches_by_itself(self):
        found = [float(leadchrome.bleeds_to_death(t).probability(False)) for t in (3, 6, 9, 10)]
        assert found == to_places([0.122, 0.177, 0.296, 0.366], 3)

    @pytest.mark.parametrize(
        ("pen", "dc", "bare", "in_vest"), [(4, 2, "0.1265", "0.1265"), (3, 3, "0.1735", "0.0955")]
    )
    def test_luger_and_colt(self, pen, dc, bare, in_vest):
        assert chance(leadchrome.one_hit(pen=pen, dc=dc), "down") == Fraction(bare)
        wounds = leadchrome.one_hit(pen=pen, dc=dc, av=3, covers=["torso"])
        assert chance(wounds, "down") == Fraction(in_vest)

    @pytest.mark.parametrize(
        ("mode", "expected"),
        [
            # The table's row for DC 4 is 3 FW, 4 CW, 3 MW. Morale fails 40%, 70% and 70%.
            ("quick", {"harm": 1, "down": 0.61, "kill": 0, "disable": 0.82}),
            ("super-simple", {"harm": 0.7, "down": 0.7, "kill": 0, "fatal": 0.3}),
        ],
    )
    def test_quick_modes(self, mode, expected):
        wounds = leadchrome.one_hit(pen=5, dc=4, mode=mode)
        assert chances(wounds, expected) == list(expected.values())

    def test_the_books_vest_and_helmet_save_on_4_or_more(self):
        wounds = leadchrome.one_hit(pen=1, dc=7, av=2, mode="quick", covers=["torso", "head"])
        assert wounds.probability(leadchrome.STOPPED) == Fraction(1, 2)


@pytest.mark.long
class TestDkon:
    @pytest.mark.parametrize(
        ("dps", "dead", "out"),
        [
            ([0], 0, 0),
            ([1], 13.200, 29.542),
            ([2, 4], 16.450, 30.896),
            ([5], 16.450, 44.717),
            ([6, 9], 17.200, 45.117),
            ([10], 17.325, 72.560),
            ([11, 15], 17.575, 72.644),
            ([16, 34], 27.175, 75.844),
            ([35, 67], 30.875, 77.077),
        ],
    )
    def test_both_ends_of_each_step_in_dp(self, dps, dead, out):
        for dp in dps:
            found = chances(dkon.one_hit(e_factor=dp), ["kill", "down"])
            assert found == to_places([dead / 100, out / 100], 5)

    @pytest.mark.parametrize(("location", "dp"), [("torso", 57), ("legs", 34)])
    def test_least_dp_to_bleed_out_at_170_lb(self, location, dp):
        def bleeds_out(e_factor):
            wounds = dkon.one_hit(e_factor=e_factor, blood_points=170, location=location)
            return chance(wounds, "fatal") > chance(wounds, "kill")

        assert bleeds_out(dp)
        assert not bleeds_out(dp - 1)

    def test_neck_as_head(self):
        as_limb = dkon.one_hit(e_factor=13, location="face")
        as_head = dkon.one_hit(e_factor=13, location="face", neck_as_head=True)
        assert chance(as_limb, "kill") == Fraction("0.25")
        assert chance(as_head, "kill") == Fraction("0.925")

    def test_no_shot_is_certain(self):
        assert dkon.hit_chance(job_number=9, band=0) == Fraction(99, 100)
        assert dkon.hit_chance(job_number=1, band=9) == Fraction(1, 100)


@pytest.mark.long
@pytest.mark.parametrize(
    ("system", "hit_chance", "measures"),
    [
        ("asmrb", 0.5, ["body", "stun_taken"]),
        ("leadchrome", 0.55, ["tier"]),
        ("dkon", 0.5, ["dp", "blood_loss"]),
    ],
)
def test_the_numpy_baseline_simulates_the_same_rules(system, hit_chance, measures):
    trials = 4_000_003
    wounds = TWINS[system].one_hit(**MAGNUM[system], **VEST[system])
    per_hit = {"hit": 1} | {event: chance(wounds, event) for event in EVENTS}
    for name in measures:
        values = measure(wounds, lambda wound, name=name: getattr(wound, name))
        per_hit |= {f"{name}={value}": values.probability(value) for value in values}

    counts = ATTACKS[system](trials, 1)

    assert {key for key in counts if not key.startswith("location")} == set(per_hit)
    for key, given_hit in per_hit.items():
        p = hit_chance * given_hit
        assert abs(counts[key] - trials * p) < 4 * math.sqrt(trials * p * (1 - p)), key
