"""Reads a night's file. All its faults are told together, each with its key."""

import json
import logging
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from shootout.catalogue import Armour, Catalogue, Spec, Weapon, checked
from shootout.catalogue.names import as_key, folded
from shootout.catalogue.toml import read_toml
from shootout.combat.plan import MAX_FIGHTERS, MAX_FIGHTS
from shootout.combat.plan import NIGHT_TARGETING as TARGETING
from shootout.errors import InputError, unknown
from shootout.game.stated import DEFAULT_WEAPON
from shootout.options import OPTIONS
from shootout.studies.arguments import several
from shootout.studies.night import Fight, Group, Night
from shootout.studies.selection import chosen, layered
from shootout.studies.sides import just_one, read_member
from shootout.systems.barriers import barrier

Table = dict[str, Any]

MOST_FAULTS = 20
USUAL_WEAPON, USUAL_GRENADE = "9mm Parabellum", "M26 grenade"
ROUNDS, DISTANCE = Spec("Rounds carried", int, 1, 100_000), Spec("Metres", float, 0, 10_000)
WORDS = Spec("Text", str)
GEAR = {
    **dict.fromkeys(("weapon", "armour", "sidearm", "grenade", "wounded_by"), WORDS),
    **dict.fromkeys(("ammunition", "sidearm_ammunition"), ROUNDS),
    "grenades": Spec("Grenades carried", int, 0, 100),
    "first_aid": Spec("Stops to tend the fallen", bool, words=("medic",)),
    "wounds": Spec("Wounds from before", int, 0, 5),
}
MANNER = {
    **{key: OPTIONS[key].spec for key in ("cover", "stance", "burst", "one_handed")},
    "cover_material": WORDS,
    "cover_nearby": Spec("Begins outside the cover", bool),
    "holstered": Spec("Must first draw a weapon", bool),
    "targeting": Spec("Whom to attack", str, words=TARGETING),
}
PLACE = {"surprised": Spec("Surprised", bool), "arrives": Spec("The round", int, 1, 1000), **MANNER}
DISTANCES = {"party": "behind_m", "foe": "range_m"}
FIGHT = {
    "range_m": DISTANCE,
    "surprise": Spec("The side that gets a free action", str, words=("none", "party", "foes")),
    "rest_minutes": Spec("Rest before it", float, 0, 12 * 60),
    **{key: OPTIONS[key].spec for key in ("care", "morale", "light")},
    **{f"{side}{key}": spec for side in ("", "party_", "foe_") for key, spec in MANNER.items()},
}
SPELLINGS = {"armor": "armour", "catalog": "catalogue", "fights": "fight", "ammo": "ammunition"}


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
        document, place, _ = _opened(source)
        night = _Reader(catalogue, place).night(document)
        if nights.setdefault(night.title, night) != night:
            title = f"{night.title} ({len(nights) + 1})"
            nights[title] = night._replace(title=title)
    return list(nights.values())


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


def _inherited(usual: Table, own: Table) -> Table:
    """A fight's `cover` is for both sides, so it replaces the night's `party_cover` too."""
    replaced = {f"{side}_{key}" for side in DISTANCES for key in own}
    return {key: value for key, value in usual.items() if key not in replaced} | own


