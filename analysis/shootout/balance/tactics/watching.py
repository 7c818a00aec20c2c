"""Replays trials in plain Python, and notes each choice with what its player could see."""

import inspect
import traceback
from collections.abc import Iterator, Sequence
from types import FunctionType
from typing import Any, ClassVar, NamedTuple

from shootout.combat.good import ACTION
from shootout.combat.replaying import Choice, Replayed
from shootout.game.reading import Reach
from shootout.results.words.terms import plain
from shootout.runtime.job import Job
from shootout.runtime.plain import play_plainly

USUAL_CHOICES, MAX_CHOICES = 4_000, 20_000  # that are replayed, for one case
MIN_TRIALS, MAX_TRIALS = 240, 2_000
FLAGS = "harmed", "stunned", "down", "bleeding", "disabled"


class Cue(NamedTuple):
    """Something that a player sees, as the words for a high and for a low value of it."""

    high: str
    low: str
    is_name: bool = False  # of a fighter, so it is false wherever it is not noted


RANGE = Cue("at {} m or more", "at {} m or less")
FRIENDS = Cue("while {} or more of your side stand", "once your side is down to {} or fewer")
FOES = Cue("while {} or more foes stand", "once your foes are down to {} or fewer")
AIMING = Cue("once your foe has taken aim", "until your foe takes aim")
LOADED = Cue("with {} or more rounds loaded", "with {} or fewer rounds loaded")
FIGHT = Cue("from fight {} on", "until fight {} is over")
ROUND = Cue("from round {} on", "until round {} is over")


class Sighting(NamedTuple):
    """One choice, or one part of an action."""

    trial: int
    side: int
    choice: str
    taken: str
    offered: tuple[str, ...]
    cues: dict[Cue, float]
    is_free: bool  # the option was paid for earlier, as an aim is


class Replays(NamedTuple):
    sightings: list[Sighting]
    trials: int
    policies: int  # which took turns, trial by trial


def replay(jobs: Sequence[Job], policies: int, trials: int, seed: int) -> Replays:
    """The jobs take turns. They are one case's, under each policy or draw of characters."""
    rules = (each for each in jobs[0].system.hooks if isinstance(each, FunctionType))
    files = {each.__code__.co_filename for each in Reach(rules).trees}
    simulators = [job.policy and job.policy.simulator(job, seed) for job in jobs]
    watchers: list[Any] = [type("Watcher", (Watcher, j.trial), {"files": files}) for j in jobs]
    noted = list[list[Sighting]]()
    for trial in range(min(trials, MAX_TRIALS)):
        turn = trial % len(jobs)
        watcher, simulator = watchers[turn], simulators[turn]
        watcher.picks = simulator.picks(trial) if simulator else iter(())
        watcher.trial, watcher.noted = trial, noted
        play_plainly(jobs[turn], seed, trial, watcher())
        if len(noted) >= (MAX_CHOICES if trial + 1 < MIN_TRIALS else USUAL_CHOICES):
            break
    return Replays([part for parts in noted for part in parts], trial + 1, policies)


