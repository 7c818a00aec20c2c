"""An encounter's charts, words and report speak of the whole night, with its own figures."""

from pathlib import Path

import numpy as np
import pytest

import shootout as so
from charts.looking import said
from charts.test_charts import labelled, title
from shootout.report.picker import picker
from shootout.results.words.terms import whole_percent

NIGHT = Path(__file__).parents[2] / "examples/night/night.toml"
BRAWL = {"party": ["soldier, M14, NIJ IV", "civilian, 9mm"], "fight": {"foes": "2 x thug, 9mm"}}


@pytest.fixture(scope="module")
def night():
    return so.encounter(NIGHT, trials=300)


@pytest.fixture(scope="module")
def gangs():
    return so.encounter(NIGHT, gang=[30, 2], gang_in=3, system="leadchrome", trials=200)


def bars(figure, column):
    (found,) = labelled(figure.axes[0].containers, column)
    return [bar.get_width() / 100 for bar in found]


def words(table):
    return " ".join(table.render().split())


def test_night_has_a_bar_for_each_fight_game_and_chance(night):
    figure = night.plot()
    for column in ("p_win", "p_any_death", "p_wipe"):
        assert np.allclose(bars(figure, column), night.frame[column])
    assert whole_percent(night.where(fight=3).frame["p_any_death"].max()) in title(figure)


def test_fates_are_those_at_the_end_of_the_night(night):
    last = night.where(fight=3).characters.sort_values("character", kind="stable")
    assert np.allclose(bars(night.plot(chart="fates"), "p_dies"), last["p_dies"])
    assert list(night.table("characters").frame["p_dies"].sort_values()) == sorted(last["p_dies"])


def test_fates_names_someone_only_if_it_is_sure():
    twins = {**BRAWL, "party": ["2 x soldier, 9mm"]}
    unlike, alike = (so.encounter(each, system="dkon", trials=3000) for each in (BRAWL, twins))
    assert title(unlike.plot(chart="fates")).startswith("The likeliest to die is civilian")
    assert title(alike.plot(chart="fates")).startswith("A character's chance of dying")


def test_difficulty_is_the_usual_chart_of_several_gangs(gangs, night):
    figure, last = gangs.plot(), gangs.where(fight=3).frame.sort_values("gang")
    for axes, column in zip(figure.axes, ("p_win", "p_any_death"), strict=True):
        assert np.allclose(axes.lines[0].get_xydata(), np.c_[last["gang"], 100 * last[column]])
    assert title(figure).endswith("the largest that the party usually beats is 2 in Lead & Chrome")
    with pytest.raises(so.InputError, match="needs several sizes of gang"):
        night.plot(chart="difficulty")


def test_the_opening_is_of_the_whole_night(night):
    win, death = night.where(fight=3, system="asmrb").frame.loc[0, ["p_win", "p_any_death"]]
    told = words(night.brief())
    assert f"the whole night, the party's chance to win is {whole_percent(win)} in ASMRB" in told
    assert f"a character dies is {whole_percent(death)} in ASMRB" in told


def test_part_of_a_night_is_not_called_the_whole(night):
    part = night.where(fight=[1, 2])
    assert "Up to fight 2, the party's chance" in words(part.brief())
    assert "whole night" not in " ".join(said(part.plot()) + said(part.plot(chart="fates")))


def test_nights_of_different_lengths_each_count_to_their_own_end():
    both = so.encounter([NIGHT, BRAWL], system="dkon", trials=100)
    ends = both.frame.dropna(subset="p_win").groupby("night", sort=False).tail(1)
    assert sorted(both.whole_night.frame["mean_seconds"]) == sorted(ends["mean_seconds"])


def test_a_game_that_is_not_covered_is_said_to_be():
    result = so.encounter({**BRAWL, "light": "dim"}, gang=[1, 2], trials=50)
    for chart in ("night", "difficulty", "fates"):
        assert any("not covered" in each for each in said(result.plot(chart=chart)))


def test_the_picker_opens_on_the_last_fight(night):
    model = picker(night).model
    assert model["keys"][0]["values"][0] == "Up to fight 3"
    assert [3 - place for _, place in model["rows"]] == list(night.frame["fight"])


def test_a_report_has_each_chart_once_and_the_characters(gangs, tmp_path):
    so.report(gangs, tmp_path)
    charts = {path.stem: path.read_bytes() for path in tmp_path.glob("*.png")}
    assert {*charts} == {"night", "difficulty", "fates"} and len({*charts.values()}) == 3
    text = (tmp_path / "report.md").read_text("utf-8")
    assert "Each character's fate over the whole night" in text and "| own |" not in text
