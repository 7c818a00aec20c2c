import re

import numpy as np
import pytest
from scipy.stats import binomtest

import plainly
import shootout as so
from numpy_fights import DUELS
from timing import BASELINE_RULINGS

TRIALS = 20_000


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"sides": "3v3", "targeting": "random", "morale": True},
        {"sides": "4v4", "targeting": "focus", "weapon": "Uzi", "burst": 5, "armour": "NIJ II"},
        {"weapon": "sword", "shooter": "elite", "target": "elite"},
    ],
)
def test_a_mirror_duel_is_even(options):
    for win, loss, *_ in plainly.duel(trials=TRIALS, **options).histogram("result", 4):
        assert binomtest(int(win), int(win + loss)).pvalue > 0.002


@pytest.mark.parametrize("system", DUELS)
def test_duels_last_as_long_as_an_independent_model_says(system):
    trials = 100_000
    rule = {f"{system}.{name}": value for name, value in BASELINE_RULINGS[system].items()}
    result = plainly.duel(system=system, rule=rule, trials=trials, set="9mm.capacity=1000000")
    attacks = result.rows("attacks")
    ours = np.repeat(attacks["value"], attacks["count"])
    theirs = DUELS[system](trials, 1)["attacks"] / trials
    assert ours.mean() == pytest.approx(theirs, abs=4 * ours.std() * np.sqrt(2 / trials))


@pytest.mark.parametrize(
    "edge",
    [{"surprise": "shooter"}, {"sides": "3v2"}, {"shooter": "elite"}, {"shooter_armour": "NIJ IV"}],
)
def test_an_edge_shows(edge):
    assert (plainly.duel(trials=5000, **edge).frame["p_win_lo"] > 0.5).all()


@pytest.mark.parametrize("system", ["asmrb", "leadchrome", "dkon"])
def test_a_melee_fighter_must_close_in_first(system):
    # With one chance to hit, range changes nothing but the run-up.
    cell = {"weapon": "sword", "target_weapon": "9mm", "hit_chance": 0.5, "trials": 5000}
    near, far = plainly.duel(system=system, range_m=[2, 40], **cell).frame.itertuples()
    assert far.p_win_hi < near.p_win_lo


def test_a_small_magazine_costs_wins():
    stats = {"asmrb": {"dc": 4}, "leadchrome": {"pen": 4, "dc": 2}, "dkon": {"e_factor": 9}}
    derringer, pistol = (so.Weapon(name=f"holds {n}", capacity=n, stats=stats) for n in (1, 15))
    assert (
        plainly.duel(weapon=derringer, target_weapon=pistol, trials=5000).frame["p_win_hi"] < 0.5
    ).all()


def test_mixed_squads_add_up():
    result = plainly.duel(
        ally=["2 x soldier, M14, NIJ III + helmet", ("thug", "sword")],
        foe=["4 x civilian, Uzi"],
        morale=True,
        trials=2000,
    )
    frame, fighters = result.frame, result.fighters
    assert np.allclose(frame["p_win"] + frame["p_loss"] + frame["p_draw"], 1)
    assert (result.counts.groupby(["cell", "measure"], observed=True)["count"].sum() == 2000).all()
    assert len(fighters) == 3 * 7
    assert (fighters["p_killed"] <= fighters[["p_down", "p_dies"]].min(axis=1)).all()
    assert fighters["p_fled"].max() > 0
    targets = fighters[fighters["fighter"].str.startswith("target")].groupby("system", sort=False)
    assert np.allclose(targets["p_dies"].sum(), frame["mean_target_deaths"])
    assert np.allclose(targets["p_down"].sum(), frame["mean_target_casualties"])


def test_focused_fire_falls_on_the_first_in_line():
    fates = plainly.duel(system="dkon", sides="3v3", targeting="focus", trials=5000).fighters
    first, second, third = fates["p_down"][:3]
    assert first > second > third


def test_a_medic_saves_some_of_the_wounded():
    result = plainly.duel(system="asmrb", weapon=".44 Magnum", care=["none", "medic"], trials=5000)
    alone, tended = result.frame["mean_target_deaths"]
    assert tended < 0.7 * alone


def test_twenty_a_side_who_cannot_hurt_each_other_time_out():
    shell = so.Armour(name="shell", covers="all", stats={"dkon": {"projectile": 99}})
    row = plainly.duel(
        system="dkon", armour=shell, sides="20v20", max_seconds=60, trials=50
    ).frame.iloc[0]
    assert (row["p_draw"], row["p_time_out"], row["median_seconds"]) == (1, 1, 60)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"sides": "21v1"}, "1 to 20 a side"),
        ({"sides": "three"}, "like 3v5"),
        ({"ally": ["soldeir"]}, "soldier"),
        ({"ally": ["21 x soldier"]}, "21 members"),
        ({"targeting": "focsu"}, "focus"),
        ({"dodge": True}, "no dodge"),
    ],
)
def test_bad_sides_are_refused(options, message):
    with pytest.raises(so.InputError, match=message):
        plainly.duel(**options)


def test_listed_sides_are_counted_and_told():
    listed = {"ally": "2 x soldier, M14", "foe": "3 x thug, Uzi"}
    result = plainly.duel(system="dkon", trials=10, **listed)
    assert list(result.frame["sides"]) == ["2v3"]
    asked = result.brief().opening[0]
    assert "2 x soldier (M14), against 3 x thug (Uzi)" in asked and "average" not in asked
    assert (
        "A duel of 2 x soldier (M14), against 3 x thug (Uzi), at 10 m." in result.plot().get_label()
    )


def test_a_duel_that_nothing_covers_is_still_told(tmp_path):
    result = plainly.duel(weapon="grenade", trials=10)
    assert result.fighters.empty and "p_fled" in result.fighters
    assert "not covered" in so.report(result, tmp_path).read_text("utf-8")
    with pytest.raises(so.InputError, match="No system covers this: no rule for placing"):
        result.distribution("result")


def test_a_check_of_morale_shares_no_die_with_the_attack_that_follows():
    """Else the Nerve check that a shooter has just passed would be their victim's too."""
    asked = {"system": "leadchrome", "sides": "2v2", "morale": True, "hit_chance": 0.99}
    pairs = []
    for trial in range(60):
        for action in repr(plainly.explain("duel", trial=trial, **asked)).split("action comes")[1:]:
            checks = re.findall(r"ROLL Nerve check, 1d10: (\d+)", action.partition("round ends")[0])
            pairs += [checks[:2]] * (len(checks) > 1)
    same = sum(first == second for first, second in pairs)
    assert len(pairs) > 30 and binomtest(same, len(pairs), 0.1).pvalue > 0.001
