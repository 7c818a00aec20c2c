"""A count depends on its cell, its seed and its trials, and on nothing else."""

from functools import reduce

import numpy as np
import pytest
from pandas.testing import assert_frame_equal

import shootout as so
from shootout.runtime import graph, run
from shootout.runtime.playing import Simulator
from shootout.runtime.walking import walk_for
from shootout.systems.registry import SYSTEMS


def added(*runs):
    """Each job's bins, summed over the runs."""
    sums = (reduce(run.Counts.plus, parts) for parts in zip(*runs, strict=True))
    return [dict(zip(*each, strict=True)) for each in sums]


@pytest.fixture(scope="module")
def jobs(job_for):
    """An attack of each system, and a burst. A million trials of each are enough for a walk."""
    return [*map(job_for, SYSTEMS), job_for("dkon", weapon="Uzi", burst=3)]


def test_threads_change_no_count(jobs):
    one, two, three = (added(run.simulate(jobs, 1_000_003, 1, threads)) for threads in (1, 2, 3))
    assert one == two == three
    assert {sum(bins.get(outcome, 0) for outcome in range(6)) for bins in one} == {1_000_003}


@pytest.mark.parametrize("options", [{}, {"sides": "2v3"}], ids=str)
def test_threads_and_chunks_change_no_count_of_a_duel(job_for, options):
    jobs = [job_for(system, "duel", **options) for system in SYSTEMS]
    one, two, three = (added(run.simulate(jobs, 20_001, 1, threads)) for threads in (1, 2, 3))
    chunks = (0, 1), (1, 4999), (5000, 15_001)
    parts = [run.simulate(jobs, size, 1, start=start) for start, size in chunks]
    assert one == two == three == added(*parts)


def test_a_million_topped_up_with_a_million_is_two_million(jobs):
    first, second = (run.simulate(jobs, 10**6, 1, start=start) for start in (0, 10**6))
    assert added(first) != added(second)
    assert added(first, second) == added(run.simulate(jobs, 2 * 10**6, 1))


def test_a_job_that_is_walked_among_others_counts_as_it_does_alone(jobs):
    assert 10**6 < run.MIN_WALKED_IN_ALL <= len(jobs) * 10**6
    alone = [run.simulate([job], 10**6, 1)[0] for job in jobs]
    assert added(alone) == added(run.simulate(jobs, 10**6, 1))


def test_cells_that_sort_the_dice_alike_roll_them_once_and_count_as_they_would_alone(job_for):
    jobs = [
        job_for(system, weapon=weapon, armour=armour)
        for system in SYSTEMS
        for weapon in ("9mm", ".45 ACP", "5.56mm", "7.62x39mm", "sword")
        for armour in ("none", "NIJ I", "NIJ III")
    ]
    shared, trials = {}, np.arange(5000)
    for job in set(jobs):
        player = Simulator(job, 1)
        together = walk_for(job, 10**6).counts(player, 1, 0, len(trials), shared)
        assert np.array_equal(together, player.counts(trials))
    assert 0 < len(shared) < len(set(jobs))


def test_the_seed_changes_every_cell(jobs):
    one, other = (added(run.simulate(jobs, 10_000, seed)) for seed in (1, 2**32 + 1))
    assert all(a != b for a, b in zip(one, other, strict=True))


def test_adding_or_reordering_weapons_changes_no_other_cell():
    weapons = [".44 Magnum", "12-gauge 00 buck", "7.62x39mm"]
    few = so.compare(weapon=weapons, trials=5000)
    more = so.compare(weapon=["sword", *reversed(weapons), "Uzi"], trials=5000)
    for weapon in weapons:
        assert_frame_equal(few.where(weapon=weapon).counts, more.where(weapon=weapon).counts)


def test_a_weapon_and_its_copy_differ_by_exactly_nothing():
    ballistics = {"calibre_mm": 9, "mass_g": 8, "velocity_mps": 360}
    weapons = [so.Weapon(name=name, **ballistics) for name in "AB"]
    result = so.compare(weapon=weapons, trials=5000)
    assert_frame_equal(result.where(weapon="A").counts, result.where(weapon="B").counts)


def test_one_more_ocv_from_even_hits_25_more_times_in_216():
    skilled = so.Fighter(name="skilled", stats={"asmrb": {"ocv_levels": 1}})
    cells = {"system": "asmrb", "weapon": "knife", "armour": "none"}
    even, better = so.compare(**cells, shooter=["average", skilled], exact=True).frame["p_hit"]
    assert (even, better - even) == pytest.approx((135 / 216, 25 / 216), abs=1e-12)

    # On shared dice the difference is one count of the rolls of 12, with only that much noise.
    even, better = so.compare(**cells, shooter=["average", skilled], trials=10**6).frame["p_hit"]
    assert better - even == pytest.approx(25 / 216, abs=4 * (25 * 191 / 216**2 / 10**6) ** 0.5)


def test_an_exact_burst_with_too_many_states_points_to_simulation(monkeypatch):
    monkeypatch.setattr("shootout.runtime.solving.EXACT", graph.QUICK)
    with pytest.raises(so.InputError, match=r"in asmrb has too many .* simulate"):
        so.compare(system="asmrb", weapon="M60", armour="none", burst=10, exact=True)
