"""A trial's class, compiled."""

from collections.abc import Callable
from functools import cached_property, lru_cache
from hashlib import sha256
from threading import RLock
from typing import TYPE_CHECKING, Any

import numpy as np

from shootout.compiler.llvm import written
from shootout.compiler.packing import packed, unvarying
from shootout.compiler.records import Data, fields, size
from shootout.compiler.statements import program_of
from shootout.errors import InputError
from shootout.runtime.offers import Offer
from shootout.runtime.trial import ROW_WORD, SCORE_WORD, STRAIGHT, Form, Trial, play

if TYPE_CHECKING:
    from shootout.compiler.machine import Machine


class Compiled:
    def __init__(
        self, trial: type[Trial], plan: type, form: Form, checks_all: bool, known: Any = ()
    ) -> None:
        own = {"form": form, "__annotations__": {"offer": Offer} if form.offers else {}}
        root, steps = type(trial.__name__, (trial,), own), form != STRAIGHT
        program = program_of(play, root, plan, trial.types, steps, checks_all, dict(known))  # type: ignore[arg-type]
        self.row_words = size(fields(root)["row"].kind)
        program.is_keyed = form.rolls
        program.results = (1 << self.row_words) - 1 << ROW_WORD
        program.results |= (form.solves or form.offers) << SCORE_WORD
        self.text, self.frame_words, self.states = written(program)
        self.constants = packed(tuple(program.constants), Data)
        self._faults, self._constants = [*program.faults], program.constants
        self._is_tailored = bool(known)

    @cached_property
    def machine(self) -> "Machine":
        from shootout.compiler.machine import machine_code

        return machine_code(self.text, self._is_tailored)

    @cached_property
    def digest(self) -> str:
        return sha256(f"{self.text}{self._constants}".encode()).hexdigest()[:16]

    def frame(self) -> np.ndarray[tuple[int], np.dtype[np.int64]]:
        return np.zeros(self.frame_words, np.int64)

    def check(self, answer: int) -> None:
        """Of a call of the program."""
        if answer < 0:
            raise InputError(self._faults[-answer - 1])


_kept: Callable[..., Compiled] = lru_cache(maxsize=256)(Compiled)
_lock = RLock()


def compiled(
    trial: type[Trial], plan: type, form: Form = STRAIGHT, checks_all: bool = False
) -> Compiled:
    """With `checks_all`, Shootout's own rules are checked as a designer's are."""
    with _lock:  # or each thread would read the same rules
        return _kept(trial, plan, form, checks_all)


def tailored(trial: type[Trial], plan: Any) -> Compiled:
    """For this plan alone, with whatever does not vary in it compiled in."""
    known = unvarying([plan, *compiled(trial, type(plan))._constants], trial.types)
    with _lock:
        return _kept(trial, type(plan), STRAIGHT, False, tuple(known.items()))
