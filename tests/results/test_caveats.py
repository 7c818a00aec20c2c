"""Each quirk with its figure, said where it bears and nowhere else."""

from dataclasses import replace

import pytest

import shootout as so
from shootout.game import Quirk
from shootout.systems import registry

FEW = {"trials": 20, "play": "plain"}
ELEPHANT = (
    "In [d-KonstruKtioN], size does not soften a wound, so an elephant falls as a person does "
    "(by the book)."
)


def hit(system, weapon=".44 Magnum", armour="none", **options):
    options = {"given_hit": True, **options}
    return so.compare(system=system, weapon=weapon, armour=armour, exact=True, **options)


def named(result, name):
    """By cell, whether it carries this caveat."""
    return [name in names.split("; ") for names in result.frame["caveats"]]


def words(figure):
    every = [*figure.texts, *(t for axes in figure.axes for t in axes.texts)]
    every += [label for axes in figure.axes for label in axes.get_yticklabels()]
    return " ".join(text.get_text() for text in every).replace("\n", " ")


@pytest.fixture(scope="module")
def beasts():
    return hit("dkon", target=["average", "elephant"])


def test_an_elephant_falls_as_a_person_does_in_d(beasts):
    assert list(beasts.frame["p_down"]) == pytest.approx([0.73, 0.73], abs=0.005)
    assert beasts.caveats() == [ELEPHANT]
    assert beasts.where(target="average").caveats() == []
    assert hit(["asmrb", "leadchrome"], target="elephant").caveats() == []


def test_it_is_in_the_table_the_chart_the_report_and_the_file(beasts, tmp_path):
    assert ELEPHANT in " ".join(beasts.render().split())
    assert ELEPHANT in words(beasts.plot())
    assert "elephant falls" not in words(beasts.where(target="average").plot())
    page = so.report(beasts, tmp_path).read_text("utf-8")
    assert "<h2>Caveats</h2>" in page and page.count(ELEPHANT) == 1
    assert so.load(tmp_path / "result.json").where(target="elephant").caveats() == [ELEPHANT]
    assert so.reproduce(tmp_path)


def test_the_short_form_has_only_the_quirks_that_decide_it(beasts):
    assert ELEPHANT in beasts.brief().notes
    duel = so.duel(system="dkon", weapon=".44 Magnum", **FEW)
    assert duel.caveats() and not {*duel.caveats()} & {*duel.brief().notes}


def test_a_22_equals_a_9mm_in_d():
    result = hit("dkon", [".22 Long Rifle", "9mm", ".44 Magnum"])
    small, nine, magnum = result.frame["p_down"]
    assert small == pytest.approx(nine) and magnum > nine
    assert named(result, "wound band") == [True, True, False]


def test_armour_stops_its_round_always_or_never_in_d():
    result = hit("dkon", ["9mm", ".50 BMG"], ["NIJ II", "none"], location="torso")
    assert list(result.frame["p_harm"]) == pytest.approx([0, 1, 1, 1])
    assert named(result, "sure armour") == [True, False, False, False]
    assert named(hit("dkon", "9mm", "NIJ II", location="legs"), "sure armour") == [False]
    others = hit(["asmrb", "leadchrome"], "9mm", "NIJ II", location="torso")
    assert others.frame["p_harm"].between(0.1, 0.9).all() and not any(named(others, "sure armour"))


def test_a_vest_saves_no_lives_from_a_9mm_in_asmrb():
    result = hit("asmrb", "9mm", ["none", "kevlar vest"])
    longer = hit("asmrb", "9mm", "kevlar vest", set="kevlar vest.covers=torso,groin")
    assert list(result.frame["p_fatal"]) == pytest.approx([0.080, 0.080], abs=0.0005)
    assert longer.frame["p_fatal"][0] == pytest.approx(0.027, abs=0.0005)
    assert named(result, "bare vitals") == [False, True]
    assert longer.caveats() == hit("asmrb", "9mm", "kevlar vest", location="head").caveats() == []
    assert hit("hero", "9mm", "kevlar vest").caveats() == []


