"""What can be imitated of Windows. mypy checks the source against Windows' standard library."""

import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

import shootout as so
from shootout import files

# It fails on a POSIX-only call, and on text that Shootout reads or writes in the default encoding.
WINDOWS = """
import os, shlex, sys, warnings

for name in ("fork", "sched_getaffinity"):
    vars(os).pop(name, None)
for stream in (sys.stdout, sys.stderr):
    stream.reconfigure(encoding="cp437", newline="\\r\\n")
warnings.filterwarnings("error", category=EncodingWarning, module="shootout")

from shootout.cli import main

for line in sys.stdin.buffer.read().decode().splitlines():
    sys.argv[1:] = shlex.split(line)
    try:
        main()
    except SystemExit as stop:
        print("exit", stop.code)
"""
LINES = """\
compare --catalogue guns.csv --weapon mine --system dkon --trials 100 --chart guns.svg
stats --catalogue guns.csv --out again.csv
sweep run sweep.toml --out sweep
sweep export sweep --out sweep.json
report sweep.json --out report
compare --weapon Żbik
"""
NAME = "Łucznik ½"
GUNS = f"name,kind,dkon.e_factor\n{NAME},rifle,12\n"
SWEEP = 'trials = 100\ncatalogue = "guns.csv"\n[axes]\nsystem = "dkon"\nweapon = "mine"\n'


def test_a_code_page_and_windows_line_ends_change_nothing(tmp_path):
    (tmp_path / "guns.csv").write_text(GUNS, "utf-8-sig", newline="\r\n")  # as Excel saves it
    (tmp_path / "sweep.toml").write_text(SWEEP, "utf-16", newline="\r\n")  # as PowerShell does
    command = [sys.executable, "-X", "warn_default_encoding", "-c", WINDOWS]
    done = subprocess.run(command, input=LINES.encode(), cwd=tmp_path, capture_output=True)
    out, err = done.stdout.decode(), done.stderr.decode()
    assert [line[5:] for line in out.split("\n") if line.startswith("exit")] == [*"000002"], err
    assert NAME in out and "±" in out and "Żbik" in err
    for written in ("again.csv", "sweep.json", "report/report.html"):
        assert NAME in (tmp_path / written).read_text("utf-8")
    names = [path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*")]
    assert not [name for name in names if len(name) > 80 or set(name) & set('<>:"|?*\\')]


@pytest.fixture
def refuse(monkeypatch):
    """Makes the next few moves of a file fail with an error number."""
    monkeypatch.setattr(files, "HELD_PAUSES_S", (0, 0, 0))

    def refuse(number, times):
        refusals, replace = iter(range(times)), Path.replace

        def refusing(source, target):
            if next(refusals, None) is not None:
                raise OSError(number, os.strerror(number))
            return replace(source, target)

        monkeypatch.setattr(Path, "replace", refusing)

    return refuse


def test_a_file_that_is_held_for_a_moment_is_written(refuse, tmp_path):
    refuse(errno.EACCES, 3)
    files.Output(tmp_path / "out.csv", "a table").write(b"a\nb\n")
    assert (tmp_path / "out.csv").read_bytes() == b"a\nb\n"


@pytest.mark.parametrize(
    ("number", "mend"), [(errno.EACCES, "Close it"), (errno.EINVAL, "shorter path, with none of")]
)
def test_a_refusal_names_its_mend_and_keeps_the_old_file(refuse, tmp_path, number, mend):
    (path := tmp_path / "out.csv").write_bytes(b"old")
    refuse(number, 99)
    with pytest.raises(so.InputError, match=mend):
        files.Output(path, "a table", overwrite=True).write(b"new")
    assert {each: each.read_bytes() for each in tmp_path.iterdir()} == {path: b"old"}


def test_a_damaged_part_that_is_held_open_is_named(refuse, tmp_path):
    sweep = {"trials": 100, "axes": {"system": "dkon", "weapon": "9mm", "armour": "none"}}
    so.sweep.run(sweep, tmp_path, progress=False)
    (part,) = tmp_path.glob("parts/*")
    part.write_bytes(b"")
    refuse(errno.EACCES, 99)
    with pytest.raises(so.InputError, match=f"{part.name}.*Close any program"):
        so.sweep.run(sweep, tmp_path, progress=False)
