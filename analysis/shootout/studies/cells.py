"""Runs a list of cells, each distinct job once, and gathers their counts."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product
from math import prod
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from shootout.catalogue.scenario import Scenario, Scene
from shootout.engine import run
from shootout.engine.job import Job
from shootout.engine.translating import Translator
from shootout.errors import InputError, NotCovered
from shootout.results.result import Result
from shootout.studies.choosing import outfit_name
from shootout.studies.kinds import Kind
from shootout.studies.progress import progress
from shootout.studies.provenance import named, provenance
from shootout.studies.question import Question, ask
from shootout.studies.sides import Side
from shootout.systems.system import Measure


class Cell(NamedTuple):
    keys: dict[str, Any]
    job: Job | None
    columns: dict[str, Any]


def study(kind: Kind, options: Mapping[str, Any]) -> Result:
    question, axes = read(kind, options)
    if question.exact and kind.name != "compare":
        raise InputError(
            f"--exact solves single attacks only: the {kind.name} has too many states. "
            "Drop --exact to simulate it."
        )
    cells = list(grid(kind, question, axes))
    jobs, which = distinct_jobs(cells)
    if question.exact:
        counts = _solve(question, jobs, cells)
    else:
        with progress(len(jobs) * question.trials, "trials", question.progress) as advance:
            counts = run.simulate(
                jobs, question.trials, question.seed, question.threads, 0, advance
            )
    trials = np.where(which < 0, 0, 0 if question.exact else question.trials)
    made = provenance(kind.name, question, jobs, axes)
    return Result.of(cells_frame(cells, trials), counts_frame(jobs, counts, which), made)


def read(kind: Kind, options: Mapping[str, Any]) -> tuple[Question, dict[str, list[Any]]]:
    """The shared options, and the values of each of the study's own."""
    shared = {name: value for name, value in options.items() if name not in kind.options}
    question = ask(shared, kind.options, **kind.defaults)
    axes = {}
    for name, option in kind.options.items():
        given = option.default if options.get(name) is None else options[name]
        axes[name] = [None] if given is None else option.read(given, name, question.catalogue)
    return question, axes


def grid(kind: Kind, question: Question, axes: Mapping[str, list[Any]]) -> Iterator[Cell]:
    usual = Scene._field_defaults
    stated = [name for name, values in question.scene_axes.items() if values != [usual[name]]]
    scene_keys = list(dict.fromkeys(["range_m", "stance", *stated]))
    translators = question.translators()
    for scenario in question.scenarios(prod(map(len, axes.values()))):
        for values in product(*axes.values()):
            own = dict(zip(axes, values, strict=True))
            keys = keys_of(scenario, scene_keys) | own_keys(own)
            for translator in translators:
                yield cell_for(kind, translator, scenario, own, keys)


def cell_for(
    kind: Kind,
    translator: Translator,
    scenario: Scenario,
    own: Mapping[str, Any],
    keys: dict[str, Any],
) -> Cell:
    keys, extras = {"system": translator.system.name, **keys}, extras_of(scenario)
    try:
        job, house_rules, columns = kind.plan(translator, scenario, **own)
    except NotCovered as reason:
        return Cell(keys, None, {**extras, "house_rules": None, "not_covered": str(reason)})
    leans_on = "; ".join(dict.fromkeys(house_rules))
    return Cell(keys, job, {**columns, **extras, "house_rules": leans_on, "not_covered": None})


def own_keys(own: Mapping[str, Any]) -> dict[str, Any]:
    """Options that are unstated, or are lists of times, say nothing about which cell this is."""
    texts = {name: str(v) if isinstance(v, Side) else named(v) for name, v in own.items()}
    return {name: text for name, text in texts.items() if not isinstance(text, list | None)}


def keys_of(scenario: Scenario, scene_keys: Iterable[str]) -> dict[str, Any]:
    return {
        "weapon": scenario.weapon.name,
        "armour": outfit_name(scenario.armour),
        "target": scenario.target.name,
        "shooter": scenario.shooter.name,
        **{name: getattr(scenario.scene, name) for name in scene_keys},
    }


def extras_of(scenario: Scenario) -> dict[str, Any]:
    """A user's own columns, under names that cannot clash with ours."""
    owners = {"weapon": scenario.weapon, "armour": scenario.armour[0], "target": scenario.target}
    return {f"{role}.{k}": v for role, entry in owners.items() for k, v in entry.extra.items()}


def distinct_jobs(cells: Sequence[Cell]) -> tuple[list[Job], Any]:
    """The jobs, and each cell's place among them: -1 where it is not covered."""
    jobs: dict[Job, int] = {}
    which = [jobs.setdefault(cell.job, len(jobs)) if cell.job else -1 for cell in cells]
    return list(jobs), np.array(which, np.int64)


def cells_frame(cells: Sequence[Cell], trials: Any) -> pd.DataFrame:
    keys = pd.DataFrame([cell.keys for cell in cells]).assign(trials=trials)
    columns = pd.DataFrame([cell.columns for cell in cells])
    last = ["house_rules", "not_covered"]
    columns[last] = columns[last].astype("string")
    return pd.concat([keys, columns.drop(columns=last), columns[last]], axis=1)


def counts_frame(jobs: Sequence[Job], counts: Sequence[run.Counts], which: Any) -> pd.DataFrame:
    """Each cell's bins as rows. `which` gives the cell's job, or -1."""
    # Jobs with the same measures share a key from bins to measures and values.
    keys: dict[tuple[Measure, ...], int] = {}
    key_of = [keys.setdefault(job.measures, len(keys)) for job in jobs]
    every = [measure for measures in keys for measure in measures]
    starts = np.cumsum([0, *(measure.top + 1 for measure in every)])
    key_starts = starts[np.cumsum([0, *map(len, keys)])]
    codes, names = pd.factorize(np.array([measure.name for measure in every], object))

    none = run.Counts(np.zeros(0, np.intp), np.zeros(0, np.int64))
    lengths = np.array([len(each.bins) for each in (none, *counts)])
    bins, numbers = (np.concatenate(parts) for parts in zip(none, *counts, strict=True))
    bins += np.repeat(key_starts[[0, *key_of]], lengths)
    measure = np.searchsorted(starts, bins, "right") - 1

    firsts, taken = (np.cumsum(lengths) - lengths)[which + 1], lengths[which + 1]
    rows = np.repeat(firsts - (np.cumsum(taken) - taken), taken) + np.arange(taken.sum())
    return pd.DataFrame(
        {
            "cell": np.repeat(np.arange(len(which), dtype=np.int32), taken),
            "measure": pd.Categorical.from_codes(codes[measure][rows], pd.Index(list(names))),
            "value": (bins - starts[measure]).astype(np.int32)[rows],
            "count": numbers[rows],
        }
    )


def _solve(question: Question, jobs: list[Job], cells: Sequence[Cell]) -> list[run.Counts]:
    try:
        with progress(len(jobs), "cells", question.progress) as advance:
            return run.solve(jobs, question.threads, advance)
    except run.Unsolvable as error:
        keys = next(cell.keys for cell in cells if cell.job == error.job)
        raise InputError(
            f"{keys['weapon']} against {keys['armour']} in {keys['system']} has too many paths to "
            "solve exactly (over a million, as with bursts and shot). "
            "Drop --exact to simulate it."
        ) from None
