"""What the user says of their sheets, by `--column`, `--unit` and `--encoding`."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from shootout.catalogue.names import header_key
from shootout.catalogue.sheets.units import Unit, unit_named
from shootout.errors import InputError

_MARKS = {"comma": ",", ",": ",", "point": ".", ".": "."}


@dataclass
class Stated:
    """It applies to every sheet of a question, and each statement must fit at least one."""

    columns: dict[str, str] = field(default_factory=dict)  # each field's header; "" for none
    units: dict[str, Unit] = field(default_factory=dict)  # by field or header
    mark: str | None = None  # the decimal mark
    encoding: str | None = None  # of text that is not Unicode
    ignored: Collection[str] = ()  # the fields, and the systems, that this run never reads
    used: set[tuple[str, str]] = field(default_factory=set)

    @classmethod
    def of(
        cls,
        column: Mapping[str, Any],
        unit: Mapping[str, Any],
        encoding: str | None = None,
        ignored: Collection[str] = (),
    ) -> "Stated":
        self = cls(encoding=encoding, ignored=ignored)
        for name, header in column.items():
            nothing = header is None or header_key(str(header)) == "none"
            self.columns[str(name)] = "" if nothing else str(header)
        for name, given in unit.items():
            if header_key(str(name)) == "decimal":
                self.mark = _MARKS.get(str(given).casefold())
                if self.mark is None:
                    raise InputError(f"unit decimal={given}: Give comma or point.")
            elif found := unit_named(str(given)):
                self.units[str(name)] = found
            else:
                raise InputError(
                    f"unit {name}={given}: Unknown unit {given!r}. Give one such as mm, inches, "
                    "grams, grains, m/s, ft/s, m, yards, kg or lb."
                )
        return self

    def reads(self, path: str) -> bool:
        """Only a field or a stat that the run reads can stop a load."""
        return path.split(".")[-2:][0] not in self.ignored

    def unused(self) -> Iterator[str]:
        for name, header in self.columns.items():
            if header and ("column", name) not in self.used:
                yield (
                    f"column {name}={header}: No sheet has a column headed {header!r}. "
                    "Write FIELD=HEADER, with the header as your sheet spells it."
                )
        for name, unit in self.units.items():
            if ("unit", name) not in self.used:
                yield (
                    f"unit {name}={unit.name}: No sheet has a column of {name!r} that takes a "
                    "unit. Write FIELD=UNIT or HEADER=UNIT, such as mass=grains."
                )
