"""The starters as a designer meets them: copied, loaded with other sheets, and revised."""

import csv
import random
import re
import shlex
from pathlib import Path

import pandas as pd
import pytest

import shootout as so
from shootout.cli import main
from shootout.studies.question import ask
from shootout.studies.starters import HOME, STARTERS

FANTASY = {
    "system": HOME / "fantasy" / "fantasy.py",
    "catalogue": [HOME / "fantasy" / f"{name}.csv" for name in ("heroes", "monsters", "gear")],
}
WARGAME = {
    "system": HOME / "wargame" / "wargame.py",
    "catalogue": [HOME / "wargame" / f"{name}.csv" for name in ("units", "weapons")],
}
SHORT = "name size type alignment ac hp speed str dex con int wis cha cr"
LONG = "Name Size Type Alignment Armor_Class Hit_Points Speed STR DEX CON INT WIS CHA Challenge"
CLASSES = {
    "12": 12,
    "15 (natural armor)": 15,
    "14 (natural armor), 11 while prone": 14,
    "11 in humanoid form, 12 (natural armor) in wolf form": 11,
}
FEET = {"30 ft.": 30, "20 ft., fly 60 ft.": 20, "0 ft., fly 40 ft. (hover)": 40, "swim 50 ft.": 50}
CHALLENGES = {"0": 0, "1/8": 0.125, "1/4": 0.25, "1/2": 0.5, "3": 3, "17": 17}


def stats_of(name, **options):
    question = ask({**FANTASY, "target": name, **options})
    (translator,) = question.translators()
    return translator.sheet(question.axes["target"][0]).stats


def values_of(name, **options):
    return {stat: each.value for stat, each in stats_of(name, **options).items()}


