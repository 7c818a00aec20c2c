"""ASMRB's examples of heavy weapons and vehicles, and those weapons in every study."""

import re
from pathlib import Path

import pytest
from pytest import approx

import plainly
import shootout as so
from shootout.audit.bench import Bench, totalling
from shootout.catalogue import load
from shootout.errors import NotCovered
from shootout.systems.registry import specs
from systems.playing import armour, exact, fighter, played, stats_of, weapon

CHEST = totalling(10)
CATALOGUE = load([], specs())
QUIETLY = {"system": "asmrb", "progress": False, "trials": 2000}


def shot(**options):
    return Bench("asmrb", **options).shot


def values(**options):
    return stats_of("asmrb", **options)["value"]


def test_major_thornton_takes_a_blast_and_five_groups():
    dice = *[2] * 7, *totalling(13), *CHEST * 5
    result = played("asmrb", *dice, weapon="grenade", range_m=2)
    assert (result["fragments"], result["body"]) == (5, 7 - 2 + 5)
    assert result["stun"] == 14 - 2 + 5 * (3 + 3)
    highest = played(
        "asmrb", *dice, weapon="grenade", range_m=2, rule="asmrb.several_effects=highest"
    )
    assert (highest["body"], highest["stun"]) == (5, result["stun"])


def test_fragment_groups_may_land_together():
    dice, rule = (*[2] * 7, *totalling(13), *CHEST), "asmrb.fragment_locations=one"
    result = played("asmrb", *dice, weapon="grenade", range_m=2, rule=rule)
    assert (result["fragments"], result["body"]) == (5, 7 - 2 + 5)


def test_the_fragment_roll_counts_size_cover_and_contact():
    scenes = (
        {"target": "car"},
        {"cover": "half"},
        {"range_m": 0},
        {"target": fighter("asmrb", luck_dice=1)},
    )
    rolls = [shot(**{"weapon": "grenade", "range_m": 2, **scene}).fragment_roll for scene in scenes]
    assert rolls == [27, 19, 27, 20]


def test_cover_may_be_no_help_against_fragments():
    behind = {"weapon": "grenade", "range_m": 2, "cover": "half"}
    assert shot(**behind, rule="asmrb.fragment_cover=off").fragment_roll == 21


def test_only_the_alert_dodge_fragments():
    table = Bench("asmrb", weapon="grenade", range_m=16, dodge=True)
    assert table.wound(*totalling(7)).fragment_groups == 0
    table.foe.down = True
    assert table.wound(*totalling(8), *CHEST).fragment_groups == 1


def test_a_burst_misses_what_it_cannot_reach():
    assert list(exact("asmrb", weapon="grenade", range_m=17).frame["p_hit"]) == [0]


def test_a_blast_meets_the_mean_armour_or_the_chests():
    worn = {"weapon": "M229", "armour": "kevlar vest"}
    assert (shot(**worn).blast_def, shot(**worn, rule="asmrb.blast_armour=chest").blast_def) == (
        7,
        14,
    )


def test_a_shell_that_lands_nearby_is_a_blast():
    near = shot(weapon="artillery shell", range_m=900, near_miss_m=4)
    assert (near.aimed, near.direct, near.blast_dc) == (False, False, 16 - 6)


def test_a_hellfire_takes_6_off_a_bmp():
    hellfire = weapon("asmrb", kind="shaped charge", dc=6, piercing=0)
    result = played("asmrb", 6, 6, *totalling(3), weapon=hellfire, target="BMP")
    assert result["crew_dc"] == 4  # 2 points through, so twice DC 3


@pytest.mark.parametrize(("table_roll", "body", "damage"), [(4, 4, "major"), (15, 2, "critical")])
def test_a_bomb_inside_the_enterprise(table_roll, body, damage):
    stats = {"asmrb": {"body": 13, "def": 30, "layout": "truck"}}
    ship = so.Fighter(name="Enterprise", vehicle=True, mass_kg=89.6e6, stats=stats)
    bomb = weapon("asmrb", kind="explosive", blast_dc=11)
    dice = 5, 5, 5, 4, 4, *totalling(table_roll)
    result = played("asmrb", *dice, weapon=bomb, target=ship, confinement="inside")
    assert (result["body"], result["vehicle_damage"]) == (body, damage)  # printed: 6, or 3


