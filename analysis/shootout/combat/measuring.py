"""The measures that a game's own state gives, for each fighter."""

from collections.abc import Iterator

from shootout.combat.arena import Arena
from shootout.compiler.primitives import whole
from shootout.game.preparing import Measure
from shootout.game.system import System

OURS = "attacks", "rounds", "beats", "end", "days"  # measures of studies with a passive target


def own_measures(system: System, whose: str) -> Iterator[Measure]:
    """A game that has its own `measure` gives those only of one attack's target."""
    for each in system.measures if system.hooks.tallied else ():
        yield each._replace(
            name=f"{whose}_{each.name}"
            if whose
            else f"target_{each.name}"
            if each.name in OURS
            else each.name
        )


def note_state(arena: Arena, who: int, first: int) -> None:
    """Puts them in the row, from this column on."""
    for column, name in enumerate(arena.rules.tallied):
        arena.row[first + column] = whole(getattr(arena.fighters[who].state, name))


def shooters_measures(system: System) -> Iterator[Measure]:
    """Against a passive target, whose own have their bare names."""
    own = {f"shooter_{name}" for name in system.hooks.shooters_own}
    return (each for each in own_measures(system, "shooter") if each.name in own)


def note_shooter(arena: Arena, first: int) -> None:
    for column, name in enumerate(arena.rules.shooters_own):
        arena.row[first + column] = whole(getattr(arena.fighters[0].state, name))
