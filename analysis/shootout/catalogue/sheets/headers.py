"""What a header may mean. The fields come from the entries' models, the stats from the systems."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple, get_args

from shootout.catalogue.entries import MODELS
from shootout.catalogue.names import header_key, header_words
from shootout.catalogue.sheets.stated import Stated
from shootout.catalogue.sheets.units import Unit, own_unit, unit_named
from shootout.catalogue.stats import EntryType, Spec, StatSpecs
from shootout.errors import unknown


class Fit(IntEnum):
    """Of two columns that fit one field, the better takes it."""

    BARE = 0  # a stat without its system
    LOOSE = 1  # a word that could mean something else, so the reading is told
    PLAIN = 2
    EXACT = 3
    STATED = 4


class Meaning(NamedTuple):
    path: str
    fit: Fit
    unit: Unit | None = None


_PLAIN = {
    "name": "names, item name, weapon name, gun name, armour name, character name",
    "aliases": "alias, aka, also known as, other names",
    "kind": "weapon type, weapon kind, weapon class, gun type",
    "construction": "bullet type, projectile type, bullet construction",
    "calibre_mm": "calibre, cal, diameter, dia, bore, bullet diameter, projectile diameter, "
    "bullet calibre, bullet dia",
    "mass_g": "bullet mass, bullet weight, bullet wt, projectile mass, projectile weight",
    "velocity_mps": "velocity, vel, muzzle velocity, muzzle vel, muzzle speed, mv, v0, "
    "bullet velocity, bullet speed, projectile velocity, projectile speed, initial velocity",
    "projectiles": "pellets, pellet count",
    "effective_range_m": "effective range, eff range, range effective",
    "max_range_m": "max range, maximum range, range max",
    "rate_of_fire": "rof, cyclic rate, fire rate, rpm",
    "capacity": "magazine, mag, magazine size, mag size, magazine capacity, ammo capacity, clip",
    "weight_kg": "weapon weight, gun weight, loaded weight, weight loaded, armour weight",
    "price": "cost",
    "covers": "coverage, covered, locations, regions, protects, body parts",
    "rated_against": "stops, rated for",
    "mass_kg": "mass, weight, body mass, body weight",
}
_LOOSE = {
    "name": "item, model, title, designation",
    "kind": "type, class, category",
    "cartridge": "ammo, ammunition, round, chambering",
    "mass_g": "bullet, projectile",
    "velocity_mps": "speed",
    "effective_range_m": "range",
    "capacity": "shots, rounds",
    "weight_kg": "weight, wt, mass",
}
# What a header, a tab or a file may call each type of entry.
TYPE_WORDS: dict[EntryType, tuple[str, ...]] = {
    "weapon": ("weapon", "gun", "firearm"),
    "armour": ("armour", "vest"),
    "fighter": ("fighter", "character", "npc", "creature"),
}
LABELS = "published", "house"
_NEVER_BARE = ("accuracy",)  # many games have one, each on its own scale
_BRACKETS = re.compile(r"[(\[{].*?[)\]}]")
_LONGEST = 80


class Vocabulary:
    def __init__(self, specs: StatSpecs, stated: Stated) -> None:
        self.specs, self.stated = specs, stated
        # A variant shares its parent's stats, and must not make a bare "PEN" ambiguous.
        self.systems = [s for n, s in enumerate(specs) if specs[s] not in [*specs.values()][:n]]
        self._words = {entry_type: self._words_of(entry_type) for entry_type in MODELS}
        self._named: dict[tuple[EntryType, str], tuple[str, str]] = {}
        self.barred: set[str] = set()
        self.meanings = lru_cache(maxsize=None)(self._meanings)
        for name, header in stated.columns.items():
            paths = {entry_type: self.path_named(entry_type, name) for entry_type in MODELS}
            if not any(paths.values()):
                raise unknown("field", name, (p for each in MODELS for p in self.paths(each)))
            for entry_type, path in paths.items():
                if path and header:
                    self._named[entry_type, header_key(header)] = path, name
                elif path:
                    self.barred.add(path)

    def paths(self, entry_type: EntryType) -> list[str]:
        stats = [f"{s}.{x}" for s, types in self.specs.items() for x in types.get(entry_type, ())]
        return [*fields_of(entry_type), *stats]

    def path_named(self, entry_type: EntryType, name: str) -> str | None:
        """The field that an option means. There, "mass" is the field of that name."""
        key = header_key(name)
        stems = [path for path in self.paths(entry_type) if header_key(stem(path)) == key]
        found = stems or [meaning.path for meaning in self._words[entry_type].get(key, [])]
        return found[0] if len(found) == 1 else None

    def spec(self, entry_type: EntryType, path: str) -> Spec | None:
        """A stat's. A field has none."""
        if "." not in path:
            return None
        system, stat = path.split(".")[-2:]
        return self.specs[system][entry_type][stat]

    def is_number(self, entry_type: EntryType, path: str) -> bool:
        if spec := self.spec(entry_type, path):
            return spec.type in (int, float)
        field = MODELS[entry_type].model_fields.get(path)
        return bool(field and {int, float} & {field.annotation, *get_args(field.annotation)})

    def score(self, row: Iterable[object]) -> float:
        """How much a row looks like a header."""
        return max(self.scores(row).values())

    def scores(self, row: Iterable[object]) -> dict[EntryType, float]:
        """For each type of entry, about how many of its fields and stats the row names."""
        headers = [cell for cell in row if isinstance(cell, str) and cell]
        scores = {}
        for entry_type in MODELS:
            found = [each[0] for header in headers if (each := self.meanings(entry_type, header))]
            worth = {m.path: 0.75 if m.fit == Fit.LOOSE else 1 for m in found}
            scores[entry_type] = sum(worth.values())
        return scores

    def stated_for(self, entry_type: EntryType, header: str) -> tuple[str, str] | None:
        """The path that `--column` gives this header, and the option's own word for it."""
        keys = header_key(header), header_key(_BRACKETS.sub("", header[:_LONGEST]))
        return self._named.get((entry_type, keys[0])) or self._named.get((entry_type, keys[1]))

    def _meanings(self, entry_type: EntryType, header: str) -> list[Meaning]:
        """One meaning; or for a bare stat, one in each system that has it. A game's stat comes
        before any field."""
        if len(header) > _LONGEST:
            return []
        header = unicodedata.normalize("NFKC", header)
        readings = list(_readings(header))
        if named := self.stated_for(entry_type, header):
            unit = next((unit for _, unit, _ in readings if unit), unit_named(header))
            return [Meaning(named[0], Fit.STATED, unit if own_unit(named[0]) else None)]
        for key, unit, most in readings:
            found = self._words[entry_type].get(key, [])
            if found and not (unit and not own_unit(found[0].path)):
                return [Meaning(m.path, min(m.fit, most), unit or m.unit) for m in found]
        return []

    def _words_of(self, entry_type: EntryType) -> dict[str, list[Meaning]]:
        """Later words displace earlier ones."""
        fields = fields_of(entry_type)
        words = {stem(field): Meaning(field, Fit.LOOSE) for field in fields}
        for fit, table in ((Fit.LOOSE, _LOOSE), (Fit.PLAIN, _PLAIN)):
            for field in fields:
                words |= dict.fromkeys(table.get(field, "").split(", "), Meaning(field, fit))
        for word in TYPE_WORDS.get(entry_type, (entry_type,)):
            words |= dict.fromkeys((word, f"{word}s"), Meaning("name", Fit.PLAIN))
        if entry_type == "weapon":
            words["grains"] = Meaning("mass_g", Fit.PLAIN, unit_named("gr"))
            words["fps"] = Meaning("velocity_mps", Fit.PLAIN, unit_named("fps"))
        words |= {field: Meaning(field, Fit.EXACT, own_unit(field)) for field in fields}

        bare: dict[str, list[Meaning]] = {}
        of_games: dict[str, list[Meaning]] = {}
        for system, types in self.specs.items():
            for stat, spec in types.get(entry_type, {}).items():
                path, unit = f"{system}.{stat}", own_unit(stat)
                names = stat, spec.about, stem(stat), *spec.headers
                for key in dict.fromkeys(map(header_key, names)):
                    stated = unit if key == header_key(stat) else None
                    words[system + key] = words[key + system] = Meaning(path, Fit.PLAIN, stated)
                    if spec.heads_column:
                        of_games.setdefault(key, []).append(Meaning(path, Fit.EXACT, stated))
                    elif system in self.systems and stat not in _NEVER_BARE:
                        bare.setdefault(key, []).append(Meaning(path, Fit.BARE, stated))
                for each in (path, *(f"{label}.{path}" for label in LABELS)):
                    words[each] = Meaning(each, Fit.EXACT, unit)
        found = bare | {header_key(word): [meaning] for word, meaning in words.items()}
        for key, meanings in of_games.items():
            found[key] = meanings + [each for each in found.get(key, []) if each.path == "price"]
        found.pop("", None)
        return found


