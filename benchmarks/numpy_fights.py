"""The baseline that the fight and duel kernels are timed against, in chunked NumPy.

The cell is snap handgun fire at 10 m: a 9mm Parabellum, `average` fighters, no armour and no
reloading, under the default rulings. Every attack has its own rolls. Keywords change the stats.

`FIGHTS[name](trials, seed)` shoots at a passive target until it is down. Element k of the result
counts the fights that took k attacks, and element 0 those unfinished after `MAX_ATTACKS`.

`DUELS[name](trials, seed)` matches two like fighters until one is down. It returns the "win",
"loss" and "draw" counts, the total "attacks" and "deaths", and the lengths in rounds as further
keys such as "length=3". A draw is both bleeding to death at once, or neither down in `MAX_ROUNDS`.

It is meant to be a fair opponent, in the manner of `numpy_attacks`. Fighters' state stays in place
in narrow arrays, and only an index of those still fighting is carried and shrunk. Wounds are rolled
only for hits, and what hinders a fighter's own attacks is tracked only in duels.
"""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import ArrayLike, NDArray

from numpy_attacks import (
    ABDOMEN,
    AREAS,
    ARM,
    CHEST,
    CRIPPLING_WOUND,
    DEATH_AMPUTATION,
    FACE,
    FLESH_WOUND,
    HAND,
    HEAD,
    HEART,
    LEG,
    LOCATIONS,
    MORTAL_WOUND,
    NECK,
    SKULL,
    STUN_X,
    THREE_D6,
    TWICE_BODY_X,
    UPPER_ARM,
    WOUND_MODIFIERS,
    death_percent,
    generator,
    roll,
    table,
    totals,
)

# Larger than for single attacks, to spread the cost of the last few long fights in each chunk.
CHUNK = 1 << 18
MAX_ATTACKS = 100
MAX_ROUNDS = 100

Index = NDArray[np.intp]
Mask = NDArray[np.bool_]
Words = NDArray[np.uint32]


def threshold(chance: ArrayLike) -> Words:
    """What a raw 32-bit word must be under, to have this chance."""
    return np.asarray(np.minimum(np.multiply(chance, 2.0**32), 2**32 - 1), dtype=np.uint32)


