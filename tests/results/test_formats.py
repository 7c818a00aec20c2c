"""A user's names stay text, whatever they would mean to a browser, a spreadsheet or a chart."""

import csv
import json
from io import StringIO
from xml.etree import ElementTree

import matplotlib
import pytest
from markdown_it import MarkdownIt

import shootout as so

NAMES = ["<script>", "a|b", "$5 special", r"$\nope$", "=1+1", "@x", '*a*, "b"', "&lt;", "[a](b)"]
ARMOUR = "<b>$1 or $2</b>"


@pytest.fixture(scope="module")
def result():
    stats = {"dkon": {"e_factor": 9}}
    weapons = [so.Weapon(name=name, stats=stats, extra={"maker": name}) for name in NAMES]
    armour = so.Armour(name=ARMOUR, stats={"dkon": {"projectile": 3}})
    return so.compare(weapon=weapons, armour=armour, system=["dkon", "asmrb"], trials=100)


def assert_shows_names_as_text(html):
    page = ElementTree.fromstring(f"<body>{html}</body>")
    rows = page.findall(".//tbody/tr")
    assert [row[0].text for row in rows[::2]] == NAMES
    assert [row[-1].text.partition(" for ")[2] for row in rows[1::2]] == NAMES  # not covered
    assert ARMOUR in page.find(".//p").text
    assert not {"script", "b", "em", "a"} & {element.tag for element in page.iter()}


def test_html(result):
    assert_shows_names_as_text(result.table().html())
    short = ElementTree.fromstring(result._repr_html_())
    assert [row[0].text for row in short.findall(".//tbody/tr")[::2]] == NAMES
    assert not {"script", "b"} & {element.tag for element in short.iter()}


def test_markdown(result):
    markdown = result.render("markdown")
    assert_shows_names_as_text(MarkdownIt().enable("table").render(markdown))
    assert markdown.count("$") == markdown.count(r"\$")  # or it may be read as mathematics


def test_table(result):
    lines = result.render("table").splitlines()
    first = next(n for n, line in enumerate(lines) if line.startswith("---")) + 1
    assert [line.split("  ")[0] for line in lines[first::2][: len(NAMES)]] == NAMES


def test_json(result):
    assert [row["weapon"] for row in json.loads(result.render("json"))["rows"][::2]] == NAMES


@pytest.mark.parametrize("column", ["weapon", "weapon.maker"])
def test_csv_holds_no_formula(result, column):
    rows = list(csv.DictReader(StringIO(result.render("csv"))))
    defused = {"=1+1": "'=1+1", "@x": "'@x"}
    assert [row[column] for row in rows[::2]] == [defused.get(name, name) for name in NAMES]


def test_csv_leaves_negative_numbers_alone():
    assert so.dice("d1-3").render("csv").splitlines()[1].startswith("-2,")


def test_the_chart(result):
    svg = StringIO()
    with matplotlib.rc_context({"svg.fonttype": "none"}):
        result.plot().savefig(svg, format="svg")
    texts = [each.text for each in ElementTree.fromstring(svg.getvalue()).findall(".//{*}text")]
    assert set(NAMES) <= set(texts)
    assert ARMOUR in " ".join(texts)
    assert texts.count("the game has no rule or stats for it") == len(NAMES)


def test_the_chart_leaves_matplotlibs_settings_alone(result, tmp_path):
    with matplotlib.rc_context():
        matplotlib.rcdefaults()
        before = matplotlib.rcParams.copy()
        so.plot(result.where(weapon="a|b"), tmp_path / "chart.svg")
        assert dict.items(matplotlib.rcParams) == dict.items(before)
