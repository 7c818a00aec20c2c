import json

import pandas as pd
import pytest
from pandas.testing import assert_frame_equal
from pytest import approx
from typer.testing import CliRunner

import shootout as so
from shootout.balance.goal import stretches
from shootout.catalogue.entries import MODELS
from shootout.cli import app

MAGNUM = {"weapon": ".44 Magnum", "armour": "kevlar vest"}
TORSO = {**MAGNUM, "location": "torso", "given_hit": True}


def found(*question, **options):
    frame = so.solve(*question, **options).frame
    return frame[["verdict", "least", "most"]].fillna(-1).to_numpy().tolist()


def test_least_pd_that_keeps_out_the_body_of_12d6():
    club = so.Weapon(name="12d6", stats={"asmrb": {"dc": 12, "normal": True}})
    options = {"weapon": club, "armour": "none", "given_hit": True, "between": (10, 20)}
    frame = so.solve(
        "target.asmrb.pd", "body>0 < 5%", rule="asmrb.hit_locations=no", **options
    ).frame
    assert frame[["verdict", "least", "most"]].to_numpy().tolist() == [["fits", 15, 20]]
    assert frame["figure_at_least"][0] == approx(0.0386, abs=5e-5)


def test_a_planted_stat_is_recovered_from_its_figure():
    options = {**TORSO, "system": "asmrb"}
    planted = so.compare(**options, set="kevlar vest.asmrb.def=10", exact=True).frame["p_down"][0]
    assert found("armour.asmrb.def", f"down={planted}", within=1e-9, **options) == [
        ["fits", 10, 10]
    ]


def test_the_edge_of_a_step_is_found_between_the_values_scanned():
    # Job Number 5 hits 70% up to the close range, and 50% from there to twice as far.
    options = {**MAGNUM, "system": "dkon", "set": ".44 Magnum.dkon.close_m=17.3"}
    assert found("range_m", "hit>=0.7", **options) == [["fits", 1, 17.3]]
    assert found("range_m", "hit=0.5", **options) == [["fits", 17.4, 34.6]]


def test_every_stretch_of_a_curve_that_turns_is_reported():
    # Exactly 3 BODY is likeliest through middling armour.
    finding = so.solve("armour.asmrb.def", "body=3 < 10%", **TORSO)
    scan, (low, high) = finding.details["scan"], finding.frame.itertuples()
    assert (low.least, high.most) == (0, 40)
    hump = scan["value"].between(low.most, high.least, inclusive="neither")
    assert hump.any() and list(hump) == list(scan["figure"] >= 0.1)


def test_an_undecided_run_parts_two_that_fit():
    verdicts = ["fits", "undecided", "fits", "fails", "fits", "fits"]
    curve = pd.DataFrame({"value": range(6), "figure": 0.0, "aim": 0.0, "verdict": verdicts})
    assert [(s["least"], s["most"]) for s in stretches(curve)] == [(0, 0), (1, 1), (2, 2), (4, 5)]


def test_armor_class_that_matches_av_5():
    assert found("armour.dkon.projectile", "harm=leadchrome", **TORSO | {"weapon": "9mm"}) == [
        ["fits", 9, 40]  # from its E-Factor up, a 9mm does nothing, as with AV 5
    ]
    none, step = found("armour.dkon.projectile", "harm=leadchrome", **TORSO)
    assert none[0] == "nothing fits" and step[0] == "steps over the goal"
    assert step[2] == step[1] + 1


def test_nothing_fits_says_what_comes_nearest():
    frame = so.solve("weapon.asmrb.ocv", "hit>0.99", between=(0, 3), **MAGNUM).frame
    assert frame[["verdict", "nearest"]].to_numpy().tolist() == [["nothing fits", 3]]


def test_an_interval_that_straddles_the_goal_is_undecided():
    options = {**MAGNUM, "range_m": 2, "between": (3, 7)}
    question = "shooter.dkon.job_number", "hit>0.7"
    assert found(*question, **options) == [["fits", 6, 7]]
    rolled = found(*question, **options, exact=False, trials=5000)
    assert rolled == [["undecided", 5, 5], ["fits", 6, 7]]


def test_ballistics_reach_the_formulas_and_a_weapon_without_them_is_not_covered():
    bare = so.Weapon(name="bare", stats={"leadchrome": {"pen": 3, "dc": 2}})
    options = {"weapon": ["9mm", bare], "armour": "none", "system": "leadchrome"}
    (verdict, least, most), other = found("weapon.mass_g", "down>0.1", **options)
    assert verdict == "fits" and other[0] == "not covered"
    options |= {"weapon": "9mm", "stats": "formula", "exact": True}
    lighter, enough = (
        so.compare(**options, set={"9mm.mass_g": grams}).frame["p_down"][0]
        for grams in (least - 0.1, least)
    )
    assert lighter <= 0.1 < enough and least < most


