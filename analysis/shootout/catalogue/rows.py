"""From a file's raw rows to entries, gathering every fault on the way."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from shootout.catalogue.building import Builder
from shootout.catalogue.entries import Armour, Entry, Weapon
from shootout.catalogue.fields import BALLISTICS
from shootout.catalogue.keys import Cells
from shootout.catalogue.names import folded, listed
from shootout.catalogue.plausibility import has_figures, implausible, outranked
from shootout.catalogue.raw import Parsed, Row
from shootout.catalogue.remarks import Remark, gathered
from shootout.catalogue.stats import StatSpecs
from shootout.errors import InputError
from shootout.spelling import option_text

MAX_FAULTS = 100
MAX_NOTES = 20
YOURS = "{} (yours)"  # the name of a row without figures, beside a known entry that has some

# Without one of these an entry would be another thing, so its row is left out whole.
_ESSENTIAL = {"name", "kind", "cartridge", "construction", "projectiles", "covers", *BALLISTICS}


def entries_of(
    parsed: Parsed,
    weapons: Mapping[str, Weapon],
    specs: StatSpecs | None,
    armours: Mapping[str, Armour] = {},
    lenient: bool = False,
) -> tuple[list[Entry], list[str]]:
    """The sheet's entries in order, and notes on them; or one InputError with all its faults.

    Rows may refer to each other, and to `weapons` and `armours`, which are keyed by folded name
    and alias. If `lenient`, faults are notes, as long as there is an entry without them.
    """
    rows = [(row, Cells.of(row, specs)) for row in parsed.rows]
    names = {folded(str(cells.fields.get("name"))) for _, cells in rows}
    reader = _Reader(Builder(weapons, armours), {"weapon": weapons, "armour": armours}, names)
    in_turn = sorted(enumerate(rows), key=lambda item: _turn(item[1][1]))
    read = {n: reader.read(row, cells) for n, (row, cells) in in_turn}
    outcomes = [read[n] for n in range(len(rows))]
    entries = [each.entry for each in outcomes if each.entry]

    of_rows = gathered(fault for each in outcomes for fault in each.faults)
    faults = [*gathered(parsed.shifted), *parsed.faults, *of_rows]
    if faults and not (lenient and entries):
        more = ["There are more faults. Mend these first."] if len(faults) > MAX_FAULTS else []
        hints = parsed.hints[:MAX_NOTES]
        if entries and any(row.columns for row in parsed.rows):
            hints.append(
                f"{option_text('lenient', True)} takes what can be read ({len(entries):,} of "
                f"{len(rows) + len(parsed.shifted):,} rows), tells repeated names apart, and "
                "lists what it leaves out."
            )
        raise InputError("\n".join(faults[:MAX_FAULTS] + more + [f"Note: {h}" for h in hints]))

    notes = [*parsed.notes, *(f"{parsed.file}: {note}" for note in reader.builder.notes)]
    notes += few(gathered(note for each in outcomes for note in each.notes), parsed.file)
    if strays := dict.fromkeys(repr(key) for _, cells in rows for key in cells.strays):
        notes.append(
            f"{parsed.file}: Kept as your own columns, which no rule reads: {', '.join(strays)}."
        )
    return entries, notes + (_left_out(parsed, outcomes) if faults else [])


def few(notes: list[str], file: str) -> list[str]:
    more = len(notes) - MAX_NOTES
    rest = [f"{file}: There are {more:,} more such notes."] if more > 0 else []
    return notes[:MAX_NOTES] + rest


@dataclass
class _Outcome:
    """What came of a row. With both an entry and faults, the entry is what could be read."""

    row: Row
    cells: Cells
    entry: Entry | None = None
    faults: list[Remark] = field(default_factory=list)
    notes: list[Remark] = field(default_factory=list)
    clash: Remark | None = None  # the fault that another name mended

    def remark(self, text: str, path: str = "") -> Remark:
        fields, row = self.cells.fields, self.row
        name = f" {str(fields['name'])[:60]!r}" if "name" in fields else ""
        return Remark(row.place, text, f"{row.entry_type}{name}", row.columns.get(path, ""))

    def fault(self, text: str) -> None:
        """It belongs to the first path that it mentions, of those that have columns."""
        columns = self.row.columns
        path = next((word for word in re.findall(r"\w+(?:\.\w+)*", text) if word in columns), "")
        named_already = columns.get(path) == repr(path)
        remark = self.remark(text.removeprefix(f"{path}: ") if named_already else text, path)
        if remark not in self.faults:
            self.faults.append(remark)


@dataclass
class _Reader:
    builder: Builder
    known: Mapping[str, Mapping[str, Entry]]  # before this file, by type and folded name
    names: set[str]  # of all its rows

    def read(self, row: Row, cells: Cells) -> _Outcome:
        outcome = _Outcome(row, cells)
        outcome.faults += [outcome.remark(why, path) for path, why in row.unread.items() if why]
        for fault in cells.faults:
            outcome.fault(fault)
        built = self._built(outcome)
        if built is None or _ESSENTIAL & row.unread.keys():
            return outcome
        entry, cartridge = built
        notes = [outcome.remark(why, path) for path, why in implausible(entry)]
        if cartridge:
            notes += [Remark(row.place, note) for note in outranked(cartridge, entry)]

        old = self.known.get(row.entry_type, {}).get(folded(entry.name))
        if old and row.columns and has_figures(old) and not has_figures(entry):
            entry = entry.model_copy(update={"name": YOURS.format(entry.name)})
            text = f"It has no figures to play by, so it is {entry.name!r}, and {old.name!r} stays."
            notes.append(outcome.remark(text))
        if clash := self.builder.clash(entry):
            outcome.clash = outcome.remark(clash, "name")
            outcome.faults.append(outcome.clash)
            entry = self.builder.told_apart(entry, self.names)
        self.builder.keep(entry, row.place)
        outcome.entry, outcome.notes = entry, notes
        return outcome

    def _built(self, outcome: _Outcome) -> tuple[Entry, Weapon | None] | None:
        """Tries again without the fields at fault, if the entry can do without them."""
        row, cells = outcome.row, outcome.cells
        while True:
            try:
                return self.builder.build(row, cells)
            except InputError as error:
                lines = str(error).splitlines()
            for line in lines:
                # That a cell is lacking is no news where it could not be read.
                if not _ESSENTIAL & row.unread.keys() or line.split(":")[0] in row.columns:
                    outcome.fault(line)
            at_fault = {re.split("[: ]", line)[0] for line in lines}
            if not at_fault or not at_fault <= cells.fields.keys() - _ESSENTIAL:
                return None
            for name in at_fault:
                del cells.fields[name]


def _turn(cells: Cells) -> tuple[bool, bool]:
    """Cartridges are built first, then guns, then armours, so a file's order does not matter."""
    return cells.entry_type != "weapon", "cartridge" in cells.fields


