"""Where batches are computed: on this machine's threads, or on a Dask cluster."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Any, NamedTuple, Protocol

import pyarrow as pa

from shootout.engine.run import cores
from shootout.errors import InputError
from shootout.studies.evaluate import Evaluator
from shootout.studies.rulesets import rebuilt
from shootout.sweep.batch import Setup, Work, compute
from shootout.sweep.manifest import rules_digest
from shootout.systems.system import System
from shootout.systems.variants import recipe

CONNECT_S = 10
MOST_REMEMBERED = 20_000  # evaluations, which later batches may come to as well


class Batch(NamedTuple):
    system: System
    work: Sequence[Work]
    trials: int


class Runner(Protocol):
    threads_a_batch: int

    @property
    def threads(self) -> int: ...

    def parts(self, setup: Setup, batches: Iterable[Batch]) -> Iterator[tuple[pa.Table, int]]:
        """Each batch's part and its trials, in any order."""


class Local:
    def __init__(self, threads: int | None) -> None:
        self.threads = self.threads_a_batch = threads or cores()

    def parts(self, setup: Setup, batches: Iterable[Batch]) -> Iterator[tuple[pa.Table, int]]:
        evaluator = Evaluator(how := setup.run._replace(threads=self.threads))
        for system, work, trials in batches:
            if len(evaluator.evaluations) > MOST_REMEMBERED:
                evaluator = Evaluator(how)
            yield compute(setup, system, work, evaluator), trials


class Cluster:
    """Each task carries all that it needs, and its part comes back here to be written."""

    threads_a_batch = 1

    def __init__(self, client: Any) -> None:
        self._client = client

    @property
    def threads(self) -> int:
        return max(sum(self._client.nthreads().values()), 1)

    def parts(self, setup: Setup, batches: Iterable[Batch]) -> Iterator[tuple[pa.Table, int]]:
        from distributed import as_completed

        if not self._client.nthreads():
            logging.getLogger("shootout").warning("Waiting for a Dask worker to join.")
        waiting, digests = iter(batches), dict[str, str]()
        running = as_completed(loop=self._client.loop)
        trials_of: dict[Any, int] = {}
        while True:
            for system, work, trials in islice(waiting, max(2 * self.threads - len(trials_of), 0)):
                if system.name not in digests:
                    digests[system.name] = rules_digest(system)
                # Wrapped, since Dask would look for tasks inside plain tuples and lists.
                task = _Task(setup, system, digests[system.name], work)
                future = self._client.submit(_Task.run, task, pure=False)
                trials_of[future] = trials
                running.add(future)
            if not trials_of:
                return
            future = next(running)
            yield future.result(), trials_of.pop(future)


class _Task:
    def __init__(self, setup: Setup, system: System, digest: str, work: Sequence[Work]) -> None:
        self.setup, self.digest, self.work = setup, digest, work
        self.system, self.recipe = system.name, recipe(system)

    def run(self) -> pa.Table:
        try:
            system = rebuilt(self.system, self.recipe)
        except InputError:
            system = None
        if system is None or rules_digest(system) != self.digest:
            raise InputError(
                f"A Dask worker has other rules for {self.system} than this machine. "
                "Install the same Shootout, and any other system's package, on every worker."
            )
        return compute(self.setup, system, self.work, Evaluator(self.setup.run._replace(threads=1)))


@contextmanager
def runner(scheduler: str | None, threads: int | None) -> Iterator[Runner]:
    if scheduler is None:
        yield Local(threads)
        return
    try:
        from distributed import Client, KilledWorker
        from distributed.client import FutureCancelledError
    except ImportError:
        raise InputError(
            'A scheduler needs Dask. In Shootout\'s folder, run: pip install ".[dask]"\n'
            'Or, from anywhere: pip install "dask[distributed]"'
        ) from None
    try:
        client = Client(scheduler, timeout=CONNECT_S, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        raise InputError(
            f"No Dask scheduler answers at {scheduler} ({error}). Start one with `dask scheduler`, "
            "and give its address, such as tcp://127.0.0.1:8786."
        ) from None
    try:
        yield Cluster(client)
    except (FutureCancelledError, KilledWorker, OSError) as error:
        raise InputError(
            f"The cluster at {scheduler} failed ({error}). "
            "Finished work is kept: run again to resume."
        ) from None
    finally:
        client.close()
