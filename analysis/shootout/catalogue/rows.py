"""From a file's raw rows to entries, gathering every fault on the way."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace

from shootout.catalogue.building import Builder
from shootout.catalogue.entries import Armour, Entry, Weapon
from shootout.catalogue.keys import Cells
from shootout.catalogue.names import folded
from shootout.catalogue.plausibility import (
    BALLISTICS_OUTRANKED,
    has_figures,
    implausible,
    is_outranked,
)
from shootout.catalogue.raw import Parsed, Row
from shootout.catalogue.remarks import Remark, gathered
from shootout.catalogue.stats import StatSpecs
from shootout.errors import InputError
from shootout.notes import listed
from shootout.spelling import option_text

MAX_FAULTS = 100
MAX_NOTES = 20
YOURS = "{} (yours)"  # the name of a row without figures, beside a known entry that has some


def entries_of(
    parsed: Parsed,
    weapons: Mapping[str, Weapon],
    specs: StatSpecs | None,
    armours: Mapping[str, Armour] = {},
    lenient: bool = False,
    reads: Callable[[str], bool] = bool,
) -> tuple[dict[Entry, str], list[str]]:
    """The sheet's entries with their places, and notes; or one InputError with all its faults.

    Rows may refer to each other, and to `weapons` and `armours`, which are keyed by folded name
    and alias. If `lenient`, a row with a fault is left out, as long as there is one without.
    `reads` says which paths the run reads, and so can be at fault.
    """
    rows = [(row, Cells.of(row, specs, reads)) for row in parsed.rows]
    names = {folded(str(cells.fields.get("name"))) for _, cells in rows}
    known: dict[str, Mapping[str, Entry]] = {"weapon": weapons, "armour": armours}
    reader = _Reader(Builder(weapons, armours), known, names, lenient)
    in_turn = sorted(enumerate(rows), key=lambda item: _turn(item[1][1]))
    read = {n: reader.read(row, cells) for n, (row, cells) in in_turn}
    outcomes = [read[n] for n in range(len(rows))]
    entries = {each.entry: each.row.place for each in outcomes if each.entry}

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
    if guns := [each.entry.name for each in outcomes if each.entry and each.is_outranked]:
        notes.append(BALLISTICS_OUTRANKED(file=parsed.file, guns=guns))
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
    """What came of a row. It has both an entry and a fault only if its name was taken."""

    row: Row
    cells: Cells
    entry: Entry | None = None
    faults: list[Remark] = field(default_factory=list)
    notes: list[Remark] = field(default_factory=list)
    clash: Remark | None = None  # the fault that another name mended
    is_outranked: bool = False

    def remark(self, text: str, path: str = "") -> Remark:
        fields, row = self.cells.fields, self.row
        name = f" {str(fields['name'])[:60]!r}" if "name" in fields else ""
        return Remark(row.place, text, f"{row.entry_type}{name}", row.columns.get(path, ""))

    def fault(self, error: InputError) -> None:
        is_named = self.row.columns.get(error.path) == repr(error.path)  # by its column already
        remark = self.remark(error.fault if is_named else str(error), error.path)
        remark = remark._replace(suggestion=error.suggestion)
        if remark not in self.faults:
            self.faults.append(remark)


@dataclass
class _Reader:
    builder: Builder
    known: Mapping[str, Mapping[str, Entry]]  # before this file, by type and folded name
    names: set[str]  # of all its rows
    lenient: bool

    def read(self, row: Row, cells: Cells) -> _Outcome:
        outcome = _Outcome(row, cells)
        outcome.faults += [outcome.remark(why, path) for path, why in row.unread.items() if why]
        for fault in cells.faults:
            outcome.fault(fault)
        built = self._built(outcome)
        sound = not (row.unread or cells.faults)
        if built is None or (self.lenient and not sound):
            return outcome
        entry, cartridge = built
        odd = [(path, why) for path, why in implausible(entry) if cells.reads(path)]
        notes = [outcome.remark(why, path) for path, why in (*cells.notes.items(), *odd)]
        outcome.is_outranked = bool(cartridge and is_outranked(cartridge, entry))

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
        if sound:
            outcome.entry, outcome.notes = entry, notes
        return outcome

    def _built(self, outcome: _Outcome) -> tuple[Entry, Weapon | None] | None:
        """Without any field that is at fault and that the run never reads."""
        row, cells = outcome.row, outcome.cells
        with suppress(InputError):
            return self.builder.build(row, cells)
        spare = {name: cells.fields.pop(name) for name in [*cells.fields] if not cells.reads(name)}
        try:
            self.builder.build(row, cells)
        except InputError as error:
            for fault in error.each:
                # That a cell is lacking is no news where it could not be read.
                is_of_one_cell = fault.path in row.columns and fault.fault != str(fault)
                if is_of_one_cell or not row.unread:
                    outcome.fault(fault)
            return None
        for name, value in spare.items():
            try:
                self.builder.build(row, replace(cells, fields=cells.fields | {name: value}))
                cells.fields[name] = value
            except InputError as error:
                cells.keep_as_text(name, value, error.each[0])
        return self.builder.build(row, cells)


def _turn(cells: Cells) -> tuple[bool, bool]:
    """Cartridges are built first, then guns, then armours, so a file's order does not matter."""
    return cells.entry_type != "weapon", "cartridge" in cells.fields


def _left_out(parsed: Parsed, outcomes: list[_Outcome]) -> list[str]:
    """What a lenient reading did about each fault."""
    lost, kept = [o for o in outcomes if not o.entry], [o for o in outcomes if o.entry]
    of_rows = gathered([*parsed.shifted, *(fault for each in lost for fault in each.faults)])
    notes = [f"Left out all that this touches: {fault}" for fault in parsed.faults]
    notes += [f"Left out the row: {fault}" for fault in of_rows]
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
