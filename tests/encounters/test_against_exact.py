"""Small nights in the example d20 game, beside a Markov chain that shares no code with them."""

from math import inf

import pytest
from scipy.stats import binomtest

import d20
import shootout as so
from encounters.nights import played
from twins import nights as twin
from twins.nights import Fighter

TRIALS, ROUNDS = 50_000, 4
GEAR = [
    *(so.Weapon(name=f"d{die}", stats={"d20": {"die": die}}) for die in (1, 2, 3, 4)),
    *(so.Fighter(name=f"hp{n}", stats={"d20": {"hit_points": n}}) for n in range(1, 7)),
]
HERO, MOOK = Fighter(5, 3), Fighter(2, 1, metres=10)
# The party and its gangs. Each side is listed in the order of its names.
NIGHTS = {
    "one against two": ([HERO], [[MOOK, Fighter(3, 2, metres=20)]]),
    "most dangerous": (
        [HERO._replace(targeting="most dangerous")],
        [[MOOK, Fighter(2, 4, metres=20)]],
    ),
    "two against two": (
        [Fighter(2, 2), Fighter(2, 1, metres=5, targeting="random")],
        [[MOOK, MOOK._replace(targeting="random")]],
    ),
    "weakest": ([Fighter(1, 1, targeting="weakest")] * 2, [[MOOK] * 2]),
    "late arrival": ([HERO], [[MOOK, Fighter(2, 2, metres=5, arrives=3)]]),
    "sidearm": ([HERO._replace(die=4, ammunition=1, sidearm=2)], [[MOOK._replace(hit_points=4)]]),
    "two fights": ([Fighter(3, 4, ammunition=2, sidearm=2)], [[MOOK], [Fighter(3, 2, metres=10)]]),
}


def side(fighters, distance):
    return [
        {
            "who": f"hp{each.hit_points}, d{each.die}",
            "name": f"{distance} {place}",
            distance: each.metres,
            "targeting": each.targeting,
            "arrives": each.arrives,
        }
        | ({"ammunition": each.ammunition} if each.ammunition < inf else {})
        | ({"sidearm": f"d{each.sidearm}"} if each.sidearm else {})
        for place, each in enumerate(fighters)
    ]


def least_p_value(party, gangs, model, **options):
    fights = [{"foes": side(gang, "range_m")} for gang in gangs]
    options |= {"system": d20.SYSTEM, "catalogue": GEAR, "max_seconds": 6 * ROUNDS}
    document = {"party": side(party, "behind_m"), "fight": fights}
    result = played(document, TRIALS, fight=len(gangs), **options)
    p_values = []
    for measure, chances in model.items():
        assert sum(chances.values()) == pytest.approx(1)
        counts = dict(result.rows(measure)[["value", "count"]].to_numpy().tolist())
        p_values += [
            binomtest(counts.get(value, 0), TRIALS, min(chances[value], 1)).pvalue
            for value in {*counts, *chances}
        ]
    return min(p_values)


@pytest.mark.parametrize("name", NIGHTS)
def test_every_chance_is_the_models(name):
    party, gangs = NIGHTS[name]
    assert least_p_value(party, gangs, twin.night(party, gangs, ROUNDS)) > 1e-4


@pytest.mark.parametrize(
    ("name", "field"),
    [("one against two", "hit_points"), ("sidearm", "ammunition"), ("two fights", "ammunition")],
)
def test_a_character_who_is_one_off_is_caught(name, field):
    (hero,), gangs = NIGHTS[name]
    wrong = hero._replace(**{field: getattr(hero, field) + 1})
    assert least_p_value([hero], gangs, twin.night([wrong], gangs, ROUNDS)) < 1e-12


def test_an_arrival_or_a_draw_that_is_one_off_is_caught():
    party, ((first, late),) = NIGHTS["late arrival"]
    model = twin.night(party, [[first, late._replace(arrives=2)]], ROUNDS)
    assert least_p_value(party, [[first, late]], model) < 1e-12
    party, gangs = NIGHTS["sidearm"]
    assert least_p_value(party, gangs, twin.night(party, gangs, ROUNDS), draw_actions=2) < 1e-12
