"""Who is out, and who is dead, as time passes after a hit or a fight."""

import re
from collections.abc import Sequence
from math import ceil, floor
from typing import Any, cast

from shootout.catalogue.scenario import Scenario
from shootout.combat.aftermath import AFTER_ATTACK, AFTER_FIGHT
from shootout.combat.manners import at_its_best, translated
from shootout.combat.passive import passive_job
from shootout.combat.translating import Translator
from shootout.errors import InputError
from shootout.options import CARE, GOALS
from shootout.results.aftermaths import Aftermaths
from shootout.spelling import option_text
from shootout.studies.answer import run_study
from shootout.studies.case import caveat_column
from shootout.studies.play import Play
from shootout.studies.registry import PlannedCase, StudySpec, Values
from shootout.studies.signatures import takes_options
from shootout.studies.specs.fight import COLUMNS, clock_columns


@takes_options
def aftermath(*, care: str | Sequence[str] = CARE, **options: Any) -> Aftermaths:
    """The chance of being out, and dead, by time `after` one hit, one attack or a fight.

    Example:
        >>> aftermath(weapon=".44 Magnum", care=["none", "medic"], times_s=[15, 600]).by_time
    """
    return cast(Aftermaths, run_study("aftermath", {**options, "care": care}))


def plan(
    translator: Translator,
    scenario: Scenario,
    after: str,
    care: str,
    delay_s: float,
    times_s: tuple[float, ...],
    until: str,
    max_attacks: int,
    **own: Any,
) -> PlannedCase:
    if after == "hit":
        scene = scenario.scene
        if scene.burst > 1 or scene.double_fire or scene.hit_chance is not None:
            raise InputError(
                f"After a hit, just one round is resolved. Use {option_text('after', 'attack')}."
            )
        scenario = scenario._replace(scene=scene._replace(given_hit=True))
    translator = translator.suited_to(scenario)
    is_good = after == "fight" and scenario.scene.rolls_to_hit
    play = Play.of(own, translator.system, "good" if is_good else "plain")
    freedom = play.freedom(0, scenario.stated)
    if after != "fight":
        scenario, freedom = at_its_best(translator, scenario, freedom), None
    made = translated(translator, scenario, freedom, GOALS.index(until))
    tick_s, care = translator.clock.tick_s, care_in(translator, care)
    afterwards = {"care": care, "care_ticks": care_ticks(care, delay_s, tick_s)}
    course: dict[str, Any] = {"times": tuple(floor(round(time / tick_s, 9)) for time in times_s)}
    if after == "fight":
        course |= {"max_attacks": max_attacks, "until": GOALS.index(until)}
    study = AFTER_FIGHT if after == "fight" else AFTER_ATTACK
    job = passive_job(
        translator, study, scenario, made, afterwards=afterwards, **course, **play.alone(made)
    )
    columns = clock_columns(translator, job) | caveat_column(
        translator.caveats(scenario, made.attack)
    )
    return PlannedCase(job, made.house_rules + care_rules(care), columns)


def care_in(translator: Translator, care: str) -> str:
    """Empty for none. A game with no rule for care gives none, so the option changes nothing."""
    return care if translator.system.hooks.treat and care != "none" else ""


def care_ticks(care: str, delay_s: float, tick_s: float) -> int:
    return ceil(round(delay_s / tick_s, 9)) if care else 0


def care_rules(care: str) -> tuple[str, ...]:
    return ("the helper's skill and pace",) if care else ()


def time_in(measure: str) -> Values:
    """A measure such as out_15s names its own time."""
    named = re.search(r"\b(?:p_)?(?:out|dead)_(\d+(?:\.\d+)?)s\b", measure)
    return {"times_s": named[1]} if named else {}


STUDY = StudySpec(
    Aftermaths,
    plan,
    "dies",
    COLUMNS,
    {"trials": 100_000, "weapon": ".44 Magnum", "armour": "none"},
    subject="target",
    needed_for=time_in,
)
