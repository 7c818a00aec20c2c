"""Analyses under good play: both sides train from one policy, and a finding holds what it used."""

import pytest

import shootout as so
from shootout.balance.analysis import RETRAINED
from shootout.balance.armoury.listing import UNTRAINED
from shootout.balance.training import TRAININGS
from shootout.studies import coaching

DUELS = {"system": "dkon", "armour": "none", "trials": 400, "progress": False}
TRAINED = DUELS | {"study": "duel", "training": 400}


@pytest.fixture
def courses(monkeypatch):
    """Of each training, the policy that it starts from and its seed."""
    seen, good_play = [], coaching._good_play

    def watched(jobs, start, trials, seed, *rest):
        seen.append((start, seed))
        return good_play(jobs, start, trials, seed, *rest)

    monkeypatch.setattr(coaching, "_good_play", watched)
    monkeypatch.setattr(coaching, "_kept", {})
    return seen


def test_both_sides_of_a_diff_start_from_one_policy_and_it_reproduces_untrained(courses):
    found = so.diff(weapon=["9mm", "Uzi"], **TRAINED)
    onward = [(id(start), seed) for start, seed in courses if start]
    assert len({*onward}) == TRAININGS and len(onward) == 2 * TRAININGS
    assert len(found.provenance["policies"]) == len(courses) and RETRAINED.among(found.notes)
    courses.clear()
    coaching._kept.clear()
    assert so.reproduce(found).differences == [] and not courses


def test_a_change_that_changes_nothing_is_the_same():
    found = so.diff(weapon="9mm", rule="dkon.melee_chance=9", **TRAINED)
    assert found.provenance["played"]["ways"] == {"dkon": ["learned"]}
    assert found.frame["verdict"].item() == "same"


def test_a_scan_and_a_sensitivity_train_as_often_however_many_their_cases(courses):
    so.solve("weapon.dkon.e_factor", "win>0.6", between=(5, 20), weapon="9mm", **TRAINED)
    so.sensitivity(**TRAINED)
    assert len(courses) == 2 * TRAININGS


def test_a_tournament_does_not_train_and_says_so(courses):
    found = so.tournament(weapon=["9mm", "Uzi"], range_m=10, **DUELS)
    assert not courses and UNTRAINED.among(found.notes)
    assert found.provenance["played"]["ways"] == {"dkon": ["estimated"]}
