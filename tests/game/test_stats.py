"""Where the numbers that rules read come from: classes, sheets, options and notebooks."""

from pathlib import Path

import pytest
from pytest import approx

import plainly
import shootout as so
from game.playing import attack, chances, exact, example, written
from shootout.game import define

SITUATION = """
    class Situation:
        flanked: bool = False
        edge: int = 0
        ground: Literal["open", "mud"] = "open"

    def attack(me, foe, weapon, at):
        return roll("d20") <= 10 + 2 * at.flanked + at.edge - 5 * (at.ground == "mud")
"""


def test_the_fields_of_a_situation_are_options_and_axes(tmp_path):
    path = written(tmp_path, SITUATION)
    assert exact(so.compare, path).p_hit == approx(10 / 20)
    assert exact(so.compare, path, flanked=True, ground="mud").p_hit == approx(7 / 20)
    frame = so.compare(system=path, armour="none", edge=[-1, 4], exact=True).frame
    assert dict(zip(frame["edge"], frame["p_hit"], strict=True)) == approx({-1: 9 / 20, 4: 14 / 20})
    for wrong, told in ({"ground": "mudd"}, "'mud'"), ({"flankd": True}, "flanked"):
        with pytest.raises(so.InputError, match=told):
            so.compare(system=path, **wrong)


def test_rules_read_the_scene(tmp_path):
    rule = "return roll('d20') > at.range_m / 5 + {'none': 0, 'half': 4, 'most': 8}[at.cover]"
    path = written(tmp_path, attack(rule))
    assert exact(so.compare, path, range_m=25, cover="half").p_hit == approx(11 / 20)


def test_a_sheet_gives_dice_and_words_and_layers_add_up(tmp_path):
    rule = "foe.lost = roll(weapon.damage) + 10 * (weapon.element == 'ice') - foe.soak\nreturn True"
    sheet = tmp_path / "weapons.csv"
    sheet.write_text("name,damage,element\nicicle,d2*2+5,Ice\n", "utf-8")
    result = so.compare(
        system=written(tmp_path, attack(rule)),
        catalogue=sheet,
        armour="default armour + helmet",
        set={"helmet.mine.soak": 3},
        exact=True,
    )
    assert chances(result, "lost") == approx({13: 1 / 2, 15: 1 / 2})


def test_each_fighter_shows_their_own_stats_and_armour(tmp_path):
    path = written(
        tmp_path,
        attack("foe.down = me.soak + me.hit_points > foe.soak + foe.hit_points\nreturn True"),
    )
    options = {"system": path, "trials": 50, "armour": "none", "shooter_armour": "default armour"}
    assert plainly.duel(**options).frame["p_win"].item() == 1
    assert (
        plainly.duel(target="elite", set={"elite.mine.hit_points": 12}, **options)
        .frame["p_loss"]
        .item()
        == 1
    )


def test_a_miss_leaves_no_trace_when_the_hit_is_given(tmp_path):
    path = written(tmp_path, attack("n = roll('d4')\nfoe.lost += n\nreturn n > 2"))
    result = so.compare(system=path, armour="none", given_hit=True, exact=True)
    assert chances(result, "lost") == approx({3: 1 / 2, 4: 1 / 2})


def test_a_notebooks_game_is_the_files_and_follows_its_edits(run_cell):
    path = example("tunnels")
    first = define("cellars", run_cell(Path(path).read_text("utf-8")))
    ours, files = (plainly.fight(system=each, trials=500).counts for each in (first, path))
    assert ours.equals(files)
    second = define("cellars", run_cell(attack("return roll('d4') == 1")))
    assert [exact(so.compare, each).p_hit for each in (first, second)] == approx([11 / 20, 1 / 4])
    assert first.origin.digest != second.origin.digest


def test_a_mistake_in_a_notebook_names_the_cell_and_the_line(run_cell):
    game = define("cellars", run_cell(attack("foe.harmed = True\nreturn foe.lots")))
    with pytest.raises(so.InputError, match=r"the cell of attack, line 3: Unknown name 'lots'"):
        so.compare(system=game)
