"""A study is one new file and an option is one new row, shown on a copy of the package."""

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
from shootout.cli import app
from shootout.options import OPTIONS

TOY, ROOT = Path(__file__).parent / "toy", Path(__file__).parents[2]
ROW = '    _row("wind", 0, "A crosswind.", 0, 10, **ROLL),\n'
PUBLIC = [getattr(module, name) for module in (so, so.sweep) for name in module.__all__]
FUNCTIONS = [each for each in PUBLIC if callable(each) and not isinstance(each, type)]


def test_a_new_study_and_a_new_option_work_in_every_analysis(tmp_path):
    package = shutil.copytree(Path(so.__file__).parent, tmp_path / "shootout")
    shutil.copy(TOY / "graze.py", package / "studies/specs")
    table = (package / "options.py").read_text("utf-8")
    (package / "options.py").write_text(
        table.replace("ATTACK = (\n", f"ATTACK = (\n{ROW}"), "utf-8"
    )
    paths = os.pathsep.join(map(str, [tmp_path, ROOT / "examples/d20"]))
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
    assert "sides" in duel and "exact" not in duel
    assert OPTIONS.keys() <= rank.keys()


def test_help_begins_with_the_common_options_and_leaves_out_what_cannot_be_used():
    duel, fight = (CliRunner().invoke(app, [name, "--help"]).stdout for name in ("duel", "fight"))
    assert duel.index("Common options:") < duel.index("--weapon") < duel.index("The attack:")
    assert [flag in duel for flag in ("--sides", "--exact", "--dodge")] == [True, False, False]
    assert [flag in fight for flag in ("--sides", "--exact", "--dodge")] == [False, True, True]
