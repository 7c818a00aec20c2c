"""Faults and notes on rows. Those that are alike are said once, with a count."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from shootout.notes import listed

_QUOTED = r"'[^']*'|\"[^\"]*\""
_PARTICULARS = re.compile(rf"(?:{_QUOTED})(?: \S+ (?:{_QUOTED}))*|-?\d[\d.]*")


class Remark(NamedTuple):
    place: str  # such as "guns.csv, line 3"
    text: str
    entry: str = ""  # such as "weapon 'Wasp'"
    column: str = ""
    suggestion: str = ""  # it is part of the mend, so two that differ are both told

    def __str__(self) -> str:
        entry = f" ({self.entry})" if self.entry else ""
        column = f", column {self.column}" if self.column else ""
        return f"{self.place}{entry}{column}: {self.text}"


def gathered(remarks: Iterable[Remark]) -> list[str]:
    """Each sort of remark in full for its first row, and then where else it holds."""
    groups: dict[tuple[str, ...], list[Remark]] = {}
    for remark in remarks:
        sort = remark.column, remark.suggestion, _PARTICULARS.sub("", remark.text)
        groups.setdefault(sort, []).append(remark)
    return [_summary(first, others) for first, *others in groups.values()]


def _summary(first: Remark, others: list[Remark]) -> str:
    if not others:
        return str(first)
    shared = first.place.rpartition(", ")[0]
    places = (each.place.removeprefix(f"{shared}, ") + _differing(each, first) for each in others)
    return f"{first} Likewise {len(others):,} more: {listed(places, 10)}."


def _differing(remark: Remark, first: Remark) -> str:
    """The first word or figure in which its text differs."""
    pairs = zip(*(_PARTICULARS.finditer(each.text) for each in (remark, first)), strict=False)
    return next((f" ({own[0]})" for own, other in pairs if own[0] != other[0]), "")
