"""From scenarios to the cells of one system."""

from collections.abc import Callable, Mapping
from copy import copy
from functools import lru_cache
from math import ceil
from typing import Any, NamedTuple, TypeVar

from shootout.catalogue import Armour, Entry, Weapon
from shootout.catalogue.scenario import Scenario, Scene
from shootout.dice.rolls import FINE, Pool, Roll
from shootout.engine.job import CERTAIN, ROLL_TO_HIT, Terms, rolls_of
from shootout.engine.rounds import MOST_BEATS
from shootout.errors import InputError, NotCovered
from shootout.systems.sheet import Sheet
from shootout.systems.system import Matchup, System, annexed

E = TypeVar("E", bound=Entry)

UNIVERSAL = "range_m", "given_hit", "hit_chance"
MOST_SHEETS = 20_000


class Translated(NamedTuple):
    cell: Any
    terms: Terms
    house_rules: tuple[str, ...]


class Translator:
    """It works out each entry's stats once, however many cells use them."""

    def __init__(self, system: System, prefer: str, find_weapon: Callable[[str], Weapon]) -> None:
        self.system, self.clock = system, system.clock(system.rules)
        if self.clock.beats > MOST_BEATS:
            raise InputError(f"{system.name}'s round has over {MOST_BEATS} beats. Lengthen them.")
        self._prefer, self._find_weapon = prefer, find_weapon
        self._sheets: dict[int, Sheet[Any]] = {}
        self._situated: dict[object, Translator] = {}
        self._latest: tuple[Scenario, Matchup] | None = None
        self._house_stats = lru_cache(MOST_SHEETS)(self._house_stats_of)

    def with_switches(self, values: Mapping[str, object]) -> "Translator":
        return Translator(self.system.with_switches(values), self._prefer, self._find_weapon)

    def situated(self, options: Mapping[str, Any]) -> "Translator":
        """With those of the options that are fields of a game's Situation."""
        if not self.system.game:
            return self
        names = (switch.name for switch in self.system.rules.switches())
        stated = tuple((name, options[name]) for name in names if name in options)
        if stated not in self._situated:
            self._situated[stated] = self.with_switches(dict(stated)) if stated else self
        return self._situated[stated]

    def sheet(self, entry: E) -> Sheet[E]:
        if id(entry) in self._sheets:  # a sheet keeps its entry alive, so ids are not reused
            return self._sheets[id(entry)]
        system = self.system
        sheet: Sheet[Any] = Sheet(entry, system.name, self._prefer)
        if _unruled(annexed(system), entry):
            sheet.stats.clear()
        elif isinstance(entry, Weapon):
            system.fill_weapon(sheet, system.rules)
        elif isinstance(entry, Armour):
            stops = (
                self.sheet(self._find_weapon(entry.rated_against)) if entry.rated_against else None
            )
            if entry.name == "none" and not entry.covers:
                _bare(sheet, system, Sheet(entry, system.name, self._prefer))
            system.fill_armour(sheet, stops, system.rules)
        else:
            system.fill_fighter(sheet, system.rules)
        if len(self._sheets) >= MOST_SHEETS:
            self._sheets.clear()
        self._sheets[id(entry)] = sheet
        return sheet

    def suited_to(self, *scenarios: Scenario) -> "Translator":
        """This translator, or one for the system's annex if any of the scenarios needs that."""
        annex = self.system.annex
        for scenario in scenarios:
            if annex and annex.needed(self._matchup(scenario)):
                other = copy(self)
                other.system = annexed(self.system)
                return other
        return self

    def _matchup(self, scenario: Scenario) -> Matchup:
        """The latest is kept, since `translate` follows `suited_to`."""
        latest = self._latest
        if latest is None or latest[0] is not scenario:
            weapon, armour = self.sheet(scenario.weapon), tuple(map(self.sheet, scenario.armour))
            fighters = self.sheet(scenario.target), self.sheet(scenario.shooter)
            own = tuple(map(self.sheet, scenario.shooter_armour))
            matchup = Matchup(weapon, armour, *fighters, scenario.scene, shooter_armour=own)
            latest = self._latest = scenario, matchup
        return latest[1]

    def translate(
        self, scenario: Scenario, timed: bool = False, in_duel: bool = False
    ) -> Translated:
        """Raises NotCovered. Untimed cells leave the pace out, so that more of them are alike."""
        weapon, scene, system = scenario.weapon, scenario.scene, self.system
        vehicle = scenario.target.vehicle or scenario.shooter.vehicle
        if lacking := _lacking(system, scene, weapon.kind, vehicle):
            raise NotCovered(f"no rule for {lacking}")
        reach_m = weapon.max_range_m if weapon.kind != "melee" and not system.game else None
        if scene.range_m > (reach_m or scene.range_m):
            raise NotCovered(f"past its maximum range of {weapon.max_range_m:g} m")
        matchup = self._matchup(scenario)
        if in_duel:
            matchup = matchup._replace(in_duel=True)
        cell, pace, pools, house_rules = system.translate(matchup, system.rules)

        numbers, sides = _pools(system, tuple(pools.items()))
        firing = pace.pattern, pace.rounds, pace.volleys, pace.repeats
        terms = Terms(numbers, sides, _chance(scene), *firing)
        if timed:
            approach = pace.approach if in_duel and weapon.kind == "melee" else 0
            terms = terms._replace(
                capacity=0 if system.game else weapon.capacity or 0,
                aim=int(pace.aim),
                reload=pace.reload,
                approach=approach,
                stride=approach and ceil(100 * (pace.stride_m or scene.range_m / (approach + 1))),
                sustained=pace.sustained * in_duel,
                unnerves=pace.unnerves and in_duel,
                needs_both_hands=pace.needs_both_hands,
                worse_one_handed=pace.worse_one_handed,
                beats=sum(1 << beat for beat in pace.beats),
                target_beats=sum(1 << beat for beat in pace.target_beats),
                round_beats=self.clock.beats,
                first_beat=self.clock.first_beat,
            )
        house_stats = self._house_stats(matchup.weapon, *matchup.armour)
        return Translated(cell, terms, house_rules + house_stats)

    def caveats(self, scenario: Scenario, cell: object, in_duel: bool = False) -> list[str]:
        """The names of the system's quirks that bear on a scenario, given its cell."""
        matchup, rules = self._matchup(scenario), self.system.rules
        if in_duel:
            matchup = matchup._replace(in_duel=True)
        return [quirk.name for quirk in self.system.quirks if quirk.bites(matchup, cell, rules)]

    def _house_stats_of(self, weapon: Sheet[Any], *armour: Sheet[Any]) -> tuple[str, ...]:
        return tuple(
            f"{sheet.entry.entry_type} {name}"
            for sheet in (weapon, *(layer for layer in armour if layer.entry.covers))
            for name, stat in sheet.stats.items()
            if stat.source == "house" and name in self.system.key_stats
        )


