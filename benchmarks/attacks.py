"""Single attacks on one cell, beside NumPy and beside the dice alone."""

from numpy_attacks import ATTACKS
from shootout.engine.kernels.block_dice import roll_only
from shootout.engine.kernels.compiling import compiled
from shootout.engine.kernels.worker import Worker
from shootout.runtime.run import simulate
from timing import best_times, job_for, peak_mb, verdict

TRIALS = 150_000_000  # about a second, so that starting up counts for little
NUMPY_TRIALS = TRIALS // 4
CELL = {"weapon": ".44 Magnum", "armour": "kevlar vest"}


def attacks() -> None:
    print(
        "Single attacks, millions a second. Targets: 3x NumPy, half the dice, 1.7x on two threads"
    )
    for system in ATTACKS:
        _system(system)
    peak = peak_mb(f"so.compare(trials=10**9, progress=False, **{CELL})")
    print(f"  a billion attacks in each system: {peak:.0f} MB (under 400: {verdict(peak < 400)})")


def _system(system: str) -> None:
    job = job_for("compare", system=system, **CELL)
    laid_out = Worker().table_for(job, TRIALS)
    assert laid_out
    # The ceiling rolls only the dice that the kernel rolls for every trial: its first stage's.
    table, deal, _ = laid_out
    first_stage = int(table.steps["ends"].nonzero()[0][0]) + 1
    deal, roll = deal._replace(totals=deal.totals[:first_stage]), compiled(roll_only)
    times = best_times(
        numpy=lambda: ATTACKS[system](NUMPY_TRIALS, 1),
        dice=lambda: roll(deal, 1, 0, TRIALS),
        one=lambda: simulate([job], TRIALS, 1, threads=1),
        two=lambda: simulate([job], TRIALS, 1, threads=2),
        rounds=5,
    )
    rate = {name: TRIALS / seconds / 1e6 for name, seconds in times.items()}
    rate["numpy"] *= NUMPY_TRIALS / TRIALS
    over, share, threads = (
        rate[a] / rate[b] for a, b in (("one", "numpy"), ("one", "dice"), ("two", "one"))
    )
    print(
        f"  {system:<11}NumPy {rate['numpy']:.0f}, kernel {rate['one']:.0f}, "
        f"dice {rate['dice']:.0f}: {over:.2f}x NumPy ({verdict(over >= 3)}), "
        f"{share:.2f} of the dice ({verdict(share >= 0.5)}), "
        f"{threads:.2f}x on two threads ({verdict(threads >= 1.7)})"
    )