@pytest.mark.parametrize(
    ("vary", "goal", "options"),
    [
        ("armour.dkon.projectile", "down<leadchrome", {"rule": "leadchrome.equal_pen_modifier=0"}),
        (
            "weapon.dkon.e_factor",
            "win>0.5",
            {"study": "duel", "between": (10, 16), "play": "plain"},
        ),
        ("range_m", "attacks<9", {"study": "fight", "system": "dkon", "play": "plain"}),
    ],
)
def test_the_saved_question_gives_the_same_frame(vary, goal, options):
    first = so.solve(vary, goal, **MAGNUM, **options, trials=400, seed=7)
    made = json.loads(first.render("json"))["provenance"]
    entries = [MODELS[entry.pop("type")](**entry) for entry in made["entries"]]
    rule = {
        f"{n}.{k}": v for n, each in made["systems"].items() for k, v in each["changed"].items()
    }
    again = so.solve(**made["question"], catalogue=entries, rule=rule, seed=made["seed"])
    assert_frame_equal(again.frame, first.frame)
    assert_frame_equal(again.details["scan"], first.details["scan"])


@pytest.mark.parametrize(
    ("vary", "goal", "options", "message"),
    [
        ("leadchrome.av", "down<0.2", {}, "Did you mean .*'armour.leadchrome.av'"),
        ("armour.leadchrome.avv", "down<0.2", {}, "Did you mean 'armour.leadchrome.av'"),
        ("luck", "down<0.2", {}, "Name an option such as range_m"),
        ("stance", "down<0.2", {}, "number to vary"),
        ("range_m", "down", {}, "Write it like"),
        ("range_m", "down<20", {}, "too large. Give a number from 0 to 1"),
        ("range_m", "down<0.2", {"range_m": 5}, "both given and varied"),
        ("range_m", "down<0.2", {"between": (9, 3)}, "the lesser first"),
        ("armour.dkon.projectile", "down=dkon", {}, "matches itself"),
        ("armour.dkon.projectile", "down<0.2", {"system": "asmrb"}, "Add it with system=.dkon."),
        ("armour.asmrb.def", "down<0.2", {"system": "hero"}, "or write hero in its place"),
        ("shooter.asmrb.dex", "win>0.9", {"study": "duel", "ally": "thug"}, "takes no part"),
        ("dkon.base_chance", "hit<0.5", {"rule": "dkon.base_chance=5"}, "both given and varied"),
        ("range_m", "hit<0.5", {"target": "rolled", "exact": True}, "Drop exact=True"),
    ],
)
def test_bad_input(vary, goal, options, message):
    with pytest.raises(so.InputError, match=message):
        so.solve(vary, goal, **options)


@pytest.mark.parametrize(("weapons", "panels"), [("kind:smg", 1), ("9mm --weapon M14", 2)])
def test_the_command_saves_a_finding_that_draws(tmp_path, weapons, panels):
    words = f"solve --vary armour.dkon.projectile --goal down<0.3 --between 5 20 --weapon {weapons}"
    words += " --range-m 1 --range-m 2 --range-m 3 --range-m 4" * (panels == 1)
    printed = CliRunner().invoke(app, [*words.split(), "--format", "json"]).stdout
    (saved := tmp_path / "solve.json").write_text(printed)
    figure = so.load(saved).plot()
    assert [axes.get_xlim() for axes in figure.axes] == [(4.5, 20.5)] * panels


def test_a_numeric_switch_is_solved_for(tmp_path):
    switch = "leadchrome.equal_pen_modifier"
    asked = {"weapon": ".44 Magnum", "armour": "kevlar", "given_hit": True, "location": "torso"}
    found = so.solve(switch, "down<0.17", **asked)
    (most,) = found.frame["most"]
    at, past = (
        so.compare(rule={switch: value}, system="leadchrome", exact=True, **asked).frame["p_down"]
        for value in (most, most + 1)
    )
    assert at[0] < 0.17 <= past[0]
    found.save(tmp_path / "found.json")
    assert so.reproduce(tmp_path / "found.json")
    with pytest.raises(so.InputError, match="head_shock is not a number to vary"):
        so.solve("dkon.head_shock", "down<0.17")


def test_in_a_duel_each_weapon_faces_itself_unchanged():
    asked = {"between": (3, 4), "study": "duel", "trials": 500, "play": "plain"}
    alone, second = (
        so.solve("weapon.dkon.e_factor", "win>0.5", weapon=weapons, **asked).details["scan"]
        for weapons in (["M14"], ["9mm", "M14"])
    )
    assert list(second.query("weapon == 'M14'")["figure"]) == list(alone["figure"])
    assert (alone["figure_hi"] < 0.5).all()
