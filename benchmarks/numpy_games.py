"""The example games in vectorised NumPy, with their default stats and no armour.

Each takes the state of some targets, as rows, and changes it by one attack on each. It gives which
attacks hit, and which targets are down. Dice are rolled only for the attacks that need them.
"""

import numpy as np

CHUNK = 2**16  # so that the arrays stay in the processor's cache


def _die(random, sides, size):
    return random.integers(1, sides + 1, size, np.int16)


def _exploding(random, sides, size):
    total = _die(random, sides, size)
    again = np.flatnonzero(total == sides)
    while len(again):
        more = _die(random, sides, len(again))
        total[again] += more
        again = again[more == sides]
    return total


def tunnels(random, state):
    (lost,) = state
    natural = _die(random, 20, len(lost))
    struck, critical = np.flatnonzero(hit := natural + 2 >= 12), np.flatnonzero(natural == 20)
    for some in (struck, critical):
        lost[some] += _die(random, 8, len(some)) + 1
    return hit, lost >= 14


def exploding(random, state):
    wounds, shaken = state
    total = np.maximum(*(_exploding(random, n, len(wounds)) for n in (8, 6)))
    struck = np.flatnonzero(hit := total >= 4)
    over = _exploding(random, 6, len(struck)) + _exploding(random, 6, len(struck)) - 5
    raised = np.flatnonzero(total[struck] >= 8)
    over[raised] += _exploding(random, 6, len(raised))
    hurt, over = struck[over >= 0], over[over >= 0]
    wounds[hurt] += np.maximum(over // 4, shaken[hurt])
    shaken[hurt] = 1
    return hit, wounds >= 4


def exploding_turn(random, state):
    wounds, shaken = state
    some = np.flatnonzero(shaken)
    spirit = np.maximum(*(_exploding(random, 6, len(some)) for _ in range(2)))
    shaken[some] = spirit - wounds[some] < 4


def pools(random, state):
    (physical,) = state
    scored = np.minimum(random.binomial(12, 1 / 3, len(physical)), 5)
    net = scored - random.binomial(8 - physical // 3, 1 / 3)
    struck = np.flatnonzero(hit := net >= 1)
    physical[struck] += 8 + net[struck] - random.binomial(4, 1 / 3, len(struck))
    return hit, physical >= 10


def d20(random, state):
    (lost,) = state
    natural = np.maximum(*_die(random, 20, (2, len(lost))))
    struck, critical = np.flatnonzero(hit := natural + 6 >= 16), np.flatnonzero(natural == 20)
    lost[struck] += 3
    for some in (struck, critical):
        sixes = _die(random, 6, 2 * len(some))
        low = np.flatnonzero(sixes <= 2)
        sixes[low] = _die(random, 6, len(low))
        lost[some] += sixes[: len(some)] + sixes[len(some) :] + _die(random, 8, len(some))
    return hit, lost >= 22


def death_saves(random, dying):
    """How many of them die."""
    passes, fails = np.zeros((2, dying), np.int16)
    dead = 0
    while len(passes):
        save = _die(random, 20, len(passes))
        passes, fails = passes + (save >= 10), fails + (save < 10) + (save == 1)
        dead, going = dead + np.count_nonzero(fails >= 3), (passes < 3) & (fails < 3) & (save < 20)
        passes, fails = passes[going], fails[going]
    return dead


def wargame(random, state):
    (unsaved,) = state  # two of them slay a model
    faces = _die(random, 6, 15 * len(unsaved))
    ones = np.flatnonzero(faces == 1)
    faces[ones] = _die(random, 6, len(ones))
    hits = (faces // 3).reshape(15, -1).sum(0)
    wounding = random.binomial(hits, 2 / 3)
    unsaved += wounding - random.binomial(wounding, 1 / 2)
    return hits > 0, unsaved >= 10


GAMES = {game.__name__: game for game in (tunnels, exploding, pools, d20, wargame)}


def _fresh(name, trials):
    rows = 2 if name == "exploding" else 1
    return (np.zeros((rows, min(CHUNK, trials - n)), np.int16) for n in range(0, trials, CHUNK))


def attacks(name, trials, seed):
    """How many hit, drop the target and are fatal; and how often each amount is lost."""
    random, events, amounts = np.random.default_rng(seed), np.zeros(3, int), np.zeros(1000, int)
    for state in _fresh(name, trials):
        hits, downs = map(np.count_nonzero, GAMES[name](random, state))
        events += hits, downs, death_saves(random, downs) if name == "d20" else 0
        amounts += np.bincount(state[0], minlength=len(amounts))
    return events, amounts


def fights(name, trials, seed):
    """How many end at each attack, counted from the first."""
    random, ended = np.random.default_rng(seed), np.zeros(100, int)
    for state in _fresh(name, trials):
        for attack in range(len(ended)):
            _, down = GAMES[name](random, state)
            ended[attack] += np.count_nonzero(down)
            if not (state := state.compress(~down, axis=1)).size:
                break
            if name == "exploding":
                exploding_turn(random, state)
    return ended
