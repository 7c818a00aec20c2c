"""What people see of the findings about a whole list: their charts, tables and pages."""

import json
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import shootout as so
from charts.looking import faults, said
from shootout.results.finding import Finding
from shootout.results.words import Words, armoury, armoury_tables

EXAMPLES = Path(__file__).parent.parent.parent / "examples"
QUICK = {"system": "leadchrome", "range_m": 10, "armour": "kevlar vest", "trials": 200}
ODD = "<b>$1 *gun* $2|"
GUNS = pd.DataFrame(
    [
        ("Wasp", 1, 160, 6, 2),
        (ODD, 1, 150, 2, 2),
        ("Bartholomew's double-barrelled equaliser", 1, 90, 3, 2),
        ("Deer rifle", 2, 1200, 6, 4),
        ("Militia rifle", 2, None, 6, 3),
    ],
    columns=["name", "Tier", "price", "leadchrome.pen", "leadchrome.dc"],
).assign(kind="pistol")
PATCHED = GUNS.replace({"price": {160: 2000}, "name": {"Militia rifle": "Newcomer"}})
PATCHED.loc[0, "leadchrome.pen"] = 2
FIRST = {"catalogue": GUNS, "weapon": "tier:1", **QUICK}
MAKE = {
    "tournament": lambda: so.tournament(catalogue=GUNS, group_by="tier", **QUICK),
    "price": lambda: so.price(catalogue=GUNS, **QUICK),
    "fix": lambda: so.rebalance(**FIRST, may_change="pen"),
    "no fix": lambda: so.rebalance(**FIRST, goal=["undominated", "Wasp drops in 2 s"], steps=1),
    "patch": lambda: so.patch_notes(GUNS, PATCHED, group_by="tier", **QUICK),
    "no patch": lambda: so.patch_notes(GUNS, GUNS, **QUICK),
    "rules": lambda: so.patch_notes(
        "leadchrome", EXAMPLES / "flat-tasks.toml", **FIRST | {"system": None}
    ),
}


@cache
def finding(name):
    """As it is loaded again, which loses the types of its columns."""
    return Finding.from_json(json.loads(MAKE[name]().render("json")))


def marks(figure, label):
    return [line.get_xdata()[0] for line in figure.axes[0].lines if line.get_label() == label]


@pytest.mark.parametrize("width", [360, 700])
@pytest.mark.parametrize("name", MAKE)
def test_its_chart_can_be_read(name, width):
    assert list(faults(finding(name).plot(width=width))) == []


def test_a_long_list_shows_its_strongest_and_says_so():
    found = finding("tournament")
    rows = pd.concat(found.frame.assign(weapon=found.frame["weapon"] + f" {n}") for n in range(6))
    long = Finding("", rows.reset_index(drop=True), found.shown, [], found.provenance)
    figure = long.plot(width=360, top=20)
    widths = sorted(bar.get_width() for bar in figure.axes[0].patches)
    assert widths == approx(sorted(100 * rows["win_rate"])[-20:])
    assert "Only the 20 strongest" in " ".join(said(figure)) and list(faults(figure)) == []


def test_prices_are_drawn_on_a_log_scale_with_no_ring_for_the_unpriced():
    rows, figure = finding("price").frame, finding("price").plot()
    assert marks(figure, "ring") == approx(list(np.log10(rows["price"])), nan_ok=True)
    assert marks(figure, "dot") == approx(list(np.log10(rows["fair_price"])))


def test_a_fix_is_drawn_with_its_changes_and_its_goal():
    found, figure = finding("fix"), finding("fix").plot(sort="name")
    goals = found.details["goals"].sort_values("weapon")
    assert marks(figure, "ring") == approx(list(100 * goals["before"]))
    assert marks(figure, "dot") == approx(list(100 * goals["after"]))
    assert {(bar.get_x(), round(bar.get_width())) for bar in figure.axes[0].patches} == {(40, 20)}
    assert any(text.startswith("Penetration 6 to ") for text in said(figure))
    assert "missed" in said(finding("no fix").plot()) and "missed" not in said(figure)


def test_a_patch_is_drawn_with_what_was_added_and_removed():
    words = " ".join(said(finding("patch").plot(labels={"Wasp": "Hornet"})))
    assert "Hornet Penetration 6 to 2" in words and "Wasp" not in words
    assert "Hornet (price 160 to 2,000)" in words.partition("Also changed")[2]
    assert "Newcomer added" in words and "Militia rifle (removed)" in words


@pytest.mark.parametrize("name", MAKE)
def test_its_tables_fit_a_terminal_and_none_is_empty(name):
    found = finding(name)
    for table, rows in [
        (found, found.frame),
        *((found.table(n), f) for n, f in found.details.items()),
    ]:
        printed = repr(table)
        assert max(map(len, printed.splitlines())) <= 80 and "leadchrome" not in printed
        assert ("\n---" in printed) == ("<table" in table._repr_html_()) == bool(len(rows))


def test_a_patchs_table_says_what_was_added_and_removed():
    rows = [" ".join(line.split()) for line in repr(finding("patch")).splitlines()]
    assert "Militia rifle removed" in rows and any(r.startswith("Newcomer added") for r in rows)


def test_rounding_hides_neither_a_near_miss_nor_a_sure_move():
    goal = {"figure": "win rate", "least": 0.4, "most": 0.6}
    assert armoury_tables.reached(goal | {"after": 0.604, "met": False}) == "60.4%"
    assert armoury_tables.reached(goal | {"after": 0.596, "met": True}) == "60%"
    small = {"win_rate_before": 0.513, "win_rate": 0.506, "change": -0.007}
    assert armoury.sure_move(small) == "down 0.7 points"
    moved = pd.DataFrame([small | {"change": -0.014, "change_hi": -0.003}])
    assert [*armoury_tables.detail(Words(finding("patch")), moved)["change"]] == ["-1.4 ±1.1"]


def test_rules_are_named_in_words():
    rows = [" ".join(line.split()) for line in repr(finding("rules")).splitlines()]
    assert {"rule before after", "close difficulty 15 10", "lethal wounds, scratch 0-3 0-2"} < {
        *rows
    }


def test_patch_notes_tell_each_change_and_who_else_was_moved(tmp_path):
    page = so.report(finding("patch"), tmp_path / "notes")
    changed, _, others = page.with_suffix(".md").read_text("utf-8").partition("## Who else")
    (wasp,) = (line for line in changed.splitlines() if line.startswith("- **Wasp**"))
    assert "Penetration 6 to 2 (-" in wasp and "). Its win rate goes from" in wasp
    assert wasp.endswith("Also: price 160 to 2,000.")
    assert "- **Militia rifle**: removed." in changed
    assert r"| &lt;b&gt;\$1 \*gun\* \$2\| |" in others and "| Wasp |" not in others
    assert ODD not in page.read_text("utf-8")


def test_a_report_of_no_change_has_no_empty_table(tmp_path):
    text = so.report(finding("no fix"), tmp_path / "fix").read_text("utf-8")
    assert "Each figure that a goal bounds" in text and "<tbody></tbody>" not in text
