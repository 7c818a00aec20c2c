"""Lists of fighters with their own gear, and the stats of one who is named."""

import re

import pandas as pd
import pytest

import shootout as so

GAME = """
from typing import Annotated
from shootout.game import Dice, roll

class Weapon:
    damage: Dice = "1d6"

class Fighter:
    hit_points: Annotated[int, 1, 200] = 20
    strength: int = 0
    traits: set[str] = set()

class State:
    lost: int

def attack(me, foe, weapon, at):
    hits = roll("d20") >= (4 if "keen" in me.traits else 11)
    if hits:
        foe.lost += roll(weapon.damage) + me.strength
        foe.harmed = True
        foe.down = foe.lost >= foe.hit_points
    return hits
"""
SHEET = """name,type,weapons,hit_points,strength,traits,damage
Knight,fighter,sword,20,1,,
Guard,fighter,sword,20,1,slow,
Ranger,fighter,knife,20,0,keen,
Troll,fighter,club,40,1,,
sword,weapon,,,,,1d8
club,weapon,,,,,1d8
knife,weapon,,,,,1d6
"""
NIGHT = {"party": ["Knight", "Guard"], "fight": [{"foes": ["Troll"]}]}


@pytest.fixture(scope="module")
def brawl(tmp_path_factory):
    folder = tmp_path_factory.mktemp("brawl")
    (folder / "brawl.py").write_text(GAME)
    (folder / "all.csv").write_text(SHEET)
    return {"system": folder / "brawl.py", "catalogue": folder / "all.csv", "trials": 2000}


def said(found):
    return " ".join(found.render().split())


def runs_again(found, folder, *system):
    found.save(folder / "found.json")
    return so.reproduce(folder / "found.json", *system)


def test_fighters_meet_with_the_weapons_that_their_rows_list(brawl, tmp_path):
    found = so.tournament(**brawl)
    assert found.frame["fighter"].iloc[0] == "Troll" and len(found.frame) == 4
    pairs = found.details["pairs"].set_index(["fighter", "opponent"])["win_rate"]
    (duel,) = so.duel(shooter="Ranger", target="Troll", **brawl).frame.itertuples()
    assert pairs["Ranger", "Troll"] == pytest.approx(duel.p_win + duel.p_draw / 2, abs=0.04)
    assert runs_again(found, tmp_path, brawl["system"])


@pytest.mark.parametrize("command", [so.tournament, so.rank])
def test_a_sheet_of_fighters_for_a_book_has_their_weapons_and_armours(command, tmp_path):
    rows = "Bare,fighter,.22 LR,", "Armed,fighter,.44 Magnum,", "Clad,fighter,.44 Magnum,NIJ III"
    (sheet := tmp_path / "gang.csv").write_text("\n".join(["name,type,weapon,armour", *rows]))
    found = command(catalogue=sheet, system="leadchrome", range_m=10, play="plain", trials=4000)
    assert [*found.frame["fighter"]] == ["Clad", "Armed", "Bare"]
    assert "with their own gear" in said(found) and runs_again(found, tmp_path)


def test_a_strong_fighter_is_mended_alone_and_written_back(brawl, tmp_path):
    found = so.rebalance(
        shooter=["Knight", "Guard", "Troll"], of="fighter", **brawl, out=tmp_path / "new.csv"
    )
    assert {*found.frame["fighter"]} == {"Troll"} and found.frame["fits"].all()
    notes = so.patch_notes(brawl["catalogue"], tmp_path / "new.csv", system=brawl["system"])
    assert {*notes.frame["name"]} == {"Troll"} and (notes.frame["change"] < -0.1).all()


def test_a_patch_to_a_weapon_moves_the_fighter_who_carries_it(brawl, tmp_path):
    (new := tmp_path / "new.csv").write_text(SHEET.replace("1d6", "2d6"))
    found = so.patch_notes(brawl["catalogue"], new, system=brawl["system"])
    assert found.frame[["name", "stat", "after"]].to_numpy().tolist() == [
        ["knife", "damage", "2d6"]
    ]
    moved = found.details["moved"].iloc[0]
    assert moved["name"] == "Ranger" and moved["change"] > 0.1
    assert runs_again(found, tmp_path, brawl["system"])


