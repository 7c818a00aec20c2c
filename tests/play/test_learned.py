"""The learner: how well it plays, what it can see, and that it gives the same counts again."""

import numpy as np
import pytest

import shootout as so
from play import potion_twin
from play.matches import FIRST, GAMES, POTIONS, job_of, learned, pair
from shootout.runtime.learning import School
from shootout.runtime.playing import NO_STOP
from shootout.runtime.policy import UNTRAINED, Policy

BOTH = np.ones(2, bool)
GUESSING = """
from shootout.game import choose, roll

class Fighter:
    speed: int = 0
    peeks: bool = False

def initiative(me):
    return me.speed

def attack(me, foe, weapon, at):
    seen = roll("d6")
    guess = choose(me, "guess", range(1, 7))
    foe.down = guess == (seen if me.peeks else roll("d6"))
    me.down = not foe.down
    return True
"""


def score(policy, job, trials=40_000):
    return policy.simulator(job, 1).scores(np.arange(trials)).mean()


@pytest.mark.parametrize(
    "seed", [1, *(pytest.param(seed, marks=pytest.mark.long) for seed in range(2, 21))]
)
def test_it_comes_near_best_play_at_potions(seed, tmp_path_factory):
    game = tmp_path_factory.getbasetemp() / "masters.py"
    game = game if game.exists() else potion_twin.with_a_master(game)
    master = {"master": True}
    policy = learned(job_of(**pair(game, FIRST)), 300_000, seed)
    best, first, second = (
        score(policy, job_of(**pair(game, FIRST | one, other)), 100_000)
        for one, other in ((master, master), ({}, master), (master, {}))
    )
    assert 0 < best - first < 0.015
    assert 0 < second - best < 0.015


def test_a_rival_finds_out_a_poor_policy():
    school = School([job_of(**pair(POTIONS, FIRST))], UNTRAINED, 1, NO_STOP)
    sum(school.train(BOTH, 0, 1000))
    assert school.rival_gain(BOTH, 20_000) > 0.04


@pytest.mark.parametrize(("peeks", "least", "most"), [(False, 0.16, 0.173), (True, 0.95, 1)])
def test_a_player_sees_the_dice_so_far_and_none_to_come(peeks, least, most, tmp_path):
    (game := tmp_path / "guessing.py").write_text(GUESSING)
    duel = pair(game, FIRST | {"peeks": peeks})
    job = job_of(**duel)
    assert least < score(learned(job, 60_000), job) <= most
    assert least < so.duel(**duel, trials=40_000).frame["p_win"][0] <= most


def test_secret_moves_are_learned_as_a_mix():
    job = job_of(**pair(GAMES / "touches.py", {}, {"touches": 2}))
    policy = learned(job, 100_000)
    assert score(policy, job) == pytest.approx(0.698095, abs=0.015)
    assert min(next(policy.simulator(job, 1).picks(0)).chances) > 0.1


def test_a_policy_is_saved_whole():
    job = job_of(**pair(POTIONS, FIRST))
    policy = learned(job, 2000)
    again, trials = Policy.from_plain(policy.plain()), np.arange(500)
    assert (again.simulator(job, 1).rows(trials) == policy.simulator(job, 1).rows(trials)).all()
    with pytest.raises(so.InputError, match="damaged"):
        Policy.from_plain(policy.plain() | {"rows": UNTRAINED.plain()["rows"]})


def test_threads_change_no_count(monkeypatch):
    def counts(threads):
        monkeypatch.setattr("shootout.studies.coaching._kept", {})
        duel = {"system": str(POTIONS), "sides": ["2v2", "2v1"], "training": 2000}
        return so.duel(**duel, trials=9000, threads=threads).counts

    assert counts(1).equals(counts(3))
