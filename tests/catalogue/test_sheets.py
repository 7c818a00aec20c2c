"""Tables as people type and save them. CSV stands for every format here."""

import pytest

from shootout.catalogue import Stat, load
from shootout.catalogue.entries import MODELS
from shootout.catalogue.revising import own_fields
from shootout.catalogue.sheets.headers import Vocabulary
from shootout.catalogue.sheets.stated import Stated
from shootout.errors import InputError

HEAD = "name,kind,calibre_mm,mass_g,velocity_mps\n"
BODY = "Dragoon,handgun,11.43,12.96,304.8\nFöhn,rifle,7.62,9.72,1143\n"
CLEAN = HEAD + BODY
GERMAN = CLEAN.replace(",", ";").replace(".", ",")


def mine(catalogue):
    return [
        e for shelf in catalogue.shelves.values() for e in shelf.entries if catalogue.is_mine(e)
    ]


def figures(catalogue):
    return [
        (e.name, e.kind, e.calibre_mm, round(e.mass_g, 2), e.velocity_mps) for e in mine(catalogue)
    ]


def faults(sheet, *given, **options):
    with pytest.raises(InputError) as caught:
        sheet(*given, **options)
    return [line for line in str(caught.value).splitlines() if not line.startswith("Note:")]


SAVED = {
    "clean": CLEAN,
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16 tabs": CLEAN.replace(",", "\t").encode("utf-16"),
    "code page": GERMAN.replace("\n", "\r\n").encode("cp1252"),
    "old mac": CLEAN.replace("\n", "\r"),
    "decomposed": CLEAN.replace("ö", "o\u0308"),
    "declared": "sep=;\n" + GERMAN,
    "thousands point": GERMAN.replace("1143", "1.143"),
    "thousands space": GERMAN.replace("1143", "1\u202f143,0"),
    "thousands comma": CLEAN.replace("1143", '"1,143"'),
    "spaced": CLEAN.replace(",", " , "),
    "spare separators": HEAD + BODY.replace("\n", ",\n") + ",,,,\n",
    "titles": f"Guns of the frontier,,\nName:,Ada\n\n{HEAD},,,,\n{BODY}",
    "asides": f"{HEAD}Sidearms\n{BODY}Total,,19,22,1447\n# draft, unchecked\n",
    "header again": CLEAN.replace("Föhn", HEAD + "Föhn"),
    "markdown": "".join(
        f"| {line.replace(',', ' | ')} |\n" for line in (HEAD + "---,:--:\n" + BODY).splitlines()
    ),
    "camel case": "Name,Kind,caliberMm,massG,velocityMps\n" + BODY,
    "words": "GUN,Weapon type,Bore [mm],Mass in grams,V0 m/s\n" + BODY,
    "units row": "Name,Kind,Calibre,Mass,Velocity\n,,(mm),(g),(m/s)\n" + BODY,
    "imperial": "Weapon,Class,Cal. (inches),Weight (gr),MV (fps)\n"
    "Dragoon,Revolver,.45,200,1000\nFöhn,CARBINE,0.3,150,3750\n",
    "units in cells": "name\tkind\tcalibre\tmass\tvelocity\n"
    'Dragoon\tpistol\t.45"\t200gr\t1000 ft/s\nFöhn\trifle\t7,62 mm\t9.72 g\t1143 m/s\n',
    "one cell in its own unit": CLEAN.replace("11.43", "0.45 in"),
}


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_an_ordinary_sheet_reads_as_a_clean_one(sheet, content):
    assert figures(sheet(content)) == [
        ("Dragoon", "handgun", 11.43, 12.96, 304.8),
        ("Föhn", "rifle", 7.62, 9.72, 1143),
    ]


def test_a_clean_sheet_gets_no_note(sheet):
    assert sheet(CLEAN).notes == ()


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Винтовка Мосина", "cp1251"), ("Cañón", "cp1252"), ("三八式歩兵銃です", "cp932")],
)
def test_a_code_page_is_detected_and_told(sheet, name, encoding):
    catalogue = sheet(CLEAN.replace("Föhn", name).encode(encoding))
    assert mine(catalogue)[1].name == name
    assert "If names look wrong, save it as UTF-8, or name its encoding" in catalogue.notes[0]


