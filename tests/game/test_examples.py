"""The shipped games, against figures that were worked out apart from Shootout."""

import re
from collections import defaultdict
from functools import cache
from pathlib import Path

import icepool
import pytest
from icepool import d
from pytest import approx
from scipy.stats import binomtest

import plainly
import shootout as so
from game.playing import chances, example, stats

TRIALS = 40_000
# Each is the game, its options, and its chances and means.
ATTACKS = {
    "toughness 5": (
        "exploding",
        {},
        {"hit": 0.8125, "harm": 0.713605967, "down": 0.035826939},
        {"wounds": 0.720717414},
    ),
    "toughness 6": (
        "exploding",
        {"armour": "default armour"},
        {"hit": 0.8125, "harm": 0.643872171, "down": 0.028386697},
        {"wounds": 0.597785595},
    ),
    "no armour": (
        "pools",
        {},
        {"hit": 0.638700786, "harm": 0.638700786, "down": 0.200443121},
        {"physical stun_damage": 5.650723593},
    ),
    "armour 11": (
        "pools",
        {"armour": "default armour"},
        {"hit": 0.638700786, "harm": 0.630284965, "down": 0.011612427},
        {"physical stun_damage": 3.311509389},
    ),
    "per hit": ("pools", {"given_hit": True}, {"down": 0.200443121 / 0.638700786}, {}),
    "one attack": (
        "d20",
        {},
        {"hit": 0.7975, "down": 0.109922813, "kill": 0, "fatal": 0.044504999},
        {},
    ),
    "two attacks": (
        "d20",
        {"set": stats("d20", attacks=2)},
        {"hit": 0.95899375, "down": 0.676307927, "kill": 0.050348212, "fatal": 0.317318165},
        {},
    ),
    "3 attacks": (
        "wargame",
        {"shooter": "civilian", "set": {"civilian.wargame.models": 1}},
        {"harm": 0.660616842},
        {"slain": 0.257157133},
    ),
    "15 attacks": ("wargame", {}, {"harm": 0.995497524}, {"slain": 2.179218113}),
}
SLAIN = {
    "3 attacks": [0.749346, 0.244160952, 0.006482963, 0.000010085, 0, 0],
    "15 attacks": [0.031696636, 0.224273156, 0.388063283, 0.259687662, 0.081640907, 0.014638355],
}


@cache
def attacked(case, exact):
    game, options, _, _ = ATTACKS[case]
    how = {"exact": True} if exact else {"trials": TRIALS, "seed": 3}
    return so.compare(system=example(game), **{"armour": "none"} | options | how)


def moment(result, measure, power=1):
    return sum(value**power * chance for value, chance in chances(result, measure).items())


def assert_likely(share, chance):
    assert binomtest(round(share * TRIALS), TRIALS, chance).pvalue > 1e-4


@pytest.mark.parametrize("game", ["exploding", "pools", "d20", "wargame", "tunnels"])
def test_a_game_takes_at_most_forty_lines(game):
    assert len(Path(example(game)).read_text("utf-8").splitlines()) <= 40


@pytest.mark.parametrize("case", ATTACKS)
def test_an_exact_attack(case):
    result, (_, _, events, means) = attacked(case, True), ATTACKS[case]
    found = {event: result.frame[f"p_{event}"].item() for event in events}
    found |= {names: sum(moment(result, each) for each in names.split()) for names in means}
    assert found == approx(events | means, abs=1e-9)


@pytest.mark.parametrize("case", ATTACKS)
def test_a_simulated_attack(case):
    result, (_, _, events, means) = attacked(case, False), ATTACKS[case]
    for event, chance in events.items():
        assert_likely(result.frame[f"p_{event}"].item(), chance)
    for names, mean in means.items():
        # One attack fills one track at most, so their squares add too.
        found, square = (sum(moment(result, each, n) for each in names.split()) for n in (1, 2))
        assert found == approx(mean, abs=4 * ((square - found**2) / TRIALS) ** 0.5)


@pytest.mark.parametrize("case", SLAIN)
def test_how_many_models_are_slain(case):
    exact, simulated = (chances(attacked(case, each), "slain") for each in (True, False))
    assert [exact.get(n, 0) for n in range(6)] == approx(SLAIN[case], abs=1e-9)
    for slain, chance in enumerate(SLAIN[case]):
        assert_likely(simulated.get(slain, 0), chance)


