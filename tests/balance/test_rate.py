import numpy as np
import pandas as pd
import pytest

import shootout as so
from shootout.balance.rating import placing
from shootout.balance.rating.curve import Curve
from shootout.balance.rating.ladder import Ladder

GAME = """
from shootout.game import roll

class Fighter:
    hit_points: int = 20
    damage: int = 3
    defence: int = 8

class State:
    lost: int

def attack(me, foe, weapon, at):
    if roll("d20") > foe.defence:
        foe.lost += roll("d6") + me.damage
        foe.down = foe.lost >= foe.hit_points
        return True
    return False
"""
TIERS = ["1/4", "1/2", 1, 2, 3, 4, 5, 6]
HIT_POINTS = [8, 14, 26, 50, 80, 115, 155, 200]


def sheet(*more):
    rows = [(f"Tier {tier}", tier, hp, 3) for tier, hp in zip(TIERS, HIT_POINTS, strict=True)]
    rows += [("Hero", None, 20, 3), *more]
    return pd.DataFrame(rows, columns=["name", "Tier", "hit points", "damage"]).assign(
        type="fighter"
    )


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    (path := tmp_path_factory.mktemp("rate") / "brawl.py").write_text(GAME)
    return path


@pytest.fixture(scope="module")
def rate(game):
    def rated(*name, catalogue=None, **options):
        usual = {"by": "tier", "system": game, "play": "plain", "trials": 400}
        return so.rate(
            *name, catalogue=sheet() if catalogue is None else catalogue, **usual | options
        )

    return rated


def test_left_out_in_turn_a_planted_scale_is_rated_to_half_a_step(rate):
    frame = rate().frame
    assert sorted(frame["listed"]) == [0.25, 0.5, 1, 2, 3, 4, 5, 6]
    assert frame["steps_off"].abs().max() < 0.5 and not frame["verdict"].any()


def test_a_new_monster_is_placed_and_its_result_runs_again(rate, game, tmp_path):
    found = rate("Newt", catalogue=sheet(("Newt", None, 80, 3)))
    (row,) = found.frame.to_dict("records")
    assert 2 < row["rating_lo"] < 3 < row["rating_hi"] < 4
    assert "Newt plays like Tier" in " ".join(found.render().split()) and "4 x Hero" in found.title
    found.save(file := tmp_path / "newt.json")
    assert so.reproduce(file, game)
    page = so.report(file, tmp_path / "page")
    assert "Newt plays like" in page.read_text(encoding="utf-8")


def test_misrated_monsters_come_first(rate):
    frame = rate(catalogue=sheet(("Bully", 1, 120, 3), ("Wimp", 5, 40, 3))).frame
    told = frame[frame["verdict"] != ""]
    assert dict(told[["fighter", "verdict"]].to_numpy()) == {
        "Bully": "plays above",
        "Wimp": "plays below",
    }
    assert [*told.index] == [0, 1]


def test_the_ends_of_the_scale_are_told(rate):
    more = sheet(("Giant", None, 500, 3), ("God", None, 1000, 900))
    found = rate(["Giant", "God"], catalogue=more, set={"God.brawl.defence": 17}, trials=50)
    said = " ".join(found.render().split())
    assert "scale ends at 6" in said and "God is off the end of the scale" in said
    assert found.frame.set_index("fighter")["rating"].isna().to_dict() == {
        "Giant": False,
        "God": True,
    }
    assert found.plot()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"by": "teir"}, "Did you mean 'Tier'"),
        ({"catalogue": sheet()[:3]}, "Too few monsters are rated: 3"),
        ({"catalogue": sheet(("Odd", "high", 5, 3))}, "Odd's Tier.*not a number"),
        ({"catalogue": sheet().assign(Tier=[*range(8, 0, -1), None])}, "are no stronger"),
        ({"range_m": [2, 10]}, "one value"),
        ({"foe": "Hero"}, "its own duels"),
    ],
)
def test_a_question_with_no_answer_says_why(rate, options, message):
    with pytest.raises(so.InputError, match=message):
        rate(**options, trials=20)


def test_a_stopped_run_keeps_the_monsters_that_have_fought(rate, game, monkeypatch, tmp_path):
    strengths, calls = Ladder.strengths, iter([False, True])

    def stopping(*arguments):
        if next(calls, False):
            raise KeyboardInterrupt
        return strengths(*arguments)

    monkeypatch.setattr(placing, "AT_ONCE", 5)
    monkeypatch.setattr(Ladder, "strengths", stopping)
    found = rate(trials=50)
    assert len(found.frame) == 5 and "was stopped" in found.render()
    found.save(file := tmp_path / "part.json")
    assert so.reproduce(file, game)


@pytest.mark.parametrize("shape", [np.log1p, np.sqrt, lambda rating: rating / 4])
def test_an_interval_holds_the_listed_rating_as_often_as_it_says(shape):
    random, ratings, held = np.random.default_rng(1), np.arange(10.0).repeat(2), []
    for _ in range(200):
        curve = Curve(ratings, shape(ratings) + random.normal(0, 0.1, len(ratings)))
        _, low, high = curve.rating(shape(new := random.choice(ratings)) + random.normal(0, 0.1), 0)
        held.append(low <= new <= high)
    assert 0.89 < np.mean(held) < 0.995


def test_gunmen_are_rated_by_their_own_gear_against_the_middle_one():
    gear = (
        [".22", "9mm", "9mm", "M14", "M14"],
        ["none", "none", "NIJ II", "NIJ II", "NIJ IV + helmet"],
    )
    rows = {"name": [*"ABCDE"], "type": "fighter", "Threat": range(5), "weapon": gear[0]}
    gunmen = pd.DataFrame(rows | {"armour": gear[1]})
    found = so.rate(by="threat", catalogue=gunmen, system="dkon", trials=200)
    strengths = found.frame.sort_values("listed")["strength"]
    assert strengths.is_monotonic_increasing and strengths.iloc[2] == pytest.approx(1, abs=0.1)
    assert "4 x C" in found.title and so.reproduce(found)


def test_one_badly_rated_monster_does_not_spoil_a_short_scale():
    ratings = np.array([0.25, 0.5, 1, 3, 4, 0.5])
    rating, low, high = Curve(ratings, np.log([0.3, 0.53, 1, 3.4, 4.6, 3.4])).rating(np.log(2.2), 0)
    assert 1 < low < 2 < high < 3 and rating == pytest.approx(2, abs=0.3)
