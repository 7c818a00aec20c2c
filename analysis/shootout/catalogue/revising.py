"""Changing one stat or field of an entry, and holding stats to the systems' specs."""

from typing import TypeVar

from shootout.catalogue.entries import Entry
from shootout.catalogue.names import as_named
from shootout.catalogue.stats import EntryType, Stat, StatSpecs, Value
from shootout.catalogue.values import checked
from shootout.errors import InputError, unknown

E = TypeVar("E", bound=Entry)

OWN_COLUMN = "extra"  # in a system's place, in the path of a column of the user's


def revised(entry: E, path: str, value: object, specs: StatSpecs) -> E:
    """`entry` with one "SYSTEM.STAT", "FIELD" or "extra.COLUMN" changed. `value` may be text.

    A changed stat's source is "user". The text "none" clears an optional field. Changing
    ballistics leaves stated stats as they are, and those outrank the formulas.
    """
    system, key = address(entry, path, specs)
    if system == OWN_COLUMN:
        extra = {**entry.extra, path.partition(".")[2]: value}
        return type(entry)(**{**vars(entry), "extra": extra})
    try:
        if not system:
            return _with_field(entry, key, value, specs)
        stat = Stat(checked_stat(entry.entry_type, system, key, value, specs), "user")
    except InputError as error:
        raise InputError(f"{entry.name}: {error}") from None
    stats = {**entry.stats, system: {**entry.given(system), key: stat}}
    return entry.model_copy(update={"stats": stats})


def conformed(entry: E, specs: StatSpecs) -> E:
    """`entry` with each stat checked and parsed by its spec, its source kept."""
    stats: dict[str, dict[str, Stat]] = {}
    for system, table in entry.stats.items():
        for key, stat in table.items():
            game, name = address(entry, f"{system}.{key}", specs)
            value = revised(entry, f"{game}.{name}", stat.value, specs).stats[game][name].value
            stats.setdefault(game, {})[name] = stat._replace(value=value)
    return entry.model_copy(update={"stats": stats})


def address(entry: Entry, path: str, specs: StatSpecs) -> tuple[str, str]:
    """The system, which is empty for a field, and the name within it."""
    system, _, key = path.rpartition(".")
    system = as_named(system, specs)
    return system, as_named(key, specs.get(system, {}).get(entry.entry_type, ()))


def checked_stat(
    entry_type: EntryType, system: str, stat: str, value: object, specs: StatSpecs
) -> Value:
    """`value`, provided that `system` has such a stat and allows it that value."""
    if system not in specs:
        raise unknown("system", system, specs)
    known = specs[system].get(entry_type, {})
    if stat not in known:
        raise unknown(f"{system} {entry_type} stat", stat, known)
    return checked(known[stat], value, f"{system}.{stat}")


def own_fields(model: type[Entry]) -> list[str]:
    """The fields that describe the thing itself, as opposed to naming or annotating it."""
    return [field for field in model.model_fields if field not in Entry.model_fields]


def _with_field(entry: E, field: str, value: object, specs: StatSpecs) -> E:
    model = type(entry)
    if field in Entry.model_fields or field not in model.model_fields:
        if systems := [s for s, types in specs.items() if field in types.get(entry.entry_type, ())]:
            meant = " or ".join(f"{system}.{field}" for system in systems)
            raise InputError(f"{field} is a system's stat. Write {meant}.")
        error = unknown(f"{entry.entry_type} field", field, own_fields(model))
        raise InputError(f"{error} A system's stat is written SYSTEM.STAT.")
    if model.model_fields[field].default is None and str(value).strip().casefold() == "none":
        value = None
    return model(**{**vars(entry), field: value})