@pytest.mark.parametrize(
    ("content", "told"),
    [
        (SAVED["asides"], "line 2 ('Sidearms'), 5 ('Total'), 6 ('# draft')"),
        (SAVED["imperial"], "Read 'Class' as kind, 'Weight (gr)' as mass_g"),
        (HEAD + 'A,rifle,8,9,"1,143"', "the comma in '1,143' as a thousands mark"),
        (HEAD + "A,rifle\n", "line 2: There are fewer cells than headers"),
        ("name,PEN\nA,3", "kind is not given for 1 of 1 weapons, so it is 'handgun'"),
        ("name,kind,Capacty\nA,rifle,3", "no rule reads: 'Capacty' (is it capacity?)"),
        ("name,price\nA,3", "line 1: Read as weapons"),
        ("name,kind,ROF\nA,rifle,3", "column 'ROF': 3 rounds a minute is implausibly slow"),
        (
            CLEAN.replace("7.62", "0.3"),
            "mine.csv, line 3 (weapon 'Föhn'), column 'calibre_mm': 0.3 mm is no plausible "
            "calibre for 9.72 g. Were inches meant? That is 7.62 mm.",
        ),
        (
            CLEAN.replace("calibre_mm", "calibre (in)"),
            "Was 11.43 mm meant, and not inches? Likewise 1 more: line 3",
        ),
    ],
)
def test_whatever_is_assumed_or_doubted_is_told(sheet, content, told):
    assert told in "\n".join(sheet(content).notes)


def test_a_faulty_column_does_not_hide_a_later_rows_fault(sheet):
    rows = "".join(f"Gun {n},rifle,8,9,800\n" for n in range(150))
    content = HEAD.replace("mass_g", "mass") + rows + "Last,rifel,8,9,800"
    assert "line 152" in faults(sheet, content)[1]


def test_a_flood_of_notes_is_cut_short(sheet, tmp_path):
    notes = sheet(HEAD + "".join(f"Gun {n},rifle,0.3,9,800\n" for n in range(50))).notes
    assert len(notes) == 1
    assert "Likewise 49 more" in notes[0]
    rows = "".join(f"Gun {n},rifle,8,9,800\n" for n in range(50))
    notes = load([tmp_path / "mine.csv"] * 2, sheet(HEAD + rows).specs).notes
    assert len(notes) == 21
    assert "30 more" in notes[-1]


def test_units_must_be_stated_and_the_message_says_how(sheet):
    content = "Cartridge,Diameter,Weight,V0\nDragoon,11.43,200,1000\n"
    lines = faults(sheet, content)
    for line, column, mend in zip(
        lines,
        ("Diameter", "Weight", "V0"),
        ("calibre=mm", "mass=grains", "velocity=ft/s"),
        strict=True,
    ):
        assert f"line 1, column '{column}': It states no unit" in line
        assert f'unit="{mend}"' in line
    read = sheet(content, unit={"calibre": "mm", "mass": "grains", "V0": "ft/s"})
    assert figures(read) == [("Dragoon", "handgun", 11.43, 12.96, 304.8)]


def test_columns_can_be_named_by_option(sheet):
    content = "Waffe;Art;Kaliber (mm);Geschoss;Tempo;Kind\nFöhn;rifle;7,62;9,72;3750;ja\n"
    column = {"name": "Waffe", "kind": "art", "calibre": "Kaliber", "mass_g": "Geschoss"}
    read = sheet(content, column=column | {"velocity": "Tempo"}, unit={"mass": "g", "Tempo": "fps"})
    assert figures(read) == [("Föhn", "rifle", 7.62, 9.72, 1143)]
    assert mine(read)[0].extra == {"Kind": "ja"}


