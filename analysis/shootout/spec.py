"""The values that a stat, a switch or an option may take."""

from dataclasses import dataclass, field

Value = bool | int | float | str
Holder = type  # set, list or dict


@dataclass(frozen=True)
class Spec:
    """The values that a stat or a switch may take."""

    about: str
    type: "type[Value]" = int
    least: float = 0
    most: float = 1000
    words: tuple[str, ...] = ()  # all the choices of a `str`; for a number, words it may also be
    is_dice: bool = False
    holds: "tuple[Holder, Spec] | None" = None  # several such items, written as text
    heads_column: bool = False  # its bare name in a sheet's header means it, before any field
    headers: tuple[str, ...] = field(default=(), repr=False)  # others that mean it
