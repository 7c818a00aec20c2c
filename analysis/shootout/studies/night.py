"""A night of fights, as its file states it."""

import json
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from shootout.catalogue import Armour, Entry, Fighter, Weapon
from shootout.notes import listed

# For the options `weapon` and `armour`: each of the party keeps their own.
OWN = {"weapon": Weapon(name="own"), "armour": Armour(name="own", covers=())}


class Group(NamedTuple):
    """Fighters who are alike."""

    name: str
    number: int
    fighter: Fighter
    weapon: Weapon
    armour: tuple[Armour, ...]
    sidearm: Weapon | None = None
    grenade: Weapon | None = None
    ammunition: int | None = None
    sidearm_ammunition: int | None = None
    grenades: int = 0
    first_aid: str = "none"
    wounds: int = 0
    wounded_by: Weapon | None = None
    # In one fight
    range_m: float = 10.0  # from the party's front line
    cover: str = "none"
    cover_material: Armour | None = None
    cover_nearby: bool = False
    holstered: bool = False
    stance: str | None = None  # and so left to the player, as are the next two
    burst: int | None = None
    targeting: str | None = None
    one_handed: bool = False
    surprised: bool = False
    arrives: int = 1


class Fight(NamedTuple):
    """Each side is sorted, so that the order of a list changes nothing."""

    party: tuple[Group, ...]
    foes: tuple[Group, ...]
    rest_minutes: float = 0.0  # before it
    care: str = "none"
    morale: bool = False
    light: str = "good"


class Night(NamedTuple):
    title: str
    fights: tuple[Fight, ...]
    document: str  # as JSON, less its catalogue
    rolled: bool = False  # hit points, and any other stat that has dice

    def plain(self) -> dict[str, Any]:
        return {**json.loads(self.document), "title": self.title, "about": self.about}

    def entries(self, role: str) -> list[Entry]:
        """Those in a role: the party are the shooters, and the weapons and armours are theirs."""
        found: dict[Entry, Entry] = {}
        self.revised(role, lambda entry: found.setdefault(entry, entry))
        return list(found)

    def revised(self, role: str, revise: Callable[[Any], Any]) -> "Night":
        def group(old: Group) -> Group:
            if role == "armour":
                return old._replace(armour=(revise(old.armour[0]), *old.armour[1:]))
            if role == "weapon":
                return old._replace(weapon=revise(old.weapon))
            return old._replace(fighter=revise(old.fighter))

        def fight(old: Fight) -> Fight:
            if role == "target":
                return old._replace(foes=tuple(map(group, old.foes)))
            return old._replace(party=tuple(map(group, old.party)))

        return self._replace(fights=tuple(map(fight, self.fights)))

    @property
    def about(self) -> str:
        gangs = [_in_words(fight.foes) for fight in self.fights]
        foes = "; then ".join(gangs) if len(gangs) <= 3 else f"{len(gangs)} gangs in turn"
        return f"{_in_words(self.fights[0].party)} against {foes}"


def _in_words(groups: Sequence[Group]) -> str:
    counts = Counter(group.name for group in members(groups))
    *others, last = (f"{n} x {name}" if n > 1 else name for name, n in counts.items())
    return f"{listed(others)} and {last}" if others else last


def resized(foes: Sequence[Group], gang: int) -> list[Group]:
    """The largest group grows or shrinks first, so a leader stays one, and goes last."""
    groups, short = list(foes), gang - sum(group.number for group in foes)
    for place in sorted(range(len(groups)), key=lambda place: -foes[place].number):
        number = max(groups[place].number + short, 0)
        short -= number - groups[place].number
        groups[place] = groups[place]._replace(number=number)
    return groups


def members(groups: Sequence[Group]) -> list[Group]:
    return [group for group in groups for _ in range(group.number)]


def names(groups: Sequence[Group]) -> Iterator[str]:
    """Those who share a name are numbered."""
    for name, alike in groupby(group.name for group in members(groups)):
        count = len([*alike])
        yield from [f"{name} {place + 1}" for place in range(count)] if count > 1 else [name]
