"""The catalogue that a question is asked of."""

import logging
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from shootout.catalogue import Catalogue, Entry, load
from shootout.catalogue.entries import MODELS
from shootout.catalogue.entry_index import REPLACES, TAKES_ALIAS
from shootout.catalogue.plausibility import BALLISTICS_OUTRANKED
from shootout.catalogue.revising import own_fields
from shootout.catalogue.values import checked
from shootout.combat.translating import Translator
from shootout.game.system import System
from shootout.game.variants import family
from shootout.options import OPTIONS
from shootout.studies.arguments import settings, several
from shootout.studies.games import all_games, with_default_gear
from shootout.studies.night_file import sheets_of
from shootout.studies.outranking import outranked_setting
from shootout.studies.playable import playable_line
from shootout.studies.sheet_slips import sheet_slips
from shootout.systems import registry


def catalogue_for(
    options: Mapping[str, Any], systems: Sequence[System], warn: bool = True
) -> Catalogue:
    """`warn` tells of facts that are set, and that stated stats outrank."""
    given, specs = options.get("catalogue"), registry.specs(*systems)
    files = []
    if isinstance(given, Catalogue):
        catalogue = given
    else:
        sources = sources_in(given)
        for sheet in sheets_of(options.get("night")):
            if not any(_same_file(sheet, each) for each in sources):
                sources.append(sheet)
        files = [each for each in sources if not isinstance(each, Entry)]
        catalogue = load(files, specs, **how_to_read(options, systems), lenient=is_lenient(options))
        if entries := [each for each in sources if isinstance(each, Entry)]:
            catalogue = catalogue.adding(entries)
    if all_games(systems):
        catalogue = with_default_gear(catalogue)
    earlier = len(catalogue.settings)
    for setting, value in settings(options.get("set"), "set", "NAME.SYSTEM.STAT").items():
        catalogue = catalogue.with_setting(setting, value, specs)
    prefer = "formula" if options.get("stats") == "formula" else "published"
    needless = BALLISTICS_OUTRANKED.among(catalogue.notes) if prefer == "formula" else []
    if all_games(systems):  # which have no use for the shipped entries
        needless += [*REPLACES.among(catalogue.notes), *TAKES_ALIAS.among(catalogue.notes)]
    notes = [note for note in catalogue.notes if note not in needless]
    if warn and (changes := catalogue.settings[earlier:]):
        translators = [Translator(system, prefer, catalogue.weapon) for system in systems]
        for name, path, _ in changes:
            notes += outranked_setting(translators, catalogue, name, path)
    if files:
        notes += (
            note for each in systems if not each.guns for note in sheet_slips(each, catalogue)
        )
        notes.append(playable_line(catalogue, systems, prefer))
    for note in notes:
        logging.getLogger("shootout").warning(note)
    return catalogue


def _same_file(one: object, other: object) -> bool:
    paths = [Path(each).resolve() for each in (one, other) if isinstance(each, str | Path)]
    return len(paths) == 2 and paths[0] == paths[1]


def sources_in(given: Any) -> list[Any]:
    """Files, DataFrames and entries, given alone or in a list."""
    if hasattr(given, "columns"):  # a DataFrame would iterate over its headers
        return [given]
    return several(given, "catalogue") if hasattr(given, "shape") or given else []


def is_lenient(options: Mapping[str, Any]) -> bool:
    return bool(checked(OPTIONS["lenient"].spec, options.get("lenient") or False, "lenient"))


def how_to_read(options: Mapping[str, Any], systems: Sequence[System]) -> dict[str, Any]:
    """What the options say of the sheets, and what in them these systems never read."""
    column, unit = (settings(options.get(name), name, "FIELD") for name in ("column", "unit"))
    fields = {"cartridge", *(name for model in MODELS.values() for name in own_fields(model))}
    read = {name for each in systems if each.guns for name in fields - each.unread}
    read |= {name for each in systems for name in (each.name, family(each).name)}
    ignored = (fields | registry.specs().keys()) - read | {"price"}
    return {"column": column, "unit": unit, "encoding": options.get("encoding"), "ignored": ignored}
