"""An encounter's charts, words and report speak of the whole night, with its own figures."""

import numpy as np
import pytest

import shootout as so
from charts.kept import figure, kept
from charts.looking import labelled, title, written
from shootout.report.picker import picker
from shootout.results.words.terms import whole_percent


@pytest.fixture
def night():
    return kept("night")


@pytest.fixture
def gangs():
    return kept("gangs")


def bars(chart, column):
    (found,) = labelled([bars for axes in chart.axes for bars in axes.containers], column)
    return found.datavalues


def test_night_has_a_bar_for_each_fight_game_and_chance(night):
    chart = figure("night", "night", width=360)
    for column in ("p_win", "p_any_death", "p_wipe"):
        assert np.allclose(bars(chart, column), night.frame[column])
    assert whole_percent(night.where(fight=3).frame["p_win"].min()) in title(chart)


def test_fates_are_those_at_the_end_of_the_night(night):
    last = night.where(fight=3).characters.sort_values("character", kind="stable")
    assert np.allclose(bars(figure("night", "fates", width=360), "p_dies"), last["p_dies"])
    assert list(night.table("characters").frame["p_dies"].sort_values()) == sorted(last["p_dies"])


def test_fates_names_someone_only_if_it_is_sure():
    assert title(figure("unlike", "fates")).startswith("The likeliest to die is civilian")
    assert title(figure("alike", "fates")).startswith("A character's chance of dying")


def test_difficulty_is_the_usual_chart_of_several_gangs(gangs, night):
    chart, last = figure("gangs"), gangs.where(fight=3).frame.sort_values("gang")
    for axes, column in zip(chart.axes, ("p_win", "p_any_death"), strict=True):
        assert np.allclose(axes.lines[0].get_xydata(), last[["gang", column]].astype(float))
    assert title(chart).endswith("the largest that the party usually beats is 2 in Lead & Chrome")
    with pytest.raises(so.InputError, match="needs several sizes of gang"):
        night.plot(chart="difficulty")


def test_the_opening_is_of_the_whole_night(night):
    last = night.where(fight=3, system="leadchrome").frame.loc[0, ["p_win", "p_any_death"]]
    opening = " ".join(night.brief().opening)
    assert all(f"{whole_percent(chance)} in Lead & Chrome" in opening for chance in last)


def test_part_of_a_night_is_not_called_the_whole(night):
    part = night.where(fight=[1, 2], system="dkon")
    charts = part.plot(), part.plot(chart="fates")
    assert title(charts[0]).casefold().count("up to fight 2") == 1
    assert not any("whole night" in each for chart in charts for each in written(chart))


def test_nights_of_different_lengths_each_count_to_their_own_end():
    both = kept("two_nights")
    ends = both.frame.dropna(subset="p_win").groupby("night", sort=False).tail(1)
    assert sorted(both.whole_night.frame["mean_seconds"]) == sorted(ends["mean_seconds"])


@pytest.mark.parametrize("chart", ["night", "difficulty", "fates"])
def test_a_game_that_is_not_covered_is_said_to_be(chart):
    assert any("not covered" in each for each in written(figure("dim", chart)))


def test_the_picker_opens_on_the_last_fight(night):
    model = picker(night).model
    assert model["keys"][0]["values"][0] == "Up to fight 3"
    assert [3 - place for _, place in model["rows"]] == list(night.frame["fight"])


@pytest.mark.end_to_end
def test_a_report_has_each_chart_once_and_the_characters(gangs, tmp_path):
    so.report(gangs, tmp_path)
    charts = {path.stem: path.read_bytes() for path in tmp_path.glob("*.png")}
    assert {*charts} == {"night", "difficulty", "fates"} and len({*charts.values()}) == 3
    text = (tmp_path / "report.md").read_text("utf-8")
    assert "Each character's fate over the whole night" in text and "| own |" not in text
