"""One attack on a fresh target, in every system."""

from dataclasses import replace
from functools import lru_cache
from typing import Any, cast

import numpy as np
import pandas as pd

from shootout.catalogue import Armour
from shootout.catalogue.scenario import Scenario
from shootout.combat.attack import ATTACK
from shootout.combat.manners import at_its_best, translated
from shootout.combat.passive import passive_job
from shootout.combat.translating import Translator
from shootout.game.system import System
from shootout.options import own_options
from shootout.results.comparison import LATER, Comparison
from shootout.results.result import Result
from shootout.studies.answer import answer
from shootout.studies.case import caveat_column
from shootout.studies.play import Play
from shootout.studies.question import Question, ask
from shootout.studies.registry import PlannedCase, StudySpec, study_named
from shootout.studies.signatures import takes_options

AT_THE_TIME = "time_1"  # the aftermath's measure


@takes_options
def compare(*, out_after_s: float | None = None, **options: Any) -> Comparison:
    """The chance that one attack hits, harms, stuns, downs, kills, is fatal or disables.

    Example:
        >>> compare(weapon=[".44 Magnum", "7.62x39mm"], armour=["none", "kevlar vest"]).frame
    """
    question = ask(options, warn=False)  # the result's notes will say it
    now = cast(Comparison, answer(question))
    return now if out_after_s is None else _with_later(now, question, out_after_s)


def plan(translator: Translator, scenario: Scenario, **own: Any) -> PlannedCase:
    translator = translator.suited_to(scenario)
    play = Play.of(own, translator.system, "plain")
    scenario = at_its_best(translator, scenario, play.freedom(0, scenario.stated))
    made = translated(translator, scenario)
    job = passive_job(translator, ATTACK, scenario, made, **play.alone(made))
    scene = scenario.scene
    placed = scene.aim_at or scenario.target.vehicle
    coverage = None if placed else _coverage(job.system, scenario.armour, scene.location)
    columns: dict[str, object] = {
        "rounds": made.pace.rounds * made.pace.volleys,
        "coverage": coverage,
    }
    columns |= caveat_column(translator.caveats(scenario, made.attack))
    return PlannedCase(job, made.house_rules, columns)


@lru_cache(maxsize=1024)
def _coverage(system: System, armour: tuple[Armour, ...], location: str | None) -> float:
    """The share of hits that land on the armour."""
    shares = {location: 1.0} if location else system.coverage(system.rules)
    covered = {region for layer in armour for region in layer.covers}
    return sum((share for region, share in shares.items() if region in covered), 0.0)


def _with_later(now: Result, question: Question, seconds: float) -> Comparison:
    """Adds who is still out, from the aftermath of the same attacks."""
    unaided = {name: [option.default] for name, option in own_options("aftermath").items()}
    axes = {**unaided, **question.axes, "after": ["attack"], "times_s": [(seconds,)]}
    later = answer(replace(question, study=study_named("aftermath"), axes=axes))

    covered = now.cells["not_covered"].isna().to_numpy()
    rows = later.rows(AT_THE_TIME)
    counts = pd.concat([now.counts, rows[covered[rows["cell"]]].assign(measure=LATER)])
    counts = counts.astype({"measure": "category"}).sort_values("cell", kind="stable")

    cells = now.cells.copy()
    for name, values in (("out_after_s", seconds), ("clock", later.cells.get("clock"))):
        cells.insert(list(cells).index("house_rules"), name, values)
    if "effective_trials" in cells and "effective_trials" in later.cells:
        worths = cells["effective_trials"], later.cells["effective_trials"]
        cells["effective_trials"] = np.minimum(*worths)  # so that every interval is wide enough

    made, its = now.provenance, later.provenance
    made["question"]["out_after_s"] = seconds
    made["notes"] = its["notes"]  # it reads all that the attack does, and more
    for system, measures in made["measures"].items():
        if system in its["measures"]:
            measures[LATER] = its["measures"][system][AT_THE_TIME]
    if "cut_off" in its:
        made["cut_off"] = max(its["cut_off"], made.get("cut_off", 0.0))
    return Comparison(cells, counts.reset_index(drop=True), made)


COLUMNS = {"rounds": int, "coverage": float, "caveats": str}
STUDY = StudySpec(Comparison, plan, "down", COLUMNS, analysis_trials=100_000)
