"""`dice`, `audit` and `report` are each a public function and a package."""

import subprocess
import sys

import pytest

MODULE = """
import shootout.{name}.{module} as module
assert module is sys.modules["shootout.{name}.{module}"]
"""
FUNCTION = """
import shootout
from shootout import {name} as function
assert function is shootout.{name} and inspect.isfunction(function)
assert "{argument}" in inspect.signature(function).parameters
page = pydoc.render_doc(function, renderer=pydoc.plaintext)
assert "Documentation: function {name}" in page and function.__doc__.splitlines()[0] in page
assert pickle.loads(pickle.dumps(function)) is function
"""
AFTERWARDS = """
from shootout.{name} import {module}
assert {module} is module is shootout.{name}.{module} and shootout.{name} is function
assert len(shootout.dice("3d6").frame) == 16
"""


def run(code):
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@pytest.mark.end_to_end
@pytest.mark.parametrize(
    "order", [MODULE + FUNCTION, FUNCTION + MODULE], ids=["module first", "function first"]
)
@pytest.mark.parametrize(
    ("name", "module", "argument"),
    [
        ("dice", "rolls", "expression"),
        ("audit", "books", "system"),
        ("report", "reproducing", "out"),
    ],
)
def test_the_function_does_not_hide_the_package(order, name, module, argument):
    code = f"import inspect, pickle, pydoc, sys{order}{AFTERWARDS}"
    run(code.format(name=name, module=module, argument=argument))


def test_the_functions_load_only_when_used():
    run(
        "import sys, shootout\n"
        "assert 'numpy' not in sys.modules\n"
        "from shootout.dice import rolls\n"
        "assert 'pandas' not in sys.modules"
    )
