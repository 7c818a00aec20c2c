from itertools import combinations, product
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.optimize import linprog

import shootout as so
from shootout.balance.armies.battles import Battles
from shootout.balance.armies.roster import Roster
from shootout.balance.armies.search import Rules, Search
from shootout.studies.starters import HOME

GAME = Path(__file__).with_name("skirmish.py")
PLAIN = {"system": GAME, "play": "plain", "progress": False}
# All but the last are the same unit, and one of them is too cheap.
CLONES = pd.DataFrame(
    {
        "name": ["Archer", "Guard", "Lancer", "Scout", "Peasant"],
        "type": "fighter",
        "Points": [30, 30, 30, 20, 30],
        "hits": [6, 6, 6, 6, 1],
    }
)
ARMS = pd.DataFrame(
    {
        "name": ["Pike", "Horse", "Bow", "Levy"],
        "type": "fighter",
        "cost": [10, 10, 10, 9],
        "arm": [1, 2, 3, 0],
        "hits": [6, 6, 6, 3],
    }
)
PLANTED = {**PLAIN, "catalogue": CLONES[:4], "of": "fighter", "trials": 1000}
CIRCLE = {**PLAIN, "catalogue": ARMS, "budget": 20}


@pytest.fixture(scope="module")
def circle():
    return so.army(**CIRCLE, trials=1000)


def lists_of(**options):
    return so.army(**{**PLAIN, "catalogue": CLONES, "budget": 120, "trials": 200, **options})


def test_an_underpriced_unit_is_found_and_mended_alone(tmp_path):
    found = so.price(**PLANTED, out=[tmp_path / "fair.csv", tmp_path / "found.json"])
    rows = found.frame.set_index("fighter")
    assert [*rows.index[rows["verdict"] != "fair"]] == ["Scout"]
    assert "The best bargain is Scout" in found.render()
    assert (rows["fair_price_lo"] <= 30).all() and (rows["fair_price_hi"] >= 30).all()
    sheet = pd.read_csv(tmp_path / "fair.csv")
    assert sheet.drop(columns="Points").equals(CLONES[:4].drop(columns="Points"))
    assert [*sheet["Points"]] == pytest.approx([30] * 4, abs=1)
    assert so.reproduce(tmp_path / "found.json", GAME)


def test_one_anchor_prices_a_sheet_that_has_no_prices(tmp_path):
    bare = {"catalogue": CLONES[2:].drop(columns="Points"), "out": tmp_path / "fair.csv"}
    fair = so.price(**PLANTED | bare, anchor="Scout=100").frame.set_index("fighter")["fair_price"]
    assert fair["Scout"] == 100 and fair["Lancer"] == pytest.approx(100, abs=6)
    assert 20 < fair["Peasant"] < 70
    assert [*pd.read_csv(tmp_path / "fair.csv").iloc[:, -1]] == [*fair[CLONES["name"][2:]]]


def test_an_underpriced_unit_fills_the_best_army():
    found = lists_of()
    (best,) = found.frame.to_dict("records")
    assert (best["army"], best["cost"], best["pick_share"]) == ("6 x Scout", 120, 1)
    assert best["counter_wins_hi"] < 0.5
    units = found.details["units"].set_index("fighter")["verdict"]
    assert units.pop("Scout") == "taken" and {*units} == {"not taken"}


@pytest.mark.parametrize(
    "options",
    [
        {"limit": 3},
        {"limit": {"scout": 3}},
        {"catalogue": CLONES.assign(Limit=[None, None, None, 3, None])},
        {"catalogue": CLONES.assign(Limit=[None, None, None, 1, None]), "limit": "Scout=3"},
    ],
)
def test_limits_are_honoured(options):
    found = lists_of(**options, steps=1)
    assert found.frame["army"].str.startswith("3 x Scout + ").all()
    named = " ".join([*found.frame["counter"], *found.details["units"]["army"]])
    assert not any(f"{count} x Scout" in named for count in (4, 5, 6))


def test_a_list_that_a_larger_horde_would_beat_is_not_called_the_best():
    found = lists_of(catalogue=CLONES[2:].assign(Points=[30, 40, 1]), budget=60)
    assert found.frame["capped"].all() and "may be a horde" in found.render()
    assert "not taken" not in {*found.details["units"]["verdict"]}


def test_a_close_rival_that_had_bad_luck_in_the_search_is_a_finalist():
    (battles,) = Roster("army", {**PLAIN, "catalogue": CLONES[:2]}, 200).games
    search = Search(battles, Rules(np.array([30, 30]), np.array([1, 1]), 30))
    search.pool = [(1, 0)]
    assert search.finalists(10) == [(1, 0), (0, 1)]


def test_a_budget_that_buys_one_list():
    found = lists_of(budget=20)
    assert found.frame[["army", "counter"]].to_numpy().tolist() == [["1 x Scout", ""]]
    assert found.render(show="units").count("cannot be taken") == 4


