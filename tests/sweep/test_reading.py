"""The manual's examples, and what can be done with a store."""

import io
import re
import shutil
import sys
from pathlib import Path

import pandas as pd
import pytest

import shootout as so
from shootout.cli import main
from shootout.errors import InputError
from shootout.results import packed
from shootout.results.tables import as_csv, csv_piece
from shootout.sweep import exporting

MANUAL = Path(__file__).parents[2] / "docs/sweeps.md"


def examples(language):
    return re.findall(f"```{language}\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """The manual's first sweep, with fewer trials."""
    home = tmp_path_factory.mktemp("manual")
    (home / "vests.toml").write_text(examples("toml")[0].replace("1_000_000", "500"))
    so.sweep.run(home / "vests.toml", home / "vests", progress=False)
    return home / "vests"


@pytest.fixture
def command(monkeypatch, capsys):
    def command(*words):
        monkeypatch.setattr(sys, "argv", ["shootout", "sweep", *map(str, words)])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, *capsys.readouterr()

    return command


def test_the_manuals_examples_agree(folder, monkeypatch):
    monkeypatch.chdir(folder.parent)
    made = {}
    for example in examples("python"):
        exec(example, made)
    frame = made["result"].frame
    assert frame.groupby("system").size().to_dict() == {"asmrb": 8, "leadchrome": 16, "dkon": 8}
    everything = so.sweep.load(folder)
    cells = everything.frame.set_index(everything.keys)
    totals = made["totals"].reset_index().set_index(everything.keys)
    pd.testing.assert_series_equal(
        totals["p_down"].sort_index(), cells["p_down"].sort_index(), check_index_type=False
    )
    chosen = so.sweep.load(folder, system="dkon", weapon=".44 Magnum", armour="none", range_m=2)
    bins = chosen.rows("outcome")
    assert made["outcomes"] == list(zip(bins["value"], bins["count"], strict=True))


def test_a_filter_on_one_systems_switch_keeps_the_other_systems(folder):
    result = so.sweep.load(folder, {"leadchrome.equal_pen_modifier": -5}, armor="Kevlar Vest")
    assert list(result.cells.groupby("system").size()) == [8] * 3


def test_a_loaded_sweep_renders_plots_saves_and_loads_again(folder, counts, tmp_path):
    result = so.sweep.load(folder, armour=["none", "kevlar vest"], range_m=2)
    assert "leadchrome.equal_pen_modifier" in result.render("csv")
    for form in ("table", "markdown"):
        assert "equal pen modifier (Lead & Chrome)" in result.render(form)
    assert "<table" in result._repr_html_()
    assert result.distribution("outcome")["count"].sum() == 500 * 16
    result.plot(path=tmp_path / "chart.png")
    assert (tmp_path / "chart.png").stat().st_size > 10_000
    result.save(tmp_path / "result.json")
    again = so.load(tmp_path / "result.json")
    assert counts(again) == counts(result)
    assert again.render() == result.render()


def test_the_names_of_its_parts_do_not_show_in_a_result(tiny, tmp_path):
    so.sweep.run(tiny({"system": "all"}, trials=50), tmp_path, progress=False)
    saved = so.sweep.load(tmp_path).render("json")
    for place, part in enumerate(sorted(tmp_path.glob("parts/*.parquet"), reverse=True)):
        part.rename(part.with_name(f"part-{place:03}.parquet"))
    assert so.sweep.load(tmp_path).render("json") == saved


def test_cells_that_are_all_not_covered_load_and_render(tiny, tmp_path):
    so.sweep.run(tiny({"location": "groin"}), tmp_path, progress=False)
    assert so.sweep.status(tmp_path).state == "finished"
    assert "not covered" in so.sweep.load(tmp_path).render()


def test_status_and_export(command, folder, tmp_path):
    assert command("status", folder)[1].startswith("Finished")
    where = "--where", "range_m=200", "--where", "system=dkon", "--where", "armour=none"
    _, text, _ = command("export", folder, *where)
    expected = so.sweep.load(folder, range_m=200, system="dkon", armour="none").frame
    assert list(pd.read_csv(io.StringIO(text))["p_hit"]) == list(expected["p_hit"])
    assert command("export", folder, *where, "--out", tmp_path / "far.json")[0] == 0
    assert list(so.load(tmp_path / "far.json").frame["p_hit"]) == list(expected["p_hit"])


@pytest.mark.parametrize(
    ("words", "told"),
    [
        (["--where", "wepon=club"], "Did you mean 'weapon'"),
        (["--where", "weapon=club"], "9mm Parabellum"),
        (["--where", "range_m=3"], "no such cells"),
        (["--where", "weapon"], "AXIS=VALUE"),
        (["--out", "cells.xlsx"], ".csv"),
    ],
)
def test_a_bad_export_is_told_its_mend(command, folder, words, told):
    code, _, error = command("export", folder, *words)
    assert code == 2 and told in error


@pytest.mark.parametrize(
    ("text", "told"),
    [(None, "no sweep in"), ("{", "not a sweep's manifest"), ('{"sweep_format": 99}', "Upgrade")],
)
def test_a_folder_that_cannot_be_read_says_why(tmp_path, text, told):
    if text:
        (tmp_path / "manifest.json").write_text(text)
    with pytest.raises(InputError, match=told):
        so.sweep.status(tmp_path)


@pytest.mark.parametrize(
    ("keys", "axes", "show"),
    [
        ({}, {"system": ["dkon", "asmrb"], "location": ["torso", "groin"]}, "outcome"),
        ({"study": "fight"}, {}, "seconds"),
        ({"study": "duel"}, {}, "fighters"),
    ],
)
def test_chunks_do_not_show_in_an_export(tiny, command, monkeypatch, tmp_path, keys, axes, show):
    for trials in (20, 50):  # so that a cell has rows in two parts
        so.sweep.run(tiny(axes, trials=trials, **keys), tmp_path, progress=False)
    whole = so.sweep.load(tmp_path)
    counts = whole.counts
    monkeypatch.setattr(packed, "CHUNK_CELLS", 3)
    pd.testing.assert_frame_equal(so.sweep.load(tmp_path).frame, whole.frame)
    pd.testing.assert_frame_equal(so.sweep.load(tmp_path).counts, counts)
    for form in ("csv", "json", "markdown"):
        assert command("export", tmp_path, "--format", form)[1] == whole.render(form)
        assert so.sweep.export(tmp_path, form=form, show=show) == whole.render(form, show)
    assert command("export", tmp_path, "--out", tmp_path / "all.csv")[0] == 0
    assert (tmp_path / "all.csv").read_bytes() == whole.render("csv").encode()


def test_a_piece_of_csv_keeps_the_types_of_a_mixed_column():
    frame = pd.DataFrame({"year": [1911, None, "=old"], "cell": range(3)})
    assert csv_piece(frame[:2], True) + csv_piece(frame[2:], False) == as_csv(frame)


def test_too_many_counts_are_refused_and_each_way_out_works(folder, command, monkeypatch):
    whole = so.sweep.load(folder)
    text = whole.render("json")
    monkeypatch.setattr(packed, "MAX_BINS", len(whole.counts) - 1)
    monkeypatch.setattr(packed, "CHUNK_CELLS", 100)
    result = so.sweep.load(folder)
    with pytest.raises(InputError, match=r"where.*distributions=False.*export"):
        result.render("json")
    pd.testing.assert_frame_equal(result.frame, whole.frame)
    pd.testing.assert_frame_equal(result.distribution("outcome"), whole.distribution("outcome"))
    narrow, expected = (r.where(armour="none").where(range_m=2) for r in (result, whole))
    pd.testing.assert_frame_equal(narrow.counts, expected.counts)
    assert len(so.sweep.load(folder, distributions=False).counts)
    assert command("export", folder, "--format", "json")[1] == text


def test_a_result_outlives_its_folder(folder, tmp_path):
    result = so.sweep.load(shutil.copytree(folder, tmp_path / "copy"))
    shutil.rmtree(tmp_path / "copy")
    pd.testing.assert_frame_equal(result.counts, so.sweep.load(folder).counts)


def test_the_command_refuses_to_lay_out_a_huge_table(folder, command, monkeypatch):
    monkeypatch.setattr(exporting, "MAX_LAID_OUT", 10)
    code, text, error = command("export", folder, "--format", "markdown")
    assert (code, text) == (2, "") and "--where" in error
    assert so.sweep.export(folder, form="markdown", where={"armour": "none"})


def test_an_unknown_distribution_is_refused_before_any_output(folder, command):
    assert command("export", folder, "--format", "json", "--show", "outcom")[:2] == (2, "")
