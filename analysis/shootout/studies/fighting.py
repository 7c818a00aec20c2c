"""What the plans of whole fights share: the clock, care afterwards, and two sides that meet."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import ceil
from typing import Any

from shootout.catalogue.scenario import Scenario
from shootout.combat.arming import Arming, Member, Throwing
from shootout.combat.casting import cast_job
from shootout.combat.plan import Fight
from shootout.combat.translating import Translator
from shootout.errors import InputError
from shootout.runtime.job import Job, Study
from shootout.studies.case import caveat_column
from shootout.studies.play import Play
from shootout.studies.registry import PlannedCase, Values

COLUMNS = {"action_s": float, "beat_s": float, "clock": str, "caveats": str}
CARE_RULE = "the helper's skill and pace"


def timed_columns(translator: Translator, job: Job, caveats: Iterable[str]) -> dict[str, Any]:
    clock = translator.clock
    action_s = clock.tick_s * clock.ticks / job.plan.fights[0].roles[0].acts.bit_count()
    columns = {"action_s": action_s, "beat_s": float(clock.tick_s), "clock": clock.about}
    return columns | caveat_column(caveats)


def care_in(translator: Translator, care: str) -> str:
    """Empty for none. A game with no rule for care gives none, so the option changes nothing."""
    return care if translator.system.hooks.treat and care != "none" else ""


def care_ticks(care: str, delay_s: float, tick_s: float) -> int:
    return ceil(round(delay_s / tick_s, 9)) if care else 0


class Staging:
    """The fights of two sides, which are added one by one and then planned as one case."""

    def __init__(
        self,
        translator: Translator,
        everyone: Sequence[Member],
        own: Values,
        throwing: Throwing | None = None,
    ) -> None:
        if any(each.scene.dodge for each in everyone):
            raise InputError(
                "When both sides attack, each fighter chooses when to dodge. Give no dodge option."
            )
        self.translator = translator = translator.suited_to(*_uses(everyone))
        self._everyone, self._delay_s, self._fights = everyone, own["delay_s"], list[Fight]()
        max_ticks = ceil(own["max_seconds"] / translator.clock.tick_s)
        self._arming = Arming(translator, max_ticks, throwing)

    def add(
        self, party: list[Member], foes: list[Member], morale: bool, care: str, **rest: Any
    ) -> None:
        """`rest` are further fields of the fight."""
        translator = self.translator
        party, foes, care = self._tending(party), self._tending(foes), care_in(translator, care)
        first_care = care or max(each.tends for each in party)
        fight = self._arming.fight(
            party,
            foes,
            morale=bool(morale and translator.system.hooks.holds),
            care=care,
            care_ticks=care_ticks(first_care, self._delay_s, translator.clock.tick_s),
            **rest,
        )
        self._fights.append(fight)

    def planned(
        self, study: Study, play: Play, columns: Values, leans_on: Mapping[str, bool], **course: Any
    ) -> PlannedCase:
        """`columns` and `leans_on` are the study's own. `course` is the rest of the job's plan."""
        translator, fights = self.translator, self._fights
        course |= {"round_ticks": translator.clock.ticks, **play.course(fights)}
        job = cast_job(translator.system, study, fights, **course)
        rules = {
            "morale": any(fight.morale for fight in fights),
            "surprise": any(each.surprised for each in self._everyone),
            CARE_RULE: any(f.care or any(role.tends for role in f.roles) for f in fights),
            **leans_on,
        }
        house_rules = *self._arming.house_rules, *filter(rules.get, rules)
        timed = timed_columns(translator, job, self._arming.caveats)
        return PlannedCase(job, house_rules, {**columns, **timed})

    def _tending(self, side: list[Member]) -> list[Member]:
        """Nobody stops to give care that would do nothing."""
        return [each._replace(tends=care_in(self.translator, each.tends)) for each in side]


def _uses(everyone: Sequence[Member]) -> Iterator[Scenario]:
    """Each fighter with each of their weapons, to see which rules they need."""
    for each in dict.fromkeys(everyone):
        for weapon in filter(None, (*each.weapons, each.wounded_by)):
            yield Scenario(weapon, each.armour, each.fighter, each.fighter, each.scene)
