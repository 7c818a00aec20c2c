"""Tables as designers publish them, each with its right reading in the real systems."""

import json
import logging

import pytest

import shootout as so
from shootout.catalogue.kinds import kind_in
from shootout.combat.translating import Translator
from shootout.errors import InputError
from shootout.spelling import as_flags
from shootout.studies.sources import catalogue_for
from shootout.systems.registry import SYSTEMS

HEAD = "Name,Kind,Calibre (mm),Bullet mass (g),Velocity (m/s)"
HOMEBREW = "Name,Type,PEN,DC,Range (m),Accuracy\nTick,pistol,3,2,10,0\nFlea,pistol,3,2,10,+2\n"


@pytest.fixture
def path(tmp_path):
    def path(content, name="mine.csv"):
        (tmp_path / name).write_text(content, encoding="utf-8")
        return tmp_path / name

    return path


@pytest.fixture
def read(path, caplog):
    """The user's entries by name, and the notes that were logged."""

    def read(content, name="mine.csv", **options):
        caplog.clear()
        with as_flags(), caplog.at_level(logging.WARNING, "shootout"):
            found = catalogue_for(
                {"catalogue": path(content, name), **options}, [*SYSTEMS.values()]
            )
        every = (*found.weapons, *found.armours, *found.fighters)
        return {e.name: e for e in every if found.is_mine(e)}, caplog.messages

    return read


@pytest.fixture
def refusal(read):
    def refusal(content, **options):
        with pytest.raises(InputError) as caught:
            read(content, **options)
        return str(caught.value).splitlines()

    return refusal


def dc(weapon):
    sheet = Translator(SYSTEMS["asmrb"], "published", None).sheet(weapon)
    return round(sheet.stats["dc"].unrounded, 2)


def kinds(entries):
    return [entry.kind for entry in entries.values()]


def told(notes, words):
    return sum(words in note for note in notes) == 1


@pytest.mark.parametrize(
    ("phrase", "kind"),
    [
        ("Very Heavy Pistol", "handgun"),
        ("Light machine pistol", "smg"),
        ("Medium Machine Guns", "machine gun"),
        ("Sub-machine guns", "smg"),
        ("Laser rifle", "rifle"),
        ("DMR", "rifle"),
        ("Rifle (pistol grip)", "rifle"),
        ("Throwing axe", "thrown"),
        ("Martial Melee Weapons", "melee"),
        ("Grenade launcher", None),
        ("Exotic", None),
    ],
)
def test_a_kind_is_the_last_that_a_phrase_names(phrase, kind):
    assert kind_in(phrase) == kind


def test_kinds_come_from_everyday_words(read):
    found, notes = read("Name,Type,Ammo\nA,Big Pistol,.308\nB,Light SMG,9mm\nC,AR,9mm\n")
    assert kinds(found) == ["handgun", "smg", "rifle"]
    assert found["B"].extra == {"Type": "Light SMG"}
    assert told(notes, "'Big Pistol' as handgun, 'Light SMG' as smg, 'AR' as rifle")


def test_a_strange_kind_gives_way_to_the_cartridge(read):
    found, notes = read("Name,Type,Ammo\nA,Exotic,.308\nB,Exotic,9mm\n")
    assert kinds(found) == ["rifle", "handgun"]
    assert told(notes, "'Exotic'")


def test_a_strange_kind_with_nothing_to_go_by_is_one_fault(refusal):
    lines = refusal("Name,Kind,PEN,DC\nA,Exotic,1,1\nB,Exotic,1,1\nC,Weird,1,1\n")
    (fault,) = (line for line in lines if not line.startswith("Note:"))
    assert fault.endswith("--column kind=none. Likewise 2 more: line 3, line 4 ('Weird').")


def test_kinds_come_from_ballistics(read):
    content = "Name,Calibre (mm),Mass (g),Velocity (m/s)\nA,7.8,8,715\nB,9,8,360\nC,5.7,2,716\n"
    found, notes = read(content)
    assert kinds(found) == ["rifle", "handgun", "handgun"]
    assert told(notes, "from the ballistics: 'A' as rifle")
    assert kinds(read(content, column={"kind": "none"})[0]) == ["handgun"] * 3


def test_repeated_names_are_told_apart_only_if_lenient(read, refusal):
    content = f"{HEAD}\nLark,pistol,9,7.5,360\nLark,pistol,9,9.5,300\nLark (2),pistol,10,12,350\n"
    assert "--lenient" in refusal(content)[-1]
    found, notes = read(content, lenient=True)
    assert {name: dc(e) for name, e in found.items()} == {
        "Lark": 4.28,
        "Lark (3)": 4.10,
        "Lark (2)": 4.88,
    }
    assert told(notes, "apart: 'Lark (3)' (line 3)")


