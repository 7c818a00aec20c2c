"""How long a person waits at the command line, on a copy of the package that has never run."""

import compileall
import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import shootout
from timing import verdict

COMPARE = "compare", "--weapon", "9mm", "--armour", "kevlar vest"
# What is timed, its arguments, the number of runs of which the best counts, and the target.
WAITS = (
    ("--help", ("--help",), 9, 0.3),
    ("First compare, which compiles", COMPARE, 1, 15),
    ("Later compare", COMPARE, 5, 2),
)


def _seconds(arguments: tuple[str, ...], folder: str) -> float:
    command = [sys.executable, "-m", "shootout", *arguments]
    env = os.environ | {"NUMBA_CACHE_DIR": str(Path(folder, "cache"))}
    began = perf_counter()
    subprocess.run(command, cwd=folder, env=env, check=True, capture_output=True)
    return perf_counter() - began


def waiting() -> None:
    print("Waiting, from start to exit. The compare is one cell in each of three systems")
    with TemporaryDirectory() as folder:
        copy, caches = Path(folder, "shootout"), shutil.ignore_patterns("__pycache__")
        shutil.copytree(Path(shootout.__file__).parent, copy, ignore=caches)
        compileall.compile_dir(copy, quiet=1)  # as pip does
        for name, arguments, runs, most in WAITS:
            seconds = min(_seconds(arguments, folder) for _ in range(runs))
            print(f"  {name}: {seconds:.2f} s (under {most} s: {verdict(seconds < most)})")
