"""Runs jobs in short chunks on plain threads, so that Ctrl-C works and memory stays flat."""

import os
from collections.abc import Callable, Iterator, Sequence
from threading import Event, Lock, Thread
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from shootout.engine.job import Job

if TYPE_CHECKING:
    from shootout.engine.kernels.worker import Worker

LEAST_CHUNK, MOST_CHUNK = 2**12, 2**23  # trials
T = TypeVar("T")


class Counts(NamedTuple):
    """The bins that are not empty. The measures' bins lie end to end."""

    bins: NDArray[np.intp]
    counts: NDArray[Any]

    @classmethod
    def of(cls, dense: NDArray[Any]) -> "Counts":
        bins = np.flatnonzero(dense)
        return cls(bins, dense[bins])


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
        total: Any = None
        for done, counts in worker.simulate(job, seed, start + first, min(chunk, trials - first)):
            total = counts if total is None else total + counts
            yield done
        with lock:
            if index in results:
                total[results[index].bins] += results[index].counts
            results[index] = Counts.of(total)

    # All spans take their first chunk before any its second, while its dice are remembered.
    firsts = range(0, max((span.trials for span in spans), default=0), chunk)
    tasks = ((i, first) for first in firsts for i, span in enumerate(spans) if first < span.trials)
    share_out(tasks, run, threads, progress)
    return [results[index] for index in range(len(spans))]


def solve(
    jobs: Sequence[Job],
    threads: int | None = None,
    progress: Callable[[int], object] = lambda jobs: None,
    quick: bool = False,
) -> list[Counts | None]:
    """Exact chances in place of counts, or None for a job with too many states. If `quick`, that
    is as many as would take longer than a short simulation."""
    from shootout.engine.tracer import TooManyPaths

    results: dict[int, Counts | None] = {}

    def run(worker: "Worker", index: int) -> Iterator[int]:
        try:
            results[index] = Counts.of(worker.solve(jobs[index], quick))
        except TooManyPaths:
            results[index] = None
        yield 1

    share_out(iter(range(len(jobs))), run, threads or cores(), progress)
    return [results[index] for index in range(len(jobs))]


def share_out(
    tasks: Iterator[T],
    run: Callable[["Worker", T], Iterator[int]],
    threads: int,
    progress: Callable[[int], object],
) -> None:
    """`run` yields after each piece of work. The caller's thread only waits and reports."""
    from shootout.engine.kernels.worker import Shared, Worker

    lock, stop, shared = Lock(), Event(), Shared()
    done, errors = [0] * threads, list[BaseException]()

    def work(thread: int) -> None:
        try:
            worker = Worker(shared)
            while not stop.is_set():
                with lock:
                    task = next(tasks, None)
                if task is None:
                    return
                for piece in run(worker, task):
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
