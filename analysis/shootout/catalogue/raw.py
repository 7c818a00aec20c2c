"""What the readers make of a source: entries as written, before any check."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from shootout.catalogue.remarks import Remark
from shootout.catalogue.stats import EntryType

UNUSED = "{} No rule in this run reads it, so it is kept as text."


class Row(NamedTuple):
    """One entry. A path is a field, such as "mass_g", or a stat, such as "dkon.e_factor"."""

    entry_type: EntryType
    cells: Mapping[str, Any]
    place: str  # such as "guns.toml, line 12"
    columns: Mapping[str, str] = {}  # each path's column, in a table
    unread: Mapping[str, str] = {}  # by path, why a cell is left out; "" if its column is at fault
    like: str = ""  # a cartridge or an NIJ class, which may give what the row lacks
    infer_kind: bool = False  # if it gives none
    notes: Mapping[str, str] = {}  # by path, how a cell is read


@dataclass
class Parsed:
    """A source's rows, the faults that the reader could read past, and what it took on trust."""

    file: str
    rows: list[Row] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    shifted: list[Remark] = field(default_factory=list)  # faults of lines that gave no row
    notes: list[str] = field(default_factory=list)
    hints: list[str] = field(default_factory=list)  # told only if there are faults
