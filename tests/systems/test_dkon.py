"""[d-KonstruKtioN]'s tables, and our rules for hitting."""

import pytest
from pytest import approx

from shootout.audit.bench import Bench
from shootout.systems.dkon.attack import chance_to_hit
from systems.playing import armour, chances, fighter, per_hit, played, stats_of, weapon

HEAD, RIGHT_ARM, LEFT_ARM, LEG, TORSO = 1, 7, 15, 30, 63
SURVIVES, INTACT, NO_VESSEL, AWAKE = 100, 4, 6, 6


def test_hit_locations():
    shares = chances(per_hit("dkon", weapon="9mm"), "location")
    assert [100 * p for p in shares.values()] == approx([5, 1, 8, 8, 20, 20, 10, 10, 9, 9])


@pytest.mark.parametrize(("ruling", "unrounded"), [("printed", 9.1), ("energy", 9.4)])
def test_e_factor_of_a_9mm(ruling, unrounded):
    stats = stats_of("dkon", weapon="9mm", stats="formula", rule={"dkon.e_factor": ruling})
    assert stats["unrounded"]["e_factor"] == approx(unrounded, abs=0.05)


def test_each_pellet_wounds_on_its_own():
    legs = (LEG, NO_VESSEL, AWAKE) * 9
    result = played("dkon", *legs, weapon="00 buck")
    assert (result["hits"], result["dp"], result["blood_loss"]) == (9, 54, 162)
    assert played("dkon", *[TORSO] * 9, weapon="00 buck", armour="nylon")["outcome"] == "unhurt"


@pytest.mark.parametrize(("metres", "pellets"), [(18, 9), (27, 4), (200, 1)])
def test_shot_thins_with_range(metres, pellets):
    assert Bench("dkon", weapon="00 buck", range_m=metres).hits(1) == pellets


@pytest.mark.parametrize(
    ("gun", "worn", "arrows_meet", "dp"),
    [
        ("sword", "leather", "projectile", 7),
        ("sword", "chainmail", "projectile", 0),
        (weapon("dkon", kind="melee", e_factor=900), "Lexan", "projectile", 0),
        ("9mm", "leather", "projectile", 9),
        ("9mm", "chainmail + nylon", "projectile", 0),
        ("bow", "chainmail", "projectile", 11),
        ("bow", "chainmail", "melee", 1),
        ("bow", "kevlar vest", "projectile", 0),
        ("spear", "kevlar vest", "melee", 6),
    ],
)
def test_armour_has_two_numbers(gun, worn, arrows_meet, dp):
    rule = {"dkon.arrows_meet": arrows_meet}
    result = per_hit("dkon", weapon=gun, armour=worn, location="torso", rule=rule)
    assert chances(result, "dp") == approx({dp: 1})


@pytest.mark.parametrize(("layers", "dp"), [("add", 12 - 5 - 3), ("best", 12 - 5)])
def test_layers_add_or_the_best_counts(layers, dp):
    inner, outer = armour("dkon", "inner", projectile=3), armour("dkon", "outer", projectile=5)
    worn = {"catalogue": [inner, outer], "armour": "inner + outer"}
    result = per_hit(
        "dkon", weapon=weapon("dkon", e_factor=12), rule={"dkon.layers": layers}, **worn
    )
    assert chances(result, "dp") == approx({dp: 1})


def test_a_thrown_weapon_has_a_maximum_range():
    frame = per_hit("dkon", weapon="spear", range_m=[70, 71]).frame
    assert list(frame["not_covered"].notna()) == [False, True]


def test_a_burst_hits_again_for_each_15_of_margin():
    table = Bench("dkon", weapon="AK-47", burst=3)
    assert [table.hits(roll) for roll in (61, 60, 46, 45, 30, 1)] == [0, 1, 1, 2, 3, 3]


@pytest.mark.parametrize(
    ("dice", "rule", "chance"),
    [
        ((HEAD, SURVIVES, 100, AWAKE), {}, 41),
        ((TORSO, SURVIVES, AWAKE), {}, 41),
        ((TORSO, SURVIVES, AWAKE), {"dkon.torso_impairs": False}, 50),
        ((RIGHT_ARM, NO_VESSEL, AWAKE), {}, 41),
        ((RIGHT_ARM, NO_VESSEL, AWAKE), {"dkon.impairment": "share"}, 46),
        ((LEFT_ARM, NO_VESSEL, AWAKE), {}, 50),
        ((LEG, NO_VESSEL, AWAKE), {}, 50),
    ],
)
def test_wounds_impair_what_uses_them(dice, rule, chance):
    table = Bench("dkon", weapon="9mm", rule=rule)
    table.wound(*dice)
    assert chance_to_hit(table.shot, table.foe, table.shot.chance) == chance


@pytest.mark.parametrize(
    ("care", "simple", "severe"), [("", 3, 5), ("first aid", 2, 3), ("medic", 1, 2)]
)
def test_blood_loss(care, simple, severe):
    for vessel, turns in ((NO_VESSEL, simple), (1, severe)):
        table = Bench("dkon", weapon="9mm")
        table.wound(LEG, vessel, AWAKE)
        if care:
            table.then("treat", care=care)
        for _ in range(turns):
            assert table.foe.bleeding
            table.then("bleed")
        assert (table.foe.blood_lost, table.foe.bleeding) == (9 * turns, False)
        assert table.then("days_to_heal") == {1: 9, 2: 9, 3: 14, 5: 23}[turns]


@pytest.mark.parametrize(("dp", "fatal"), [(33, "no"), (34, "yes")])
def test_170_pounds_bleed_out_from_34_dp_in_a_vessel(dp, fatal):
    scene = {"weapon": weapon("dkon", e_factor=dp), "target": fighter("dkon", blood_points=170)}
    assert played("dkon", LEG, INTACT, 1, AWAKE, **scene)["fatal"] == fatal


def test_a_knockout_lasts_hours():
    table = Bench("dkon", weapon="9mm")
    table.wound(LEG, NO_VESSEL, 2)
    table.then("end_of_round", 1)
    assert table.foe.down
    assert 4 * table.foe.out_for == 210 * 60
