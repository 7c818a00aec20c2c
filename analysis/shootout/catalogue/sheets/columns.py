"""Which field or stat each column of a table holds, and in what unit."""

import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from functools import cached_property
from itertools import islice
from typing import Any

from shootout.catalogue.entries import Weapon
from shootout.catalogue.fields import BALLISTICS
from shootout.catalogue.names import as_key, header_key
from shootout.catalogue.sheets.headers import Fit, Meaning, Vocabulary, stem
from shootout.catalogue.sheets.numbers import typed
from shootout.catalogue.sheets.shorthand import around_figure, first_band
from shootout.catalogue.sheets.units import Unit, choices, own_unit, unit_named
from shootout.catalogue.sheets.worksheet import is_blank, letters
from shootout.catalogue.stats import EntryType
from shootout.errors import InputError, unknown
from shootout.notes import listed
from shootout.spelling import option_text

DERIVED = "derived."  # heads a column that Shootout wrote, and never reads
_MONEY = re.compile(r"[$€£¥]|[^\W\d]{2,8}")
_NIJ_HEADER = re.compile("nij|(protection|threat)(level|class)")
_USUAL_UNITS = {"mass_g": "grains", "velocity_mps": "ft/s", "calibre_mm": "mm"}
_EITHER = {
    "mass_g": "grams or grains",
    "velocity_mps": "m/s or ft/s",
    "calibre_mm": "mm or inches",
}


@dataclass
class Column:
    index: int
    header: str
    cells: list[Any]
    path: str = ""  # empty for a column of the user's own
    fit: Fit = Fit.LOOSE
    unit: Unit | None = None
    faulty: bool = False  # its fault is told once, and not for each cell
    also_own: bool = False  # it gives a stat, and can still be ranked on by its header
    dice_path: str = ""  # the stat that the dice in a cell such as "13 (3d8)" give
    currency: str = ""  # of a price

    @property
    def label(self) -> str:
        return repr(self.header[:60]) if self.header else letters(self.index)

    @cached_property
    def filled(self) -> list[Any]:
        return [cell for cell in self.cells if not is_blank(cell)]

    def units_in_cells(self) -> list[Unit | None]:
        """For each number in the column, the unit typed beside it."""
        numbers = (typed(first_band(around_figure(cell)[1])) for cell in self.filled)
        return [unit_named(number.suffix) for number in numbers if number]

    def take(self, meaning: Meaning) -> None:
        self.path, self.fit, self.unit = meaning.path, meaning.fit, meaning.unit or self.unit


