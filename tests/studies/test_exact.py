"""An exact run solves what it can, and says which cells need simulating."""

import json
from pathlib import Path

import pytest
from pytest import approx

import shootout as so
from results.solving import small_solver
from shootout.runtime import run

# Lead & Chrome's detailed wounds multiply with each hit.
ASKED = {"system": "leadchrome", "armour": "none", "burst": 20, "exact": True}
AUTOMATIC = "Uzi"
BURSTS = {"system": "dkon", "weapon": ["Uzi", "AK-47"], "armour": "none", "burst": 3}
SCAN = "weapon.dkon.e_factor", "attacks<4"
PLAIN = {"weapon": "9mm", "armour": "none", "play": "plain"}
FIGHTS = {"study": "fight", **PLAIN, "between": (8, 12), "trials": 500}
OLD = Path(__file__).parents[1] / "compatibility/0.1.0-bursts/results"


@pytest.fixture
def tries(monkeypatch):
    """Makes every quick try fail, and lists them."""
    solve, tried = run.solve, []

    def failing(jobs, threads, progress, quick=False):
        tried.extend(jobs if quick else ())
        return [None] * len(jobs) if quick else solve(jobs, threads, progress)

    monkeypatch.setattr(run, "solve", failing)
    return tried


@pytest.fixture
def lossy(monkeypatch):
    """Makes each solution cut off a chance of its own, between 2e-10 and 3e-10."""
    solve = run.solve

    def losing(*given, **options):
        found = enumerate(solve(*given, **options))
        return [c._replace(counts=c.counts * (1 - 2.1e-10 - 7e-11 / (1 + n))) for n, c in found]

    monkeypatch.setattr(run, "solve", losing)


@small_solver()
def test_one_unsolvable_cell_does_not_spoil_the_rest(tmp_path):
    result = so.compare(weapon=[AUTOMATIC, ".44 Magnum"], **ASKED)
    burst, bullet = result.frame.to_dict("records")
    assert "simulate it" in burst["not_covered"] and result.frame["p_down"].isna()[0]
    assert bullet["p_down"] == so.compare(weapon=".44 Magnum", **ASKED).frame["p_down"][0]
    result.save(tmp_path / "part.json")
    assert so.reproduce(tmp_path / "part.json")


@small_solver()
def test_nor_does_it_spoil_a_diff():
    asked = {**ASKED, "armour": ["none", "kevlar vest"], "change": "armour"}
    frame = so.diff(weapon=[AUTOMATIC, ".44 Magnum"], **asked).frame
    assert list(frame["verdict"]) == ["not covered", "lower"]
    assert "simulate it" in frame["not_covered"][0]


@small_solver()
def test_with_nothing_to_solve_it_is_refused():
    with pytest.raises(so.InputError, match=r"too many states.*Drop exact=True to simulate it\."):
        so.compare(weapon=AUTOMATIC, **ASKED)
    with pytest.raises(so.InputError, match=r"fight in leadchrome has too many.*lower max_attacks"):
        so.fight(system="leadchrome", **PLAIN, exact=True)


@pytest.mark.parametrize(
    "cell",
    [
        {"system": "dkon", "weapon": "Uzi", "burst": 15},
        {"system": "asmrb", "weapon": "Uzi", "burst": 3},
        {"system": "leadchrome", "weapon": "Uzi", "burst": 2},
        {"system": "asmrb", "weapon": "12-gauge 00 buck"},
        {"system": "dkon", "weapon": "12-gauge 00 buck"},
    ],
    ids=str,
)
def test_bursts_and_shot_agree_with_simulation(cell):
    trials, cell = 100_000, {**cell, "armour": "kevlar vest"}
    exact, rolled = so.compare(**cell, exact=True), so.compare(**cell, trials=trials)
    assert exact.rows("hits")["value"].max() > 1
    for measure in ("outcome", "fatal", "disable", "hits"):
        p, counts = exact.histogram(measure, 20)[0], rolled.histogram(measure, 20)[0]
        assert p.sum() == approx(1, abs=1e-9)
        assert (abs(counts - trials * p) <= 4.5 * (trials * p * abs(1 - p)) ** 0.5 + 1).all()


def test_a_ranking_solves_cheap_bursts():
    found = so.rank(**BURSTS)
    assert found.provenance["exact"] and found.method().startswith("Exact, with no dice noise")
    exact = so.compare(**BURSTS, exact=True).frame.set_index("weapon")["p_down"]
    assert list(found.frame["p"]) == approx(list(exact[found.frame["weapon"]]), abs=1e-11)
    assert not so.rank(**BURSTS, exact=False, trials=100).provenance["exact"]


