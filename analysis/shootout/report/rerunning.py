"""Runs a saved result's question again."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

import shootout
from shootout.errors import unknown
from shootout.game.loading import at_second_hand
from shootout.game.system import System
from shootout.options import LISTS, OPTIONS, own_options
from shootout.report.checking import BIN, unsolved
from shootout.report.saved import catalogue_of, defaults_then, rule_of
from shootout.results.finding import Finding
from shootout.results.provenance import Provenance
from shootout.results.result import Result
from shootout.studies.answer import run_study
from shootout.studies.case import Stretch
from shootout.studies.coaching import remember
from shootout.studies.evaluate import Evaluator
from shootout.studies.exact import UNSOLVED
from shootout.studies.frames import cells_frame, counts_frame
from shootout.studies.parameter import Parameter
from shootout.studies.provenance import provenance
from shootout.studies.question import Question, ask
from shootout.studies.registry import study_names
from shootout.sweep.axes import Axis, Choice, Context, choices_of
from shootout.sweep.batch import Setup, case_maker
from shootout.sweep.layout import by_cell
from shootout.sweep.plan import ABSENT, Row

FINDINGS = "audit", "diff", "disagree", "rank", "sensitivity", "solve", *LISTS
FIGHTERS = "all", "kind:vehicle"
EVERY_ENTRY = {
    "weapon": ("all", "kind:heavy"),
    "armour": "all",
    "target": FIGHTERS,
    "shooter": FIGHTERS,
}


@at_second_hand()
def rerun(saved: Result | Finding, systems: Mapping[str, System], **running: Any) -> Any:
    made = saved.provenance
    # A file must not be able to name any function that it likes.
    if saved.study not in (studies := FINDINGS if isinstance(saved, Finding) else study_names()):
        raise unknown("study", saved.study, studies)
    if saved.study == "audit":  # it rolls no dice, and reads only the shipped entries
        return shootout.audit(**made["question"], rule=rule_of(made, systems))
    remember(made)
    # The defaults of its day go into the systems, since a diff sets `rule` aside for one side.
    usual = {name: each.with_switches(defaults_then(made, each)) for name, each in systems.items()}
    options = {
        "system": list(usual.values()),
        "catalogue": catalogue_of(made, systems),
        "rule": rule_of(made, usual),
        "seed": made["seed"],
        **running,
    }
    if isinstance(saved, Finding):
        asked = made["question"] | _switches_tried(made, systems)
        return getattr(shootout, saved.study)(**{**asked, **options})
    options |= {"exact": True} if saved.exact else {"trials": made["trials"]}
    if "sweep" in made:
        shared = {
            k: v
            for k, v in made["question"].items()
            if k in ("stats", "characters", "training", "times_s", "night", "pin", "ban")
        }
        return _swept(saved, ask({**options, **EVERY_ENTRY, **shared}, saved.study))
    if saved.study == "compare":  # which may join an aftermath to its result
        return shootout.compare(**{**made["question"], **options})
    return run_study(saved.study, {**made["question"], **options})


def _switches_tried(made: Provenance, systems: Mapping[str, System]) -> dict[str, Any]:
    """A finding that tried every ruling tried only those that there were then."""
    if made["question"].get("vary") != "rules" or made["question"].get("only"):
        return {}
    tried = [
        f"{name}.{switch.name}"
        for name, system in systems.items()
        for switch in system.rules.switches()
        if switch.basis != "book" and switch.name in made["systems"][name]["switches"]
    ]
    return {"only": tried}


def _swept(saved: Result, question: Question) -> Result:
    """Cell by cell: a sweep may be sampled, topped up or filtered, so it is no plain grid."""
    study, cells, catalogue = question.study, saved.cells, question.catalogue
    axes = tuple(dict.fromkeys([*saved.keys[1:], *own_options(study.name)]))
    named = [armour.rated_against for armour in catalogue.armours]
    named += [*np.unique(cells.filter(like=".rated_against").stack().dropna())]
    rated = {name: catalogue.weapon(name) for name in named if name}
    how = question.run._replace(exact=saved.exact)
    setup = Setup(study.name, how, question.stats, axes, rated)
    makers = {system.name: case_maker(setup, system) for system in question.systems}
    cases, owners, blank = [], [], unsolved(cells)
    for cell, row in enumerate(_rows(cells.reindex(columns=axes), question)):
        case = makers[cells["system"].iloc[cell]](row)
        for stretch in _stretches(cells, cell):
            cases.append(
                case._replace(stretch=stretch, not_covered=UNSOLVED if blank[cell] else None)
            )
            owners.append(cell)
    evaluator = Evaluator(how)
    found = evaluator(cases)
    keys = cells.loc[owners, saved.keys].reset_index(drop=True)
    counts = counts_frame(found).assign(cell=lambda rows: np.take(owners, rows["cell"]))
    return study.result(
        by_cell(cells_frame(keys, found).assign(cell=owners)).reset_index(drop=True),
        counts.groupby(BIN, observed=True, as_index=False).sum(),
        provenance(study.name, replace(question, run=how), evaluator.jobs),
    )


def _stretches(cells: pd.DataFrame, cell: int) -> list[Stretch]:
    """Each run of trials that the cell holds: its first, and how many."""
    trials = int(cells["trials"].iloc[cell])
    listed = cells["stretches"].iloc[cell] if "stretches" in cells else None
    pairs = (each.split("+") for each in (listed if trials and listed else f"0+{trials}").split())
    stretches = [(int(first), int(length)) for first, length in pairs]
    if sum(length for _, length in stretches) != trials:
        raise ValueError(f"the stretches {listed} are not {trials} trials")
    return stretches


def _rows(keys: pd.DataFrame, question: Question) -> list[Row]:
    """Each key is read as the sweep file's value was. Entries come before their stats."""
    axes: dict[str, Axis] = {}
    context = Context(question.study.name, question.catalogue, question.systems, axes, False)
    columns: dict[str, list[Choice]] = {}
    for name in sorted(keys.columns, key=lambda name: "." in name):
        stated = keys[name].dropna().unique().tolist()
        listed = name in OPTIONS and OPTIONS[name].form == "side"
        parameter = Parameter.parse(name, context.study, context.systems, "axis")
        if name == "night":
            nights = {each.title: each for each in question.axes[name]}
            read = [Choice(title, nights[title]) for title in stated]
        elif name in OPTIONS:
            read = [
                choices_of(parameter, key.split("; ") if listed else key, context)[0]
                for key in stated
            ]
        else:
            read = choices_of(parameter, stated, context) if stated else []
        choices = dict(zip(stated, read, strict=True))
        unstated = Choice(None, question.axes[name][0]) if name == "times_s" else ABSENT
        columns[name] = [unstated if pd.isna(key) else choices[key] for key in keys[name]]
        axes[name] = Axis(parameter, tuple(read) or (ABSENT,))
    return list(zip(*(columns[name] for name in keys.columns), strict=True))
