"""Lead & Chrome away from the fight, against icepool."""

from collections import Counter
from dataclasses import astuple
from functools import cache

import icepool
import pytest
from icepool import d4, d8, d10, d20
from pytest import approx
from scipy.stats import chisquare

from shootout import InputError
from shootout.systems.leadchrome.calculators import characters, checks, injuries, sanity
from shootout.systems.leadchrome.calculators.characters import Character, generate, rolled_odds
from systems.playing import exact, stats_of

STAT = 2 @ d4 + 1


def by_total(die):
    return approx({total: float(die.probability(total)) for total in die})


@cache
def thousands(*favour):
    return generate(2000, favour=favour)


def test_what_rolled_stats_would_cost():
    assert characters.points_odds().by_total == by_total(8 @ STAT + 1)


@pytest.mark.parametrize(
    ("stat", "favour", "twin"),
    [
        ("nerve", (), STAT + (d8 == 1)),
        ("size", (), (2 @ STAT + (d8 <= 2) + 1) // 2),
        ("sanity", (), 2 @ STAT + (d8 <= 2)),
        ("nerve", "nerve", STAT.highest(8, 1) + 1),
        ("Charm", "nerve agility geniality", STAT.pool(8)[-3]),
        ("reflexes", "agility coordination", (STAT.highest(8, 2) + 2) // 2),
    ],
)
def test_exact_odds_of_a_rolled_stat(stat, favour, twin):
    assert rolled_odds(stat, favour).by_total == by_total(twin)


@pytest.mark.parametrize("favour", [(), ("agility", "nerve")])
@pytest.mark.parametrize("stat", [*characters.PRIMARY, *characters.DERIVED])
def test_rolled_characters_follow_the_exact_odds(stat, favour):
    people = thousands(*favour)
    seen = Counter(getattr(each, stat) for each in people)
    expected = {n: p * len(people) for n, p in rolled_odds(stat, favour).by_total.items()}
    assert set(seen) <= set(expected)
    assert chisquare([seen[n] for n in expected], list(expected.values())).pvalue > 0.0005


@pytest.mark.parametrize("points", [24, 50, 73])
def test_point_buy_spends_every_point_legally(points):
    people = generate(50, points=points)
    assert {characters.points_left(each, points) for each in people} == {0}
    assert (len(set(people)) > 1) == (points > 24)


def test_point_buy_fills_favoured_stats_in_turn():
    (built,) = generate(points=40, favour="nerve Know-How agility")
    assert astuple(built) == (3, 3, 6, 3, 3, 9, 3, 10)


def test_a_seed_gives_the_same_characters_however_many_are_made():
    assert generate(5, seed=3) == generate(9, seed=3)[:5] != generate(5, seed=4)


def test_a_character_fights_with_its_derived_stats():
    hero = Character(strength=9, toughness=6, agility=4, coordination=7, geniality=9)
    stats = stats_of("leadchrome", target=hero.fighter("hero", skill=5))["value"]
    assert (hero.size, hero.reflexes, hero.looks, hero.sanity) == (8, 6, 7, 15)
    assert list(stats[["size", "reflexes", "skill"]]) == [8, 6, 5]


@pytest.mark.parametrize(("dice", "pool", "easier"), [("2d10", 2 @ d10, 0), ("1d10", d10, 5)])
def test_tasks(dice, pool, easier):
    least, most = pool.min_outcome(), pool.max_outcome()
    natural = pool.map({least: -999, most: most + d10.explode(depth=8)})
    for difficulty in range(0, 65):
        for twin, naturals in ((natural, True), (pool, False)):
            chance = checks.task_chance(6, 4, difficulty, -1, dice=dice, naturals=naturals)
            assert chance == approx(float(twin.probability(">=", difficulty - easier - 9)))
    assert checks.natural_chance(dice) == approx(float(pool.probability(least)))


def test_a_task_is_the_attack_roll():
    attack = exact("leadchrome", weapon="9mm", range_m=20, light="dim").frame["p_hit"][0]
    assert checks.task_chance(6, 3, "Difficult", -2) == approx(attack)


def test_stat_checks_have_no_automatic_result():
    chances = [checks.stat_check_chance(6, modifier) for modifier in (-9, -3, 0, 5)]
    assert chances == approx([0, 0.3, 0.6, 1])


def test_face_offs_take_three_tries_unless_fumbled():
    def within_three(wins):
        one = icepool.map(lambda mine, theirs: 0 if mine == 1 else 1 + wins(mine, theirs), d10, d10)
        tries = icepool.Die([1]).map({1: one}, repeat=3)
        return approx(float(tries.probability(2)))

    assert checks.intimidate_chance(7, 1, 6, 3) == within_three(lambda a, b: a + 8 > b + 9)
    assert checks.strike_first_chance(4, 6, 3) == within_three(lambda a, _: a + 4 > 9)


@pytest.mark.parametrize(("start", "modifier", "twice"), [(12, 0, 0), (7, -3, 1), (20, 0, 0)])
def test_sanity_loss(start, modifier, twice):
    def check(left, face):
        return left if face <= left + modifier else max(left - 1 - twice, 0)

    left = icepool.Die([start]).map(check, d20, repeat=10)
    loss = sanity.sanity_loss(start, 10, modifier, twice=bool(twice))
    assert loss.by_total == by_total(start - left)


@pytest.mark.parametrize(
    ("gives_up", "left"), [("higher", (3, 4)), ("nerve", (7, 0)), ("geniality", (3, 4))]
)
def test_lost_sanity_takes_a_stat_with_it(gives_up, left):
    after = sanity.shaken(Character(geniality=8, nerve=4), 5, gives_up)
    assert (after.geniality, after.nerve, after.sanity) == (*left, 7)


def test_injuries():
    gaits = [injuries.metres_a_round(6, gait) for gait in ("run", "crutches", "hop", "crawl")]
    assert gaits == approx([18, 3, 2, 1.2])
    wounds = [("stunned", 1), ("crippling wound", 1), ("stunned", 2)]
    assert [injuries.standing_chance(6, 3, *each) for each in wounds] == approx([0.55, 0.15, 0])
    assert injuries.climbing_chance(6, 6) == approx(0.55)
    assert injuries.flesh_wound_penalties("left foot", 2) == {"agility": -2, "strength": -2}


@pytest.mark.parametrize(
    ("wound", "location", "medicine", "first_aid"),
    [
        ("flesh wound", "skull", "easy", "average"),
        ("mortal wound", "chest", "difficult", "very difficult"),
        ("death/amputation", "abdomen", "very difficult", "nearly impossible"),
        ("death/amputation", "left forearm", "difficult", "very difficult"),
        ("death/amputation", "right hand", "average", "difficult"),
    ],
)
def test_treatment(wound, location, medicine, first_aid):
    for care, difficulty in (("medicine", medicine), ("first aid", first_aid)):
        chance = injuries.treatment_chance(7, 4, wound, location, care)
        assert chance == checks.task_chance(7, 4, difficulty)


@pytest.mark.parametrize(
    ("call", "fault"),
    [
        (lambda: Character(strength=2), "strength: 2 is too small"),
        (lambda: Character(nerve=6.5), "nerve: 6.5 is not a whole number"),
        (lambda: Character(nerve=10, agility=10), "Only one stat may be 10"),
        (lambda: characters.points_left(Character(), 47), "cost 48 points"),
        (lambda: characters.points_left(Character(nerve=2)), "nerve: 2 is too small"),
        (lambda: generate(points=74), "24 to 73"),
        (lambda: generate(favour="nerv"), "Did you mean 'nerve'"),
        (lambda: generate(favour="charm geniality"), "favoured twice"),
        (lambda: checks.task_chance(6, 11), "skill: 11 is too large"),
        (lambda: checks.task_chance(6, 3, "hard"), "difficulty: 'hard'"),
        (lambda: checks.task_chance(6, 3, dice="3d6"), "'2d10' or '1d10'"),
        (lambda: sanity.sanity_loss(21), "sanity: 21 is too large"),
        (lambda: sanity.shaken(Character(), 13), "failures: 13 is too large"),
        (lambda: injuries.flesh_wound_penalties("chest"), "lists no skills"),
        (lambda: injuries.treatment_chance(6, 3, "death/amputation", "heart"), "kills at once"),
    ],
)
def test_bad_input(call, fault):
    with pytest.raises(InputError, match=fault):
        call()
