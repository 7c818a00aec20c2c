"""A sweep gives what the study itself gives, and resumes without mixing."""

import linecache
import shutil
from dataclasses import replace

import pandas as pd
import pytest

import shootout as so
from shootout.errors import InputError
from shootout.sweep import digests
from shootout.systems import registry

KEYS = ["system", "weapon", "armour"]


def swept(sweep, folder):
    so.sweep.run(sweep, folder, progress=False)
    return so.sweep.load(folder)


def stored(folder):
    return {path: path.read_bytes() for path in folder.rglob("*.*") if path.suffix != ".lock"}


@pytest.mark.parametrize(
    ("study", "axes"),
    [
        ("compare", {"range_m": [5, 50], "armour": ["none", "NIJ III + helmet"]}),
        ("compare", {"location": ["head", "groin"], "given_hit": True}),  # [d] has no groin
        ("fight", {"until": ["down", "dead"]}),
        ("duel", {"target_weapon": ["club", ".45 ACP"], "sides": ["1v1", "2v1"]}),
        ("duel", {"ally": ["2 x soldier, M14, NIJ III"]}),
    ],
)
def test_a_sweep_equals_its_study(tiny, counts, tmp_path, study, axes):
    sweep = tiny(axes, study=study)
    result = swept(sweep, tmp_path)
    direct = getattr(so, study)(**sweep["axes"], trials=2000, seed=7)
    assert type(result) is type(direct)
    assert counts(result) == counts(direct)
    pd.testing.assert_frame_equal(result.frame, direct.frame, check_like=True, check_dtype=False)
    light = so.sweep.load(tmp_path, distributions=False)
    pd.testing.assert_frame_equal(light.frame, result.frame)
    assert so.sweep.run(sweep, tmp_path, progress=False).cells_to_run == 0


@pytest.mark.parametrize(
    ("axis", "values", "option", "names"),
    [
        ("dkon.base_chance", [0, 40], "rule", ["dkon.base_chance"]),
        ("dkon.decapitation_kills", [False, True], "rule", ["dkon.decapitation_kills"]),
        ("weapon.dkon.e_factor", [3, 30], "set", ["9mm Parabellum", ".44 Magnum"]),
        ("armour.dkon.projectile", [2, 9], "set", ["kevlar vest"]),
        ("armour.dkon.melee", [2, "proof", 1], "set", ["kevlar vest"]),
        ("shooter.dkon.job_number", [2, 7], "set", ["average"]),
    ],
)
def test_a_stat_or_switch_axis_equals_setting_it(
    tiny, counts, tmp_path, axis, values, option, names
):
    sweep = tiny({"weapon": "sword"} if "melee" in axis else {})
    sweep["axes"] |= {"location": "head", "given_hit": True} if "decapitation" in axis else {}
    whole = swept(tiny(sweep["axes"] | {axis: values}), tmp_path)
    assert list(map(str, whole.cells[axis][: len(values)])) == list(map(str, values))
    paths = names if option == "rule" else [f"{n}.{axis.partition('.')[2]}" for n in names]
    found = []
    for value in values:
        changes = {option: dict.fromkeys(paths, value)}
        direct = so.compare(**sweep["axes"], **changes, trials=2000, seed=7)
        found.append(counts(so.sweep.load(tmp_path, {axis: value}), KEYS))
        assert found[-1] == counts(direct, KEYS)
    assert found[0] != found[1]


def test_a_sampled_cell_equals_its_study(tiny, counts, tmp_path):
    axes = {"range_m": {"from": 2, "to": 200, "scale": "log"}}
    cell = swept(tiny(axes, sample=8), tmp_path).cells.iloc[3][[*KEYS, "range_m"]].to_dict()
    assert counts(so.sweep.load(tmp_path, cell)) == counts(so.compare(**cell, trials=2000, seed=7))
    assert so.sweep.run(tiny(axes, sample=16), tmp_path, progress=False).cells_to_run == 8


def test_the_default_of_a_switch_varied_singly_can_be_loaded(tiny, tmp_path):
    swept(tiny({"dkon.turn_s": [2, 6]}, switches="singly"), tmp_path)
    assert list(so.sweep.load(tmp_path).cells["dkon.turn_s"][:3]) == [4, 2, 6]
    crossed = tiny({"dkon.turn_s": [2, 4, 6]})
    assert so.sweep.run(crossed, tmp_path, dry_run=True).cells_to_run == 0


