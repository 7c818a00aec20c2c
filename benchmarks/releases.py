"""Whole calls on one thread, beside the same calls in earlier releases, which git supplies."""

import io
import subprocess
import sys
import tarfile
from collections.abc import Iterator
from pathlib import Path

import numpy_games
from baselines import EXAMPLES, FIGHT, TRIALS
from grids import GUNS, VESTS
from sweeps import sweep_of
from timing import BASELINE_RULINGS, HERE, Process, at_least, at_most, call, least, peak_mb

COMMITS = {"0.1.0": "a9c3a66", "0.2.0": "1d1615c"}
# The party is strong, since a night that is lost early is quickly played.
VETERAN = {"who": "elite, M14, NIJ IV + helmet", "sidearm": "9mm", "cover": "most"}
NIGHT = {
    "range_m": 25,
    "rest_minutes": 10,
    "care": "first aid",
    "party": [
        VETERAN | {"who": f"3 x {VETERAN['who']}", "ammunition": 60},
        VETERAN | {"name": "medic", "first_aid": "medic"},
    ],
    "fight": [
        {"foes": ["8 x civilian, .22 Long Rifle"]},
        {"foes": ["4 x civilian, 9mm", "4 x thug, knife"]},
        {"foes": ["veteran, Uzi", "7 x thug, 9mm"]},
    ],
}


def releases() -> None:
    for release, races in ("0.2.0", _since_020()), ("0.1.0", _since_010()):
        print(f"Seconds on one core, beside {release}")
        with Process() as now, Process(PYTHONPATH=_unpacked(release)) as then:
            for name, code, target in races:
                ours, theirs = least(2, (now, code), (then, code))
                print(
                    f"  {name:<36}{ours:.3f}, was {theirs:.3f}: {at_least(theirs / ours, target)}"
                )
    print("Peak memory in MB, for all three games, beside 0.2.0")
    for study, trials in ("compare", 10**8), ("fight", 2 * 10**6), ("duel", 2 * 10**6):
        code, then = call(study, trials=trials, **FIGHT), _unpacked("0.2.0")
        for _ in range(2):  # the first may compile
            ours, theirs = peak_mb(code), peak_mb(code, PYTHONPATH=then)
        print(f"  {study:<36}{ours:.0f}, was {theirs:.0f}: {at_most(ours / theirs, 1)}")


def _since_020() -> Iterator[tuple[str, str, float]]:
    for system in BASELINE_RULINGS:
        cell = {"system": system, **FIGHT}
        yield f"{system}, 5v5", call("duel", sides="5v5", trials=100_000, **cell), 2.5
        night = call("encounter", night=NIGHT, system=system, trials=30_000)
        yield f"{system}, an encounter", night, 2.5
        yield f"{system}, 100,000 fights", call("fight", trials=100_000, **cell), 1
        yield f"{system}, ten million fights", call("fight", trials=TRIALS, **cell), 1
        most = 3 if system == "leadchrome" else 100
        yield f"{system}, an exact fight", call("fight", exact=True, max_attacks=most, **cell), 1
    for name in numpy_games.GAMES:
        cell = {"system": str(EXAMPLES / f"{name}.py"), "armour": "none", "trials": TRIALS // 2}
        yield f"{name}.py, attacks", call("compare", **cell), 1
        yield f"{name}.py, fights", call("fight", **cell), 1


def _since_010() -> Iterator[tuple[str, str, float]]:
    grid = {"weapon": GUNS, "armour": VESTS}
    yield "a grid, 10,000 attacks a cell", call("compare", trials=10_000, **grid), 1
    yield "a grid, a million attacks a cell", call("compare", trials=10**6, **grid), 1
    yield "a grid, exact", call("compare", exact=True, **grid), 1
    yield "a grid of fights", call("fight", weapon=GUNS[:2], armour="none", trials=100_000), 1
    sweep = f"so.sweep.run({sweep_of(2)}, folder + '/store', threads=1, progress=False)"
    yield "a sweep", f"with tempfile.TemporaryDirectory() as folder: {sweep}", 1


def _unpacked(release: str) -> str:
    """It stays in the virtual environment, so that its kernels are compiled only once."""
    folder = Path(sys.prefix, "releases", release)
    if not folder.exists():
        command = "git", "archive", COMMITS[release], "analysis"
        archive = subprocess.check_output(command, cwd=HERE.parent)
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(folder)
    return str(folder / "analysis")
