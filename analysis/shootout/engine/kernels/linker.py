"""The kernels of one run. A later run links a system's rules afresh, and so sees edits."""

from collections.abc import Callable
from subprocess import Popen
from threading import RLock
from typing import Any, TypeVar

from numpy.typing import NDArray

from shootout.engine.counting import Counts, Rows, count_rows, counted
from shootout.engine.job import Job
from shootout.engine.kernels.compiling import Ruled, compiled

T = TypeVar("T")
_linking = RLock()
_lasting: dict[object, Any] = {}  # kernels that hold no rules, since a game's are data


def rules_of(job: Job) -> object:
    """Jobs with the same share their compiled rules."""
    return job.study, job.system.hooks, job.system.rolls, job.is_pair


class Linker:
    def __init__(self) -> None:
        self._made: dict[object, Any] = {}
        self.elsewhere: dict[object, Popen[bytes]] = {}  # compiling these rules

    def kernel(self, function: Callable[..., Any], layout: object = None) -> Any:
        # A name for each signature: two processes that cache one name can swap their code.
        return _once(_lasting, (function, layout), compiled, function, {}, layout)

    def kernel_for(self, job: Job, function: Callable[..., Any], dice: dict[Any, Any]) -> Ruled:
        rules = rules_of(job)
        if rules in self.elsewhere:
            self.elsewhere[rules].wait()
        if job.system.game:
            return _once(_lasting, (function, job.study, job.is_pair), Ruled, job, function, dice)
        return self.once((function, rules), Ruled, job, function, dice)

    def counted(self, job: Job, rows: Rows, times: NDArray[Any]) -> Counts:
        return counted(job, rows, times, self.kernel(count_rows, times.dtype))

    def once(self, key: object, make: Callable[..., T], *given: object) -> T:
        return _once(self._made, key, make, *given)


def _once(made: dict[object, Any], key: object, make: Callable[..., T], *given: object) -> T:
    if key not in made:
        with _linking:
            if key not in made:
                made[key] = make(*given)
    found: T = made[key]
    return found
