import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

import shootout as so


@pytest.fixture
def tiny():
    """Makes a sweep of four [d] cells, as a dictionary. Axes and keys are added or replaced."""

    def tiny(axes=None, **keys):
        usual = {
            "system": "dkon",
            "weapon": ["9mm Parabellum", ".44 Magnum"],
            "armour": ["none", "kevlar vest"],
        }
        usual |= {"play": "plain"} if keys.get("study", "compare") != "compare" else {}
        goal = {} if "precision" in keys else {"trials": 2000}
        return {"seed": 7, **goal, **keys, "axes": usual | (axes or {})}

    return tiny


@pytest.fixture(scope="session")
def counts():
    """Gives every bin of a result, by the named keys of its cell: by default all of them."""

    def counts(result, keys=None):
        cells = result.cells[sorted(keys or result.keys)].astype(str).fillna("")
        names = list(cells.itertuples(index=False, name=None))
        assert len(set(names)) == len(names)
        bins = result.counts[["cell", "measure", "value", "count"]].itertuples(index=False)
        found = {(names[cell], measure, value): count for cell, measure, value, count in bins}
        assert found
        return found | dict(zip(names, result.cells["trials"], strict=True))

    return counts


@pytest.fixture(scope="session")
def write():
    def write(path, sweep):
        top = [f"{key} = {json.dumps(value)}" for key, value in sweep.items() if key != "axes"]
        axes = [f'"{key}" = {json.dumps(value)}' for key, value in sweep["axes"].items()]
        path.write_text("\n".join([*top, "[axes]", *axes]))
        return path

    return write


@pytest.fixture
def start():
    """Starts `python -m ...`, and kills it at the end of the test."""
    started = []

    def start(*words, **options):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        command = [sys.executable, "-m", *map(str, words)]
        started.append(subprocess.Popen(command, **pipes | options))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.communicate()


@pytest.fixture(scope="session")
def until():
    def until(condition, *alive):
        deadline = time.monotonic() + 180
        while not condition():
            for process in alive:
                assert process.poll() is None, process.communicate()
            assert time.monotonic() < deadline
            time.sleep(0.005)

    return until


@pytest.fixture
def edited(tmp_path):
    """Edits a copy of Shootout, and gives the environment in which a process runs that copy."""
    copy = shutil.copytree(Path(so.__file__).parent, tmp_path / "edited/shootout")

    def edited(file, old, new):
        text = (copy / file).read_text("utf-8")
        assert old in text
        (copy / file).write_text(text.replace(old, new), "utf-8")
        return os.environ | {"PYTHONPATH": str(copy.parent)}

    return edited
