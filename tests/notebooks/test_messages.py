"""What someone in a notebook is told, and whether they can act on it."""

import re
from pathlib import Path

import pytest
from IPython.core.interactiveshell import InteractiveShell

import shootout as so
from shootout.studies.evaluate import Evaluator

EXAMPLES = Path(__file__).parents[2] / "examples"
FEW = {"system": "dkon", "trials": 100, "play": "plain"}
RULE = """
from shootout import compare
from shootout.game import define, roll

def attack(me, foe, weapon, at):
    foe.down = {} > 3
    return True

compare(system=define("chancy", globals()), exact=True)
"""


@pytest.fixture
def run_cell(capsys, monkeypatch, tmp_path):
    """Gives what the cell shows."""
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    shell = InteractiveShell(colors="nocolor")

    def run(code):
        shell.run_cell(code)
        return capsys.readouterr().out.strip()

    yield run
    shell.restore_sys_module_state()


@pytest.mark.parametrize(
    ("ask", "table"),
    [
        (lambda: so.duel(**FEW), "fighters"),
        (lambda: so.aftermath(weapon="9mm", armour="none", **FEW), "times"),
        (lambda: so.encounter(night=EXAMPLES / "night/night.toml", **FEW), "characters"),
        (
            lambda: so.rebalance(
                system=EXAMPLES / "games/tunnels.py",
                catalogue=EXAMPLES / "games/gear.csv",
                weapon=["Dirk", "Greataxe"],
                may_change=["bonus", "damage"],
                within=0.05,
                trials=1000,
                play="plain",
            ),
            "alternatives",
        ),
    ],
    ids=["duel", "aftermath", "encounter", "rebalance"],
)
def test_a_note_on_a_further_table_gives_the_call_that_shows_it(ask, table):
    result = ask()
    calls = re.findall(r'\.table\("\w+"\)', result.render().replace("\n ", ""))
    assert calls[0] == f'.table("{table}")'
    assert len(eval(f"result{calls[0]}").frame)


@pytest.mark.parametrize(
    "call", ["compare()", "duel()", "diff(weapon=['9mm', 'Uzi'])", "explore()"]
)
def test_an_interrupt_is_one_line(run_cell, monkeypatch, call):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(Evaluator, "plan", interrupt)
    assert run_cell(f"import shootout as so; so.{call}") == "Stopped."


@pytest.mark.parametrize(
    ("imports", "chance"),
    [
        ("", "random.randint(1, 6)"),
        ("", "randint(1, 6)"),
        ("import random", "random.randint(1, 6)"),
    ],
)
def test_a_rule_that_uses_random_is_told_to_roll(run_cell, imports, chance):
    assert "chance comes from roll" in run_cell(imports + RULE.format(chance))


def test_an_unknown_name_in_a_rule_is_not_answered_with_the_notebooks_own(run_cell):
    shown = run_cell(RULE.format("luck"))
    assert "luck" in shown and not re.search(r"\b(In|Out|exit)\b", shown)
