"""`tactics`: shares, the cost of bans, rules of thumb, and all that a finding can do."""

import sys

import numpy as np
import pytest

import shootout as so
from play.matches import FIRST, POTIONS, pair
from shootout.balance.tactics import watching
from shootout.balance.tactics.advice import advice_on
from shootout.balance.tactics.shares import share_of
from shootout.balance.tactics.watching import RANGE, ROUND, Replays, Sighting
from shootout.cli import main
from shootout.report.shell import command

GUNS = {"system": "dkon", "weapon": "AK-47", "range_m": [5, 100], "trials": 400, "training": 0}
BEST = 0.538877  # the first mover's chance, in the potion duel
GUESSING = """
from shootout.game import choose, may, roll

class State:
    pass

def attack(me, foe, weapon, at):
    shown = roll("d20")
    if {rerolls}:
        shown = roll("d20")
    foe.down = shown > 12
    return foe.down
"""


@pytest.fixture(scope="module")
def guns():
    return so.tactics(**GUNS)


def game(tmp_path, rerolls='may(me, "reroll")'):
    (path := tmp_path / "guessing.py").write_text(GUESSING.format(rerolls=rerolls))
    return str(path)


def sightings(taken, cues):
    both = enumerate(zip(taken, cues, strict=True))
    return [Sighting(n, 0, "stance", own, ("snap", "aimed"), cue, False) for n, (own, cue) in both]


@pytest.mark.end_to_end
def test_exact_ban_costs_are_those_of_value_iteration():
    found = so.tactics(**pair(POTIONS, FIRST), exact=True, trials=200)
    rows = found.frame.query("side == 'ally'").set_index(["choice", "option"])
    without = {
        ("drink", "yes"): 0.407552,
        ("blow", "smash"): 0.401782,
        ("blow", "strike"): 0.499172,
    }
    for option, chance in without.items():
        for column in ("ban_cost", "ban_cost_lo", "ban_cost_hi"):
            assert rows.loc[option, column] == pytest.approx(BEST - chance, abs=2e-6)
    assert (found.frame.query("side == 'foe'")["ban_cost"] > 0.01).all()
    skill = found.details["skill"].set_index(["side", "against"])["p"]
    assert skill["foe", "good"] == pytest.approx(1 - BEST, abs=1e-6)
    assert skill["foe", "plain"] == pytest.approx(1 - 0.244058, abs=1e-6)


def test_a_rule_of_thumb_may_turn_on_a_rules_own_variable(tmp_path):
    found = so.tactics(system=game(tmp_path), exact=True, trials=300)
    assert {*found.details["advice"]["advice"]} == {"Reroll when “shown” is 12 or less."}
    row = found.frame.query("side == 'foe' and option == 'yes'").iloc[0]
    assert row["share_lo"] < 0.6 < row["share_hi"]
    # With no rerolls a side hits 40% of the time against 64%, and strikes first half the time.
    chance = (0.4 + 0.36 * 0.4) / 2 / (1 - 0.6 * 0.36)
    assert row["ban_cost"] == pytest.approx(0.5 - chance, abs=1e-6)


def test_a_match_up_with_no_choices_is_refused(tmp_path):
    for asked in ({"system": game(tmp_path, "shown < 3")}, {"system": "dkon", "play": "plain"}):
        with pytest.raises(so.InputError, match="has no tactics"):
            so.tactics(**asked, trials=50)


def test_each_part_of_an_action_is_a_choice_whose_shares_add_up(guns):
    frame = guns.frame
    assert {"action", "stance", "burst", "aim_at"} == {*frame["choice"]}
    assert np.allclose(frame.groupby(["range_m", "side", "choice"])["share"].sum(), 1)
    for name in ("share", "ban_cost"):
        assert frame[name].between(frame[f"{name}_lo"], frame[f"{name}_hi"]).all()


def test_a_ban_costs_what_a_duel_with_that_ban_loses(guns):
    def score(**more):
        row = so.duel(**GUNS | {"range_m": 100}, **more).frame.iloc[0]
        return row["p_win"] + row["p_draw"] / 2

    row = guns.frame.query("range_m == 100 and side == 'ally' and option == 'aimed'").iloc[0]
    assert row["ban_cost"] == pytest.approx(score() - score(ban="ally.stance=aimed"))
    assert row["verdict"] == "dominates"
    assert "Aim first at 100 m or more." in {*guns.details["advice"]["advice"]}


def test_an_option_is_useless_only_if_enough_trials_say_so(guns):
    def verdict(found):
        return found.frame.query("range_m == 100 and option == 'leg'")["verdict"].iloc[0]

    assert verdict(guns) == "useless"
    assert verdict(so.tactics(**GUNS | {"range_m": 100, "trials": 20})) == "unsure"


def test_a_weak_split_gives_no_advice():
    luck = np.random.default_rng(1)
    cues = [{ROUND: n % 5, RANGE: (10, 25, 50)[n % 3]} for n in range(600)]

    def advice(noise):
        aims = (np.array([cue[RANGE] for cue in cues]) > 10) ^ (luck.random(600) < noise)
        found = advice_on("stance", sightings(np.where(aims, "aimed", "snap").tolist(), cues))
        return [each.advice for each in found]

    assert advice(0.05) == ["Aim first at 25 m or more."]
    assert advice(0.35) == []


def test_the_choices_of_one_trial_count_as_one_if_they_are_all_alike():
    apart = sightings(["snap", "aimed"] * 50, [{}] * 100)
    _, *usual = share_of("aimed", apart, Replays([], 100, 1))
    _, *repeated = share_of("aimed", apart * 10, Replays([], 100, 1))
    assert repeated == pytest.approx(usual)


def test_it_is_saved_drawn_published_and_reproduced(guns, tmp_path):
    guns.save(path := tmp_path / "tactics.json")
    loaded = so.load(path)
    assert loaded.render() == guns.render()
    assert command(loaded).startswith("shootout tactics --system dkon")
    assert {text.get_text() for text in so.plot(loaded, chart="ban_costs").texts} >= {"aiming"}
    with pytest.raises(so.InputError, match="stance"):
        so.plot(loaded, chart="shares", choice="stanse")
    assert "Aim first at 100 m" in so.report(path, tmp_path / "page").read_text()
    assert so.reproduce(path)


@pytest.mark.end_to_end
def test_a_night_is_given_by_position_and_reproduces(tmp_path, monkeypatch):
    monkeypatch.setattr(watching, "MAX_TRIALS", 40)
    game_file, night, out = game(tmp_path), tmp_path / "night.toml", tmp_path / "night.json"
    night.write_text('party = ["2 x average"]\n[[fight]]\nfoes = ["average"]\n')
    flags = "--system", game_file, "--trials", "4000", "--training", "4000", "--out", str(out)
    monkeypatch.setattr(sys, "argv", ["shootout", "tactics", str(night), *flags])
    with pytest.raises(SystemExit, match="0"):
        main()
    found = so.load(out)
    assert found.base_study == "encounter"
    assert found.provenance["policies"]
    assert (found.frame.query("option == 'yes'")["ban_cost"] > 0).all()
    assert so.reproduce(out, system=game_file)
