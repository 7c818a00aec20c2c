"""What a sweep file can say, and what it is told when it is wrong. No trials are run."""

from pathlib import Path

import pytest

import shootout as so
from shootout.errors import InputError
from shootout.sweep import plan
from shootout.sweep.file import read_sweep
from shootout.sweep.running import prepared

SHIPPED = Path(__file__).parents[2] / "sweeps"


def keys(sweep, axis):
    return [choice.key for choice in read_sweep(sweep).axes[axis].choices]


def rows(sweep):
    """For each system, each cell's keys by axis."""
    read = read_sweep(sweep)
    return {
        system.name: [
            {name: choice.key for name, choice in zip(read.axes, row, strict=True)}
            for row in plan.rows(read, system)
        ]
        for system in read.question.systems
    }


@pytest.mark.parametrize(
    ("axis", "given", "expected"),
    [
        ("range_m", {"from": 2, "to": 200, "count": 3, "scale": "log"}, [2, 20, 200]),
        ("range_m", {"from": 0, "to": 10, "count": 3}, [0, 5, 10]),
        ("range_m", {"from": 0.1, "to": 0.3, "step": 0.1}, [0.1, 0.2, 0.3]),
        ("range_m", [5, 5.0, 6], [5, 6]),
        ("burst", {"from": 1, "to": 3}, [1, 2, 3]),
        ("burst", {"from": 1, "to": 2, "count": 9}, [1, 2]),
        ("weapon.construction", "all", ["ball", "expanding", "armour-piercing", "slug", "shot"]),
        ("cover", "All", ["none", "half", "most"]),
        ("dkon.head_shock", "all", [False, True]),
        ("dkon.neck", "all", ["limb", "head"]),
        ("weapon.dkon.e_factor", {"from": 4, "to": 12, "step": 4}, [4, 8, 12]),
        ("target.mass_kg", [60, 90], [60, 90]),
    ],
)
def test_an_axis_takes_lists_ranges_and_all(tiny, axis, given, expected):
    assert keys(tiny({axis: given}), axis) == expected


def test_a_kind_of_weapon_is_those_of_that_kind(tiny):
    every = read_sweep(tiny({"weapon": "all"})).axes["weapon"].choices
    rifles = [choice.key for choice in every if choice.value.kind == "rifle"]
    assert 1 < len(rifles) < len(every)
    assert keys(tiny({"weapon": "kind:rifle"}), "weapon") == rifles


def test_a_systems_axis_does_not_multiply_the_others(tiny):
    axes = {"system": "all", "dkon.neck": "all", "weapon.leadchrome.pen": [1, 2, 3]}
    sizes = {name: len(cells) for name, cells in rows(tiny(axes)).items()}
    assert sizes == {"asmrb": 4, "leadchrome": 12, "dkon": 8}


def test_switches_varied_singly_rest_at_their_defaults(tiny):
    axes = {"weapon": "club", "armour": "none", "dkon.neck": "all", "dkon.base_chance": [0, 40]}
    cells = rows(tiny(axes, switches="singly"))["dkon"]
    pairs = [(cell["dkon.neck"], cell["dkon.base_chance"]) for cell in cells]
    assert pairs == [("limb", 20), ("head", 20), ("limb", 0), ("limb", 40)]


def test_a_sample_is_even_shared_by_systems_and_grows_at_its_end(tiny):
    axes = {"system": "all", "range_m": {"from": 0, "to": 64}, "burst": {"from": 1, "to": 4}}
    small, large = (rows(tiny(axes, sample=points)) for points in (16, 64))
    assert large["dkon"] == large["asmrb"]
    assert large["dkon"][:16] == small["dkon"]
    assert sorted(int(cell["range_m"]) for cell in large["dkon"]) == list(range(64))
    assert sorted(cell["burst"] for cell in large["dkon"]) == sorted([1, 2, 3, 4] * 16)


