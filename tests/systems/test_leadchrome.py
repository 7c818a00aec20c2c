"""Lead & Chrome's printed tables and modifiers."""

import pytest

from shootout.audit.bench import Bench
from shootout.errors import NotCovered
from shootout.systems.leadchrome.attack import hindrance
from shootout.systems.leadchrome.switches import LOCATIONS, RESULTS
from systems.playing import exact, fighter, per_hit, weapon

SKULL, FACE, CHEST, RIGHT_UPPER_ARM, LEFT_UPPER_ARM, THIGH, FOOT = 1, 2, 3, 9, 11, 13, 16
STEADY = 1  # passes any Nerve check

# By DC, each D10's shot: 0 is SC/SG, then FW/BR, CW/ST, MW/KO, DA/CW, DA/MW and DA/DA.
PRINTED = {
    1 / 6: "0000011112",
    1 / 3: "0000111122",
    1 / 2: "0001111222",
    1: "0011112222",
    2: "0111122223",
    3: "1111222233",
    4: "1112222333",
    5: "1122223333",
    6: "1222233334",
    7: "2222333344",
    8: "2223333444",
    9: "2233334444",
    10: "2333344445",
    11: "3333444455",
    12: "3334444555",
    13: "3344445555",
    14: "3444455556",
    15: "4444555566",
    16: "4445555666",
    17: "4455556666",
    18: "4555566666",
    19: "5555666666",
    20: "5556666666",
}
LETHAL = "scratch", "flesh wound", "crippling wound", "mortal wound", *["death/amputation"] * 3
NON_LETHAL = "stinging", "bruised", "stunned", "knocked out", *LETHAL[2:5]


def person(**stats):
    return fighter("leadchrome", **stats)


def two_d10(total):
    return total // 2, total - total // 2


@pytest.mark.parametrize("dc", PRINTED)
def test_the_printed_wound_table(dc):
    for lethal, names in ((True, LETHAL), (False, NON_LETHAL)):
        gun = weapon("leadchrome", pen=1, dc=dc, lethal=lethal)
        table = Bench("leadchrome", weapon=gun, range_m=2, rule="leadchrome.mode=super-simple")
        row = [RESULTS[table.wound(d10).result] for d10 in range(1, 11)]
        assert row == [names[int(tier)] for tier in PRINTED[dc]]


def test_the_prose_puts_crushing_deaths_later_than_the_table():
    club = weapon("leadchrome", pen=0, dc=18, lethal=False)
    rule = {"leadchrome.mode": "super-simple", "leadchrome.crushing": "prose"}
    table = Bench("leadchrome", weapon=club, range_m=2, rule=rule)
    row = [RESULTS[table.wound(d10).result] for d10 in range(1, 11)]
    assert row == [NON_LETHAL[int(tier)] for tier in "4455555666"]
    assert PRINTED[18] != "4455555666"


@pytest.mark.parametrize(
    ("d20", "beside"),
    [
        (1, {"face and neck": 6}),
        (2, {"skull": 3, "chest": 3}),
        (
            3,
            {"face and neck": 1, "right upper arm": 1, "left upper arm": 1}
            | {"heart": 1, "abdomen": 2},
        ),
        (5, {"chest": 3, "abdomen": 3}),
        # The book prints the heart on a second 3, and nothing on a 4.
        (6, {"chest": 3, "heart": 1, "right upper leg": 1, "left upper leg": 1}),
        (9, {"chest": 3, "right forearm": 3}),
        (10, {"right upper arm": 3, "abdomen": 3}),
        (11, {"chest": 3, "left forearm": 3}),
        (12, {"left upper arm": 3, "abdomen": 3}),
        (14, {"abdomen": 2, "left upper leg": 2, "right lower leg": 2}),
        (15, {"right upper leg": 3, "right foot": 3}),
        (16, {"right lower leg": 6}),
        (17, {"abdomen": 2, "right upper leg": 2, "left lower leg": 2}),
        (19, {"left upper leg": 3, "left foot": 3}),
        (20, {"left lower leg": 6}),
    ],
)
def test_additional_hit_locations(d20, beside):
    # The least DC on the greatest Size only scratches, so no Nerve is rolled.
    gun = weapon("leadchrome", pen=1, dc=1, locations=7)
    table = Bench("leadchrome", weapon=gun, target=person(size=30))
    out = table.wound(d20, *[1] * (d20 in (10, 12)), 1)
    faces = [name for name, count in beside.items() for _ in range(count)]
    for d6, name in enumerate(faces, 1):
        table.wound(d6, *[4] * ("forearm" in name), 1, out=out)
        assert LOCATIONS[out.location].name == name


