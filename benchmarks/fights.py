"""Fights and duels on one cell, beside NumPy."""

from collections.abc import Callable

import numpy as np

from numpy_fights import DUELS, FIGHTS
from shootout.engine.run import simulate
from timing import best_times, job_for, peak_mb, verdict

TRIALS = 500_000
# The baseline never reloads.
CELL = {"weapon": "9mm", "armour": "none", "set": "9mm.capacity=1000000"}


def fights() -> None:
    print("Fights and duels, millions a second on one core. Target: 3x NumPy")
    for study, baselines in (("fight", FIGHTS), ("duel", DUELS)):
        for system, baseline in baselines.items():
            _system(study, system, baseline)
        few, many = (
            peak_mb(f"so.{study}(trials={trials}, progress=False, **{CELL})")
            for trials in (10**5, 10**7)
        )
        print(f"  {study} memory: {few:.0f} MB for 100,000 trials, {many:.0f} MB for ten million")


def _system(study: str, system: str, baseline: Callable[[int, int], object]) -> None:
    job = job_for(study, system=system, **CELL)
    times = best_times(
        numpy=lambda: baseline(TRIALS, 1),
        kernel=lambda: simulate([job], TRIALS, 1, threads=1),
        rounds=4,
    )
    one, *others = (simulate([job], TRIALS, 1, threads)[0] for threads in (1, 2, 3))
    same = all(np.array_equal(one, other) for other in others)
    over = times["numpy"] / times["kernel"]
    print(
        f"  {study:<6}{system:<11}NumPy {TRIALS / times['numpy'] / 1e6:.2f}, "
        f"kernel {TRIALS / times['kernel'] / 1e6:.2f}: {over:.2f}x ({verdict(over >= 3)}); "
        f"same counts on 1, 2 and 3 threads: {verdict(same)}"
    )
