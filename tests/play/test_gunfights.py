"""Good play in the three games gives figures that a player would believe."""

import numpy as np
import pytest

import shootout as so
from play.matches import POTIONS, job_of
from shootout.combat.replaying import Replayed
from shootout.runtime.plain import play_plainly
from shootout.runtime.policy import UNTRAINED

QUICK = {"trials": 3000, "training": 0}


def duel(**options):
    return so.duel(**QUICK | options).frame.set_index("system")


def choices(study, trials=20, **options):
    """Each that is made in some trials, in plain Python. Their rows must be the compiled ones."""
    job, made = job_of(study, **options), []
    simulator = UNTRAINED.simulator(job, 1)
    for trial in range(trials):
        own = {"picks": simulator.picks(trial), "chose": lambda _, choice: made.append(choice)}
        row = play_plainly(job, 1, trial, type("Watched", (Replayed, job.trial), own)())
        assert row == simulator.rows(np.array([trial]))[0].tolist()
    return {each for choice in made for each in choice.parts(choice.place).items()}


def test_a_sniper_beats_a_carbine_at_long_range_and_soon():
    frame = duel(weapon="M21", target_weapon="AK-47", range_m=300)
    assert (frame["p_win"] > 0.6).all()
    assert (frame["median_seconds"] < 20).all()
    assert (frame["p_time_out"] == 0).all()


def test_a_stated_option_is_pinned_and_the_rest_stay_free():
    asked = {"system": "dkon", "weapon": "Uzi", "target_weapon": "M21", "range_m": 60}
    assert ("stance", "aimed") in choices("duel", **asked)
    pinned = choices("duel", **asked, stance="snap")
    assert ("stance", "aimed") not in pinned
    assert ("action", "close in") in pinned
    assert ("action", "close in") not in choices(
        "duel", **asked, stance="snap", ban="action=close in"
    )


def test_a_machine_gunner_is_shot_first():
    sides = {"ally": "4 x average, AK-47", "foe": ["4 x thug, 9mm", "thug, M60"], "system": "dkon"}
    fixed = duel(**sides, range_m=40, targeting="focus")["p_win"].item()
    assert duel(**sides, range_m=40)["p_win"].item() > fixed + 0.05


@pytest.mark.parametrize("system", ["asmrb", "leadchrome", "dkon"])
def test_good_play_beats_plain_and_random_play(system):
    asked = {"system": system, "weapon": "Uzi", "range_m": 30, "foe_play": ["plain", "random"]}
    assert (duel(**asked)["p_win"] > 0.62).all()


def test_a_fighter_draws_and_takes_cover():
    scene = {"system": "dkon", "range_m": 25, "cover": "most", "cover_nearby": True}
    assert ("action", "take cover") in choices("duel", **scene)
    assert duel(system="dkon", range_m=5, holstered="target")["p_win"].item() > 0.58


@pytest.mark.parametrize("system", ["asmrb", "leadchrome"])
def test_a_night_is_replayed_as_it_was_played(system):
    party = [{"who": "2 x soldier, Uzi", "sidearm": "9mm", "ammunition": 40, "first_aid": True}]
    fights = [{"foes": ["2 x thug, 9mm"], "range_m": 30}, {"foes": ["4 x thug, AK-47"]}]
    made = choices("encounter", 6, system=system, night={"party": party, "fight": fights})
    assert {"target", "stance", "burst"} <= {name for name, _ in made}


def test_a_beaten_party_retreats():
    night = {"party": ["2 x civilian, 9mm"], "fight": [{"foes": ["8 x soldier, M14, NIJ IV"]}]}
    asked = {"system": "dkon", "range_m": 60, "foe_play": "plain", **QUICK}
    wipes = [
        so.encounter(night, ban=ban, **asked).frame["p_wipe"][0] for ban in (None, "retreat=yes")
    ]
    assert wipes[0] < wipes[1] - 0.1


def test_the_head_is_worth_a_shot_only_where_the_body_is_armoured():
    asked = {"system": "leadchrome", "weapon": "9mm", "range_m": 5}
    assert ("aim_at", "head") in choices("fight", 3, **asked, armour="kevlar vest")
    assert ("aim_at", "head") not in choices("fight", 3, **asked | {"weapon": "M14"}, armour="none")


def test_dodging_can_be_pinned():
    asked = {"system": "asmrb", "pin": "foe.dodge=yes", "max_seconds": 60, "trials": 300}
    assert duel(**asked)["p_loss"].item() == 0


def test_the_medic_does_not_leave_cover_to_charge_three_guns_with_a_spare_knife():
    night = POTIONS.parents[1] / "night" / "night.toml"
    frame = so.encounter(night, system="dkon", fight=2, foe_play="good", **QUICK).frame
    assert frame["p_any_death"].item() < 0.2
