"""Lead & Chrome."""

import math
from fractions import Fraction
from functools import cache
from typing import NamedTuple

import icepool
from icepool import Die, d6, d10

from twins import within


class Wound(NamedTuple):
    """`tier` is the wound total divided by 4, from 0 to 6, and `lethal` says how to read it."""

    harm: bool
    stun: bool
    down: bool
    kill: bool
    fatal: bool
    disable: bool
    tier: int
    lethal: bool


STOPPED = Wound(False, False, False, False, False, False, tier=-1, lethal=False)

LETHAL_RESULTS = ("SC", "FW", "CW", "MW", "DA", "DA", "DA")
NON_LETHAL_RESULTS = ("SG", "BR", "ST", "KO", "CW", "MW", "DA")

LOWER_ARM = Die({"forearm": 4, "hand": 2})
LOCATIONS = Die(
    ["skull", "face", "chest", "chest", "heart", "abdomen", "abdomen", "abdomen"]
    + 2 * ["upper arm", LOWER_ARM]
    + 2 * ["upper leg", "upper leg", "lower leg", "foot"]
)
REGION_OF = {
    "skull": "head",
    "face": "face",
    "chest": "torso",
    "heart": "torso",
    "abdomen": "torso",
    "upper arm": "arms",
    "forearm": "arms",
    "hand": "arms",
    "upper leg": "legs",
    "lower leg": "legs",
    "foot": "legs",
}
# To the wound roll: for most weapons, and for cutting ones.
LOCATION_MODIFIERS = {
    "skull": (5, 5),
    "face": (2, 2),
    "chest": (2, 2),
    "heart": (5, 5),
    "abdomen": (1, 1),
    "upper arm": (-2, -1),
    "forearm": (-1, 0),
    "hand": (-1, 1),
    "upper leg": (-2, -1),
    "lower leg": (-1, 0),
    "foot": (-1, 1),
}
BLOCKS = {"torso": 2, "legs": 2, "head": 1, "arms": 1}
FRACTIONAL_ROWS = {Fraction(1, 2): 0, Fraction(1, 3): -1, Fraction(1, 6): -2}


