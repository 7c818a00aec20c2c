"""Runs a sweep, or the part of it that its folder does not hold yet."""

import logging
from collections.abc import Iterator, Mapping
from contextlib import nullcontext
from math import ceil
from pathlib import Path
from typing import Any

from shootout.catalogue import Spec, checked
from shootout.errors import InputError, interruptible
from shootout.options import OPTIONS
from shootout.spelling import option_text
from shootout.studies.case import has_population
from shootout.studies.evaluate import collecting_rarely
from shootout.studies.exact import UNSOLVED
from shootout.studies.no_effect import Space, no_effect_notes
from shootout.studies.parameter import ABSENT
from shootout.studies.progress import progress as showing
from shootout.studies.question import read_one
from shootout.studies.registry import Values
from shootout.sweep import ledger
from shootout.sweep.axes import Axis
from shootout.sweep.batch import Setup, Work, case_maker, looked_up
from shootout.sweep.file import Sweep, read_sweep
from shootout.sweep.forecast import Cost, Forecast, forecast, to_do, trials_in
from shootout.sweep.layout import schema_of, totals_of
from shootout.sweep.manifest import continued, edits, in_brief, manifest_for
from shootout.sweep.plan import check_size, grids, with_stances
from shootout.sweep.review import Mask, Review
from shootout.sweep.runners import Batch, Runner, runner
from shootout.sweep.store import Store

LOG = logging.getLogger("shootout")
INTERVAL_POINTS = 1000
MAX_BATCH_CELLS = 4000
MAX_TRIED = 200
PART_SECONDS = Spec("Seconds of work in each part", float, 0.01, 3600)


@interruptible()
@collecting_rarely()
def run(
    sweep: str | Path | Mapping[str, Any],
    out: str | Path,
    *,
    threads: int | None = None,
    scheduler: str | None = None,
    dry_run: bool = False,
    part_seconds: float | None = None,
    progress: bool = True,
    redo: bool = False,
    system: Any = None,
) -> Forecast:
    """Run a sweep file, or the same as a dictionary, into the folder `out`. Gives the forecast.

    Running again resumes. An interruption loses only the parts in hand.

    Args:
        sweep: The .toml file, or a dictionary with the same keys.
        out: The folder for the results.
        threads: Default: all cores. It never changes a count.
        scheduler: The address of a Dask scheduler, to run on its workers.
        dry_run: Check the sweep and forecast its time, but run nothing.
        part_seconds: Save this often. Default: a hundredth of the whole, and from 2 to 30 seconds.
        progress: Show how far it has got.
        redo: After a change to entries or rules, set aside the stored cells that it reaches, and
            run them again.
        system: The game files that the sweep file may use. They are code, so a sweep file cannot
            run one by itself. If it has no axis of systems, they are that too.

    Example:
        >>> run({"trials": 10_000, "axes": {"weapon": "all", "range_m": [5, 50]}}, "night")
    """
    threads = read_one(OPTIONS["threads"], threads)
    if part_seconds is not None:
        part_seconds = float(checked(PART_SECONDS, part_seconds, "part_seconds"))
    store = Store(out)
    planned, setup = prepared(sweep, system, store.manifest())
    manifest = manifest_for(planned)
    settings = manifest["provenance"]["settings"]
    stat_axes = [axis.parameter for name, axis in planned.axes.items() if "." in name]
    manifest["unfelt"] = no_effect_notes(planned.question, settings, [*_spaces(planned)], stat_axes)
    continued(store.manifest(), manifest, store.folder)  # so that a refusal touches nothing
    for note in manifest["unfelt"]:
        LOG.warning(note)

    with runner(scheduler, threads) as where, nullcontext() if dry_run else store.locked():
        old = store.manifest()
        manifest = continued(old, manifest, store.folder)
        stale: dict[Path, Mask] = {}
        renewed: dict[Path, bytes] = {}
        if old and (changes := list(edits(old, manifest, planned.question.systems))):
            review = Review(store, planned, setup, old, manifest)
            if review.cells and redo:
                stale = review.doubted
                LOG.warning(
                    f"To redo: {review.cells:,} stored cells, since {in_brief(changes)}. "
                    f"Their old counts go to {store.folder / 'replaced'}."
                )
            elif review.cells:
                renewed = _confirmed(review, changes, None if dry_run else where, progress, out)
        # Parts are read whole, so that damage anywhere in one is found now.
        parts = ((path, part.select(ledger.COLUMNS)) for path, part in store.read())
        held = ledger.Ledger(
            (part.filter(~stale[path]) if path in stale else part for path, part in parts),
            planned.quota,
        )
        ahead, costs, cells = forecast(planned, setup, held, where.threads)
        if dry_run:
            return ahead
        if progress:
            LOG.warning(repr(ahead))
        store.tidy()
        # Old rows go before the manifest changes, and new ones come after: so the store never
        # holds both, wherever this is interrupted.
        for path, rows in stale.items():
            store.retire(path, rows)
        for path, data in renewed.items():
            store.write(path, data)
        store.write_plan(cells)
        store.write_manifest(manifest)

        part_s = part_seconds or min(max(ahead.seconds / where.threads / 100, 2), 30)
        batches = _batches(planned, held, costs, part_s * where.threads_a_batch)
        exact, unsolved = planned.quota.exact, 0
        work = (ahead.cells_to_run, "cells") if exact else (ahead.trials_to_run, "trials")
        with showing(*work, progress) as advance:
            for part, batch in where.parts(setup, batches):
                store.add(part, manifest["store"])
                advance(len(part) if exact else batch.trials)
                unsolved += part["not_covered"].to_pylist().count(UNSOLVED) if exact else 0
    if unsolved:
        LOG.warning(
            f"{unsolved:,} of {ahead.cells_to_run:,} cells had too many states to solve exactly, "
            "and are stored as not covered. To simulate them, drop exact and use a new folder."
        )
    return ahead


