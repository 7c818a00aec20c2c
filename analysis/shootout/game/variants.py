"""House rules as data: a system that runs its parent's compiled rules on other numbers."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, fields, replace
from functools import partial
from typing import Any

from shootout.catalogue.names import as_key, as_named, folded
from shootout.dice.rolls import Pool, Roll
from shootout.errors import InputError, unknown
from shootout.game.preparing import Measure
from shootout.game.sheet import Sheet
from shootout.game.system import System
from shootout.game.table_forms import ByName, ByNumber

PARTS = "switches", "dice", "tables"
BONUS = re.compile(r"(.*?)(?:([-+\N{MINUS SIGN}]) *(\d{1,5}))?", re.DOTALL)
MAX_BONUS = 100
MAX_WAYS = 216  # in which the dice of a table may fall
Names = tuple[str, ...]


@dataclass(frozen=True, eq=False, kw_only=True)
class Variant(System):
    parent: System  # never itself a variant
    recipe: Mapping[str, Any]  # its rules file, cut down to what differs from the parent


def recipe(system: System) -> Mapping[str, Any] | None:
    return system.recipe if isinstance(system, Variant) else None


def family(system: System) -> System:
    """The system whose code this one runs."""
    return system.parent if isinstance(system, Variant) else system


def stated(system: System) -> dict[str, dict[str, Any]]:
    """All that a variant may change, as it stands, in plain data."""
    rules = system.rules
    return {
        "switches": {switch.name: switch.value for switch in rules.switches()},
        "dice": {
            what.name: _written(system, what) for what in system.hooks.rolls if not what.fixed
        },
        "tables": {
            name: _form(system, name).written(getattr(rules, name)) for name in rules.forms()
        },
    }


def derive(base: System, name: str, title: str, changes: Mapping[str, Any]) -> Variant:
    """`changes` has any of PARTS. All their faults are reported together."""
    system, faults = base, []
    for part, change in zip(PARTS, (_with_switch, _with_dice, _with_table), strict=True):
        items = _items(changes.get(part) or {}, part)
        # Rows are added before the tables that name them are read.
        for key, value in sorted(items, key=lambda item: as_key(str(item[0])) not in _grown(base)):
            try:
                system = change(system, str(key), value)
            except InputError as error:
                # Only a table's own place says more than the key does.
                faults.append(f"{part}.{key}: {error if part == 'tables' else error.fault}")
    replaced = {as_named(str(key), base.rules.forms()) for key in changes.get("tables") or {}}
    for table, form in system.rules.forms().items():
        if table not in replaced and _totals(system, table) != _totals(base, table):
            faults.append(f"dice.{form.roll}: other dice need another table. Give tables.{table}.")
    if faults := faults or list(_unreached(system)):
        raise InputError("\n".join(faults))

    parent = family(base)
    mine, usual = stated(system), stated(parent)
    differing = {
        part: {key: value for key, value in mine[part].items() if value != usual[part][key]}
        for part in PARTS
    }
    own: dict[str, Any] = {
        "parent": parent,
        "recipe": {"parent": parent.name, "title": title, **differing},
        "name": name,
        "title": title,
        "credit": f"{title}, a variant of {parent.credit}",
        **{
            fill: partial(_inheriting, parent.name, getattr(parent, fill))
            for fill in ("fill_weapon", "fill_armour", "fill_fighter")
        },
    }
    inherited = {each.name: getattr(system, each.name) for each in fields(System)}
    for usual_rows, rows in _grown(system).values():
        own |= _relabelled(vars(parent) | own, usual_rows, rows)
    return Variant(**inherited | own)


def _grown(system: System) -> dict[str, tuple[Names, Names]]:
    """For each table that may gain rows: the names of the book's rows, and of all that it has."""
    found = {}
    for table, form in system.rules.forms().items():
        if isinstance(form, ByName) and form.room:
            rows = getattr(system.rules, table)
            usual = tuple(row.name for row in rows if not row.like)
            found[table] = usual, tuple(row.name for row in rows)
    return found


def _unreached(system: System) -> Iterator[str]:
    """An added row that no roll gives would change nothing."""
    for table, (usual, names) in _grown(system).items():
        for rolled_on, form in system.rules.forms().items():
            if isinstance(form, ByNumber) and form.entry.words == usual:
                given = {entry for _, entry in getattr(system.rules, rolled_on)}
                for name in names[len(usual) :]:
                    if name not in given:
                        yield f"tables.{table}: no roll gives {name}. Put it in tables.{rolled_on}."