def _bare(sheet: Sheet[Armour], system: System, trial: Sheet[Armour]) -> None:
    """A system's guesses are meant for armour that it does not know. For skin, each is nothing."""
    system.fill_armour(trial, None, system.rules)
    for name, (value, source, *_) in trial.stats.items():
        spec = system.specs["armour"].get(name)
        if source == "house" and spec and spec.type is not str:
            sheet.house(**{name: spec.type(min(max(0, spec.least), spec.most))})
        elif source == "house" and spec:
            sheet.house(**{name: "none" if "none" in spec.words else value})


def _unruled(system: System, entry: Entry) -> bool:
    if isinstance(entry, Weapon):
        return entry.kind not in system.kinds
    return entry.heavy and "vehicle" not in system.kinds


@lru_cache(maxsize=4096)
def _lacking(system: System, scene: Scene, kind: str, vehicle: bool) -> str | None:
    if kind not in system.kinds:
        return f"{kind} weapons"
    if vehicle and "vehicle" not in system.kinds:
        return "vehicles"
    for name, value in scene._asdict().items():
        if name not in UNIVERSAL and value != Scene._field_defaults[name]:
            covered = system.scene_rules.get(name, ())
            if covered is not None and value not in covered:
                return name if value is True else f"{name} = {value}"
    return None


@lru_cache(maxsize=4096)
def _pools(
    system: System, changed: tuple[tuple[Roll, Pool], ...]
) -> tuple[tuple[int, ...], tuple[int, ...]]:
    pools = [dict(changed).get(what, system.rules.pool(what)) for what in rolls_of(system)]
    pools = [pool if pool.sides == FINE else pool.checked() for pool in pools]
    return tuple(pool.number for pool in pools), tuple(pool.sides for pool in pools)


def _chance(scene: Scene) -> int:
    if scene.given_hit:
        return CERTAIN
    return ROLL_TO_HIT if scene.hit_chance is None else round(scene.hit_chance * CERTAIN)
