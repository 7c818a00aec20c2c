"""Splits the options of a diff into a question before the change, and one after it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from shootout.balance.gauge import Gauge, footing
from shootout.catalogue import Catalogue, Entry
from shootout.catalogue.scenario import SCENE_SPECS
from shootout.errors import InputError, unknown
from shootout.results.tables import key_text
from shootout.spelling import spelt
from shootout.studies.cells import Cell, grid, read
from shootout.studies.duel import MIRRORS, refuse_listed
from shootout.studies.kinds import Kind
from shootout.studies.options import settings, several
from shootout.studies.provenance import named, provenance
from shootout.studies.question import Question
from shootout.studies.rulesets import systems_for
from shootout.studies.sources import catalogue_for
from shootout.systems import registry
from shootout.systems.variants import family

LADDER = "none", "NIJ I", "NIJ IIA", "NIJ II", "NIJ IIIA", "NIJ III", "NIJ IV"
ROLES = "weapon", "armour", "target", "shooter"
FORMS = {"set": "NAME.SYSTEM.STAT", "rule": "SYSTEM.SWITCH"}


class Sides(NamedTuple):
    change: str
    words: str  # the change, as a reader is told it
    question: Question
    before: list[Cell]
    after: list[Cell]
    provenance: dict[str, Any]


def split(kind: Kind, gauge: Gauge, change: str | None, options: dict[str, Any]) -> Sides:
    change = _changed(kind, change, options)
    refuse_listed(change, options)
    changes = settings(options.get(change), change, FORMS[change]) if change in FORMS else {}
    options = {**_defaults(kind, change, changes, options), **options}
    options = footing(gauge, _families(options), options) | options

    if change in FORMS:
        without = {name: value for name, value in options.items() if name != change}
        if change == "set":
            without, options = _around_setting(kind, without, changes)
        else:
            loaded = {"catalogue": _catalogue(options), "set": None}
            without, options = without | loaded, options | loaded
        asked = [read(kind, without), read(kind, options)]
        # A re-run is given the entries as they were, but the switches as they became.
        whole = asked[change == "rule"]
        again: dict[str, Any] = {"set": [f"{k}={v}" for k, v in changes.items()]}
        again = again if change == "set" else {}
        words = ", ".join(f"{name} = {value}" for name, value in changes.items()) or "no change"
    else:
        options = {**options, "catalogue": _catalogue(options), "set": None}
        whole, pair = read(kind, options), several(options[change], change)
        asked = [read(kind, {**options, change: [each]}) for each in pair]
        again = {change: [_only(change, *each) for each in asked]}
        words = "{1} in place of {0}".format(*map(key_text, again[change]))
        words = words if change in (*ROLES[:2], "system") else f"{change} {words}"

    before, after = (gauge.covering(grid(kind, *each)) for each in asked)
    made = provenance("diff", whole[0], [c.job for c in before + after if c.job], whole[1])
    question, axes = asked[1]
    if change == "set" and made["entries"] == provenance("diff", question, [], axes)["entries"]:
        raise InputError(
            f"set {words} changes nothing in this question. "
            f"Name its entry with {' or '.join(map(spelt, ROLES))}."
        )
    if change == "set":
        made["notes"] += _on_both_sides(question, axes)
    made["question"] |= again
    return Sides(change, words, whole[0], before, after, made)


def _on_both_sides(question: Question, axes: Mapping[str, list[Any]]) -> list[str]:
    """A change that reaches both may cancel itself."""
    shared: dict[Entry, str] = {e: "shooter" for e in question.shooters if e in question.targets}
    layers = [layer for outfit in question.armours for layer in outfit]
    held: dict[str, Sequence[Entry]] = {"weapon": question.weapons, "armour": layers}
    for role, mirror in MIRRORS.items():
        shared |= dict.fromkeys(held[role] if axes.get(mirror) == [None] else (), mirror)
    return [
        f"Both sides use {entry.name}, so both change. To change one, give another {shared[entry]}."
        for _, entry in question.catalogue.revisions
        if entry in shared
    ]


def _families(options: Mapping[str, Any]) -> int:
    """A system and its variants share their attack roll, and their dice."""
    return len({family(system).name for system in systems_for(options.get("system"), None)})


def _changed(kind: Kind, change: str | None, options: Mapping[str, Any]) -> str:
    own = [name for name in kind.options if name not in ("ally", "foe")]
    axes = [*ROLES, *SCENE_SPECS, *own, *["system"] * (_families(options) == 1)]
    twos = [name for name in axes if name in options and len(several(options[name], name)) == 2]
    if change is None:
        if found := [name for name in FORMS if options.get(name)] + twos:
            return found[0]
        raise InputError(
            "There is no change to measure. Give two weapons or two armours, before and after, "
            f"a system and its variant, or a change with {spelt('set')} or {spelt('rule')}."
        )
    if (change := str(change).replace("armor", "armour").replace("-", "_")) not in [*FORMS, *axes]:
        raise unknown("change", change, [*FORMS, *axes])
    if change not in [*FORMS, *twos]:
        raise InputError(f"The change is of {change}. Give exactly two: before, then after.")
    return change


def _defaults(
    kind: Kind, change: str, changes: Mapping[str, Any], options: Mapping[str, Any]
) -> dict[str, Any]:
    defaults: dict[str, Any] = {"armour": LADDER} if change == "weapon" else {}
    if kind.name == "duel" and change in MIRRORS:  # or both sides would change, and stay even
        defaults[MIRRORS[change]] = several(options[change], change)[0]
    touched = [name.rpartition(".")[0].rpartition(".")[2] for name in changes]
    if touched and all(name in registry.known() for name in touched):
        rules = settings(options.get("rule"), "rule", FORMS["rule"])
        ruled = [name.partition(".")[0] for name in rules]
        defaults["system"] = list(dict.fromkeys(touched + ruled))
    return defaults


def _catalogue(options: Mapping[str, Any]) -> Catalogue:
    """Loaded once for both sides, so that its notes are told once."""
    return replace(catalogue_for(options, systems_for(options.get("system"), None)), notes=())


def _around_setting(
    kind: Kind, options: Mapping[str, Any], changes: Mapping[str, Any]
) -> tuple[dict[str, Any], dict[str, Any]]:
    """The options before and after. With no weapon or armour named, it is the one that is set."""
    before = _catalogue(options)
    given = {role: several(options[role], role) for role in ROLES if role in options}
    # Entries that were given as objects go in the catalogue, where `set` finds them.
    objects = [each for values in given.values() for each in values if isinstance(each, Entry)]
    after = _catalogue({**options, "catalogue": before.adding(objects), "set": changes})
    subjects: dict[str, list[str]] = {}
    for entry, _ in after.revisions:
        # In a duel, the entry would go to both sides and leave them even.
        if entry.entry_type in ROLES and kind.name != "duel":
            subjects.setdefault(entry.entry_type, []).append(entry.name)
    names = {role: named(values) for role, values in given.items()}
    return (
        {**subjects, **options, "catalogue": before},
        {**subjects, **options, **names, "catalogue": after},
    )


def _only(change: str, question: Question, axes: Mapping[str, list[Any]]) -> Any:
    entries: tuple[list[Any], ...] = (
        question.weapons,
        question.armours,
        question.targets,
        question.shooters,
    )
    known = {"system": [system.name for system in question.systems], **question.scene_axes, **axes}
    values = (dict(zip(ROLES, entries, strict=True)) | known)[change]
    if len(values) != 1:
        raise InputError(f"Each side of a diff is one {change}, not a group. Name the two.")
    return named(values[0])
