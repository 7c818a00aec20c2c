"""A page's figures say what they count, and rounding makes nothing impossible or certain."""

import re
from pathlib import Path

import pytest

import shootout as so
from charts.looking import said
from shootout.errors import UNSOLVED
from shootout.report.picker import picker
from shootout.results.tables import percent
from shootout.results.words.terms import whole_percent

GAMES = Path(__file__).parents[2] / "examples" / "games"


@pytest.fixture(scope="module")
def night():
    return so.encounter(GAMES / "warren.toml", system=GAMES / "delve.py", trials=1000, play="plain")


@pytest.mark.parametrize("options", [{}, {"measure": "any_death"}])
def test_a_nights_table_counts_up_to_each_fight(night, tmp_path, options):
    page = so.report(["# The warren", {"table": night, **options}], tmp_path).read_text("utf-8")
    assert re.findall("<tr><td[^>]*>([^<]*)", page) == ["up to fight 1", "up to fight 2"]


def test_five_wipes_in_a_thousand_are_not_charted_as_none(night, monkeypatch):
    rare = {"p_wipe": 0.005, "p_wipe_lo": 0.002, "p_wipe_hi": 0.012}
    columns = type(night).columns
    monkeypatch.setattr(type(night), "columns", lambda result: {**columns(result), **rare})
    words = " ".join(said(night.where(fight=[1, 2]).plot()))
    assert "<1%" in words and not re.search(r"\b0%", words)


@pytest.mark.parametrize(
    ("chance", "words"),
    [(0, "0%"), (1e-9, "<1%"), (0.005, "<1%"), (0.006, "1%"), (0.995, ">99%"), (1, "100%")],
)
def test_only_the_impossible_is_0_and_only_the_certain_100(chance, words):
    assert whole_percent(chance) == words


def test_a_wide_interval_does_not_round_a_chance_to_0_or_100():
    assert percent(0.005, 0.0001, 0.028) == "0.5 ±3"
    assert percent(0.995, 0.972, 0.9999) == "99.5 ±3"
    assert percent(*[0.999999] * 3) == ">99.99"


def test_a_picker_does_not_say_no_rule_of_a_cell_that_was_left_unsolved():
    result = so.compare(system="dkon", weapon="9mm", armour=["none", "NIJ II"], exact=True)
    for rows in (result.frame, result.cells):
        rows["not_covered"] = ["too much", "no such armour"]
    result.provenance["reasons"] = {"too much": UNSOLVED.code}
    assert picker(result).model["measures"][0]["texts"] == ["not worked out", "no rule"]
