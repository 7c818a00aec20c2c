"""A system's own stats for an entry: what they may be, and where each value came from."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

Source = Literal["user", "published", "formula", "house"]
Value = bool | int | float | str
EntryType = Literal["weapon", "armour", "fighter"]


class Stat(NamedTuple):
    value: Value
    source: Source
    unrounded: float | None = None
    near_edge: bool = False


@dataclass(frozen=True)
class Spec:
    """The values that a stat or a switch may take."""

    about: str
    type: "type[Value]" = int
    least: float = 0
    most: float = 1000
    words: tuple[str, ...] = ()  # all the choices of a `str`; for a number, words it may also be


StatSpecs = Mapping[str, Mapping[EntryType, Mapping[str, Spec]]]  # by system, entry type, stat