def test_lenient_leaves_out_rows_and_lists_them(read, refusal):
    content = (
        f"{HEAD},Gun weight\nLark,pistol,9,8,360,1 kg\nJay,rifle,7,9,800,lots\n"
        "Pipe,rifle,60,0,0,5 kg\nOwl, short,rifle,7,9,800,3 kg\n"
    )
    assert "--lenient takes what can be read (1 of 4 rows)" in refusal(content)[-1]
    found, notes = read(content, lenient=True)
    assert [(dc(e), e.weight_kg) for e in found.values()] == [(4.37, 1)]
    assert told(notes, "line 3 (weapon 'Jay'), column 'Gun weight'")
    assert told(
        notes, "Left out 3 of 4 rows: line 5, line 3 (weapon 'Jay'), line 4 (weapon 'Pipe')."
    )


def test_lenient_guesses_no_unit(read, refusal):
    lines = refusal("Name,Calibre (mm),Bullet mass,Velocity (m/s)\nA,9,124,350\n", lenient=True)
    assert "grams or grains" in lines[0]
    assert not told(lines, "--lenient")
    found, notes = read("Name,Cartridge,Gun weight\nA,9mm,2\nB,9mm,\n", lenient=True)
    assert [*found] == ["B"]
    assert told(notes, "states no unit")


def test_a_sheet_read_leniently_is_not_written_back(path, tmp_path):
    with pytest.raises(InputError, match="only if all of it is read"):
        so.stats(catalogue=path(HOMEBREW), lenient=True, out=tmp_path / "new.csv")


def test_prices_in_several_coins_stay_text(read):
    found, notes = read("Weapon,Kind,PEN,Cost\nCosh,melee,0,5 cp\nGlaive,melee,2,9 gp\n")
    assert [(e.price, e.extra["Cost"]) for e in found.values()] == [(None, "5 cp"), (None, "9 gp")]
    assert told(notes, "several coins (cp, gp)")


def test_common_cartridges_are_known_and_a_sword_is_none(read, refusal):
    found, _ = read("Name,Cartridge\nA,6.5mm Creedmoor\nB,.243 Winchester\nC,.40 Smith & Wesson\n")
    assert kinds(found) == ["rifle", "rifle", "handgun"]
    assert "'sword'" not in refusal("Name,Cartridge\nA,swords\n")[0]


def test_a_known_cartridge_gives_its_calibre_and_no_more(read, refusal):
    head = "Cartridge,Bullet weight (gr),Velocity (ft/s)\n"
    found, notes = read(head + ".45 ACP,185,1000\n.357 Magnum,125,1500\n")
    assert sorted(map(dc, found.values())) == [4.48, 5.08]
    assert not any(e.stats for e in found.values())
    assert told(notes, "Took the calibre")
    assert "no known cartridge" in refusal(head + "8mm Lark,100,1000\n")[0]


def test_a_bullets_velocity_is_its_velocity(read):
    found, _ = read("Name,Bullet diameter (mm),Bullet mass (g),Bullet velocity (m/s)\nA,7,9,800\n")
    assert dc(found["A"]) == 6.85


def test_a_calibre_that_is_no_cartridge_is_the_users_own(read):
    found, _ = read("Name,Caliber\nA,Lark8\n", column={"cartridge": "none"})
    assert found["A"].extra == {"Caliber": "Lark8"}


@pytest.mark.parametrize(
    ("header", "words"), [("Diameter", "no unit: mm or inches"), ("Calibre", "without a unit")]
)
def test_a_bare_number_is_a_calibre_without_a_unit(refusal, header, words):
    lines = refusal(f"Name,{header}\nA,0.291\nB,0.233\n")
    assert told(lines, words)
    assert not told(lines, "Unknown cartridge")


def test_an_empty_column_of_names_points_to_another(read, refusal):
    content = "name,maker,description,cartridge\n,Acme,Light load,9mm\n,Acme,Hot load,9mm\n"
    (fault,) = (line for line in refusal(content) if not line.startswith("Note:"))
    assert "--column name=description" in fault
    assert [*read(content, column={"name": "description"})[0]] == ["Light load", "Hot load"]


def test_groups_in_json_are_not_entries(read):
    round_ = {"bulletDiameter": "7 mm", "bulletMass": "9 g", "bulletVelocity": "800 m/s"}
    group = {"name": "Rifles", "weapons": [{"name": "Lark II", "cartridge": "7mm Lark"}]}
    found, _ = read(json.dumps({"ammo": {"7mm Lark": round_}, "weapons": [group]}), "mine.json")
    assert {name: dc(e) for name, e in found.items()} == {"7mm Lark": 6.85, "Lark II": 6.85}
    assert found["Lark II"].extra == {"group": "Rifles"}
    party = {"fighters": [{"name": "Ada", "weapons": [{"name": "Lark II"}]}]}
    assert [*read(json.dumps(party), "mine.json")[0]] == ["Ada"]


