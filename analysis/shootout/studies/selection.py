"""From the names in a question to the entries that they mean, and back."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from shootout.catalogue import Armour, Catalogue, Entry, EntryType, conformed
from shootout.errors import InputError
from shootout.studies.arguments import several
from shootout.studies.night import OWN, Night
from shootout.studies.populations import population_named


def chosen(catalogue: Catalogue, entry_type: EntryType, given: Any) -> list[Any]:
    entries: dict[str, Entry] = {}
    for each in several(given, entry_type):
        if isinstance(each, Entry) and each.entry_type != entry_type:
            raise InputError(f"{each.name!r} is a {each.entry_type}, not a {entry_type}.")
        for entry in _meant(catalogue, entry_type, each):
            if entries.setdefault(entry.name, entry) != entry:
                raise InputError(
                    f"Two different {entry_type}s are named {entry.name!r}. Rename one."
                )
    return list(entries.values())


def _meant(catalogue: Catalogue, entry_type: EntryType, given: Any) -> Sequence[Entry]:
    """The catalogue's names come before those of populations."""
    if isinstance(given, Entry):
        return [conformed(given, catalogue.specs)]
    try:
        return catalogue.select(entry_type, [given])
    except InputError:
        if entry_type == "fighter" and (population := population_named(given)):
            return [population]
        if entry_type in OWN and given == "own":
            return [OWN[entry_type]]
        raise


def refuse_own(entries: Iterable[Any]) -> None:
    """The word is no entry. It stands for one in an encounter's options, and for the weapons that
    a shooter's row lists."""
    if any(entry is own for entry in entries_in(entries) for own in OWN.values()):
        raise InputError(
            "own is only for an encounter's weapon and armour, or for the weapon of a game file's "
            "compare or fight. Give a name."
        )


def layered(catalogue: Catalogue, given: Any) -> list[tuple[Armour, ...]]:
    """Each armour as its layers. A name that itself holds a plus sign is taken whole."""
    outfits: list[tuple[Armour, ...]] = []
    for each in several(given, "armour"):
        try:
            outfits += [(armour,) for armour in chosen(catalogue, "armour", each)]
        except InputError:
            if not isinstance(each, str) or "+" not in each:
                raise
            outfits.append(tuple(catalogue.armour(name.strip()) for name in each.split("+")))
    return list(dict.fromkeys(outfits))


def outfit_name(layers: Sequence[Armour]) -> str:
    return " + ".join(layer.name for layer in layers)


def named(value: Any) -> Any:
    """As plain data that the option would take again."""
    if isinstance(value, Night):
        return value.plain()
    if isinstance(value, tuple) and isinstance(value[0], Armour):
        return outfit_name(value)
    if isinstance(value, list | tuple):
        return [named(each) for each in value]
    return value.name if isinstance(value, Entry) else value


def entries_in(values: Iterable[object]) -> Iterator[Entry]:
    for value in values:
        if isinstance(value, list | tuple):
            yield from entries_in(value)
        elif value is not None and isinstance(value, Entry):
            yield value


def swapped(value: Any, swap: Callable[[Entry], Entry]) -> Any:
    """With each entry swapped, however deep in a case's values, a side or a night."""
    if isinstance(value, dict):
        return {name: swapped(each, swap) for name, each in value.items()}
    if isinstance(value, tuple):
        return getattr(value, "_make", type(value))(swapped(each, swap) for each in value)
    return swap(value) if isinstance(value, Entry) else value
