"""Digests of what counts rest on: a coarse one for a whole system, and a fine one for each row."""

import inspect
from collections.abc import Callable, Iterable
from hashlib import blake2b, sha256
from pathlib import Path
from typing import Any

from shootout.dice.word_layout import placements
from shootout.engine.counting import count_rows
from shootout.engine.job import Job, rolls_of
from shootout.engine.linking import job_swaps, link
from shootout.engine.plain import SeededDice, play
from shootout.studies.case import Case, has_population
from shootout.studies.evaluate import Evaluator
from shootout.studies.exact import UNSOLVED
from shootout.studies.night import Night
from shootout.studies.registry import PlannedCase
from shootout.systems.records import fields
from shootout.systems.system import System
from shootout.systems.variants import family, stated

PACKAGE = Path(__file__).parents[1]
# The plain statement of a trial, which every kernel matches count for count.
ENGINE: tuple[Callable[..., Any], ...] = play, SeededDice.throw, placements, count_rows


def _of_texts(texts: Iterable[str]) -> str:
    return sha256("\0".join(texts).encode()).hexdigest()[:16]


def source_digest() -> str:
    return _of_texts(sorted(path.read_text("utf-8") for path in PACKAGE.rglob("[!.]*.py")))


SOURCE = source_digest()  # once, since a process goes on running the code that it loaded


def rules_digest(system: System) -> str:
    """Of Shootout's source, and the system's source, switches and tables. While it stays the same,
    so does every job. A change in it shows only that the jobs must be looked at."""
    texts = [SOURCE, repr(stated(system)), repr(family(system).rules), repr(system.origin)]
    system = family(system)
    texts += [link(hook, {}).digest for hook in system.hooks]
    fillers = system.fill_weapon, system.fill_armour, system.fill_fighter
    rules: list[Any] = [system.translate, *fillers, *system.hooks]
    for rule in rules:
        path = Path(inspect.getfile(rule))
        if not path.is_file():  # written in a notebook
            texts.append(link(rule, {}).digest)
        elif not path.is_relative_to(PACKAGE):
            texts.append(path.read_text("utf-8"))
    return _of_texts(texts)


def night_digest(night: Night) -> str:
    """Of its fights as they were read, with any gear that came from a sheet."""
    return _of_texts([repr(night.fights)])


class Digester:
    """Gives a row its digest: of its job's data and linked rules, and of the notes beside them."""

    def __init__(self, evaluator: Evaluator) -> None:
        self._evaluator = evaluator
        self._rules: dict[object, str] = {}
        self._jobs: dict[Job, bytes] = {}

    def __call__(self, case: Case, plan: PlannedCase | None = None) -> int:
        """`plan` is the one that the case was run by, to save making it again."""
        if has_population(case.values):
            plans: Iterable[PlannedCase] = (each for each, _ in self._evaluator.draws(case))
            self._jobs.clear()  # there are many, and few recur
        else:
            plans = [plan if plan and plan.not_covered != UNSOLVED else case.plan()]
        digest = blake2b(digest_size=8)
        for job, house_rules, columns, not_covered, *_ in plans:
            digest.update(repr((house_rules, columns, not_covered)).encode())
            if job is None:
                break
            digest.update(self._jobs.get(job) or self._jobs.setdefault(job, self._of_job(job)))
        return int.from_bytes(digest.digest(), "little", signed=True)

    def _of_job(self, job: Job) -> bytes:
        system = job.system
        if (key := (job.study, system.hooks, system.rolls)) not in self._rules:
            linked = (link(each, job_swaps(job)).digest for each in (job.study.step, *ENGINE))
            records: list[type] = [system.condition, system.wound]
            declared = rolls_of(system), *map(fields, records)
            self._rules[key] = _of_texts([*linked, repr(declared)])
        return blake2b(repr((self._rules[key], job.measures, job[2:])).encode()).digest()
