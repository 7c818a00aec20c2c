"""One entry's stats in one system, each with its source."""

from collections.abc import Callable
from math import floor
from typing import Any, Generic, TypeVar

from shootout.catalogue.entries import Entry
from shootout.catalogue.stats import Source, Stat, Value
from shootout.errors import MISSING_STAT, NotCovered

E = TypeVar("E", bound=Entry, covariant=True)

EDGE = 0.1  # a formula this close to rounding the other way is flagged
PRECEDENCE: dict[str, tuple[Source, ...]] = {
    "published": ("user", "published", "formula", "house", "default"),
    "formula": ("user", "formula", "published", "house", "default"),
}


def nearest(number: float) -> int:
    """The nearest whole number. Halves go up."""
    return floor(number + 0.5)


class Sheet(Generic[E]):
    """One entry's stats in one game. Of two values for a stat, the better source stays."""

    def __init__(self, entry: E, system: str, prefer: str = "published") -> None:
        self.entry, self.prefer = entry, prefer
        self.stats = dict(entry.given(system))
        self._rank = PRECEDENCE[prefer].index

    def formula(
        self,
        name: str,
        raw: float,
        rounded: Callable[[float], float] = nearest,
        source: Source = "formula",
    ) -> None:
        near_edge = rounded(raw - EDGE) != rounded(raw + EDGE)
        self.offer(name, Stat(rounded(raw), source, raw, near_edge))

    def figured(self, **values: Value) -> None:
        """Stats that the book derives from others, with no rounding worth showing."""
        for name, value in values.items():
            self.offer(name, Stat(value, "formula"))

    def house(self, **values: Value) -> None:
        for name, value in values.items():
            self.offer(name, Stat(value, "house"))

    def offer(self, name: str, stat: Stat) -> None:
        if name not in self or self._rank(stat.source) < self._rank(self.stats[name].source):
            self.stats[name] = stat

    def get(self, name: str, usual: Value) -> Any:
        """A stat that few entries have."""
        return self.stats[name].value if name in self.stats else usual

    def __contains__(self, name: str) -> bool:
        return name in self.stats

    def __getitem__(self, name: str) -> Any:
        try:
            return self.stats[name].value
        except KeyError:
            raise NotCovered(MISSING_STAT(stat=name, entry=self.entry.name)) from None
