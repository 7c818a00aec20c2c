"""Reads a night's file. All its faults are told together, each with its key."""

import json
import logging
from collections.abc import Callable, Mapping
from functools import cache, partial
from pathlib import Path
from types import GenericAlias
from typing import Any, Literal, NamedTuple

from pydantic import TypeAdapter, ValidationInfo

from shootout.catalogue import Armour, Catalogue, Spec, Weapon
from shootout.catalogue.names import as_key, folded
from shootout.catalogue.toml import read_toml
from shootout.combat.plan import MAX_FIGHTERS, MAX_FIGHTS
from shootout.combat.plan import NIGHT_TARGETING as TARGETING
from shootout.errors import InputError, unknown
from shootout.game.lasting import LONG_REST, SHORT_REST
from shootout.game.stated import DEFAULT_WEAPON
from shootout.options import OPTIONS
from shootout.studies.arguments import several
from shootout.studies.documents import Place, first, table, then, validated, value
from shootout.studies.night import Fight, Group, Night
from shootout.studies.selection import chosen, layered
from shootout.studies.sides import first_listed, just_one, read_member
from shootout.systems.barriers import barrier

Table = dict[str, Any]

NOBODY = 'nobody is listed. List them, as in ["4 x thug, 9mm"].'
LIST_FIGHTS = f"Give 1 to {MAX_FIGHTS}, each under a line [[fight]]."
USUAL_WEAPON, USUAL_GRENADE = "9mm Parabellum", "M26 grenade"
ROUNDS, DISTANCE = Spec("Rounds carried", int, 1, 100_000), Spec("Metres", float, 0, 10_000)
WORDS, ROLLED = Spec("Text", str), Spec("Hit points are rolled", bool)
WEAPONS = "weapon", "sidearm", "grenade", "wounded_by"
GEAR = {
    **dict.fromkeys(("ammunition", "sidearm_ammunition"), ROUNDS),
    "grenades": Spec("Grenades carried", int, 0, 100),
    "first_aid": Spec("Stops to tend the fallen", bool, words=("medic",)),
    "wounds": Spec("Wounds from before", int, 0, 5),
}
MANNER = {
    **{key: OPTIONS[key].spec for key in ("cover", "stance", "burst", "one_handed")},
    "cover_nearby": Spec("Begins outside the cover", bool),
    "holstered": Spec("Must first draw a weapon", bool),
    "targeting": Spec("Whom to attack", str, words=TARGETING),
}
PLACE = {"surprised": Spec("Surprised", bool), "arrives": Spec("The round", int, 1, 1000)}
DISTANCES = {"party": "behind_m", "foe": "range_m"}
RESTS = {"none": 0, "short": SHORT_REST / 60, "long": LONG_REST / 60}  # minutes
FIGHT = {
    "range_m": DISTANCE,
    "surprise": Spec("The side that gets a free action", str, words=("none", "party", "foes")),
    "rest_minutes": Spec("Rest before it", float, 0, 12 * 60),
    "rest": Spec("Rest before it", str, words=tuple(RESTS)),
    **{key: OPTIONS[key].spec for key in ("care", "morale", "light")},
}
SPELLINGS = {"fights": "fight", "ammo": "ammunition"}


def sheets_of(given: Any) -> list[Any]:
    """The catalogues that these nights name."""
    sheets = []
    for source in several(given, "night") if given else ():
        document, _, folder = _opened(source)
        named = next((v for k, v in document.items() if _key(k) == "catalogue"), None)
        for each in () if named is None else named if isinstance(named, list) else [named]:
            if not isinstance(each, str | Path) and not hasattr(each, "columns"):
                raise InputError(f"A night's catalogue is {each!r}. Give a file's name, in quotes.")
            sheets.append(folder / Path(each).expanduser() if isinstance(each, str) else each)
    return sheets


