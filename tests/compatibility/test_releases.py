"""Each folder here is what a release made public and stored. Never edit one: mend the code."""

import json
import shutil
from pathlib import Path

import pandas as pd
import pytest

import shootout as so
from release import BOOKS, studies
from surface import breaks, surface

HERE = Path(__file__).parent
RELEASES = sorted(path.parent for path in HERE.glob("*/surface.json"))
RESULTS = sorted(HERE.glob("*/results/*.json"))
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
each_result = pytest.mark.parametrize("path", RESULTS, ids=lambda p: f"{p.parts[-3]}-{p.stem}")


def read(path):
    return json.loads(path.read_text("utf-8"))


def assert_holds(result, path):
    """All that the file holds is in the result, which may have gained more."""
    then, now = read(path), json.loads(result.render("json"))
    for part in then.keys() - {"provenance", "title", "notes"}:
        stored = pd.DataFrame(then[part])
        pd.testing.assert_frame_equal(pd.DataFrame(now[part])[stored.columns], stored, rtol=1e-9)


def test_the_first_release_is_here():
    assert RELEASES[0].name == "0.1.0"
    assert {path.stem for path in RESULTS} >= {*studies(RELEASES[0]), "sweep"}


@each_release
def test_its_programs_still_run(release):
    assert list(breaks(read(release / "surface.json"), surface())) == []


@pytest.mark.parametrize(
    ("today", "told"),
    [
        ({"f": ["a", "b=", "new=", "*", "c=", "d="]}, []),
        ({}, ["f is gone"]),
        ({"f": ["a", "b="]}, ["f no longer takes c"]),
        ({"f": ["a", "b=", "*", "c"]}, ["f now requires c"]),
        ({"f": ["a", "c=", "b="]}, ["f takes its arguments in another order"]),
    ],
)
def test_a_planted_break_is_found(today, told):
    assert list(breaks({"f": ["a", "b=", "*", "c="]}, today)) == told


@each_result
def test_its_result_opens_whole(path):
    result, made = so.load(path), read(path)["provenance"]
    assert_holds(result, path)
    made.pop("cell_columns", None)
    assert result.provenance.items() >= made.items()


@each_result
def test_its_result_reproduces(path):
    games = [*path.parents[1].glob("game.py")]
    assert so.reproduce(path, system=games or None).differences == []


@each_release
def test_its_catalogue_sheet_and_rules_mean_what_they_did(release):
    assert_holds(studies(release)["compare"](), release / "results/compare.json")


@pytest.mark.parametrize("name", ["encounter", "game"])
@pytest.mark.parametrize("release", RELEASES[1:], ids=lambda path: path.name)
def test_its_night_and_its_game_mean_what_they_did(release, name):
    assert_holds(studies(release)[name](), release / f"results/{name}.json")


@each_release
def test_its_store_opens_whole(release, tmp_path):
    store = shutil.copytree(release / "store", tmp_path / "store")
    status = so.sweep.status(store)
    assert (status.state, status.damaged) == ("finished", [])
    assert_holds(so.sweep.load(store), release / "results/sweep.json")


@each_release
def test_its_sweep_file_means_what_it_did(release, tmp_path):
    so.sweep.run(release / "sweep.toml", tmp_path / "store", system=BOOKS, progress=False)
    assert_holds(so.sweep.load(tmp_path / "store"), release / "results/sweep.json")
