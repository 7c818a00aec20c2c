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

CELL = "--weapon", "9mm", "--armour", "kevlar vest"
MOST_HELP_S = 0.3
# Each command, and the most that its first run may take, as a multiple of a later one.
COLD = {("compare", "--exact"): 2, ("compare",): 5, ("fight",): 9}


def _seconds(arguments: tuple[str, ...], folder: str) -> float:
    command = [sys.executable, "-m", "shootout", *arguments]
    env = os.environ | {"NUMBA_CACHE_DIR": str(Path(folder, "cache"))}
    began = perf_counter()
    subprocess.run(command, cwd=folder, env=env, check=True, capture_output=True)
    return perf_counter() - began


def waiting() -> None:
    print("Waiting, from start to exit, for one cell in each of three systems")
    with TemporaryDirectory() as folder:
        copy, caches = Path(folder, "shootout"), shutil.ignore_patterns("__pycache__")
        shutil.copytree(Path(shootout.__file__).parent, copy, ignore=caches)
        compileall.compile_dir(copy, quiet=1)  # as pip does
        seconds = min(_seconds(("--help",), folder) for _ in range(9))
        print(f"  --help: {seconds:.2f} s (under {MOST_HELP_S}: {verdict(seconds < MOST_HELP_S)})")
        for command, most in COLD.items():
            shutil.rmtree(Path(folder, "cache"), ignore_errors=True)
            cold, *later = (_seconds((*command, *CELL), folder) for _ in range(4))
            warm = sorted(later)[1]
            print(
                f"  {' '.join(command)}: {cold:.1f} s with an empty cache, then {warm:.1f} s: "
                f"{cold / warm:.1f}x (within {most}: {verdict(cold / warm <= most)})"
            )
