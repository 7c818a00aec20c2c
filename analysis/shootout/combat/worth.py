"""How good an attack looks to the fighter who would make it. This guides choices of weapon and
target, and is never reported. It has dice of its own, so that the seed changes no choice."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from shootout.combat.arena import ACTION
from shootout.combat.plan import Plan
from shootout.combat.recovering import pass_round
from shootout.combat.view import Battle, take_attacks
from shootout.compiler.primitives import answer, overwrite
from shootout.game.preparing import Measure
from shootout.runtime.job import Job, Study
from shootout.runtime.playing import Simulator
from shootout.runtime.trial import TICKS

MAX_MANNERS, WHOLE = 64, 10**9
FOES_TRIED, ROLLS_TRIED, SEED = 1000, 1500, 2**53 + 1
ROUNDS_OUT = 2  # a knockout that is over sooner does not count
MEASURES = tuple(Measure(name, 100) for name in ("actions", "hits", "dropped", "harmed", "stuns"))


class Worth(NamedTuple):
    drops: float  # the share of a foe, for each action
    hits: float  # the share of actions that do
    stuns: float  # likewise, without dropping the foe


class WorthTrial(Battle):
    """A foe is attacked until they drop, so that wounds that only add up count too."""

    is_passive = True

    def play(self, plan: Plan) -> None:
        self.begin(plan)
        foe, actions, stuns = self.fighters[1].state, 0, 0
        while actions < plan.max_attacks and not self.is_over():
            self.counters[TICKS], actions = actions, actions + 1
            self.deal_for(0, ACTION)
            take_attacks(self, 0)
            was_stunned, foe.stunned, rounds = foe.stunned or foe.down, False, 0
            while foe.down and not foe.dead and rounds < ROUNDS_OUT:
                pass_round(self, 1, "")
                rounds += 1
            stuns += was_stunned and self.stands(1)
        row = actions, self.fighters[0].hits, not self.stands(1), foe.harmed, stuns
        for column, value in enumerate(row):
            self.row[column] = value


WORTH = Study("worth", WorthTrial, lambda job: MEASURES)


class MannersTrial(Battle):
    """Each manner's attack roll is made again and again, and each hit has the manner's `worth`."""

    is_passive = True

    def play(self, plan: Plan) -> None:
        self.begin(plan)
        me, foe, ways = self.fighters[0].state, self.fighters[1].state, self.fighters[0].attack.ways
        fresh = self.rules.state()
        overwrite(fresh, me)
        for place in range(len(ways)):
            way, dropped = ways[place], 0.0
            for sample in range(ROLLS_TRIED):
                self.counters[TICKS], lasts = sample, 1.0
                self.deal_for(0, ACTION)
                overwrite(me, fresh)
                for _ in range(way.volleys):
                    for _ in range(int(answer(self.rules.hits, me, foe, way.at))):  # type: ignore[arg-type]
                        lasts *= 1 - way.worth
                dropped += 1 - lasts
            self.row[place] = int(WHOLE * dropped / ROLLS_TRIED)


MANNERS = Study("manners", MannersTrial, lambda job: (Measure("worth", WHOLE),) * MAX_MANNERS)


@lru_cache(maxsize=2**14)
def worths_of(job: Job) -> list[float]:
    return (Simulator(job, SEED).rows(np.arange(1))[0] / WHOLE).tolist()  # type: ignore[no-any-return]


@lru_cache(maxsize=2**14)
def worth_of(job: Job) -> Worth:
    """A foe who is only harmed after a long run of attacks counts for a little."""
    actions, hits, dropped, harmed, stuns = (
        Simulator(job, SEED).rows(np.arange(FOES_TRIED)).sum(axis=0).tolist()
    )
    unfinished = max(harmed - dropped, 0) * (job.plan.max_attacks > 1)
    return Worth((dropped + unfinished / 2) / actions, min(hits / actions, 1), stuns / actions)
