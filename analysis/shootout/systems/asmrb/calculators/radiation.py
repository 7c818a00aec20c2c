"""Shielding, the dose, and what it does to BODY for good (§17.4)."""

from typing import NamedTuple

from shootout.game.sheet import nearest
from shootout.systems.arguments import (
    MANY,
    amount,
    instance,
    whole,
)
from shootout.systems.asmrb.calculators.ballistics import highest_effect

__all__ = ["Rays", "dose_dc", "reduced_stat", "shielding"]

HUMAN_MAXIMUM = 20


class Rays(NamedTuple):
    hard: int
    medium: int
    soft: int


def shielding(kg_m2: float) -> Rays:
    """DC stopped by a shelter that nearly encloses the target."""
    kg_m2 = amount("kg_m2", kg_m2)
    return Rays(nearest(kg_m2 / 300), nearest(kg_m2 / 200), nearest(kg_m2 / 100))


def dose_dc(rays: Rays, kg_m2: float = 0) -> int:
    """Only the strongest kind that is left counts."""
    classes = (whole("rays", dc, -MANY) for dc in instance("rays", rays, Rays))
    return highest_effect(dc - off for dc, off in zip(classes, shielding(kg_m2), strict=True))


def reduced_stat(stat: int, loss: int, maximum: int = HUMAN_MAXIMUM) -> int:
    """A characteristic once its maximum has fallen: points above a maximum buy half as much."""
    stat = whole("stat", stat, 1)
    return stat - stat_drop(stat, whole("loss", loss), whole("maximum", maximum, 1))


def stat_drop(stat: int, loss: int, maximum: int) -> int:
    """Half of what lay between the old maximum and the new. Halves favour the character."""
    return max(min(stat, maximum) - (maximum - loss), 0) // 2
