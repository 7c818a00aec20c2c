"""From scenarios to one game's attacks and fighters."""

from collections.abc import Callable, Mapping, Sequence
from copy import copy
from functools import lru_cache
from math import ceil
from typing import Any, NamedTuple, TypeVar

from shootout.catalogue import Armour, Entry, Fighter, Weapon
from shootout.catalogue.scenario import Scenario, Scene
from shootout.catalogue.several import listed_weapons
from shootout.combat.plan import ENDLESS, Arm, Attack, Role
from shootout.compiler.records import Word
from shootout.dice.rolls import Dice, Pool, on_table
from shootout.errors import OUT_OF_RANGE, InputError, NotCovered
from shootout.game.preparing import Matchup, Pace
from shootout.game.sheet import Sheet
from shootout.game.stated import DEFAULT_WEAPON
from shootout.game.system import System, annexed

E = TypeVar("E", bound=Entry)

UNIVERSAL = "range_m", "given_hit", "hit_chance"
MAX_SHEETS = 20_000
MAX_TICKS = 60  # in a round
CERTAIN = 10_000  # the sides of the die for a chance that is given


class Translated(NamedTuple):
    attack: Attack
    pace: Pace
    capacity: int
    house_rules: tuple[str, ...]

    def arm(
        self, most_actions: int, stock: int = ENDLESS, is_blade: bool = False, is_free: bool = False
    ) -> Arm:
        """A magazine that so many actions cannot empty is none."""
        pace, ways = self.pace, (self.attack, *self.attack.ways)
        most = max(way.rounds * max(way.sustained, 1) for way in ways)
        runs_out = pace.reload and (is_free or self.capacity < most * most_actions)
        capacity, reload = (self.capacity, pace.reload) if self.capacity and runs_out else (0, 0)
        handling = capacity, reload, is_blade, pace.needs_both_hands
        return Arm(((self.attack,),), stock, self.attack.rounds, *handling)


