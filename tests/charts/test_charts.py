"""The studies' charts draw the results' own figures, and say no more than those bear out."""

import json
from pathlib import Path
from xml.etree import ElementTree

import matplotlib as mpl
import numpy as np
import pytest
from matplotlib.figure import Figure
from PIL import Image

import shootout as so
from charts.looking import drawn, faults, said
from shootout.charts.theme import THEMES
from shootout.charts.usual import CHARTS

WEAPONS = ["9mm Parabellum", ".44 Magnum"]
REGIONS = ["head", "face", "torso", "groin", "arms", "legs"]
GRADES = ["none", "IIA", "II", "IIIA"]
NAMES = "<script>", "a|b", "$5 special", "=1+1", r"$\frac$"
COLOURS = dict(zip(("asmrb", "leadchrome", "dkon"), THEMES["light"].games, strict=False))
EXACT_HITS = {"given_hit": True, "exact": True}
RELEASED = Path(__file__).parents[1] / "compatibility" / "0.1.0" / "results"


def title(figure):
    return " ".join(figure.texts[0].get_text().split())


def labelled(artists, label):
    return [each for each in artists if each.get_label() == label]


def upright_bars(axes, system):
    """By value, each one's height as a chance."""
    (bars,) = labelled(axes.collections, system)
    boxes = (path.get_extents() for path in bars.get_paths())
    return {round((box.x0 + box.x1) / 2): box.y1 / 100 for box in boxes}


def squares(figure):
    """Their shades, as they are read: by rows, from the left."""
    (shapes,) = figure.axes[0].collections
    corners = [tuple(path.vertices[0][::-1]) for path in shapes.get_paths()]
    return [shade for _, shade in sorted(zip(corners, shapes.get_array(), strict=True))]


def places(figure, words):
    return [box for text, box in drawn(figure).items() if text.get_text() == words]


def every_chart(result):
    """Those that suit it."""
    for home in CHARTS[result.study]:
        try:
            yield result.plot(chart=home.partition(".")[2])
        except so.InputError as reason:
            assert " needs " in str(reason)


@pytest.fixture(scope="module")
def hits():
    return so.compare(weapon=WEAPONS, given_hit=True, trials=400)


@pytest.fixture(scope="module")
def vests():
    return so.compare(weapon=["9mm", "AK-47"], armour=["none", "vest"], **EXACT_HITS)


@pytest.fixture(scope="module")
def endless():
    asked = {"system": "dkon", "location": "torso", "given_hit": True}
    return so.fight(weapon="9mm", trials=200, max_attacks=9, **asked)


def test_by_range_draws_each_system_in_its_colour_in_order_of_range():
    result = so.compare(weapon=WEAPONS[0], armour="none", range_m=[40, 5, 20], trials=400)
    (axes,) = result.plot(chart="by_range", event="down").axes
    for line, (system, colour) in zip(axes.lines, COLOURS.items(), strict=True):
        own = result.where(system=system).frame.sort_values("range_m")
        assert line.get_color() == colour
        assert np.allclose(line.get_xydata(), np.c_[own["range_m"], 100 * own["p_down"]])


def test_by_range_is_not_flat_at_100_per_cent_when_per_hit():
    result = so.compare(weapon="9mm", armour="none", range_m=[5, 100], **EXACT_HITS)
    line = result.plot(chart="by_range").axes[0].lines[1]
    assert np.allclose(line.get_ydata(), 100 * result.where(system="leadchrome").frame["p_down"])
    with pytest.raises(so.InputError, match=r"always 100%\. Compare without given_hit=True"):
        result.plot(chart="by_range", event="hit")


@pytest.mark.parametrize(("width", "columns"), [(700, 2), (360, 1)])
def test_panels_follow_the_grid(width, columns):
    asked = {"weapon": [*WEAPONS, ".22"], "armour": ["none", "vest"], "range_m": [5, 9]}
    figure = so.compare(**asked, system="dkon", exact=True).plot(chart="by_range", width=width)
    bare, vest = (places(figure, each) for each in ("no armour", "kevlar vest"))
    assert len(bare) == len(vest) == 3
    assert len({box.x0 for box in bare}) == len({box.x0 for box in vest}) == 1
    assert len({box.x0 for box in bare + vest}) == columns


