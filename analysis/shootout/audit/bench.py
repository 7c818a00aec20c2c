"""Where an example is played: a book's entries, and its rules called one by one on typed dice."""

from typing import Any

from shootout.catalogue import REGIONS, Armour, Entry, Fighter, Stat, Value, Weapon, load
from shootout.catalogue.fields import Kind
from shootout.catalogue.scenario import Scene
from shootout.combat.translating import Translator
from shootout.dice.loose import Typed
from shootout.dice.rolls import Dice, Roll, pooled, rolling
from shootout.errors import InputError
from shootout.game.system import System
from shootout.studies.question import ask
from shootout.systems import registry


class _Dice(Typed):
    def __init__(self, system: System, faces: tuple[int, ...]) -> None:
        super().__init__(faces)
        self._rules = system.rules

    def dice_for(self, what: Roll) -> Dice:
        return pooled(self._rules.pool(what), what.most_times)


class Bench:
    """Two fresh fighters, `me` and `foe`, and the `shot` between them. It takes `compare`'s
    options, for one case."""

    def __init__(self, system: str | System, in_duel: bool = False, **options: Any) -> None:
        question = ask({"system": system, **options}, weapon=".44 Magnum", armour="none")
        (case,) = question.cases()
        translator = case.translator.suited_to(scenario := case.scenario)
        attack, self.pace, self.capacity, self.house_rules = translator.translate(scenario, in_duel)
        self.system = translator.system
        self.shot: Any = attack.at
        me = translator.role(scenario.shooter, (), scenario.scene)
        foe = translator.role(
            scenario.target, scenario.armour, scenario.scene if in_duel else Scene()
        )
        self.me, self.foe = (self.system.hooks.state.with_traits(each.traits) for each in (me, foe))

    def hits(self, *faces: int) -> Any:
        return self.call("hits", (self.me, self.foe, self.shot), faces)

    def wound(self, *faces: int, out: Any = None) -> Any:
        """One projectile strikes the foe. Pass the last one's wound if both are of one attack."""
        out = out or self.system.hooks.wound_state()
        self.call("wound", (self.foe, self.shot, out), faces)
        out.earlier += 1
        return out

    def then(self, hook: str, *faces: int, care: str | None = None) -> Any:
        """One of the rules between attacks, for the foe."""
        return self.call(hook, (self.foe, care) if care else (self.foe,), faces)

    def call(self, hook: str, given: tuple[object, ...], faces: tuple[int, ...] = ()) -> Any:
        with rolling(dice := _Dice(self.system, faces)):
            answer = getattr(self.system.hooks, hook)(*given)
        if dice.left:
            raise InputError(f"The rules had no use for the dice {dice.left}.")
        return answer


class Book:
    """A system under the rulings being audited, and the shipped entries."""

    def __init__(self, system: System) -> None:
        self.system, self.catalogue = system, load([], registry.specs())
        self.rules: Any = system.rules

    def play(self, **options: Any) -> Bench:
        return Bench(self.system, **options)

    def stats(self, entry: str | Entry, prefer: str = "published") -> dict[str, Stat]:
        """A name is a weapon's."""
        entry = self.catalogue.weapon(entry) if isinstance(entry, str) else entry
        return Translator(self.system, prefer, self.catalogue.weapon).sheet(entry).stats

    def weapon(self, kind: Kind = "handgun", **stats: Value) -> Weapon:
        return Weapon(name="weapon", kind=kind, stats=self._stated(stats))

    def armour(self, stats: dict[str, Value]) -> Armour:
        return Armour(name="armour", covers=REGIONS, stats=self._stated(stats))

    def fighter(self, mass_kg: float = 75, **stats: Value) -> Fighter:
        return Fighter(name="fighter", mass_kg=mass_kg, stats=self._stated(stats))

    def _stated(self, stats: dict[str, Value]) -> dict[str, dict[str, Stat]]:
        return {self.system.name: {name: Stat(value, "user") for name, value in stats.items()}}


def totalling(total: int, dice: int = 3) -> tuple[int, ...]:
    """Faces for a roll of which a book gives only the total."""
    return tuple((total + die) // dice for die in range(dice))
