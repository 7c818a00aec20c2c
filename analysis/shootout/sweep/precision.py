"""How many trials a target precision takes.

A pilot run, on trials that the real run never uses, fixes the number. The real run's length thus
does not depend on its own dice, and its intervals cover exactly as fixed-length ones do. Stopping
as soon as an interval looks narrow enough would not give that.
"""

from collections.abc import Iterable
from math import ceil

import numpy as np
from scipy.special import ndtri

from shootout.engine.job import Job
from shootout.engine.run import Counts
from shootout.results.intervals import LEVEL, interval
from shootout.sweep.file import Goal

PILOT_START = 2**60  # far past the limit on trials
PILOT_LEVEL = 0.999
Z = float(ndtri((1 + LEVEL) / 2))


def trials_for(variance: float, goal: Goal) -> int:
    assert goal.precision
    # The second term is what Clopper-Pearson adds to the normal interval, chances near 0 included.
    return min(ceil(Z**2 * variance / goal.precision**2 + 4 / goal.precision), goal.trials)


def most_trials(goal: Goal) -> int:
    return trials_for(1 / 4, goal) if goal.precision else goal.trials


def pilot_trials(goal: Goal) -> int:
    return max(most_trials(goal) // 50, 200)


def wanted(job: Job, pilot: Counts, headline: Iterable[str], goal: Goal) -> int:
    """Enough for the least certain of the headline chances, at the pilot's worst reading."""
    start, variance = 0, 0.0
    for measure in job.measures:
        if measure.name in headline:
            counts = pilot.counts[(start <= pilot.bins) & (pilot.bins <= start + measure.top)]
            # The nested events and survival curves are running totals of the bins.
            low, high = interval([*counts, *np.cumsum(counts)], counts.sum(), PILOT_LEVEL)
            nearest_even = np.clip(0.5, low, high)
            variance = max(variance, *(nearest_even * (1 - nearest_even)))
        start += measure.top + 1
    return trials_for(variance, goal)
