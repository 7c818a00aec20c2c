"""The studies' charts draw the results' own figures, and say no more than those bear out."""

import numpy as np
import pytest
from pytest import approx

import shootout as so
from charts.kept import DUELLISTS, REGIONS, figure, kept
from charts.looking import along, labelled, said, title, written
from shootout.charts.theme import THEMES

COLOURS = dict(zip(("asmrb", "leadchrome", "dkon"), THEMES["light"].games, strict=False))


def squares(chart):
    """Their shades, as they are read: by rows, from the left."""
    return list(chart.axes[0].collections[0].get_array().compressed())


def test_outcomes_has_the_results_own_figures():
    (killed,) = labelled(figure("three").axes[0].containers, "dead")
    assert killed.datavalues == approx(kept("three").frame["p_kill"].to_numpy())


def test_by_range_draws_each_system_in_its_colour_in_order_of_range():
    result = kept("ranges").where(weapon="9mm", armour="none")
    (axes,) = result.plot(chart="by_range", event="down").axes
    for line, (system, colour) in zip(axes.lines, COLOURS.items(), strict=True):
        own = result.where(system=system).frame.sort_values("range_m")
        assert line.get_color() == colour
        assert np.allclose(line.get_xydata(), own[["range_m", "p_down"]])


def test_by_range_is_not_flat_at_100_per_cent_when_per_hit():
    result, line = kept("far_hits"), figure("far_hits", "by_range").axes[0].lines[1]
    assert np.allclose(line.get_ydata(), result.where(system="leadchrome").frame["p_down"])
    with pytest.raises(so.InputError, match=r"always 100%\. Compare without given_hit=True"):
        result.plot(chart="by_range", event="hit")


@pytest.mark.parametrize(("width", "columns"), [(700, 2), (360, 1)])
def test_panels_follow_the_grid(width, columns):
    texts = figure("ranges", "by_range", width=width).texts
    bare, vest = (
        [text.get_position()[0] for text in texts if text.get_text() == armour]
        for armour in ("no armour", "kevlar vest")
    )
    assert len(bare) == len(vest) == 2 and len({*bare}) == len({*vest}) == 1
    assert len({*bare, *vest}) == columns


def test_heat_map_puts_weapons_by_armour_on_one_scale_with_the_games_adjacent():
    frame, chart = kept("hits").frame, figure("hits", "heat_map", measure="kill")
    assert list(frame["system"][:3]) == list(COLOURS)
    assert np.allclose(squares(chart), frame["p_kill"])
    assert chart.axes[0].collections[0].get_clim() == (0, 1)


def test_a_heat_maps_figures_move_with_their_labels():
    chart, weapons = figure("hits", "heat_map", sort="high"), [".44 Magnum", "9mm Parabellum"]
    assert [each for each in written(chart) if each in weapons] == weapons
    assert np.allclose(squares(chart), np.roll(kept("hits").frame["p_down"], 6))


def test_a_large_heat_map_is_no_taller_than_its_rows():
    chart = figure("handguns", "heat_map", width=700)
    shaded = sum(axes.collections[0].get_array().count() for axes in chart.axes)
    assert chart.bbox.height < 1200 and shaded == kept("handguns").frame["p_down"].count()


def test_a_fight_that_never_ends_is_not_a_gap_in_the_heat_map():
    chart, median = (
        figure("endless", "heat_map", width=360),
        kept("endless").frame["median_attacks"][0],
    )
    after = written(chart).index("∞")
    assert written(chart)[after - 1] == f"{median:g}" and len(squares(chart)) == 2


def test_duel_matrix_has_the_shooter_in_rows():
    result = kept("long_duels").where(system="leadchrome", weapon=[".22", "00 buck", "club"])
    chart = result.plot(chart="duel_matrix")
    assert np.allclose(squares(chart), result.frame["p_win"])
    assert len(chart.axes[0].collections[0].get_array()) == 3


def test_wins_has_each_sides_share():
    widths = [bars[0].get_width() for bars in figure("duel", "wins", width=360).axes[0].containers]
    assert widths == approx([*kept("duel").frame.loc[0, ["p_win", "p_draw", "p_loss"]]])


@pytest.mark.parametrize("chart", ["wins", "duel_matrix"])
def test_a_duels_chart_names_both_guns_and_how_they_were_played(chart):
    drawing = figure("duel", chart, width=360)
    assert ".25 ACP" in title(drawing) and "AK-47" in title(drawing)
    assert "Good play was estimated." in written(drawing)[-1]