@pytest.mark.parametrize(
    ("path", "value", "text"),
    [
        ("Troll.brawl.hit_points", 12, 12),
        ("Guard.brawl.strength", 9, 9),
        ("club.brawl.damage", 20, "1d20"),
    ],
)
def test_solve_varies_whoever_is_named_as_set_does(brawl, path, value, text, tmp_path):
    options = {"night": NIGHT, "play": "plain", **brawl}
    found = so.solve(path, "win>0.8", study="encounter", between=(6, 20), **options)
    scan = found.details["scan"].set_index("value")["figure"]
    by_hand = so.encounter(set={path: text}, **options).frame["p_win"].item()
    assert scan[value] == pytest.approx(by_hand) and scan.nunique() > 1
    assert runs_again(found, tmp_path, brawl["system"])


def test_one_who_takes_no_part_is_refused(brawl):
    with pytest.raises(so.InputError, match="Ranger takes no part"):
        so.solve("Ranger.brawl.strength", "win>0.5", study="encounter", night=NIGHT, **brawl)
    with pytest.raises(so.InputError, match="hit_points"):
        so.solve("Troll.brawl.hit_pints", "win>0.5", study="encounter", night=NIGHT, **brawl)


def test_a_trait_is_weighed_against_a_stat(brawl, tmp_path):
    duel = {"shooter": "Knight", "target": "Troll", **brawl}
    builds = {"Knight.brawl.strength": 3}, {"Knight.brawl.traits": "keen"}
    found = so.diff(study="duel", against=builds[0], set=builds[1], **duel)
    wins = [so.duel(set=each, **duel).frame["p_win"].item() for each in builds]
    assert found.frame[["before", "after"]].iloc[0].tolist() == pytest.approx(wins, abs=0.03)
    assert found.frame["verdict"].item() == "higher" and "rather than" in said(found)
    assert runs_again(found, tmp_path, brawl["system"])


def test_one_fighter_is_weighed_against_another_each_with_their_gear(brawl, tmp_path):
    found = so.diff(study="duel", shooter=["Knight", "Ranger"], target="Troll", **brawl)
    wins = so.duel(shooter="Ranger", target="Troll", **brawl).frame["p_win"].item()
    assert found.frame["after"].item() == pytest.approx(wins, abs=0.03)
    assert runs_again(found, tmp_path, brawl["system"])


def test_sensitivity_tries_the_traits_and_dice_of_one_who_is_named(brawl, tmp_path):
    options = {"study": "encounter", "night": NIGHT, "play": "plain", **brawl}
    troll = so.sensitivity(of="troll", **options)
    worth = troll.frame.set_index("stat")["win_per_point"]
    assert worth.index[0] == "keen" and worth["keen"] < worth["strength"] < worth["slow"] == 0
    assert runs_again(troll, tmp_path, brawl["system"])
    (row,) = so.sensitivity(of="sword", **options).frame.itertuples()
    assert (row.stat, row.least, row.most) == ("damage die", 2, 14) and row.win_up > 0


def test_a_dearer_copy_of_a_fighter_is_surely_outclassed(brawl):
    rows = [("Cheap", 20, 20), ("Dear", 40, 20), ("Big", 50, 30)]
    sheet = pd.DataFrame(rows, columns=["name", "price", "hit_points"]).assign(type="fighter")
    frame = so.rank(**brawl | {"catalogue": sheet}, cost="price").frame.set_index("fighter")
    assert frame["status"].to_dict() == {"Big": "front", "Cheap": "front", "Dear": "dominated"}


def test_a_goal_that_may_be_met_names_the_value(brawl):
    duel = {"study": "duel", "shooter": "Knight", "target": "Troll", **brawl}
    found = so.solve("Knight.brawl.hit_points", "win=0.5", between=(38, 42), **duel)
    assert {*found.frame["verdict"]} == {"undecided"}
    assert re.search(r"may be that .* is about 50% when .* is (39|40)", said(found))


def test_the_worth_of_a_foes_stat_has_its_sign(brawl):
    found = so.sensitivity(of="Troll", shooter="Knight", target="Troll", only="strength", **brawl)
    assert "a step up is worth -" in said(found)


def test_a_missing_weapon_is_told_only_if_there_are_weapons_to_give(brawl, caplog):
    night = {"party": ["average"], "fight": [{"foes": ["average"]}]}
    so.encounter(night, system=brawl["system"], play="plain", trials=10)
    assert "No weapon is given" not in caplog.text
    so.encounter(night, **brawl, play="plain")
    assert "No weapon is given" in caplog.text
