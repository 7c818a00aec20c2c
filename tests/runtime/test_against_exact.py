"""Simulated counts fit the exact chances, by a test that notices an off-by-one."""

from random import Random

import numpy as np
import pandas as pd
import pytest
from scipy.stats import chi2

from seeds import seeds
from shootout.dice.rolls import on_table
from shootout.runtime.counting import Counts
from shootout.runtime.run import simulate, solve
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


def fit(job, simulated, seed):
    """The least chi-square p-value of any measure, times the number of measures."""
    (rolled,), (exact,) = simulate([simulated], TRIALS, seed, 1), solve([job], 1)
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
@pytest.mark.parametrize("seed", seeds(4, CELLS_A_SYSTEM))
def test_a_random_cell_fits(job_for, system, seed):
    random = Random(f"{system} {seed}")
    job = job_for(system, **{name: random.choice(values) for name, values in AXES.items()})
    assert fit(job, job, seed) > LEAST_P


def test_normal_damage_fits(job_for):
    job = job_for("asmrb", weapon="club", armour="none")
    assert fit(job, job, 1) > LEAST_P


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_fight_fits(job_for, system):
    job = job_for(system, "fight", weapon="9mm", armour="none", max_attacks=3)
    assert fit(job, job, 1) > LEAST_P


def planted(job, **changes):
    """The job, with each of these functions applied to that field of its attack."""
    (fight,) = job.plan.fights
    shooter, target = fight.roles
    (arm,) = shooter.arms
    ((attack,),) = arm.against
    at = attack.at._replace(
        **{name: how(getattr(attack.at, name)) for name, how in changes.items()}
    )
    shooter = shooter._replace(arms=(arm._replace(against=((attack._replace(at=at),),)),))
    return job._replace(plan=job.plan._replace(fights=(fight._replace(roles=(shooter, target)),)))


@pytest.mark.parametrize("system", SYSTEMS)
def test_one_entry_of_a_location_table_out_by_one_does_not_fit(job_for, system):
    def shifted(dice):
        table = list(dice.entries)
        edge = max(total for total in range(1, len(table)) if table[total] != table[total - 1])
        table[edge] = table[edge - 1]
        return on_table(dice.pool, tuple(table))

    job = job_for(system)
    assert fit(job, planted(job, location=shifted), 1) < LEAST_P < fit(job, job, 1)


@pytest.mark.parametrize("study", ["compare", "fight"])
def test_a_d100_chance_out_by_one_does_not_fit(job_for, study):
    job = job_for("dkon", study)
    assert fit(job, planted(job, chance=lambda chance: chance + 1), 1) < LEAST_P
