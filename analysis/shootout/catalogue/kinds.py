"""A weapon's kind, from the words that people use for it or from what it fires."""

from difflib import get_close_matches
from functools import lru_cache

from shootout.catalogue.entries import Weapon
from shootout.catalogue.fields import KINDS, Kind, meant
from shootout.catalogue.names import header_words

# Beside the synonyms that any entry may give, these are looked for in a sheet's phrases.
_EVERYDAY: dict[Kind, str] = {
    "handgun": "derringer, holdout, autopistol, hand cannon",
    "smg": "submachine, subgun, machinepistol, personal defence weapon, personal defense weapon",
    "shotgun": "sg, blunderbuss",
    "rifle": "ar, br, sr, dmr, amr, marksman, long gun, longarm, bolt action, lever action",
    "machine gun": "mmg, saw, minigun, gatling, squad automatic weapon",
    "bow": "shortbow, arbalest",
    "thrown": "javelin, shuriken",
    "melee": "axe, club, dagger, mace, hammer, polearm, spear, staff, bludgeon, close combat, "
    "longsword, shortsword, greatsword, katana, machete, brawling",
}
_KIND_OF = {
    "".join(word.split()).removesuffix("s"): k
    for k, words in _EVERYDAY.items()
    for word in words.split(",")
}
_MAX_WORDS = 3
_RIFLE_MPS, _RIFLE_J, _ANY_RIFLE_J = 600, 1000, 2500


@lru_cache(maxsize=4096)
def kind_in(phrase: str) -> Kind | None:
    """The last thing that it names: a "laser pistol" is a handgun, a "machine pistol" an smg."""
    words = header_words(phrase[:100].partition("(")[0]) or header_words(phrase[:100])
    if {"launcher", "launchers"} & {*words}:  # is not what it launches
        return None
    for end in range(len(words), 0, -1):
        for start in range(max(end - _MAX_WORDS, 0), end):
            text = "".join(words[start:end])
            if kind := meant(KINDS, text) or _KIND_OF.get(text.removesuffix("s")):
                return "thrown" if kind == "melee" and {"thrown", "throwing"} & {*words} else kind
    return None


def is_misspelt_kind(word: str) -> bool:
    return bool(get_close_matches(word.casefold()[:100], KINDS, n=1, cutoff=0.7))


def kind_by_ballistics(weapon: Weapon) -> Kind | None:
    """The sort of gun that usually fires such a round."""
    if not (weapon.mass_g and weapon.velocity_mps):
        return None
    if weapon.projectiles > 1 or weapon.construction in ("shot", "slug"):
        return "shotgun"
    joules = weapon.mass_g * weapon.velocity_mps**2 / 2000
    least = _RIFLE_J if weapon.velocity_mps >= _RIFLE_MPS else _ANY_RIFLE_J
    return "rifle" if joules >= least else "handgun"
