"""An open explorer follows its files, the notebook's games, and the games that are picked."""

import shutil
import sys
from pathlib import Path
from threading import Thread

import pytest

import shootout as so
from shootout.game import define, roll

GAMES = Path(__file__).parents[2] / "examples" / "games"
TUNNELS = {"system": "tunnels.py", "armour": "none", "exact": True}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, unshown):
    for name in ("tunnels.py", "gear.csv"):
        shutil.copy(GAMES / name, tmp_path)
    monkeypatch.chdir(tmp_path)


def edit(name, old, new, shown):
    file = Path(name)
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))
    shown.refresh()


def offered(shown, option):
    return [name for _, name in shown.pickers[option].options]


def hits(shown):
    frame = shown.result.frame
    return dict(zip(frame["weapon"], frame["p_hit"].round(9), strict=True))


@pytest.mark.parametrize("typed", [False, True], ids=["given", "typed"])
def test_rows_are_edited_renamed_added_and_removed(typed):
    given = {} if typed else {"catalogue": "gear.csv", "weapon": ["Dirk", "Longsword"]}
    shown = so.explore(**TUNNELS, **given)
    if typed:
        shown.pickers["sheet"].value = "gear.csv"
        shown.pickers["weapon"].value = ["Dirk", "Longsword"]
    assert hits(shown) == {"Dirk": 0.7, "Longsword": 0.55}
    before = shown.result
    shown.refresh()
    assert shown.result is before

    edit("gear.csv", "1d4+2,5", "1d4+2,7", shown)
    assert hits(shown) == {"Dirk": 0.8, "Longsword": 0.55}
    edit("gear.csv", "Dirk", "Stiletto", shown)
    assert hits(shown) == {"Stiletto": 0.8, "Longsword": 0.55}
    assert "Dirk" in shown.notes.value and "Dirk" not in offered(shown, "weapon")
    edit("gear.csv", "armour,Hide", "weapon,Club,melee,1d6,1,,,,1\narmour,Hide", shown)
    assert "Club" in offered(shown, "weapon")
    edit("gear.csv", "weapon,Longsword,melee,1d8+1,2,,,,15\n", "", shown)
    assert hits(shown) == {"Stiletto": 0.8} and "Longsword" in shown.notes.value


def test_a_pick_reads_the_sheet_afresh():
    shown = so.explore(**TUNNELS, catalogue="gear.csv", weapon="Dirk")
    Path("gear.csv").write_text(Path("gear.csv").read_text().replace("Dirk", "Stiletto"))
    shown.pickers["armour"].value = ["Hide"]
    assert shown.message.value == "" and hits(shown) == {"Stiletto": 0.7}


def test_a_pick_on_another_thread_is_answered_after_a_refresh():
    shown = so.explore(**TUNNELS, catalogue="gear.csv", weapon="Dirk")
    picking = Thread(target=setattr, args=(shown.pickers["weapon"], "value", ["Longsword"]))

    def pick_meanwhile():  # once the old pick has been run
        del shown._tabulate
        picking.start()
        picking.join(0.2)

    shown._tabulate = pick_meanwhile
    edit("gear.csv", "1d4+2,5", "1d4+2,7", shown)
    picking.join()
    assert hits(shown) == {"Longsword": 0.55}


@pytest.mark.parametrize(
    ("file", "good", "bad"), [("gear.csv", "1d4+2", "1d4+"), ("tunnels.py", "return True", "(")]
)
def test_a_spoilt_file_shows_no_figures_until_it_is_mended(file, good, bad):
    shown = so.explore(**TUNNELS, catalogue="gear.csv", weapon="Dirk")
    whole = Path(file).read_text()
    edit(file, good, bad, shown)
    assert shown.result is None and file in shown.message.value
    Path(file).write_text(whole)
    shown.refresh()
    assert hits(shown) == {"Dirk": 0.7}


def test_a_game_file_is_edited():
    shown = so.explore(**TUNNELS)
    edit("tunnels.py", "defence: int = 12", "defence: int = 13", shown)
    edit("tunnels.py", "class State", 'TITLE = "Deeps"\n\n\nclass State', shown)
    assert hits(shown) == {"default weapon": 0.5}
    assert shown.pickers["system"].label == ("Deeps",)


def easy(me, foe, weapon, at):
    return roll("d4") > 1


def hard(me, foe, weapon, at):
    return roll("d4") > 3


def test_a_game_that_is_defined_is_listed_and_followed(monkeypatch):
    def run_cell(variable, attack):
        game = define("coins", {"attack": attack})
        monkeypatch.setattr(sys.modules["__main__"], variable, game, raising=False)

    shown = so.explore(**TUNNELS)
    run_cell("coins", easy)
    shown.pickers["range_m"].value = "5"
    assert "coins" in offered(shown, "system")
    shown.pickers["system"].value = ["coins"]
    assert hits(shown) == {"default weapon": 0.75}
    for variable, attack, chance in (("coins", hard, 0.25), ("second_try", easy, 0.75)):
        run_cell(variable, attack)
        shown.refresh()
        assert hits(shown) == {"default weapon": chance} and f"system={variable}" in shown.call


def test_a_game_offers_only_its_own_gear_and_fighters():
    shown = so.explore("duel", system="tunnels.py", catalogue="gear.csv", trials=100)
    assert shown.result.frame[["weapon", "target_weapon"]].values.tolist() == [
        ["Dirk", "Longsword"]
    ]
    assert offered(shown, "target") == ["average", "Hero", "Goblin", "Ogre"]
    assert {*offered(shown, "armour")} == {"none", "Hide", "Mail", "default armour"}
    assert len(offered(shown, "weapon")) == 5 + 1 and "9mm" not in shown.call


def test_the_lists_follow_the_games_that_are_picked():
    shown = so.explore(**TUNNELS | {"system": ["tunnels.py", "dkon"]}, weapon="9mm", target="bear")
    shown.pickers["system"].value = ["tunnels"]
    assert offered(shown, "weapon") == ["default weapon"] and "bear" not in shown.call
    shown.pickers["system"].value = ["dkon"]
    assert [*hits(shown)] == ["9mm Parabellum"] and "bear" in offered(shown, "target")
