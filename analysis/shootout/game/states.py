"""What changes in play: a fighter's state, and a wound."""

from typing import Any, ClassVar, TypeVar

from shootout.compiler.records import Record, fields_of

FOREVER = 10**8  # rounds
FLAGS = "harmed", "stunned", "down", "dead", "disabled", "bleeding"

Traits = TypeVar("Traits")


class FighterState(Record):
    """A fighter, as rules see them. A game's class State adds its own fields, which start at zero.
    Any other name is one of the fighter's stats."""

    _noun: ClassVar[str] = "a fighter"
    _read_only: ClassVar[tuple[str, ...]] = "_traits", "_who"

    harmed: bool
    stunned: bool  # will lose at least the next action
    down: bool
    dead: bool
    disabled: bool  # a body part is useless
    bleeding: bool  # `bleed` runs every round while this holds
    out_for: int  # rounds until no longer `down`; 0 where the game's own rules wake the fighter
    _traits: Traits = None  # type: ignore[valid-type]
    _who: int

    @classmethod
    def with_traits(cls, traits: Any) -> Any:
        """For playing a rule by itself, outside any fight."""
        made = cls()
        made._traits = traits
        return made

    def __getattr__(self, name: str) -> Any:
        return getattr(self._traits, name)

    def __setattr__(self, name: str, value: Any) -> None:
        """In plain Python, as when compiled, a field keeps its type."""
        kind = fields_of(self)[name].kind if name in vars(self) else None
        object.__setattr__(self, name, kind(value) if kind in (int, bool) else value)


class WoundState(Record):
    """What one projectile did. It is cleared before an attack, not between its projectiles."""

    _read_only: ClassVar[tuple[str, ...]] = ("earlier",)

    earlier: int  # projectiles of this attack that have already struck
