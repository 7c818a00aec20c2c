from dataclasses import replace

import numpy as np
import pytest

import shootout as so
from shootout.catalogue.stats import Stat
from shootout.systems.registry import SYSTEMS

DUEL = {"system": "leadchrome", "trials": 4000, "progress": False, "play": "plain"}
PISTOLS = {"weapon": ["9mm Parabellum", ".44 Magnum"], "armour": "kevlar vest"}


def ignoring(*stats):
    """Lead & Chrome, with these stats made useless."""
    usual = SYSTEMS["leadchrome"]

    def fill_fighter(sheet, rules):
        sheet.stats.update(dict.fromkeys(stats, Stat(6, "house")))
        usual.fill_fighter(sheet, rules)

    return replace(usual, fill_fighter=fill_fighter)


def test_a_stat_made_useless_is_worth_exactly_nothing():
    usual = so.sensitivity(**DUEL, only="nerve").frame.iloc[0]
    planted = so.sensitivity(**DUEL | {"system": ignoring("nerve")}, only=["nerve", "coordination"])
    nerve = planted.frame.set_index("stat").loc["nerve"]
    assert usual["read"] and usual["win_per_point_lo"] > 0
    assert not nerve["read"]
    assert (nerve.filter(regex="^(win|survive)_") == 0).all()
    assert "Coordination (+7" in planted.notes[0] and "is a god stat" in planted.notes[0]
    assert "Dump stats: Nerve. No rule here reads: Nerve." in planted.notes[0]


def test_a_verdict_waits_for_enough_trials():
    rivals = {"system": "leadchrome", "only": ["toughness", "strength"], "play": "plain"}
    assert "too few trials" in so.sensitivity(**rivals, trials=500).notes[0]
    assert "no god stat" in so.sensitivity(**rivals, trials=30_000).notes[0]


def test_a_step_is_the_difference_between_two_duels():
    row = so.sensitivity(**DUEL, only="coordination", span=2).frame.iloc[0]
    shooters = [
        so.Fighter(name=f"at {value}", stats={"leadchrome": {"coordination": value}})
        for value in (4, 5, 6, 7, 8)
    ]
    duels = so.duel(**DUEL, shooter=shooters).frame
    wins, lives = duels["p_win"], 1 - duels["mean_shooter_deaths"]
    assert row["win_down"] == pytest.approx(wins[1] - wins[2])
    assert row["survive_up"] == pytest.approx(lives[3] - lives[2])
    assert row["win_per_point"] == pytest.approx((wins[4] - wins[0]) / 4)


def test_stepped_derived_and_floored_stats():
    stats = so.sensitivity(**DUEL, only=["strength", "size", "av", "skill"]).frame.set_index("stat")
    strength = stats.loc["strength"]
    assert (strength["win_up"], strength["moves"]) == (0, "size")
    assert strength["win_most_lo"] > 0
    assert list(stats.loc[["size", "av", "skill"], "role"]) == ["derived", "hide", "skill"]
    assert np.isnan(stats.loc["av", "win_down"])


def test_a_ruling_moves_a_figure_as_compare_says():
    found = so.sensitivity(vary="rules", system="leadchrome", **PISTOLS)
    rows = found.frame.set_index(["switch", "value"])
    usual, harsher = (
        so.compare(system="leadchrome", **PISTOLS, given_hit=True, exact=True, rule=rule).frame
        for rule in ({}, {"leadchrome.equal_pen_modifier": -5})
    )
    row = rows.loc["equal_pen_modifier", "-5"]
    assert row["weapon"] == ".44 Magnum"
    assert row["change"] == pytest.approx(harsher["p_down"][1] - usual["p_down"][1])
    assert rows.loc[("close_difficulty", "17"), "change"] == 0
    spread = found.details["spread"].iloc[1]
    assert spread["least"] == pytest.approx(harsher["p_down"][1])
    assert spread["most_by"].startswith("mode = ")


@pytest.mark.parametrize("heavy", [{"weapon": "grenade"}, {"weapon": "KPV", "target": "car"}])
def test_heavy_rules_still_hold_when_a_ruling_changes(heavy):
    asked = {"system": "asmrb", "armour": "none", "range_m": 3, "trials": 500, "exact": False}
    asked |= heavy
    found = so.sensitivity(vary="rules", only="medic_roll", measure="harm", **asked).frame
    assert (found["p"] > 0).all() and list(found["change"]) == [0, 0]


def test_an_attack_roll_matters_only_per_attack():
    found = so.sensitivity(vary="rules", only="leadchrome.close_difficulty", given_hit=False)
    assert list(np.sign(found.frame.sort_values("value")["change"])) == [1, -1]


def test_only_a_true_reversal_is_a_flip():
    def gun(name, pen, dc):
        return so.Weapon(name=name, stats={"leadchrome": {"pen": pen, "dc": dc}})

    # The slug's PEN equals the vest's AV, so its extra DC is set against that one modifier.
    found = so.sensitivity(
        vary="rules",
        only="equal_pen_modifier",
        weapon=[gun("slug", 5, 6), gun("dart", 9, 3)],
        armour="kevlar vest",
        location=["torso", "legs"],
        rule={"leadchrome.equal_pen_modifier": -3},
    )
    assert found.details["flips"].empty  # from a tie, neither way is a reversal
    assert "Left out of ASMRB as not covered: no dc for slug" in " ".join(found.notes)
    only, rule = ["equal_pen_modifier", "e_factor"], "dkon.unlisted_rounds=formula"
    found = so.sensitivity(vary="rules", only=only, rule=rule)
    flips = found.details["flips"].set_index("order_of")
    assert list(flips.loc["weapon", ["was_ahead", "now_ahead"]]) == ["7.62x39mm", ".44 Magnum"]
    assert list(flips.loc["system", ["switch", "now_ahead"]]) == ["e_factor", "dkon"]


@pytest.mark.parametrize(
    "options",
    [
        {**DUEL, "only": "nerve", "morale": True, "set": "average.leadchrome.nerve=4"},
        {"vary": "rules", "only": "mode", "measure": "kill", "rule": "leadchrome.limbs=whole"},
        {"vary": "rules", "only": "medic_bonus", "exact": False, "trials": 1000, "seed": 7},
    ],
)
def test_it_is_saved_drawn_and_reproduced(options, tmp_path):
    so.sensitivity(**options).save(tmp_path / "found.json")
    assert so.reproduce(tmp_path / "found.json")
    found = so.load(tmp_path / "found.json")
    assert any("percentage points" in " ".join(t.get_text().split()) for t in found.plot().texts)
    if "vary" in options:
        assert len(found.plot(chart="spread").axes[0].patches) == len(found.details["spread"])
    else:
        with pytest.raises(so.InputError, match="vary='rules'"):
            found.plot(chart="spread")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"vary": "dice"}, "stats"),
        ({"only": "nerv"}, "Did you mean 'nerve'"),
        ({"span": 0}, "span"),
        ({"measure": "kill"}, "Unknown duel measure 'kill'. Choose from: win"),
        ({"ally": "2 x thug"}, "the shooter takes no part"),
        ({"vary": "rules", "only": "mod"}, "Did you mean 'mode'"),
        ({"vary": "rules", "span": 2}, "Drop it"),
        ({"weapon": "club", "system": "dkon"}, "no e_factor for club. Choose"),
    ],
)
def test_bad_input(options, message):
    with pytest.raises(so.InputError, match=message):
        so.sensitivity(**options, play="plain")
