"""Run the manual's commands again, and rewrite the output and the pictures that it shows.

Usage: python docs/refresh.py [PAGE]...

A `text` block straight after a shell block, with no words between, holds what that block prints.
A picture `images/NAME` is the file NAME that one of the same page's examples writes.
"""

import os
import re
import sys
from io import BytesIO
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

from following import PAGES, blocks, follow, is_shell
from PIL import Image

COLUMNS = 100  # about what a rendered page shows without scrolling


def outputs(page: Path) -> dict[int, slice]:
    """The lines that hold each output, by the line on which its commands' block starts."""
    lines = page.read_text("utf-8").splitlines()
    return {
        run.map[0]: slice(shown.map[0] + 1, shown.map[1] - 1)
        for run, shown in pairwise(blocks(page))
        if is_shell(run) and shown.info == "text" and not any(lines[run.map[1] : shown.map[0]])
    }


def pictures(page: Path) -> list[str]:
    examples = "".join(block.content for block in blocks(page))
    linked = re.findall(r"\]\(images/([^)]+)\)", page.read_text("utf-8"))
    return [name for name in linked if name in examples]


def smaller(png: bytes) -> bytes:
    """256 colours are enough for a chart, at a third of the size."""
    image, out = Image.open(BytesIO(png)).convert("RGB"), BytesIO()
    image.quantize(method=Image.Quantize.MAXCOVERAGE).save(out, format="png", optimize=True)
    return out.getvalue()


def refresh(page: Path) -> None:
    with TemporaryDirectory() as folder:
        printed = follow(page, Path(folder))
        for name in pictures(page):
            (page.parent / "images").mkdir(exist_ok=True)
            (page.parent / "images" / name).write_bytes(smaller(Path(folder, name).read_bytes()))
    lines = page.read_text("utf-8").splitlines()
    for start, place in reversed(outputs(page).items()):
        lines[place] = printed[start].splitlines()
    page.write_text("\n".join(lines) + "\n", "utf-8", newline="\n")


if __name__ == "__main__":
    os.environ["COLUMNS"] = str(COLUMNS)
    named = [Path(name).resolve() for name in sys.argv[1:]]
    for page in named or [page for page in PAGES if outputs(page) or pictures(page)]:
        print(page.name)
        refresh(page)
