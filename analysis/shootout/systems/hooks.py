"""The rules that a system supplies, as the engine calls them, and the defaults of optional ones.

`cell` is one shooter's attack on one target. Where a rule takes only `me`, the cell is one whose
target is `me`. Rules are plain Python over numbers, records and dice, so that they compile.
"""

from typing import Any

from shootout.dice.rolls import Dice
from shootout.systems.records import Condition, Wound

NO_CARE, FIRST_AID, MEDIC = range(3)


def hits(cell: Any, me: Condition, foe: Condition, dice: Dice) -> int:
    """Make the attack roll: how many projectiles strike?"""
    raise NotImplementedError


def wound(cell: Any, foe: Condition, dice: Dice, out: Wound) -> None:
    """What one projectile does."""
    raise NotImplementedError


def suffer(cell: Any, foe: Condition, wound: Wound) -> None:
    """How the wound changes its victim."""
    raise NotImplementedError


def measure(cell: Any, foe: Condition, out: list[int]) -> None:
    """Write the system's own measures of one attack, before any bleeding."""


def bleed(cell: Any, me: Condition, dice: Dice) -> None:
    """A round of bleeding. In time it must kill, or clear `bleeding`."""
    me.bleeding = False


def ready(cell: Any, me: Condition, dice: Dice) -> bool:
    """My action has come: am I free to use it? It is asked of the unconscious too."""
    if me.stunned:
        me.stunned = False
        return False
    return not me.down


def tick(cell: Any, me: Condition, dice: Dice) -> None:
    """The end of a round, after any bleeding."""


def recoil(cell: Any, me: Condition, dice: Dice) -> None:
    """What my own attack does to me, in a duel. I am the cell's shooter as well as its target."""


def initiative(cell: Any, me: Condition, dice: Dice) -> int:
    """The highest acts first. Lots break ties."""
    return 0


def holds(cell: Any, me: Condition, dice: Dice) -> bool:
    """A morale check."""
    return True


def gait(cell: Any, me: Condition) -> int:
    """How fast I can close in on a foe, in per cent of my speed when unhurt."""
    return 100


def hands(cell: Any, me: Condition) -> int:
    """How many of mine can work a weapon."""
    return 2


def treat(cell: Any, me: Condition, dice: Dice, care: int) -> None:
    """A round of first aid, or of a medic's care, for a fighter who is bleeding."""


def days_to_heal(cell: Any, me: Condition) -> int:
    """How long a survivor takes to heal, or -1 where the book does not say."""
    return -1


def rest(cell: Any, me: Condition, seconds: int) -> None:
    """What a rest between two fights mends, beyond what its rounds have."""


REQUIRED = hits, wound, suffer
OPTIONAL = (
    *(measure, bleed, ready, tick, recoil, initiative, holds, gait, hands),
    *(treat, days_to_heal, rest),
)
