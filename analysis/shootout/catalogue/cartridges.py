"""Common cartridges, found under their usual spellings."""

import re
import tomllib
import unicodedata
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from shootout.catalogue.entries import Weapon
from shootout.catalogue.keys import Cells
from shootout.catalogue.raw import Row

_DATA = Path(__file__).parent / "data"
_TOPICS = ("handguns", "rifles", "shotguns", "cartridges")
_SHORT = {
    **{"winchester": "win", "remington": "rem", "weatherby": "wby", "magnum": "mag"},
    **{"special": "spl", "spec": "spl", "springfield": "sprg", "government": "govt"},
    **{"parabellum": "para", "gauge": "ga", "smith": "s", "wesson": "w", "creedmore": "creedmoor"},
    **dict.fromkeys(("mm", "and", "cal", "calibre", "caliber"), ""),
}


def find_cartridge(name: str) -> Weapon | None:
    """The cartridge of that name, as shipped and with all its ballistics; None if there is none."""
    return known_cartridges().get(_key(name))


@cache
def known_cartridges() -> Mapping[str, Weapon]:
    """Each cartridge, under what is left to compare of each of its names."""
    documents = [tomllib.loads((_DATA / f"{each}.toml").read_text("utf-8")) for each in _TOPICS]
    spellings = documents[-1]["spellings"]
    weapons = (_weapon(table) for document in documents for table in document["weapon"])
    return {
        _key(name): weapon
        for weapon in weapons
        if weapon.calibre_mm
        for name in (weapon.name, *weapon.aliases, *spellings.get(weapon.name, ()))
    }


def _weapon(table: Mapping[str, Any]) -> Weapon:
    cells = Cells.of(Row("weapon", table, "the shipped cartridges"), None)
    return Weapon(**cells.fields, stats=cells.stats)


def _key(name: str) -> str:
    """What is left to compare: "7,62 × 54 mm R" and "7.62x54R" are alike."""
    plain = unicodedata.normalize("NFKC", name).casefold().replace("×", "x").replace(",", ".")
    plain = re.sub(r"^\s*0\.|mm(?=s?r\b|x)", " ", plain)
    words = re.findall(r"\d+(?:\.\d+)?|[^\W\d_]+|\+", plain)
    if words[1:] == ["mm"] and words[0].isdigit():
        return " ".join(words)  # "45mm" is no .45, and "20" may be a gauge
    # Numbers stay apart, so that ".22-250" is not "222 50"; words run together, as in "WinMag".
    return re.sub(r"(?<!\d) | (?!\d)", "", " ".join(filter(None, map(_SHORT.get, words, words))))
