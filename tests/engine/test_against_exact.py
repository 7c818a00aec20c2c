"""Simulated counts fit the exact chances, by a test that notices an off-by-one."""

from functools import reduce
from random import Random

import numpy as np
import pandas as pd
import pytest
from scipy.stats import chi2

from shootout.runtime.counting import Counts
from shootout.systems.registry import SYSTEMS

TRIALS = 400_000
CELLS_A_SYSTEM = 15
FALSE_ALARMS = 0.001  # for the whole grid
LEAST_P = FALSE_ALARMS / (CELLS_A_SYSTEM * len(SYSTEMS))
LEAST_EXPECTED = 20

AXES = {
    "weapon": [".22 Long Rifle", ".45 ACP", ".44 Magnum", "7.62x39mm", "M14", "sword"],
    "armour": ["none", "kevlar vest", "NIJ IIA + helmet", "NIJ IV"],
    "target": ["civilian", "average", "elite", "bear"],
    "shooter": ["average", "soldier"],
    "range_m": [2, 10, 30],
    "stance": ["snap", "aimed"],
    "location": [None, None, "torso", "head"],
    "hit_chance": [None, None, 0.3, 1],
}


def fit(worker, job, simulated, seed):
    """The least chi-square p-value of any measure, times the number of measures."""
    pieces = worker.simulate(simulated, seed, 0, TRIALS)
    rolled, exact = reduce(Counts.plus, (counts for _, counts in pieces)), worker.solve(job)
    both = pd.DataFrame([dict(zip(*each, strict=True)) for each in (rolled, exact)]).T.fillna(0)
    columns = both.groupby(Counts(both.index.to_numpy(), None).columns)
    return len(columns) * min(p_value(*each.to_numpy().T) for _, each in columns)


def p_value(counts, chances):
    assert counts.sum() == TRIALS
    assert chances.sum() == pytest.approx(1, abs=1e-12)
    if counts[chances == 0].any():
        return 0
    # The rarest bins are pooled, until the pool too is large enough for the approximation.
    order = np.argsort(chances)
    counts, expected = counts[order], TRIALS * chances[order]
    firsts = [0, *np.flatnonzero(expected >= LEAST_EXPECTED)]
    if expected[: firsts[1]].sum() < LEAST_EXPECTED:
        del firsts[1]
    counts, expected = np.add.reduceat(counts, firsts), np.add.reduceat(expected, firsts)
    if len(counts) == 1:
        return 1
    return chi2.sf(((counts - expected) ** 2 / expected).sum(), len(counts) - 1)


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("seed", range(CELLS_A_SYSTEM))
def test_a_random_cell_fits(worker, job_for, system, seed):
    random = Random(f"{system} {seed}")
    job = job_for(system, **{name: random.choice(values) for name, values in AXES.items()})
    assert fit(worker, job, job, seed) > LEAST_P


def test_normal_damage_fits(worker, job_for):
    job = job_for("asmrb", weapon="club", armour="none")
    assert fit(worker, job, job, 1) > LEAST_P


@pytest.mark.parametrize("system", SYSTEMS)
def test_one_entry_of_a_location_table_out_by_one_does_not_fit(worker, job_for, system):
    job = job_for(system)
    table = list(job.cells[0].locations)
    edge = max(total for total in range(1, len(table)) if table[total] != table[total - 1])
    table[edge] = table[edge - 1]
    planted = job._replace(cells=(job.cells[0]._replace(locations=tuple(table)),))
    assert fit(worker, job, planted, 1) < LEAST_P < fit(worker, job, job, 1)


def test_a_d100_chance_out_by_one_does_not_fit(worker, job_for):
    job = job_for("dkon")
    planted = job._replace(cells=(job.cells[0]._replace(chance=job.cells[0].chance + 1),))
    assert fit(worker, job, planted, 1) < LEAST_P
