"""Each weapon stat that a book prints, against the book's own formula."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from shootout.audit.bench import Book
from shootout.catalogue import Stat, Value, Weapon

Mismatches = Mapping[tuple[str, str], tuple[str, ...]]  # weapons, by stat and likely cause

# These take a figure that the book gives for something else.
BORROWED = {
    "McMillan M-87": ("pen", "dc", "e_factor"),
    "DShK": ("e_factor",),
    "M117 bomb": ("fragment_ocv",),
    "10-gauge 00 buck": ("pen", "e_factor"),
}


class Published(NamedTuple):
    weapon: Weapon
    stat: str
    printed: Value
    formula: Stat | None


def published(book: Book) -> Iterator[Published]:
    """Numbers only. A gun does not repeat the stats of the cartridge that it fires."""
    system, seen = book.system, set()
    for weapon in book.catalogue.weapons:
        by_formula = book.stats(weapon, "formula")
        load = weapon.calibre_mm, weapon.mass_g, weapon.velocity_mps
        for name, stat in weapon.given(system.name).items():
            if stat.source != "published" or isinstance(stat.value, bool | str):
                continue
            inherited = name in system.key_stats and all(load) and (load, name) in seen
            if inherited or name in BORROWED.get(weapon.name, ()):
                continue
            seen.add((load, name))
            found = by_formula[name]
            yield Published(weapon, name, stat.value, found if found.source == "formula" else None)


def causes(mismatches: Mismatches) -> dict[tuple[str, str], str]:
    """By weapon and stat."""
    return {(name, stat): cause for (stat, cause), names in mismatches.items() for name in names}
