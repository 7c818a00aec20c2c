"""Fights between any two armies, in one system."""

from collections import Counter
from collections.abc import Sequence
from itertools import product

import numpy as np

from shootout.balance.armoury.arena import number_of, score_of
from shootout.balance.endings import cut_short, unfinished
from shootout.balance.training import CoachedEvaluator
from shootout.catalogue import revised
from shootout.errors import InputError
from shootout.results.intervals import Floats
from shootout.runtime.job import PLAIN
from shootout.studies.case import Case
from shootout.studies.coaching import MAX_DRAWS, Coach
from shootout.studies.evaluate import Evaluation
from shootout.studies.play import Play
from shootout.studies.question import Run
from shootout.studies.sides import Side

Army = tuple[int, ...]  # how many of each unit
Match = tuple[Army, Army]

AT_ONCE = 200  # matches, whose jobs take room


class Battles:
    """`cases` are its situations, with one of every unit as their `ally`. Good play is estimated
    until it has been trained."""

    def __init__(self, cases: Sequence[Case], how: Run) -> None:
        self.translator, self.how, self.policy = cases[0].translator, how, None
        system = self.translator.system
        self.system, self.game = system.name, system.title
        training = 0 if system.tactics and not how.training else how.training
        self.coach = Coach(how._replace(training=training, characters=MAX_DRAWS))
        self.samples: dict[object, Evaluation] = {}  # one for each mix of house rules and caveats
        self.unfinished = [0.0]  # of each match that the verdict rests on
        is_plain = any(PLAIN in Play.of(case.values, system).players for case in cases)
        self.takes_the_first = is_plain and bool(system.hooks.choices)
        # Plain fighters would pick their foes by place in the list.
        targeting = {"targeting": "random"} if is_plain and not cases[0].values["targeting"] else {}
        self._cases = [case._replace(values={**case.values, **targeting}) for case in cases]
        self._members = [*cases[0].values["ally"]]
        alone = [*map(tuple, np.eye(len(self._members), dtype=int))]
        self.left_out = {
            member.fighter.name: why
            for (member, army), case in product(zip(self._members, alone, strict=True), cases)
            if (why := self._case((army, army), case).plan_one(how.seed).not_covered)
        }
        self._members = [m for m in self._members if m.fighter.name not in self.left_out]
        self.units = [member.fighter for member in self._members]
        self.names = [unit.name for unit in self.units]

    def text(self, army: Army) -> str:
        """As the option `ally` takes it, with the most numerous first."""
        groups = sorted(zip(army, self.names, strict=True), key=lambda each: -each[0])
        return " + ".join(f"{count} x {name}" for count, name in groups if count)

    def reprice(self, path: str, prices: Floats) -> None:
        """For a game whose rules read the price."""
        if path.partition(".")[0] == "extra":
            return
        specs = {self.system: self.translator.system.specs}
        self._members = [
            member._replace(fighter=revised(member.fighter, path, price, specs))
            for member, price in zip(self._members, self.stated(path, prices), strict=True)
        ]

    def stated(self, path: str, prices: Floats) -> list[float]:
        """As near as the game's stat can hold them."""
        system, _, name = path.partition(".")
        if system != "extra":
            spec = self.translator.system.specs["fighter"][name]
            prices = prices.round().clip(1) if spec.type is int else prices
            prices = prices.clip(spec.least, spec.most)
        return [int(each) if each % 1 == 0 else each for each in prices.tolist()]

    def train(self, matches: Sequence[Match]) -> None:
        cases = (
            self._case(match, self._cases[place % len(self._cases)])
            for place, match in enumerate(matches[:MAX_DRAWS])
        )
        jobs = (cut_short(case).plan_one(self.how.seed).job for case in cases)
        needy = dict(enumerate(job for job in jobs if job and job.wants_policy))
        self.policy = self.coach.for_all(needy.get)

    def play(
        self, matches: Sequence[Match], trials: int, dice: object, final: bool = False
    ) -> Floats:
        """The first army's share of the wins, and its variance, over all the situations. Each match
        has dice of its own. A `final` one is one that the verdict rests on."""
        each, found = -(-trials // len(self._cases)), list[tuple[float, float]]()
        met = Counter[Match]()
        for start in range(0, len(matches), AT_ONCE):
            cases = []
            for match, case in product(matches[start : start + AT_ONCE], self._cases):
                met[match] += 1
                stretch = number_of(dice, np.ravel(match).tolist(), met[match]) >> 1, each
                cases.append(self._case(match, case)._replace(stretch=stretch))
            evaluator = CoachedEvaluator(self.how._replace(training=0), self.policy)
            for case, one in zip(cases, evaluator(cases), strict=True):
                if why := one.plan.not_covered:
                    raise InputError(f"{self.game} cannot play all these units together: {why}.")
                found.append(score_of(one))
                if final:
                    self.samples[one.plan.house_rules, one.plan.columns["caveats"]] = one
                    self.unfinished.append(unfinished(case.study, one))
        figures = np.reshape(found, (len(matches), len(self._cases), 2)).mean(axis=1)
        return np.asarray((figures / [1, len(self._cases)]).T)

    def play_evenly(
        self, matches: Sequence[Match], trials: int, dice: object, final: bool = False
    ) -> Floats:
        """Likewise, with each army on each side for half the trials."""
        both = [*matches, *(match[::-1] for match in matches)]
        scores, variances = self.play(both, -(-trials // 2), dice, final).reshape(2, 2, -1)
        return np.array([(scores[0] + 1 - scores[1]) / 2, variances.sum(axis=0) / 4])

    def _case(self, match: Match, situation: Case) -> Case:
        ally, foe = (
            Side(member for member, n in zip(self._members, army, strict=True) for _ in range(n))
            for army in match
        )
        sides = {"ally": ally, "foe": foe, "sides": f"{len(ally)}v{len(foe)}"}
        return situation._replace(values={**situation.values, **sides})