def test_it_finds_the_equilibrium_of_every_list(circle):
    (battles,) = Roster("army", {**PLAIN, "catalogue": ARMS, "seed": 9}, 1).games
    every = [army for army in product(range(3), repeat=4) if 0 < sum(army) <= 2]
    edges, pairs = np.zeros((len(every), len(every))), [*combinations(every, 2)]
    edges[np.triu_indices(len(every), 1)] = battles.play(pairs, 1500, "all")[0] - 0.5
    edges -= edges.T
    zeros, ones = np.zeros(len(every)), np.ones((1, len(every)))
    best = linprog(zeros, edges, zeros, ones, [1]).x
    found = circle.frame.set_index("army")["pick_share"]
    shares = found.reindex([*map(battles.text, every)], fill_value=0).to_numpy()
    assert (best > 0.1).sum() == 3 and shares == pytest.approx(best, abs=0.1)
    assert (edges @ shares).max() < 0.03


def test_a_duel_takes_the_lists_as_they_are_written_in_any_order(circle):
    row = circle.frame.iloc[0]
    asked = {**PLAIN, "catalogue": ARMS, "targeting": "random", "trials": 2000}
    duel = so.duel(**asked, ally=row["counter"], foe=row["army"]).frame
    assert duel["p_win"].item() == pytest.approx(row["counter_wins"], abs=0.05)
    mixed = so.duel(**asked, ally="2 x Pike + 1 x Bow", foe="3 x Levy").frame
    assert mixed.equals(so.duel(**asked, ally=["2 x Pike", "Bow"], foe="3 x Levy").frame)
    one, other = (lists_of(catalogue=each, limit=3, steps=1) for each in (CLONES, CLONES[::-1]))
    assert one.frame.equals(other.frame)


@pytest.mark.parametrize(
    ("run", "fights"),
    [(lambda: so.price(**PLANTED), 2), (lambda: so.army(**CIRCLE, trials=200), 7)],
)
def test_a_run_that_is_stopped_keeps_its_best_and_reproduces(run, fights, monkeypatch, tmp_path):
    play, left = Battles.play, iter(range(fights, -1000, -1))

    def interrupted(*arguments, **options):
        if next(left) == 0:
            raise KeyboardInterrupt
        return play(*arguments, **options)

    monkeypatch.setattr(Battles, "play", interrupted)
    found = run()
    assert found.provenance["question"]["steps"] > 0 and "best so far" in found.render()
    found.save(tmp_path / "found.json")
    assert so.reproduce(tmp_path / "found.json", GAME)


def test_one_that_is_stopped_before_its_first_step_says_that_nothing_is_kept(monkeypatch, caplog):
    def interrupted(*arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr(Battles, "play", interrupted)
    with pytest.raises(KeyboardInterrupt):
        so.army(**CIRCLE, trials=200)
    assert "nothing is kept" in caplog.text


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"budget": 19}, "buys nothing, since the cheapest unit costs 20"),
        ({"budget": 1000}, "too large"),
        ({"catalogue": CLONES.drop(columns="Points")}, "no price for Archer"),
        ({"catalogue": CLONES.assign(Points=[30, None, 30, 20, 30])}, "no price for Guard"),
        ({"catalogue": CLONES.assign(Points="dear")}, "Archer's Points"),
        ({"catalogue": None}, "no units"),
        ({"shooter": "Scout"}, "2 to 60 kinds"),
        ({"limit": "Scot=1"}, "Did you mean"),
        ({"limit": 0}, "no unit at all"),
        ({"ally": "Scout"}, "Drop ally"),
    ],
)
def test_bad_questions(options, said):
    with pytest.raises(so.InputError, match=said):
        lists_of(**options)


@pytest.mark.end_to_end
def test_the_three_games_play_units_with_their_own_gear(tmp_path):
    units = pd.DataFrame({"name": ["Cop", "Rifleman"], "type": "fighter", "price": 10})
    units = units.assign(weapon=[".22", "M14"], armour=[None, "NIJ IV"])
    found = so.army(budget=20, catalogue=units, system="leadchrome", trials=100)
    assert [*found.frame["army"]] == ["2 x Rifleman"]
    assert "estimated" in found.brief().render()
    found.save(tmp_path / "found.json")
    assert so.reproduce(tmp_path / "found.json")


@pytest.mark.long
def test_the_wargames_units_fight_evenly_at_their_fair_prices(tmp_path):
    game, units, guns = (HOME / "wargame" / n for n in ("wargame.py", "units.csv", "weapons.csv"))
    so.price(of="fighter", system=game, catalogue=[units, guns], out=tmp_path / "fair.csv")
    asked = {"system": game, "catalogue": [tmp_path / "fair.csv", guns], "seed": 77}
    (battles,) = Roster("army", {**asked, "training": 20_000}, 1).games
    prices = pd.read_csv(tmp_path / "fair.csv", index_col="name")["price"][battles.names].to_numpy()
    alone, pairs, matches = np.eye(7, dtype=int), [*combinations(range(7), 2)], []
    for a, b in pairs:
        sizes = [(n, m) for n, m in product(range(1, 21), repeat=2) if 450 < n * prices[a] < 1300]
        sizes.sort(key=lambda size: abs(np.log(size[0] * prices[a] / size[1] / prices[b])))
        matches += [(tuple(n * alone[a]), tuple(m * alone[b])) for n, m in sizes[:2]]
    battles.train([match[:: (-1) ** place] for place, match in enumerate(matches)])
    edges = np.zeros((7, 7))
    scores = battles.play_evenly(matches, 400, "fresh")[0].reshape(-1, 2).mean(axis=1)
    edges[np.triu_indices(7, 1)] = scores - 0.5
    assert np.abs((edges - edges.T).sum(axis=1) / 6).max() < 0.05
