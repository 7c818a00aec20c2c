"""A post's Markdown, as a blog reads it: front matter, comments, anchors and footnotes."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from typing import Any

import yaml
from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token
from mdit_py_plugins.anchors import anchors_plugin
from mdit_py_plugins.footnote import footnote_plugin

from shootout.errors import InputError

FRONT_MATTER = r"(?s)\s*(---|\+\+\+)[ \t]*\n(?=\s*(?:#.*?\n\s*)*[\w-]+ *[:=])(.*?\n)\1[ \t]*$"
CODE_OR_COMMENT = r"(?s)(?P<code>\\.|(?P<ticks>`+)(?!`).*?(?<!`)(?P=ticks)(?!`))|<!--.*?-->"


def _own_anchors(state: StateCore) -> None:
    """A heading may end in its own, such as {#verdict}."""
    for opening, inline in zip(state.tokens, state.tokens[1:], strict=False):
        if opening.type == "heading_open" and (own := re.search(r" *{#([\w-]+)}$", inline.content)):
            opening.attrs["id"], inline.content = own[1], inline.content[: own.start()]


def _parser(html: bool) -> MarkdownIt:
    return MarkdownIt("commonmark", {"html": html}).enable(["table", "strikethrough"])


MARKDOWN = _parser(html=False).use(anchors_plugin, max_level=6).use(footnote_plugin)
MARKDOWN.core.ruler.before("inline", "own_anchors", _own_anchors)
MARKDOWN.add_render_rule("table_open", lambda *_: '<div class="scrolls" tabindex="0"><table>')
MARKDOWN.add_render_rule("table_close", lambda *_: "</table></div>")


def front_matter(text: str, where: str) -> tuple[dict[str, Any], str]:
    """Its settings, and the text with blank lines in their place."""
    if not (found := re.match(FRONT_MATTER, text, re.MULTILINE)):
        return {}, text
    try:
        read = (
            tomllib.loads(found[2]) if found[1] == "+++" else yaml.load(found[2], yaml.BaseLoader)
        )
        settings = {name.lower(): value for name, value in read.items()}
    except (yaml.YAMLError, tomllib.TOMLDecodeError, AttributeError):
        raise InputError(
            f"{where}, line 1: the settings between the {found[1]} lines cannot be read. "
            "Give each a line, and put any text that holds a colon in quotes."
        ) from None
    return settings, "\n" * found[0].count("\n") + text[found.end() :]


def without_comments(text: str, where: str) -> str:
    """Code keeps them. Blank lines follow a block that lost some, so errors name the right line."""
    lines = text.split("\n")
    blocks = (t for t in _parser(html=True).parse(text) if t.type in ("inline", "html_block"))
    for first, last in dict.fromkeys(map(lines_of, blocks)):
        kept = re.sub(
            CODE_OR_COMMENT, lambda each: each["code"] or "", "\n".join(lines[first:last])
        )
        if kept.lstrip().startswith("<!--"):
            raise InputError(f"{where}, line {first + 1}: this comment never ends. Add -->.")
        lines[first:last] = (kept.split("\n") + [""] * (last - first))[: last - first]
    return "\n".join(lines)


def lines_of(token: Token) -> tuple[int, int]:
    """Its first, counted from 0, and the one after its last."""
    first, last = token.map or (0, 0)
    return first, last


def inline_parts(tokens: Sequence[Token]) -> Iterator[tuple[int, Token]]:
    """Links, images and runs of text, each with its line."""
    for token in tokens:
        line = lines_of(token)[0] + 1
        for child in token.children or ():
            line += child.type.endswith("break")
            yield line, child