def _left_out(parsed: Parsed, outcomes: list[_Outcome]) -> list[str]:
    """What a lenient reading did about each fault."""
    lost, kept = [o for o in outcomes if not o.entry], [o for o in outcomes if o.entry]
    of_rows = gathered([*parsed.shifted, *(fault for each in lost for fault in each.faults)])
    of_cells = gathered(fault for each in kept for fault in each.faults if fault != each.clash)
    notes = [f"Left out the column or table: {fault}" for fault in parsed.faults]
    notes += [f"Left out the row: {fault}" for fault in of_rows]
    notes += [f"Left out the cell: {fault}" for fault in of_cells]
    notes = few(notes, parsed.file)

    def short(place: str) -> str:
        return place.removeprefix(f"{parsed.file}, ")

    if apart := [f"{o.entry.name!r} ({short(o.row.place)})" for o in kept if o.clash and o.entry]:
        notes.append(f"{parsed.file}: Told repeated names apart: {listed(apart, MAX_FAULTS)}.")
    gone = [short(each.place) for each in parsed.shifted]
    gone += [f"{short(each.row.place)} ({each.remark('').entry})" for each in lost]
    if gone:
        of = f"{len(gone):,} of {len(gone) + len(kept):,} rows"
        notes.append(f"{parsed.file}: Left out {of}: {listed(gone, MAX_FAULTS)}.")
    return notes
