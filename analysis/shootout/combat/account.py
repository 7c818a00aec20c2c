"""The outline of what `explain` prints: fights, rounds and turns, and the lines under each."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from shootout.catalogue import Armour, Fighter, Weapon


class Participant(NamedTuple):
    name: str
    fighter: Fighter
    weapons: Sequence[Weapon | None] = ()  # by slot
    armour: Sequence[Armour] = ()


@dataclass
class Line:
    text: str
    under: list["Line"] = field(default_factory=list)
    is_news: bool = True  # even with nothing under it

    def indented(self, depth: int = 0) -> Iterator[str]:
        under = [text for line in self.under for text in line.indented(depth + 1)]
        if self.is_news or under:
            yield "  " * depth + self.text
            yield from under


class Account:
    def __init__(self) -> None:
        self._lines: list[Line] = []
        self.open = [Line("")]  # a heading, and then each line under it that is not yet finished
        self._order: Line | None = None
        self._ranked = 0  # fighters, under this heading

    @property
    def latest(self) -> list[Line]:
        """Those that the next line will follow."""
        return self.open[-1].under

    def add(self, text: str) -> Line:
        self.latest.append(line := Line(text))
        return line

    def head(self, text: str, is_news: bool = True) -> None:
        self.open = [Line(text, [], is_news)]
        self._lines += self.open

    def look_away(self) -> None:
        """Until the next heading."""
        self.open = [Line("")]

    def rank(self, name: str, rank: float) -> None:
        """All that has been rolled since the last was for this fighter's initiative."""
        lines = self.open[0].under
        working, line = lines[self._ranked :], Line(f"{name} gets {rank:g}", is_news=False)
        while len(working) == 1 and working[0].under:
            working = working[0].under
        if len(working) == 1:
            line = Line(f"{line.text}, from {working.pop().text}")
        line.under, lines[self._ranked :] = working, [line]
        self._ranked += 1

    def order(self, names: Sequence[str]) -> None:
        """One that took no dice is told only when it changes."""
        heading, order = self.open[0], Line(f": {', '.join(names)}")
        heading.text, self._ranked = heading.text + order.text, 0
        heading.is_news, self._order = order != self._order, order

    def text(self) -> list[str]:
        return [text for line in self._lines for text in line.indented()]
