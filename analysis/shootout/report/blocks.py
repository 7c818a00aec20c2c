"""What a write-up is made of. Their text is plain, and is escaped only as it is written out."""

from collections.abc import Mapping, Sequence
from hashlib import sha256
from typing import Any, NamedTuple

from shootout.results.finding import Finding
from shootout.results.result import Result
from shootout.results.tables import Table
from shootout.results.words import Words

# The columns in which findings give their answers
ANSWERS = "difference", "gap", "largest change", "change", "fair price", "win rate, %", "computed"


class Heading(NamedTuple):
    text: str


class Lead(NamedTuple):
    """What was asked, and what was found."""

    asked: str
    found: list[str]


class Points(NamedTuple):
    """Bullet points, each with a name in bold before its words."""

    each: Sequence[tuple[str, str]]


class Prose(NamedTuple):
    """The author's own."""

    markdown: str
    html: str


class Data(NamedTuple):
    """A result's JSON or a game file, which is written beside the page and carried in it."""

    name: str
    text: str

    @property
    def digest(self) -> str:
        return sha256(self.text.encode()).hexdigest()[:16]


class Recipe(NamedTuple):
    """How a reader makes or checks what is above it."""

    label: str
    words: str
    command: str
    files: Sequence[Data]


class GameCode(NamedTuple):
    """A game file, for the reader to look through before they run it."""

    file: Data


class Picture(NamedTuple):
    name: str  # of its PNG
    alt: str
    png: bytes
    svgs: Mapping[tuple[str, str], str]  # by "wide" or "narrow", and theme


class Figures(NamedTuple):
    """A table, and the headings that its main figure may have, best first."""

    table: Table
    main: Sequence[str]


def main_headings(saved: Result | Finding) -> list[str]:
    measure = Words(saved).quantity().term.heading
    if isinstance(saved, Result):  # whose own columns otherwise begin with it
        return [measure, next(iter(saved.shown()[1])), "p"]
    worths = saved.shown.filter(regex=" a point$").columns  # of a sensitivity's stats
    return [*worths, *ANSWERS, f"{measure}, %", measure, "win rate", "p"]


class Picker(NamedTuple):
    asked: str
    model: Mapping[str, Any]  # what page.js draws


class Command(NamedTuple):
    line: str


class Code(NamedTuple):
    lines: Sequence[str]


class Footer(NamedTuple):
    """The small print, after the author's last word."""

    blocks: Sequence["Block"]


# A list is of bullet points.
Block = (
    str
    | list[str]
    | Table
    | Figures
    | Heading
    | Lead
    | Points
    | Prose
    | Data
    | Recipe
    | GameCode
    | Picture
    | Picker
    | Command
    | Code
    | Footer
)
