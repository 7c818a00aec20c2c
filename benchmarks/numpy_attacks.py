"""The baseline that the kernels are timed against: one cell per system, in chunked NumPy.

The cell is a snap handgun shot at 10 m: a .44 Magnum against `average` in a kevlar vest, under
the default rulings. Every attack has its own rolls. Each function returns the count of each event,
and its histograms over the hits as further keys such as "body=7".

It is meant to be a fair opponent. Misses are dropped first, rare rolls are made only for the hits
that need them, and arrays are narrow and stay in cache. Masks are multiplied in or `compress`ed,
since `np.where` and boolean indexing are several times slower on random data.
"""

import itertools
import math
from collections import Counter
from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import ArrayLike, NDArray

CHUNK = 1 << 16

Ints = NDArray[np.int16]


def generator(seed: int) -> np.random.Generator:
    """NumPy's fastest generator."""
    return np.random.Generator(np.random.SFC64(seed))


def table(values: ArrayLike) -> Ints:
    return np.asarray(values, dtype=np.int16)


def totals(*sides: int) -> Ints:
    """The total for each way that these dice can fall, so that one draw rolls them all."""
    return table([sum(faces) for faces in itertools.product(*(range(1, n + 1) for n in sides))])


def roll(rng: np.random.Generator, size: int, *sides: int) -> list[Ints]:
    """Independent dice, numbered from 0. They are cut from one draw, as draws cost the most."""
    ways = math.prod(sides)
    draw = rng.integers(ways, size=size, dtype=np.uint16 if ways < 256 else np.uint32)
    dice = []
    for n in sides[:-1]:
        rest = draw // n
        dice.append((draw - rest * n).astype(np.int16))
        draw = rest
    return [*dice, draw.astype(np.int16)]