class Watcher(Replayed):
    files: ClassVar[set[str]]  # of the game's rules
    trial: ClassVar[int]
    noted: ClassVar[list[list[Sighting]]]  # by choice

    def note_choice(self, who: int, name: str, options: Any, judge: Any, place: int) -> None:
        vars(self)["_whom"] = options[0].whom if name == ACTION else None
        super().note_choice(who, name, options, judge, place)

    def chose(self, choice: Choice) -> None:
        who, foe = choice.who, self._foe(choice)
        if choice.name != ACTION and len({*choice.options}) == 1:
            return
        parts = [choice.parts(place) for place in range(len(choice.options))]
        cues = dict(self._cues(who, foe))
        has_aimed = self.fighters[who].has_aimed and self.foe_of(who) == foe
        sightings = []
        for name, taken in parts[choice.place].items():
            offered = tuple(dict.fromkeys(each[name] for each in parts if name in each))
            is_free = choice.name == ACTION and name == "stance" and has_aimed
            sightings.append(
                Sighting(self.trial, self.side(who), name, taken, offered, cues, is_free)
            )
        self.noted.append(sightings)

    def _foe(self, choice: Choice) -> int | None:
        """Whom the choice is about, if that is settled."""
        if self.is_pair:
            return 1 - choice.who
        if self.side(self.actor) != self.side(choice.who):
            return self.actor
        whom: int | None = vars(self)["_whom"]
        return whom

    def _cues(self, who: int, foe: int | None) -> Iterator[tuple[Cue, float]]:
        """Of two that tell as much, advice takes the earlier."""
        me, is_armed = self.fighters[who], self.features.has_manners
        if foe is not None and (is_armed or self.rules.has_place):
            yield RANGE, round(self.gap(who, foe) / 100)
        yield from self._held()
        if foe is not None and not self.is_pair:
            name = self.fighters[foe].role.name
            yield Cue(f"against {_text(name)}", f"except against {_text(name)}", True), True
        if not self.is_pair:
            name = me.role.name
            yield Cue(f"if you are {_text(name)}", f"unless you are {_text(name)}", True), True
        yield from self._condition(who, "you are", "you have", "your")
        if foe is not None:
            yield from self._condition(foe, "your foe is", "your foe has", "your foe's")
        if not self.is_pair:
            yield FRIENDS, self.standing(self.side_of(who))
            yield FOES, self.standing(self.facing(who))
        if is_armed and foe is not None:
            yield AIMING, self.fighters[foe].has_aimed
        if is_armed and me.arm.capacity:
            yield LOADED, me.arm.capacity - me.fired[me.slot]
        if len(self.plan.fights) > 1:
            yield FIGHT, self.fights + 1
        yield ROUND, self.round

    def _condition(self, who: int, be: str, have: str, whose: str) -> Iterator[tuple[Cue, float]]:
        state, health = self.fighters[who].state, self.rules.health
        if health:
            lost, points = getattr(state, health.lost), plain(health.most)
            left = f"{have} {{}} {points} or more left", f"{have} {{}} {points} or less left"
            gone = f"{have} lost {{}} {points} or more", f"{have} lost {{}} {points} or less"
            both = (
                (Cue(f"once {gone[0]}", f"while {gone[1]}"), lost),
                (Cue(f"while {left[0]}", f"once {left[1]}"), getattr(state, health.most) - lost),
            )
            yield from both if whose == "your" else reversed(both)
        for name in (*self.rules.seen, *FLAGS):
            value, words = getattr(state, name), plain(name)
            if isinstance(value, bool):
                yield Cue(f"when {be} {words}", f"unless {be} {words}"), value
            elif name.endswith("_spent") and hasattr(state, uses := name.removesuffix("_spent")):
                more, fewer = (
                    f"when {have} {{}} or {n} {plain(uses)} left" for n in ("more", "fewer")
                )
                yield Cue(more, fewer), getattr(state, uses)
            elif health and name == health.lost:
                continue
            elif name in ("lost", "taken", "spent"):
                more, less = f"once {have} {name} {{}} or more", f"while {have} {name} {{}} or less"
                yield Cue(more, less), value
            else:
                yield _amount(f"{whose} “{words}”"), value

    def _held(self) -> Iterator[tuple[Cue, float]]:
        """The variables of the rules that are under way. The innermost comes last, and so holds."""
        frames = [frame for frame, _ in traceback.walk_stack(inspect.currentframe())]
        for frame in (each for each in reversed(frames) if each.f_code.co_filename in self.files):
            for name, value in frame.f_locals.items():
                words = f"“{plain(name)}”"
                if isinstance(value, bool):
                    yield Cue(f"when {words} is true", f"unless {words} is true"), value
                elif isinstance(value, int | float) and name[0] != "_":
                    yield _amount(words), value


def _amount(what: str) -> Cue:
    return Cue(f"when {what} is {{}} or more", f"when {what} is {{}} or less")


def _text(name: str) -> str:
    """As part of a format."""
    return name.replace("{", "{{").replace("}", "}}")
