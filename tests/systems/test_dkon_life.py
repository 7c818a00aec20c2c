"""[d] away from the fight. The book's worked examples are in the audit."""

from itertools import pairwise

import pytest
from icepool import d6
from pytest import approx

from shootout import InputError
from shootout.systems.dkon.calculators import cover, cyberware, drugs, healing, wealth
from systems.playing import chances, per_hit, weapon

WILD = d6.explode(depth=14)
LOAD_OUT = ["cyberoptic", "cyberoptic", "alien biosystem", "facial glue armor", "neurosystem"]


@pytest.mark.parametrize(("explode", "half"), [(True, (WILD + 1) // 2), (False, (d6 + 1) // 2)])
def test_humanity_loss(explode, half):
    twin = 12 @ WILD + 2 @ half
    loss = cyberware.humanity_loss(LOAD_OUT, half_dice_explode=explode)
    assert [loss.at_most(n) for n in range(120)] == approx(
        [float(twin.probability("<=", n)) for n in range(120)], abs=1e-9
    )
    emptied = cyberware.chance_of_no_humanity(LOAD_OUT, half_dice_explode=explode)
    assert emptied == approx(float(twin.probability(">=", 70)))


def test_an_adapter_is_fitted_once():
    assert cyberware.pieces(["cyberaudio"] * 2) == ["cyberaudio adapter", *["cyberaudio"] * 2]
    assert cyberware.pieces(["neurosystem", "neuro adapter"]) == ["neuro adapter", "neurosystem"]
    assert cyberware.pieces("cyberaudio", installed="cyberaudio") == ["cyberaudio"]


def test_no_cyberware_costs_nothing_and_the_most_is_all_but_sure_to_cost_all():
    assert cyberware.humanity_loss([]).by_total == {0: 1}
    assert cyberware.chance_of_no_humanity(["facial glue armor"] * 100) == approx(1)


def test_cyberware_prices():
    glue = {"glue armor": cyberware.glue_armor_dollars(150)}
    assert cyberware.dollars(["cyberoptic", "glue armor"], prices=glue) == (1100, 1400)


def test_drug_combinations():
    assert [100 * p for p in drugs.combination_odds().values()] == approx(
        [30, 30, 10, 5, 5, 10, 5, 4, 1]
    )
    assert drugs.combination(60).effects == (0.5, 0.5)
    assert [drugs.coma_days(row).mean for row in ("coma", "death", "poisonous")] == approx(
        [7, 10.5, 0]
    )


def test_poison_brings_wound_shock_and_the_death_row_is_a_bullet():
    shot = per_hit("dkon", weapon=weapon("dkon", e_factor=44)).frame.iloc[0]
    down = 0.05 / 6 + 0.1 * 2 / 6 + 0.05 * 4 / 6 + 0.05
    assert drugs.risk() == approx((0.25, down, shot["p_kill"] / 100, shot["p_fatal"] / 100))
    assert drugs.risk(bullets="no row") == approx((0.25, down, 0, 0))
    assert drugs.risk("coma") == (1, 1, 0, 0)
    assert drugs.risk("extremely poisonous", long_9mm=9).down == approx(2 / 6)


def test_poison_as_a_real_hit_is_what_the_engine_makes_of_one():
    shot = per_hit("dkon", weapon="9mm").frame.iloc[0]
    risk = drugs.risk("poisonous", bullets="every row")
    assert risk == approx(tuple(shot[f"p_{event}"] for event in risk._fields))


@pytest.mark.parametrize("material", cover.THICKNESS)
def test_each_row_of_cover_needs_its_whole_thickness(material):
    rows = cover.THICKNESS[material].items()
    for (lower, thinner), (row, cm) in pairwise([(0, 0), *rows]):
        assert thinner < cm == cover.thickness_to_stop(material, lower + 1, mend_concrete=False)
        found = [cover.armor_class(material, cm + by, mend_concrete=False) for by in (-0.001, 0)]
        assert found == [lower, row]


def test_cover_says_when_its_hand_to_hand_number_is_ours():
    stats = [cover.cover("steel", cm).given("dkon")["melee"][:2] for cm in (0.42, 0.5, 0.64)]
    assert stats == [(15, "formula"), (15, "house"), ("proof", "formula")]


def test_rulings_on_cover():
    assert [cover.armor_class("wood", 31, between=way) for way in ("lower", "interpolate")] == [
        10,
        13,
    ]
    assert [cover.armor_class("concrete", 0.1, mend_concrete=way) for way in (1, 0)] == [0, 1]


@pytest.mark.parametrize(("gun", "cm", "dp"), [("9mm", 5.08, 7), ("spear", 16, 0), ("spear", 3, 8)])
def test_cover_is_an_armour(gun, cm, dp):
    wall = cover.cover("wood", cm)
    result = per_hit("dkon", weapon=gun, armour=wall, rule="dkon.arrows_meet=melee")
    assert chances(result, "dp") == approx({dp: 1})


def test_the_transfusion_table():
    marks = {"possible": "+", "once": "1", "impossible": "-"}
    types = healing.BLOOD_TYPES
    assert ["".join(marks[healing.transfusion(a, b)] for b in types) for a in types] == [
        *("+1+1+1+1", "++++++++", "--+1--+1", "--++--++"),
        *("----+1+1", "----++++", "------+1", "------++"),
    ]


def test_blood_and_healing():
    assert [healing.blood_loss(9, care, severe=True) for care in healing.CARE] == [45, 27, 18]
    assert [healing.transfuse(45, given, "0+", "a-") for given in (30, 99)] == [15, 0]
    assert healing.after_rest(9, 45, days=10) == (0, 25)
    assert [healing.days_of_rest(9, *more) for more in ((), (45,), (45, 30))] == [9, 23, 30]


def test_costs_of_living():
    risky = dict.fromkeys(("sports", "crash_driver", "many_accidents"), True)
    assert wealth.car_cost(40_000, **risky) == 1000 * 1.5**3
    assert [wealth.car_cost(12_000, pro_rata=way) for way in (False, True)] == [500, 300]
    assert wealth.car_cost(0) == 0
    assert wealth.home_cost("estate", "luxurious", "best", big_city=True) == 30_000
    assert wealth.food_cost("always", "luxurious") == 1500
    assert wealth.spending_money(5, 0, 900, in_work=False) == -900
    assert wealth.chance_of_a_job() == approx(2 / 3)
    assert wealth.ammunition_cost("shotgun", 13) == 30


@pytest.mark.parametrize(
    ("call", "fault"),
    [
        (lambda: cyberware.humanity_loss("cyberlim"), "Did you mean 'cyberlimb'"),
        (lambda: cyberware.humanity_loss(["implant"] * 101), "at most 100 pieces"),
        (lambda: cyberware.chance_of_no_humanity("implant", 0), "humanity: 0 is too small"),
        (lambda: cyberware.humanity_lost("implant", [6]), "ran out"),
        (lambda: cyberware.dollars("glue armor"), "twice its clothing"),
        (lambda: drugs.combination(101), "d100: 101 is too large"),
        (lambda: drugs.risk("deth"), "Did you mean 'death'"),
        (lambda: cover.armor_class("steel", 13), "steel: 13 is too large.*12.7"),
        (lambda: cover.armor_class("wood", float("nan")), "not a number"),
        (lambda: cover.thickness_to_stop("stone", 91), "0 to 90"),
        (lambda: cover.cover("glass", 1), "material: 'glass'"),
        (lambda: healing.transfusion("A", "B+"), "donor: 'A' is no blood type"),
        (lambda: healing.transfuse(9, 9, "A+", "B+"), "cannot take"),
        (lambda: healing.transfuse(9, 9, "A+", "A-", had_once=True), "only once"),
        (lambda: healing.days_of_rest(-1), "dp: -1 is too small"),
        (lambda: wealth.income(10, 1), "job_number: 10 is too large"),
        (lambda: wealth.savings(5, -1), "years: -1 is too small"),
        (lambda: wealth.ammunition_cost("bow"), "kind: 'bow'"),
    ],
)
def test_bad_input(call, fault):
    with pytest.raises(InputError, match=fault):
        call()
