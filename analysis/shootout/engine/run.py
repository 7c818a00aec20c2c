"""Runs jobs in short chunks on plain threads, so that Ctrl-C works and memory stays flat."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain
from threading import Event, Lock, Thread
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from shootout.engine import uncompiled
from shootout.engine.attack import is_single
from shootout.engine.counting import Counts as Counts
from shootout.engine.job import Job
from shootout.engine.states import fits
from shootout.engine.tracer import TooManyPaths

if TYPE_CHECKING:
    from shootout.engine.kernels.worker import Worker

LEAST_CHUNK, MOST_CHUNK = 2**12, 2**23  # trials
# Trials. A chain takes some milliseconds to grow, a duel's far longer, and its kernels take many
# seconds to compile.
LEAST_CHAINED, LEAST_CHAINED_DUELS, LEAST_CHAINED_IN_ALL = 50_000, 500_000, 1_000_000
T = TypeVar("T")


class Span(NamedTuple):
    job: Job
    start: int
    trials: int


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def simulate(
    jobs: Sequence[Job],
    trials: int,
    seed: int,
    threads: int | None = None,
    start: int = 0,
    progress: Callable[[int], object] = lambda trials: None,
) -> list[Counts]:
    """Count trials `start` and up of each job."""
    return simulate_spans([Span(job, start, trials) for job in jobs], seed, threads, progress)


def simulate_spans(
    spans: Sequence[Span],
    seed: int,
    threads: int | None = None,
    progress: Callable[[int], object] = lambda trials: None,
) -> list[Counts]:
    threads = threads or cores()
    shares = 1 if threads == 1 else 8 * threads
    chunk = min(max(-(-sum(span.trials for span in spans) // shares), LEAST_CHUNK), MOST_CHUNK)
    results: dict[int, Counts] = {}
    lock = Lock()

    def run(worker: "Worker", task: tuple[int, int]) -> Iterator[int]:
        index, first = task
        job, start, trials = spans[index]
        for done, counts in worker.simulate(job, seed, start + first, min(chunk, trials - first)):
            with lock:
                results[index] = results[index].plus(counts) if index in results else counts
            yield done

    # Single attacks all take their first chunk before any its second, while its dice are
    # remembered. The others take theirs in a row, while their chain is.
    singles = [index for index, span in enumerate(spans) if is_single(span.job)]
    others = sorted({*range(len(spans))} - {*singles})
    firsts = range(0, max((span.trials for span in spans), default=0), chunk)
    tasks = chain(
        ((i, first) for first in firsts for i in singles if first < spans[i].trials),
        ((i, first) for i in others for first in range(0, spans[i].trials, chunk)),
    )
    plain = bool(singles) and uncompiled.ALLOWANCE.take(len(singles))
    trees = [] if plain else [(spans[i].job, "tree") for i in singles]
    share_out(tasks, run, threads, progress, [spans[i] for i in others], trees, plain)
    return [results[index] for index in range(len(spans))]


def solve(
    jobs: Sequence[Job],
    threads: int | None = None,
    progress: Callable[[int], object] = lambda jobs: None,
    quick: bool = False,
) -> list[Counts | None]:
    """Exact chances in place of counts, or None for a job with too many states. If `quick`, that
    is as many as would take longer than a short simulation."""
    results: dict[int, Counts | None] = {}
    singles = [index for index, job in enumerate(jobs) if is_single(job)]
    if singles and uncompiled.ALLOWANCE.take(len(singles)):
        for index in singles:
            with suppress(TooManyPaths):
                results[index] = uncompiled.solve(jobs[index])
                progress(1)

    def run(worker: "Worker", index: int) -> Iterator[int]:
        try:
            results[index] = worker.solve(jobs[index], quick)
        except TooManyPaths:
            results[index] = None
        yield 1

    if rest := [index for index in range(len(jobs)) if index not in results]:
        traced = [
            (jobs[i], "tree" if is_single(jobs[i]) else "chain") for i in rest if fits(jobs[i])
        ]
        share_out(iter(rest), run, threads or cores(), progress, (), traced)
    return [results[index] for index in range(len(jobs))]


def share_out(
    tasks: Iterator[T],
    run: Callable[["Worker", T], Iterator[int]],
    threads: int,
    progress: Callable[[int], object],
    played: Sequence[Span] = (),
    traced: Sequence[tuple[Job, str]] = (),
    plain: bool = False,
) -> None:
    """`run` yields after each piece of work. It will play the trials of `played`, and trace each
    of `traced` with the kernel that is named, or else if `plain` with none."""
    from shootout.engine.kernels.together import compiling
    from shootout.engine.kernels.worker import Shared, Worker

    long = [span for span in played if _may_pay_for_a_chain(span)]
    worth_it = sum(span.trials for span in long) >= LEAST_CHAINED_IN_ALL
    shared = Shared({job: trials for job, _, trials in long if worth_it}, plain, threads)
    kernels = [*traced, *((span.job, "block") for span in played)]
    kernels += [(job, "chain") for job in shared.chained]
    with compiling(kernels, shared.linker, most=threads * (threads > 1)):
        _on_threads(tasks, lambda: partial(run, Worker(shared)), threads, progress)


def _may_pay_for_a_chain(span: Span) -> bool:
    if span.trials < LEAST_CHAINED or not fits(span.job):
        return False
    return span.trials >= LEAST_CHAINED_DUELS or len(span.job.study.limits(span.job).firing) == 1


def _on_threads(
    tasks: Iterator[T],
    new_runner: Callable[[], Callable[[T], Iterator[int]]],
    threads: int,
    progress: Callable[[int], object],
) -> None:
    """The caller's thread only waits and reports."""
    lock, stop = Lock(), Event()
    done, errors = [0] * threads, list[BaseException]()

    def work(thread: int) -> None:
        try:
            run = new_runner()
            while not stop.is_set():
                with lock:
                    task = next(tasks, None)
                if task is None:
                    return
                for piece in run(task):
                    done[thread] += piece
                    if stop.is_set():
                        return
        except BaseException as error:
            errors.append(error)
            stop.set()

    # Daemons, so that one that is still compiling cannot hold up Ctrl-C.
    pool = [Thread(target=work, args=(thread,), daemon=True) for thread in range(threads)]
    reported = 0
    try:
        for thread in pool:
            thread.start()
        for thread in pool:
            while True:
                thread.join(0.1)
                alive, total = thread.is_alive(), sum(done)
                progress(total - reported)
                reported = total
                if not alive:
                    break
    finally:
        stop.set()
    if errors:
        raise errors[0]
