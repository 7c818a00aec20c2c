"""Records what a result rests on."""

import logging
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from shootout.catalogue import Armour, Entry, Fighter, Weapon
from shootout.catalogue.names import folded
from shootout.catalogue.several import listed_weapons
from shootout.combat.translating import Translator
from shootout.game.system import System
from shootout.game.variants import family, recipe
from shootout.notes import Level, Note, NoteKind
from shootout.options import ROLES
from shootout.results.intervals import METHOD, POPULATION_METHOD
from shootout.results.provenance import FORMAT, Measures, Provenance, SystemUsed
from shootout.results.words.terms import stat_name
from shootout.runtime.job import Job
from shootout.studies.arguments import several
from shootout.studies.case import has_population
from shootout.studies.games import situation_options
from shootout.studies.play import PLAY_OPTIONS
from shootout.studies.populations import Population
from shootout.studies.question import Question
from shootout.studies.selection import entries_in, named
from shootout.version import __version__

IF_STATED = *PLAY_OPTIONS, "then", "rolled"  # the options that are recorded only then
MIXED_STATS = NoteKind(
    "mixed_stats",
    Level.METHOD,
    "{game} mixes stated stats with its formula's, which can differ widely. "
    "By formula: {weapons}. Setting stats to formula puts them on one footing.",
)
NEAR_EDGE = NoteKind("near_edge", Level.METHOD, "{game} has stats near a rounding edge: {stats}.")
UNROUNDED = NoteKind("unrounded", Level.METHOD, "the {weapon}'s {stat} is {value:.2f}")


def provenance(study: str, question: Question, jobs: Iterable[Job]) -> Provenance:
    axes, run = question.axes, question.run
    used, entries = _named_in(question), entries_used(question)
    translators, drawn = question.translators(), has_population(axes)
    own = question.study.own
    made: Provenance = {
        "shootout": __version__,
        "format": FORMAT,
        "study": study,
        "exact": bool(run.exact),
        "seed": run.seed,
        "trials": 0 if run.exact else run.trials,
        "generator": "SplitMix64",
        "interval": POPULATION_METHOD if drawn else METHOD,
        "question": {
            "system": [system.name for system in question.systems],
            **{role: named(axes[role]) for role in ROLES},
            "stats": question.stats,
            **{
                name: named(values if name not in own or len(values) > 1 else values[0])
                for name, values in axes.items()
                if name not in ROLES and not (name in IF_STATED and values == [None])
            },
            **({"characters": run.characters} if drawn else {}),
            **({} if run.training is None else {"training": run.training}),
        },
        "systems": {each.system.name: _system(each, used) for each in translators},
        "entries": [*map(record_of, entries)],
        "settings": list(_settings(question, {entry.name for entry in entries})),
        "measures": measures_of(jobs),
        "notes": [note for each in translators for note in source_notes(each, used)],
    }
    if called := _called(question, used):
        made["called"] = called
    return made


def _called(question: Question, entries: Sequence[Entry]) -> dict[str, str]:
    """The entries that were asked for by another name, such as AK-47, and not by a short form."""
    given = (v for name, v in question.given.items() if name in question.axes)
    texts = [each for v in given for each in several(v, "") if isinstance(each, str)]
    asked = {folded(part) for text in texts for part in (text, *re.split("[,+]", text))}
    called = {}
    for entry in entries:
        others = (each for each in entry.aliases if folded(each) not in folded(entry.name))
        if aliases := [each for each in others if folded(each) in asked]:
            called[entry.name] = " or ".join(aliases)
    return called


def entries_used(question: Question) -> list[Entry]:
    """With the cartridges that its armours are rated against."""
    used = _named_in(question)
    rated = [e.rated_against for e in used if isinstance(e, Armour) and e.rated_against]
    return list(dict.fromkeys([*map(question.catalogue.weapon, rated), *used]))


def _named_in(question: Question) -> list[Entry]:
    """A population's name says all that there is to it."""
    entries = dict.fromkeys(entries_in([*question.axes.values(), question.gear]))
    entries |= dict.fromkeys(weapons_listed([*entries], question))
    return [entry for entry in entries if not isinstance(entry, Population)]


def weapons_listed(entries: Iterable[Entry], question: Question) -> Iterator[Weapon]:
    """In the rows of those that are fighters, if a game file will read them."""
    for entry in entries if not all(system.guns for system in question.systems) else ():
        if isinstance(entry, Fighter):
            lone = any(system.hooks.sees_weapon for system in question.systems)
            yield from listed_weapons(entry, question.catalogue.weapon, lone=lone)


def measures_of(jobs: Iterable[Job]) -> Measures:
    found: Measures = {}
    for system, measures in dict.fromkeys((job.system.name, job.measures) for job in jobs):
        for name, _, labels in measures:
            found.setdefault(system, {}).setdefault(name, {"labels": list(labels)})
    return found


def record_of(entry: Entry) -> dict[str, Any]:
    return {"type": entry.entry_type, **entry.model_dump(mode="json")}


def stats_of(translator: Translator, entry: Entry) -> dict[str, list[Any]]:
    return {name: [stat.value, stat.source] for name, stat in translator.sheet(entry).stats.items()}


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


def _system(translator: Translator, entries: Sequence[Entry]) -> SystemUsed:
    system, switches = translator.system, switches_of(translator.system)
    usual = {switch.name: switch.value for switch in type(system.rules)().switches()}
    stats: dict[str, dict[str, Any]] = {}
    for entry in entries:
        stats.setdefault(entry.entry_type, {})[entry.name] = stats_of(translator, entry)
    used: SystemUsed = {
        "title": system.title,
        "credit": system.credit,
        "variant": recipe(system),
        "clock": translator.clock._asdict(),
        "switches": switches,
        "changed": {name: value for name, value in switches.items() if usual.get(name) != value},
        "stats": stats,
        "quirks": {each.name: {"says": each.says, "ours": each.ours} for each in system.quirks},
    }
    if system.origin:
        ranged = system.guns or "range_m" in system.scene_rules
        used["origin"] = {
            "file": system.origin.file,
            "digest": system.origin.digest,
            "situation": [*situation_options([system])],
            "range": ranged,
            "guns": system.guns,
        }
        if system.origin.file:  # for a report to publish
            used["origin"]["source"] = "\n".join(system.origin.lines) + "\n"
    return used


def source_notes(translator: Translator, entries: Sequence[Entry]) -> Iterator[Note]:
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
        yield MIXED_STATS(game=system.title, weapons=figured)
    edges = [(weapon, name, stat.unrounded) for weapon, name, stat in key_stats if stat.near_edge]
    if edges:
        stats = (
            UNROUNDED(weapon=weapon, stat=stat_name(system.name, name), value=value)
            for weapon, name, value in edges
        )
        yield NEAR_EDGE(game=system.title, stats=stats)