def test_more_trials_and_more_values_compute_only_what_is_new(tiny, counts, tmp_path):
    swept(tiny({"cover": "half", "burst": 2}), tmp_path)
    before = stored(tmp_path / "parts")
    axes = {"burst": 2, "cover": ["most", "half"]}  # in another order, too
    ahead = so.sweep.run(tiny(axes, trials=3000), tmp_path, progress=False)
    assert ahead.trials_to_run == 4 * 1000 + 4 * 3000
    assert before.items() < stored(tmp_path / "parts").items()
    direct = so.compare(**tiny(axes)["axes"], trials=3000, seed=7)
    assert counts(so.sweep.load(tmp_path)) == counts(direct)
    assert pd.read_parquet(tmp_path / "parts").groupby("cover")["trials"].sum().eq(12_000).all()


@pytest.mark.parametrize(
    ("axes", "top", "told"),
    [
        ({}, {"seed": 8}, "seed was 7, and is now 8"),
        ({}, {"study": "fight"}, "study was compare"),
        ({}, {"stats": "formula"}, "stats was published"),
        ({}, {"set": {".44 Magnum.dkon.e_factor": 2}}, "weapon '.44 Magnum' has changed"),
        ({"dkon.neck": "head"}, {}, "axis dkon.neck is new"),
    ],
)
def test_a_change_is_refused_and_touches_nothing(tiny, tmp_path, axes, top, told):
    swept(tiny(), tmp_path)
    before = stored(tmp_path)
    with pytest.raises(InputError, match=f"{told}.*new folder"):
        so.sweep.run(tiny(axes, **top), tmp_path)
    assert stored(tmp_path) == before


def test_a_change_to_an_entry_that_the_last_run_left_out_is_refused(tiny, tmp_path):
    swept(tiny(), tmp_path)
    swept(tiny({"weapon": "club"}), tmp_path)
    with pytest.raises(InputError, match="Magnum' has changed"):
        so.sweep.run(tiny(set={".44 Magnum.dkon.e_factor": 2}), tmp_path)


def test_a_change_to_a_cartridge_that_armour_is_rated_against_is_refused(tiny, tmp_path):
    axes = {"armour": "Smock", "armour.rated_against": [".45 ACP", "7.62x39mm"]}
    own = [so.Armour(name="Smock", covers=["torso"], rated_against="9mm")]
    swept(tiny(axes, catalogue=own), tmp_path)
    with pytest.raises(InputError, match="ACP' has changed"):
        so.sweep.run(tiny(axes, catalogue=own, set={".45 ACP.dkon.e_factor": 2}), tmp_path)


def test_a_changed_default_of_a_switch_is_refused(tiny, tmp_path, monkeypatch):
    swept(tiny(), tmp_path)
    changed = registry.SYSTEMS["dkon"].with_switches({"neck": "head"})
    monkeypatch.setitem(registry.SHIPPED, "dkon", changed)
    with pytest.raises(InputError, match="rules of dkon have changed"):
        so.sweep.run(tiny(), tmp_path)


def test_an_edit_to_a_rule_changes_the_digest(tmp_path):
    dkon, path = registry.SYSTEMS["dkon"], tmp_path / "mine.py"
    found = set()
    for body in ("return 1", "return 22"):
        path.write_text(f"def prepare(): {body}")
        linecache.checkcache(str(path))
        exec(compile(path.read_text(), path, "exec"), made := {})
        found.add(digests.rules_digest(replace(dkon, prepare=made["prepare"])))
    assert len(found) == 2


def test_a_copied_part_is_never_counted_twice(tiny, tmp_path):
    swept(tiny(), tmp_path)
    shutil.copy(next((tmp_path / "parts").iterdir()), tmp_path / "parts/part-copy.parquet")
    for read in (so.sweep.load, so.sweep.status, lambda out: so.sweep.run(tiny(), out)):
        with pytest.raises(InputError, match="twice"):
            read(tmp_path)


def test_a_part_of_another_sweep_is_refused(tiny, tmp_path):
    for seed in (1, 2):
        swept(tiny(seed=seed), tmp_path / str(seed))
    shutil.copytree(tmp_path / "1/parts", tmp_path / "2/parts", dirs_exist_ok=True)
    with pytest.raises(InputError, match="belongs to another sweep"):
        so.sweep.load(tmp_path / "2")


