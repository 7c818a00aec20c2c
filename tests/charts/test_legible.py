"""Every chart can be read, on a phone and on a page."""

from pathlib import Path

import pytest

import shootout as so
from charts.kept import figure, kept
from charts.looking import faults, title, written
from shootout import registry

RELEASED = Path(__file__).parents[1] / "compatibility" / "0.1.0" / "results"
# For each layout of a chart: a short result, and then any with long names or many rows.
ASKED = [
    ("outcomes", "vests", "long_ranges", "swept"),
    ("by_range", "ranges", "long_ranges"),
    ("distribution", "three", "long_ranges"),
    ("heat_map", "hits", "long", "handguns"),
    ("body_map", "regions", "long_regions"),
    ("armour_gain", "vests", "long"),
    ("armour_ladder", "places", "long"),
    ("survival", "endless", "long_fights"),
    ("heat_map", "endless", "long_fights"),
    ("shots", "endless", "long_fights"),
    ("wins", "duel", "long_duels"),
    ("duel_matrix", "duellists", "long_duels"),
    ("by_time", "wounds", "long_wounds"),
    ("night", "night", "crowd"),
    ("difficulty", "gangs", "crowd"),
    ("fates", "night", "crowd"),
    ("resources", "day"),
    ("differences", "diff_mean", "diff_long", "diff_noughts"),
    ("solution", "solve_mean", "solve_chance", "solve_long"),
    ("gaps", "disagree_mean", "disagree_long", "disagree_noughts"),
    ("front", "rank_mean", "rank_long", "rank_noughts"),
    ("front", "costs_mean", "costs_long"),
    ("tornado", "stats_mean", "stats_long"),
    ("tornado", "rules_mean", "rules_long", "rules_noughts"),
    ("spread", "rules_mean", "rules_long", "rules_noughts"),
    ("formulas", "audit"),
    ("ban_costs", "tactics"),
    ("shares", "tactics"),
    ("places", "roles"),
    ("scale", "rate"),
    ("standings", "tournament"),
    ("prices", "price", "unit_prices"),
    ("lists", "army"),
    ("units", "army"),
    ("goals", "fix", "no_fix"),
    ("moves", "patch", "no_patch", "new_rules"),
]
SLOW = pytest.mark.end_to_end


def cases():
    for chart, short, *others in ASKED:
        yield short, chart, 360
        yield pytest.param(short, chart, 700, marks=SLOW)
        yield from (pytest.param(name, chart, w, marks=SLOW) for name in others for w in (360, 700))


def every_chart(result):
    """Those that suit it."""
    for chart in result.chart_names():
        try:
            yield result.plot(chart=chart)
        except so.InputError as reason:
            assert " needs " in str(reason)


def test_no_chart_is_left_out():
    names = *registry.STUDIES, *registry.ANALYSES
    every = {(name, c) for name in names for c in registry.command(name).answer.charts_by_name()}
    assert every == {(kept(short).study, chart) for chart, short, *_ in ASKED}


@pytest.mark.parametrize(("name", "chart", "width"), list(cases()))
def test_nothing_is_clipped_overlaps_or_is_in_our_own_names(name, chart, width):
    assert list(faults(figure(name, chart, width=width))) == []


@SLOW
@pytest.mark.parametrize(("chart", "name"), [each[:2] for each in ASKED])
def test_the_author_names_the_games(chart, name):
    labels = dict.fromkeys(kept(name).provenance["systems"], "Mine")
    words = " ".join(written(kept(name).plot(chart=chart, labels=labels)))
    assert "Mine" in words and not any(each in words for each in ("ASMRB", "Chrome", "KtioN"))


@SLOW
@pytest.mark.parametrize("name", ["compare", "exact", "fight", "duel", "aftermath", "sweep"])
def test_the_first_releases_results_are_drawn(name):
    figures = list(every_chart(so.load(RELEASED / f"{name}.json")))
    assert figures and [fault for each in figures for fault in faults(each)] == []


@pytest.mark.parametrize("name", ["no_attack", "no_hit", "no_fight", "no_duel", "no_wound"])
def test_a_result_with_nothing_covered_says_so_in_every_chart(name):
    titles = [title(each) for each in every_chart(kept(name))]
    assert titles and all(" rules or stats for " in each for each in titles)