def test_a_column_can_be_disowned_and_a_header_outranks_an_option(sheet):
    read = sheet(CLEAN, column={"kind": "none"}, unit={"mass": "gr"})
    assert (mine(read)[1].kind, mine(read)[1].mass_g) == ("handgun", 9.72)
    assert "it is read in g and not gr" in read.notes[0]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"column": {"velocty": "V"}}, "Unknown field 'velocty'. Did you mean 'velocity_mps'"),
        ({"column": {"price": "Preis"}}, "No sheet has a column headed 'Preis'"),
        ({"unit": {"mass": "stones"}}, "Unknown unit 'stones'"),
        ({"unit": {"weight": "lb"}}, "No sheet has a column of 'weight'"),
        ({"unit": {"decimal": "dot"}}, "Give comma or point"),
    ],
)
def test_an_option_that_fits_nothing_is_refused(sheet, options, message):
    assert message in faults(sheet, CLEAN, **options)[0]


def test_an_option_chooses_between_two_columns(sheet):
    content = "name,kind,Cost ($),Cost (€)\nA,smg,1,2"
    assert mine(sheet(content, column={"price": "Cost (€)"}))[0].price == 2


def test_a_mark_that_may_be_either_is_refused_until_stated(sheet):
    content = "name;kind;price\nA;rifle;1.250\n"
    assert (
        "line 2 (weapon 'A'), column 'price': '1.250' may be 1.25 or 1250"
        in faults(sheet, content)[0]
    )
    assert mine(sheet(content, unit={"decimal": "comma"}))[0].price == 1250
    assert mine(sheet(content, unit={"decimal": "point"}))[0].price == 1.25


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (HEAD + "Carbine, short,rifle,7.62,7,600", "line 2: It has a cell too many"),
        (CLEAN + "B,rifle,7,62,9,800,", "line 4: It has 2 cells too many"),
        (HEAD + '"A,rifle,8,9,800\n' + BODY, "line 2: a cell starts with a quote mark"),
        (HEAD + "A,rifle,9x19,8,360", "column 'calibre_mm': '9x19' is no length"),
        (HEAD + "A,rifle,9,8 m/s,360", "column 'mass_g': '8 m/s' is no mass"),
        (HEAD + "A,rifle,9,#REF!,360", "column 'mass_g': It holds the error #REF!"),
        (HEAD + "A,rifle,9,8,300-360", "column 'velocity_mps': '300-360' is not a"),
        (
            CLEAN + "A,rifle,9,,360",
            "line 4 (weapon 'A'), column 'mass_g': The ballistics lack mass_g",
        ),
        (HEAD + ",rifle,9,8,360", "column 'name': It is empty"),
        (CLEAN + BODY.partition("\n")[0], "line 4 (weapon 'Dragoon'), column 'name': The name"),
        ("kind,price\nrifle,3", "line 1: No column holds the names"),
        ("name,calibre_mm,mass_g,Tempo\nA,9,8,360", "No column has figures for the velocity"),
        ("name,Range (kg)\nA,9", "kg is no unit for effective_range"),
        ("name,range\nA,9 m\nB,20", "line 3 (weapon 'B'), column 'range': '20' has no unit"),
        ("name,Cost,Price (USD)\nA,1,2", "Both it and column 'Price (USD)' give price"),
        ("name,price\nA,$1\nB,$2\nC,3 x", "Cannot read 'x' in '3 x'. Give a price in $"),
        ("name,DC\nA,3", "column 'DC': It may be asmrb.dc or leadchrome.dc"),
        ("name,PEN,Piercing,DC\nA,3,1,2", "column 'DC': It may be"),
        ("name,leadchrome.penn\nA,3", "Did you mean 'leadchrome.pen'"),
        ("name,leadchrome.pen\nA,2d6", "Cannot read 'd6' in '2d6'"),
        (HEAD, "has no entries"),
        ("Waffe,Art\nA,B", "or use column="),
        (" \n", "is empty"),
    ],
)
def test_a_fault_is_told_once_with_its_place(sheet, content, message):
    (fault,) = faults(sheet, content)
    assert "mine.csv" in fault
    assert message in fault


def test_all_faults_come_together(sheet):
    content = "name,kind,Weight,dkon.e_factor\nA,rifel,2,-1\nB,x,y,3,4\nC,rifle,3,#N/A\n"
    expected = [
        "line 3: It has a cell",
        "'Weight': It states no unit",
        "'dkon.e_factor'",
        "'kind'",
        "line 4",
    ]
    for line, part in zip(faults(sheet, content), expected, strict=True):
        assert part in line


