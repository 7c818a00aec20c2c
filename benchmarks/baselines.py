"""Whole calls on one cell, beside the same rules in NumPy."""

import platform

import numpy_games
from timing import BASELINE_RULINGS, HERE, Process, at_least, call, least, like_baseline

EXAMPLES = HERE.parent / "examples" / "games"
ATTACK = {"weapon": ".44 Magnum", "armour": "kevlar vest"}
FIGHT = {"weapon": "9mm", "armour": "none", "set": "9mm.capacity=1000000"}  # NumPy never reloads
TRIALS = 10_000_000
AVX2 = {"NUMBA_CPU_NAME": "haswell", "NUMBA_CPU_FEATURES": "+avx2,+bmi,+bmi2,+fma"}


def attacks() -> None:
    print("Single attacks, millions a second on one core. NumPy may use all of the processor")
    processors = {"this processor": {}}
    if platform.machine().lower() in ("x86_64", "amd64"):
        processors["AVX2 alone"] = AVX2
    for name, environment in processors.items():
        with Process(**environment) as process:
            for system in BASELINE_RULINGS:
                numpy = f"numpy_attacks.ATTACKS[{system!r}]({{trials}}, 1)"
                options = {"trials": 10 * TRIALS, **ATTACK, **like_baseline(system)}
                _race(f"{system}, {name}", process, numpy, "compare", options, 3)


def fights() -> None:
    _fighting("fight", {"asmrb": 3, "leadchrome": 1, "dkon": 3})


def duels() -> None:
    _fighting("duel", dict.fromkeys(BASELINE_RULINGS, 1.2))


def _fighting(study: str, targets: dict[str, float]) -> None:
    print(f"{study.title()}s, millions a second on one core")
    with Process() as process:
        for system, target in targets.items():
            numpy = f"numpy_fights.{study.upper()}S[{system!r}]({{trials}}, 1)"
            options = {"trials": TRIALS, **FIGHT, **like_baseline(system)}
            _race(system, process, numpy, study, options, target)


def games() -> None:
    print("Game files, millions a second on one core")
    with Process() as process:
        for name in numpy_games.GAMES:
            options = {"trials": TRIALS, "system": str(EXAMPLES / f"{name}.py"), "armour": "none"}
            for study, baseline in ("compare", "attacks"), ("fight", "fights"):
                numpy = f"numpy_games.{baseline}({name!r}, {{trials}}, 1)"
                _race(f"{name}, {baseline}", process, numpy, study, options, 3)


def _race(
    name: str, process: Process, numpy: str, study: str, options: dict, target: float
) -> None:
    """NumPy's speed does not grow with the run, so it plays a fifth as many."""
    trials = options["trials"]
    process.seconds("import numpy_attacks, numpy_fights, numpy_games")
    rivals = numpy.format(trials=trials // 5), call(study, **options)
    theirs, ours = least(2, *((process, code) for code in rivals))
    theirs, ours = trials / 5 / theirs / 1e6, trials / ours / 1e6
    print(f"  {name:<28}NumPy {theirs:.1f}, Shootout {ours:.1f}: {at_least(ours / theirs, target)}")
