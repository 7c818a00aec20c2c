"""Timing for ratios: rivals take turns, so that a slow spell of the machine touches them all."""

import os
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from time import process_time
from typing import Any

HERE = Path(__file__).parent
# Releases before 0.3.0 have no other way to play.
PLAINLY = "plainly = {'play': 'plain'} if so.__version__[:3] > '0.2' else {}"
SERVE = f"""
import logging, sys, tempfile, time
import shootout as so

logging.disable(logging.WARNING)
{PLAINLY}
for line in sys.stdin:
    began = time.process_time()
    exec(line)
    print(time.process_time() - began, flush=True)
"""
# The NumPy baselines play these rulings, in place of the defaults.
_BURSTS = {"burst_penalty": 0, "long_bursts": False, "helpless_defend": True}
_EVERY = {"greatest_range": False, "wounded_movement": False}
BASELINE_RULINGS: dict[str, dict[str, Any]] = {
    "asmrb": {
        **_EVERY,
        "small_shot": "harmless",
        "one_handed_fire": False,
        "suspension_rounding": "nearest",
    },
    "leadchrome": {
        **_EVERY,
        **_BURSTS,
        "shot_shares": "nearest",
        "nerve_under_fire": False,
        "crippled_arm_drops": False,
        "crippled_leg": 0,
    },
    "dkon": {**_EVERY, **_BURSTS, "buck_mm": 0.0},
}


def like_baseline(system: str) -> dict[str, Any]:
    """The options under which Shootout plays what a baseline does."""
    rule = {f"{system}.{name}": value for name, value in BASELINE_RULINGS[system].items()}
    return {"system": system, "rule": rule}


def call(study: str, **options: Any) -> str:
    """The code of a whole call, on one thread, and under plain play."""
    return f"so.{study}(threads=1, progress=False, **plainly, **{options!r})"


class Process:
    """Another Python, which stays warm. Its environment may pick a release, or a processor."""

    def __init__(self, **environment: str) -> None:
        command, env = [sys.executable, "-c", SERVE], os.environ | environment
        env["OPENBLAS_NUM_THREADS"] = "1"
        pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        self._process = subprocess.Popen(command, cwd=HERE, env=env, **pipes)

    def __enter__(self) -> "Process":
        return self

    def __exit__(self, *error: object) -> None:
        self._process.communicate()

    def seconds(self, code: str) -> float:
        """Of processor time, which other programs on the machine disturb the least."""
        print(code, file=self._process.stdin, flush=True)
        return float(self._process.stdout.readline())


def least(rounds: int, *rivals: tuple[Process, str]) -> list[float]:
    """Each one's least time for its code. The first round, which may compile, is extra."""
    times = [[process.seconds(code) for process, code in rivals] for _ in range(rounds + 1)]
    return [min(each) for each in zip(*times, strict=True)]


def best_times(rounds: int = 7, **rivals: Callable[[], object]) -> dict[str, float]:
    """Each one's least time in seconds, after a first run that compiles."""
    best = dict.fromkeys(rivals, float("inf"))
    for _ in range(rounds + 1):
        for name, rival in rivals.items():
            began = process_time()
            rival()
            best[name] = min(best[name], process_time() - began)
    return best


def peak_mb(code: str, **environment: str) -> float:
    """The most memory held by a fresh process that runs this code."""
    # A child's peak starts at its parent's size, so a small process stands between.
    between = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True); "
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    measured = sys.executable, "-c", f"import shootout as so\n{PLAINLY}\n{code}"
    command, env = [sys.executable, "-c", between, *measured], os.environ | environment
    peak = int(subprocess.check_output(command, env=env).split()[-1])
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def verdict(met: bool) -> str:
    return "met" if met else "MISSED"


def at_least(ratio: float, target: float) -> str:
    return f"{ratio:.2f}x (at least {target}: {verdict(ratio >= target)})"


def at_most(ratio: float, target: float) -> str:
    return f"{ratio:.2f}x (at most {target}: {verdict(ratio <= target)})"
