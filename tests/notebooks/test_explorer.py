"""The explorer, driven through its widgets with no browser."""

import sys
from html import unescape
from io import BytesIO
from pathlib import Path

import pandas as pd
import pytest
from matplotlib.text import Text

import shootout as so
from results.solving import small_solver
from shootout.explorer import wording
from shootout.explorer.call import Call
from shootout.explorer.ranges import read_ranges

ONE = {"weapon": "9mm", "armour": "none", "system": "dkon", "play": "plain"}
EXAMPLES = Path(__file__).parents[2] / "examples"
ASKING = pytest.mark.usefixtures("unshown")
ASK_OTHERWISE = "by_range", "body_map", "duel_matrix"  # than their study's first chart does
EVERY_CHART = [
    pytest.param(
        study, chart, marks=[pytest.mark.long] if at and chart not in ASK_OTHERWISE else []
    )
    for _, study in wording.studies()
    for at, (_, chart) in enumerate(wording.charts(study))
]


def pick(shown, **values):
    for name, value in values.items():
        shown.pickers[name].value = value


def assert_the_call_gives_the_result(shown, **variables):
    assert shown.message.value == ""
    assert shown.call in unescape(shown.code.value)
    exec(shown.call.rpartition("\n")[0], variables)
    assert variables["result"].render("json") == shown.result.render("json")
    return variables["result"]


def test_changing_a_picker_redraws_the_chart_and_table():
    shown = so.explore(**ONE)
    before, listed = bytes(shown.chart.value), shown.table.value
    shown.pickers["weapon"].value = [".44 Magnum", ".22 Long Rifle"]
    assert before.startswith(b"\x89PNG")
    assert bytes(shown.chart.value) not in (before, b"")
    assert ".44 Magnum" in shown.table.value
    assert "9mm Parabellum" in listed and "9mm Parabellum" not in shown.table.value
    assert shown.message.value == ""


@ASKING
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
    expected = so.compare(**picks, range_m=[5, 80], play="plain", trials=10_000)
    pd.testing.assert_frame_equal(shown.result.frame, expected.frame)


@ASKING
def test_another_study_brings_its_own_charts_and_options():
    shown = so.explore(**ONE, until="dead", trials=200, exact=True)
    assert shown.result.exact
    shown.pickers["study"].value = "fight"
    assert shown.pickers["chart"].value == "survival"
    assert shown.result.frame[["until", "trials"]].to_numpy().tolist() == [["dead", 0]]
    shown.pickers["study"].value = "duel"
    assert list(shown.result.frame["trials"]) == [200]


def test_the_stance_is_left_to_the_shooter_until_one_is_picked():
    shown = so.explore("fight", weapon="9mm", armour="none", system="dkon", trials=200)
    assert "stance" not in shown.call and "play" not in shown.call
    assert list(shown.result.frame["stance"]) == ["chosen"]
    pick(shown, stance="snap")
    assert 'stance="snap"' in shown.call and "snap shots" in shown.table.value
    pick(shown, stance="", play="plain")
    assert 'play="plain"' in shown.call and "Play was plain" in shown.table.value


def test_advice_names_the_pickers(monkeypatch):
    monkeypatch.setattr("shootout.charts.ladder.MAX_GRADES", 2)
    shown = so.explore(**ONE | {"armour": ["none", "helmet", "kevlar vest"]}, trials=10)
    pick(shown, chart="armour_ladder")
    assert "Pick fewer" in shown.message.value and "result.where" not in shown.message.value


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
        ("range_m", "-3", "“-3” is not a range from 0 to 100,000 m"),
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


@ASKING
def test_an_interrupted_run_says_so_and_the_pickers_still_work(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    shown = so.explore(**ONE)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Call, "run", interrupt)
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


@ASKING
def test_it_shows_itself_without_the_method_that_ipywidgets_7_lacks(monkeypatch):
    shown = so.explore(**ONE)
    usual = shown.widget._repr_mimebundle_()
    monkeypatch.delattr("ipywidgets.Widget._repr_mimebundle_")
    assert shown._repr_mimebundle_() == usual | {"text/plain": repr(shown)}


@pytest.mark.parametrize(("study", "chart"), EVERY_CHART)
def test_the_call_gives_the_same_result_and_chart(study, chart):
    armours = {"armour": ["none", "NIJ II", "NIJ IV"]}
    weapons = {"weapon": ["9mm", "Uzi"]} if study == "duel" else {}
    if study == "tactics":
        armours, weapons = {"play": "good", "training": 0}, {"weapon": "Uzi"}
    shown = so.explore(study, **ONE | armours | weapons, trials=200, seed=7)
    pick(shown, chart=chart)
    result, png = assert_the_call_gives_the_result(shown), BytesIO()
    eval(shown.call.splitlines()[-1], {"result": result}).savefig(png, format="png")
    assert png.getvalue() == bytes(shown.chart.value)
    assert "_" not in shown.pickers["chart"].label


