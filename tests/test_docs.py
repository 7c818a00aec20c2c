"""Each page's shell and Python examples run, in order, in a folder of their own."""

import re
import sys
from pathlib import Path

import pytest

sys.path.append(str(Path(__file__).parent.parent / "docs"))

from following import PAGES, ROOT, blocks, follow
from refresh import outputs, pictures, refresh

from shootout.charts.usual import CHARTS

SWEEP_TRIALS = 1000


RUN = [page for page in PAGES if blocks(page) and page.name != "tutorial.md"]  # it has its own test


@pytest.mark.parametrize("page", RUN, ids=lambda page: page.name)
def test_its_examples_run(page, tmp_path):
    follow(page, tmp_path, SWEEP_TRIALS)
    assert [name for name in pictures(page) if not (tmp_path / name).exists()] == []


@pytest.mark.parametrize(
    ("kind", "text", "told"),
    [
        ("sh", "shootout dice 3d6\nshootout compare --wepon 9mm", "No such option"),
        ("", "shootout dice \\\n  3q6", "3q6"),
        ("sh", "cat mine.toml", "No way to run"),
        ("python", "import shootout as so\nso.compair()", "compair"),
    ],
)
def test_a_broken_example_fails(tmp_path, kind, text, told):
    (page := tmp_path / "page.md").write_text(f"```{kind}\n{text}\n```\n", "utf-8")
    with pytest.raises((AssertionError, AttributeError), match=told):
        follow(page, tmp_path)


@pytest.mark.parametrize("page", [*filter(outputs, PAGES)], ids=lambda page: page.name)
def test_its_output_is_filled_in(page):
    """If not, run docs/refresh.py."""
    assert all(place.start < place.stop for place in outputs(page).values())


def test_refreshing_rewrites_output_and_pictures_and_nothing_else(tmp_path):
    drawn = (
        "```sh\nshootout compare --weapon 9mm --exact --chart a.png\n```\n\n![A](images/a.png)\n"
    )
    kept = f"```\n\n{drawn}\n```text\nmine\n```\n"
    page = tmp_path / "page.md"
    page.write_text(f"```sh\nshootout dice 2d6\n```\n\n```text\nstale\n{kept}", "utf-8")
    refresh(page)
    text = page.read_text("utf-8")
    assert "stale" not in text and text.count("2d6") > 1 and text.endswith(kept)
    assert (tmp_path / "images/a.png").read_bytes().startswith(b"\x89PNG")


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.+)", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_its_links_to_sections_lead_somewhere(page):
    links = re.findall(r"\]\(([\w/.-]*)#([^)]+)\)", page.read_text("utf-8"))
    found = {(name, part): anchors(page.parent / (name or page.name)) for name, part in links}
    assert [link for link, parts in found.items() if link[1] not in parts] == []


def test_the_gallery_shows_every_chart():
    page = (ROOT / "docs/gallery.md").read_text("utf-8")
    for name in {home.partition(".")[2] for homes in CHARTS.values() for home in homes}:
        assert f"](images/{name}.png)" in page and (ROOT / f"docs/images/{name}.png").is_file()