@pytest.mark.parametrize(("name", "chart"), [("endless", "shots"), ("night", "fates")])
def test_plain_play_is_in_the_small_print(name, chart):
    assert "Play was plain." in written(figure(name, chart, width=360))[-1]


def test_several_duels_spell_out_both_sides_weapons():
    labels = [each for each in written(figure("duellists")) if each.startswith(DUELLISTS)]
    assert labels == [f"{a}, against the {b}" for a in DUELLISTS for b in DUELLISTS]


def test_at_least_sums_the_tail():
    hits = kept("hits").where(weapon="9mm", armour="none", system="asmrb")
    (bars,) = labelled(hits.plot(chart="distribution", at_least=True).axes[0].collections, "asmrb")
    boxes = (path.get_extents() for path in bars.get_paths())
    body = hits.histogram("body")[0] / 400
    tails = {value: body[value:].sum() for value in range(np.flatnonzero(body).max() + 1)}
    assert {round((box.x0 + box.x1) / 2): box.y1 for box in boxes} == approx(tails)
    assert "exactly" in hits.plot(chart="distribution", at_least="no").get_label()


def test_a_bruise_is_not_at_least_a_mortal_wound():
    result = kept("long").where(weapon="club", armour="none", system="leadchrome")
    chart = result.plot(chart="distribution", at_least=True)
    names = result.provenance["measures"]["leadchrome"]["wound"]["labels"]
    shown = [names.index(each) for each in written(chart) if each in names]
    bars = dict(zip(shown, chart.axes[0].containers[0].datavalues, strict=True))
    wounds = result.histogram("wound")[0] / 100
    assert wounds[6:].sum() > 0.1
    assert np.allclose([bars.get(4, 0), bars[6]], [wounds[4:6].sum(), wounds[6:].sum()])


def test_a_measure_that_a_system_lacks_is_said_to_be_missing():
    chart = figure("hits", "distribution", measure="dp")
    assert "There is no such figure in ASMRB and Lead & Chrome." in chart.get_label()
    assert [len(labelled(axes.collections, "dkon")) for axes in chart.axes] == [1] * 4


def test_a_shared_measure_has_the_games_on_one_scale():
    panels = figure("hits", "distribution", measure="outcome").axes
    assert len(panels) == 4 and len({axes.get_xlim() for axes in panels}) == 1
    killed = [chance for axes in panels for chance in axes.containers[0].datavalues[-3:]]
    assert np.allclose(killed, kept("hits").frame["p_kill"])


def test_body_map_weighs_each_region_by_its_hits():
    words = written(figure("regions", "body_map", width=360))
    torsos = [each for each in words if each.startswith("torso")]
    assert torsos[:3] == ["torso 48.1%", "torso 30.0%", "torso 38.0%"]
    head, *_, anywhere = kept("regions").where(system="dkon").frame["p_kill"]
    heads = [each for each in words if each.startswith("head")]
    assert heads[-1] == f"head {head:.0%} ({0.05 * head / anywhere:.0%})"
    assert words.count("groin: No such location in this game") == 4


def test_shot_has_no_shares_by_region():
    chart = kept("long_regions").where(weapon="00 buck", system="dkon").plot(chart="body_map")
    words = [each for each in written(chart) if each.startswith((*REGIONS,))]
    assert len(words) == 12 and not any("(" in each for each in words)


def test_armour_gain_joins_the_bare_chance_to_the_armoured():
    (axes,) = figure("vests", "armour_gain").axes
    for label, armour in (("ring", "none"), ("dot", "vest")):
        rows = kept("vests").where(armour=armour).frame
        assert along(axes, label) == approx([*rows["p_fatal"][[0, 3, 1, 4, 2, 5]]])  # by game


def test_armour_gain_says_why_nothing_changes():
    wide = written(chart := figure("vests", "armour_gain"))
    assert [each for each in wide if "no change" in each] == [
        "8%, no change: the vitals lie outside the vest",
        "17%, no change: the attack gets through",
    ]
    assert "11% to 4%" in wide and title(chart).endswith("does nothing in 2 of 6 cases")
    narrow = written(figure("vests", "armour_gain", width=360))
    assert {"8%, no change*", "* The vitals lie outside the vest."} <= set(narrow)


def test_the_vitals_are_not_blamed_for_hits_elsewhere():
    result = kept("places").where(system="asmrb", armour=["none", "II"])
    words = written(result.plot(chart="armour_gain", measure="kill"))
    whys = [each.partition("no change: ")[2] for each in words if "no change" in each]
    assert whys == ["no hit lands on the armour", "there was no risk to remove"]


