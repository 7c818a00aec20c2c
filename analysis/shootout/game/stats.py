"""What a game's classes declare: stats, a fighter's state, and the situation."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import Field, replace
from typing import Annotated, Any, Literal, NamedTuple, get_args, get_origin, get_type_hints

from shootout.catalogue import Spec, checked
from shootout.catalogue.stats import Value
from shootout.compiler.records import kind_of, size
from shootout.dice.rolls import Dice
from shootout.errors import InputError
from shootout.game.lasting import Status, Uses
from shootout.game.states import FLAGS
from shootout.game.switches import stated_switch
from shootout.options import OPTIONS, OWN, SCENE
from shootout.spelling import american

HOLDERS: dict[Any, type] = {set: set, frozenset: set, list: list, tuple: list, dict: dict}
CLASSES = "Weapon", "Armour", "Fighter", "State", "Situation"
EXAMPLES = {Uses: 'Uses(2, back="long rest")', Status: "Status(rounds=10)"}
MAX_USES = 10**6
MAX_FIELDS = 1000  # of a state, counting each entry of a table
# The engine's own measures, and the events that are read off them.
MEASURED = "outcome", "disable", "fatal", "hits", "hit", "harm", "stun", "kill", "out", "later"
OF_SWITCHES = "dice", "bonuses", "switches", "forms"
OPTION_NAMES = *OPTIONS, *(each.name for own in OWN.values() for each in own), "draw"
TAKEN = {
    "State": {*MEASURED},
    "Situation": {*OPTION_NAMES, *OF_SWITCHES},
    "Rules": {*OF_SWITCHES, *SCENE, "pool", "bonus"},
}


class Declared(NamedTuple):
    spec: Spec
    default: Value | None


Stats = dict[str, Declared]


class Misdeclared(InputError):
    """`owner` is the class, or empty for a name at the top of the file."""

    def __init__(self, owner: str, name: str, words: str) -> None:
        super().__init__(words)
        self.owner, self.name = owner, name


def declared_in(namespace: Mapping[str, Any]) -> dict[str, Stats]:
    """By class, but for State. Those that are left out declare nothing."""
    classes = {
        name: namespace.get(name) or namespace.get(american(name))
        for name in CLASSES
        if name != "State"
    }
    return {name: _stats(name, each) for name, each in classes.items()}


def _stats(owner: str, declaring: type | Mapping[str, Spec] | None) -> Stats:
    """A game that works its stats out may give their Specs in place of a class."""
    if not isinstance(declaring, type):
        return {name: Declared(spec, None) for name, spec in (declaring or {}).items()}
    found = {}
    for name, hint in _hints(owner, declaring).items():
        with _declaring(owner, name):
            found[name] = _stat(owner, name, hint, getattr(declaring, name, None))
    for name, uses in lasting_in(owner, declaring).items():
        with _declaring(owner, name):
            found[name] = _stat(owner, name, Annotated[int, 0, MAX_USES], uses.number)
    return found


def lasting_in(owner: str, declaring: object) -> dict[str, Any]:
    """The Uses of a class Fighter, or the Statuses of a class State."""
    stated = vars(declaring) if isinstance(declaring, type) else {}
    found = {name: each for name, each in stated.items() if isinstance(each, Uses | Status)}
    for name, each in found.items():
        with _declaring(owner, name):
            if (home := "Fighter" if isinstance(each, Uses) else "State") != owner:
                raise InputError(f"{type(each).__name__} belongs in the class {home}. Move it.")
    return found


def switch_fields(declaring: type) -> Iterator[tuple[str, Any, Any]]:
    """Of a class Rules, for a dataclass. A field with a plain default is a switch too."""
    for name, hint in _hints("Rules", declaring).items():
        default = getattr(declaring, name, None)
        with _declaring("Rules", name):
            if not isinstance(default, Field):
                spec, usual = _stat("Rules", name, hint, default)
                default = stated_switch(usual, spec)
        yield name, hint, default


def state_fields(declaring: type | None, declared: Mapping[str, Stats]) -> dict[str, Any]:
    """The type of each field of a class State."""
    hints = _hints("State", declaring) if declaring else {}
    words = 0
    for name, hint in hints.items():
        with _declaring("State", name):
            item = getattr(kind := kind_of(hint), "item", kind)
            is_table = item is not kind and type(kind.length) is int and kind.length > 0
            if (item if is_table else hint) not in (int, bool) or getattr(declaring, name, None):
                raise InputError(
                    "a field of State is an int or a bool, and starts at zero. "
                    f"Write '{name}: int', and count what has been lost, not what is left. "
                    "For a table of five, write Annotated[list[int], 5]."
                )
            if (words := words + size(kind)) > MAX_FIELDS:
                raise InputError(f"the limit for State is {MAX_FIELDS:,} fields.")
    seen = dict.fromkeys((*FLAGS, "out_for"), "Shootout's own flags")
    for owner, names in (
        *((each, declared[each]) for each in ("Armour", "Fighter")),
        ("State", [*hints, *lasting_in("State", declaring)]),
    ):
        for name in names:
            if (other := seen.setdefault(name, owner)) != owner:
                why = f"{name} is also in {other}, and a fighter shows both. Rename or drop it."
                raise Misdeclared(owner, name, why)
    return hints


@contextmanager
def _declaring(owner: str, name: str) -> Iterator[None]:
    try:
        if name != name.lower():
            raise InputError(f"write {name} in lower case, as options and sheets will.")
        if name in TAKEN.get(owner, ()) or name == "name" or name.startswith("_"):
            raise InputError(f"{name} already means something else in Shootout. Rename it.")
        yield
    except InputError as error:
        raise Misdeclared(owner, name, str(error)) from None


def _hints(owner: str, declaring: type) -> dict[str, Any]:
    try:
        hints = get_type_hints(declaring, {"Dice": Dice, **_TYPING}, include_extras=True)
    except NameError as error:
        raise Misdeclared(owner, "", f"{error}.") from None
    lasting = lasting_in(owner, declaring)
    for name, value in (*vars(declaring).items(), *hints.items()):
        kind = value if isinstance(value, type) else type(value)
        if kind in EXAMPLES and name not in lasting:
            raise Misdeclared(owner, name, f"write it as {name} = {EXAMPLES[kind]}.")
    for name, value in vars(declaring).items():
        if not name.startswith("_") and name not in hints and name not in lasting:
            mend = "Write it as a function." if callable(value) else f"Write '{name}: int = ...'."
            raise Misdeclared(owner, name, f"{owner}.{name} has no type. {mend}")
    return {name: hint for name, hint in hints.items() if name not in lasting}


_TYPING = {"Annotated": Annotated, "Literal": Literal}


def _stat(owner: str, name: str, hint: Any, default: Any) -> Declared:
    default = str(default) if isinstance(default, Dice) else default
    headers: tuple[str, ...] = ()
    if get_origin(hint) is Annotated:  # its texts are the other headers that a sheet may give it
        headers = tuple(each for each in get_args(hint) if isinstance(each, str))
        hint, *limits = (each for each in get_args(hint) if each not in headers)
        hint = Annotated[(hint, *limits)] if limits else hint
    if default is None and get_origin(hint) in HOLDERS:
        default = ""
    if owner in ("Situation", "Rules") and default is None:
        raise InputError(f"{name} needs a default, for the questions that do not state it.")
    spec = replace(_spec(name.replace("_", " "), hint, default), headers=headers)
    return Declared(spec, None if default is None else checked(spec, default, name))


def _spec(about: str, hint: Any, default: Any) -> Spec:
    most = max(1000, 100 * abs(default)) if type(default) in (int, float) else 1000
    limits: Any = -most, most
    if get_origin(hint) is Annotated:
        hint, *limits = get_args(hint)
        if len(limits) != 2 or not all(type(each) in (int, float) for each in limits):
            raise InputError(f"give {about} its least and most, as in Annotated[int, 1, 20].")
        if max(map(abs, limits)) >= 10**15:
            raise InputError(f"the limits of {about} may have up to 15 digits.")
    if get_origin(hint) is Literal and all(isinstance(word, str) for word in get_args(hint)):
        return Spec(about, str, words=get_args(hint), heads_column=True)
    if (holder := HOLDERS.get(get_origin(hint))) and get_args(hint):
        *keys, item = (each for each in get_args(hint) if each is not ...)
        if keys != [str] * (holder is dict) or get_origin(item) in HOLDERS:
            raise InputError(f"write {about} as set[str], list[int] or dict[str, int].")
        return Spec(about, str, holds=(holder, _spec(about, item, None)), heads_column=True)
    if hint is Dice:
        return Spec(about, str, is_dice=True, heads_column=True)
    if hint not in (int, float, bool, str):
        raise InputError(
            f"{about} must be an int, a float, a bool, Dice, a str or a Literal; or a set, "
            "list or dict of those, as in set[str]."
        )
    return Spec(about, hint, limits[0], limits[1], heads_column=True)
