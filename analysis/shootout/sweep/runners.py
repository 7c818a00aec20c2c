"""Where batches are computed: on this machine's threads, or on a Dask cluster."""

import logging
import marshal
import pickle
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from functools import cache
from io import BytesIO
from itertools import islice
from types import CodeType
from typing import Any, NamedTuple

import pyarrow as pa

from shootout.errors import InputError
from shootout.game.system import System
from shootout.game.variants import recipe
from shootout.runtime.run import cores
from shootout.studies.provenance import switches_of
from shootout.studies.rulesets import rebuilt
from shootout.sweep.batch import Setup, Work, compute, evaluator_for
from shootout.sweep.digests import SOURCE, rules_digest
from shootout.version import __version__

LOG = logging.getLogger("shootout")
CONNECT_S = 10
LOOK_S = 1  # between looks at who is in the cluster, while no part comes
MAX_FETCHING = 1024  # parts
MAX_REMEMBERED = 20_000  # evaluations, which later batches may come to as well


class Batch(NamedTuple):
    system: System
    work: Sequence[Work]
    trials: int


class Local:
    def __init__(self, threads: int | None) -> None:
        self.threads = self.threads_a_batch = threads or cores()

    def parts(self, setup: Setup, batches: Iterable[Batch]) -> Iterator[tuple[pa.Table, Batch]]:
        """Each batch, after its part. A cluster gives them in any order."""
        evaluator = evaluator_for(how := setup.run._replace(threads=self.threads))
        for batch in batches:
            if len(evaluator.evaluations) > MAX_REMEMBERED:
                evaluator = evaluator_for(how)
            yield compute(setup, batch.system, batch.work, evaluator), batch


class Cluster:
    """Each task carries all that it needs, and its part comes back here to be written."""

    threads_a_batch = 1

    def __init__(self, client: Any) -> None:
        self._client, self._workers = client, set[str]()
        self._deserted = False
        if client.run_on_scheduler(_asking())[0] is None:
            raise InputError(
                "The Dask scheduler has no Shootout. "
                f"Install Shootout {__version__} there and on its workers, and start them again."
            )
        self._check_workers()

    @property
    def threads(self) -> int:
        return max(sum(self._client.nthreads().values()), 1)

    def parts(self, setup: Setup, batches: Iterable[Batch]) -> Iterator[tuple[pa.Table, Batch]]:
        def run(task: bytes) -> pa.Table:
            """Unpacked here, since a worker that cannot read what it is sent dies in silence."""
            return pickle.loads(task).run()

        waiting, digest = iter(batches), cache(rules_digest)
        fetching: dict[Future[pa.Table], Batch] = {}
        # Even a finished part can be lost with its worker, and fetching it then blocks.
        pool = ThreadPoolExecutor(MAX_FETCHING)
        try:
            while True:
                self._watch()
                for batch in islice(waiting, max(2 * self.threads - len(fetching), 0)):
                    task = _Task(setup, batch.system, digest(batch.system), batch.work)
                    future = self._client.submit(run, _pickled(task), pure=False)
                    fetching[pool.submit(future.result)] = batch
                if not fetching:
                    return
                for fetched in wait(fetching, LOOK_S, FIRST_COMPLETED).done:
                    if fetched.exception():
                        self._watch()  # the cause may be a worker that has only just joined
                    yield fetched.result(), fetching.pop(fetched)
        finally:
            pool.shutdown(wait=False, cancel_futures=True)

    def _watch(self) -> None:
        if self._client.status != "running":
            raise OSError("the scheduler is gone")
        self._check_workers()
        if not self._workers and not self._deserted:
            LOG.warning(
                "The cluster has no workers. Waiting for a Dask worker to join. "
                "Finished work is kept, so you may stop, and run again later."
            )
        self._deserted = not self._workers

    def _check_workers(self) -> None:
        """Each is asked once. One that leaves meanwhile gives no answer."""
        present = set(self._client.nthreads())
        new = sorted(present - self._workers)
        answers = self._client.run(_asking(), workers=new, on_error="ignore") if new else {}
        self._workers = present
        for address, (version, source) in answers.items():
            if (version, source) == (__version__, SOURCE):
                continue
            has = f"Shootout {version}" if version else "no Shootout"
            if version == __version__:
                has += " with other code than this machine's"
            raise InputError(
                f"The Dask worker at {address} has {has}. Install this machine's Shootout "
                f"{__version__} on every worker, and start them again. Finished work is kept."
            )


Runner = Local | Cluster


def _asking() -> Callable[[], tuple[str | None, str | None]]:
    """A nested function is sent whole, so a machine without Shootout can run it."""

    def version_and_source() -> tuple[str | None, str | None]:
        version = None
        try:
            from shootout.version import __version__

            version = __version__
            from shootout.sweep import digests
        except ImportError:
            return version, None
        return version, digests.SOURCE

    return version_and_source


def _pickled(task: "_Task") -> bytes:
    import cloudpickle

    class Pickler(cloudpickle.Pickler):  # type: ignore[misc]
        def reducer_override(self, value: object) -> Any:
            """Cloudpickle drops the file's name from code, and a rule's text is found by it."""
            if isinstance(value, CodeType):
                return marshal.loads, (marshal.dumps(value),)
            return super().reducer_override(value)

    Pickler(out := BytesIO()).dump(task)
    return out.getvalue()


class _Task:
    def __init__(self, setup: Setup, system: System, digest: str, work: Sequence[Work]) -> None:
        self.setup, self.digest, self.work = setup, digest, work
        self.system, self.recipe = system.name, recipe(system)
        self.remake, self.switches = system.remake, switches_of(system)

    def run(self) -> pa.Table:
        try:
            games = [self.remake()] if self.remake else []
            system = rebuilt(self.system, {"variant": self.recipe}, games)
            system = system.with_switches(self.switches)
        except InputError:
            system = None
        if system is None or rules_digest(system) != self.digest:
            raise InputError(
                f"A Dask worker has other rules for {self.system} than this machine. "
                "Install the same Shootout, and any other system's package, on every worker."
            )
        evaluator = evaluator_for(self.setup.run._replace(threads=1))
        return compute(self.setup, system, self.work, evaluator)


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