def test_heat_map_puts_weapons_by_armour_on_one_scale_with_the_games_adjacent(hits):
    figure = hits.plot(chart="heat_map", measure="kill")
    assert list(hits.frame["system"][:3]) == list(COLOURS)
    assert np.allclose(squares(figure), 100 * hits.frame["p_kill"])
    assert figure.axes[0].collections[0].get_clim() == (0, 100)


def test_a_heat_maps_figures_move_with_their_labels(hits):
    figure = hits.plot(chart="heat_map", sort="high")
    assert [each for each in said(figure) if each in WEAPONS] == WEAPONS[::-1]
    assert np.allclose(squares(figure), np.roll(100 * hits.frame["p_down"], 6))


def test_a_large_heat_map_is_no_taller_than_its_rows():
    result = so.compare(weapon="kind:handgun", armour="all", given_hit=True, trials=10)
    figure = result.plot(chart="heat_map")
    assert figure.bbox.height < 1200 and not list(faults(figure))
    shaded = sum(len(axes.collections[0].get_paths()) for axes in figure.axes)
    assert shaded == result.frame["p_down"].notna().sum()


def test_a_fight_that_never_ends_is_not_a_gap_in_the_heat_map(endless):
    figure = endless.plot(chart="heat_map")
    median = endless.frame["median_attacks"][0]
    assert [text.get_text() for text in figure.axes[0].texts] == [f"{median:g}", "∞"]
    assert len(squares(figure)) == 2


def test_duel_matrix_has_the_shooter_in_rows():
    result = so.duel(
        weapon=WEAPONS, target_weapon=[*WEAPONS, "7.62x39mm"], system="dkon", trials=99
    )
    figure = result.plot(chart="duel_matrix")
    assert np.allclose(squares(figure), 100 * result.frame["p_win"])
    assert len({path.vertices[0][1] for path in figure.axes[0].collections[0].get_paths()}) == 2


def test_wins_names_no_favourite_within_noise():
    asked = {"armour": "none", "system": "dkon", "trials": 200}
    even = so.duel(weapon="9mm", **asked)
    figure = even.plot()
    assert even.frame["p_win"][0] != even.frame["p_loss"][0]
    assert title(figure) == "Neither side has a sure edge"
    widths = [bars[0].get_width() for bars in figure.axes[0].containers]
    assert np.allclose(widths, 100 * even.frame.loc[0, ["p_win", "p_draw", "p_loss"]].astype(float))
    uneven = so.duel(weapon=".25", target_weapon="AK-47", **asked)
    assert title(uneven.plot()) == "The target's side has a sure edge in [d-KonstruKtioN]"


def test_at_least_sums_the_tail(hits):
    bars = upright_bars(hits.plot(chart="distribution", at_least=True).axes[0], "asmrb")
    body = hits.histogram("body")[0] / 400
    tails = {value: body[value:].sum() for value in range(np.flatnonzero(body).max() + 1)}
    assert bars == pytest.approx(tails)


def test_a_bruise_is_not_at_least_a_mortal_wound():
    result = so.compare(weapon="club", armour="none", system="leadchrome", **EXACT_HITS)
    figure = result.plot(chart="distribution", at_least=True)
    names = result.provenance["measures"]["leadchrome"]["wound"]["labels"]
    shown = [names.index(each) for each in said(figure) if each in names]
    bars = dict(zip(shown, figure.axes[0].containers[0].datavalues / 100, strict=True))
    wounds = result.histogram("wound")[0]
    assert wounds[6:].sum() > 0.1
    assert np.allclose([bars.get(4, 0), bars[6]], [wounds[4:6].sum(), wounds[6:].sum()])


def test_a_measure_that_a_system_lacks_is_said_to_be_missing(hits):
    figure = hits.plot(chart="distribution", measure="dp")
    assert "There is no such figure in ASMRB and Lead & Chrome." in figure.get_label()
    assert [len(labelled(axes.collections, "dkon")) for axes in figure.axes] == [1] * 4


def test_a_shared_measure_has_the_games_on_one_scale(hits):
    panels = hits.plot(chart="distribution", measure="outcome").axes
    assert len(panels) == 4 and len({axes.get_xlim() for axes in panels}) == 1
    killed = [bars.datavalues[-1] for axes in panels for bars in axes.containers]
    assert np.allclose(killed, 100 * hits.frame["p_kill"])


