"""Good play in a sweep: each cell has one policy, however it is batched, topped up or re-run."""

from pathlib import Path

import pandas as pd
import pytest

import shootout as so
from shootout.errors import InputError
from shootout.studies import coaching

DUEL = {"system": "leadchrome", "weapon": "Uzi", "armour": "none"}
NIGHT = {"party": ["2 x soldier, M14"], "fight": [{"foes": ["2 x thug, 9mm"]}] * 2}


@pytest.fixture
def swept(tmp_path):
    def swept(axes=None, folder="out", redo=False, **top):
        coaching._kept.clear()  # so that nothing is the same only because it was remembered
        sweep = {"study": "duel", "trials": 200, "training": 200, **top}
        sweep = {key: each for key, each in sweep.items() if each is not None}
        so.sweep.run(
            sweep | {"axes": DUEL | (axes or {})}, tmp_path / folder, progress=False, redo=redo
        )
        coaching._kept.clear()
        return so.sweep.load(tmp_path / folder)

    return swept


def test_it_equals_its_study_and_says_how_each_cell_was_played(swept, counts, tmp_path):
    axes = {"play": ["good", "plain"], "ban": ["stance=aimed"], "pin": "foe.burst=1"}
    result, direct = swept(axes), so.duel(**DUEL, **axes, trials=200, training=200)
    assert counts(result) == counts(direct)
    pd.testing.assert_frame_equal(result.frame, direct.frame, check_like=True, check_dtype=False)
    stored = pd.read_parquet(tmp_path / "out/parts").set_index("play")
    assert stored.loc["good", ["stance", "played"]].tolist() == ["chosen", "learned"]
    assert stored.loc["plain", ["stance", "played"]].tolist() == ["snap", "plain"]
    assert stored["rival_gain"].notna().to_dict() == {"good": True, "plain": False}
    assert so.reproduce(tmp_path / "out", threads=1).differences == []


@pytest.mark.parametrize("target", ["average", "rolled"])
def test_topping_up_keeps_the_policy(swept, counts, monkeypatch, tmp_path, target):
    monkeypatch.setattr(coaching, "MIN_TRAINING", 200)  # so that the default follows the trials
    axes, top = {"target": target}, {"training": None, "characters": 30}
    swept(axes, trials=5, **top)
    topped = swept(axes, trials=400, **top)
    direct = so.duel(**DUEL, **axes, characters=30, trials=400, training=200)
    assert counts(topped) == counts(direct)
    assert so.reproduce(tmp_path / "out").differences == []


def test_other_training_redoes_only_the_cells_that_learned(swept, counts, tmp_path):
    axes = {"play": ["good", "plain"]}
    swept(axes)
    with pytest.raises(InputError, match=r"training was 200, and is now 0.*only the 1 stored"):
        swept(axes, training=0)
    assert list(swept(axes, training=0, redo=True).cells["played"]) == ["estimated", "plain"]


def test_another_pin_or_ban_is_refused(swept):
    swept(training=0)
    with pytest.raises(InputError, match=r"ban was unstated, and is now \['stance=aimed'\]"):
        swept({"ban": "stance=aimed"}, training=0)
    with pytest.raises(InputError, match="axes: Unknown choice 'stanse'"):
        swept({"ban": "stanse=aimed"}, "other")


def test_a_fight_of_a_night_is_the_same_whatever_shares_its_batch(swept, counts, tmp_path):
    axes = {"night": NIGHT, "weapon": "own", "armour": "own"}
    both = swept(axes | {"fight": [1, 2]}, "both", study="encounter")
    alone = swept(axes | {"fight": 1}, "alone", study="encounter")
    assert counts(both.where(fight=1)) == counts(alone)
    assert so.reproduce(tmp_path / "both").differences == []


def test_an_exact_duel(tmp_path):
    axes = {"system": Path(__file__).parents[2] / "examples/games/potions.py"}
    so.sweep.run({"study": "duel", "exact": True, "axes": axes}, tmp_path, progress=False)
    result, direct = so.sweep.load(tmp_path), so.duel(**axes, exact=True)
    assert list(result.cells["played"]) == ["solved"]
    assert result.frame["p_win"][0] == pytest.approx(direct.frame["p_win"][0], abs=1e-12)
    assert so.reproduce(tmp_path, **axes).differences == []
