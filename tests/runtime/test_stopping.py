"""Ctrl-C stops any run. Each of these would otherwise go on for many minutes."""

import signal
import subprocess
import sys

import numpy as np
import pytest

from shootout.runtime import graph
from shootout.runtime.playing import Simulator

RUN = """
import signal, sys
from shootout.runtime import run
from shootout.studies.question import ask

signal.signal(signal.SIGINT, signal.default_int_handler)
asked = dict(system="asmrb", weapon="9mm", armour="none", play="plain", **{options})
(case,) = ask(asked, {study!r}).cases()
try:
    run.simulate([case.plan().job], 10**13, 1, 2, progress=lambda done: done and print(flush=True))
except KeyboardInterrupt:
    sys.exit(130)
"""
STOP = np.ones(1, np.int64)


@pytest.mark.skipif(sys.platform == "win32", reason="it has no signal for one process alone")
@pytest.mark.parametrize(("study", "options"), [("fight", {}), ("duel", {"sides": "20v20"})])
def test_a_process_ends(study, options):
    command = [sys.executable, "-c", RUN.format(study=study, options=options)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            assert process.stdout.readline()
            process.send_signal(signal.SIGINT)
            assert process.wait(30) == 130
        finally:
            process.kill()


def test_the_kernel_that_plays_trials_stops_at_once(job_for):
    assert not Simulator(job_for("dkon"), 1, STOP).counts(np.arange(1000)).counts.any()


def test_the_solver_stops_at_once_and_gives_no_part_of_an_answer(job_for):
    found = graph.Graph(job_for("dkon"), graph.QUICK, stop=STOP)
    with pytest.raises(graph.TooManyStates):
        next(found.endings())
    assert len(found.states) == 2
