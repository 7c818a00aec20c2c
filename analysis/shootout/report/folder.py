"""A write-up's folder: writing it, and finding its results again."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from shootout.errors import InputError
from shootout.files import Output, expanded, read_text, writing
from shootout.report.pages import as_html, as_markdown
from shootout.report.parts import Data, Footer, Part, Picture
from shootout.report.post import FENCE, is_markdown, read_file
from shootout.report.saved import DATA, Source, located

PAGE, TEXT = "report.html", "report.md"
LISTING = "<!-- Results: {} -->\n"  # ends a post's report.md


def write(
    folder: Path,
    title: str,
    blocks: Sequence[Part],
    sources: Sequence[Path] | None = None,
    overwrite: bool = False,
) -> Path:
    """`sources` are the files that a post was made from, none of which may change."""
    folder = expanded(folder)
    footers = (block for each in blocks if isinstance(each, Footer) for block in each.blocks)
    data = [each for each in (*blocks, *footers) if isinstance(each, Data)]
    text = as_markdown(title, blocks)
    if sources is not None:
        text += "\n" + LISTING.format(json.dumps([each.name for each in data]))
    files = {each.name: each.text.encode() for each in data}
    files |= {each.name: each.png for each in blocks if isinstance(each, Picture)}
    files |= {TEXT: text.encode(), PAGE: as_html(title, blocks).encode()}
    outputs = {
        _output(folder, name, overwrite, sources or ()): content
        for name, content in files.items()
        if not _holds(folder / name, content)
    }
    with writing(*outputs):
        for output, content in outputs.items():
            output.write(content)
    return folder / PAGE


def _output(folder: Path, name: str, overwrite: bool, sources: Sequence[Path]) -> Output:
    """A report's text gives the digest of its data, and links to each of its other files."""
    mark = "SHA-256 beginning" if name in (PAGE, TEXT) else re.escape(f"]({name})")
    marked = folder / (PAGE if name == PAGE else TEXT)
    return Output(folder / name, "part of a report", overwrite, mark.encode(), marked, (*sources,))


def _holds(path: Path, content: bytes) -> bool:
    """Such as a post's result, when the post is written to its own folder."""
    with suppress(OSError, InputError):
        return path.read_bytes() == content or read_text(path).encode() == content
    return False


def results_of_post(source: Source) -> list[Path] | None:
    """For a post's Markdown, the folder that holds it, or the folder that it was written to."""
    if not isinstance(source, str | Path):
        return None
    path = Path(source)
    if path.is_dir():
        if (path / "manifest.json").exists():
            return None
        if (path / TEXT).is_file() and (listed := _listed(path / TEXT)):
            return listed
        if located(path) != path:
            return None
        return _named(sorted(filter(_is_post, path.iterdir()))) or None
    if not is_markdown(path):
        return None
    if found := _listed(path):
        return found
    if path.name == TEXT and path.with_name(DATA).is_file() and not _is_post(path):
        return [path.with_name(DATA)]
    if found := _named([path]):
        return found
    raise InputError(f"{path} names no result. Give a post, or a result that was saved as .json.")


def _is_post(path: Path) -> bool:
    opening = rf"(?mi)^ {{0,3}}[`~]{{3,}} *{FENCE}\s*$"
    return is_markdown(path) and path.is_file() and bool(re.search(opening, read_text(path)))


def _listed(text: Path) -> list[Path]:
    listing = re.search(r"<!-- Results: (.*) -->\s*\Z", read_text(text))
    return [
        text.with_name(n) for n in re.findall(r'"([\w.-]+\.json)"', listing[1] if listing else "")
    ]


def _named(posts: Sequence[Path]) -> list[Path]:
    exhibits = [each for post in posts for each in read_file(post).exhibits]
    for each in exhibits:
        if not Path(str(each.source)).exists():
            raise InputError(f"{each.place}: there is no {each.source}. Check the path.")
    return list(dict.fromkeys(Path(str(each.source)) for each in exhibits))
