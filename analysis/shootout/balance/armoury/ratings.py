"""From a table of duels to win rates, ratings, what players would pick, and circles of counters."""

from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import optimize
from scipy.special import expit, ndtri

from shootout.balance.figures import Estimate
from shootout.results.intervals import LEVEL, Floats, interval

Z = float(ndtri((1 + LEVEL) / 2))
POINTS = 400 / np.log(10)  # of a rating, as in chess: a lead of 400 is odds of ten to one
NEVER_CERTAIN = 1e-4  # or one who lost every duel would have no rating
CLEAR = 3.0  # standard errors, below which an edge counts as none in picking
RESAMPLES = 40
MUST = 1e6  # the weight of a constraint
minimize: Any = optimize.minimize  # its stubs refuse functions that give their own slopes


def strengths(score: Floats) -> Floats:
    """Bradley and Terry's: the log odds of a win are the difference of two. Their mean is 0."""
    met = ~np.isnan(score)
    wins = np.clip(np.nan_to_num(score), NEVER_CERTAIN, 1 - NEVER_CERTAIN) * met

    def surprise(each: Floats) -> tuple[float, Floats]:
        lead = each[:, None] - each
        slope = (met * expit(lead) - wins).sum(axis=1) + each.sum()
        return (wins * np.logaddexp(0, -lead)).sum() + each.sum() ** 2 / 2, slope

    start, curve = np.zeros(len(score)), partial(_curve, met)
    found = minimize(surprise, start, jac=True, hess=curve, method="trust-exact", tol=1e-7)
    return np.asarray(found.x.round(6))  # so that no machine's last digits show


def _curve(met: NDArray[np.bool_], each: Floats) -> Floats:
    chance = expit(each[:, None] - each)
    return _laplacian(met * chance * (1 - chance)) + 1


def _laplacian(weights: Floats) -> Floats:
    return np.asarray(np.diag(weights.sum(axis=1)) - weights)


def errors(score: Floats, variance: Floats) -> Floats:
    """The variance that each pair brings to an entry's figures. Where it met only some opponents,
    another draw of them would have strayed otherwise from the ratings."""
    met = ~np.isnan(score)
    if (unmet := 1 - met.sum(axis=1).mean() / (len(score) - 1)) <= 0:
        return np.nan_to_num(variance)
    each = strengths(score)
    return np.asarray(np.nan_to_num(variance + unmet * (score - expit(each[:, None] - each)) ** 2))


def ratings(score: Floats, variance: Floats) -> Estimate:
    each = strengths(score)
    inverse = np.linalg.inv(_curve(~np.isnan(score), each))
    margin = Z * np.sqrt(np.diag(inverse @ _laplacian(errors(score, variance)) @ inverse).clip(0))
    rating, low, high = (POINTS * np.array([each, each - margin, each + margin])).round(2)
    return rating, low, high


def win_rates(score: Floats, variance: Floats) -> Estimate:
    """Against all the others. Ratings stand in for the pairs that did not meet."""
    met, others = ~np.isnan(score), ~np.eye(len(score), dtype=bool)
    filled = score
    if (others & ~met).any():
        each = strengths(score)
        filled = np.where(met, score, expit(each[:, None] - each))
    rate = filled.mean(axis=1, where=others).round(6)
    return share_of(rate, errors(score, variance).sum(axis=1) / met.sum(axis=1) ** 2)


def share_of(rate: Floats, variance: Floats) -> Estimate:
    """With the interval of a count that is as precise, which stays within 0 and 1."""
    spread = np.maximum(rate * (1 - rate), np.sqrt(variance))
    worth = np.maximum(spread / np.maximum(variance, 1e-30), 1).clip(max=1e12)
    low, high = (
        np.where(variance > 0, end.round(6), rate) for end in interval(rate * worth, worth)
    )
    return rate, low, high


def picks(score: Floats, variance: Floats, seed: int) -> Estimate:
    """How often to pick each entry, so that no pick of an opponent's has an edge."""
    edges, noise = np.nan_to_num(score - 0.5), np.sqrt(np.nan_to_num(variance))
    shares = _evenest(np.where(np.abs(edges) > CLEAR * noise, edges, 0))
    luck = np.triu(np.random.RandomState(seed % 2**32).randn(RESAMPLES, *edges.shape)) * noise
    others = [equilibrium(edges + each - each.T) for each in luck]
    low, high = np.quantile(others, [(1 - LEVEL) / 2, (1 + LEVEL) / 2], axis=0).round(3)
    return shares, np.minimum(low, shares), np.maximum(high, shares)


def equilibrium(edges: Floats) -> Floats:
    size = len(edges)
    found = optimize.linprog(np.zeros(size), edges, np.zeros(size), np.ones((1, size)), [1])
    return np.asarray(found.x)


def _evenest(edges: Floats) -> Floats:
    """Of several equilibria, the one that shares most evenly, so that equals are picked equally.

    Equilibria have no interior, where solvers with constraints stall. So it is least squares, over
    the shares and each pick's shortfall, in which being an equilibrium weighs far the most.
    """
    one, ones = np.eye(size := len(edges)), np.ones(size)
    terms = np.block([[MUST * edges, MUST * one], [one, 0 * one], [MUST * ones, 0 * ones]])
    found, _ = optimize.nnls(terms, np.append(np.zeros(2 * size), MUST), maxiter=100 * size)
    return np.asarray(found[:size].round(4))


def circles(score: Floats, variance: Floats) -> list[tuple[int, int, int]]:
    """Each three in which one surely beats the next, however many pairs were looked at."""
    z = -ndtri((1 - LEVEL) / max(np.isfinite(score).sum(), 1))
    beats = np.nan_to_num(score - 0.5 - z * np.sqrt(variance)) > 0
    return [
        (a, b, c)
        for a, b in np.argwhere(np.triu(beats)).tolist()
        for c in np.flatnonzero(beats[b] & beats[:, a]).tolist()
        if c > a
    ]
