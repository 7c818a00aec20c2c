"""Python's built-in functions, written in the rules' own language."""

import math
from collections.abc import Iterator
from typing import Any

from shootout.compiler.primitives import Mistake, changeable


def total(items: Any, start: Any = 0) -> Any:
    for item in items:
        start += item
    return start


def any_of(items: Any) -> bool:
    for item in items:  # noqa: SIM110
        if item:
            return True
    return False


def all_of(items: Any) -> bool:
    return not any_of(not item for item in items)


def least(*items: Any, key: Any = None, default: Any = None) -> Any:
    """As `min`, but the least of nothing is None."""
    return _best(items[0] if len(items) == 1 else items, key, default, False)


def most(*items: Any, key: Any = None, default: Any = None) -> Any:
    return _best(items[0] if len(items) == 1 else items, key, default, True)


def _best(items: Any, key: Any, default: Any, highest: bool) -> Any:
    best = score = None
    for item in items:
        mark = item if key is None else key(item)
        if score is None or (mark > score if highest else mark < score):
            best, score = item, mark
    return default if score is None else best


def first(items: Any, *default: Any) -> Any:
    for item in items:
        return item
    if default:
        return default[0]
    raise Mistake("there is no next item. Give next a default.")


def count(items: Any, wanted: Any) -> Any:
    return total(item == wanted for item in items)


def contains(items: Any, wanted: Any) -> bool:
    return any_of(item == wanted for item in items)


def alike(items: Any, others: Any) -> bool:
    return len(items) == len(others) and all_of(a == b for a, b in paired(items, others))


def index(items: Any, wanted: Any) -> int:
    for place in range(len(items)):
        if items[place] == wanted:
            return place
    raise Mistake("the table does not have this.")


def in_order(items: Any, key: Any = None, reverse: bool = False) -> Any:
    pairs = changeable((item if key is None else key(item), item) for item in items)
    for last in range(1, len(pairs)):
        pair, place = pairs[last], last
        while place and (
            pairs[place - 1][0] < pair[0] if reverse else pair[0] < pairs[place - 1][0]
        ):
            pairs[place] = pairs[place - 1]
            place -= 1
        pairs[place] = pair
    return [pair[1] for pair in pairs]


def numbered(items: Any, start: int = 0) -> Iterator[Any]:
    for item in items:
        yield start, item
        start += 1


def backward(items: Any) -> Iterator[Any]:
    for place in range(len(items) - 1, -1, -1):
        yield items[place]


def paired(*lists: Any, strict: bool = False) -> Iterator[Any]:
    held = [list(each) for each in lists]
    if strict and any_of(len(each) != len(held[0]) for each in held):
        raise Mistake("these lists differ in length.")
    for place in range(least([len(each) for each in held])):
        yield tuple(each[place] for each in held)


def sliced(items: Any, start: Any, stop: Any) -> Any:
    start = 0 if start is None else max(start + len(items), 0) if start < 0 else start
    stop = len(items) if stop is None else stop + len(items) if stop < 0 else stop
    return [item for place, item in numbered(items) if start <= place < stop]


def joined(*lists: Any) -> Any:
    return [item for items in lists for item in items]


def float_divmod(above: float, below: float) -> tuple[float, float]:
    """As CPython works it out, so that the last bit is the same."""
    rest = math.fmod(above, below)
    quotient = (above - rest) / below
    if rest and (below < 0) != (rest < 0):
        rest, quotient = rest + below, quotient - 1
    floor = math.floor(quotient)
    return float(floor + (quotient - floor > 0.5)), rest


BUILT_IN: dict[Any, Any] = {
    **{sum: total, any: any_of, all: all_of, min: least, max: most, next: first},
    **{sorted: in_order, enumerate: numbered, reversed: backward, zip: paired},
}
