"""System-neutral weapons, armours and fighters: those shipped, and those in users' files."""

from shootout.catalogue.catalogue import Catalogue
from shootout.catalogue.entries import Armour, Entry, Fighter, Weapon
from shootout.catalogue.fields import FIREARMS, REGIONS, Region
from shootout.catalogue.loading import load
from shootout.catalogue.revising import conformed, revised
from shootout.catalogue.stats import EntryType, Spec, Stat, StatSpecs, Value
from shootout.catalogue.values import checked

__all__ = [
    "FIREARMS",
    "REGIONS",
    "Armour",
    "Catalogue",
    "Entry",
    "EntryType",
    "Fighter",
    "Region",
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
