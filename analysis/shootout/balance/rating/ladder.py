"""A monster's strength: how many of a party one of it is a match for.

A ladder of duels runs from a crowd of monsters against one of the party, through the party itself,
up to a crowd of the party against one monster. The monster's place is where the duels are even.
"""

from collections.abc import Generator, Sequence
from itertools import cycle, islice
from typing import Any, NamedTuple

import numpy as np
from scipy.special import ndtri

from shootout.balance.figures import SCORE, Figures
from shootout.compiler.records import word_key
from shootout.results.intervals import interval
from shootout.studies.case import Case
from shootout.studies.evaluate import Evaluation, Evaluator
from shootout.studies.question import Run
from shootout.studies.registry import PlannedCase
from shootout.studies.sides import Combatant, Side

SIZES = 1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 20  # of a side
SCOUTING = 16  # trials, to see which side is the stronger
MONSTER = "monster"  # the name that each has in play


class Strength(NamedTuple):
    """As a logarithm. It is infinite past an end of the ladder, and NaN if not covered."""

    value: float
    luck: float  # its margin of error
    rung: int
    evaluations: list[Evaluation]  # that it rests on


Search = Generator[tuple[int, int], Evaluation, Strength]  # it asks for a rung and some trials


class Ladder(Evaluator):
    """Of one game. All its duels are played by one policy, which knows every monster as one."""

    def __init__(self, how: Run, case: Case, party: Side) -> None:
        super().__init__(how._replace(progress=False, exact=False, training=0))
        self.case, self._party = case, party
        self.policy: Any = None
        most, size = SIZES[-1], len(party)
        self.rungs = [(allies, most) for allies in SIZES if allies < size]
        self.rungs += [(size, monsters) for monsters in reversed(SIZES)]
        self.rungs += [(allies, 1) for allies in SIZES if allies > size]
        self.heights = np.log([allies / monsters for allies, monsters in self.rungs])

    def duel(self, monster: Combatant, rung: int, trials: int = 0) -> Case:
        allies, monsters = self.rungs[rung]
        party = sorted(islice(cycle(self._party), allies), key=str)
        sides = {"ally": Side(party), "foe": Side([monster] * monsters)}
        values = {**self.case.values, **sides, "sides": f"{allies}v{monsters}"}
        return self.case._replace(values=values, stretch=(0, trials))

    def plan(self, case: Case, draw: int | None = None) -> PlannedCase:
        if (job := (plan := super().plan(case, draw)).job) is None or not job.wants_policy:
            return plan
        (fight,) = job.plan.fights
        monster = fight.roles[-1]._replace(name=MONSTER, kind=2 * word_key(MONSTER) + 1)
        roles = fight.roles[: fight.party] + (monster,) * (len(fight.roles) - fight.party)
        course = job.plan._replace(fights=(fight._replace(roles=roles),))
        return plan._replace(job=job._replace(plan=course, policy=self.policy))

    def strengths(self, monsters: Sequence[Combatant], trials: Sequence[int]) -> list[Strength]:
        """The searches go side by side, so that their duels are shared among the cores."""
        searches, found = [*map(self._search, trials)], dict[int, Strength]()
        asked = dict(enumerate(map(next, searches)))
        while asked:
            evaluations = self([self.duel(monsters[place], *each) for place, each in asked.items()])
            for place, evaluation in zip([*asked], evaluations, strict=True):
                try:
                    asked[place] = searches[place].send(evaluation)
                except StopIteration as end:
                    found[place] = end.value
                    del asked[place]
        return [found[place] for place in range(len(monsters))]

    def _search(self, trials: int) -> Search:
        """Halves the ladder with a few trials. Then it plays the two rungs about the even point
        in full, and moves on a rung for as long as those show it to lie elsewhere."""
        low, high = 0, len(self.rungs) - 1
        while high - low > 1:
            middle = (low + high) // 2
            if (scouted := (yield middle, min(SCOUTING, trials))).counts is None:
                return Strength(np.nan, np.nan, middle, [scouted])
            (score,) = Figures([scouted], SCORE).value
            low, high = (middle, high) if score < 0.5 else (low, middle)
        while True:
            pair = [(yield low, trials), (yield low + 1, trials)]
            scores = Figures(pair, SCORE).value
            step = 1 if scores[1] < 0.5 else -1 if scores[0] >= 0.5 else 0
            if not step:
                return Strength(*_even_point(self.heights[low:][:2], scores, trials), low, pair)
            if not 0 <= low + step < len(self.rungs) - 1:
                return Strength(step * np.inf, np.nan, low, pair)
            low += step


def _even_point(heights: Any, scores: Any, trials: int) -> tuple[float, float]:
    """With its margin. Between two rungs, the party's chance is taken to rise as a normal curve."""
    chances = np.array(
        [scores.clip(0.25 / trials, 1 - 0.25 / trials), *interval(scores * trials, trials)]
    )
    below, above = ndtri(chances.clip(1e-9, 1 - 1e-9)).T
    even, latest, soonest = (-below / np.maximum(above - below, 1e-9)).clip(-1, 2)
    length = heights[1] - heights[0]
    return heights[0] + length * even, length * max(latest - even, even - soonest)
