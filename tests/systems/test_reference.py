"""Exact values that were worked out apart from the package."""

import pytest
from pytest import approx

from systems.playing import armour, chances, exact, fighter, per_hit, weapon

EVENTS = ["p_harm", "p_stun", "p_down", "p_kill", "p_fatal"]
VEST = "kevlar vest"
NO_LOCATIONS = {"asmrb.hit_locations": False}


@pytest.mark.parametrize(
    ("gun", "worn", "system", "expected"),
    [
        (".44 Magnum", "none", "asmrb", (1, 0.940322, 0.737005, 0.058668, 0.217790)),
        (".44 Magnum", "none", "leadchrome", (0.97, 0.4225, 0.246, 0.055, 0.260670)),
        (".44 Magnum", "none", "dkon", (1, 0.726437, 0.726437, 0.17575, 0.17575)),
        (".44 Magnum", VEST, "asmrb", (0.989841, 0.883095, 0.562108, 0.058668, 0.137543)),
        (".44 Magnum", VEST, "leadchrome", (0.93, 0.3405, 0.153, 0.025, 0.156629)),
        (".44 Magnum", VEST, "dkon", (0.62, 0.430771, 0.430771, 0.04875, 0.04875)),
        ("7.62x39mm", VEST, "asmrb", (1, 0.920003, 0.686722, 0.058668, 0.150918)),
        ("7.62x39mm", VEST, "leadchrome", (0.91, 0.355, 0.1735, 0.03, 0.173969)),
        ("7.62x39mm", VEST, "dkon", (1, 0.599938, 0.599938, 0.17575, 0.17575)),
    ],
)
def test_one_hit_on_the_average_person(gun, worn, system, expected):
    rule = {"dkon.unlisted_rounds": "formula"} if system == "dkon" else None  # as they were worked
    row = per_hit(system, weapon=gun, armour=worn, rule=rule).frame.iloc[0]
    assert row["p_hit"] == approx(1)
    assert list(row[EVENTS]) == approx(expected, abs=6e-7)


@pytest.mark.parametrize(
    ("system", "gun", "worn", "expected"),
    [
        (
            "asmrb",
            {"dc": 7, "piercing": 5, "speed_class": 2, "stun_mod": 1},
            {"defence": 14, "speed_class": 2},
            (0.787037, 0.502701, 0.310957, 0.005834, 0.005834),
        ),
        (
            "asmrb",
            {"dc": 8, "piercing": -1, "speed_class": 0, "stun_mod": 0},
            {"defence": 3, "speed_class": 1},
            (0.841178, 0.610382, 0.343493, 0.022448, 0.03721),
        ),
        ("leadchrome", {"pen": 1, "dc": 7}, {"av": 2}, (1, 0.265, 0.24, 0, 0.004113)),
        ("dkon", {"e_factor": 44}, {"projectile": 7}, (1, 0.770771, 0.770771, 0.30875, 0.52)),
    ],
)
def test_edges_with_armour_everywhere(system, gun, worn, expected):
    result = per_hit(system, weapon=weapon(system, **gun), armour=armour(system, **worn))
    assert list(result.frame.iloc[0][EVENTS]) == approx(expected, abs=6e-7)


def test_chances_to_hit():
    snap = exact("all", weapon="9mm", range_m=10)
    aimed = exact("all", weapon="7.62x39mm", range_m=200, stance="aimed")
    assert list(snap.frame["p_hit"]) == approx([0.5, 0.55, 0.5])
    assert list(aimed.frame["p_hit"]) == approx([0.625, 0.55, 0.5])


def test_the_luger_and_the_colt_trade_places_against_a_vest():
    result = per_hit("leadchrome", weapon=["9mm", ".45 ACP"], armour=["none", "NIJ IIA"])
    assert list(result.frame["p_down"]) == approx([0.1265, 0.1265, 0.1735, 0.0955])


def test_one_vest_covers_a_different_share_in_each_system():
    coverage = per_hit("all", weapon="9mm", armour=VEST).frame["coverage"]
    assert list(coverage) == approx([104 / 216, 0.30, 0.38])


def test_a_natural_3_hits_and_a_natural_18_misses():
    shooters = [fighter("asmrb", str(n), ocv_levels=n) for n in (-20, -3, 0, 1, 3, 20)]
    result = exact("asmrb", weapon=weapon("asmrb", dc=3, ocv=0), shooter=shooters, range_m=2)
    assert list(216 * result.frame["p_hit"]) == approx([1, 56, 135, 160, 196, 215])


def mean(distribution):
    return sum(value * p for value, p in distribution.items())


def test_mean_stun_multiplier():
    # DC 1 always rolls 1, and DEF 1 stops its BODY, so that no STUN is raised to match BODY.
    gun = weapon("asmrb", dc=1, stun_mod=1, speed_class=0)
    result = per_hit(
        "asmrb", weapon=gun, armour=armour("asmrb", defence=1), target=fighter("asmrb", pd=0)
    )
    assert mean(chances(result, "stun")) == approx(619 / 216)


