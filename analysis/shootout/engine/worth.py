"""How good an attack looks to the fighter who would make it. This guides choices of weapon and
target, and is never reported."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from shootout.catalogue.scenario import Scenario, Scene
from shootout.dice.loose import Practice, every_way
from shootout.dice.rolls import Pool, Roll
from shootout.engine.job import CERTAIN, ROLL_TO_HIT, Terms, rolls_of
from shootout.engine.linking import hook_swaps
from shootout.engine.translating import Translator
from shootout.systems import hooks
from shootout.systems.system import System

WOUNDS_TRIED, ROUNDS_OUT = 400, 2


def worth(translator: Translator, pair: Scenario, cell: object, terms: Terms) -> int:
    """In CERTAIN, the share of a foe that one action drops."""
    drops = drops_a_hit(translator, pair)
    hits = _hits(translator.system, cell, terms)
    an_attack = sum(chance * (1 - (1 - drops) ** struck) for struck, chance in hits.items())
    return round(CERTAIN * min(an_attack * terms.volleys * max(terms.sustained, 1), 1))


def chance_to_hit(system: System, cell: object, terms: Terms) -> float:
    """That a fresh shooter hits a fresh target."""
    return 1 - _hits(system, cell, terms).get(0, 0.0) if terms.chance == ROLL_TO_HIT else 1.0


def drops_a_hit(
    translator: Translator, pair: Scenario, bloody: bool = False, alone: bool = False
) -> float:
    """With the attack roll left out, few cells differ. If `bloody`, bleeding or death counts. If
    `alone`, no more such hits follow, so a wound that drops nobody is worth nothing."""
    scene = Scene(range_m=pair.scene.range_m, location=pair.scene.location, given_hit=True)
    if translator.system.game:  # a game's one rule both hits and wounds
        scene = pair.scene
    cell, terms, _ = translator.translate(pair._replace(scene=scene))
    return _drops(translator.system, cell, terms, bloody, alone)


@lru_cache(maxsize=4096)
def _hits(system: System, cell: object, terms: Terms) -> dict[int, float]:
    if terms.chance != ROLL_TO_HIT:
        return {terms.pattern: terms.chance / CERTAIN}
    hits, fresh = hook_swaps(system)[hooks.hits], system.condition
    return every_way(lambda dice: max(hits(cell, fresh(), fresh(), dice), 0), _pools(system, terms))


@lru_cache(maxsize=4096)
def _drops(system: System, cell: object, terms: Terms, bloody: bool, alone: bool) -> float:
    """Foe after foe is hit until they drop, so that wounds that only add up count too. A knockout
    that is over in a moment does not count."""
    rules: dict[Any, Callable[..., Any]] = {each: each for each in hooks.OPTIONAL}
    rules |= hook_swaps(system)
    dice, foe, dropped = Practice(_pools(system, terms)), system.condition(), 0
    for _ in range(WOUNDS_TRIED):
        wound = system.wound()
        rules[hooks.wound](cell, foe, dice, wound)
        rules[hooks.suffer](cell, foe, wound)
        for rule in (hooks.ready, hooks.tick) * ROUNDS_OUT if foe.down and not foe.dead else ():
            rules[rule](cell, foe, dice)
        if foe.dead or (foe.bleeding if bloody else foe.down):
            foe, dropped = system.condition(), dropped + 1
        elif alone:
            foe = system.condition()
    return (dropped + foe.harmed / 2) / WOUNDS_TRIED


def _pools(system: System, terms: Terms) -> dict[Roll, Pool]:
    return dict(zip(rolls_of(system), map(Pool, terms.numbers, terms.sides), strict=True))
