"""What a rebalance may change: which stats, how far, and the forms that each entry can take."""

import re
from collections.abc import Iterator, Sequence
from math import ceil, floor
from typing import Any, NamedTuple

from shootout.balance.armoury.arena import Arena, Layers
from shootout.catalogue.names import as_key
from shootout.errors import InputError, unknown
from shootout.spelling import option_text
from shootout.studies.parameter import Parameter, parameters

MOST_STEPS = 12  # that are tried of one stat. Wider limits are walked in longer steps
LIMITS = r"(.+?)\s*=\s*(-?\d{1,9})\s*(?:\.\.|to|-|:)\s*(-?\d{1,9})"


class Allowed(NamedTuple):
    parameter: Parameter
    limits: tuple[int, int] | None


class Change(NamedTuple):
    path: str  # as `set` takes it
    before: float
    after: int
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
        if each.option == of and each.key and each.spec.type in (int, float) and each.key != "price"
    ]
    own = {s.name: [each for each in numbers if each.system in (None, s.name)] for s in systems}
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
        meant = {s: p for s in own for p in own[s] if key in (p.key, f"{p.system}.{p.key}")}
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
    """Of armour in layers, the first changes. A stat that is above 0 stays so."""
    if not getattr(entry[0], "covers", True):
        return
    sheet = arena.translator.sheet(entry[0])
    for parameter, limits in stats:
        key = str(parameter.key)
        now: Any = sheet.get(key, "") if parameter.system else getattr(entry[0], key)
        if not isinstance(now, int | float):
            continue
        lowest = 1 if now > 0 and parameter.spec.least >= 0 else parameter.spec.least
        least, most = limits or (max(ceil(now - span), lowest), floor(now + span))
        least, most = ceil(parameter.clipped(least)), floor(parameter.clipped(most))
        stride = max(ceil((most - least) / max(MOST_STEPS, 2 * span)), 1)
        for value in range(least + (round(now) - least) % stride, most + 1, stride):
            if value != now:
                yield Change(
                    parameter.name.partition(".")[2], now, value, abs(value - now) / stride
                )