def test_stun_and_body_come_from_the_same_dice():
    # BODY 5 is impairing to this target, and STUN 15 stuns it. Rolled apart: 0.56%.
    target = fighter("asmrb", pd=0, body=4, con=14, stun=100)
    gun = weapon("asmrb", dc=3, normal=True)
    row = per_hit("asmrb", weapon=gun, target=target, rule=NO_LOCATIONS).frame.iloc[0]
    knocked_out = fighter("asmrb", pd=0, body=4, stun=15)
    either = per_hit("asmrb", weapon=gun, target=knocked_out, rule=NO_LOCATIONS).frame["p_disable"]
    assert row["p_stun"] + row["p_disable"] - either[0] == approx(10 / 216)


@pytest.mark.parametrize(
    ("normal", "mean_stun", "stuns"), [(True, 17.002, 0.1376), (False, 16.290, 0.3011)]
)
def test_killing_attacks_have_the_longer_tail(normal, mean_stun, stuns):
    result = per_hit(
        "asmrb",
        weapon=weapon("asmrb", dc=12, normal=normal, speed_class=0),
        armour=armour("asmrb", defence=25),
        target=fighter("asmrb", pd=0, con=23, stun=500),
        rule=NO_LOCATIONS,
    )
    assert mean(chances(result, "stun")) == approx(mean_stun, abs=5e-4)
    assert result.frame["p_stun"][0] == approx(stuns, abs=5e-5)


def test_least_pd_that_keeps_out_the_body_of_12d6():
    targets = [fighter("asmrb", str(pd), pd=pd) for pd in (14, 15)]
    gun = weapon("asmrb", dc=12, normal=True)
    unhurt = per_hit("asmrb", weapon=gun, target=targets, rule=NO_LOCATIONS).histogram("body")[:, 0]
    assert 1 - unhurt[0] > 0.05
    assert 1 - unhurt[1] == approx(0.0386, abs=5e-5)


def test_no_damage_possible():
    result = per_hit("asmrb", weapon=weapon("asmrb", dc=3), armour=armour("asmrb", defence=40))
    assert list(result.frame.iloc[0][EVENTS]) == [0] * 5


@pytest.mark.parametrize(
    ("dc", "percents"),
    [
        (1, (22.5, 37.0, 31.0, 8.5, 1.0)),
        (2, (15.0, 34.5, 37.0, 11.5, 2.0)),
        (3, (9.0, 31.5, 39.0, 17.5, 3.0)),
        (4, (3.0, 28.5, 38.0, 25.0, 5.5)),
        (7, (0, 9.0, 31.5, 39.0, 20.5)),
    ],
)
def test_lead_and_chrome_wound_tiers(dc, percents):
    tiers = per_hit("leadchrome", weapon=weapon("leadchrome", pen=1, dc=dc)).histogram("wound")
    assert list(100 * tiers[0, 1:6]) == approx(percents)


@pytest.mark.parametrize(
    ("toughness", "check", "staunches"),
    [
        (3, "equal-or-under", 0.122),
        (6, "equal-or-under", 0.177),
        (9, "equal-or-under", 0.296),
        (10, "equal-or-under", 0.366),
        (6, "under", 0.155),
    ],
)
def test_a_mortal_wound_may_staunch_itself(toughness, check, staunches):
    result = per_hit(
        "leadchrome",
        weapon=weapon("leadchrome", pen=1, dc=20),
        target=fighter("leadchrome", toughness=toughness, size=6),
        location="legs",
        rule={"leadchrome.death_check": check},
    )
    assert 1 - result.frame["p_fatal"][0] == approx(staunches, abs=5e-4)


def test_lead_and_chrome_task_difficulties():
    def chance(difficulty):
        rule = {"leadchrome.close_difficulty": difficulty}
        return exact("leadchrome", weapon="9mm", range_m=2, rule=rule).frame["p_hit"][0]

    assert [chance(target) for target in range(10, 45, 5)] == approx(
        [0.99, 0.90, 0.55, 0.15, 0.01, 0.005, 0.001]
    )


@pytest.mark.parametrize(
    ("dps", "dead", "out"),
    [
        ((0,), 0, 0),
        ((1,), 13.2, 29.542),
        ((2, 4), 16.45, 30.896),
        ((5,), 16.45, 44.717),
        ((6, 9), 17.2, 45.117),
        ((10,), 17.325, 72.56),
        ((11, 15), 17.575, 72.644),
        ((16, 34), 27.175, 75.844),
        ((35, 200), 30.875, 77.077),
    ],
)
def test_dkon_moves_in_steps(dps, dead, out):
    frame = per_hit("dkon", weapon=[weapon("dkon", str(dp), e_factor=dp) for dp in dps]).frame
    assert list(100 * frame["p_kill"]) == approx([dead] * len(dps), abs=6e-4)
    assert list(100 * frame["p_down"]) == approx([out] * len(dps), abs=6e-4)
