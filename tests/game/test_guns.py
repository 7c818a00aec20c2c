"""A system that states only its rules gets everything else from the engine."""

from collections import Counter

import pytest
from icepool import d

import d20
import shootout as so

AXE = so.Weapon(name="great axe", stats={"d20": {"die": 12}})
OGRE = so.Fighter(name="ogre", stats={"d20": {"hit_points": 11}})
CELL = {"system": d20.SYSTEM, "weapon": AXE, "armour": "kevlar vest", "target": OGRE}


def model(rounds):
    """Icepool's hits and damage. The vest makes armour class 11."""
    hits = d(20).map(lambda face: sum(face >= needed for needed in (11, 16, 21)[:rounds]))
    return hits, hits @ d(12)


@pytest.mark.parametrize("rounds", [1, 3])
def test_exact_results_are_icepools(rounds):
    hits, damage = model(rounds)
    result = so.compare(**CELL, burst=rounds, exact=True)
    row, found = result.frame.iloc[0], result.distribution("hits")
    expected = [damage.probability(">=", least) for least in (1, 11, 21)]
    assert list(row[["p_hit", "p_down", "p_kill"]]) == pytest.approx(expected, abs=1e-14)
    assert list(found["value"]) == list(hits.outcomes())
    assert list(found["p"]) == pytest.approx(hits.probabilities(), abs=1e-14)


@pytest.mark.parametrize("rounds", [1, 3])
def test_simulation_finds_them(rounds):
    down = float(model(rounds)[1].probability(">=", 11))
    found = so.compare(**CELL, burst=rounds, trials=10**6).frame["p_down"].item()
    assert found == pytest.approx(down, abs=4 * (down * (1 - down) / 10**6) ** 0.5)


def test_explain_replays_the_trials_that_were_counted():
    replays = [so.explain(**CELL, burst=3, seed=5, trial=trial) for trial in range(30)]
    counted = so.compare(**CELL, burst=3, seed=5, trials=30).outcomes
    outcomes = Counter(replay.results["d20"]["outcome"] for replay in replays)
    assert outcomes == dict(zip(counted["label"], counted["count"], strict=True))


def test_explain_tells_typed_dice_in_the_rules_own_words():
    replay = so.explain(**CELL, burst=3, dice="16 7 4")
    assert replay.results["d20"] == {"outcome": "down", "disable": "yes", "fatal": "no", "hits": 2, "lost": 11}
    for words in ("ROLL attack, 1d20: 16", "ROLL damage, 1d12: 4", "Down at 0 hit points"):
        assert words in repr(replay)


def test_what_it_has_no_rule_for_is_not_covered():
    assert "no rule for cover" in so.compare(**CELL, cover="half").frame["not_covered"].item()
