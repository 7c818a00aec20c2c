"""Plays a trial in plain Python, and writes down each rule, roll and change."""

import sys
from collections.abc import Iterable, Sequence
from random import Random
from typing import Any, ClassVar

import numpy as np

from shootout.combat.account import Account, Participant
from shootout.combat.plan import LOT
from shootout.combat.replaying import Choice, Replayed
from shootout.combat.tracing import Tracer
from shootout.compiler.primitives import Mistake
from shootout.dice.loose import Typed
from shootout.dice.rolls import Dice, Pool, Roll, pooled
from shootout.errors import InputError
from shootout.game.stated import UNNAMED
from shootout.game.states import FighterState
from shootout.runtime.job import Job
from shootout.runtime.offers import Pick
from shootout.runtime.plain import play_plainly
from shootout.runtime.trial import TICKS

ATTACK, ACTION = "{who} attacks {other}{what}", "{who}'s action comes"
TURN_BEGINS, TURN_ENDS, ROUND_ENDS = "{who}'s turn begins", "{who}'s turn ends", "the round ends"
FIGHT_BEGINS, RESTS = "a fight begins", "{who} rests"
ORDERING, RANKED, ORDERED = "order of action", "{who} has initiative", "the order is set"
UNDONE = "that is undone, since the hit is given"
SUPPOSED = "afterwards, if no other fight came"  # for the figures of the night so far
SCORED = "{who}'s side has {what:g} points"
NO_NEWS = (  # unless something happens under them
    *(TURN_BEGINS, TURN_ENDS, ACTION, ROUND_ENDS, RESTS, SUPPOSED, ORDERING),
    *("{who} may act, after {other}", "if nobody helps", "afterwards"),
)


class Told(Replayed):
    """Comes before a job's own class of trial, and passes all that happens to the narrator."""

    narrator: ClassVar["Any"]

    def announce(self, event: str, who: int = 0, other: int = 0, what: Any = "") -> None:
        self.narrator.announce(event, who, other, what)

    def chose(self, choice: Choice) -> None:
        self.narrator.chose(choice)

    def throw(self, dice: Dice, purpose: Roll | None) -> int:
        if purpose is LOT:  # no die that anybody at the table would roll
            return super().throw(dice, purpose)
        typed: Typed | None = self.narrator.typed
        if typed:
            found, faces = typed.throw(dice, purpose), typed.latest
        else:
            word = self.word(purpose)
            found, faces = dice.total(word), _faces(dice.pool, word)
        if faces or (not dice.pool and (purpose or len(dice.totals) > 1)):
            self.narrator.rolled(purpose, str(dice.pool or dice), _summed(faces or [found]))
        return found

    def under(self, what: Roll, number: int) -> bool:
        passed = self.throw(self.dice_for(what), what) <= number
        verdict = "at or under" if passed else "over"
        self.narrator.account.latest[-1].text += f"; {verdict} {number}"
        return passed

    def showing(self, what: Roll, face: int, among: int) -> int:
        narrator, lines = self.narrator, self.narrator.account.latest
        if narrator.typed:
            found: int = narrator.typed.showing(what, face, among)
        else:
            found = super().showing(what, face, among)
            lines.pop()
        narrator.faces = [face] * found + (narrator.faces if face < 6 else [])
        if face == 1 and narrator.faces:
            narrator.rolled(what, f"{len(narrator.faces)}d6", _summed(narrator.faces))
        return found


