"""One write-up, as Markdown and as a page that needs no other file. All text is escaped here."""

import gzip
import json
import re
from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from html import escape
from importlib.resources import files
from textwrap import indent

from shootout.report.blocks import (
    Block,
    Code,
    Command,
    Data,
    Figures,
    Footer,
    GameCode,
    Heading,
    Lead,
    Picker,
    Picture,
    Points,
    Prose,
    Recipe,
)
from shootout.results.tables import Table, markdown_text, printable

PHONE, DARK = "(max-width: 599px)", "(prefers-color-scheme: dark)"
# A browser takes the first that fits.
VERSIONS = {
    ("narrow", "dark"): f"{PHONE} and {DARK}",
    ("narrow", "light"): PHONE,
    ("wide", "dark"): DARK,
}
MAX_WRAPPED = 6  # columns. A wider table scrolls, and is not squeezed
LONG = 40  # characters, in a column that is not squeezed to its longest word
BYLINE = "Figures from Shootout, a program that works out the odds in tabletop combat rules."
FIGURE = r" *[-+<>]?[\d.,]+%?( ±[\d.]+| \(.+\))?|never|no rule|not worked out|out of range|-|"


def as_markdown(title: str, blocks: Sequence[Block]) -> str:
    return "\n\n".join([f"# {markdown_text(title)}", *filter(None, map(_markdown, blocks))]) + "\n"


def as_html(title: str, blocks: Sequence[Block]) -> str:
    style, script = (
        files("shootout.report").joinpath(name).read_text("utf-8")
        for name in ("page.css", "page.js")
    )
    # The browser itself then refuses any other script, and anything from outside.
    policy = (
        "default-src 'none'; img-src data:; style-src 'unsafe-inline'; base-uri 'none'; "
        f"script-src 'sha256-{b64encode(sha256(script.encode()).digest()).decode()}'"
    )
    parts = [
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{_text(title)}</title>\n<style>\n{style}</style>\n</head>\n<body>\n<main>",
        f'<h1>{_text(title)}</h1>\n<p class="byline">{BYLINE}</p>',
        *map(_html, blocks),
        f"</main>\n<script>{script}</script>\n</body>\n</html>\n",
    ]
    return "\n".join(parts)


def _markdown(block: Block) -> str:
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
            return f"{markdown_text(words)}\n\n{_markdown(Command(command))}"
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
        case Figures(table, _):
            return _markdown(table)
        case Table():
            return block.render("markdown").strip()
        case list():
            return "\n".join(f"- {markdown_text(point)}" for point in block)
    return markdown_text(block)


def _html(block: Block) -> str:
    match block:
        case Heading(text):
            return f"<h2>{_text(text)}</h2>"
        case Lead(asked, found):
            first, rest = _text(" ".join(found[:1])), _text(" ".join(found[1:]))
            answer = f"<p><strong>{first}</strong> {rest}</p>"
            return f'<div class="lead"><p class="asked">{_text(asked)}</p>{answer}</div>'
        case Points(each):
            items = (f"<li><b>{_text(name)}</b>: {_text(said)}</li>" for name, said in each)
            return f"<ul>{''.join(items)}</ul>"
        case Prose(_, html):
            return html
        case Data(_, text):
            packed = b64encode(gzip.compress(text.encode(), mtime=0)).decode()
            link = _link(block, f' data-gzip="{packed}"')
            return f'<p class="data">{link} SHA-256 beginning {block.digest}.</p>'
        case Recipe(label, words, command, downloads):
            return (
                f'<details class="recipe"><summary>{_text(label)}</summary><p>{_text(words)}</p>'
                f"{_html(Command(command))}<p>{' '.join(map(_link, downloads))}</p>"
                "</details>"
            )
        case GameCode(file):
            code = f"<pre><code>{escape(file.text)}</code></pre>"
            return f"<details><summary>Read {_text(file.name)}</summary>{code}</details>"
        case Command(line):
            # A flag is kept from breaking at its hyphens.
            kept = re.sub(r"(?<= )--[a-z-]+", r"<span>\g<0></span>", _text(line))
            return f'<pre class="command"><code>{kept}</code></pre>'
        case Footer(blocks):
            return "\n".join(["<footer>", *map(_html, blocks), "</footer>"])
        case Code(lines):
            return "<pre><code>{}</code></pre>".format("\n".join(map(_text, lines)))
        case Picture():
            return _picture(block)
        case Picker(asked, model):
            return (
                f'<section class="picker" data-model="{escape(json.dumps(model))}">'
                f"<h3>Pick a match-up</h3>{_html(asked) if asked else ''}"
                "<noscript>This needs JavaScript. The data has the same figures.</noscript>"
                "</section>"
            )
        case Figures(table, main):
            return _table(table, main)
        case Table():
            return _table(block, ())
        case list():
            return f"<ul>{''.join(f'<li>{_text(point)}</li>' for point in block)}</ul>"
    return f"<p>{_text(block)}</p>"


def _link(data: Data, more: str = "") -> str:
    """To the file beside the page, until the script points it at the copy within."""
    name = _text(data.name)
    return f'<a href="{name}" download="{name}"{more}>Download {name}</a>'


def _picture(picture: Picture) -> str:
    """As images, in which a browser runs nothing and loads nothing."""
    uris = {
        version: f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
        for version, svg in picture.svgs.items()
    }
    sources = "".join(
        f'<source media="{media}" srcset="{uris[version]}">' for version, media in VERSIONS.items()
    )
    image = f'<img alt="{_text(picture.alt)}" src="{uris["wide", "light"]}">'
    return f"<figure><picture>{sources}{image}</picture></figure>"


def _table(table: Table, mains: Sequence[str]) -> str:
    """The main figure comes first, after the words that name its row."""
    heads = list(map(str, table.shown))
    columns = [list(map(printable, column)) for _, column in table.shown.items()]
    kinds, order = list(map(_kind, columns)), list(range(len(heads)))
    if (main := next((heads.index(each) for each in mains if each in heads), None)) is not None:
        named = max((place for place in range(main) if kinds[place] != "figure"), default=0)
        order.insert(named + 1, order.pop(main))
        kinds[main] += " main"
    classes = [kind and f' class="{kind}"' for kind in kinds]

    def line(tag: str, cells: Sequence[str]) -> str:
        each = (f"<{tag}{classes[place]}>{_text(cells[place])}</{tag}>" for place in order)
        return f"<tr>{''.join(each)}</tr>"

    head, body = line("th", heads), "".join(line("td", row) for row in zip(*columns, strict=True))
    title = f'<p class="title">{_text(table.title)}</p>' if table.title else ""
    notes = "".join(f'<p class="note">{_text(note)}</p>' for note in table.notes)
    wide = ' class="wide"' if len(kinds) > MAX_WRAPPED else ""
    grid = f"<table{wide}><thead>{head}</thead><tbody>{body}</tbody></table>"
    return f'<figure>{title}<div class="scrolls" tabindex="0">{grid}</div>{notes}</figure>'


def _kind(column: Sequence[str]) -> str:
    if all(re.fullmatch(FIGURE, cell) for cell in column):
        return "figure"
    return "long" if max(map(len, column)) > LONG else ""


def _text(words: str) -> str:
    return escape(printable(words))