def read_nights(given: Any, catalogue: Catalogue) -> list[Night]:
    nights: dict[str, Night] = {}
    for source in several(given, "night"):
        night = _read(source, catalogue)
        if nights.setdefault(night.title, night) != night:
            title = f"{night.title} ({len(nights) + 1})"
            nights[title] = night._replace(title=title)
    return list(nights.values())


def _read(source: Any, catalogue: Catalogue) -> Night:
    document, file, _ = _opened(source)
    reading = _Reading(catalogue, cache(logging.getLogger("shootout").warning))
    top = validated(_night_form(), document, lambda at: [file, *_where(at)], reading)
    plain = {key: each for key, each in document.items() if _key(key) != "catalogue"}
    title = top.get("title") or Path(file).stem
    return Night(title, top["fight"], json.dumps(plain, default=str), top.get("rolled", False))


def _opened(source: Any) -> tuple[Mapping[str, Any], str, Path]:
    if isinstance(source, Mapping):
        return source, "night", Path()
    if not isinstance(source, str | Path):
        raise InputError(f"night is {source!r}. Give a TOML file, or a dictionary of its keys.")
    path = Path(source).expanduser()
    return read_toml(path, "night"), str(source), path.parent


def _key(text: object) -> str:
    key = as_key(str(text)).replace("foes_", "foe_")
    return SPELLINGS.get(key, key)


def _in_minutes(keys: Table) -> Table:
    if keys.keys() >= {"rest", "rest_minutes"}:
        raise InputError("rest and rest_minutes both say how long the rest is. Keep one.")
    return keys | {"rest_minutes": RESTS[keys["rest"]]} if "rest" in keys else keys


def _inherited(usual: Table, own: Table) -> Table:
    """A fight's `cover` is for both sides, so it replaces the night's `party_cover` too."""
    replaced = {f"{side}_{key}" for side in DISTANCES for key in own}
    return {key: value for key, value in usual.items() if key not in replaced} | own


class _Reading(NamedTuple):
    """What the checks of a night are given."""

    catalogue: Catalogue
    warn: Callable[[str], None]


def _where(place: Place) -> list[str]:
    """Such as "fight 2", "foes, entry 1" and "sidearm"."""
    words: list[str] = []
    for step in place:
        if isinstance(step, str):
            words.append(step)
        else:
            words[-1] += f" {step + 1}" if words[-1] == "fight" else f", entry {step + 1}"
    return words


def _named(find: Callable[[str, Catalogue], Any]) -> Any:
    """The type of a key that names something in the catalogue."""
    return then(value(WORDS), lambda name, info: find(name, info.context.catalogue))


@cache
def _gear_keys() -> Table:
    weapons = {key: _named(partial(_weapon, key)) for key in WEAPONS}
    return {**weapons, "armour": _named(_armour), **GEAR}


@cache
def _sheet_form() -> TypeAdapter[Any]:
    return TypeAdapter(table(_gear_keys(), _key))


@cache
def _night_form() -> TypeAdapter[Any]:
    manner = {**MANNER, "cover_material": _named(_material)}
    place = {**PLACE, **manner}
    fight = FIGHT | {f"{s}{k}": kind for s in ("", "party_", "foe_") for k, kind in manner.items()}

    def side(whose: str) -> Any:
        who = _named(lambda text, catalogue: read_member(text, "who", catalogue))
        keys = {"who": who, "name": WORDS, **_gear_keys(), DISTANCES[whose]: DISTANCE, **place}
        group = then(first(_as_table, table(keys, _key)), _group)
        return first(_entries, GenericAlias(list, group))

    placing = table({"behind_m": DISTANCE, **place}, _key)
    placings = first(_by_character, GenericAlias(dict, (str, placing)))
    one = table({"foes": side("foe"), "party": placings, **fight}, _key)
    fights = first(_fights, GenericAlias(list, then(one, lambda keys, _: _in_minutes(keys))))
    top = {"catalogue": Any, "party": side("party"), "fight": fights, "about": Any, "title": WORDS}
    top |= {"rolled": ROLLED}
    return TypeAdapter(then(table(top | fight, _key), _night))


