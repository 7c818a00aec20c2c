import re
from itertools import count, product

import numpy as np
import pytest

import shootout as so
from balance.armoury import toy
from balance.armoury.toy import KINDS, TOY, changes, column, gun, guns, notes, vest
from shootout.balance.armoury.arena import Arena
from shootout.balance.armoury.search import Search


def ask(command, entries, **options):
    """These test the search, so stats may move further than is believable."""
    return toy.ask(command, entries, **({"span": 3} if command is so.rebalance else {}) | options)


def is_met(found):
    return found.details["goals"]["met"].all()


def mended(found):
    return {f"{name}.toy.{stat}": int(value) for (name, stat), value in changes(found).items()}


def test_an_overpowered_gun_is_mended_alone():
    found = ask(so.rebalance, guns(4, 4, 4, 7), within=0.12)
    assert changes(found) == {("D", "damage"): 5}
    assert is_met(found) and found.frame["fits"].all()
    again = ask(so.tournament, guns(4, 4, 4, 7), set=mended(found), seed=2, trials=10_000)
    assert found.frame["win_rate"].item() == pytest.approx(
        column(again, "win_rate")["D"], abs=0.015
    )


def test_an_even_list_gets_no_change_and_no_search(duels):
    found = ask(so.rebalance, [gun("A"), gun("B", damage=5, aim=-1), gun("C", damage=3, aim=2)])
    assert found.frame.empty and found.details["alternatives"].empty and is_met(found)
    assert len(duels) == 2 * 3


FORMS = np.array([*product(range(2, 7), range(-2, 3))])


MORE_LISTS = [pytest.param(*each, marks=pytest.mark.long) for each in [(2, 3), (3, 3), (5, 4)]]


@pytest.fixture(scope="module")
def scores():
    """Of each form against each."""
    names = [f"Form {place}" for place in range(len(FORMS))]
    entries = [gun(n, damage=int(d), aim=int(a)) for n, (d, a) in zip(names, FORMS, strict=True)]
    pairs = ask(so.tournament, entries, trials=10_000).details["pairs"]
    table = pairs.pivot_table("win_rate", "weapon", "opponent")
    return table.loc[names, names].fillna(0.5).to_numpy()


@pytest.mark.parametrize("as_if_long", [False, True])
@pytest.mark.parametrize(("seed", "size"), [(0, 3), (1, 3), (4, 4), *MORE_LISTS])
def test_the_search_equals_brute_force(scores, seed, size, as_if_long, monkeypatch):
    monkeypatch.setattr("shootout.balance.armoury.search.A_NEIGHBOUR", 0)
    if as_if_long:  # which has too many plans to forecast each
        monkeypatch.setattr("shootout.balance.armoury.search.FEW_PLANS", 0)
    first = FORMS[np.random.default_rng(seed).choice(len(FORMS), size, replace=False)]
    plans = np.indices((len(FORMS),) * size).reshape(size, -1)
    leads = [sum(scores[own, other] - 0.5 for other in plans) / (size - 1) for own in plans]
    spread, moves = np.abs(leads).max(axis=0), np.abs(FORMS[plans] - first[:, None])
    cost = (1000 * moves.any(axis=2) + (20 * (moves > 0) + moves).sum(axis=2)).sum(axis=0)
    # Bounds at which luck cannot decide: a point either way, the least change is the same.
    within = next(
        each
        for each in np.arange(0.04, 0.2, 0.005)
        if cost[spread < each - 0.01].min() == cost[spread < each + 0.01].min()
    )
    entries = [
        gun("ABCD"[n], KINDS[n], damage=int(damage), aim=int(aim))
        for n, (damage, aim) in enumerate(first)
    ]
    limits = ["damage=2..6", "aim=-2..2"]
    found = ask(so.rebalance, entries, may_change=limits, within=within, trials=5000)
    moved = (found.frame["after"] - found.frame["before"]).abs()
    assert is_met(found)
    entries_changed = found.frame["weapon"].nunique()
    assert 1000 * entries_changed + (20 + moved).sum() == cost[spread < within].min() > 0


def test_a_locked_entry_is_never_changed():
    found = ask(so.rebalance, guns(4, 4, 7), lock="C", within=0.04)
    assert changes(found) == {("A", "damage"): 7, ("B", "damage"): 7}
    assert is_met(found)


def test_only_what_may_change_does_and_within_its_limits():
    found = ask(so.rebalance, guns(4, 4, 7), may_change="aim=-1..5", within=0.05)
    assert {*found.frame["stat"]} == {"aim"} and found.frame["after"].between(-1, 5).all()
    assert is_met(found)
    assert len(ask(so.rebalance, guns(4, 4, 7), may_change="aim=-6..5").frame) < len(found.frame)