@pytest.mark.parametrize(
    ("content", "entry_type"),
    [
        ("Name,Armor,Weight (lb)\nA,1,8", "armour"),
        ("Name,Size,Damage\nA,9x19mm,50", "weapon"),
        ("Name,Weight (kg)\nA,3", "weapon"),
        ("Name,Size,Skill,Damage\nA,2,3,1d6", "weapon"),
        ("Name,mass_kg\nA,80", "fighter"),
        ("Name,Body weight (kg)\nA,80", "fighter"),
        ("Name,STR\nA,15", "fighter"),
        ("Character,Weight (kg)\nA,80", "fighter"),
    ],
)
def test_a_table_is_of_fighters_only_if_it_shows_that(read, content, entry_type):
    assert read(content)[0]["A"].entry_type == entry_type


def test_characters_keep_their_gear_as_columns(read):
    found, _ = read("Character,Toughness,Nerve,Weapon,Armour\nAda,6,7,M16,NIJ II\n")
    assert found["Ada"].given("leadchrome")["nerve"].value == 7
    assert found["Ada"].extra == {"Weapon": "M16", "Armour": "NIJ II"}


def test_an_nij_class_gives_its_stats(read):
    found, notes = read("Armour,NIJ level\nA,IIIA\nB,Level 2\nC,IX\n")
    assert [found[name].given("asmrb")["def"].value for name in "AB"] == [14, 12]
    assert found["A"].given("leadchrome")["av"].value == 5
    assert told(notes, "no NIJ class, so they give no stats: 'IX'")
    assert "Playable: 2 in asmrb, leadchrome, dkon." in notes[-1]


def test_a_row_without_figures_displaces_nothing(read, path, tmp_path):
    content = "Weapon,Damage\nClub,1d6\nSun Spear,2d8\n"
    found, notes = read(content)
    assert [*found] == ["Club (yours)", "Sun Spear"]
    assert notes[-1].startswith("Loaded 2 weapons. Nothing of it can be played.")
    assert "asmrb.dc, leadchrome.dc, leadchrome.pen, dkon.e_factor" in notes[-1]
    assert len(so.stats(catalogue=path(content), weapon="club").frame)
    so.stats(catalogue=path(content), out=tmp_path / "new.csv", add_stats=True)
    assert "derived" not in (tmp_path / "new.csv").read_text("utf-8-sig")


def test_the_last_line_counts_by_system_and_names_a_likely_column(read):
    _, notes = read("Name,Kind,Size,PEN,DC\nA,pistol,9mm,2,2\nB,pistol,9mm,2,\n")
    assert notes[-1].startswith("Loaded 2 weapons. Playable: 1 in leadchrome; none in asmrb, dkon.")
    assert "--column cartridge=Size" in notes[-1]
    assert read(f"{HEAD}\nA,rifle,7,9,800\n")[1] == [
        "Loaded 1 weapon. Playable: all in asmrb, leadchrome, dkon."
    ]


def test_a_rate_of_fire_may_be_by_the_turn(read):
    content = "Name,Kind,Ammo,ROF\nA,smg,9mm,25\n"
    assert told(read(content)[1], "--unit rate_of_fire=rounds/3s")
    assert read(content, unit={"rof": "rounds/3s"})[0]["A"].rate_of_fire == 500
    assert read(content.replace("ROF", "ROF (per 1.5 s)"))[0]["A"].rate_of_fire == 1000


def test_a_games_range_and_accuracy_reach_play(path):
    def hits(weapon, range_m, **options):
        asked = {"weapon": weapon, "armour": "none", "system": "leadchrome", "range_m": range_m}
        return so.compare(**asked, **options, exact=True).frame["p_hit"].item()

    mine = {"catalogue": path(HOMEBREW)}
    assert hits("Tick", 10, **mine) == pytest.approx(hits("9mm", 1))
    assert hits("Tick", 20, **mine) < hits("Tick", 10, **mine)
    skilled = so.Fighter(name="Skilled", leadchrome={"skill": 5})
    assert hits("Flea", 10, **mine) == pytest.approx(hits("Tick", 10, shooter=skilled, **mine))


def test_a_range_or_accuracy_that_is_not_played_so_is_told(read):
    found, notes = read("Name,Kind,Ammo,Range (m),Accuracy\nA,pistol,9mm,10,+1\n")
    assert (found["A"].effective_range_m, found["A"].extra) == (10, {"Accuracy": 1})
    assert told(notes, "will seldom hit")
    assert told(notes, "'Accuracy' does not reach play")
    assert told(read(HOMEBREW.replace("+2", "70"))[1], "'Accuracy' does not reach play")
    found, _ = read(HOMEBREW.replace(",10,", ",50,"))
    assert (found["Flea"].effective_range_m, found["Flea"].extra) == (50, {"Accuracy": 2})


def test_a_sweep_may_be_lenient(path, tmp_path):
    path(f"{HEAD}\nLark,pistol,9,8,360\nPipe,rifle,60,0,0\n")
    axes = '[axes]\nweapon = "mine"\narmour = "none"\nsystem = "dkon"\n'
    sweep = path(f'catalogue = "mine.csv"\nlenient = true\n{axes}', "sweep.toml")
    assert so.sweep.run(sweep, out=tmp_path / "store", dry_run=True).cells == 1
