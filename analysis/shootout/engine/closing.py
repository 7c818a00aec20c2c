"""A duel's cells at each range, as a fighter with a melee weapon closes in."""

from collections.abc import Container, Sequence
from functools import lru_cache
from itertools import groupby

from shootout.catalogue.scenario import Scenario
from shootout.dice.loose import every_way
from shootout.dice.rolls import Pool
from shootout.engine.job import MOST_CELLS, ROLL_TO_HIT, Terms, rolls_of
from shootout.engine.linking import hook_swaps
from shootout.engine.states import attacks_a_magazine
from shootout.engine.translating import Translated, Translator
from shootout.errors import InputError, NotCovered
from shootout.systems import hooks
from shootout.systems.system import System

CLOSING = "closing to melee"
REACH_M = 2.0
NEXT_TO_NO_CHANCE = 0.05


def at_each_range(
    translator: Translator,
    pairs: Sequence[Scenario],
    foes: Sequence[int],
    opposed: Container[int],
    max_beats: int,
) -> list[Translated]:
    """A cell for each pair at the starting range, and then the nearer ones that those lead to.
    `foes` gives the pair in which each one's target attacks, and `opposed` the pairs that meet."""
    blades = {i: _at(translator, p) for i, p in enumerate(pairs) if p.weapon.kind == "melee"}
    closing = blades and pairs[0].scene.range_m > REACH_M
    first: list[Translated] = []
    nearer: list[Translated] = []
    for index, pair in enumerate(pairs):
        foe = blades.get(foes[index])
        if index in blades or not closing:
            first.append(blades.get(index) or _at(translator, pair))
        elif index not in opposed:  # it only tells of the fighter, who may be out of range
            first.append(_at(translator, pair, REACH_M))
        elif foe is None:
            first.append(_at(translator, pair))
        else:
            steps = _steps(translator, pair, foe.terms, max_beats)
            start, *rest = _linked(steps, foe.terms.stride, len(pairs) + len(nearer))
            first, nearer = [*first, start], [*nearer, *rest]
    if len(first) + len(nearer) > MOST_CELLS:
        raise InputError(
            f"This duel has over {MOST_CELLS:,} match-ups, counting each range at which a closing "
            "fighter is shot at. Make more of the fighters alike, or shorten the range."
        )
    return first + nearer


def _at(translator: Translator, pair: Scenario, range_m: float | None = None) -> Translated:
    if range_m is not None:
        pair = pair._replace(scene=pair.scene._replace(range_m=range_m))
    return translator.translate(pair, timed=True, in_duel=True)


def _steps(translator: Translator, pair: Scenario, foe: Terms, max_beats: int) -> list[Translated]:
    """The shooter's cell after each of the foe's actions. Fire is held while it has next to no
    chance, and while over half the magazine would be gone before the foe arrives."""
    whole, last = pair.scene.range_m, min(foe.approach, max_beats)
    steps: list[Translated] = []
    for step in range(last, -1, -1):
        # Counted back from the first blow, or a longer run could end in a worse last shot.
        left_m = REACH_M + (foe.approach - step) * foe.stride / 100
        try:
            now = _at(translator, pair, whole if step == 0 < foe.approach else min(left_m, whole))
        except NotCovered:
            if not steps:
                raise
            now = steps[-1]._replace(terms=steps[-1].terms._replace(holds_fire=True))
        terms = now.terms
        actions = (foe.approach - step) * terms.beats.bit_count() // foe.beats.bit_count()
        runs_dry = 0 < attacks_a_magazine(terms) <= 2 * actions * max(terms.sustained, 1)
        hopeless = _chance(translator.system, now.cell, terms) < NEXT_TO_NO_CHANCE
        if steps and (runs_dry or hopeless):
            now = now._replace(terms=terms._replace(holds_fire=True))
        steps.append(now)
        if len(steps) > 1 and hopeless:  # and so it is from further off
            steps += [now] * step
            break
    return [each._replace(house_rules=(*each.house_rules, CLOSING)) for each in steps[::-1]]


def _linked(steps: Sequence[Translated], stride: int, place: int) -> list[Translated]:
    """Each run of like steps once, naming the next, where the second will be at `place`."""
    runs = [(each, len([*alike])) for each, alike in groupby(steps)]
    linked, taken = [], 0
    for nearer, (each, length) in enumerate(runs[:-1], place):
        taken += length
        terms = each.terms._replace(nearer=nearer, nearer_from=taken * stride)
        linked.append(each._replace(terms=terms))
    return [*linked, runs[-1][0]]


@lru_cache(maxsize=4096)
def _chance(system: System, cell: object, terms: Terms) -> float:
    """That a fresh shooter hits a fresh target."""
    if terms.chance != ROLL_TO_HIT:
        return 1.0
    hits, fresh = hook_swaps(system)[hooks.hits], system.condition
    pools = dict(zip(rolls_of(system), map(Pool, terms.numbers, terms.sides), strict=True))
    return every_way(lambda dice: hits(cell, fresh(), fresh(), dice) > 0, pools).get(True, 0.0)
