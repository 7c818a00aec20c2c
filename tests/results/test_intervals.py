import numpy as np
import pytest
from scipy.stats import binom, binomtest

import shootout as so
from shootout.results.intervals import interval, share
from shootout.results.tables import percent


@pytest.mark.parametrize("trials", [1, 2, 5, 10, 37, 100, 400])
def test_the_interval_covers_every_chance_at_least_95_times_in_100(trials):
    counts = np.arange(trials + 1)
    low, high = interval(counts, trials)
    # Coverage is at its worst just outside an interval's ends.
    chances = np.concatenate([np.linspace(0, 1, 501), low - 1e-12, high + 1e-12, [1e-9]])
    chances = chances.clip(0, 1)[:, None]
    covered = (low <= chances) & (chances <= high)
    coverage = (binom.pmf(counts, trials, chances) * covered).sum(axis=1)
    assert coverage.min() >= 0.95


def test_it_covers_rare_events_in_a_million_trials():
    counts, chances = np.arange(300), np.geomspace(1e-9, 1e-4, 400)[:, None]
    low, high = interval(counts, 10**6)
    covered = (low <= chances) & (chances <= high)
    assert (binom.pmf(counts, 10**6, chances) * covered).sum(axis=1).min() >= 0.95


@pytest.mark.parametrize(("count", "trials"), [(0, 1), (1, 1), (3, 10), (999, 1000), (500, 10**4)])
def test_it_is_no_wider_than_clopper_and_pearsons(count, trials):
    expected = binomtest(count, trials).proportion_ci(method="exact")
    assert interval(count, trials) == pytest.approx(tuple(expected), abs=1e-10)


def test_no_kills_in_a_million_read_as_below_four_in_a_million():
    wall = so.Armour(name="wall", covers="all", stats={"asmrb": {"def": 40}})
    result = so.compare(system="asmrb", weapon=".22 Long Rifle", armour=wall, trials=10**6)
    kill = result.frame.loc[0, ["p_kill", "p_kill_lo", "p_kill_hi"]]
    assert list(kill) == [0, 0, pytest.approx(1 - 0.025**1e-6)]
    assert result.table().shown["kills"].item() == "<0.0004"  # per cent


@pytest.mark.parametrize(
    ("count", "trials", "text"),
    [
        (10**6, 10**6, ">99.9996"),
        (0, 10, "<31"),
        (500_000, 10**6, "50.00 ±0.10"),
        (50, 100, "50 ±11"),
        (0.25, 0, "25"),
        (0, 0, "0"),
        (np.nan, 0, ""),
    ],
)
def test_a_share_has_the_digits_that_its_interval_earns(count, trials, text):
    columns = share("p", np.array([count], float), np.array([trials]))
    assert percent(*(column.item() for column in columns.values())) == text