@pytest.mark.parametrize("study", ["compare", "fight", "duel"])
def test_a_precision_is_met_and_can_be_tightened(tiny, counts, tmp_path, study):
    for precision in (0.02, 0.01):
        result = swept(tiny(study=study, precision=precision), tmp_path / "twice")
        frame = result.frame
        chances = [name[:-3] for name in frame if name.startswith("p_") and name.endswith("_hi")]
        chances = [name for name in chances if frame[name].dtype == float]
        widest = max((frame[f"{name}_hi"] - frame[f"{name}_lo"]).max() for name in chances)
        assert widest / 2 <= precision
    sweep = tiny(study=study, precision=0.01)
    assert counts(result) == counts(swept(sweep, tmp_path / "once"))
    assert so.sweep.run(sweep, tmp_path / "twice", progress=False).cells_to_run == 0


def test_a_precision_spends_trials_where_they_are_needed_and_none_of_its_pilot(
    tiny, counts, tmp_path
):
    axes = {"weapon": ".44 Magnum", "armour": "none", "hit_chance": [0.001, 0.5]}
    rare, even = swept(tiny(axes, precision=0.002), tmp_path).cells["trials"]
    assert 10 * rare < even
    direct = so.compare(**tiny(axes | {"hit_chance": 0.001})["axes"], trials=rare, seed=7)
    assert counts(so.sweep.load(tmp_path, hit_chance=0.001)) == counts(direct)


def test_a_precision_stops_at_its_cap(tiny, tmp_path):
    result = swept(tiny(precision=0.0001, max_trials=5000), tmp_path)
    assert list(result.cells["trials"]) == [5000] * 4
    assert so.sweep.status(tmp_path).state == "finished"


def test_a_users_columns_reach_the_result_as_they_do_in_the_study(tiny, tmp_path):
    (file := tmp_path / "mine.toml").write_text(
        '[[armour]]\nname = "Smock"\ncovers = ["torso"]\ndkon = { projectile = 3, melee = 2 }\n'
        'extra = { faction = "Reds" }'
    )
    sweep = tiny({"weapon": "club", "armour": ["Smock", "Smock + helmet"]}, catalogue=str(file))
    assert list(swept(sweep, tmp_path / "out").frame["armour.faction"]) == ["Reds", "Reds"]


def test_a_log_gets_the_forecast_and_plain_lines(tiny, tmp_path, monkeypatch, capsys, caplog):
    monkeypatch.setattr("shootout.studies.progress.QUIET_S", 0)
    so.sweep.run(tiny(), tmp_path)
    monkeypatch.setattr("shootout.sweep.running.MAX_BATCH_CELLS", 1)
    so.sweep.run(tiny(trials=5_000_000), tmp_path, threads=1)
    lines = capsys.readouterr().err.splitlines()
    assert "4 cells, 4 to run" in caplog.text
    assert len(lines) > 1 and lines[-1].startswith("100%: 19,992,000 of 19,992,000 trials")


def test_a_dry_run_forecasts_and_writes_nothing(tiny, tmp_path):
    ahead = so.sweep.run(tiny(), tmp_path / "out", dry_run=True)
    assert "4 cells, 4 to run: up to 8,000 trials" in repr(ahead)
    assert ahead.seconds > 0 and ahead.disk_bytes > 0
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("stat", "values", "other_side"),
    [
        ("weapon.dkon.e_factor", [1, 30], {"target_weapon": "9mm"}),
        ("armour.dkon.projectile", [0, 30], {"shooter_armour": "vest"}),
    ],
)
def test_a_stat_changes_one_side_of_a_duel(tiny, tmp_path, stat, values, other_side):
    axes = {"weapon": "9mm", "armour": "vest", stat: values}
    wins = []
    for name, more in (("unstated", {}), ("stated", other_side)):
        so.sweep.run(tiny(axes | more, study="duel"), tmp_path / name, progress=False)
        wins.append(list(so.sweep.load(tmp_path / name).frame["p_win"]))
    assert wins[0] == wins[1] and abs(wins[0][0] - wins[0][1]) > 0.05
    assert so.reproduce(tmp_path / "unstated")


def test_a_listed_side_is_counted(tiny, tmp_path):
    listed = {"foe": ["3 x thug"], "sides": ["1v1", "2v1"]}
    so.sweep.run(tiny(listed, study="duel", trials=10), tmp_path, progress=False)
    assert set(so.sweep.load(tmp_path).frame["sides"]) == {"1v3", "2v3"}
