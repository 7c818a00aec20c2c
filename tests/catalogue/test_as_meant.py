"""A cell is read as its author meant it, or is named; and only what a run reads can stop it."""

from pathlib import Path

import pytest

import shootout as so
from shootout.errors import InputError
from shootout.studies.rulesets import systems_for
from shootout.studies.sources import catalogue_for

GAMES = Path(__file__).parents[2] / "examples/games"
GEAR = (GAMES / "gear.csv").read_text("utf-8")
GAME = """
from shootout.game import Dice, roll

class Weapon:
    damage: Dice = "1d8"
    skill: int = 50
    luck: float = 1.0

class Fighter:
    save: int = 6
    armor_class: int = 10

class Situation:
    armor_piercing: bool = False

def attack(me, foe, weapon, at):
    if roll("d20") <= foe.armor_class and not at.armor_piercing:
        return False
    foe.down = roll(weapon.damage) > 0
    return True
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("cave.py").write_text(GAME, "utf-8")


def read(content, system="cave.py", name="mine.csv", **options):
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    found = catalogue_for({"catalogue": name, **options}, systems_for(system, None))
    every = (*found.weapons, *found.armours, *found.fighters)
    return {entry.name: entry for entry in every if found.is_mine(entry)}


def stat(name, cell, role="weapon"):
    return read(f'{role},{name}\nA,"{cell}"\n')["A"].given("cave")[name].value


@pytest.mark.parametrize("word", ["wepon", "", "thing"])
def test_a_row_of_no_known_type_is_named(word):
    sheet = GEAR.replace("weapon,Longsword", f"{word},Longsword")
    with pytest.raises(InputError, match=r"line 3, column 'type': .*weapon"):
        read(sheet, GAMES / "tunnels.py")
    found = read(sheet, GAMES / "tunnels.py", lenient=True)
    assert "Longsword" not in found
    assert found["Ogre"].entry_type == "fighter"


@pytest.mark.parametrize("header", ["Type", "Category"])
def test_monsters_and_units_fight_and_spells_are_weapons(header):
    found = read(f"{header},name,damage,save\nspell,Zap,1d4,\nMonster,Orc,,3\nunit,Pikes,,4\n")
    assert [each.entry_type for each in found.values()] == ["weapon", "fighter", "fighter"]
    assert found["Zap"].extra == {header: "spell"}


@pytest.mark.parametrize("word", ["monstr", "blob"])
def test_a_lone_row_of_another_type_is_never_taken_for_a_weapon(word):
    with pytest.raises(InputError, match=f"line 3, column 'type': Unknown type of entry '{word}'"):
        read(f"type,name,damage,save\nweapon,Axe,1d4,\n{word},Orc,,3\n")


@pytest.mark.parametrize("kinds", [("spell", ""), ("spell", "sword", "shield"), ("weapon", "bow")])
def test_a_weapons_type_may_be_its_kind(kinds):
    rows = "".join(f"{kind},W{n},1d4\n" for n, kind in enumerate(kinds))
    found = read(f"type,name,damage\n{rows}")
    assert [each.entry_type for each in found.values()] == ["weapon"] * len(kinds)


def test_a_characters_type_may_be_their_class():
    found = read("Character,Type,save\nAda,Fighter,3\nBo,Fighter,3\nCy,Wizard,4\n")
    assert [each.extra["Type"] for each in found.values()] == ["Fighter", "Fighter", "Wizard"]


def test_a_games_own_names_are_never_respelt():
    assert stat("armor_class", 15, "fighter") == 15
    toml = '[[fighter]]\nname = "A"\narmor_class = 15\n'
    assert read(toml, name="mine.toml")["A"].given("cave")["armor_class"].value == 15

    def hits(**options):
        return so.compare(system="cave.py", exact=True, **options).frame["p_down"].item()

    assert hits(set="average.cave.armor_class=15") == pytest.approx(0.25)
    knight = so.Fighter(name="Knight", cave={"armor_class": 18})
    assert hits(catalogue=knight, target="Knight") == pytest.approx(0.1)
    assert hits(armor_piercing=True) == hits(rule="cave.armor_piercing=true") == pytest.approx(1)


def test_a_games_own_names_can_be_swept():
    axes = {"system": "cave.py", "target.cave.armor_class": [5, 15], "armor_piercing": False}
    so.sweep.run({"exact": True, "axes": axes}, "store", progress=False)
    found = so.sweep.load("store", {"target.cave.armor_class": 15}).frame
    assert found["p_down"].item() == pytest.approx(0.25)
    assert found["target.cave.armor_class"].item() == 15


@pytest.mark.parametrize(
    ("cell", "mend"),
    [
        ("2-12", r"2d6 or 1d11\+1"),
        ("1–8", "such as 1d8,"),
        ("4d6/2d6", "several rolls"),
        ("1d8/1d10", "several rolls"),
        ("1d8+1/2d6", "several rolls"),
        ("1d8/1d10 slashing", "several rolls"),
        ("6/3", "several rolls"),
        ("1d10 R", "type of damage"),
        ("2d6K", "type of damage"),
        ("2d6 exploding", "cannot read"),
        ("1d8 + STR", "cannot read"),
    ],
)
def test_dice_with_two_meanings_are_asked_about(cell, mend):
    with pytest.raises(InputError, match=rf"line 2.*column 'damage'.*{mend}"):
        stat("damage", cell)


@pytest.mark.parametrize(
    ("cell", "dice"),
    [
        ("1d10 piercing", "1d10"),
        ("8d6AP", "8d6"),
        ("1d6+1 (fire)", "1d6+1"),
        ("2d+1", "2d6+1"),
        ("2d fire", "2d6"),
        *((same, same) for same in ("1d6/2", "1/2d6", "(4d6)/(2d6)", "2d20 kh", "10-1d4", "4dF")),
    ],
)
def test_dice_as_stat_blocks_have_them(cell, dice):
    assert stat("damage", cell) == dice


def test_a_word_beside_dice_is_noted(caplog):
    stat("damage", "1d10 piercing")
    assert "column 'damage': The word 'piercing' is left out" in caplog.text


@pytest.mark.parametrize("cell", ["d6*2+d4*3", "**d6*2+d4*3**", "*d6*2*"])
def test_stars_in_markdown_multiply(cell):
    found = read(f"| name | damage |\n|---|---|\n| *Big* axe | {cell} |\n", name="mine.md")
    assert found["Big axe"].given("cave")["damage"].value == cell.strip("*")


@pytest.mark.parametrize(
    ("header", "cell"),
    [("Range (ft)", "20/60"), ("Range", "20/60 ft"), ("Range", "20ft/40ft/80ft")],
)
def test_of_range_bands_the_first_is_read(header, cell, caplog):
    found = read(f"name,kind,asmrb.dc,{header}\nDart,thrown,2,{cell}\n", "asmrb")
    assert found["Dart"].effective_range_m == 6.096
    assert "the first is read" in caplog.text


@pytest.mark.parametrize(("header", "cell"), [("Range (km)", "1/2"), ("Max range (m)", "20/60")])
def test_a_range_that_may_not_be_the_first_band_is_asked_about(header, cell):
    with pytest.raises(InputError, match=f"'{cell}' may be several figures"):
        read(f"name,kind,asmrb.dc,{header}\nGun,rifle,2,{cell}\n", "asmrb")


@pytest.mark.parametrize(("name", "cell"), [("skill", "4/2"), ("luck", "20/60"), ("luck", "75%")])
def test_a_number_with_two_meanings_is_asked_about(name, cell):
    with pytest.raises(InputError, match=f"column '{name}': '{cell}' may be"):
        stat(name, cell)


def test_numbers_as_stat_blocks_have_them():
    assert stat("save", "5+", "fighter") == 5
    assert stat("skill", "75%") == 75
    assert stat("luck", "1-1/2") == 1.5
    found = read("name,cartridge,Bullet mass\nA,12-gauge slug,1-1/8 oz\n", "dkon")
    assert found["A"].mass_g == pytest.approx(31.9, abs=0.01)


def test_lenient_plays_no_row_with_a_default_for_an_unread_stat(caplog):
    found = read("fighter,save,price\nAda,3,\nBo,good,\n", lenient=True)
    assert [*found] == ["Ada"]
    assert "Left out 1 of 2 rows: line 3 (fighter 'Bo')" in caplog.text


def test_columns_that_a_game_never_reads_block_nothing():
    pike = read("name,damage,Weight,Range,Reload\nPike,1d10,6,2,1\n")["Pike"]
    assert pike.given("cave")["damage"].value == "1d10"
    assert pike.extra == {"Weight": 6, "Range": 2, "Reload": 1}
    head = "name,damage,Ammo,Speed (m/s),Magazine,leadchrome.pen,asmrb.dcc\n"
    assert read(f"{head}Bow,1d6,arrows,60,lots,high,2\n")["Bow"].extra["capacity"] == "lots"
    toml = '[[weapon]]\nname = "Pike"\ndamage = "1d10"\nweight = 6\nreload = 1\nother.x = 1\n'
    assert read(toml, name="mine.toml")["Pike"].extra == {"weight": 6, "reload": 1}


def test_only_the_games_of_a_run_count():
    sheet = "name,kind,asmrb.dc,leadchrome.pen\nA,pistol,4,high\n"
    assert read(sheet, "hero")["A"].given("asmrb")["dc"].value == 4
    with pytest.raises(InputError, match="'high' is not a number"):
        read(sheet, "leadchrome")
    assert read("name,kind,DC\nA,pistol,4\n", "asmrb")["A"].given("asmrb")["dc"].value == 4
    sheet = "name,cartridge,Gun weight\nA,9mm,2\n"
    assert read(sheet, "dkon")["A"].weight_kg is None
    with pytest.raises(InputError, match="states no unit"):
        read(sheet, "asmrb")  # for recoil


def test_a_price_stops_only_a_command_that_reads_it():
    assert read("name,damage,price\nA,1d4,2\nB,1d6,4\nC,1d8,varies\n")["C"].price is None
    with pytest.raises(InputError, match="price of C is 'varies'"):
        so.price(catalogue="mine.csv", system="cave.py")


@pytest.mark.parametrize(
    ("size", "mm", "pellets"), [("8", 2.29, 444), ("#7 1/2", 2.41, 378), ("4 buck", 6.1, 23)]
)
def test_a_size_of_shot_is_read(size, mm, pellets, caplog):
    load = read(f"name,cartridge,Shot size\nLoad,12 gauge,{size}\n", "leadchrome")["Load"]
    assert (load.calibre_mm, load.projectiles) == (mm, pellets)
    assert not load.given("leadchrome")  # those of 00 buck
    assert [*load.given("asmrb")] == ["action"]
    assert f"{pellets} pellets" in caplog.text


def test_a_shell_is_as_its_row_says(caplog):
    head = "name,cartridge,Shot size,Bullet mass\n"
    found = read(f"{head}Trap,12 gauge,8,1-1/8 oz\nBuck,12 gauge,00,\nAny,12 gauge,,\n", "dkon")
    assert [each.projectiles for each in found.values()] == [451, 9, 9]
    assert "'Any' as 12-gauge 00 buck" in caplog.text
    for size in ("slug", "big", "0"):
        with pytest.raises(InputError, match=r"line 2.*(says slug|no size of shot)"):
            read(f"{head}Odd,12 gauge,{size},\n", "dkon")


@pytest.mark.parametrize("name", ["Niño", "Arbalète", "Fléau", "Munição", "Çà"])
def test_a_short_sheet_from_western_excel(name):
    assert [*read(f"name,damage\r\n{name},1d8\r\n".encode("cp1252"))] == [name]


@pytest.mark.parametrize(
    ("name", "encoding"), [("Łuk", "cp1250"), ("Наган", "windows-1251"), ("三八式", "shift_jis")]
)
def test_any_other_encoding_can_be_named(name, encoding):
    sheet = f"name,damage\n{name},1d8\n"
    assert [*read(sheet.encode(encoding), encoding=encoding)] == [name]
    assert [*read(sheet, encoding=encoding)] == [name]  # UTF-8 says what it is
    with pytest.raises(InputError, match="Unknown encoding 'klingon'"):
        read(sheet, encoding="klingon")


def test_a_named_encoding_serves_a_sweep_and_a_sheet_written_back():
    Path("mine.csv").write_bytes("name,damage,Range\nŁuk,1d8,2\n".encode("cp1250"))
    options = {"catalogue": "mine.csv", "encoding": "cp1250"}
    so.stats(system="cave.py", set="Łuk.cave.damage=1d6", out="new.csv", **options)
    assert Path("new.csv").read_bytes().decode("cp1250") == "name,damage,Range\nŁuk,1d6,2\n"
    axes = {"system": "cave.py", "weapon": "mine"}
    so.sweep.run({"exact": True, "axes": axes, **options}, "store", progress=False)
    assert [*so.sweep.load("store").frame["weapon"]] == ["Łuk"]


def test_the_limit_counts_entries_and_not_the_header(monkeypatch):
    monkeypatch.setattr("shootout.catalogue.sheets.worksheet.MAX_ROWS", 20)
    rows = [f"W{n},1d6\n" for n in range(20)]
    assert len(read("".join(["My weapons\nname,damage\n", *rows]))) == 20
