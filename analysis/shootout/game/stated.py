"""Prepares a game that has no `prepare`: its rules are given its stats as they are stated."""

from collections import namedtuple
from collections.abc import Iterator, Mapping, Sequence, Set
from contextlib import suppress
from difflib import get_close_matches
from functools import cached_property, lru_cache, partial
from inspect import unwrap
from keyword import iskeyword
from typing import Any, Literal, cast

from shootout.catalogue import Spec
from shootout.catalogue.scenario import Scene
from shootout.catalogue.stats import EntryType, Stat, Value
from shootout.catalogue.values import items_of
from shootout.compiler.records import Word
from shootout.compiler.sources import Place
from shootout.dice.rolls import Dice, dice_of
from shootout.errors import InputError, unknown
from shootout.game.holding import lookup_of
from shootout.game.hooks import FIGHT_PARTS
from shootout.game.preparing import Matchup, Pace, Prepared, Quirk
from shootout.game.reading import Reach
from shootout.game.sheet import Sheet
from shootout.game.states import FLAGS
from shootout.game.stats import Declared, Stats
from shootout.game.switches import Switches
from shootout.options import SCENE
from shootout.spelling import british

OWNERS: dict[EntryType, str] = {"weapon": "Weapon", "armour": "Armour", "fighter": "Fighter"}
DEFAULT_WEAPON, DEFAULT_ARMOUR = "default weapon", "default armour"
UNNAMED = DEFAULT_WEAPON, DEFAULT_ARMOUR, "none", "average"
HOMES = {"Weapon": "weapon.{0}", "Situation": "at.{0}", "Rules": "at.{0}"}
NAME = Spec("name", str)
NO_RELOADING = Pace(reload=0)


class Stated:
    """Only the stats that the rules name reach them, so that no other can stop a run."""

    def __init__(
        self,
        declared: Mapping[str, Stats],
        state: Sequence[str],
        rules: Switches,
        reach: Reach,
        also: Sequence[str],
    ) -> None:
        """`also` are the stats of a fighter that Shootout itself reads."""
        self._also = also
        self._declared, self._state, self._reach = declared, (*FLAGS, *state), reach
        own = {*state, *(name for stats in declared.values() for name in stats)}
        self.scene = [n for n in SCENE if n in reach.of_at or (n in reach.fields and n not in own)]
        switches = {switch.name: switch.spec for switch in rules.switches()}
        scene = {name: SCENE[name].spec for name in SCENE}
        self._switches, self._most_times = switches, reach.most_times()
        self._at = self._record("at", scene | switches, {*self.scene, *switches}, "Situation")
        self._weapon = self._record(
            "the weapon", self._specs("Weapon") | {"name": NAME}, reach.fields, "Weapon"
        )
        traits = self._specs("Fighter") | self._specs("Armour")
        self._traits = self._record("a fighter", traits, reach.fields, "Fighter, Armour or State")
        self.prepare_weapon = lru_cache(maxsize=4096)(self._prepare_weapon)
        self._traits_of = lru_cache(maxsize=4096)(self._prepare_traits)

    def _specs(self, owner: str) -> dict[str, Spec]:
        return {name: each.spec for name, each in self._declared[owner].items()}

    def _record(self, noun: str, specs: Mapping[str, Spec], named: set[str], owner: str) -> Any:
        read = named & self._reach.fields | {"attacks", "name", *self._also}
        names = [name for name in specs if name in read and not iskeyword(name)]
        record = cast(Any, namedtuple("Stats", names))
        record.__annotations__ = {name: _type_of(specs[name]) for name in names}
        known = [*specs, *(self._state if "State" in owner else ())]
        record._noun, record._specs = noun, [specs[name] for name in names]
        record._missing = partial(self._missing, known, owner)
        return record

    def _missing(self, known: list[str], owner: str, name: str) -> str:
        homes = {**self._declared, "State": self._state, "Rules": self._switches}
        if home := next((each for each, stats in homes.items() if name in stats), None):
            spelt = HOMES.get(home, "me.{0} or foe.{0}").format(name)
            return f"{name} is in {home}, so write {spelt}."
        if british(name) == "armour" and "State" in owner:
            return f"a fighter has no .{name}. Their armour's stats are their own, as in foe.soak."
        if name == "name" and "State" in owner:
            return "rules cannot see a fighter's name. Give them a stat, or a trait in a set[str]."
        if name in FIGHT_PARTS:
            return f"{name} is a part of the fight, so write me.fight.{name}."
        guess = f"{unknown('name', name, known)} " * bool(known)
        return f"{guess}A new one is declared in the class {owner}."

    def _filled(self, record: Any, values: Sequence[Any]) -> Any:
        return record(*map(self._held, record._specs, values))

    def _held(self, spec: Spec, value: Any) -> Any:
        """Words and dice take the rules' own spelling, by which plain Python looks them up."""
        if spec.holds:
            (holder, item), items = spec.holds, items_of(spec, value)
            if holder is dict:
                names = tuple(self._held(NAME, each) for each in items)
                return lookup_of(_type_of(item))(
                    names, tuple(self._held(item, each) for each in items.values())
                )
            return tuple(self._held(item, each) for each in items)
        if spec.type is not str:
            return spec.type(value or 0)
        if spec.is_dice:
            return dice_of(self._spelt.get(dice_of(value, 1).key, value), self._most_times)
        word = "any" if value is None else value
        return Word(self._spelt.get(word.casefold(), word))

    @cached_property
    def _spelt(self) -> dict[str | int, str]:
        found: dict[str | int, str] = {}
        for text in self._reach.table_keys():
            found[text.casefold()] = text
            with suppress(InputError):
                found[dice_of(text, 1).key] = text
        return found

    def prepare(self, m: Matchup, rules: Any) -> Prepared:
        sources = ((m.scene if name in self.scene else rules, name) for name in self._at._fields)
        at = self._filled(self._at, [getattr(*each) for each in sources])
        return Prepared(at, NO_RELOADING)

    def _prepare_weapon(self, weapon: Sheet[Any]) -> Any:
        """It has no name unless the rules read one, so that like weapons make like jobs."""
        name = weapon.entry.name * ("name" in self._reach.fields)
        return self._filled(
            self._weapon, [*map(weapon.__getitem__, self._weapon._fields[:-1]), name]
        )

    def prepare_fighter(self, fighter: Sheet[Any], armour: Any, scene: Scene, rules: Any) -> Any:
        return self._traits_of(fighter, armour)

    def _prepare_traits(self, fighter: Sheet[Any], armour: Sequence[Sheet[Any]]) -> Any:
        worn = self._declared["Armour"]
        values = [
            _layered(worn[name], [layer[name] for layer in armour])
            if name in worn
            else fighter[name]
            for name in self._traits._fields
        ]
        return self._filled(self._traits, values)

    def quirks(self, name: str) -> Iterator[Quirk]:
        def unstated(entry_type: EntryType, m: Matchup, *_: object) -> bool:
            entries = (each.entry for each in (m.weapon, *m.armour, m.target, m.shooter))
            named = (e for e in entries if e.entry_type == entry_type and e.name not in UNNAMED)
            stats = self._declared[OWNERS[entry_type]]
            felt = {stat for stat, each in stats.items() if each.default not in (None, _zero(each))}
            return any(felt - each.given(name).keys() for each in named)

        for entry_type in OWNERS:
            says = f"a stat that {'an' if entry_type == 'armour' else 'a'} {entry_type} leaves out "
            says += "takes the game file's default, which may not be zero"
            yield Quirk(f"default {entry_type}", says, partial(unstated, entry_type))
        if "harmed" not in self._reach.written:
            yield Quirk("no harm", "no rule sets harmed, so a lesser wound counts as none", _always)
        if not self._reach.written & {"down", "dead"}:
            yield Quirk("no end", "no rule sets down or dead, so nobody ever drops", _always)
        elif "dead" not in self._reach.written:
            yield Quirk("no death", "no rule sets dead, so nobody dies", _always)


