"""How many trials a target precision takes.

A pilot run, on trials that the real run never uses, fixes the number. The real run's length thus
does not depend on its own dice, and its intervals cover exactly as fixed-length ones do. Stopping
as soon as an interval looks narrow enough would not give that.
"""

from collections.abc import Container, Sequence
from math import ceil

import numpy as np
from scipy.special import ndtri

from shootout.results.intervals import LEVEL, interval
from shootout.studies.case import Case
from shootout.studies.evaluate import Evaluation, Evaluator
from shootout.sweep.file import Quota

PILOT_START = 2**60  # far past the limit on trials
PILOT_LEVEL = 0.999
Z = float(ndtri((1 + LEVEL) / 2))


def trials_for(variance: float, quota: Quota) -> int:
    assert quota.precision
    # The second term is what Clopper-Pearson adds to the normal interval, chances near 0 included.
    return min(ceil(Z**2 * variance / quota.precision**2 + 4 / quota.precision), quota.trials)


def max_trials(quota: Quota) -> int:
    return trials_for(1 / 4, quota) if quota.precision else quota.trials


def wanted(cases: Sequence[Case], evaluator: Evaluator, quota: Quota) -> list[int]:
    stretch = PILOT_START, max(max_trials(quota) // 50, 200)
    pilots = evaluator(case._replace(stretch=stretch) for case in cases)
    headline = cases[0].study.headline_measures(cases[0].values)
    by_job = {
        job: _enough(pilot, headline, quota) for job, pilot in {p.job: p for p in pilots}.items()
    }
    return [by_job[pilot.job] for pilot in pilots]


def _enough(evaluation: Evaluation, headline: Container[str], quota: Quota) -> int:
    """For the least certain of the headline chances, at the pilot's worst reading."""
    job, pilot, variance = evaluation.plan.job, evaluation.counts, 0.0
    if job is None or pilot is None:
        return 0
    for column, measure in enumerate(job.measures):
        if measure.name in headline:
            _, counts = pilot.of_column(column)
            # The nested events and survival curves are running totals of the bins.
            low, high = interval([*counts, *np.cumsum(counts)], counts.sum(), PILOT_LEVEL)
            nearest_even = np.clip(0.5, low, high)
            variance = max(variance, *(nearest_even * (1 - nearest_even)))
    return trials_for(variance, quota)
