"""What a rebalance may change: which stats, how far, and the forms that each entry can take."""

import re
from collections.abc import Iterator, Sequence
from math import ceil, floor, inf
from statistics import median
from typing import Any, NamedTuple

from shootout.balance.analysis import role_of
from shootout.balance.armoury.arena import Arena, Layers
from shootout.balance.costs import column_of
from shootout.catalogue.names import as_key
from shootout.dice.exact import odds
from shootout.dice.notation import parse
from shootout.errors import InputError, unknown
from shootout.spelling import option_text
from shootout.studies.parameter import Parameter, parameters

MAX_STEPS = 12  # that are tried of one stat. Wider limits are walked in longer steps
HANDLING = "capacity", "rate_of_fire", "reload", "accuracy", "ocv"
PEERS = 4  # the entries nearest in price, which show what is believable
A_SHARE = 1 / 3  # of a stat, by which it may move in any case
FACTORS = {1 / 2: 6, 2 / 3: 3, 4 / 3: 3}  # for a fact such as a magazine, with their steps
LIMITS = r"(.+?)\s*=\s*(-?\d{1,9})\s*(?:\.\.|to|-|:)\s*(-?\d{1,9})"


class Allowed(NamedTuple):
    parameter: Parameter
    limits: tuple[int, int] | None = None
    if_stated: bool = False  # or a rogue might be given a troll's regeneration


class Bounds(NamedTuple):
    """How far the stats of one entry may move."""

    span: int | None  # or else as far as is believable beside its peers
    peers: Sequence[Layers]
    among_peers: bool  # a stat that decides a wound stays within the range of theirs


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
    a fighter's own, or those that decide a wound and the handling; and the price."""
    of, systems = arenas[0].of, [arena.translator.system for arena in arenas]
    numbers = [
        each
        for each in parameters("duel", systems)
        if each.option == role_of(of) and each.key
        if each.spec.type in (int, float) or each.spec.is_dice
    ]
    own = {  # no stat of a designer's game follows from a calibre or a mass
        s.name: [
            each
            for each in numbers
            if each.system == s.name or (not each.system and (s.guns or each.key == "price"))
        ]
        for s in systems
    }
    if not stated:
        return {a.system: [*_usual(a, own[a.system], len(arenas) == 1)] for a in arenas}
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
            known = (str(each.key) for s in own for each in own[s])
            raise unknown(f"{of} stat to change", name.strip(), known)
        if len(systems) > 1 and any(each.system is None for each in meant.values()):
            raise InputError(f"All the games share {key}. Name one with {option_text('system')}.")
        for system, parameter in meant.items():
            others = [each for each in found[system] if each.parameter != parameter]
            found[system] = [*others, Allowed(parameter, limits)]
    return found


def _usual(arena: Arena, stats: Sequence[Parameter], is_only_game: bool) -> Iterator[Allowed]:
    """All the games share a fact such as a magazine, so it changes only for one."""
    held = {name for entry in arena.entries for name in arena.translator.sheet(entry[0]).stats}
    for each in stats:
        if each.key == "price" or not each.system:
            if is_only_game and each.key in ("price", *HANDLING):
                yield Allowed(each)
        elif arena.of == "fighter":
            if each.spec.type is not float:  # as a speed or a rating is
                yield Allowed(each, if_stated=True)
        elif each.key in arena.translator.system.key_stats | (held & {*HANDLING}):
            yield Allowed(each)


def peers_of(entry: Layers, tier: Sequence[Layers]) -> list[Layers]:
    """The others of its tier, or if all have prices those that are nearest to its own."""
    others = [each for each in tier if each is not entry]
    own, *prices = every = column_of([entry, *others], "price")[1]
    if not all(isinstance(each, int | float) and each > 0 for each in every):
        return others
    apart = [max(price / own, own / price) for price in prices]
    furthest = max(sorted(apart)[:PEERS], default=1)
    return [other for other, ratio in zip(others, apart, strict=True) if ratio <= furthest]