def test_a_gain_within_noise_is_not_claimed():
    result = kept("long").where(weapon=".22", system="leadchrome", armour=["none", "II"])
    assert result.frame["p_fatal"].nunique() == 2
    words = written(chart := result.plot(chart="armour_gain"))
    assert "no sure difference" in title(chart)
    assert any("within the luck of the dice" in each.lower() for each in words)


def test_the_ladder_marks_the_step_that_stops_a_round():
    result = kept("places").where(system="dkon", location="torso")
    chart, chances = result.plot(chart="armour_ladder"), result.frame["p_down"]
    (line,), (cliff,) = (labelled(chart.axes[0].lines, each) for each in ("dkon", "cliff"))
    assert np.allclose(line.get_ydata(), chances)
    assert np.allclose(cliff.get_xydata(), [[1, chances[1]], [2, 0]])
    assert f"[d-KonstruKtioN]: {chances[1]:.0%} to 0% at NIJ II" in written(chart)
    assert not labelled(figure("unsure", "armour_ladder").axes[0].lines, "cliff")


def test_shots_has_the_median_on_a_bar_from_10_to_90_per_cent():
    chart, (row,) = figure("fights", "shots"), kept("fights").frame.to_dict("records")
    low, median, high = 1 + np.searchsorted(row["p_down_by"], [0.1, 0.5, 0.9])
    (bar,) = chart.axes[0].patches
    assert (bar.get_x(), bar.get_x() + bar.get_width()) == (low, high)
    assert {f"{median}", f"{low}\N{EN DASH}{high}"} <= {*written(chart)}


def test_shots_has_no_bar_for_a_fight_that_never_ends():
    chart = figure("endless", "shots")
    assert len(chart.axes[0].patches) == 1 and "100% of fights never end" in written(chart)


def test_survival_draws_the_fights_still_going():
    panels = figure("endless", "survival", width=360).axes
    ending, never = (axes.lines[0].get_xydata() for axes in panels)
    own = kept("endless").where(armour="none").survival()[: len(ending) - 1]
    assert np.allclose(ending[:-1], own[["attacks", "p"]]) and set(never[:, 1]) == {1}


def test_by_time_draws_out_and_dead_in_order_of_time():
    lines, frame = (
        iter(figure("wounds", "by_time", width=360).axes[0].lines),
        kept("wounds").by_time,
    )
    for system in COLOURS:
        for state in ("p_out", "p_dead"):
            assert np.allclose(next(lines).get_ydata(), frame[frame["system"] == system][state])


def test_a_lone_time_is_marked():
    chart = figure("one_time")
    assert {line.get_marker() for line in chart.axes[0].lines} == {"o"}
    assert [each for each in said(chart) if each in ("1 min", "10 s")] == ["1 min"] * len(
        chart.axes
    )


@pytest.mark.parametrize(
    ("name", "options", "mend"),
    [
        ("hits", {"chart": "body_map"}, "given_hit=True and location="),
        ("hits", {"chart": "by_range"}, "several ranges"),
        ("hits", {"chart": "heat_map", "measure": "dwon"}, "Did you mean 'down'"),
        ("hits", {"chart": "heat_map", "mesure": "down"}, "Did you mean 'measure'"),
        ("hits", {"chart": "distribution", "measure": "location", "at_least": True}, "no order"),
        ("hits", {"chart": "armour_ladder"}, "3 armours or more.*armour="),
        ("hits", {"chart": "armour_gain", "measure": "fatl"}, "Did you mean 'fatal'"),
        ("three", {"chart": "armour_gain"}, r"two armours or more\. Compare with armour="),
        ("fights", {"by": "secnds"}, "Did you mean 'seconds'"),
        ("handguns", {}, r"room for 300 match-ups.*result\.where"),
    ],
)
def test_a_chart_that_cannot_be_drawn_says_how_to_mend_it(name, options, mend):
    with pytest.raises(so.InputError, match=mend):
        kept(name).plot(**options)


@pytest.mark.parametrize(("name", "is_tall"), [("vests", False), ("tall", True)])
def test_a_tall_chart_repeats_its_scale(name, is_tall):
    tick = figure(name, "armour_gain").axes[0].xaxis.get_major_ticks()[0]
    assert tick.label2.get_visible() == is_tall
    assert written(figure(name, "heat_map")).count("no armour") == 1 + is_tall


def test_one_systems_axis_labels_only_its_own_rows():
    words = written(figure("swept"))
    assert words[words.index("no armour") + 1] == "ASMRB"
    own = "no armour, equal pen modifier (Lead & Chrome) -5"
    assert words[words.index(own) + 1] == "Lead & Chrome"
