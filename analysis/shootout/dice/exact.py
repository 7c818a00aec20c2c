"""Exact distributions of dice expressions."""

from collections.abc import Iterator, Mapping
from functools import cache, lru_cache, reduce
from math import ceil, comb, log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from shootout.dice.expression import OPERATIONS, Combined, Expression, Part, Term
from shootout.errors import InputError

Chances = NDArray[np.float64]  # by total, from 0

MOST_TOTALS = 100_000
MOST_KEEP_STEPS = 200_000
MOST_PAIRS = 4_000_000
MOST_FACTOR = 10**9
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


@lru_cache(maxsize=256)
def odds(expression: Expression) -> Odds:
    terms = list(_terms(expression))
    _check_totals(sum(len(term.kept) * term.sides * _depth(term) for term in terms))
    if sum(map(_keep_steps, terms)) > MOST_KEEP_STEPS:
        raise InputError(
            f"The limit for keeping dice is {MOST_KEEP_STEPS:,} for sides x kept x kept "
            "(100d6kh50 and 20d100kh10 fit). Keep fewer."
        )
    followed = sum(term.number * np.log1p(-_left_out(term)) for term in terms)
    return _odds(expression)._replace(cut_off=abs(float(np.expm1(followed))))


def _terms(part: Part) -> Iterator[Term]:
    if isinstance(part, Term):
        yield part
        return
    for each in part[1:] if isinstance(part, Combined) else (each for _, each in part.terms):
        yield from _terms(each)


def _check_totals(totals: int) -> None:
    if totals > MOST_TOTALS:
        raise InputError(
            f"The limit is {MOST_TOTALS:,} possible totals. Roll fewer or smaller dice."
        )


def _odds(part: Part) -> Odds:
    if isinstance(part, Term):
        return Odds(0, _term(part))
    if isinstance(part, Combined):
        return _combined(part.operation, _odds(part.left), _odds(part.right))
    least, total = part.constant, np.ones(1)
    for sign, each in part.terms:
        first, chances, _ = _odds(each)
        if sign < 0:
            first, chances = -first - len(chances) + 1, chances[::-1]
        _check_totals(len(total) + len(chances) - 2)
        least, total = least + first, np.convolve(total, chances)
    return Odds(least, total)


def _combined(operation: str, left: Odds, right: Odds) -> Odds:
    if max(abs(left.least), abs(right.least)) > MOST_FACTOR:
        raise InputError(f"The limit for a number in a product or a test is {MOST_FACTOR:,}.")
    first, second = (np.flatnonzero(each.chances) for each in (left, right))
    if len(first) * len(second) > MOST_PAIRS:
        raise InputError(
            f"The limit is {MOST_PAIRS:,} pairs of totals on the two sides of '{operation}'. "
            "Roll fewer or smaller dice."
        )
    if "/" in operation and -right.least in second:
        raise InputError("The divisor can come to 0. Add to it, or write max(1, ...) round it.")
    totals = OPERATIONS[operation](first[:, None] + left.least, second + right.least).astype(int)
    _check_totals(np.ptp(totals))
    chances = np.outer(left.chances[first], right.chances[second])
    least = int(totals.min())
    return Odds(least, np.bincount(totals.ravel() - least, chances.ravel()).astype(np.float64))


def _throw(term: Term) -> Chances:
    """One throw of one die, after any reroll."""
    die = plain_die(term.sides)
    stands, again = die * ~_among(term.rerolled, die), len(term.rerolled) / term.sides
    return stands + again * die if term.once else stands / (1 - again)


def _among(faces: range, die: Chances) -> NDArray[np.bool_]:
    return (np.arange(len(die)) >= faces.start) & (np.arange(len(die)) < faces.stop)


def _explodes(term: Term) -> float:
    return float(_throw(term)[term.explodes.start : term.explodes.stop].sum())


def _depth(term: Term) -> int:
    """How many throws of one die are followed."""
    chance, limit = _explodes(term), term.most_explosions
    if not chance:
        return 1
    needed = ceil(log(NEGLIGIBLE) / log(chance)) if chance < 1 - NEGLIGIBLE else MOST_TOTALS + 1
    return needed if limit is None else min(needed, limit + 1)


def _left_out(term: Term) -> float:
    depth = _depth(term)
    return 0.0 if depth - 1 == term.most_explosions else _explodes(term) ** depth


def _keep_steps(term: Term) -> int:
    dealt = min(term.kept.stop, term.number - term.kept.start)
    return 0 if len(term.kept) == term.number else term.sides * _depth(term) * dealt**2


def _term(term: Term) -> Chances:
    die, kept = _die(term), term.kept
    counts = term.successes is not None and not term.each_throw
    scores = _scores(term, die) if counts else np.arange(len(die))
    if len(kept) == term.number:
        return sum_of(term.number, np.bincount(scores, die).astype(np.float64))
    if kept.stop < term.number - kept.start:
        return _ranked(kept, term.number, die, scores)
    # From the top, with scores counted down so that they too rise as the faces are dealt.
    from_the_top = range(term.number - kept.stop, term.number - kept.start)
    return _ranked(from_the_top, term.number, die[::-1], scores.max() - scores[::-1])[::-1]


def _scores(term: Term, die: Chances) -> NDArray[np.int64]:
    """What each face adds."""
    counted = term.successes
    return np.arange(len(die)) if counted is None else _among(counted, die).astype(np.int64)


def plain_die(sides: int) -> Chances:
    return np.append(0, np.full(sides, 1 / sides))


def _die(term: Term) -> Chances:
    """With its explosions."""
    throw = _throw(term)
    scores = _scores(term, throw) if term.each_throw else np.arange(len(throw))
    again, stops = (
        np.bincount(scores, throw * (_among(term.explodes, throw) == explodes))
        for explodes in (True, False)
    )
    die = stops if _left_out(term) else stops + again
    for _ in range(_depth(term) - 1):
        die = np.convolve(again, die)
        die[: len(stops)] += stops
    return die.astype(np.float64)


def sum_of(number: int, die: Chances) -> Chances:
    # Not by FFT, whose rounding noise would swamp the tails.
    return reduce(np.convolve, [die] * number, np.ones(1))


@cache
def _ways(number: int) -> Chances:
    return np.array([comb(number, chosen) for chosen in range(number + 1)], np.float64)


def _ranked(kept: range, number: int, die: Chances, scores: NDArray[np.int64]) -> Chances:
    """The score of the dice at the `kept` places, found by dealing out the faces in order."""
    done = np.zeros(len(kept) * scores.max() + 1)
    dealt = np.zeros((kept.stop, len(done)))  # by dice dealt so far, then by their score
    dealt[0, 0] = 1
    this_or_later, highest = np.cumsum(die[::-1])[::-1], np.maximum.accumulate(scores)
    for face in np.flatnonzero(die):
        share, score = min(die[face] / this_or_later[face], 1), scores[face]
        after = np.zeros_like(dealt)
        for held in range(kept.stop):
            left, wanted, scored = number - held, kept.stop - held, max(held - kept.start, 0)
            shown = np.arange(left + 1)
            chance = _ways(left) * share**shown * (1 - share) ** (left - shown)
            sums = dealt[held, : scored * highest[face] + 1]
            for more in range(wanted):
                added = (max(held + more - kept.start, 0) - scored) * score
                after[held + more, added:][: len(sums)] += sums * chance[more]
            done[(len(kept) - scored) * score :][: len(sums)] += sums * chance[wanted:].sum()
        dealt = after
    return done * float(die.sum() ** number)
