"""A fighter who is made afresh for each draw of a cell, and what the cell's trials are then worth.

Trials that share a draw are not independent. As in a clustered survey (Korn and Graubard), the
spread between draws gives an effective number of trials, and intervals are made for that many.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtri, stdtrit

from shootout.catalogue import Fighter
from shootout.combat.plan import MAX_A_SIDE
from shootout.combat.translating import Translator
from shootout.dice.loose import Seeded
from shootout.dice.rolls import rolling
from shootout.errors import InputError, NotCovered
from shootout.options import OPTIONS
from shootout.results.intervals import LEVEL
from shootout.runtime.counting import Counts
from shootout.systems import registry

MAX_DRAWS = int(OPTIONS["characters"].spec.most)
STRIDE = 2**44  # between the first trials of two draws, so that they share no dice
TARGETS = MAX_A_SIDE  # the first position on the target's side

Draw = Callable[[Fighter, int], Fighter]  # who takes a fighter's place, by position


class Population(Fighter):
    """A system reads from its name how to make each member."""

    revisions: tuple[Callable[[Any], Any], ...] = ()  # of each member, once made

    def with_each(self, revise: Callable[[Any], Any]) -> "Population":
        return self.model_copy(update={"revisions": (*self.revisions, revise)})

    def given(self, system: str) -> NoReturn:
        raise InputError(
            f"{self.name!r} is a population, with no one set of stats. Name a single fighter."
        )


def population_named(name: object) -> Population | None:
    text = " ".join(str(name).lower().split())
    known = any(system.population(text) for system in registry.known().values())
    return Population(name=text) if known else None


def drawing(translator: Translator, seed: int, draw: int) -> Draw:
    """A character depends on the seed, draw and position alone, so cases share their people."""

    def drawn(fighter: Fighter, position: int) -> Fighter:
        if not isinstance(fighter, Population):
            return fighter
        member = _member(translator.system.population, fighter.name, seed, draw, position)
        for revise in fighter.revisions:
            member = revise(member)
        return member

    return drawn


@lru_cache(maxsize=2 * MAX_DRAWS)
def _member(
    read: Callable[[str], Callable[[], Fighter] | None],
    name: str,
    seed: int,
    draw: int,
    position: int,
) -> Fighter:
    if not (make := read(name)):
        raise NotCovered(f"no rules for making {name!r} characters")
    with rolling(Seeded(seed, draw, position)):
        return make()


def stretches_by_draw(whole: tuple[int, int], draws: int) -> Iterator[tuple[int, tuple[int, int]]]:
    """Trials go to the draws in turn, so a run can be topped up. Gives each draw that has any,
    with its first trial and how many."""
    first, trials = whole
    for draw in range(draws):
        start, end = (-((draw - played) // draws) for played in (first, first + trials))
        if end > start:
            yield draw, (draw * STRIDE + start, end - start)


def pooled(counts: Sequence[Counts], trials: Sequence[int]) -> tuple[Counts, int]:
    """All the draws' counts as one, and how many independent trials they are worth."""
    bins = np.unique(np.concatenate([each.bins for each in counts]))
    by_draw = np.zeros((len(counts), len(bins)), np.int64)
    for row, each in zip(by_draw, counts, strict=True):
        row[np.searchsorted(bins, each.bins)] = each.counts
    total, whole, draws = Counts(bins, by_draw.sum(axis=0)), sum(trials), len(trials)
    if whole == draws:
        return total, whole

    ends = np.flatnonzero(np.diff(total.columns)) + 1
    parts = zip(np.split(by_draw, ends, axis=1), np.split(bins, ends), strict=True)
    effect = max(_design_effect(part, values, np.array(trials)) for part, values in parts)
    tail = (1 + LEVEL) / 2
    effect *= (stdtrit(draws - 1, tail) / ndtri(tail)) ** 2  # the spread is itself an estimate
    return total, max(int(whole / effect), draws)


def _design_effect(by_draw: NDArray[Any], values: NDArray[Any], trials: NDArray[Any]) -> float:
    """How many times the draws multiply the variance, for the worst of one measure's figures:
    the chance of each value, the chance of each value or less, and the mean."""
    draws, whole, size = len(trials), trials.sum(), len(values)
    if size < 2:
        return 1.0
    scores = np.column_stack([np.eye(size), np.tri(size).T[:, :-1], values - values[0]])
    chances = by_draw.sum(axis=0) / whole
    scores -= chances @ scores
    between = ((by_draw @ scores) ** 2).sum(axis=0) * draws / (draws - 1)
    return float((between / (whole * chances @ scores**2)).max(initial=1))
