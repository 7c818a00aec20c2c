import pytest

import shootout as so
from balance.armoury.toy import TOY, ask, column, gun, notes, vest

DAMAGES = {"A": 1, "B": 2, "C": 3, "D": 4, "E": 5, "F": 6, "G": 8}


def priced(prices, **extras):
    return [
        gun(name, price=prices.get(name), extra=extras.get(name), damage=damage)
        for name, damage in DAMAGES.items()
    ]


@pytest.fixture(scope="module")
def planted():
    """Prices that double with each 100 of rating, as other dice measure it."""
    found = ask(so.tournament, priced({}), seed=2, trials=20_000)
    return {name: 500 * 2 ** (each / 100) for name, each in column(found, "rating").items()}


def test_planted_prices_come_back_despite_a_bargain_and_a_rip_off(planted):
    odd = {"B": planted["B"] * 3, "F": planted["F"] / 3, "D": None}
    found = ask(so.price, priced(planted | odd), trials=10_000)
    assert column(found, "fair_price") == pytest.approx(planted, rel=0.05)
    verdicts = {"B": "rip-off", "F": "bargain", "D": "unpriced"}
    assert column(found, "verdict") == dict.fromkeys(planted, "fair") | verdicts


def test_two_anchors_set_every_price(planted):
    anchors = {name: planted[name] for name in "AG"}
    found = ask(so.price, priced(dict.fromkeys(planted, 7)), anchor=anchors, trials=10_000)
    assert column(found, "fair_price") == pytest.approx(planted, rel=0.05)
    assert {name for name, is_one in column(found, "anchor").items() if is_one} == {"A", "G"}


def test_one_anchor_sets_the_level_and_the_list_the_slope(planted):
    found = ask(so.price, priced(planted), anchor=f"D={10 * planted['D']}", trials=10_000)
    tenfold = {name: 10 * each for name, each in planted.items()}
    assert column(found, "fair_price") == pytest.approx(tenfold, rel=0.05)


@pytest.mark.parametrize(
    ("worth", "times", "plus"),
    [({"Conceal": 300}, 1, 600), ({"Conceal": "50%"}, 2.25, 0), ({"Traits:silent": 700}, 1, 700)],
)
def test_the_designers_own_columns_have_their_worth(planted, worth, times, plus):
    prices = planted | {"C": planted["C"] * times + plus}
    entries = priced(prices, C={"Conceal": 2, "Traits": "small, silent"}, E={"Traits": "loud"})
    found = ask(so.price, entries, worth=worth, trials=10_000)
    assert column(found, "fair_price") == pytest.approx(prices, rel=0.05)
    without = ask(so.price, entries, trials=10_000)
    assert column(without, "verdict")["C"] == "rip-off"
    assert "To count Conceal, Traits," in notes(without)
    assert "To count Conceal, Traits," not in notes(found)


def test_equals_cost_the_same():
    found = ask(so.price, [gun("A", price=90), gun("B", price=100), gun("C", price=400)])
    assert column(found, "fair_price") == {"A": 100, "B": 100, "C": 100}


@pytest.mark.parametrize("dearest", [100, 300])
def test_prices_that_do_not_rise_with_strength_keep_their_mean(dearest):
    prices = dict.fromkeys(DAMAGES, 100) | {"A": dearest}
    found = ask(so.price, priced(prices))
    fair, rating = column(found, "fair_price"), column(found, "rating")
    assert sum(fair.values()) == pytest.approx(sum(prices.values()), rel=0.01)
    assert fair["G"] / fair["D"] == pytest.approx(10 ** ((rating["G"] - rating["D"]) / 400), 0.05)
    assert "our rule" in notes(found)


def test_four_alike_and_one_that_is_dearer_and_stronger_are_priced_fairly():
    entries = [*(gun(name, price=100) for name in "ABCD"), gun("E", price=250, damage=6)]
    fair = column(ask(so.price, entries, trials=20_000), "fair_price")
    assert fair == pytest.approx(dict.fromkeys("ABCD", 100) | {"E": 250}, rel=0.03)


def test_two_guns_that_are_all_but_alike_do_not_set_the_rate():
    guns = [
        so.Weapon(name=f"at {price}", price=price, leadchrome={"pen": 5, "dc": dc})
        for price, dc in ((100, 2), (300, 2), (900, 9))
    ]
    found = so.price(weapon=guns, system="leadchrome", range_m=2, armour="none", trials=200)
    assert found.frame["fair_price"].between(100, 1000).all()


def test_armours_are_priced():
    vests = [vest("Thin", 0, price=100), vest("Fair", 1, price=5000), vest("Thick", 2, price=400)]
    found = so.price(catalogue=vests, system=TOY, anchor=["Thin", "Thick"])
    fair = column(found, "fair_price", "armour")
    assert fair == pytest.approx({"Thin": 100, "Fair": 200, "Thick": 400}, rel=0.12)
    assert column(found, "verdict", "armour")["Fair"] == "rip-off"


@pytest.mark.parametrize(
    ("prices", "options", "said"),
    [
        ({"A": 5}, {}, "Fewer than two of these have a price"),
        ({}, {"anchor": ["A=900", "G=5"]}, "The dearer anchors are not the stronger"),
        ({}, {"anchor": ["A", "G=5"]}, "The anchor A has no price"),
        ({}, {"anchor": ["Zap=4", "G=5"]}, "Zap"),
        ({}, {"anchor": ["A=-4", "G=5"]}, "anchor A"),
        ({"A": 5, "G": 9}, {"worth": "Colour=5"}, "Colour"),
        ({"A": 5, "G": 9}, {"worth": "Traits=5"}, "Write Traits:loud=5"),
        ({"A": 5, "G": 9}, {"worth": "Traits:shiny=5"}, "no entry has 'shiny'"),
    ],
)
def test_what_cannot_be_priced_is_explained(prices, options, said):
    with pytest.raises(so.InputError, match=said):
        ask(so.price, priced(prices, A={"Traits": "loud"}), trials=200, **options)


def test_a_fair_prices_interval_covers_the_luck_of_the_fitted_line():
    # The anchors are close, so the slope that prices G is far less sure than G's own rating.
    asked = {"anchor": {"C": 100, "D": 150}}
    truth = column(ask(so.price, priced({}), trials=20_000, seed=99, **asked), "fair_price")["G"]
    runs = [ask(so.price, priced({}), trials=300, seed=seed, **asked) for seed in range(12)]
    ends = [[column(run, f"fair_price_{end}")["G"] for end in ("lo", "hi")] for run in runs]
    assert sum(low <= truth <= high for low, high in ends) >= 11