def test_a_stopped_vehicle_stays_stopped():
    table = Bench("asmrb", weapon="AK-47", target="car")
    table.wound(4, 4, *totalling(16))
    table.then("end_of_round")
    table.then("when_down")
    assert (table.foe.down, table.foe.bleeding) == (True, False)


def test_a_laser_fades_and_ignores_speed_class_and_slope():
    plate = so.Armour(name="plate", slope_deg=60, stats={"asmrb": {"def": 14, "speed_class": 3}})
    result = played("asmrb", *CHEST, 3, 3, 3, weapon="laser", armour=plate, range_m=402)
    assert result["body"] == 9 - (14 - 8)
    assert max(shot(weapon="AK-47", armour=plate).defence) == 14 + 4


THOMAS = fighter("asmrb", body=18, con=18, stun=36, pd=8, ed=8, sight_roll=13, thermal_mod=-1)
DAVY = {"weapon": "Davy Crockett", "range_m": 500, "target": THOMAS}


def test_thomas_and_michellin_at_500_metres():
    glasses = armour("asmrb", "glasses", covers=(), flash_def=2)
    thomas = shot(**DAVY, armour="fatigues + glasses", catalogue=[glasses], watching=True)
    assert (thomas.blast_dc, thomas.radiation_dc, thomas.flash, thomas.blinded) == (9, 7, 22, True)
    assert thomas.thermal_dc == 12
    goggles = armour("asmrb", "goggles", covers=("face",), flash_def=10)
    suited = shot(
        **DAVY, armour="fire suit + goggles", catalogue=[goggles], cover="half", exposure_s=0.5
    )
    assert (suited.blast_dc, suited.thermal_dc, suited.flash, suited.blinded) == (6, 0, 2, False)
    no_helmet = "fire suit.covers=torso,groin,arms,legs"
    assert shot(**DAVY, armour="fire suit", set=no_helmet).thermal_dc == 9


def test_cover_shielding_and_fog_lessen_a_nuclear_burst():
    quick = shot(**DAVY, exposure_s=0.05)
    assert (quick.flash, quick.radiation_dc) == (2 * 11, 6)
    assert shot(**DAVY, exposure_s=0.05, set="M388.asmrb.prompt=yes").radiation_dc == 7
    assert shot(**DAVY, shielding_kg_m2=600).radiation_dc == 4
    assert shot(**DAVY, air="fog").flash == 2 * 11


def test_thermal_defence_may_be_set_against_the_roll():
    device = weapon("asmrb", kind="nuclear", blast_dc=0, thermal_dc=3)
    scene = {"weapon": device, "range_m": 1, "armour": armour("asmrb", thermal_def=3)}
    assert played("asmrb", **scene)["stun"] == 0
    rolled = [
        played("asmrb", *dice, **scene, rule="asmrb.thermal_test=roll")["stun"]
        for dice in ((5, 5, 5), (5, 5, 6))
    ]
    assert rolled == [0, 14]


def test_layers_of_thermal_defence_may_add():
    layered = {**DAVY, "armour": "fatigues + fatigues"}
    assert shot(**layered).thermal_dc == 12
    assert shot(**layered, rule="asmrb.thermal_layers=add").thermal_dc == 12 - 3  # only the head


def test_a_hull_may_be_no_help_against_heat():
    rules = "asmrb.hull_stops_heat=on", "asmrb.hull_stops_heat=off"
    assert [shot(weapon="Davy Crockett", target="car", rule=rule).ed for rule in rules] == [4, 0]


def dosed(*dice, **options):
    rays = weapon("asmrb", kind="nuclear", blast_dc=0, medium_dc=7)
    table = Bench("asmrb", weapon=rays, range_m=1, target=THOMAS, **options)
    table.wound(*dice)
    return table


def test_radiation_takes_stun_now_and_body_after_15_minutes():
    table = dosed(1, 2, 3, 3, 3, 3, 3)
    thomas = table.foe
    for _ in range(74):
        table.then("treat", care="medic")
        table.then("bleed")
    assert (thomas.stun_lost, thomas.body_lost, thomas.bleeding) == (12, 0, True)
    table.then("bleed")
    assert (thomas.body_lost, thomas.body_drop, thomas.bleeding) == (12 + 8, 8, True)
    for _ in range(8):  # his BODY is now 10, so he dies at -10
        assert not thomas.dead
        table.then("bleed")
    assert thomas.dead


