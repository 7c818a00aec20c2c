"""One attack on a fresh target, in every system."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, Unpack, cast

from shootout.catalogue import Armour, checked
from shootout.catalogue.scenario import Scenario
from shootout.engine import attack
from shootout.engine.job import Job
from shootout.engine.translating import Translator
from shootout.results.comparison import Comparison
from shootout.studies.aftermath import SECONDS
from shootout.studies.cells import study
from shootout.studies.kinds import CAVEATS, Kind, Planned, caveat_column
from shootout.studies.later import with_later
from shootout.studies.options import Options
from shootout.studies.populations import USUAL_DRAWS
from shootout.systems.system import System


def compare(
    *, characters: int = USUAL_DRAWS, out_after_s: float | None = None, **options: Unpack[Options]
) -> Comparison:
    """The chance that one attack hits, harms, stuns, downs, kills, is fatal or disables.

    There is a cell for every combination of the options that are lists, in each system.
    A fighter may be a population, such as "rolled": it is drawn afresh `characters` times.
    `out_after_s` adds `p_out`: unconscious, helpless or dead that long afterwards, with no help.

    >>> compare(weapon=[".44 Magnum", "7.62x39mm"], armour=["none", "kevlar vest"]).frame
    """
    if out_after_s is None:
        return cast(Comparison, study(COMPARE, options, characters))
    seconds = float(checked(SECONDS, out_after_s, "out_after_s"))
    # They are read twice, and an iterator would be spent.
    given: dict[str, Any] = {
        k: list(v) if isinstance(v, Iterator) else v for k, v in options.items()
    }
    return with_later(study(COMPARE, given, characters), seconds, given, characters)


def plan_attack(translator: Translator, scenario: Scenario) -> Planned:
    translator = translator.suited_to(scenario)
    cell, terms, house_rules = translator.translate(scenario)
    job = Job(translator.system, attack.ATTACK, (cell,), (terms,), attack.Plan())
    scene = scenario.scene
    placed = scene.aim_at or scenario.target.vehicle
    coverage = None if placed else _coverage(job.system, scenario.armour, scene.location)
    columns = {"rounds": terms.rounds * terms.volleys, "coverage": coverage}
    columns |= caveat_column(translator.caveats(scenario, cell))
    return Planned(job, house_rules, columns)


@lru_cache(maxsize=1024)
def _coverage(system: System, armour: tuple[Armour, ...], location: str | None) -> float:
    """The share of hits that land on the armour."""
    shares = {location: 1.0} if location else system.coverage(system.rules)
    covered = {region for layer in armour for region in layer.covers}
    return sum((share for region, share in shares.items() if region in covered), 0.0)


EVENT_MEASURES = "outcome", "fatal", "disable"
COMPARE = Kind(
    "compare",
    plan_attack,
    columns={"rounds": int, "coverage": float, **CAVEATS},
    headline=EVENT_MEASURES,
    summarised=EVENT_MEASURES,
)
