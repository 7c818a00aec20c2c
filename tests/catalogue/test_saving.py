"""Sheets through the public interface: studies, sweeps, and `stats` writing one back."""

import json
import shutil
from pathlib import Path

import openpyxl
import pandas as pd
import pytest
from openpyxl.styles import Font

import shootout as so
from shootout.catalogue.sheets import archive, ods
from shootout.sweep.file import read_sweep

EXAMPLE = Path(__file__).parents[2] / "examples" / "armoury.csv"
GERMAN = (
    "Meine Waffen\r\n"
    "Name;Kind;Calibre (mm);Mass;Velocity (ft/s);Notiz\r\n"
    'Föhn;rifle;7,62;150 gr;2.800;"eins; zwei"\r\n'
    ";;;;;\r\n"
    "Dragoon;pistol;11,43;13 g;900;-\r\n"
)
CHANGES = {
    "Föhn.velocity_mps": 762,
    "Föhn.mass_g": 9.0718474,
    "Dragoon.calibre_mm": 9.125,
    "Dragoon.leadchrome.pen": 7,
    "Dragoon.asmrb.normal": True,
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("guns.csv").write_bytes(GERMAN.encode("cp1252"))


def blocks(catalogue, **options):
    return so.stats(catalogue=catalogue, **options).render("csv")


def test_the_example_gives_stat_blocks_in_all_three_games():
    frame = so.stats(catalogue=EXAMPLE).frame.set_index(["name", "system", "stat"])
    assert len(frame.groupby(["name", "system"])) == 15
    assert frame.loc["Long Tom", "leadchrome", "pen"][["value", "source"]].tolist() == [9, "user"]
    assert frame.loc["Ripper", "dkon", "e_factor"]["source"] == "house"


def test_a_sheet_is_written_back_in_its_own_terms():
    so.stats(catalogue="guns.csv", set=CHANGES, out="new.csv")
    assert Path("new.csv").read_bytes().decode("cp1252").split("\r\n") == [
        "Meine Waffen",
        "Name;Kind;Calibre (mm);Mass;Velocity (ft/s);Notiz;leadchrome.pen;asmrb.normal",
        'Föhn;rifle;7,62;140 gr;2500;"eins; zwei";;',
        ";;;;;",
        "Dragoon;pistol;9,1250;13 g;900;-;7;True",
        "",
    ]


@pytest.mark.parametrize("first", ["csv", "xlsx", "ods"])
@pytest.mark.parametrize("second", ["csv", "tsv", "xlsx", "ods"])
def test_what_is_written_reads_as_the_revised_sheet(first, second):
    so.stats(catalogue="guns.csv", out=f"first.{first}")
    revised = blocks(f"first.{first}", set=CHANGES, out=f"second.{second}")
    assert blocks(f"second.{second}") == revised == blocks("guns.csv", set=CHANGES)
    assert revised != blocks("guns.csv")


@pytest.mark.parametrize("form", ["xlsx", "ods"])
def test_other_libraries_read_a_written_workbook(form):
    so.stats(catalogue="guns.csv", set=CHANGES, out=f"new.{form}")
    frame = pd.read_excel(f"new.{form}", header=1).dropna(how="all").set_index("Name")
    assert frame["Calibre (mm)"].tolist() == [7.62, 9.125]
    assert frame.loc["Föhn", "Notiz"] == "eins; zwei"


def test_a_workbook_keeps_its_formulas_styles_and_other_tabs():
    book = openpyxl.Workbook()
    for row in (("Name", "PEN", "DC", "Twice"), ("A", 3, 2, "=B2*2")):
        book.active.append(row)
    book.active["B2"].font = Font(bold=True)
    book.create_sheet("Todo")["A1"] = "Ask Ada"
    book.save("guns.xlsx")
    so.stats(catalogue="guns.xlsx", set="A.leadchrome.pen=5", out="new.xlsx")
    new = openpyxl.load_workbook("new.xlsx")
    assert [cell.value for cell in new.active[2]] == ["A", 5, 2, "=B2*2"]
    assert (new.active["B2"].font.bold, new["Todo"]["A1"].value) == (True, "Ask Ada")
    with pytest.raises(so.InputError, match=r"has 2 sheets.*could hold only one"):
        so.stats(catalogue="guns.xlsx", out="new.csv")


def test_a_formula_is_not_written_over():
    so.stats(catalogue="guns.csv", out="guns.ods")
    parts = archive.parts_of(Path("guns.ods").read_bytes(), "")
    value = b'office:value="900"'
    parts["content.xml"] = parts["content.xml"].replace(value, value + b' table:formula="of:=30^2"')
    Path("guns.ods").write_bytes(archive.zipped(parts))
    with pytest.raises(so.InputError, match="Cell E5 is a formula"):
        so.stats(catalogue="guns.ods", set="Dragoon.velocity_mps=300", out="new.ods")


def test_a_merged_cell_is_not_written_over():
    book = openpyxl.Workbook()
    for row in (("Name", "PEN", "DC"), ("A", 3, 2), ("B", None, 1)):
        book.active.append(row)
    book.active.merge_cells("B2:B3")
    book.save("guns.xlsx")
    with pytest.raises(so.InputError, match="Cell B2 is merged"):
        so.stats(catalogue="guns.xlsx", set="A.leadchrome.pen=5", out="new.xlsx")


def test_one_of_many_like_cells_in_an_ods_file_changes_alone():
    def patched(data, cells):
        return ods.patched(archive.parts_of(data, ""), {"A": cells})

    sparse = patched(ods.blank(["A"]), {(6, 5): "end"})  # the gaps are runs of repeats
    Path("new.ods").write_bytes(patched(sparse, {(3, 1): 1, (6, 2): 2, (6, 3): 3}))
    cells = pd.read_excel("new.ods", header=None).stack().dropna().to_dict()
    assert cells == {(2, 1): 1, (5, 2): 2, (5, 3): 3, (5, 5): "end"}


def test_json_keeps_its_shape():
    gun = {"name": "A", "leadchrome": {"pen": 3}, "tags": ["old"]}
    Path("guns.json").write_text(json.dumps({"by": "Ada", "weapon": [gun]}))
    so.stats(catalogue="guns.json", set=["A.leadchrome.dc=2", "A.price=9"], out="new.json")
    revised = gun | {"leadchrome": {"pen": 3, "dc": 2}, "price": 9}
    assert json.loads(Path("new.json").read_text()) == {"by": "Ada", "weapon": [revised]}


@pytest.mark.parametrize(
    ("content", "setting"),
    [
        ("Name,Caliber\nA,9mm\nB,.44 Magnum", "A.leadchrome.pen=4"),
        ("Name,Caliber\nA,9mm\nB,.44 Magnum", "A.mass_g=9"),
        ("Name,Cartridge\nA,9mm", "A.calibre_mm=10"),
        ("Name,Reload,Cartridge\nA,2,9mm", "A.dkon.reload=3"),
        ('Name,Cartridge,Magazine\nA,9mm,"1,000"', "A.price=3"),
    ],
)
def test_a_new_column_leaves_the_old_ones_their_sense(content, setting):
    Path("guns.csv").write_text(content)
    assert blocks("guns.csv", set=setting, out="new.tsv") == blocks("new.tsv")


def test_a_sheet_that_would_read_differently_is_not_written():
    Path("guns.csv").write_text('Name,Kind,Cost\nA,smg,"$1,200"')
    with pytest.raises(so.InputError, match=r"new\.tsv is not written.*may be 1200 or 1\.2"):
        so.stats(catalogue="guns.csv", out="new.tsv")
    assert not Path("new.tsv").exists()


def test_text_is_never_written_as_a_formula():
    frame = pd.DataFrame({"name": ["=1+1"], "asmrb.dc": [-2], "@mine": ["+cmd|x"]})
    for out in ("new.csv", "new.xlsx"):
        assert blocks(frame, out=out) == blocks(out)
    lines = Path("new.csv").read_text("utf-8-sig").splitlines()
    assert lines == ["name,asmrb.dc,'@mine", "'=1+1,-2,'+cmd|x"]
    cells = openpyxl.load_workbook("new.xlsx").active[2]
    assert [(c.value, c.data_type) for c in cells] == [("=1+1", "s"), (-2, "n"), ("+cmd|x", "s")]


def test_added_stats_are_never_read_and_never_stale():
    so.stats(catalogue=EXAMPLE, out="first.csv", add_stats=True)
    assert blocks("first.csv") == blocks(EXAMPLE)
    so.stats(catalogue="first.csv", set="Ripper.velocity_mps=800", out="second.csv")
    first, second = (pd.read_csv(f, index_col=0) for f in ("first.csv", "second.csv"))
    assert list(first) == list(second)
    assert [f.loc["Ripper", "derived.dkon.e_factor"] for f in (first, second)] == [10, 19]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"out": "guns.csv"}, "exists already.*overwrite=True"),
        ({"out": "new.pdf"}, "Name it .csv, .tsv, .xlsx or .ods"),
        ({"out": "new.csv", "set": "Uzi.price=1"}, "'Uzi' is not in your sheet"),
        ({"out": "new.csv", "catalogue": None}, "none is given"),
        ({"out": "new.csv", "catalogue": ["guns.csv", EXAMPLE]}, "one at a time"),
        ({"add_stats": True}, "Add out=.FILE."),
    ],
)
def test_nothing_is_written_that_would_lose_something(options, message):
    with pytest.raises(so.InputError, match=message):
        so.stats(**{"catalogue": "guns.csv", **options})
    assert [path.name for path in Path().iterdir()] == ["guns.csv"]
    assert Path("guns.csv").read_bytes() == GERMAN.encode("cp1252")


