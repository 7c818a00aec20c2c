"""What a write-up is made of, besides paragraphs, lists and tables. Their text is plain."""

from collections.abc import Sequence
from typing import NamedTuple

from shootout.results.tables import Table


class Heading(NamedTuple):
    text: str


class Points(NamedTuple):
    """Bullet points, each with a name in bold before its words."""

    each: Sequence[tuple[str, str]]


class Code(NamedTuple):
    lines: Sequence[str]


Block = str | list[str] | Table | Heading | Points | Code
