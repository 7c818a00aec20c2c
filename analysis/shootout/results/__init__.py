"""Counts with their provenance, and the intervals and tables made from them."""

from shootout.results.aftermaths import Aftermaths
from shootout.results.comparison import Comparison
from shootout.results.duels import Duels
from shootout.results.encounters import Encounters
from shootout.results.fights import Fights

__all__ = ["Aftermaths", "Comparison", "Duels", "Encounters", "Fights"]
