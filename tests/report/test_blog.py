"""A post's Markdown is read as a blog would read it."""

import re
from pathlib import Path

import pytest

import shootout as so

TABLE = "\n\n```shootout\ntable: hits.json\n```\n\n"


@pytest.fixture
def publish(shootout):
    so.compare(system="dkon", armour="none", exact=True).save("hits.json")

    def publish(text):
        Path("post.md").write_bytes(text.encode())
        page = so.report("post.md", "out")
        return page.read_text("utf-8"), page.with_suffix(".md").read_text("utf-8")

    return publish


@pytest.mark.parametrize(
    "opening",
    [
        '---\ntitle: "Vests: a look"\nauthor: Me\ndate: 2025-03-01\nlayout: unsaid\n---',
        "---\r\nauthor: Me\r\ndate: 2025-03-01\r\ntags: [unsaid]\r\n---\r\n# Vests: a look",
        '+++\ntitle = "Vests: a look"\nauthor = "Me"\ndate = 2025-03-01\n+++\n# Vests: a look',
    ],
)
def test_front_matter_gives_the_title_author_and_date(publish, opening):
    page, text = publish(opening + TABLE)
    assert re.findall("<h1.*", page) == ["<h1>Vests: a look</h1>"]
    assert "Me, 2025-03-01" in page and "Me, 2025-03-01" in text
    assert "unsaid" not in page + text


@pytest.mark.parametrize(
    "comment",
    [
        "<!-- unsaid -->",
        "Some <!-- unsaid --> words.",
        "- A point <!-- unsaid,\n  over two lines -->",
        "<!--\nA paragraph.\n\n```shootout\nfigure: unsaid.json\n```\n-->",
    ],
)
def test_a_comment_is_not_published(publish, comment):
    page, text = publish(f"<!-- unsaid -->\n# Title\n\n{comment}{TABLE}Last words.")
    assert "unsaid" not in page + text and "<p>Last words.</p>" in page


def test_code_keeps_a_comment_and_prose_loses_it(publish):
    page, _ = publish("# Title\n\n`<!-- a -->` <!-- b -->\n\n```\n<!-- c -->\n```" + TABLE)
    assert re.findall(r"&lt;!-- (\w) --", page) == ["a", "c"]


def test_links_within_the_post_have_their_targets(publish):
    links = "[One](#the-verdict), [two](#the-verdict-1), [three](#own) and a note.[^n]"
    headings = "## The *verdict*!\n\n## The verdict\n\n## Last {#own}\n\n[^n]: The note."
    page, _ = publish(f"# Title\n\n{links}{TABLE}{headings}")
    targets = re.findall('href="#([^"]+)"', page)
    assert len(targets) == 5 and all(page.count(f'id="{each}"') == 1 for each in targets)
    assert '<h2 id="own">Last</h2>' in page


def test_a_link_to_no_heading_is_named(publish, caplog):
    publish(f"# Title\n\n[Jump](#verdit){TABLE}## Verdict")
    assert re.search("line 3: .*Did you mean 'verdict'", caplog.text)


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("---\ntitle: Vests: a look\n---", "line 1: the settings .* cannot be read"),
        ("# Title\n\n<!-- unsaid", "line 3: this comment never ends"),
        ("---\ntitle: A\n---\n<!--\n\n-->\n\n![it](other.png)", "line 8: .*loads nothing"),
    ],
)
def test_a_mistake_is_told_its_line(publish, text, told):
    with pytest.raises(so.InputError, match=told):
        publish(text + TABLE)
