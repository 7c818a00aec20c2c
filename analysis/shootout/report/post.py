"""Reads a post: the author's prose, and between it the results to show. It opens none of them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from markdown_it.token import Token

from shootout.errors import InputError, unknown
from shootout.files import read_text
from shootout.report.markdown import (
    MARKDOWN,
    front_matter,
    inline_parts,
    lines_of,
    without_comments,
)
from shootout.report.parts import Prose
from shootout.report.saved import Source
from shootout.results.finding import Finding
from shootout.results.result import Result

FENCE = "shootout"
KINDS = "figure", "table", "picker"
REPEATED = "labels", "sort"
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
            self.places.get(name, self.place)
            for name, value in self.options.items()
            if name == error.path or error.unknown in (name, value)
        )
        return InputError(f"{next(named, self.place)}: {error}")


@dataclass
class Post:
    title: str | None = None
    byline: str = ""
    parts: list[Prose | Exhibit] = field(default_factory=list)
    anchors: set[str] = field(default_factory=set)  # of its headings
    jumps: dict[str, str] = field(default_factory=dict)  # each anchor that is linked to, and where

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
    text = re.sub(r"\r\n?", "\n", text)
    opens = not post.parts and post.title is None
    if opens:
        settings, text = front_matter(text, where)
        post.title, post.byline = (
            _said(settings, "title") or None,
            _said(settings, "author", "date"),
        )
    text = without_comments(text, where)
    # Each item of a list is read apart, and its footnotes must not take another's anchors.
    lines, env = text.split("\n"), {"docId": str(len(post.parts))}
    tokens, start, first_token = MARKDOWN.parse(text, env), 0, 0

    def add_prose(end: int, end_token: int) -> None:
        html = MARKDOWN.renderer.render(tokens[first_token:end_token], MARKDOWN.options, env)
        if (prose := "\n".join(lines[start:end]).strip("\n")) or html:
            post.parts.append(Prose(prose, html))

    if opens and tokens and tokens[0].tag == "h1" and post.title in (None, _plain(tokens[1])):
        post.title, start, first_token = _plain(tokens[1]), lines_of(tokens[0])[1], 3
    post.anchors |= {str(each.attrs["id"]) for each in tokens[first_token:] if "id" in each.attrs}
    for line, part in inline_parts(tokens):
        if part.type == "image":
            raise InputError(
                f"{where}, line {line}: the page loads nothing from outside, so it cannot show "
                f"{part.attrs['src']}. Drop the ! to make it a link, or draw a saved result with "
                f"a ```{FENCE} block that holds 'figure: FILE.json'."
            )
        if jump := re.fullmatch("#(.+)", str(part.attrs.get("href"))):
            post.jumps[unquote(jump[1])] = f"{where}, line {line}"
    for place, token in enumerate(tokens):
        if token.type != "fence":
            continue
        first, last = lines_of(token)
        if token.info.strip().lower() != FENCE:
            if re.match(rf"\s*({'|'.join(KINDS)}) *:.*\.json\b", token.content):
                raise InputError(f"{where}, line {first + 1}: open this block with ```{FENCE}.")
        elif token.level:
            raise InputError(
                f"{where}, line {first + 1}: a result cannot go inside a list or a quotation. "
                "Start its block at the left margin."
            )
        else:
            add_prose(first, place)
            post.parts.append(_block(token, where, folder))
            start, first_token = last, place + 1
    add_prose(len(lines), len(tokens))


def _said(settings: Mapping[str, Any], *names: str) -> str:
    """A blog's other settings, and those in a form of its own, are none of the page's business."""
    values = (settings.get(name) for name in names)
    return ", ".join(str(each) for each in values if each and not isinstance(each, list | dict))


def _plain(inline: Token) -> str:
    return "".join(" " if "break" in each.type else each.content for each in inline.children or ())


def _block(token: Token, where: str, folder: Path) -> Exhibit:
    first, given, places = lines_of(token)[0] + 1, dict[str, Any](), dict[str, str]()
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