def _as_table(group: Any) -> Any:
    return {"who": group} if isinstance(group, str) else group


def _entries(given: Any) -> list[Any]:
    return several(given, "it")[: MAX_FIGHTERS + 1] if given else []


def _fights(given: Any) -> list[Any]:
    fights = [*given] if isinstance(given, list | tuple) else [given] if given else []
    if len(fights) > MAX_FIGHTS:
        raise InputError(f"there are {len(fights)} fights. {LIST_FIGHTS}")
    return fights


def _by_character(given: Any) -> Any:
    if not isinstance(given, Mapping):
        raise InputError(
            "the party is listed once, above the first [[fight]]. Here, say where one of them "
            'stands, as in party.Vex = { cover = "most" }.'
        )
    return given


def _armour(name: str, catalogue: Catalogue) -> tuple[Armour, ...]:
    layers: tuple[Armour, ...] = just_one(layered(catalogue, name), "entry")
    return layers


def _weapon(key: str, name: str, catalogue: Catalogue) -> Weapon | None:
    if key == "sidearm" and folded(name) in ("none", ""):
        return None
    weapon: Weapon = just_one(chosen(catalogue, "weapon", name), "entry")
    return _suited(key, weapon)


def _suited(key: str, weapon: Weapon) -> Weapon:
    if key == "grenade" and weapon.kind != "explosive":
        raise InputError(f"{weapon.name} is no explosive. Name one, or drop the key.")
    if key in ("weapon", "sidearm") and weapon.kind == "explosive":
        raise InputError(f'{weapon.name} is thrown. Write grenade = "{weapon.name}".')
    return weapon


def _material(name: str, catalogue: Catalogue) -> Armour | Literal[False]:
    if folded(name) in ("", "none"):
        return False
    if wall := barrier(name):
        return wall
    mend = 'Give a thickness, as in "5 cm of wood", or one armour.'
    try:
        armour, *others = _armour(name, catalogue)
    except InputError as error:
        raise InputError(f"{mend} {error}") from None
    if others:
        raise InputError(f"{name!r} has layers. {mend}")
    return armour


def _group(keys: Table, info: ValidationInfo[_Reading]) -> Table:
    """What is stated outranks the columns of the fighter's sheet."""
    catalogue, warn = info.context
    if "who" not in keys:
        raise InputError('it does not say who. Add, say, who = "2 x thug, 9mm".')
    number, (fighter, weapon, armour) = keys.pop("who")
    if not number:
        raise InputError("a group has at least 1 fighter. Leave this one out.")
    for key, listed in (("weapon", weapon and _suited("weapon", weapon)), ("armour", armour)):
        if listed and keys.setdefault(key, listed) is not listed:
            raise InputError(f"{key} is given twice, in who and as a key. Keep one.")
    if "weapon" not in keys and (first := first_listed(fighter, catalogue)):
        keys["weapon"] = first
    unstated = _gear_keys().keys() - keys.keys()
    columns = {column: each for column, each in fighter.extra.items() if _key(column) in unstated}
    sheet = catalogue.place(fighter)
    keys |= validated(_sheet_form(), columns, lambda at: [sheet, *_where(at)], info.context)

    of_games = folded(DEFAULT_WEAPON) in catalogue.shelves["weapon"].index
    usual = catalogue.weapon(DEFAULT_WEAPON if of_games else USUAL_WEAPON)
    has_weapons = not of_games or any(kind == "weapon" for kind, _ in catalogue.mine)
    if "weapon" not in keys and has_weapons:
        warn(f"No weapon is given for {fighter.name}, who gets a {usual.name}.")
    if "sidearm_ammunition" in keys and "sidearm" not in keys:
        warn(f"sidearm_ammunition changes no figure: {fighter.name} has no sidearm.")
    if keys.get("grenade") and not keys.setdefault("grenades", 1):
        del keys["grenade"]
    if keys.get("grenades"):
        keys.setdefault("grenade", catalogue.weapon(USUAL_GRENADE))
    if keys.get("wounds") or "wounded_by" in keys:
        keys = {"wounds": 1, "wounded_by": usual} | keys
    return {
        "weapon": usual,
        "armour": _armour("none", catalogue),
        **keys,
        "number": number,
        "fighter": fighter,
        "first_aid": {True: "first aid", "medic": "medic"}.get(keys.get("first_aid", ""), "none"),
        "name": str(keys.get("name", "")).replace(";", ",") or fighter.name,
    }


