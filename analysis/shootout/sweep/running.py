"""Runs a sweep, or the part of it that its folder does not hold yet."""

import logging
from collections.abc import Iterator, Mapping
from contextlib import nullcontext
from math import ceil
from pathlib import Path
from typing import Any

from shootout.catalogue import Armour, Spec, checked
from shootout.errors import InputError
from shootout.studies.options import RUN_SPECS
from shootout.studies.progress import progress as showing
from shootout.studies.provenance import entries_in
from shootout.studies.solving import UNSOLVED
from shootout.sweep import ledger
from shootout.sweep.batch import Planner, Setup, Work
from shootout.sweep.file import Sweep, read_sweep
from shootout.sweep.forecast import Cost, Forecast, forecast, to_do, trials_in
from shootout.sweep.layout import schema_of
from shootout.sweep.manifest import continued, manifest_for
from shootout.sweep.plan import check_size, grids
from shootout.sweep.runners import Batch, runner
from shootout.sweep.store import Store
from shootout.sweep.unfelt import unfelt

MOST_BATCH_CELLS = 4000
MOST_TRIED = 200
PART_SECONDS = Spec("Seconds of work in each part", float, 0.01, 3600)


def run(
    sweep: str | Path | Mapping[str, Any],
    out: str | Path,
    *,
    threads: int | None = None,
    scheduler: str | None = None,
    dry_run: bool = False,
    part_seconds: float | None = None,
    progress: bool = True,
) -> Forecast:
    """Run a sweep file, or the same as a dictionary, into the folder `out`. Gives the forecast.

    Running again resumes. An interruption loses only the parts in hand, of `part_seconds` each:
    by default a hundredth of the whole, and from 2 to 30 seconds.
    """
    if threads is not None:
        threads = int(checked(RUN_SPECS["threads"], threads, "threads"))
    if part_seconds is not None:
        part_seconds = float(checked(PART_SECONDS, part_seconds, "part_seconds"))
    planned, setup = prepared(sweep)
    store, manifest = Store(out), manifest_for(planned)
    manifest["unfelt"] = unfelt(planned, setup, manifest["provenance"]["settings"])
    continued(store.manifest(), manifest, store.folder)  # so that a refusal touches nothing
    for note in manifest["unfelt"]:
        logging.getLogger("shootout").warning(note)

    with runner(scheduler, threads) as where, nullcontext() if dry_run else store.locked():
        manifest = continued(store.manifest(), manifest, store.folder)
        # Parts are read whole, so that damage anywhere in one is found now.
        held = ledger.Ledger(
            (part.select(ledger.COLUMNS) for _, part in store.read()), planned.goal
        )
        ahead, costs, cells = forecast(planned, setup, held, where.threads)
        if dry_run:
            return ahead
        if progress:
            logging.getLogger("shootout").warning(repr(ahead))
        store.tidy()
        store.write_plan(cells)
        store.write_manifest(manifest)

        part_s = part_seconds or min(max(ahead.seconds / where.threads / 100, 2), 30)
        batches = _batches(planned, held, costs, part_s * where.threads_a_batch)
        exact, unsolved = planned.goal.exact, 0
        work = (ahead.cells_to_run, "cells") if exact else (ahead.trials_to_run, "trials")
        with showing(*work, progress) as advance:
            for part, trials in where.parts(setup, batches):
                store.add(part, manifest["store"])
                advance(len(part) if exact else trials)
                unsolved += part["not_covered"].to_pylist().count(UNSOLVED) if exact else 0
    if unsolved:
        logging.getLogger("shootout").warning(
            f"{unsolved:,} of {ahead.cells_to_run:,} cells had too many states to solve exactly, "
            "and are stored as not covered. To simulate them, drop exact and use a new folder."
        )
    return ahead


def prepared(source: str | Path | Mapping[str, Any]) -> tuple[Sweep, Setup]:
    """A sweep that has passed every check that needs no folder."""
    sweep = read_sweep(source)
    check_size(sweep)
    setup = _setup(sweep)
    _check_cells(sweep, setup)
    return sweep, setup


def _setup(sweep: Sweep) -> Setup:
    values = [choice.value for axis in sweep.axes.values() for choice in axis.choices]
    names = [e.rated_against for e in entries_in(values) if isinstance(e, Armour)]
    if axis := sweep.axes.get("armour.rated_against"):
        names += [choice.value for choice in axis.choices]
    rated = {name: sweep.catalogue.weapon(name) for name in names if name}
    axes = tuple(sweep.axes)
    return Setup(
        sweep.kind.name, sweep.seed, sweep.stats, sweep.goal, axes, rated, schema_of(sweep)
    )


def _check_cells(sweep: Sweep, setup: Setup) -> None:
    """Plan a cell for each axis's values in turn: some faults show only in a whole cell."""
    for system in sweep.systems:
        planner, grid = Planner(setup, system), grids(sweep, system)[0]
        first = tuple(choices[0] for choices in grid)
        tries = [("axes", first)] + [
            (f"axes.{name}", (*first[:index], choice, *first[index + 1 :]))
            for index, (name, choices) in enumerate(zip(sweep.axes, grid, strict=True))
            for choice in (*choices[1:MOST_TRIED], choices[-1])
        ]
        for key, row in tries:
            try:
                planner.plan(row)
            except InputError as error:
                raise InputError(f"{key}: {error}") from None


def _batches(
    sweep: Sweep, held: ledger.Ledger, costs: Mapping[str, Cost], seconds: float
) -> Iterator[Batch]:
    in_one = sweep.goal.precision or sweep.goal.exact
    for system in (system for system in sweep.systems if system.name in costs):
        cost, batch, trials = costs[system.name], list[Work](), 0
        longest = ceil(seconds / max(cost.trial_s, 1e-9))
        for whole in (work for _, work in to_do(sweep, system, held) if work):
            for work in [whole] if in_one else _sliced(whole, longest):
                batch.append(work)
                trials += trials_in(work, sweep)
                if (
                    len(batch) == MOST_BATCH_CELLS
                    or len(batch) * cost.cell_s + trials * cost.trial_s >= seconds
                ):
                    yield Batch(system, batch, trials)
                    batch, trials = [], 0
        if batch:
            yield Batch(system, batch, trials)


def _sliced(work: Work, longest: int) -> Iterator[Work]:
    """A long cell is saved a stretch at a time."""
    for first, trials in work.stretches:
        for start in range(first, first + trials, longest):
            yield Work(work.cell, work.row, [(start, min(longest, first + trials - start))])
