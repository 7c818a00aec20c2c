"""What plans that have not been played are expected to do, and the cheapest that should fit.

A forecast starts from a plan that has been played, its centre. Each form of an entry shifts that
entry's log odds, by opponent and situation.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.optimize import Bounds, LinearConstraint, linprog, milp
from scipy.special import expit, logit

from shootout.balance.armoury.goals import Aim, Aims
from shootout.results.intervals import Floats

A_MISS = 100  # where nothing fits, a change must bring the figures a point nearer
SURE = 0.002  # the nearest that a score comes to 0 or 1, whose log odds are infinite
LONG_S = 1e5  # so that a time's share of it has log odds like its log
SHORTLIST, AT_ONCE = 50_000, 1000  # plans that are held against the rules
LIKELY_FORMS = 15  # for each entry, on average, among which the integer programme chooses

Plan = tuple[int, ...]  # by entry, the place of its form


class Wanted(NamedTuple):
    """Of a plan. Arrays by form have all of the first entry's, then the second's, and so on."""

    costs: Floats  # by form
    limit: float  # of their sum
    low: Floats  # by aim
    high: Floats
    soft: bool  # it may miss those bounds, at a price
    sums: sparse.csr_array  # by rule and form
    most: Floats  # by rule


def shift_of(now: Floats, then: Floats, who: int) -> Floats:
    """From one entry's scores before and after a change. One figure stands for all the opponents,
    since few duels are played against each."""
    duels = ~np.isnan(then)
    duels[who] = False
    odds, total = logit(now.clip(SURE, 1 - SURE)), then.clip(SURE, 1 - SURE).sum(0, where=duels)
    found, step = np.zeros(now.shape[1]), 8.0
    while (step := step / 2) > 1e-4:  # by halves, to the shift that gives the same total
        found += step * np.sign((total - expit(odds + found).sum(0, where=duels)).round(9))
    shift = np.tile(found, (len(now), 1))
    shift[who] = np.nan_to_num(np.log(then[who] / now[who]))
    return shift


def _moved(score: Floats, shift: Floats, scale: Floats | float) -> Floats:
    odds = logit((score / scale).clip(SURE / scale, 1 - SURE))
    return np.asarray(scale * (expit(odds + shift) - expit(odds)))


def _by_promise(
    loss: Floats, kept: LinearConstraint, tops: Floats, forms: int
) -> NDArray[np.intp] | None:
    """The forms in order of reduced cost, when fractions of them may be taken. None if even that
    cannot fit. Choosing among the first few is many times as fast as among all."""
    sums: Any = sparse.csr_array(cast(Any, kept.A))
    bounded, limits = np.isfinite(kept.ub), cast(Any, np.column_stack([np.zeros(len(tops)), tops]))
    found = linprog(
        loss,
        cast(Any, sparse.vstack([sums[bounded], -sums])),
        np.concatenate([kept.ub[bounded], -kept.lb]),
        bounds=limits,
    )
    if found.x is None:
        return None
    return np.argsort((found.lower.marginals - found.x)[:forms], kind="stable")


class Linear:
    """For many plans. Each form's effect is taken alone, and an integer programme adds them up."""

    def __init__(self, aims: Aims, score: Floats, shifts: Sequence[Floats], centre: Plan) -> None:
        score = np.nan_to_num(score, nan=0.5)
        by_situation, self._unit = aims.by_situation(score), aims.unit
        self.figures, self.moves = aims.over_situations(by_situation), []  # by entry: aim and form
        for who, own in enumerate(shifts):
            scale = np.where(np.arange(len(score)) == who, LONG_S, 1)[:, None]
            moves = _moved(score[who], own - own[centre[who]], scale)
            (rows,) = np.nonzero((aims.who == who) | (aims.against[:, who] > 0))
            mine = np.einsum("ao,fos->fas", aims.against[rows], moves)
            theirs = -aims.against[rows, who][:, None] * moves[:, aims.who[rows]]
            moved = by_situation[rows] + np.where((aims.who[rows] == who)[:, None], mine, theirs)
            column = np.zeros((len(self.figures), len(own)))
            column[rows] = (aims.over_situations(moved, rows) - self.figures[rows]).T.round(4)
            self.moves.append(sparse.csc_array(column))

    def cheapest(self, wanted: Wanted) -> Plan | None:
        sizes, unit = [each.shape[1] for each in self.moves], sparse.diags_array(self._unit)
        forms, misses = sum(sizes), 2 * len(self.figures)
        one_each: Any = sparse.block_diag([np.ones((1, size)) for size in sizes])
        rules: list[Any] = [
            (sparse.hstack(self.moves), wanted.low - self.figures, wanted.high - self.figures),
            (one_each, np.ones(len(sizes)), np.ones(len(sizes))),
            (sparse.csr_array(wanted.costs[None]), [0], [wanted.limit]),
            (wanted.sums, 0 * wanted.most, wanted.most),
        ]
        sums, least, most = zip(*rules, strict=True)
        blocks: Any = [[sums[0], unit, -unit], *([each, None, None] for each in sums[1:])]
        loss = np.concatenate([wanted.costs, np.full(misses, A_MISS)])
        kept = LinearConstraint(
            sparse.block_array(blocks, format="csr"), np.concatenate(least), np.concatenate(most)
        )
        tops = np.repeat([1, np.inf if wanted.soft else 0], [forms, misses])
        if (ranked := _by_promise(loss, kept, tops, forms)) is None:
            return None
        tops[ranked[LIKELY_FORMS * len(sizes) :]] = 0
        found = milp(
            loss,
            integrality=np.repeat([1, 0], [forms, misses]),
            bounds=Bounds(0, tops),
            constraints=kept,
            options={"node_limit": 300, "mip_rel_gap": 0.01 if wanted.soft else 0},
        )
        if found.x is None:
            return None
        return tuple(int(own.argmax()) for own in np.split(found.x, np.cumsum(sizes))[:-1])