def test_a_50_bmg_to_the_torso_never_kills_outright_in_asmrb():
    result = hit("asmrb", ".50 BMG", location=["torso", "groin", None])
    assert [chance > 0 for chance in result.frame["p_kill"]] == [False, True, True]
    assert named(result, "torso") == [True, False, False]


@pytest.mark.parametrize("chart", ["outcomes", "body_map"])
def test_charts_call_asmrbs_location_13_the_vitals(chart):
    said = words(hit("asmrb", location=["torso", "groin"]).plot(chart=chart))
    assert "groin" not in said and ("hit in the vitals" in said or "vitals 9.7%" in said)


def test_a_targets_skill_makes_it_no_harder_to_shoot_in_two_games():
    asked = {"target": ["average", "elite"], "given_hit": False}
    result = hit(["asmrb", "leadchrome", "dkon"], **asked)
    average, elite = (result.where(target=each).frame["p_hit"] for each in asked["target"])
    assert list(elite < average - 1e-9) == [True, False, False]
    assert named(result, "target's skill") == [False] * 4 + [True] * 2
    assert result.where(system=["leadchrome", "dkon"]).caveats() == [
        "In Lead & Chrome and [d-KonstruKtioN], a target's skill makes it no harder to shoot "
        "(our ruling)."
    ]
    assert hit(["leadchrome", "dkon"], "sword", **asked).caveats() == []
    assert hit(["leadchrome", "dkon"], target="elite").caveats() == []


def test_our_own_rulings_on_wounds_are_named_in_duels():
    asked = {"system": ["leadchrome", "dkon"], "weapon": ".44 Magnum", **FEW}
    result = so.duel(**asked, location=[None, "legs"])
    assert list(result.frame["caveats"]) == ["torso wound", "neck wound", "", ""]
    assert [each.endswith("(our ruling).") for each in result.caveats()] == [True, True]


def test_a_duel_has_the_caveats_of_both_sides_attacks():
    asked = {"system": "dkon", "weapon": ".44 Magnum", **FEW}
    assert ELEPHANT in so.duel(**asked, shooter="elephant").caveats()
    # The vest is on the one who holds the gun, and only a sword strikes it.
    armed = so.duel(**asked, shooter_armour="kevlar vest", target_weapon="sword")
    assert named(armed, "sure armour") == [False]


@pytest.mark.parametrize(
    ("study", "options"),
    [
        (so.diff, {"weapon": [".44 Magnum", "AK-47"], "exact": True}),
        (so.rank, {"weapon": [".44 Magnum", "AK-47"]}),
        (so.fight, {"weapon": ".44 Magnum", "exact": True, "max_attacks": 2, "play": "plain"}),
        (so.aftermath, {"weapon": ".44 Magnum", "exact": True, "times_s": [0]}),
    ],
)
def test_other_studies_and_findings_carry_them(study, options):
    found = study(system="dkon", armour="none", target="elephant", **options)
    assert found.caveats() == [ELEPHANT] and ELEPHANT in " ".join(found.render().split())
    assert ELEPHANT in words(found.plot())


def test_a_sweep_keeps_them_by_cell(tmp_path):
    axes = {"system": "dkon", "weapon": ".44 Magnum", "armour": "none"}
    axes |= {"target": ["average", "elephant"]}
    so.sweep.run({"exact": True, "axes": axes}, tmp_path, progress=False)
    assert so.sweep.load(tmp_path).caveats() == [ELEPHANT]
    assert so.sweep.load(tmp_path, target="average").caveats() == []


def test_a_system_of_your_own_declares_them():
    far = Quirk("far", "range is free", lambda m, at, rules: m.scene.range_m > 20, ours=True)
    result = hit(replace(registry.find("dkon"), title="Mine", quirks=(far,)), range_m=[10, 30])
    assert named(result, "far") == [False, True]
    assert result.caveats() == ["In Mine, range is free (our ruling)."]
