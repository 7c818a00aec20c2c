"""Layered armour (§13.2)."""

from collections.abc import Iterable
from math import ceil, floor, log2
from typing import NamedTuple

from shootout.game.sheet import nearest
from shootout.systems.arguments import (
    instance,
    listed,
    whole,
)

__all__ = ["Layer", "aggregate"]

DEF_A_DOUBLING = 3.5


class Layer(NamedTuple):
    defence: int
    speed_class: int


def aggregate(layers: Iterable[Layer]) -> Layer:
    """Each doubling of thickness adds 3.5 DEF. Speed Class averages, toward the best material."""
    thickness: dict[int, float] = {}  # by Speed Class
    for layer in listed("layers", layers):
        defence = whole("defence", instance("layers", layer, Layer).defence, 0, 1000)
        speed_class = whole("speed_class", layer.speed_class, 0, 4)
        if defence > 0:
            thickness[speed_class] = thickness.get(speed_class, 0) + 2 ** (defence / DEF_A_DOUBLING)
    if not thickness:
        return Layer(0, 0)
    total = sum(thickness.values())
    mean = round(sum(speed_class * part for speed_class, part in thickness.items()) / total, 9)
    best = max(thickness, key=thickness.__getitem__)
    defence = nearest(round(DEF_A_DOUBLING * log2(total), 9))
    return Layer(defence, floor(mean) if best <= mean else ceil(mean))