def test_strength_and_size_share_one_scale():
    scale = {1: -3, 2: -2, 3: -1, 4: -1, 5: 0, 7: 0, 8: 1, 9: 1, 10: 2, 11: 3, 12: 3, 13: 4, 24: 9}
    for stat, modifier in scale.items():
        both = person(strength=stat, size=stat)
        shot = Bench("leadchrome", weapon="sword", shooter=both, target=both).shot
        assert (shot.dc, shot.modifier) == (4 + modifier, -modifier)


@pytest.mark.parametrize("gun", [".44", "bow", "spear"])
def test_strength_counts_only_in_melee(gun):
    strong = Bench("leadchrome", weapon=gun, shooter=person(strength=10))
    assert strong.shot.dc == Bench("leadchrome", weapon=gun).shot.dc


@pytest.mark.parametrize(
    ("gun", "limb"), [("knife", [-2, -1, -1]), ("sword", [-1, 0, 1]), ("axe", [-1, 0, 1])]
)
def test_location_modifiers(gun, limb):
    modifiers = Bench("leadchrome", weapon=gun).shot.location_modifier
    assert list(modifiers) == [5, 2, 2, 5, 1, *limb * 4]


@pytest.mark.parametrize(("band", "lost"), [(0, 0), (3, 0), (4, 1), (7, 1), (8, 2)])
def test_every_fourth_range_band_costs_a_dc(band, lost):
    shot = Bench("leadchrome", range_m=6 * 2**band).shot
    assert (shot.dc, shot.difficulty) == (4 - lost, 15 + 5 * band)


@pytest.mark.parametrize(
    ("scene", "modifier"),
    [
        ({}, 0),
        ({"movement": "walk"}, -3),
        ({"movement": "run"}, -6),
        ({"light": "dim"}, -2),
        ({"light": "night"}, -5),
        ({"light": "dark"}, -10),
        ({"light": "dim", "movement": "walk"}, -5),
    ],
)
def test_movement_and_light(scene, modifier):
    table, needed = Bench("leadchrome", range_m=2, **scene), 6 - modifier
    assert [table.hits(*two_d10(needed - 1)), table.hits(*two_d10(needed))] == [0, 1]


def test_a_charge_has_no_penalty_and_a_run_leaves_the_second_action():
    charge = Bench("leadchrome", weapon="sword", movement="run")
    assert (charge.shot.bonus, charge.me.acts_on) == (3, (1,))


def test_no_archery_at_a_run():
    with pytest.raises(NotCovered, match="archery"):
        Bench("leadchrome", weapon="bow", movement="run")


def test_a_2_always_fails_and_a_20_rolls_on():
    assert Bench("leadchrome", shooter=person(skill=20)).hits(1, 1) == 0
    far = Bench("leadchrome", range_m=6 * 2**6)  # needs 36
    assert [far.hits(10, 10, 9), far.hits(10, 10, 10, 5), far.hits(10, 10, 10, 6)] == [0, 0, 1]


def test_a_burst_hits_again_for_each_3_of_margin():
    table = Bench("leadchrome", weapon="AK-47", burst=3)
    assert [table.hits(*two_d10(roll)) for roll in (7, 8, 10, 11, 14, 19)] == [0, 1, 1, 2, 3, 3]