def _night(top: Table, info: ValidationInfo[_Reading]) -> Table:
    """With its fights made whole."""
    if not top.get("party"):
        raise InputError(f"party: {NOBODY}")
    if not top.get("fight"):
        raise InputError(f"fight: there are 0 fights. {LIST_FIGHTS}")
    top, fights = _in_minutes(top), []
    for number, own in enumerate(top["fight"], 1):
        keys = _inherited({k: v for k, v in top.items() if k != "party"}, own)
        if number == 1 and own.get("rest_minutes"):
            key = "rest" if "rest" in own else "rest_minutes"
            info.context.warn(f"{key} changes no figure in fight 1: it is the rest before a fight.")
        if number > 1 and keys.get("care", "none") != "none" and not keys.get("rest_minutes"):
            info.context.warn(
                f"There is no time for care before fight {number}. Give it rest_minutes."
            )
        try:
            fights.append(_fight(top["party"], keys))
        except InputError as error:
            raise InputError(f"fight {number}: {error}") from None
    return top | {"fight": tuple(fights)}


def _fight(party: list[Table], keys: Table) -> Fight:
    if not (foes := keys.get("foes")):
        raise InputError(f"foes: {NOBODY}")
    if (size := sum(group["number"] for group in (*party, *foes))) > MAX_FIGHTERS:
        raise InputError(f"it has {size} fighters. The limit is {MAX_FIGHTERS}.")
    known, placings = {folded(group["name"]): group["name"] for group in party}, {}
    for name, placing in keys.get("party", {}).items():
        if folded(name) not in known:
            raise InputError(f"party: {unknown('character', name, known.values())}")
        if folded(name) in placings:
            raise InputError(f"party: {name} is given twice. Keep one.")
        placings[folded(name)] = placing
    party = [group | placings.get(folded(group["name"]), {}) for group in _in_order(party)]
    rest = {key: keys[key] for key in Fight._fields[2:] if key in keys}
    return Fight(_placed(party, keys, "party"), _placed(_in_order(foes), keys, "foe"), **rest)


def _in_order(side: list[Table]) -> list[Table]:
    return sorted(side, key=lambda group: (group["name"], repr(sorted(group.items()))))


def _placed(side: list[Table], fight: Table, whose: str) -> tuple[Group, ...]:
    names = *MANNER, "cover_material"
    usual: Table = {key: fight.get(f"{whose}_{key}", fight.get(key)) for key in names}
    if not usual["cover"] and fight.keys() & {"party_cover", "foe_cover"}:
        # It says what the other side's cover is made of, and gives this side none.
        usual["cover_material"] = fight.get(f"{whose}_cover_material")
    usual["range_m"] = fight.get("range_m")
    usual["surprised"] = fight.get("surprise") == ("foes" if whose == "party" else "party")
    groups = []
    for keys in side:
        keys = {k: v for k, v in usual.items() if v is not None} | keys
        if whose == "party":
            keys["range_m"] = keys.pop("behind_m", 0.0)
        if material := keys.pop("cover_material", None):
            keys = {"cover": "half", "cover_material": material} | keys
        groups.append(Group(**keys))
    return tuple(groups)
