"""Computes one batch of cells. It needs no files, so it can run on any machine."""

import json
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from shootout.catalogue import Catalogue, Weapon
from shootout.catalogue.several import listed_weapons
from shootout.combat.translating import Translator
from shootout.errors import InputError, unknown
from shootout.game.system import System
from shootout.studies.case import Case, Stretch
from shootout.studies.coaching import Coach
from shootout.studies.evaluate import Evaluation, Evaluator
from shootout.studies.exact import lost
from shootout.studies.frames import counts_frame, play_columns
from shootout.studies.parameter import parameters, varied
from shootout.studies.provenance import measures_of
from shootout.studies.question import Run
from shootout.studies.registry import Values, study_named
from shootout.sweep import precision
from shootout.sweep.axes import CHOSEN, Row
from shootout.sweep.digests import row_digest
from shootout.sweep.file import Quota
from shootout.sweep.layout import Totals
from shootout.sweep.ledger import gaps


class Setup(NamedTuple):
    """What all of a sweep's batches share."""

    study: str
    run: Run
    stats: str
    axes: tuple[str, ...]
    fixed: Values  # the options that are no axes
    weapons: Mapping[str, Weapon]  # that other entries name
    quota: Quota = Quota(0)
    totals: Totals = {}
    schema: pa.Schema = None


class Work(NamedTuple):
    cell: int
    row: Row
    stretches: Sequence[Stretch]  # to run; or with a precision, those that are held already


def looked_up(catalogue: Catalogue, keys: Mapping[str, Any]) -> dict[str, Weapon]:
    """The weapons that any fighter lists, and that any armour is rated against, as it stands or on
    an axis. `keys` are by axis."""
    names = [armour.rated_against for armour in catalogue.armours]
    names += [key for name in keys if name.endswith(".rated_against") for key in keys[name]]
    found = {name: catalogue.weapon(name) for name in dict.fromkeys(names) if name}

    def find(name: str) -> Weapon:
        return found.get(name) or found.setdefault(name, catalogue.weapon(name))

    for fighter in catalogue.fighters:
        with suppress(InputError):  # it is reported if the fighter is played
            listed_weapons(fighter, find, lone=True)
    return found


def case_maker(setup: Setup, system: System) -> Callable[[Row], Case]:
    """Its cases share their entries and switches."""

    def find(name: str) -> Weapon:
        if name not in setup.weapons:
            raise unknown("weapon", name, setup.weapons)
        return setup.weapons[name]

    study, translator = study_named(setup.study), Translator(system, setup.stats, find)
    known = {p.name: p for p in parameters(study.name, [system]) if p.system in (None, system.name)}
    axes = [known[name] for name in setup.axes if "." in name and name in known]

    def case_of(row: Row) -> Case:
        both = zip(setup.axes, row, strict=True)
        values = {name: choice.value for name, choice in both if choice != CHOSEN}
        return varied(Case(study, translator, {**setup.fixed, **values}), axes)

    return case_of


def evaluator_for(how: Run) -> Evaluator:
    """A cell's policy must not depend on which other cells share its batch."""
    evaluator = Evaluator(how)
    evaluator.coach = Coach(how, apart=True)
    return evaluator


def compute(setup: Setup, system: System, batch: Sequence[Work], evaluator: Evaluator) -> pa.Table:
    """One part of the store: a row for each stretch of trials, or for each cell that has none."""
    quota, case_of = setup.quota, case_maker(setup, system)
    cases, wanted = [case_of(work.row) for work in batch], [quota.trials] * len(batch)
    if quota.precision:
        wanted = precision.wanted(cases, evaluator, quota)
        both = zip(batch, wanted, strict=True)
        batch = [work._replace(stretches=gaps(work.stretches, trials)) for work, trials in both]
    rows = [(i, stretch) for i, work in enumerate(batch) for stretch in work.stretches or [(0, 0)]]
    played = [cases[i]._replace(stretch=stretch) for i, stretch in rows]
    found = evaluator(played)
    distinct = {id(each): (case, each.plan) for case, each in zip(played, found, strict=True)}
    digests = {key: row_digest(evaluator, case, plan) for key, (case, plan) in distinct.items()}

    plans, works = [each.plan for each in found], [batch[i] for i, _ in rows]
    ran = [(row, plan.job is not None) for row, plan in zip(rows, plans, strict=True)]
    columns: dict[str, Any] = {
        "cell": [work.cell for work in works],
        "system": [system.name] * len(works),
        "first_trial": [first if covered else 0 for (_, (first, _)), covered in ran],
        "trials": [each.trials for each in found],
        "trials_wanted": [wanted[i] if covered else 0 for (i, _), covered in ran],
        "digest": [digests[id(each)] for each in found],
        "goal": [str(quota)] * len(works),
        "house_rules": ["; ".join(plan.house_rules) if plan.job else None for plan in plans],
        "not_covered": [plan.not_covered for plan in plans],
        **play_columns(found),
        **_counts(setup, found),
    }
    for name, choices in zip(setup.axes, zip(*(w.row for w in works), strict=True), strict=True):
        keys = [choice.key for choice in choices]
        as_text = setup.schema.field(name).type == pa.string()
        columns[name] = [None if key is None else str(key) for key in keys] if as_text else keys
    for name in (name for name in setup.schema.names if name not in columns):
        columns[name] = [plan.columns.get(name) if plan.job else None for plan in plans]

    jobs = {each.job: (each.plan.job, each.counts) for each in found if each.plan.job}
    measures = measures_of(job for job, _ in jobs.values())
    about = {"measures": json.dumps(measures), "reasons": json.dumps(evaluator.reasons())}
    if quota.exact:
        about["cut_off"] = repr(lost((job, counts) for job, counts in jobs.values() if counts))
    table = pa.table({name: columns[name] for name in setup.schema.names}, setup.schema)
    return table.replace_schema_metadata(about)


def _counts(setup: Setup, found: Sequence[Evaluation]) -> dict[str, Any]:
    """Each row's bins, and the totals of its headline events."""
    frame, columns = counts_frame(found), {}
    row, value = frame["cell"].to_numpy(), frame["value"].to_numpy()
    count = frame["count"].to_numpy(float if setup.quota.exact else np.int64)
    lacking = np.array([each.plan.job is None for each in found])
    bins_of = {
        m.measure: np.flatnonzero(frame["measure"] == m.measure) for m in setup.totals.values()
    }
    for name, metric in setup.totals.items():
        counted = bins_of[metric.measure][metric.passes(value[bins_of[metric.measure]])]
        totals = np.bincount(row[counted], count[counted], len(found)).astype(count.dtype)
        columns[name] = pa.array(totals, mask=lacking)

    names = pa.array(list(frame["measure"].cat.categories), pa.string())
    measure = pa.DictionaryArray.from_arrays(frame["measure"].cat.codes.to_numpy(np.int32), names)
    bins = pa.StructArray.from_arrays([measure, value, count], ["measure", "value", "count"])
    starts = np.searchsorted(row, np.arange(len(found) + 1)).astype(np.int32)
    return {**columns, "counts": pa.ListArray.from_arrays(starts, bins)}
