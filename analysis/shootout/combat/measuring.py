"""The measures that a game's own state gives, for each fighter."""

from collections.abc import Container, Iterator

from shootout.combat.arena import Arena
from shootout.compiler.primitives import whole
from shootout.game.preparing import Measure
from shootout.game.system import System

OURS = "attacks", "rounds", "beats", "end", "days"  # measures of studies with a passive target


def own_measures(system: System, whose: str, taken: Container[str] = ()) -> Iterator[Measure]:
    """A game that has its own `measure` gives those only of one attack's target. A field whose
    name is `taken` by one of the study's measures gets another."""
    for each in system.measures if system.hooks.tallied else ():
        name = f"{each.name}_state" if each.name in taken else each.name
        yield each._replace(
            name=f"{whose}_{name}" if whose else f"target_{name}" if name in OURS else name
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
