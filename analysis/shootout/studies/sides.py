"""Who is on each side of a duel."""

import re
from collections.abc import Container, Mapping
from itertools import groupby
from typing import Any, NamedTuple

from shootout.catalogue import Armour, Catalogue, Fighter, Weapon
from shootout.catalogue.names import as_key, folded
from shootout.catalogue.several import listed_weapons
from shootout.combat.plan import MAX_A_SIDE
from shootout.errors import InputError
from shootout.game.stated import DEFAULT_WEAPON
from shootout.studies.arguments import several
from shootout.studies.selection import chosen, layered, outfit_name, refuse_own

MAX_COMMAS = 20  # in one name
# As in "3 x Scout + 1 x Tank". A plus with no number after it joins layers of armour.
NEXT_GROUP = re.compile(r"\s\+(?=\s+\d{1,4}\s*[x\N{MULTIPLICATION SIGN}]\s)")
# For each side, the options that arm it. They outrank the columns of a fighter's own row.
GEAR = {
    "ally": {"weapon": "weapon", "armour": "shooter_armour"},
    "foe": {"weapon": "target_weapon", "armour": "armour"},
}


class Combatant(NamedTuple):
    """A weapon or armour that is None is the side's usual one."""

    fighter: Fighter
    weapon: Weapon | None = None
    armour: tuple[Armour, ...] | None = None

    def __str__(self) -> str:
        armour = outfit_name(self.armour) if self.armour else ""
        weapon = self.weapon.name if self.weapon else ""
        return f"{self.fighter.name}, {weapon}, {armour}".rstrip(", ")


class Side(tuple[Combatant, ...]):
    def __str__(self) -> str:
        runs = ((len(list(alike)), member) for member, alike in groupby(map(str, self)))
        return "; ".join(f"{n} x {member}" if n > 1 else member for n, member in runs)


def sizes(sides: Any) -> tuple[int, int]:
    match = re.fullmatch(r"\s*(\d{1,4})\s*(?:v|vs\.?|x)\s*(\d{1,4})\s*", str(sides).lower())
    if not match or not all(1 <= int(size) <= MAX_A_SIDE for size in match.groups()):
        raise InputError(f"sides is {sides!r}. Write it like 3v5, with 1 to {MAX_A_SIDE} a side.")
    return int(match[1]), int(match[2])


def read_side(given: Any, name: str, catalogue: Catalogue, stated: Container[str]) -> Side:
    """`stated` are the options that the question gives."""
    members = []
    for each in several(given, name):
        for group in NEXT_GROUP.split(each) if isinstance(each, str) else [each]:
            number, member = read_member(group, name, catalogue)
            members += [_equipped(member, name, catalogue, stated)] * number
    if not 1 <= len(members) <= MAX_A_SIDE:
        raise InputError(f"{name} has {len(members)} members. A side has 1 to {MAX_A_SIDE}.")
    return Side(members)


def own_gear(
    given: Mapping[str, Any], catalogue: Catalogue, stated: Container[str]
) -> dict[str, Any]:
    """The options that a duel's shooter and target fill from their own rows."""
    found: dict[str, Any] = {}
    for role, side in (("shooter", "ally"), ("target", "foe")):
        fighters = chosen(catalogue, "fighter", given[role]) if role in given else []
        if len(fighters) == 1 and side not in given:
            _, weapon, armour = _equipped(Combatant(fighters[0]), side, catalogue, stated)
            gear = {"weapon": weapon, "armour": armour and outfit_name(armour)}
            found |= {GEAR[side][key]: each for key, each in gear.items() if each}
    # The target's own armour is not the shooter's too.
    return {"shooter_armour": "none", **found} if "armour" in found else found


def equipped(fighter: Fighter, catalogue: Catalogue) -> Combatant:
    """With the gear that their row gives."""
    return _equipped(Combatant(fighter), "ally", catalogue, ())


