"""Compiled rules are reused until anything that they reach is edited, and never after."""

import os
import subprocess
import sys

import pytest

import shootout as so
from shootout.runtime.kernels import courses, lanes, states, trials

RUN = """
import sys
import shootout as so

result = so.fight(system=sys.argv[1], trials=10, play="plain", progress=False)
print(result.frame["median_attacks"].item())
"""
GAME = """
BONUS = (0, 0, 0)


class State:
    lost: int


def damage(face, more=0):
    return face + BONUS[face] + more + 0


def attack(me, foe, weapon, at):
    foe.lost += damage(1)
    foe.down = foe.lost >= 12
    return True
"""


@pytest.fixture
def run(tmp_path):
    """Gives the attacks that a fight takes, and whether anything was compiled."""
    cache, file = tmp_path / "cache", tmp_path / "game.py"

    def kept():
        return {each: each.stat().st_mtime_ns for each in cache.rglob("*") if each.is_file()}

    def run(game=GAME):
        file.write_text(game)
        before, env = kept(), os.environ | {"NUMBA_CACHE_DIR": str(cache)}
        attacks = subprocess.check_output([sys.executable, "-c", RUN, file], env=env)
        return float(attacks), kept() != before

    return run


def test_an_edit_to_a_rule_a_table_or_a_default_is_compiled_and_a_comment_is_not(run):
    assert run(GAME) == (12, True)
    assert run(GAME + "# Twelve hit points.\n") == (12, False)
    assert run(GAME.replace("+ 0", "+ 1")) == (6, True)
    assert run(GAME.replace("(0, 0,", "(0, 2,")) == (4, True)
    assert run(GAME.replace("more=0", "more=3")) == (3, True)


def test_a_damaged_cache_file_is_compiled_again(run, tmp_path):
    def flipped(held):
        return held[:99] + bytes([held[99] ^ 1]) + held[100:]

    assert run() == (12, True)
    damages = ("*.nbi", lambda held: b""), ("*.nbc", flipped), ("rules/*", flipped)
    for pattern, damage in (*damages, ("rules/*", lambda held: held[:40])):
        for file in (tmp_path / "cache").rglob(pattern):
            file.write_bytes(damage(file.read_bytes()))
        assert run() == (12, True)
    assert run() == (12, False)


def test_no_kernel_has_two_signatures():
    """Numba numbers a kernel's files without a lock, so processes could mix up two of them."""
    for exact in (True, False):
        so.compare(system="dkon", weapon="9mm", armour="none", trials=4 * 10**6, exact=exact)
        so.fight(
            system="dkon", weapon="9mm", armour="none", play="plain", trials=4 * 10**6, exact=exact
        )
    kernels = trials.play_trials, states.spread, courses.lay_out, lanes.tabulate, lanes.walk
    assert [len(kernel.signatures) for kernel in (*kernels, lanes.rows_at)] == [1] * 6


def test_a_kernel_is_kept_under_the_numbers_that_it_takes_from_other_files(monkeypatch):
    def key():
        return trials.play_trials._cache._index_key((), trials.play_trials.targetctx.codegen())

    before = key()
    monkeypatch.setattr(trials, "ROW_WORD", trials.ROW_WORD + 1)
    assert key() != before
