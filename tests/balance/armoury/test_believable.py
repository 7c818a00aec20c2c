"""A rebalance that a designer would take."""

import pytest

import shootout as so
from balance.armoury.toy import KINDS, ask, changes, column, gun, guns, notes


def is_met(found):
    return found.details["goals"]["met"].all()


def test_an_outlier_comes_all_the_way_back_and_its_neighbours_stay():
    entries = [gun(name, damage=3) for name in "ABCD"] + [gun("Big", damage=9)]
    found = ask(so.rebalance, entries, within=0.05)
    assert changes(found) == {("Big", "damage"): 3} and is_met(found)


def test_two_changes_to_one_entry_come_before_one_to_each_of_two():
    entries = [*guns(4, 4), gun("C", "rifle", damage=6, aim=3)]
    found = ask(so.rebalance, entries, may_change=["damage", "aim"], within=0.04)
    assert {*found.frame["weapon"]} == {"C"} and is_met(found)


def test_a_cheap_gun_does_not_get_the_damage_of_the_dear_ones():
    cheap = [gun(f"Cheap {n}", KINDS[n], 100 + n, damage=3, aim=6) for n in range(4)]
    dear = [gun(f"Dear {n}", KINDS[n], 900 + n, damage=7, aim=-1) for n in range(4)]
    entries = [gun("Zip", KINDS[4], 40, damage=2, aim=-1), *cheap, *dear]
    found = ask(so.rebalance, entries, lock=[each.name for each in entries[1:]], trials=300)
    assert changes(found)["Zip", "damage"] == 3 and not is_met(found)
    assert "nothing was found that meets the goal" in " ".join(found.render().split())
    free = ask(so.rebalance, entries, lock=[e.name for e in entries[1:]], trials=300, span=6)
    assert changes(free)["Zip", "damage"] > 4


def test_a_gun_is_not_raised_past_one_of_a_higher_tier(monkeypatch):
    def tiered(name, kind, tier, damage):
        return gun(name, KINDS[kind], extra={"Tier": tier}, damage=damage)

    entries = [tiered("Weak", 0, 1, 2), tiered("Strong", 1, 1, 6)]
    entries += [tiered("Fair", 2, 2, 5), tiered("Fine", 3, 2, 5)]
    options = {"group_by": "tier", "lock": "Strong", "within": 0.05}
    found = ask(so.rebalance, entries, **options)
    assert 2 < changes(found)["Weak", "damage"] < 5 and not is_met(found)
    assert "with the tiers kept in order" in notes(found)
    monkeypatch.setattr("shootout.balance.armoury.order.Order.is_kept", lambda *_: True)
    assert changes(ask(so.rebalance, entries, **options)) == {("Weak", "damage"): 6}


def test_a_price_makes_up_for_what_no_stat_can_mend():
    entries = [gun("ABC"[n], KINDS[n], 100, aim=aim) for n, aim in enumerate([0, 0, 4])]
    found = ask(so.rebalance, entries, may_change="price", within=0.15)
    assert changes(found) == {("C", "price"): 200} and not is_met(found)
    assert ask(so.rebalance, entries, may_change="price", within=0.15, lock="C").frame.empty


def test_the_nearest_to_a_goal_puts_no_entry_further_out():
    found = ask(so.rebalance, [*guns(4, 4, 5), gun("D", "rifle", aim=-9)], within=0.05)
    goals = found.details["goals"]
    before, after = ((goals[each] - 0.5).abs().clip(0.05) for each in ("before", "after"))
    assert not is_met(found) and (after <= before + 0.025).all()


def test_handling_is_mended_without_being_named():
    def pistol(name, **stats):
        return so.Weapon(name=name, capacity=1, leadchrome={"pen": 2, "dc": 2, **stats})

    entries = [pistol("A", reload=2), pistol("B", reload=2), pistol("Slow", reload=6)]
    options = {"system": "leadchrome", "range_m": 10, "armour": "none", "play": "plain"}
    found = so.rebalance(catalogue=entries, trials=500, **options)
    assert [*changes(found)] in ([("Slow", "reload")], [("Slow", "capacity")]) and is_met(found)
    assert column(found, "win_rate")["Slow"] == pytest.approx(0.5, abs=0.1)