def test_without_stat_loss_thomas_outlives_his_dose():
    table = dosed(1, 2, 3, 3, 3, 3, 3, rule="asmrb.stat_loss=off")
    for _ in range(75):
        table.then("bleed")
    assert (table.foe.body_lost, table.foe.bleeding, table.foe.dead) == (12, False, False)


@pytest.mark.parametrize(("ruling", "dice"), [("half", 18), ("whole", 25)])
def test_gothmog_catches_more_radiation(ruling, dice):
    rays = weapon("asmrb", kind="nuclear", blast_dc=0, hard_dc=12)
    gothmog = so.Fighter(name="Gothmog", mass_kg=1.2e6)
    rule = {"asmrb.radiation_ignorance": ruling}
    result = played("asmrb", *[2] * dice, weapon=rays, range_m=1, target=gothmog, rule=rule)
    assert (result["body"], result["stat_loss"]) == (2 * dice, 24)


def test_detached_armour_passes_on_no_stun_when_it_holds():
    stun = [
        played("asmrb", *CHEST, 6, 6, armour=armour("asmrb", defence=20, detached=loose))["stun"]
        for loose in (False, True)
    ]
    assert stun == [33, 0]


def test_agamemnons_hauberk_is_built_from_titanium():
    build = {"thickness_mm": 5, "mesh": 0.4, "area_m2": 1.3}
    stats = {"asmrb": {"made_of": "titanium", "sizing": "troll"}}
    hauberk = so.Armour(name="hauberk", **build, stats=stats)
    assert list(values(armour=hauberk)[["def", "speed_class", "armour_kg"]]) == [17, 0, 17.55]
    assert shot(armour=hauberk, target=fighter("asmrb", dex=18)).dcv == 6 - 1


def test_four_plies_add_7():
    stats = {"asmrb": {"material_def": 12, "material_class": 1}}
    plies = so.Armour(name="plies", thickness_mm=10, plies=4, stats=stats)
    found = stats_of("asmrb", armour=plies)
    assert (*found.loc["def", ["value", "source"]], found["value"]["speed_class"]) == (
        19,
        "formula",
        1,
    )


def test_stats_by_formula():
    m117 = values(weapon="M117", stats="formula")
    assert list(m117[["blast_dc", "fragment_dc", "fragment_ocv"]]) == [22, 6, 4]
    assert m117["fragment_range_m"] == approx(35, abs=0.1)
    heap = values(weapon="90mm HEAP", stats="formula")
    assert list(heap[["dc", "stun_mod", "speed_class", "blast_dc"]]) == [18, 8, 4, 11]
    assert values(weapon="MBB mine", stats="formula", rule="asmrb.formed_base=6")["dc"] == 19
    assert values(weapon=so.Weapon(name="beam", kind="laser", pulse_j=4e4))["dc"] == 10


@pytest.mark.parametrize(("days", "expected"), [(0, -1), (1, 7)])
def test_healing_is_timed_only_by_a_switch(days, expected):
    table = Bench("asmrb", rule={"asmrb.days_a_body": days})
    table.wound(*CHEST, 3, 4)
    assert table.then("days_to_heal") == expected


def test_other_systems_cover_no_heavy_weapon_or_vehicle():
    shell = so.Weapon(name="shell", kind="shell", calibre_mm=30, mass_g=300, velocity_mps=900)
    others = {"system": ["leadchrome", "dkon"], "armour": "none", "progress": False}
    reasons = so.compare(weapon=shell, target=["average", "car"], **others).frame["not_covered"]
    assert set(reasons) == {"no rule for shell weapons"}
    reasons = so.compare(weapon="9mm", target="car", **others).frame["not_covered"]
    assert set(reasons) == {"no rule for vehicles"}
    assert so.stats(weapon=shell, system=others["system"]).frame.empty


@pytest.mark.parametrize(
    ("scene", "reason"),
    [
        ({"weapon": "grenade", "in_duel": True}, "in a duel"),
        ({"weapon": "grenade", "aim_at": "head"}, "on a part"),
        ({"target": "car", "location": "head"}, "no hit locations"),
        ({"near_miss_m": 2}, "no blast_dc"),
        ({"weapon": so.Weapon(name="blank", kind="nuclear")}, "no blast_dc for blank"),
    ],
)
def test_what_the_book_has_no_rule_for(scene, reason):
    with pytest.raises(NotCovered, match=reason):
        Bench("asmrb", **scene)


