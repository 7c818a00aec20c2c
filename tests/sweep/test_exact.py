"""A sweep with `exact = true` stores chances in place of counts."""

import shutil

import pandas as pd
import pytest
from pytest import approx

import shootout as so
from results.solving import small_solver

AXES = {"system": "dkon", "weapon": ["9mm Parabellum", "Uzi"], "armour": ["none", "kevlar vest"]}
AXES |= {"play": "plain"}


def swept(folder, axes=None, **keys):
    return so.sweep.run({"exact": True, **keys, "axes": AXES | (axes or {})}, folder, threads=1)


@pytest.mark.parametrize(
    ("study", "axes", "total"),
    [("compare", {"burst": 3}, "p_down"), ("fight", {"max_attacks": 3}, "p_never")],
)
def test_it_gives_what_the_study_gives(tmp_path, counts, study, axes, total):
    swept(tmp_path, axes, study=study)
    result, direct = so.sweep.load(tmp_path), getattr(so, study)(**AXES, **axes, exact=True)
    assert result.exact and counts(result, direct.keys) == counts(direct)
    assert result.method() == direct.method()
    stored = pd.read_parquet(tmp_path / "parts", columns=[total])[total]
    assert sorted(stored) == approx(sorted(direct.frame[total]))
    assert so.reproduce(tmp_path).differences == []
    assert so.reproduce(so.sweep.load(tmp_path, distributions=False)).differences == []


def test_it_resumes_with_only_what_is_new(tmp_path):
    ahead = swept(tmp_path)
    assert (ahead.cells_to_run, ahead.trials_to_run) == (4, 0) and "solved exactly" in repr(ahead)
    assert swept(tmp_path).cells_to_run == 0
    assert swept(tmp_path, {"armour": ["none", "NIJ II"]}).cells_to_run == 2
    status = so.sweep.status(tmp_path)
    assert (status.state, status.goal, status.cells_stored) == ("finished", "exact", 6)


@small_solver()
def test_a_cell_with_too_many_states_is_stored_as_not_covered(tmp_path, caplog):
    axes = {"system": "leadchrome", "weapon": "9mm", "armour": "none", "max_attacks": [1, 100]}
    swept(tmp_path, axes, study="fight", sample=2)
    short, long = so.sweep.load(tmp_path).frame.sort_values("max_attacks").itertuples()
    assert 0 < short.p_never < 1 and "too many states" in long.not_covered
    assert "1 of 2 cells had too many states" in caplog.text
    assert so.sweep.status(tmp_path).state == "finished"
    assert so.reproduce(tmp_path).differences == []


def test_a_sweep_with_nothing_to_solve_still_loads(tmp_path):
    swept(tmp_path, {"system": "asmrb", "weapon": "5mm pistol"}, study="fight")
    assert so.sweep.load(tmp_path).frame["not_covered"].notna().all()
    assert so.reproduce(tmp_path).differences == []


def test_chances_and_counts_are_kept_apart(tmp_path):
    swept(tmp_path / "exact")
    swept(tmp_path / "rolled", exact=False, trials=100)
    with pytest.raises(so.InputError, match="exact was True, and is now False"):
        swept(tmp_path / "exact", exact=False)
    with pytest.raises(so.InputError, match="exact was False, and is now True"):
        swept(tmp_path / "rolled")


def test_a_part_that_is_copied_in_is_refused(tmp_path):
    swept(tmp_path)
    part = next((tmp_path / "parts").iterdir())
    shutil.copy(part, part.with_name("part-copy.parquet"))
    with pytest.raises(so.InputError, match="count them twice"):
        so.sweep.load(tmp_path)


@pytest.mark.parametrize(
    ("keys", "told"),
    [
        ({"study": "encounter"}, "exact: each encounter has too many states"),
        ({"trials": 10}, "Drop trials, or exact"),
        ({"precision": 0.01}, "Drop precision, or exact"),
        ({"exact": "very"}, "exact"),
    ],
)
def test_bad_input(tmp_path, keys, told):
    with pytest.raises(so.InputError, match=told):
        swept(tmp_path, **keys)
