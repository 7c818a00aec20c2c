import json
from pathlib import Path
from xml.etree import ElementTree

import matplotlib as mpl
import numpy as np
import pytest
from matplotlib.figure import Figure
from matplotlib.patches import StepPatch
from PIL import Image

import shootout as so
from shootout.charts.distribution import FILLED
from shootout.charts.style import COLOURS

WEAPONS = ["9mm Parabellum", ".44 Magnum"]
REGIONS = ["head", "face", "torso", "groin", "arms", "legs"]
NAMES = "<script>", "a|b", "$5 special", "=1+1", r"$\frac$"


def said(axes):
    return [text.get_text() for text in axes.texts]


def bars(axes, row=0):
    steps = [patch for patch in axes.patches if isinstance(patch, StepPatch)][row].get_data()
    return (steps.values[::2] - steps.baseline) / FILLED


@pytest.fixture(scope="module")
def hits():
    return so.compare(weapon=WEAPONS, given_hit=True, trials=400)


def test_by_range_draws_each_system_in_its_colour_in_order_of_range():
    result = so.compare(weapon=WEAPONS[0], armour="none", range_m=[50, 5, 20], trials=400)
    (axes,) = result.plot(chart="by_range", event="down").axes
    for line, (system, colour) in zip(axes.lines, COLOURS.items(), strict=True):
        own = result.where(system=system).frame.sort_values("range_m")
        assert line.get_color() == colour
        assert np.allclose(line.get_xydata(), np.c_[own["range_m"], 100 * own["p_down"]])


def test_heat_map_puts_weapons_by_armour_on_one_scale(hits):
    panels = hits.plot(chart="heat_map", measure="kill").axes
    for axes, system in zip(panels, COLOURS, strict=False):
        (mesh,) = axes.collections
        expected = 100 * hits.where(system=system).frame["p_kill"].to_numpy().reshape(2, 2)
        assert np.allclose(mesh.get_array(), expected) and mesh.get_clim() == (0, 100)


def test_a_fight_that_never_ends_is_not_a_gap_in_the_heat_map():
    result = so.fight(
        weapon="9mm", system="dkon", location="torso", given_hit=True, trials=200, max_attacks=9
    )
    median = result.frame["median_attacks"][0]
    assert said(result.plot(chart="heat_map").axes[0]) == [f"{median:g}", "∞"]


def test_duel_matrix_has_the_shooter_in_rows():
    result = so.duel(
        weapon=WEAPONS, target_weapon=[*WEAPONS, "7.62x39mm"], system="dkon", trials=99
    )
    (mesh,) = result.plot(chart="duel_matrix").axes[0].collections
    assert np.allclose(mesh.get_array(), 100 * result.frame["p_win"].to_numpy().reshape(2, 3))


def test_at_least_sums_the_tail(hits):
    drawn = bars(hits.plot(chart="distribution", at_least=True).axes[0])
    body = hits.histogram("body")[0] / 400
    assert np.allclose(drawn, [body[value:].sum() for value in range(len(drawn))])


def test_a_bruise_is_not_at_least_a_mortal_wound():
    result = so.compare(
        weapon="club", armour="none", system="leadchrome", given_hit=True, exact=True
    )
    drawn = bars(result.plot(chart="distribution", at_least=True).axes[0])
    wounds = result.histogram("wound")[0]
    assert wounds[6:].sum() > 0.1
    assert np.allclose(drawn[[4, 6]], [wounds[4:6].sum(), wounds[6:].sum()])


def test_a_measure_that_a_system_lacks_is_not_covered(hits):
    panels = hits.plot(chart="distribution", measure="dp").axes
    assert [said(axes).count("not covered") for axes in panels] == [4, 4, 0]


def test_body_map_weighs_each_region_by_its_hits():
    asked = {"weapon": ".44 Magnum", "armour": "none", "given_hit": True, "exact": True}
    result = so.compare(**asked, location=REGIONS)
    panels = result.plot(chart="body_map").axes
    assert [said(axes)[2] for axes in panels] == ["torso 48.1%", "torso 30.0%", "torso 38.0%"]
    head = result.where(system="dkon", location="head").frame["p_kill"][0]
    anywhere = so.compare(**asked, system="dkon").frame["p_kill"][0]
    assert said(panels[2])[6] == f"head {100 * head:.4g} ({0.05 * head / anywhere:.0%})"
    assert said(panels[2])[10] == "groin not covered"


@pytest.mark.parametrize(
    ("options", "mend"),
    [
        ({"chart": "body_map"}, "given_hit=True and location="),
        ({"chart": "by_range"}, "several ranges"),
        ({"chart": "heat_map", "measure": "dwon"}, "Did you mean 'down'"),
        ({"chart": "heat_map", "mesure": "down"}, "Did you mean 'measure'"),
        ({"chart": "distribution", "measure": "location", "at_least": True}, "no order"),
    ],
)
def test_a_chart_that_cannot_be_drawn_says_how_to_mend_it(hits, options, mend):
    with pytest.raises(so.InputError, match=mend):
        hits.plot(**options)


