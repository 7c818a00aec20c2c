"""The tables of a Markdown file. Each is a worksheet, called after the heading above it."""

import re
from collections.abc import Iterator
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from shootout.catalogue.sheets.worksheet import Book, Worksheet
from shootout.errors import InputError
from shootout.files import decoded
from shootout.notes import listed

SHAPE = "Write a header such as | Name | Kind |, then |---|---|, then the rows, with no empty line."
_BAR = re.compile(r"(?<!\\)\|")
_TIMES = re.compile(r"(?<=[\d)!%])\*[\w(]")
# Other tags stay as text: without its <sup>, a footnote's number would join the figure.
_STYLING = re.compile(r"<!--|</?(?:a|b|i|u|em|strong|code|span|small|mark)[\s>]", re.IGNORECASE)


def read(book: Book) -> None:
    text = decoded(book.data, book.file)
    lines = re.split(r"\r*\n|\r", text)
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    parser.inline.ruler.before("emphasis", "times", _times)
    tokens = parser.parse("\n".join(lines))
    heading, number, tabs = "", 0, set[str]()
    cells: list[Token] = []
    for before, token in pairwise([Token("", "", 0), *tokens]):
        number = token.map[0] + 1 if token.map else number
        if before.type == "heading_open":
            heading = _plain(token)
        elif before.type == "paragraph_open":
            _refuse_stray_rows(token.content, number, book.file)
        elif token.type == "table_open":
            tab = f"{heading} ({len(tabs) + 1})".strip() if heading in tabs else heading
            tabs.add(tab)
            book.sheets.append(Worksheet(book.file, tab, "line"))
        elif before.type in ("th_open", "td_open"):
            cells.append(token)
        elif token.type == "tr_close":
            _add(book, number, cells, lines[number - 1])
            cells = []
    if not book.sheets:
        raise InputError(f"{book.file} has no table outside code blocks. {SHAPE}")


def _times(state: StateInline, silent: bool) -> bool:
    """A star that multiplies, as in d6*2+d4*3, is text and starts no italics."""
    if not _TIMES.match(state.src, state.pos):
        return False
    state.pending += "" if silent else "*"
    state.pos += 1
    return True


def _refuse_stray_rows(paragraph: str, first: int, file: str) -> None:
    """Markdown takes a broken table for prose, and its entries would be lost."""
    for number, line in enumerate(paragraph.split("\n"), first):
        if line.lstrip().startswith("|") and line.count("|") > 1:
            raise InputError(f"{file}, line {number}: This row is in no table. {SHAPE}")


def _add(book: Book, number: int, cells: list[Token], line: str) -> None:
    """Markdown cuts or pads a row to its header's width, so the line itself is counted."""
    sheet = book.sheets[-1]
    typed = _BAR.split(line.lstrip("> \t").rstrip().removeprefix("|").removesuffix("|"))
    if sheet.rows and any(each.strip() for each in typed[len(cells) :]):
        raise InputError(
            f"{sheet.place(number)}: It has more cells than its header, so its columns may have "
            "shifted. Write a bar within a cell as \\|, or head the last column."
        )
    if 1 < len(typed) < len(cells):
        book.notes.append(
            f"{sheet.place(number)}: There are fewer cells than headers, so the last are taken "
            "as empty. Check that none is missing in the middle."
        )
    if struck := [repr(cell.content) for cell in cells if _has_struck_text(cell)]:
        book.notes.append(f"{sheet.place(number)}: Struck text is left out of {listed(struck)}.")
    book.add(sheet, number, [_plain(cell) for cell in cells])


def _has_struck_text(inline: Token) -> bool:
    return any(child.type == "s_open" for child in inline.children or ())


def _plain(inline: Token) -> str:
    return "".join(_pieces(inline)).strip()


def _pieces(inline: Token) -> Iterator[str]:
    """The text that a reader sees, less what is struck out."""
    struck = 0
    for child in inline.children or ():
        struck += child.nesting if child.tag == "s" else 0
        if struck or child.type == "image":
            continue
        if child.type != "html_inline":
            yield child.content
        elif re.match(r"<br\b", child.content, re.IGNORECASE):
            yield "\n"
        elif not _STYLING.match(child.content):
            yield child.content
