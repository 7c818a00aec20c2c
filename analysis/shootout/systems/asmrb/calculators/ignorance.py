"""Damage Ignorance (§14)."""

from math import log2

from shootout.systems.arguments import (
    amount,
    positive,
    whole,
)

__all__ = ["damage_ignorance", "effect_needed", "radiation_dice"]


def damage_ignorance(mass_kg: float) -> float:
    """Unrounded, and negative under 100 kg."""
    return log2(positive("mass_kg", mass_kg) / 100)


def effect_needed(body: int, ignorance: int, multiple: int = 2) -> int:
    """What an attack that works on multiples of BODY, such as a Transform, must exceed."""
    return whole("multiple", multiple, 1) * (whole("body", body, 1) + whole("ignorance", ignorance))


def radiation_dice(dc: int, ignorance: int, *, share: float = 1 / 2) -> int:
    """A large body catches more radiation. The rule adds half; its example adds all."""
    dc, more = whole("dc", dc), whole("ignorance", ignorance) * amount("share", share, 0, 1)
    return dc + int(more) if dc else 0
