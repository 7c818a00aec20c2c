"""ASMRB's figures that a gamer would not have believed, and its two example variants."""

from pathlib import Path

import pytest
from icepool import d
from pytest import approx

import shootout as so
from shootout.audit.bench import Bench, totalling
from shootout.studies.rulesets import system_for
from systems.playing import chances, fighter, per_hit, weapon

EXAMPLES = Path(__file__).parents[2] / "examples"
SIXTH, SUBSTITUTE = EXAMPLES / "hero-sixth.toml", EXAMPLES / "asmrb-locations.toml"
NO_LOCATIONS = {"hit_locations": False}
BURST = {"weapon": "AK-47", "burst": 5, "range_m": 25}


def mean(result, measure):
    return sum(value * p for value, p in chances(result, measure).items())


def mean_stun(system):
    """Of 1d6 of killing damage."""
    return mean(per_hit(system, weapon=weapon("asmrb", dc=3)), "stun")


@pytest.mark.parametrize(
    ("load", "range_m", "dc", "groups"),
    [
        ("birdshot", 5, 1, 5),
        ("birdshot", 112, 1, 1),
        ("birdshot", 114, 0, 1),
        ("#2 shot", 5, 1, 6),
        ("#2 shot", 168, 1, 1),
        ("#2 shot", 170, 0, 1),
    ],
)
def test_small_shot_trades_groups_for_dc(load, range_m, dc, groups):
    table = Bench("asmrb", weapon=load, range_m=range_m)
    assert (table.shot.dc, table.shot.groups, table.pace.pattern) == (dc, groups, groups)
    assert ("small shot" in table.house_rules) == (range_m != 170)


@pytest.mark.parametrize(("load", "groups"), [("birdshot", 5), ("#2 shot", 6)])
def test_small_shot_does_a_body_for_each_group_to_the_chest(load, groups):
    shot = {"weapon": load, "range_m": 5}
    assert per_hit("asmrb", **shot).frame["p_harm"][0] == approx(1)
    assert mean(per_hit("asmrb", **shot, aim_at="chest"), "body") == approx(groups)
    assert per_hit("asmrb", **shot, rule="asmrb.small_shot=harmless").frame["p_harm"][0] == 0


def test_merging_changes_neither_buckshot_nor_the_chance_to_hit():
    def shots(**scene):
        rules = "asmrb.small_shot=merged", "asmrb.small_shot=harmless"
        return (Bench("asmrb", rule=rule, **scene).shot for rule in rules)

    now, then = shots(weapon="00 buck")
    assert now == then
    now, then = shots(weapon="birdshot", range_m=100)
    assert (now.ocv, now.dcv) == (then.ocv, then.dcv)


@pytest.mark.parametrize(("rounding", "ways"), [("down", 56), ("nearest", 20)])
def test_an_average_person_can_hold_up_an_ak_47(rounding, ways):
    """10.52 STR. The burst hits on 8 or less, 26%; a point short, on 6 or less, 9%."""
    shot = Bench("asmrb", **BURST, rule={"asmrb.suspension_rounding": rounding}).shot
    assert (3 @ d(6)).quantity("<=", shot.attack_base + shot.ocv - shot.dcv) == ways
    assert (shot == Bench("asmrb", **BURST).shot) == (rounding == "down")


@pytest.mark.parametrize(("at_once", "stun_lost"), [(True, 16), (False, 20)])
def test_recoveries_in_the_second_of_the_fall(at_once, stun_lost):
    table = Bench("asmrb", rule={"asmrb.recovers_at_once": at_once})
    table.wound(*totalling(10), 3, 3)
    assert table.foe.stun_lost == 24
    table.then("when_down")
    table.then("end_of_round")
    assert table.foe.stun_lost == stun_lost
    table.then("when_down")
    assert not table.foe.down


def test_two_recoveries_are_the_default():
    def out(**options):
        hit = {"weapon": ".44 Magnum", "armour": "none", "given_hit": True, "times_s": [0, 1]}
        hit["care"] = "none"
        return so.aftermath(system="asmrb", exact=True, **hit, **options).by_time["p_out"].tolist()

    # Out at 1 s takes 28 STUN against two recoveries of 4, and 24 against one.
    hit = {"weapon": ".44 Magnum", "armour": "none"}
    tougher = [fighter("asmrb", name=f"STUN {stun}", stun=stun) for stun in (20, 24, 28)]
    at_first, after_one, after_two = per_hit("asmrb", **hit, target=tougher).frame["p_down"]
    assert (at_first, after_two) == approx((0.73, 0.47), abs=0.01)
    assert out() == approx([at_first, after_two])
    assert out(rule="asmrb.recovers_at_once=false") == approx([at_first, after_one])


