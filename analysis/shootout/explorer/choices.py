"""What the lists offer: the catalogue's entries, populations and games."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from shootout.catalogue import Catalogue, Entry, Weapon
from shootout.catalogue.names import folded
from shootout.explorer.wording import SAME_AS
from shootout.game.stated import UNNAMED
from shootout.options import OPTIONS
from shootout.studies.arguments import several
from shootout.studies.populations import Population, population_named
from shootout.studies.question import read_values
from shootout.studies.rulesets import systems_for
from shootout.studies.selection import named

POPULATIONS = "rolled", "point buy"
SAME = ""  # picked for one side of a duel, it has what the other has


class Choice(NamedTuple):
    label: str
    given: Any  # what the call says for it
    known_as: tuple[str, ...] = ()  # its other names, and its kind

    def found_by(self, search: str) -> bool:
        text = folded(" ".join([self.label, *self.known_as]))
        return all(folded(word) in text for word in search.split())

    def label_for(self, search: str) -> str:
        """With the other name that the search found, such as AK-47 for its cartridge."""
        if not self.found_by(search) or Choice(self.label, None).found_by(search):
            return self.label
        others = (name for name in self.known_as if Choice(name, None).found_by(search))
        return next((f"{self.label} ({name})" for name in others), self.label)


Choices = dict[str, Choice]  # by the value that a picker has


def asked_for(option: str, given: Any, catalogue: Catalogue) -> Choices:
    """An entry that was named, or given as an object, stays so in the call."""
    found = {}
    for each in several(given, option):
        if option == "system":
            for system in systems_for(each, None):
                found[system.name] = Choice(system.title, system.name if each == "all" else each)
            continue
        values = read_values(OPTIONS[option], each, catalogue)
        for value in values:
            name, entry = named(value), value[0] if isinstance(value, tuple) else value
            choice = _choice(entry) if name == entry.name else Choice(name, name)
            if not values[1:]:
                choice = choice._replace(given=each, label=choice.label_for(str(each)))
            found[name] = choice
    return found


def on_offer(option: str, catalogue: Catalogue, own_games: bool) -> Choices:
    """The user's own entries come first, and then populations. Their `own_games` have no stats
    for the entries that come with Shootout, so those are left out."""
    entries = _entries(option, catalogue)
    if own_games:
        entries = [each for each in entries if catalogue.is_mine(each) or each.name in UNNAMED]
    entries.sort(key=lambda entry: not catalogue.is_mine(entry))
    same = {SAME: Choice(SAME_AS[option], None)} if option in SAME_AS else {}
    return same | {entry.name: _choice(entry) for entry in entries}


def own_names(option: str, catalogue: Catalogue) -> list[str]:
    return [entry.name for entry in _entries(option, catalogue) if catalogue.is_mine(entry)]


def _entries(option: str, catalogue: Catalogue) -> list[Entry]:
    shelves: Mapping[str, tuple[Entry, ...]] = {
        "weapon": catalogue.weapons,
        "armour": catalogue.armours,
        "fighter": (*filter(None, map(population_named, POPULATIONS)), *catalogue.fighters),
    }
    return [*shelves[OPTIONS[option].form]]


def _choice(entry: Entry) -> Choice:
    if isinstance(entry, Population):
        return Choice(f"Many characters: {entry.name}", entry.name)
    if (entry.entry_type, entry.name) == ("armour", "none"):
        return Choice("no armour", entry.name)
    kind = (str(entry.kind),) if isinstance(entry, Weapon) and entry.kind else ()
    return Choice(entry.name, entry.name, (*entry.aliases, *kind))
