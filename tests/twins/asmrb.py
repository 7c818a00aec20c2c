"""ASMRB House Rules, on Hero System."""

import math
from fractions import Fraction
from typing import NamedTuple

import icepool
from icepool import Die, d3, d6

from twins import within

HALF = Fraction(1, 2)


class Wound(NamedTuple):
    harm: bool
    stun: bool
    down: bool
    kill: bool
    fatal: bool
    disable: bool
    body: int
    stun_taken: int


class Location(NamedTuple):
    region: str
    stun_x: int
    normal_stun_x: Fraction | int
    body_x: Fraction | int


LOCATIONS = {
    3: Location("face", 5, 2, 2),
    4: Location("head", 5, 2, 2),
    5: Location("head", 5, 2, 2),
    6: Location("arms", 1, HALF, HALF),  # hand
    7: Location("arms", 2, HALF, HALF),
    8: Location("arms", 2, HALF, HALF),
    9: Location("torso", 3, 1, 1),  # shoulder
    10: Location("torso", 3, 1, 1),  # chest
    11: Location("torso", 3, 1, 1),
    12: Location("torso", 4, 3 * HALF, 1),  # stomach
    13: Location("groin", 4, 3 * HALF, 2),  # vitals
    14: Location("legs", 2, 1, 1),  # thigh
    15: Location("legs", 2, HALF, HALF),
    16: Location("legs", 2, HALF, HALF),
    17: Location("legs", 1, HALF, HALF),  # foot
    18: Location("legs", 1, HALF, HALF),
}
REGION_OF = {roll: place.region for roll, place in LOCATIONS.items()}
MORTALITY_LOCATIONS = (3, 4, 5, 13)


def hit_chance(ocv: int, dcv: int) -> Fraction:
    hits = (3 @ d6).map(lambda roll: roll == 3 or (roll != 18 and roll <= 11 + ocv - dcv))
    return hits.probability(True)


def killing_damage(dc: int) -> Die:
    """The BODY rolled."""
    dice, remainder = divmod(dc, 3)
    return dice @ d6 + (0, 1, d3)[remainder]


def normal_damage(dc: int, damage_ignorance: int = 0) -> Die:
    """The (BODY, STUN) rolled, both read from the same dice."""

    def read(faces):
        body = sum(0 if face == 1 else 2 if face == 6 else 1 for face in faces)
        return body, sum(sorted(faces, reverse=True)[damage_ignorance:])

    return d6.pool(dc).expand().map(read, star=False)


def reduced_defence(defence: int, armour_class: int, piercing: int, speed_class: int) -> int:
    if defence == 0:
        return 0
    speed_bonus = 3 * (speed_class - armour_class)
    if speed_class > 0:
        speed_bonus = max(0, speed_bonus)
    return max(0, defence - piercing - speed_bonus)


def one_hit(
    *,
    dc: int,
    piercing: int = 0,
    speed_class: int = 0,
    stun_mod: int = 0,
    normal: bool = False,
    defence: int = 0,
    armour_class: int = 0,
    con: int = 10,
    body: int = 10,
    stun: int = 20,
    pd: int = 2,
    damage_ignorance: int = 0,
    pain_resistance: bool = False,
    covers=(),
    location: str | None = None,
) -> Die:
    """A die of `Wound`s. `armour_class` is the armour's Speed Class."""
    rigid = armour_class >= 1

    def worn_at(place):
        return defence if place.region in covers else 0

    def wound(body_taken, stun_taken, fails_mortality=False):
        stun_taken = max(stun_taken, body_taken)
        kill = fails_mortality or body - body_taken <= -body
        down = kill or stun - stun_taken <= 0
        return Wound(
            harm=body_taken > 0 or stun_taken > 0,
            stun=down or stun_taken > con,
            down=down,
            kill=kill,
            fatal=kill or body - body_taken <= 0,
            disable=down or body_taken > body,
            body=body_taken,
            stun_taken=stun_taken,
        )

    def killing_hit(location_roll, rolled):
        place = LOCATIONS[location_roll]
        armour = reduced_defence(worn_at(place), armour_class, piercing, speed_class)
        body_taken = math.floor(max(0, rolled - armour - damage_ignorance) * place.body_x)

        stun_taken = (rolled - damage_ignorance) * max(1, place.stun_x + stun_mod)
        stun_taken -= 2 * armour if rigid and rolled <= armour else armour
        if armour > 0 or pain_resistance:
            stun_taken -= pd

        if location_roll not in MORTALITY_LOCATIONS or body_taken == 0:
            return wound(body_taken, stun_taken)
        survive_on = 21 - (min(body_taken, dc) + stun_mod + place.stun_x) + round(body / 5)
        fails = 3 @ d6 > max(6, survive_on)
        return fails.map(lambda failed: wound(body_taken, stun_taken, failed))

    def normal_hit(location_roll, rolled):
        place = LOCATIONS[location_roll]
        body_rolled, stun_rolled = rolled
        armour = reduced_defence(worn_at(place), armour_class, piercing, speed_class)
        # Piercing wears away armour, never PD. With no armour to raise, negative Piercing
        # raises PD instead.
        own = pd if worn_at(place) else pd + max(0, -piercing)

        body_through = max(0, body_rolled - own - armour - damage_ignorance)
        if rigid and body_through == 0:
            armour *= 2
        stun_through = max(0, stun_rolled - own - armour)
        return wound(
            math.floor(body_through * place.body_x), math.floor(stun_through * place.normal_stun_x)
        )

    locations = within(3 @ d6, REGION_OF, location)
    if dc <= 0:
        return Die([wound(0, 0)])
    if normal:
        return icepool.map(normal_hit, locations, normal_damage(dc, damage_ignorance), star=False)
    return icepool.map(killing_hit, locations, killing_damage(dc), star=False)
