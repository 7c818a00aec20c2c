"""The explorer's messages, as HTML."""

from collections.abc import Iterable
from html import escape

STYLE = """<style>
.shootout-text { line-height: 1.45; overflow-wrap: anywhere }
.shootout-text[role=alert] { border-left: 4px solid #D55E00; padding: 6px 10px; margin: 6px 0;
  background: #D55E0018; white-space: pre-wrap }
.shootout-text pre { margin: 0; padding: 8px 10px; background: #8881; line-height: 1.35;
  white-space: pre-wrap; user-select: all }
.shootout-call { margin: 12px 2px }
.shootout-table .widget-html-content { min-width: 0 }
.shootout-table .jp-RenderedHTMLCommon table { display: block; overflow-x: auto; margin-left: 0 }
.shootout-table .jp-RenderedHTMLCommon td { white-space: nowrap }
.shootout-table .jp-RenderedHTMLCommon :is(td, th) { text-align: left; padding: 3px 6px;
  font-size: 12px }
</style>"""


def text(lines: Iterable[str]) -> str:
    html = "<br>".join(escape(line) for line in lines if line)
    return block(html) if html else ""


def alert(words: str) -> str:
    return block(escape(words), role="alert")


def block(html: str, role: str = "note") -> str:
    # The last two classes keep Jupyter from reading a pair of dollar signs as mathematics.
    return f'<div role="{role}" class="shootout-text tex2jax_ignore mathjax_ignore">{html}</div>'