class _Reader:
    def __init__(self, catalogue: Catalogue, file: str) -> None:
        self._catalogue, self._file, self._faults = catalogue, file, dict[str, None]()
        self._note: Callable[[str], None] = cache(logging.getLogger("shootout").warning)

    @contextmanager
    def at(self, place: str) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self._faults[": ".join(filter(None, (self._file, place, str(error))))] = None

    def stop_if_faulty(self) -> None:
        if self._faults:
            raise InputError("\n".join([*self._faults][:MOST_FAULTS]))

    def table(self, given: Any, place: str, specs: Mapping[str, Spec], *others: str) -> Table:
        """Its values checked, but for those of the `others` keys."""
        table: Table = {}
        with self.at(place):
            if not isinstance(given, Mapping):
                raise InputError(f"{given!r} is no table of keys. Write KEY = VALUE for each.")
            for text, value in given.items():
                with self.at(place):
                    if (key := _key(text)) not in (*specs, *others):
                        raise unknown("key", text, [*others, *specs])
                    if key in table:
                        raise InputError(f"{key} is given twice. Keep one.")
                    table[key] = checked(specs[key], value, key) if key in specs else value
        return table

    def night(self, document: Mapping[str, Any]) -> Night:
        top = self.table(
            document, "", {"title": WORDS, **FIGHT}, "catalogue", "party", "fight", "about"
        )
        party = self.side(top.get("party"), "party", "party")
        stated = top.get("fight") or []
        stated = stated if isinstance(stated, list | tuple) else [stated]
        with self.at("fight"):
            if not 1 <= len(stated) <= MAX_FIGHTS:
                raise InputError(
                    f"there are {len(stated)} fights. Give 1 to {MAX_FIGHTS}, each under a line "
                    "[[fight]]."
                )
        usual = {key: value for key, value in top.items() if key in FIGHT}
        fights = [
            self.fight(each, number, usual, party)
            for number, each in enumerate(stated[:MAX_FIGHTS], 1)
        ]
        self.stop_if_faulty()
        plain = {key: value for key, value in document.items() if _key(key) != "catalogue"}
        title = top.get("title") or Path(self._file).stem
        return Night(title, tuple(fights), json.dumps(plain, default=str))

    def fight(self, given: Any, number: int, usual: Table, party: list[Table]) -> Fight:
        place = f"fight {number}"
        own = self.table(given, place, FIGHT, "foes", "party")
        keys, foes = _inherited(usual, own), self.side(own.get("foes"), f"{place}: foes", "foe")
        party = self.placed(party, own.get("party", {}), f"{place}: party")
        with self.at(place):
            if (size := sum(group["number"] for group in (*party, *foes))) > MAX_FIGHTERS:
                raise InputError(f"it has {size} fighters. The limit is {MAX_FIGHTERS}.")
        if number == 1 and own.get("rest_minutes"):
            self._note("rest_minutes changes no figure in fight 1: it is the rest before a fight.")
        if number > 1 and keys.get("care", "none") != "none" and not keys.get("rest_minutes"):
            self._note(f"There is no time for care before fight {number}. Give it rest_minutes.")
        rest = {key: keys[key] for key in Fight._fields[2:] if key in keys}
        sides = self.groups(party, keys, "party", place), self.groups(foes, keys, "foe", place)
        return Fight(*sides, **rest)

    def side(self, given: Any, place: str, side: str) -> list[Table]:
        groups: list[Table] = []
        with self.at(place):
            if not given:
                raise InputError('nobody is listed. List them, as in ["4 x thug, 9mm"].')
            for number, each in enumerate(several(given, "it")[: MAX_FIGHTERS + 1], 1):
                with self.at(here := f"{place}, entry {number}"):
                    groups.append(self.group(each, here, side))
        return sorted(groups, key=lambda group: (group["name"], repr(sorted(group.items()))))

    def group(self, given: Any, place: str, side: str) -> Table:
        """What is stated outranks the columns of the fighter's sheet."""
        specs = {"who": WORDS, "name": WORDS, **GEAR, DISTANCES[side]: DISTANCE, **PLACE}
        keys = self.table({"who": given} if isinstance(given, str) else given, place, specs)
        if "who" not in keys:
            raise InputError('it does not say who. Add, say, who = "2 x thug, 9mm".')
        number, (fighter, weapon, armour) = read_member(keys.pop("who"), "who", self._catalogue)
        if not number:
            raise InputError("a group has at least 1 fighter. Leave this one out.")
        for key, listed in (("weapon", weapon), ("armour", armour)):
            if listed and key in keys:
                raise InputError(f"{key} is given twice, in who and as a key. Keep one.")
        columns = {k: v for k, v in fighter.extra.items() if _key(k) in GEAR}
        keys = self.table(columns, f"{place}: {fighter.name}'s sheet", GEAR) | keys
        keys |= {"weapon": weapon} if weapon else {}
        of_games = folded(DEFAULT_WEAPON) in self._catalogue.shelves["weapon"].index
        unstated = DEFAULT_WEAPON if of_games else USUAL_WEAPON
        if "weapon" not in keys:
            self._note(f"No weapon is given for {fighter.name}, who gets a {unstated}.")
        if "sidearm_ammunition" in keys and "sidearm" not in keys:
            self._note(f"sidearm_ammunition changes no figure: {fighter.name} has no sidearm.")
        if keys.get("grenade") and not keys.setdefault("grenades", 1):
            del keys["grenade"]
        usual: Table = {
            "name": fighter.name,
            "weapon": unstated,
            **({"grenade": USUAL_GRENADE} if keys.get("grenades") else {}),
            **({"wounded_by": unstated} if keys.get("wounds") else {}),
            **({"wounds": 1} if "wounded_by" in keys else {}),
        }
        keys = usual | keys | {"number": number, "fighter": fighter}
        with self.at(f"{place}: armour"):
            keys["armour"] = armour or self.armour(keys.get("armour", "none"))
        keys["first_aid"] = {True: "first aid", "medic": "medic"}.get(keys.get("first_aid"), "none")
        keys["name"] = keys["name"].replace(";", ",") or fighter.name
        for key in filter(keys.__contains__, ("weapon", "sidearm", "grenade", "wounded_by")):
            with self.at(f"{place}: {key}"):
                keys[key] = self.weapon(key, keys[key])
        return keys

    def armour(self, name: str) -> tuple[Armour, ...]:
        layers: tuple[Armour, ...] = just_one(layered(self._catalogue, name), "entry")
        return layers

    def weapon(self, key: str, name: Any) -> Weapon | None:
        if key == "sidearm" and folded(name) in ("none", ""):
            return None
        weapon: Weapon = just_one(chosen(self._catalogue, "weapon", name), "entry")
        if key == "grenade" and weapon.kind != "explosive":
            raise InputError(f"{weapon.name} is no explosive. Name one, or drop the key.")
        if key in ("weapon", "sidearm") and weapon.kind == "explosive":
            raise InputError(f'{weapon.name} is thrown. Write grenade = "{weapon.name}".')
        return weapon

    def placed(self, party: list[Table], given: Any, place: str) -> list[Table]:
        """With what one fight says of each, by name."""
        known, changes = {folded(group["name"]): group["name"] for group in party}, {}
        with self.at(place):
            if not isinstance(given, Mapping):
                raise InputError(
                    "the party is listed once, above the first [[fight]]. Here, say where one of "
                    'them stands, as in party.Vex = { cover = "most" }.'
                )
            for name, keys in given.items():
                if known and folded(str(name)) not in known:
                    raise unknown("character", name, known.values())
                if folded(str(name)) in changes:
                    raise InputError(f"{name} is given twice. Keep one.")
                specs = {"behind_m": DISTANCE, **PLACE}
                changes[folded(str(name))] = self.table(keys, f"{place}.{name}", specs)
        return [group | changes.get(folded(group["name"]), {}) for group in party]

    def groups(self, side: list[Table], fight: Table, whose: str, place: str) -> tuple[Group, ...]:
        usual: Table = {key: fight.get(f"{whose}_{key}", fight.get(key)) for key in MANNER}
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
            with self.at(f"{place}: cover_material"):
                if folded(material := keys.pop("cover_material", "")) not in ("", "none"):
                    keys["cover_material"] = barrier(material) or self.material(material)
                    keys.setdefault("cover", "half")
            groups.append(Group(**keys))
        return tuple(groups)

    def material(self, name: str) -> Armour:
        mend = 'Give a thickness, as in "5 cm of wood", or one armour.'
        try:
            first, *others = self.armour(name)
        except InputError as error:
            raise InputError(f"{mend} {error}") from None
        if others:
            raise InputError(f"{name!r} has layers. {mend}")
        return first
