"""Attack a target until it is down, disabled or dead."""

from typing import Any, cast

from shootout.catalogue.scenario import Scenario
from shootout.engine import fight as engine
from shootout.engine.job import Job, Terms
from shootout.engine.translating import Translator
from shootout.options import GOALS
from shootout.results.fights import Fights
from shootout.studies.answer import run_study
from shootout.studies.case import caveat_column
from shootout.studies.registry import PlannedCase, StudySpec
from shootout.studies.signatures import takes_options

COLUMNS = {"action_s": float, "beat_s": float, "clock": str, "caveats": str}  # of timed studies


@takes_options
def fight(**options: Any) -> Fights:
    """How many attacks, rounds of ammunition and seconds it takes. The target never hits back.

    A fight that is still going after `max_attacks` counts toward `p_never`.

    Example:
        >>> fight(weapon="9mm", armour=["none", "kevlar vest"], until="dead").frame
    """
    return cast(Fights, run_study("fight", options))


def plan(translator: Translator, scenario: Scenario, until: str, max_attacks: int) -> PlannedCase:
    translator = translator.suited_to(scenario)
    cell, terms, house_rules = translator.translate(scenario, timed=True)
    course = engine.Plan(GOALS.index(until), max_attacks)
    job = Job(translator.system, engine.FIGHT, (cell,), (terms,), course)
    columns = clock_columns(translator, terms) | caveat_column(translator.caveats(scenario, cell))
    return PlannedCase(job, house_rules + pace_rules(terms), columns)


def pace_rules(terms: Terms) -> tuple[str, ...]:
    return ("reload time",) if terms.capacity and terms.reload else ()


def clock_columns(translator: Translator, terms: Terms) -> dict[str, Any]:
    clock = translator.clock
    action_s = clock.beat_s * clock.beats / terms.beats.bit_count()
    return {"action_s": action_s, "beat_s": float(clock.beat_s), "clock": clock.about}


STUDY = StudySpec(Fights, plan, "attacks", COLUMNS, {"trials": 100_000}, headline=("attacks",))
