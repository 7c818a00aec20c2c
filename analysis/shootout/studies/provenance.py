"""All that a stranger needs to re-run a result, and to know what it rests on."""

import logging
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from shootout.catalogue import Armour, Entry
from shootout.catalogue.names import listed
from shootout.engine.job import Job
from shootout.engine.translating import Translator
from shootout.results.intervals import METHOD
from shootout.results.result import CORRECTIONS, FORMAT
from shootout.studies.choosing import outfit_name
from shootout.studies.populations import Population
from shootout.studies.question import Question
from shootout.systems.system import System
from shootout.systems.variants import family, recipe
from shootout.version import __version__


def provenance(
    study: str, question: Question, jobs: Sequence[Job], options: Mapping[str, Any]
) -> dict[str, Any]:
    own = {name: named(axis[0] if len(axis) == 1 else axis) for name, axis in options.items()}
    layers = [layer for outfit in question.armours for layer in outfit]
    people = [*question.targets, *question.shooters]
    used = list(dict.fromkeys([*question.weapons, *layers, *people, *entries_in(options.values())]))
    used = [entry for entry in used if not isinstance(entry, Population)]  # its name says all
    rated = [e.rated_against for e in used if isinstance(e, Armour) and e.rated_against]
    entries = dict.fromkeys([*map(question.catalogue.weapon, rated), *used])
    translators = question.translators()
    return {
        "shootout": __version__,
        "format": FORMAT,
        "corrections": CORRECTIONS,
        "study": study,
        "exact": question.exact,
        "seed": question.seed,
        "trials": 0 if question.exact else question.trials,
        "generator": "Philox4x32-10",
        "interval": METHOD,
        "question": {
            "system": [system.name for system in question.systems],
            "weapon": named(question.weapons),
            "armour": named(question.armours),
            "target": named(question.targets),
            "shooter": named(question.shooters),
            "stats": question.stats,
            **question.scene_axes,
            **own,
        },
        "systems": {each.system.name: _system(each, used) for each in translators},
        "entries": [{"type": e.entry_type, **e.model_dump(mode="json")} for e in entries],
        "settings": list(_settings(question, {entry.name for entry in entries})),
        "measures": measures_of(jobs),
        "notes": [note for each in translators for note in source_notes(each, used)],
    }


def named(value: Any) -> Any:
    """As plain data that the option would take again."""
    if isinstance(value, tuple) and isinstance(value[0], Armour):
        return outfit_name(value)
    if isinstance(value, list | tuple):
        return [named(each) for each in value]
    return value.name if isinstance(value, Entry) else value


def entries_in(values: Iterable[Any]) -> Iterator[Entry]:
    for value in values:
        if isinstance(value, Entry):
            yield value
        elif isinstance(value, list | tuple):
            yield from entries_in(value)


def measures_of(jobs: Iterable[Job]) -> dict[str, dict[str, Any]]:
    found: dict[str, dict[str, Any]] = {}
    for system, measures in dict.fromkeys((job.system.name, job.measures) for job in jobs):
        for name, top, labels in measures:
            about = found.setdefault(system, {}).setdefault(
                name, {"top": 0, "labels": list(labels)}
            )
            about["top"] = max(about["top"], top)
    return found


def switches_of(system: System) -> dict[str, Any]:
    return {switch.name: switch.value for switch in system.rules.switches()}


def _settings(question: Question, used: set[str]) -> Iterator[list[str]]:
    """Those that the question feels. The entries have them already: these are for telling."""
    systems = {each.name for system in question.systems for each in (system, family(system))}
    for entry, path, value in question.catalogue.settings:
        if entry in used and path.rpartition(".")[0] in ("", *systems):
            yield [entry, path, value]
        else:
            logging.getLogger("shootout").warning(f"{entry}.{path} is set, but not used here.")


def _system(translator: Translator, entries: Sequence[Entry]) -> dict[str, Any]:
    system, switches = translator.system, switches_of(translator.system)
    usual = {switch.name: switch.value for switch in type(system.rules)().switches()}
    stats: dict[str, dict[str, Any]] = {}
    for entry in entries:
        sheet = translator.sheet(entry).stats
        by_name = {name: [stat.value, stat.source] for name, stat in sheet.items()}
        stats.setdefault(entry.entry_type, {})[entry.name] = by_name
    return {
        "title": system.title,
        "credit": system.credit,
        "variant": recipe(system),
        "clock": translator.clock._asdict(),
        "switches": switches,
        "changed": {name: value for name, value in switches.items() if usual.get(name) != value},
        "stats": stats,
        "quirks": {each.name: {"says": each.says, "ours": each.ours} for each in system.quirks},
    }


def source_notes(translator: Translator, entries: Sequence[Entry]) -> Iterator[str]:
    """Where weapons that are compared got a stat in different ways, or by a close rounding."""
    system = translator.system
    sheets = [translator.sheet(entry) for entry in entries if entry.entry_type == "weapon"]
    key_stats = [
        (sheet.entry.name, name, stat)
        for sheet in sheets
        for name, stat in sheet.stats.items()
        if name in system.key_stats
    ]
    printed = {name for _, name, stat in key_stats if stat.source in ("published", "user")}
    figured = [w for w, name, stat in key_stats if stat.source == "formula" and name in printed]
    if figured:
        yield (
            f"{system.name} mixes stated stats with its formula's, which can differ widely. "
            f"By formula: {listed(figured)}. Setting stats to formula puts them on one footing."
        )
    edges = [f"{w} {name} {stat.unrounded:.2f}" for w, name, stat in key_stats if stat.near_edge]
    if edges:
        yield f"{system.name} stats near a rounding edge: {listed(edges)}."
