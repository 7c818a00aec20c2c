"""Sanity checks, and what failing them costs."""

from collections import defaultdict
from dataclasses import replace

from shootout.dice.exact import Odds
from shootout.dice.loose import every_way
from shootout.dice.rolls import Roll, under
from shootout.systems.arguments import instance, truth, whole, word
from shootout.systems.leadchrome.calculators.characters import Character
from shootout.systems.leadchrome.calculators.checks import MOST_MODIFIER

__all__ = ["sanity_check_chance", "sanity_loss", "shaken"]

SANITY = Roll("Sanity check", "d20")
MOST_SANITY = 20


def sanity_check_chance(sanity: int, modifier: int = 0) -> float:
    """The chance of passing: a D20 at or under the modified Sanity."""
    number = whole("sanity", sanity, 0, MOST_SANITY)
    number += whole("modifier", modifier, -MOST_MODIFIER, MOST_MODIFIER)
    return every_way(lambda: under(SANITY, number)).get(True, 0.0)


def sanity_loss(sanity: int, checks: int = 1, modifier: int = 0, *, twice: bool = False) -> Odds:
    """The Sanity lost to so many horrors or implants. Each failure makes the next check harder.

    A failure costs a point of Sanity and one of Geniality or Nerve, whose sum Sanity is. We read
    that as one loss, and stop at 0. With `twice`, the second point lowers Sanity again.
    """
    start, cost = whole("sanity", sanity, 0, MOST_SANITY), 1 + truth("twice", twice)
    passes = [sanity_check_chance(left, modifier) for left in range(start + 1)]
    by_left = {start: 1.0}
    for _ in range(whole("checks", checks, 0, 1000)):
        after: dict[int, float] = defaultdict(float)
        for left, chance in by_left.items():
            after[left] += chance * passes[left]
            after[max(left - cost, 0)] += chance * (1 - passes[left])
        by_left = after
    return Odds.of({start - left: chance for left, chance in by_left.items()})


def shaken(character: Character, failures: int, gives_up: str = "higher") -> Character:
    """The character after so many failed checks.

    The book does not say who picks the stat. `gives_up` is "geniality" or "nerve" while that
    lasts, or whichever is "higher" (ours; Geniality in a tie).
    """
    character = instance("character", character, Character)
    gives_up = word("gives_up", gives_up, ("higher", "geniality", "nerve"))
    stats = {"geniality": character.geniality, "nerve": character.nerve}
    for _ in range(whole("failures", failures, 0, character.sanity)):
        stats[gives_up if stats.get(gives_up) else max(stats, key=stats.__getitem__)] -= 1
    return replace(character, **stats)