def test_a_target_win_rate():
    found = ask(so.rebalance, guns(4, 4, 4), goal="B wins 26%", within=0.04)
    assert changes(found) == {("B", "damage"): 2} and is_met(found)


def test_a_target_time_to_kill():
    found = ask(so.rebalance, guns(4, 4), goal="A drops in 7.5 s", within=0.05)
    assert changes(found) == {("A", "damage"): 2}
    (row,) = found.details["goals"].itertuples()
    assert row.after == pytest.approx(7.5, rel=0.05)
    assert f"A from {row.before:.3g} s to {row.after:.3g} s" in notes(found)


def test_a_match_up_at_a_range_of_its_own():
    entries = [gun("Pump", "shotgun", fade=2), gun("Long", "rifle"), gun("Snub")]
    goal = "shotguns beat rifles at 5 m"
    found = ask(so.rebalance, entries, goal=goal, lock="rifles", span=5, range_m=50)
    assert [*changes(found)] == [("Pump", "damage")] and is_met(found)
    after = changes(found)["Pump", "damage"]
    for damage, is_enough in {after: True, after - 1: False}.items():
        setting = {"weapon": ["Pump", "Long"], "set": {"Pump.toy.damage": damage}, "range_m": 5}
        rates = column(ask(so.tournament, entries, **setting, trials=20_000), "win_rate")
        assert (rates["Pump"] > 0.6) == is_enough


def test_one_is_dominated_only_if_it_has_no_niche_and_is_no_cheaper():
    entries = [
        gun("Usual", price=100),
        gun("Close", "shotgun", price=100, damage=5, fade=2),
        gun("Cheap", "smg", price=10, damage=1),
        gun("Dud", "rifle", price=100, damage=1),
    ]
    found = ask(so.rebalance, entries, goal="undominated", range_m=[2, 40], within=0.15, span=4)
    assert [*changes(found)] == [("Dud", "damage")] and is_met(found)


def test_several_goals_are_all_met():
    found = ask(so.rebalance, guns(4, 4), goal=["even", "A drops in 7.5 s"], within=0.05)
    assert changes(found) == {("A", "damage"): 2, ("B", "damage"): 2}


def test_entries_are_not_made_alike_unless_that_is_allowed():
    pair = [gun("A"), gun("B", damage=6)]
    found = ask(so.rebalance, pair, within=0.05, lock="A")
    assert changes(found) != {("B", "damage"): 4} and not is_met(found)
    assert "it should meet the goal to make two weapons alike" in notes(found)
    twins = ask(so.rebalance, pair, within=0.05, lock="A", allow_twins=True)
    assert changes(twins) == {("B", "damage"): 4}
    both = ask(so.rebalance, pair, within=0.05, lock="A", may_change=["damage", "aim"])
    assert [*changes(both)] == [("B", "aim")] and is_met(both)


def test_twins_from_the_start_may_change_together():
    entries = [gun("A", damage=6), gun("B", damage=6), gun("C", "rifle")]
    found = ask(so.rebalance, entries, within=0.03, lock="C")
    assert changes(found) == {("A", "damage"): 4, ("B", "damage"): 4}


@pytest.mark.parametrize("other", [4, 2], ids=["as it was", "as it becomes"])
def test_entries_are_not_made_like_those_of_another_tier(other, monkeypatch):
    monkeypatch.setattr("shootout.balance.armoury.order.Order.is_kept", lambda *_: True)
    entries = [
        gun("Ours", damage=6, extra={"Tier": 1}),
        gun("Other", damage=other, extra={"Tier": 2}),
        *(gun(f"Rifle {tier}", "rifle", extra={"Tier": tier}) for tier in (1, 2)),
    ]
    found = ask(so.rebalance, entries, group_by="tier", lock="rifles", within=0.05)
    after = {"Ours": 6, "Other": other} | column(found, "after")
    assert 4 in after.values() and after["Ours"] != after["Other"]


def test_alternatives_fit_and_differ():
    found = ask(so.rebalance, guns(4, 4, 7), may_change=["damage", "aim"])
    others = [own for _, own in found.details["alternatives"].groupby("alternative")]
    assert len(others) == 2
    assert all(own["fits"].all() and len(own) >= len(found.frame) for own in others)
    touched = [frozenset(own["weapon"] + own["stat"]) for own in (found.frame, *others)]
    assert not any(touched[a] <= touched[b] for a, b in [(0, 1), (0, 2), (1, 2)])


HOPELESS = [*guns(4, 4), gun("C", "rifle", fade=3, damage=1)]


