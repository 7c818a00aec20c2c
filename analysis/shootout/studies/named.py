"""A stat of one named entry, which is varied wherever that entry takes part, as `set` does."""

from collections.abc import Callable, Container, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any

from shootout.catalogue import Catalogue, Entry, Weapon
from shootout.catalogue.names import folded, no_such
from shootout.catalogue.revising import address
from shootout.combat.translating import Translator
from shootout.errors import InputError, unknown
from shootout.game.system import System
from shootout.options import OPTIONS, ROLES
from shootout.spelling import option_text
from shootout.studies.arguments import several
from shootout.studies.case import Case
from shootout.studies.parameter import MIRRORS, Parameter, parameters
from shootout.studies.provenance import entries_used, weapons_listed
from shootout.studies.question import Question
from shootout.studies.registry import StudySpec, Values
from shootout.studies.selection import entries_in, swapped


@dataclass(frozen=True, kw_only=True)
class Named(Parameter):
    """Its path is NAME.SYSTEM.STAT or NAME.FIELD."""

    owner: Entry
    question: Question = field(repr=False, compare=False)

    @cached_property
    def name(self) -> str:
        return f"{self.owner.name}.{self.path}"

    def refuse_listed(self, given: Container[str]) -> None:
        """It changes in a side that is listed too."""

    def entry(self, case: Case) -> Entry:
        return self.owner

    def entries(self, case: Case) -> list[Entry]:
        return [self.owner]

    def step(self, case: Case, by: int) -> Case:
        return self._revising(case, ("by", by), partial(self._stepped, case, by))

    def _revising(self, case: Case, how: Hashable, revise: Callable[[Entry], Entry]) -> Case:
        new, translator = self._once(self.owner, how, lambda: revise(self.owner)), case.translator

        def swap(entry: Entry) -> Any:
            return new if (entry.entry_type, entry.name) == (new.entry_type, new.name) else entry

        def find(name: str) -> Any:
            return swap(self.question.catalogue.weapon(name))

        if isinstance(new, Weapon):  # which a fighter's row may list
            remade = partial(Translator, translator.system, self.question.stats, find)
            translator = self._once(translator, how, remade)
        return case._replace(translator=translator, values=swapped(case.values, swap))


def with_objects(catalogue: Catalogue, options: Values) -> Catalogue:
    """So that entries which were given as objects can be found by name."""
    given = (several(options[role], role) for role in ROLES if options.get(role) is not None)
    return catalogue.adding(entries_in(given))


def stat_named(
    path: str, study: str, systems: Sequence[System], catalogue: Catalogue
) -> tuple[Entry, Parameter] | None:
    """Whose it is, and which. None if the path begins with no entry's name."""
    try:
        namesakes, rest = catalogue.addressed(path, catalogue.specs)
    except InputError:
        return None
    known = []
    for entry in namesakes:
        for each in _stats_of(entry, study, systems):
            known.append(each.path)
            if address(entry, rest, catalogue.specs) == (each.system or "", each.key):
                return entry, each
    raise unknown(f"stat of {namesakes[0].name}:", rest, known)


def entry_named(name: str, catalogue: Catalogue) -> Entry:
    """A fighter comes before a weapon of the same name."""
    shelves = (catalogue.shelves[each] for each in ("armour", "weapon", "fighter"))
    known = {key: entry for shelf in shelves for key, entry in shelf.index.items()}
    if folded(name) not in known:
        names = {role: role for role in ROLES} | {key: each.name for key, each in known.items()}
        raise no_such("role or name", name, names)
    return known[folded(name)]  # type: ignore[no-any-return]


def usual_role(entry: Entry, study: StudySpec) -> Values:
    """Unless another is given, it is the gear that is tried. Where two sides fight, that would arm
    them both and leave them even."""
    is_tried = entry.entry_type in MIRRORS and study.is_passive
    return {entry.entry_type: [entry]} if is_tried else {}


def named_stats(entry: Entry, question: Question) -> list[Named]:
    """All that can be varied of an entry that takes part."""
    used = (e for e in entries_used(question) if e.entry_type == entry.entry_type)
    if (owner := next((each for each in used if each.name == entry.name), None)) is None:
        how = option_text("target" if entry.entry_type == "fighter" else entry.entry_type)
        raise InputError(
            f"{entry.name} takes no part in this question. Put it on a side, such as with {how}."
        )
    return [
        Named(p.option, p.system, p.key, p.spec, p.specs, owner=owner, question=question)
        for p in _stats_of(owner, question.study.name, question.systems)
    ]


def _stats_of(entry: Entry, study: str, systems: Sequence[System]) -> Iterator[Parameter]:
    role = next(role for role in ROLES if OPTIONS[role].form == entry.entry_type)
    return (each for each in parameters(study, systems) if each.option == role and each.key)


def is_opposed(entry: Entry, question: Question) -> bool:
    """Is it on the side of the target?"""
    axes, worn = question.axes, ["armour"] * (question.study.wearer == "target")
    sides = [axes.get(option, []) for option in ("target", "target_weapon", "foe", *worn)]
    sides += [[fight.foes for fight in night.fights] for night in axes.get("night", ()) if night]
    theirs = [*entries_in(sides)]
    return entry.name in {each.name for each in (*theirs, *weapons_listed(theirs, question))}
