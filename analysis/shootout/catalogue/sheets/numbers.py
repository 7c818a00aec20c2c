"""Numbers as people type them: 9,02 and 1,152 and 1 1/2, with a unit or a currency beside."""

import math
import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from shootout.catalogue.values import parse_number

_LONGEST = 60
# Not NFKC, which would turn 1½ into 11/2 and 10² into 102.
_PLAIN = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans(
    "\u2212\u2013\u00a0\u202f\u2009\u2044\u2019", "--   /'"
)
_HYPHEN = re.compile(r"(?<=\d)-(?=\d+/\d|[¼-¾⅐-⅞])")  # as in 1-1/8 oz
_PARTS = re.compile(
    r"(?P<before>[$€£¥]?) ?"
    r"(?P<digits>[+-]?(?:[\d.,' /]*[\d¼-¾⅐-⅞])(?:[eE][+-]?\d+)?)\.?"
    r" ?(?P<after>(?:[^\d.,+\-×].*)?)"
)


def _pattern(point: str, groups: str) -> re.Pattern[str]:
    whole = rf"\d*|[1-9]\d{{0,2}}(?P<mark>[{groups} '])\d{{3}}(?:(?P=mark)\d{{3}})*"
    return re.compile(rf"[+-]?(?:{whole})(?:[{point}]\d+)?(?:[eE][+-]?\d+)?")


_WITH_POINT, _WITH_COMMA = _pattern(".", ","), _pattern(",", ".")


class Typed(NamedTuple):
    """A number under each convention for the decimal mark. None if it cannot be read so."""

    by_point: float | None
    by_comma: float | None
    suffix: str  # a unit, a currency or any other word beside it

    @property
    def mark(self) -> str | None:
        """The decimal mark that it proves, if any."""
        return "," if self.by_point is None else "." if self.by_comma is None else None

    def value(self, mark: str | None) -> float | None:
        """None if it takes a mark to tell, and none is given."""
        if self.by_point == self.by_comma:
            return self.by_point
        return {".": self.by_point, ",": self.by_comma}.get(self.mark or mark or "")


@lru_cache(maxsize=2**16)
def typed(text: str) -> Typed | None:
    if len(text) > _LONGEST:
        return None
    if not (match := _PARTS.fullmatch(_HYPHEN.sub(" ", text.translate(_PLAIN).strip()))):
        return None
    digits, suffix = match["digits"], match["before"] + match["after"]
    point = re.sub("[, ']", "", digits) if _WITH_POINT.fullmatch(digits) else None
    comma = re.sub("[. ']", "", digits) if _WITH_COMMA.fullmatch(digits) else None
    if point is None and comma is None:
        fraction = parse_number(digits)
        return Typed(fraction, fraction, suffix) if math.isfinite(fraction) else None
    return Typed(
        None if point is None else float(point),
        None if comma is None else float(comma.replace(",", ".")),
        suffix,
    )


def marks_in(cells: Iterable[object]) -> set[str]:
    """The decimal marks that these cells prove to be in use."""
    numbers = (typed(cell) for cell in cells if isinstance(cell, str))
    return {number.mark for number in numbers if number and number.mark}


def format_number(number: float, mark: str) -> str:
    """Text that reads as `number` and as nothing else."""
    text = str(number).removesuffix(".0")
    reading = typed(text)
    ambiguous = reading and reading.value(None) is None
    return (text + "0" if ambiguous else text).replace(".", mark)