@dataclass
class Layout:
    """A table's columns. Making one decides what they hold."""

    entry_type: EntryType
    columns: list[Column]
    words: Vocabulary
    faults: list[tuple[Column | None, str]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    like: Column | None = None  # names a cartridge or an NIJ class, for what a row lacks

    def __post_init__(self) -> None:
        bare = []
        for column in [*self.columns]:
            found = self.words.meanings(self.entry_type, column.header)
            if found and found[0].fit == Fit.BARE:
                bare.append((column, found))
            elif found and (found[0].fit > Fit.LOOSE or self._suits(column, found[0].path)):
                copies = [replace(column) for _ in found[1:]]  # it gives several games a stat
                for each, meaning in zip([column, *copies], found, strict=True):
                    each.take(meaning)
                self.columns += copies
            if named := self.words.stated_for(self.entry_type, column.header):
                self.words.stated.used.add(("column", named[1]))
        self._bare_stats(bare)
        if self.entry_type == "weapon":
            self._whose_weight()
        self._one_each()
        self._find_name()
        if self.entry_type == "weapon":
            self._ballistics()
        elif self.entry_type == "armour":
            self.like = next((c for c in self.own if _NIJ_HEADER.match(header_key(c.header))), None)
        self._coins()
        for column in self.columns:
            self._check_unit(column) if column.path else self._check_own(column)
            if f"{column.path}_dice" in self.words.paths(self.entry_type):
                column.dice_path = f"{column.path}_dice"

    def tell_loose_readings(self) -> None:
        loose = [c for c in self.columns if c.path and c.fit <= Fit.LOOSE and c.filled]
        if loose:
            readings = ", ".join(f"{column.label} as {column.path}" for column in loose)
            mend = option_text("column", "FIELD=HEADER")
            self.notes.append(f"Read {readings}. To change that, use {mend}.")

    @property
    def is_for_a_game(self) -> bool:
        """Of a designer's own, in which nothing need be a gun."""
        specs = (self.words.spec(self.entry_type, column.path) for column in self.columns)
        return any(spec and spec.heads_column for spec in specs)

    def holding(self, path: str) -> Column | None:
        if path.startswith("extra."):
            return next((c for c in self.own if path in (c.header, f"extra.{c.header}")), None)
        return next((column for column in self.columns if column.path == path), None)

    @property
    def own(self) -> list[Column]:
        own = (column for column in self.columns if not column.path or column.also_own)
        return [column for column in own if not column.header.startswith(DERIVED)]

    def _fault(self, column: Column, message: str) -> None:
        """A column that the run never reads is the user's own instead."""
        if self.words.stated.reads(column.path):
            column.faulty = True
            self.faults.append((column, message))
        else:
            column.path = ""

    def _suits(self, column: Column, path: str) -> bool:
        """A "Range" of short and long is the user's own."""
        numbers = (re.match(r"\W*\d", str(cell)) or typed(str(cell)) for cell in column.filled)
        return not self.words.is_number(self.entry_type, path) or not column.filled or any(numbers)

    def _bare_stats(self, bare: list[tuple[Column, list[Meaning]]]) -> None:
        """Beside "PEN", a bare "DC" is the DC of the one system that has a PEN.

        A word such as "Action" or "Reload" is a stat only in a table that has others of its system.
        """
        taken = {column.path for column in self.columns} | self.words.barred
        if self.is_for_a_game:  # whose "Str" is not that of a system that is out of this run
            paths = self.words.paths(self.entry_type)
            taken |= {path for path in paths if not self.words.stated.reads(path)}
        telling, rivals = [], []
        for column, every in bare:
            if column.filled and (found := [each for each in every if each.path not in taken]):
                rivals.append((column, found))
                common = len(every) >= max(len(self.words.systems), 2)
                numeric = self.words.is_number(self.entry_type, found[0].path)
                if numeric and not common and self._suits(column, found[0].path):
                    telling.append((column, found))
        present = {_system(found[0]) for _, found in telling if len(found) == 1}
        for column, found in rivals:
            likely = [meaning for meaning in found if _system(meaning) in present]
            if len(likely) != 1 and (likely or any(column is each for each, _ in telling)):
                likely = [each for each in likely or found if self.words.stated.reads(each.path)]
            if len(likely) == 1:
                column.take(likely[0])
            elif paths := [meaning.path for meaning in likely]:
                self._fault(
                    column,
                    f"It may be {' or '.join(paths)}. Head it with one of those, "
                    f"or add {_option('column', paths[0], column.header)}.",
                )

    def _whose_weight(self) -> None:
        """A bare "Weight" is the bullet's if in grains, or if the ballistics lack only that."""
        for column in self.columns:
            if column.path == "weight_kg" and column.fit == Fit.LOOSE:
                said = self._stated_unit(column) or column.unit
                unit = said or next(filter(None, column.units_in_cells()), None)
                needed = self.holding("velocity_mps") and not self.holding("mass_g")
                name = unit.name if unit else ""
                if name == "gr" or (needed and name in ("g", "")):
                    column.path = "mass_g"
                    column.fit = Fit.PLAIN if "mass" in column.header.casefold() else Fit.LOOSE

    def _one_each(self) -> None:
        claims = defaultdict(list)
        for column in self.columns:
            if column.path in self.words.barred:
                column.path = ""
            elif column.path:
                claims[column.path].append(column)

        def merit(column: Column) -> tuple[bool, Fit, bool]:
            to_the_letter = column.header in self.words.stated.columns.values()  # "Cost (€)"
            return bool(column.filled), column.fit, to_the_letter

        for path, rivals in claims.items():
            best, *others = sorted(rivals, key=merit, reverse=True)
            if tied := [each for each in others if each.filled and merit(each) == merit(best)]:
                mend = f"Rename one, or choose with {_option('column', stem(path), best.header)}."
                mend = "Rename one." if tied[0].header == best.header else mend
                self._fault(best, f"Both it and column {tied[0].label} give {path}. {mend}")
            for column in others:
                column.path = ""

    def _find_name(self) -> None:
        if named := self.holding("name"):
            if not named.filled:
                texts = (
                    c for c in self.columns if c.path in ("", "note", "cartridge") and c.filled
                )
                other = max(texts, key=_distinct_texts, default=None)
                mend = _option("column", "name", other.header if other else "HEADER")
                self._fault(named, f"It is empty in every row. Fill it in, or add {mend}.")
            return
        unheaded = [c for c in self.columns[:1] if not c.header and isinstance(c.cells[0], str)]
        if column := self.holding("cartridge") or next(iter(unheaded), None):
            self.like = column if column.path == "cartridge" else None
            column.take(Meaning("name", Fit.LOOSE))
        else:
            mend = f"Head one 'name', or add {option_text('column', 'name=HEADER')}."
            self.faults.append((None, f"No column holds the names. {mend}"))

    def _ballistics(self) -> None:
        """Ballistics come in threes. Sheets often list a calibre or a cartridge as a mere label."""
        held = [column for path in BALLISTICS if (column := self.holding(path)) and column.filled]
        cartridge, paths = self.holding("cartridge"), [column.path for column in held]
        if cartridge and cartridge.fit < Fit.STATED:
            rows = zip(*(column.cells for column in held), strict=True)
            complete = len(held) == len(BALLISTICS) and not any(any(map(is_blank, r)) for r in rows)
            counts = cartridge.fit == Fit.LOOSE and all(map(_is_count, cartridge.filled))  # "Ammo"
            if complete or counts:
                self.like = None if counts else cartridge
                cartridge.path, cartridge = "", None
        if self.like and paths == ["mass_g", "velocity_mps"]:  # the cartridge gives the calibre
            return
        if len(held) in (0, len(BALLISTICS)) or self._some_kind_needs_only(paths):
            return
        unstated = [column for column in held if column.fit < Fit.STATED]
        calibre = next((column for column in unstated if column.path == "calibre_mm"), None)
        alone = unstated[0] if unstated and len(held) == 1 else None
        has_stats = any("." in column.path for column in self.columns)
        if cartridge:  # it gives the rest
            if calibre and not calibre.unit:
                calibre.path = ""
        elif alone and (alone.fit == Fit.LOOSE or (calibre and has_stats)):
            alone.path = ""
        elif alone and calibre and not calibre.unit and not _is_diameter(calibre):
            calibre.take(
                Meaning("" if "cartridge" in self.words.barred else "cartridge", Fit.LOOSE)
            )
        elif not any(map(self.words.stated.reads, paths)):
            for column in held:
                column.path = ""
        else:
            lacking = [stem(path) for path in BALLISTICS if path not in paths]
            mend = option_text("column", *(f"{name}=HEADER" for name in lacking))
            other = option_text("column", *(f"{stem(path)}=none" for path in paths))
            fault = f"No column has figures for the {' or '.join(lacking)}, which ballistics need."
            self.faults.append((None, f"{fault} Add {mend}, or do without them by {other}."))
            for column in held:
                column.faulty = True

    def _coins(self) -> None:
        """No rate of exchange is known, so prices in several coins cannot be compared."""
        if (column := self.holding("price")) is None:
            return
        numbers = filter(None, (typed(str(cell)) for cell in column.filled))
        coins = dict.fromkeys(each.suffix for each in numbers if _MONEY.fullmatch(each.suffix))
        column.currency = next(iter(coins), "")
        if len(coins) > 1:
            column.path = ""
            self.notes.append(
                f"Column {column.label} has prices in several coins ({listed(coins)}), so it "
                "stays text. To rank by price, give them all in one."
            )

    def _some_kind_needs_only(self, paths: list[str]) -> bool:
        """A bow, for one, may give its velocity alone."""
        column = self.holding("kind")
        for kind in islice(dict.fromkeys(map(str, column.filled if column else ())), 100):
            fields: dict[str, Any] = {"name": "any", "kind": kind, **dict.fromkeys(paths, 100)}
            with suppress(InputError):
                return bool(Weapon(**fields))
        return False

    def _stated_for(self, column: Column) -> list[str]:
        """The names in `--unit` that mean it. Its header outranks its field."""
        names = self.words.stated.units
        by_header = [name for name in names if header_key(name) == header_key(column.header)]
        by_field = [n for n in names if self.words.path_named(self.entry_type, n) == column.path]
        return by_header + by_field

    def _stated_unit(self, column: Column) -> Unit | None:
        return next(map(self.words.stated.units.get, self._stated_for(column)), None)

    def _check_unit(self, column: Column) -> None:
        if (own := own_unit(column.path)) is None:
            return
        said = self._stated_unit(column)
        self.words.stated.used |= {("unit", name) for name in self._stated_for(column)}
        if said and column.unit and said != column.unit:
            self.notes.append(
                f"Column {column.label} states its unit, so it is read in {column.unit.name} and "
                f"not {said.name}. If that is wrong, mend the header."
            )
        column.unit = column.unit or said or (own if own.measures in ("rate", "angle") else None)
        if column.unit and column.unit.measures != own.measures:
            self._fault(
                column,
                f"{column.unit.name} is no unit for {stem(column.path)}. "
                f"Give {choices(own.measures)}.",
            )
        elif not column.unit and (units := column.units_in_cells()) and not any(units):
            usual = _USUAL_UNITS.get(column.path, own.name)
            self._fault(
                column,
                f"It states no unit: {_EITHER.get(column.path, choices(own.measures))}? Put one "
                f"in the header, as in '{column.header.partition('(')[0].strip()} ({usual})', "
                f"or add {_option('unit', stem(column.path), usual)}.",
            )

    def _check_own(self, column: Column) -> None:
        """A header such as "leadchrome.penn" is a slip, not a column of the user's."""
        system, _, stat = as_key(column.header).partition(".")
        near = get_close_matches(system[:40], self.words.specs, n=1, cutoff=0.8)
        played = near and self.words.stated.reads(near[0])
        if stat and played and column.filled and not column.faulty:
            paths = [p for p in self.words.paths(self.entry_type) if p.startswith(f"{near[0]}.")]
            if as_key(column.header) not in map(as_key, paths):
                self._fault(column, str(unknown(f"{self.entry_type} stat", column.header, paths)))


def _system(meaning: Meaning) -> str:
    return meaning.path.partition(".")[0]


def _distinct_texts(column: Column) -> int:
    return len({cell for cell in column.filled if isinstance(cell, str) and not typed(cell)})


def _is_diameter(column: Column) -> bool:
    """Under "Calibre", .308 may name a cartridge. Under "Diameter" it is a measure."""
    numbers = (typed(str(cell)) for cell in column.filled)
    return "dia" in column.header.casefold() and all(n and not n.suffix for n in numbers)


def _is_count(cell: object) -> bool:
    return str(cell).strip().removesuffix(".0").isdigit()


def _option(option: str, name: str, value: str) -> str:
    return option_text(option, f"{name}={value}")
