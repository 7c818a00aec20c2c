"""A designer's own entries are easy to write, to pick out and to change."""

import pandas as pd
import pytest

import shootout as so

GUNS = pd.DataFrame(
    {
        "name": ["Zip", "Wasp", "Tom", "Tier:3"],
        "Tier": [1, 1, 2, None],
        "leadchrome.pen": [1, 6, 9, 2],
        "leadchrome.dc": [1, 2, 5, 2],
    }
)
ASKED = {"catalogue": GUNS, "system": "leadchrome", "exact": True}


def weapons(result):
    return list(result.frame["weapon"].unique())


@pytest.mark.parametrize("model", [so.Weapon, so.Armour, so.Fighter])
def test_stats_may_be_written_as_in_a_file(model):
    short = model(name="x", asmrb={"a": 1}, stats={"dkon": {"b": 2}})
    assert short == model(name="x", stats={"asmrb": {"a": 1}, "dkon": {"b": 2}})
    with pytest.raises(so.InputError, match="asmrb is given both"):
        model(name="x", asmrb={"a": 1}, stats={"asmrb": {"b": 2}})


def test_a_misspelt_system_is_still_caught():
    with pytest.raises(so.InputError, match="Did you mean 'asmrb'"):
        so.stats(target=so.Fighter(name="x", asmbr={"str": 15}))


def test_your_weapons_are_the_usual_ones(tmp_path):
    assert weapons(so.compare(**ASKED)) == list(GUNS["name"])
    people = ASKED | {"catalogue": so.Fighter(name="Bruiser")}
    assert ".44 Magnum" in weapons(so.compare(**people))
    GUNS.to_csv(tmp_path / "guns.csv", index=False)
    sweep = {"catalogue": str(tmp_path / "guns.csv"), "trials": 10, "axes": {"system": "dkon"}}
    so.sweep.run(sweep, tmp_path / "sweep", progress=False)
    assert weapons(so.sweep.load(tmp_path / "sweep")) == list(GUNS["name"])


def test_a_column_of_your_own_selects_unless_an_entry_has_that_name():
    assert weapons(so.compare(weapon="tier: 1", **ASKED)) == ["Zip", "Wasp"]
    assert weapons(so.compare(weapon="tier:3", **ASKED)) == ["Tier:3"]
    with pytest.raises(so.InputError, match=r"Unknown tier '7'. Choose from: 1, 2\."):
        so.compare(weapon="tier:7", **ASKED)


def test_a_stat_without_its_system_is_told_the_systems_that_have_it():
    with pytest.raises(so.InputError, match=r"Write asmrb\.dc or .*leadchrome\.dc"):
        so.compare(set="Wasp.dc=1", **ASKED)


def test_a_diff_is_about_the_entry_that_is_set_and_reads_the_sheet_once(caplog):
    found = so.diff(set="wasp.leadchrome.pen=2", **ASKED)
    assert weapons(found) == ["Wasp"] and list(found.frame["verdict"]) == ["same", "lower"]
    so.diff(weapon=["Zip", "Wasp"], **ASKED)
    assert sum("Kept as your own" in note for note in caplog.messages) == 2
