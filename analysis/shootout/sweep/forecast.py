"""What a sweep has left to do, and about how long and how much disk that takes."""

from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from math import ceil
from statistics import fmean
from time import process_time
from typing import NamedTuple

from tqdm import tqdm

from shootout.game.system import System
from shootout.runtime.job import Job
from shootout.runtime.run import Span, simulate_spans, solve
from shootout.studies.case import has_population
from shootout.sweep import plan
from shootout.sweep.batch import Setup, Work, case_maker
from shootout.sweep.file import Sweep
from shootout.sweep.ledger import Ledger
from shootout.sweep.precision import max_trials

TIMED_CELLS = 24
TIMED_S = 0.02
TIMED_EXACT_S = 1.0
TRAINING_COST = 10  # trials that take as long as one of training, with its checks and repeats
BYTES_A_BIN, BYTES_A_ROW = 0.5, 28  # as compressed in the shipped sweeps
BYTES_A_CHANCE = 8  # floats hardly compress
BYTES_A_SYSTEM = 20_000  # its share of the manifest, and the least that a part takes


class Cost(NamedTuple):
    cell_s: float
    trial_s: float
    cell_bytes: float


@dataclass(frozen=True)
class Forecast:
    cells: int
    cells_to_run: int
    trials_to_run: int  # with a precision, at most
    seconds: float  # of processor time
    disk_bytes: int
    threads: int

    def __repr__(self) -> str:
        if not self.cells_to_run:
            return f"All {self.cells:,} cells are done."
        work = f"up to {self.trials_to_run:,} trials" if self.trials_to_run else "solved exactly"
        return (
            f"{self.cells:,} cells, {self.cells_to_run:,} to run: {work}.\n"
            f"Expect up to about {_spoken(self.seconds / self.threads)} on "
            f"{self.threads} thread{'s' * (self.threads > 1)}, and "
            f"{tqdm.format_sizeof(self.disk_bytes, 'B')} of disk.\n"
            "Cells that come to the same stats run once, which often saves most of the time."
        )


def _spoken(seconds: float) -> str:
    for unit, length in (("days", 86_400), ("hours", 3600), ("minutes", 60)):
        if seconds >= 2 * length:
            return f"{seconds / length:,.1f} {unit}"
    return f"{ceil(seconds)} s"


def to_do(sweep: Sweep, system: System, ledger: Ledger) -> Iterator[tuple[int, Work | None]]:
    """Each cell's id, and the work that is left on it."""
    rows, name = plan.rows(sweep, system), plan.Namer(sweep, system)
    while block := list(islice(rows, 4096)):
        cells = [name(row) for row in block]
        for cell, row, left in zip(cells, block, ledger.to_do(cells), strict=True):
            yield cell, None if left is None else Work(cell, row, left)


def trials_in(work: Work, sweep: Sweep) -> int:
    stated = sum(trials for _, trials in work.stretches)
    return max(max_trials(sweep.quota) - stated, 1) if sweep.quota.precision else stated


def forecast(
    sweep: Sweep, setup: Setup, ledger: Ledger, threads: int
) -> tuple[Forecast, dict[str, Cost], Sequence[int]]:
    """Also each system's cost, and the ids of all the cells."""
    cells, to_run, trials = array("q"), 0, 0
    seconds, disk, costs = 0.0, 0.0, {}
    timing = _exact_cost if sweep.quota.exact else _cost
    for system in sweep.question.systems:
        own_cells = own_trials = 0
        for cell, work in to_do(sweep, system, ledger):
            cells.append(cell)
            if work:
                own_cells, own_trials = own_cells + 1, own_trials + trials_in(work, sweep)
        if own_cells:
            cost = costs[system.name] = timing(sweep, setup, system)
            to_run, trials = to_run + own_cells, trials + own_trials
            seconds += own_cells * cost.cell_s + own_trials * cost.trial_s
            disk += BYTES_A_SYSTEM + own_cells * cost.cell_bytes
    return Forecast(len(cells), to_run, trials, seconds, int(disk), threads), costs, cells


def _some_jobs(sweep: Sweep, setup: Setup, system: System) -> tuple[list[Job], int]:
    """Those of a few cells, and how many cells that was."""
    cases = [*map(case_maker(setup, system), plan.some_rows(sweep, system, TIMED_CELLS))]
    jobs = (case.plan_one(setup.run.seed).job for case in cases)
    return [job for job in jobs if job], len(cases)


def _cost(sweep: Sweep, setup: Setup, system: System) -> Cost:
    """Time some cells at two lengths, to part the cost of a cell from that of a trial.

    It is processor time, which other programs on a busy machine do not lengthen.
    """
    jobs, cells = _some_jobs(sweep, setup, system)
    training = TRAINING_COST * (setup.run.training or 0)
    learning = sum(job.wants_policy for job in jobs) / len(jobs) if jobs and training else 0

    def timed(trials: int) -> tuple[float, int]:
        # The better of two: compiling, or one hiccup, would cut the sweep into tiny parts.
        times = []
        for _ in range(2):
            began = process_time()
            counts = simulate_spans([Span(job, 0, trials) for job in jobs], setup.run.seed, 1)
            times.append(process_time() - began)
        return min(times) / cells, sum(len(each.bins) for each in counts)

    (cell_s, bins), trials, most = timed(1), 1, max_trials(sweep.quota)
    most = max(most, training) if learning else most
    long_s = cell_s
    while jobs and trials < most and (long_s - cell_s) * cells < TIMED_S:
        trials = min(10 * trials, most)
        long_s, bins = timed(trials)
    trial_s = max(long_s - cell_s, 0) / trials
    if has_population(sweep.question.axes):
        cell_s *= setup.run.characters
    cell_s += learning * training * trial_s
    return Cost(cell_s, trial_s, BYTES_A_ROW + BYTES_A_BIN * bins / cells)


def _exact_cost(sweep: Sweep, setup: Setup, system: System) -> Cost:
    """Time some cells, but few if they are slow, as those with too many states are."""
    jobs, cells = _some_jobs(sweep, setup, system)
    times: list[float] = []
    bins = 0
    for job in jobs:
        if sum(times[1:]) > TIMED_EXACT_S:
            break
        began = process_time()
        (counts,) = solve([job], 1)
        times.append(process_time() - began)
        bins += len(counts.bins) if counts else 0
    if not times:
        return Cost(0, 0, BYTES_A_ROW)
    covered = len(jobs) / cells
    cell_s = fmean(times[1:] or times)  # the first may have had to compile
    return Cost(covered * cell_s, 0, BYTES_A_ROW + BYTES_A_CHANCE * covered * bins / len(times))
