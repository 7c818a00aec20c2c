"""What is asked for takes effect, is refused, or gets a note."""

import shlex
import sys
from dataclasses import replace

import numpy as np
import pytest

import d20
import shootout as so
from results.solving import small_solver
from shootout.cli import main
from shootout.game import define, roll
from shootout.notes import Level
from shootout.runtime import run as engine
from shootout.studies import no_effect
from shootout.studies.outranking import OUTRANKED

QUICK = {"system": "asmrb", "armour": "none", "exact": True}
ARMED = {
    "ally": ["soldier, M14"],
    "foe": ["average, 9mm"],
    "system": "dkon",
    "trials": 10,
    "play": "plain",
}


def told(result):
    notes = result.provenance["notes"]
    return [note for note in notes if note.level is Level.WARNING]


@pytest.fixture
def refusal(monkeypatch, capsys):
    def run(line):
        monkeypatch.setattr(sys, "argv", ["shootout", *shlex.split(line)])
        with pytest.raises(SystemExit) as stop:
            main()
        assert stop.value.code == 2
        return capsys.readouterr().err

    return run


@pytest.fixture
def foretold(tmp_path, caplog, monkeypatch):
    monkeypatch.setattr("shootout.sweep.running.forecast", lambda *_: [None] * 3)  # it compiles

    def dry_run(axes, **keys):
        caplog.clear()
        so.sweep.run({"axes": axes, **keys}, tmp_path / "out", dry_run=True)
        return caplog.messages

    return dry_run


@pytest.mark.parametrize(
    ("weapon", "fact", "stat", "by_formula"),
    [
        ("grenade", "explosive_kg=50", "asmrb.blast_dc", True),
        ("grenade", "tnt_factor=5", "asmrb.blast_dc", True),
        ("grenade", "casing_kg=0.05", "asmrb.fragment_dc", True),
        ("laser", "pulse_j=1e9", "asmrb.dc", False),
    ],
)
def test_a_fact_names_the_stat_that_outranks_it(weapon, fact, stat, by_formula, caplog):
    asked = {**QUICK, "weapon": weapon, "range_m": 20}
    result = so.compare(**asked, set=f"{weapon}.{fact}")
    *idle, note = told(result)
    assert "published stats" in note and stat in note and "outrank" not in caplog.text
    assert ("stats by formula" in note) == by_formula
    assert note in result.notes()
    if "casing" not in fact:
        assert no_effect.IDLE_SETTING.among(idle)


def test_the_advice_works():
    asked = {**QUICK, "weapon": "laser"}
    (note,) = OUTRANKED.among(told(so.compare(**asked, set="laser.pulse_j=100")))
    followed = so.compare(**asked, set=note.args["setting"])
    assert not told(followed)
    assert followed.frame["p_down"][0] < so.compare(**asked).frame["p_down"][0]


def test_ballistics_warn_that_published_stats_stay(caplog):
    so.stats(weapon="9mm", set="9mm.velocity_mps=500")
    (note,) = caplog.messages
    assert "outrank its velocity_mps: leadchrome." in note and "dkon.e_factor" in note


def test_formula_is_advised_for_a_gun_in_a_file_unless_it_is_in_use(tmp_path, caplog):
    path = tmp_path / "guns.toml"
    path.write_text('[[weapon]]\nname = "Long"\ncartridge = "9mm"\nvelocity_mps = 420')
    so.stats(catalogue=path, stats="formula")
    assert [note.split(".")[0] for note in caplog.messages] == ["Loaded 1 weapon"]
    so.stats(catalogue=path)
    assert "outrank the formulas" in caplog.text


def test_formula_is_not_advised_when_it_is_in_use(caplog):
    asked = {"weapon": "AK-47", "set": "AK-47.velocity_mps=500", "stats": "formula"}
    assert not told(so.compare(**asked, armour="none", exact=True))
    so.stats(**asked)
    assert not caplog.messages


@pytest.mark.parametrize(
    "option", [{"suppress": True}, {"tracers": True}, {"arc_m": 10}, {"confinement": "inside"}]
)
def test_an_idle_option_gets_a_note(option):
    (note,) = told(so.compare(weapon="AK-47", armour="none", exact=True, **option))
    assert next(iter(option)).removesuffix("_m") in note and "changes no figure here" in note


