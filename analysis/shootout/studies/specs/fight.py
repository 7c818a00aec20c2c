"""Attack a target until it is down, disabled or dead."""

from typing import Any, cast

from shootout.catalogue.scenario import Scenario
from shootout.combat.fight import FIGHT
from shootout.combat.manners import translated
from shootout.combat.passive import passive_job
from shootout.combat.translating import Translator
from shootout.options import GOALS
from shootout.results.fights import Fights
from shootout.runtime.job import Job
from shootout.studies.answer import run_study
from shootout.studies.case import caveat_column
from shootout.studies.play import Play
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


def plan(
    translator: Translator, scenario: Scenario, until: str, max_attacks: int, **own: Any
) -> PlannedCase:
    translator = translator.suited_to(scenario)
    play = Play.of(own, translator.system, "good" if scenario.scene.rolls_to_hit else "plain")
    made = translated(
        translator, scenario, play.freedom(0, scenario.stated), goal := GOALS.index(until)
    )
    job = passive_job(
        translator, FIGHT, scenario, made, max_attacks, until=goal, **play.alone(made)
    )
    columns = clock_columns(translator, job) | caveat_column(
        translator.caveats(scenario, made.attack)
    )
    reloads = ("reload time",) if made.capacity and made.pace.reload else ()
    return PlannedCase(job, made.house_rules + reloads, columns)


def clock_columns(translator: Translator, job: Job) -> dict[str, Any]:
    clock = translator.clock
    action_s = clock.tick_s * clock.ticks / job.plan.fights[0].roles[0].acts.bit_count()
    return {"action_s": action_s, "beat_s": float(clock.tick_s), "clock": clock.about}


STUDY = StudySpec(Fights, plan, "attacks", COLUMNS, {"trials": 100_000}, headline=("attacks",))
