"""Makes a few of a cell's attacks in plain Python, to choose how they are best worked out."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from random import Random

from shootout.dice.loose import Practice
from shootout.dice.rolls import Roll
from shootout.dice.weighted import roll_weighted, span
from shootout.engine.linking import link
from shootout.game.instructions import FOE, FRESH
from shootout.game.machine import Cell, Condition, Mistake, call

TRIED_FOR_A_HIT, TRIED_FOR_PATHS = 5000, 8
MANY_PATHS = 4000


@lru_cache(maxsize=1024)
def can_hit(cell: Cell, rolls: tuple[Roll, ...]) -> bool:
    dice = Practice({what: what.pool for what in rolls})
    foes = (Condition() for _ in range(TRIED_FOR_A_HIT))
    return any(call(cell, each, each, dice, cell.attack, FRESH, FOE) for each in foes)


class _Probe:
    """Knuth's estimate of a tree's leaves: take branches evenly, and multiply their numbers."""

    def __init__(self, random: Random) -> None:
        self._random, self.paths = random, 1

    def total(self, number: int, table: Sequence[float], throws: int) -> float:
        first, last = span(table, throws)
        self.paths *= len(places := range(first, last + 1, 2))
        return table[self._random.choice(places)]


_probed = link(call, {roll_weighted: _Probe.total}).value


@lru_cache(maxsize=1024)
def has_many_paths(cell: Cell) -> bool:
    random = Random(0)
    probes = [_Probe(random) for _ in range(TRIED_FOR_PATHS)]
    for probe in probes:
        with suppress(Mistake):  # which is told if play reaches it
            _probed(cell, foe := Condition(), foe, probe, cell.attack, FRESH, FOE)
    return sum(probe.paths for probe in probes) > MANY_PATHS * len(probes)
