"""Runs a trial through the real rules, and writes down each rule, roll and change."""

from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from types import FunctionType
from typing import Any

from shootout.dice import rolls
from shootout.dice.weighted import roll_weighted
from shootout.engine import job as engine
from shootout.engine.array_types import TrialRow
from shootout.engine.job import Board, Job
from shootout.engine.linking import job_swaps, link
from shootout.engine.plain import PlainDice, TypedDice, play
from shootout.systems.records import FOREVER, Condition, Wound

BOOKKEEPING = "first_", "worst_", "earlier", "primary"


@dataclass
class Line:
    text: str
    under: list["Line"] = field(default_factory=list)
    news: bool = True  # even with nothing under it

    @property
    def worth_telling(self) -> bool:
        return self.news or bool(self.under)

    def indented(self, depth: int = 0) -> Iterator[str]:
        yield "  " * depth + self.text
        for line in self.under:
            yield from line.indented(depth + 1)


class Narrator:
    def __init__(self, job: Job, names: Sequence[Sequence[str]]) -> None:
        """`names` are the fighters', in each fight."""
        self._job, self._names, self._casts = job, names[0], iter(names)
        self._log = Line("")
        self._open = [self._log]
        self._throws: dict[rolls.Roll, Line] = {}
        self._seen: dict[int, dict[str, object]] = {}
        self._fighters: Sequence[Condition] = ()

    def tell(self, dice: PlainDice) -> tuple[list[int], list[str]]:
        """The trial's row of measures, and the log."""
        swaps = {**job_swaps(self._job), engine.announce: self._announce}
        swaps[engine.remark] = self._remark
        if isinstance(dice, TypedDice):
            swaps[roll_weighted] = TypedDice.total
        step = link(self._job.study.step, swaps, self._watched).value

        def watched_step(board: Board, row: TrialRow) -> int:
            self._fighters = board.fighters
            return int(step(board, row))

        row = play(self._job, dice, watched_step)
        return row, [
            text for line in self._log.under if line.worth_telling for text in line.indented()
        ]

    def _announce(self, board: Board, event: int, who: int, other: int) -> None:
        if event == engine.BEGINS:
            self._names = next(self._casts)
        clock = self._job.system.clock(self._job.system.rules)
        words = engine.EVENTS[event].format(who=self._names[who], other=self._names[other])
        seconds = (board.bout.beat + (event == engine.ROUND_ENDS)) * clock.beat_s
        heading = Line(f"{seconds:g} s: {words}", news=event < engine.ACTS)
        self._log.under.append(heading)
        self._open = [heading]

    def _remark(self, cell: object, *remark: Any) -> None:
        assert self._job.system.game
        lines, text = self._open[-1].under, self._job.system.game.tell(*remark)
        if not lines or lines[-1].text != text or "ROLL" in text:
            lines.append(Line(text))

    def _watched(self, function: FunctionType, digest: str) -> Callable[..., Any]:
        watcher: Any
        if function.__module__ == rolls.__name__:
            watcher = {"throw": self._throw, "still_under": self._check}.get(function.__name__)
        elif function.__doc__ and not function.__module__.startswith(
            ("shootout.engine", "shootout.game", "shootout.dice", Wound.__module__)
        ):
            watcher = self._rule
        else:
            watcher = None
        return (lambda *given: watcher(function, *given)) if watcher else function

    def _throw(self, throw: FunctionType, dice: PlainDice, what: rolls.Roll) -> None:
        throw(dice, what)
        if isinstance(what, rolls.FineRoll):  # its total is remarked on
            return
        faces = dice.faces(what)
        sum_of = f"{'+'.join(map(str, faces))} = " if len(faces) > 1 else ""
        self._throws[what] = Line(f"ROLL {what.name}, {dice.pool(what)}: {sum_of}{sum(faces)}")
        self._open[-1].under.append(self._throws[what])

    def _check(self, check: FunctionType, dice: PlainDice, what: rolls.Roll, number: int) -> object:
        passed = check(dice, what, number)
        self._throws[what].text += f"; {'at or under' if passed else 'over'} {number}"
        return passed

    def _rule(self, rule: FunctionType, *given: object) -> object:
        people = [each for each in given if isinstance(each, Condition)]
        outermost = len(self._open) == 1
        self._note_changes(people, None if outermost else self._open[-1])
        line = Line("")
        self._open.append(line)
        answer = rule(*given)
        self._open.pop()
        self._note_changes(people, line)

        name = rule.__name__
        if outermost and name == "wound":
            line.under.append(Line(f"=> {self._fields(vars(given[-1]), {})}"))
        # A rule that rolled nothing and changed nothing is worth a line only for a number.
        figured = not outermost and not isinstance(answer, bool | None)
        if line.under or figured:
            whose = f" ({self._name_of(people[0])})" if outermost and len(people) == 1 else ""
            result = "" if answer is None else f" = {self._value(name, answer)}"
            reason = " ".join(str(rule.__doc__).split())
            line.text = f"{name.replace('_', ' ')}{whose}{result}  [{reason}]"
            self._open[-1].under.append(line)
        return answer

    def _note_changes(self, people: list[Condition], line: Line | None) -> None:
        for person in people:
            now = vars(person)
            changes = self._fields(now, self._seen.get(id(person), now))
            if changes and line:
                line.under.append(Line(f"=> {self._name_of(person)}: {changes}"))
            self._seen[id(person)] = deepcopy(now)

    def _name_of(self, person: Condition) -> str:
        return self._names[list(self._fighters).index(person)]

    def _fields(self, now: dict[str, object], before: dict[str, object]) -> str:
        places = self._job.system.labels.get("location", ())
        told = []
        for name, value in now.items():
            if name.startswith(BOOKKEEPING) or value == before.get(
                name, False if value is False else None
            ):
                continue
            if isinstance(value, list) and len(value) != len(places):
                continue
            if isinstance(value, list):
                value = ", ".join(
                    f"{each} {place}" for place, each in zip(places, value, strict=True) if each
                )
                value = f"({value or 'none'})"
            told.append(f"{name.replace('_', ' ')} {self._value(name, value)}")
        return ", ".join(told)

    def _value(self, name: str, value: Any) -> str:
        labels = self._job.system.labels.get(name.removeprefix("hit_"))
        if isinstance(value, bool):
            return "yes" if value else "no"
        return labels[value] if labels else "good" if value == FOREVER else str(value)