@pytest.mark.parametrize("chart", ["outcomes", "by_range", "distribution", "heat_map", "body_map"])
def test_names_stay_plain_text_and_style_is_left_alone(chart, tmp_path):
    weapons = [so.Weapon(name=name, stats={"dkon": {"e_factor": 9}}) for name in NAMES]
    axis = {"by_range": {"range_m": [5, 9]}, "body_map": {"location": REGIONS[:2]}}.get(chart, {})
    result = so.compare(
        weapon=weapons, armour="none", system="dkon", given_hit=True, trials=50, **axis
    )
    with mpl.rc_context({"svg.fonttype": "none"}):
        before, figure = mpl.rcParams.copy(), Figure(figsize=(7, 9))
        assert result.plot(chart=chart, figure=figure, path=tmp_path / "chart.svg") is figure
        assert mpl.rcParams.copy() == before
    svg = ElementTree.parse(tmp_path / "chart.svg")
    assert set(NAMES) <= {text.text for text in svg.findall(".//{*}text")}
    assert json.loads(svg.find(".//{*}description").text) == result.provenance


def test_a_png_carries_its_provenance_and_names_its_house_rules(tmp_path):
    result = so.compare(system="asmrb", rule="asmrb.mortality=false", trials=50, seed=5)
    figure = result.plot(chart="heat_map")
    figure.savefig(tmp_path / "chart.png")
    with Image.open(tmp_path / "chart.png") as image:
        assert json.loads(image.text["Description"]) == result.provenance
    small_print = said(figure)[-1].replace("\n", " ")
    assert "house rules" in small_print and "mortality = no" in small_print


def test_the_command_line_chooses_the_chart(shootout):
    line = "compare --system dkon --trials 50 --chart-kind heat_map"
    assert shootout(f"{line} --chart c.svg --chart-option measure=kill").code == 0
    assert "The chance of 'kill'" in Path("c.svg").read_text("utf-8")
    for bad in (line, f"{line}s --chart c.svg", f"{line} --chart c.svg --chart-option x=1"):
        assert shootout(bad)[:2] == (2, "")


def test_the_duel_chart_spells_out_both_sides_weapons():
    names = "Kessler-Voss Mk IV marksman's rifle", "Chicago typewriter with a drum magazine"
    guns = [so.Weapon(name=name, dkon={"e_factor": 9}) for name in names]
    duels = so.duel(weapon=guns, target_weapon=guns, armour="none", system="dkon", trials=10)
    labels = [label.get_text().split() for label in duels.plot().axes[0].get_yticklabels()]
    assert labels == [f"{a}, against {b}".split() for a in names for b in names]


@pytest.mark.parametrize("chart", ["outcomes", "distribution", "heat_map"])
@pytest.mark.parametrize(("ranges", "tall"), [(2, False), (60, True)])
def test_a_tall_chart_has_its_scale_at_the_top_too(chart, ranges, tall):
    asked = {"weapon": "9mm", "armour": "none", "system": "dkon", "exact": True}
    axes = so.compare(range_m=range(1, ranges + 1), **asked).plot(chart=chart).axes[0]
    assert axes.xaxis.get_major_ticks()[0].label2.get_visible() == tall


def test_one_systems_axis_labels_only_its_own_rows(tmp_path):
    axes = {"weapon": "9mm", "armour": ["none", "vest"], "leadchrome.equal_pen_modifier": [-4, -5]}
    so.sweep.run({"trials": 50, "axes": axes}, tmp_path, progress=False)

    def labels(result):
        panels = result.plot().axes
        assert panels[0].get_title() == "ASMRB"
        return {label.get_text() for label in panels[0].get_yticklabels()}

    assert labels(so.sweep.load(tmp_path)) >= {"none", "none, equal_pen_modifier -5"}
    narrowed = so.sweep.load(tmp_path, {"leadchrome.equal_pen_modifier": -5})
    assert labels(narrowed) == {"none", "kevlar vest"}
    assert "leadchrome.equal_pen_modifier -5" in narrowed.setting()


def test_a_lone_time_is_marked():
    result = so.aftermath(system="dkon", weapon="9mm", armour="none", times_s=[60], trials=50)
    axes = result.plot().axes[0]
    assert {line.get_marker() for line in axes.lines} == {"o"}
    assert [label.get_text() for label in axes.get_xticklabels()] == ["1 min"]
    assert "max_attacks" not in result.setting()


def test_no_means_no_in_a_charts_option():
    result = so.compare(system="dkon", weapon="9mm", trials=50)
    assert "exactly" in result.plot(chart="distribution", at_least="no").get_label()


def test_shot_has_no_shares_by_region():
    asked = {"system": "dkon", "armour": "none", "given_hit": True, "trials": 200}
    result = so.compare(weapon="00 buck", location=REGIONS, **asked)
    words = said(result.plot(chart="body_map").axes[0])
    assert len(words) == 12 and not any("(" in each for each in words)
