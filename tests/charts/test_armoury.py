"""What people see of the findings about a whole list: their charts, tables and pages."""

from dataclasses import replace

import pandas as pd
import pytest
from pytest import approx

import shootout as so
from charts.kept import ODD, figure, kept
from charts.looking import along, faults, written
from shootout.balance.armoury.finding import changes_in_points
from shootout.balance.armoury.patch_words import _sure_move
from shootout.balance.armoury.rebalance_words import reached

LISTS = "tournament", "price", "fix", "no_fix", "patch", "no_patch", "new_rules"


def test_a_long_list_shows_its_strongest_and_says_so():
    found = kept("tournament")
    rows = pd.concat(found.frame.assign(weapon=found.frame["weapon"] + f" {n}") for n in range(6))
    chart = replace(found, frame=rows.reset_index(drop=True)).plot(width=360, top=20)
    widths = sorted(bar.get_width() for bar in chart.axes[0].patches)
    assert widths == approx(sorted(rows["win_rate"])[-20:])
    assert "Only the 20 strongest" in chart.get_label() and list(faults(chart)) == []


def test_prices_are_drawn_on_a_log_scale_with_no_ring_for_the_unpriced():
    rows, (axes,) = (
        kept("price").frame.astype({"price": float}),
        figure("price", "prices", width=360).axes,
    )
    assert sorted(pd.Series(along(axes, "ring")).dropna()) == approx(sorted(rows["price"].dropna()))
    assert sorted(along(axes, "dot")) == approx(sorted(rows["fair_price"]))
    low, middle, high = axes.transData.transform([(100, 0), (200, 0), (400, 0)])[:, 0]
    assert middle - low == approx(high - middle)


def test_a_fix_is_drawn_with_its_changes_and_its_goal():
    goals, chart = kept("fix").details["goals"].sort_values("weapon"), figure("fix", sort="name")
    (axes,) = chart.axes
    assert along(axes, "ring") == approx(list(goals["before"]))
    assert along(axes, "dot") == approx(list(goals["after"]))
    assert {(bar.get_x(), round(bar.get_width(), 9)) for bar in axes.patches} == {(0.4, 0.2)}
    assert any(text.startswith("Penetration 6 to ") for text in written(chart))
    assert "missed" in written(figure("no_fix")) and "missed" not in written(chart)


def test_a_goal_against_each_rival_is_drawn_against_the_hardest():
    goals = kept("no_fix").details["goals"].query("goal == 'undominated'")
    lowest = goals.groupby("weapon")["after"].min()
    assert sorted(along(figure("no_fix").axes[0], "dot")) == approx(sorted(lowest))


def test_a_patch_is_drawn_with_what_was_added_and_removed():
    words = " ".join(written(kept("patch").plot(labels={"Wasp": "Hornet"})))
    assert "Hornet Penetration 6 to 2" in words and "Wasp" not in words
    assert "Hornet (price 160 to 2,000)" in words.partition("Also changed")[2]
    assert "Newcomer added" in words and "Militia rifle (removed)" in words


@pytest.mark.parametrize("name", LISTS)
def test_its_tables_fit_a_terminal_and_none_is_empty(name):
    found = kept(name)
    for table, rows in [
        (found, found.frame),
        *((found.table(n), f) for n, f in found.details.items()),
    ]:
        printed = repr(table)
        assert max(map(len, printed.splitlines())) <= 80 and "leadchrome" not in printed
        assert ("\n---" in printed) == ("<table" in table._repr_html_()) == bool(len(rows))


def test_a_patchs_table_says_what_was_added_and_removed():
    rows = [" ".join(line.split()) for line in repr(kept("patch")).splitlines()]
    assert "Militia rifle removed" in rows and any(r.startswith("Newcomer added") for r in rows)


def test_rounding_hides_neither_a_near_miss_nor_a_sure_move():
    goal = {"figure": "win rate", "least": 0.4, "most": 0.6}
    assert reached(goal | {"after": 0.604, "met": False}) == "60.4%"
    assert reached(goal | {"after": 0.596, "met": True}) == "60%"
    small = {"win_rate_before": 0.513, "win_rate": 0.506, "change": -0.007}
    assert _sure_move(small) == "down 0.7 points"
    moved = pd.DataFrame([small | {"change": -0.014, "change_hi": -0.003}])
    assert [*changes_in_points(moved)] == ["-1.4 ±1.1"]


def test_rules_are_named_in_words():
    rows = [" ".join(line.split()) for line in repr(kept("new_rules")).splitlines()]
    assert {"rule before after", "close difficulty 15 10", "lethal wounds, scratch 0-3 0-2"} < {
        *rows
    }


@pytest.mark.end_to_end
def test_patch_notes_tell_each_change_and_who_else_was_moved(tmp_path):
    page = so.report(kept("patch"), tmp_path / "notes")
    changed, _, others = page.with_suffix(".md").read_text("utf-8").partition("## Who else")
    (wasp,) = (line for line in changed.splitlines() if line.startswith("- **Wasp**"))
    assert "Penetration 6 to 2 (-" in wasp and "). Its win rate goes from" in wasp
    assert wasp.endswith("Also: price 160 to 2,000.")
    assert "- **Militia rifle**: removed." in changed
    assert r"| &lt;b&gt;\$1 \*gun\* \$2\| |" in others and "| Wasp |" not in others
    assert ODD not in page.read_text("utf-8")


@pytest.mark.end_to_end
def test_a_report_of_no_change_has_no_empty_table(tmp_path):
    text = so.report(kept("no_fix"), tmp_path / "fix").read_text("utf-8")
    assert "Each figure that a goal bounds" in text and "<tbody></tbody>" not in text
