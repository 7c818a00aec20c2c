"""A store resumes whenever no count would change, and otherwise redoes only what is reached."""

import shutil
import sys
from itertools import count
from types import ModuleType

import pandas as pd
import pytest

import shootout as so
from shootout.studies.rulesets import system_for
from shootout.sweep.digests import rules_digest
from shootout.sweep.review import Review
from shootout.sweep.store import Store
from shootout.systems import registry

WEAKER = {".44 Magnum.dkon.e_factor": 2}


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


def run(sweep, folder, **options):
    return so.sweep.run(sweep, folder, threads=1, progress=False, **options)


def stored(folder):
    return {path: path.read_bytes() for path in folder.rglob("*.*") if path.suffix != ".lock"}


@pytest.fixture
def afresh(counts, tmp_path):
    def afresh(sweep):
        run(sweep, tmp_path / "afresh")
        return counts(so.sweep.load(tmp_path / "afresh"))

    return afresh


@pytest.mark.parametrize(
    ("axes", "keys"),
    [
        ({"location": ["head", "groin"], "armour.dkon.melee": [2, "proof"]}, {}),
        ({"range_m": {"from": 2, "to": 200}}, {"sample": 4}),
        ({"system": "leadchrome", "target": "rolled"}, {"characters": 30, "trials": 40}),
        ({}, {"precision": 0.1}),
    ],
)
def test_a_new_price_resumes_without_a_die_rolled(tiny, out, monkeypatch, axes, keys):
    run(tiny(axes, **keys), out)
    before = stored(out / "parts")
    monkeypatch.delattr(Review, "replayed")
    assert run(tiny(axes, **keys, set={".44 Magnum.price": 12}), out).cells_to_run == 0
    assert stored(out / "parts") == before
    entries = so.sweep.load(out).provenance["entries"]
    assert [entry["price"] for entry in entries if entry["name"] == ".44 Magnum"] == [12]


@pytest.mark.end_to_end
def test_edits_to_the_source(tiny, write, start, edited, out, tmp_path):
    # Exact, so that the edited rules need no compiling.
    file = write(tmp_path / "sweep.toml", {"exact": True, "axes": tiny()["axes"]})

    def command(env):
        process = start("shootout", "sweep", "run", file, "--out", out, env=env)
        told = process.communicate(timeout=120)[1]
        return process.returncode, told

    run(file, out)
    before = stored(out / "parts")
    rules = "systems/dkon/attack.py"
    edited("combat/attack.py", "\nfrom ", "\n# A comment.\nfrom ")
    edited("version.py", so.__version__, "99.0")
    env = edited(rules, '    """Death, decapitation, then knockout (§3)."""\n', "")
    assert command(env) == (0, "All 4 cells are done.\n")
    assert stored(out / "parts") == before

    code, told = command(edited(rules, "if out.dp > 0:", "if out.dp != 0:"))  # it is never less
    assert code == 0 and "plays those again" in told and "All 4 cells are done" in told

    before, env = stored(out), edited(rules, "if out.dp != 0:", "if out.dp == 0:")
    code, told = command(env)
    assert code == 2 and "rules of dkon" in told and "--redo to run again only the 4" in told
    assert stored(out) == before


def test_the_command_redoes(tiny, write, start, out, tmp_path):
    run(tiny(), out)
    file = write(tmp_path / "sweep.toml", tiny())
    file.write_text(file.read_text() + '\n[set]\n".44 Magnum.dkon.e_factor" = 2')
    printed, told = start("shootout", "sweep", "run", file, "--out", out, "--redo").communicate()
    assert printed.startswith("Finished") and "4 cells, 2 to run" in told


def test_a_stat_redoes_only_the_cells_that_it_reaches(tiny, counts, afresh, out):
    run(tiny(), out)
    before, old, changed = stored(out), pd.read_parquet(out / "parts"), tiny(set=WEAKER)
    with pytest.raises(so.InputError, match=r"Magnum' has changed.*redo=True.* 2 stored cells"):
        run(changed, out)
    assert run(changed, out, redo=True, dry_run=True).cells_to_run == 2
    assert stored(out) == before
    assert run(changed, out, redo=True).trials_to_run == 2 * 2000
    assert counts(so.sweep.load(out)) == afresh(changed)
    assert so.reproduce(out).differences == []
    kept = pd.read_parquet(out / "replaced")
    assert list(kept["n_down"]) == list(old.loc[old["weapon"] == ".44 Magnum", "n_down"])


