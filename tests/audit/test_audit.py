"""The audit as a user meets it."""

import re
from pathlib import Path

import pytest
from typer.testing import CliRunner

import shootout as so
from shootout.audit.auditing import UNEXPLAINED
from shootout.cli import app


@pytest.fixture(scope="module")
def audit():
    return so.audit()


def verdicts(finding, what):
    return list(finding.frame.loc[finding.frame["what"].str.contains(what), "verdict"])


def test_every_mismatch_is_shown_with_both_figures_and_a_cause(audit):
    differing = audit.frame[audit.frame["verdict"] == "differs"]
    assert list(audit.shown["printed"]) == list(differing["printed"])
    assert ".44 Magnum: Damage Class" in list(audit.shown["what"])
    assert (differing["printed"] != differing["computed"]).all()
    assert not differing["cause"].isin(["", UNEXPLAINED]).any()
    for number, cause in zip(audit.shown["cause"], differing["cause"], strict=True):
        assert f"Cause {number}: {cause}" in audit.notes
    assert not audit.frame.duplicated(["system", "what"]).any()


def test_the_manual_has_todays_counts(audit):
    docs = Path(__file__).parents[2] / "docs"
    games = ("asmrb", "leadchrome", "dkon")
    pages = "".join((docs / f"{game}.md").read_text(encoding="utf-8") for game in games)
    stated = re.findall(r"\| (?:Examples|Weapon stats)" + r" \| (\d+)" * 4, pages)
    assert stated == [tuple(map(str, row[2:])) for row in audit.details["counts"].to_numpy()]


def test_another_ruling_changes_the_verdicts(audit):
    changed = so.audit(system="asmrb", rule="asmrb.first_hit_free=no")
    assert verdicts(audit, "(?:Zhenia|Arlan)'s hits") == ["differs"] * 3
    assert verdicts(changed, "(?:Zhenia|Arlan)'s hits") == ["agrees"] * 3
    assert "first hit free = no in ASMRB" in " ".join(repr(changed).split())


def test_the_heavy_examples_agree_under_the_constants_that_they_imply():
    changed = so.audit(system="asmrb", rule=["asmrb.secondary_base=5.5", "asmrb.formed_base=6"])
    assert set(verdicts(changed, "(?:HEAP|charge): blast|DC of the MBB")) == {"agrees"}


def test_the_energy_fit_is_nearer_to_the_list():
    stats = so.audit(system="dkon", rule="dkon.e_factor=energy").details["weapons"]
    assert ((stats["published"] == stats["formula"]).sum(), len(stats)) == (21, 40)


def test_a_ruling_that_cannot_play_an_example_says_so():
    finding = so.audit(system="asmrb", rule="asmrb.hit_locations=no")
    assert verdicts(finding, "Wilson") == ["unchecked"]


def test_the_command_charts_and_its_result_reproduces(tmp_path):
    chart, saved = tmp_path / "audit.svg", tmp_path / "audit.json"
    words = ["audit", "--everything", "--rule", "dkon.sixths=percent", "--format", "json"]
    saved.write_text(CliRunner().invoke(app, [*words, "--chart", str(chart)]).stdout, "utf-8")
    loaded = so.load(saved)
    assert len(loaded.shown) == len(loaded.frame)
    assert verdicts(loaded, "on the d6") == ["agrees"] * 2
    assert "37 of 40 differ" in chart.read_text("utf-8")
    assert so.reproduce(saved)
    assert "Zhenia" in so.report(saved, tmp_path / "report").read_text("utf-8")


def test_the_chart_has_every_stat_that_has_a_formula(audit):
    stats = audit.details["weapons"].groupby("system", sort=False)[["unrounded", "published"]]
    for axes, (_, points) in zip(audit.plot().axes, stats, strict=True):
        assert axes.collections[0].get_offsets().tolist() == points.to_numpy().tolist()


def test_only_the_three_books_are_audited():
    with pytest.raises(so.InputError, match="hero has no book to audit"):
        so.audit(system="hero")
