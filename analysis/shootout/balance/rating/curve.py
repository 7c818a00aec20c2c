"""A rising curve through the rated monsters, from which a strength is read as a rating.

Strength, as a logarithm, is a straight line in some power of the rating, with as much bending as
the monsters give evidence for. That is a penalised spline, chosen by restricted likelihood.
"""

from itertools import product

import numpy as np
from scipy.special import boxcox, inv_boxcox, stdtrit

from shootout.results.intervals import LEVEL, Floats

POWERS = 0.0, 0.25, 0.5, 0.75, 1.0
STIFFNESSES = 1e6, 1.0, 0.1, 0.01
MAX_KNOTS, MAX_PAIRED = 6, 30
REFITS = 3
WILD, MIN_SCATTER = 3.0, 0.04  # a monster so many scatters from the curve counts for less
MIN_RISE = 0.1  # of any stretch of the curve, as a share of its whole slope
FAR = 10.0  # lengths of the scale, for which the curve is carried on past each end


class Curve:
    """It needs three monsters or more, with two ratings or more among them."""

    def __init__(self, ratings: Floats, strengths: Floats) -> None:
        levels = np.unique(ratings)
        self._floor = 0.0 if levels[0] >= 0 else -np.inf
        self._shift = 0.0 if levels[0] > 0 else (levels[1] - levels[0]) / 2 - levels[0]
        knots = np.quantile(levels, np.linspace(0, 1, min(len(levels), MAX_KNOTS + 2)))
        powers, stiffnesses = np.array([*product(POWERS, STIFFNESSES)]).T

        # By candidate curve, where the knots and the monsters lie along a scale from 0 to 1.
        placed = boxcox(np.r_[knots, ratings] + self._shift, powers[:, None])
        starts, lengths = placed[:, 0], placed[:, len(knots) - 1] - placed[:, 0]
        bends, along = np.split((placed - starts[:, None]) / lengths[:, None], [len(knots)], axis=1)
        bases = _basis(along, bends)
        penalties = stiffnesses[:, None] * (np.arange(len(knots)) >= 2)

        # One badly rated monster can pull a first fit so far that it no longer looks wild.
        weights = _weights(_median_misses(along[:: len(STIFFNESSES)], strengths))
        for _ in range(REFITS):
            weighted = bases.transpose(0, 2, 1) * weights
            information = weighted @ bases + penalties[:, None] * np.eye(len(knots))
            fits = np.linalg.solve(information, weighted @ strengths[:, None])
            misses = strengths - (bases @ fits)[..., 0]
            squares = misses**2 @ weights + (penalties * fits[..., 0] ** 2).sum(axis=1) + 1e-12
            cost = (len(ratings) - 2) * np.log(squares) + np.linalg.slogdet(information)[1]
            best = int(np.argmin(cost - (len(knots) - 2) * np.log(stiffnesses)))
            weights = _weights(misses[best])

        self._power, self._start, self._length = powers[best], starts[best], lengths[best]
        self._freedom = max(len(ratings) - 3, 1)  # choosing the power uses one up
        self._scatter = np.sqrt(squares[best] / self._freedom)
        self._bends, self._doubt = bends[best], np.linalg.inv(information[best])
        heights = _basis(self._bends, self._bends) @ fits[best, :, 0]
        least = MIN_RISE * max(heights[-1] - heights[0], MIN_SCATTER)
        self._along = np.r_[-FAR, self._bends, 1 + FAR]
        slopes = np.maximum(np.diff(heights) / np.diff(self._bends), least)
        rising = np.r_[0, np.cumsum(np.pad(slopes, 1, "edge") * np.diff(self._along))]
        self._heights = rising + np.mean(heights - rising[1:-1])

    def rating(self, strength: float, luck: float) -> Floats:
        """With the interval that would hold the listed rating of such a monster. The `luck` of the
        strength is added whole, so that more trials should only narrow it."""
        along = np.interp([strength], self._heights, self._along)
        (basis,) = _basis(along, self._bends)
        error = self._scatter * np.sqrt(1 + basis @ self._doubt @ basis)
        margin = stdtrit(self._freedom, (1 + LEVEL) / 2) * error + luck
        along = np.interp(strength + margin * np.array([0, -1, 1]), self._heights, self._along)
        placed = self._start + self._length * along
        if self._power:
            placed = np.maximum(placed, -1 / self._power + 1e-9)
        return np.asarray(np.maximum(inv_boxcox(placed, self._power) - self._shift, self._floor))


def _weights(misses: Floats) -> Floats:
    wild = WILD * max(1.48 * float(np.median(abs(misses))), MIN_SCATTER)
    return np.asarray((wild / np.maximum(abs(misses), wild)) ** 2)


def _median_misses(along: Floats, strengths: Floats) -> Floats:
    """From the best of each power's Theil-Sen line, which a few wild monsters cannot move."""
    some = along[0].argsort()[np.unique(np.linspace(0, len(strengths) - 1, MAX_PAIRED, dtype=int))]
    a, b = some[np.argwhere(along[0, some, None] > along[0, some]).T]
    slopes = np.median((strengths[a] - strengths[b]) / (along[:, a] - along[:, b]), axis=1)
    misses = strengths - slopes[:, None] * along
    misses -= np.median(misses, axis=1, keepdims=True)
    return np.asarray(misses[abs(misses).sum(axis=1).argmin()])


def _basis(along: Floats, bends: Floats) -> Floats:
    """A constant, a line, and a hinge at each inner knot."""
    hinges = np.maximum(along[..., None] - bends[..., None, 1:-1], 0)
    return np.concatenate([np.ones_like(along)[..., None], along[..., None], hinges], axis=-1)
