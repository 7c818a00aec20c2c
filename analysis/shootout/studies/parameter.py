"""The thing varied: an option, a side's size, an entry's field or stat, or a switch."""

import re
from collections.abc import Callable, Container, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from functools import cached_property, partial
from typing import Any, Self, get_args

from shootout.catalogue import Entry, Spec, revised
from shootout.catalogue.entries import MODELS
from shootout.catalogue.fields import BALLISTICS, CONSTRUCTIONS, LIGHT
from shootout.catalogue.names import as_named
from shootout.catalogue.revising import own_fields
from shootout.catalogue.several import parts_of
from shootout.catalogue.stats import StatSpecs
from shootout.combat.plan import MAX_A_SIDE
from shootout.errors import InputError, unknown
from shootout.game.system import System
from shootout.options import OPTIONS, ROLES, SCENE
from shootout.results.grid import LISTED_BY
from shootout.studies.case import Case
from shootout.studies.games import situation_options
from shootout.studies.night import OWN
from shootout.studies.populations import Population
from shootout.studies.registry import study_named
from shootout.studies.sides import sizes
from shootout.systems import registry

# The option that, unless it is given, follows each of these for the other side.
MIRRORS = {option.mirrors: name for name, option in OPTIONS.items() if option.mirrors}
ABSENT = object()  # for a parameter's value, leaves things as they are
SIDES = "shooters", "targets"
DIE = re.compile(r"(?<=d)\d+", re.IGNORECASE)  # the sides of the first die
DIE_SIZES = 2, 3, 4, 6, 8, 10, 12, 20, 100
WORDS = {"kind": LIGHT, "construction": CONSTRUCTIONS}


@dataclass(frozen=True)
class Parameter:
    """Named by a path: range_m, sides.targets, weapon.mass_g, armour.leadchrome.av or
    leadchrome.mode. Those are its option, its system and its key, each where it has one."""

    option: str | None
    system: str | None
    key: str | None
    spec: Spec
    specs: StatSpecs = field(repr=False, default_factory=dict)
    # Cases share the entries and translators that are made for them, and so their stats.
    _made: dict[Hashable, Any] = field(repr=False, compare=False, default_factory=dict)
    # A stat that is no number may be varied as one: the sides of its die, or 1 for having a trait.
    is_die: bool = False
    trait: str = ""

    @classmethod
    def parse(cls, path: object, study: str, systems: Sequence[System], what: str) -> "Parameter":
        """It may be of a system that is not among `systems`. `what` it is for is for an error."""
        return parameter_named(path, {p.name: p for p in parameters(study, systems)}, what)

    @cached_property
    def name(self) -> str:
        return ".".join(filter(None, (self.option, self.system, self.key)))

    @property
    def path(self) -> str:
        """Within its entry."""
        return ".".join(filter(None, (self.system, self.key)))

    def as_die(self) -> Self:
        spec = Spec(self.spec.about, int, min(DIE_SIZES), max(DIE_SIZES))
        return replace(self, spec=spec, is_die=True, _made={})

    def as_trait(self, word: str) -> Self:
        """One word of a set, or else the key of a stat that is yes or no."""
        return replace(self, spec=Spec(self.spec.about, int, 0, 1), trait=word, _made={})

    @property
    def stride(self) -> int:
        """One step of a die is from a d6 to a d8."""
        return 2 if self.is_die else 1

    @property
    def of_entry(self) -> bool:
        return self.key is not None and self.option not in (None, "sides")

    @property
    def is_ballistic(self) -> bool:
        return self.of_entry and self.system is None and self.key in BALLISTICS

    def refuse_listed(self, given: Container[str]) -> None:
        role = str(self.key)[:-1] if self.option == "sides" else str(self.option)
        if (side := LISTED_BY.get(role, "")) in given:
            raise InputError(
                f"With {side} listed, the {role} takes no part, so changing one would show "
                f"nothing. Drop {side}, and give the {role} and sides."
            )

    def value(self, case: Case) -> Any:
        """As it stands, or None if the case has no one value for it."""
        if self.system not in (None, case.system):
            return None
        if self.option is None:
            return getattr(case.translator.system.rules, str(self.key))
        if self.key is None:
            options = OPTIONS | case.study.own | situation_options([case.translator.system])
            usual = options[self.option].default if self.option in options else None
            return case.values.get(self.option, usual)
        if self.option == "sides":
            return sizes(case.values["sides"])[SIDES.index(self.key)]
        entry = self.entry(case)
        return None if isinstance(entry, Population) else self.held_by(entry, case)

    def entry(self, case: Case) -> Entry:
        """Of armour in layers, the first is the one that changes."""
        held = self._held(case)
        return held[0] if isinstance(held, tuple) else held  # type: ignore[no-any-return]

    def apply(self, case: Case, value: Any) -> Case:
        if self.system not in (None, case.system):
            return case
        if self.option is None:
            old = case.translator
            new = self._once(old, value, lambda: old.with_switches({str(self.key): value}))
            return case._replace(translator=new)
        if self.of_entry:
            if self.is_ballistic and self.value(case) is None:  # a third of them is no use
                return case._replace(not_covered="no ballistics")
            return self._revising(case, value, lambda entry: self.moved(entry, case, value))
        if self.key:
            value = self.resized(case.values["sides"], value)
        return case._replace(values={**case.values, self.option: value})

    def step(self, case: Case, by: int) -> Case:
        """With an entry's stat moved within its limits. Each of a population, or of a night's
        side, moves from their own value."""
        stepped = partial(self._stepped, case, by)
        if night := case.values.get("night"):
            made = self._once(night, by, lambda: night.revised(self.option, stepped))
            case = case._replace(values={**case.values, "night": made})
        return self._revising(case, ("by", by), stepped)

    def _stepped(self, case: Case, by: int, entry: Entry) -> Entry:
        if isinstance(entry, Population):
            return entry.with_each(partial(self._stepped, case, by))
        if not getattr(entry, "covers", True) or entry == OWN["weapon"]:
            return entry
        now = self.held_by(entry, case)
        if isinstance(now, int | float) and (new := self.clipped(now + by * self.stride)) != now:
            return self.moved(entry, case, new)
        # It is still unlike the other side's, so that every step's job has one shape.
        return entry.model_copy(update={"note": "varied"})

    def entries(self, case: Case) -> list[Entry]:
        """All that take part in its role. An option stands in for a night's average fighters, or
        replaces all of the party's gear."""
        given, night = self.entry(case), case.values.get("night")
        if not night or given != OWN.get(str(self.option), given):
            return [given]
        return [given if each.name == "average" else each for each in night.entries(self.option)]

    def clipped(self, value: float) -> float:
        return min(max(value, self.spec.least), self.spec.most)

    def resized(self, sides: str, size: int | str) -> str:
        both = dict(zip(SIDES, sizes(sides), strict=True)) | {self.key: size}
        return "{shooters}v{targets}".format_map(both)

    def revised(self, entry: Entry, value: Any) -> Entry:
        return revised(entry, self.path, value, self.specs)

    def moved(self, entry: Entry, case: Case, number: Any) -> Entry:
        """Revised, where a number may stand for a die or a trait."""
        if not (self.is_die or self.trait):
            return self.revised(entry, number)
        now = case.translator.sheet(entry).get(str(self.key), "")
        if self.is_die:
            return self.revised(entry, DIE.sub(f"{number:g}", str(now), count=1))
        if isinstance(now, bool):
            return self.revised(entry, bool(number))
        others = [each for each in parts_of(now, self.name) if each != self.trait]
        return self.revised(entry, "; ".join(others + [self.trait] * int(number)) or "none")

    def _held(self, case: Case) -> Any:
        option = OPTIONS[str(self.option)]
        return case.values[option.name] or case.values[option.mirrors]

    def held_by(self, entry: Entry, case: Case) -> Any:
        if not self.system:
            return getattr(entry, str(self.key))
        if self.key not in (sheet := case.translator.sheet(entry)).stats:
            return None
        now = sheet[str(self.key)]
        if self.is_die:
            return int(sides[0]) if (sides := DIE.search(str(now))) else None
        if self.trait:
            return int(now if isinstance(now, bool) else self.trait in parts_of(now, self.name))
        return now

    def _revising(self, case: Case, how: Hashable, revise: Callable[[Entry], Entry]) -> Case:
        option, held, entry = str(self.option), self._held(case), self.entry(case)

        def made() -> Any:
            if isinstance(entry, Population):
                return entry.with_each(revise)
            if not isinstance(held, tuple):
                return revise(entry)
            return (revise(entry), *held[1:]) if held[0].covers else held  # "none" stays none

        values = {**case.values, option: self._once(held, how, made)}
        if values.get(mirror := MIRRORS.get(option, ""), held) is None:
            values[mirror] = held  # or both sides of a duel would change, and stay even
        return case._replace(values=values)

    def _once(self, old: object, how: Hashable, make: Callable[[], Any]) -> Any:
        if (key := (id(old), how)) not in self._made:
            self._made[key] = make(), old  # which is kept, so that its id is not used again
        return self._made[key][0]


