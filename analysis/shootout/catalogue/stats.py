"""A system's own stats for an entry: what they may be, and where each value came from."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from shootout.spec import Spec as Spec
from shootout.spec import Value as Value

Source = Literal["user", "published", "formula", "house", "default"]
EntryType = Literal["weapon", "armour", "fighter"]


class Stat(NamedTuple):
    value: Value
    source: Source
    unrounded: float | None = None
    near_edge: bool = False


StatSpecs = Mapping[str, Mapping[EntryType, Mapping[str, Spec]]]  # by system, entry type, stat
