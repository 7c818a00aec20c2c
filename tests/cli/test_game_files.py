"""A designer's game file, through every command."""

import json
import shutil
from pathlib import Path

import pytest

import shootout as so

EXAMPLES = Path(__file__).parents[2] / "examples" / "games"
DELVE = "--system delve.py --catalogue gear.csv"


@pytest.fixture(autouse=True)
def files(shootout):
    shutil.copytree(EXAMPLES, Path(), dirs_exist_ok=True)


def rows(ran):
    assert ran.code == 0, ran.err
    return json.loads(ran.out)["rows"]


def edit(file, old, new):
    text = Path(file).read_text()
    assert old in text
    Path(file).write_text(text.replace(old, new))


def test_a_situation_is_a_flag(shootout):
    asked = "compare --system delve.py --armour none --exact --format json"
    (dark,), (light,) = (rows(shootout(f"{asked} {flag}")) for flag in ("--dark", "--no-dark"))
    assert (dark["p_hit"], light["p_hit"]) == pytest.approx((0.55**2, 0.55))
    assert "--dark" in shootout("compare --system delve.py --help").out
    assert "No such option" in shootout("compare --system tunnels.py --dark").err


def test_a_situation_is_named_in_words_and_a_game_without_it_says_so(shootout):
    out = shootout("compare --system delve.py --system tunnels.py --no-dark --exact").out
    assert "fighter, not dark." in out and "“dark” changes no figure in Tunnels" in out


def test_an_edit_is_played_at_once(shootout):
    asked = "compare --system tunnels.py --armour none --exact --format json"
    (before,) = rows(shootout(asked))
    edit("tunnels.py", "weapon.bonus < foe", "weapon.bonus <= foe")
    (after,) = rows(shootout(asked))
    assert (before["p_hit"], after["p_hit"]) == pytest.approx((0.55, 0.5))


def test_a_rule_that_nothing_calls_is_told(shootout, caplog):
    edit("delve.py", "def rest(", "def recover(")
    assert shootout("compare --system delve.py --exact").code == 0
    assert "delve.py, line 55: nothing calls recover" in caplog.text


def test_a_sheet_gives_dice_and_kinds_of_its_own(shootout):
    asked = f"compare {DELVE} --weapon kind:spell --armour none --target Goblin"
    found = rows(shootout(f"{asked} --exact --format json"))
    assert [row["weapon"] for row in found] == ["Fire bolt", "Doom ray"]
    # A d10 drops the goblin on 6, and a natural 20's two d10 fail to in 10 ways.
    assert found[0]["p_down"] == pytest.approx(12 / 20 * 0.5 + 1 / 20 * 0.9)


def test_it_plays_beside_a_shipped_game(shootout):
    asked = "compare --weapon sword --armour none --exact --format json --system asmrb"
    (alone,), both = rows(shootout(asked)), rows(shootout(f"{asked} --system tunnels.py"))
    assert {row["system"]: row["p_hit"] for row in both} == pytest.approx(
        {"asmrb": alone["p_hit"], "tunnels": 0.55}
    )


def test_explain_names_the_lines(shootout):
    out = shootout("explain --system tunnels.py --dice 20,15").out
    assert "ROLL d20: 20  [attack, line 23]" in out
    assert "target loses 15 hit points (0 left), and is down  [lines 27, 28, 29]" in out


def test_solve_varies_a_stat(shootout):
    asked = "solve --system tunnels.py --vary weapon.tunnels.bonus --between 0 9"
    assert "7 or more (tried up to 9)" in shootout(f"{asked} --goal 'hit>=0.8' --armour none").out


def test_care_says_that_it_changes_nothing_without_a_rule_for_it(shootout):
    asked = "aftermath --system d20.py --care medic --exact"
    assert "“care” to medic changes no figure" in shootout(asked).out
    Path("d20.py").write_text(
        Path("d20.py").read_text() + "\n\ndef treat(me, care):\n    me.bleeding = False\n"
    )
    assert "changes no figure" not in shootout(asked).out


def test_morale_says_that_it_changes_nothing(shootout):
    out = shootout("duel --system tunnels.py --sides 2v2 --morale --trials 100 --play plain").out
    assert "“morale” changes no figure" in out
    edit("warren.toml", "rest_minutes = 10", "morale = true")
    assert (
        "Left out: morale"
        in shootout("encounter warren.toml --system tunnels.py --trials 9 --play plain").out
    )


