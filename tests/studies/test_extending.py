"""A study or an analysis is one new module and one line, and an option is one new row."""

import inspect
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

import shootout as so
from shootout import registry
from shootout.cli import app
from shootout.options import OPTIONS

TOY, ROOT = Path(__file__).parent / "toy", Path(__file__).parents[2]
ROW = '    option("wind", 0, "A crosswind.", 0, 10, **ROLL),\n'
PUBLIC = [getattr(module, name) for module in (so, so.sweep) for name in module.__all__]
FUNCTIONS = [each for each in PUBLIC if callable(each) and not isinstance(each, type)]


ASKED = {"system": "dkon", "weapon": ["9mm", ".44 Magnum"], "armour": "none", "exact": True}
FLAGS = ["--system", "dkon", "--weapon", "9mm", "--weapon", ".44", "--armour", "none", "--exact"]


@pytest.fixture
def registered(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(TOY)
    monkeypatch.setitem(registry.STUDIES, "graze", "graze")
    monkeypatch.setitem(registry.ANALYSES, "spread", "spread")


@pytest.mark.parametrize(
    ("name", "own", "about", "summary", "chart"),
    [
        ("graze", ("paces", 30), "only grazes", "the target shrugs off", "dots"),
        ("spread", ("wide", 0.9), "How far apart", "The spread is narrow, at 14 points.", "bars"),
    ],
)
def test_one_module_and_one_line_give_all_the_rest(registered, name, own, about, summary, chart):
    option, value = own
    answer = getattr(so, name)(**ASKED, **{option: value})
    assert summary in " ".join(repr(answer).split())
    assert answer.brief().opening != getattr(so, name)(**ASKED).brief().opening

    run = CliRunner().invoke
    assert about in run(app, ["--help"]).stdout
    assert f"--{option}" in run(app, [name, "--help"]).stdout
    outputs = "--out", "saved.json", "--chart", "chart.png"
    ran = run(app, [name, *FLAGS, f"--{option}", str(value), *outputs])
    assert summary in " ".join(ran.stdout.split()), ran.exception
    assert Path("chart.png").read_bytes().startswith(b"\x89PNG")

    assert type(so.load("saved.json")) is type(answer) and so.reproduce("saved.json")
    so.report("saved.json", "page")
    page = Path("page/report.md").read_text("utf-8")
    assert summary in page and f"{chart}.png" in page and f"--{option} {value}" in page

    shown = so.explore(**ASKED)
    shown.pickers["study"].value = name
    assert shown.message.value == "" and type(shown.result) is type(answer)
    assert f"so.{name}(" in shown.call and f'chart="{chart}"' in shown.call


def test_a_new_analysis_takes_a_new_study_and_its_own_option(registered):
    asked = ASKED | {"paces": 30}
    found = so.spread(study="graze", **asked)
    assert list(found.frame["p"]) == pytest.approx(list(so.graze(**asked).frame["p_graze"]))


@pytest.mark.end_to_end
def test_a_new_study_and_a_new_option_work_in_every_analysis(tmp_path):
    package = shutil.copytree(Path(so.__file__).parent, tmp_path / "shootout")
    table = (package / "options.py").read_text("utf-8")
    (package / "options.py").write_text(
        table.replace("ATTACK = (\n", f"ATTACK = (\n{ROW}"), "utf-8"
    )
    paths = os.pathsep.join(map(str, [tmp_path, TOY, ROOT / "examples/d20"]))
    command = [sys.executable, TOY / "asking.py", tmp_path / "store"]
    ran = subprocess.run(
        command, env=os.environ | {"PYTHONPATH": paths}, capture_output=True, text=True
    )
    assert ran.stdout.endswith("All asked.\n"), ran.stderr


@pytest.mark.parametrize("function", FUNCTIONS, ids=lambda each: each.__name__)
def test_every_public_function_explains_its_arguments_and_has_an_example(function):
    parameters = inspect.signature(function).parameters.values()
    named = {each.name for each in parameters if each.kind is not each.VAR_KEYWORD} - {"armor"}
    arguments, _, example = inspect.getdoc(function).partition("Args:")[2].partition("Example:")
    assert named <= set(re.findall(r"^    (\w+): \S", arguments, re.MULTILINE))
    assert re.search(rf">>> .*{function.__name__.split('.')[-1]}\(", example)


def test_a_signature_has_the_options_that_the_function_can_use():
    compare, duel, rank = (inspect.signature(f).parameters for f in (so.compare, so.duel, so.rank))
    assert compare["range_m"].default == 10 and "sides" not in compare
    assert "sides" in duel and "dodge" not in duel
    assert OPTIONS.keys() <= rank.keys()


def test_help_begins_with_the_common_options_and_leaves_out_what_cannot_be_used():
    duel, fight = (CliRunner().invoke(app, [name, "--help"]).stdout for name in ("duel", "fight"))
    assert duel.index("Common options:") < duel.index("--weapon") < duel.index("The attack:")
    assert [flag in duel for flag in ("--sides", "--exact", "--dodge")] == [True, True, False]
    assert [flag in fight for flag in ("--sides", "--exact", "--dodge")] == [False, True, True]
