import json
from pathlib import Path

import pytest

import d20
import shootout as so
from shootout.systems import registry

SMALL = {"weapon": [".44 Magnum", "7.62x39mm"], "system": "dkon", "trials": 300, "seed": 7}
CANNON = '[[weapon]]\nname = "Cannon"\nkind = "handgun"\nera = "new"\ndkon = { e_factor = 15 }\n'
AXES = {"system": ["dkon", "leadchrome"], "weapon": ".44 Magnum", "armour": ["none", "NIJ II"]}
PLAIN = {"system": "dkon", "play": "plain"}


@pytest.fixture
def saved(tmp_path):
    """Saves a result, after an edit to its JSON if one is given."""

    def saved(result, edit=lambda data: None):
        data = json.loads(result.render("json"))
        edit(data)
        (tmp_path / "result.json").write_text(json.dumps(data))
        return tmp_path / "result.json"

    return saved


def adding(amount):
    def edit(data):
        data["counts"]["count"][0] += amount

    return edit


@pytest.mark.parametrize(
    ("study", "options"),
    [
        ("compare", {"system": "all", "location": [None, "groin"], "armour": "vest + NIJ I"}),
        ("compare", {"set": ".44 Magnum.dkon.e_factor=3", "stats": "formula"}),
        ("compare", {"system": "asmrb", "rule": "asmrb.mortality=false", "exact": True}),
        ("fight", {"until": ["down", "dead"], "max_attacks": 5}),
        ("duel", {"ally": ["2 x average, .44 Magnum, vest"], "target_weapon": "9mm"}),
        ("aftermath", {"times_s": [0, 60]}),
    ],
)
def test_each_study_reproduces(saved, study, options):
    result = getattr(so, study)(**SMALL | options, play="plain")
    assert so.reproduce(saved(result)).differences == []


def test_a_narrowed_result_reproduces(saved):
    outcome = so.reproduce(saved(so.compare(**SMALL).where(weapon="7.62x39mm", armour="none")))
    assert outcome and "1 of its question's 4" in repr(outcome)


def test_it_needs_neither_the_users_file_nor_the_shipped_entry(shootout):
    Path("mine.toml").write_text(CANNON + CANNON.replace("Cannon", ".44 Magnum"))
    made = shootout("compare --catalogue mine.toml --weapon mine --trials 300 --format json")
    Path("mine.toml").unlink()
    Path("r.json").write_text(made.out)
    ran = shootout("reproduce r.json")
    assert (ran.code, ran.out) == (0, "Reproduced: the re-run matches (12 rows checked).\n")


def test_one_altered_count_fails_and_is_named(saved, shootout):
    result = so.compare(**SMALL)
    _, measure, value, count = result.counts.iloc[0]
    ran = shootout(f"reproduce {saved(result, adding(1))}")
    assert ran.code == 1
    assert ran.out.splitlines()[1:] == [
        f"- counts: system dkon, weapon .44 Magnum, armour none: {measure} {value} "
        f"is {count + 1} in the file, but {count} in the re-run"
    ]


@pytest.mark.parametrize(
    ("path", "value", "named"),
    [
        ("provenance/entries/0/stats/dkon/e_factor/0", 12, "stats: dkon e_factor of the weapon"),
        ("provenance/systems/dkon/stats/weapon/.44 Magnum/e_factor/0", 12, "is 12 (published) in"),
        ("provenance/seed", 8, "counts: "),
        ("rows/1/p_down", 0.5, "armour kevlar vest: p_down is 0.5 in the file"),
        ("rows/1/range_m", 11, "cells: "),
        ("rows/1/trials", 3000, "trials is 3000 in the file, but 300"),
    ],
)
def test_other_alterations_fail_and_are_named(saved, path, value, named):
    def edit(data):
        *steps, last = (int(step) if step.isdigit() else step for step in path.split("/"))
        for step in steps:
            data = data[step]
        data[last] = value

    outcome = so.reproduce(saved(so.compare(**SMALL), edit))
    assert not outcome and named in repr(outcome)


def test_another_version_or_switch_is_named(saved):
    def edit(data):
        data["provenance"]["shootout"] = "0.0.1"
        data["provenance"]["systems"]["asmrb"]["switches"]["mortality"] = False

    told = repr(so.reproduce(saved(so.compare(**SMALL | {"system": "asmrb"}, exact=True), edit)))
    assert told.startswith("Not reproduced")
    assert "version: made by Shootout 0.0.1" in told and "switches: asmrb.mortality" in told


