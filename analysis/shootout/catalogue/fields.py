"""The system-neutral words and limits that entries are made of."""

import re
from collections.abc import Mapping
from typing import Literal, TypeVar, get_args

from pydantic import BeforeValidator, ValidationInfo

from shootout.catalogue.names import folded
from shootout.catalogue.stats import Spec, Value
from shootout.catalogue.values import checked
from shootout.options import REGIONS as REGIONS
from shootout.options import Region as Region

Word = TypeVar("Word", bound=str)
Light = Literal["handgun", "smg", "shotgun", "rifle", "machine gun", "bow", "thrown", "melee"]
Heavy = Literal["explosive", "shell", "shaped charge", "formed projectile", "laser", "nuclear"]
Kind = Literal[Light, Heavy]
Construction = Literal["ball", "expanding", "armour-piercing", "slug", "shot"]

KINDS: tuple[Kind, ...] = get_args(Kind)
LIGHT: tuple[Kind, ...] = get_args(Light)
HEAVY: tuple[Kind, ...] = get_args(Heavy)
CHARGES: tuple[Kind, ...] = ("shaped charge", "formed projectile")
FIREARMS: tuple[Kind, ...] = ("handgun", "smg", "shotgun", "rifle", "machine gun")
CONSTRUCTIONS: tuple[Construction, ...] = get_args(Construction)
BALLISTICS = ("calibre_mm", "mass_g", "velocity_mps")
ONLY_FOR: Mapping[str, tuple[Kind, ...]] = {
    **dict.fromkeys(
        ("explosive_kg", "tnt_factor", "casing_kg", "fragment_g"), ("explosive", "shell", *CHARGES)
    ),
    "yield_t": ("nuclear",),
    "pulse_j": ("laser",),
}

_SYNONYMS: Mapping[str, tuple[str, ...]] = {
    "handgun": ("pistol", "revolver", "sidearm", "hg"),
    "smg": ("submachine gun", "machine pistol", "pdw"),
    "shotgun": ("scattergun", "shg"),
    "rifle": ("carbine", "assault rifle", "battle rifle", "sniper rifle", "sniper", "musket"),
    "machine gun": ("mg", "lmg", "gpmg", "hmg", "light machine gun", "heavy machine gun"),
    "bow": ("crossbow", "longbow", "archery"),
    "thrown": ("throwing", "throw"),
    "melee": ("mêlée", "hand-to-hand", "hth", "blade", "knife", "sword", "blunt", "unarmed"),
    "explosive": ("grenade", "hand grenade", "bomb", "mine"),
    "shell": ("artillery", "cannon", "mortar"),
    "shaped charge": ("hollow charge", "heat"),
    "formed projectile": ("explosively formed projectile", "efp"),
    "nuclear": ("nuke", "atomic"),
    "ball": ("fmj", "full metal jacket"),
    "expanding": ("hollow point", "soft point", "hp", "jhp", "jsp"),
    "armour-piercing": ("ap",),
    "shot": ("buckshot", "birdshot", "buck", "pellets"),
    "torso": ("chest",),
    "arms": ("arm",),
    "legs": ("leg",),
}
_MEANINGS = {folded(other): word for word, others in _SYNONYMS.items() for other in others}


def meant(words: tuple[Word, ...], value: object) -> Word | None:
    """The one of `words` that `value` is, or is an everyday synonym or plural of."""
    text = folded(str(value))
    for form in (text, text.removesuffix("s")):
        for word in words:
            if form == folded(word) or _MEANINGS.get(form) == word:
                return word
    return None


def one_of(words: tuple[str, ...], value: object, place: str) -> Value:
    return meant(words, value) or checked(Spec(place, str, words=words), value, place)


def word(words: tuple[str, ...]) -> BeforeValidator:
    """Validates a field that is one of `words`."""

    def validate(value: object, info: ValidationInfo) -> object:
        return value if value in words else one_of(words, value, str(info.field_name))

    return BeforeValidator(validate)


def number(least: float, most: float, type: type[Value] = float) -> BeforeValidator:
    """Validates a numeric field, with the parsing and the messages that stats have."""
    spec = Spec("", type, least, most)

    def validate(value: object, info: ValidationInfo) -> Value | None:
        return None if value is None else checked(spec, value, str(info.field_name))

    return BeforeValidator(validate)


def regions(value: object) -> tuple[Region, ...]:
    """Regions in standard order, from a list or from text such as "torso, arms" or "all"."""
    parts = value if isinstance(value, list | tuple | set) else re.split("[,;+]", str(value))
    named = {one_of((*REGIONS, "all", "none"), part, "covers") for part in parts}
    return tuple(region for region in REGIONS if region in named or "all" in named)
