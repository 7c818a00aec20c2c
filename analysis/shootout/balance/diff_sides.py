"""Splits the options of a diff into a question before the change, and one after it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from shootout.balance.analysis import OF_THE_SCENE, ask_about, catalogue_of, loaded, per_hit_default
from shootout.catalogue import Entry
from shootout.catalogue.names import as_named
from shootout.errors import InputError, unknown
from shootout.game.variants import family
from shootout.notes import Level, NoteKind
from shootout.options import ROLES, SCENE
from shootout.results.metric import Metric
from shootout.spelling import option_text
from shootout.studies.arguments import settings, several
from shootout.studies.games import all_games, situation_options
from shootout.studies.named import with_objects
from shootout.studies.parameter import MIRRORS, Parameter
from shootout.studies.provenance import entries_used
from shootout.studies.question import Question
from shootout.studies.registry import StudySpec, Values
from shootout.studies.rulesets import systems_for
from shootout.studies.selection import entries_in, named
from shootout.systems import registry

LADDER = "none", "NIJ I", "NIJ IIA", "NIJ II", "NIJ IIIA", "NIJ III", "NIJ IV"
GEAR = *MIRRORS, *MIRRORS.values()
FORMS = {"set": "NAME.SYSTEM.STAT", "rule": "SYSTEM.SWITCH"}

ON_BOTH_SIDES = NoteKind(
    "on_both_sides",
    Level.WARNING,
    "Both sides use {entry}, so both change. To change one, give another {option}.",
)


class Sides(NamedTuple):
    change: str
    metric: Metric
    before: Question
    after: Question
    saved: Question  # a re-run is given the entries as they were, but the switches as they became
    again: Values  # and these options
    notes: list[str]


def split(
    study: StudySpec, measure: object, change: str | None, against: Values, options: Values
) -> Sides:
    change = _changed(study, change, options)
    if against and change != "set":
        raise InputError(f"against is weighed against a setting. Add {option_text('set')}.")
    changes = settings(options.get(change), change, FORMS[change]) if change in FORMS else {}
    options = {**_defaults(study, change, changes, options), **options}
    options = {**options, "exact": options.get("exact") or False}
    if _families(options) > 1:
        options = {**per_hit_default(study, measure, OF_THE_SCENE & options.keys()), **options}

    def asked(given: Values) -> Question:
        return ask_about(study, measure, given)[0]

    if change == "set":
        plain, built = _around_setting(study, {**options, "set": None}, [changes, against])
        saved, metric = ask_about(study, measure, plain)
        after, before = asked(built[0]), asked(built[1]) if against else saved
        again: dict[str, Any] = {}
        for name, own, question in (("set", changes, after), ("against", against, before)):
            again |= {name: [f"{path}={value}" for path, value in own.items()]} if own else {}
            if own and entries_used(saved) == entries_used(question):
                raise InputError(
                    f"{name} {', '.join(again[name])} changes nothing in this question. "
                    f"Name its entry with {' or '.join(map(option_text, ROLES))}."
                )
        return Sides(change, metric, before, after, saved, again, [*_on_both_sides(after)])

    options = loaded(options)
    whole, metric = ask_about(study, measure, options)
    if change == "rule":
        return Sides(change, metric, asked({**options, "rule": None}), whole, whole, {}, [])
    Parameter(change, None, None, whole.options[change].spec).refuse_listed(options)
    if change == "system":  # they keep the rules that are given
        first, *rest = whole.systems
        pair = [replace(whole, systems=some) for some in ([first], rest or [first])]
    else:
        pair = [asked({**options, change: [each]}) for each in several(options[change], change)]
    before, after = pair
    again = {change: [_only(change, before), _only(change, after)]}
    if change in ("shooter", "target"):  # each may have gear of their own, for a re-run to find
        unlike = [name for name in GEAR if before.axes.get(name) != after.axes.get(name)]
        axes = {**after.axes, change: whole.axes[change]}
        whole = replace(whole, axes=axes, gear=(*entries_used(before), *entries_used(after)))
        again |= dict.fromkeys(unlike)
    return Sides(change, metric, before, after, whole, again, [])


def _on_both_sides(question: Question) -> Iterator[str]:
    """A change that reaches both may cancel itself."""
    axes = question.axes
    shared: dict[Entry, str] = {e: "shooter" for e in axes["shooter"] if e in axes["target"]}
    for role, mirror in MIRRORS.items():
        if axes.get(mirror) == [None]:
            shared |= dict.fromkeys(entries_in(axes[role]), mirror)
    for entry in (entry for _, entry in question.catalogue.revisions if entry in shared):
        yield ON_BOTH_SIDES(entry=entry.name, option=shared[entry].replace("_", " "))


def _families(options: Values) -> int:
    """A system and its variants share their attack roll, and their dice."""
    return len({family(system).name for system in systems_for(options.get("system"), None)})


def _changed(study: StudySpec, change: str | None, options: Values) -> str:
    own = [name for name, each in study.own.items() if each.form != "side" and not each.is_one_list]
    own += situation_options(systems_for(options.get("system"), None))
    axes = [*ROLES, *SCENE, *own, *(["system"] if _families(options) == 1 else [])]
    twos = [name for name in axes if name in options and len(several(options[name], name)) == 2]
    if change is None:
        if found := [name for name in FORMS if options.get(name)] + twos:
            return found[0]
        raise InputError(
            "There is no change to measure. Give two weapons or two armours, before and after, "
            "a system and its variant, or a change with "
            f"{option_text('set')} or {option_text('rule')}."
        )
    if (change := as_named(str(change), axes)) not in [*FORMS, *axes]:
        raise unknown("change", change, [*FORMS, *axes])
    if change not in [*FORMS, *twos]:
        raise InputError(f"The change is of {change}. Give exactly two: before, then after.")
    return change


def _defaults(study: StudySpec, change: str, changes: Values, options: Values) -> dict[str, Any]:
    books = not all_games(systems_for(options.get("system"), None))
    laddered = books and change == "weapon" and study.wearer == "target"
    defaults: dict[str, Any] = {"armour": LADDER} if laddered else {}
    if MIRRORS.get(change) in study.own:  # or both sides would change, and stay even
        defaults[MIRRORS[change]] = several(options[change], change)[0]
    touched = [name.rpartition(".")[0].rpartition(".")[2] for name in changes]
    if touched and all(name in registry.known() for name in touched):
        rules = settings(options.get("rule"), "rule", FORMS["rule"])
        ruled = [name.partition(".")[0] for name in rules]
        defaults["system"] = list(dict.fromkeys(touched + ruled))
    return defaults


def _around_setting(
    study: StudySpec, options: Values, builds: Sequence[Values]
) -> tuple[dict[str, Any], list[dict[str, Any]]]:
    """The options as they are, and with each build's settings. With no weapon or armour named, it
    is the one that is set."""
    before = catalogue_of(options)
    given = {role: several(options[role], role) for role in ROLES if role in options}
    whole = {**options, "catalogue": with_objects(before, options)}
    afters = [catalogue_of({**whole, "set": each}) for each in builds]
    subjects: dict[str, list[str]] = {}
    for entry, _ in (pair for each in afters for pair in each.revisions):
        # In a duel, the entry would go to both sides and leave them even.
        if entry.entry_type in ROLES and MIRRORS[entry.entry_type] not in study.own:
            subjects.setdefault(entry.entry_type, []).append(entry.name)
    names = {role: named(values) for role, values in given.items()}
    return (
        {**subjects, **options, "catalogue": before},
        [{**subjects, **options, **names, "catalogue": each} for each in afters],
    )


def _only(change: str, question: Question) -> Any:
    values = {"system": [system.name for system in question.systems], **question.axes}[change]
    if len(values) != 1:
        raise InputError(f"Each side of a diff is one {change}, not a group. Name the two.")
    return named(values[0])
