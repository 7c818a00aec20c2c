"""Runs rules uncompiled and under watch, to find the mistakes that compiled code would hide."""

from collections.abc import Callable
from typing import Any

from shootout.dice.rolls import Roll
from shootout.engine.attack import MOST_BLEEDING_ROUNDS
from shootout.engine.job import Job
from shootout.engine.linking import hook_swaps, link
from shootout.engine.plain import SeededDice, play
from shootout.errors import InputError
from shootout.systems import hooks
from shootout.systems.records import Record, fields


class WatchedDice(SeededDice):
    def throw(self, what: Roll) -> None:
        if what not in self._rolls:
            raise InputError(f"the {what.name} roll is not among the System's rolls. Add it.")
        super().throw(what)

    def faces(self, what: Roll) -> Any:
        if not self._thrown.get(what):
            raise InputError(f"the {what.name} roll is read before it is thrown in this attack.")
        return super().faces(what)


def try_out(job: Job, seed: int, trials: int) -> list[list[int]]:
    """Each trial's row of measures. Raises InputError, or whatever the rules raise."""
    bled = [0]

    def watched(hook: Callable[..., Any], _: str) -> Callable[..., Any]:
        if hook.__code__ not in {each.__code__ for each in job.system.hooks}:
            return hook

        def run(*given: Any) -> Any:
            answer = hook(*given)
            _check(hook.__name__, answer, given)
            bled[0] += hook.__name__ == "bleed"
            if bled[0] == MOST_BLEEDING_ROUNDS:
                raise InputError("bleed never ends. In time it must set dead, or clear bleeding.")
            return answer

        return run

    step, rows = link(job.study.step, hook_swaps(job.system), watched).value, []
    for trial in range(trials):
        bled[0] = 0
        rows.append(play(job, WatchedDice(job, seed, trial), step))
    return rows


def _check(hook: str, answer: Any, given: tuple[Any, ...]) -> None:
    returns = getattr(hooks, hook).__annotations__["return"]
    if returns is not None and not isinstance(answer, int):
        raise InputError(f"{hook} gave {answer!r}. It must always return a {returns.__name__}.")
    if hook == "hits" and answer < 0:
        raise InputError(f"hits gave {answer}. Give 0 for a miss.")
    for record in (each for each in given if isinstance(each, Record)):
        kind: type = type(record)
        for name, value in vars(record).items():
            if name not in fields(kind):
                raise InputError(f"{hook} sets {name}, which {kind.__name__} does not declare.")
            declared, length = fields(kind)[name]
            if length is None and declared(value) != value:
                raise InputError(
                    f"{hook} sets {name} to {value!r}, but it is declared {declared.__name__}."
                )
