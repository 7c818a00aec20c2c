from functools import partial

import pytest

import shootout as so
from shootout.balance import figures

ONE = {"system": "leadchrome", "progress": False}


def gun(name, pen=3, dc=3, **fields):
    return so.Weapon(name=name, stats={"leadchrome": {"pen": pen, "dc": dc}}, **fields)


def statuses(*weapons, **options):
    frame = so.rank(weapon=weapons, **ONE | options).frame
    return dict(zip(frame["weapon"], frame["status"], strict=True))


def test_a_weapon_made_worse_is_dominated():
    found = so.rank(weapon=[gun("worse", dc=2), gun("usual")], **ONE)
    rows = found.frame[["weapon", "rank", "status", "dominated_by"]].to_numpy().tolist()
    assert rows == [["usual", 1, "dominant", ""], ["worse", 2, "dominated", "usual"]]
    exact = so.compare(weapon=gun("usual"), given_hit=True, exact=True, **ONE).frame["p_down"]
    assert found.frame["p"][0] == pytest.approx(exact.mean())


@pytest.mark.parametrize("exact", [None, False])
def test_twins_dominate_nothing_until_one_is_dearer(exact):
    twins = gun("a", price=1), gun("b", price=2)
    frame = so.rank(weapon=twins, exact=exact, trials=500, **ONE).frame
    assert frame["p"][0] == frame["p"][1]
    assert list(frame["rank"]) == [1, 1] and list(frame["status"]) == ["front", "front"]
    assert statuses(*twins, exact=exact, trials=500, cost="price")["b"] == "dominated"


def test_dice_noise_dominates_nothing():
    rivals = gun("usual"), gun("worse", dc=2)
    assert statuses(*rivals, exact=False, trials=200) == {"usual": "front", "worse": "unsure"}


@pytest.mark.parametrize(
    ("cost", "status"),
    [
        ("price", "front"),
        ("capacity", "dominated"),
        ("noise", "front"),
        ("noise:high", "dominated"),
    ],
)
def test_each_cost_has_its_direction(cost, status):
    big = gun("big", dc=4, price=9, capacity=9, extra={"noise": 9})
    small = gun("small", price=1, capacity=1, extra={"noise": 1})
    assert statuses(big, small, cost=cost)["small"] == status


def test_entries_compete_only_within_their_tier():
    guns = [gun(f"dc {dc}", dc=dc, extra={"Era": era}) for dc, era in ((1, 1), (2, 1), (3, 2))]
    expected = {"dc 1": "dominated", "dc 2": "dominant", "dc 3": "front"}
    assert statuses(*guns, group_by="era") == expected


def test_the_better_armour_has_the_lower_chance_and_layers_add_up():
    armours = ["none", "NIJ IIIA", "NIJ IIIA + helmet", "kevlar vest"]
    frame = so.rank(of="armour", armour=armours, cost="weight_kg", **ONE).frame.set_index("armour")
    assert frame.index[0] == "NIJ IIIA + helmet"
    assert list(frame.loc[armours, "cost.weight_kg"]) == pytest.approx([0, 2.8, 4.2, 4.1])
    assert list(frame.loc[armours, "dominated_by"]) == ["", "", "", "NIJ IIIA"]


def test_a_planted_crossover_and_cliff():
    rivals = gun("slug", pen=4, dc=4), gun("dart", pen=9, dc=3)
    found = so.rank(weapon=rivals, location="torso", **ONE)
    crossover = found.details["crossovers"][["first", "first_leads", "second_leads"]]
    assert crossover.to_numpy().tolist() == [["slug", "none", "kevlar vest"]]
    assert set(found.frame["status"]) == {"front"}

    rivals = gun("slug", pen=5, dc=4), gun("dart", pen=9, dc=3)
    cliffs = so.rank(weapon=rivals, armour="kevlar vest", location="torso", **ONE).details["cliffs"]
    flipping = cliffs.loc[cliffs["passes"] != "", ["name", "stat", "value", "passes"]]
    assert flipping.to_numpy().tolist() == [["slug", "pen", 6, "dart"]]


def test_what_is_not_covered_or_has_no_cost_is_left_out_and_named():
    guns = gun("a", price=1), gun("short", price=1, max_range_m=20), gun("priceless")
    found = so.rank(weapon=guns, cost="price", range_m=[10, 30])
    assert found.frame[["system", "weapon"]].to_numpy().tolist() == [["leadchrome", "a"]]
    notes = " ".join(found.notes)
    assert "want of a cost: priceless" in notes and "short (past its maximum range" in notes
    assert "Left out of [d-KonstruKtioN] as not covered: no e_factor for a" in notes


