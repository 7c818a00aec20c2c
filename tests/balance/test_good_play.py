"""Analyses under good play: both sides train from one policy, and a finding holds what it used."""

import pytest

import shootout as so
from shootout.balance.analysis import KEPT_POLICY, RETRAINED
from shootout.balance.armoury.listing import UNTRAINED
from shootout.balance.training import TRAININGS
from shootout.studies import coaching

DUELS = {"system": "dkon", "armour": "none", "trials": 400, "progress": False}
TRAINED = DUELS | {"study": "duel", "training": 400}

NIGHT = {"party": "2 x average", "fight": {"foes": "2 x average"}}
LONG_GAME = """
from shootout.game import choose_together, may, roll

class State:
    lost: int

def attack(me, foe, weapon, at):
    {choice}
    foe.lost += roll("d6") if is_bold else 2
    foe.down = foe.lost >= 60
    return True
"""
OPEN = 'is_bold = may(me, "swing")'
SECRET = """mine, theirs = choose_together(me, foe, "line", ["high", "low"])
    is_bold = mine != theirs"""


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


def long_game(tmp_path, choice):
    (path := tmp_path / "slogging.py").write_text(LONG_GAME.format(choice=choice))
    return {"system": path, "trials": 40, "training": 48, "progress": False}


def test_a_long_night_is_learned_once_for_all_its_bans_and_swaps(courses, tmp_path):
    asked = long_game(tmp_path, OPEN)
    found = so.tactics(NIGHT, **asked)
    rivals = 2 * 2  # plain and random, against each side
    assert len(courses) == TRAININGS * (1 + rivals) and KEPT_POLICY.among(found.notes)
    courses.clear()
    assert (found.frame.query("option == 'yes'")["ban_cost"] > 0).all()
    assert KEPT_POLICY.among(so.roles(NIGHT, **asked).notes) and len(courses) == TRAININGS


def test_but_not_if_its_choices_are_secret(courses, tmp_path):
    so.roles(NIGHT, **long_game(tmp_path, SECRET))
    assert sum(bool(start) for start, _ in courses) == 2 * TRAININGS  # with all, and without one


def test_the_ban_of_an_option_that_is_seldom_taken_is_not_trained(courses, monkeypatch):
    asked = DUELS | {"weapon": "9mm", "trials": 20, "training": 100}
    with monkeypatch.context() as patch:
        patch.setattr("shootout.balance.tactics.weighing.RARE", 2)  # so that every option is
        so.tactics(**asked)
    assert len(courses) == 4 * TRAININGS  # the common policy, and one against each of three rivals
    so.tactics(**asked)
    assert len(courses) > 4 * TRAININGS
