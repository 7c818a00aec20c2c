"""Tries a system out, and tells its author what is wrong."""

import traceback
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from shootout.combat.attack import is_single
from shootout.errors import InputError
from shootout.game.system import System
from shootout.runtime import run
from shootout.runtime.job import Job
from shootout.runtime.plain import play_plainly
from shootout.runtime.playing import Simulator
from shootout.studies.question import ask
from shootout.studies.registry import study_named, study_names
from shootout.studies.rulesets import system_for
from shootout.studies.signatures import takes_options

PACKAGE = Path(__file__).parents[1]
TRIALS = 60
MAX_JOBS = 6  # of each study
LONG_RUN = 200_000
MAX_DEVIATIONS = 6
SAMPLE = {"weapon": "all", "armour": ["none", "kevlar vest"], "burst": [1, 3]}
FIGHT = {"foes": ["average, 9mm"], "rest_minutes": 10, "care": "first aid"}
NIGHT = {"party": ["2 x average, 9mm"], "fight": [{"foes": FIGHT["foes"]}, FIGHT]}
OWN_SAMPLES = {"after": "attack", "night": NIGHT}


class Skipped(Exception):
    """Why a step could not be taken in full."""


@dataclass(frozen=True, repr=False)
class Conformance:
    """True if nothing is wrong."""

    passed: list[str]
    faults: list[str]
    skipped: list[str] = field(default_factory=list)

    def __bool__(self) -> bool:
        return not self.faults

    def __repr__(self) -> str:
        told = {"ok": self.passed, "skipped": self.skipped, "FAULT": self.faults}
        return "\n".join(f"{word}: {line}" for word, lines in told.items() for line in lines)


@takes_options
def check(system: str | Path | System, **options: Any) -> Conformance:
    """Run a system's rules in every study: plain, compiled and exactly. It stops at a fault.

    It tries the shipped entries. If the system covers none, name some, as for `compare`.

    Example:
        >>> check("hero")
    """
    found = system_for(system)
    jobs: list[Job] = []
    steps: dict[str, Callable[[], Iterator[str]]] = {
        "it translates weapons, armours and fighters": lambda: _translated(found, options, jobs),
        "its rules run, compile, and count the same both ways": lambda: _played(jobs),
        "exact results agree with simulation": lambda: _solved(jobs),
    }
    passed: list[str] = []
    skipped: list[str] = []
    for claim, step in steps.items():
        try:
            faults = list(dict.fromkeys(step()))
        except Skipped as why:
            skipped.append(str(why))
            continue
        except Exception as error:
            faults = [_placed(error)]
        if faults:
            return Conformance(passed, faults, skipped)
        passed.append(claim)
    return Conformance(passed, [], skipped)


def _translated(system: System, options: dict[str, Any], jobs: list[Job]) -> Iterator[str]:
    if left := system.hooks.left_by_hits:
        yield (
            f"a wound needs foe.{left} from hits. A result per hit skips hits, so it is not "
            "covered. Let wound throw all the dice that it needs."
        )
        return
    for study in study_names():
        given = SAMPLE | {k: v for k, v in OWN_SAMPLES.items() if k in study_named(study).own}
        plans = [case.plan() for case in ask({**given, **options, "system": system}, study).cases()]
        distinct = list(dict.fromkeys(plan.job for plan in plans if plan.job))
        if not distinct and "night" in given:  # the system has no 9mm for the foes
            continue
        if not distinct:
            yield (
                f"it covers nothing that was tried ({plans[0].not_covered}). Give "
                "every stat a value in the fill functions, or pass entries that state theirs."
            )
            return
        jobs += distinct[:: -(-len(distinct) // MAX_JOBS)]


def _played(jobs: list[Job]) -> Iterator[str]:
    for job in jobs:
        compiled = Simulator(job, 1, checks_all=True).rows(np.arange(TRIALS)).tolist()
        if compiled != [play_plainly(job, 1, trial) for trial in range(TRIALS)]:
            yield (
                f"compiled rules count another {job.study.name} than plain Python does. "
                "Take all chance from the dice, and change nothing but a fighter's state."
            )


def _solved(jobs: list[Job]) -> Iterator[str]:
    singles, unsolved = list(filter(is_single, jobs)), 0
    if not singles:
        raise Skipped("exact results were not compared: no attack tried is of one projectile.")
    for job in singles:
        if (exact := run.solve([job])[0]) is None:
            unsolved += 1
            continue
        [rolled] = run.simulate([job], LONG_RUN, 1)
        expected = dict(zip(exact.bins, exact.counts * LONG_RUN, strict=True))
        for place, count in zip(*rolled, strict=True):
            mean = expected.get(place, 0)
            if not mean or abs(count - mean) > MAX_DEVIATIONS * (mean**0.5 + 1):
                yield "exact and simulated chances differ. Keep all state in State and Wound."
                return
    if unsolved:
        raise Skipped(
            f"exact results were not compared for {unsolved} of the {len(singles)} attacks tried: "
            "their dice can fall in too many ways to solve. Ask less of each roll, as with `under`."
        )


def _placed(error: Exception) -> str:
    """The error, and the last line of the author's own that led to it."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if not Path(frame.filename).is_relative_to(PACKAGE)]
    told = str(error) if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
    if not own:
        return told
    return f"{Path(own[-1].filename).name}, line {own[-1].lineno}, in {own[-1].name}: {told}"