def parameter_named(path: object, known: Mapping[str, Parameter], what: str) -> Parameter:
    if (name := as_named(str(path), known)) in known:
        return known[name]
    if get_close_matches(name[:100], known):
        raise unknown(what, path, known)
    raise InputError(
        f"Unknown {what} {path!r}. Name an option such as range_m, a stat as in "
        "armour.leadchrome.av, a field as in weapon.mass_g, or a switch as SYSTEM.SWITCH."
    )


def varied(case: Case, axes: Sequence[Parameter]) -> Case:
    """For a case whose values include one for each of these."""
    for axis in axes:
        if (value := case.values.get(axis.name, ABSENT)) is not ABSENT:
            case = axis.apply(case, value)
    return case


def parameters(study: str, systems: Sequence[System]) -> Iterator[Parameter]:
    """All that can be varied in a study, in these systems and in those known by name."""
    specs, every = registry.specs(*systems), registry.known() | {s.name: s for s in systems}
    for name in (*ROLES, *SCENE, *study_named(study).own):
        option = study_named(study).options[name]
        yield Parameter(name, None, None, option.spec)
        if option.form == "sides":
            yield from (Parameter(name, None, s, Spec(s, int, 1, MAX_A_SIDE)) for s in SIDES)
        if option.form in ("weapon", "armour", "fighter"):
            for key, spec in _fields(MODELS[option.form]):
                yield Parameter(name, None, key, spec, specs)
            for system in every:
                for key, spec in specs.get(system, {}).get(option.form, {}).items():
                    yield Parameter(name, system, key, spec, specs)
    for name, option in situation_options(systems).items():
        yield Parameter(name, None, None, option.spec)
    for system, each in every.items():
        yield from (Parameter(None, system, s.name, s.spec) for s in each.rules.switches())


def _fields(model: type[Entry]) -> Iterator[tuple[str, Spec]]:
    """Their true limits are checked when an entry is revised."""
    for name in own_fields(model):
        annotation = model.model_fields[name].annotation
        if int in (types := (annotation, *get_args(annotation))):
            yield name, Spec(name, int, 1, 1e12)
        else:
            yield name, Spec(name, float if float in types else str, 0, 1e12, WORDS.get(name, ()))
