"""A command is right if running it gives the same figures."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

import shootout as so
from shootout.report.shell import NoCommand, command, line

ONE = {"system": "dkon", "weapon": "9mm", "armour": "NIJ II"}
FEW = ONE | {"trials": 200}
PLAIN = FEW | {"play": "plain"}
QUESTIONS = [
    ("compare", FEW | {"weapon": ["AK-47", ".44 Magnum"], "armour": "NIJ II + helmet", "seed": 7}),
    ("compare", FEW | {"range_m": [10, 12.5], "location": ["any", "head"], "stats": "formula"}),
    ("compare", ONE | {"exact": True, "given_hit": True, "out_after_s": 15}),
    ("compare", FEW | {"set": {"9mm.dkon.e_factor": 14}, "rule": {"dkon.head_shock": False}}),
    ("compare", FEW | {"target": "rolled", "characters": 30, "trials": 300}),
    ("fight", PLAIN | {"until": "dead", "max_attacks": 20}),
    ("duel", PLAIN | {"ally": ["2 x average", "elite, AK-47"], "foe": "elite, , none"}),
    ("duel", PLAIN | {"sides": "2v1", "shooter_armour": ["none", "NIJ IV"], "morale": True}),
    ("duel", FEW | {"stance": "snap", "burst": 1, "ban": "foe.retreat=yes", "training": 0}),
    ("aftermath", FEW | {"care": "none", "times_s": [0, 60]}),
    ("aftermath", FEW | {"after": "attack"}),
    ("diff", FEW | {"weapon": ["9mm", "AK-47"], "measure": "kill"}),
    ("diff", FEW | {"set": {"9mm.dkon.e_factor": 14}}),
    ("diff", FEW | {"rule": {"dkon.head_shock": False}}),
    ("solve", ONE | {"vary": "weapon.dkon.e_factor", "goal": "down>0.3", "between": (5, 20)}),
    ("rank", ONE | {"weapon": "kind:smg"}),
    ("rank", ONE | {"weapon": "kind:smg", "shooter": "average"}),
    ("rank", ONE | {"weapon": "kind:smg", "stance": "snap"}),
    ("disagree", ONE | {"system": ["dkon", "leadchrome"], "weapon": ["9mm", "AK-47", ".22"]}),
    ("sensitivity", FEW | {"vary": "rules", "only": "dkon.head_shock"}),
    ("sensitivity", FEW | {"study": "compare", "of": "weapon", "span": 1}),
    ("audit", {"system": "dkon", "everything": True}),
]


def run(shootout, saved):
    ran = shootout(command(saved, "--format", "json").removeprefix("shootout "))
    assert ran.code == 0, ran.err
    return json.loads(ran.out)


@pytest.mark.parametrize(("study", "options"), QUESTIONS)
def test_the_command_gives_the_same_figures(shootout, study, options):
    getattr(so, study)(**options).save("saved.json")
    saved = so.load("saved.json")
    again, before = run(shootout, saved), json.loads(saved.render("json"))
    assert again["rows"] == before["rows"] and again.get("shown") == before.get("shown")
    assert again["provenance"].get("called") == before["provenance"].get("called")


def test_defaults_are_left_out():
    result = so.compare(weapon="AK-47", armour="none", range_m=10, given_hit=True, exact=True)
    assert command(result) == "shootout compare --weapon AK-47 --armour none --given-hit --exact"


def test_a_narrowed_result_asks_only_for_its_own_part(shootout):
    whole = so.compare(**FEW | {"weapon": ["9mm", "AK-47"], "range_m": [5, 50]})
    part = whole.where(weapon="AK-47", range_m=50)
    assert run(shootout, part)["rows"] == json.loads(part.render("json"))["rows"]


@pytest.mark.parametrize("name", ["Zip gun", "9mm Parabellum"])
def test_the_authors_own_entry_has_no_command_even_under_a_shipped_name(name):
    weapon = so.Weapon(name=name, stats={"dkon": {"e_factor": 30}})
    with pytest.raises(NoCommand, match="own weapons"):
        command(so.compare(**FEW | {"weapon": weapon}))


def test_the_authors_own_rules_have_no_command(tmp_path):
    (rules := tmp_path / "mine.toml").write_text(so.template("dkon"), "utf-8")
    with pytest.raises(NoCommand, match="own rules"):
        command(so.compare(**FEW | {"system": str(rules)}))


def test_a_result_of_another_release_has_no_command():
    with pytest.raises(NoCommand, match="another release"):
        command(so.load(Path(__file__).parent / "saved-by-0.1.0" / "closing.json"))


@pytest.mark.skipif(sys.platform == "win32", reason="It needs a POSIX shell.")
def test_a_shell_reads_each_word_as_it_was_meant():
    words = ["a b", "$HOME", "`echo x`", 'it\'s "so"', "a\\b", "down<0.2", "*", "~", "#", ""]
    done = subprocess.run(["sh", "-c", line("printf", "%s\\n", *words)], capture_output=True)
    assert done.stdout.decode().splitlines() == words