# Each model gives the target's next states, as a die. DOWN ends the fight.
DOWN = (-1, -1)


def exploding(wounds, shaken):
    ace = d(6).explode(depth=15)
    skill = icepool.highest(d(8).explode(depth=2), ace).map(lambda total: min(total // 4, 2))
    spirit = icepool.highest(ace, ace)

    def hurt(damage):
        now = (wounds + max((damage - 5) // 4, shaken), 1) if damage >= 5 else (wounds, shaken)
        return DOWN if now[0] >= 4 else now

    def recovering(state):
        if state == DOWN or not state[1]:
            return state
        return (spirit - state[0] >= 4).if_else((state[0], 0), state)

    hit = skill.map(lambda steps: ((steps + 1) @ ace).map(hurt) if steps else (wounds, shaken))
    return hit.map(recovering, star=False)


def pools(physical, stun):
    """In armour 11."""
    score = (d(6) >= 5).if_else(1, 0)

    def hurt(net, soaked):
        damage = max(8 + net - soaked, 0) if net > 0 else 0
        now = (physical, stun + damage) if 8 + net < 11 else (physical + damage, stun)
        return DOWN if max(now) >= 10 else now

    net = icepool.lowest(12 @ score, 5) - (8 - physical // 3 - stun // 3) @ score
    return icepool.map(hurt, net, 15 @ score)


def d20(lost, _):
    dice = 2 @ d(6).reroll([1, 2], depth=1) + d(8)
    natural = d(20).highest(2, 1)
    damage = natural.map(lambda n: 2 @ dice + 3 if n == 20 else dice + 3 if n >= 10 else 0)
    return damage.map(lambda more: DOWN if lost + more >= 22 else (lost + more, 0))


def wargame(unsaved, _):
    """Two failed saves slay a model."""
    hits = d(6).reroll([1], depth=1).map({1: 0, 2: 0, 3: 1, 4: 1, 5: 1, 6: 2})
    through = 15 @ (hits @ ((d(6) >= 3) & (d(6) < 4)).if_else(1, 0))
    return through.map(lambda more: DOWN if unsaved + more >= 10 else (unsaved + more, 0))


def ended_by_attack(model, most):
    moves = cache(lambda state: model(*state))
    standing = {(0, 0): 1.0}
    for attack in range(1, most + 1):
        after = defaultdict(float)
        for state, chance in standing.items():
            die = moves(state)
            for onward, ways in die.items():
                after[onward] += chance * (ways / die.denominator())
        yield attack, after.pop(DOWN, 0)
        standing = after


@pytest.mark.parametrize("model", [exploding, pools, d20, wargame])
def test_a_fight_lasts_as_long_as_icepool_says(model):
    armour = "default armour" if model is pools else "none"
    options = {"system": example(model.__name__), "armour": armour}
    expected = dict(ended_by_attack(model, 8))
    exact = chances(plainly.fight(exact=True, **options), "attacks")
    simulated = chances(plainly.fight(trials=TRIALS, seed=3, **options), "attacks")
    assert {attack: exact.get(attack, 0) for attack in expected} == approx(expected, abs=1e-9)
    for attack, chance in expected.items():
        assert_likely(simulated.get(attack, 0), chance)


TWO_FOES = {"system": example("d20"), "sides": "1v2", "surprise": "shooter", "max_seconds": 1}


@pytest.mark.parametrize(("damage", "foes"), [(18, 1), (19, 2)])
def test_a_second_attack_goes_to_another_foe_once_the_first_is_down(damage, foes):
    saves = [10] * 3 * (foes - 1)
    dice = [15, damage, 1, *saves]
    played = plainly.explain("duel", set=stats("d20", attacks=2), dice=dice, **TWO_FOES)
    first, second = re.findall(r"shooter attacks (.*),", str(played))
    assert len({first, second}) == foes


def test_two_deadly_attacks_slay_two_foes():
    duel = plainly.duel(set=stats("d20", attacks=2, extra_damage=50), trials=TRIALS, **TWO_FOES)
    slain = chances(duel, "target_casualties")
    assert_likely(slain[2], 0.7975**2)
    assert_likely(slain[0], 0.2025**2)
