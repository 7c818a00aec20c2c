"""A sweep's cells, counted without being built and then made one at a time."""

import warnings
from collections.abc import Iterator
from functools import lru_cache
from hashlib import blake2b
from itertools import islice, product
from math import prod
from random import Random

from shootout.combat.translating import Translator
from shootout.errors import InputError
from shootout.game.system import System
from shootout.studies.case import Case
from shootout.studies.play import DECIDE_CHOOSING, may_choose
from shootout.sweep.axes import ABSENT, CHOSEN, Choice, Row
from shootout.sweep.file import MAX_CELLS, Sweep

Choices = list[tuple[Choice, ...]]  # for each of the sweep's axes

SOBOL_BLOCK = 4096


def grids(sweep: Sweep, system: System) -> list[Choices]:
    """One full grid; or with switches varied singly, the defaults and then a grid for each."""
    axes = list(sweep.axes.values())
    whole = [axis.choices if axis.reaches(system) else (ABSENT,) for axis in axes]
    varied = [i for i, axis in enumerate(axes) if axis.is_switch and len(whole[i]) > 1]
    if not sweep.singly:
        return [whole]
    usual = [choices[:1] if i in varied else choices for i, choices in enumerate(whole)]
    return [usual, *([*usual[:i], whole[i][1:], *usual[i + 1 :]] for i in varied)]


def size(sweep: Sweep, system: System) -> int:
    """A sample may have fewer, where points fall on the same cell."""
    return sweep.sample or sum(prod(map(len, grid)) for grid in grids(sweep, system))


def check_size(sweep: Sweep) -> None:
    cells = sum(size(sweep, system) for system in sweep.question.systems)
    if cells > MAX_CELLS and sweep.sample:
        raise InputError(
            f"sample: {cells:,} cells over all systems is past the limit of {MAX_CELLS:,}. "
            "Take a smaller sample."
        )
    if cells > MAX_CELLS:
        sizes = " x ".join(
            f"{n} {len(a.choices):,}" for n, a in sweep.axes.items() if len(a.choices) > 1
        )
        raise InputError(
            f"axes: {cells:,} cells ({sizes}) is past the limit of {MAX_CELLS:,}. "
            "Shorten an axis, or draw part of the space with sample = N."
        )


def rows(sweep: Sweep, system: System) -> Iterator[Row]:
    if sweep.sample:
        return with_stances(sweep, system, _sampled(sweep, system, sweep.sample))
    every = (row for grid in grids(sweep, system) for row in product(*grid))
    return with_stances(sweep, system, every)


def some_rows(sweep: Sweep, system: System, number: int) -> Iterator[Row]:
    """A few from all over the plan, to time."""
    if sweep.sample:
        return islice(rows(sweep, system), number)
    random, every = Random(0), grids(sweep, system)
    drawn = random.choices(every, [prod(map(len, grid)) for grid in every], k=number)
    return with_stances(sweep, system, (tuple(map(random.choice, grid)) for grid in drawn))


def with_stances(sweep: Sweep, system: System, rows: Iterator[Row]) -> Iterator[Row]:
    """A stance that the file does not state is chosen, in the cells whose shooter may choose."""
    question, names = sweep.question, list(sweep.axes)
    if "stance" in question.given or "stance" not in names:
        return rows
    deciding = [name for name in DECIDE_CHOOSING if name in names]
    at, places = names.index("stance"), [*map(names.index, deciding)]
    translator = Translator(system, question.stats, question.catalogue.weapon)

    @lru_cache
    def is_chosen(*choices: Choice) -> bool:
        values = {name: choice.value for name, choice in zip(deciding, choices, strict=True)}
        return may_choose(Case(question.study, translator, {**sweep.fixed, **values}))

    return (
        (*row[:at], CHOSEN, *row[at + 1 :]) if is_chosen(*(row[i] for i in places)) else row
        for row in rows
    )


def _sampled(sweep: Sweep, system: System, points: int) -> Iterator[Row]:
    """Every system gets the same points, and a larger sample begins with a smaller one."""
    from scipy.stats import qmc

    # By name, so that neither the order of axes nor a constant one moves the points.
    varied = sorted(name for name, axis in sweep.axes.items() if len(axis.choices) > 1)
    sobol = qmc.Sobol(max(len(varied), 1), seed=sweep.question.run.seed)
    columns = [(a, varied.index(name) if name in varied else 0) for name, a in sweep.axes.items()]
    seen: set[int] = set()
    for first in range(0, points, SOBOL_BLOCK):
        with warnings.catch_warnings(action="ignore"):  # of sizes that are no power of two
            block = sobol.random(min(SOBOL_BLOCK, points - first)).tolist()
        for point in block:
            row = tuple(
                axis.at(point[column]) if axis.reaches(system) else ABSENT
                for axis, column in columns
            )
            if (mark := hash(repr([choice.key for choice in row]))) not in seen:
                seen.add(mark)
                yield row


class Namer:
    """Gives a cell its id, from its keys alone: where it falls in the plan does not matter."""

    def __init__(self, sweep: Sweep, system: System) -> None:
        names = list(sweep.axes)
        self._system, self._order = system.name, sorted(range(len(names)), key=names.__getitem__)

    def __call__(self, row: Row) -> int:
        text = repr([self._system, *[row[index].key for index in self._order]])
        return int.from_bytes(blake2b(text.encode(), digest_size=8).digest(), "little", signed=True)
