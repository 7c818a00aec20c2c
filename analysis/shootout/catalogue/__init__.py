"""System-neutral weapons, armours and fighters: those shipped, and those in users' files."""

from shootout.catalogue.catalogue import Catalogue
from shootout.catalogue.entries import Armour, Entry, Fighter, Weapon
from shootout.catalogue.fields import (
    CONSTRUCTIONS,
    FIREARMS,
    KINDS,
    REGIONS,
    Construction,
    Kind,
    Region,
)
from shootout.catalogue.loading import load
from shootout.catalogue.revising import conformed, revised
from shootout.catalogue.stats import EntryType, Source, Spec, Stat, StatSpecs, Value
from shootout.catalogue.values import checked

__all__ = [
    "CONSTRUCTIONS",
    "FIREARMS",
    "KINDS",
    "REGIONS",
    "Armour",
    "Catalogue",
    "Construction",
    "Entry",
    "EntryType",
    "Fighter",
    "Kind",
    "Region",
    "Source",
    "Spec",
    "Stat",
    "StatSpecs",
    "Value",
    "Weapon",
    "checked",
    "conformed",
    "load",
    "revised",
]
