"""Like rounds do alike, and a civilian's gun fires single shots."""

import pytest

import shootout as so
from shootout.catalogue import load
from shootout.systems import registry

VEST = {"armour": "kevlar vest", "location": "torso", "given_hit": True, "exact": True}


def e_factors(weapon, **options):
    frame = so.stats(system="dkon", weapon=weapon, **options).frame
    return frame[frame["stat"] == "e_factor"]


def test_a_vest_stops_neither_an_unlisted_rifle_round_nor_its_listed_like():
    asked = {"weapon": ["AK-74", "M16"], "system": "dkon", **VEST}
    frame = so.compare(**asked).frame
    assert list(frame["p_harm"]) == pytest.approx([1, 1])
    assert list(frame["house_rules"]) == ["weapon e_factor", ""]
    by_formula = so.compare(**asked, rule="dkon.unlisted_rounds=formula").frame
    assert list(by_formula["p_harm"]) == pytest.approx([0, 1])


@pytest.mark.parametrize(
    "listed", ["9mm", ".44 Magnum", "M16", ".30-06", ".50 BMG", "00 buck", "slug", "20ga slug"]
)
def test_a_listed_rounds_ballistics_alone_give_about_its_listed_figure(listed):
    round_ = load([], registry.specs()).weapon(listed)
    unlisted = round_.model_copy(update={"name": "copy", "aliases": (), "stats": {}})
    scaled, printed = (e_factors(each)["value"].item() for each in (unlisted, listed))
    assert abs(scaled - printed) <= 1


def test_stats_by_formula_are_the_books_for_every_round():
    assert list(e_factors(["AK-74", "M16"], stats="formula")["value"]) == [13, 14]


@pytest.mark.parametrize(
    ("civilian", "military"),
    [("AR-15", "M16"), (".223", "5.56mm"), (".223 Rem", "M4"), (".308 Winchester", "7.62 NATO")],
)
def test_a_civilian_rifle_wounds_as_its_military_twin_but_fires_no_bursts(civilian, military):
    pair = {"weapon": [civilian, military], "armour": "none", "exact": True}
    assert list(so.compare(**pair, system="dkon", burst=2).frame["rounds"]) == [1, 2]
    chances = list(so.compare(**pair, given_hit=True).frame["p_down"])
    assert chances[:3] == chances[3:]