def test_when_nothing_fits_it_says_what_is_in_the_way():
    found = ask(so.rebalance, HOPELESS, span=1, range_m=[2, 40])
    assert not is_met(found) and not found.frame["fits"].any()
    said = re.search(
        r"In the way in Toy: C's win rate .* No allowed change to it takes that past about (\d+)%. "
        "It is lowest here: at 40 m",
        notes(found),
    )
    utmost = mended(found) | {"C.toy.damage": 2}
    rates = column(ask(so.tournament, HOPELESS, set=utmost, range_m=[2, 40]), "win_rate")
    assert int(said[1]) == pytest.approx(100 * rates["C"], abs=2)


def test_a_lock_that_is_in_the_way_is_named():
    found = ask(so.rebalance, HOPELESS, span=1, lock="C")
    assert not is_met(found)
    assert re.search("In the way in Toy: C's win rate is .* It is locked", notes(found))


def test_figures_come_from_fresh_dice_and_a_plan_that_misses_on_them_is_passed_over(monkeypatch):
    table = Arena.table

    def unlucky(arena, entries, wanted, trials, advance, dice=0):
        found = table(arena, entries, wanted, trials, advance, dice)
        if dice and entries[3][0].given("toy")["damage"].value == 5:
            found.score[3] += 0.1
        elif not dice:
            searched.append(np.nanmean(found.score[3]))
        return found

    searched = []
    monkeypatch.setattr(Arena, "table", unlucky)
    found = ask(so.rebalance, guns(4, 4, 4, 7), within=0.12)
    assert changes(found) == {("D", "damage"): 4} and is_met(found)
    assert np.abs(np.array(searched) - found.frame["win_rate"].item()).min() > 1e-6


def test_ctrl_c_keeps_the_best_so_far_and_it_reproduces(monkeypatch, tmp_path):
    attempt, calls = Search._try, count(1)

    def interrupted(search, plan):
        if next(calls) == 3:
            raise KeyboardInterrupt
        attempt(search, plan)

    monkeypatch.setattr(Search, "_try", interrupted)
    found = ask(so.rebalance, guns(4, 4, 4, 7), within=0.12, out=tmp_path / "stopped.json")
    assert [*changes(found)] == [("D", "damage")]
    assert "the search was stopped after 5 steps" in notes(found)
    assert so.reproduce(tmp_path / "stopped.json", TOY)


def test_a_search_that_is_stopped_at_once_says_so():
    found = ask(so.rebalance, guns(4, 4, 4, 7), steps=0)
    assert found.frame.empty and not is_met(found)
    assert "Not yet met in" in notes(found) and "In the way" not in notes(found)


def test_pairs_that_did_not_change_are_not_played_again(duels):
    found = ask(so.rebalance, guns(4, 4, 4, 7), within=0.12, lock=["A", "B"])
    assert len(found.frame) == 1 and duels.count({"C", "D"}) > 10
    assert duels.count({"A", "B"}) == 2  # in the search, and on fresh dice


def test_armours_are_mended():
    vests = [vest("Vest", 1), vest("Coat", 1, covers="torso, arms"), vest("Shell", 4, covers="all")]
    found = so.rebalance(catalogue=vests, system=TOY, weapon="9mm", within=0.05)
    assert changes(found, "armour") == {("Shell", "soak"): 1}


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"goal": "be nice"}, "Cannot read the goal 'be nice'. Write one such as even"),
        ({"goal": "A wins 60"}, "Write it as 60% or as 0.6"),
        ({"goal": "A drops in 0 s"}, "Give some seconds"),
        ({"goal": "A beats A"}, "A is on both sides"),
        ({"goal": "Zap beats A"}, "Zap"),
        ({"goal": "Uzi beats A"}, "'Uzi' is not on the list"),
        ({"lock": "Zap"}, "Zap"),
        ({"may_change": "damge"}, "damage"),
        ({"may_change": "damage=6..1"}, "with limits dc=1..6"),
        ({"within": 10}, "within"),
        ({"group_by": "kind"}, "No two weapons share a kind"),
        ({"group_by": "colour"}, "colour"),
        ({"of": "hats"}, "hats"),
        ({"weapon": "A"}, "Give 2 to 1,000"),
        ({"target_weapon": "A"}, "target_weapon has no place"),
        ({"out": "new.csv"}, "none is given"),
        ({"overwrite": True}, "There is no file to write"),
    ],
)
def test_bad_input_is_explained_before_any_duel(options, said, duels):
    with pytest.raises(so.InputError, match=said):
        ask(so.rebalance, guns(4, 7), **options)
    assert not duels
