import numpy as np
import pytest
from scipy.special import expit

import shootout as so
from balance.armoury.toy import (
    ONE_SITUATION,
    PAPER,
    ROCK,
    SCISSORS,
    TOY,
    ask,
    column,
    gun,
    guns,
    notes,
    vest,
)
from shootout.balance.armoury import listing, ratings
from shootout.balance.armoury import tournament as module

TRIO = [gun("Rock", sign=ROCK), gun("Paper", sign=PAPER), gun("Scissors", sign=SCISSORS)]


def test_rock_paper_and_scissors_get_a_third_each_and_a_dud_none():
    found = ask(so.tournament, [*TRIO, gun("Dud", damage=2)], trials=20_000)
    thirds = dict.fromkeys(("Rock", "Paper", "Scissors"), 1 / 3)
    assert column(found, "pick_share") == pytest.approx(thirds | {"Dud": 0}, abs=0.02)
    assert column(found, "niche")["Dud"] == "none"
    (circle,) = found.details["circles"][["first", "second", "third"]].to_numpy().tolist()
    assert "Rock Scissors Paper" in " ".join(circle * 2)


def test_a_ladder_is_in_order_with_no_circle():
    found = ask(so.tournament, guns(2, 6, 4))
    assert column(found, "pick_share") == {"B": 1, "C": 0, "A": 0}
    assert found.frame["weapon"].tolist() == ["B", "C", "A"]
    assert found.frame["rating"].is_monotonic_decreasing
    assert found.details["circles"].empty


def test_a_win_rate_is_a_duels_wins_and_half_its_draws():
    pair, short = guns(6, 4), {"max_seconds": 4, "trials": 40_000}
    duel = ask(so.duel, pair, weapon="A", target_weapon="B", **short).frame.iloc[0]
    assert duel["p_draw"] > 0.2
    rate = column(ask(so.tournament, pair, **short), "win_rate")["A"]
    assert rate == pytest.approx(duel["p_win"] + duel["p_draw"] / 2, abs=0.01)


def test_an_unfair_situation_favours_neither_entry():
    found = ask(so.tournament, guns(4, 4), surprise="shooter", trials=10_000)
    assert found.frame["win_rate"].tolist() == pytest.approx([0.5, 0.5], abs=0.012)


def test_each_has_its_niche():
    entries = [gun("Stubby", damage=7, fade=2), gun("Long"), gun("Dud", damage=3, fade=1)]
    found = ask(so.tournament, entries, range_m=[2, 40])
    assert column(found, "niche") == {"Stubby": "at 2 m", "Long": "at 40 m", "Dud": "none"}
    assert column(found, "pick_share") == {"Stubby": 0.5, "Long": 0.5, "Dud": 0}


def test_there_are_six_situations_unless_others_are_named():
    found = so.tournament(catalogue=guns(4, 5), system=TOY, trials=50)
    assert found.details["situations"]["situation"].nunique() == 6


def test_intervals_are_as_wide_as_the_luck():
    """Equals truly have a win rate of a half and a rating of 0."""
    equals = [gun(f"Gun {n}") for n in range(26)]
    rows = [ask(so.tournament, equals, trials=50, seed=seed).frame for seed in (1, 2, 3)]
    for name, truth in {"win_rate": 0.5, "rating": 0}.items():
        errors = [(r[name] - truth) / (r[f"{name}_hi"] - r[name]) * ratings.Z for r in rows]
        assert np.std(errors) == pytest.approx(1, abs=0.22)


def test_planted_ratings_come_back():
    truth = np.array([-1.0, 0.25, 0.75])
    score = expit(truth[:, None] - truth) + np.diag([np.nan] * 3)
    rating, *_ = ratings.ratings(score, 0 * score)
    assert rating == pytest.approx(truth * 400 / np.log(10), abs=0.01)