@pytest.mark.parametrize(
    "head",
    [
        "Name,leadchrome.pen,LeadChrome.DC",
        "Name,PEN,DC",
        "Name,Lead & Chrome PEN,DC (leadchrome)",
        ",Lead & Chrome,\nName,PEN,DC",
    ],
)
def test_a_sheet_may_hold_one_systems_stats_only(sheet, head):
    first, second = mine(sheet(f"{head}\nA,3,½\nB,4,1 1/2"))
    assert first.stats == {"leadchrome": {"pen": Stat(3, "user"), "dc": Stat(0.5, "user")}}
    assert second.given("leadchrome")["dc"].value == 1.5


def test_labels_beside_stats_stay_the_users_own(sheet):
    (gun,) = mine(sheet("Name,Caliber,Action,Range,Ammo,PEN\nA,9mm,bolt,short,30,3"))
    assert gun.extra == {"Caliber": "9mm", "Action": "bolt", "Range": "short", "Ammo": 30}


def test_a_calibre_alone_names_a_cartridge(sheet, shipped):
    (gun,) = mine(sheet("Gun,Caliber,Magazine\nA,.44 Magnum,6 rounds"))
    assert (gun.mass_g, gun.capacity) == (shipped.weapon(".44 Magnum").mass_g, 6)


def test_a_bow_may_give_its_velocity_alone(sheet):
    assert mine(sheet("name,kind,velocity (fps)\nA,bow,200"))[0].velocity_mps == 60.96


def test_heavy_weapons_and_plates_take_their_units_too(sheet):
    rocket, bomb, plate = mine(
        sheet(
            "Name,Type,Calibre (mm),Explosive (g),Yield (kt)\nA,HEAT,85,700,\nB,nuke,,,15\n"
            "Armour,Thickness (in),Slope,Area (ft²)\nC,2,60°,100"
        )
    )
    assert (rocket.calibre_mm, rocket.explosive_kg, bomb.yield_t) == (85, 0.7, 15_000)
    assert (plate.thickness_mm, plate.slope_deg, plate.area_m2) == (50.8, 60, 9.290304)


def test_a_bare_weight_in_pounds_is_the_guns(sheet):
    (gun,) = mine(sheet(HEAD.strip() + ",Weight (lb)\nA,rifle,8,9,800,10"))
    assert (gun.mass_g, gun.weight_kg) == (9, 4.5359237)


def test_own_columns_are_numbers_only_if_all_their_cells_are(sheet):
    first, second = mine(sheet('name,kind,Bulk,Code,Zone,\nA,smg,"1,5",007,NA,x\nB,smg,-,12,EU,'))
    assert first.extra == {"Bulk": 1.5, "Code": "007", "Zone": "NA", "column F": "x"}
    assert second.extra == {"Code": "12", "Zone": "EU"}


@pytest.mark.parametrize(
    "content",
    [
        'Armor,Coverage,DEF\nSuit,"torso, arms",9\n\nCharacter,Weight (lb),STR\nBruiser,200,15\n',
        "type,name,covers,mass (lb),asmrb.def,asmrb.str\n"
        "armour,Suit,torso+arms,,9,\nfighter,Bruiser,,200,,15\n",
    ],
    ids=["stacked", "mixed"],
)
def test_one_sheet_may_hold_several_types(sheet, content):
    suit, bruiser = mine(sheet(content))
    assert (suit.covers, suit.given("asmrb")["def"].value) == (("torso", "arms"), 9)
    assert (bruiser.mass_kg, bruiser.given("asmrb")["str"].value) == (90.718474, 15)


def test_a_files_name_settles_what_its_columns_leave_open(sheet):
    assert mine(sheet("name,weight (kg)\nA,9", "NPCs.csv"))[0].mass_kg == 9


def test_every_field_of_every_entry_can_head_a_column(specs):
    words = Vocabulary(specs, Stated())
    for entry_type, model in MODELS.items():
        for field in own_fields(model):
            assert words.meanings(entry_type, field.upper())[0].path == field


def test_a_curly_apostrophe_is_found_by_a_straight_one(sheet):
    assert sheet("name,kind\nAda\u2019s,Rifle.").weapon("ada's").kind == "rifle"
