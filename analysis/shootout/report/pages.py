"""One write-up, as Markdown and as a page that needs no other file. All text is escaped here."""

from base64 import b64encode
from collections.abc import Sequence
from html import escape
from pathlib import Path
from typing import NamedTuple

from shootout.results.tables import Table, markdown_text, printable

STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; color: #222; background: #fff;
       max-width: 56rem; margin: 2rem auto; padding: 0 1rem; }
h2 { margin-top: 2rem; border-bottom: 1px solid #ccc; }
img { display: block; width: 700px; max-width: 100%; margin: 1.5rem 0; }
div { overflow-x: auto; }
table { border-collapse: collapse; font-size: 0.8rem; font-variant-numeric: tabular-nums; }
th, td { padding: 0.2rem 0.5rem; text-align: left; vertical-align: top; }
th { border-bottom: 1px solid #888; }
tbody tr:nth-child(even) { background: #f4f4f4; }
"""


class Picture(NamedTuple):
    path: Path  # a PNG beside the write-up
    alt: str


Block = str | list[str] | Table | Picture  # a list is of bullet points
Sections = dict[str, Sequence[Block]]


def as_markdown(title: str, sections: Sections) -> str:
    parts = [f"# {markdown_text(title)}"]
    for heading, blocks in sections.items():
        parts += [f"## {markdown_text(heading)}", *map(_markdown, blocks)]
    return "\n\n".join(parts) + "\n"


def as_html(title: str, sections: Sections) -> str:
    parts = [
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{_text(title)}</title>\n<style>{STYLE}</style>\n</head>\n<body>",
        f"<h1>{_text(title)}</h1>",
    ]
    for heading, blocks in sections.items():
        parts += [f"<h2>{_text(heading)}</h2>", *map(_html, blocks)]
    return "\n".join([*parts, "</body>\n</html>\n"])


def _markdown(block: Block) -> str:
    if isinstance(block, Picture):
        return f"![{markdown_text(block.alt)}]({block.path.name})"
    if isinstance(block, Table):
        return block.render("markdown").strip()
    if isinstance(block, list):
        return "\n".join(f"- {markdown_text(point)}" for point in block)
    return markdown_text(block)


def _html(block: Block) -> str:
    if isinstance(block, Picture):
        data = b64encode(block.path.read_bytes()).decode()
        return f'<img alt="{_text(block.alt)}" src="data:image/png;base64,{data}">'
    if isinstance(block, Table):
        return block.html()
    if isinstance(block, list):
        return f"<ul>{''.join(f'<li>{_text(point)}</li>' for point in block)}</ul>"
    return f"<p>{_text(block)}</p>"


def _text(words: str) -> str:
    return escape(printable(words))
