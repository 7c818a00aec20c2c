"""The kernels of one run. Each is linked once; a later run links afresh, and so sees edits."""

from collections.abc import Callable
from threading import RLock
from typing import Any, TypeVar

from shootout.engine.job import Job
from shootout.engine.kernels.compiling import compiled, compiled_for

T = TypeVar("T")
_linking = RLock()


class Linker:
    def __init__(self) -> None:
        self._made: dict[object, Any] = {}

    def kernel(self, function: Callable[..., Any], layout: object = None) -> Any:
        # A name for each signature: two processes that cache one name can swap their code.
        return self.once((function, layout), compiled, function, {}, layout)

    def kernel_for(self, job: Job, function: Callable[..., Any], dice: dict[Any, Any]) -> Any:
        key = function, job.study, job.system.hooks, job.system.rolls
        return self.once(key, compiled_for, job, function, dice)

    def once(self, key: object, make: Callable[..., T], *given: Any) -> T:
        if key not in self._made:
            with _linking:
                if key not in self._made:
                    self._made[key] = make(*given)
        made: T = self._made[key]
        return made
