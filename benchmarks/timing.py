"""Timing for ratios: rivals take turns, so that a slow spell of the machine touches them all."""

import subprocess
import sys
from collections.abc import Callable
from time import perf_counter
from typing import Any

from shootout.runtime.job import Job
from shootout.engine.uncompiled import ALLOWANCE
from shootout.studies.question import ask
from shootout.systems.registry import SYSTEMS

ALLOWANCE.forgo()  # it is the compiled rules that are timed


def best_times(rounds: int = 7, **rivals: Callable[[], object]) -> dict[str, float]:
    """Each one's least time in seconds, after a first run that compiles."""
    best = dict.fromkeys(rivals, float("inf"))
    for _ in range(rounds + 1):
        for name, rival in rivals.items():
            began = perf_counter()
            rival()
            best[name] = min(best[name], perf_counter() - began)
    return best


def job_for(study: str, system: str, **options: Any) -> Job:
    """Under the rulings of the first release, which the fixed baselines play."""
    former = SYSTEMS[system].rules.former()
    options |= {"system": system, "rule": {f"{system}.{k}": v for k, v in former.items()}}
    (case,) = ask(options, study).cases()
    job = case.plan().job
    assert job
    return job


def peak_mb(code: str) -> float:
    """The most memory held by a fresh process that runs this code."""
    # A child's peak starts at its parent's size, so a small process stands between.
    between = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True); "
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    command = [
        sys.executable,
        "-c",
        between,
        sys.executable,
        "-c",
        f"import shootout as so\n{code}",
    ]
    peak = int(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout.split()[-1])
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def verdict(met: bool) -> str:
    return "met" if met else "MISSED"
