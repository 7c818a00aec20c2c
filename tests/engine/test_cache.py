"""Compiled rules are reused until anything that they reach is edited, and never after."""

import os
import subprocess
import sys
from pathlib import Path
from types import ModuleType

import pytest

import d20
import shootout as so
from shootout.engine.kernels import compiling
from shootout.engine.linking import link

# The kernel is one line, since the real ones take seconds to compile. It is cached as they are.
RUN = """
from dataclasses import replace

import criticals
import d20
from shootout.combat.attack import ATTACK, Plan
from shootout.engine.job import Job, Terms
from shootout.engine.kernels.compiling import Ruled
from shootout.engine.packing import arrays
from shootout.systems import hooks


def suffer(cell, foe, wound):
    foe.lost += criticals.damage(1)


def kernel(cells, fighters, wounds):
    hooks.suffer(cells[0], fighters[0], wounds[0])


system = replace(d20.SYSTEM, hooks=(d20.hits, d20.wound, suffer))
job = Job(system, ATTACK, (d20.Cell(10, 6, 1),), (Terms((), (), 0, 1, 1, 1),), Plan())
held = arrays(job, 1)
Ruled(job, kernel, {})(held.cells, held.fighters[0], held.wounds)
print(held.fighters[0, 0]["lost"])
"""
CRITICALS = """
BONUS = (0, 0, 0)


def damage(face):
    return face + BONUS[face] + 0
"""


@pytest.fixture
def run(tmp_path):
    """Gives the hit points lost, and whether anything was compiled."""
    (tmp_path / "run.py").write_text(RUN)
    cache = tmp_path / "cache"
    paths = {"NUMBA_CACHE_DIR": str(cache), "PYTHONPATH": str(Path(d20.__file__).parent)}

    def run(criticals=CRITICALS):
        (tmp_path / "criticals.py").write_text(criticals)
        before = {file: file.stat().st_mtime_ns for file in cache.rglob("*.nbc")}
        # -B, since Python's own cache can miss an edit of the same length within a second.
        command = [sys.executable, "-B", tmp_path / "run.py"]
        done = subprocess.run(command, env=os.environ | paths, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        compiled = before != {file: file.stat().st_mtime_ns for file in cache.rglob("*.nbc")}
        assert ("Compiling" in done.stderr) == compiled
        return int(done.stdout), compiled

    return run


def test_an_edit_in_another_file_is_compiled_and_no_edit_is_not(run):
    assert run(CRITICALS) == (1, True)
    assert run(CRITICALS) == (1, False)
    assert run(CRITICALS.replace("+ 0", "+ 2")) == (3, True)
    assert run(CRITICALS.replace("(0, 0,", "(0, 9,")) == (10, True)


def test_a_damaged_cache_file_is_compiled_again(run, tmp_path):
    def flipped(held):
        return held[:999] + bytes([held[999] ^ 1]) + held[1000:]

    assert run() == (1, True)
    for files, damage in (
        ("*.nbi", lambda held: b""),
        ("*.nbc", flipped),
        ("*.nb?", lambda h: h[:40]),
    ):
        for file in (tmp_path / "cache").rglob(files):
            file.write_bytes(damage(file.read_bytes()))
        assert run() == (1, True)
    assert run() == (1, False)


def test_no_kernel_has_two_signatures():
    """Numba numbers a kernel's files without a lock, so processes could mix up two of them."""
    for exact in (True, False):
        so.compare(system="dkon", weapon="9mm", armour="none", trials=100, exact=exact)
        so.fight(system="dkon", weapon="9mm", armour="none", trials=10**6, exact=exact)
    assert max(len(kernel.signatures) for kernel in compiling._kernels.values()) == 1


def module(name, source, **members):
    made = ModuleType(name)
    vars(made).update(members)
    exec(source, vars(made))
    return made


# Each holds a rule, and EDIT where its two versions differ.
EDITS = {
    "constant": "def rule(): return EDIT",
    "default": "def rule(bonus=EDIT): return bonus",
    "callee's callee": "def c(): return EDIT\ndef b(): return c()\ndef rule(): return b()",
    "closure": "def make(n): return lambda: n\nrule = make(EDIT)",
    "nested table": "T = ((1, 2), (3, EDIT))\ndef rule(): return T[1][1]",
    "long array": "T = np.zeros(5000); T[2500] = EDIT\ndef rule(): return T[2500]",
    "enum": "E = enum.IntEnum('E', {'A': EDIT})\ndef rule(): return E.A",
    "order of fields": (
        "T = collections.namedtuple('T', ['a b', 'b a'][EDIT - 1])(5, 6)\ndef rule(): return T.a"
    ),
    "table of a module": "m = module('m', 'T = EDIT')\ndef rule(): return m.T",
    "table of a submodule": (
        "p = module('p', '', m=module('p.m', 'T = EDIT'))\ndef rule(): return p.m.T"
    ),
    "table of a module, in an inner function": (
        "m = module('m', 'T = EDIT')\ndef rule():\n def inner(): return m.T\n return inner()"
    ),
    "table of a module's function": (
        "m = module('m', 'T = EDIT; f = lambda: T')\ndef rule(): return m.f()"
    ),
    "table of a jitted callee": "T = EDIT\nf = numba.njit(lambda: T)\ndef rule(): return f()",
    "table of a module's jitted function": (
        "m = module('m', 'T = EDIT; f = numba.njit(lambda: T)', numba=numba)\n"
        "def rule(): return m.f()"
    ),
}


@pytest.mark.parametrize("place", EDITS)
def test_the_digest_changes_with_an_edit_and_only_then(place):
    def digest(value):
        source = "import collections, enum, numba, numpy as np\n" + EDITS[place]
        return link(module("rules", source.replace("EDIT", value), module=module).rule, {}).digest

    assert digest("1") == digest("1") != digest("2")
