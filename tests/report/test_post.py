import json
import re
from pathlib import Path

import numpy as np
import pytest
from matplotlib.image import imread

import shootout as so

POST = """\
# Vests & *helmets*

They [help][why]. <img src=x>

```shootout
figure: hits.json
title: It's "$5" well spent
labels: AK-47=Rifle
sort: high
```

```shootout
table: far/hits.json
measure: kill
```

[why]: notes.html
"""


def block(*lines):
    return "\n".join(["# Title", "", "```shootout", *lines, "```", ""])


@pytest.fixture
def hits(shootout):
    asked = {"system": "dkon", "weapon": ["9mm", "AK-47"], "armour": "none", "exact": True}
    so.compare(**asked, range_m=50).save("far/hits.json")
    (near := so.compare(**asked)).save("hits.json")
    Path("post.md").write_text(POST, "utf-8")
    return near


def test_a_post_has_its_prose_findings_data_and_a_picker(hits, shootout):
    assert shootout("report post.md --out out").code == 0
    page = Path("out/report.html").read_text("utf-8")
    assert "<h1>Vests &amp; helmets</h1>" in page and page.count("<h1>") == 1
    assert '<a href="notes.html">help</a>. &lt;img src=x&gt;' in page
    assert all(said in page for said in hits.table().opening)
    assert "Shootout is a" in page and 'class="picker"' in page
    assert Path("out/hits.json").read_bytes() == Path("hits.json").read_bytes()
    assert Path("out/hits-2.json").read_bytes() == Path("far/hits.json").read_bytes()


def test_the_commands_make_the_same_figure_and_table(hits, shootout):
    so.report("post.md", "out")
    text = Path("out/report.md").read_text("utf-8")
    figure, table = re.findall(r"(?m)^    shootout (compare .*)", text)
    assert shootout(figure).code == 0
    assert np.array_equal(imread("figure-1.png"), imread("out/figure-1.png"))
    rows = re.findall(r"(?m)^\|.*", shootout(f"{table} --format markdown").out)
    assert len(rows) == 4 and rows == re.findall(r"(?m)^\|.*", text)


def test_a_list_is_a_post(hits):
    items = ["Some *prose*.", hits, {"table": hits, "measure": "kill"}, {"picker": "far/hits.json"}]
    page = so.report(items, "out", title="Mine").read_text("utf-8")
    assert "<h1>Mine</h1>" in page and "<em>prose</em>" in page
    assert sorted(path.name for path in Path("out").glob("*.json")) == ["compare.json", "hits.json"]
    assert so.reproduce("out").rows == 4
    with pytest.raises(so.InputError, match="Item 2 of the post is a int"):
        so.report(["# Mine", 3], "other")


def test_reproduce_checks_every_result_and_names_the_one_that_differs(hits, shootout, undrawn):
    so.report("post.md", "out")
    places = "post.md", ".", "out", "out/report.md"
    assert [(bool(each), each.rows) for each in map(so.reproduce, places)] == [(True, 4)] * 4
    for path in map(Path, ("far/hits.json", "out/hits-2.json")):
        saved = json.loads(path.read_text("utf-8"))
        saved["rows"][0]["p_kill"] += 0.1
        path.write_text(json.dumps(saved), "utf-8")
    for place in places:
        ran = shootout(f"reproduce {place}")
        assert ran.code == 1 and re.search(r"figures: .*p_kill.*\(in hits(-2)?\.json\)", ran.out)


def test_a_folder_reproduces_what_was_last_written_to_it(hits, undrawn):
    for source, rows in ((hits, 2), ("post.md", 4), (hits, 2)):
        so.report(source, "out")
        assert so.reproduce("out").rows == so.reproduce("out/report.md").rows == rows


@pytest.mark.parametrize(
    ("text", "told"),
    [
        (block("figure: absent.json"), "line 4: Cannot read absent.json"),
        (block("table: post.md"), "line 4: post.md is not a whole Shootout result"),
        (block("figure: hits.json", "chart: outcome"), "line 5: .*Did you mean 'outcomes'"),
        (block("figure: hits.json", "titel: Mine"), "line 5: .*Did you mean 'title'"),
        (block("figure: hits.json", "sort: best"), "line 5: sort: "),
        (block("figure: hits.json", "theme: dark"), "line 5: .*Drop it"),
        (block("table: hits.json", "measure: kil"), "line 5: .*Did you mean 'kill'"),
        (block("picker: hits.json", "measure: kil"), "line 5: .*Did you mean 'kill'"),
        (block("table: hits.json", "chart: outcomes"), "line 5: Unknown setting of a table"),
        (block("figure: hits.json", "figure: hits.json"), "line 5: .*Keep one"),
        (block("figure: hits.json", "table: hits.json"), "line 3: name one result"),
        (block("hits.json"), "line 4: .*Write NAME: VALUE"),
        (block("figure: hits.json").replace("shootout", "shotout"), "line 3: open this block"),
        (block("figure: hits.json").replace("# Title", "Hello"), "line 1: .*no title"),
        (block("figure: hits.json") + "\nSee\n![it](other.png)", "line 8: .*loads nothing"),
        ("# Title\n\n> ```shootout\n> figure: hits.json\n> ```", "line 3: .*left margin"),
        ("# Title\n\nOnly words.", "names no result"),
    ],
)
def test_a_bad_post_is_told_its_line_and_nothing_is_written(hits, text, told):
    Path("post.md").write_text(text, "utf-8")
    with pytest.raises(so.InputError, match=f"^post.md,? {told}"):
        so.report("post.md", "out")
    assert not Path("out").exists()


@pytest.mark.parametrize(("name", "out"), [("report.md", "."), ("post.md", "far")])
def test_a_posts_own_files_are_never_overwritten(hits, name, out):
    Path(name).write_text(POST, "utf-8")
    before = {path: path.read_bytes() for path in Path().rglob("*.*")}
    with pytest.raises(so.InputError, match="is one of the inputs"):
        so.report(name, out)
    assert before == {path: path.read_bytes() for path in Path().rglob("*.*")}


def test_a_post_may_be_written_beside_its_source(hits):
    before = Path("hits.json").stat().st_mtime_ns
    so.report("post.md", ".")
    assert Path("hits.json").stat().st_mtime_ns == before
    assert Path("post.md").read_text("utf-8") == POST and so.reproduce(".")
