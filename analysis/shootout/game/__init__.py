"""A game of your own, in one small file. The guide is docs/your-game.md.

The rules are not run as Python. They are read into instructions, which reach the engine as data, as
a variant's tables do. So one set of kernels serves every game, and an edit compiles nothing.

stats         what a game's classes declare
instructions  what its functions become, and how that is put together
expressions   reads an expression into instructions
tables        reads tables, and the loops through them
calls         reads calls
statements    reads statements, and whole functions
machine       carries instructions out
turns         puts a game's turn in the place of the engine's attack
trying        makes a few attacks, to choose how they are best worked out
building      makes a System of all that
loading       from a file or a notebook to that System
"""

from random import Random
from typing import TYPE_CHECKING, Any, NewType

from shootout.dice.exact import odds
from shootout.dice.notation import parse

if TYPE_CHECKING:
    from shootout.systems.system import System

__all__ = ["Dice", "define", "roll"]

Dice = NewType("Dice", str)
_random = Random()


def roll(dice: str, times: int = 1) -> int:
    """The sum of so many throws of some dice, in the notation of `shootout dice`.

    In a game's rules, the engine supplies the dice. Called on its own, it rolls at random.

    Args:
        dice: Such as "d20", "2d6+1" or a stat that holds dice.
        times: How many throws to add up. A pool of changing size is `roll("d6>=5", times=n)`.

    Example:
        >>> 3 <= roll("d6", times=3) <= 18
        True
    """
    chances = odds(parse(dice)).by_total
    return sum(_random.choices([*chances], [*chances.values()], k=max(times, 0)))


def define(name: str, namespace: dict[str, Any]) -> "System":
    """The game that a notebook's cells state. Give it as a `system`.

    Args:
        name: What results and options call the game.
        namespace: Where its classes and functions are: `globals()`.

    Example:
        >>> tunnels = define("tunnels", globals())  # doctest: +SKIP
    """
    from shootout.game.loading import defined

    return defined(name, namespace)