def test_an_encounter_fires_no_rounds_and_says_that_nobody_dies(shootout):
    out = shootout("encounter warren.toml --system delve.py --trials 200 --play plain").out
    assert "nobody dies" in out and "fired" not in out and "bleed" not in out


@pytest.mark.parametrize(
    ("asked", "best"), [("--armour none", "Doom ray"), ("--of armour --weapon Dirk", "Mail")]
)
def test_a_tournament_needs_no_range(shootout, asked, best):
    first = rows(shootout(f"tournament {DELVE} --play plain {asked} --trials 500 --format json"))[0]
    assert best in (first.get("weapon"), first.get("armour"))


@pytest.mark.parametrize("option", ["--shooter", "--target"])
def test_a_fighter_who_is_named_is_on_both_sides_of_a_tournament(shootout, option):
    asked = f"tournament {DELVE} --play plain --armour none --trials 200 --format json"
    one = shootout(f"{asked} {option} Ogre")
    both = shootout(f"{asked} --shooter Ogre --target Ogre")
    assert rows(one) == rows(both) != rows(shootout(asked))


def test_a_cell_left_empty_is_told_only_if_its_default_is_not_zero(shootout):
    Path("club.csv").write_text("name,damage,bonus\nCudgel,1d6,\n")
    asked = "compare --system delve.py --armour none --exact --catalogue"
    assert "a weapon leaves out" in shootout(f"{asked} club.csv").out
    ran = shootout(f"{asked} gear.csv --weapon Longsword --target Hero")  # who has no potions
    assert "leaves out" not in ran.out and "changes no" not in ran.out


def test_a_party_that_leaves_is_explained(shootout):
    asked = "encounter warren.toml --system delve.py --trials 200 --play plain"
    assert "with no wipe" not in shootout(asked).out
    edit("warren.toml", '"2 x Hero, Longsword, Hide"', '{ who = "Hero, Dirk", ammunition = 1 }')
    assert "of nights the party loses with no wipe" in shootout(asked).out


def test_a_rebalance_changes_what_is_added_to_dice_and_writes_it_back(shootout):
    Path("three.csv").write_text("name,damage\nAxe,1d8+1\nMace,1d10\nDoom,1d6 + 5\n")
    asked = "rebalance --system tunnels.py --catalogue three.csv --armour none --within 0.03"
    (row,) = rows(shootout(f"{asked} --may-change damage --out new.csv --format json"))
    assert (row["weapon"], row["before"]) == ("Doom", "1d6 + 5")
    assert row["after"] == "1d6+2"  # the same average as the others
    assert Path("new.csv").read_text().splitlines()[3] == "Doom,1d6+2"


@pytest.mark.parametrize("before", ["old/tunnels.py", "first.py"])
def test_patch_notes_list_the_lines_that_changed_and_reproduce(shootout, before):
    Path("old").mkdir()
    shutil.copy("tunnels.py", before)
    edit("tunnels.py", "natural + weapon.bonus <", "natural <")
    edit("tunnels.py", "def attack", "# Nobody is skilled.\ndef attack")
    asked = f"patch-notes {before} tunnels.py --catalogue gear.csv --trials 1000 --out notes.json"
    (row,) = rows(shootout(f"{asked} --format json"))
    assert (row["stat"], row["after"]) == ("line 25", "    if natural < foe.defence:")
    moved = so.load("notes.json").details["moved"].set_index("name")
    assert moved.loc["Dirk", "change_hi"] < 0 < moved.loc["Greataxe", "change_lo"]
    assert "needs the game file" in shootout("reproduce notes.json --system tunnels.py").err
    assert shootout(f"reproduce notes.json --system tunnels.py --system {before}").code == 0


def test_a_sweep_has_the_situation_as_an_axis(shootout):
    Path("sweep.toml").write_text('exact = true\n[axes]\narmour = "none"\ndark = [false, true]\n')
    assert shootout("sweep run sweep.toml --out store --system delve.py").code == 0
    assert list(so.sweep.load("store").frame["p_hit"]) == pytest.approx([0.55, 0.55**2])
    assert shootout("reproduce store --system delve.py").code == 0

    edit("delve.py", "2d20kl1", "3d20kl1")
    assert "--redo" in shootout("sweep run sweep.toml --out store --system delve.py").err


def test_the_explorer_starts_from_the_games_own_gear():
    explorer = so.explore(system="delve.py", dark=True, exact=True)
    assert list(explorer.result.frame["armour"]) == ["none", "default armour"]
    assert list(explorer.result.frame["p_hit"]) == pytest.approx([0.55**2] * 2)
