"""Burns and flash blindness from a nuclear burst (§17.5)."""

from math import log2

from shootout.systems.arguments import (
    positive,
    whole,
)

__all__ = ["burn_dc", "flash_def", "flash_penalty"]

LIGHT_SKIN, HEAD_ONLY = -1, -3  # the two rows of a lost table that the examples show


def burn_dc(dc: int, thermal_def: int, conditions: int = 0) -> int:
    """All or nothing: T-DEF stops a DC up to its own. `conditions` count only once it fails."""
    dc, conditions = whole("dc", dc), whole("conditions", conditions, -50, 50)
    return max(dc + conditions, 0) if dc > whole("thermal_def", thermal_def) else 0


def flash_def(transmission: float) -> float:
    """DC stopped by a lens that lets this share of the light through. Ours: 1 for each halving."""
    return log2(1 / positive("transmission", transmission, 1))


def flash_penalty(dc: int, *eye_protection: int) -> int:
    """Points off sight rolls: for hours or days, or for good if the target was watching."""
    stopped = sum(whole("eye_protection", each) for each in eye_protection)
    return 2 * max(whole("dc", dc) - stopped, 0)
