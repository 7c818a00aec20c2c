"""The check passes sound systems, and names each kind of mistake."""

import json
import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

import d20
import shootout as so
from shootout import kit

STRAY = kit.Roll("luck", "d6")


def with_hook(hook, name):
    hook.__name__ = name
    others = [each for each in d20.SYSTEM.hooks if each.__name__ != name]
    return replace(d20.SYSTEM, hooks=(*others, hook))


def with_cell(*values):
    return replace(d20.SYSTEM, translate=lambda m, rules: kit.Translation(d20.Cell(*values)))


def misspells(cell, foe, wound):
    foe.lots = wound.damage


def halves(cell, foe, wound):
    foe.lost += wound.damage / 2


def bleeds(cell, foe, wound):
    foe.bleeding = True


def remembers(cell, me, foe, dice):
    return len({"a": 1, 2: "b"})


ENDLESS = replace(
    d20.SYSTEM,
    hooks=(*with_hook(bleeds, "suffer").hooks, with_hook(lambda c, m, d: None, "bleed").hooks[-1]),
)
MISTAKES = {
    "hooks lacks suffer": replace(d20.SYSTEM, hooks=(d20.hits, d20.wound)),
    "Did you mean 'bleed'": with_hook(lambda cell, me, dice: None, "bleeds"),
    "hits must take (cell, me, foe, dice)": with_hook(lambda cell, dice: 1, "hits"),
    "specs needs 'armour'": replace(d20.SYSTEM, specs={"weapon": {}, "fighter": {}}),
    "Add any bonus in the rule": replace(d20.SYSTEM, rolls=(kit.Roll("attack", "d20+2"),)),
    "no die for": replace(d20.SYSTEM, fill_weapon=lambda sheet, rules: None),
    "Cell.hit_points is declared int, but translate gave 6.5": with_cell(10, 6.5, 1),
    "the luck roll is not among": with_hook(lambda c, m, f, dice: kit.roll(dice, STRAY), "hits"),
    "hits gave None": with_hook(lambda cell, me, foe, dice: None, "hits"),
    "in <lambda>: IndexError": with_hook(lambda c, m, f, d: (1, 2)[c.armour_class], "hits"),
    "suffer sets lots, which Condition does not declare": with_hook(misspells, "suffer"),
    "but it is declared int": with_hook(halves, "suffer"),
    "bleed never ends": ENDLESS,
    "cannot be compiled": with_hook(remembers, "hits"),
}


def test_the_example_conforms_and_fits_a_page():
    found = so.check(d20.SYSTEM)
    assert found and len(found.passed) == 4
    assert len(Path(d20.__file__).read_text().splitlines()) < 100


def test_a_shipped_system_conforms():
    assert so.check("dkon", weapon=["9mm", "sword"])


@pytest.mark.parametrize("told", MISTAKES)
def test_a_mistake_is_named(told):
    found = so.check(MISTAKES[told], weapon="9mm")
    assert not found and told in repr(found)


@pytest.mark.parametrize("study", [so.compare, so.fight])
def test_kernels_do_not_read_past_a_table(study):
    short = with_hook(lambda c, m, f, dice: kit.look_up(dice, d20.ATTACK, (0, 1)), "hits")
    with pytest.raises(IndexError, match="an entry at every total"):
        study(system=short, weapon="9mm", armour="none", trials=100)


def test_a_faulty_declaration_is_refused_by_any_study():
    with pytest.raises(so.InputError, match="System 'd20': hooks lacks suffer"):
        so.compare(system=MISTAKES["hooks lacks suffer"])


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
