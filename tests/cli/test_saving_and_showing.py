"""One run can be read, saved and drawn, and every table of a finding can be printed."""

from io import StringIO
from pathlib import Path

import pandas as pd
import pytest

import shootout as so

ONE = "compare --system dkon --weapon 9mm --exact"
RANK = "rank --system leadchrome --weapon 9mm --weapon .44Magnum --weapon AK-47"


@pytest.mark.parametrize("line", [ONE, RANK])
def test_out_saves_what_was_printed(shootout, line):
    ran = shootout(f"{line} --out saved.json --full")
    assert so.load("saved.json").render() == ran.out
    assert shootout("reproduce saved.json").code == 0


@pytest.mark.parametrize(("name", "form"), [("a.csv", "csv"), ("a.MD", "markdown")])
def test_the_name_of_a_file_sets_its_format(shootout, name, form):
    ran = shootout(f"{ONE} --show outcome --format {form} --out {name}")
    assert Path(name).read_text(encoding="utf-8") == ran.out


def test_out_is_refused_before_the_run(shootout):
    Path("guns.csv").write_text(sheet := "name,dkon.e_factor\nZip,5\n")
    for name, mend in [("a.xlsx", ".json, .csv"), ("guns.csv", "one of the inputs")]:
        ran = shootout(f"{ONE} --catalogue guns.csv --out {name}")
        assert (ran.code, ran.out) == (2, "") and mend in ran.err
    assert Path("guns.csv").read_text() == sheet


def test_show_prints_a_findings_details(shootout):
    shootout(f"{RANK} --out saved.json")
    cliffs = so.load("saved.json").details["cliffs"]
    rows = pd.read_csv(StringIO(shootout(f"{RANK} --show cliffs --format csv").out))
    assert len(cliffs) and list(rows["change"]) == pytest.approx(list(cliffs["change"]))
    table = shootout(f"{RANK} --show cliffs").out
    assert "passes" in table and "change lo" not in table
    assert "Did you mean 'cliffs'" in shootout(f"{RANK} --show clifs").err


def test_a_chart_or_a_page_is_not_a_result(shootout):
    Path("report.html").write_text("<html>")
    assert "result.json" in shootout("reproduce report.html").err
    assert "is a chart" in shootout("reproduce rank.png").err


def test_python_takes_a_path_first_and_names_as_they_are_typed(tmp_path):
    result = so.compare(system="dkon", weapon=["9mm", "AK-47"], armour="none", exact=True)
    result.plot(tmp_path / "chart.svg")
    assert "<svg" in (tmp_path / "chart.svg").read_text(encoding="utf-8")
    assert list(result.where(weapon="ak47", armour="None").frame["weapon"]) == ["7.62x39mm"]


def test_the_short_form_names_the_flag_for_the_whole(shootout):
    line = "compare --weapon kind:handgun --exact"
    short, whole = shootout(line).out, shootout(f"{line} --full").out
    assert "add --full" in " ".join(short.split()) and "--full" not in whole
    assert whole.count("\n") > 3 * short.count("\n")


def test_the_games_are_put_side_by_side_and_saved_so(shootout):
    ran = shootout("compare --weapon 9mm --exact --side-by-side kill --format markdown --out t.md")
    assert "| armour | ASMRB | Lead & Chrome |" in ran.out
    assert Path("t.md").read_text("utf-8") == ran.out