def in_own_gear(values: Mapping[str, Any], catalogue: Catalogue) -> dict[str, Any]:
    """A case in which the options' gear is only for a shooter or target whose row gives none."""
    gear = {
        "target_weapon": values.get("target_weapon") or values["weapon"],
        "shooter_armour": values.get("shooter_armour") or values["armour"],
    }
    for role, side in (("shooter", "ally"), ("target", "foe")):
        own = equipped(values[role], catalogue)._asdict()
        gear |= {option: own[key] for key, option in GEAR[side].items() if own[key]}
    return {**values} if "night" in values else {**values, **gear}


def all_armed(axes: Mapping[str, list[Any]]) -> bool:
    """So that nobody takes the option `weapon`."""
    (ally,), (foe,) = axes["ally"], axes["foe"]
    allies, foes = (bool(side and all(each.weapon for each in side)) for side in (ally, foe))
    return allies and (foes or None not in axes["target_weapon"])


def _equipped(
    member: Combatant, side: str, catalogue: Catalogue, stated: Container[str]
) -> Combatant:
    fighter, weapon, armour = member
    columns = {as_key(column): str(value) for column, value in fighter.extra.items()}
    own = {key: columns.get(key) for key, option in GEAR[side].items() if option not in stated}
    if not weapon and "weapon" in own:
        weapon = first_listed(fighter, catalogue)
    try:
        if not weapon and own.get("weapon"):
            weapon = just_one(chosen(catalogue, "weapon", own["weapon"]), side)
        if not armour and own.get("armour"):
            armour = just_one(layered(catalogue, own["armour"]), side)
    except InputError as error:
        raise error.at(catalogue.place(fighter)) from None
    return Combatant(fighter, weapon, armour)


def first_listed(fighter: Fighter, catalogue: Catalogue) -> Weapon | None:
    """Only game files read a fighter's list of weapons."""
    is_read = folded(DEFAULT_WEAPON) in catalogue.shelves["weapon"].index
    place = catalogue.place(fighter)
    return next(
        iter(listed_weapons(fighter, catalogue.weapon, place=place) if is_read else ()), None
    )


def read_member(given: Any, name: str, catalogue: Catalogue) -> tuple[int, Combatant]:
    """How many, and who: "3 x fighter, weapon, armour", or a tuple of those three."""
    number, parts = 1, given if isinstance(given, tuple | list) else [given]
    if isinstance(given, str):
        counted = re.match(r"\s*(\d{1,4})\s*[x\N{MULTIPLICATION SIGN}]\s+", given)
        number = int(counted[1]) if counted else 1
        parts = _names(given[counted.end() if counted else 0 :], catalogue)
    if not 1 <= len(parts) <= 3 or not parts[0]:
        raise InputError(f"{name} {given!r}: write FIGHTER, WEAPON, ARMOUR. The last two may go.")
    fighter, weapon, armour = (*parts, None, None)[:3]
    return number, Combatant(
        just_one(chosen(catalogue, "fighter", fighter), name),
        just_one(chosen(catalogue, "weapon", weapon), name) if weapon else None,
        just_one(layered(catalogue, armour), name) if armour else None,
    )


def _names(text: str, catalogue: Catalogue) -> list[str]:
    """Split at commas, but not at those within an entry's name, such as "Colt, 1911"."""
    pieces, names = text.split(","), list[str]()
    for entry_type in ("fighter", "weapon", "armour"):
        known = catalogue.shelves[entry_type].index
        runs = (",".join(pieces[:n]) for n in range(min(len(pieces), MAX_COMMAS + 1), 1, -1))
        for run in runs:
            if folded(run) in known or all(folded(layer) in known for layer in run.split("+")):
                pieces[: run.count(",") + 1] = [run]
                break
        names, pieces = [*names, *pieces[:1]], pieces[1:]
    return [name.strip() for name in (*names, *pieces)]


def just_one(entries: list[Any], name: str) -> Any:
    if len(entries) > 1:
        raise InputError(f"Each {name} is one fighter, with one weapon and armour. Name them.")
    refuse_own(entries)
    return entries[0]
