"""A figure that a book prints, and how to work it out again."""

from collections.abc import Callable
from typing import Any, NamedTuple

from shootout.audit.bench import Book
from shootout.catalogue import Value

Figure = Value | tuple[Value, ...]


class Erratum(NamedTuple):
    gives: Figure  # under the default rulings. Only the tests read it: the audit computes its own
    cause: str


class Example(NamedTuple):
    section: str
    what: str
    printed: Figure
    compute: Callable[[Book], object] | None
    erratum: Erratum | None = None
    fitted: str = ""  # what we took from this very example, so that it cannot but agree
    lost: str = ""  # why there is nothing to compute
    about: float = 0  # the share by which a figure that the book calls rough may be out
    otherwise: str = ""  # why it differs under another ruling, if we know


def matches(printed: Figure, computed: Any, about: float = 0) -> bool:
    """A fraction matches if it rounds to the digits that are printed."""
    if isinstance(printed, tuple):
        return all(matches(*each, about) for each in zip(printed, computed, strict=True))
    if isinstance(printed, str) or not isinstance(computed, float):
        return bool(printed == computed)
    last_digit = 10.0 ** -len(str(printed).partition(".")[2])
    return abs(computed - printed) <= max(last_digit / 2 + 1e-9, about * abs(printed))
