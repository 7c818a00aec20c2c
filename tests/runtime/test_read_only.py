"""Real processes, on an install that nobody can write a cache in and that has never run."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import shootout as so

CELL = {"system": "dkon", "weapon": "9mm", "armour": "none"}
COMMAND = [sys.executable, "-m", "shootout", "compare", "--format=json"]
COMMAND += [f"--{name}={value}" for name, value in CELL.items()]

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="HOME does not move its cache")


@pytest.fixture
def run(tmp_path):
    """Runs some processes at once, and checks their answers. Gives the cached files, with dates."""
    site, caches = tmp_path / "site", shutil.ignore_patterns("__pycache__")
    shutil.copytree(Path(so.__file__).parent, site / "shootout", ignore=caches)
    # File modes do not bind root. A file where the cache's folder would go binds everyone.
    for package in list(site.rglob("__init__.py")):
        package.with_name("__pycache__").touch()
    installed = set(site.rglob("*"))
    expected = json.loads(so.compare(**CELL).render("json"))["rows"]

    def run(processes, home):
        env = {name: value for name, value in os.environ.items() if "CACHE" not in name}
        env["HOME"] = str(home)
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
        started = [subprocess.Popen(COMMAND, cwd=site, env=env, **pipes) for _ in range(processes)]
        said = [process.communicate() for process in started]
        assert [process.returncode for process in started] == [0] * processes, said
        assert [json.loads(out)["rows"] for out, _ in said] == [expected] * processes
        assert set(site.rglob("*")) == installed
        return {each: each.stat().st_mtime_ns for each in home.rglob("*") if each.is_file()}

    return run


def test_several_start_on_a_cold_cache_in_the_users_home_and_leave_it_sound(run, tmp_path):
    kept = run(3, tmp_path / "home")
    assert list((tmp_path / "home").rglob("*.nbc"))
    assert list((tmp_path / "home").rglob("rules/*"))
    assert run(1, tmp_path / "home") == kept


def test_it_runs_with_nowhere_to_keep_a_cache(run, tmp_path):
    (tmp_path / "home").touch()
    run(1, tmp_path / "home")
    assert not list(tmp_path.rglob("*.nbc"))
