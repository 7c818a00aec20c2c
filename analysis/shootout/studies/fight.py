"""Attack a target until it is down, disabled or dead."""

from collections.abc import Sequence
from typing import Any, Unpack, cast

from shootout.catalogue import Spec
from shootout.catalogue.scenario import Scenario
from shootout.engine import fight as engine
from shootout.engine.job import Job, Terms
from shootout.engine.translating import Translator
from shootout.results.fights import Fights
from shootout.studies.cells import study
from shootout.studies.kinds import CAVEATS, Kind, Planned, caveat_column, plain
from shootout.studies.options import Options
from shootout.studies.populations import USUAL_DRAWS

CLOCK_COLUMNS = {"action_s": float, "beat_s": float, "clock": str}
UNTIL = plain("down", Spec("What ends the fight", str, words=engine.GOALS))
MAX_ATTACKS = plain(100, Spec("Attacks after which a fight counts as never ending", int, 1, 2000))


def fight(
    *,
    until: str | Sequence[str] = "down",
    max_attacks: int = 100,
    characters: int = USUAL_DRAWS,
    **options: Unpack[Options],
) -> Fights:
    """How many attacks, rounds of ammunition and seconds it takes. The target never hits back.

    A fight that is still going after `max_attacks` counts toward `p_never`.
    With `exact=True` it is solved, not simulated; a cell with too many states is not covered.
    A fighter may be a population, such as "rolled": it is drawn afresh `characters` times.
    """
    given = {**options, "until": until, "max_attacks": max_attacks}
    return cast(Fights, study(FIGHT, given, characters))


def plan_fight(translator: Translator, scenario: Scenario, until: str, max_attacks: int) -> Planned:
    translator = translator.suited_to(scenario)
    cell, terms, house_rules = translator.translate(scenario, timed=True)
    plan = engine.Plan(engine.GOALS.index(until), max_attacks)
    job = Job(translator.system, engine.FIGHT, (cell,), (terms,), plan)
    columns = clock_columns(translator, terms) | caveat_column(translator.caveats(scenario, cell))
    return Planned(job, house_rules + pace_rules(terms), columns)


def pace_rules(terms: Terms) -> tuple[str, ...]:
    return ("reload time",) if terms.capacity and terms.reload else ()


def clock_columns(translator: Translator, terms: Terms) -> dict[str, Any]:
    clock = translator.clock
    action_s = clock.beat_s * clock.beats / terms.beats.bit_count()
    return {"action_s": action_s, "beat_s": float(clock.beat_s), "clock": clock.about}


FIGHT = Kind(
    "fight",
    plan_fight,
    {"until": UNTIL, "max_attacks": MAX_ATTACKS},
    {"trials": 100_000},
    CLOCK_COLUMNS | CAVEATS,
    headline=("attacks",),
    summarised=("attacks", "rounds", "beats"),
)