def test_it_stops_trying_cells_like_those_that_failed(tries):
    found = so.rank(**BURSTS | {"weapon": ["Uzi", "9mm"]}, range_m=range(5, 200, 5))
    assert len(tries) == 4
    assert found.method().startswith("Exact, but for cells with many states: 100,000 trials")


def test_a_long_scan_of_short_runs_is_not_tried(tries):
    so.solve(*SCAN, **FIGHTS | {"between": (1, 80)})
    assert not tries


def test_solve_reads_fights_exactly():
    found = so.solve(*SCAN, **FIGHTS)
    scan = found.details["scan"].set_index("value")
    assert found.provenance["exact"] and (scan["figure_lo"] == scan["figure_hi"]).all()
    changed = {"system": "dkon", **PLAIN, "set": "9mm.dkon.e_factor=10"}
    mean = so.fight(**changed, exact=True).frame["mean_attacks_when_ended"][0]
    assert scan["figure"][10] == approx(mean, abs=1e-9)
    stated = so.solve(*SCAN, **FIGHTS, exact=True).frame  # which keeps the usual limit
    assert stated.drop(columns="max_attacks").equals(found.frame.drop(columns="max_attacks"))


def test_an_exact_diff_of_fights_is_the_difference_of_their_means():
    asked = {"system": "dkon", **PLAIN, "armour": ["none", "kevlar vest"], "exact": True}
    frame = so.fight(**asked).frame
    never = frame["p_never"]
    before, after = (1 - never) * frame["mean_attacks_when_ended"] + never * 100
    found = so.diff(study="fight", **asked)
    (row,) = found.frame.itertuples()
    assert (row.before, row.difference) == approx((before, after - before), abs=1e-9)
    assert row.verdict == "higher" and row.difference_lo == row.difference_hi
    assert so.reproduce(found)


@pytest.mark.parametrize("name", ["rank", "shot", "rulings", "solve-fight"])
def test_what_the_first_release_simulated_is_solved_now_and_still_reproduces(name):
    saved = so.load(OLD / f"{name}.json")
    asked = {k: v for k, v in saved.provenance["question"].items() if v is not None}
    assert not saved.provenance["exact"]
    assert getattr(so, saved.study)(**asked).method().startswith("Exact")
    assert so.reproduce(saved).differences == []


def test_what_it_left_blank_is_noted_and_the_rest_is_still_checked(tmp_path):
    again = so.reproduce(OLD / "exact-blank.json")
    assert again and "cells: the file left 1 unsolved, with no figures to check." in again.notes
    forged = json.loads((OLD / "exact-blank.json").read_text("utf-8"))
    forged["counts"]["count"][0] += 1e-9
    (tmp_path / "forged.json").write_text(json.dumps(forged), "utf-8")
    assert not so.reproduce(tmp_path / "forged.json")


def test_a_cut_off_chance_is_stated_and_saved(request, tmp_path):
    cell = {"system": "dkon", **PLAIN, "exact": True}
    whole = so.fight(**cell)
    assert "cut_off" not in whole.provenance and "left out" not in whole.method()
    request.getfixturevalue("lossy")
    swept = {"study": "fight", "exact": True, "axes": {"system": "dkon", **PLAIN}}
    so.sweep.run(swept, tmp_path / "store", progress=False)
    for result in (
        so.fight(**cell),
        so.aftermath(system="dkon", weapon="9mm", armour="none", exact=True),
        so.diff(**cell | {"armour": ["none", "NIJ II"]}, study="fight"),
        so.solve(*SCAN, **FIGHTS),
        so.rank(**BURSTS),
        so.sweep.load(tmp_path / "store"),
    ):
        result.save(tmp_path / "saved.json")
        assert 2e-10 < so.load(tmp_path / "saved.json").provenance["cut_off"] < 3e-10
        assert "too small to follow are left out: at most 3e-10 in any cell" in result.method()
    assert so.reproduce(whole)


def test_what_is_cut_off_makes_no_difference_and_no_winner(lossy):
    # No round gets through, so the target's Blood Points differ to no effect.
    people = [so.Fighter(name=f"{n}", stats={"dkon": {"blood_points": n}}) for n in (100, 200)]
    shell = so.Armour(name="shell", covers="all", stats={"dkon": {"projectile": 99}})
    cell = {"system": "dkon", **PLAIN, "armour": shell, "target": people, "exact": True}
    assert list(so.diff(study="fight", **cell).frame["verdict"]) == ["same"]
    frame = so.rank(**BURSTS | {"burst": 1}, measure="hit", hit_chance=0.5, exact=True).frame
    assert list(frame["status"]) == ["front", "front"]
