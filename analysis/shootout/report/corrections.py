"""Outright faults that have been mended. Unlike a changed ruling, a fault keeps no switch."""

from collections.abc import Iterator
from typing import NamedTuple

from shootout.results.finding import Finding
from shootout.results.provenance import Provenance
from shootout.results.result import Result


class Correction(NamedTuple):
    house_rule: str  # that the cells which it reaches lean on
    words: str


# In the order made. A result's provenance says how many it had.
MADE = (
    Correction(
        "closing to melee",
        "a fighter who closes in is now shot at from the range as it stands, and must be able to "
        "walk. The file had them shot at from the full range until they arrived.",
    ),
    Correction(
        "suppression in a duel",
        "suppression now fires one burst at the end of each second. The file had all its bursts "
        "fired at once, before the foe could act.",
    ),
)


def explaining(saved: Provenance, fresh: Result | Finding) -> Iterator[str]:
    """The corrections that were made since a file was saved, and that reach its cells."""
    leans_on = " ".join(fresh.house_rules())
    later = MADE[saved.get("corrections", 0) :]
    return (each.words for each in later if each.house_rule in leans_on)
