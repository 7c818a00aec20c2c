"""Finds what was asked for and changed nothing: each case is planned again without it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice, product
from math import gcd, prod
from operator import eq
from typing import Any

from shootout.catalogue import Armour, Entry, Weapon
from shootout.catalogue.names import as_named
from shootout.combat.translating import Translator
from shootout.errors import InputError
from shootout.game.system import System
from shootout.notes import Level, Note, NoteKind
from shootout.results.tables import key_text
from shootout.results.words.terms import plain
from shootout.studies.arguments import settings
from shootout.studies.case import Case, has_population
from shootout.studies.frames import plain_key
from shootout.studies.games import situation_options
from shootout.studies.outranking import outranked, outranked_setting, undone
from shootout.studies.parameter import ABSENT, Parameter, varied
from shootout.studies.provenance import weapons_listed
from shootout.studies.question import Question, read_values
from shootout.studies.registry import PlannedCase, Values
from shootout.studies.rulesets import systems_for
from shootout.studies.selection import entries_in, swapped
from shootout.systems import registry

Space = Mapping[str, Sequence[Any]]  # each axis's values. Those of "system" are names
Plan = Callable[[Values], PlannedCase]

# A larger grid is sampled: one case in twenty, within these bounds.
MIN_TRIED, MAX_TRIED = 500, 5000
MAX_VALUES = 12  # a longer axis is judged only as a whole, since stats move in steps
MAX_ENTRIES = 200  # that are searched for a stated stat
# No weapon is the neutral one, so a weapon is held against one that no system covers.
NO_WEAPON = Weapon(name="no weapon", kind="laser")

IDLE_VALUES = NoteKind(
    "idle_values",
    Level.WARNING,
    "Setting {option} to {values} changes no figure {where}: the result is the same {instead}.",
)
IDLE_OPTION = NoteKind(
    "idle_option", Level.WARNING, "The option {option} changes no figure {where}."
)
IDLE_WEAPON = NoteKind(
    "idle_weapon", Level.WARNING, "The choice of weapon changes no figure {where}: nobody uses it."
)
IDLE_SITUATION = NoteKind(
    "idle_situation",
    Level.WARNING,
    "The option {option} changes no figure in {games}: there is no rule for it.",
)
IDLE_SETTING = NoteKind(
    "idle_setting", Level.WARNING, "Setting {entry}.{path} to {value} changes no figure {where}."
)
IDLE_RULE = NoteKind(
    "idle_rule", Level.WARNING, "The rule {rule} = {value} changes no figure {where}."
)
IDLE_FORMULAS = NoteKind(
    "idle_formulas", Level.WARNING, "Choosing stats by formula changes no figure {where}."
)


def no_effect_notes(
    question: Question,
    changes: Sequence[Sequence[str]],
    spaces: Sequence[Space] = (),
    parameters: Sequence[Parameter] = (),
) -> list[Note]:
    """A note for each option or change of stat that made no difference. A sweep gives its own
    `spaces`, in which `parameters` are axes too."""
    systems, given = {system.name: system for system in question.systems}, question.given
    draws = {"draw": range(question.run.characters if has_population(question.axes) else 1)}
    spaces = [{**space, **draws} for space in spaces or [{"system": [*systems], **question.axes}]]
    inquiry, notes = Inquiry(question, spaces, parameters), list[Note]()
    for name in (name for name in spaces[0] if name in given and name not in ("system", "fight")):
        values = [*dict.fromkeys(v for space in spaces for v in space[name] if v is not ABSENT)]
        notes += [*inquiry.of_axis(name, values), *islice(inquiry.outranking(name, values), 1)]
    for name in (name for name in situation_options(question.systems) if name in given):
        if others := [s.title for s in question.systems if name not in situation_options([s])]:
            notes.append(IDLE_SITUATION(option=_option(name), games=others))
    for change in changes:
        notes += inquiry.of_setting(*change)
    if rules := settings(given.get("rule"), "rule", "SYSTEM.SWITCH"):
        unruled = {system.name: system.rules for system in systems_for(given.get("system"), None)}
        for name, _, switch in (path.partition(".") for path in rules):
            system = systems.get(as_named(name, systems)) or systems[registry.find(name).name]
            notes += inquiry.of_rule(system, switch, getattr(unruled[system.name], switch))
    return [*notes, *inquiry.of_stats()]


@dataclass(frozen=True)
class Inquiry:
    question: Question
    spaces: Sequence[Space]
    parameters: Sequence[Parameter]

    def planner(self, swaps: Mapping[Entry, Entry] = {}, **changes: Any) -> Plan:
        """As asked, but for these `swaps` of entries and `changes` to the question."""
        question = replace(self.question, **changes) if changes else self.question

        def swap(entry: Entry) -> Any:
            return swaps.get(entry, entry)

        def find(name: str) -> Any:
            return swap(question.catalogue.weapon(name))

        translators = {each.system.name: each for each in question.translators()}
        if swaps:
            translators = {s.name: Translator(s, question.stats, find) for s in question.systems}

        def plan(point: Values) -> PlannedCase:
            values = swapped(point, swap) if swaps else point
            case = Case(question.study, translators[point["system"]], values)
            return varied(case, self.parameters).plan_one(question.run.seed, point["draw"])

        return plan

    def of_axis(self, name: str, values: Sequence[Any]) -> Iterator[Note]:
        """Values are held against the usual one, or else against the first of several."""
        plan, usual = self.planner(), self._usual(name)
        alone = len(values) == 1 or name == "weapon"
        base = usual if alone else next((each for each in values if each == usual), values[0])

        def scope(wanted: Callable[[Any], bool]) -> str:
            spaces = self._where(name, wanted)
            return _unchanged(spaces, plan, lambda point: plan({**point, name: base}))

        others = [value for value in values if value != base]
        where = scope(lambda value: value not in (base, None, ABSENT)) if others else ""
        if name == "weapon":
            # In a game file, any weapon plays, and may play just as the defaults do.
            if where and all(system.guns for system in self.question.systems):
                yield IDLE_WEAPON(where=where)
            return
        if not where and 1 < len(others) <= MAX_VALUES:
            found = [(value, scope(partial(eq, value))) for value in others]
            others = [value for value, where in found if where]
            where = max(where for _, where in found)
        if where and base is False:
            yield IDLE_OPTION(option=_option(name), where=where)
        elif where:
            instead = "without it" if base in (None, ABSENT) else f"as with {_text(base)}"
            yield IDLE_VALUES(
                option=_option(name), values=map(_text, others), where=where, instead=instead
            )

    def outranking(self, name: str, values: Sequence[Any]) -> Iterator[Note]:
        """For an axis of a fact, such as weapon.mass_g, each entry whose stats do not follow it."""
        for axis in (p for p in self.parameters if p.name == name and p.of_entry and not p.system):
            translators = self.question.translators()
            entries = islice(entries_in(self.question.axes[str(axis.option)]), MAX_ENTRIES)
            for entry, end in product(entries, (values[-1], values[0])):
                with suppress(InputError):
                    yield from outranked(
                        translators, str(axis.key), entry, axis.revised(entry, end)
                    )

    def of_setting(self, name: str, path: str, value: str) -> Iterator[Note]:
        catalogue = self.question.catalogue
        if not (swaps := undone(catalogue, name, path)):  # a re-run has only the changed entry
            return

        def reached(held: Any) -> bool:
            entries = list(entries_in([held]))
            rated = (e.rated_against for e in entries if isinstance(e, Armour) and e.rated_against)
            carried = weapons_listed(entries, self.question)
            return any(e in swaps for e in (*entries, *carried, *map(catalogue.weapon, rated)))

        spaces = [space for axis in self.spaces[0] for space in self._where(axis, reached)]
        # With none, the question has an entry of its own by that name.
        if where := _unchanged(spaces, self.planner(), self.planner(swaps)) if spaces else "here":
            yield IDLE_SETTING(entry=name, path=path, value=value, where=where)
        if spaces:
            yield from outranked_setting(self.question.translators(), catalogue, name, path)

    def of_rule(self, system: System, switch: str, usual: Any) -> Iterator[Note]:
        if (value := getattr(system.rules, switch)) != usual:
            before = self.planner(systems=[system.with_switches({switch: usual})])
            spaces = self._where("system", partial(eq, system.name))
            if where := _unchanged(spaces, self.planner(), before):
                yield IDLE_RULE(rule=f"{system.name}.{switch}", value=key_text(value), where=where)

    def of_stats(self) -> Iterator[Note]:
        if self.question.stats == "formula" and (
            where := _unchanged(self.spaces, self.planner(), self.planner(stats="published"))
        ):
            yield IDLE_FORMULAS(where=where)

    def _usual(self, name: str) -> Any:
        """The value that asks for nothing."""
        if option := self.question.options.get(name):
            default = {"weapon": NO_WEAPON, "armour": "none"}.get(name, option.default)
            return read_values(option, default, self.question.catalogue)[0]
        owner, _, switch = name.partition(".")
        return next(
            (getattr(s.rules, switch) for s in self.question.systems if s.name == owner), ABSENT
        )

    def _where(self, axis: str, wanted: Callable[[Any], bool]) -> list[Space]:
        kept = ((space, [*filter(wanted, space[axis])]) for space in self.spaces)
        return [{**space, axis: values} for space, values in kept if values]


def _option(name: str) -> str:
    """In words, but for a stat or a switch, which is known only by its path."""
    return name if "." in name else f"“{plain(name)}”"


def _text(value: object) -> str:
    key = plain_key(value)
    return ", ".join(map(key_text, key)) if isinstance(key, list) else key_text(key)


def _unchanged(spaces: Sequence[Space], asked: Plan, otherwise: Plan) -> str:
    """Where the two plans agree, in words. Empty if any cell differs, or none has figures."""
    sizes = [prod(map(len, space.values())) for space in spaces]
    whole, agreed = sum(sizes), 0
    tries = min(max(whole // 20, MIN_TRIED), MAX_TRIED)
    for space, size in zip(spaces, sizes, strict=True):
        for point in _scattered(space, size, min(size, -(-tries * size // whole))):
            # A cell that is not covered has no figure, and gives its own reason.
            if (played := _played(asked, point)) is not None:
                if played != _played(otherwise, point):
                    return ""
                agreed += 1
    if not agreed:
        return ""
    return "here" if whole <= tries else f"in a sample of {agreed:,} cells"


def _scattered(space: Space, size: int, number: int) -> Iterator[Values]:
    """In golden-ratio steps, so that a difference anywhere is met soon, and no cell twice."""
    stride = size * 618_034 // 1_000_000
    while gcd(stride, size) != 1:
        stride += 1
    for step in range(number):
        place, point = step * stride % size, {}
        for axis, values in space.items():
            place, index = divmod(place, len(values))
            point[axis] = values[index]
        yield point


def _played(plan: Plan, point: Values) -> object:
    """All that decides the cell's figures, or None if it has none."""
    try:
        job, _, columns, *_ = plan(point)
    except InputError:
        return None
    return job and (job.likeness, columns)
