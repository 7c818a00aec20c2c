"""Fights, duels and bursts on one cell: beside NumPy, icepool, and the block kernel alone."""

from fractions import Fraction
from time import perf_counter

import numpy as np

import shootout as so
from numpy_fights import DUELS, FIGHTS
from shootout.runtime.job import Job
from shootout.engine.kernels.worker import Shared, Worker
from shootout.runtime.run import simulate, solve
from timing import best_times, job_for, peak_mb, verdict
from twins import fights as twins

TRIALS, NUMPY_TRIALS, USUAL_TRIALS = 10_000_000, 2_000_000, 100_000
# The baseline never reloads.
CELL = {"weapon": "9mm", "armour": "none", "set": "9mm.capacity=1000000"}
TARGETS = {("fight", "asmrb"): 3, ("fight", "dkon"): 3}  # the others' is 1
UNRIVALLED = {
    "a burst of 5": ("compare", {"weapon": "Uzi", "burst": 5, "range_m": 5, "set": None}, 10**6),
    "a shell of buckshot": ("compare", {"weapon": "00 buck", "range_m": 20, "set": None}, 10**6),
    "a fight in bursts": ("fight", {"weapon": "Uzi", "burst": 5, "range_m": 5, "set": None}, 10**6),
    "an aftermath": ("aftermath", {"care": "first aid"}, 10**6),
    "a 5v5": ("duel", {"sides": "5v5"}, USUAL_TRIALS),
}
# The twins' stats for a 9mm, and how many attacks they follow.
EXACT = {
    "asmrb": ({"dc": 4, "piercing": 3, "speed_class": 1, "stun_mod": 1}, 100),
    "leadchrome": ({"pen": 4, "dc": 2}, 3),
    "dkon": ({"e_factor": 9}, 100),
}


def fights() -> None:
    print("Fights and duels, millions a second on one core, with growing the chain counted")
    for study, baselines in (("fight", FIGHTS), ("duel", DUELS)):
        for system in baselines:
            _beside_numpy(study, system)
        peak = peak_mb(f"so.{study}(trials={TRIALS}, progress=False, **{CELL})")
        print(f"  {study} memory, ten million trials: {peak:.0f} MB ({verdict(peak < 400)})")
    print("With no NumPy rival: millions a second, and the gain over the block kernel alone")
    for name, (study, options, trials) in UNRIVALLED.items():
        jobs = {system: job_for(study, system=system, **CELL | options) for system in FIGHTS}
        print(f"  {name}: " + "; ".join(f"{s} {_gain([j], trials)}" for s, j in jobs.items()))
    guns = "9mm", ".22 Long Rifle", ".45 ACP", ".44 Magnum", "M14"
    cells = [{"weapon": gun, "armour": worn} for gun in guns for worn in ("none", "kevlar vest")]
    grids = {system: [job_for("fight", system=system, **c) for c in cells] for system in FIGHTS}
    gains = (f"{system} {_gain(jobs, USUAL_TRIALS)}" for system, jobs in grids.items())
    print("  ten fights at the usual trials: " + "; ".join(gains))
    print("  one attack as a chain, over the table kernel: " + "; ".join(map(_single, FIGHTS)))
    print("An exact fight, in seconds. Target: 50x icepool")
    for system in EXACT:
        _beside_icepool(system)


def _beside_numpy(study: str, system: str) -> None:
    job, baseline = job_for(study, system=system, **CELL), {"fight": FIGHTS, "duel": DUELS}[study]
    times = best_times(
        numpy=lambda: baseline[system](NUMPY_TRIALS, 1),
        kernel=lambda: simulate([job], TRIALS, 1, threads=1),
        rounds=6 if study == "fight" else 1,
    )
    numpy, kernel = NUMPY_TRIALS / times["numpy"] / 1e6, TRIALS / times["kernel"] / 1e6
    one, *others = (simulate([job], 10**6, 1, threads)[0] for threads in (1, 2, 3))
    same, target = all(np.array_equal(one, o) for o in others), TARGETS.get((study, system), 1)
    print(
        f"  {study:<6}{system:<11}NumPy {numpy:.2f}, kernel {kernel:.2f}: {kernel / numpy:.2f}x "
        f"(at least {target}: {verdict(kernel / numpy >= target)}); "
        f"same counts on 1, 2 and 3 threads: {verdict(same)}"
    )


def _gain(jobs: list[Job], trials: int) -> str:
    worker = Worker()  # which has been told of no chains
    times = best_times(
        block=lambda: [list(worker.simulate(job, 1, 0, trials)) for job in jobs],
        chosen=lambda: simulate(jobs, trials, 1, threads=1),
        rounds=2,
    )
    rate = len(jobs) * trials / times["chosen"] / 1e6
    return f"{rate:.2f}, {times['block'] / times['chosen']:.1f}x"


def _single(system: str) -> str:
    job = job_for("compare", system=system, **CELL)
    times = best_times(
        table=lambda: simulate([job], TRIALS, 1, threads=1),
        chain=lambda: list(Worker(Shared({job: TRIALS})).play(job, 1, 0, TRIALS)),
        rounds=2,
    )
    return f"{system} {times['table'] / times['chain']:.2f}x"


def _beside_icepool(system: str) -> None:
    stats, attacks = EXACT[system]
    asked = {"system": system, "hit_chance": 0.5, "max_attacks": attacks, "threads": 1, **CELL}

    def solved() -> list[float]:
        return so.fight(exact=True, progress=False, **asked).frame["p_down_by"].item()

    job = job_for("fight", **asked)
    times = best_times(3, ours=solved, solver=lambda: solve([job], 1))
    ours, began = times["ours"], perf_counter()
    theirs = getattr(twins, system)(attacks=attacks, hit_chance=Fraction(1, 2), **stats)
    rival, gap = perf_counter() - began, np.abs(np.array(theirs, float) - solved()).max()
    print(
        f"  {system:<11}{attacks} attacks: {ours:.3f}, icepool {rival:.2f}: {rival / ours:.0f}x "
        f"({verdict(rival / ours >= 50)}), or {rival / times['solver']:.0f}x for the solver alone; "
        f"the same chances to 1e-9: {verdict(gap < 1e-9)}"
    )
