"""Reads a post: the author's prose, and between it the results to show. It opens none of them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token

from shootout.errors import InputError, unknown
from shootout.files import read_text
from shootout.report.blocks import Prose
from shootout.report.saved import Source
from shootout.results.finding import Finding
from shootout.results.result import Result

FENCE = "shootout"
KINDS = "figure", "table", "picker"
REPEATED = "labels", "sort"
MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
Item = Source | Mapping[str, Any]


@dataclass(frozen=True)
class Exhibit:
    """A result, and how to show it."""

    kind: str
    source: Source
    options: Mapping[str, Any]
    place: str
    places: Mapping[str, str] = field(default_factory=dict)  # of each option

    def fault(self, error: InputError) -> InputError:
        """At the line of the option that the error names, if it names one."""
        named = (
            place
            for name, place in self.places.items()
            if name in self.options
            and any(f"{w!r}." in str(error) for w in (name, self.options[name]))
        )
        return InputError(f"{next(named, self.place)}: {error}")


@dataclass
class Post:
    title: str | None = None
    parts: list[Prose | Exhibit] = field(default_factory=list)

    @property
    def exhibits(self) -> list[Exhibit]:
        return [part for part in self.parts if isinstance(part, Exhibit)]


def is_markdown(source: object) -> bool:
    return isinstance(source, str | Path) and Path(source).suffix.lower() in (".md", ".markdown")


def read_file(path: Path) -> Post:
    """The results that it names are looked for beside it."""
    post = Post()
    _add_markdown(post, read_text(path), str(path), path.parent)
    return post


def read_list(items: Sequence[Item]) -> Post:
    post = Post()
    for number, item in enumerate(items, 1):
        place = f"Item {number} of the post"
        if isinstance(item, Mapping):
            post.parts.append(_exhibit(item, place, {}))
        elif isinstance(item, str) and not re.fullmatch(r"\S+\.json", item):
            _add_markdown(post, item, place, Path())
        elif isinstance(item, str | Path | Result | Finding):
            post.parts.append(Exhibit("figure", item, {}, place))
        else:
            raise InputError(
                f"{place} is a {type(item).__name__}. Give Markdown text, a result, or a "
                "dictionary such as {'table': result, 'measure': 'kill'}."
            )
    return post


def _add_markdown(post: Post, text: str, where: str, folder: Path) -> None:
    lines, links = re.split(r"\r\n?|\n", text), dict[str, Any]()
    tokens, start = MARKDOWN.parse(text, links), 0

    def add_prose(end: int) -> None:
        if prose := "\n".join(lines[start:end]).strip("\n"):
            post.parts.append(Prose(prose, MARKDOWN.render(prose, links)))

    for token in tokens:
        _refuse_images(token, where)
    if not post.parts and post.title is None and tokens and tokens[0].tag == "h1":
        post.title, start = "".join(_plain(tokens[1])), _lines(tokens[0])[1]
    for token in tokens:
        if token.type != "fence":
            continue
        first, last = _lines(token)
        if token.info.strip().lower() != FENCE:
            if re.match(rf"\s*({'|'.join(KINDS)}) *:.*\.json\b", token.content):
                raise InputError(f"{where}, line {first + 1}: open this block with ```{FENCE}.")
        elif token.level:
            raise InputError(
                f"{where}, line {first + 1}: a result cannot go inside a list or a quotation. "
                "Start its block at the left margin."
            )
        else:
            add_prose(first)
            post.parts.append(_block(token, where, folder))
            start = last
    add_prose(len(lines))


def _lines(token: Token) -> list[int]:
    return token.map or [0, 0]


def _plain(inline: Token) -> Iterator[str]:
    return (" " if "break" in each.type else each.content for each in inline.children or ())


def _refuse_images(token: Token, where: str) -> None:
    line = _lines(token)[0] + 1
    for child in token.children or ():
        line += child.type.endswith("break")
        if child.type == "image":
            raise InputError(
                f"{where}, line {line}: the page loads nothing from outside, so it cannot show "
                f"{child.attrs['src']}. Drop the ! to make it a link, or draw a saved result with "
                f"a ```{FENCE} block that holds 'figure: FILE.json'."
            )


def _block(token: Token, where: str, folder: Path) -> Exhibit:
    first, given, places = _lines(token)[0] + 1, dict[str, Any](), dict[str, str]()
    for number, text in enumerate(token.content.split("\n"), first + 1):
        if not text.strip():
            continue
        place = f"{where}, line {number}"
        if not (pair := re.fullmatch(r"\s*([\w-]+)\s*:\s*(\S.*?)\s*", text)):
            raise InputError(
                f"{place}: {text.strip()!r} is not a setting. Write NAME: VALUE, such as "
                "'figure: hits.json', and close the block with ```."
            )
        name, value = pair[1].lower().replace("-", "_"), pair[2]
        if name in REPEATED:
            given.setdefault(name, []).append(value)
        elif name in given:
            raise InputError(f"{place}: {name} is given twice. Keep one, or start another block.")
        else:
            given[name] = folder / value if name in KINDS else value
        places[name] = place
    return _exhibit(given, f"{where}, line {first}", places)


def _exhibit(given: Mapping[str, Any], place: str, places: Mapping[str, str]) -> Exhibit:
    kinds = [kind for kind in KINDS if kind in given]
    if len(kinds) != 1:
        raise InputError(f"{place}: name one result, as a figure, a table or a picker.")
    kind, options = kinds[0], {k: v for k, v in given.items() if k not in KINDS and v is not None}
    known = {"table": ("measure", "show", "title", "caption"), "picker": ("measure",)}.get(kind)
    for name in options:
        here = places.get(name, place)
        if known and name not in known:
            raise InputError(f"{here}: {unknown(f'setting of a {kind}', name, known)}")
        if name in ("theme", "width", "path", "result"):
            raise InputError(f"{here}: the page sets a figure's {name} itself. Drop it.")
    return Exhibit(kind, given[kind], options, places.get(kind, place), places)
