"""The fencing starter: one exchange in icepool, and the value of a bout by value iteration."""

from functools import cache
from itertools import product

import icepool
import numpy as np
from scipy.optimize import linprog

from twins.sheets import rows

SHEET = rows("fencing", "fencers")
MOVES = "cut", "feint", "parry"
OPENINGS = {("cut", "cut"): 6, ("cut", "feint"): 10, ("feint", "parry"): 8, ("parry", "cut"): 6}


def touch(me, foe, mine, theirs):
    """Whether one try lands, or None where there is no opening."""
    if (mine, theirs) not in OPENINGS:
        return None
    blades = SHEET[me["weapon"]]["edge"] - SHEET[foe["weapon"]]["guard"] if mine == "cut" else 0
    return icepool.d12 <= OPENINGS[mine, theirs] + me["skill"] + blades


def exchange(me, foe, mine, theirs, spends_luck):
    """The chances that each is touched. Only the first may spend luck."""
    scores, concedes = touch(me, foe, mine, theirs), touch(foe, me, theirs, mine)
    if scores is not None and spends_luck and me["luck"]:
        scores = scores.reroll([False], depth=1)
    return [0 if each is None else float(each.probability(True)) for each in (concedes, scores)]


def value_of(payoffs):
    """To the player who picks a row."""
    limits = np.column_stack([-np.transpose(payoffs), np.ones(3)])
    return -linprog([0, 0, 0, -1], limits, np.zeros(3), [[1, 1, 1, 0]], [1]).fun


def bout(*pair):
    """A function of each one's luck, which gives the first's score. A draw is half a win."""

    @cache
    def chance(who, moves):
        die = touch(pair[who], pair[1 - who], moves[who], moves[1 - who])
        return None if die is None else float(die.probability(True))

    def less(numbers, who):
        return tuple(number - (place == who) for place, number in enumerate(numbers))

    @cache
    def values(left, luck):
        """By who attacks next, and so is the first to decide on their luck."""
        if not all(left):
            return [(1 + bool(left[0]) - bool(left[1])) / 2] * 2
        guess = [0.5, 0.5]

        def tried(order, moves, now, lucky, following):
            if not order:
                return (guess if (now, lucky) == (left, luck) else values(now, lucky))[following]
            who, p = order[0], chance(order[0], moves)

            def then(lands, lucky):
                return tried(
                    order[1:], moves, less(now, 1 - who) if lands else now, lucky, following
                )

            missed = then(False, lucky)
            if p is None:
                return missed
            if lucky[who]:
                again = p * then(True, less(lucky, who)) + (1 - p) * then(False, less(lucky, who))
                missed = (max, min)[who](missed, again)
            return p * then(True, lucky) + (1 - p) * missed

        while True:
            before = guess[0]
            for first in (0, 1):
                each = (
                    tried((first, 1 - first), m, left, luck, 1 - first)
                    for m in product(MOVES, MOVES)
                )
                guess[first] = value_of(np.reshape([*each], (3, 3)))
            if abs(guess[0] - before) < 1e-6:
                return guess

    return lambda *luck: np.mean(values(tuple(each["touches"] for each in pair), luck))
