"""Intervals for dice noise, and what an exact result leaves out."""

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import betaincinv

Floats = NDArray[np.float64]

LEVEL = 0.95
METHOD = "95% Clopper-Pearson; dice noise only"
POPULATION_METHOD = "95% Korn-Graubard; dice noise and the drawing of characters"
ROUNDING = 1e-12  # exact chances closer than this differ only by the order of their sums
MAX_CUT_OFF = 1e-9  # of a cell's chance, that an exact result may leave unfollowed


def interval(count: ArrayLike, trials: ArrayLike, level: float = LEVEL) -> tuple[Floats, Floats]:
    """Clopper-Pearson: it covers at least at its stated rate for every chance, 0 and 1 included."""
    k, n = np.broadcast_arrays(np.asarray(count, float), np.asarray(trials, float))
    # The cells of a grid share many counts, and the inverse is slow.
    pairs, places = np.unique(k + 1j * n, return_inverse=True)
    k, n, tail = pairs.real, pairs.imag, (1 - level) / 2
    low = np.where(k == 0, 0.0, betaincinv(k, n - k + 1, tail))
    high = np.where(k == n, 1.0, betaincinv(k + 1, n - k, 1 - tail))
    return low[places], high[places]


def share(
    name: str, count: Floats, trials: NDArray[np.int64], worth: Floats | float = 1.0
) -> dict[str, Floats]:
    """Columns `name`, `name_lo` and `name_hi`. With no trials, `count` is an exact chance.

    Each trial is `worth` so much of an independent one.
    """
    exact = trials == 0
    chance = np.clip(count / np.where(exact, 1, trials), 0, 1)
    low, high = interval(count * worth, trials * worth)
    return {
        name: chance,
        f"{name}_lo": np.where(exact, chance, low),
        f"{name}_hi": np.where(exact, chance, high),
    }


def cut_off(lost: float) -> dict[str, float]:
    """For a provenance: the chance that was too small to follow, if it is more than rounding."""
    return {"cut_off": float(lost)} if lost > ROUNDING else {}
