"""All that a house rule may change: a system's switches, constants, dice and tables."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any, Literal, NamedTuple, TypeVar

from shootout.catalogue.stats import Spec, Value
from shootout.dice.rolls import Pool, Roll
from shootout.game.table_forms import ByName, ByNumber
from shootout.game.tables import Bands

T = TypeVar("T")
V = TypeVar("V", bound=Value)
Basis = Literal["book", "ruling", "house"]


class Switch(NamedTuple):
    name: str
    value: Value
    spec: Spec
    basis: Basis


@dataclass(frozen=True, eq=False)
class Switches:
    """The base of a game's class Rules. It also holds the dice that a variant gives a Roll."""

    dice: Mapping[str, Pool] = field(default_factory=dict)  # a variant's, by the roll's name
    bonuses: Mapping[str, int] = field(default_factory=dict, kw_only=True)  # likewise

    def pool(self, what: Roll) -> Pool:
        return self.dice.get(what.name, what.pool)

    def bonus(self, what: Roll) -> int:
        return self.bonuses.get(what.name, what.bonus or 0)

    def switches(self) -> Iterator[Switch]:
        for each in fields(self):
            if "spec" in each.metadata:
                value = getattr(self, each.name)
                yield Switch(each.name, value, each.metadata["spec"], each.metadata["basis"])

    def forms(self) -> dict[str, ByNumber | ByName]:
        """Of the tables, by name."""
        return {
            each.name: each.metadata["form"] for each in fields(self) if "form" in each.metadata
        }


def book(default: V, about: str, *choices: Any) -> V:
    """A rule or constant as the book prints it. `choices` are other words, or least and most."""
    return _switch("book", default, about, choices)


def ruling(default: V, reason: str, *choices: Any) -> V:
    """Our reading of a doubtful passage."""
    return _switch("ruling", default, reason, choices)


def house(default: V, reason: str, *choices: Any) -> V:
    """A rule of ours, where the book has none."""
    return _switch("house", default, reason, choices)


def stated_switch(default: Value | None, spec: Spec) -> Any:
    """One that is declared as a stat is, in a game's class Rules or Situation."""
    return field(default=default, metadata={"spec": spec, "basis": "book"})


def by_roll(roll: str, about: str, entries: Sequence[str], *rows: tuple[int, str]) -> Bands[str]:
    """A table that is rolled on. Each row is its first total and its entry."""
    form = ByNumber(about, Spec(about, str, words=tuple(entries)), roll=roll)
    return field(default=rows, metadata={"form": form})


def by_number(entry: Spec, most: int, *rows: tuple[int, T]) -> Bands[T]:
    """A table by a number such as damage. No row of a variant's may begin past `most`."""
    return field(default=rows, metadata={"form": ByNumber(entry.about, entry, rows[0][0], most)})


def by_name(about: str, rows: tuple[T, ...], **columns: Spec) -> tuple[T, ...]:
    """A table of NamedTuples that have a `name`, and the columns that may change."""
    return field(default=rows, metadata={"form": ByName(about, columns)})


def growing(about: str, rows: tuple[T, ...], room: int, **columns: Spec) -> tuple[T, ...]:
    """A table by name to which a variant may add rows, up to `room` in all."""
    return field(default=rows, metadata={"form": ByName(about, columns, room=room)})


def _switch(basis: Basis, default: V, reason: str, choices: tuple[Any, ...]) -> V:
    if isinstance(default, str):
        spec = Spec(reason, str, words=(default, *choices))
    else:
        spec = Spec(reason, type(default), *choices)
    return field(default=default, metadata={"spec": spec, "basis": basis})
