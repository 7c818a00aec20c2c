"""From a job's chain to its exact chances."""

import numpy as np
from numpy.typing import NDArray

from shootout.engine.counting import Rows
from shootout.engine.job import Job
from shootout.engine.kernels.chain.growing import Budget, Chain
from shootout.engine.kernels.linker import Linker
from shootout.engine.states import accrued, fits
from shootout.engine.tracer import TooManyPaths

EXACT = Budget(states=400_000, paths=6_000_000)
QUICK = Budget(states=20_000, paths=200_000)
NEGLIGIBLE = 1e-18  # a chance that is not followed


def solve(job: Job, linker: Linker, budget: Budget) -> tuple[Rows, NDArray[np.float64]]:
    """Each row that a trial can end with, and its chance. Raises TooManyPaths."""
    if not fits(job) or len(job.study.limits(job).firing) > 1:
        raise TooManyPaths  # with two attackers, a hand's number does not tell the time
    chain = Chain(job, linker, budget, exact=True)
    chain.pour(NEGLIGIBLE)
    ended = np.concatenate(chain.endings)
    endings, which = np.unique(ended["ending"], return_inverse=True)
    return accrued(job, chain.rows(endings)[which], ended["counts"]), ended["chance"].copy()
