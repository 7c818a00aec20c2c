"""Keeps a rebalance from upsetting the order between tiers."""

from collections.abc import Mapping, Sequence
from itertools import product

import numpy as np
from scipy.special import expit, logit

from shootout.balance.armoury.arena import Arena, name_of
from shootout.balance.armoury.forecasts import SURE
from shootout.balance.armoury.listing import pairings
from shootout.balance.armoury.ratings import Z
from shootout.balance.armoury.tournament import overall
from shootout.results.intervals import Floats

MIN_TRIALS, FEWER = 100, 5
SPENT = 0.8  # the share of a lead that may be used up, since a forecast may be out
MIN_NEED = 0.03  # as a win rate


class Order:
    """An entry that surely beats one of a weaker tier must still do so. Both may change, so they
    share the lead, each by how far it is from being even with its own tier."""

    def __init__(self, arena: Arena, tiers: Mapping[str, Sequence[int]]) -> None:
        self._names = [*map(name_of, arena.entries)]
        pairs = pairings(self._names, arena.how.seed)
        wanted = np.repeat(pairs[:, :, None], len(arena.usual), axis=2)
        trials = max(arena.how.trials // FEWER, MIN_TRIALS)
        table = arena.table(arena.entries, wanted, trials, lambda done: None)
        score, variance = overall(table)
        self._leads, is_above = np.nan_to_num(score - 0.5), np.zeros_like(pairs)
        edges = np.zeros(len(pairs))  # of each entry, within its tier
        for own, other in product(tiers.values(), repeat=2):
            block = np.ix_(own, other)
            if own is other:
                edges[own] = self._leads[block].sum(axis=1) / pairs[block].sum(axis=1).clip(1)
            else:
                is_above[block] = self._leads[block].sum() > 0
        is_ahead = is_above & (self._leads > Z * np.sqrt(variance))
        falls, rises = edges.clip(MIN_NEED)[:, None], (-edges).clip(MIN_NEED)
        shares = falls / (falls + rises)
        self._shares = SPENT * (is_ahead * shares + (is_ahead * (1 - shares)).T)
        self._odds = logit(table.score.clip(SURE, 1 - SURE))

    def is_kept(self, name: str, shift: Floats) -> bool:
        """If this entry's log odds shift by so much in each situation."""
        who = self._names.index(name)
        (others,) = np.nonzero(self._shares[who])
        odds = self._odds[who, others]
        after = expit(odds + shift[: odds.shape[1]]).mean(axis=1) - 0.5
        return bool((1 - after / self._leads[who, others] <= self._shares[who, others]).all())
