"""Slips between a game file and its sheets that would otherwise play without a word.

A public sheet may hold any number of words that no rule reads, so these are only warnings.
"""

import re
from collections.abc import Iterator
from itertools import product
from types import FunctionType

from shootout.catalogue import Catalogue, Entry, Spec
from shootout.catalogue.names import as_key, folded
from shootout.catalogue.remarks import Remark, gathered
from shootout.catalogue.several import CARRIED
from shootout.catalogue.values import items_of
from shootout.game.reading import Reach
from shootout.game.system import System

MIN_LETTERS = 4  # shorter words are often alike by chance


def sheet_slips(system: System, catalogue: Catalogue) -> list[str]:
    return [*_misspellings(system, catalogue), *gathered(_borrowed_weapons(system, catalogue))]


def _borrowed_weapons(system: System, catalogue: Catalogue) -> Iterator[Remark]:
    """A row's "sword" is found among the shipped weapons, though it has no stats for this game."""
    weapons = catalogue.shelves["weapon"].index
    for fighter in catalogue.fighters if system.specs["weapon"] else ():
        cells = (x for name, x in fighter.extra.items() if as_key(name) in ("weapon", *CARRIED))
        for name in (each.strip() for cell in cells for each in re.split("[;,]", str(cell))):
            weapon = weapons.get(folded(name))
            if weapon and not (catalogue.is_mine(weapon) or weapon.given(system.name)):
                text = f"{name!r} is in none of your sheets, so it has the game's default stats."
                yield Remark(catalogue.place(fighter), text)


def _misspellings(system: System, catalogue: Catalogue) -> Iterator[str]:
    """Words, such as traits, that the rules and a sheet spell differently."""
    reach = Reach(each for each in system.hooks if isinstance(each, FunctionType))
    for entry_type, specs in system.specs.items():
        entries = catalogue.shelves[entry_type].entries
        for stat, spec in specs.items():
            if not (sought := reach.words_sought(stat)):
                continue
            held = {w: e for e in reversed(entries) for w in _words(e, system.name, stat, spec)}
            for rule, sheet in product(sought, held):
                if not (rule in held and sheet in sought) and _differ_by_a_slip(rule, sheet):
                    row = catalogue.place(held[sheet])
                    words = f"this looks for {rule!r} in {stat}, but {row} has {sheet!r}."
                    yield str(
                        sought[rule].fault(f"{words} If they mean the same, spell them alike.")
                    )


def _words(entry: Entry, system: str, stat: str, spec: Spec) -> list[str]:
    """Those of a Literal are checked as the sheet is read."""
    if (given := entry.given(system).get(stat)) is None or spec.words or spec.is_dice:
        return []
    items = items_of(spec, given.value) if spec.holds else [given.value]
    return [each.casefold() for each in items if isinstance(each, str)]


def _differ_by_a_slip(one: str, other: str) -> bool:
    """One letter is added or changed, or two are swapped."""
    if one == other or max(len(one), len(other)) < MIN_LETTERS:
        return False
    for _ in ("start", "end"):
        while one and one[:1] == other[:1]:
            one, other = one[1:], other[1:]
        one, other = one[::-1], other[::-1]
    is_small = max(len(one), len(other)) == 1 or (len(one) == 2 and one == other[::-1])
    return is_small and not (one + other).isdigit()