def test_the_call_holds_objects_and_awkward_names(monkeypatch):
    sheet = pd.DataFrame({"name": ['<i>"Bob\'s" \\ $1 $2'], "dkon.e_factor": [9]})
    monkeypatch.setattr(sys.modules["__main__"], "guns", sheet, raising=False)
    rules = so.variant("dkon", "necks", title="Long necks", switches={"neck": "head"})
    shown = so.explore(catalogue=sheet, system=rules, armour="none")
    assert "catalogue=guns" in shown.call
    assert shown.pickers["system"].label == ("Long necks",)
    assert "<i>" not in shown.code.value + shown.table.value
    assert_the_call_gives_the_result(shown, guns=sheet)


def test_only_a_separate_button_replaces_a_file(tmp_path):
    shown, file = so.explore(**ONE), tmp_path / "mine.png"
    bar = shown.saving
    file.write_bytes(b"older")
    bar.file.value = str(file)
    bar.button.click()
    bar.button.click()
    assert "exists" in bar.message.value and file.read_bytes() == b"older"
    with pytest.raises(so.InputError, match="overwrite=True"):
        shown.save(file)
    bar.replace.click()
    assert file.read_bytes() == (first := bytes(shown.chart.value))
    bar.button.click()
    assert "Saved" in bar.message.value

    pick(shown, weapon=[".44 Magnum"])  # another chart must not cost the first
    bar.button.click()
    assert "exists" in bar.message.value and file.read_bytes() == first
    (other := tmp_path / "other.png").write_bytes(b"other")
    bar.file.value = str(other)  # the question was not about this one
    bar.replace.click()
    assert other.read_bytes() == b"other"

    bar.file.value = str(tmp_path / "mine.gif")
    bar.button.click()
    assert ".svg" in bar.message.value
    pick(shown, weapon=[])
    with pytest.raises(so.InputError, match="no chart to save"):
        shown.save(file)


def test_a_tilde_is_the_home_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    shown = so.explore(**ONE)
    shown.save("~/x.png")
    assert (tmp_path / "home" / "x.png").is_file() and not (tmp_path / "~").exists()
    shown.saving.file.value = "~/x.png"
    shown.saving.button.click()
    assert "exists" in shown.saving.message.value


def duellists(shown):
    return {*shown.result.frame[["weapon", "target_weapon"]].itertuples(index=False, name=None)}


@ASKING
def test_the_weapons_that_are_picked_fight_each_other():
    guns = [".22 Long Rifle", ".45 ACP", "7.62x39mm"]
    shown = so.explore(**ONE | {"weapon": guns[:2]}, trials=200)
    pick(shown, study="duel")
    assert duellists(shown) == {(".22 Long Rifle", ".45 ACP")}
    assert_the_call_gives_the_result(shown)
    pick(shown, study="compare", weapon=guns)
    pick(shown, study="duel")
    assert duellists(shown) == {(one, other) for one in guns for other in guns}
    assert shown.pickers["chart"].value == "duel_matrix"
    started = so.explore("duel", system="dkon", trials=200, play="plain")
    assert duellists(started) == {("9mm Parabellum", ".44 Magnum")}


@ASKING
def test_a_duel_has_pickers_for_both_sides():
    shown = so.explore(**ONE, trials=200)
    pick(shown, study="duel")
    assert "Both sides have 9mm" in shown.notes.value
    picks = {"target_weapon": [".45 ACP"], "shooter_armour": ["helmet"], "shooter": ["thug"]}
    pick(shown, **picks, sides="2v3")
    expected = so.duel(**ONE, **picks, sides="2v3", trials=200)
    pd.testing.assert_frame_equal(shown.result.frame, expected.frame)
    pick(shown, target_weapon=["", ".45 ACP"])
    assert "on its own" in shown.message.value
    pick(shown, study="compare")
    assert shown.message.value == ""


def test_a_row_too_big_to_solve_is_not_for_want_of_a_rule():
    bursts = {"system": "leadchrome", "weapon": ["Uzi", ".44 Magnum"], "burst": 20}
    with small_solver():
        shown = so.explore(**ONE | bursts, exact=True, trials=200)
    drawn = " ".join(text.get_text() for text in shown.figure.findobj(Text))
    for words in (shown.table.value, drawn):
        assert "too big to solve" in words.lower() and "no rule" not in words
    assert "Untick “Exact odds" in shown.notes.value
    pick(shown, exact=False)
    assert shown.result.frame["p_hit"].notna().all() and "Untick" not in shown.notes.value


def test_a_chart_that_cannot_be_drawn_says_why_and_keeps_the_table():
    shown = so.explore("duel", **ONE, trials=200)
    pick(shown, chart="duel_matrix")
    assert "weapons for the target" in shown.message.value
    assert "armed alike" in shown.table.value
    assert (shown.figure, bytes(shown.chart.value)) == (None, b"")
    assert "plot" not in shown.call