def test_body_map_weighs_each_region_by_its_hits():
    asked = {"weapon": ".44 Magnum", "armour": "none", **EXACT_HITS}
    result = so.compare(**asked, location=REGIONS)
    words = said(result.plot(chart="body_map"))
    torsos = [each for each in words if each.startswith("torso")]
    assert torsos[:3] == ["torso 48.1%", "torso 30.0%", "torso 38.0%"]
    head = result.where(system="dkon", location="head").frame["p_kill"][0]
    anywhere = so.compare(**asked, system="dkon").frame["p_kill"][0]
    heads = [each for each in words if each.startswith("head")]
    assert heads[-1] == f"head {head:.0%} ({0.05 * head / anywhere:.0%})"
    assert words.count("groin: No such location in this game") == 4


def test_shot_has_no_shares_by_region():
    asked = {"system": "dkon", "armour": "none", "given_hit": True, "trials": 200}
    result = so.compare(weapon="00 buck", location=REGIONS, **asked)
    words = [each for each in said(result.plot(chart="body_map")) if each.startswith((*REGIONS,))]
    assert len(words) == 12 and not any("(" in each for each in words)


def test_armour_gain_joins_the_bare_chance_to_the_armoured(vests):
    (axes,) = vests.plot(chart="armour_gain").axes
    for label, armour in (("before", "none"), ("after", "vest")):
        (dots,) = labelled(axes.collections, label)
        assert np.allclose(
            dots.get_offsets()[:, 0], 100 * vests.where(armour=armour).frame["p_fatal"]
        )


def test_armour_gain_says_why_nothing_changes(vests):
    wide = said(figure := vests.plot(chart="armour_gain"))
    assert [each for each in wide if "no change" in each] == [
        "8%, no change: the vitals lie outside the vest",
        "17%, no change: the attack gets through",
    ]
    assert "11% to 4%" in wide and title(figure).endswith("does nothing in 2 of 6 cases")
    narrow = said(vests.plot(chart="armour_gain", width=360))
    assert {"8%, no change*", "* The vitals lie outside the vest."} <= set(narrow)


@pytest.mark.parametrize(
    ("asked", "why"),
    [
        ({"weapon": "9mm", "location": "head"}, "no hit lands on the armour"),
        ({"weapon": "9mm", "location": "torso"}, "there was no risk to remove"),
    ],
)
def test_the_vitals_are_not_blamed_for_hits_elsewhere(asked, why):
    result = so.compare(system="asmrb", armour=["none", "vest"], **asked, **EXACT_HITS)
    words = said(result.plot(chart="armour_gain", measure="kill"))
    assert any(each.endswith(f"no change: {why}") for each in words)


def test_a_gain_within_noise_is_not_claimed():
    asked = {"weapon": ".44 Magnum", "system": "leadchrome", "given_hit": True}
    result = so.compare(**asked, armour=["none", "vest"], trials=40)
    assert result.frame["p_fatal"].nunique() == 2
    words = said(figure := result.plot(chart="armour_gain"))
    assert "no sure difference" in title(figure)
    assert any("within the luck of the dice" in each.lower() for each in words)


def test_the_ladder_marks_the_step_that_stops_a_round():
    asked = {"weapon": "9mm", "system": "dkon", "armour": GRADES, "location": "torso"}
    result = so.compare(**asked, **EXACT_HITS)
    figure, chances = result.plot(chart="armour_ladder"), 100 * result.frame["p_down"]
    (line,), (cliff,) = (labelled(figure.axes[0].lines, each) for each in ("dkon", "cliff"))
    assert np.allclose(line.get_ydata(), chances)
    assert np.allclose(cliff.get_xydata(), [[1, chances[1]], [2, 0]])
    assert f"[d-KonstruKtioN]: {chances[1]:.0f}% to 0% at NIJ II" in said(figure)
    unsure = so.compare(**asked, given_hit=True, trials=5).plot(chart="armour_ladder")
    assert not labelled(unsure.axes[0].lines, "cliff")


def test_shots_has_the_median_on_a_bar_from_10_to_90_per_cent():
    result = so.fight(weapon="9mm", armour="none", system="leadchrome", trials=400)
    figure, (row,) = result.plot(chart="shots"), result.frame.to_dict("records")
    low, median, high = 1 + np.searchsorted(row["p_down_by"], [0.1, 0.5, 0.9])
    (bar,) = figure.axes[0].patches
    assert (bar.get_x(), bar.get_x() + bar.get_width()) == (low, high)
    assert {f"{median}", f"{low}\N{EN DASH}{high}"} <= {each.get_text() for each in figure.texts}


