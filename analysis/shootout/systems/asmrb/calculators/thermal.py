"""Burns and flash blindness from a nuclear burst (§17.5)."""

from math import log2

from shootout.systems.asmrb.calculators.rounding import TINY, not_negative, within

LIGHT_SKIN, HEAD_ONLY = -1, -3  # the two rows of a lost table that the examples show


def burn_dc(dc: int, thermal_def: int, conditions: int = 0) -> int:
    """All or nothing: T-DEF stops a DC up to its own. `conditions` count only once it fails."""
    not_negative(dc=dc, thermal_def=thermal_def)
    within(-50, 50, conditions=conditions)
    return max(dc + conditions, 0) if dc > thermal_def else 0


def flash_def(transmission: float) -> float:
    """DC stopped by a lens that lets this share of the light through. Ours: 1 for each halving."""
    within(TINY, 1, transmission=transmission)
    return log2(1 / transmission)


def flash_penalty(dc: int, *eye_protection: int) -> int:
    """Points off sight rolls: for hours or days, or for good if the target was watching."""
    not_negative(dc=dc, eye_protection=min(eye_protection, default=0))
    return 2 * max(dc - sum(eye_protection), 0)
