"""The best lists for a budget, by the double oracle.

It solves the game among the lists found so far, searches for the best reply to that mix, adds it,
and repeats. A model fitted to all the fights so far proposes replies, and fights judge them.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
from numpy.random import RandomState
from scipy.special import expit, logit

from shootout.balance.armies.battles import Army, Battles, Match
from shootout.balance.armoury.arena import number_of
from shootout.balance.armoury.ratings import equilibrium
from shootout.combat.plan import MAX_A_SIDE
from shootout.results.intervals import Floats

MAX_STEPS, PATIENCE = 20, 3  # it ends after so many in a row that find no better reply
EDGE = 0.02  # over a half, that makes a reply better
SEEDS, JOINING = 4, 2  # lists that it starts from, and that a step may add
SCOUTED, PROPOSED, VARIED, SHORTLIST = 40, 24, 12, 6  # matches for each unit; then lists in a step
BROOD, PARENTS, GENERATIONS = 400, 40, 8  # of the search on the model
RIVALS = 3  # drawn from the mix, for a first look at a list
GLANCE, LOOK = 1 / 64, 1 / 6  # of the trials: for that, and for any other match of the search
SURE, RIDGE = 0.03, 0.02

Mix = dict[Army, float]
Counts = Any  # by army and unit


class Rules(NamedTuple):
    """Of making a list."""

    prices: Floats
    limits: Floats
    budget: float

    def every_unit(self) -> Floats:
        """The price of each that a list could hold, and of one too many, cheapest first."""
        return np.sort(self.prices.repeat(self.limits.clip(max=MAX_A_SIDE + 1).astype(int)))

    def buys_too_many(self) -> bool:
        """For a side of a duel."""
        cheapest = self.every_unit()[: MAX_A_SIDE + 1]
        return len(cheapest) > MAX_A_SIDE and bool(cheapest.sum() <= self.budget)

    def is_capped(self, army: Army) -> bool:
        """Might a longer list of its kind, which cannot be played, do better?"""
        return sum(army) == MAX_A_SIDE and self.buys_too_many()

    def filled(self, random: RandomState, armies: Counts) -> Counts:
        """Until nothing more fits. Each army has a taste of its own, often a strong one."""
        armies = armies.copy()
        tastes = random.randn(*armies.shape) * random.uniform(0, 5, (len(armies), 1))
        while True:
            left = self.budget * (1 + 1e-9) - armies @ self.prices
            fits = (self.prices <= left[:, None]) & (armies < self.limits)
            fits &= armies.sum(axis=1, keepdims=True) < MAX_A_SIDE
            if not (growing := fits.any(axis=1)).any():
                return armies
            picks = np.where(fits, tastes + random.gumbel(size=armies.shape), -np.inf).argmax(1)
            armies[growing, picks[growing]] += 1

    def drawn(self, random: RandomState, count: int, least: Counts = 0) -> Counts:
        return self.filled(random, np.zeros((count, len(self.prices)), int) + least)

    def varied(self, random: RandomState, parents: Counts, count: int, least: Counts = 0) -> Counts:
        """Some of each one's units are swapped for others. A few are only dropped, since a unit
        that gives points away may be worse than none."""
        armies = parents[random.randint(len(parents), size=count)]
        loss = random.uniform(0.5, 3, (count, 1)) / armies.sum(axis=1, keepdims=True)
        kept = np.maximum(armies - random.binomial(armies, loss.clip(max=1)), least)
        is_left = (random.rand(count) < 0.05) & kept.any(axis=1)
        return np.where(is_left[:, None], kept, self.filled(random, kept))


class Model:
    """The log odds of a win: from what each unit is worth, what two are worth together, and how
    one fares against another."""

    def __init__(self, rules: Rules, fought: dict[Match, float]) -> None:
        self._shares, size = rules.prices / rules.budget, len(rules.prices)
        self._pairs = np.triu_indices(size, 1)
        ours, theirs = np.array([*fought]).transpose(1, 0, 2) * self._shares
        a, b = self._pairs
        across = ours[:, a] * theirs[:, b] - ours[:, b] * theirs[:, a]
        terms = np.c_[across, self._own(ours) - self._own(theirs), np.ones(len(ours))]
        scores = np.clip([*fought.values()], SURE, 1 - SURE)
        weighted = terms.T * np.sqrt(scores * (1 - scores))
        ridge = RIDGE * np.eye(len(weighted))
        fit = np.linalg.solve(weighted @ terms + ridge, weighted @ logit(scores))
        self._against, self._worth = np.zeros((size, size)), fit[len(a) : -1]
        self._against[a, b], self._against[b, a] = fit[: len(a)], -fit[: len(a)]

    def _own(self, shares: Floats) -> Floats:
        a, b = self._pairs
        return np.asarray(np.c_[10 * shares, shares**2, shares[:, a] * shares[:, b]])

    def wins(self, armies: Counts, mix: Mix) -> Floats:
        ours, theirs = armies * self._shares, np.array([*mix]) * self._shares
        lead = (self._own(ours) @ self._worth)[:, None] - self._own(theirs) @ self._worth
        chances = expit(lead + ours @ self._against @ theirs.T)
        return np.asarray(chances @ [*mix.values()]).round(6)


class Search:
    def __init__(self, battles: Battles, rules: Rules) -> None:
        self.battles, self.rules = battles, rules
        random, units = self._random("start"), len(rules.prices)
        drawn = _armies(rules.drawn(random, 2 * SCOUTED * units))
        matches = [*zip(drawn[::2], drawn[1::2], strict=True)]
        battles.train(matches)
        self._fought: dict[Match, float] = {}  # all that the model learns from
        self._looks: dict[Match, float] = {}
        self._glance(matches[: max(int(len(matches) * self._effort), units)], self._fought)
        self.model = Model(rules, self._fought)
        self.pool = self._proposed(random, dict.fromkeys(drawn[:20], 1.0))[:SEEDS]

    @property
    def _effort(self) -> float:
        """Few trials cannot tell many lists apart."""
        return min(self.battles.how.trials / 1000, 1)

    def steps(self) -> Iterator[None]:
        idle = 0
        for step in range(MAX_STEPS):
            fought = dict(self._fought)
            replies = self.replies(self.mix(), step, self.pool, fought=fought)
            joining = [army for army, wins in replies.items() if wins > 0.5 - EDGE][:JOINING]
            idle = 0 if max(replies.values(), default=0) > 0.5 + EDGE else idle + 1
            model = Model(self.rules, fought)
            self._fought, self.model, self.pool = fought, model, [*self.pool, *joining]
            yield
            if idle == PATIENCE:
                return

    def mix(self) -> Mix:
        """How often to bring each list of the pool."""
        scores = self._look([(a, b) for a in self.pool for b in self.pool])
        shares = equilibrium(scores.reshape(len(self.pool), -1) - 0.5).round(4)
        return {army: share for army, share in zip(self.pool, shares, strict=True) if share > 0}

    def finalists(self, most: int) -> list[Army]:
        """Those of the mix, and the nearest to it. Bad luck may have kept one out of the pool."""
        mix = self.mix()
        wins = self._against(self.pool, mix) | self.replies(mix, "finalists", but=self.pool)
        return sorted(wins, key=lambda army: (army not in mix, -wins[army]))[: max(most, len(mix))]

    def replies(
        self,
        mix: Mix,
        label: object,
        but: Sequence[Army] = (),
        unit: int | None = None,
        fought: dict[Match, float] | None = None,
    ) -> dict[Army, float]:
        """The best that are found, each with its wins, and the best first. They all have `unit`.
        The fights of a step of the search are added to `fought`, and it tries more lists."""
        random, rules = self._random(label), self.rules
        least = (np.arange(len(rules.prices)) == unit).astype(int)
        effort = self._effort * (1 / 2 if fought is None else 1)
        proposed, varied, shortlist = (
            max(int(n * effort), 3) for n in (PROPOSED, VARIED, SHORTLIST)
        )
        likely = [army for army in self._proposed(random, mix, least) if army not in but]
        tried = {army for army, _ in self._fought}
        new = [army for army in likely if army not in tried]
        armies = [*likely[: proposed // 2], *new[: proposed // 2]]
        parents = np.array(likely[:1] + [*mix] * (unit is None) or [*mix])
        armies += _armies(rules.varied(random, parents, varied, least))
        armies += [army for army in self.pool if fought is None and (unit is None or army[unit])]
        armies = [army for army in dict.fromkeys(armies) if army not in but]

        ends = np.cumsum([*mix.values()])
        places = ends.searchsorted((np.arange(RIVALS) + random.rand()) / RIVALS * ends[-1])
        matches = [(army, [*mix][place]) for army in armies for place in places]
        wins = self._glance(matches, {} if fought is None else fought).reshape(-1, RIVALS).mean(1)
        if armies:  # the model stands in for the rivals who were not drawn
            wins = (2 * wins + self.model.wins(np.array(armies), mix)) / 3
        best = np.argsort(-wins, kind="stable")[:shortlist]
        found = self._against([armies[place] for place in best], mix)
        if fought is not None:
            matches = [(army, rival) for army in found for rival in mix]
            fought |= zip(matches, self._look(matches), strict=True)
        return dict(sorted(found.items(), key=lambda each: -each[1]))

    def _proposed(self, random: RandomState, mix: Mix, least: Counts = 0) -> list[Army]:
        """By the model, with the best first."""
        armies = self.rules.drawn(random, BROOD, least)
        armies = armies if np.any(least) else np.r_[[*mix], armies]
        for _ in range(GENERATIONS):
            brood = self.rules.varied(random, armies[:PARENTS], BROOD, least)
            armies = np.unique(np.r_[armies, brood], axis=0)
            armies = armies[np.argsort(-self.model.wins(armies, mix), kind="stable")[:BROOD]]
        return _armies(armies)

    def _against(self, armies: Sequence[Army], mix: Mix) -> dict[Army, float]:
        scores = self._look([(army, rival) for army in armies for rival in mix])
        return dict(zip(armies, scores.reshape(-1, len(mix)) @ [*mix.values()], strict=True))

    def _glance(self, matches: Sequence[Match], fought: dict[Match, float]) -> Floats:
        new = [match for match in dict.fromkeys(matches) if match not in fought]
        trials = max(int(self.battles.how.trials * GLANCE), 8)
        fought |= zip(new, self.battles.play(new, trials, "glance")[0], strict=True)
        return np.array([fought[match] for match in matches])

    def _look(self, matches: Sequence[Match]) -> Floats:
        pairs = dict.fromkeys((min(match), max(match)) for match in matches)
        new = [(a, b) for a, b in pairs if a != b and (a, b) not in self._looks]
        trials = max(int(self.battles.how.trials * LOOK), 32)
        scores, _ = self.battles.play_evenly(new, trials, "look")
        for (a, b), score in zip(new, scores, strict=True):
            self._looks |= {(a, b): score, (b, a): 1 - score}
        return np.array([self._looks.get(match, 0.5) for match in matches])

    def table(self, armies: Sequence[Army]) -> Floats:
        """Each one's score against each, and its variance, on dice that the search has not seen."""
        score, variance = np.full((2, len(armies), len(armies)), np.nan)
        a, b = np.triu_indices(len(armies), 1)
        score[a, b], variance[a, b] = self.confirmed([*combinations(armies, 2)], "table")
        score[b, a], variance[b, a] = 1 - score[a, b], variance[a, b]
        return np.array([score, variance])

    def confirmed(self, matches: Sequence[Match], dice: str, share: float = 1) -> Floats:
        trials = int(np.ceil(self.battles.how.trials * share))
        return self.battles.play_evenly(matches, trials, dice, final=True)

    def confirmed_against(self, army: Army, mix: Mix) -> Floats:
        """As for one match. The trials are shared among the rivals."""
        total = np.zeros((2, 1))
        for rival, share in mix.items():
            found = np.array([[0.5], [0]])
            if rival != army:
                found = self.confirmed([(army, rival)], "mix", share)
            total += found * [[share], [share**2]]
        return total

    def _random(self, label: object) -> RandomState:
        return RandomState(number_of(self.battles.how.seed, label) % 2**32)


def _armies(counts: Counts) -> list[Army]:
    return [*map(tuple, counts.tolist())]
