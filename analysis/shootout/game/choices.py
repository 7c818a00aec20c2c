"""What rules ask of a player, as `roll` asks the dice."""

from collections.abc import Iterable
from typing import Any, TypeVar

from shootout.compiler.primitives import current
from shootout.dice.rolls import AT_RANDOM

T = TypeVar("T")


def may(who: Any, name: str, lean: float = 0) -> bool:
    """Does a fighter's player do this? Plain play says no.

    Args:
        who: The fighter whose choice it is.
        name: What `tactics` and `explain` call the choice.
        lean: Where learning starts, from -5 for hardly ever to 5 for nearly always.

    Example:
        >>> drinks = me.drunk < me.potions and may(me, "drink")  # doctest: +SKIP
    """
    return bool(current(AT_RANDOM).choose(who, name, ("no", "yes"), lean) == "yes")


def choose(who: Any, name: str, options: Iterable[T]) -> T:
    """The option that a fighter's player takes. Plain play takes the first.

    Args:
        who: The fighter whose choice it is.
        name: What `tactics` and `explain` call the choice.
        options: Words, numbers, weapons or fighters.

    Example:
        >>> blow = choose(me, "blow", ["strike", "smash"])  # doctest: +SKIP
    """
    return current(AT_RANDOM).choose(who, name, options)  # type: ignore[no-any-return]


def choose_together(
    one: Any, other: Any, name: str, options: Iterable[T], theirs: Iterable[T] | None = None
) -> tuple[T, T]:
    """What two fighters' players take, when neither sees the other's choice.

    Args:
        one: A fighter.
        other: Their opponent.
        name: What `tactics` and `explain` call the choice.
        options: Words, numbers, weapons or fighters.
        theirs: The opponent's options, if they are not the same.

    Example:
        >>> mine, theirs = choose_together(me, foe, "move", MOVES)  # doctest: +SKIP
    """
    facing = options if theirs is None else theirs
    return current(AT_RANDOM).choose_together(one, other, name, options, facing)  # type: ignore[no-any-return]