@pytest.mark.parametrize("seed", range(5))
def test_equals_at_the_top_are_picked_equally(seed):
    lead = np.triu(np.random.default_rng(seed).uniform(0.05, 0.3, (6, 6)), 1)
    lead[:3, :3] = 0
    shares, *_ = ratings.picks(0.5 + lead - lead.T, np.full((6, 6), 1e-4), seed)
    assert shares == pytest.approx([1 / 3] * 3 + [0] * 3, abs=1e-4)


def test_an_uneven_circle_has_the_picks_of_game_theory():
    lead = np.array([[0, 0.1, -0.2], [-0.1, 0, 0.3], [0.2, -0.3, 0]])
    shares, *_ = ratings.picks(0.5 + lead, np.full((3, 3), 1e-6), 1)
    assert shares == pytest.approx([3 / 6, 2 / 6, 1 / 6], abs=1e-4)


def test_tiers_compete_apart(duels):
    tiers = {"Low": (2, 1), "Lower": (1, 1), "High": (9, 2), "Higher": (12, 2), "Lone": (5, 3)}
    entries = [gun(name, damage=d, extra={"Tier": tier}) for name, (d, tier) in tiers.items()]
    found = ask(so.tournament, entries, group_by="tier")
    assert sorted(map(sorted, duels)) == [["High", "Higher"], ["Low", "Lower"]]
    assert column(found, "pick_share") == {"Low": 1, "Lower": 0, "Higher": 1, "High": 0}
    assert "alone in their Tier: Lone" in notes(found)


def test_a_long_list_is_sampled_and_comes_to_the_same(monkeypatch, duels):
    entries = [gun(f"Gun {n}", damage=2 + n % 6, aim=n // 6) for n in range(24)]
    whole = ask(so.tournament, entries, trials=400).frame.set_index("weapon")
    for each in (listing, module):
        monkeypatch.setattr(each, "ALL_MEET", 10)
        monkeypatch.setattr(each, "OPPONENTS", 8)
    duels.clear()
    found = ask(so.tournament, entries, trials=400)
    part = found.frame.set_index("weapon").loc[whole.index]
    assert len(found.details["pairs"]) == 24 * 8
    assert len(duels) <= 24 * 8 / 2 + 10 * 9 / 2
    assert part["win_rate"].tolist() == pytest.approx(whole["win_rate"].tolist(), abs=0.03)
    assert whole["win_rate"].between(part["win_rate_lo"], part["win_rate_hi"]).mean() > 0.85
    assert part["pick_share"].idxmax() == "Gun 23"
    assert "each entry meets 8 others" in notes(found)


def test_each_of_300_meets_40_in_one_connected_field():
    pairs = listing.pairings([f"Gun {n}" for n in range(300)], 1)
    assert (pairs == pairs.T).all() and {*pairs.sum(axis=1)} == {40}
    assert (np.linalg.matrix_power(pairs.astype(float), 8) > 0).all()


def test_a_file_of_armours_is_a_list_of_armours():
    vests = [vest("Thin", 0), vest("Thick", 3), vest("Fair", 1)]
    found = so.tournament(catalogue=vests, system=TOY, trials=500)
    assert column(found, "pick_share", "armour") == {"Thick": 1, "Fair": 0, "Thin": 0}
    assert found.frame["armour"].tolist() == ["Thick", "Fair", "Thin"]
    assert found.details["situations"]["situation"].nunique() == 3


def test_neither_order_nor_threads_change_a_figure():
    first = ask(so.tournament, guns(3, 4, 5))
    second = so.tournament(catalogue=guns(3, 4, 5)[::-1], **ONE_SITUATION | {"threads": 2})
    assert column(first, "win_rate") == column(second, "win_rate")
    assert column(first, "win_rate") != column(
        ask(so.tournament, guns(3, 4, 5), seed=2), "win_rate"
    )


def test_how_many_are_picked_is_not_stated_as_fact_while_the_dice_leave_it_open():
    entries = [gun("A", aim=1), gun("B"), gun("C", damage=0)]
    few, many = (ask(so.tournament, entries, trials=n).render() for n in (20, 5000))
    assert "would use 1 to 2 of the 3, and more trials may" in " ".join(few.split())
    assert "would use 1 of the 3." in " ".join(many.split())