@pytest.mark.parametrize(("metres", "places", "dc"), [(10, 1, 7), (20, 2, 3), (160, 4, -1)])
def test_shot_spreads(metres, places, dc):
    shot = Bench("leadchrome", weapon="00 buck", range_m=metres).shot
    assert (shot.locations_hit, shot.dc) == (places, dc)


def test_an_earlier_wound_worsens_the_next_in_that_place():
    table = Bench("leadchrome")
    results = [table.wound(THIGH, 5, STEADY).result for _ in range(2)]
    assert [RESULTS[each] for each in results] == ["flesh wound", "crippling wound"]


def test_passing_out_costs_1d3_rounds():
    table = Bench("leadchrome")
    table.wound(THIGH, 5, 10)
    assert [table.then("ready", 1), table.then("ready"), table.then("ready")] == [0, 0, 1]


@pytest.mark.parametrize(("d100", "figure", "lost"), [(25, -2, 2), (26, -2, 0), (25, -5, 5)])
def test_a_scalp_wound_may_bleed_into_the_eyes(d100, figure, lost):
    gun = weapon("leadchrome", pen=1, dc=1)
    table = Bench("leadchrome", weapon=gun, rule={"leadchrome.blood_in_eyes": figure})
    table.wound(SKULL, 1, STEADY)
    table.then("ready", d100)
    assert hindrance(table.shot, table.foe) == lost


@pytest.mark.parametrize(("location", "lost"), [(FACE, 1), (CHEST, 3)])
def test_a_crippled_face_has_a_penalty_of_its_own(location, lost):
    gun = weapon("leadchrome", pen=1, dc=1)
    table = Bench("leadchrome", weapon=gun, rule="leadchrome.crippled_face=-1")
    table.wound(location, 5, STEADY)
    assert hindrance(table.shot, table.foe) == lost


def test_a_fighter_with_both_arms_crippled_cannot_attack():
    table = Bench("leadchrome")
    table.wound(RIGHT_UPPER_ARM, 6, STEADY)
    assert not table.then("ready")  # the gun must be picked up
    assert table.then("ready")
    table.wound(LEFT_UPPER_ARM, 6, STEADY)
    assert not table.then("ready")


@pytest.mark.parametrize(
    ("location", "d10", "medicine"), [(CHEST, 1, 25), (THIGH, 10, 30), (FOOT, 10, 20)]
)
@pytest.mark.parametrize(("care", "harder"), [("medic", 0), ("first aid", 5)])
def test_treatment(location, d10, medicine, care, harder):
    rule = {"leadchrome.medic_bonus": 16, "leadchrome.first_aid_bonus": 16}
    table = Bench("leadchrome", weapon=".50 BMG", rule=rule)
    table.wound(location, d10, STEADY)
    table.then("treat", *two_d10(medicine + harder - 17), care=care)
    assert table.foe.bleeding
    table.then("treat", *two_d10(medicine + harder - 16), care=care)
    assert not table.foe.bleeding


def test_only_a_flesh_wound_has_a_healing_time():
    table = Bench("leadchrome")
    table.wound(THIGH, 5, STEADY)
    assert table.then("days_to_heal") == 7
    table.wound(SKULL, 1, STEADY)
    assert table.then("days_to_heal") == -1


def test_quick_wounds_reduce_stats():
    table = Bench("leadchrome", target=person(nerve=10), rule="leadchrome.mode=quick")
    for d10, nerve in ((1, 9), (4, 5), (4, 3)):  # a Flesh Wound, then two Crippling
        table.wound(d10, STEADY)
        assert [table.then("holds", nerve), table.then("holds", nerve + 1)] == [True, False]


def test_the_simple_modes_have_no_locations():
    frame = per_hit("leadchrome", location="head", rule="leadchrome.mode=quick").frame
    assert frame["not_covered"].str.contains("no hit locations").all()


def test_the_attack_roll_is_labelled_ours():
    assert "attack roll" in exact("leadchrome", weapon="9mm").frame["house_rules"][0]
