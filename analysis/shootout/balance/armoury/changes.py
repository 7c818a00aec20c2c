"""What a rebalance may change: which stats, how far, and the forms that each entry can take."""

import re
from collections.abc import Callable, Iterator, Sequence
from math import ceil, floor
from typing import Any, NamedTuple

from shootout.balance.armoury.arena import Arena, Layers
from shootout.catalogue.names import as_key
from shootout.dice.exact import odds
from shootout.dice.notation import parse
from shootout.errors import InputError, unknown
from shootout.spelling import option_text
from shootout.studies.parameter import Parameter, parameters

MAX_STEPS = 12  # that are tried of one stat. Wider limits are walked in longer steps
LIMITS = r"(.+?)\s*=\s*(-?\d{1,9})\s*(?:\.\.|to|-|:)\s*(-?\d{1,9})"


class Allowed(NamedTuple):
    parameter: Parameter
    limits: tuple[int, int] | None


class Change(NamedTuple):
    path: str  # as `set` takes it
    before: float | str
    after: int | str
    steps: float

    @property
    def stat(self) -> str:
        return self.path.rpartition(".")[2]


Form = tuple[Change, ...]  # of one entry


def allowed(stated: Sequence[str], arenas: Sequence[Arena]) -> dict[str, list[Allowed]]:
    """By system. Each is STAT or SYSTEM.STAT, with any limits as =1..6. With none stated, they are
    the stats that decide a wound."""
    of, systems = arenas[0].of, [arena.translator.system for arena in arenas]
    numbers = [
        each
        for each in parameters("duel", systems)
        if each.option == of and each.key not in (None, "price")
        if each.spec.type in (int, float) or each.spec.is_dice
    ]
    own = {  # no stat of a designer's game follows from a calibre or a mass
        s.name: [each for each in numbers if each.system == s.name or (s.guns and not each.system)]
        for s in systems
    }
    if not stated:
        return {
            s.name: [Allowed(p, None) for p in own[s.name] if p.key in s.key_stats and p.system]
            for s in systems
        }
    found: dict[str, list[Allowed]] = {name: [] for name in own}
    for text in (part for each in stated for part in str(each).split(",") if part.strip()):
        parts = re.fullmatch(LIMITS, text.strip())
        name, limits = (parts[1], (int(parts[2]), int(parts[3]))) if parts else (text, None)
        if "=" in name or (limits and limits[0] > limits[1]):
            raise InputError(
                f"Cannot read may_change {text!r}. Write STAT, or with limits dc=1..6."
            )
        key = as_key(name).removeprefix(f"{of}.")
        meant = {
            s: p
            for s in own
            for p in own[s]
            if key in map(as_key, (str(p.key), f"{p.system}.{p.key}"))
        }
        if not meant:
            raise unknown(
                f"{of} stat to change", name.strip(), (str(p.key) for s in own for p in own[s])
            )
        if len(systems) > 1 and any(each.system is None for each in meant.values()):
            raise InputError(f"All the games share {key}. Name one with {option_text('system')}.")
        for system, parameter in meant.items():
            found[system] = [a for a in found[system] if a.parameter != parameter] + [
                Allowed(parameter, limits)
            ]
    return found


def single_changes(
    arena: Arena, entry: Layers, stats: Sequence[Allowed], span: int
) -> Iterator[Change]:
    """Of armour in layers, the first changes. A stat that is above 0 stays so. Of dice, it is the
    number added to them that changes."""
    if not getattr(entry[0], "covers", True):
        return
    sheet = arena.translator.sheet(entry[0])
    for parameter, limits in stats:
        key = str(parameter.key)
        now: Any = sheet.get(key, "") if parameter.system else getattr(entry[0], key)
        path = parameter.name.partition(".")[2]
        if parameter.spec.is_dice and now:
            dice = parse(now)
            lowest: float = dice.constant - max(
                min(odds(dice).by_total), 0
            )  # no total falls below 0
            for bonus, steps in _values(dice.constant, limits, span, lowest, float):
                yield Change(path, now, _with_bonus(now, bonus), steps)
        elif isinstance(now, int | float):
            lowest = 1 if now > 0 and parameter.spec.least >= 0 else parameter.spec.least
            if now > 0 and not arena.translator.system.guns:  # whose stats seldom declare limits
                lowest = max(lowest, 0)
            for value, steps in _values(now, limits, span, lowest, parameter.clipped):
                yield Change(path, now, value, steps)


def _values(
    now: float,
    limits: tuple[int, int] | None,
    span: int,
    lowest: float,
    clipped: Callable[[float], float],
) -> Iterator[tuple[int, float]]:
    """Each with the steps that it takes."""
    least, most = limits or (max(ceil(now - span), lowest), floor(now + span))
    least, most = ceil(clipped(least)), floor(clipped(most))
    stride = max(ceil((most - least) / max(MAX_STEPS, 2 * span)), 1)
    values = range(least + (round(now) - least) % stride, most + 1, stride)
    return ((value, abs(value - now) / stride) for value in values if value != now)


def _with_bonus(dice: str, bonus: int) -> str:
    """The same dice, with this number added in the place of their own."""
    if not parse(dice).terms:
        return str(bonus)
    bare = re.sub(r"\s*[-+]\s*\d+\s*$", "", dice)
    added = bonus - parse(bare).constant
    return f"{bare}{added:+}" if added else bare