def hit_chance(bonus: int, difficulty: int) -> Fraction:
    """The chance of a Task, where `bonus` is stat + skill + modifiers."""
    needed = difficulty - bonus
    # Any run of 10s that this depth cuts short has already succeeded, so the chance is exact.
    extra = d10.explode(depth=max(0, needed // 10))

    def succeeds(roll):
        if roll == 2:
            return False
        return (roll + extra if roll == 20 else roll) >= needed

    return (2 @ d10).map(succeeds).probability(True)


def table_row(dc) -> int:
    """Whole numbers are their own rows, so 0, -1 and -2 also stand for DC 1/2, 1/3 and 1/6."""
    return int(dc) if dc == int(dc) else FRACTIONAL_ROWS[Fraction(dc).limit_denominator(6)]


def size_modifier(size: int) -> int:
    if size >= 10:
        return 3 - math.ceil(size / 2)
    return {1: 3, 2: 2, 3: 1, 4: 1, 5: 0, 6: 0, 7: 0, 8: -1, 9: -1}[size]


@cache
def bleeds_to_death(toughness: int, penalty: int = 0) -> Die:
    """Whether an untreated Mortal Wound kills before it staunches."""

    def check(roll):
        if roll == 1:
            return False
        if roll + penalty > toughness:
            return True
        return bleeds_to_death(toughness, penalty + 1)

    return d10.map(check).simplify()


def detailed_effects(result, lethal, place, nerve_roll, nerve) -> set[str]:
    limb = REGION_OF[place] in ("arms", "legs")
    if result in ("SC", "SG"):
        return set()
    if result == "BR":
        return {"harm"}
    if result == "ST":
        return {"harm", "stun"} if place in ("skull", "face") else {"harm"}
    if result == "KO":
        return {"harm", "disable"} if limb else {"harm", "down"}
    if result == "FW":
        return {"harm", "stun"} if nerve_roll - 3 > nerve else {"harm"}
    if result == "DA" and place in ("skull", "face", "chest", "heart"):
        return {"harm", "kill"}

    effects = {"harm", "disable"}
    # A non-lethal result this bad is worse than Knocked Out, and so does at least as much.
    if place == "skull" or (not lethal and not limb):
        effects.add("down")
    if result == "CW":
        if nerve_roll > nerve:
            effects.add("stun")
    else:
        effects.add("dying")
        if nerve_roll > nerve - 3:
            effects.add("down")
    return effects


def quick_effects(result, nerve_roll, nerve) -> set[str]:
    effects = {
        "SC": set(),
        "SG": set(),
        "BR": {"harm"},
        "ST": {"harm", "stun"},
        "KO": {"harm", "down"},
        "FW": {"harm"},
        "CW": {"harm", "disable"},
        "MW": {"harm", "disable", "dying"},
        "DA": {"harm", "kill"},
    }[result]
    morale = {"FW": nerve, "CW": nerve - 3, "MW": nerve - 3}
    if result in morale and nerve_roll > morale[result]:
        effects.add("down")
    return effects


def super_simple_effects(result) -> set[str]:
    return {
        "KO": {"harm", "down"},
        "CW": {"harm", "down"},
        "MW": {"harm", "down", "fatal"},
        "DA": {"harm", "kill"},
    }.get(result, set())


def one_hit(
    *,
    pen: int,
    dc,
    av: int = 0,
    size: int = 6,
    nerve: int = 6,
    toughness: int = 6,
    cutting: bool = False,
    lethal: bool = True,
    mode: str = "detailed",
    covers=(),
    location: str | None = None,
) -> Die:
    """A die of `Wound`s.

    The quick modes have no hit locations, so there `location` only settles whether armour is hit.
    """
    if mode not in ("detailed", "quick", "super-simple"):
        raise ValueError(f"unknown mode {mode!r}")
    row = table_row(dc)

    def wound_roll(modified_row, lethal, place=None):
        def read(roll, nerve_roll, bleeds_out):
            tier = min(max((modified_row + size_modifier(size) + roll) // 4, 0), 6)
            result = (LETHAL_RESULTS if lethal else NON_LETHAL_RESULTS)[tier]
            if mode == "detailed":
                effects = detailed_effects(result, lethal, place, nerve_roll, nerve)
            elif mode == "quick":
                effects = quick_effects(result, nerve_roll, nerve)
            else:
                effects = super_simple_effects(result)
            kill = "kill" in effects
            down = kill or "down" in effects
            return Wound(
                harm="harm" in effects,
                stun=down or "stun" in effects,
                down=down,
                kill=kill,
                fatal=kill or "fatal" in effects or ("dying" in effects and bleeds_out),
                disable=down or "disable" in effects,
                tier=tier,
                lethal=lethal,
            )

        return icepool.map(read, d10, d10, bleeds_to_death(toughness))

    def detailed_hit(place):
        armour = av if REGION_OF[place] in covers else 0
        if lethal and pen >= armour:
            low_penetration = -4 if pen == armour and armour > 0 else 0
            modifier = LOCATION_MODIFIERS[place][cutting] + low_penetration
            return wound_roll(row + modifier, True, place)
        if armour > 0 and row <= armour:
            return STOPPED
        if place == "heart":
            place = "chest"
        return wound_roll(row - armour + LOCATION_MODIFIERS[place][cutting], False, place)

    def quick_hit(strikes_armour):
        if not strikes_armour or av == 0:
            return wound_roll(row, lethal)
        if not lethal or pen < av:
            return STOPPED
        return wound_roll(row - 5 if pen == av else row, True)

    if mode == "detailed":
        return within(LOCATIONS, REGION_OF, location).map(detailed_hit)
    if location is not None:
        return Die([location in covers]).map(quick_hit)
    blocks = sum(count for region, count in BLOCKS.items() if region in covers)
    return (d6 >= 7 - blocks).map(quick_hit)
