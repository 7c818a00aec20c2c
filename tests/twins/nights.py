"""An exact model of a night in the example d20 game, as a Markov chain played forward.

Each fight has one random order of action. An attack hits on 10 or more and rolls the weapon's die,
and a fighter falls on losing all their hit points. Wounds and spent rounds carry over.
"""

from collections import Counter, defaultdict
from itertools import permutations
from math import factorial, inf
from typing import NamedTuple

HITS = 11 / 20
WIN, LOSS, TIME_OUT = 0, 1, 3


class Fighter(NamedTuple):
    hit_points: int
    die: int
    metres: int = 0  # from the party's front line
    targeting: str = "nearest"
    arrives: int = 1
    ammunition: float = inf
    sidearm: int = 0  # its die


class State(NamedTuple):
    lost: int = 0
    wounds: int = 0
    fired: int = 0
    holds: str = ""  # a fight's first choice of weapon is free, and a change costs an action
    foe: int | None = None


def night(party, gangs, most_rounds):
    """By the name of a measure, the chance of each value."""
    measures, going = defaultdict(Counter), {((State(),) * len(party), 0): 1.0}
    for number, gang in enumerate(gangs, 1):
        before, going = going, Counter()
        for (result, states, rounds), chance in fight(party, gang, before, most_rounds).items():
            if result == WIN and number < len(gangs):
                rested = tuple(each._replace(holds="", foe=None) for each in states)
                going[rested, rounds] += chance
                continue
            measures["result"][result] += chance
            measures["beats"][rounds] += chance
            for place, (fighter, state) in enumerate(zip(party, states, strict=True), 1):
                measures[f"character_{place}_falls"][int(state.lost >= fighter.hit_points)] += (
                    chance
                )
                measures[f"character_{place}_rounds"][state.fired] += chance
    return measures


def fight(party, gang, starts, most_rounds):
    everyone, ends = [*party, *gang], Counter()
    sides = range(len(party)), range(len(party), len(everyone))
    for order in permutations(range(len(everyone))):
        live = {
            ((*states, *[State()] * len(gang)), earlier): chance / factorial(len(everyone))
            for (states, earlier), chance in starts.items()
        }
        for now in range(1, most_rounds + 1):
            for who in order:
                before, live = live, Counter()
                for (states, earlier), chance in before.items():
                    for after, share in act(everyone, states, who, sides[who in sides[0]], now):
                        ours, theirs = (standing(everyone, after, side) for side in sides)
                        if ours and theirs:
                            live[after, earlier] += chance * share
                        else:
                            result = WIN if ours else LOSS
                            ends[result, after[: len(party)], earlier + now] += chance * share
        for (states, earlier), chance in live.items():
            ends[TIME_OUT, states[: len(party)], earlier + most_rounds] += chance
    return ends


def standing(everyone, states, among):
    return [who for who in among if states[who].lost < everyone[who].hit_points]


def act(everyone, states, who, enemies, now):
    """Each way that one action can go, with its chance."""
    me, mine = everyone[who], states[who]
    present = [foe for foe in standing(everyone, states, enemies) if everyone[foe].arrives <= now]
    if mine.lost >= me.hit_points or me.arrives > now or not present:
        yield states, 1
        return
    appeal = {
        "random": lambda foe: 0,
        "nearest": lambda foe: -everyone[foe].metres,
        "weakest": lambda foe: states[foe].wounds,  # among foes who are alike
        "most dangerous": lambda foe: everyone[foe].die,
    }[me.targeting]
    best = [foe for foe in present if appeal(foe) == max(map(appeal, present))]
    best = [mine.foe] if mine.foe in best else best
    holds, die = ("weapon", me.die) if mine.fired < me.ammunition else ("sidearm", me.sidearm)
    for foe in best:
        ready = changed(states, who, foe=foe, holds=holds)
        if mine.holds not in ("", holds):
            yield ready, 1 / len(best)
            continue
        missed, hurt = changed(ready, who, fired=mine.fired + 1), states[foe]
        yield missed, (1 - HITS) / len(best)
        for damage in range(1, die + 1):
            lost = min(hurt.lost + damage, everyone[foe].hit_points)
            yield changed(missed, foe, lost=lost, wounds=hurt.wounds + 1), HITS / die / len(best)


def changed(states, who, **fields):
    return (*states[:who], states[who]._replace(**fields), *states[who + 1 :])
