"""What the machine can do to a sweep: flip a bit, be busy, lack locks, or be another machine."""

import errno
import json
import os
import subprocess
import time

import pytest

import shootout as so
from shootout.sweep import forecast, store

LOOPBACK = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"
ENDLESS = 10**11


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


def parts(out):
    return list(out.glob("parts/part-*.parquet"))


def flipped(data, at):
    return data[:at] + bytes([data[at] ^ 1 << at % 8]) + data[at + 1 :]


def test_a_flipped_bit_in_any_byte_is_found(tiny, out):
    so.sweep.run(tiny(), out, progress=False)
    data = parts(out)[0].read_bytes()
    for at in range(len(data)):
        with pytest.raises(store.UNREADABLE):
            store.decoded(flipped(data, at), ["cell"])


def test_a_flipped_bit_in_a_footer_is_told_and_redone(tiny, counts, out, caplog):
    so.sweep.run(tiny(), out, progress=False)
    (part,) = parts(out)
    so.sweep.run(tiny(trials=3000), out, progress=False)
    whole, data = counts(so.sweep.load(out)), part.read_bytes()
    part.write_bytes(flipped(data, data.rindex(b"parquet-cpp")))  # which no reader looks at
    assert so.sweep.status(out).damaged == [str(part)]
    assert list(so.sweep.load(out).cells["trials"]) == [1000] * 4 and "damaged" in caplog.text
    assert so.sweep.run(tiny(trials=3000), out, progress=False).trials_to_run == 4 * 2000
    assert counts(so.sweep.load(out)) == whole


@pytest.mark.skipif(os.name == "nt", reason="Windows will not move a folder that is in use")
def test_a_moved_folder_stops_the_run(tiny, write, start, until, out, tmp_path):
    file = write(tmp_path / "sweep.toml", tiny(trials=ENDLESS))
    words = "--out", out, "--threads", 1, "--part-seconds", 0.01
    runner = start("shootout", "sweep", "run", file, *words)
    until(lambda: parts(out), runner)
    moved = out.rename(tmp_path / "moved")
    _, told = runner.communicate(timeout=60)
    assert runner.returncode == 2 and "was moved" in told and "Traceback" not in told
    assert not out.exists()
    status = so.sweep.status(moved)
    assert status.state == "stopped" and status.trials > 0 and not status.damaged


@pytest.mark.skipif(os.name == "nt", reason="Windows will not move a folder that is in use")
def test_a_folder_that_moves_just_before_a_write_leaves_no_orphan(tiny, out, monkeypatch):
    def write_whole(path, write, usual=store.write_whole):
        if path.parent.name == "parts":
            out.rename(out.with_name("moved"))
        usual(path, write)

    monkeypatch.setattr(store, "write_whole", write_whole)
    with pytest.raises(so.InputError, match="was moved"):
        so.sweep.run(tiny(), out, progress=False)
    assert not out.exists()


def test_waiting_for_the_processor_does_not_cut_up_the_parts(tiny, out, monkeypatch):
    def kept_waiting(spans, *given, usual=forecast.simulate_spans):
        time.sleep(0.06 * (spans[0].trials > 1))  # by the clock, 4 trials then seem slow
        return usual(spans, *given)

    monkeypatch.setattr(forecast, "simulate_spans", kept_waiting)
    so.sweep.run(tiny(trials=20_000), out, threads=1, progress=False)
    assert len(parts(out)) == 1


@pytest.mark.filterwarnings("ignore:.*flock")
def test_a_disk_without_locks(tiny, out, monkeypatch):
    def flock(*_):
        raise OSError(errno.ENOSYS, os.strerror(errno.ENOSYS))

    monkeypatch.setattr(pytest.importorskip("fcntl"), "flock", flock)
    so.sweep.run(tiny(), out, progress=False)
    assert so.sweep.status(out).state == "finished"


def test_lenient_is_passed_to_the_catalogue(tiny, out, monkeypatch):
    def catalogue_for(options, *_):
        raise so.InputError(f"lenient is {options['lenient']}")

    monkeypatch.setattr("shootout.sweep.file.catalogue_for", catalogue_for)
    with pytest.raises(so.InputError, match="lenient is True"):
        so.sweep.run(tiny(lenient=True), out)
    with pytest.raises(so.InputError, match="lenient: "):
        so.sweep.run(tiny(lenient="very"), out)


@pytest.fixture
def dask(start, until, tmp_path):
    """Starts a scheduler, and gives its address and a way to start workers."""
    pytest.importorskip("distributed")
    apart = {"cwd": tmp_path, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}

    def dask(env=None):
        note = tmp_path / "scheduler.json"
        words = *LOOPBACK, "--port=0", "--scheduler-file", note
        scheduler = start("dask", "scheduler", *words, env=env, **apart)
        until(lambda: note.exists() and note.read_text().strip().endswith("}"), scheduler)
        address = json.loads(note.read_text())["address"]
        words = address, *LOOPBACK, "--nthreads=1", "--no-nanny", "--local-directory", tmp_path
        return address, lambda env=None: start("dask", "worker", *words, env=env, **apart)

    return dask


@pytest.fixture
def without_shootout(tmp_path):
    (folder := tmp_path / "bare").mkdir()
    (folder / "shootout.py").write_text("raise ModuleNotFoundError('No module named shootout')")
    return os.environ | {"PYTHONPATH": str(folder)}


def test_a_scheduler_without_shootout(dask, without_shootout, tiny, out):
    with pytest.raises(so.InputError, match="scheduler has no Shootout"):
        so.sweep.run(tiny(), out, scheduler=dask(without_shootout)[0])
    assert not out.exists()


def test_workers_that_differ_are_refused(dask, edited, without_shootout, tiny, until, out):
    address, worker = dask()
    client = pytest.importorskip("distributed").Client(address, set_as_default=False)

    def refused(env, told):
        process = worker(env)
        until(client.nthreads, process)
        with pytest.raises(so.InputError, match=told):
            so.sweep.run(tiny(precision=0.01), out, scheduler=address, progress=False)
        assert not parts(out)
        process.kill()
        until(lambda: not client.nthreads())

    with client:
        refused(without_shootout, "has no Shootout")
        refused(edited("sweep/precision.py", "Z**2 *", "Z**2 / 10 *"), "other code")
        refused(edited("version.py", so.__version__, "99.0"), "has Shootout 99.0")


def test_the_loss_of_the_last_worker_is_told(
    dask, without_shootout, tiny, write, start, until, out, tmp_path
):
    address, worker = dask()
    file, only = write(tmp_path / "sweep.toml", tiny(trials=ENDLESS)), worker()
    words = "--out", out, "--scheduler", address, "--part-seconds", 0.01
    with (log := tmp_path / "log").open("w") as told:
        runner = start("shootout", "sweep", "run", file, *words, stderr=told)
    until(lambda: parts(out), runner)
    before = log.read_text().count("no workers")
    only.kill()
    until(lambda: log.read_text().count("no workers") > before, runner)
    worker(without_shootout)  # one that joins later is asked too
    assert runner.wait(timeout=60) == 2
    assert "has no Shootout" in log.read_text() and "Traceback" not in log.read_text()
