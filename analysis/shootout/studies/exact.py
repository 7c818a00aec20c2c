"""Which jobs to solve exactly: all that are asked for, or those for which it is cheap."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from shootout import errors
from shootout.combat.attack import ATTACK, is_single, projectiles
from shootout.errors import InputError
from shootout.runtime import run
from shootout.runtime.counting import Counts
from shootout.runtime.job import Job
from shootout.spelling import how_to_simulate, option_text
from shootout.studies.question import Run

UNSOLVED = errors.UNSOLVED()
A_TRY = 100_000  # trials that take about as long as a quick try at solving
SPARE = 5_000_000  # trials' worth of time that tries may add to a finding
TRIED_AT_ONCE = 4  # fixed, so that threads cannot change which cases are solved

Jobs = Mapping[int, Job]  # by number
Solved = dict[int, Counts]
Advance = Callable[[int], object]


def solve(jobs: Jobs, how: Run, advance: Advance, quick: bool = False) -> Solved:
    """Those that have few enough states."""
    found = run.solve(list(jobs.values()), how.threads, advance, quick=quick)
    return {number: counts for number, counts in zip(jobs, found, strict=True) if counts}


def solve_all(jobs: Jobs, how: Run, advance: Advance) -> Solved:
    """A failure is slow, so stop at the first, and look where it is likeliest."""
    found: Solved = {}
    hard = [number for number in jobs if not is_single(jobs[number])]
    hard.sort(key=lambda number: _likeness(jobs[number])[1], reverse=True)
    for batch in (*_batches(jobs, hard, how.threads or run.cores()), jobs):
        found |= solve({n: job for n, job in batch.items() if n not in found}, how, advance)
        if failed := [job for number, job in batch.items() if number not in found]:
            raise too_many_states(failed[0])
    return found


def solve_cheap(jobs: Jobs, how: Run, advance: Advance, given_up: set[tuple[str, int]]) -> Solved:
    """A failed try is wasted, and like jobs fare alike: so a sort that fails is `given_up`."""
    found: Solved = {}
    alike = defaultdict(list)
    for number, job in jobs.items():
        alike[_likeness(job)].append(number)
    if len(jobs) * (A_TRY - how.trials) > SPARE:
        given_up.update(alike)
    for sort, numbers in alike.items():
        for batch in _batches(jobs, numbers, TRIED_AT_ONCE):
            if sort not in given_up:
                found |= (more := solve(batch, how, advance, quick=True))
                if 2 * len(more) < len(batch):
                    given_up.add(sort)
    return found


def lost(solutions: Iterable[tuple[Job, Counts]]) -> float:
    """The most chance that any of these did not follow. Every measure lacks the same."""
    shares = (each.counts.sum() / len(job.measures) for job, each in solutions)
    return float(1 - min(shares, default=1))


def too_many_states(job: Job) -> InputError:
    if job.system.origin:  # if an endless loop is why, playing it names the line
        run.simulate([job], 1, 1)
    if job.study == ATTACK:
        what, fewer = "An attack", ", as long bursts and shot can"
    else:
        what, fewer = f"This {job.study.name}", ""
    if not job.system.guns:
        fewer = (
            ". Each field of State multiplies them, and so does each roll in an attack: join rolls "
            "that are only added up"
        )
    shorter = job.study != ATTACK and job.plan.max_attacks > 1
    lower = f", or lower {option_text('max_attacks')}" if shorter else ""
    return InputError(
        f"{what} in {job.system.name} has too many states to solve exactly{fewer}. "
        f"{how_to_simulate()} to simulate it{lower}."
    )


def _batches(jobs: Jobs, numbers: Sequence[int], size: int) -> Iterator[Jobs]:
    starts = range(0, len(numbers), size)
    return ({number: jobs[number] for number in numbers[first : first + size]} for first in starts)


def _likeness(job: Job) -> tuple[str, int]:
    return job.system.name, projectiles(job)
