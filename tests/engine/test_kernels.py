"""The table kernel, the block kernel and the uncompiled rules count the same trials alike."""

from dataclasses import replace
from functools import reduce

import numpy as np
import pytest

import d20
from shootout.dice.rolls import reread, roll, under
from shootout.runtime.counting import COLUMN, Counts
from shootout.engine.plain import SeededDice, plain_step, play
from shootout.systems.registry import SYSTEMS

SEED = 7
START = 2**32 - 50  # so that trial numbers carry into their upper word
REPLAYED, MANY = 100, 70_001

ONE_ROUND = {
    "usual": {},
    "given hit": {"given_hit": True, "weapon": "7.62x39mm"},
    "location": {"location": "legs", "given_hit": True},
    "called shot": {"aim_at": "head", "range_m": 2},
    "hit chance": {"hit_chance": 0.37},
    "elephant": {"target": "elephant", "weapon": ".50 BMG"},
    "long shot": {"range_m": 40},
    "sword": {"weapon": "sword"},
}
WITH_STATE = {
    "burst": {"weapon": "Uzi", "burst": 10, "range_m": 3},
    "burst at an elephant": {"weapon": "M60", "burst": 20, "target": "elephant"},
    "shot": {"weapon": "12-gauge 00 buck", "given_hit": True, "range_m": 20},
}


def counted(job, rows):
    """The bins that are not empty, and their counts."""
    return np.unique(rows + COLUMN * np.arange(len(job.measures)), return_counts=True)


def replayed(job, trials):
    step = plain_step(job)
    return np.array([play(job, SeededDice(job, SEED, trial), step) for trial in trials])


def by_block(worker, job, trials):
    return np.concatenate(list(worker.rows(job, SEED, START, trials)))


def assert_all_three_agree(worker, job):
    rows = by_block(worker, job, MANY)
    assert np.array_equal(rows[:REPLAYED], replayed(job, range(START, START + REPLAYED)))
    # A short run lays its table out in smaller stages than a long one.
    for trials in (1, REPLAYED, MANY):
        counts = worker.by_table(job, SEED, START, trials)
        assert np.array_equal(counts, counted(job, rows[:trials]))
    return rows


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("case", ONE_ROUND)
def test_one_round(worker, job_for, system, case):
    rows = assert_all_three_agree(worker, job_for(system, **ONE_ROUND[case]))
    assert len(np.unique(rows[:, 0])) > 1


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_table_cut_into_stages(worker, job_for, system):
    job = job_for(system, armour="none", weapon="7.62x39mm")
    table, _, _ = worker.table_for(job, REPLAYED)
    assert np.count_nonzero(table.steps["ends"]) > 1
    assert_all_three_agree(worker, job)


def test_a_task_that_only_an_open_ended_roll_can_pass(worker, job_for):
    job = job_for("leadchrome", weapon="7.62x39mm", range_m=400)
    cell = job.cells[0]
    assert cell.difficulty - cell.stat - cell.bonus > cell.exceptional + 10
    rows = assert_all_three_agree(worker, job)
    hits = np.flatnonzero(rows[:, 0])
    assert len(hits) > 10
    assert np.array_equal(rows[hits], replayed(job, (START + hits).tolist()))


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("case", WITH_STATE)
def test_several_hits(worker, job_for, system, case):
    job = job_for(system, **WITH_STATE[case])
    rows = by_block(worker, job, 200)  # more than the lanes, so that each is used again
    assert np.array_equal(rows, replayed(job, range(START, START + 200)))
    assert rows[:, 3].max() > 1
    pieces = worker.simulate(job, SEED, START, 200)
    assert np.array_equal(reduce(Counts.plus, (c for _, c in pieces)), counted(job, rows))


def test_normal_damage_which_is_read_face_by_face(worker, job_for):
    job = job_for("asmrb", weapon="club", armour="none", shooter="elite")
    assert worker.table_for(job, MANY) is None
    assert np.array_equal(by_block(worker, job, 200), replayed(job, range(START, START + 200)))


def hits(cell, me, foe, dice):
    """Asks for the second roll first, goes back and forth, and rereads an earlier throw."""
    if under(dice, d20.DAMAGE, 2):
        return 0
    first = roll(dice, d20.ATTACK)
    if first > 15:
        return int(under(dice, d20.ATTACK, 7))
    return int(first + reread(dice, d20.DAMAGE, 0, 8) > 12)


def test_rolls_asked_out_of_their_declared_order_lose_no_counts(worker, job_for):
    job = job_for(replace(d20.SYSTEM, hooks=(hits, d20.wound, d20.suffer)))
    expected = counted(job, replayed(job, range(START, START + 1000)))
    assert np.array_equal(worker.by_table(job, SEED, START, 1000), expected)
    ways = sum(first + damage > 12 for first in range(1, 16) for damage in range(3, 9))
    assert 1 - worker.solve(job).counts[0] == pytest.approx(ways / 160 + 6 / 8 * 5 / 20 * 7 / 20)