@pytest.mark.parametrize(
    ("dice", "multiplier"),
    [
        ("1d3", d(3)),
        ("1d6", d(6)),
        ("1d6+0", d(6)),
        ("1d6-1", d(6) - 1),
        ("D3 + 2", d(3) + 2),
        ("2d4\N{MINUS SIGN}3", 2 @ d(4) - 3),
    ],
)
def test_a_stun_multiplier_means_what_it_says(dice, multiplier, tmp_path):
    mine = so.variant("asmrb", "mine", switches=NO_LOCATIONS, dice={"STUN multiplier": dice})
    expected = approx(3.5 * float(multiplier.clip(1, None).mean()))
    assert mean_stun(mine) == expected
    (tmp_path / "mine.toml").write_text(so.template(mine), "utf-8")
    assert mean_stun(tmp_path / "mine.toml") == expected


def test_the_sixth_edition():
    assert mean_stun(SIXTH) == approx(7)
    assert '"STUN multiplier" = "1d6-1"' in so.template("asmrb")


@pytest.mark.parametrize("dice", ["1d6+101", "1d6+", "+1", "1d6+1d3", "1d6-1-1", ""])
def test_a_bad_stun_multiplier_is_refused(dice):
    with pytest.raises(so.InputError, match=r"dice\.STUN multiplier: "):
        so.variant("asmrb", "mine", dice={"STUN multiplier": dice})


def test_the_substitute_table_has_its_printed_means():
    shot = Bench(system_for(SUBSTITUTE)).shot
    columns = shot.stun_x, shot.body_x, shot.normal_stun_x
    rolls = (3 @ d(6)).items()
    means = [
        sum(each[shot.location.entries[roll]] * n for roll, n in rolls) / 216 for each in columns
    ]
    assert means == approx([2.875, 0.954, 1.014], abs=5e-4)


@pytest.mark.parametrize(
    ("roll", "worn", "location", "body"),
    [
        (3, "none", "eyes", 12),
        (4, "none", "face", 6),
        (5, "none", "head", 4),
        (11, "none", "chest core", 6),
        (11, "kevlar vest", "chest core", 0),
    ],
)
def test_a_roll_of_4_on_the_substitute_table(roll, worn, location, body):
    gun, mortality = weapon("asmrb", dc=3, speed_class=0), (1, 1, 1) * (roll <= 5)
    faces = *totalling(roll), 4, *mortality
    replay = so.explain(system=SUBSTITUTE, dice=faces, given_hit=True, weapon=gun, armour=worn)
    found = replay.results["substitute"]
    assert (found["location"], found["body"]) == (location, body)


def test_added_rows_are_counted_by_name_and_reproduce(tmp_path):
    result = per_hit(SUBSTITUTE, weapon="9mm")
    places = chances(result, "location", "label")
    assert (places["eyes"], places["chest core"]) == approx((1 / 216, 27 / 216))
    result.save(tmp_path / "saved.json")
    assert so.reproduce(tmp_path / "saved.json").differences == []


def test_added_rows_survive_a_template_and_a_further_variant(tmp_path):
    substitute = system_for(SUBSTITUTE)
    (tmp_path / "copy.toml").write_text(so.template(substitute), "utf-8")
    for copy in system_for(tmp_path / "copy.toml"), so.variant(substitute, "further"):
        assert Bench(copy).shot == Bench(substitute).shot
        assert copy.measures == substitute.measures


@pytest.mark.parametrize(("roll", "effect"), [(3, "head_impaired"), (11, "winded")])
def test_an_added_row_is_impaired_as_the_one_it_is_like(roll, effect):
    scene = {"weapon": weapon("asmrb", dc=3), "target": fighter("asmrb", body=12)}
    table = Bench(system_for(SUBSTITUTE), **scene, rule="substitute.impairment=true")
    table.wound(*totalling(roll), 5, *(1, 1, 1) * (roll == 3), 6, 6, 6)
    assert getattr(table.foe, effect) and not table.foe.leg_impaired


def test_a_blast_strikes_the_whole_body_and_no_added_row():
    charge = weapon("asmrb", kind="explosive", blast_dc=8)
    replay = so.explain(system=SUBSTITUTE, weapon=charge, armour="none", range_m=2)
    assert "location whole body" in repr(replay)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ({"eyes": {"body_x": 3}}, "To add it, say which row it is like"),
        ({"eyes": {"like": "fase"}}, "Did you mean 'face'"),
        ({"eyes": {"like": "face"}}, "no roll gives eyes"),
        ({"head": {"like": "face"}}, "row head already"),
        ({"none": {"like": "face"}}, "no name for a row"),
        ({f"tail {n}": {"like": "leg"} for n in range(6)}, "limit of 16 rows"),
    ],
)
def test_a_bad_added_row_is_refused(rows, message):
    with pytest.raises(so.InputError, match=f"tables.locations: .*{message}"):
        so.variant("asmrb", "mine", tables={"locations": rows})


def test_the_rolls_may_come_before_the_rows_that_they_name():
    tables = {"location_rolls": {"3+": "Tail"}, "locations": {"tail": {"like": "leg"}}}
    result = per_hit(so.variant("asmrb", "mine", tables=tables), weapon="9mm")
    assert chances(result, "location", "label")["tail"] == approx(1)
