"""Each page's examples run, in order, in a folder of their own, and print what the page shows."""

import re

import pytest

from following import PAGES, ROOT, blocks, follow, pictures
from refresh import refresh
from shootout import registry

RUN = [page for page in PAGES if blocks(page) and page.name != "tutorial.md"]  # it has its own test
SMALL = """\
```sh
shootout dice 2d6
```

```text
```

```python
print(f"{1 / 6:.1%}")
```

```text
```
"""


def assert_up_to_date(page, folder):
    assert page.read_text("utf-8") == follow(page, folder), f"Run python docs/refresh.py {page}"
    assert [name for name in pictures(page) if not (folder / name).exists()] == []


@pytest.mark.end_to_end
@pytest.mark.parametrize("page", RUN, ids=lambda page: page.name)
def test_its_examples_print_what_it_shows(page, tmp_path):
    assert_up_to_date(page, tmp_path)


@pytest.mark.parametrize("example", [0, 1], ids=["shell", "python"])
def test_a_stale_figure_fails(tmp_path, monkeypatch, example):
    (page := tmp_path / "page.md").write_text(SMALL, "utf-8")
    refresh(page)
    monkeypatch.setenv("COLUMNS", "20")
    assert_up_to_date(page, tmp_path / "fresh")
    parts = page.read_text("utf-8").partition("```python")[::2]
    stale = [
        re.sub(r"\b16\.", "17.", each) if n == example else each for n, each in enumerate(parts)
    ]
    page.write_text("```python".join(stale), "utf-8")
    with pytest.raises(AssertionError, match=r"refresh\.py"):
        assert_up_to_date(page, tmp_path / "stale")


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
    prose = re.sub(r"`[^`\n]+`", "", page.read_text("utf-8"))
    links = re.findall(r"\]\(([\w/.-]*)#([^)]+)\)", prose)
    found = {(name, part): anchors(page.parent / (name or page.name)) for name, part in links}
    assert [link for link, parts in found.items() if link[1] not in parts] == []


def test_the_gallery_shows_every_chart():
    page = (ROOT / "docs/gallery.md").read_text("utf-8")
    answers = (registry.command(name).answer for name in registry.modules())
    for name in {name for answer in answers for name in answer.charts_by_name()}:
        assert f"](images/{name}.png)" in page and (ROOT / f"docs/images/{name}.png").is_file()
