import re
from hashlib import sha256
from html.parser import HTMLParser
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

import shootout as so
from shootout.report import saved, small_print
from shootout.results.words import Words
from shootout.results.words.terms import term

NAMES = "<script>", "a|b", "$5 special", "=1+1", '"><b>*x*'


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.images, self.texts = [], [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.images += [dict(attributes)] * (tag == "img")

    def handle_data(self, data):
        self.texts.append(data)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    *weapons, armour = NAMES
    result = so.compare(
        weapon=[so.Weapon(name=name, stats={"dkon": {"e_factor": 9}}) for name in weapons],
        armour=so.Armour(name=armour, covers=["torso"], rated_against=".44 Magnum"),
        system="dkon",
        trials=200,
    )
    return so.report(result, tmp_path_factory.mktemp("report")).parent


@pytest.fixture(params=["report.html", "report.md"])
def page(folder, request):
    text = (folder / request.param).read_text("utf-8")
    return Page(MarkdownIt().enable("table").render(text) if ".md" in request.param else text)


def test_names_stay_plain_text(page):
    assert set(NAMES) <= set(page.texts)
    assert not {*page.tags} & {"b", "em"}
    assert page.tags.count("script") == page.tags.count("html")  # the page's own
    assert len(page.images) >= 2 and all(NAMES[-1] in image["alt"] for image in page.images)


def test_it_opens_with_what_was_asked_and_found_and_says_what_shootout_is(page, folder):
    text, words = "".join(page.texts), Words(so.load(folder / "result.json"))
    assert text.index(words.asked()) < text.index(words.found()[0]) < text.index("Charts")
    assert "Shootout is a Python program" in text and term("down").words in text
    assert "the author's own weapons" in text and "shootout compare" not in text


def test_it_gives_the_method_house_rules_credits_and_citation(page, folder):
    digest = sha256((folder / "result.json").read_bytes()).hexdigest()[:16]
    for words in (
        "200 trials a cell, seed 1",
        "[d-KonstruKtioN]: attack roll",
        "Heritage rules",
        digest,
    ):
        assert words in "".join(page.texts)


def test_the_page_stands_alone_and_the_markdown_has_its_files(folder):
    sources = [image["src"] for image in Page((folder / "report.html").read_text("utf-8")).images]
    assert {source[:26] for source in sources} == {"data:image/svg+xml;base64,"}
    linked = re.findall(r"\]\((\w+\.png)\)", (folder / "report.md").read_text("utf-8"))
    assert sorted(linked) == sorted(path.name for path in folder.glob("*.png"))
    assert so.reproduce(folder / "result.json")


def test_a_sweep_too_large_to_show_says_what_is_left_out(shootout, monkeypatch):
    monkeypatch.setattr(small_print, "MAX_ROWS", 5)
    speeds = {"from": 100, "to": 500, "count": 301}
    axes = {"system": "dkon", "weapon": "9mm", "armour": "none", "weapon.velocity_mps": speeds}
    so.sweep.run({"trials": 10, "axes": axes}, "sweep", progress=False)
    assert shootout("report sweep --out out").code == 0
    text = Path("out/report.md").read_text("utf-8")
    assert "'outcomes' is left out" in text and "first 5 rows" in text
    assert len(so.load("out/result.json").cells) == 301


def test_a_huge_sweep_is_refused_unread_and_a_part_of_it_is_reported(
    shootout, monkeypatch, undrawn
):
    axes = {"system": "dkon", "weapon": "9mm", "armour": "none", "range_m": [5, 10, 20]}
    for trials in (10, 20):  # a top-up adds rows, but no cells
        so.sweep.run({"trials": trials, "axes": axes}, "sweep", progress=False)
    loaded = so.sweep.load("sweep")
    monkeypatch.setattr(saved, "MAX_CELLS", 2)
    monkeypatch.delattr(so.sweep, "load")
    for source in ("sweep", loaded):
        with pytest.raises(so.InputError, match=r"^3 cells .* limit of 2\..*--where"):
            so.report(source, "out")
    assert not Path("out").exists()
    assert shootout("sweep export sweep --where range_m=5 --out part.json").code == 0
    assert shootout("report part.json --out out").code == 0


def test_a_findings_answer_comes_before_its_details(tmp_path, undrawn):
    so.report(ranking := so.rank(weapon="kind:smg", system="leadchrome"), tmp_path)
    page = (tmp_path / "report.md").read_text("utf-8")
    parts = "| dominated by |", ranking.titles["cliffs"], "## Method"
    places = [page.rindex(part) for part in parts]
    assert places == sorted(places)


def test_a_file_in_the_folders_place_is_named_and_kept(tmp_path, undrawn):
    result = so.compare(system="dkon", weapon="9mm", armour="none", trials=10)
    result.save(path := tmp_path / "result.json")
    with pytest.raises(so.InputError, match="where a folder is needed"):
        so.report(path, path)
    assert so.reproduce(path)