@pytest.mark.parametrize("name", STARTERS)
def test_the_command_that_a_template_prints_plays_it(name, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    told = so.template(name, "my game" if name == "wargame" else None)
    assert Path("my game" if name == "wargame" else name, f"{name}.py").is_file()
    words = shlex.split(told.splitlines()[-1])
    monkeypatch.setattr("sys.argv", [*words, "--trials", "50", "--play", "plain"])
    with pytest.raises(SystemExit, match="0"):
        main()
    assert "the party wins" in " ".join(capsys.readouterr().out.split())


def test_a_template_replaces_no_file_that_was_changed(tmp_path):
    so.template("fencing", tmp_path)
    (tmp_path / "fencing.py").write_text("mine")
    (tmp_path / "fencers.csv").unlink()
    with pytest.raises(so.InputError, match="has changed since"):
        so.template("fencing", tmp_path)
    assert sorted(each.name for each in tmp_path.iterdir()) == ["fencing.py", "match.toml"]
    so.template("fencing", tmp_path, overwrite=True)
    assert "TITLE" in (tmp_path / "fencing.py").read_text()


def test_a_template_of_a_system_has_no_folder_and_a_slip_gets_a_suggestion():
    with pytest.raises(so.InputError, match="folder for a starter"):
        so.template("dkon", "anywhere")
    with pytest.raises(so.InputError, match="Did you mean 'fantasy'"):
        so.template("fantasi")


def test_the_manuals_barbarian_rages(tmp_path):
    so.template("fantasy", tmp_path)
    page = (Path(__file__).parents[2] / "docs" / "rules.md").read_text("utf-8")
    (tmp_path / "barbarian.csv").write_text(re.search(r"(?s)```csv\n(.*?)```", page)[1])
    for change in re.findall(r"(?s)```diff\n(.*?)```", page):
        lines = change.splitlines(keepends=True)
        old, new = ("".join(each[1:] for each in lines if each[0] != sign) for sign in "+-")
        file = tmp_path / ("day.toml" if "party" in old else "fantasy.py")
        assert file.read_text().count(old) == 1
        file.write_text(file.read_text().replace(old, new))
    game, sheets = tmp_path / "fantasy.py", sorted(tmp_path.glob("*.csv"))
    (night,) = ask({"system": game, "night": tmp_path / "day.toml"}, "encounter").axes["night"]
    assert night.fights[0].party[0].name == "Barbarian"
    options = {"system": game, "catalogue": sheets, "shooter": "Barbarian", "target": "Ogre"}
    raging = so.compare(**options, pin="rage=yes", exact=True)
    assert raging.distribution("shooter_rages_spent")["mean"][0] == pytest.approx(1)
    # She hits on 6 or more, for 1d12+3 and 2 for the rage. A 20 doubles the die.
    assert raging.distribution("lost")["mean"][0] == pytest.approx(0.75 * 11.5 + 0.05 * 6.5)


@pytest.mark.parametrize("headers", [SHORT, LONG])
def test_a_bestiary_plays_unedited(headers, tmp_path):
    luck, rows, meant = random.Random(1), [], {}
    for number in range(700):
        armour, speed, challenge = (luck.choice([*each]) for each in (CLASSES, FEET, CHALLENGES))
        dice, bonus, scores = (
            luck.randint(2, 30),
            luck.randint(-1, 90),
            luck.sample(range(1, 31), 6),
        )
        life, name = dice * 9 // 2 + bonus, f"Beast {number}" if number else "Thug"
        meant[name] = {
            "armour_class": CLASSES[armour],
            "hit_points": life,
            "hit_points_dice": f"{dice}d8{bonus:+}",
            "speed_m": FEET[speed] * 0.3048,
            "dex": scores[1],
            "challenge": CHALLENGES[challenge],
        }
        if headers is LONG:
            scores = [f"{each} ({(each - 10) // 2:+})" for each in scores]
            challenge += " (1,100 XP)"
        kind = luck.choice(["beast", "undead", "humanoid (any race)", "swarm of Tiny beasts"])
        life = f"{life} ({dice}d8 {'+' if bonus >= 0 else chr(0x2212)} {abs(bonus)})"
        rows.append([name, "Huge", kind, "unaligned", armour, life, speed, *scores, challenge])
    with (sheet := tmp_path / "srd.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([[each.replace("_", " ") for each in headers.split()], *rows])

    options = {**FANTASY, "catalogue": [sheet, *FANTASY["catalogue"]]}
    question = ask({**options, "target": [*meant]})
    (translator,) = question.translators()
    for monster in question.axes["target"]:
        stats = translator.sheet(monster)
        assert {n: stats[n] for n in meant[monster.name]} == pytest.approx(meant[monster.name])
        assert stats.stats["bonus"].source == "house"
    weak, strong = (next(n for n in meant if meant[n]["challenge"] == cr) for cr in (0, 17))
    nights = [
        {"title": foe, "party": ["4 x Fighter"], "fight": [{"foes": [foe]}]}
        for foe in (weak, strong)
    ]
    frame = so.encounter(nights, **options, trials=200, play="plain").frame
    assert frame["p_any_death"][0] < frame["p_any_death"][1]


def test_a_monster_that_states_its_attack_keeps_it():
    assert {stat.source for stat in stats_of("Ogre").values()} == {"user", "default"}


@pytest.mark.parametrize("form", ["csv", "tsv", "xlsx", "ods"])
def test_a_revised_sheet_keeps_its_remarks_and_its_sets(form, tmp_path):
    sheet, out = tmp_path / "foes.csv", tmp_path / f"revised.{form}"
    sheet.write_text(
        "name,AC,HP,speed,traits\n"
        'Imp,13 (natural armor),10 (3d4+3),"20 ft., fly 40 ft.","shield, hero"\n'
        "Rat,10,1 (1d4-1),20 ft.,\n"
    )
    changes = {"armour_class": 14, "hit_points": 12, "speed_m": 9.144, "traits": "hero; quick"}
    settings = {f"Imp.fantasy.{stat}": value for stat, value in changes.items()}
    settings |= {"Rat.fantasy.hit_points_dice": "2d4"}
    so.stats(system=FANTASY["system"], catalogue=sheet, set=settings, out=out)
    assert values_of("Imp", catalogue=out) == values_of("Imp", catalogue=sheet) | changes
    assert values_of("Rat", catalogue=out)["hit_points_dice"] == "2d4"
    if form == "csv":
        assert '14 (natural armor),12 (3d4+3),"30 ft., fly 40 ft."' in out.read_text()


HOLDING = """
from shootout.game import Dice
class Fighter:
    traits: set[str] = set()
    slots: list[int] = [9]
    wards: dict[str, int] = {}
    blows: list[Dice] = []
def attack(me, foe, weapon, at):
    foe.down = "quick" in me.traits and sum(me.slots) + me.wards.get("fire", 0) > len(me.blows)
    return True
"""
HELD = {"traits": "brave; quick", "slots": "4; 2", "wards": "fire: 5; ice: 2", "blows": "d6; 2d4+1"}
DOCUMENTS = {
    "json": '[{"name": "Imp", "type": "fighter", "traits": ["quick", "brave"], "slots": [4, 2], '
    '"wards": {"fire": 5, "ice": 2}, "blows": ["d6", "2d4+1"]}]',
    "yaml": "fighters:\n- name: Imp\n  traits: [quick, brave]\n  slots: [4, 2]\n"
    "  wards: {fire: 5, ice: 2}\n  blows: [d6, 2d4+1]\n",
    "toml": '[[fighter]]\nname = "Imp"\n[fighter.mine]\ntraits = ["quick", "brave"]\n'
    'slots = [4, 2]\nwards = { fire = 5, ice = 2 }\nblows = ["d6", "2d4+1"]\n',
    "md": "| fighter | traits | slots | wards | blows |\n|-|-|-|-|-|\n"
    "| Imp | quick, brave | 4, 2 | fire 5, ice 2 | d6, 2d4+1 |\n",
    "csv": 'fighter,traits,slots,wards,blows\nImp,quick;brave,"4,2",fire=5;ice=2,d6;2d4+1\n',
}


@pytest.mark.parametrize("form", [*DOCUMENTS, "frame"])
def test_sets_lists_and_tables_survive_each_reader_and_saving(form, tmp_path):
    (game := tmp_path / "mine.py").write_text(HOLDING)
    if form == "frame":
        row = {"traits": {"quick", "brave"}, "slots": [4, 2], "wards": {"fire": 5, "ice": 2}}
        sheet = pd.DataFrame([{"fighter": "Imp", **row, "blows": ("d6", "2d4+1")}])
    else:
        (sheet := tmp_path / f"foes.{form}").write_text(DOCUMENTS[form])
    assert values_of("Imp", system=game, catalogue=sheet) == HELD
    if form != "toml":
        out = tmp_path / f"revised.{'json' if form == 'json' else 'xlsx'}"
        so.stats(system=game, catalogue=sheet, set="Imp.mine.slots=1,2", out=out)
        assert values_of("Imp", system=game, catalogue=out) == HELD | {"slots": "1; 2"}
    if form == "json":
        so.compare(system=game, catalogue=sheet, shooter="Imp", trials=9).save(tmp_path / "r.json")
        assert so.reproduce(tmp_path / "r.json", system=game)


def night_of(**second):
    fights = [{"foes": ["Orc"]}, {"foes": ["Orc"], **second}]
    return {"party": ["Fighter"], "fight": fights}


def plan_of(study, **options):
    return ask({**FANTASY, "play": "plain", **options}, study).cases()[0].plan().job.plan


def test_a_rest_may_be_short_or_long():
    rests = [
        plan_of("encounter", night=night_of(rest=n)).fights[0].rest_s for n in ("short", "long")
    ]
    assert rests == [3600, 8 * 3600]
    with pytest.raises(so.InputError, match="fight 2: rest and rest_minutes"):
        plan_of("encounter", night=night_of(rest="short", rest_minutes=5))
    with pytest.raises(so.InputError, match="Did you mean 'short'"):
        plan_of("encounter", night=night_of(rest="shrot"))


def test_hit_points_are_rolled_by_a_night_or_an_option():
    night = {**night_of(), "rolled": True}
    assert plan_of("encounter", night=night).rolls_stats
    assert not plan_of("encounter", night=night, rolled=False).rolls_stats
    assert plan_of("duel", shooter="Orc", target="Orc", rolled=True).rolls_stats
    options = {"shooter": "Fighter", "target": "Orc", "play": "plain", "trials": 4000}
    lost = so.fight(**FANTASY, **options, rolled=[False, True]).distribution("lost")
    fixed, rolled = (lost[lost["rolled"] == each] for each in (False, True))
    assert [*fixed["value"]] == [15]
    assert [*rolled["value"]] == [*range(8, 23)]  # 2d8+6
    assert [*rolled["p"]] == pytest.approx([(8 - abs(n)) / 64 for n in range(-7, 8)], abs=0.02)


def slain(**options):
    result = so.compare(**WARGAME, shooter="Infantry", target="Militia", exact=True, **options)
    return result.distribution("slain")["mean"][0]


def test_a_shooter_fires_their_own_weapons_or_those_that_are_named():
    rifles, launcher = 10 * 1 / 2 * 1 / 2 * 5 / 6, 1 / 2 * 5 / 6
    assert slain(weapon="rifle") == pytest.approx(rifles)
    assert slain() == pytest.approx(rifles + launcher, abs=1e-5)
    assert slain(weapon="launcher", then=["launcher"] * 2) == pytest.approx(3 * launcher)


def test_a_listed_weapon_can_be_set_and_is_published(tmp_path):
    options = {"shooter": "Infantry", "target": "Militia", "trials": 2000}
    result = so.compare(**WARGAME, **options, set="launcher.wargame.shots=20")
    assert result.distribution("slain")["mean"][0] > 8
    assert "idle_setting" not in [note.code for note in result.provenance["notes"]]
    result.save(tmp_path / "r.json")
    so.report(tmp_path / "r.json", tmp_path / "report")
    assert "launcher" in (tmp_path / "report" / "report.html").read_text("utf-8")
    (game := tmp_path / "wargame.py").write_bytes(WARGAME["system"].read_bytes())
    assert so.reproduce(tmp_path / "report", system=game)


def test_a_second_gun_adds_its_hits_and_counts_afterwards():
    options = {"weapon": "9mm", "armour": "none", "system": "dkon", "exact": True}
    one = so.compare(**options, out_after_s=60).frame.iloc[0]
    two = so.compare(**options, out_after_s=60, then="9mm").frame.iloc[0]
    assert two["p_hit"] == pytest.approx(1 - (1 - one["p_hit"]) ** 2)
    assert two["rounds"] == 2
    assert two["p_out"] > one["p_out"] + 0.1
    with pytest.raises(so.InputError, match="then has 101 weapons"):
        so.compare(**options, then=["9mm"] * 101)
