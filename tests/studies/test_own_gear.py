"""In a duel, a fighter has the gear that their row names."""

import pandas as pd
import pytest

import shootout as so


@pytest.fixture
def sheets(tmp_path):
    (party := tmp_path / "party.csv").write_text(
        "Character,dkon.job_number,Weapon,Armour\nAda,5,Zip,\nBram,5,M16,NIJ II + helmet\n"
    )
    (guns := tmp_path / "guns.csv").write_text("name,kind,dkon.e_factor\nZip,smg,2\nZap,smg,7\n")
    return [party, guns]


@pytest.fixture
def asked(sheets):
    return {"catalogue": sheets, "system": "dkon", "trials": 500, "play": "plain"}


def wins(**options):
    return so.duel(**options).frame["p_win"].tolist()


@pytest.mark.parametrize("roles", [("ally", "foe"), ("shooter", "target")])
def test_each_has_their_own_gear_in_one_row(asked, roles):
    spelt = wins(ally="Ada, Zip, none", foe="Bram, M16, NIJ II + helmet", weapon="9mm", **asked)
    assert wins(**dict(zip(roles, ("Ada", "Bram"), strict=True)), **asked) == spelt
    assert len(spelt) == 1 and spelt[0] < 0.25


def test_stated_gear_outranks_the_row(asked):
    sides = {"ally": "Ada", "foe": "Bram"}
    frame = so.duel(**sides, weapon=["Zap", "M14"], armour="none", **asked).frame
    assert {*frame["ally"], *frame["foe"]} == {"Ada", "Bram, 5.56x45mm NATO"}
    assert frame["p_win"].is_monotonic_increasing and frame["p_win"].is_unique
    assert so.duel(ally="Ada, M14", foe="Bram", **asked).frame["ally"].item() == "Ada, M14"


def test_a_replay_a_sweep_and_a_saved_duel_agree(asked, sheets, tmp_path):
    result = so.duel(ally="Ada", foe="Bram", **asked)
    assert so.reproduce(result).differences == []
    told = str(
        so.explain("duel", ally="Ada", foe="Bram", catalogue=sheets, system="dkon", play="plain")
    )
    assert "Zip" in told and "5.56x45mm NATO" in told
    axes = {"system": "dkon", "ally": "Ada", "foe": "Bram", "play": "plain"}
    sweep = {"study": "duel", "trials": 500, "catalogue": sheets, "axes": axes}
    so.sweep.run(sweep, tmp_path / "store", progress=False)
    assert so.sweep.load(tmp_path / "store").frame["p_win"].item() == result.frame["p_win"].item()


def test_unknown_gear_is_named_with_its_owner():
    sheet = pd.DataFrame({"Character": ["Ada"], "dkon.job_number": [5], "Weapon": ["Blastr"]})
    with pytest.raises(so.InputError, match=r"row 1 \(fighter 'Ada'\): .*Blastr"):
        so.duel(ally="Ada", catalogue=sheet, system="dkon")
