"""Runs rules uncompiled and under watch, to find the mistakes that compiled code would hide."""

import dis
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from shootout.dice.rolls import Roll
from shootout.engine.attack import ATTACK, MOST_BLEEDING_ROUNDS, Plan
from shootout.engine.job import ROLL_TO_HIT, Job, Terms
from shootout.engine.linking import hook_swaps, job_swaps, link
from shootout.engine.plain import SeededDice, play
from shootout.errors import InputError, NotCovered
from shootout.systems import hooks
from shootout.systems.records import Record, fields
from shootout.systems.system import System

ATTACKS_TRIED = 300  # enough to meet a natural 20
STORES = {"STORE_ATTR", "STORE_SUBSCR"}


class Unthrown(InputError):
    pass


class WatchedDice(SeededDice):
    def throw(self, what: Roll) -> None:
        if what not in self.rolls:
            raise InputError(f"the {what.name} roll is not among the System's rolls. Add it.")
        super().throw(what)

    def faces(self, what: Roll) -> Sequence[int]:
        if not self._thrown.get(what):
            raise Unthrown(f"the {what.name} roll is read before it is thrown in this attack.")
        return super().faces(what)


def try_out(job: Job, seed: int, trials: int) -> list[list[int]]:
    """Each trial's row of measures. Raises InputError, or whatever the rules raise."""
    bled = [0]

    def watched(hook: Callable[..., Any], _: str) -> Callable[..., Any]:
        if hook.__code__ not in {each.__code__ for each in job.system.hooks}:
            return hook

        def run(*given: object) -> object:
            answer = hook(*given)
            _check(hook.__name__, answer, given)
            bled[0] += hook.__name__ == "bleed"
            if bled[0] == MOST_BLEEDING_ROUNDS:
                raise InputError("bleed never ends. In time it must set dead, or clear bleeding.")
            return answer

        return run

    step, rows = link(job.study.step, job_swaps(job), watched).value, []
    for trial in range(trials):
        bled[0] = 0
        rows.append(play(job, WatchedDice(job, seed, trial), step))
    return rows


def refuse_per_hit(job: Job) -> None:
    """A hit that is given skips `hits`, so a wound that needs something of it would be wrong."""
    if job.terms[0].chance != ROLL_TO_HIT and (left := left_for_wound(job)):
        raise NotCovered(f"its wounds need {left} from the attack roll, which a given hit skips")


def left_for_wound(job: Job) -> str | None:
    """What `hits` leaves behind for `wound` or `suffer` to read, if anything."""
    if not any(_shared(job.system)):
        return None
    found = (_left(job.system, *each) for each in zip(job.cells, job.terms, strict=True))
    return next(filter(None, found), None)


@lru_cache(maxsize=256)
def _shared(system: System) -> tuple[frozenset[str], bool]:
    """By their code: the fields that `hits` may write for the wound, and whether they share a roll.
    Most systems have neither, and need not be tried cell by cell."""
    if system.is_ours:
        return frozenset(), False
    swaps = hook_swaps(system)
    steps, rolls = _reached(swaps[hooks.hits])
    later, later_rolls = _reached(swaps[hooks.wound], swaps[hooks.suffer])
    names = {step.argval for step in later if step.opname == "LOAD_ATTR"}
    writes = any(step.opname in STORES for step in steps)
    declared: type = system.condition
    return frozenset(names & fields(declared).keys() if writes else ()), bool(rolls & later_rolls)


def _reached(*rules: Callable[..., Any]) -> tuple[list[dis.Instruction], set[Roll]]:
    """The instructions of these rules and of their author's helpers, and the rolls they name."""
    met: list[Any] = list(rules)
    for rule in rules:
        link(rule, {}, meet=met.append)
    functions = (getattr(each, "py_func", each) for each in met)
    own = [f for f in functions if hasattr(f, "__code__") and f.__module__ != Roll.__module__]
    steps = [step for function in own for step in dis.get_instructions(function)]
    return steps, {each for each in met if isinstance(each, Roll)}


@lru_cache(maxsize=4096)
def _left(system: System, cell: object, terms: Terms) -> str | None:
    job, swaps = Job(system, ATTACK, (cell,), (terms,), Plan()), hook_swaps(system)
    (names, share_a_roll), fresh = _shared(system), system.condition()
    dice = WatchedDice(job, 1, 0)
    for hand in range(ATTACKS_TRIED):
        foe = system.condition()
        dice.begin_hand(hand)
        swaps[hooks.hits](cell, system.condition(), foe, dice)
        if changed := [name for name in names if getattr(foe, name) != getattr(fresh, name)]:
            return f"foe.{min(changed)}"
        if share_a_roll:
            dice.begin_hand(hand)  # which forgets what was thrown
            try:
                swaps[hooks.wound](cell, foe, dice, system.wound())
            except Unthrown:
                return "the dice"
    return None


def _check(hook: str, answer: Any, given: tuple[object, ...]) -> None:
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