@ASKING
def test_a_search_finds_other_names_and_keeps_the_picks():
    shown = so.explore(**ONE)
    before, weapons, search = shown.result, shown.pickers["weapon"], shown.lists["weapon"].search
    every = len(weapons.options)
    search.value = "ak-47"
    assert [name for _, name in weapons.options] == ["9mm Parabellum", "7.62x39mm"]
    search.value = "zzz"
    assert "none found" in shown.lists["weapon"].heading.value
    search.value = ""
    assert (len(weapons.options), weapons.value) == (every, ("9mm Parabellum",))
    assert shown.result is before


@ASKING
def test_armours_can_be_worn_together():
    shown = so.explore(**ONE)
    pick(shown, armour=["none", "kevlar vest", "helmet"])
    shown.lists["armour"].layer.click()
    assert list(shown.result.frame["armour"]) == ["none", "kevlar vest + helmet"]
    assert_the_call_gives_the_result(shown)


@ASKING
def test_a_sheet_is_loaded_refused_and_put_away():
    shown = so.explore(**ONE)
    pick(shown, sheet=str(EXAMPLES / "armoury.csv"))
    assert "Holdout" in set(shown.result.frame["weapon"])
    assert_the_call_gives_the_result(shown)
    pick(shown, sheet="absent.csv")
    assert "absent.csv" in shown.message.value
    pick(shown, sheet="")
    assert list(shown.result.frame["weapon"]) == ["9mm Parabellum"]
    assert "Holdout" not in str(shown.pickers["weapon"].options)


@ASKING
def test_a_long_sheet_says_how_many_were_picked(tmp_path):
    rows = "".join(f"Gun {number},{number}\n" for number in range(1, 13))
    (sheet := tmp_path / "guns.csv").write_text(f"name,dkon.e_factor\n{rows}")
    shown = so.explore(**ONE)
    pick(shown, sheet=str(sheet))
    assert "12 weapons" in shown.notes.value and "first 8" in shown.notes.value


@pytest.mark.parametrize("picks", [{"chart": "by_range"}, {"study": "fight"}, {"study": "duel"}])
@ASKING
def test_per_hit_is_not_carried_where_misses_count(picks):
    shown = so.explore(**ONE, trials=200)
    assert "given_hit=True" in shown.call
    pick(shown, **picks)
    assert "given_hit" not in shown.call and shown.message.value == ""
    assert shown.pickers["given_hit"].disabled and shown.notes.value
    pick(shown, study="compare", chart="outcomes")
    assert "given_hit=True" in shown.call


@ASKING
def test_bursts_are_not_carried_into_a_chart_of_single_hits():
    shown = so.explore(**ONE, burst=3)
    pick(shown, chart="body_map")
    assert "burst" not in shown.call and "leaves out bursts" in shown.notes.value


@pytest.mark.parametrize("picks", [{"study": "duel"}, {"target": ["rolled"]}])
@ASKING
def test_exact_is_not_carried_into_a_duel_or_a_population(picks):
    shown = so.explore(**ONE | {"system": "leadchrome"}, trials=200, characters=30)
    pick(shown, exact=True)
    assert shown.result.exact
    pick(shown, **picks)
    assert not shown.result.exact and "no exact odds" in shown.notes.value
    assert_the_call_gives_the_result(shown)


def test_rows_that_are_cut_are_counted_and_can_be_shown():
    shown = so.explore(**ONE, range_m=list(range(1, 71)), trials=100)
    assert "24 of 70 rows" in shown.table.value
    shown.whole.value = True
    assert shown.table.value.count("<tr") == 1 + 70


@ASKING
def test_progress_is_shown_in_the_explorer_and_not_printed(capsys):
    shown, shares = so.explore(**ONE), []
    shown.progress.observe(lambda change: shares.append(change["new"]), names="value")
    pick(shown, weapon=[".44 Magnum", ".45 ACP"])
    assert shares == sorted(shares) and shares[-1] == 1
    assert shown.progress.layout.display == "none"
    assert "trials" not in capsys.readouterr().err


@pytest.mark.parametrize(
    ("text", "ranges"),
    [
        ("1,000", [1000]),
        ("500, 1,000, 2,050 m", [500, 1000, 2050]),
        ("5,20,100", [5, 20, 100]),
        ("100,200", [100, 200]),
        ("2.5 10m; 10,", [2.5, 10]),
    ],
)
def test_ranges_are_read_as_a_person_means_them(text, ranges):
    assert read_ranges(text) == ranges


@pytest.mark.parametrize("text", ["1,500", "50,100", "500,1,000", "1 000", "nan", "1e9", ","])
def test_doubtful_ranges_are_refused(text):
    with pytest.raises(so.InputError, match="range"):
        read_ranges(text)


def test_a_notebook_is_given_only_the_message_of_a_mistake():
    assert so.InputError("One.\nTwo.")._render_traceback_() == ["InputError: One.", "Two."]


@ASKING
def test_it_does_not_offer_an_encounter():
    assert "encounter" not in dict(so.explore(**ONE, trials=10).pickers["study"].options).values()
    with pytest.raises(so.InputError, match=r"Call so\.encounter in a cell"):
        so.explore("encounter")
