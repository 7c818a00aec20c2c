"""Who is out, and who is dead, as time passes after a hit or a fight."""

from collections.abc import Sequence
from math import ceil, floor
from typing import Any, Unpack, cast

from shootout.catalogue import Catalogue, Spec, checked
from shootout.catalogue.scenario import Scenario
from shootout.engine import aftermath as engine
from shootout.engine.fight import GOALS
from shootout.engine.job import Job
from shootout.engine.rounds import CARE
from shootout.engine.translating import Translator
from shootout.errors import InputError
from shootout.results.aftermaths import Aftermaths
from shootout.spelling import spelt
from shootout.studies.cells import study
from shootout.studies.fight import MAX_ATTACKS, UNTIL, clock_columns
from shootout.studies.kinds import Kind, Option, Planned, caveat_column, plain
from shootout.studies.options import Options, several

TIMES_S = 0, 3, 6, 9, 12, 20, 30, 60, 120, 300, 600, 1800, 3600, 3 * 3600, 6 * 3600, 12 * 3600
SECONDS = Spec("Seconds", float, 0, 7 * 24 * 3600)
CARE_SPEC = Spec("Who tends the wounded", str, words=CARE)
DELAY_S = plain(10.0, SECONDS)


def aftermath(
    *,
    after: str = "hit",
    care: str | Sequence[str] = CARE,
    delay_s: float | Sequence[float] = 10,
    times_s: Sequence[float] = TIMES_S,
    until: str = "down",
    max_attacks: int = 100,
    **options: Unpack[Options],
) -> Aftermaths:
    """The chance of being out, and dead, by time `after` one "hit", one "attack" or a "fight".

    `care` ("none", "first aid" or "medic") begins `delay_s` seconds after the last attack.
    With `exact=True` it is solved, not simulated; a cell with too many states is not covered.
    """
    own = {"after": after, "care": care, "delay_s": delay_s, "times_s": times_s}
    given = {**options, **own, "until": until, "max_attacks": max_attacks}
    return cast(Aftermaths, study(AFTERMATH, given))


def plan_aftermath(
    translator: Translator,
    scenario: Scenario,
    after: str,
    care: str,
    delay_s: float,
    times_s: tuple[float, ...],
    until: str,
    max_attacks: int,
) -> Planned:
    if after == "hit":
        scene = scenario.scene
        if scene.burst > 1 or scene.double_fire or scene.hit_chance is not None:
            raise InputError(
                f"After a hit, just one round is resolved. Use {spelt('after', 'attack')}."
            )
        scenario = scenario._replace(scene=scene._replace(given_hit=True))
    translator = translator.suited_to(scenario)
    cell, terms, house_rules = translator.translate(scenario, timed=True)
    beat_s = translator.clock.beat_s
    plan = engine.Plan(
        until=GOALS.index(until if after == "fight" else UNTIL.default),
        max_attacks=max_attacks if after == "fight" else 0,
        care=CARE.index(care),
        care_beats=care_beats(care, delay_s, beat_s),
        times=len(times_s),
        beats=tuple(floor(round(time / beat_s, 9)) for time in times_s),
    )
    job = Job(translator.system, engine.AFTERMATH, (cell,), (terms,), plan)
    columns = clock_columns(translator, terms) | caveat_column(translator.caveats(scenario, cell))
    return Planned(job, house_rules + care_rules(care), columns)


def care_beats(care: str, delay_s: float, beat_s: float) -> int:
    return 0 if care == "none" else ceil(round(delay_s / beat_s, 9))


def care_rules(care: str) -> tuple[str, ...]:
    return () if care == "none" else ("the helper's skill and pace",)


def _times(given: Any, name: str, catalogue: Catalogue) -> list[Any]:
    times = sorted({float(checked(SECONDS, time, name)) for time in several(given, name)})
    if len(times) > engine.MOST_TIMES:
        raise InputError(f"{name} has {len(times)} times, and the limit is {engine.MOST_TIMES}.")
    return [tuple(times)]


AFTERMATH = Kind(
    "aftermath",
    plan_aftermath,
    {
        "after": plain("hit", Spec("What came before", str, words=("hit", "attack", "fight"))),
        "care": plain("none", CARE_SPEC),
        "delay_s": DELAY_S,
        "times_s": Option(TIMES_S, _times),
        "until": UNTIL,
        "max_attacks": MAX_ATTACKS,
    },
    {"trials": 100_000, "weapon": ".44 Magnum", "armour": "none"},
)
