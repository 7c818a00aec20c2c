"""The exact engine against the icepool twins, on seeded random stats."""

import math
from collections import Counter
from random import Random

import pytest
from pytest import approx

import twins
from systems.playing import armour, chances, fighter, per_hit, weapon
from twins import asmrb, dkon, leadchrome

LETHAL = "scratch", "flesh wound", "crippling wound", "mortal wound", *["death/amputation"] * 3
NON_LETHAL = "stinging", "bruised", "stunned", "knocked out", *LETHAL[2:5]


def marginal(wounds, read):
    found = Counter()
    for wound, ways in wounds.items():
        found[read(wound)] += ways / wounds.denominator()
    return {value: p for value, p in found.items() if p}


def assert_same_events(result, wounds):
    found = {event: result.frame[f"p_{event}"][0] for event in twins.EVENTS}
    assert found == approx({e: float(twins.chance(wounds, e)) for e in twins.EVENTS}, abs=1e-9)


def placed(random, regions=twins.REGIONS):
    """What the armour covers, and sometimes a region for the hit."""
    covers = tuple(random.sample(twins.REGIONS, random.randint(1, 6)))
    return covers, random.choice(regions) if random.random() < 0.3 else None


@pytest.mark.parametrize("normal", [False, True])
@pytest.mark.parametrize("seed", range(25))
def test_asmrb(seed, normal):
    random = Random(2 * seed + normal)
    pick = random.randint
    gun = {"dc": pick(2, 6) if normal else pick(0, 13), "normal": normal, "piercing": pick(-2, 4)}
    gun |= {"speed_class": pick(0, 2), "stun_mod": pick(-2, 3)}
    person = {"con": pick(5, 20), "body": pick(3, 16), "stun": pick(8, 45), "pd": pick(0, 3)}
    person |= {"damage_ignorance": max(pick(-2, 2), 0), "pain_resistance": pick(0, 3) == 0}
    defence, armour_class = pick(0, 4 if normal else 16), pick(0, 2)
    covers, location = placed(random)

    result = per_hit(
        "asmrb",
        weapon=weapon("asmrb", **gun),
        armour=armour("asmrb", covers=covers, defence=defence, speed_class=armour_class),
        target=fighter("asmrb", **person),
        location=location,
    )
    worn = {"defence": defence, "armour_class": armour_class, "covers": covers}
    wounds = asmrb.one_hit(**gun, **person, **worn, location=location)
    assert_same_events(result, wounds)
    assert chances(result, "body") == approx(marginal(wounds, lambda wound: wound.body))
    assert chances(result, "stun") == approx(marginal(wounds, lambda wound: wound.stun_taken))


@pytest.mark.parametrize("holds", ["roll", "body"])
def test_rigid_armour_has_not_held_when_a_limb_halves_the_last_point_of_body(holds):
    gun, worn = {"dc": 6, "normal": True, "speed_class": 1}, {"defence": 3, "covers": ("legs",)}
    result = per_hit(
        "asmrb",
        weapon=weapon("asmrb", **gun),
        armour=armour("asmrb", speed_class=1, **worn),
        rule={"asmrb.rigid_armour_holds": holds},
    )
    stun = marginal(asmrb.one_hit(**gun, **worn, armour_class=1), lambda wound: wound.stun_taken)
    assert (chances(result, "stun") == approx(stun)) == (holds == "roll")


@pytest.mark.parametrize("mode", ["detailed", "quick", "super-simple"])
@pytest.mark.parametrize("seed", range(16))
def test_leadchrome(seed, mode):
    random = Random(f"{mode} {seed}")
    pick = random.randint
    gun = {"pen": pick(0, 4), "dc": random.choice([1 / 6, 1 / 3, 1 / 2, *range(1, 16)])}
    gun |= {"cutting": pick(0, 1) == 0, "lethal": pick(0, 3) > 0}
    person = {"size": pick(1, 13), "nerve": pick(1, 10), "toughness": pick(1, 10)}
    av = pick(0, 4)
    covers, location = placed(random, ("head", "face", "torso", "arms", "legs"))
    location = location if mode == "detailed" else None

    result = per_hit(
        "leadchrome",
        weapon=weapon("leadchrome", **gun),
        armour=armour("leadchrome", covers=covers, av=av),
        target=fighter("leadchrome", **person),
        location=location,
        rule={"leadchrome.mode": mode},
    )
    wounds = leadchrome.one_hit(**gun, **person, av=av, mode=mode, covers=covers, location=location)
    assert_same_events(result, wounds)

    def name(wound):
        return "none" if wound.tier < 0 else (LETHAL if wound.lethal else NON_LETHAL)[wound.tier]

    assert chances(result, "wound", "label") == approx(marginal(wounds, name))


@pytest.mark.parametrize("seed", range(30))
def test_dkon(seed):
    random = Random(seed)
    e_factor, blood_points = random.randint(1, random.choice([15, 50])), random.randint(10, 170)
    armor_class, melee = random.randint(0, 14), random.random() < 0.2
    neck = random.choice(["limb", "head"])
    covers, location = placed(random, ("head", "face", "torso", "arms", "legs"))

    result = per_hit(
        "dkon",
        weapon=weapon("dkon", kind="melee" if melee else "rifle", e_factor=e_factor),
        armour=armour("dkon", covers=covers, projectile=armor_class),
        target=fighter("dkon", blood_points=blood_points),
        location=location,
        rule={"dkon.neck": neck},
    )
    wounds = dkon.one_hit(
        e_factor=e_factor,
        armour=math.inf if melee else armor_class,
        blood_points=blood_points,
        neck_as_head=neck == "head",
        covers=covers,
        location=location,
    )
    assert_same_events(result, wounds)
    assert chances(result, "dp") == approx(marginal(wounds, lambda wound: wound.dp))
    assert chances(result, "blood_loss") == approx(marginal(wounds, lambda wound: wound.blood_loss))
