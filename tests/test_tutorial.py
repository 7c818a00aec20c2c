"""What docs/tutorial.md says that its commands find."""

from pathlib import Path

import pytest

import shootout as so

MINE = {"catalogue": Path(__file__).parent.parent / "examples/homebrew.csv", "system": "leadchrome"}
FIX = {"Wasp.leadchrome.pen": 3}


def test_the_wasp_stands_out_and_the_fix_halves_it():
    found = so.rank(**MINE, group_by="tier", cost="price")
    first = found.details["standouts"].iloc[0]
    assert (first["name"], first["match_up"], round(first["times"])) == ("Wasp", "kevlar vest", 2)
    assert (found.frame["status"] == "dominated").sum() == 3
    vest = {"weapon": "Wasp", "armour": "kevlar vest", "given_hit": True}
    assert list(so.solve("weapon.leadchrome.pen", "down<0.07", **MINE, **vest).frame["most"]) == [5]
    rows = so.diff(**MINE, set=FIX, given_hit=True, exact=True).frame
    assert list(rows["after"] / rows["before"]) == pytest.approx([1, 0.5], abs=0.03)


def test_the_fix_ends_its_lead_over_dearer_pistols():
    pistols = ["Constable", "Old Faithful", "Marshal's revolver"]
    duel = {"weapon": "Wasp", "target_weapon": pistols, "armour": "kevlar vest", "trials": 10_000}
    before, after = (so.duel(**MINE, **duel, set=fix).frame["p_win"].mean() for fix in ({}, FIX))
    assert round(before, 1) == 0.7 and after < 0.5
