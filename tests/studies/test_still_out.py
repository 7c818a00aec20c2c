"""`compare(out_after_s=...)`: one measure that means the same in every game."""

import numpy as np
import pytest

import shootout as so

HIT = {"weapon": ".44 Magnum", "armour": ["none", "kevlar vest"], "given_hit": True}


@pytest.fixture(scope="module")
def result():
    return so.compare(**HIT, out_after_s=15, exact=True)


def test_it_is_the_aftermath_with_no_care(result):
    after = so.aftermath(**HIT, care="none", times_s=[15], exact=True)
    assert np.allclose(result.frame["p_out"], after.frame["p_out_15s"])


def test_nothing_else_changes(result):
    plain = so.compare(**HIT, exact=True).frame
    assert "p_out" not in plain and result.frame[plain.columns].equals(plain)


def test_it_is_narrowed_saved_drawn_and_reproduced(result, tmp_path):
    bare = result.where(armour="none")
    bare.save(path := tmp_path / "out.json")
    assert np.allclose(so.load(path).frame["p_out"], result.frame["p_out"][:3])
    assert so.reproduce(path)
    assert "out after 15 s" in bare.render()
    assert bare.plot().get_label().startswith("The chance of being out after 15 s is 28% in A")
    assert "out after 15 s" in result.plot(chart="heat_map", measure="out").get_label()


def test_simulating_agrees_and_a_miss_leaves_nobody_out():
    asked = {"system": "dkon", "weapon": "9mm", "armour": "none", "out_after_s": 15}
    exact, rolled = so.compare(**asked, exact=True).frame, so.compare(**asked, trials=4000).frame
    assert rolled["p_out"][0] == pytest.approx(exact["p_out"][0], abs=0.03)
    assert exact["p_down"][0] <= exact["p_out"][0] + 1e-12 < exact["p_hit"][0]


def test_a_cell_that_is_not_covered_has_no_figure():
    asked = {"system": "dkon", "weapon": "9mm", "armour": "none", "out_after_s": 15, "exact": True}
    some = so.compare(**asked, location=iter(["head", "groin"]))
    assert list(some.frame["p_out"].isna()) == [False, True]
    assert "not covered" in so.compare(**asked, location="groin").render()


@pytest.mark.parametrize("seconds", [-1, "soon", [5, 15]])
def test_a_bad_time_is_refused(seconds):
    with pytest.raises(so.InputError, match="out_after_s"):
        so.compare(out_after_s=seconds)