def fill(stats: Stats, own: Any, sheet: Sheet[Any], *given: object) -> None:
    """A class's defaults stand for the stats that are neither stated nor worked out."""
    if own:
        own(sheet, *given)
        if any(each.default is not None for each in stats.values()):
            _check_spelling(own, sheet.stats.keys(), stats.keys())
    bare = sheet.entry.name == "none" and sheet.entry.entry_type == "armour"
    for name, each in stats.items():
        value = _zero(each) if bare and (each.default is not None or not own) else each.default
        if each.spec.type is int and type(found := sheet.get(name, 0)) is float and found % 1:
            raise InputError(
                f"{name} is a whole number, but for {sheet.entry.name} it comes to {found:g}. "
                "Set it with sheet.formula, which rounds."
            )
        if value is not None and name not in sheet:
            sheet.offer(name, Stat(value, "default"))


def _check_spelling(own: Any, filled: Set[str], declared: Set[str]) -> None:
    """Or the stat that was meant would quietly take its default."""
    for name in sorted(filled - declared):
        if near := get_close_matches(name, sorted(declared - filled), 1, 0.8):
            words = f"this sets {name}, which is no stat. Did you mean {near[0]}?"
            raise Place.of(unwrap(own).__code__).fault(words)


def _always(*_: object) -> bool:
    return True


def _type_of(spec: Spec) -> Any:
    if spec.holds:
        item = _type_of(spec.holds[1])
        return lookup_of(item) if spec.holds[0] is dict else tuple[item, ...]  # type: ignore[valid-type]
    if spec.is_dice or not spec.words:
        return Dice if spec.is_dice else spec.type
    return Literal[(*spec.words, *["any"] * any(spec is each.spec for each in SCENE.values()))]


def _zero(declared: Declared) -> Value:
    spec = declared.spec
    if spec.type is not str or spec.holds:
        return spec.type()
    usual = spec.words and "none" not in spec.words
    return "0" if spec.is_dice else (declared.default or spec.words[0]) if usual else "none"


def _layered(declared: Declared, values: Sequence[Any]) -> Any:
    """Layers add their numbers and dice, and join their sets. Of words, the first's counts."""
    if declared.spec.holds and declared.spec.holds[0] is set:
        return ";".join(values)
    if len(values) < 2 or (declared.spec.type is str and not declared.spec.is_dice):
        return values[0] if values else _zero(declared)
    if declared.spec.is_dice:
        return "+".join(f"({each})" for each in values)
    return any(values) if declared.spec.type is bool else sum(values)
