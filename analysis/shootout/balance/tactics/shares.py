"""How often each option is taken, with an interval."""

from collections.abc import Sequence

import numpy as np
from scipy.special import stdtrit

from shootout.balance.tactics.watching import Replays, Sighting
from shootout.results.intervals import LEVEL, interval


def share_of(option: str, sightings: Sequence[Sighting], replays: Replays) -> tuple[float, ...]:
    """The choices of one trial hang together, so they count for fewer, as in a survey by clusters
    (Korn and Graubard). The interval also covers how the policies differ."""
    trial = np.array([each.trial for each in sightings], int)
    taken = np.array([each.taken == option for each in sightings], float)
    if not len(trial):
        return 0.0, 0.0, 1.0
    share, trials = float(taken.mean()), len(np.unique(trial))
    strays = (taken - share) / len(taken)
    variance = (np.bincount(trial, strays) ** 2).sum()
    effective = min(share * (1 - share) / variance, len(taken)) if variance > 1e-15 else trials
    low, high = (end.item() for end in interval([share * effective], [effective]))
    if (groups := replays.policies) > 1:
        variance = (np.bincount(trial % groups, strays) ** 2).sum() * groups / (groups - 1)
        margin = stdtrit(groups - 1, (1 + LEVEL) / 2) * np.sqrt(variance)
        low, high = max(min(low, share - margin), 0), min(max(high, share + margin), 1)
    return share, float(low), float(high)
