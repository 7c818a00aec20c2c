"""One write-up, as Markdown and as a page that needs no other file. All text is escaped here."""

import gzip
import json
from base64 import b64encode
from collections.abc import Sequence
from functools import cache
from hashlib import sha256
from importlib.resources import files
from textwrap import indent
from typing import Any

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from shootout.report.parts import (
    Command,
    Data,
    Footer,
    GameCode,
    Lead,
    Part,
    Picker,
    Picture,
    Prose,
    Recipe,
)
from shootout.results.blocks import Code, Heading, Points
from shootout.results.tables import Table, markdown_text, printable

FILTERS = {
    "base64": lambda data: b64encode(data.encode() if isinstance(data, str) else data).decode(),
    "gzip": lambda text: gzip.compress(text.encode(), mtime=0),
    "sha256": lambda text: sha256(text.encode()).digest(),
    "json": json.dumps,
}


def as_markdown(title: str, blocks: Sequence[Part]) -> str:
    return "\n\n".join([f"# {markdown_text(title)}", *filter(None, map(_markdown, blocks))]) + "\n"


def as_html(title: str, blocks: Sequence[Part]) -> str:
    return str(_macros().page(title, blocks, _shipped("page.css"), _shipped("page.js")))


def _shipped(name: str) -> str:
    return files("shootout.report").joinpath(name).read_text("utf-8")


@cache
def _macros() -> Any:
    environment = Environment(
        autoescape=True,
        finalize=lambda each: each if isinstance(each, Markup) else printable(each),
        undefined=StrictUndefined,
        trim_blocks=True,
    )
    environment.filters.update(FILTERS)
    return environment.from_string(_shipped("page.html"), {"drawn": _drawn}).module


def _drawn(blocks: Sequence[Part]) -> Markup:
    """Each by the macro of its type, or of the nearest that it derives from."""
    macros = vars(_macros())
    kinds = (next(k.__name__ for k in type(b).__mro__ if k.__name__ in macros) for b in blocks)
    return Markup("\n").join(macros[kind](b) for kind, b in zip(kinds, blocks, strict=True))


def _markdown(block: Part) -> str:
    match block:
        case Heading(text):
            return f"## {markdown_text(text)}"
        case Lead(asked, found):
            return f"{markdown_text(asked)}\n\n{markdown_text(' '.join(found))}"
        case Points(each):
            lines = (f"- **{markdown_text(name)}**: {markdown_text(said)}" for name, said in each)
            return "\n".join(lines)
        case Prose(markdown, _):
            return markdown
        case Data(name, _):
            return f"Download [{markdown_text(name)}]({name}), SHA-256 beginning {block.digest}."
        case Recipe(_, words, command, _):
            return f"{markdown_text(words)}\n\n{_markdown(command)}"
        case Command(line):
            return indent(printable(line), "    ")
        case Code(lines):
            return indent("\n".join(map(printable, lines)), "    ")
        case Picture(name, alt, _, _):
            return f"![{markdown_text(alt)}]({name})"
        case Footer(blocks):
            return "\n\n".join(filter(None, map(_markdown, blocks)))
        case Picker() | GameCode():
            return ""
        case Table():
            return block.render("markdown").strip()
        case list():
            return "\n".join(f"- {markdown_text(point)}" for point in block)
    return markdown_text(block)
