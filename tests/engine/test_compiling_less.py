"""A small question compiles no rules, and a larger one compiles its systems side by side."""

import json
import os
import subprocess
import sys

import numpy as np
import pytest

import d20
import shootout as so
from shootout.engine import uncompiled
from shootout.engine.tracer import TooManyPaths
from shootout.systems.registry import SYSTEMS

ASK = """
import json, sys
import shootout as so

counts = so.{study}(weapon="9mm", armour="kevlar vest", progress=False, **{options}).counts
compiling = sys.modules.get("shootout.engine.kernels.compiling")
kernels = compiling._kernels.values() if compiling else ()
compiled = [each.__name__ for each in kernels if each.stats.cache_misses]
print(json.dumps([counts["count"].tolist(), compiled, "numba" in sys.modules]))
"""


def asked_afresh(folder, study, **options):
    """The kernels that a process with an empty cache compiled itself, and whether it has Numba."""
    command = [sys.executable, "-c", ASK.format(study=study, options=options)]
    said = subprocess.check_output(command, env=os.environ | {"NUMBA_CACHE_DIR": str(folder)})
    counts, compiled, has_numba = json.loads(said)
    here = getattr(so, study)(weapon="9mm", armour="kevlar vest", **options)
    assert counts == pytest.approx(here.counts["count"].tolist(), abs=1e-15, rel=0)
    return compiled, has_numba


def test_a_small_exact_question_does_not_load_the_compiler(tmp_path):
    assert asked_afresh(tmp_path, "compare", exact=True) == ([], False)


def test_a_small_simulated_one_compiles_no_systems_rules(tmp_path):
    compiled, _ = asked_afresh(tmp_path, "compare", trials=1000)
    assert sorted(compiled) == ["count_rows", "follow", "lay_out"]


def test_a_small_fight_compiles_no_chain_and_has_a_second_system_compiled_elsewhere(tmp_path):
    compiled, _ = asked_afresh(tmp_path, "fight", system=["dkon", "leadchrome"], threads=2)
    assert sorted(compiled) == ["count_rows", "run_block"]
    assert len(list(tmp_path.rglob("*run_block*.nbc"))) == 2


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("weapon", [".44 Magnum", "5.56mm", "sword", "bow"])
@pytest.mark.parametrize("scene", [{}, {"given_hit": True, "target": "bear"}, {"hit_chance": 0.3}])
def test_plain_python_traces_what_the_compiled_tracer_does(worker, job_for, system, weapon, scene):
    job = job_for(system, weapon=weapon, **scene)
    assert np.array_equal(uncompiled.solve(job), worker.solve(job))


def test_a_strangers_rules_are_always_compiled(job_for):
    with pytest.raises(TooManyPaths):
        uncompiled.traced(job_for(d20.SYSTEM))


def test_the_allowance_runs_out_for_good():
    allowance = uncompiled.Allowance(3)
    assert [allowance.take(jobs) for jobs in (2, 2, 1)] == [True, False, False]
