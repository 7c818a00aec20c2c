"""What all charts share, tried on the usual one."""

import json
from xml.etree import ElementTree

import matplotlib.style
import pytest
from PIL import Image

import shootout as so
from charts.looking import faults, said
from shootout.charts import lettering

ASKED = {"weapon": ["AK-47", ".22", "9mm"], "armour": "none", "given_hit": True, "exact": True}


@pytest.fixture(scope="module")
def hits():
    return so.compare(**ASKED)


def headings(figure):
    return [each.get_text() for each in figure.texts if each.get_weight() == "bold"][1:]


def test_the_bars_are_the_results_own_figures(hits):
    (axes,) = hits.plot().axes
    killed = next(bars for bars in axes.containers if bars.get_label() == "dead")
    assert [bar.get_width() for bar in killed] == pytest.approx(list(100 * hits.frame["p_kill"]))


def test_a_weapon_has_the_name_that_was_asked_for(hits, tmp_path):
    hits.save(tmp_path / "hits.json")
    assert headings(so.load(tmp_path / "hits.json").plot())[0] == "AK-47"
    assert hits.frame["weapon"][0] == "7.62x39mm"


@pytest.mark.parametrize(
    ("sort", "firsts"),
    [("name", ".9A"), ("high", "A9."), ("low", ".9A"), (["9mm", "AK-47"], "9A."), (None, "A.9")],
)
def test_rows_are_in_the_authors_order(hits, sort, firsts):
    assert "".join(heading[0] for heading in headings(hits.plot(sort=sort))) == firsts


def test_the_author_has_the_words(hits):
    labels = {"dkon": "Heritage", "AK-47": "Old Faithful", ".22 Long Rifle": "Plinker"}
    words = said(hits.plot(title="Mine", subtitle="", caption="By me", labels=labels))
    assert words[0] == "Mine" and {"By me", "Heritage", "Old Faithful", "Plinker"} <= set(words)
    assert not any("KonstruKtioN" in each or "One hit" in each for each in words)


def test_suptitle_replaces_the_title(hits):
    figure = hits.plot(width=360)
    figure.suptitle(title := "A title of my own, which is long enough to take three lines or more")
    assert said(figure)[0] == title and not list(faults(figure))
    assert not any("chance to drop" in each for each in said(figure))


@pytest.mark.parametrize(("theme", "paper"), [("light", 255), ("dark", 22)])
def test_the_theme_holds_under_any_style(hits, tmp_path, theme, paper):
    hits.plot(tmp_path / "plain.png", theme=theme, width=400, dpi=50)
    with matplotlib.style.context("dark_background"):
        hits.plot(theme=theme, width=400, dpi=50).savefig(tmp_path / "styled.png")
    with Image.open(tmp_path / "plain.png") as plain, Image.open(tmp_path / "styled.png") as styled:
        assert plain.tobytes() == styled.tobytes()
        assert (plain.width, plain.getpixel((0, 0))[0]) == (200, paper)


def test_an_svg_has_text_and_users_text_stays_text(tmp_path):
    names = "<script>alert(1)</script>", r"$\frac$ & co"
    guns = [so.Weapon(name=name, dkon={"e_factor": 9}) for name in names]
    result = so.compare(**ASKED | {"weapon": guns}, system="dkon")
    result.plot(tmp_path / "chart.svg", title="</text><script>")
    svg = ElementTree.parse(tmp_path / "chart.svg")
    assert {*names, "</text><script>"} <= {text.text for text in svg.findall(".//{*}text")}
    assert not svg.findall(".//{*}script")
    assert json.loads(svg.find(".//{*}description").text) == result.provenance


def test_letters_that_no_font_has_get_one_note(caplog, monkeypatch, recwarn, tmp_path):
    monkeypatch.setattr(lettering, "font_families", lambda: ["DejaVu Sans"])
    gun = so.Weapon(name="村正", dkon={"e_factor": 9})
    so.compare(**ASKED | {"weapon": gun}, system="dkon").plot(tmp_path / "chart.png")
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
    line = "compare --weapon 9mm --exact --chart c.svg --title Mine --labels dkon=D --theme dark"
    assert shootout(f"{line} --width 360 --sort name --caption Ours --dpi 90").code == 0
    words = {text.text for text in ElementTree.parse("c.svg").findall(".//{*}text")}
    assert {"Mine", "Ours", "D"} <= words
    assert shootout(f"{line} --width 10")[:2] == shootout("compare --title Mine")[:2] == (2, "")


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
    monkeypatch.setattr("shootout.charts.saving.MOST_PIXELS", 700)
    hits.plot(tmp_path / "chart.png")
    with Image.open(tmp_path / "chart.png") as image:
        assert image.width == 700 and "drawn at 100 dpi" in caplog.text