@pytest.mark.parametrize(
    ("top", "axes", "told"),
    [
        ({"trails": 5}, {}, "trails.*Did you mean 'trials'"),
        ({"trials": 0}, {}, "trials.*1"),
        ({"study": "dual"}, {}, "study.*duel"),
        ({"trials": 5, "precision": 0.1}, {}, "trials.*not both"),
        ({"max_trials": 5}, {}, "max_trials.*Write trials"),
        ({"weapon": "club"}, {}, r"weapon.*under the line \[axes\]"),
        ({"rule": {"dkon.neck": "head"}}, {}, r"rule.*Under \[axes\]"),
        ({"catalogue": "absent.toml"}, {}, "catalogue.*absent.toml.*Check the path"),
        ({}, {"seed": 3}, r"seed.*above \[axes\]"),
        ({}, {"weapon": ".44 Magnun"}, "axes.weapon.*'.44 Magnum'"),
        ({}, {"weapon": []}, "axes.weapon.*at least one"),
        ({}, {"system": "dkom"}, "axes.system.*'dkon'"),
        ({}, {"rang_m": 5}, "axes.rang_m.*'range_m'"),
        ({}, {"range_m": [5, -1]}, "axes.range_m.*-1"),
        ({}, {"range_m": {"from": 9, "to": 1, "count": 2}}, "axes.range_m.*Swap"),
        ({}, {"range_m": {"from": 1, "to": 9}}, "axes.range_m.*a count or a step"),
        ({}, {"range_m": {"from": 1, "to": 9, "cuont": 2}}, "axes.range_m.*'count'"),
        ({}, {"range_m": {"from": 0, "to": 9, "count": 2, "scale": "log"}}, "range_m.*above 0"),
        ({}, {"range_m": {"from": 0, "to": 9, "step": 1e-6}}, "axes.range_m.*larger step"),
        ({}, {"burst": {"from": 1, "to": 3, "step": 0.5}}, "axes.burst.*whole step"),
        ({}, {"dkon.nek": "all"}, "axes.dkon.nek.*'dkon.neck'"),
        ({}, {"dkon.neck": "toe"}, "axes.dkon.neck.*limb"),
        ({}, {"asmrb.mortality": "all"}, "axes.asmrb.mortality.*Add it there"),
        ({}, {"weapon.dkon.e_facter": 3}, "axes.weapon.dkon.e_facter.*e_factor"),
        ({}, {"armour": "none", "armour.dkon.projectile": 3}, "projectile.*Name an armour"),
        ({}, {"given_hit": "all", "burst": [1, 3]}, "given_hit.*burst.*Drop one"),
        ({"study": "duel"}, {"dodge": "all"}, "axes.dodge.*Give no dodge"),
        (
            {"study": "duel"},
            {"foe": ["thug"], "target.mass_kg": [60, 90]},
            "kg: With foe",
        ),
        ({"study": "duel"}, {"sides": ["2v1", "3v1"], "ally": ["2 x average"]}, "axes.sides.*Drop"),
        ({"sample": 20_000_000}, {"system": "all"}, "sample.*smaller sample"),
    ],
)
def test_a_fault_is_named_with_its_mend_before_any_work(tiny, tmp_path, top, axes, told):
    with pytest.raises(InputError, match=told):
        so.sweep.run(tiny(axes, **top), tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_the_faults_of_all_axes_are_told_together(tiny):
    with pytest.raises(InputError, match=r"(?s)axes\.weapon.*axes\.stance"):
        read_sweep(tiny({"weapon": "clubb", "stance": "prone"}))


def test_an_empty_file_is_not_a_sweep_of_defaults(tmp_path):
    (tmp_path / "sweep.toml").touch()
    with pytest.raises(InputError, match=r"no axes. Add a line \[axes\]"):
        read_sweep(tmp_path / "sweep.toml")


def test_a_vast_grid_is_refused_without_being_built(tiny, tmp_path, monkeypatch):
    wide = {"from": 50, "to": 60, "count": 100_000}
    sweep = tiny(dict.fromkeys(["range_m", "target.mass_kg"], wide))
    monkeypatch.setattr(plan, "product", lambda *_: pytest.fail("The grid was built."))
    with pytest.raises(InputError, match=r"40,000,000,000 cells.*20,000,000.*sample = N"):
        so.sweep.run(sweep, tmp_path / "out")


def test_dotted_keys_need_no_quotes_and_a_catalogue_is_found_beside_the_file(tmp_path):
    (tmp_path / "guns.toml").write_text(
        '[[weapon]]\nname = "Zip gun"\nkind = "handgun"\ndkon = { e_factor = 3 }'
    )
    file = tmp_path / "sweep.toml"
    file.write_text(
        'catalogue = "guns.toml"\n[axes]\nweapon = "mine"\narmor = "none"\ndkon.neck = "head"'
    )
    found = [keys(file, axis) for axis in ("weapon", "armour", "dkon.neck")]
    assert found == [["Zip gun"], ["none"], ["head"]]


@pytest.mark.parametrize("name", ["sample", "atlas", "rulings"])
def test_the_shipped_sweeps_pass_their_checks(name):
    sweep, _ = prepared(SHIPPED / f"{name}.toml")
    assert all(plan.size(sweep, system) > 100 for system in sweep.question.systems)
