"""Each folder here is what a release stored. Never edit one: mend the code."""

import json
import shutil
from pathlib import Path

import pandas as pd
import pytest

import shootout as so
from release import BOOKS, BRIEFLY, studies
from shootout.report.checking import differences

HERE = Path(__file__).parent
RELEASES = sorted(path.parent for path in HERE.glob("*/sweep.toml"))
EARLIER = [each for each in RELEASES if each.name != so.__version__]
RESULTS = sorted(HERE.glob("*/results/*.json"))
# Bursts have since been made harder to hit with.
CHANGED = "exact-burst", "solve-burst"
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
each_result = pytest.mark.parametrize("path", RESULTS, ids=lambda p: f"{p.parts[-3]}-{p.stem}")


def read(path):
    return json.loads(path.read_text("utf-8"))


def assert_holds(result, path):
    """All that the file holds is in the result, which may have gained more."""
    then, now = read(path), json.loads(result.render("json"))
    for part in then.keys() - {"provenance", "title", "notes", "shown"}:
        stored = pd.DataFrame(then[part])
        pd.testing.assert_frame_equal(pd.DataFrame(now[part])[stored.columns], stored, rtol=1e-9)


def assert_agrees(result, path):
    saved = so.load(path)
    assert list(differences(saved, saved.frame, result)) == []


def contains(now, then):
    if not isinstance(then, dict):
        is_renamed = isinstance(then, list) and then[1:] == ["published"]  # in a game file
        return now == then or (is_renamed and now == [then[0], "default"])
    return all(key == "stun_dice" or contains(now[key], each) for key, each in then.items())


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*.*") if path.suffix != ".lock"}


def test_the_first_release_is_here():
    assert RELEASES[0].name == "0.1.0"
    assert {path.stem for path in RESULTS} >= {*studies(RELEASES[0]), "sweep"}


@each_result
def test_its_result_opens_whole(path):
    result, made = so.load(path), read(path)["provenance"]
    assert_holds(result, path)
    made.pop("cell_columns", None)
    saved_again = json.loads(result.render("json"))["provenance"]  # whose notes are data
    assert contains(result.provenance if made["format"] == 1 else saved_again, made)
    assert result.render("markdown")


@each_result
def test_its_result_reproduces(path):
    games = [*path.parents[1].glob("game.py")]
    found = so.reproduce(path, system=games or None)
    assert bool(found.differences) == (path.stem in CHANGED), found
    if (version := read(path)["provenance"]["shootout"]) != so.__version__:
        assert f"Shootout {version} gives the very same" in repr(found)


@each_release
def test_its_catalogue_sheet_and_rules_mean_what_they_did(release):
    assert_agrees(studies(release)["compare"](), release / "results/compare.json")


@pytest.mark.parametrize("name", ["encounter", "game"])
@pytest.mark.parametrize("release", RELEASES[1:], ids=lambda path: path.name)
def test_its_night_and_its_game_mean_what_they_did(release, name):
    then = {"play": "plain"} | ({"targeting": "spread"} if name == "game" else {})
    then = then if release.name == "0.2.0" else BRIEFLY
    assert_agrees(studies(release, **then)[name](), release / f"results/{name}.json")


@each_release
def test_its_store_opens_whole(release, tmp_path):
    store = shutil.copytree(release / "store", tmp_path / "store")
    status = so.sweep.status(store)
    assert (status.state, status.damaged) == ("finished", [])
    assert_holds(so.sweep.load(store), release / "results/sweep.json")


@each_release
def test_its_sweep_file_means_what_it_did(release, tmp_path):
    so.sweep.run(release / "sweep.toml", tmp_path / "store", system=BOOKS, progress=False)
    assert_agrees(so.sweep.load(tmp_path / "store"), release / "results/sweep.json")


@pytest.mark.parametrize("release", EARLIER, ids=lambda path: path.name)
def test_its_half_done_store_is_kept_whole_and_can_be_finished(release, tmp_path):
    store = shutil.copytree(release / "store", tmp_path / "store")
    min(store.glob("parts/*")).unlink()
    before, old = files(store), pd.read_parquet(store / "parts")
    assert so.sweep.status(store).state == "stopped" and so.reproduce(store)
    with pytest.raises(so.InputError, match=f"redo=True.*finish it with Shootout {release.name}"):
        so.sweep.run(release / "sweep.toml", store, progress=False)
    assert files(store) == before

    so.sweep.run(release / "sweep.toml", store, redo=True, progress=False)
    assert so.sweep.status(store).state == "finished"
    assert "the re-run matches" in repr(so.reproduce(store))
    assert_agrees(so.sweep.load(store), release / "results/sweep.json")
    kept = pd.read_parquet(store / "replaced")
    assert {*kept["cell"]} == {*old["cell"]}
    assert kept["n_down"].sum() == old["n_down"].sum()


def test_a_system_that_a_run_leaves_out_does_not_keep_another_releases_dice(tmp_path):
    release = EARLIER[-1]
    store = shutil.copytree(release / "store", tmp_path / "store")
    shutil.copytree(release, mine := tmp_path / "mine")
    text = (mine / "sweep.toml").read_text("utf-8")
    (mine / "sweep.toml").write_text(f'{text}system = "leadchrome"\n', "utf-8")
    so.sweep.run(mine / "sweep.toml", store, redo=True, progress=False)
    assert {*so.sweep.load(store).cells["system"]} == {"leadchrome"}
    assert {*pd.read_parquet(store / "replaced")["system"]} == {"asmrb", "leadchrome", "dkon"}


@pytest.mark.parametrize("stated", ["", 'play = "plain"\n'])
@pytest.mark.parametrize("name", ["0.1.0-fights", "0.2.0-duels"])
def test_a_store_of_fights_stays_plain_with_the_switches_of_its_day(name, stated, tmp_path):
    folder = shutil.copytree(HERE / name, tmp_path / name)
    file, store = folder / "called-shots.toml", folder / "store"
    text, cells = file.read_text("utf-8") + stated, {*pd.read_parquet(store / "parts")["cell"]}
    file.write_text(text, "utf-8")
    so.sweep.run(file, store, redo=True, progress=False)
    assert_agrees(so.sweep.load(store), folder / "results/sweep.json")

    file.write_text(text.replace("1000", "1500"), "utf-8")
    assert so.sweep.run(file, store, progress=False).trials_to_run == 2 * 500
    parts, made = pd.read_parquet(store / "parts"), so.sweep.load(store).provenance
    assert {*parts["cell"]} == cells and {*parts["played"]} == {"plain"}
    assert made["systems"]["leadchrome"]["changed"]["called_shot"] == -5
    assert "the re-run matches" in repr(so.reproduce(store))

    file.write_text(text.removesuffix(stated) + 'play = "good"', "utf-8")
    with pytest.raises(so.InputError, match=r"the axis play is new.*new folder"):
        so.sweep.run(file, store, redo=True)