class Translator:
    """It works out each entry's stats once, however many cells use them."""

    def __init__(self, system: System, prefer: str, find_weapon: Callable[[str], Weapon]) -> None:
        self.system, self.clock = system, system.clock(system.rules)
        if self.clock.ticks > MAX_TICKS:
            raise InputError(f"{system.name}'s round has over {MAX_TICKS} ticks. Lengthen them.")
        self._prefer, self._find_weapon = prefer, find_weapon
        self._sheets: dict[int, Sheet[Any]] = {}
        self._situated: dict[object, Translator] = {}
        self.known: dict[Any, Any] = {}  # what has been worked out from its attacks
        self._latest: tuple[Scenario, Matchup] | None = None
        self._house_stats = lru_cache(MAX_SHEETS)(self._house_stats_of)

    def with_switches(self, values: Mapping[str, object]) -> "Translator":
        return Translator(self.system.with_switches(values), self._prefer, self._find_weapon)

    def situated(self, options: Mapping[str, Any]) -> "Translator":
        """With those of the options that are fields of a game's Situation."""
        if not self.system.situation:
            return self
        stated = tuple((name, options[name]) for name in self.system.situation if name in options)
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
        if len(self._sheets) >= MAX_SHEETS:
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
            latest = self._latest = scenario, Matchup(weapon, armour, *fighters, scenario.scene)
        return latest[1]

    def translate(self, scenario: Scenario, in_duel: bool = False) -> Translated:
        """Raises NotCovered."""
        weapon, scene, system = scenario.weapon, scenario.scene, self.system
        vehicle = scenario.target.vehicle or scenario.shooter.vehicle
        if lacking := _lacking(system, scene, weapon.kind, vehicle):
            raise NotCovered(f"no rule for {lacking}")
        reach_m = weapon.max_range_m if weapon.kind != "melee" and system.guns else None
        if scene.range_m > (reach_m or scene.range_m):
            raise NotCovered(OUT_OF_RANGE(limit=f"its maximum range of {weapon.max_range_m:g} m"))
        if system.hooks.left_by_hits and not scene.rolls_to_hit:
            left = system.hooks.left_by_hits
            raise NotCovered(
                f"its wounds need foe.{left} from the attack roll, which a given hit skips"
            )
        matchup = self._matchup(scenario)
        if in_duel:
            matchup = matchup._replace(in_duel=True)
        at, pace, house_rules = system.prepare(matchup, system.rules)
        if not isinstance(at, tuple) or not hasattr(at, "_fields"):
            raise InputError(f"{system.name}: prepare must give Prepared(at), with a NamedTuple.")
        given = not scene.rolls_to_hit, _chance(scene.hit_chance)
        attack = Attack(
            at,
            system.prepare_weapon(matchup.weapon),
            *given,
            pace.pattern,
            pace.volleys,
            pace.rounds * pace.volleys,
            int(pace.aim),
        )
        if in_duel:
            approach = pace.approach * (weapon.kind == "melee")
            stride = approach and ceil(100 * (pace.stride_m or scene.range_m / (approach + 1)))
            attack = attack._replace(
                sustained=pace.sustained,
                catches=pace.catches,
                exposes=pace.exposes,
                unnerves=pace.unnerves,
                to_close=approach * stride,
                stride=stride,
            )
        house_stats = self._house_stats(matchup.weapon, *matchup.armour)
        return Translated(
            attack, pace, (weapon.capacity or 0) * system.guns, house_rules + house_stats
        )

    def role(self, fighter: Fighter, armour: tuple[Armour, ...], scene: Scene) -> Role:
        """Of one who has no weapon yet. `scene` is how they attack."""
        worn = tuple(map(self.sheet, armour))
        return _role(
            self.system, self.clock.ticks, self.sheet(fighter), worn, scene._replace(range_m=0)
        )

    def carried(self, fighter: Fighter, weapon: Weapon, lone: bool = False) -> tuple[Weapon, ...]:
        """In a game file, all that the fighter's row lists, with this one first. Any weapon that
        it does not list takes the place of them all."""
        strict = self.system.hooks.reads_weapons
        listed = (
            () if self.system.guns else listed_weapons(fighter, self._find_weapon, strict, lone)
        )
        if listed and weapon.name == DEFAULT_WEAPON:
            return listed
        others = tuple(each for each in listed if each.name != weapon.name)
        return (weapon, *others) if len(others) < len(listed) else (weapon,)

    def named(self, weapons: Sequence[Weapon]) -> tuple[Any, ...]:
        """As the rules choose among them."""
        return tuple(
            self.system.prepare_weapon(self.sheet(each))._replace(name=Word(each.name))
            for each in weapons
        )

    def weapons(self, fighter: Fighter, weapon: Weapon) -> tuple[Any, ...]:
        """For a role. It has none where nothing would look at them."""
        carried = self.carried(fighter, weapon)
        return self.named(carried) if carried[1:] or self.system.hooks.reads_weapons else ()

    def caveats(self, scenario: Scenario, attack: Attack, in_duel: bool = False) -> list[str]:
        """The names of the system's quirks that bear on a scenario."""
        matchup, rules = self._matchup(scenario), self.system.rules
        if in_duel:
            matchup = matchup._replace(in_duel=True)
        return [
            quirk.name for quirk in self.system.quirks if quirk.bites(matchup, attack.at, rules)
        ]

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
def _role(system: System, ticks: int, fighter: Sheet[Fighter], armour: Any, scene: Scene) -> Role:
    traits = system.prepare_fighter(fighter, armour, scene, system.rules)
    acts_on = set(getattr(traits, "acts_on", [0]) if system.guns else [0])
    if not acts_on or not acts_on <= {*range(ticks)}:
        raise InputError(f"{system.name}: acts_on must list some ticks from 0 to {ticks - 1}.")
    acts = sum(1 << tick for tick in acts_on)
    return Role(traits, (Arm(),), acts, waits(acts, ticks), acts.bit_count())


@lru_cache(maxsize=4096)
def waits(marked: int, ticks: int) -> tuple[int, ...]:
    """By tick of the round, how long it is until the next that has a bit."""
    later = ((marked | marked << ticks) >> tick + 1 for tick in range(ticks))
    return tuple((each & -each).bit_length() for each in later)


@lru_cache(maxsize=1024)
def _chance(hit_chance: float | None) -> Dice | None:
    if hit_chance is None:
        return None
    hitting = round(hit_chance * CERTAIN)
    return on_table(Pool(1, CERTAIN), (1,) * (hitting + 1) + (0,) * (CERTAIN - hitting))
