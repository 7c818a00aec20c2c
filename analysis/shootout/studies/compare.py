"""One attack on a fresh target, in every system."""

from functools import lru_cache
from typing import Unpack, cast

from shootout.catalogue import Armour
from shootout.catalogue.scenario import Scenario
from shootout.engine import attack
from shootout.engine.job import Job
from shootout.engine.translating import Translator
from shootout.results.comparison import Comparison
from shootout.studies.cells import study
from shootout.studies.kinds import Kind, Planned
from shootout.studies.options import Options
from shootout.studies.populations import USUAL_DRAWS
from shootout.systems.system import System


def compare(*, characters: int = USUAL_DRAWS, **options: Unpack[Options]) -> Comparison:
    """The chance that one attack hits, harms, stuns, downs, kills, is fatal or disables.

    There is a cell for every combination of the options that are lists, in each system.
    A fighter may be a population, such as "rolled": it is drawn afresh `characters` times.

    >>> compare(weapon=[".44 Magnum", "7.62x39mm"], armour=["none", "kevlar vest"]).frame
    """
    return cast(Comparison, study(COMPARE, options, characters))


def plan_attack(translator: Translator, scenario: Scenario) -> Planned:
    translator = translator.suited_to(scenario)
    cell, terms, house_rules = translator.translate(scenario)
    job = Job(translator.system, attack.ATTACK, (cell,), (terms,), attack.Plan())
    scene = scenario.scene
    placed = scene.aim_at or scenario.target.vehicle
    coverage = None if placed else _coverage(job.system, scenario.armour, scene.location)
    columns = {"rounds": terms.rounds * terms.volleys, "coverage": coverage}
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
    columns={"rounds": int, "coverage": float},
    headline=EVENT_MEASURES,
    summarised=EVENT_MEASURES,
)
