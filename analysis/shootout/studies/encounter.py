"""The study `encounter`: how a party fares against one gang after another."""

import re
from dataclasses import replace
from math import ceil
from pathlib import Path
from typing import Any, cast

from shootout.options import ENCOUNTERS, PLAYING
from shootout.studies.answer import answer
from shootout.studies.encounter_plan import plan, rosters, with_draw
from shootout.studies.encounter_result import PLAIN_FOES, Encounters
from shootout.studies.fighting import (
    COLUMNS,
)
from shootout.studies.night import members
from shootout.studies.question import Question, ask
from shootout.studies.registry import StudySpec
from shootout.studies.signatures import command
from shootout.studies.telling import Ending, with_fates

PLAIN_FOES_SHARE = 5  # it has one trial for so many


def ending(trial: Ending) -> str:
    measures, fights = trial.measures, trial.job.plan.fights
    fight = f"fight {trial.fight} of {len(fights)}" if fights[1:] else "the fight"
    outcome = {
        "win": f"the party wins {'every fight' if fights[1:] else fight}",
        "loss": f"the party loses {fight}",
        "both down": f"both sides fall in {fight}",
        "time out": f"time runs out in {fight}",
        "tie": f"{fight} is tied",
    }[measures["result"]]
    fates = []
    for place, name in enumerate(trial.names[: fights[0].party], 1):
        if measures[f"character_{place}_falls"] == "yes":
            is_dead = measures[f"character_{place}_dies"] == "yes" and not trial.is_on_points
            fates.append((name, "dead" if is_dead else "fell"))
    return with_fates(outcome + " on points" * trial.is_on_points, fates)


STUDY = StudySpec(
    Encounters,
    plan,
    "win",
    {"party": str, "foes": int, **COLUMNS},
    {"trials": 100_000, "weapon": "own", "armour": "own", "care": None, "morale": None},
    takes=(*ENCOUNTERS, *PLAYING, "morale", "care", "delay_s", "max_seconds", "rolled"),
    refuses=("dodge", "exact"),
    headline=("result", "deaths", "wipe"),
    cast=with_draw,
    wearer="shooter",
    scene_keys=(),
    rosters=rosters,
    ending=ending,
)


@command(Encounters, shared=STUDY.offered, arguments=("night",))
def encounter(night: str | Path | dict[str, Any] | list[Any], **options: Any) -> Encounters:
    """A party against one gang after another: who wins, falls and dies.

    It gives the party's chance of winning, of a death and of a wipe, up to the end of each fight.
    Where the foes play well, a second and smaller run gives the same against plain foes, in the
    columns that end in `_plain_foes`.

    `night` is a TOML file, or a dictionary of its keys. An option such as `range_m` or `care`
    outranks the file, in every fight. `weapon` and `armour` replace those of all the party.
    `.characters` has each character's fate. In a game file, `.resources` has what each deals,
    spends and has left in each fight.

    Example:
        >>> night = {"party": ["2 x soldier, M14"], "fight": [{"foes": ["3 x thug, 9mm"]}]}
        >>> encounter(night, gang=[2, 4, 6], system="dkon", trials=10_000).frame
    """
    question = ask({**options, "night": night}, "encounter", warn=False)
    if question.axes["fight"] == [None]:
        most = max(len(each.fights) for each in question.axes["night"])
        question = replace(question, axes={**question.axes, "fight": [*range(1, most + 1)]})
    result = cast(Encounters, answer(question))
    return _with_plain_foes(result, question) if _foes_have_tactics(result, question) else result


def _foes_have_tactics(result: Encounters, question: Question) -> bool:
    """And did they get them by default? Whom to attack is a choice in any game."""
    if question.axes["foe_play"] != [None] or {*question.axes["play"]} - {None, "good"}:
        return False
    if result.covered.empty:
        return False
    has_targets = any(len(members(night.fights[0].party)) > 1 for night in question.axes["night"])
    return has_targets or any(each.tactics or each.hooks.choices for each in question.systems)


def _with_plain_foes(result: Encounters, question: Question) -> Encounters:
    """Few game masters play their gangs as well as the foes here are played."""
    run = question.run._replace(trials=ceil(question.run.trials / PLAIN_FOES_SHARE))
    second = answer(replace(question, axes={**question.axes, "foe_play": ["plain"]}, run=run))
    cells = result.cells.copy()
    columns: dict[str, Any] = {"trials": second.cells["trials"], **second.figures(*result.chances)}
    for name, values in columns.items():
        name = re.sub(r"(_lo|_hi|)$", rf"{PLAIN_FOES}\1", name, count=1)
        cells.insert(list(cells).index("house_rules"), name, values)
    provenance = result.provenance
    if policies := second.provenance.get("policies"):
        provenance["policies"] = provenance.get("policies", {}) | policies
    return Encounters(cells, result.counts, provenance)
