"""The charts of the analyses: their marks, their words, and that they can be read."""

from functools import cache
from itertools import product
from xml.etree import ElementTree

import pytest
from pytest import approx

import shootout as so
from charts.looking import faults, said
from shootout.charts.usual import CHARTS

WEAPONS = {"few": ["AK-47", ".22", "9mm"], "long": "kind:handgun"}
MEASURES = {
    "chance": {"study": "compare", "measure": "down"},
    "mean": {"study": "fight", "measure": "attacks"},
}
ANALYSES = "diff", "solve", "disagree", "audit", "rank", "sensitivity"
# Each way of asking that has a layout of its own, with its analysis and chart.
LAYOUTS = {
    "diff": ("diff", "differences"),
    "solve": ("solve", "solution"),
    "disagree": ("disagree", "gaps"),
    "audit": ("audit", "formulas"),
    "rank": ("rank", "front"),
    "costs": ("rank", "front"),
    "stats": ("sensitivity", "tornado"),
    "rules": ("sensitivity", "tornado"),
    "spread": ("sensitivity", "spread"),
}

# An audit has no measure or weapons to choose.
ASKED = [
    ("audit", "chance", "few"),
    *product(sorted(LAYOUTS.keys() - {"audit"}), MEASURES, WEAPONS),
]


@cache
def finding(layout, figure="chance", weapons="few"):
    if layout == "spread":
        return finding("rules", figure, weapons)
    if layout == "audit":
        return so.audit()
    asked = {"weapon": WEAPONS[weapons], "armour": "kevlar vest", **MEASURES[figure]}
    asked |= {"exact": True} if figure == "chance" else {"exact": False, "trials": 200}
    if layout == "diff":
        return so.diff(**asked | {"armour": ["none", "kevlar vest"]})
    if layout == "solve":
        goal = {"down": "down<0.1", "attacks": "attacks>8"}[asked.pop("measure")]
        return so.solve("armour.dkon.projectile", goal, between=(6, 12), **asked)
    if layout == "disagree":
        return so.disagree(**asked)
    if layout == "stats":
        return so.sensitivity(vary="stats", of="weapon", only=["dc", "e_factor"], **asked)
    if layout == "rules":
        return so.sensitivity(vary="rules", only=["mode", "ball_stun", "e_factor"], **asked)
    costs = {"cost": "price", "group_by": "kind"} if layout == "costs" else {}
    return so.rank(**asked, **costs)


def drawn(layout, *asked, **options):
    return finding(layout, *asked).plot(chart=LAYOUTS[layout][1], **options)


def by_game(rows):
    return rows.iloc[rows["system"].factorize()[0].argsort(kind="stable")]


def along(axes, label):
    return [x for line in axes.lines if line.get_label() == label for x in line.get_xdata()]


def test_no_chart_of_an_analysis_is_left_out():
    charts = {(study, each.partition(".")[2]) for study in ANALYSES for each in CHARTS[study]}
    assert charts == set(LAYOUTS.values())


@pytest.mark.parametrize("width", [360, 700])
@pytest.mark.parametrize(("layout", "figure", "weapons"), ASKED)
def test_it_can_be_read(layout, figure, weapons, width):
    assert list(faults(drawn(layout, figure, weapons, width=width))) == []


@pytest.mark.parametrize(("figure", "times"), [("chance", 100), ("mean", 1)])
class TestTheMarksAreTheFindingsOwnFigures:
    def test_differences(self, figure, times):
        frame, (axes,) = finding("diff", figure).frame, drawn("diff", figure).axes
        for side in ("before", "after"):
            assert along(axes, side) == approx(list(times * by_game(frame)[side]))

    def test_solution(self, figure, times):
        curves = finding("solve", figure).details["scan"].groupby("weapon", sort=False)
        for axes, (_, scan) in zip(drawn("solve", figure).axes, curves, strict=True):
            assert along(axes, "dkon") == list(scan["value"])
            assert list(axes.lines[0].get_ydata()) == approx(list(times * scan["figure"]))

    def test_gaps(self, figure, times):
        found, (axes,) = finding("disagree", figure), drawn("disagree", figure).axes
        for system in found.provenance["systems"]:
            figures = found.frame[f"{found.told['column']}_{system}"]
            assert along(axes, system) == approx(list(times * figures))

    def test_a_ranking(self, figure, times):
        found, (axes,) = finding("rank", figure), drawn("rank", figure).axes
        for system, rows in found.frame.groupby("system"):
            assert sorted(along(axes, system)) == approx(sorted(times * rows[found.told["column"]]))

    def test_fronts_have_a_panel_for_each_tier_on_equal_scales(self, figure, times):
        found, panels = finding("costs", figure), drawn("costs", figure).axes
        assert len(panels) == 2 and len({(a.get_xlim(), a.get_ylim()) for a in panels}) == 1
        for axes, (_, tier) in zip(panels, found.frame.groupby("tier", sort=False), strict=True):
            for system, rows in tier[tier["status"] != "dominated"].groupby("system"):
                (dots,) = (line for line in axes.lines if line.get_label() == system)
                assert sorted(dots.get_ydata()) == approx(
                    sorted(times * rows[found.told["column"]])
                )

    def test_stats(self, figure, times):
        frame, (axes,) = finding("stats", figure).frame, drawn("stats", figure).axes
        for bars in axes.containers:
            changes = times * frame[f"{MEASURES[figure]['measure']}_{bars.get_label()}"].fillna(0)
            widths = sorted(bar.get_width() for bar in bars if bar.get_width())
            assert widths == approx(sorted(changes[changes != 0]))
        assert len(axes.containers) == 4

    def test_rulings(self, figure, times):
        changes, (axes,) = finding("rules", figure).frame["change"], drawn("rules", figure).axes
        widths = [bar.get_width() for bar in axes.patches]
        assert widths and widths == approx(list(times * changes[changes != 0]))

    def test_spread(self, figure, times):
        rows, (axes,) = finding("rules", figure).details["spread"], drawn("spread", figure).axes
        rows = by_game(rows)
        assert [bar.get_x() for bar in axes.patches] == approx(list(times * rows["least"]))
        tips = [bar.get_x() + bar.get_width() for bar in axes.patches]
        assert tips == approx(list(times * rows["most"]))