@pytest.mark.parametrize(
    ("model", "fields", "message"),
    [
        (so.Weapon, {"explosive_kg": 1}, "explosive_kg means nothing for kind 'handgun'"),
        (so.Weapon, {"kind": "bomb", "casing_kg": 1}, "Give explosive_kg too"),
        (so.Weapon, {"kind": "bomb", "explosive_kg": 1, "fragment_g": 2}, "casing_kg"),
        (so.Armour, {"mesh": 0.4}, "Give thickness_mm too"),
        (so.Armour, {"slope_deg": 90}, "slope_deg: 90 is too large"),
    ],
)
def test_a_build_that_makes_no_sense_is_refused(model, fields, message):
    with pytest.raises(so.InputError, match=message):
        model(name="thing", **fields)


def test_all_leaves_out_the_shipped_heavy_entries_but_not_a_users():
    catalogue = CATALOGUE.adding([so.Weapon(name="my bomb", kind="explosive", explosive_kg=1)])
    assert [e.name for e in catalogue.select("weapon", ["all"]) if e.heavy] == ["my bomb"]
    assert len(catalogue.select("weapon", ["all", "kind:heavy"])) == len(catalogue.weapons)
    assert {e.vehicle for e in catalogue.select("fighter", ["all"])} == {False}
    assert {e.vehicle for e in catalogue.select("fighter", ["kind:vehicle"])} == {True}


def test_every_shipped_heavy_weapon_plays_against_every_vehicle():
    frame = so.compare(weapon="kind:heavy", target=["average", "kind:vehicle"], **QUIETLY).frame
    assert frame["not_covered"].isna().all()
    assert (frame[frame["target"] == "average"]["p_harm"] > 0.3).all()


def test_a_fight_counts_the_attacks_that_stop_a_vehicle():
    options = {"weapon": ["9mm", "90mm HEAP"], "target": "BMP", "armour": "none"}
    frame = plainly.fight(**options, given_hit=True, **QUIETLY).frame
    assert list(frame["p_never"]) == [1, 0]
    assert frame["median_attacks"][1] == 1


def test_a_laser_can_duel_a_shotgun():
    options = {"weapon": "laser", "target_weapon": "12-gauge 00 buck", "armour": "NIJ IV + helmet"}
    wins = [plainly.explain("duel", system="asmrb", trial=n, **options) for n in range(12)]
    assert {each.results["asmrb"]["result"] for each in wins} == {"win", "loss"}


def test_a_sweep_mixes_bullets_and_bursts(tmp_path):
    path = tmp_path / "heavy.toml"
    path.write_text(
        'trials = 2000\n[axes]\nsystem = "asmrb"\nweapon = ["9mm", "M229"]\narmour = "none"\n'
        'range_m = 16\nconfinement = ["open", "corridor"]'
    )
    so.sweep.run(path, out=tmp_path / "out", progress=False)
    swept = so.sweep.load(tmp_path / "out").frame.set_index(["weapon", "confinement"])["p_down"]
    options = {"weapon": ["9mm", "M229"], "armour": "none", "confinement": ["open", "corridor"]}
    direct = so.compare(**options, range_m=16, **QUIETLY).frame
    assert dict(swept) == dict(direct.set_index(["weapon", "confinement"])["p_down"])
    assert swept["M229 warhead", "open"] < swept["M229 warhead", "corridor"]


def test_the_manuals_examples_work(tmp_path):
    manual = (Path(__file__).parents[2] / "docs/asmrb.md").read_text("utf-8")
    toml, python = (
        re.findall(f"```{kind}\n(.*?)```", manual, re.S)[0] for kind in ("toml", "python")
    )
    exec(python)
    (path := tmp_path / "mine.toml").write_text(toml, "utf-8")
    mine = dict.fromkeys(("weapon", "armour", "target"), "mine")
    armoured = shot(catalogue=path, **mine, range_m=1)
    assert (armoured.vehicle, armoured.blast_dc, max(armoured.defence)) == (True, 11, 21)
