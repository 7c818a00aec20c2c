"""An exact run solves what it can, and says which cells need simulating."""

import pytest

import shootout as so

ASKED = {"system": "asmrb", "armour": "none", "burst": 10, "exact": True}
AUTOMATIC = "Uzi"


def test_one_unsolvable_cell_does_not_spoil_the_rest(tmp_path):
    result = so.compare(weapon=[AUTOMATIC, ".44 Magnum"], **ASKED)
    burst, bullet = result.frame.to_dict("records")
    assert "simulate it" in burst["not_covered"] and result.frame["p_down"].isna()[0]
    assert bullet["p_down"] == so.compare(weapon=".44 Magnum", **ASKED).frame["p_down"][0]
    result.save(tmp_path / "part.json")
    assert so.reproduce(tmp_path / "part.json")


def test_nor_does_it_spoil_a_diff():
    asked = {**ASKED, "armour": ["none", "kevlar vest"], "change": "armour"}
    frame = so.diff(weapon=[AUTOMATIC, ".44 Magnum"], **asked).frame
    assert list(frame["verdict"]) == ["not covered", "lower"]
    assert "simulate it" in frame["not_covered"][0]


def test_with_nothing_to_solve_it_is_refused():
    with pytest.raises(so.InputError, match=r"too many paths.*Drop exact=True to simulate"):
        so.compare(weapon=AUTOMATIC, **ASKED)
