"""Real processes, stopped in every way: finished work is kept, and the counts come out the same."""

import json
import linecache
import random
import shutil
import signal
import socket
import subprocess
import time
from dataclasses import replace
from pathlib import Path

import pytest

import shootout as so
from shootout.errors import InputError
from shootout.systems import registry

resource = pytest.importorskip("resource")

AXES = {
    "system": "dkon",
    "weapon": ["9mm Parabellum", ".44 Magnum", "7.62x39mm"],
    "armour": ["none", "kevlar vest"],
    "range_m": [5, 40],
}
TRIALS = 20_000_000
GAME = Path(__file__).parents[2] / "examples/games/delve.py"
EARLIER = Path(__file__).parents[1] / "compatibility/0.2.0-duels"
LOOPBACK = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"


def parts(out):
    return {path: path.stat().st_mtime_ns for path in out.glob("parts/part-*.parquet")}


@pytest.fixture(scope="module")
def file(tmp_path_factory, write):
    path = tmp_path_factory.mktemp("sweep") / "sweep.toml"
    return write(path, {"seed": 7, "trials": TRIALS, "axes": AXES})


@pytest.fixture(scope="module")
def uninterrupted(file, counts):
    so.sweep.run(file, file.parent / "out", progress=False)
    return counts(so.sweep.load(file.parent / "out"))


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def launch(start, file, out):
    def launch(*words, file=file, **options):
        usual = "--out", out, "--threads", 1, "--part-seconds", 0.01
        return start("shootout", "sweep", "run", file, *usual, *words, **options)

    return launch


@pytest.fixture
def resumes(file, out, counts, uninterrupted):
    """Checks that a stopped sweep keeps its parts, runs just the rest, and ends as it should."""

    def resumes():
        status, kept = so.sweep.status(out), parts(out)
        assert status.state == "stopped" and status.trials > 0 and not status.damaged
        ahead = so.sweep.run(file, out, progress=False)
        assert ahead.trials_to_run == 12 * TRIALS - status.trials
        assert kept.items() < parts(out).items()
        assert not list(out.rglob("*.draft"))
        assert so.sweep.status(out).state == "finished"
        assert counts(so.sweep.load(out)) == uninterrupted

    return resumes


def test_sigkill_at_random_moments(launch, until, out, resumes):
    moments = random.Random(1)
    for more in (1, 2, 3):
        before, runner = parts(out), launch()
        least = len(before) + more
        until(lambda least=least: len(parts(out)) >= least, runner)
        time.sleep(moments.uniform(0, 0.04))
        runner.kill()
        assert runner.wait() == -signal.SIGKILL
        assert before.items() < parts(out).items()
    (out / "parts/.part-0.parquet.1.draft").write_bytes(b"PAR1")  # as if killed in mid-write
    resumes()


