"""Plays a trial in plain Python, and writes down each rule, roll and change."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from random import Random
from types import FrameType, FunctionType
from typing import Any, ClassVar

import numpy as np

from shootout.combat.replaying import Choice, Replayed
from shootout.compiler.primitives import Mistake
from shootout.compiler.sources import PACKAGE
from shootout.dice.loose import Typed
from shootout.dice.rolls import Dice, Pool, Roll, pooled
from shootout.errors import InputError
from shootout.game.reading import Reach
from shootout.game.states import FOREVER, FighterState, WoundState
from shootout.runtime.job import Job
from shootout.runtime.offers import Pick
from shootout.runtime.plain import play_plainly
from shootout.runtime.trial import TICKS

BOOKKEEPING = "first_", "worst_", "earlier", "primary", "_"
GAMES = str(PACKAGE / "systems")
MAX_LINES = 5_000_000  # of a designer's, that are played
NO_NEWS = (  # unless something happens under them
    *("{who}'s turn begins", "{who}'s turn ends", "{who} may act, after {other}"),
    *("{who}'s action comes", "the round ends", "order of action", "if nobody helps"),
    *("afterwards", "afterwards, unless another fight comes first", "{who} rests"),
    "lots are drawn, to break ties in initiative",
)


@dataclass
class Line:
    text: str
    under: list["Line"] = field(default_factory=list)
    is_news: bool = True  # even with nothing under it

    def indented(self, depth: int = 0) -> Iterator[str]:
        yield "  " * depth + self.text
        for line in self.under:
            yield from line.indented(depth + 1)


class Told(Replayed):
    """Comes before a job's own class of trial, and passes all that happens to the narrator."""

    narrator: ClassVar["Any"]

    def announce(self, event: str, who: int = 0, other: int = 0, what: Any = "") -> None:
        self.narrator.announce(event, who, other, what)

    def chose(self, choice: Choice) -> None:
        self.narrator.chose(choice)

    def throw(self, dice: Dice, purpose: Roll | None) -> int:
        typed: Typed | None = self.narrator.typed
        if typed:
            found, faces = typed.throw(dice, purpose), typed.latest
        else:
            word = self.word(purpose)
            found, faces = int(dice.totals[dice.place(word)]), _faces(dice.pool, word)
        if faces or not dice.pool:
            self.narrator.rolled(purpose, f"{dice.pool or dice}: {_summed(faces or [found])}")
        return found

    def under(self, what: Roll, number: int) -> bool:
        passed = self.throw(self.dice_for(what), what) <= number
        self.narrator.open[-1].under[-1].text += f"; {'at or under' if passed else 'over'} {number}"
        return passed

    def showing(self, what: Roll, face: int, among: int) -> int:
        narrator, lines = self.narrator, self.narrator.open[-1].under
        if narrator.typed:
            found: int = narrator.typed.showing(what, face, among)
        else:
            found = super().showing(what, face, among)
            lines.pop()
        narrator.faces = [face] * found + (narrator.faces if face < 6 else [])
        if face == 1 and narrator.faces:
            narrator.rolled(what, f"{len(narrator.faces)}d6: {_summed(narrator.faces)}")
        return found


def _faces(pool: Pool | None, word: int) -> list[int]:
    """A word gives only the pool's total. This picks fairly among the ways of rolling it."""
    if not pool or not pool.number:
        return []
    dice, picker, faces = pooled(pool), Random(word), []
    left, ways = int(dice.totals[dice.place(word)]) - pool.number, [np.ones(1)]
    for _ in range(pool.number - 1):
        ways.append(np.convolve(ways[-1], np.full(pool.sides, 1 / pool.sides)))
    for others in reversed(ways):
        pips = range(max(left - len(others) + 1, 0), min(left + 1, pool.sides))
        (over,) = picker.choices(pips, [others[left - each] for each in pips])
        faces.append(1 + over)
        left -= over
    return faces


def _summed(faces: Sequence[int]) -> str:
    return f"{'+'.join(map(str, faces))} = {sum(faces)}" if faces[1:] else str(faces[0])


