"""Best play, against values that were found by other means."""

import numpy as np
import pytest

import shootout as so
from play import potion_twin
from play.matches import FIRST, GAMES, POTIONS, job_of, pair, value
from shootout.runtime.solving import BestPlay


@pytest.mark.parametrize(
    ("limits", "known"),
    [
        ({}, 0.538877),
        ({"ban": "ally.drink=yes"}, 0.407552),
        ({"ban": "ally.blow=smash"}, 0.401782),
        ({"pin": "ally.blow=smash"}, 0.499172),
        ({"pin": ["ally.blow=strike", "ally.drink=no"]}, 0.244058),
        ({"ally_play": "plain"}, 0.244058),
        ({"play": "plain"}, 0.569272),
    ],
)
def test_potions(limits, known):
    assert value(**pair(POTIONS, FIRST), exact=True, **limits) == pytest.approx(known, abs=1e-6)


def test_the_twin_agrees_on_potions():
    assert value(**pair(POTIONS, FIRST), exact=True) == pytest.approx(potion_twin.best_play()[1])


@pytest.mark.parametrize(
    ("touches", "known", "opening"),
    [(3, 0.5, [0.3333, 0.25, 0.4167]), (2, 0.698095, [0.3354, 0.2618, 0.4029])],
)
def test_secret_moves_are_mixed(touches, known, opening):
    duel = pair(GAMES / "touches.py", {}, {"touches": touches}) | {"surprise": "shooter"}
    assert value(**duel, exact=True) == pytest.approx(known, abs=1e-6)
    job = job_of(**duel)
    first = next(BestPlay(job).simulator(job, 1).picks(0))
    assert first.chances == pytest.approx(opening, abs=5e-5)


@pytest.mark.parametrize(("armies", "known"), [(2, 0.36265), (3, 0.47025), (4, 0.47653)])
def test_risk(armies, known):
    """Osborne, Markov chains for the RISK board game revisited (2003)."""
    duel = pair(GAMES / "risk.py", {"armies": armies, "attacks": True}, {"armies": armies})
    assert value(**duel, exact=True) == pytest.approx(known, abs=5e-6)


@pytest.mark.long
def test_pig():
    """Neller and Presser, Optimal play of the dice game Pig (2004)."""
    assert value(**pair(GAMES / "pig.py", FIRST), exact=True) == pytest.approx(0.530593, abs=1e-6)


def test_solved_play_is_simulated_with_the_dice_that_explain_shows():
    duel = pair(POTIONS, FIRST)
    result = so.duel(**duel, trials=40_000)
    row = result.frame.iloc[0]
    assert row["played"] == "solved"
    assert row["p_win_lo"] < 0.538877 < row["p_win_hi"]
    job = job_of(**duel)
    rows = BestPlay(job).simulator(job, 1).rows(np.arange(4))
    for trial, counted in enumerate(rows):
        replay = so.explain("duel", trial=trial, **duel)
        assert replay.results["potions"]["attacks"] == counted[2]
        assert replay.results["potions"]["result"] == ("win", "loss")[counted[0]]
    assert "chooses blow" in repr(replay)
    assert "[not: " in repr(replay)


def test_a_fight_is_played_for_the_least_time():
    attacks = {
        str(limit): so.fight(**pair(POTIONS), exact=True, pin=limit).frame[
            "mean_attacks_when_ended"
        ][0]
        for limit in (None, "blow=strike", "blow=smash")
    }
    assert attacks.pop("None") < min(attacks.values()) - 0.1
