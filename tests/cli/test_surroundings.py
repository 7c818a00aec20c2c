"""A full disk, a notebook's settings, and names that look like something else."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import shootout as so

COMMAND = sys.executable, "-m", "shootout"
SHEET = 'name,kind,dkon.e_factor\nNA,handgun,9\n"Colt, 1911",handgun,11\n'


@pytest.mark.end_to_end
@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("words", ["--help", "dice 1d6", "rules"])
def test_output_to_a_full_disk_gives_one_line(words):
    with Path("/dev/full").open("w") as full:
        ran = subprocess.run(
            [*COMMAND, *words.split()], stdout=full, stderr=subprocess.PIPE, text=True, check=False
        )
    (line,) = ran.stderr.splitlines()
    assert ran.returncode == 2 and "No space left" in line


@pytest.mark.end_to_end
def test_a_chart_is_drawn_under_a_backend_that_is_not_installed(tmp_path):
    words = "compare", "--system", "dkon", "--weapon", "Uzi", "--exact", "--chart", "chart.png"
    env = os.environ | {"MPLBACKEND": "absent_inline"}
    subprocess.run([*COMMAND, *words], cwd=tmp_path, env=env, capture_output=True, check=True)
    assert (tmp_path / "chart.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("name", ["NA", "Colt, 1911"])
def test_an_awkward_name_is_used_saved_swept_and_reproduced(shootout, name):
    Path("guns.csv").write_text(SHEET)
    ally = f"2 x soldier, {name}, kevlar vest"
    ran = shootout(
        f'duel --catalogue guns.csv --system dkon --weapon "{name}" --ally "{ally}" '
        "--trials 50 --play plain --out duel.json"
    )
    assert ran.code == 0, ran.err
    axes = {"system": "dkon", "weapon": name, "ally": [ally], "play": "plain"}
    sweep = {"study": "duel", "trials": 50, "catalogue": "guns.csv", "axes": axes}
    so.sweep.run(sweep, "store", progress=False)
    for result in (so.load("duel.json"), so.sweep.load("store", weapon=name)):
        assert result.frame[["weapon", "ally"]].to_numpy().tolist() == [[name, ally]]
    assert so.reproduce("duel.json") and so.reproduce("store")

    # The stored side is read again from its text, since this run does not list it.
    sweep |= {"axes": axes | {"ally": ["2 x thug"]}, "set": {f"{name}.price": 5}}
    assert so.sweep.run(sweep, "store", progress=False).cells_to_run == 1


def test_a_slip_beside_a_name_with_a_comma_is_the_one_told(shootout):
    Path("guns.csv").write_text(SHEET)
    ran = shootout('duel --catalogue guns.csv --ally "soldier, Colt, 1911, vset"')
    assert ran.code == 2 and "Unknown armour 'vset'" in ran.err