def _confirmed(
    review: Review, changes: list[str], where: Runner | None, progress: bool, out: str | Path
) -> dict[Path, bytes]:
    """The doubted parts, renewed. Refuses if a count differs. With no runner, it only tells."""
    cells = f"{review.cells:,} stored cell{'s' * (review.cells > 1)}"
    redo = option_text("redo", True)
    if progress or not where:
        LOG.warning(
            f"A change may reach {cells}. The run first plays those again, and resumes if no count "
            f"differs. To replace them instead, add {redo}."
        )
    if (renewed := review.replayed(where, progress) if where else {}) is None:
        back = f"finish it with Shootout {review.release}" if review.release else ""
        raise InputError(
            f"{out} holds results that this run would not match: {in_brief(changes)}. Nothing was "
            f"changed. Add {redo} to run again only the {cells} that this may reach. "
            f"Or use a new folder, or {back or 'put things back as they were'}."
        )
    return renewed


def prepared(
    source: str | Path | Mapping[str, Any], system: Any = None, stored: Values | None = None
) -> tuple[Sweep, Setup]:
    """A sweep that has passed every check of its own."""
    sweep = read_sweep(source, system, stored)
    check_size(sweep)
    question, axes = sweep.question, sweep.axes
    weapons = looked_up(question.catalogue, {name: axis.values for name, axis in axes.items()})
    asked = question.study.name, question.run, question.stats, tuple(axes), sweep.fixed
    setup = Setup(*asked, weapons, sweep.quota, totals_of(question), schema_of(sweep))
    _check_cells(sweep, setup)
    return sweep, setup


def _spaces(sweep: Sweep) -> Iterator[Space]:
    def filled(axis: Axis) -> list[Any]:
        between = (axis.at(step / INTERVAL_POINTS).value for step in range(INTERVAL_POINTS))
        return list(dict.fromkeys([*axis.values, *between]))

    for system in sweep.question.systems:
        for grid in grids(sweep, system):
            space = {"system": [system.name]} | {n: [each] for n, each in sweep.fixed.items()}
            for (name, axis), choices in zip(sweep.axes.items(), grid, strict=True):
                values = filled(axis) if axis.interval else [choice.value for choice in choices]
                space[name] = values if axis.reaches(system) else [ABSENT]
            if "stance" not in sweep.question.given:
                space.pop("stance", None)
            yield space


def _check_cells(sweep: Sweep, setup: Setup) -> None:
    """Plan a cell for each axis's values in turn: some faults show only in a whole cell."""
    for system in sweep.question.systems:
        case_of, grid = case_maker(setup, system), grids(sweep, system)[0]
        first = tuple(choices[0] for choices in grid)
        tries = [("axes", first)] + [
            (f"axes.{name}", (*first[:index], choice, *first[index + 1 :]))
            for index, (name, choices) in enumerate(zip(sweep.axes, grid, strict=True))
            for choice in (*choices[1:MAX_TRIED], choices[-1])
        ]
        for key, row in tries:
            try:
                case_of(next(with_stances(sweep, system, iter([row])))).plan_one(setup.run.seed)
            except InputError as error:
                raise InputError(f"{key}: {error}") from None


def _batches(
    sweep: Sweep, held: ledger.Ledger, costs: Mapping[str, Cost], seconds: float
) -> Iterator[Batch]:
    in_one = sweep.quota.precision or sweep.quota.exact or has_population(sweep.question.axes)
    for system in (system for system in sweep.question.systems if system.name in costs):
        cost, batch, trials = costs[system.name], list[Work](), 0
        longest = ceil(seconds / max(cost.trial_s, 1e-9))
        for whole in (work for _, work in to_do(sweep, system, held) if work):
            for work in [whole] if in_one else _sliced(whole, longest):
                batch.append(work)
                trials += trials_in(work, sweep)
                if (
                    len(batch) == MAX_BATCH_CELLS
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
