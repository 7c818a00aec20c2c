"""The example game files beside NumPy versions of them, and the wait after an edit."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import numpy_games
from shootout.runtime.run import simulate
from shootout.studies.question import ask
from timing import best_times, verdict

EXAMPLES = Path(__file__).parents[1] / "examples" / "games"
TRIALS, NUMPY_TRIALS = 10_000_000, 1_000_000
QUESTIONS = "compare --exact", "compare", "fight --exact", "duel"


def games() -> None:
    print("Game files, millions a second on one core, with tracing counted. Target: 3x NumPy")
    for name in numpy_games.GAMES:
        for study, baseline in (("compare", numpy_games.attacks), ("fight", numpy_games.fights)):
            _beside_numpy(name, study, baseline)
    print("Seconds from an edit to its answer, by the command line. Target: about 2")
    for name in numpy_games.GAMES:
        print(f"  {name:<10}" + "; ".join(_after_an_edit(name, each) for each in QUESTIONS))


def _beside_numpy(name: str, study: str, baseline) -> None:
    (case,) = ask({"system": EXAMPLES / f"{name}.py", "armour": "none"}, study).cases()
    job = case.plan().job
    times = best_times(
        numpy=lambda: baseline(name, NUMPY_TRIALS, 1),
        kernel=lambda: simulate([job], TRIALS, 1, threads=1),
        rounds=3,
    )
    numpy, kernel = NUMPY_TRIALS / times["numpy"] / 1e6, TRIALS / times["kernel"] / 1e6
    print(
        f"  {name:<10}{baseline.__name__:<8}NumPy {numpy:.2f}, kernel {kernel:.2f}: "
        f"{kernel / numpy:.1f}x ({verdict(kernel / numpy >= 3)})"
    )


def _after_an_edit(name: str, question: str) -> str:
    """The first run fills the cache. The second has a rule that the first never saw."""
    source = (EXAMPLES / f"{name}.py").read_text()
    edited = source.replace("weapon, at):\n", "weapon, at):\n    me.harmed = me.harmed or False\n")
    with TemporaryDirectory() as folder:
        file = Path(folder) / f"{name}.py"
        command = sys.executable, "-m", "shootout", *question.split(), "--system", file
        for text in (source, edited):
            file.write_text(text)
            began, done = perf_counter(), subprocess.run(command, capture_output=True, check=True)
    return f"{question} {perf_counter() - began:.1f}{', compiling' * (b'Compil' in done.stderr)}"
