"""The charts of the analyses: their marks and their words."""

import pytest
from pytest import approx

import shootout as so
from charts.kept import figure, kept
from charts.looking import along, labelled, written


def by_game(rows):
    return rows.iloc[rows["system"].factorize()[0].argsort(kind="stable")]


def both(name, chart):
    return kept(name), figure(name, chart, width=360).axes


@pytest.mark.parametrize("kind", ["chance", "mean"])
class TestTheMarksAreTheFindingsOwnFigures:
    def test_differences(self, kind):
        found, (axes,) = both(f"diff_{kind}", "differences")
        for mark, side in (("ring", "before"), ("dot", "after")):
            assert along(axes, mark) == approx(list(by_game(found.frame)[side]))

    def test_solution(self, kind):
        found, panels = both(f"solve_{kind}", "solution")
        curves = found.details["scan"].groupby("weapon", sort=False)
        for axes, (_, scan) in zip(panels, curves, strict=True):
            assert along(axes, "dkon") == list(scan["value"])
            assert list(axes.lines[0].get_ydata()) == approx(list(scan["figure"]))

    def test_gaps(self, kind):
        found, (axes,) = both(f"disagree_{kind}", "gaps")
        for system in found.provenance["systems"]:
            figures = found.frame[f"{found.told['column']}_{system}"]
            assert along(axes, system) == approx(list(figures))

    def test_a_ranking(self, kind):
        found, (axes,) = both(f"rank_{kind}", "front")
        for system, rows in found.frame.groupby("system"):
            assert sorted(along(axes, system)) == approx(sorted(rows[found.told["column"]]))

    def test_fronts_have_a_panel_for_each_tier_on_equal_scales(self, kind):
        found, panels = both(f"costs_{kind}", "front")
        assert len(panels) == 2 and len({(a.get_xlim(), a.get_ylim()) for a in panels}) == 1
        for axes, (_, tier) in zip(panels, found.frame.groupby("tier", sort=False), strict=True):
            for system, rows in tier[tier["status"] != "dominated"].groupby("system"):
                (dots,) = labelled(axes.lines, system)
                assert sorted(dots.get_ydata()) == approx(sorted(rows[found.told["column"]]))

    def test_stats(self, kind):
        found, (axes,) = both(f"stats_{kind}", "tornado")
        for bars in axes.containers:
            changes = found.frame[bars.get_label()].fillna(0)
            assert sorted(filter(None, bars.datavalues)) == approx(sorted(changes[changes != 0]))
        assert len(axes.containers) == 4

    def test_rulings(self, kind):
        found, (axes,) = both(f"rules_{kind}", "tornado")
        widths, changes = [bar.get_width() for bar in axes.patches], found.frame["change"]
        assert widths and widths == approx(list(changes[changes != 0]))

    def test_spread(self, kind):
        found, (axes,) = both(f"rules_{kind}", "spread")
        rows = by_game(found.details["spread"])
        assert [bar.get_x() for bar in axes.patches] == approx(list(rows["least"]))
        assert [bar.get_x() + bar.get_width() for bar in axes.patches] == approx(list(rows["most"]))


def test_a_chance_has_a_scale_in_per_cent():
    axis = figure("diff_chance", "differences", width=360).axes[0].xaxis
    assert [label.get_text() for label in axis.get_ticklabels()] == [
        f"{tick:.0%}" for tick in axis.get_ticklocs()
    ]


@pytest.mark.parametrize(("kind", "better"), [("chance", "higher"), ("mean", "lower")])
def test_a_ranking_says_which_way_is_better_and_puts_the_best_first(kind, better):
    words = written(figure(f"rank_{kind}", "front", width=360))
    assert any(f"({better} is better)" in each for each in words)
    assert words.index("AK-47") < words.index(".22 Long Rifle")


@pytest.mark.parametrize(
    ("name", "chart"),
    [
        *((f"{name}_chance", None) for name in ("diff", "solve", "disagree", "rank", "stats")),
        ("rules_chance", "spread"),
        ("three", "heat_map"),
        ("three", "distribution"),
    ],
)
def test_the_author_has_the_names_and_the_order(name, chart):
    labels = {"AK-47": "Old Faithful", ".22 Long Rifle": "Plinker", "9mm Parabellum": "Nine"}
    asked = {"labels": labels, "sort": ["Nine", "Plinker"], "title": "", "subtitle": ""}
    words = " ".join(written(kept(name).plot(chart=chart, **asked)))
    assert words.index("Nine") < words.index("Plinker") < words.index("Old Faithful")


@pytest.mark.parametrize(
    ("name", "first"),
    [("costs_chance", "Handgun"), ("audit", "Lead & Chrome"), ("rules_chance", "Mode = quick")],
)
def test_tiers_books_and_rulings_are_sorted_too(name, first):
    usual, own = (written(figure(name, sort=sort)).index(first) for sort in (None, (first, "none")))
    assert own < usual


def test_changes_are_sorted_by_size():
    high, low = (figure("diff_chance", sort=sort) for sort in ("high", "low"))
    names = [[t.get_text() for t in f.texts if t.get_weight() == "bold"][1:] for f in (high, low)]
    assert len(names[0]) == 3 and names[0] == names[1][::-1]


@pytest.mark.parametrize(
    ("name", "chart", "reason"),
    [
        ("diff_noughts", "differences", "no change"),
        ("disagree_noughts", "gaps", "nowhere surely disagree"),
        ("rank_noughts", "front", "None of"),
        ("rules_noughts", "tornado", "none of 1 moved it"),
        ("rules_noughts", "spread", "no ruling tried moves it"),
    ],
)
def test_a_chart_of_noughts_has_a_scale_and_a_reason(name, chart, reason):
    drawing = figure(name, chart, width=360)
    assert reason in " ".join(written(drawing)) and len(drawing.axes[0].get_xticks()) > 1


def test_gaps_shows_as_many_as_are_asked_for():
    assert len(along(figure("disagree_chance", top=2).axes[0], "dkon")) == 2
    with pytest.raises(so.InputError, match="top"):
        figure("disagree_chance", top=0)


def test_a_duels_stats_are_drawn_for_either_measure():
    for measure in ("win", "survive"):
        (bar,) = figure("duellist", measure=measure).axes[0].containers[-1]
        assert bar.get_width() == approx(kept("duellist").frame[f"{measure}_up"][0])
    with pytest.raises(so.InputError, match="win"):
        figure("duellist", measure="kill")