def _faces(pool: Pool | None, word: int) -> list[int]:
    """A word gives only the pool's total. This picks fairly among the ways of rolling it."""
    if not pool or not pool.number:
        return []
    dice, picker, faces = pooled(pool), Random(word), []
    left, ways = dice.total(word) - pool.number, [np.ones(1)]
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
        casts: Sequence[Sequence[Participant]],
        typed: Typed | None,
        picks: Iterable[Pick] = (),
    ) -> None:
        """There is a cast for each fight. `picks` are the policy's."""
        self._job, self._casts, self.typed, self.faces = job, casts, typed, list[int]()
        own = {"narrator": self, "picks": iter(picks)}
        self.trial: Any = type("Told", (Told, job.trial), own)()
        self.account = Account()
        self._tracer = Tracer(job.system, self.account, self._people)
        self._by_rounds = self._tracer.by_line and job.plan.round_ticks == 1
        self._event, self._actor, self._round = "", "", 0
        self.is_on_points = False  # the latest fight was decided so

    def tell(self, seed: int, number: int) -> tuple[list[int], list[str]]:
        """The trial's row of measures, and the log."""
        before = sys.gettrace()
        sys.settrace(self._tracer)
        try:
            row = play_plainly(self._job, seed, number, self.trial)
        except (Mistake, ArithmeticError, LookupError, AssertionError, TypeError) as error:
            line = self._tracer.line
            raise InputError(f"With these dice, line {line} fails: {error!r}") from error
        finally:
            sys.settrace(before)
        return row, self.account.text()

    @property
    def names(self) -> list[str]:
        """In the latest fight."""
        return [each.name for each in self._casts[self.trial.fights]]

    def announce(self, event: str, who: int, other: int, what: Any) -> None:
        account, tracer, names = self.account, self._tracer, self.names
        if event in (FIGHT_BEGINS, UNDONE, RESTS):  # and so states have been put back or replaced
            tracer.forget()
        tracer.note_changes()
        what = self._wielding(who, what) if event == ATTACK else what
        words = event.format(who=names[who], other=names[other], what=what)
        if event == FIGHT_BEGINS:
            self._begin_fight()
        elif event == RANKED:
            account.rank(names[who], what)
        elif event == ORDERED:
            order = (
                self.trial.order[0] ^ place if self.trial.is_pair else self.trial.order[place]
                for place in range(len(names))
            )
            account.order([names[n] for n in order if not self.trial.fighters[n].state.dead])
        elif event == SUPPOSED and not self.typed:
            account.look_away()
        elif self._by_rounds:
            self._tell_in_turns(event, words, names[who])
        elif event == ATTACK and tracer.by_line:
            tracer.attack = words
        else:
            ticks = self.trial.counters[TICKS] + getattr(self.trial, "waited", event == ROUND_ENDS)
            seconds = ticks * self._job.system.clock(self._job.system.rules).tick_s
            account.head(f"{seconds:g} s: {words}", event not in NO_NEWS)
        self._event, self.is_on_points = event, self.is_on_points or event == SCORED

    def _tell_in_turns(self, event: str, words: str, name: str) -> None:
        """All that happens in a fighter's turn goes under one heading."""
        account, trial = self.account, self.trial
        if (
            trial.is_fighting
            and event in (ORDERING, TURN_BEGINS, ACTION)
            and trial.round != self._round
        ):
            self._round = trial.round
            account.head(f"-- Round {trial.round}")
        is_new_turn = event in (TURN_BEGINS, ACTION) and (event, self._event) != (
            ACTION,
            TURN_BEGINS,
        )
        if is_new_turn or (event == ATTACK and not self._actor):
            account.head(f"{name}'s turn", is_news=False)
        if event in (ATTACK, TURN_BEGINS, ACTION):
            self._tracer.attack, self._actor = words * (event == ATTACK), name
        elif trial.is_fighting and (trial.turn_of or event == UNDONE):
            account.add(words).is_news = event != TURN_ENDS
        else:
            account.head(words if event[0] == "{" else words.capitalize(), event not in NO_NEWS)
            self._tracer.attack, self._actor = "", name * event.startswith("{who}")

    def _begin_fight(self) -> None:
        names, party = self.names, self.trial.party
        sides = " against ".join(map(", ".join, (names[:party], names[party:])))
        if self.trial.fights:
            self.account.head("")
        self.account.head(f"== Fight {self.trial.fights + 1}: {sides}")
        self._round, self.is_on_points = 0, False

    def _wielding(self, who: int, weapon: Any) -> str:
        """Only those that a game's rules pick among know their own names."""
        name = getattr(weapon, "name", "")
        if not (name and self._tracer.by_line):
            me = self.trial.fighters[who]
            slot = [arm is me.arm for arm in me.role.arms].index(True)
            held = self._casts[self.trial.fights][who].weapons[slot:]
            name = held[0].name if held and held[0] else ""
        return f" with {name}" if name and name not in UNNAMED else ""

    def chose(self, choice: Choice) -> None:
        if len(choice.options) > 1:
            self._tracer.note_changes()
            self.account.add(f"{self.names[choice.who]} {choice.told(self.names)}")

    def rolled(self, purpose: Roll | None, dice: str, result: str) -> None:
        """Those that one line of a game file makes in a row are told together."""
        if self._tracer.by_line:
            self._tracer.note_changes()
        if purpose:
            self.account.add(f"ROLL {purpose.name}, {dice}: {result}")
            return
        whose, lines = self._tracer.subject, self.account.latest
        is_other = whose not in ("", self._actor) and self._event not in (ORDERING, RANKED)
        start, end = f"ROLL {dice}: ", f"{f' for {whose}' * is_other}{self._tracer.place}"
        if lines and lines[-1].text.startswith(start) and lines[-1].text.endswith(end):
            start = f"{lines.pop().text.removesuffix(end)}, "
        self.account.add(start + result + end)

    def _people(self) -> list[tuple[str, FighterState]]:
        return [(name, self.trial.fighters[who].state) for who, name in enumerate(self.names)]
