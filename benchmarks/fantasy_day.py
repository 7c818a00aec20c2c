"""A day of three fights in the fantasy starter: how well it is played, and at what cost."""

import runpy
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import shootout as so
from timing import at_most, best_times, peak_mb, verdict

FANTASY = Path(so.__file__).parent / "starters" / "fantasy"
RULES, DAY = str(FANTASY / "fantasy.py"), str(FANTASY / "day.toml")
CAREFUL = Path(__file__).parents[1] / "tests" / "starters" / "careful.py"
ASKED = f"so.encounter({DAY!r}, system={RULES!r}, threads=2, progress=False"


def _wins(rules: str, **play: str) -> float:
    return so.encounter(DAY, system=rules, progress=False, **play).frame["p_win"].iloc[-1]


def _crowd(times: int, trials: int) -> None:
    party = [f"{times} x {name}" for name in ("Cleric", "Fighter", "Rogue", "Wizard")]
    sheets = [str(FANTASY / f"{name}.csv") for name in ("heroes", "monsters", "gear")]
    night = {"catalogue": sheets, "party": party, "fight": [{"foes": [f"{4 * times} x Orc"]}]}
    so.encounter(night, system=RULES, play="random", trials=trials, threads=1, progress=False)


def fantasy_day() -> None:
    print("The fantasy starter's day")
    # The first run may have to compile the kernels, which is done once for each installation.
    subprocess.run(
        [sys.executable, "-c", f"import shootout as so; {ASKED}, trials=9, training=99)"],
        check=True,
    )
    began = perf_counter()
    size, seconds = peak_mb(f"{ASKED})"), perf_counter() - began
    print(f"  Trained and answered in {seconds:.1f} s (at most 30: {verdict(seconds <= 30)})")
    print(f"  It held {size:.0f} MB (at most 1,000: {verdict(size <= 1000)})")
    with TemporaryDirectory() as folder:
        scripted = runpy.run_path(str(CAREFUL))["scripted"](Path(folder, "fantasy.py"))
        careful, good = _wins(scripted, play="plain"), _wins(RULES, foe_play="plain")
    print(
        f"  Against plain foes, good play wins {good:.1%} of days and a careful script "
        f"{careful:.1%} ({verdict(good >= careful)})"
    )
    crowds()


def crowds() -> None:
    """Ten times the fighters take ten times the turns, and in each look at ten times the foes."""
    times = best_times(2, few=lambda: _crowd(1, 100_000), many=lambda: _crowd(10, 2000))
    growth = times["many"] / 2000 / (times["few"] / 100_000)
    print(f"  A fight of 80 fighters, beside one of 8: {at_most(growth, 100)}")
