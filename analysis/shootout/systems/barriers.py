"""Cover that can be shot through, as an armour with stats in the three games."""

import re

import numpy as np

from shootout.catalogue import Armour, Stat
from shootout.errors import InputError
from shootout.game.sheet import nearest
from shootout.systems.asmrb.calculators.materials import MATERIALS, scaled_def
from shootout.systems.dkon.calculators.cover import THICKNESS, cover

CENTIMETRES = {"mm": 0.1, "cm": 1, "in": 2.54}
# Ours. Lead & Chrome's values for cover are lost, so [d]'s Armor Class is read across by the NIJ
# vests, which both games rate.
AV_BY_ARMOR_CLASS = {0: 0, 7: 2, 8: 3, 11: 4, 14: 5, 24: 7, 30: 9, 400: 120}


def barrier(text: str) -> Armour | None:
    """For "5 cm of wood", or None if the text is nothing like that."""
    parts = re.fullmatch(
        r"(\d{1,6}(?:[.,]\d{1,6})?) *(mm|cm|in)\b(?: +of)? +(.+)", text.strip().lower()
    )
    if not parts:
        return None
    cm, material = round(float(parts[1].replace(",", ".")) * CENTIMETRES[parts[2]], 6), parts[3]
    if not cm:
        raise InputError(f"{text!r} is no cover. Give a thickness above 0.")
    armour = cover(material, cm)
    armor_class = int(armour.stats["dkon"]["projectile"].value)
    av = nearest(float(np.interp(armor_class, [*AV_BY_ARMOR_CLASS], [*AV_BY_ARMOR_CLASS.values()])))
    stats = {"asmrb": _asmrb(material, cm, armor_class), "leadchrome": {"av": Stat(av, "house")}}
    return armour.model_copy(update={"stats": {**armour.stats, **stats}})


def _asmrb(material: str, cm: float, armor_class: int) -> dict[str, Stat]:
    """The book rates mild steel. Ours: anything else is as the steel that [d] rates alike, but
    wood lacks its hardness."""
    steel, rows = MATERIALS["mild steel"], {0: 0.0} | THICKNESS["steel"]
    if material != "steel":
        cm = float(np.interp(armor_class, [*rows], [*rows.values()]))
    defence = max(nearest(scaled_def(steel.def_1cm, cm)), 0) if cm else 0
    speed_class = 0 if material == "wood" else steel.speed_class
    return {"def": Stat(defence, "house"), "speed_class": Stat(speed_class, "house")}
