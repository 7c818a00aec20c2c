"""The cells of a duel or an encounter. One may name another that takes over from it: at a shorter
range, as a fighter with a melee weapon closes in, or when its shooter has lost a hand."""

from itertools import groupby
from typing import Any

from shootout.catalogue import Weapon
from shootout.catalogue.scenario import Scenario
from shootout.engine.job import MOST_CELLS, NO_CELL, Job, Study, Terms
from shootout.engine.states import attacks_a_magazine
from shootout.engine.translating import Translated, Translator
from shootout.engine.worth import chance_to_hit, worth
from shootout.errors import InputError, NotCovered

CLOSING = "closing to melee"
REACH_M = 2.0
NEXT_TO_NO_CHANCE = 0.05


class Cells:
    """Each distinct cell once. If they are `weighed`, their terms say what each is worth."""

    def __init__(self, translator: Translator, max_beats: int, weighed: bool = False) -> None:
        self.translator, self._max_beats, self._weighed = translator, max_beats, weighed
        self.terms: list[Terms] = []
        self.house_rules: dict[str, None] = {}
        self._places: dict[tuple[Any, Terms], int] = {}

    def job(self, study: Study, plan: Any, fighters: int) -> Job:
        cells = tuple(cell for cell, _ in self._places)
        return Job(self.translator.system, study, cells, tuple(self.terms), plan, fighters)

    def add(self, translated: Translated) -> int:
        cell, terms, house_rules = translated
        self.house_rules |= dict.fromkeys(house_rules)
        if (place := self._places.setdefault((cell, terms), len(self.terms))) == len(self.terms):
            self.terms.append(terms)
        if place >= MOST_CELLS:
            raise InputError(
                f"This has over {MOST_CELLS:,} match-ups, counting each range at which a closing "
                "fighter is shot at. Make more of the fighters alike, or shorten the range."
            )
        return place

    def is_blade(self, weapon: Weapon) -> bool:
        """Must its bearer close in?"""
        return weapon.kind == "melee" and not self.translator.system.game

    def at(self, pair: Scenario, range_m: float | None = None) -> Translated:
        if range_m is not None:
            pair = pair._replace(scene=pair.scene._replace(range_m=range_m))
        cell, terms, house_rules = self.translator.translate(pair, timed=True, in_duel=True)
        if terms.worse_one_handed:
            single = self.at(pair._replace(scene=pair.scene._replace(one_handed=True)))
            terms = terms._replace(one_handed=self.add(single))
        if self._weighed:
            terms = terms._replace(worth=worth(self.translator, pair, cell, terms))
        return Translated(cell, terms, house_rules)

    def closing(self, steps: list[Translated], stride: int) -> int:
        """Adds each run of like steps once, naming the next. Gives the place of the first."""
        place, taken = NO_CELL, len(steps)
        for step, alike in groupby(reversed(steps)):
            terms = step.terms._replace(nearer=place, nearer_from=taken * stride)
            place = self.add(step if place == NO_CELL else step._replace(terms=terms))
            taken -= len([*alike])
        self.house_rules[CLOSING] = None
        return place

    def steps(self, pair: Scenario, foe: Terms) -> list[Translated]:
        """The shooter's cell after each of the foe's actions. Fire is held while it has next to no
        chance, and while over half the magazine would be gone before the foe arrives."""
        whole, steps, hopeless = pair.scene.range_m, list[Translated](), False
        for step in range(min(foe.approach, self._max_beats), -1, -1):
            if hopeless and step:  # and so it is from further off
                steps.append(steps[-1])
                continue
            # Counted back from the first blow, or a longer run could end in a worse last shot.
            left_m = REACH_M + (foe.approach - step) * foe.stride / 100
            try:
                now = self.at(pair, whole if step == 0 < foe.approach else min(left_m, whole))
            except NotCovered:
                if not steps:
                    raise
                now = out_of_range(steps[-1])
            terms = now.terms
            actions = (foe.approach - step) * terms.beats.bit_count() // foe.beats.bit_count()
            runs_dry = 0 < attacks_a_magazine(terms) <= 2 * actions * max(terms.sustained, 1)
            if steps:
                chance = chance_to_hit(self.translator.system, now.cell, terms)
                hopeless = hopeless or terms.out_of_range or chance < NEXT_TO_NO_CHANCE
                now = now._replace(terms=terms._replace(holds_fire=runs_dry or hopeless))
            steps.append(now)
        return steps[::-1]


def out_of_range(nearer: Translated) -> Translated:
    return nearer._replace(
        terms=nearer.terms._replace(out_of_range=True, worth=0, one_handed=NO_CELL)
    )