class Narrator:
    def __init__(
        self,
        job: Job,
        names: Sequence[Sequence[str]],
        typed: Typed | None,
        picks: Iterable[Pick] = (),
    ) -> None:
        """`names` are the fighters', in each fight. `picks` are the policy's."""
        self._job, self._casts, self.typed, self.faces = job, names, typed, list[int]()
        self._trial: Any = type(
            "Told", (Told, job.trial), {"narrator": self, "picks": iter(picks)}
        )()
        self._log = Line("")
        self.open = [self._log]
        self._seen: dict[FighterState, dict[str, Any]] = {}
        self._line, self._lines = 0, 0
        rules = (each for each in job.system.hooks if isinstance(each, FunctionType))
        self._files = {each.__code__.co_filename for each in Reach(rules).trees}

    def tell(self, seed: int, number: int) -> tuple[list[int], list[str]]:
        """The trial's row of measures, and the log."""
        before = sys.gettrace()
        sys.settrace(self._called)
        try:
            row = play_plainly(self._job, seed, number, self._trial)
        except (Mistake, ArithmeticError, LookupError, AssertionError, TypeError) as error:
            raise InputError(f"With these dice, line {self._line} fails: {error!r}") from error
        finally:
            sys.settrace(before)
        told = (line for line in self._log.under if line.is_news or line.under)
        return row, [text for line in told for text in line.indented()]

    def announce(self, event: str, who: int, other: int, what: Any) -> None:
        self._note_changes()
        names, system = self._casts[self._trial.fights], self._job.system
        ticks = self._trial.counters[TICKS] + getattr(
            self._trial, "waited", event == "the round ends"
        )
        if hasattr(what, "name"):  # a weapon
            what = f" with {what.name}" * bool(what.name)
        words = event.format(who=names[who], other=names[other], what=what)
        heading = Line(f"{ticks * system.clock(system.rules).tick_s:g} s: {words}")
        heading.is_news, self.open = event not in NO_NEWS, [heading]
        self._log.under.append(heading)

    def chose(self, choice: Choice) -> None:
        names = self._casts[self._trial.fights]
        if len(choice.options) > 1:
            self.open[-1].under.append(Line(f"{names[choice.who]} {choice.told(names)}"))

    def rolled(self, purpose: Roll | None, text: str) -> None:
        line = f"ROLL {purpose.name}, {text}" if purpose else f"line {self._line}: ROLL {text}"
        self.open[-1].under.append(Line(line))

    def _called(self, frame: FrameType, *_: object) -> Any:
        code = frame.f_code
        if code.co_filename in self._files and self._job.system.hooks.attack:
            return self._stepped
        doc = code.co_consts[0] if code.co_consts else None
        is_rule = code.co_filename.startswith(GAMES) or code.co_filename in self._files
        return self._rule(frame, doc) if is_rule and isinstance(doc, str) and " " in doc else None

    def _stepped(self, frame: FrameType, event: str, _: object) -> Any:
        """Each line of a game file, whose changes are told once it is done."""
        self._note_changes(by_line=True)
        self._lines += 1
        if self._lines > MAX_LINES:
            raise InputError(f"Line {frame.f_lineno} is in a loop that does not end.")
        if event == "line":
            self._line = frame.f_lineno
        elif frame.f_back and frame.f_back.f_code.co_filename in self._files:
            self._line = frame.f_back.f_lineno
        return self._stepped

    def _rule(self, frame: FrameType, doc: str) -> Any:
        """A function with a docstring, under which is told all that it rolled and changed."""
        name, given, line = frame.f_code.co_name, [*frame.f_locals.values()], Line("")
        people = [each for each in given if isinstance(each, FighterState)]
        is_outermost, lines = len(self.open) == 1, self.open[-1].under
        self._note_changes()
        wounds = [each for each in given if isinstance(each, WoundState)]
        if name == "suffer" and wounds and len(self.open) == 2:
            lines.append(Line(f"=> {self._fields(vars(wounds[0]), {})}"))
        self.open.append(line)
        frame.f_trace_lines = False

        def returned(frame: FrameType, event: str, answer: Any) -> Any:
            if event != "return":
                return returned
            self._note_changes()
            self.open.pop()
            # A rule that rolled nothing and changed nothing is worth a line only for a number.
            if line.under or (not is_outermost and type(answer) is int):
                whose = (
                    f" ({self._name_of(people[0])})" if is_outermost and len(people) == 1 else ""
                )
                result = "" if answer is None else f" = {self._value(name, answer)}"
                line.text = f"{name.replace('_', ' ')}{whose}{result}  [{' '.join(doc.split())}]"
                lines.append(line)
            return None

        return returned

    def _note_changes(self, by_line: bool = False) -> None:
        trial = self._trial
        for person in (each.state for each in trial.fighters[: trial.size]):
            now, lines = vars(person), self.open[-1].under
            if (before := self._seen.get(person, now)) is not now and before == now:
                continue
            self._seen[person] = {
                name: each[:] if type(each) is list else each for name, each in now.items()
            }
            if by_line:
                changed = (name for name in now if name[0] != "_" and now[name] != before[name])
                told = (f"{self._name_of(person)}.{n} = {self._value(n, now[n])}" for n in changed)
                lines += (Line(f"line {self._line}: {text}") for text in told)
            elif len(self.open) > 1 and (changes := self._fields(now, before)):
                lines.append(Line(f"=> {self._name_of(person)}: {changes}"))

    def _name_of(self, person: FighterState) -> str:
        return self._casts[int(self._trial.fights)][person._who]

    def _fields(self, now: dict[str, Any], before: dict[str, Any]) -> str:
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
                    f"{n} {place}" for place, n in zip(places, value, strict=True) if n
                )
                value = f"({value or 'none'})"
            told.append(f"{name.replace('_', ' ')} {self._value(name, value)}")
        return ", ".join(told)

    def _value(self, name: str, value: Any) -> str:
        labels = self._job.system.labels.get(name.removeprefix("hit_"))
        if isinstance(value, bool):
            return "yes" if value else "no"
        return labels[value] if labels else "good" if value == FOREVER else str(value)