def test_ctrl_c(launch, until, out, resumes):
    runner = launch(preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    until(lambda: parts(out), runner)
    runner.send_signal(signal.SIGINT)
    _, told = runner.communicate(timeout=20)
    assert runner.returncode == 130
    assert "12 cells" in told and "Stopped" in told and "Traceback" not in told
    resumes()


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs prlimit")
def test_a_failed_write(launch, until, out, resumes):
    runner = launch()
    until(lambda: parts(out), runner)
    resource.prlimit(runner.pid, resource.RLIMIT_FSIZE, (1000, 1000))
    _, told = runner.communicate(timeout=60)
    assert runner.returncode == 2
    assert "Cannot write" in told and "Make room" in told and "Traceback" not in told
    assert not list(out.rglob("*.draft"))
    resumes()


def test_a_running_sweep_can_be_read_but_not_joined(launch, until, file, out, resumes):
    runner = launch()
    until(lambda: parts(out), runner)
    assert 0 < so.sweep.load(out).cells["trials"].sum() < 12 * TRIALS
    runner.send_signal(signal.SIGSTOP)  # so that it cannot finish meanwhile
    assert so.sweep.status(out).state == "running"
    with pytest.raises(InputError, match="Another sweep is running"):
        so.sweep.run(file, out)
    runner.kill()
    runner.wait()
    resumes()


@pytest.mark.parametrize("damage", ["truncated", "emptied", "overwritten"])
def test_a_damaged_part_is_left_out_and_run_again(tiny, counts, out, caplog, damage):
    so.sweep.run(tiny(), out, progress=False)
    first = parts(out)
    so.sweep.run(tiny(trials=3000), out, progress=False)
    whole, kept = counts(so.sweep.load(out)), parts(out).keys() - first
    for path in first:
        data = path.read_bytes()
        changed = data[:100] + bytes(1000) + data[1100:]
        path.write_bytes({"truncated": data[:-99], "emptied": b"", "overwritten": changed}[damage])
    assert list(so.sweep.load(out).cells["trials"]) == [1000] * 4
    assert "damaged and left out" in caplog.text
    status = so.sweep.status(out)
    assert status.state == "stopped" and len(status.damaged) == len(first)
    assert so.sweep.run(tiny(trials=3000), out, progress=False).trials_to_run == 4 * 2000
    assert counts(so.sweep.load(out)) == whole
    assert kept < parts(out).keys() and len(list(out.glob("damaged/*"))) == len(first)


def test_an_address_with_no_scheduler_is_told_its_mend(tiny, out, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr("shootout.sweep.runners.CONNECT_S", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(InputError, match="Start one with `dask scheduler`"):
            so.sweep.run(tiny(), out, scheduler=f"tcp://127.0.0.1:{deaf.getsockname()[1]}")
    assert not out.exists()


def test_dask(start, launch, until, write, tiny, counts, uninterrupted, file, out, tmp_path):
    """One cluster serves all of it, since starting one is slow."""
    distributed = pytest.importorskip("distributed")
    (elsewhere := tmp_path / "elsewhere").mkdir()
    apart = {"cwd": elsewhere, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    note = tmp_path / "scheduler.json"
    scheduler = start("dask", "scheduler", *LOOPBACK, "--port=0", "--scheduler-file", note, **apart)
    until(lambda: note.exists() and note.read_text().strip().endswith("}"), scheduler)
    address = json.loads(note.read_text())["address"]
    own = "--nthreads=1", "--no-nanny", "--local-directory", elsewhere
    workers = [
        start("dask", "worker", address, *LOOPBACK, *own, "--name", f"w{n}", **apart)
        for n in range(2)
    ]
    with distributed.Client(address, set_as_default=False) as client:
        client.wait_for_workers(2, timeout=120)

        # A user's catalogue and rules, at paths that mean nothing to workers, and a precision.
        guns = '[[weapon]]\nname = "Zip gun"\nkind = "handgun"\ndkon = { e_factor = 9 }'
        (tmp_path / "guns.toml").write_text(guns)
        (tmp_path / "house.toml").write_text('parent = "dkon"\n[dice]\n"wound shock" = "d12"')
        axes = {"weapon": "mine", "dkon.neck": "all", "shooter.dkon.job_number": [3, 6]}
        axes["system"] = ["dkon", "house.toml"]
        write(tmp_path / "mine.toml", tiny(axes, catalogue="guns.toml", precision=0.01))
        with pytest.MonkeyPatch.context() as patch:
            patch.chdir(tmp_path)
            so.sweep.run("mine.toml", "far", scheduler=address, progress=False)
            so.sweep.run("mine.toml", "near", progress=False)
            assert counts(so.sweep.load("far")) == counts(so.sweep.load("near"))

            # A notebook's cells are in no file, and in no module that a worker could import.
            cell = GAME.read_text("utf-8")
            patch.setitem(linecache.cache, "<cell>", (0, None, cell.splitlines(True), "<cell>"))
            exec(compile(cell, "<cell>", "exec"), notebook := {"__name__": "__main__"})
            for name, system in {"file": GAME, "cell": so.game.define("cell", notebook)}.items():
                game = {"trials": 100, "axes": {"system": system, "dark": [False, True]}}
                so.sweep.run(game, f"far {name}", scheduler=address, progress=False)
                so.sweep.run(game, f"near {name}", progress=False)
                assert counts(so.sweep.load(f"far {name}")) == counts(so.sweep.load(f"near {name}"))

            duels = {"system": "leadchrome", "weapon": "Uzi", "play": "good", "ban": "burst=3"}
            for name, where in {"far duels": address, "near duels": None}.items():
                for trials in (100, 300):
                    learned = tiny(duels, study="duel", trials=trials, training=200)
                    so.sweep.run(learned, name, scheduler=where, progress=False)
            far, near = so.sweep.load("far duels"), so.sweep.load("near duels")
            assert counts(far) == counts(near) and far.cells.equals(near.cells)
            assert {*far.cells["played"]} == {"learned"}

            # An earlier release's store keeps switches that no worker has as its defaults.
            shutil.copytree(EARLIER, "earlier")
            earlier = "earlier/called-shots.toml", "earlier/store"
            so.sweep.run(*earlier, scheduler=address, redo=True, progress=False)
            assert "the re-run matches" in repr(so.reproduce("earlier/store"))

            rules = so.variant("dkon", "other", dice={"wound shock": "d8"}).rules
            changed = replace(registry.SYSTEMS["dkon"], rules=rules)
            patch.setitem(registry.SHIPPED, "dkon", changed)
            with pytest.raises(InputError, match=r"worker has other rules for (dkon|house)"):
                so.sweep.run("mine.toml", "other", scheduler=address, progress=False)

        runner = launch("--scheduler", address)
        until(lambda: len(parts(out)) > 1 and all(client.processing().values()), runner)
        workers[0].kill()
        at_the_kill = len(parts(out))
        until(lambda: len(parts(out)) > at_the_kill + 5, runner)
        printed, told = runner.communicate(timeout=180)
        assert printed.startswith("Finished"), told
        assert counts(so.sweep.load(out)) == uninterrupted

    # The scheduler itself dies, and the rest is run locally.
    out.rename(tmp_path / "done")
    runner = launch("--scheduler", address)
    until(lambda: parts(out), runner)
    scheduler.kill()
    _, told = runner.communicate(timeout=90)
    assert runner.returncode == 2 and "run again to resume" in told
    assert so.sweep.run(file, out, progress=False).trials_to_run < 12 * TRIALS
    assert counts(so.sweep.load(out)) == uninterrupted