def hits_by_chunk(rng: np.random.Generator, trials: int, hit_ways: int, ways: int) -> Iterator[int]:
    """Roll every attack, and yield how many of each chunk hit."""
    for start in range(0, trials, CHUNK):
        size = min(CHUNK, trials - start)
        # Raw 32-bit words cost half as much as bounded integers, for a bias under 1e-9.
        attack = rng.bit_generator.random_raw((size + 1) // 2).view(np.uint32)[:size]
        yield int(np.count_nonzero(attack < (hit_ways << 32) // ways))


class Tally:
    """Counts of events, and histograms, over all chunks."""

    def __init__(self, **histogram_sizes: int) -> None:
        self.events = Counter(
            dict.fromkeys(["hit", "harm", "stun", "down", "kill", "fatal", "disable"], 0)
        )
        self.histograms = {name: np.zeros(n, np.int64) for name, n in histogram_sizes.items()}

    def count(self, hits: int, **events: NDArray[np.bool_]) -> None:
        self.events["hit"] += hits
        for name, happened in events.items():
            self.events[name] += int(np.count_nonzero(happened))

    def bin(self, **measures: NDArray[np.integer]) -> None:
        for name, values in measures.items():
            self.histograms[name] += np.bincount(values, minlength=self.histograms[name].size)

    def counts(self) -> dict[str, int]:
        bins = {
            f"{name}={value}": int(count)
            for name, histogram in self.histograms.items()
            for value, count in enumerate(histogram)
            if count
        }
        return {**self.events, **bins}


THREE_D6 = totals(6, 6, 6)
# By the 3d6 location roll, 3 to 18. BODYx is doubled, to keep it whole.
STUN_X = table([5, 5, 5, 1, 2, 2, 3, 3, 3, 4, 4, 2, 2, 2, 1, 1])
TWICE_BODY_X = table([4, 4, 4, 1, 1, 1, 2, 2, 2, 2, 4, 2, 1, 1, 1, 1])


def asmrb(
    trials: int,
    seed: int,
    *,
    ocv: int = 2,  # 3, +1 for a handgun, -2 for range
    dcv: int = 3,
    dc: int = 6,
    piercing: int = 4,
    speed_class: int = 1,
    stun_mod: int = 1,
    defence: int = 14,
    armour_class: int = 0,
    con: int = 10,
    body: int = 10,
    stun: int = 20,
    pd: int = 2,
) -> dict[str, int]:
    """Killing damage against torso armour. Locations are counted by their 3d6 roll."""
    rng = generator(seed)
    hit_on = min(max(11 + ocv - dcv, 3), 17)
    hit_ways = int(np.count_nonzero(np.less_equal(THREE_D6, hit_on)))
    damage = totals(*[6] * (dc // 3), *[3] * (dc % 3 == 2)) + (dc % 3 == 1)
    gap = speed_class - armour_class
    speed_bonus = 3 * gap if gap > 0 or speed_class == 0 else 0
    reduced_def = max(0, defence - piercing - speed_bonus) if defence else 0
    most = int(damage.max())
    tally = Tally(location=19, body=2 * most + 1, stun_taken=max(5 + stun_mod, 2) * most + 1)

    for hits in hits_by_chunk(rng, trials, hit_ways, 216):
        location_dice, damage_dice = roll(rng, hits, 216, damage.size)
        location = THREE_D6.take(location_dice)
        rolled = damage.take(damage_dice)
        row = (location - 3).astype(np.intp)
        multiplier = STUN_X.take(row) + stun_mod
        armour = ((location >= 9) & (location <= 12)) * np.int16(reduced_def)

        body_taken = np.maximum(rolled - armour, 0) * TWICE_BODY_X.take(row) >> 1
        stun_taken = rolled * np.maximum(multiplier, 1) - armour - (armour > 0) * np.int16(pd)
        if armour_class > 0:
            stun_taken -= armour * (rolled <= armour)
        stun_taken = np.maximum(stun_taken, body_taken)

        kill = body_taken >= 2 * body
        vital = np.flatnonzero(((location <= 5) | (location == 13)) & (body_taken > 0))
        survive_on = (
            21 - np.minimum(body_taken.take(vital), dc) - multiplier.take(vital) + round(body / 5)
        )
        (mortality_dice,) = roll(rng, vital.size, 216)
        kill[vital.compress(THREE_D6.take(mortality_dice) > np.maximum(survive_on, 6))] = True

        down = kill | (stun_taken >= stun)
        tally.count(
            hits,
            harm=stun_taken > 0,
            stun=down | (stun_taken > con),
            down=down,
            kill=kill,
            fatal=kill | (body_taken >= body),
            disable=down | (body_taken > body),
        )
        tally.bin(location=location, body=body_taken, stun_taken=stun_taken)
    return tally.counts()


SKULL, FACE, CHEST, HEART, ABDOMEN, UPPER_ARM, FOREARM, HAND, THIGH, SHIN, FOOT = range(11)
# The D20, in thirds, so that the same draw rolls the D6 that parts forearm from hand.
LOCATIONS = table(np.repeat(range(11), [3, 3, 6, 3, 9, 6, 4, 2, 12, 6, 6]))
WOUND_MODIFIERS = table([5, 2, 2, 5, 1, -2, -1, -1, -2, -1, -1])
FLESH_WOUND, CRIPPLING_WOUND, MORTAL_WOUND, DEATH_AMPUTATION = 1, 2, 3, 4


def leadchrome(
    trials: int,
    seed: int,
    *,
    bonus: int = 9,
    difficulty: int = 20,
    pen: int = 5,
    dc: int = 4,
    av: int = 5,
    size_modifier: int = 0,
    nerve: int = 6,
    toughness: int = 6,
) -> dict[str, int]:
    """The detailed rules, for a bullet that gets through torso armour and a Task that 20 meets."""
    if pen < av or difficulty - bonus > 20:
        raise ValueError("the baseline has no stopped bullets and no open-ended Tasks")
    rng = generator(seed)
    hit_ways = int(np.count_nonzero(totals(10, 10) >= max(difficulty - bonus, 3)))
    modifiers = WOUND_MODIFIERS + dc + size_modifier
    if pen == av > 0:
        modifiers[[CHEST, HEART, ABDOMEN]] -= 4
    tally = Tally(location=11, tier=7)

    for hits in hits_by_chunk(rng, trials, hit_ways, 100):
        location_dice, wound_die, nerve_die = roll(rng, hits, LOCATIONS.size, 10, 10)
        location = LOCATIONS.take(location_dice)
        row = location.astype(np.intp)
        tier = ((wound_die + 1 + modifiers.take(row)) >> 2).clip(0, 6)
        harm, crippled, mortal = tier >= FLESH_WOUND, tier >= CRIPPLING_WOUND, tier >= MORTAL_WOUND

        # The Nerve check is at +3, 0 and -3 for the three tiers of wound.
        faints = harm & (nerve_die + 1 > nerve + 3 * (2 - tier.clip(0, MORTAL_WOUND)))
        kill = (tier >= DEATH_AMPUTATION) & (location <= HEART)
        down = kill | (crippled & (location == SKULL)) | (mortal & faints)
        tally.count(
            hits, harm=harm, stun=down | faints, down=down, kill=kill, fatal=kill, disable=crippled
        )
        tally.bin(location=row, tier=tier)

        # The dying differ in nothing but their rolls, so only their number is carried along.
        dying = int(np.count_nonzero(mortal & ~kill))
        penalty = 0
        while dying:
            check = rng.integers(1, 11, size=dying, dtype=np.uint16)
            staunched = int(np.count_nonzero(check == 1))
            dead = int(np.count_nonzero(check > max(toughness - penalty, 1)))
            tally.events["fatal"] += dead
            dying -= staunched + dead
            penalty += 1
    return tally.counts()


HEAD, NECK, ARM, LEG, ZONE_4, ZONE_3, ZONE_2, ZONE_1 = range(8)
AREAS = table(np.repeat(range(8), [5, 1, 16, 40, 9, 9, 10, 10]))


def death_percent(area: int, dp: int) -> int:
    if dp == 0 or area in (NECK, ARM, LEG):
        return 0
    if area == HEAD:
        return 10 if dp == 1 else 75 if dp <= 5 else 90
    torso = [(10, 30, 40), (20, 40, 50), (40, 70, 80), (60, 90, 99)]
    return torso[area - ZONE_4][(dp >= 16) + (dp >= 35)]


def dkon(
    trials: int,
    seed: int,
    *,
    hit_percent: int = 50,
    e_factor: int = 13,
    armour: int = 14,
    blood_points: int = 165,
) -> dict[str, int]:
    """A bullet against torso armour. Blood loss is the untreated total, and 0 for the dead."""
    rng = generator(seed)
    torso_dp = max(0, e_factor - armour)
    death_percents = table(
        [death_percent(area, torso_dp if area >= ZONE_4 else e_factor) for area in range(8)]
    )
    tally = Tally(location=8, dp=e_factor + 1, blood_loss=5 * e_factor + 1)

    for hits in hits_by_chunk(rng, trials, hit_percent, 100):
        location_die, death_die, sever_die, vessel_die, head_die, shock_die = roll(
            rng, hits, 100, 100, 4, 6, 20, 6
        )
        area = AREAS.take(location_die)
        row = area.astype(np.intp)
        head, torso = area == HEAD, area >= ZONE_4
        limb = ~(head | torso)
        dp = e_factor - torso * np.int16(e_factor - torso_dp)
        harm = dp > 0

        severed = sever_die == 0
        amputated = limb & severed & (dp > 10)
        decapitated = (head & severed & (dp >= 10)) | (amputated & (area == NECK))
        kill = decapitated | (death_die < death_percents.take(row))

        head_ko = head & ((head_die < 10) | ((head_die < 19) & (dp >= 6)))
        shock = (shock_die < 1) | ((shock_die < 2) & (dp >= 5)) | ((shock_die < 4) & (dp >= 10))
        down = kill | (harm & (head_ko | shock))

        severe = amputated | (limb & (vessel_die == 0))
        blood_loss = dp * (3 + severe * np.int16(2)) * ~kill
        tally.count(
            hits,
            harm=harm,
            stun=down,
            down=down,
            kill=kill,
            fatal=kill | (blood_loss >= blood_points),
            disable=down | amputated,
        )
        tally.bin(location=row, dp=dp, blood_loss=blood_loss)
    return tally.counts()


ATTACKS: dict[str, Callable[[int, int], dict[str, int]]] = {
    "asmrb": asmrb,
    "leadchrome": leadchrome,
    "dkon": dkon,
}