def test_shots_has_no_bar_for_a_fight_that_never_ends(endless):
    figure = endless.plot(chart="shots")
    assert len(figure.axes[0].patches) == 1 and "100% of fights never end" in said(figure)
    assert title(figure).endswith("in 1 of 2 cases most fights fail to")


def test_survival_draws_the_fights_still_going(endless):
    ending, never = (axes.lines[0].get_xydata() for axes in endless.plot().axes)
    own = endless.where(armour="none").survival()[: len(ending) - 1]
    assert np.allclose(ending[:-1], np.c_[own["attacks"], 100 * own["p"]])
    assert set(never[:, 1]) == {100}


def test_by_time_draws_out_and_dead_in_order_of_time():
    asked = {"weapon": "9mm", "armour": "none", "care": "none", "trials": 200}
    result = so.aftermath(**asked, times_s=[0, 60, 3600])
    lines, frame = iter(result.plot().axes[0].lines), result.by_time
    for system in COLOURS:
        for state in ("p_out", "p_dead"):
            assert np.allclose(
                next(lines).get_ydata(), 100 * frame[frame["system"] == system][state]
            )


def test_a_lone_time_is_marked():
    result = so.aftermath(system="dkon", weapon="9mm", armour="none", times_s=[60], trials=50)
    figure = result.plot()
    assert {line.get_marker() for line in figure.axes[0].lines} == {"o"}
    assert said(figure).count("1 min") == len(figure.axes) and "10 s" not in said(figure)
    assert "max_attacks" not in result.setting()


@pytest.mark.parametrize(
    ("options", "mend"),
    [
        ({"chart": "body_map"}, "given_hit=True and location="),
        ({"chart": "by_range"}, "several ranges"),
        ({"chart": "heat_map", "measure": "dwon"}, "Did you mean 'down'"),
        ({"chart": "heat_map", "mesure": "down"}, "Did you mean 'measure'"),
        ({"chart": "distribution", "measure": "location", "at_least": True}, "no order"),
        ({"chart": "armour_ladder"}, "3 armours or more.*armour="),
        ({"chart": "armour_gain", "measure": "fatl"}, "Did you mean 'fatal'"),
    ],
)
def test_a_chart_that_cannot_be_drawn_says_how_to_mend_it(hits, options, mend):
    with pytest.raises(so.InputError, match=mend):
        hits.plot(**options)


def test_armour_gain_asks_for_a_second_armour(hits):
    with pytest.raises(so.InputError, match=r"two armours or more\. Compare with armour="):
        hits.where(armour="none").plot(chart="armour_gain")


AXES = {
    "by_range": {"range_m": [5, 9]},
    "body_map": {"location": REGIONS[:2]},
    "armour_gain": {"armour": GRADES[:2]},
    "armour_ladder": {"armour": GRADES},
}
OF_COMPARE = [home.partition(".")[2] for home in CHARTS["compare"]]


@pytest.mark.parametrize("chart", OF_COMPARE)
def test_names_stay_plain_text_and_style_is_left_alone(chart, tmp_path):
    weapons = [so.Weapon(name=name, stats={"dkon": {"e_factor": 9}}) for name in NAMES]
    asked = {"armour": "none", **AXES.get(chart, {})}
    result = so.compare(weapon=weapons, system="dkon", given_hit=True, trials=50, **asked)
    before, figure = mpl.rcParams.copy(), Figure(figsize=(7, 9))
    assert result.plot(chart=chart, figure=figure, path=tmp_path / "chart.svg") is figure
    assert mpl.rcParams.copy() == before
    svg = ElementTree.parse(tmp_path / "chart.svg")
    assert set(NAMES) <= {text.text for text in svg.findall(".//{*}text")}
    assert json.loads(svg.find(".//{*}description").text) == result.provenance


@pytest.mark.parametrize("chart", OF_COMPARE)
def test_the_author_orders_and_names_the_rows(chart):
    asked = {"armour": "none", **AXES.get(chart, {}), **EXACT_HITS}
    result = so.compare(weapon=["9mm", "AK-47"], system="dkon", **asked)
    labels = {"AK-47": "Mine", "dkon": "Heritage"}
    words = said(result.plot(chart=chart, sort=["AK-47", "9mm"], labels=labels))
    assert words.index("Mine") < words.index("9mm Parabellum")
    assert not any("KonstruKtioN" in each or "AK-47" in each for each in words)


