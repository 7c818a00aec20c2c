"""Rulings as named switches."""

from collections.abc import Iterator
from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple, TypeVar

from shootout.catalogue.stats import Spec, Value

V = TypeVar("V", bound=Value)


class Switch(NamedTuple):
    name: str
    value: Value
    spec: Spec
    basis: (
        str  # "ruling": our reading of a doubtful passage; "house": ours, where the book is silent
    )


@dataclass(frozen=True, eq=False)
class Switches:
    """A system subclasses this with its rulings, house rules and tables."""

    def switches(self) -> Iterator[Switch]:
        for each in fields(self):
            if "spec" in each.metadata:
                value = getattr(self, each.name)
                yield Switch(each.name, value, each.metadata["spec"], each.metadata["basis"])


def ruling(default: V, reason: str, *choices: Any) -> V:
    """A reading of the book. `choices` are its other words, or a number's least and most."""
    return _switch("ruling", default, reason, choices)


def house(default: V, reason: str, *choices: Any) -> V:
    """A rule of ours, where the book has none."""
    return _switch("house", default, reason, choices)


def _switch(basis: str, default: V, reason: str, choices: tuple[Any, ...]) -> V:
    if isinstance(default, str):
        spec = Spec(reason, str, words=(default, *choices))
    else:
        spec = Spec(reason, type(default), *choices)
    return field(default=default, metadata={"spec": spec, "basis": basis})
