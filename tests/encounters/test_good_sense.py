"""What any game master would expect of the odds, in all three games."""

import pytest
from scipy.stats import binomtest

from encounters.nights import night, played

PARTY, GANG = {"who": "3 x average, 9mm"}, {"who": "3 x average, 9mm"}


def odds(party=(), foes=(), **keys):
    return played(night([PARTY | dict(party)], [GANG | dict(foes)], **keys)).frame


@pytest.fixture(scope="module")
def even():
    return odds()


@pytest.mark.parametrize(
    "side",
    [
        ["3 x average, 9mm"],
        ["soldier, M14, NIJ II", "2 x thug, knife"],
        [
            {"who": "2 x average, Uzi", "burst": 3, "ammunition": 6, "sidearm": "knife"},
            {"who": "thug, 9mm", "targeting": "weakest", "cover": "half", "first_aid": True},
            {"who": "soldier, 9mm", "targeting": "most dangerous", "wounds": 1, "arrives": 2},
        ],
    ],
)
def test_mirror_sides_are_even(side):
    for win, loss, *_ in played(night(side, side), 8000).histogram("result", 4):
        assert binomtest(int(win), int(win + loss)).pvalue > 0.002


@pytest.mark.parametrize(
    "edge",
    [
        {"party_cover": "half"},
        {"party_cover": "most", "party_cover_material": "30 cm of concrete"},
        {"party": {"who": "4 x average, 9mm"}},
        {"surprise": "party"},
        {"foes": {"surprised": True}},
        {"foes": {"wounds": 2}},
        {"foes": {"ammunition": 2}},
    ],
)
def test_an_edge_helps(edge, even):
    assert (odds(**edge)["p_win_lo"] > even["p_win_hi"]).all()


def test_flimsy_cover_is_no_worse_than_none_and_no_better_than_a_wall(even):
    flimsy = odds(party_cover="most", party_cover_material="1 cm of wood")
    wall = odds(party_cover="most")
    assert (flimsy["p_win_hi"] > even["p_win_lo"]).all()
    assert (flimsy["p_win_hi"] < wall["p_win_lo"]).all()


def test_each_extra_foe_makes_it_harder():
    frame = played(night(["3 x soldier, M14"], [GANG]), gang=[2, 4, 6]).frame
    for _, own in frame.groupby("system", observed=True):
        assert list(own["foes"]) == [2, 4, 6]
        assert own["p_win"].diff().max() < 0 < own["p_any_death"].diff().min()


@pytest.mark.parametrize("between", [{}, {"rest_minutes": 60, "care": "medic"}])
def test_a_second_fight_is_never_easier_than_a_fresh_one(between):
    fight = {"foes": ["2 x average, 9mm"]}
    frame = played({"party": [PARTY], "fight": [fight, fight | between]}).frame
    first, both = (frame[frame["fight"] == n].reset_index() for n in (1, 2))
    second = both["p_win"] / first["p_win"]
    assert (second < first["p_win_hi" if between else "p_win_lo"]).all()
    assert (both["p_any_death"] > first["p_any_death"]).all()