def single_changes(
    arena: Arena, entry: Layers, stats: Sequence[Allowed], bounds: Bounds
) -> Iterator[Change]:
    """Of armour in layers, the first changes. A stat that is above 0 stays so. Of dice, it is the
    number added to them that changes."""
    if not getattr(entry[0], "covers", True):
        return
    for parameter, limits, if_stated in stats:
        now, path = _held(arena, entry, parameter), parameter.path
        is_stated = parameter.key in entry[0].given(arena.system)
        if now is None or parameter.key == "price" or (if_stated and not is_stated):
            continue
        if parameter.spec.is_dice:
            start: float = parse(now).constant
            lowest: float = start - max(min(odds(parse(now)).by_total), 0)  # no total is below 0
        else:
            start, lowest = now, parameter.spec.least
            if now > 0 and lowest >= 0:
                lowest = 1
            if now > 0 and not arena.translator.system.guns:  # whose stats seldom declare limits
                lowest = max(lowest, 0)
        if bounds.span:
            least, most = limits or (max(start - bounds.span, lowest), start + bounds.span)
        else:
            down, up = _believable(arena, parameter, now, bounds)
            low, high = limits or (lowest, inf)
            least, most = max(start - down, low), min(start + up, high)
        if not parameter.spec.is_dice:
            least, most = parameter.clipped(least), parameter.clipped(most)
        values = _values(start, ceil(least), floor(most), bounds.span or 0)
        if not (bounds.span or parameter.system):
            values = {ceil(round(now * by, 6)): steps for by, steps in FACTORS.items()}
        for value, steps in values.items():
            if value != start and least <= value <= most:
                after = _with_bonus(now, value) if parameter.spec.is_dice else value
                yield Change(path, now, after, steps)


def _held(arena: Arena, entry: Layers, parameter: Parameter) -> Any:
    """None if it has no such stat. To have no bonus to hit is to have one of 0."""
    key = str(parameter.key)
    if not parameter.system:
        return getattr(entry[0], key)
    usual = 0 if key in HANDLING and parameter.spec.least < 0 else ""
    now = arena.translator.sheet(entry[0]).get(key, usual)
    return None if now == "" else now


def _believable(
    arena: Arena, parameter: Parameter, now: Any, bounds: Bounds
) -> tuple[float, float]:
    """How far down and up: by a share of itself, or further towards what is usual of its peers."""
    if not parameter.system:
        return now * (1 - min(FACTORS)), ceil(now * (max(FACTORS) - 1))
    held = [now, *(_held(arena, peer, parameter) for peer in bounds.peers)]
    size, *others = sizes = [
        float(odds(parse(each)).mean if parameter.spec.is_dice else each)
        for each in held
        if each is not None
    ]
    share, usual = max(abs(size) * A_SHARE, 1), median(others or sizes)
    least, most = min(size - share, usual), max(size + share, usual)
    is_key = parameter.key in arena.translator.system.key_stats and arena.of != "fighter"
    if bounds.among_peers and is_key and min(sizes) < max(sizes):
        least, most = max(least, min(sizes)), min(most, max(sizes))
    return size - least, most - size


def _values(now: float, least: int, most: int, span: int) -> dict[int, float]:
    """Each with the steps that it takes."""
    stride = max(ceil((most - least) / max(MAX_STEPS, 2 * span)), 1)
    values = range(least + (round(now) - least) % stride, most + 1, stride)
    return {value: abs(value - now) / stride for value in values}


def _with_bonus(dice: str, bonus: int) -> str:
    """The same dice, with this number added in the place of their own."""
    if not parse(dice).terms:
        return str(bonus)
    bare = re.sub(r"\s*[-+]\s*\d+\s*$", "", dice)
    added = bonus - parse(bare).constant
    return f"{bare}{added:+}" if added else bare
