"""What differs between two sheets, or between two sets of rules."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import zip_longest
from pathlib import Path
from typing import Any

from shootout.balance.analysis import catalogue_of, role_of
from shootout.balance.armoury.arena import GEAR_COLUMNS, NOT_IN_PLAY, Arena, Layers, name_of
from shootout.balance.armoury.finding import LISTED, RULES
from shootout.balance.armoury.listing import Armoury, ask_of_list
from shootout.catalogue import Catalogue, Entry
from shootout.catalogue.entries import MODELS
from shootout.catalogue.names import as_key, as_named, folded
from shootout.catalogue.revising import own_fields
from shootout.catalogue.toml import read_toml
from shootout.errors import InputError
from shootout.game.loading import is_code
from shootout.game.system import System
from shootout.game.variants import derive, family, recipe, stated
from shootout.notes import Level, NoteKind
from shootout.spelling import option_text
from shootout.studies.provenance import entries_used, switches_of
from shootout.studies.registry import Values
from shootout.studies.rulesets import system_for, systems_for
from shootout.studies.sources import sources_in
from shootout.systems import registry

Row = tuple[str, str, Any, Any]  # a name, its stat, and that before and after
TOTALS = r"[-+\d ]+"

OTHER_TYPES = NoteKind(
    "other_types",
    Level.WARNING,
    "Left out, as they are not {of}s: the changes to {names}. Every duel has them as they are now. "
    "The option {option} chooses weapons, armours or fighters.",
)

Sides = tuple[Armoury, Armoury, list[Any], Values]  # before, after, their arenas, and the re-run's


def sides_of(before: Any, after: Any, of: Any, group_by: Any, options: Values) -> Sides:
    if _is_rules(before, options) != _is_rules(after, options):
        raise InputError("One of the two is a sheet, and the other is rules. Give two of a kind.")
    compare = _of_rules if _is_rules(before, options) else _of_sheets
    return compare(before, after, of, group_by, options)


def _is_rules(given: Any, options: Values) -> bool:
    if isinstance(given, str | Path) and str(given).lower().endswith(".toml"):
        return "parent" in map(as_key, read_toml(Path(given).expanduser(), "file"))
    named = isinstance(given, str) and not Path(given).exists() and _named(given, options)
    return isinstance(given, System) or is_code(given) or bool(named)


def _named(name: str, options: Values) -> System | None:
    known = registry.known() | {
        each.name: each for each in systems_for(options.get("system"), None)
    }
    return known.get(as_named(name, known))


def _of_rules(before: Any, after: Any, of: Any, group_by: Any, options: Values) -> Sides:
    old, new = (
        (isinstance(e, str) and _named(e, options)) or system_for(e) for e in (before, after)
    )
    if family(old).name != family(new).name and not (old.origin and new.origin):
        raise InputError(f"{old.title} and {new.title} are different games. Give two forms of one.")
    if old.name == new.name and (recipe(old) or old.origin != new.origin):
        made = recipe(old) or {}
        old = derive(family(old), f"{old.name}_before", f"{old.title}, before", made)
    question, of = ask_of_list({**options, "system": [old, new]}, of)
    armoury = Armoury("patch_notes", question, of, group_by)
    if len(armoury.arenas) < len(question.systems):
        raise InputError(armoury.notes[-1])
    arenas = [(arena, arena.entries) for arena in (armoury.arenas[0], armoury.arenas[-1])]
    return armoury, armoury, [arenas], {"before": old.name, "after": new.name}


def _of_sheets(before: Any, after: Any, of: Any, group_by: Any, options: Values) -> Sides:
    """Both share their arenas, so the duels of entries that did not change are played once."""
    sides, dumps, rest = [], {}, []
    for side, given in {"after": after, "before": before}.items():
        sources = [
            _entry(each) if isinstance(each, Mapping) else each for each in sources_in(given)
        ]
        shared = options.get("catalogue")
        if isinstance(shared, Catalogue):
            catalogue = replace(replace(shared, mine={}).adding(sources), notes=())
        else:
            catalogue = catalogue_of({**options, "catalogue": [*sources_in(shared), *sources]})
        asked = {**options, "catalogue": catalogue, "set": None}
        question, of = ask_of_list(asked, of)
        sides.append(Armoury("patch_notes", question, of, group_by))
        every = (*catalogue.weapons, *catalogue.armours, *catalogue.fighters)
        rest.append([e for e in every if e.entry_type != of and catalogue.is_mine(e)])
        layers = [*(layer for entry in sides[-1].entries for layer in entry), *rest[-1]]
        dumps[side] = [{"type": each.entry_type, **each.model_dump(mode="json")} for each in layers]
    new, old = sides
    befores = new.arenas
    if of == "fighter" and {*rest[0]} != {*rest[1]}:  # each has the gear of its own day
        befores = old.arenas
    elif differing := sorted(each.name for each in {*rest[0]} ^ {*rest[1]}):
        new.leave_out(differing, OTHER_TYPES(of=of, names=differing, option=option_text("of")))
    arenas = [
        ((then, then.playable(old.entries)[0]), (now, now.entries))
        for then in befores
        for now in new.arenas
        if then.system == now.system
    ]
    return old, new, arenas, {**dumps, role_of(of): None}


def _entry(saved: Mapping[str, Any]) -> Entry:
    return MODELS[saved["type"]](**{key: value for key, value in saved.items() if key != "type"})


def rule_changes(then: Arena, now: Arena) -> Iterator[Row]:
    def flat(system: System) -> dict[str, Any]:
        rules = stated(system)
        tables = {
            f"{name}, {row}": value
            for name, rows in rules["tables"].items()
            for row, value in _rows(rows)
        }
        rolls = {f"{name} roll": dice for name, dice in rules["dice"].items()}
        return switches_of(system) | rolls | tables

    old, new = then.translator.system, now.translator.system
    yield from _differences(RULES, flat(old), flat(new))
    if old.origin and new.origin:
        yield from (edits := [*_edits(old.origin.lines, new.origin.lines)])
        # Of a game that was defined in Python, the lines are not all there is to it.
        if not (edits or new.origin.file) and old.origin.digest != new.origin.digest:
            yield RULES, "code", "the old", "rearranged"


def _code(lines: Sequence[str]) -> Iterator[tuple[int, str]]:
    """Each line by its number, but for blanks and comments. How deep a line is counts, and how
    wide the steps of its indentation are does not."""
    widths = [0]
    for number, line in enumerate(lines, 1):
        if (code := line.strip()) and code[0] != "#":
            width = len(line) - len(line.lstrip())
            widths = [*(each for each in widths if each < width), width]
            yield number, "    " * (len(widths) - 1) + code


def _edits(old: Sequence[str], new: Sequence[str]) -> Iterator[Row]:
    before, after = dict(_code(old)), dict(_code(new))
    was, now = [*before.items()], [*after.items()]
    matcher = SequenceMatcher(None, [*before.values()], [*after.values()], autojunk=False)
    for _, a, b, c, d in (each for each in matcher.get_opcodes() if each[0] != "equal"):
        for (old_n, gone), (n, come) in zip_longest(was[a:b], now[c:d], fillvalue=(0, None)):
            yield RULES, f"line {n}" if n else f"former line {old_n}", gone, come


def _rows(table: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    """A table that is rolled on is told by its results, since it is their totals that move."""
    if all(re.fullmatch(TOTALS, str(row)) and isinstance(table[row], str) for row in table):
        for result in dict.fromkeys(table.values()):
            yield result, ", ".join(str(row) for row in table if table[row] == result)
        return
    for row, value in table.items():
        if isinstance(value, Mapping):
            yield from ((f"{row}, {name}", each) for name, each in _rows(value))
        else:
            yield row, ", ".join(map(str, value)) if isinstance(value, list | tuple) else value


def _differences(name: str, old: Values, new: Values) -> Iterator[Row]:
    both = ((key, old.get(key), new.get(key)) for key in {**old, **new})
    return ((name, key, was, now) for key, was, now in both if was != now)


def gear_changes(old: Armoury, then: Arena, new: Armoury, now: Arena) -> Iterator[Row]:
    """Of what the fighters on a list carry, both before and after."""
    carried = [
        {folded(e.name): (e,) for e in entries_used(each.question) if e.entry_type != "fighter"}
        for each in (old, new)
    ]
    names = [name for name in carried[1] if name in carried[0]] * (new.of == "fighter")
    earlier, later = ([each[name] for name in names] for each in carried)
    return entry_changes(then, earlier, now, later)


def out_of_play(arena: Arena, entries: Sequence[Layers]) -> set[str]:
    """The price and the user's own columns, which no duel reads."""
    layers = [layer for entry in entries for layer in entry]
    stats = {stat for layer in layers for stat in arena.translator.sheet(layer).stats}
    columns = {column for layer in layers for column in layer.extra}
    gear = {each for each in columns if as_key(each) in GEAR_COLUMNS}
    return {*NOT_IN_PLAY, *columns} - stats - (gear if arena.of == "fighter" else set())


def entry_changes(
    then: Arena, earlier: Sequence[Layers], now: Arena, entries: Sequence[Layers]
) -> Iterator[Row]:
    def flat(arena: Arena, entry: Entry) -> dict[str, Any]:
        stats = {name: stat.value for name, stat in arena.translator.sheet(entry).stats.items()}
        fields = {name: getattr(entry, name) for name in own_fields(type(entry))}
        fields = {k: ", ".join(v) if isinstance(v, tuple) else v for k, v in fields.items()}
        return {**entry.extra, **fields, **stats}

    olds = {folded(name_of(entry)): entry for entry in earlier}
    for entry in entries:
        if (old := olds.pop(folded(name_of(entry)), None)) is None:
            yield name_of(entry), LISTED, False, True
        for layers in zip(old or (), entry, strict=False):
            yield from _differences(name_of(entry), flat(then, layers[0]), flat(now, layers[1]))
    yield from ((name_of(entry), LISTED, True, False) for entry in olds.values())
