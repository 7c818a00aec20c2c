import pandas as pd
import pytest

import shootout as so
from shootout.balance.analysis import Analysis

GAME = """
from shootout.game import may, roll

class Fighter:
    hit_points: int = 20
    damage: int = 0
    heals: int = 0

class State:
    lost: int

def turn(me, fight):
    if me.heals and may(me, "heal"):
        for ally in fight.allies:
            ally.lost = max(ally.lost - me.heals, 0)
    else:
        fight.attack()

def attack(me, foe, weapon, at):
    if roll("d20") > 8:
        foe.lost += roll("d4") * me.damage
        foe.down = foe.lost >= foe.hit_points
        return True
    return False
"""
SHEET = pd.DataFrame(
    [("Knight", 20, 2, 0), ("Healer", 20, 0, 4), ("Porter", 20, 0, 0), ("Ogre", 40, 3, 0)],
    columns=["name", "hit points", "damage", "heals"],
).assign(type="fighter")
NIGHT = {"party": ["Knight", "Healer", "Porter"], "fight": {"foes": "Ogre"}}
GUNS = {"party": ["2 x soldier, M14", "thug, 9mm"], "fight": {"foes": "3 x soldier, Uzi"}}
PLAIN = {"system": "dkon", "play": "plain", "trials": 400}


@pytest.fixture(scope="module")
def found():
    return so.roles(GUNS, **PLAIN)


def test_a_healer_gets_credit_though_they_harm_nobody(tmp_path):
    (game := tmp_path / "mending.py").write_text(GAME)
    asked = {"system": game, "catalogue": SHEET, "trials": 1000, "training": 800}
    found = so.roles(NIGHT, candidate="Porter", **asked)
    rows = found.frame.set_index(["fighter", "replaces"])
    assert rows["worth_hi"]["Porter", "Healer"] < -0.1
    assert rows["worth_lo"]["Healer", "Healer"] > rows["worth_hi"]["Porter", "Porter"]
    found.save(file := tmp_path / "roles.json")
    assert so.reproduce(file, game)


@pytest.mark.parametrize(
    ("fighter", "replaces", "party"),
    [
        ("nobody", "soldier", ["soldier, M14", "thug, 9mm"]),
        ("thug", "soldier", ["soldier, M14", "2 x thug, 9mm"]),
        ("soldier", "thug", ["3 x soldier, M14"]),
    ],
)
def test_a_swap_is_the_night_of_that_party(found, fighter, replaces, party):
    whole, other = (
        so.encounter(night, **PLAIN).frame["p_win"][0] for night in (GUNS, GUNS | {"party": party})
    )
    worth = found.frame.set_index(["fighter", "replaces"])["worth"]
    assert worth[fighter, replaces] == pytest.approx(other - whole) != 0
    assert worth[replaces, replaces] == -worth["nobody", replaces]


def test_a_newcomer_has_a_page_and_runs_again(tmp_path):
    found = so.roles(GUNS, candidate="veteran, AK-47, NIJ IV", measure="wipe", **PLAIN)
    rows = found.frame.set_index(["fighter", "replaces"])
    assert rows["worth_lo"]["veteran, AK-47, NIJ IV", "thug"] > 0  # fewer wipes are a gain
    so.report(found, tmp_path)
    assert so.reproduce(tmp_path)


def test_a_night_that_is_always_won_says_that_it_hides_differences():
    easy = {"party": ["4 x veteran, M14, NIJ IV"], "fight": {"foes": "civilian, .22"}}
    said = " ".join(so.roles(easy, **PLAIN).render().split())
    assert "so easy that it hides differences" in said and "No member is sure" in said


def test_so_does_one_that_is_always_lost():
    tight = {
        "party": ["soldier, M14, NIJ IV", "soldier, 9mm"],
        "fight": {"foes": "9 x soldier, M14"},
    }
    assert "so hard" in " ".join(so.roles(tight, candidate="nobody", **PLAIN).render().split())


def test_a_stopped_run_keeps_the_candidates_that_were_tried(found, monkeypatch, tmp_path):
    evaluate, calls = Analysis.evaluate, iter([False, False, False, True])

    def stopping(*arguments):
        if next(calls, False):
            raise KeyboardInterrupt
        return evaluate(*arguments)

    monkeypatch.setattr(Analysis, "evaluate", stopping)
    part = so.roles(GUNS, **PLAIN)
    assert len(part.frame) == len(found.frame) - 1 and "was stopped" in part.render()
    part.save(file := tmp_path / "part.json")
    assert so.reproduce(file)


@pytest.mark.parametrize(
    ("night", "options", "message"),
    [
        (GUNS | {"party": "thug, 9mm"}, {}, "party of one"),
        ([GUNS, GUNS | {"party": "thug, 9mm"}], {}, "one night"),
        (GUNS, {"candidate": "solder"}, "Did you mean 'soldier'"),
        (GUNS, {"candidate": "thug, Uzzi"}, "^candidate 'thug, Uzzi': .*Uzi"),
        (GUNS, {"measure": "character_1_hits"}, "one place"),
    ],
)
def test_a_question_with_no_answer_says_why(night, options, message):
    with pytest.raises(so.InputError, match=message):
        so.roles(night, **PLAIN, **options)
