"""Who is out, and who is dead, as time passes after a hit or a fight."""

import re
from collections.abc import Sequence
from math import ceil, floor
from typing import Any, cast

from shootout.catalogue.scenario import Scenario
from shootout.engine import aftermath as engine
from shootout.engine.job import Job
from shootout.engine.translating import Translator
from shootout.errors import InputError
from shootout.options import CARE, GOALS
from shootout.results.aftermaths import Aftermaths
from shootout.spelling import option_text
from shootout.studies.answer import run_study
from shootout.studies.case import caveat_column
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
) -> PlannedCase:
    if after == "hit":
        scene = scenario.scene
        if scene.burst > 1 or scene.double_fire or scene.hit_chance is not None:
            raise InputError(
                f"After a hit, just one round is resolved. Use {option_text('after', 'attack')}."
            )
        scenario = scenario._replace(scene=scene._replace(given_hit=True))
    translator = translator.suited_to(scenario)
    cell, terms, house_rules = translator.translate(scenario, timed=True)
    beat_s, care = translator.clock.beat_s, care_in(translator, care)
    course = engine.Plan(
        until=GOALS.index(until if after == "fight" else "down"),
        max_attacks=max_attacks if after == "fight" else 0,
        care=CARE.index(care),
        care_beats=care_beats(care, delay_s, beat_s),
        times=len(times_s),
        beats=tuple(floor(round(time / beat_s, 9)) for time in times_s),
    )
    job = Job(translator.system, engine.AFTERMATH, (cell,), (terms,), course)
    columns = clock_columns(translator, terms) | caveat_column(translator.caveats(scenario, cell))
    return PlannedCase(job, house_rules + care_rules(care), columns)


def care_in(translator: Translator, care: str) -> str:
    """A game with no rule for care gives none, and so the option is found to change nothing."""
    game = translator.system.game
    return "none" if game and not game.treats else care


def care_beats(care: str, delay_s: float, beat_s: float) -> int:
    return 0 if care == "none" else ceil(round(delay_s / beat_s, 9))


def care_rules(care: str) -> tuple[str, ...]:
    return () if care == "none" else ("the helper's skill and pace",)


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
