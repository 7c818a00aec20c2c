"""The explorer, driven through its widgets with no browser."""

import sys

import pandas as pd
import pytest

import shootout as so
from shootout import explorer

ONE = {"weapon": "9mm", "armour": "none", "system": "dkon"}


def test_changing_a_picker_redraws_the_chart_and_table():
    shown = so.explore(**ONE)
    before, listed = bytes(shown.chart.value), shown.table.value
    shown.pickers["weapon"].value = [".44 Magnum", ".22 Long Rifle"]
    assert before.startswith(b"\x89PNG")
    assert bytes(shown.chart.value) not in (before, b"")
    assert ".44 Magnum" in shown.table.value
    assert "9mm Parabellum" in listed and "9mm Parabellum" not in shown.table.value
    assert shown.message.value == ""


def test_every_picker_reaches_the_study():
    shown = so.explore(**ONE)
    picks = {
        "weapon": [".44 Magnum"],
        "armour": ["helmet"],
        "target": ["thug"],
        "system": ["asmrb"],
        "stance": "aimed",
        "given_hit": False,
    }
    for name, value in {**picks, "range_m": "5, 80"}.items():
        shown.pickers[name].value = value
    expected = so.compare(**picks, range_m=[5, 80], trials=10_000)
    pd.testing.assert_frame_equal(shown.result.frame, expected.frame)


def test_another_study_brings_its_own_charts_and_options():
    shown = so.explore(**ONE, until="dead", trials=200, exact=True)
    assert shown.result.exact
    shown.pickers["study"].value = "fight"
    assert shown.pickers["chart"].value == "survival"
    assert shown.result.frame[["until", "trials"]].to_numpy().tolist() == [["dead", 0]]
    shown.pickers["study"].value = "duel"
    assert list(shown.result.frame["trials"]) == [200]


def test_buckshot_is_drawn():
    shown = so.explore(**ONE)
    shown.pickers["weapon"].value = ["12-gauge 00 buck"]
    assert shown.message.value == ""


def test_the_body_map_asks_for_each_region():
    shown = so.explore(**ONE)
    shown.pickers["chart"].value = "body_map"
    assert shown.message.value == ""
    assert {"head", "legs"} <= set(shown.result.frame["location"])


def test_a_users_catalogue_settings_and_rules_hold(tmp_path):
    guns = tmp_path / "guns.toml"
    guns.write_text('[[weapon]]\nname = "<b>Zip gun"\ndkon = { e_factor = 3 }\n')
    options = {
        "catalogue": guns,
        "weapon": "mine",
        "armor": "kevlar vest + helmet",
        "set": {"<b>Zip gun.dkon.e_factor": 30},
        "rule": {"dkon.neck": "head"},
    }
    shown = so.explore(**options)
    expected = so.compare(**options, given_hit=True, trials=10_000)
    pd.testing.assert_frame_equal(shown.result.frame, expected.frame)
    assert "<b>Zip" not in shown.table.value
    shown.pickers["system"].value = ["asmrb"]  # leaves out the system that the rule is for
    assert list(shown.result.frame["system"]) == ["asmrb"]


@pytest.mark.parametrize(
    ("picker", "value", "words"),
    [
        ("range_m", "-3", "range_m"),
        ("range_m", "<far>", "&lt;far&gt;"),
        ("range_m", " ", "Give a range"),
        ("range_m", " ".join(map(str, range(401))), "limit of 400"),
        ("weapon", [], "at least one weapon"),
    ],
    ids=["negative", "a word", "blank", "too many", "no weapon"],
)
def test_bad_input_replaces_the_answer_with_a_message_until_mended(picker, value, words):
    shown = so.explore(**ONE)
    good = shown.pickers[picker].value
    shown.pickers[picker].value = value
    assert words in shown.message.value
    assert (shown.result, shown.table.value, bytes(shown.chart.value)) == (None, "", b"")
    shown.pickers[picker].value = good
    assert shown.message.value == ""
    assert shown.chart.value


def test_an_interrupted_run_says_so_and_the_pickers_still_work(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    shown = so.explore(**ONE)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(explorer, "run_study", interrupt)
        shown.pickers["range_m"].value = "20"
    assert "Stopped" in shown.message.value
    shown.pickers["range_m"].value = "30"
    assert list(shown.result.frame["range_m"]) == [30]


@pytest.mark.parametrize(
    ("options", "words"),
    [({"wepon": "9mm"}, "weapon"), ({"stance": ["snap", "aimed"]}, "one stance at a time")],
)
def test_bad_options_are_refused_at_once(options, words):
    with pytest.raises(so.InputError, match=words):
        so.explore(**options)


def test_without_ipywidgets_it_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "ipywidgets", None)
    with pytest.raises(so.InputError, match=r'pip install "\.\[lab\]"'):
        so.explore()