def test_a_finding_reproduces_unless_a_figure_is_altered(saved):
    finding = so.diff(**SMALL, armour="none")
    assert repr(so.reproduce(saved(finding))) == "Reproduced: the re-run matches (1 row checked)."
    altered = so.reproduce(saved(finding, lambda data: data["rows"][0].update(trials=1)))
    assert not altered and "figures: row 1: trials is 1 in the file" in repr(altered)


def test_a_finding_that_has_lost_a_row_differs(saved):
    altered = so.reproduce(saved(so.diff(**SMALL), lambda data: data["rows"].pop()))
    assert "cells: the number of rows is" in repr(altered)


def test_a_file_cannot_name_any_function_as_its_study(saved):
    path = saved(so.diff(**SMALL), lambda data: data["provenance"].update(study="report"))
    with pytest.raises(so.InputError, match="Unknown study 'report'"):
        so.reproduce(path)


def test_exact_results_match_to_a_trillionth(saved):
    result = so.compare(**SMALL, exact=True)
    assert so.reproduce(saved(result, adding(1e-13)))
    assert not so.reproduce(saved(result, adding(1e-11)))


def test_a_third_partys_system_must_be_given_or_installed(saved, monkeypatch):
    path = saved(so.compare(**SMALL | {"system": d20.SYSTEM}))
    with pytest.raises(so.InputError, match="needs 'd20', a game from a notebook or a package"):
        so.reproduce(path)
    assert so.reproduce(path, system=d20.SYSTEM)
    monkeypatch.setattr(registry, "installed", lambda: {"d20": d20.SYSTEM})
    assert so.reproduce(path)


@pytest.mark.parametrize(
    "sweep",
    [
        {"trials": 200, "axes": AXES | {"leadchrome.equal_pen_modifier": [-4, -5]}},
        {"precision": 0.1, "axes": AXES | {"location": ["any", "groin"]}},
        {"trials": 50, "sample": 4, "axes": AXES | {"weapon.dkon.e_factor": {"from": 1, "to": 30}}},
        {"trials": 50, "study": "duel", "axes": AXES | PLAIN | {"foe": ["2 x average"]}},
        {"trials": 50, "axes": AXES | {"system": "asmrb", "weapon": "grenade", "target": "car"}},
    ],
)
def test_a_sweep_reproduces_from_its_folder_or_its_export(saved, tmp_path, sweep):
    so.sweep.run(sweep, tmp_path / "sweep", progress=False)
    assert so.reproduce(tmp_path / "sweep").differences == []
    part = so.sweep.load(tmp_path / "sweep", armour="NIJ II", distributions=False)
    assert so.reproduce(saved(part)).differences == []
    assert len(so.reproduce(saved(part, adding(1))).differences) == 1


@pytest.mark.parametrize("command", ["reproduce {}", "report {} --out out"])
def test_bad_files_exit_2(saved, shootout, command):
    Path("empty").mkdir()
    Path("list.json").write_text("[1]")
    Path("cut.json").write_text(so.compare(**SMALL).render("json")[:-99])
    gutted = saved(so.compare(**SMALL), lambda data: data["provenance"].pop("systems"))
    for bad in ("absent.json", "empty", "list.json", "cut.json", str(gutted)):
        ran = shootout(command.format(bad))
        assert ran.code == 2 and bad in ran.err
    assert not Path("out").exists()


def test_a_sweep_with_a_gap_reproduces(saved, tmp_path):
    folder, parts = tmp_path / "sweep", []
    for trials in (100, 200, 300):
        so.sweep.run({"trials": trials, "axes": AXES}, folder, progress=False)
        parts.append({*(folder / "parts").glob("*.parquet")})
    assert "stretches" not in so.sweep.load(folder).frame
    for middle in parts[1] - parts[0]:
        middle.unlink()
    gapped = so.sweep.load(folder)
    assert set(gapped.frame["stretches"]) == {"0+100 200+100"}
    assert so.reproduce(folder).differences == []
    assert so.reproduce(saved(gapped.where(armour="none"))).differences == []
    assert not so.reproduce(saved(gapped, adding(1)))


def test_a_reports_folder_stands_for_its_result(tmp_path):
    so.compare(**SMALL).save(tmp_path / "result.json")
    assert so.reproduce(tmp_path).rows == 4


def test_a_finding_with_a_setting_is_worded_the_same_again(saved):
    outcome = so.reproduce(saved(so.rank(**SMALL, set=".44 Magnum.dkon.e_factor=3")))
    assert outcome and outcome.notes == []
