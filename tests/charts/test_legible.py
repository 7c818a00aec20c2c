"""Every chart of the studies can be read, on a phone and on a page."""

from functools import cache

import pytest

import shootout as so
from charts.looking import faults
from shootout.charts.usual import CHARTS

LISTS = {
    "three": ["9mm Parabellum", ".44 Magnum", "AK-47"],
    # With the longest names, and some that a game has no stats for.
    "long": [
        *("8mm Mauser (sporting load)", ".460 Weatherby Magnum", "7.62x51mm NATO (.308)"),
        *(".22", ".25", "5mm pistol", "9mm caseless", ".45", "M16", ".50 BMG", "00 buck"),
        *("club", "longbow", "fist"),
    ],
}
REGIONS = "head", "face", "torso", "groin", "arms", "legs"
QUESTIONS = {
    "hits": (so.compare, {"armour": ["none", "vest"], "given_hit": True}),
    "bare": (so.compare, {"armour": "none", "given_hit": True}),
    "ranges": (so.compare, {"armour": "none", "range_m": [2, 10, 25, 100, 300]}),
    "regions": (so.compare, {"armour": "none", "given_hit": True, "location": REGIONS}),
    "grades": (so.compare, {"armour": ["none", "I", "IIA", "II", "IIIA", "III", "IV"]}),
    "fights": (so.fight, {"armour": ["none", "IV"], "given_hit": True, "location": "torso"}),
    "duels": (so.duel, {"armour": "none", "target_weapon": ["9mm", "AK-47"]}),
    "wounds": (so.aftermath, {"armour": "none", "care": "none", "given_hit": True}),
}
ASKED = {
    ("compare", "outcomes"): "hits",
    ("compare", "by_range"): "ranges",
    ("compare", "distribution"): "bare",
    ("compare", "heat_map"): "grades",
    ("compare", "body_map"): "regions",
    ("compare", "armour_gain"): "hits",
    ("compare", "armour_ladder"): "grades",
    ("fight", "survival"): "fights",
    ("fight", "heat_map"): "fights",
    ("fight", "shots"): "fights",
    ("duel", "wins"): "duels",
    ("duel", "duel_matrix"): "duels",
    ("aftermath", "by_time"): "wounds",
}

NIGHTS = {
    "two": {"party": ["soldier, M14", "civilian, 9mm"], "fight": [{"foes": ["3 x thug, 9mm"]}]},
    "twelve": {
        "party": [
            {"who": "veteran, Uzi", "name": "Bartholomew Featherstonehaugh the Younger"},
            "11 x police officer, 9mm",
        ],
        "fight": [{"foes": ["12 x thug, AK-47"]}, {"foes": ["6 x thug, 9mm"]}],
    },
}


@cache
def encounter(night):
    return so.encounter(NIGHTS[night], gang=[2, 8, 90], trials=50)  # 90 is too many for twelve


@cache
def answer(question, weapons):
    study, asked = QUESTIONS[question]
    return study(weapon=LISTS[weapons], trials=100, **asked)


def test_no_chart_is_left_out():
    studies = "compare", "fight", "duel", "aftermath"
    assert set(ASKED) == {(s, home.partition(".")[2]) for s in studies for home in CHARTS[s]}


@pytest.mark.parametrize("width", [360, 700])
@pytest.mark.parametrize("weapons", LISTS)
@pytest.mark.parametrize(("study", "chart"), ASKED)
def test_nothing_is_clipped_overlaps_or_is_in_our_own_names(study, chart, weapons, width):
    result = answer(ASKED[study, chart], weapons)
    assert result.study == study
    assert list(faults(result.plot(chart=chart, width=width))) == []


@pytest.mark.parametrize("width", [360, 700])
@pytest.mark.parametrize("night", NIGHTS)
@pytest.mark.parametrize("chart", [home.partition(".")[2] for home in CHARTS["encounter"]])
def test_nor_is_it_in_an_encounter(chart, night, width):
    assert list(faults(encounter(night).plot(chart=chart, width=width))) == []
