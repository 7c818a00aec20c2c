"""Each claim of examples/body-armour/post.md, against its saved results."""

import gzip
import re
from base64 import b64decode
from pathlib import Path

import numpy as np
import pytest
from matplotlib.image import imread

import shootout as so
from shootout.report.parts import Prose
from shootout.report.post import read_file

FOLDER = Path(__file__).parents[2] / "examples" / "body-armour"
POST = " ".join((FOLDER / "post.md").read_text("utf-8").split())
GAMES = "ASMRB", "Lead & Chrome", "[d-KonstruKtioN]"
VEST = "NIJ IIIA"


def figures(file, column, weapon, armour, worn="armour"):
    """In the order of GAMES."""
    result = so.load(FOLDER / f"{file}.json").where(weapon=weapon, **{worn: armour})
    return result.frame.set_index("system").loc[["asmrb", "leadchrome", "dkon"], column].to_numpy()


def test_it_reproduces():
    assert so.reproduce(FOLDER / "post.md").differences == []


def test_the_committed_page_is_of_this_post_and_these_results():
    page, post = (FOLDER / "report.html").read_text("utf-8"), read_file(FOLDER / "post.md")
    assert all(part.html in page for part in post.parts if isinstance(part, Prose))
    kinds = [each.kind for each in post.exhibits]
    assert (kinds.count("figure"), kinds.count("table")) == (5, 2) and len(page) < 1e6
    carried = re.findall(r'download="([^"]+)" data-gzip="([^"]+)"', page)
    assert {name: gzip.decompress(b64decode(data)).decode() for name, data in carried} == {
        path.name: path.read_text("utf-8") for path in FOLDER.glob("*.json")
    }


def test_each_figures_command_draws_it_again(shootout):
    text = so.report(FOLDER / "post.md", "out").with_suffix(".md").read_text("utf-8")
    commands = re.findall(r"(?m)^    shootout (.* --chart (\S+).*)", text)
    assert len(commands) == 5
    for command, name in commands:
        assert shootout(command).code == 0
        assert np.array_equal(imread(name), imread(f"out/{name}"))


def test_one_hit():
    bare, vest = (figures("vest", "p_down", "9mm", each) for each in ("none", VEST))
    assert vest / bare == pytest.approx([0.5] * 3, abs=0.05) and "roughly halves" in POST
    for game, before, after in zip(GAMES, bare, vest, strict=True):
        assert f"from {before:.0%} to {after:.0%} in {game}" in POST
    bare, vest = (figures("vest", "p_down", "AK-47", each) for each in ("none", VEST))
    assert min(vest / bare) > 0.8 and vest[1] == pytest.approx(bare[1])
    assert f"drops you {vest[1]:.0%} of the time, vest or no vest" in POST


def test_deaths():
    bare, vest = (figures("vest", "p_fatal", "9mm", each) for each in ("none", VEST))
    assert max(vest[1:] / bare[1:]) < 0.35 and "about two thirds or more" in POST
    assert vest[0] == pytest.approx(bare[0], abs=5e-4) and f"they stay at {vest[0]:.0%}" in POST
    assert any("leaves the vitals bare" in each for each in so.load(FOLDER / "vest.json").caveats())
    bare, vest = (figures("vest", "p_fatal", "AK-47", each) for each in ("none", VEST))
    assert list(bare - vest > 5e-4) == [True, False, True]
    vest, both = (figures("helmet", "p_fatal", "9mm", each) for each in (VEST, f"{VEST} + helmet"))
    assert all(both < vest) and both[2] == 0


def test_grades():
    grades = "none", "NIJ I", "NIJ IIA", "NIJ II", VEST, "NIJ III"
    *soft, plates = (figures("grades", "p_down", "AK-47", each)[1] for each in grades)
    assert soft == pytest.approx([soft[0]] * 5) and plates / soft[0] == pytest.approx(0.5, abs=0.02)
    gains = sum(
        figures("grades", "p_down", gun, "NIJ III") - figures("grades", "p_down", gun, "NIJ IV")
        for gun in ("9mm", ".44 Magnum", "AK-47")
    )
    assert list(gains > 1e-9) == [True, False, False]


def test_shots():
    bare, vest, plates = (
        figures("shots", "mean_seconds_when_ended", "9mm", each)
        for each in ("none", VEST, "NIJ IV")
    )
    assert vest[0] > 1.05 * bare[0] and "buys you time only in ASMRB" in POST
    assert vest[1:] == pytest.approx(bare[1:]) and plates[1:] == pytest.approx(bare[1:])
    assert max(figures("shots", "median_seconds", "AK-47", "NIJ IV")) < 10
    assert "within ten seconds" in POST


def test_duels():
    pistols, rifles, plates = (
        figures("duels", "p_win", weapon, armour, "shooter_armour")
        for weapon, armour in (("9mm", VEST), ("AK-47", VEST), ("AK-47", "NIJ IV"))
    )
    assert pistols[:2] == pytest.approx([0.6, 0.7], abs=0.05)
    assert "seven duels in ten in Lead & Chrome, and six in ASMRB" in POST
    assert 0.5 < pistols[2] < 0.58 and "only a slight edge" in POST
    assert rifles == pytest.approx([0.5] * 3, abs=0.03) and "leaves the duel a coin toss" in POST
    assert max(plates) < 2 / 3 and "fewer than two in three" in POST
