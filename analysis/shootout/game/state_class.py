"""Makes the class of a game's fighters in play, from its classes State and Fighter."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from shootout.compiler.primitives import current
from shootout.errors import unknown
from shootout.game.hooks import Health
from shootout.game.lasting import upholding
from shootout.game.reading import Reach
from shootout.game.states import FLAGS, FighterState
from shootout.game.stats import MAX_FIELDS, Misdeclared, Stats, lasting_in, state_fields

USUAL_HEALTH = Health("hit_points", "lost")
MAX_SEEN = 24  # fields, that a learning player is told of each fighter


def fight(me: Any) -> Any:
    return current().view(me._who)


def weapon(me: Any) -> Any:
    return current().fighters[me._who].weapon


def weapons(me: Any) -> Any:
    fighter = current().fighters[me._who]
    is_firing = current().features.has_salvo and me._who == 0
    return fighter.arm.weapons if is_firing else fighter.role.weapons


class State(NamedTuple):
    record: type[FighterState]
    measured: dict[str, Any]  # by name, the type of each field that says something of a fighter
    names: list[str]  # all that rules may read
    uses: dict[str, Any]
    statuses: dict[str, Any]
    rolled: list[str]
    health: Health | None
    written_to_oneself: set[str]

    @classmethod
    def of(cls, names: Mapping[str, Any], declared: Mapping[str, Stats], reach: Reach) -> "State":
        """A game's own names outrank `fight`, `weapon` and `weapons`."""
        declaring, stats = names.get("State"), {**declared["Fighter"], **declared["Armour"]}
        if declaring and issubclass(declaring, FighterState):
            own = dict(declaring.__annotations__)
            return cls(declaring, own, [*own], {}, {}, [], None, set())
        own = state_fields(declaring, declared)
        uses, statuses = lasting_in("Fighter", names.get("Fighter")), lasting_in("State", declaring)
        rolled = [name for name in stats if _is_rolled(name, stats)]
        fields = own | {f"_{name}_luck": int for name in rolled}
        shown = {each.__name__: property(each) for each in (fight, weapon, weapons)}
        shown = {name: each for name, each in shown.items() if name not in (*own, *stats)}
        shown |= {name: _with_luck(name) for name in rolled}
        for name, each in (uses | statuses).items():
            added = each.fields(name) | each.properties(name)
            if clash := next((n for n in added if n != name and n in (*own, *stats)), None):
                owner = "State" if clash in own else "Fighter"
                raise Misdeclared(owner, clash, f"{name} makes a field {clash}. Rename this one.")
            fields, shown = fields | each.fields(name), shown | each.properties(name)
            if len(fields) > MAX_FIELDS:
                words = (
                    f"the limit for State is {MAX_FIELDS:,} fields. A Status is 2, and a Uses 1."
                )
                raise Misdeclared("State" if name in statuses else "Fighter", name, words)
        for name, each in statuses.items():
            if each.ends_with not in (known := ("", "source", *FLAGS, *own, *statuses)):
                raise Misdeclared("State", name, str(unknown("field", each.ends_with, known[1:])))
        timings = [each.timing(name) for name, each in statuses.items()]
        for name in own:
            if ending := [each for each in timings if each.ends_with == name]:
                fields[f"_{name}"], shown[name] = fields.pop(name), upholding(name, ending)
        lasting = (name for name, each in uses.items() if each.back not in ("turn", "round"))
        measured = own | {f"{name}_spent": int for name in lasting} | dict.fromkeys(statuses, bool)
        ours = (name for name, each in shown.items() if not each.fset and name not in stats)
        body = {"__annotations__": fields, "_read_only": (*FighterState._read_only, *ours)}
        record = type("State", (FighterState,), body | shown)
        health = _health(None if "HEALTH" in reach.globals else names.get("HEALTH"), stats, own)
        written = reach.written_to_oneself
        written |= {f"{name}_spent" for name in written & uses.keys()}
        readable = [name for name in (*fields, *shown) if name[0] != "_"]
        return cls(record, measured, readable, uses, statuses, rolled, health, written)

    @property
    def seen(self) -> list[str]:
        return [name for name, hint in self.measured.items() if hint in (int, bool)][:MAX_SEEN]

    @property
    def stats(self) -> list[str]:
        """Those that Shootout itself reads."""
        dice = (f"{name}_dice" for name in self.rolled)
        return [*self.uses, *self.rolled, *dice, *(self.health[:1] if self.health else ())]

    def hooks(self, is_tallied: bool) -> dict[str, Any]:
        """Its fields of Hooks."""
        tallied = [n for n, hint in self.measured.items() if is_tallied and hint in (int, bool)]
        return {
            "tallied": tuple(tallied),
            "shooters_own": tuple(name for name in tallied if name in self.written_to_oneself),
            "uses": tuple((f"{name}_spent", each.back) for name, each in self.uses.items()),
            "statuses": tuple(each.timing(name) for name, each in self.statuses.items()),
            "rolled": tuple(self.rolled),
            "health": self.health,
        }


def _is_rolled(name: str, stats: Stats) -> bool:
    dice = stats.get(f"{name}_dice")
    return stats[name].spec.type is int and dice is not None and dice.spec.is_dice


def _with_luck(name: str) -> property:
    luck = f"_{name}_luck"

    def stat(me: Any) -> Any:
        return getattr(me._traits, name) + getattr(me, luck)

    return property(stat)


def _health(stated: Any, stats: Stats, fields: Mapping[str, Any]) -> Health | None:
    """Which stat is a fighter's hit points, and which field counts those that are lost."""

    def fits(most: object, lost: object) -> bool:
        return most in stats and stats[str(most)].spec.type is int and fields.get(str(lost)) is int

    if stated is None:
        return USUAL_HEALTH if fits(*USUAL_HEALTH) else None
    if not (isinstance(stated, tuple | list) and len(stated) == 2 and fits(*stated)):
        words = 'name an int of Fighter and an int of State, as in HEALTH = "hit_points", "lost".'
        raise Misdeclared("", "HEALTH", words)
    return Health(*stated)
