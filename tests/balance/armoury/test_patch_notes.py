from pathlib import Path

import pytest

import shootout as so
from balance.armoury.toy import ONE_SITUATION, TOY, ask, column, gun, guns, notes, vest
from shootout.results.words import Words

GAMES = Path(__file__).parents[3] / "examples/games"
BEFORE = [*guns(4, 4, 4), gun("D", price=100, damage=7, aim=1)]
AFTER = [*guns(4, 4, 4), gun("D", price=80, damage=5, aim=0)]


def rows(found):
    return {(r.name, r.stat): (r.before, r.after) for r in found.frame.itertuples()}


def test_each_change_is_listed_with_what_it_did_and_who_else_moved():
    found = so.patch_notes(BEFORE, AFTER, **ONE_SITUATION)
    assert rows(found) == {("D", "price"): (100, 80), ("D", "damage"): (7, 5), ("D", "aim"): (1, 0)}
    moved = found.details["moved"].set_index("name")
    for name, entries in {"win_rate_before": BEFORE, "win_rate": AFTER}.items():
        assert moved[name].to_dict() == column(ask(so.tournament, entries), "win_rate")
    assert moved["changed"].to_dict() == {"D": True, "A": False, "B": False, "C": False}
    assert moved["change_hi"]["D"] < -0.1 and (moved["change_lo"].drop("D") > 0.02).all()
    alone = column(found, "alone", "stat")
    assert moved["change"]["D"] < alone["damage"] < alone["aim"] < alone["price"] == 0


def test_duels_that_the_patch_does_not_reach_are_played_once(duels):
    so.patch_notes(BEFORE, [*BEFORE[:3], gun("D", price=80, damage=5, aim=1)], **ONE_SITUATION)
    assert (duels.count({"A", "B"}), duels.count({"A", "D"})) == (1, 2)


def test_a_price_alone_moves_nobody():
    found = so.patch_notes([*guns(4), gun("B", price=5)], [*guns(4), gun("B")], **ONE_SITUATION)
    assert rows(found) == {("B", "price"): (5, None)}
    assert not found.details["moved"][["change", "change_lo", "change_hi"]].any(axis=None)


def test_the_same_sheet_has_no_notes():
    assert so.patch_notes(BEFORE, BEFORE, **ONE_SITUATION).frame.empty


def test_entries_come_and_go():
    found = so.patch_notes(BEFORE, [*BEFORE[:3], gun("New", damage=1)], **ONE_SITUATION)
    assert rows(found) == {("New", "listed"): (False, True), ("D", "listed"): (True, False)}
    assert found.details["moved"].set_index("name")["change_lo"]["A"] > 0.1


def test_a_sheet_of_weapons_and_armours_says_which_changes_it_leaves_out():
    before, after = ([*BEFORE, vest("Vest", soak), vest("Coat", 2)] for soak in (1, 3))
    assert "the changes to Vest." in notes(so.patch_notes(before, after, **ONE_SITUATION))
    found = so.patch_notes(before, after, of="armour", system=TOY, weapon="A")
    assert rows(found) == {("Vest", "soak"): (1, 3)}
    assert found.frame["change_lo"].item() > 0.2
    assert "the changes to" not in notes(found)


def test_two_sets_of_rules():
    frail = so.variant(TOY, "frail", switches={"hit_points": 4})
    entries = [gun("Sure", damage=3, aim=4), gun("Heavy", damage=12, aim=-2)]
    found = so.patch_notes(TOY, frail, catalogue=entries, range_m=10, armour="none")
    assert rows(found) == {("rules", "hit_points"): (24, 4)}
    assert found.details["moved"].set_index("name")["change_lo"]["Sure"] > 0.1


def written(found, folder):
    so.report(found, folder)
    return (folder / "report.md").read_text("utf-8")


def test_the_largest_change_comes_first():
    after = [gun("A", damage=5), *BEFORE[1:3], gun("D", price=100, damage=1, aim=0)]
    shown = so.patch_notes([gun("A"), *BEFORE[1:]], after, **ONE_SITUATION).for_reader().shown
    assert [*zip(shown["weapon"], shown["stat"], strict=True)] == [
        ("D", "damage"),
        ("D", "aim"),
        ("A", "damage"),
    ]


def test_a_win_rate_is_never_beside_a_price(tmp_path):
    before, after = ([gun("A", price=n), gun("B", damage=n), gun("C")] for n in (4, 9))
    found = so.patch_notes(before, after, **ONE_SITUATION)
    shown = found.for_reader().shown.set_index("weapon")
    assert shown["win rate"]["A"] == "" and " to 8" in shown["win rate"]["B"]
    (line,) = [each for each in written(found, tmp_path).splitlines() if "price 4 to 9" in each]
    assert "win rate" not in line


def test_a_weapon_in_a_new_tier_is_the_same_weapon():
    def tiered(tier):
        tiers = {"A": 1, "B": 1, "C": tier, "D": 2, "E": 2}
        return [
            gun(n, extra={"tier": t}, damage=5 if n == "C" else 3 * t) for n, t in tiers.items()
        ]

    found = so.patch_notes(tiered(1), tiered(2), group_by="tier", **ONE_SITUATION)
    (row,) = found.frame.itertuples()
    assert row.win_rate_before > 0.6 > 0.5 > row.win_rate
    assert "new" not in [text.get_text() for text in found.plot().texts]


def of_two_games(folder, old, new):
    for name, code in {"old": old, "new": new}.items():
        (folder / f"{name}.py").write_text(code)
    asked = {"catalogue": GAMES / "gear.csv", "armour": "none", "trials": 50}
    return so.patch_notes(folder / "old.py", folder / "new.py", **asked)


def test_a_line_that_changes_its_depth_is_a_change_and_is_shown_as_a_diff(tmp_path):
    bonus = "    if natural > 15:\n        damage += 1\n{}    damage += 9\n    foe.lost +="
    code = (GAMES / "tunnels.py").read_text().replace("    foe.lost +=", bonus)
    found = of_two_games(tmp_path, code.format(""), code.format("    "))
    assert rows(found) == {("rules", "line 29"): ("    damage += 9", "        damage += 9")}
    assert "damage +=" not in " ".join(Words(found).opening()) + found.plot().get_label()
    text = written(found, tmp_path / "notes")
    assert "line 29  -     damage += 9\n    line 29  +         damage += 9\n" in text


def test_the_width_of_an_indent_is_no_change(tmp_path):
    code = (GAMES / "tunnels.py").read_text()
    assert of_two_games(tmp_path, code, code.replace("    ", "\t")).frame.empty


@pytest.mark.parametrize(
    ("before", "after", "said"),
    [
        (BEFORE, "dkon", "One of the two is a sheet, and the other is rules"),
        ("asmrb", "dkon", "are different games"),
        (BEFORE, "missing.csv", "missing.csv"),
    ],
)
def test_two_that_cannot_be_compared(before, after, said):
    with pytest.raises(so.InputError, match=said):
        so.patch_notes(before, after)
