import json

import numpy as np
import pytest
from pandas.testing import assert_frame_equal
from pytest import approx
from typer.testing import CliRunner

import shootout as so
from shootout.balance.diff import FIRST_LOOK
from shootout.balance.diff_sides import ON_BOTH_SIDES
from shootout.catalogue.entries import MODELS
from shootout.cli import app
from shootout.results.confidence_sequence import bounded_interval, student_interval

MAGNUM = {"weapon": ".44 Magnum", "armour": "kevlar vest"}
PISTOLS = ["9mm Parabellum", ".44 Magnum"]
EVEN = so.Weapon(name="even", stats={"asmrb": {"dc": 4, "ocv": 0}})
PLUS_ONE = {"weapon": EVEN, "armour": "none", "set": "even.asmrb.ocv=1", "range_m": 2}


def row(**options):
    (only,) = so.diff(**options).frame.itertuples()
    return only


def test_one_more_ocv_from_even_is_25_in_216():
    exact, rolled = (row(**PLUS_ONE, measure="hit", exact=each) for each in (True, False))
    assert (exact.before, exact.difference) == approx((135 / 216, 25 / 216))
    assert rolled.difference_lo < 25 / 216 < rolled.difference_hi
    assert (rolled.verdict, rolled.trials) == ("higher", FIRST_LOOK)
    # On the same dice, no hit becomes a miss.
    assert rolled.differed == round(rolled.difference * rolled.trials)


@pytest.mark.parametrize("study", ["compare", "fight", "duel"])
def test_a_against_a_is_exactly_nothing(study):
    asked = {"armour": "none", "system": "dkon", "trials": 500, "training": 500}
    frame = so.diff(weapon=[".44 Magnum"] * 2, study=study, **asked).frame
    assert not frame[["difference", "difference_lo", "difference_hi", "differed"]].to_numpy().any()
    assert set(frame["verdict"]) == {"same"} and (frame["before"] > 0).all()


def test_two_weapons_go_up_the_ladder_per_hit_and_agree_with_exact():
    runs = [so.diff(weapon=PISTOLS, trials=4000, seed=seed).frame for seed in range(8)]
    ladder = list(runs[0]["armour"].unique())
    before, after = (
        so.compare(weapon=each, armour=ladder, given_hit=True, exact=True).frame["p_down"]
        for each in PISTOLS
    )
    assert len(ladder) == 7
    change = (after - before).round(12)
    covered = [change.between(run["difference_lo"], run["difference_hi"]) for run in runs]
    assert np.mean(covered) >= 0.95
    assert list(so.diff(weapon=PISTOLS, exact=True).frame["difference"]) == approx(after - before)


def test_a_change_that_alters_no_trial_runs_to_the_cap_with_a_bound():
    found = row(**PLUS_ONE, measure="body>150", trials=50_000)
    assert (found.verdict, found.trials, found.differed) == ("undecided", 50_000, 0)
    assert 3 / 50_000 < found.difference_hi == approx(-found.difference_lo)
    assert found.difference_hi < 10 / 50_000


def test_precision_runs_on_past_the_sign_and_threads_change_nothing():
    one, two = (row(**PLUS_ONE, measure="hit", precision=0.003, threads=n) for n in (1, 2))
    assert one.trials > FIRST_LOOK and one.difference_hi - one.difference_lo <= 0.006
    assert one[:-1] == two[:-1]


def test_a_fight_that_never_ends_counts_as_the_cap():
    options = {
        "weapon": ".44 Magnum",
        "system": "dkon",
        "max_attacks": 3,
        "trials": 2000,
        "play": "plain",
    }
    fight = so.fight(armour="none", **options).frame.iloc[0]
    options |= {"armour": ["none", "kevlar vest"], "study": "fight"}
    by_one, by_two, _ = fight["p_down_by"]
    assert row(**options).before == approx(3 - by_one - by_two)
    assert row(**options, measure="never").before == approx(fight["p_never"])
    assert row(**options, measure="attacks<=2").before == approx(by_two)


def test_only_one_side_of_a_duel_changes():
    options = {"armour": "none", "system": "dkon", "trials": 5000, "play": "plain"}
    found = row(weapon=PISTOLS, study="duel", **options)
    duels = so.duel(weapon=PISTOLS, target_weapon=PISTOLS[0], **options).frame
    assert [found.before, found.after] == approx(list(duels["p_win"]))


def test_a_system_without_the_measure_is_not_covered():
    frame = so.diff(weapon=PISTOLS, armour="none", measure="body", exact=True).frame
    assert list(frame["verdict"]) == ["higher", "not covered", "not covered"]


@pytest.mark.parametrize("chances", [(0.2, 0.6, 0.2), (0, 0.998, 0.002)])
def test_stopping_at_any_look_errs_within_the_level(chances):
    random, truth, runs = np.random.default_rng(1), chances[2] - chances[0], 100
    ours = fixed = 0
    for _ in range(runs):
        tallies = random.multinomial(50 * 2 ** np.arange(8), chances).cumsum(axis=0)
        bounds = np.array([bounded_interval(np.arange(-1, 2), tally, -1, 1) for tally in tallies])
        ours += ((truth < bounds[:, 0]) | (truth > bounds[:, 1])).any()
        down, _, up = (tallies / (n := tallies.sum(axis=1))[:, None]).T
        fixed += (abs(up - down - truth) > 1.96 * np.sqrt((up + down - (up - down) ** 2) / n)).any()
    assert ours / runs <= 0.05 < fixed / runs  # the textbook interval fails the same test


