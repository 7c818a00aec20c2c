"""Exact distributions of dice expressions."""

from collections.abc import Mapping
from functools import cache, reduce
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from shootout.dice.notation import Expression, Term
from shootout.errors import InputError

Chances = NDArray[np.float64]  # by total, from 0

MOST_TOTALS = 100_000
MOST_KEEP_STEPS = 200_000
NEGLIGIBLE = 1e-12  # an exploding die is followed until less than this is left


class Odds(NamedTuple):
    """The exact distribution of a whole number."""

    least: int
    chances: Chances  # of `least`, `least` + 1 and so on
    cut_off: float = 0.0  # the chance of explosions longer than were followed

    @classmethod
    def of(cls, by_total: Mapping[int, float]) -> "Odds":
        totals = range(min(by_total), max(by_total) + 1)
        return cls(totals[0], np.array([by_total.get(total, 0.0) for total in totals]))

    @property
    def by_total(self) -> dict[int, float]:
        """The totals that can come up, each with its chance."""
        return {total: float(p) for total, p in enumerate(self.chances, self.least) if p > 0}

    @property
    def mean(self) -> float:
        return sum(total * chance for total, chance in self.by_total.items())

    def at_least(self, total: int) -> float:
        return min(float(self.chances[max(total - self.least, 0) :].sum()), 1.0)

    def at_most(self, total: int) -> float:
        return min(float(self.chances[: max(total - self.least + 1, 0)].sum()), 1.0)

    def __repr__(self) -> str:
        totals = self.by_total
        most = "up" if self.cut_off and max(totals) > 0 else f"to {max(totals)}"
        return f"<Odds of {min(totals)} {most}, mean {self.mean:.4g}>"


def odds(expression: Expression) -> Odds:
    if sum(abs(term.keep) * term.sides * _depth(term) for term in expression.terms) > MOST_TOTALS:
        raise InputError(
            f"The limit is {MOST_TOTALS:,} possible totals. Roll fewer or smaller dice."
        )
    if sum(map(_keep_steps, expression.terms)) > MOST_KEEP_STEPS:
        raise InputError(
            f"The limit for keeping dice is {MOST_KEEP_STEPS:,} for sides x kept x kept "
            "(100d6kh50 and 20d100kh10 fit). Keep fewer."
        )
    least, total, followed = expression.constant, np.ones(1), 0.0
    for term in expression.terms:
        chances = _term(term)
        if term.sign < 0:
            least, chances = least - len(chances) + 1, chances[::-1]
        total = np.convolve(total, chances)
        followed += term.number * np.log1p(-(_explodes(term) ** _depth(term)))
    return Odds(least, total, abs(float(np.expm1(followed))))


def _explodes(term: Term) -> float:
    return 0 if term.explodes_from is None else (term.sides - term.explodes_from + 1) / term.sides


def _depth(term: Term) -> int:
    """How many throws of one die are followed."""
    return int(np.ceil(np.log(NEGLIGIBLE) / np.log(_explodes(term)))) if _explodes(term) else 1


def _keep_steps(term: Term) -> int:
    return 0 if abs(term.keep) == term.number else term.sides * _depth(term) * term.keep**2


def _term(term: Term) -> Chances:
    die = _die(term)
    if abs(term.keep) == term.number:
        chances = sum_of(term.number, die)
    elif term.keep > 0:
        chances = _lowest(term.keep, term.number, die[::-1])[::-1]
    else:
        chances = _lowest(-term.keep, term.number, die)
    rounded_up = -(-np.arange(len(chances)) // term.divisor)
    return np.bincount(rounded_up, chances).astype(np.float64)


def plain_die(sides: int) -> Chances:
    return np.append(0, np.full(sides, 1 / sides))


def _die(term: Term) -> Chances:
    plain = plain_die(term.sides)
    if term.explodes_from is None:
        return plain
    again = plain * (np.arange(len(plain)) >= term.explodes_from)
    die = stops = plain - again
    for _ in range(_depth(term) - 1):
        die = np.convolve(again, die)
        die[: len(stops)] += stops
    return die


def sum_of(number: int, die: Chances) -> Chances:
    # Not by FFT, whose rounding noise would swamp the tails.
    return reduce(np.convolve, [die] * number, np.ones(1))


@cache
def _ways(number: int) -> Chances:
    return np.array([comb(number, chosen) for chosen in range(number + 1)], np.float64)


def _lowest(keep: int, number: int, die: Chances) -> Chances:
    """The sum of the lowest `keep` dice, found by dealing out the faces from the lowest up."""
    done = np.zeros(keep * (len(die) - 1) + 1)
    dealt = np.zeros((keep, len(done)))  # by dice dealt so far, then by their sum
    dealt[0, 0] = 1
    this_or_higher = np.cumsum(die[::-1])[::-1]
    for face in np.flatnonzero(die):
        share = min(die[face] / this_or_higher[face], 1)
        after = np.zeros_like(dealt)
        for held in range(keep):
            left, wanted = number - held, keep - held
            shown = np.arange(left + 1)
            chance = _ways(left) * share**shown * (1 - share) ** (left - shown)
            sums = dealt[held, : held * face + 1]
            for more in range(wanted):
                after[held + more, more * face :][: len(sums)] += sums * chance[more]
            done[wanted * face :][: len(sums)] += sums * chance[wanted:].sum()
        dealt = after
    return done * float(die.sum() ** number)