def test_of_several_sheets_the_revised_one_is_written_and_may_replace_itself():
    revised = blocks("guns.csv", set=CHANGES)
    so.stats(catalogue=["guns.csv", EXAMPLE], set=CHANGES, out="guns.csv", overwrite=True)
    assert blocks("guns.csv") == revised


def test_a_result_reproduces_without_its_sheet():
    shutil.copy(EXAMPLE, "gone.csv")
    result = so.compare(catalogue="gone.csv", weapon="mine", system="dkon", trials=1000)
    Path("result.json").write_text(result.render("json"), "utf-8")
    Path("gone.csv").unlink()
    assert so.reproduce("result.json")
    assert set(result.frame["weapon.Faction"]) == {"Drifters", "Lawmen", "Settlers"}


def test_a_sweep_takes_sheets_with_their_columns_and_units():
    Path("plans").mkdir()
    Path("plans/odd.csv").write_text("Waffe,Reichweite,PEN,DC\nA,100,3,2\n")
    Path("plans/sweep.toml").write_text(
        'catalogue = "odd.csv"\nunit.Reichweite = "yards"\n'
        '[column]\nname = "Waffe"\neffective_range = "Reichweite"\n[axes]\nweapon = "mine"\n'
    )
    assert read_sweep("plans/sweep.toml").question.catalogue.weapon("A").effective_range_m == 91.44
    plan = {"catalogue": pd.read_csv(EXAMPLE), "trials": 100}
    so.sweep.run(plan | {"axes": {"weapon": "mine", "system": "dkon"}}, "store", progress=False)
    assert so.sweep.load("store").frame["weapon"].nunique() == 5
