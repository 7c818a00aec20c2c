"""What all charts share, tried on the usual one."""

import json
from pathlib import Path
from xml.etree import ElementTree

import matplotlib as mpl
import matplotlib.style
import pytest
from matplotlib.figure import Figure
from PIL import Image

import shootout as so
from charts.kept import ODD_NAMES, kept
from charts.looking import faults, written
from shootout.charts import lettering


@pytest.fixture
def hits():
    return kept("three")


def headings(figure):
    return [each.get_text() for each in figure.texts if each.get_weight() == "bold"][1:]


def test_a_weapon_has_the_name_that_was_asked_for(hits):
    assert headings(hits.plot())[0] == "AK-47" and hits.frame["weapon"][0] == "7.62x39mm"


@pytest.mark.parametrize(
    ("sort", "firsts"),
    [("name", ".9A"), ("high", "A9."), ("low", ".9A"), (["9mm", "AK-47"], "9A."), (None, "A.9")],
)
def test_rows_are_in_the_authors_order(hits, sort, firsts):
    assert "".join(heading[0] for heading in headings(hits.plot(sort=sort))) == firsts


def test_the_author_has_the_words(hits):
    labels = {"dkon": "Heritage", "AK-47": "Old Faithful", ".22 Long Rifle": "Plinker"}
    words = written(hits.plot(title="Mine", subtitle="", caption="By me", labels=labels))
    assert words[0] == "Mine" and {"By me", "Heritage", "Old Faithful", "Plinker"} <= set(words)
    assert not any("KonstruKtioN" in each or "One hit" in each for each in words)


@pytest.mark.parametrize(("theme", "paper"), [("light", 255), ("dark", 22)])
def test_the_theme_holds_under_any_style(hits, tmp_path, theme, paper):
    hits.plot(tmp_path / "plain.png", theme=theme, width=400, dpi=50)
    with matplotlib.style.context("dark_background"):
        hits.plot(theme=theme, width=400, dpi=50).savefig(tmp_path / "styled.png")
    with Image.open(tmp_path / "plain.png") as plain, Image.open(tmp_path / "styled.png") as styled:
        assert plain.tobytes() == styled.tobytes()
        assert (plain.width, plain.getpixel((0, 0))[0]) == (200, paper)


def test_users_text_stays_text_and_their_style_is_left_alone(tmp_path):
    result, before, figure = kept("odd"), mpl.rcParams.copy(), Figure(figsize=(7, 9))
    assert result.plot(tmp_path / "chart.svg", figure=figure, title="</text><script>") is figure
    assert mpl.rcParams.copy() == before
    svg = ElementTree.parse(tmp_path / "chart.svg")
    assert {*ODD_NAMES, "</text><script>"} <= {text.text for text in svg.findall(".//{*}text")}
    assert not svg.findall(".//{*}script")
    assert json.loads(svg.find(".//{*}description").text) == result.provenance


def test_a_png_carries_its_provenance_and_names_its_house_rules(tmp_path):
    figure = kept("ruled").plot(dpi=50)
    figure.savefig(tmp_path / "chart.png")
    with Image.open(tmp_path / "chart.png") as image:
        assert json.loads(image.text["Description"]) == kept("ruled").provenance
    assert "house rules" in written(figure)[-1] and "mortality = no" in written(figure)[-1]


def test_letters_that_no_font_has_get_one_note(caplog, monkeypatch, recwarn, tmp_path):
    monkeypatch.setattr(lettering, "font_families", lambda: ["DejaVu Sans"])
    kept("odd").plot(tmp_path / "chart.png", dpi=50)
    assert sum("No font here has 村正" in each for each in caplog.messages) == 1
    assert not [each for each in recwarn if "Glyph" in str(each.message)]


@pytest.mark.parametrize(
    ("options", "message"),
    [({"width": 359}, "too small"), ({"theme": "drak"}, "dark"), ({"sort": "best"}, "high")],
)
def test_bad_looks(hits, options, message):
    with pytest.raises(so.InputError, match=message):
        hits.plot(**options)


def test_the_command_line_takes_them(shootout):
    line = "compare --system dkon --trials 50 --chart-kind heat_map --title Mine"
    looks = "--labels dkon=D --theme dark --sort name --caption Ours --dpi 90 --width 360"
    assert shootout(f"{line} {looks} --chart c.svg --chart-option measure=kill").code == 0
    words = {text.text for text in ElementTree.parse("c.svg").findall(".//{*}text")}
    assert {"Mine", "Ours", "D"} <= words
    assert "Chance to kill outright" in Path("c.svg").read_text("utf-8")
    assert shootout(line)[:2] == (2, "")
    for bad in ("--width 10", "--chart-kind heat_maps", "--chart-option x=1"):
        assert shootout(f"{line} --chart c.svg {bad}")[:2] == (2, "")


def test_planted_faults_are_seen(hits):
    figure = hits.plot()
    figure.text(0.98, 0.5, "off the edge of the page")
    figure.text(0.05, 1 - 20 / figure.bbox.height, "range_m")
    assert {fault.partition(":")[0] for fault in faults(figure)} == {
        "clipped",
        "overlapping",
        "one of our names",
    }


def test_a_chart_too_tall_for_its_dpi_is_drawn_coarser_and_says_so(
    hits, monkeypatch, caplog, tmp_path
):
    monkeypatch.setattr("shootout.charts.saving.MAX_PIXELS", 700)
    hits.plot(tmp_path / "chart.png")
    with Image.open(tmp_path / "chart.png") as image:
        assert image.width == 700 and "drawn at 100 dpi" in caplog.text
