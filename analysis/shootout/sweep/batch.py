"""Computes one batch of cells. It needs no files, so it can run on any machine."""

import gc
import json
from collections.abc import Iterator, Mapping, MutableMapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from shootout.catalogue import Weapon, revised
from shootout.catalogue.scenario import Scenario, Scene
from shootout.engine.job import Job
from shootout.engine.run import Counts, Span, simulate_spans, solve
from shootout.engine.translating import Translator
from shootout.errors import NotCovered
from shootout.studies.cells import counts_frame, planned
from shootout.studies.duel import MIRRORS
from shootout.studies.kinds import Planned
from shootout.studies.known import KINDS
from shootout.studies.provenance import measures_of
from shootout.studies.solving import UNSOLVED, lost
from shootout.sweep import precision
from shootout.sweep.axes import ROLES
from shootout.sweep.file import Goal
from shootout.sweep.layout import totals_of
from shootout.sweep.ledger import Stretch, gaps
from shootout.sweep.plan import Row
from shootout.systems import registry
from shootout.systems.system import System

MOST_REMEMBERED = 20_000
NO_COUNTS = Counts(np.zeros(0, np.intp), np.zeros(0))


class Setup(NamedTuple):
    """What all of a sweep's batches share."""

    study: str
    seed: int
    stats: str
    goal: Goal
    axes: tuple[str, ...]
    rated: Mapping[str, Weapon]  # the cartridges that armours are rated against
    schema: pa.Schema


class Work(NamedTuple):
    cell: int
    row: Row
    stretches: Sequence[Stretch]  # to run; or with a precision, those that are held already


class Planner:
    """From rows to jobs. Rows that are near each other share entries, scenes and switches."""

    def __init__(self, setup: Setup, system: System) -> None:
        self._setup, self._system, self._specs = setup, system, registry.specs(system)
        self._kind, self._made = KINDS[setup.study], dict[Any, Any]()
        places = {name: index for index, name in enumerate(setup.axes)}
        self._roles = {role: places[role] for role in ROLES}
        self._scene = {name: index for name, index in places.items() if name in Scene._fields}
        self._own = {name: places[name] for name in self._kind.options}
        paths = [(name.partition("."), index) for name, index in places.items() if "." in name]
        self._switches = {path: index for (head, _, path), index in paths if head == system.name}
        self._stats = {
            role: {
                path: index
                for (head, _, path), index in paths
                if head == role and path.rpartition(".")[0] in ("", system.name)
            }
            for role in ROLES
        }

    def plan(self, row: Row) -> Planned | NotCovered:
        scene = Scene(**{name: row[index].value for name, index in self._scene.items()})
        scenario = Scenario(*[self._entry(role, row) for role in ROLES], scene)  # type: ignore[call-arg]
        own = {name: row[index].value for name, index in self._own.items()}
        for role, mirror in MIRRORS.items():  # or both sides of a duel would change, and stay even
            if self._stats[role] and mirror in own:
                own[mirror] = own[mirror] or row[self._roles[role]].value
        try:
            return planned(self._kind, self._translator(row), scenario, own)
        except NotCovered as reason:
            return reason

    def _translator(self, row: Row) -> Translator:
        values = tuple([row[index].value for index in self._switches.values()])
        if values not in self._made:
            system = self._system.with_switches(dict(zip(self._switches, values, strict=True)))
            self._made[values] = Translator(
                system, self._setup.stats, self._setup.rated.__getitem__
            )
        translator: Translator = self._made[values]
        return translator

    def _entry(self, role: str, row: Row) -> Any:
        (name, entry), stats = row[self._roles[role]], self._stats[role]
        if not stats or (role == "armour" and not entry[0].covers):
            return entry
        key = role, name, tuple([row[index].key for index in stats.values()])
        if key not in self._made:
            first = entry[0] if role == "armour" else entry
            for path, index in stats.items():
                first = revised(first, path, row[index].value, self._specs)
            self._made[key] = (first, *entry[1:]) if role == "armour" else first
        return self._made[key]


@contextmanager
def _collecting_rarely() -> Iterator[None]:
    """A batch makes many small tuples and no cycles; looking for those took a tenth of the time."""
    usual = gc.get_threshold()
    gc.set_threshold(max(usual[0], 200_000))
    try:
        yield
    finally:
        if usual[0] < 200_000:  # else another thread's batch raised it, and will put it back
            gc.set_threshold(*usual)


@_collecting_rarely()
def compute(
    setup: Setup,
    system: System,
    batch: Sequence[Work],
    threads: int | None,
    remembered: MutableMapping[Span, Counts],
) -> pa.Table:
    """One part of the store. Cells that come to the same job are simulated once."""
    planner, jobs = Planner(setup, system), dict[Job, int]()
    plans = [planner.plan(work.row) for work in batch]
    if setup.goal.exact:
        return _solved_part(setup, system, batch, plans, threads, remembered)
    job_of = [jobs.setdefault(p.job, len(jobs)) if isinstance(p, Planned) else -1 for p in plans]
    distinct = list(jobs)
    wanted = _wanted(setup, distinct, threads)

    spans: dict[tuple[int, Stretch], int] = {}
    records, which = [], []
    for work, plan, job in zip(batch, plans, job_of, strict=True):
        stretches = work.stretches if job >= 0 else ()
        if job >= 0 and setup.goal.precision:
            stretches = gaps(stretches, wanted[job])
        for stretch in stretches or [(0, 0)]:  # an empty row still records that the cell is done
            records.append((work, plan, stretch, wanted[job] if job >= 0 else 0))
            which.append(spans.setdefault((job, stretch), len(spans)) if stretch[1] else -1)
    to_run = [Span(distinct[job], *stretch) for job, stretch in spans]
    counts = _counted(to_run, setup.seed, threads, remembered)
    frame = counts_frame([span.job for span in to_run], counts, np.array(which))
    table = _table(setup, system, records, frame)
    return table.replace_schema_metadata({"measures": json.dumps(measures_of(distinct))})