class Exhaustive:
    """For few plans. Each is forecast whole, with the real score of any pair that has met."""

    def __init__(
        self, aims: Aims, scores: Mapping[Plan, Floats], shifts: Sequence[Floats], centre: Plan
    ) -> None:
        self._aims, self._scores, self._shifts, self._centre = aims, scores, shifts, centre
        self._sizes = [*map(len, shifts)]
        self._parts = [[self._part(aim, other) for other in aim.against] for aim in aims.each]

    def _part(self, aim: Aim, other: int) -> Floats:
        """What one opponent adds to an aim's figure, with an axis for each entry's forms."""
        who, centre = aim.who, self._centre
        mine, theirs = (
            self._shifts[a][:, b] - self._shifts[a][centre[a], b]
            for a, b in ((who, other), (other, who))
        )
        now = self._scores[centre][who, other]
        shift = mine[:, None] if aim.timed else mine[:, None] - theirs
        pair = now + _moved(now, shift, LONG_S if aim.timed else 1)
        for plan, score in self._scores.items():
            pair[plan[who], 0 if aim.timed else plan[other]] = score[who, other]
        pair = (np.max if aim.best else np.mean)(pair[..., [*aim.situations]], axis=-1)
        return self._spread((pair if who <= other else pair.T) / len(aim.against), who, other)

    def _spread(self, values: Floats, *entries: int) -> Floats:
        shape = [size if who in entries else 1 for who, size in enumerate(self._sizes)]
        return values.reshape(shape).astype(np.float32)

    def cheapest(self, wanted: Wanted) -> Plan | None:
        starts = np.cumsum([0, *self._sizes[:-1]])
        costs = enumerate(np.split(wanted.costs, starts[1:]))
        loss: Any = sum(self._spread(own, who) for who, own in costs)
        bounds = np.array([wanted.low, wanted.high, self._aims.unit], np.float32).T
        allowed = loss <= wanted.limit
        for parts, (low, high, unit) in zip(self._parts, bounds, strict=True):
            figure: Any = sum(parts)
            if wanted.soft:
                loss += np.abs(figure - figure.clip(low, high)) * (A_MISS / unit)
            else:
                allowed &= (low <= figure) & (figure <= high)
        places, loss = np.flatnonzero(allowed), loss[allowed]
        if len(loss) > SHORTLIST:
            best = loss <= np.partition(loss, SHORTLIST)[SHORTLIST]
            places, loss = places[best], loss[best]
        places, sums = places[np.argsort(loss, kind="stable")], wanted.sums.toarray()
        for first in range(0, len(places), AT_ONCE):
            plans = np.array(np.unravel_index(places[first : first + AT_ONCE], self._sizes)).T
            kept = (wanted.most + 1e-9 >= sums[:, starts + plans].sum(axis=2).T).all(axis=1)
            if kept.any():
                return tuple(plans[kept.argmax()].tolist())
        return None
