"""The check passes sound systems, and names each kind of mistake."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import d20
import shootout as so

SOURCE = Path(d20.__file__).read_text("utf-8").partition("SYSTEM =")[0]
MISTAKES = {
    "no die for": ("sheet.house(die=8)", "pass"),
    "Shot.armour_class is 10.5": ("= rules.base_class", "= 0.5 + rules.base_class"),
    "is None here": ("return 0 if", "return None if at.rounds else 0 if"),
    "no entry": ("margin = roll(ATTACK)", "margin = (1, 2)[at.armour_class]"),
    "Did you mean 'lost'": ("foe.lost +=", "foe.lots +="),
    "State holds whole numbers": ("foe.lost +=", "foe.lost += 0.5 *"),
    "never ends": ("def wound(", "def bleed(me):\n    pass\ndef wound("),
}


def test_the_example_conforms_and_fits_a_page():
    found = so.check(d20.SYSTEM)
    assert found and len(found.passed) == 3
    assert len(Path(d20.__file__).read_text().splitlines()) < 100


def test_a_shipped_system_conforms():
    assert so.check("dkon", weapon=["9mm", "sword"])


@pytest.mark.parametrize("told", MISTAKES)
def test_a_mistake_is_named(tmp_path, told):
    bleeds = SOURCE.replace("foe.harmed =", "foe.harmed = foe.bleeding =")
    (tmp_path / "mine.py").write_text(bleeds.replace(*MISTAKES[told]))
    found = so.check(tmp_path / "mine.py", weapon="9mm")
    assert not found and told in repr(found)


def test_the_example_installs_and_is_then_known_by_name(tmp_path):
    site, saved, sweep = tmp_path / "site", tmp_path / "saved.json", tmp_path / "sweep.toml"
    install = "install", "--quiet", "--no-index", "--no-build-isolation", "--target", site
    subprocess.run([sys.executable, "-m", "pip", *install, Path(d20.__file__).parent], check=True)
    paths = os.pathsep.join([str(site), os.environ.get("PYTHONPATH", "")])

    def shootout(*words):
        command = [sys.executable, "-m", "shootout", *words]
        done = subprocess.run(command, env=os.environ | {"PYTHONPATH": paths}, capture_output=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    (tmp_path / "bell.toml").write_text('parent = "d20"\n[dice]\nattack = "3d6"')
    asked = "--system", "d20", "--system", tmp_path / "bell.toml", "--weapon", "9mm", "--exact"
    chart = "--chart", tmp_path / "d20.png"
    saved.write_bytes(shootout("compare", *asked, *chart, "--armour", "none", "--format", "json"))
    assert [row["p_hit"] for row in json.loads(saved.read_bytes())["rows"]] == pytest.approx(
        [11 / 20, 135 / 216]
    )
    assert (tmp_path / "d20.png").stat().st_size > 10_000
    (tmp_path / "bell.toml").unlink()
    assert b"Reproduced" in shootout("reproduce", saved)
    sweep.write_text(
        'study = "duel"\ntrials = 50\n[axes]\nsystem = "d20"\n"weapon.d20.die" = [4, 6]'
    )
    assert b"2 of 2" in shootout("sweep", "run", sweep, "--out", tmp_path / "out")