@dataclass
class Fighters(ABC):
    """A system's stats, and the state of a chunk of fighters. `who` never names one twice."""

    rng: np.random.Generator
    duelling: bool

    def under(self, size: int, limit: Words) -> Mask:
        return self.rng.bit_generator.random_raw((size + 1) // 2).view(np.uint32)[:size] < limit

    def second_goes_first(self, duels: int) -> Mask | bool:
        """Whether the fighter who loses ties wins this round's initiative."""
        return False

    @abstractmethod
    def reset(self, size: int) -> None:
        """Start a chunk of fresh fighters."""

    @abstractmethod
    def actions(self, round_number: int) -> int:
        """How many actions a fighter has in this round, counting rounds from 1."""

    @abstractmethod
    def fresh_aim(self) -> Words:
        """An unhurt fighter's threshold to hit."""

    @abstractmethod
    def act(self, who: Index) -> tuple[Mask, Words]:
        """Spend an action. Returns who can attack with it, and their thresholds to hit."""

    @abstractmethod
    def wound(self, who: Index) -> tuple[Mask, Mask]:
        """Resolve one hit on each. Returns who is down, and who of those is dead."""

    @abstractmethod
    def end_round(self, who: Index) -> Mask:
        """Bleed and recover. Returns who dies."""


@dataclass
class Asmrb(Fighters):
    """Killing damage at SPD 2. Piercing and Speed Class do nothing without armour.

    Like fighters alternate, so a Stunned one has always shaken it off, and regained full DCV,
    before it is next attacked.
    """

    ocv: int = 2
    dcv: int = 3
    dc: int = 4
    stun_mod: int = 1
    con: int = 10
    body: int = 10
    stun: int = 20
    rec: int = 4

    def __post_init__(self) -> None:
        dice, remainder = divmod(self.dc, 3)
        self.damage = totals(*[6] * dice, *[3] * (remainder == 2)) + (remainder == 1)
        hit_on = min(max(11 + self.ocv - self.dcv, 3), 17)
        self.aim = threshold(np.less_equal(THREE_D6, hit_on).mean())

    def reset(self, size: int) -> None:
        self.body_left = np.full(size, self.body, np.int16)
        self.stun_left = np.full(size, self.stun, np.int16)
        self.stunned = np.zeros(size, np.bool_)

    def actions(self, round_number: int) -> int:
        return 1 if round_number == 1 else 2

    def fresh_aim(self) -> Words:
        return self.aim

    def act(self, who: Index) -> tuple[Mask, Words]:
        able = ~self.stunned.take(who)
        self.stunned[who] = False
        return able, self.aim

    def wound(self, who: Index) -> tuple[Mask, Mask]:
        location_dice, damage_dice = roll(self.rng, who.size, 216, self.damage.size)
        location = THREE_D6.take(location_dice)
        rolled = self.damage.take(damage_dice)
        row = (location - 3).astype(np.intp)
        multiplier = STUN_X.take(row) + self.stun_mod
        body_taken = rolled * TWICE_BODY_X.take(row) >> 1
        stun_taken = np.maximum(rolled * np.maximum(multiplier, 1), body_taken)
        self.body_left[who] = body_left = self.body_left.take(who) - body_taken
        self.stun_left[who] = stun_left = self.stun_left.take(who) - stun_taken
        if self.duelling:
            self.stunned[who] = stun_taken > self.con

        dead = body_left <= -self.body
        vital = np.flatnonzero(((location <= 5) | (location == 13)) & (body_taken > 0))
        severity = np.minimum(body_taken.take(vital), self.dc) + multiplier.take(vital)
        survive_on = np.maximum(21 + round(self.body / 5) - severity, 6)
        (mortality_dice,) = roll(self.rng, vital.size, 216)
        dead[vital.compress(THREE_D6.take(mortality_dice) > survive_on)] = True
        return dead | (stun_left <= 0), dead

    def end_round(self, who: Index) -> Mask:
        body_left = self.body_left.take(who)
        body_left -= body_left <= 0
        self.body_left[who] = body_left
        self.stun_left[who] = np.minimum(self.stun_left.take(who) + self.rec, self.stun)
        return body_left <= -self.body


def task_chance(needed: int) -> float:
    """The chance that 2D10 reaches a number, when a 2 fails and a 20 adds an open-ended D10."""
    if needed <= 20:
        return float((totals(10, 10) >= max(needed, 3)).mean())
    tens, rest = divmod(needed - 21, 10)
    return 0.01 * 0.1**tens * (10 - rest) / 10


# Limbs on the left are numbered after those on the right.
LIMBS, SPOTS = 6, 17
SIDED_LOCATIONS = np.concatenate([LOCATIONS, LOCATIONS + LIMBS * (LOCATIONS >= UPPER_ARM)])
SIDED_MODIFIERS = np.concatenate([WOUND_MODIFIERS, WOUND_MODIFIERS[UPPER_ARM:]])
# An arm's penalty from this on means that it is useless.
USELESS = 1000


@dataclass
class LeadChrome(Fighters):
    """The detailed rules. PEN does nothing without armour."""

    bonus: int = 9
    difficulty: int = 20
    dc: int = 2
    size_modifier: int = 0
    nerve: int = 6
    toughness: int = 6

    def __post_init__(self) -> None:
        self.modifiers = table(SIDED_MODIFIERS + self.dc + self.size_modifier + 1)
        needed = self.difficulty - self.bonus
        self.aim_by_penalty = threshold([task_chance(needed + n) for n in range(100)])

    def reset(self, size: int) -> None:
        self.size = size
        self.worst = np.zeros(size * SPOTS, np.int8)
        # One element for each open Mortal Wound.
        self.bleeders = np.zeros(0, np.intp)
        self.checks_made = np.zeros(0, np.int16)
        if self.duelling:
            self.actions_lost, self.general, self.right, self.left = np.zeros((4, size), np.int16)
            self.blinded = np.zeros(size, np.bool_)
            self.penalty = np.zeros(size, np.int16)

    def second_goes_first(self, duels: int) -> Mask:
        first, second = roll(self.rng, duels, 10, 10)
        return second > first

    def actions(self, round_number: int) -> int:
        return 2

    def fresh_aim(self) -> Words:
        return np.asarray(self.aim_by_penalty[0])

    def act(self, who: Index) -> tuple[Mask, Words]:
        lost, penalty = self.actions_lost.take(who), self.penalty.take(who)
        self.actions_lost[who] = lost - (lost > 0)
        return (lost == 0) & (penalty < USELESS), self.aim_by_penalty.take(penalty, mode="clip")

    def wound(self, who: Index) -> tuple[Mask, Mask]:
        location_dice, wound_die, nerve_die = roll(self.rng, who.size, SIDED_LOCATIONS.size, 10, 10)
        location = SIDED_LOCATIONS.take(location_dice)
        row = location.astype(np.intp)
        spot = who * SPOTS + row
        earlier = self.worst.take(spot)
        tier = (wound_die + self.modifiers.take(row) + earlier) >> 2
        severity = np.minimum(np.maximum(tier, 0), MORTAL_WOUND)
        self.worst[spot] = np.maximum(earlier, severity.astype(np.int8))

        # The Nerve check is at +3, 0 and -3 for the three tiers of wound.
        faints = (tier >= FLESH_WOUND) & (nerve_die >= self.nerve + 3 * (2 - severity))
        crippled, mortal = tier >= CRIPPLING_WOUND, tier >= MORTAL_WOUND
        dead = (tier >= DEATH_AMPUTATION) & (location <= HEART)
        down = dead | (crippled & (location == SKULL)) | (mortal & faints)

        bleeders = who.compress(mortal & ~down)
        self.bleeders = np.concatenate([self.bleeders, bleeders])
        self.checks_made = np.concatenate([self.checks_made, np.zeros(bleeders.size, np.int16)])
        if self.duelling:
            self.pass_out(who.compress(faints & ~down))
            self.hinder(who, location, tier == FLESH_WOUND, crippled)
        return down, dead

    def pass_out(self, who: Index) -> None:
        (rounds,) = roll(self.rng, who.size, 3)
        self.actions_lost[who] = np.maximum(self.actions_lost.take(who), 2 * (rounds + 1))

    def hinder(self, who: Index, location: NDArray[np.int16], flesh: Mask, crippled: Mask) -> None:
        grazed = who.compress(flesh & (location == SKULL))
        self.blinded[grazed.compress(self.under(grazed.size, threshold(0.25)))] = True
        torso = (location >= CHEST) & (location <= ABDOMEN)
        winded = crippled & (location >= FACE) & (location <= HEART)
        general = self.general.take(who) + (flesh & torso) + winded * np.int16(3)
        self.general[who] = general

        to_arm = flesh + crippled * np.int16(USELESS)
        on_right = (location >= UPPER_ARM) & (location <= HAND)
        on_left = (location >= UPPER_ARM + LIMBS) & (location <= HAND + LIMBS)
        self.right[who] = right = np.minimum(self.right.take(who) + to_arm * on_right, USELESS)
        self.left[who] = left = np.minimum(self.left.take(who) + to_arm * on_left, USELESS)
        arm = right + (right == USELESS) * (left + 3 - right)
        self.penalty[who] = general + arm + self.blinded.take(who) * np.int16(2)

    def end_round(self, who: Index) -> Mask:
        if not self.bleeders.size:
            return np.zeros(who.size, np.bool_)
        # Wounds from finished fights are rolled for too: they are few, and soon close or kill.
        check = roll(self.rng, self.bleeders.size, 10)[0] + 1
        fails = (check > 1) & (check + self.checks_made > self.toughness)
        dead = np.zeros(self.size, np.bool_)
        dead[self.bleeders.compress(fails)] = True
        still_open = (check > 1) & ~fails
        self.bleeders = self.bleeders.compress(still_open)
        self.checks_made = self.checks_made.compress(still_open) + 1
        return dead.take(who)


# The blood to be lost in each of the next five turns is packed into one word, soonest lowest.
LANE = 12
# For 1 Dp of a simple wound, and of a severe one.
BLEEDING = np.array([sum(1 << LANE * turn for turn in range(turns)) for turns in (3, 5)])
FIRST_LEFT_ARM_ROLL = 14  # numbered from 0


@dataclass
class Dkon(Fighters):
    """Without armour, every hit does its E-Factor in Dp."""

    hit_percent: int = 50
    e_factor: int = 9
    blood_points: int = 165

    def __post_init__(self) -> None:
        if not 0 < 5 * self.e_factor < 1 << LANE:
            raise ValueError("the baseline takes E-Factors from 1 to 819")
        self.death_percents = table([death_percent(area, self.e_factor) for area in range(8)])
        self.bleeding = BLEEDING * self.e_factor
        self.aim_by_penalty = threshold(
            (self.hit_percent - np.arange(max(self.hit_percent, 1))).clip(1, 99) / 100
        )

    def reset(self, size: int) -> None:
        self.blood = np.full(size, self.blood_points, np.int16)
        self.due = np.zeros(size, np.int64)
        if self.duelling:
            self.general, self.right, self.left, self.penalty = np.zeros((4, size), np.int16)

    def actions(self, round_number: int) -> int:
        return 1

    def fresh_aim(self) -> Words:
        return np.asarray(self.aim_by_penalty[0])

    def act(self, who: Index) -> tuple[Mask, Words]:
        penalty = self.penalty.take(who)
        return penalty < USELESS, self.aim_by_penalty.take(penalty, mode="clip")

    def wound(self, who: Index) -> tuple[Mask, Mask]:
        dp = self.e_factor
        location_die, death_die, sever_die, vessel_die, head_die, shock_die = roll(
            self.rng, who.size, 100, 100, 4, 6, 20, 6
        )
        area = AREAS.take(location_die)
        head, limb = area == HEAD, (area >= NECK) & (area <= LEG)
        severed = (sever_die == 0) & ((head & (dp >= 10)) | (limb & (dp > 10)))
        dead = (severed & (area <= NECK)) | (death_die < self.death_percents.take(area))
        head_ko = head & (head_die < (19 if dp >= 6 else 10))
        down = dead | head_ko | (shock_die < (4 if dp >= 10 else 2 if dp >= 5 else 1))

        severe = limb & (severed | (vessel_die == 0))
        self.due[who] = self.due.take(who) + self.bleeding.take(severe)
        if self.duelling:
            arm = area == ARM
            on_left = arm & (location_die >= FIRST_LEFT_ARM_ROLL)
            self.hinder(who, ~arm & (area != LEG), arm & ~on_left, on_left, severed)
        return down, dead

    def hinder(self, who: Index, core: Mask, on_right: Mask, on_left: Mask, severed: Mask) -> None:
        dp = np.int16(self.e_factor)
        to_arm = dp + severed * np.int16(USELESS)
        self.general[who] = general = self.general.take(who) + core * dp
        self.right[who] = right = np.minimum(self.right.take(who) + to_arm * on_right, USELESS)
        self.left[who] = left = np.minimum(self.left.take(who) + to_arm * on_left, USELESS)
        self.penalty[who] = general + np.minimum(right, left + 20)

    def end_round(self, who: Index) -> Mask:
        due = self.due.take(who)
        self.due[who] = due >> LANE
        self.blood[who] = blood = self.blood.take(who) - (due & (1 << LANE) - 1).astype(np.int16)
        return blood <= 0


def fights(system: type[Fighters], trials: int, seed: int, **stats: int) -> NDArray[np.int64]:
    targets = system(generator(seed), duelling=False, **stats)
    aim = targets.fresh_aim()
    round_ends = set(np.cumsum([targets.actions(n + 1) for n in range(MAX_ATTACKS)]).tolist())
    histogram = np.zeros(MAX_ATTACKS + 1, np.int64)

    for start in range(0, trials, CHUNK):
        live = np.arange(min(CHUNK, trials - start))
        targets.reset(live.size)
        for attack in range(1, MAX_ATTACKS + 1):
            up = np.ones(live.size, np.bool_)
            hits = np.flatnonzero(targets.under(live.size, aim))
            down, _ = targets.wound(live.take(hits))
            up[hits] = ~down
            if attack in round_ends:
                up &= ~targets.end_round(live)
            live = live.compress(up)
            histogram[attack] += up.size - live.size
            if not live.size:
                break
        histogram[0] += live.size
    return histogram


def duel_chunk(fighters: Fighters, size: int, tally: Counter[str]) -> Mask:
    """Fighter 2i meets fighter 2i + 1, and wins ties in initiative. Returns who ends up down."""
    fighters.reset(2 * size)
    fallen = np.zeros(2 * size, np.bool_)
    live = np.arange(0, 2 * size, 2)

    for round_number in range(1, MAX_ROUNDS + 1):
        started = live.size
        actors = live ^ fighters.second_goes_first(live.size)
        for _ in range(2 * fighters.actions(round_number)):
            able, aim = fighters.act(actors)
            tally["attacks"] += int(np.count_nonzero(able))
            hits = np.flatnonzero(able & fighters.under(actors.size, aim))
            actors ^= 1
            if hits.size:
                struck = actors.take(hits)
                down, dead = fighters.wound(struck)
                tally["deaths"] += int(np.count_nonzero(dead))
                fallen[struck] = down
                up = np.ones(actors.size, np.bool_)
                up[hits] = ~down
                actors = actors.compress(up)

        live = actors & ~1
        both = np.concatenate([live, live + 1])
        dead = fighters.end_round(both)
        tally["deaths"] += int(np.count_nonzero(dead))
        fallen[both.compress(dead)] = True
        live = live.compress(~(dead[: live.size] | dead[live.size :]))
        tally[f"length={round_number}"] += started - live.size
        if not live.size:
            break
    tally[f"length={MAX_ROUNDS}"] += live.size
    return fallen


def duels(system: type[Fighters], trials: int, seed: int, **stats: int) -> dict[str, int]:
    fighters = system(generator(seed), duelling=True, **stats)
    tally: Counter[str] = Counter()
    for start in range(0, trials, CHUNK):
        size = min(CHUNK, trials - start)
        shooter_wins_ties = fighters.under(size, threshold(0.5))
        fallen = duel_chunk(fighters, size, tally)
        decided = fallen[::2] != fallen[1::2]
        tally["win"] += int(np.count_nonzero(decided & (fallen[1::2] == shooter_wins_ties)))
        tally["draw"] += size - int(np.count_nonzero(decided))
    tally["loss"] = trials - tally["win"] - tally["draw"]
    return dict.fromkeys(["win", "loss", "draw", "attacks", "deaths"], 0) | +tally


SYSTEMS: dict[str, type[Fighters]] = {"asmrb": Asmrb, "leadchrome": LeadChrome, "dkon": Dkon}
FIGHTS: dict[str, Callable[..., NDArray[np.int64]]] = {
    name: partial(fights, system) for name, system in SYSTEMS.items()
}
DUELS: dict[str, Callable[..., dict[str, int]]] = {
    name: partial(duels, system) for name, system in SYSTEMS.items()
}
