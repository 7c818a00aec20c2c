"""Exact Markov models of a fight: single shots at a passive target, until it is down.

Each model returns the chance that the target is down by attack 1, 2, ... `attacks`. A target that
bleeds to death between attacks k and k + 1 is down by attack k. Other keywords are the stats of
the system's `one_hit`.
"""

from fractions import Fraction
from functools import cache
from typing import NamedTuple

import icepool
from icepool import Die, d10

from twins import asmrb as asmrb_hit
from twins import dkon as dkon_hit
from twins import leadchrome as leadchrome_hit
from twins import within

# Every other state is a tuple with something in it, so states can be sorted, as icepool needs.
DOWN = ()


def down_by(attacks, hit_chance, fresh, struck, end_round, ends_round) -> list[Fraction]:
    """Run the chain. `struck` and `end_round` take a state to the next, or to a die of them."""
    chance = Fraction(hit_chance).limit_denominator(10**9)
    hits = icepool.coin(chance.numerator, chance.denominator)

    def unless_down(step):
        return lambda state: DOWN if state == DOWN else step(state)

    states = Die([fresh])
    chances = []
    for attack in range(1, attacks + 1):
        states = hits.if_else(states.map(unless_down(struck), star=False), states)
        if ends_round(attack):
            states = states.map(unless_down(end_round), star=False)
        states = states.simplify()
        chances.append(Fraction(states.quantity(DOWN), states.denominator()))
    return chances


def asmrb(*, attacks: int, hit_chance, body=10, stun=20, rec=4, **stats) -> list[Fraction]:
    """At SPD 2, opening on segment 12. A state is the (BODY, STUN) left."""
    wounds = asmrb_hit.one_hit(body=body, stun=stun, **stats).map(
        lambda wound: DOWN if wound.down else (wound.body, wound.stun_taken), star=False
    )

    def left(body_left, stun_left):
        return DOWN if body_left <= -body or stun_left <= 0 else (body_left, stun_left)

    @cache
    def struck(state):
        return wounds.map(
            lambda lost: DOWN if lost == DOWN else left(state[0] - lost[0], state[1] - lost[1]),
            star=False,
        )

    def end_turn(state):
        body_left, stun_left = state
        return left(body_left - (body_left <= 0), min(stun_left + rec, stun))

    return down_by(attacks, hit_chance, (body, stun), struck, end_turn, lambda n: n % 2 == 1)


class Injuries(NamedTuple):
    worst: tuple  # a ((place, side), modifier) for each wounded location
    bleeding: tuple  # for each open Mortal Wound, the checks made so far


def leadchrome(
    *,
    attacks: int,
    hit_chance,
    pen: int,
    dc,
    av: int = 0,
    size: int = 6,
    nerve: int = 6,
    toughness: int = 6,
    cutting: bool = False,
    lethal: bool = True,
    covers=(),
    location: str | None = None,
) -> list[Fraction]:
    """The detailed rules, at two attacks a round. A state is the target's `Injuries`."""
    region_of = leadchrome_hit.REGION_OF
    row = leadchrome_hit.table_row(dc)

    def with_side(place):
        sides = ("left", "right") if region_of[place] in ("arms", "legs") else ("",)
        return Die([(place, side) for side in sides])

    def armour_at(place):
        return av if region_of[place] in covers else 0

    def penetrates(place):
        return lethal and pen >= armour_at(place)

    @cache
    def wound(place, earlier):
        """A die of (modifier to later wounds here, whether it bleeds), or DOWN."""
        armour = armour_at(place)
        modifier = row + earlier + leadchrome_hit.size_modifier(size)
        modifier += leadchrome_hit.LOCATION_MODIFIERS[place][cutting]
        if penetrates(place):
            results = leadchrome_hit.LETHAL_RESULTS
            modifier -= 4 if pen == armour > 0 else 0
        elif armour > 0 and row <= armour:
            return Die([(earlier, False)])
        else:
            results = leadchrome_hit.NON_LETHAL_RESULTS
            modifier -= armour

        def read(roll, nerve_roll):
            tier = min(max((roll + modifier) // 4, 0), 6)
            effects = leadchrome_hit.detailed_effects(
                results[tier], penetrates(place), place, nerve_roll, nerve
            )
            if effects & {"down", "kill"}:
                return DOWN
            return max(earlier, min(tier, 3)), "dying" in effects

        return icepool.map(read, d10, d10)

    spots = (
        within(leadchrome_hit.LOCATIONS, region_of, location)
        .map(lambda place: "chest" if place == "heart" and not penetrates(place) else place)
        .map(with_side)
    )

    @cache
    def struck(state):
        worst = dict(state.worst)

        def after(spot, result):
            if result == DOWN:
                return DOWN
            modifier, bleeds = result
            now = worst | {spot: modifier} if modifier else worst
            return Injuries(tuple(sorted(now.items())), (0,) * bleeds + state.bleeding)

        def at(spot):
            results = wound(spot[0], worst.get(spot, 0))
            return Die([after(spot, result) for result in results], results.quantities())

        return spots.map(at, star=False)

    @cache
    def checks(bleeding):
        """A die of (whether the target dies, the wounds still open)."""
        if not bleeding:
            return Die([(False, ())])
        made = bleeding[-1]

        def check(roll, others):
            dies, still_open = others
            if dies or (roll > 1 and roll + made > toughness):
                return True, ()
            return False, still_open if roll == 1 else (*still_open, made + 1)

        return icepool.map(check, d10, checks(bleeding[:-1]), star=False)

    def end_round(state):
        if not state.bleeding:
            return state
        return checks(state.bleeding).map(
            lambda dies, still_open: DOWN if dies else Injuries(state.worst, still_open), star=True
        )

    return down_by(attacks, hit_chance, Injuries((), ()), struck, end_round, lambda n: n % 2 == 0)


def dkon(*, attacks: int, hit_chance, blood_points: int = 165, **stats) -> list[Fraction]:
    """At one attack a turn. A state is the Blood Points left, then the next five turns' losses."""

    def losses(wound):
        if wound.down:
            return DOWN
        return tuple(wound.dp if turn * wound.dp < wound.blood_loss else 0 for turn in range(5))

    wounds = dkon_hit.one_hit(blood_points=blood_points, **stats).map(losses, star=False)

    def struck(state):
        blood, *due = state
        return wounds.map(
            lambda more: DOWN if more == DOWN else (blood, *map(sum, zip(due, more, strict=True))),
            star=False,
        )

    def end_turn(state):
        blood, loss, *later = state
        return DOWN if loss >= blood else (blood - loss, *later, 0)

    fresh = (blood_points, 0, 0, 0, 0, 0)
    return down_by(attacks, hit_chance, fresh, struck, end_turn, lambda n: True)