def test_a_ranking_says_which_way_is_better_and_puts_the_best_first():
    for figure, better in (("chance", "higher"), ("mean", "lower")):
        words = said(drawn("rank", figure))
        assert any(f"({better} is better)" in each for each in words)
        assert words.index("AK-47") < words.index(".22 Long Rifle")


@pytest.mark.parametrize("layout", ["diff", "solve", "disagree", "rank", "stats", "spread"])
def test_the_author_has_the_names_and_the_order(layout):
    labels = {"AK-47": "Old Faithful", ".22 Long Rifle": "Plinker", "dkon": "Heritage"}
    for names in (["Old Faithful", "Plinker"], ["Plinker", "Old Faithful"]):
        words = " ".join(said(drawn(layout, labels=labels, sort=names, title="", subtitle="")))
        assert words.index(names[0]) < words.index(names[1])
        assert "Heritage" in words and "KonstruKtioN" not in words


@pytest.mark.parametrize(
    ("layout", "first"),
    [("costs", "Handgun"), ("audit", "Lead & Chrome"), ("rules", "Mode = quick")],
)
def test_tiers_books_and_rulings_are_sorted_too(layout, first):
    usual, own = (said(drawn(layout, sort=sort)).index(first) for sort in (None, [first, "none"]))
    assert own < usual


def test_changes_are_sorted_by_size():
    high, low = (drawn("diff", sort=sort) for sort in ("high", "low"))
    names = [[t.get_text() for t in f.texts if t.get_weight() == "bold"][1:] for f in (high, low)]
    assert len(names[0]) == 3 and names[0] == names[1][::-1]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_users_text_stays_text(layout, tmp_path):
    name = r"$\x$ <b>&"
    drawn(layout, labels={"dkon": name, "AK-47": name}).savefig(tmp_path / "chart.svg")
    texts = ElementTree.parse(tmp_path / "chart.svg").iterfind(".//{*}text")
    assert any(name in each.text for each in texts)


@pytest.mark.parametrize("width", [360, 700])
def test_a_chart_of_noughts_has_a_scale_and_a_reason(width):
    asked = {"weapon": [".22", ".25 ACP"], "location": "torso", "measure": "kill", "exact": True}
    asked |= {"armour": "NIJ IV", "system": ["dkon", "leadchrome"]}
    rules = so.sensitivity(vary="rules", only="sixths", **asked)
    charts = {
        "no change": so.diff(**asked).plot(width=width),
        "nowhere surely disagree": so.disagree(**asked).plot(width=width),
        "None of 2 weapons": so.rank(**asked).plot(width=width),
        "none of 1 moved it": rules.plot(width=width),
        "no ruling tried moves it": rules.plot(chart="spread", width=width),
    }
    for reason, figure in charts.items():
        assert list(faults(figure)) == [] and reason in " ".join(said(figure))
        low, high = figure.axes[0].get_xlim()
        assert high - low >= 1


def test_gaps_shows_as_many_as_are_asked_for():
    assert len(along(drawn("disagree", top=2).axes[0], "dkon")) == 2
    with pytest.raises(so.InputError, match="top"):
        drawn("disagree", top=0)


def test_a_duels_stats_are_drawn_for_either_measure():
    found = so.sensitivity(weapon="9mm", armour="none", system="asmrb", only="dex", trials=300)
    for measure in ("win", "survive"):
        (bar,) = found.plot(measure=measure).axes[0].containers[-1]
        assert bar.get_width() == approx(100 * found.frame[f"{measure}_up"][0])
    with pytest.raises(so.InputError, match="win"):
        found.plot(measure="kill")
