"""Shares jobs out among threads, each by its quickest way. The way never changes the counts."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from functools import lru_cache
from threading import Lock
from time import perf_counter
from typing import Any, NamedTuple, TypeVar

import numpy as np

from shootout.runtime.counting import Counts
from shootout.runtime.job import Job
from shootout.runtime.playing import simulator_for

MIN_CHUNK, MAX_CHUNK = 2**12, 2**23  # trials
PIECE_S = 0.1  # between two reports of progress
# Trials. Finding a job's states takes a millisecond or more, and first some compiling.
MIN_WALKED, MIN_WALKED_IN_ALL = 100_000, 4_000_000
MIN_SHARING = 10  # walked jobs, among which some may well have the same table
MIN_TAILORED = 10_000_000  # trials times fighters, to repay a second of compiling

T = TypeVar("T")
Progress = Callable[[int], object]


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
    progress: Progress = lambda trials: None,
) -> list[Counts]:
    """Count trials `start` and up of each job."""
    return simulate_spans([Span(job, start, trials) for job in jobs], seed, threads, progress)


def simulate_spans(
    spans: Sequence[Span],
    seed: int,
    threads: int | None = None,
    progress: Progress = lambda trials: None,
) -> list[Counts]:
    threads, sources = threads or cores(), _sources(spans)
    played = [index for index, (source, _) in enumerate(sources) if source == index]
    total = sum(spans[index].trials for index in played)
    chunk = min(max(-(-total // (1 if threads == 1 else 8 * threads)), MIN_CHUNK), MAX_CHUNK)
    walked = {i for i in played if spans[i].trials >= MIN_WALKED and spans[i].job.has_few_states}
    walked = {index for index in walked if not any(spans[index].job.good_sides)}
    if sum(spans[index].trials for index in walked) < MIN_WALKED_IN_ALL:
        walked = set()
    locks, lock, results = {index: Lock() for index in walked}, Lock(), dict[int, Counts]()
    shared: Any = {} if len(walked) >= MIN_SHARING else None
    weights = np.bincount([source for source, _ in sources]).tolist()

    @lru_cache(maxsize=2 * threads)
    def walk_of(index: int) -> Any:
        from shootout.runtime.walking import walk_for

        return walk_for(spans[index].job, spans[index].trials)

    def run(task: tuple[int, int], stop: Any) -> Iterator[int]:
        index, first = task
        job, start, trials = spans[index]
        walk = None
        if index in walked:
            with locks[index]:
                walk = walk_of(index)
        simulator = simulator_for(
            job, seed, stop, long=not walk and trials * job.fighters >= MIN_TAILORED
        )
        for begin, size in pieces(
            start + first, min(chunk, trials - first), 2**20 if walk else 2**14
        ):
            if walk:
                counts = walk.counts(simulator, seed, begin, size, shared)
            else:
                counts = simulator.counts(np.arange(begin, begin + size))
            with lock:
                results[index] = results[index].plus(counts) if index in results else counts
            yield size * weights[index]

    tasks = ((index, first) for index in played for first in range(0, spans[index].trials, chunk))
    share_out(tasks, run, threads, progress)
    widths = (len(span.job.measures) for span in spans)
    return [
        results[source].part(stage * width, width)
        if spans[source].job.columns > width
        else results[source]
        for (source, stage), width in zip(sources, widths, strict=True)
    ]


def _sources(spans: Sequence[Span]) -> list[tuple[int, int]]:
    """For each span: the one that plays it, as itself or as an earlier stage, and that stage."""
    stages = [span.job.stages for span in spans]
    if not any(stages):
        return [(index, 0) for index in range(len(spans))]
    found = {}
    for index in sorted(range(len(spans)), key=lambda index: len(stages[index])):
        for stage, job in enumerate([spans[index].job, *stages[index]]):
            found[job.likeness, spans[index][1:]] = index, stage
    return [found[span.job.likeness, span[1:]] for span in spans]


def pieces(start: int, trials: int, size: int = 2**12) -> Iterator[tuple[int, int]]:
    """The first trial and the size of each piece, which grows while they are quickly done."""
    end = start + trials
    while start < end:
        began, size = perf_counter(), min(size, end - start)
        yield start, size
        start += size
        size = max(int(size * min(PIECE_S / (perf_counter() - began), 8)), 64)


def solve(
    jobs: Sequence[Job],
    threads: int | None = None,
    progress: Progress = lambda jobs: None,
    quick: bool = False,
) -> list[Counts | None]:
    """Exact chances in place of counts, or None for a job with too many states. If `quick`, that
    is as many as would take longer than a short simulation."""
    from shootout.runtime import graph, solving

    results: list[Counts | None] = [None] * len(jobs)

    def run(index: int, stop: Any) -> Iterator[int]:
        try:
            results[index] = solving.solve(
                jobs[index], graph.QUICK if quick else solving.budget_for(jobs[index]), stop
            )
        except graph.TooManyStates:
            results[index] = None
        yield 1

    share_out(range(len(jobs)), run, threads or cores(), progress)
    return results


def share_out(
    tasks: Iterable[T], run: Callable[[T, Any], Iterator[int]], threads: int, progress: Progress
) -> None:
    """`run` yields after each piece of work. Its kernels are to stop once the flag that it is given
    is set. The caller's thread only waits and reports, so that Ctrl-C reaches it at once."""
    left, lock, stop, done = iter(tasks), Lock(), np.zeros(1, np.int64), [0] * threads

    def work(thread: int) -> None:
        while not stop[0]:
            with lock:
                task = next(left, None)
            if task is None:
                return
            for piece in run(task, stop):
                done[thread] += piece
                if stop[0]:
                    return

    pool, reported = ThreadPoolExecutor(threads), 0
    try:
        going = {pool.submit(work, thread) for thread in range(threads)}
        while going:
            ended, going = wait(going, PIECE_S, FIRST_EXCEPTION)
            for each in ended:
                each.result()
            progress((total := sum(done)) - reported)
            reported = total
    finally:
        stop[0] = 1
        pool.shutdown(wait=False)