@pytest.mark.parametrize("study", [so.fight, so.duel, so.aftermath])
def test_every_study_gives_it(study, monkeypatch):
    none = engine.Counts(np.zeros(1, int), np.ones(1, int))
    monkeypatch.setattr(engine, "simulate_spans", lambda jobs, *_: [none] * len(jobs))
    asked = {"weapon": "AK-47", "system": "asmrb", "trials": 1} | (
        {} if study is so.aftermath else {"play": "plain"}
    )
    assert told(study(**asked)) == []
    assert told(study(**asked, tracers=True)) == ["The option “tracers” changes no figure here."]


def test_an_option_that_one_cell_feels_gets_none():
    assert not told(so.compare(**QUICK, weapon=["sword", "9mm"], range_m=50, stance="aimed"))


def test_an_idle_value_among_others_is_named():
    (note,) = told(so.compare(**QUICK, weapon="9mm", range_m=[10, 10.1, 80]))
    assert note == (
        "Setting “range (m)” to 10.1 changes no figure here: the result is the same as with 10."
    )


def test_an_idle_rule_gets_a_note():
    asked = {**QUICK, "weapon": "9mm", "rule": "asmrb.half_cover_dcv=7"}
    assert told(so.compare(**asked)) == [
        "The rule asmrb.half_cover_dcv = 7 changes no figure here."
    ]
    assert not told(so.compare(**asked, cover="half"))


def test_a_setting_is_felt_through_an_armour_that_is_rated_against_it():
    suit = so.Armour(name="suit", rated_against="9mm")
    asked = {"system": "dkon", "weapon": "M14", "armour": suit, "exact": True}
    assert not told(so.compare(**asked, set="9mm.dkon.e_factor=1"))
    assert told(so.compare(**asked, set="9mm.price=1"))


@pytest.mark.parametrize("weapon", ["sword", ["sword", "Uzi"]])
def test_a_weapon_that_nobody_uses_gets_a_note(weapon):
    (note,) = told(so.duel(**ARMED, weapon=weapon))
    assert "weapon changes no figure here" in note
    assert not told(so.duel(**ARMED | {"foe": ["soldier"]}, weapon=weapon))


def test_a_population_gets_notes_too():
    asked = {"system": "leadchrome", "weapon": "9mm", "armour": "none", "target": "rolled"}
    (note,) = told(so.compare(**asked, burst=3, characters=30, trials=30))
    assert note.startswith("Setting “burst” to 3 changes no figure here")


def test_the_search_stops_at_the_first_difference_and_samples_a_large_grid(monkeypatch, foretold):
    plans, played = [], no_effect._played
    monkeypatch.setattr(no_effect, "_played", lambda *each: plans.append(1) or played(*each))
    axes = {"system": "asmrb", "weapon": "all", "range_m": {"from": 1, "to": 100, "count": 100}}
    assert not foretold(axes | {"cover": "half"}) and len(plans) < 50
    (note,) = foretold(axes | {"tracers": True})
    assert "in a sample of" in note and len(plans) < 2000  # of some 18,000 cells


def test_a_sweep_tells_of_idle_axes(foretold):
    axes = {"system": "asmrb", "weapon": "grenade", "weapon.explosive_kg": [0.16, 5, 50]}
    note, outranked = foretold(axes)
    assert "weapon.explosive_kg to 5, 50 changes no figure here" in note and "blast_dc" in outranked
    assert not foretold(axes, stats="formula")
    (note,) = foretold({"weapon": "9mm", "asmrb.half_cover_dcv": [2, 7]})
    assert note.startswith("Setting asmrb.half_cover_dcv")
    (note,) = foretold({"system": "dkon", "weapon": "9mm", "weapon.price": 7})
    assert note.endswith("the same without it.")
    (note,) = foretold({"system": "dkon", "weapon": "9mm"}, set={"9mm.price": 7})
    assert note.startswith("Setting 9mm Parabellum.price to 7")
    armed = {name: ARMED[name] for name in ("ally", "foe", "system")}
    (note,) = foretold(armed | {"weapon": ["sword", "Uzi"]}, study="duel")
    assert "weapon changes no figure" in note


