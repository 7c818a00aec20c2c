"""What runs out and comes back: a fighter's resources, and the statuses that are put on them."""

from typing import Any, NamedTuple

from shootout.compiler.primitives import Mistake, current
from shootout.errors import InputError, unknown

SHORT_REST, LONG_REST = 3600, 8 * 3600  # seconds
RETURNS = "turn", "round", "fight", "short rest", "long rest", "never"
TURNS = "my next turn", "end of my next turn", "source's next turn", "end of source's next turn"
ENDINGS = *TURNS, "end of round", "end of fight", "short rest", "long rest"
MAX_ROUNDS = 10**6


class Uses:
    """A stat of `Fighter` that is spent in play. Rules read and set how many are left.

    Args:
        number: How many a fighter has, unless their row of the sheet says.
        back: When all come back: "turn" (as the fighter's own begins), "round", "fight",
            "short rest", "long rest" or "never".

    Example:
        >>> class Fighter:
        ...     slots = Uses(0, back="long rest")
    """

    def __init__(self, number: int = 1, back: str = "long rest") -> None:
        if back not in RETURNS:
            raise unknown("time for uses to come back", back, RETURNS)
        self.number, self.back = number, back

    def fields(self, name: str) -> dict[str, Any]:
        """Those that it adds to a fighter's state."""
        return {f"{name}_spent": int}

    def properties(self, name: str) -> dict[str, property]:
        spent = f"{name}_spent"

        def left(me: Any) -> Any:
            return getattr(me._traits, name) - getattr(me, spent)

        def leave(me: Any, number: int) -> None:
            if number < 0:
                raise Mistake("there are none left to spend. Test first that there are some.")
            setattr(me, spent, getattr(me._traits, name) - number)

        return {name: property(left, leave)}


class Status:
    """A field of `State` that ends by itself. Rules set it to True, to False, or to a number of
    rounds. Whoever is acting is then its source, whom `NAME_by` gives.

    Args:
        rounds: How long it lasts, counted as its source's turns begin.
        until: Or else "my next turn", "end of my next turn", "source's next turn", "end of
            source's next turn", "end of round", "end of fight", "short rest" or "long rest".
        ends_with: "source", for it to end when they fall. Or the name of another field, such as
            "concentrating", for it to end also when that is no longer true of them.

    Example:
        >>> class State:
        ...     blessed = Status(rounds=10, ends_with="source")
    """

    def __init__(self, rounds: int = 0, until: str = "", ends_with: str = "") -> None:
        if rounds and until:
            raise InputError("a status lasts for some rounds, or until something. Give only one.")
        if type(rounds) is not int or not 0 <= rounds <= MAX_ROUNDS:
            raise InputError(f"a status lasts for a whole number of rounds, up to {MAX_ROUNDS:,}.")
        if until and until not in ENDINGS:
            raise unknown("end for a status", until, ENDINGS)
        self.rounds, self.until, self.ends_with = rounds, until, ends_with

    def fields(self, name: str) -> dict[str, Any]:
        return {f"{name}_for": int, f"_{name}_by": int}

    def timing(self, name: str) -> "Timing":
        return Timing(f"{name}_for", f"_{name}_by", self.until or TURNS[2], self.ends_with)

    def properties(self, name: str) -> dict[str, property]:
        timing, usual = self.timing(name), self.rounds or (1 if self.until else 0)

        def holds(me: Any) -> bool:
            return bool(getattr(me, timing.left) != 0 and is_upheld(me, timing))

        def set_to(me: Any, value: Any) -> None:
            left = (usual or ENDLESS) * value if isinstance(value, bool) else max(value, 0)
            if timing.until == "end of my next turn":  # and not of this one
                left += left > 0 and current().turn_of == me._who + 1
            if timing.until == "end of source's next turn":
                left += left > 0 and current().turn_of == current().actor + 1
            setattr(me, timing.left, left)
            setattr(me, timing.source, current().actor if left else 0)

        def source(me: Any) -> Any:
            return current().fighters[getattr(me, timing.source)].state if holds(me) else None

        return {name: property(holds, set_to), f"{name}_by": property(source)}


ENDLESS = -1  # turns left, of a status that lasts for the whole fight


class Timing(NamedTuple):
    """Of a status."""

    left: str  # the field that counts it down
    source: str  # the field that says who caused it
    until: str  # the moment at which it is counted down
    ends_with: str


def upholding(name: str, statuses: list[Timing]) -> property:
    """A field that some statuses end with. They stay ended, however soon it is set again."""
    hidden, ending = f"_{name}", tuple(statuses)

    def value(me: Any) -> Any:
        return getattr(me, hidden)

    def set_to(me: Any, new: Any) -> None:
        if getattr(me, hidden) and not new:
            for who in range(current().size):
                bearer = current().fighters[who].state
                for status in ending:
                    if getattr(bearer, status.source) == me._who:
                        setattr(bearer, status.left, 0)
        setattr(me, hidden, new)

    return property(value, set_to)


def is_upheld(me: Any, timing: Timing) -> bool:
    """Has its source kept it up?"""
    if not timing.ends_with:
        return True
    source = current().fighters[getattr(me, timing.source)].state
    if source.down or source.dead:
        return False
    return timing.ends_with == "source" or bool(getattr(source, timing.ends_with))
