"""Run the manual's commands again, and rewrite the output and the pictures that it shows.

Usage: python docs/refresh.py [PAGE]...
"""

import sys
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from following import PAGES, follow, pictures, shows_results


def smaller(png: bytes) -> bytes:
    """256 colours are enough for a chart, at a third of the size."""
    image, out = Image.open(BytesIO(png)).convert("RGB"), BytesIO()
    image.quantize(method=Image.Quantize.MAXCOVERAGE).save(out, format="png", optimize=True)
    return out.getvalue()


def refresh(page: Path) -> None:
    with TemporaryDirectory() as folder:
        text = follow(page, Path(folder))
        for name in pictures(page):
            (page.parent / "images").mkdir(exist_ok=True)
            (page.parent / "images" / name).write_bytes(smaller(Path(folder, name).read_bytes()))
    page.write_text(text, "utf-8", newline="\n")


if __name__ == "__main__":
    named = [Path(name).resolve() for name in sys.argv[1:]]
    for page in named or filter(shows_results, PAGES):
        print(page.name)
        refresh(page)
