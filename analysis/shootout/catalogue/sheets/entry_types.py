"""Whether a table lists weapons, armours or fighters."""

from collections.abc import Sequence
from difflib import get_close_matches
from pathlib import Path

from shootout.catalogue.entries import MODELS
from shootout.catalogue.kinds import kind_in
from shootout.catalogue.names import header_key, header_words
from shootout.catalogue.sheets.finding import Block
from shootout.catalogue.sheets.headers import TYPE_WORDS, Fit, Vocabulary
from shootout.catalogue.sheets.numbers import typed
from shootout.catalogue.sheets.worksheet import Worksheet
from shootout.catalogue.stats import EntryType

_TITLES = TYPE_WORDS | {
    "weapon": (*TYPE_WORDS["weapon"], "ammo", "ammunition", "cartridge"),
    "fighter": (*TYPE_WORDS["fighter"], "party", "monster", "bestiary"),
}
# Gear has these too, or asks them of its bearer.
_ALSO_OF_GEAR = {"size", "skill", "strength", "av", "projectile", "melee"}
_SURE = 0.5
TYPE_HEADERS = "type", "entry", "entrytype", "itemtype", "category", "kind"
_ALSO_CALLED: dict[EntryType, tuple[str, ...]] = {
    "weapon": ("spell", "attack"),
    "armour": ("shield",),
    "fighter": ("monster", "unit", "hero", "pc", "enemy", "foe"),
}
_TYPE_OF = {word: each for each in TYPE_WORDS for word in TYPE_WORDS[each] + _ALSO_CALLED[each]}


def types_in(cells: Sequence[str]) -> list[EntryType | None] | None:
    """Each row's type of entry, or None where its cell names none, if this column says so.

    A Type of sword, spell and shield does not, and neither does one of Fighter, Wizard and Rogue.
    """
    words = [header_key(cell[:40]).removesuffix("s") for cell in cells]
    known, others = {*words} & _TYPE_OF.keys(), {*words} - {"", *_TYPE_OF}
    named = {_TYPE_OF[word] for word in known}
    if not (known & MODELS.keys() or "fighter" in named):
        return None
    mere_slips = all(get_close_matches(word, _TYPE_OF, 1, 0.75) for word in others)
    if len(named) > 1 or mere_slips or ("weapon" in known and not any(map(kind_in, others))):
        return [_TYPE_OF.get(word) for word in words]
    return None


def type_of(block: Block, sheet: Worksheet, words: Vocabulary) -> tuple[EntryType, bool]:
    """By the columns, and by what the table, its tab or its file is called; and if that is sure."""
    scores, called = words.scores(block.headers), set()
    for weight, title in ((1.2, block.title), (1.1, sheet.tab), (0.8, Path(sheet.file).stem)):
        said = {word.removesuffix("s") for word in header_words(title[:200])}
        for entry_type in MODELS:
            if said & {*_TITLES[entry_type]}:
                scores[entry_type] += weight
                called.add(entry_type)
    headers = {header_key(header).removesuffix("s") for header in block.headers}
    for entry_type in MODELS:
        if headers & {*TYPE_WORDS[entry_type]}:  # even beside "Name", it breaks a tie
            scores[entry_type] += 0.4
    doubted = "fighter" not in called and not _shows_fighters(block, sheet, words)
    rivals = [each for each in scores if each != "fighter" or not doubted]
    best, second, *_ = sorted(rivals, key=scores.__getitem__, reverse=True)
    return best, scores[best] - scores[second] >= _SURE and scores[best] >= scores["fighter"]


def _shows_fighters(block: Block, sheet: Worksheet, words: Vocabulary) -> bool:
    """A weight or a size does not: the table must have something that only fighters have."""
    stats, others = [], 0
    for index, header in enumerate(block.headers):
        found = words.meanings("fighter", header)
        cells = (cell for row in block.rows for cell in sheet.rows[row][index : index + 1])
        if not found:
            others += bool(header)
        elif found[0].fit == Fit.BARE:
            if any(typed(str(cell)) for cell in cells):
                stats.append(found[0].path.partition(".")[2])
        elif found[0].fit >= Fit.EXACT and found[0].path == "mass_kg":
            if found[0].fit == Fit.STATED or header.casefold() == "mass_kg":
                return True
        elif not any(words.meanings(gear, header) for gear in ("weapon", "armour")):
            return True
    own = [stat for stat in stats if stat not in _ALSO_OF_GEAR]
    return len(stats) > 2 or (bool(own) and (len(stats) > 1 or not others))
