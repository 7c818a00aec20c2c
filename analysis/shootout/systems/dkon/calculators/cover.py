"""The Armor Class of a thickness of steel, wood, concrete or stone (§1)."""

from math import floor

import numpy as np

from shootout.catalogue import REGIONS, Armour, Region, Stat
from shootout.catalogue.stats import Source
from shootout.systems.arguments import amount, truth, whole, word

__all__ = ["armor_class", "cover", "thickness_to_stop"]

# Centimetres, by Armor Class. The book leaves the other cells blank, or at 0.
# fmt: off
THICKNESS: dict[str, dict[int, float]] = {
    "steel": {
        3: 0.25, 4: 0.34, 5: 0.42, 6: 0.5, 7: 0.57, 8: 0.64, 9: 0.7, 10: 0.76, 15: 1.02, 20: 1.27,
        25: 1.52, 30: 1.79, 35: 2.03, 42: 2.29, 48: 2.54, 65: 3.18, 82: 3.81, 90: 4.06, 100: 4.45,
        120: 5.08, 160: 6.35, 200: 7.62, 250: 8.89, 300: 10.16, 350: 11.43, 400: 12.7,
    },
    "wood": {
        1: 2.54, 2: 5.08, 3: 7.62, 4: 10.16, 5: 12.7, 6: 15.24, 7: 17.78, 8: 20.32, 9: 22.86,
        10: 25.4, 15: 34.29, 20: 45.72, 25: 55.88, 30: 66.04, 35: 78.74, 40: 88.9, 45: 99.06,
        50: 109.22, 55: 121.92, 60: 129.54, 90: 190.5,
    },
    "concrete": {
        1: 0.03, 2: 0.5, 3: 0.76, 4: 1.02, 5: 1.27, 6: 1.52, 7: 1.79, 10: 3.18, 15: 7.62,
        20: 10.16, 25: 15.24, 30: 19.05, 35: 22.86, 40: 29.21, 45: 34.29, 50: 39.37, 55: 45.72,
        60: 50.8, 90: 91.44,
    },
    "stone": {
        4: 7.62, 5: 8.89, 10: 16.51, 15: 22.86, 20: 30.48, 25: 36.83, 30: 43.18, 35: 49.53,
        40: 55.88, 45: 60.96, 50: 66.04, 55: 71.12, 60: 76.2, 90: 106.68,
    },
}
# fmt: on
HAND_TO_HAND = 0, 6, 12, 13, 14, 15, 4, 8  # by Armor Class; the higher ones are proof
MENDED_CONCRETE_CM = 0.25  # for class 1: the next six rows each add a tenth of an inch


def armor_class(
    material: str, thickness_cm: float, *, between: str = "lower", mend_concrete: bool = True
) -> int:
    """Against projectiles. A thickness past the end of the book's table is refused.

    Ours: one `between` two rows gets the "lower", or with "interpolate" its share of the step.
    `mend_concrete` reads class 1's 0.03 cm as 0.25.
    """
    rows = _rows(material, mend_concrete)
    cm = amount(f"thickness_cm of {material}", thickness_cm, 0, max(rows.values()))
    if word("between", between, ("lower", "interpolate")) == "lower":
        return max(row for row, needed in rows.items() if cm >= needed)
    return floor(round(np.interp(cm, list(rows.values()), list(rows)), 9))


def thickness_to_stop(material: str, e_factor: int, *, mend_concrete: bool = True) -> float:
    """The least thickness in the book's table, in centimetres, that leaves no Dp."""
    rows = _rows(material, mend_concrete)
    e_factor = whole(f"e_factor against {material}", e_factor, 0, max(rows))
    return min(cm for row, cm in rows.items() if row >= e_factor)


def cover(
    material: str,
    thickness_cm: float,
    covers: tuple[Region, ...] = REGIONS,
    *,
    between: str = "lower",
    mend_concrete: bool = True,
) -> Armour:
    """As an armour, for any study. The other systems have no stats for it."""
    projectile = armor_class(material, thickness_cm, between=between, mend_concrete=mend_concrete)
    # Rows 6 and 7 dip for the cloth named in them. More of a solid is never weaker (ours).
    melee = max(HAND_TO_HAND[: projectile + 1]) if projectile < len(HAND_TO_HAND) else "proof"
    source: Source = "house" if projectile in (6, 7) else "formula"
    stats = {"projectile": Stat(projectile, "formula"), "melee": Stat(melee, source)}
    name = f"{float(thickness_cm):g} cm of {word('material', material, THICKNESS)}"
    return Armour(name=name, covers=covers, stats={"dkon": stats})


def _rows(material: str, mend_concrete: bool) -> dict[int, float]:
    material = word("material", material, THICKNESS)
    mended = truth("mend_concrete", mend_concrete) and material == "concrete"
    return {0: 0.0} | THICKNESS[material] | ({1: MENDED_CONCRETE_CM} if mended else {})
