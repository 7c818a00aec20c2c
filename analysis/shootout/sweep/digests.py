"""Digests of what counts rest on: a coarse one for a whole system, and a fine one for each row."""

import ast
import re
from collections.abc import Iterable
from hashlib import blake2b, sha256
from inspect import unwrap
from types import FunctionType
from typing import Any

from shootout.compiler.primitives import stream
from shootout.compiler.sources import PACKAGE
from shootout.dice.rolls import Dice
from shootout.game.reading import Reach
from shootout.game.system import System
from shootout.game.variants import family, stated
from shootout.runtime.programs import compiled
from shootout.studies.case import Case, has_population
from shootout.studies.evaluate import Evaluator
from shootout.studies.exact import UNSOLVED
from shootout.studies.night import Night
from shootout.studies.registry import PlannedCase

PLAIN = int, float, str, tuple, list, dict, Dice


def _of_texts(texts: Iterable[str]) -> str:
    return sha256("\0".join(texts).encode()).hexdigest()[:16]


def source_digest() -> str:
    return _of_texts(sorted(path.read_text("utf-8") for path in PACKAGE.rglob("[!.]*.py")))


SOURCE = source_digest()  # once, since a process goes on running the code that it loaded


def rules_digest(system: System) -> str:
    """Of Shootout's source, and the system's source, switches and tables. While it stays the same,
    so does every job. A change in it shows only that the jobs must be looked at."""
    own = family(system)
    fillers: Any = own.fill_weapon, own.fill_armour, own.fill_fighter
    called = [*own.hooks, own.prepare, own.prepare_fighter, own.clock]
    called += [part for each in fillers for part in each.args]
    # Its origin's digest is of one file, which may import rules and numbers from others.
    reach = Reach(unwrap(each) for each in called if isinstance(each, FunctionType))
    fixed = {name: each for name, each in reach.globals.items() if isinstance(each, PLAIN)}
    about = stated(system), own.rules, system.origin, fixed
    text = re.sub(r" at 0x\w+", "", repr(about))  # a table of functions shows their addresses
    return _of_texts([SOURCE, text, *map(ast.dump, reach.trees.values())])


def night_digest(night: Night) -> str:
    """Of its fights as they were read, with any gear that came from a sheet."""
    return _of_texts([repr(night.fights), *["rolled"] * night.rolled])


def row_digest(evaluator: Evaluator, case: Case, plan: PlannedCase | None = None) -> int:
    """Of its job's data and compiled rules, and the notes beside them. `plan` is the one that the
    case was run by, to save making it again."""
    if has_population(case.values):
        plans: Iterable[PlannedCase] = (each for each, _ in evaluator.draws(case))
    else:
        plans = [plan if plan and plan.not_covered != UNSOLVED else case.plan()]
    digest = blake2b(digest_size=8)
    for job, house_rules, columns, not_covered, *_ in plans:
        digest.update(repr((house_rules, columns, not_covered)).encode())
        if job is None:
            break
        # The program makes every die from a trial's key, which `stream` makes from the seed.
        rules = compiled(job.trial, type(job.plan)).digest, stream(1, 1)
        # A policy is found afresh in each run, so it rests on all the code that finds it.
        policy = (SOURCE, evaluator.how.training) if job.wants_policy else ()
        digest.update(f"{rules}{policy}{job.measures}{job.plan}".encode())
    return int.from_bytes(digest.digest(), "little", signed=True)
