import csv
import json
from io import StringIO

import numpy as np
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from pandas.testing import assert_frame_equal

import shootout as so

EVENTS = "hit", "harm", "stun", "down", "kill", "fatal", "disable"
FIGURES = [f"p_{event}{end}" for event in EVENTS for end in ("", "_lo", "_hi")]
ONLY_DKON = so.Weapon(name="zip gun", stats={"dkon": {"e_factor": 9}}, extra={"tier": 2})


@pytest.fixture(scope="module", params=[{"trials": 2000}, {"exact": True}], ids=str)
def result(request):
    return so.compare(weapon=[".44 Magnum", ONLY_DKON], armour="none", seed=3, **request.param)


@settings(derandomize=True, deadline=None, database=None, max_examples=20, phases=[Phase.generate])
@given(
    weapon=st.sampled_from(
        [".22 Long Rifle", "Uzi", ".50 BMG", "12-gauge 00 buck", "knife", "axe"]
    ),
    armour=st.sampled_from(["none", "kevlar vest", "NIJ IV + helmet"]),
    target=st.sampled_from(["civilian", "elite", "elephant"]),
    range_m=st.floats(0, 30),
    burst=st.integers(1, 10),
    trials=st.integers(1, 3000),
    seed=st.integers(0, 2**53),
)
def test_events_nest_and_every_measure_counts_every_trial(**options):
    result = so.compare(**options)
    hit, harm, stun, down, kill, fatal, disable = (result.frame[f"p_{e}"] for e in EVENTS)
    assert (np.diff([kill, down, stun, harm, hit], axis=0) >= 0).all()
    assert ((kill <= fatal) & (fatal <= harm) & (down <= disable) & (disable <= harm)).all()
    totals = result.counts.groupby(["cell", "measure"], observed=True)["count"].sum()
    assert set(totals) == {options["trials"]}


def test_what_is_not_covered_is_missing_and_never_zero(result):
    missing = [False, False, False, True, True, False]
    assert list(result.frame["not_covered"].notna()) == missing
    in_json = json.loads(result.render("json"))["rows"]
    in_csv = list(csv.DictReader(StringIO(result.render("csv"))))
    for name in FIGURES:
        assert list(result.frame[name].isna()) == missing
        assert [row[name] is None for row in in_json] == missing
        assert [row[name] == "" for row in in_csv] == missing
    shown = result.table().shown
    assert list(shown["kills"] == "") == list(shown["not covered"] != "") == missing
    assert set(result.outcomes.query("weapon == 'zip gun'")["system"]) == {"dkon"}


def test_a_result_with_nothing_covered_still_prints_and_loads(tmp_path):
    result = so.compare(system="asmrb", weapon=ONLY_DKON)
    result.save(tmp_path / "empty.json")
    for each in (result, so.load(tmp_path / "empty.json")):
        assert each.frame[FIGURES].isna().all(axis=None)
        assert "for zip gun" in each.render()
        assert each.where(armour="none").frame.shape[0] == 1


def test_json_has_the_row_fields_and_all_that_a_re_run_needs(result):
    saved = json.loads(result.render("json"))
    fields = {"system", "weapon", "armour", "target", "range_m", "trials", *FIGURES}
    assert all(fields <= set(row) for row in saved["rows"])

    made = saved["provenance"]
    assert (made["shootout"], made["generator"]) == (so.__version__, "SplitMix64")
    assert made["systems"]["dkon"]["stats"]["weapon"]["zip gun"]["e_factor"] == [9, "user"]
    kinds = {"weapon": so.Weapon, "armour": so.Armour, "fighter": so.Fighter}
    again = so.compare(
        **made["question"],
        catalogue=[kinds[entry.pop("type")](**entry) for entry in made["entries"]],
        seed=made["seed"],
        exact=made["exact"],
        trials=made["trials"] or None,
    )
    assert_frame_equal(again.frame, result.frame, check_exact=True)


def test_a_saved_result_loads_as_it_was(result, tmp_path):
    result.save(tmp_path / "result.json")
    loaded = so.load(tmp_path / "result.json")
    assert_frame_equal(loaded.frame[FIGURES], result.frame[FIGURES], check_exact=True)
    for form in ("table", "csv", "json", "markdown"):
        assert loaded.render(form) == result.render(form)
        assert loaded.render(form, "location") == result.render(form, "location")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "not a whole Shootout result"),
        ("[]", "not a whole Shootout result"),
        ('{"provenance": {"format": 1}, "rows": []}', "not a whole Shootout result"),
        ('{"provenance": {"format": 99, "shootout": "9.0"}}', "Shootout 9.0. Upgrade"),
    ],
)
def test_loading_something_else_says_so(tmp_path, text, words):
    (tmp_path / "other.json").write_text(text)
    with pytest.raises(so.InputError, match=words):
        so.load(tmp_path / "other.json")


def test_a_users_own_columns_travel_into_results(tmp_path):
    (tmp_path / "mine.toml").write_text(
        '[[weapon]]\nname = "A"\ncartridge = ".45 ACP"\nfaction = "Corp"\nextra = { trials = 7 }\n'
        '[[weapon]]\nname = "B"\ncartridge = ".45 ACP"\n'
        '[[armour]]\nname = "Coat"\nrated_against = ".45 ACP"\nfaction = "Street"\n'
    )
    result = so.compare(
        catalogue=tmp_path / "mine.toml", weapon="mine", armour="mine", system="dkon", trials=10
    )
    names = "weapon.faction", "weapon.trials", "armour.faction", "trials"
    rows = [[row[name] for name in names] for row in json.loads(result.render("json"))["rows"]]
    assert rows == [["Corp", 7, "Street", 10], [None, None, "Street", 10]]
    assert next(csv.DictReader(StringIO(result.render("csv"))))["weapon.faction"] == "Corp"
    assert len(result.where(**{"weapon.faction": "Corp"}).frame) == 1


def test_changed_stats_are_told_with_the_figures(caplog):
    settings = {"AK-47.dkon.e_factor": 3, "AK-47.asmrb.dc": 3, "M14.dkon.e_factor": 3}
    result = so.compare(weapon="AK-47", system="dkon", exact=True, set=settings, stats="formula")
    told = "with the AK-47's E-Factor set to 3, with stats from each book's formula."
    assert told in " ".join(repr(result).split()) and told in result.plot().get_label()
    assert caplog.text.count("is set, but not used") == 2


def test_a_burst_shows_the_rounds_that_were_fired():
    result = so.compare(weapon=["9mm", "Uzi"], armour="none", system="dkon", burst=10, trials=10)
    assert list(result.table().shown["rounds"]) == ["1", "10"]
