"""A case: one value for each option, in one system. Planning it gives the engine a job."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from shootout.catalogue.scenario import Scenario, Scene, consistent
from shootout.combat.passive import UNARMED
from shootout.combat.translating import Translator
from shootout.errors import NotCovered
from shootout.options import OPTIONS, SCENE
from shootout.studies.night import OWN
from shootout.studies.populations import Draw, Population, drawing
from shootout.studies.registry import PlannedCase, StudySpec, Values
from shootout.studies.selection import entries_in

Stretch = tuple[int, int]  # the first trial, and how many
PEOPLE = [name for name, option in OPTIONS.items() if option.form in ("fighter", "side", "night")]


class Case(NamedTuple):
    study: StudySpec
    translator: Translator
    values: Values
    stretch: Stretch | None = None  # the trials to play, if not the usual ones
    not_covered: str | None = None

    @property
    def system(self) -> str:
        return self.translator.system.name

    @property
    def scenario(self) -> Scenario:
        values = self.values
        stated = {name: values[name] for name in values if name in SCENE}
        weapon, shooter = values["weapon"], values["shooter"]
        is_own = self.study.is_passive and weapon == OWN["weapon"]
        if is_own:
            weapon = self.translator.carried(shooter, UNARMED)[0]
        who = weapon, values["armour"], values["target"], shooter
        is_only = self.study.is_passive and (not is_own or bool(values.get("then")))
        return Scenario(*who, _scene(**stated), tuple(stated), is_only_weapon=is_only)

    def plan(self, draw: Draw | None = None) -> PlannedCase:
        """`draw` puts characters in the places of populations."""
        own: Values = {name: self.values[name] for name in self.study.own}
        scenario, translator = self.scenario, self.translator.situated(self.values)
        try:
            if self.not_covered:
                raise NotCovered(self.not_covered)
            if draw:
                scenario, own = self.study.cast(draw, scenario, own)
            job, house_rules, columns, *_ = self.study.plan(translator, scenario, **own)
            assert job
        except NotCovered as reason:
            return PlannedCase(None, not_covered=reason.note, system=self.system)
        return PlannedCase(job, tuple(dict.fromkeys(house_rules)), columns, system=self.system)

    def plan_one(self, seed: int, draw: int = 0) -> PlannedCase:
        """Any population is stood for by one draw of it."""
        drawn = has_population(self.values)
        return self.plan(drawing(self.translator, seed, draw) if drawn else None)


def has_population(values: Values) -> bool:
    """Of a case's values, or a question's axes."""
    return Population in map(type, entries_in(filter(None, map(values.get, PEOPLE))))


@lru_cache(maxsize=1024, typed=True)
def _scene(**stated: object) -> Scene:
    return consistent(Scene(**stated))


def caveat_column(names: Iterable[str]) -> dict[str, str]:
    return {"caveats": "; ".join(dict.fromkeys(names))}
