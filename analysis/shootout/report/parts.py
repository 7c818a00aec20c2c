"""What a page is made of. Their text is plain, and is escaped only as it is written out."""

from collections.abc import Mapping, Sequence
from hashlib import sha256
from typing import Any, NamedTuple

from shootout.results.blocks import Block


class Lead(NamedTuple):
    """What was asked, and what was found."""

    asked: str
    found: list[str]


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


class Command(NamedTuple):
    line: str


class Recipe(NamedTuple):
    """How a reader makes or checks what is above it."""

    label: str
    words: str
    command: Command
    files: Sequence[Data]


class GameCode(NamedTuple):
    """A game file, for the reader to look through before they run it."""

    file: Data


class Picture(NamedTuple):
    name: str  # of its PNG
    alt: str
    png: bytes
    svgs: Mapping[tuple[str, str], str]  # by "wide" or "narrow", and theme


class Picker(NamedTuple):
    asked: str
    model: Mapping[str, Any]  # what page.js draws


class Footer(NamedTuple):
    """The small print, after the author's last word."""

    blocks: Sequence["Part"]


Part = Block | Lead | Prose | Data | Command | Recipe | GameCode | Picture | Picker | Footer