def test_a_store_keeps_the_note_while_it_is_true(tmp_path):
    for weapons, notes in ((["sword"], 1), (["sword", "9mm"], 0), (["sword"], 0)):
        axes = {"system": "asmrb", "weapon": weapons, "armour": "none", "range_m": [10, 80]}
        so.sweep.run({"exact": True, "axes": axes}, tmp_path / "out", progress=False)
        assert len(told(so.sweep.load(tmp_path / "out"))) == notes


@pytest.mark.parametrize(
    ("line", "option"),
    [
        ("solve --vary range_m --vary armour.leadchrome.av --goal down<0.2", "--vary"),
        ("compare --seed 1 --seed=2", "--seed"),
        ("rank --exact --simulate", "--exact or --simulate"),
        ("sweep run a.toml --out a --out b", "--out"),
    ],
)
def test_a_repeated_option_is_refused(refusal, line, option):
    assert f"{option} is given more than once" in refusal(line)


def test_two_values_for_one_setting_are_refused(refusal):
    assert "two values" in refusal("compare --set 9mm.asmrb.dc=3 --set 9mm.asmrb.dc=4")


def test_fighters_gives_the_reason_for_what_is_not_covered():
    none = so.duel(ally=["soldier, grenade"])
    assert "no rule for placing a burst in a duel" in none.render("csv", "fighters")
    assert list(none.table("fighters").shown["not covered"]) == list(none.cells["not_covered"])
    some = so.duel(system="dkon", light=["good", "dim"], trials=10, play="plain").table("fighters")
    assert list(some.shown["not covered"]) == ["", "", "no rule for light = dim"]


def test_a_fight_that_never_ends_is_told_so():
    replay = so.explain("fight", system="dkon", hit_chance=0, max_attacks=3)
    assert (
        "Result: the fight did not end in 3 attacks." in replay.lines
        and "attacks 0" not in repr(replay)
    )


class Marked:
    lost: int
    margin: int


def leaves_margin(me, foe, at):
    foe.margin = roll(d20.ATTACK) - at.armour_class
    return int(foe.margin >= 0)


def tires(me, foe, at):
    me.margin += 1
    return 1


def reads_margin(foe, at, wound):
    foe.lost += foe.margin


def rolls_and_rolls(foe, at, wound):
    for _ in range(6):
        foe.lost = 20 * foe.lost + roll(d20.ATTACK)


def plug_in(hits, wound):
    return define("d20", vars(d20) | {"State": Marked, "hits": hits, "wound": wound})


def test_a_wound_that_needs_the_attack_roll_is_refused_per_hit():
    system, left = plug_in(leaves_margin, reads_margin), "foe.margin"
    asked = {"system": system, "weapon": "9mm", "armour": "none", "exact": True}
    for result in (
        so.compare(**asked, given_hit=True),
        so.compare(**asked, hit_chance=0.5),
        so.aftermath(**asked),
    ):
        assert result.cells["not_covered"].str.contains(f"need {left} from the attack roll").all()
    (fault,) = so.check(system, weapon="9mm").faults
    assert f"needs {left} from hits" in fault


def test_what_hits_does_to_the_shooter_is_no_bar():
    replay = so.explain(system=plug_in(tires, reads_margin), given_hit=True)
    assert "Not covered" not in repr(replay)


@small_solver()
def test_check_says_when_it_compared_no_exact_result(monkeypatch):
    monkeypatch.setattr("shootout.studies.conformance._played", lambda jobs: iter(()))  # slow
    found = so.check(plug_in(d20.hits, rolls_and_rolls), weapon="9mm")
    assert found and "exact results agree" not in repr(found)
    assert "skipped: exact results were not compared" in repr(found) and "too many" in repr(found)


def test_no_armour_takes_no_house_value():
    def fill_armour(sheet, stops, rules):
        sheet.house(bonus=4)

    system = replace(d20.SYSTEM, fill_armour=fill_armour)
    frame = so.stats(system=system, armour=["none", "kevlar vest"]).frame
    assert dict(zip(frame["name"], frame["value"], strict=True)) == {"none": 0, "kevlar vest": 4}
