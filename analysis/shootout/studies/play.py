"""How each side plays: well, plainly or at random, and with which options pinned or banned."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from types import FunctionType
from typing import Any, NamedTuple

from shootout.catalogue.names import as_key
from shootout.combat.good import ACTION, LABELS
from shootout.combat.manners import USUAL, Freedom, option_of
from shootout.combat.plan import Attack, Ban, Fight
from shootout.combat.translating import Translated
from shootout.compiler.primitives import key_of
from shootout.errors import InputError, unknown
from shootout.game.reading import Reach
from shootout.game.system import System
from shootout.options import PLAYING, SCENE
from shootout.runtime.job import PLAIN, PLAYS, Job
from shootout.studies.case import Case
from shootout.studies.registry import Values

SIDES = "ally", "foe"
PLAY_OPTIONS = [option.name for option in PLAYING]
DECIDE_CHOOSING = "play", "ally_play", "given_hit", "hit_chance", "after"  # read by `may_choose`
ONE_SIDED_PLAY = "play", "pin", "ban"
YES_OR_NO = "no", "yes"
LIMIT = re.compile(r"\s*(?:(ally|foe)\.)?([^=]+?)\s*=\s*(.+?)\s*", re.IGNORECASE)


class Limit(NamedTuple):
    side: int
    choice: str
    option: str
    is_pin: bool


class Play(NamedTuple):
    players: tuple[int, ...]  # by side
    limits: tuple[Limit, ...] = ()

    @classmethod
    def of(cls, options: Values, system: System, usual: str = "good") -> "Play":
        """A limit on a choice that this game lacks is left out, since another may have it."""
        plays = (options.get(f"{side}_play") or options["play"] or usual for side in SIDES)
        limits = [
            Limit(place, known, option, name == "pin")
            for name in ("pin", "ban")
            for side, choice, option in map(_parts, options[name] or ())
            for known in choices_in(system)
            for place in range(len(SIDES))
            if as_key(known) == as_key(choice) and side in (None, SIDES[place])
        ]
        return cls(tuple(map(PLAYS.index, plays)), tuple(limits))

    def freedom(self, side: int, stated: Iterable[str]) -> Freedom | None:
        """`stated` are the fields of the scene that the side was given, and so may not vary."""
        own = frozenset(each[1:] for each in self.limits if each.side == side)
        return None if self.players[side] == PLAIN else Freedom(frozenset(stated), own)

    def targeting(self, side: int, plainly: str) -> str:
        return plainly if self.players[side] == PLAIN else "any"

    def course(self, fights: Sequence[Fight]) -> dict[str, Any]:
        """Its part of a plan."""
        roles = (role for fight in fights for role in fight.roles)
        steps = (steps for role in roles for arm in role.arms for steps in arm.against)
        return self._course(attack for each in steps for attack in each)

    def alone(self, made: Translated) -> dict[str, Any]:
        """Likewise, against a passive target."""
        return Play((self.players[0], PLAIN), self.limits)._course([made.attack])

    def _course(self, attacks: Iterable[Attack]) -> dict[str, Any]:
        if not self.limits:
            return {"players": self.players}
        bans = [
            Ban(side, choice, _key(option), is_pin) for side, choice, option, is_pin in self.limits
        ]
        labels = {*LABELS.values(), *(way.label for each in attacks for way in each.ways)}
        for side in range(len(SIDES)):
            if freedom := self.freedom(side, ()):
                barred = (each for each in sorted(labels) if freedom.forbids(json.loads(each)))
                bans += [Ban(side, ACTION, key_of(each)) for each in barred]
        return {"players": self.players, "bans": tuple(bans)}


def _key(option: str) -> int:
    with suppress(ValueError, OverflowError):
        return key_of(float(option))
    return key_of(option)


def _parts(text: str) -> tuple[str | None, str, str]:
    if not (match := LIMIT.fullmatch(text)):
        raise InputError(f"{text!r} names no option. Write CHOICE=OPTION, such as drink=yes.")
    return match[1] and match[1].lower(), match[2], match[3].lower()


def spelt(given: object) -> str:
    """A pin or a ban, as a result records it."""
    side, choice, option = _parts(str(given))
    return f"{side}.{choice}={option}" if side else f"{choice}={option}"


@lru_cache(maxsize=64)
def choices_in(system: System) -> dict[str, tuple[str, ...]]:
    """Each with the words that may be its options. Numbers, weapons and fighters may be too."""
    texts = Reach(each for each in system.hooks if isinstance(each, FunctionType)).texts()
    found = dict.fromkeys(system.hooks.choices, (*YES_OR_NO, "none", *texts))
    found |= {"target": (), "retreat": YES_OR_NO, "first aid": YES_OR_NO} | found
    actions = "attack", *(json.loads(each)["action"] for each in LABELS.values())
    found |= {"action": actions, "weapon": ("main", "sidearm", "grenade")} | found
    for name, value in (each for group in system.tactics for way in group for each in way.items()):
        usual = USUAL.get(name, option_of(name, SCENE[name].default))
        found[name] = *found.get(name, (usual,)), option_of(name, value)
    return found


def check_limits(options: Values, systems: Sequence[System], names: Iterable[str]) -> None:
    """`options` are a question's axes, and `names` those of its fighters and weapons."""
    if not (limits := [*_limits(options)]):
        return
    known: dict[str, list[str]] = {}
    for choice, some in (each for system in systems for each in choices_in(system).items()):
        known.setdefault(choice, []).extend(some)
    names = [each.lower() for each in names]
    for text in limits:
        _, choice, option = _parts(text)
        alike = [words for name, words in known.items() if as_key(name) == as_key(choice)]
        if not alike:
            raise unknown("choice", choice, known)
        words = [word.lower() for each in alike for word in each]
        is_named = option in names or option.partition(" (")[0] in names
        if not (option in words or is_named or _key(option) != key_of(option)):
            raise unknown(f"option of {choice}:", option, dict.fromkeys(words))


def _limits(options: Values) -> Iterator[str]:
    for name in ("pin", "ban"):
        yield from (text for each in options.get(name, ()) for text in each or ())


def may_choose(case: Case) -> bool:
    """Is the shooter's stance left to a player?"""
    values = case.values
    is_fought = not case.study.is_one_attack and values.get("after", "fight") == "fight"
    is_rolled = not values.get("given_hit") and values.get("hit_chance") is None
    play = values.get("ally_play") or values.get("play") or ("good" if is_fought else "plain")
    return play != "plain" and is_rolled and bool(case.translator.system.tactics)


def played(job: Job, is_exact: bool) -> str:
    """How good play was found, or else how the fighters played."""
    if not any(job.good_sides):
        return PLAYS[max(job.plan.players)]
    if job.policy:
        return str(job.policy.played)
    return "solved" if is_exact and job.wants_policy else "estimated"