def test_a_default_redoes_only_the_cells_that_it_reaches(tiny, counts, afresh, out, monkeypatch):
    sweep = tiny({"weapon": ["Uzi", "club"], "range_m": 5, "burst": [1, 3]})
    run(sweep, out)
    changed = registry.SYSTEMS["dkon"].with_switches({"burst_penalty": -30})
    monkeypatch.setitem(registry.SHIPPED, "dkon", changed)
    with pytest.raises(so.InputError, match="burst_penalty was -10, and is now -30"):
        run(sweep, out)
    assert 0 < run(sweep, out, redo=True).cells_to_run <= 4
    assert counts(so.sweep.load(out)) == afresh(sweep)


def test_cells_that_this_run_leaves_out_are_not_left_stale(tiny, out):
    run(tiny({"weapon": [".44 Magnum", "club"]}), out)
    narrower = tiny({"weapon": ".44 Magnum", "armour": "NIJ II"}, set=WEAKER)
    with pytest.raises(so.InputError, match=" 2 stored cells"):
        run(narrower, out)
    run(narrower, out, redo=True)
    assert sorted(so.sweep.load(out).cells["weapon"]) == [".44 Magnum", "club", "club"]
    assert so.reproduce(out).differences == []


def test_a_system_that_this_run_leaves_out_is_not_left_stale(tiny, out):
    run(tiny({"system": ["dkon", "leadchrome"]}), out)
    run(tiny({"system": "leadchrome"}, set=WEAKER), out, redo=True)
    assert list(so.sweep.load(out, system="dkon").cells["weapon"]) == ["9mm Parabellum"] * 2
    assert so.reproduce(out).differences == []


def test_a_redo_can_be_interrupted_at_any_write(tiny, counts, afresh, out, tmp_path, monkeypatch):
    for trials in (1000, 2000):
        run(tiny(trials=trials), out)
    changed, write = tiny(set=WEAKER), Store.write
    right = afresh(changed)
    for last in count():
        folder, writes = shutil.copytree(out, tmp_path / str(last)), count()

        def interrupted(*given, writes=writes, last=last):
            write(*given)
            if next(writes) == last:
                raise KeyboardInterrupt

        with monkeypatch.context() as patch:
            patch.setattr(Store, "write", interrupted)
            try:
                run(changed, folder, redo=True)
                break
            except KeyboardInterrupt:
                pass
        assert so.reproduce(folder).differences == []
        run(changed, folder, redo=True)
        assert counts(so.sweep.load(folder)) == right
        assert pd.read_parquet(folder / "replaced")["trials"].sum() == 2 * 2000
    assert last > 5


def test_an_exact_store_is_redone_too(counts, afresh, out):
    sweep = {"exact": True, "axes": {"system": "dkon", "weapon": ["club", ".44 Magnum"]}}
    cells = run(sweep, out).cells
    with pytest.raises(so.InputError, match="redo=True"):
        run(sweep | {"set": WEAKER}, out)
    assert run(sweep | {"set": WEAKER}, out, redo=True).cells_to_run == cells / 2
    assert counts(so.sweep.load(out)) == afresh(sweep | {"set": WEAKER})


def test_a_number_that_a_game_imports_is_watched_too(out, tmp_path, monkeypatch):
    rules = "def attack(me, foe, weapon, at):\n    foe.down = roll('d6') > dials.NEEDED\n"
    (game := tmp_path / "mine.py").write_text(f"import dials\nfrom shootout.game import *\n{rules}")
    monkeypatch.setitem(sys.modules, "dials", dials := ModuleType("dials"))
    dials.NEEDED = 3
    before = rules_digest(system_for(game))
    dials.NEEDED = 4
    assert rules_digest(system_for(game)) != before


def test_other_dice_for_the_same_seed_put_every_row_in_doubt(tiny, out, monkeypatch):
    run(tiny(), out)
    monkeypatch.setattr("shootout.sweep.digests.SOURCE", "edited")
    assert run(tiny(), out, redo=True, dry_run=True).cells_to_run == 0
    monkeypatch.setattr("shootout.sweep.digests.stream", lambda seed, trial: 0)
    assert run(tiny(), out, redo=True, dry_run=True).cells_to_run == 4
