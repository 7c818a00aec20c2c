"""Each fighter's own figures, and the words for games that have points or no deaths."""

from functools import cache

import pytest
from pytest import approx

import shootout as so
from twins.sheets import STARTERS

NIGHTS = {"fantasy": "day.toml", "wargame": "match.toml", "fencing": "match.toml"}
BOUT = {
    "system": STARTERS / "fencing" / "fencing.py",
    "catalogue": STARTERS / "fencing" / "fencers.csv",
    "shooter": "Master",
    "target": "Novice",
    "play": "plain",
}


def asked(game):
    folder = STARTERS / game
    return {"night": folder / NIGHTS[game], "system": folder / f"{game}.py", "play": "plain"}


@cache
def played(game):
    return so.encounter(**asked(game), trials=1000)


def said(text):
    return " ".join(str(text).split())


def test_each_fight_alone_adds_up_to_the_day():
    day = played("fantasy")
    alone, whole = day.resources, day.whole_night.characters.set_index("character")
    assert [*alone["p_reached"][::4]] == approx([1, *day.frame["p_win"][:2]])
    added = (alone["mean_damage_dealt"] * alone["p_reached"]).groupby(alone["character"]).sum()
    assert added.to_dict() == approx(whole["mean_damage_dealt"].to_dict())
    table = said(day.table("resources").render())
    assert "fight 3 d20 fantasy Wizard" in table and "up to fight" not in table


def test_a_duel_gives_each_fighters_state_by_name():
    bout = so.duel(**BOUT, trials=1000)
    master, novice = bout.fighters.itertuples()
    assert (master.name, novice.name) == ("Master", "Novice")
    assert novice.mean_taken == approx(bout.distribution("target_1_taken")["mean"][0])
    assert master.mean_taken_hi < novice.mean_taken_lo
    assert "target_1 Novice luck spent 0" in said(bout.table("state").render())
    assert "In Fencing, Master wins" in said(bout) and "shooter" not in said(bout.render())


def test_a_battle_is_lost_and_tied_on_points():
    told = said(played("wargame").render())
    assert "loses on points" in told and "chance of a tie on points is" in told


@pytest.mark.parametrize("game", ["wargame", "fencing"])
def test_nothing_is_said_of_deaths_or_guns_where_they_mean_nothing(game):
    result = played(game)
    told = said(result.render() + result.table("characters").render() + repr(result))
    assert not [word for word in ("death", "dies,", "flee", "ammunition", "fired") if word in told]


def test_a_day_is_told_as_an_account():
    log = str(so.explain("encounter", **asked("fantasy") | {"pin": ["weapon=bless", "shield=yes"]}))
    assert log.splitlines()[2].startswith("== Fight 1: Cleric, Fighter, Rogue, Wizard against Gob")
    for words in (
        "Wizard gets ",
        "Fighter attacks Goblin 1 with longsword, and ",
        "Cleric has 5 slots left",
        "Rogue is blessed",
        "Result: the party ",
    ):
        assert words in log
    assert " lot" not in log and "character_1" not in log


def test_a_battles_account_ends_with_its_points():
    replay = so.explain("encounter", **asked("wargame"))
    ours, theirs = (float(line.split()[-2]) for line in replay.lines if "'s side has" in line)
    verb = "wins" if ours > theirs else "loses"
    assert f"Result: the party {verb} the fight on points." in str(replay)


def test_a_bouts_account_has_names():
    log = str(so.explain("duel", **BOUT))
    assert "Master attacks Novice with rapier" in log and "shooter" not in log


@pytest.mark.end_to_end
@pytest.mark.parametrize("game", NIGHTS)
def test_a_report_reproduces_and_tactics_are_found(game, tmp_path):
    so.report(played(game), tmp_path / "report")
    assert so.reproduce(tmp_path / "report", system=asked(game)["system"])
    options = asked(game) | {"play": None}
    if game == "fantasy":  # each ban is trained for anew, and the whole day has dozens
        sheets = [str(STARTERS / game / f"{name}.csv") for name in ("heroes", "monsters", "gear")]
        options["night"] = {"catalogue": sheets, "party": ["Cleric"], "fight": {"foes": ["Orc"]}}
    found = so.tactics(**options, trials=100, training=200).frame
    assert {"fantasy": "weapon", "wargame": "target", "fencing": "move"}[game] in {*found["choice"]}


def test_a_sweep_keeps_each_characters_figures(tmp_path):
    axes = {name: str(value) for name, value in asked("fantasy").items()}
    so.sweep.run({"study": "encounter", "trials": 1000, "axes": axes}, tmp_path / "store")
    swept, day = so.sweep.load(tmp_path / "store").resources, played("fantasy").resources
    assert [*swept["mean_damage_dealt"]] == approx([*day["mean_damage_dealt"][-4:]], rel=0.3)


def test_the_explorer_takes_a_starter():
    explorer = so.explore("duel", **BOUT, trials=1000)
    assert (
        explorer.result.frame["p_win"].item() == so.duel(**BOUT, trials=1000).frame["p_win"].item()
    )