def _relabelled(parts: Mapping[str, Any], usual: Names, names: Names) -> dict[str, Any]:
    """A system's measures and labels, and its annex's, with the names of added rows."""

    def renamed(labels: Names) -> Names:
        for at in range(len(labels)):
            if labels[at : at + len(usual)] == usual:
                return (*labels[:at], *names, *labels[at + len(usual) :])
        return labels

    changed: dict[str, Any] = {}
    if "labels" in parts:
        changed["labels"] = {name: renamed(labels) for name, labels in parts["labels"].items()}
    if "measures" in parts:
        changed["measures"] = tuple(
            Measure.of(each.name, *renamed(each.labels)) if each.labels else each
            for each in parts["measures"]
        )
    if annex := parts.get("annex"):
        changed["annex"] = annex._replace(
            names={**annex.names, **_relabelled(annex.names, usual, names)}
        )
    return changed


def _inheriting(parent: str, fill: Callable[..., None], sheet: Sheet[Any], *given: object) -> None:
    """Stats stated for the parent hold, unless they are stated for the variant too."""
    sheet.stats = {**sheet.entry.given(parent), **sheet.stats}
    fill(sheet, *given)


def _items(table: object, what: str) -> Iterable[tuple[Any, Any]]:
    if not isinstance(table, Mapping):
        raise InputError(f"{what} must be a table: a heading in square brackets, then its keys.")
    return table.items()


def _with_switch(system: System, name: str, value: object) -> System:
    known = (switch.name for switch in system.rules.switches())
    return system.with_switches({as_named(name, known): value})


def _written(system: System, what: Roll) -> str:
    pool, bonus = system.rules.pool(what), system.rules.bonus(what)
    return f"{pool}{bonus:+}" if bonus else str(pool)


def _dice(what: Roll, text: str) -> tuple[Pool, int]:
    """And their bonus, on a roll whose rules add one."""
    match = BONUS.fullmatch(text.strip())
    if what.bonus is None or not match or not match[2]:
        return Pool.of(text), 0
    if int(match[3]) > MAX_BONUS:
        raise InputError(f"{text!r} has too large a bonus. Add or take off {MAX_BONUS} at most.")
    return Pool.of(match[1]), int(match[3]) * (1 if match[2] == "+" else -1)


def _with_dice(system: System, name: str, dice: object) -> System:
    what = _roll(system, name)
    pool, bonus = _dice(what, str(dice))
    if what.fixed:
        raise InputError("the rules read particular faces of these dice, so they cannot change.")
    if pool.number == 0:
        raise InputError(f"{pool} rolls nothing. Give at least one die.")
    rolled_on = any(form.roll == what.name for form in system.rules.forms().values())
    if rolled_on and max(pool.sides, 2) ** pool.number > MAX_WAYS:
        raise InputError(
            f"{pool} can fall in over {MAX_WAYS} ways, the limit for a table. "
            "Roll d100, 2d12 or 3d6 at most."
        )
    pools = {**system.rules.dice, what.name: pool}
    bonuses = {**system.rules.bonuses, what.name: bonus}
    return replace(system, rules=replace(system.rules, dice=pools, bonuses=bonuses))


def _with_table(system: System, written: str, rows: object) -> System:
    if (name := as_named(written, system.rules.forms())) not in system.rules.forms():
        raise unknown(f"{system.name} table", written, system.rules.forms())
    given = dict(_items(rows, "it"))
    table: Any = _form(system, name).read(given, getattr(system.rules, name))
    return replace(system, rules=replace(system.rules, **{name: table}))


def _roll(system: System, name: str) -> Roll:
    for what in system.hooks.rolls:
        if folded(what.name) == folded(name):
            return what
    changeable = [what.name for what in system.hooks.rolls if not what.fixed]
    raise unknown(f"{system.name} roll", name, changeable)


def _totals(system: System, table: str) -> tuple[int, int] | None:
    form = _form(system, table)
    return (form.least, form.most) if isinstance(form, ByNumber) else None


def _form(system: System, table: str) -> ByNumber | ByName:
    """A table that is rolled on holds the totals of its dice, whatever those now are, and may
    name the rows that have been added to another."""
    form = system.rules.forms()[table]
    if not isinstance(form, ByNumber) or form.roll is None:
        return form
    pool = system.rules.pool(_roll(system, form.roll))
    words = dict(_grown(system).values()).get(form.entry.words, form.entry.words)
    entry = replace(form.entry, words=words)
    return form._replace(entry=entry, least=pool.number, most=pool.number * pool.sides)