@pytest.mark.parametrize("cost", [None, "$ a $:high"])
def test_it_is_saved_drawn_and_reproduced(cost, tmp_path):
    guns = [gun(f"$\\{dc}$", dc=dc, extra={"$ a $": 10**dc}) for dc in (1, 2, 3)]
    so.rank(weapon=guns, cost=cost, group_by="kind", measure="kill").save(tmp_path / "found.json")
    assert so.reproduce(tmp_path / "found.json")
    figure = so.plot(so.load(tmp_path / "found.json"), tmp_path / "front.png")
    assert [len(dots.get_xdata()) for dots in figure.axes[0].lines[-2:]] == [2, 1]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"of": "hats"}, "weapon"),
        ({"cost": "prise"}, "Did you mean 'price'"),
        ({"cost": "kind"}, "no number. Give a column of numbers"),
        ({"cost": "price", "weapon": [gun("a"), gun("b")]}, "None of these has a price"),
        ({"group_by": "knd"}, "Did you mean 'kind'"),
        ({"measure": "dwn"}, "Did you mean 'down'"),
        ({"weapon": ".44 Magnum"}, "Give two or more"),
    ],
)
def test_bad_input(options, message):
    with pytest.raises(so.InputError, match=message):
        so.rank(**options)


def tiered(name, pen, dc, tier):
    return gun(name, pen, dc, price=100 * tier, extra={"tier": tier})


def test_a_cheap_gun_that_beats_armour_stands_out_of_its_tier():
    cheap = [tiered("a", 2, 2, 1), tiered("b", 3, 2, 1), tiered("broken", 6, 2, 1)]
    dear = [tiered(name, 7, 4, 2) for name in "cde"]
    found = so.rank(catalogue=cheap + dear, group_by="tier", cost="cost", **ONE)
    (row,) = found.details["standouts"].to_dict("records")
    vest = so.compare(weapon=cheap, armour="kevlar vest", given_hit=True, exact=True, **ONE)
    _, median, best = vest.frame["p_down"]
    assert (row["name"], row["match_up"]) == ("broken", "kevlar vest")
    assert row["times"] == pytest.approx(best / median)
    # The shipped weapons have no tier, so neither they nor their prices come into it.
    assert len(found.frame) == 6 and found.house_rules() == ["leadchrome: armour av"]
    mixed = so.rank(weapon=[*cheap, "9mm"], group_by="tier", **ONE)
    assert "Left out for want of a tier: 9mm Parabellum." in mixed.notes
    assert "unverified" in " ".join(so.rank(weapon=[*cheap, "9mm"], cost="price", **ONE).notes)


def test_the_armour_that_stands_out_is_the_one_that_lets_least_through():
    found = so.rank(of="armour", armour=["none", "NIJ I", "NIJ IV"], weapon="AK-47", **ONE)
    assert list(found.details["standouts"]["name"]) == ["NIJ IV"]


def test_the_chart_fills_its_room_when_nothing_is_dominated():
    found = so.rank(system="dkon", weapon=["9mm", "M14"], cost="price")
    assert set(found.frame["status"]) == {"front"}
    figure = found.plot()
    figure.draw_without_rendering()
    assert figure.axes[0].get_position().height > 0.4


def test_cover_makes_it_count_per_attack():
    asked = {"system": "dkon", "weapon": ["9mm", "M14"], "armour": "none"}
    half, most = (so.rank(**asked, cover=cover).frame["p"] for cover in ("half", "most"))
    assert (most < half).all()


def test_pairs_taken_a_few_at_a_time_give_the_same_finding(monkeypatch):
    asked = {"weapon": "kind:handgun"}
    analyses = so.rank, so.disagree, partial(so.sensitivity, vary="rules", only="e_factor")
    whole = [analysis(**asked).render("json") for analysis in analyses]
    monkeypatch.setattr(figures, "PAIRS_AT_ONCE", 200)
    assert [analysis(**asked).render("json") for analysis in analyses] == whole


def test_a_long_table_of_pairs_keeps_the_widest_and_says_so(monkeypatch):
    whole = so.rank(weapon="kind:handgun")
    monkeypatch.setattr(figures, "MAX_PAIRS", 3)
    monkeypatch.setattr(figures, "MAX_NAMES", 2)
    cut = so.rank(weapon="kind:handgun")
    assert cut.details["crossovers"].equals(whole.details["crossovers"].head(3))
    count = f"The table of crossovers has 3 of {len(whole.details['crossovers'])}."
    assert count in " ".join(cut.notes) and cut.frame["status"].equals(whole.frame["status"])
    assert cut.frame["dominated_by"].str.fullmatch(r"[^;]*; [^;]*; and \d+ more").any()


def test_too_many_variations_are_refused_before_any_is_run(monkeypatch):
    monkeypatch.setattr("shootout.balance.analysis.MAX_CASES", 10)
    monkeypatch.setattr("shootout.runtime.run.solve", None)
    with pytest.raises(so.InputError, match=r"With its variations, this is \d+ cases"):
        so.rank(weapon=["9mm", "M14"])
