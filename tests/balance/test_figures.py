"""The one estimate of a difference, on trials whose truth is known."""

from types import SimpleNamespace

import numpy as np
import pytest

from shootout.balance.figures import Figures
from shootout.balance.training import BATCHES, TRAININGS
from shootout.results.metric import Metric
from shootout.runtime.counting import Counts
from shootout.studies.evaluate import Evaluation
from shootout.studies.question import ask

RUNS, TRIALS = 600, 2000
HIT = Metric("hit", "outcome", ">=", 1)


def intervals(before, after, policy=None):
    """For two arrays of hits, by run and trial."""
    plan = ask({}).cases()[0].plan()
    plan = plan._replace(job=plan.job._replace(policy=policy))

    def counts(hits, trials):
        return Counts(np.arange(2), np.array([trials - hits, hits]))

    hits = np.concatenate([before, after]).reshape(2 * RUNS, BATCHES, -1).sum(axis=2)
    found = [
        Evaluation(
            plan,
            counts(own.sum(), TRIALS),
            TRIALS,
            job,
            [counts(n, TRIALS // BATCHES) for n in own],
        )
        for job, own in enumerate(hits)
    ]
    return Figures(found, HIT).minus(RUNS + np.arange(RUNS), np.arange(RUNS))[1:]


def covered(truth, low, high):
    return ((low <= truth) & (truth <= high)).mean()


@pytest.fixture
def dice():
    return np.random.default_rng(1).random((RUNS, TRIALS))


@pytest.mark.parametrize("change", [0.0005, 0.002, 0.02, 0.3])
def test_rare_and_common_changes_are_covered(dice, change):
    assert covered(change, *intervals(dice < 0.5, dice < 0.5 + change)) >= 0.95


def test_a_difference_is_covered_even_when_errors_are_opposed(dice):
    assert covered(0, *intervals(dice < 0.5, dice >= 0.5)) >= 0.95


def test_shared_dice_narrow_the_interval(dice):
    shared, apart = (intervals(dice < 0.5, each < 0.52) for each in (dice, dice[::-1]))
    assert np.ptp(shared, axis=0).mean() < np.ptp(apart, axis=0).mean() / 3


def test_the_luck_of_training_is_not_taken_for_an_effect(dice):
    luck = np.random.default_rng(2).normal(0, 0.05, (RUNS, TRAININGS))
    sides = dice < 0.5, dice < 0.5 + luck.repeat(TRIALS // TRAININGS, axis=1)
    learned = SimpleNamespace(played="learned")
    assert covered(0, *intervals(*sides, learned)) >= 0.95 > 0.8 > covered(0, *intervals(*sides))