def fields_of(entry_type: EntryType) -> list[str]:
    fields = [name for name in MODELS[entry_type].model_fields if name not in ("stats", "extra")]
    return [*fields, "cartridge"] if entry_type == "weapon" else fields


def stem(path: str) -> str:
    """Without its unit."""
    return path.rpartition("_")[0] if own_unit(path) and path != "rate_of_fire" else path


def _readings(header: str) -> Iterator[tuple[str, Unit | None, Fit]]:
    """The keys that a header may have, each with a unit and the best fit that it allows."""
    yield header_key(header), None, Fit.EXACT
    for bracket in _BRACKETS.findall(header):  # "ROF (per 1.5 s)"
        if (unit := unit_named(bracket)) and unit.measures == "rate":
            yield header_key(header.replace(bracket, "")), unit, Fit.PLAIN
    words = header_words(re.sub(r"[\"\u201d\u2033]|\u2032\u2032", " in ", header))
    for split in range(1, len(words)):
        if unit := unit_named("".join(words[split:])):
            before = words[: split - (split > 1 and words[split - 1] == "in")]  # "Mass in grams"
            yield "".join(before), unit, Fit.PLAIN
            yield "".join(before[:-1]) if "(" in header else "", unit, Fit.LOOSE  # "(empty, kg)"
    if len(words) == 2 and words[1] in ("usd", "eur", "gbp"):
        yield words[0], None, Fit.PLAIN
    yield header_key(_BRACKETS.sub("", header)), None, Fit.LOOSE  # "Price (each)"
