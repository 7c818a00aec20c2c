"""Runs a saved result's question again."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

import shootout
from shootout.engine.run import Span
from shootout.errors import unknown
from shootout.report.checking import BIN, unsolved
from shootout.report.saved import catalogue_of, rule_of
from shootout.results.finding import Finding
from shootout.results.result import Result
from shootout.studies.cells import counts_frame
from shootout.studies.kinds import Planned
from shootout.studies.known import KINDS
from shootout.studies.provenance import provenance
from shootout.studies.question import Question, ask
from shootout.studies.solving import solving_as_in
from shootout.sweep.axes import ROLES, Choice, Context, read_axis
from shootout.sweep.batch import Planner, Setup, run_spans
from shootout.sweep.file import Goal, entries_on
from shootout.sweep.plan import ABSENT, Row
from shootout.systems.system import System

FINDINGS = "audit", "diff", "disagree", "rank", "sensitivity", "solve"
FIGHTERS = "all", "kind:vehicle"
EVERY_ENTRY = {
    "weapon": ("all", "kind:heavy"),
    "armour": "all",
    "target": FIGHTERS,
    "shooter": FIGHTERS,
}


def rerun(saved: Result | Finding, systems: Mapping[str, System], **running: Any) -> Any:
    made = saved.provenance
    # A file must not be able to name any function that it likes.
    if saved.study not in (studies := FINDINGS if isinstance(saved, Finding) else KINDS):
        raise unknown("study", saved.study, studies)
    if saved.study == "audit":  # it rolls no dice, and reads only the shipped entries
        return shootout.audit(**made["question"], rule=rule_of(made, systems))
    options = {
        "system": list(systems.values()),
        "catalogue": catalogue_of(made, systems),
        "rule": rule_of(made, systems),
        "seed": made["seed"],
        **running,
    }
    if isinstance(saved, Finding):
        with solving_as_in(made):
            asked = made["question"] | _switches_tried(made, systems)
            return getattr(shootout, saved.study)(**{**asked, **options})
    if "sweep" in made:
        return _swept(saved, ask({**options, **EVERY_ENTRY, "stats": made["question"]["stats"]}))
    options |= {"exact": True} if saved.exact else {"trials": made["trials"]}
    return getattr(shootout, saved.study)(**{**made["question"], **options})


def _switches_tried(made: Mapping[str, Any], systems: Mapping[str, System]) -> dict[str, Any]:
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
    kind, cells = KINDS[saved.study], saved.cells
    systems = {system.name: system for system in question.systems}
    axes = tuple(dict.fromkeys([*saved.keys[1:], *kind.options]))
    named = [armour.rated_against for armour in question.catalogue.armours]
    named += list(cells.get("armour.rated_against", default=pd.Series()).dropna().unique())
    rated = {name: question.catalogue.weapon(name) for name in named if name}
    setup = Setup(kind.name, question.seed, question.stats, Goal(0), axes, rated, None)
    planners = {name: Planner(setup, system) for name, system in systems.items()}
    rows = _rows(cells.reindex(columns=axes), Context(kind, question.catalogue, systems, {}, False))

    spans: dict[Span, int] = {}
    which, owners, columns, blank = [], [], [], unsolved(cells)
    for cell, (name, row) in enumerate(zip(cells["system"], rows, strict=True)):
        plan = planners[name].plan(row)
        if isinstance(plan, Planned):
            solved = saved.exact and not blank[cell]
            for stretch in [(0, 0)] if solved else _stretches(cells, cell):
                which.append(spans.setdefault(Span(plan.job, *stretch), len(spans)))
                owners.append(cell)
            leans_on = "; ".join(dict.fromkeys(plan.house_rules))
            columns.append({**plan.columns, "house_rules": leans_on})
        else:
            columns.append({"not_covered": str(plan)})
    jobs = [span.job for span in spans]
    counts = run_spans(list(spans), question.seed, question.threads)
    parts = counts_frame(jobs, counts, np.array(which, np.int64))
    parts["cell"] = np.array(owners, np.int32)[parts["cell"]]
    planned = pd.DataFrame(columns, columns=[*kind.columns, "house_rules", "not_covered"])
    return Result.of(
        pd.concat([cells[[*saved.keys, "trials"]], planned], axis=1),
        parts.groupby(BIN, observed=True, as_index=False).sum(),
        provenance(kind.name, replace(question, exact=saved.exact), jobs, {}),
    )


def _stretches(cells: pd.DataFrame, cell: int) -> list[tuple[int, ...]]:
    """Each run of trials that the cell holds: its first, and how many."""
    if not (trials := int(cells["trials"].iloc[cell])):
        return []
    listed = cells["stretches"].iloc[cell] if "stretches" in cells else f"0+{trials}"
    stretches = [tuple(map(int, each.split("+"))) for each in listed.split()]
    if sum(length for _, length in stretches) != trials:
        raise ValueError(f"the stretches {listed} are not {trials} trials")
    return stretches


def _rows(keys: pd.DataFrame, context: Context) -> list[Row]:
    """Each key is read as the sweep file's value was. Entries come before their stats."""
    entries: dict[str, list[Any]] = {}
    context, columns = context._replace(entries=entries), []
    for name in keys:
        stated = keys[name].dropna().unique().tolist()
        choices: dict[Any, Choice] = {}
        for key in stated:
            axis = read_axis(
                str(name), key.split("; ") if name in ("ally", "foe") else [key], context
            )
            choices[key] = axis.choices[0]
            if name in ROLES and not entries.get(axis.name):
                entries[axis.name] = list(entries_on(axis))
        columns.append([ABSENT if pd.isna(key) else choices[key] for key in keys[name]])
    return list(zip(*columns, strict=True))
