"""Units of measure. A field's own unit ends its name, as in `mass_g`."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple


class Unit(NamedTuple):
    name: str
    measures: str
    size: float  # in metres, kilograms, seconds, joules and degrees


_POUND, _FOOT = 0.45359237, 0.3048
_SPELLINGS = {
    Unit("mm", "length", 0.001): "millimetre millimeter",
    Unit("cm", "length", 0.01): "centimetre centimeter",
    Unit("m", "length", 1): "metre meter",
    Unit("km", "length", 1000): "kilometre kilometer",
    Unit("in", "length", 0.0254): "inch inches",
    Unit("ft", "length", _FOOT): "foot feet",
    Unit("yd", "length", 3 * _FOOT): "yard yds",
    Unit("g", "mass", 0.001): "gram gramme gm",
    Unit("gr", "mass", _POUND / 7000): "grain grs gn",
    Unit("kg", "mass", 1): "kilogram kilo kgs",
    Unit("lb", "mass", _POUND): "pound lbs",
    Unit("oz", "mass", _POUND / 16): "ounce",
    Unit("t", "mass", 1000): "tonne",
    Unit("kt", "mass", 1e6): "kiloton kilotonne",
    Unit("m/s", "speed", 1): "mps msec ms1 metrespersecond meterspersecond metresasecond",
    Unit("ft/s", "speed", _FOOT): "fps fs ftsec feetpersecond feetasecond",
    Unit("km/h", "speed", 1 / 3.6): "kph",
    Unit("mph", "speed", 5280 * _FOOT / 3600): "milesperhour",
    Unit("J", "energy", 1): "joule",
    Unit("kJ", "energy", 1000): "kilojoule",
    Unit("MJ", "energy", 1e6): "megajoule",
    Unit("ft-lb", "energy", _FOOT * _POUND * 9.80665): "ftlbs ftlbf footpound",
    Unit("m2", "area", 1): "sqm squaremetre squaremeter",
    Unit("ft2", "area", _FOOT**2): "sqft squarefeet",
    Unit("deg", "angle", 1): "degree",
    Unit("rpm", "rate", 1 / 60): "roundsperminute roundsaminute roundsmin rdsmin min",
    Unit("rps", "rate", 1): "roundspersecond roundsasecond roundss",
}
_A_TURN = re.compile(
    r"(?:rounds|shots)? ?(?:/|per ) ?([1-9]\d?(?:\.\d\d?)?) ?s(?:ec(?:ond)?s?)?", re.IGNORECASE
)
_INCH_MARK = re.compile("[\"\u201d\u2033]|''|\u2032\u2032")


def _key(text: str) -> str:
    plain = _INCH_MARK.sub("in", unicodedata.normalize("NFKC", text).casefold())
    return re.sub(r"[\W_]", "", plain.replace("°", "deg"))


_UNITS = {
    spelling: unit
    for unit, others in _SPELLINGS.items()
    for word in others.split()
    for spelling in (_key(unit.name), word, f"{word}s" if len(word) > 3 else word)
}


@lru_cache(maxsize=1024)
def unit_named(text: str) -> Unit | None:
    if turn := _A_TURN.fullmatch(text.strip("()[] ")):
        return Unit(f"rounds/{turn[1]}s", "rate", 1 / float(turn[1]))
    return _UNITS.get(_key(text))


def own_unit(path: str) -> Unit | None:
    """The unit in which a field or stat is kept."""
    if path == "rate_of_fire":
        return _UNITS["rpm"]
    stem, _, last = path.rpartition("_")
    return _UNITS.get(last) if stem and last != "min" else None


def converted(number: float, old: Unit, new: Unit) -> float:
    """To twelve digits, so that .355 inches is 9.017 mm and no more."""
    return number if old == new else float(f"{number * old.size / new.size:.12g}")


def choices(measures: str) -> str:
    *most, last = (unit.name for unit in _SPELLINGS if unit.measures == measures)
    return f"{', '.join(most)} or {last}" if most else last
