"""Where an example is played: a book's entries, and its rules called one by one on typed dice."""

from typing import Any

from shootout.catalogue import REGIONS, Armour, Entry, Fighter, Stat, Value, Weapon, load
from shootout.catalogue.fields import Kind
from shootout.engine.attack import ATTACK, Plan
from shootout.engine.job import Job
from shootout.engine.plain import TypedDice
from shootout.engine.translating import Translator
from shootout.errors import InputError
from shootout.studies.question import ask
from shootout.systems import registry
from shootout.systems.system import System


class Bench:
    """Two fresh fighters, `me` and `foe`. It takes `compare`'s options, for one cell."""

    def __init__(self, system: str | System, in_duel: bool = False, **options: Any) -> None:
        question = ask({"system": system, **options}, weapon=".44 Magnum", armour="none")
        (case,) = question.cases()
        translator = case.translator.suited_to(scenario := case.scenario)
        self.cell, self.terms, self.house_rules = translator.translate(scenario, True, in_duel)
        self.system = translator.system
        self.me: Any = self.system.condition()
        self.foe: Any = self.system.condition()
        self._hooks = {hook.__name__: hook for hook in self.system.hooks}

    def hits(self, *faces: int) -> Any:
        return self._call("hits", (self.me, self.foe), faces)

    def wound(self, *faces: int, out: Any = None) -> Any:
        """One projectile strikes the foe. Pass the last one's wound if both are of one attack."""
        out = out or self.system.wound()
        self._call("wound", (self.foe,), faces, (out,))
        self._hooks["suffer"](self.cell, self.foe, out)
        out.earlier += 1
        return out

    def then(self, hook: str, *faces: int, care: int | None = None) -> Any:
        """One of the rules between attacks, for the foe."""
        return self._call(hook, (self.foe,), faces, () if care is None else (care,))

    def days_to_heal(self) -> Any:
        return self._hooks["days_to_heal"](self.cell, self.foe)

    def _call(
        self,
        hook: str,
        before: tuple[object, ...],
        faces: tuple[int, ...],
        after: tuple[object, ...] = (),
    ) -> Any:
        dice = TypedDice(Job(self.system, ATTACK, (self.cell,), (self.terms,), Plan()), faces)
        answer = self._hooks[hook](self.cell, *before, dice, *after)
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
