"""The prices at which equal budgets fight evenly.

Random armies of about equal cost fight. The log odds of a win are fitted as a multiple of the log
ratio of the sides' summed worths. Those worths are then the prices of the next round.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.random import RandomState
from scipy.optimize import least_squares
from scipy.special import expit

from shootout.balance.armies.battles import Army, Battles, Match
from shootout.balance.armoury.arena import number_of
from shootout.balance.figures import Estimate
from shootout.combat.plan import MAX_A_SIDE
from shootout.results.intervals import LEVEL, Floats

MAX_SCOUTING, ROUNDS = 8, 4  # the first find the prices roughly, and the rest are fitted together
MAX_STEPS = MAX_SCOUTING + ROUNDS + 1
SETTLED, MAX_MOVE = np.log(1.2), np.log(3)  # of a price, in one round
FIGHTS, MIN_MATCHES = 25, 10  # in a match; and for each unit, in a round
MAX_KINDS, USUAL_SIZE = 3, 8  # of an army
UNEVEN = 0.12  # budgets differ by about this share, which shows how much a point is worth
PULL = 0.03  # toward the last prices, which keeps finite the worth of a unit that always loses
RESAMPLES = 1000


class Round(NamedTuple):
    armies: Floats  # by match, side and unit
    scores: Floats
    logs: Floats  # of the prices at which it was played


class Appraisal:
    """`listed` prices and `anchors` are NaN where a unit has none. `path` is the price's."""

    def __init__(
        self, battles: Battles, path: str, listed: Floats, anchors: Floats, budget: float | None
    ) -> None:
        self.battles, self._path, self._budget = battles, path, budget
        self._listed, self._anchors = np.log(listed), np.log(anchors)
        start = np.where(np.isnan(anchors), self._listed, self._anchors)
        self._logs = self._levelled(np.nan_to_num(start, nan=np.nanmedian(start)))
        self._rounds = [self._round(0, 1 / 2)]  # so that there is always something to show

    def steps(self) -> Iterator[None]:
        for number in range(1, MAX_SCOUTING + 1):
            before, self._logs = self._logs, self._fit()[0]
            if number > 1 and np.abs(self._logs - before).max() < SETTLED:
                break
            self._rounds = [self._round(number, 1 / 2)]
            yield
        self.battles.reprice(self._path, np.exp(self._logs))
        self.battles.train(self._matches(RandomState(self.battles.how.seed % 2**32), 100))
        yield
        for number in range(ROUNDS):
            self._rounds = [*self._rounds[:number], self._round(-1 - number, 1)]
            self._logs = self._fit()[0]
            yield

    def prices(self) -> Estimate:
        """The interval is from fits to the same matches, with their misses turned at random."""
        logs, misses, slopes = self._fit()
        luck = RandomState(self.battles.how.seed % 2**32).choice([-1, 1], (len(misses), RESAMPLES))
        spare = len(misses) / (len(misses) - 2 * slopes.shape[1])
        moves = np.linalg.pinv(slopes) @ (luck * misses[:, None]) * np.sqrt(spare)
        others = [self._levelled(logs + each[: len(logs)]) for each in moves.T]
        low, high = np.quantile(others, [(1 - LEVEL) / 2, (1 + LEVEL) / 2], axis=0)
        return np.exp(logs), np.exp(np.fmin(low, logs)), np.exp(np.fmax(high, logs))

    def unsettled(self) -> list[str]:
        """The units whose worth is far from the price at which they last fought."""
        far = np.abs(self._fit()[0] - self._rounds[-1].logs) > 2 * SETTLED
        return [self.battles.names[place] for place in np.flatnonzero(far)]

    def _levelled(self, logs: Floats) -> Floats:
        """Without anchors the median unit keeps its price, so that an odd one moves no other."""
        if np.isfinite(self._anchors).any():
            return np.asarray(logs + np.nanmean(self._anchors - logs))
        return np.asarray(logs + np.nanmedian(self._listed - logs))

    def _round(self, number: int, share: float) -> Round:
        battles, seed = self.battles, self.battles.how.seed
        fights = battles.how.trials / ROUNDS * share  # for each unit
        count = max(round(fights / FIGHTS), MIN_MATCHES)
        battles.reprice(self._path, np.exp(self._logs))
        matches = self._matches(RandomState(number_of(seed, number) % 2**32), count)
        scores, _ = battles.play(matches, int(np.ceil(fights / count)), number, final=True)
        return Round(np.array(matches, float), scores, self._logs)

    def _matches(self, random: RandomState, each: int) -> list[Match]:
        """Every unit leads so many armies on each side."""
        prices = np.exp(self._logs)
        usual = self._budget or max(USUAL_SIZE * np.median(prices), 2 * prices.max())
        leaders = np.tile(np.arange(len(prices)), each)
        matches = []
        for pair in zip(leaders, random.permutation(leaders), strict=True):
            tastes = [_taste(random, leader, len(prices)) / prices for leader in pair]
            tastes[0] *= np.exp(UNEVEN * random.randn())
            budget = min(usual, *(MAX_A_SIDE / taste.sum() for taste in tastes))
            ours, theirs = (_whole(random, budget * taste) for taste in tastes)
            matches.append((ours, theirs))
        return matches

    def _fit(self) -> tuple[Floats, Floats, Floats]:
        """The logs of the worths; and by match, the model's miss and its slopes."""
        armies, scores, _ = (np.concatenate(each) for each in zip(*self._rounds, strict=True))
        start = np.append(self._rounds[-1].logs, [np.log(5), 0])  # then steepness, and side's edge

        def misses(model: Floats) -> Floats:
            ours, theirs = np.log(armies @ np.exp(model[:-2])).T
            chances = expit(np.exp(model[-2]) * (ours - theirs) + model[-1])
            return np.append(chances - scores, PULL * (model - start))

        found = least_squares(misses, start, bounds=(start - MAX_MOVE, start + MAX_MOVE))
        return self._levelled(found.x[:-2]).round(4), found.fun, np.asarray(found.jac)


def _taste(random: RandomState, leader: int, units: int) -> Floats:
    """The share of a budget that goes on each unit."""
    kinds = [leader, *random.randint(units, size=random.randint(MAX_KINDS))]
    return np.asarray(np.bincount(kinds, random.dirichlet(np.full(len(kinds), 2)), units))


def _whole(random: RandomState, counts: Floats) -> Army:
    """Each is rounded up or down, and so is their sum."""
    ends = np.floor(counts.cumsum() * max(1 / counts.sum(), 1) + random.uniform(1e-6, 1 - 1e-6))
    return tuple(np.diff(ends, prepend=0).astype(int).tolist())