def _solved_part(
    setup: Setup,
    system: System,
    batch: Sequence[Work],
    plans: Sequence[Planned | NotCovered],
    threads: int | None,
    remembered: MutableMapping[Span, Counts],
) -> pa.Table:
    """A row for each cell, with chances for counts and no trials."""
    spans = list(dict.fromkeys(Span(p.job, 0, 0) for p in plans if isinstance(p, Planned)))
    found = zip(spans, _counted(spans, setup.seed, threads, remembered), strict=True)
    exact = {span.job: counts for span, counts in found if counts is not NO_COUNTS}
    places = {job: place for place, job in enumerate(exact)}
    which = [places.get(plan.job, -1) if isinstance(plan, Planned) else -1 for plan in plans]
    records = [
        (work, NotCovered(UNSOLVED) if isinstance(plan, Planned) and job < 0 else plan, (0, 0), 0)
        for work, plan, job in zip(batch, plans, which, strict=True)
    ]
    frame = counts_frame(list(exact), list(exact.values()), np.array(which))
    table = _table(setup, system, records, frame.astype({"count": float}))
    about = {"measures": json.dumps(measures_of(exact)), "cut_off": repr(lost(exact))}
    return table.replace_schema_metadata(about)


def run_spans(spans: Sequence[Span], seed: int, threads: int | None) -> list[Counts]:
    """Spans of no trials are solved exactly, and give NO_COUNTS if they have too many states."""
    if any(span.trials for span in spans):
        return simulate_spans(spans, seed, threads)
    return [counts or NO_COUNTS for counts in solve([span.job for span in spans], threads)]


def _wanted(setup: Setup, jobs: list[Job], threads: int | None) -> list[int]:
    goal = setup.goal
    if not goal.precision:
        return [goal.trials] * len(jobs)
    spans = [Span(job, precision.PILOT_START, precision.pilot_trials(goal)) for job in jobs]
    pilots = zip(jobs, simulate_spans(spans, setup.seed, threads), strict=True)
    return [precision.wanted(*pilot, KINDS[setup.study].headline, goal) for pilot in pilots]


def _counted(
    spans: list[Span], seed: int, threads: int | None, remembered: MutableMapping[Span, Counts]
) -> list[Counts]:
    counts: list[Any] = [remembered.get(span) for span in spans]
    new = [index for index, known in enumerate(counts) if known is None]
    if len(remembered) + len(new) > MOST_REMEMBERED:
        remembered.clear()
    for index, result in zip(new, run_spans([spans[i] for i in new], seed, threads), strict=True):
        counts[index] = remembered[spans[index]] = result
    return counts


def _table(setup: Setup, system: System, records: list[Any], frame: Any) -> pa.Table:
    works, plans, stretches, wanted = zip(*records, strict=True)
    covered = [plan if isinstance(plan, Planned) else None for plan in plans]
    row, value, count = (frame[name].to_numpy() for name in ("cell", "value", "count"))
    columns: dict[str, Any] = {
        "cell": [work.cell for work in works],
        "system": [system.name] * len(works),
        "first_trial": [first for first, _ in stretches],
        "trials": [trials for _, trials in stretches],
        "trials_wanted": wanted,
        "goal": [str(setup.goal)] * len(works),
        "house_rules": [plan and "; ".join(dict.fromkeys(plan.house_rules)) for plan in covered],
        "not_covered": [None if isinstance(plan, Planned) else str(plan) for plan in plans],
    }
    for name, choices in zip(
        setup.axes, zip(*(work.row for work in works), strict=True), strict=True
    ):
        keys = [choice.key for choice in choices]
        as_text = setup.schema.field(name).type == pa.string()
        columns[name] = [None if key is None else str(key) for key in keys] if as_text else keys
    for name in KINDS[setup.study].columns:
        columns[name] = [plan and plan.columns[name] for plan in covered]
    lacking = np.array([plan is None for plan in covered])
    headline = totals_of(setup.study, setup.goal.exact)
    totalled = {measure for measure, _, _ in headline.values()}
    bins_of = {measure: np.flatnonzero(frame["measure"] == measure) for measure in totalled}
    for name, (measure, least, most) in headline.items():
        counted = bins_of[measure]
        counted = counted[(least <= value[counted]) & (value[counted] <= most)]
        totals = np.bincount(row[counted], count[counted], len(works)).astype(count.dtype)
        columns[name] = pa.array(totals, mask=lacking)

    names = pa.array(list(frame["measure"].cat.categories), pa.string())
    measure = pa.DictionaryArray.from_arrays(frame["measure"].cat.codes.to_numpy(np.int32), names)
    bins = pa.StructArray.from_arrays([measure, value, count], ["measure", "value", "count"])
    starts = np.searchsorted(row, np.arange(len(works) + 1)).astype(np.int32)
    columns["counts"] = pa.ListArray.from_arrays(starts, bins)
    return pa.table({name: columns[name] for name in setup.schema.names}, setup.schema)