@pytest.mark.parametrize(
    "options",
    [
        {"weapon": PISTOLS, "set": "NIJ II.leadchrome.av=6", "change": "weapon"},
        {**MAGNUM, "rule": "leadchrome.equal_pen_modifier=-5", "study": "fight"},
        {**PLUS_ONE, "exact": True},
        {"weapon": "9mm", "armour": ["none", "NIJ II + helmet"], "study": "duel", "play": "plain"},
        {**MAGNUM, "stance": ["snap", "aimed"]},
    ],
)
def test_the_saved_question_gives_the_same_frame(options):
    found = so.diff(**options, trials=1000, seed=7)
    made = json.loads(found.render("json"))["provenance"]
    entries = [MODELS[entry.pop("type")](**entry) for entry in made["entries"]]
    rule = {
        f"{n}.{k}": v for n, each in made["systems"].items() for k, v in each["changed"].items()
    }
    again = so.diff(**made["question"], catalogue=entries, rule=rule, seed=made["seed"])
    assert_frame_equal(again.frame, found.frame)
    assert found.frame["difference"].any()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (MAGNUM, "no change to measure. Give two"),
        ({"weapon": ["kind:rifle", "9mm"]}, "one weapon, not a group"),
        ({"weapon": PISTOLS, "change": "armour"}, "exactly two"),
        ({"weapon": PISTOLS, "measure": "dwon"}, "Did you mean 'down'"),
        ({"weapon": PISTOLS, "measure": "location"}, "no mean. Test it"),
        ({"weapon": PISTOLS, "measure": "body>0.5"}, "whole number"),
        ({"weapon": PISTOLS, "study": "fihgt"}, "Did you mean 'fight'"),
        ({"weapon": PISTOLS, "target": "rolled", "exact": True}, "no exact answer. Drop"),
        ({"weapon": PISTOLS, "precision": -1}, "too small"),
        ({**MAGNUM, "set": "9mm.asmrb.dc=9"}, "changes nothing in this question. Name"),
    ],
)
def test_bad_input(options, message):
    with pytest.raises(so.InputError, match=message):
        so.diff(**options)


def test_the_command_saves_a_finding_that_draws(tmp_path):
    words = "diff --armour none --armour kevlar --weapon 9mm --per-attack --exact --format json"
    (saved := tmp_path / "diff.json").write_text(CliRunner().invoke(app, words.split()).stdout)
    found = so.load(saved)
    assert "one attack" in found.title
    dots = [each.get_xdata()[0] for each in found.plot().axes[0].lines]
    changes = [after - before for before, after in zip(dots[::2], dots[1::2], strict=True)]
    assert changes == approx(found.frame["difference"].tolist())


@pytest.mark.parametrize("systems", [["hero", "asmrb"], ["asmrb", "hero"]])
def test_a_variants_changes_are_told_on_either_side(systems):
    found = so.diff(system=systems, weapon="9mm", armour="none", exact=True)
    assert any(rules.startswith("hero: ") and "mortality" in rules for rules in found.house_rules())


def test_a_change_of_shooter_is_counted_per_attack():
    found = so.diff(weapon="9mm", armour="none", shooter=["average", "soldier"], exact=True)
    assert set(found.frame["verdict"]) == {"higher"}


@pytest.mark.parametrize(
    ("options", "told"),
    [
        ({"weapon": ["9mm", "M14"], "precision": 1e-4}, "1 of 1 rows ran out of trials"),
        ({"weapon": "9mm", "rule": "dkon.melee_chance=9"}, "no difference to any row"),
    ],
)
def test_cautions(options, told):
    assert told in " ".join(so.diff(system="dkon", armour="none", trials=500, **options).notes)


@pytest.mark.parametrize(
    ("options", "told"),
    [
        ({"set": "average.dkon.job_number=9"}, ["shooter"]),
        ({"set": "average.dkon.job_number=9", "shooter": "thug"}, []),
        ({"set": "9mm.dkon.e_factor=20", "study": "duel"}, ["target weapon"]),
        ({"set": "9mm.dkon.e_factor=20", "study": "duel", "target_weapon": "M14"}, []),
    ],
)
def test_a_change_that_reaches_both_sides_is_told(options, told):
    notes = so.diff(weapon="9mm", armour="none", trials=100, play="plain", **options).notes
    assert [note.args["option"] for note in ON_BOTH_SIDES.among(notes)] == told


def test_a_listed_side_has_no_shooter_to_change():
    with pytest.raises(so.InputError, match="the shooter takes no part"):
        so.diff(study="duel", shooter=["average", "elite"], ally="2 x thug")


def test_an_armour_that_moves_with_its_cartridge_is_told(caplog):
    suit = so.Armour(name="suit", rated_against="9mm")
    so.diff(set="9mm.dkon.e_factor=20", armour="suit", catalogue=[suit], exact=True)
    assert "rated against 9mm Parabellum changes with it: suit." in caplog.text


@pytest.mark.parametrize("share", [0.002, 0.03, 0.5])
def test_the_interval_for_draws_covers_rare_and_common_changes(share):
    draws = np.random.default_rng(2).binomial(20, share / 20, (400, 300)) / 20
    ends = np.array([student_interval(each, np.ones(300), -1, 1) for each in draws])
    assert ((ends[:, 0] <= share / 20) & (share / 20 <= ends[:, 1])).mean() > 0.93