def test_a_png_carries_its_provenance_and_names_its_house_rules(tmp_path):
    result = so.compare(system="asmrb", rule="asmrb.mortality=false", trials=50, seed=5)
    figure = result.plot(chart="heat_map")
    figure.savefig(tmp_path / "chart.png")
    with Image.open(tmp_path / "chart.png") as image:
        assert json.loads(image.text["Description"]) == result.provenance
    small_print = said(figure)[-1]
    assert "house rules" in small_print and "mortality = no" in small_print


def test_the_command_line_chooses_the_chart(shootout):
    line = "compare --system dkon --trials 50 --chart-kind heat_map"
    assert shootout(f"{line} --chart c.svg --chart-option measure=kill").code == 0
    assert "Chance to kill outright" in Path("c.svg").read_text("utf-8")
    for bad in (line, f"{line}s --chart c.svg", f"{line} --chart c.svg --chart-option x=1"):
        assert shootout(bad)[:2] == (2, "")


def test_the_duel_chart_spells_out_both_sides_weapons():
    names = "Kessler-Voss Mk IV marksman's rifle", "Chicago typewriter with a drum magazine"
    guns = [so.Weapon(name=name, dkon={"e_factor": 9}) for name in names]
    duels = so.duel(weapon=guns, target_weapon=guns, armour="none", system="dkon", trials=10)
    labels = [each for each in said(duels.plot()) if each.startswith(names)]
    assert labels == [f"{a}, against the {b}" for a in names for b in names]


@pytest.mark.parametrize(
    ("chart", "scale"), [("armour_gain", "0%"), ("heat_map", "no armour"), ("distribution", "0")]
)
@pytest.mark.parametrize(("ranges", "tall"), [(2, False), (60, True)])
def test_a_tall_chart_repeats_its_scale(chart, scale, ranges, tall):
    asked = {"weapon": "9mm", "armour": ["none", "vest"], "system": "dkon", "exact": True}
    figure = so.compare(range_m=range(1, ranges + 1), **asked).plot(chart=chart)
    if chart == "armour_gain":
        assert figure.axes[0].xaxis.get_major_ticks()[0].label2.get_visible() == tall
    elif chart == "heat_map":
        assert len(places(figure, scale)) == 1 + tall
    else:  # each panel has its own, on both axes
        assert len(places(figure, scale)) == 2 * len(figure.axes) == 4 * ranges


def test_one_systems_axis_labels_only_its_own_rows(tmp_path):
    axes = {"weapon": "9mm", "armour": ["none", "vest"], "leadchrome.equal_pen_modifier": [-4, -5]}
    so.sweep.run({"trials": 50, "axes": axes}, tmp_path, progress=False)
    whole = so.sweep.load(tmp_path)
    words = said(whole.plot())
    assert words[words.index("no armour") + 1] == "ASMRB"
    own = "no armour, equal pen modifier (Lead & Chrome) -5"
    assert words[words.index(own) + 1] == "Lead & Chrome"
    assert len(list(every_chart(whole))) == 4
    narrowed = so.sweep.load(tmp_path, {"leadchrome.equal_pen_modifier": -5})
    assert {"no armour", "kevlar vest"} <= set(said(narrowed.plot()))
    assert "leadchrome.equal_pen_modifier -5" in narrowed.setting()


def test_no_means_no_in_a_charts_option():
    result = so.compare(system="dkon", weapon="9mm", trials=50)
    assert "exactly" in result.plot(chart="distribution", at_least="no").get_label()


@pytest.mark.parametrize("name", ["compare", "exact", "fight", "duel", "aftermath", "sweep"])
def test_the_first_releases_results_are_drawn(name):
    figures = list(every_chart(so.load(RELEASED / f"{name}.json")))
    assert figures and [fault for each in figures for fault in faults(each)] == []


@pytest.mark.parametrize(
    ("study", "asked"),
    [
        (so.compare, {"armour": GRADES, "range_m": [1, 2]}),
        (so.compare, {"location": REGIONS, "given_hit": True}),
        (so.fight, {}),
        (so.duel, {"target_weapon": "fist"}),
        (so.aftermath, {}),
    ],
)
def test_a_result_with_nothing_covered_says_so_in_every_chart(study, asked):
    for figure in every_chart(study(system="dkon", weapon="fist", trials=10, **asked)):
        assert title(figure).startswith("No game here has rules or stats")
