"""What a dice expression means, as `notation.parse` gives it."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

Faces = range
NO_FACES = range(0)

# They take numbers or arrays.
OPERATIONS: dict[str, Callable[[Any, Any], Any]] = {
    "*": np.multiply,
    "/": lambda above, below: -(-above // below),
    "//": np.floor_divide,
    "max": np.maximum,
    "min": np.minimum,
    "<": np.less,
    "<=": np.less_equal,
    "=": np.equal,
    ">=": np.greater_equal,
    ">": np.greater,
}


class Term(NamedTuple):
    """Like dice. Each is rerolled and explodes; then some are kept, and summed or counted."""

    number: int
    sides: int
    kept: range  # places among the dice, from the lowest
    rerolled: Faces = NO_FACES
    once: bool = False  # a reroll stands, whatever it shows
    explodes: Faces = NO_FACES
    most_explosions: int | None = None
    successes: Faces | None = None
    each_throw: bool = False  # an explosion is a success of its own, and not added to its die


class Combined(NamedTuple):
    operation: str
    left: "Part"
    right: "Part"


class Expression(NamedTuple):
    terms: tuple[tuple[int, "Part"], ...]  # each with its sign
    constant: int
    notes: tuple[str, ...] = ()  # on what could have been read another way


Part = Term | Combined | Expression
