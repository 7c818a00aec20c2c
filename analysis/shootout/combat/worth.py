"""How good an attack looks to the fighter who would make it. This guides choices of weapon and
target, and is never reported. It has dice of its own, so that the seed changes no choice."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from shootout.combat.arena import ACTION, Arena
from shootout.combat.plan import Plan
from shootout.combat.recovering import pass_round
from shootout.combat.view import take_attacks
from shootout.game.preparing import Measure
from shootout.runtime.job import Job, Study
from shootout.runtime.playing import Player
from shootout.runtime.trial import TICKS

FOES_TRIED, SEED = 1000, 2**53 + 1
ROUNDS_OUT = 2  # a knockout that is over sooner does not count
MEASURES = tuple(Measure(name, 100) for name in ("actions", "hits", "dropped", "harmed"))


class Worth(NamedTuple):
    drops: float  # the share of a foe, for each action
    hits: float  # the share of actions that do


class WorthTrial(Arena):
    """A foe is attacked until they drop, so that wounds that only add up count too."""

    is_passive = True

    def play(self, plan: Plan) -> None:
        self.begin(plan)
        foe, actions = self.fighters[1].state, 0
        while actions < plan.max_attacks and self.stands(1):
            self.counters[TICKS], actions = actions, actions + 1
            self.deal_for(0, ACTION)
            take_attacks(self, 0)
            foe.stunned, rounds = False, 0
            while foe.down and not foe.dead and rounds < ROUNDS_OUT:
                pass_round(self, 1, "")
                rounds += 1
        row = actions, self.fighters[0].hits, not self.stands(1), foe.harmed
        for column, value in enumerate(row):
            self.row[column] = value


WORTH = Study("worth", WorthTrial, lambda job: MEASURES)


@lru_cache(maxsize=2**14)
def worth_of(job: Job) -> Worth:
    """A foe who is only harmed after a long run of attacks counts for a little."""
    actions, hits, dropped, harmed = (
        Player(job, SEED).rows(np.arange(FOES_TRIED)).sum(axis=0).tolist()
    )
    unfinished = max(harmed - dropped, 0) * (job.plan.max_attacks > 1)
    return Worth((dropped + unfinished / 2) / actions, min(hits / actions, 1))
