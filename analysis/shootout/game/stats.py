"""What a game's classes declare: stats, a fighter's state, and the situation."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Literal, NamedTuple, get_args, get_origin, get_type_hints

from shootout.catalogue import Spec, checked
from shootout.catalogue.stats import Value
from shootout.errors import InputError
from shootout.game import Dice
from shootout.options import OPTIONS, OWN

CLASSES = "Weapon", "Armour", "Fighter", "State", "Situation"
FLAGS = "harmed", "stunned", "down", "dead", "disabled", "bleeding"
MOST_FIELDS, MOST_STATS = 12, 64
# The engine's own measures, and the events that are read off them.
MEASURED = "outcome", "disable", "fatal", "hits", "hit", "harm", "stun", "kill", "out", "later"
TAKEN = {
    "State": {*MEASURED},
    "Situation": {*OPTIONS, *(each.name for own in OWN.values() for each in own), "dice", "draw"},
}


class Declared(NamedTuple):
    spec: Spec
    default: Value | None


Stats = dict[str, Declared]


class Misdeclared(InputError):
    def __init__(self, owner: str, name: str, words: str) -> None:
        super().__init__(words)
        self.owner, self.name = owner, name


def declared_in(namespace: Mapping[str, Any]) -> dict[str, Stats]:
    """By class. Those that are left out declare nothing."""
    classes = {name: namespace.get(name) for name in CLASSES}
    classes["Armour"] = classes["Armour"] or namespace.get("Armor")
    found = {name: dict(_fields(name, each)) if each else {} for name, each in classes.items()}
    seen = dict.fromkeys(FLAGS, "Shootout's own flags")
    for owner in ("Armour", "Fighter", "State"):
        for name in found[owner]:
            if (other := seen.setdefault(name, owner)) != owner:
                words = f"{name} is also in {other}, and a fighter shows both. Rename or drop it."
                raise Misdeclared(owner, name, words)
    if len(found["State"]) > MOST_FIELDS:
        last = [*found["State"]][-1]
        raise Misdeclared("State", last, f"the limit for State is {MOST_FIELDS} fields.")
    return found


def _fields(owner: str, declaring: type) -> Iterator[tuple[str, Declared]]:
    try:
        hints = get_type_hints(declaring, {"Dice": Dice, **_TYPING}, include_extras=True)
    except NameError as error:
        raise Misdeclared(owner, "", f"{error}.") from None
    for name, value in vars(declaring).items():
        if not name.startswith("_") and name not in hints:
            mend = "Write it as a function." if callable(value) else f"Write '{name}: int = ...'."
            raise Misdeclared(owner, name, f"{owner}.{name} has no type. {mend}")
    for name, hint in hints.items():
        try:
            yield name, _field(owner, name, hint, getattr(declaring, name, None))
        except InputError as error:
            raise Misdeclared(owner, name, str(error)) from None


_TYPING = {"Annotated": Annotated, "Literal": Literal}


def _field(owner: str, name: str, hint: Any, default: Any) -> Declared:
    if name != name.lower():
        raise InputError(f"write {name} in lower case, as options and sheets will.")
    if name in TAKEN.get(owner, ()) or name == "name":
        raise InputError(f"{name} already means something else in Shootout. Rename it.")
    if owner == "State" and (hint not in (int, bool) or default):
        raise InputError(
            f"a field of State is an int or a bool, and starts at zero. Write '{name}: int', and "
            "count up from there: what has been lost, and not what is left."
        )
    if owner == "Situation" and default is None:
        raise InputError(f"{name} needs a default, for the questions that do not state it.")
    spec = _spec(name.replace("_", " "), hint, default)
    return Declared(spec, None if default is None else checked(spec, default, name))


def _spec(about: str, hint: Any, default: Any) -> Spec:
    most = max(1000, 100 * abs(default)) if type(default) in (int, float) else 1000
    limits: Any = -most, most
    if get_origin(hint) is Annotated:
        hint, *limits = get_args(hint)
        if len(limits) != 2 or not all(type(each) in (int, float) for each in limits):
            raise InputError(f"give {about} its least and most, as in Annotated[int, 1, 20].")
    if get_origin(hint) is Literal and all(isinstance(word, str) for word in get_args(hint)):
        return Spec(about, str, words=get_args(hint), heads_column=True)
    if hint is Dice:
        return Spec(about, str, is_dice=True, heads_column=True)
    if hint not in (int, float, bool, str):
        raise InputError(f"{about} must be an int, a float, a bool, Dice, a str or a Literal.")
    return Spec(about, hint, limits[0], limits[1], heads_column=True)
