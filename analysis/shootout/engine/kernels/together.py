"""Compiles several systems' rules at once. Numba compiles one thing at a time, so other processes
do it, and leave their kernels in the cache."""

import os
import pickle
import subprocess
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

from shootout.engine.aftermath import AFTERMATH
from shootout.engine.attack import ATTACK
from shootout.engine.duel import DUEL
from shootout.engine.encounter.night import ENCOUNTER
from shootout.engine.fight import FIGHT
from shootout.engine.job import Job
from shootout.engine.kernels.compiling import announce_compiling
from shootout.engine.kernels.linker import Linker, rules_of
from shootout.engine.kernels.worker import KERNELS, Worker
from shootout.engine.tracer import TooManyPaths
from shootout.systems.registry import known
from shootout.systems.system import System, annexed

STUDIES = {study.name: study for study in (ATTACK, FIGHT, AFTERMATH, DUEL, ENCOUNTER)}


def _findable() -> list[System]:
    """The systems that another process has too, in the same order."""
    return [each for system in known().values() for each in (system, annexed(system))]


@contextmanager
def compiling(wanted: Iterable[tuple[Job, str]], linker: Linker, most: int) -> Iterator[None]:
    """For jobs, each with one of `KERNELS`. While this lasts, the linker waits for those being
    compiled elsewhere. The first rules are left to this process, as are any that others fail at."""
    distinct = {(rules_of(job), kernel): job for job, kernel in wanted}
    cold = [
        (job, name) for (_, name), job in distinct.items() if KERNELS[name](job, linker).is_cold
    ]
    orders: dict[object, tuple[Job, list[str]]] = {}
    for job, kernel in cold:
        orders.setdefault(rules_of(job), (job, []))[1].append(kernel)
    places = {(each.hooks, each.rolls): place for place, each in enumerate(_findable())}
    try:
        for rules, (job, kernels) in list(orders.items())[1 : 1 + most]:
            place = places.get((job.system.hooks, job.system.rolls))
            if place is not None and job.study.name in STUDIES:
                announce_compiling()
                with suppress(OSError):
                    linker.elsewhere[rules] = _start((kernels, place, job.study.name, *job[2:]))
        yield
    finally:
        for child in linker.elsewhere.values():
            child.kill()
            child.wait()


def _start(order: object) -> "subprocess.Popen[bytes]":
    env = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    quiet = subprocess.DEVNULL
    child = subprocess.Popen(
        [sys.executable, "-m", __name__], stdin=subprocess.PIPE, stdout=quiet, stderr=quiet, env=env
    )
    assert child.stdin
    with child.stdin:
        pickle.dump(order, child.stdin)
    return child


if __name__ == "__main__":
    kernels, place, study, *rest = pickle.load(sys.stdin.buffer)
    for kernel in kernels:
        with suppress(TooManyPaths):
            Worker().rehearse(Job(_findable()[place], STUDIES[study], *rest), kernel)
