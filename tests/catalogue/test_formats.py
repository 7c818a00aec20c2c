"""Workbooks, JSON and DataFrames, written by other libraries than read them; and the limits."""

import datetime
import io
import json
import zipfile

import openpyxl
import pandas as pd
import pytest

from shootout.catalogue import load
from shootout.catalogue.sheets import archive, ods, worksheet, xlsx
from shootout.errors import InputError

GUNS = pd.DataFrame(
    {
        "Weapon": ["Dragoon", "Föhn", "Tulwar of Ada"],
        "Kind": ["pistol", "rifle", "melee"],
        "Caliber (in)": [0.45, 0.3, None],
        "Mass (g)": [12.96, 9.72, None],
        "Velocity (m/s)": [305, 1143, None],
        "leadchrome.dc": [None, 3, 0.5],
        "Faction": ["Lawmen", None, "Drifters"],
        "Bulk": [1, 2.5, None],
    }
)


def workbook(form, **frames):
    out = io.BytesIO()
    with pd.ExcelWriter(out, engine={"xlsx": "openpyxl", "ods": "odf"}[form]) as writer:
        for tab, frame in frames.items():
            frame.to_excel(writer, sheet_name=tab, index=False, startrow=2, startcol=1)
    return out.getvalue()


def excel(*rows, then=lambda book: None):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    then(book)
    book.save(out)
    return out.getvalue()


def open_document(rows):
    parts = archive.parts_of(ods.blank(["Guns"]), "")
    end = b"</table:table>"
    return archive.zipped(
        parts | {"content.xml": parts["content.xml"].replace(end, rows.encode() + end)}
    )


def row(*cells, times=1):
    return (
        f'<table:table-row table:number-rows-repeated="{times}">{"".join(cells)}</table:table-row>'
    )


def cell(text="", more=""):
    return f"<table:table-cell {more}>{text and f'<text:p>{text}</text:p>'}</table:table-cell>"


def test_every_format_gives_the_same_entries(sheet, specs):
    expected = sheet(GUNS.to_csv(index=False)).select("weapon", ["mine"])
    assert (expected[0].calibre_mm, expected[1].extra) == (11.43, {"Bulk": 2.5})
    for catalogue in (
        sheet(GUNS.to_csv(index=False, sep="\t"), "mine.TSV"),
        sheet(workbook("xlsx", Guns=GUNS), "mine.xlsx"),
        sheet(workbook("ods", Guns=GUNS), "mine.ods"),
        sheet(workbook("ods", Guns=GUNS), "misnamed.csv"),
        sheet(GUNS.to_json(orient="records"), "mine.json"),
        sheet(GUNS.set_index("Weapon").to_json(orient="index"), "by name.json"),
        load([GUNS], specs),
        load([GUNS.convert_dtypes().set_index("Weapon")], specs),
        load([GUNS.set_index("Weapon").rename_axis(None)], specs),
    ):
        assert catalogue.select("weapon", ["mine"]) == expected


@pytest.mark.parametrize("form", ["xlsx", "ods"])
def test_each_tab_is_read_or_said_to_be_left_out(sheet, form):
    notes = pd.DataFrame({"Title": ["Ask Ada"], "By": ["Monday"]})
    vests = pd.DataFrame({"Name": ["Duster"], "Weight (kg)": [2]})
    catalogue = sheet(workbook(form, Todo=notes, Guns=GUNS, Armour=vests), f"mine.{form}")
    assert len(catalogue.mine) == 4
    assert catalogue.armour("Duster").weight_kg == 2
    assert "sheet 'Todo': It has no table of entries" in catalogue.notes[0]


@pytest.mark.parametrize("form", ["xlsx", "ods"])
def test_a_fault_names_the_tab_and_the_row(sheet, form):
    dated = GUNS.assign(**{"leadchrome.dc": [None, 3, datetime.date(2025, 1, 2)]})
    place = r"sheet 'Guns', row 6 \(weapon 'Tulwar of Ada'\), column 'leadchrome.dc'"
    with pytest.raises(InputError, match=f"{place}: It holds a date"):
        sheet(workbook(form, Guns=dated), f"mine.{form}")


def test_a_cell_merged_downwards_speaks_for_each_row(sheet):
    rows = ("name", "kind", "price"), ("A", "rifle", 1), ("B", None, 2)
    merged = excel(*rows, then=lambda book: book.active.merge_cells("B2:B3"))
    spanned = open_document(
        row(*map(cell, rows[0]))
        + row(cell("A"), cell("rifle", 'table:number-rows-spanned="2"'), cell("1"))
        + row(cell("B"), "<table:covered-table-cell/>", cell("2"))
    )
    assert sheet(merged, "mine.xlsx").weapon("B").kind == "rifle"
    assert sheet(spanned, "mine.ods").weapon("B").kind == "rifle"


def test_a_hidden_tab_is_left_out(sheet):
    def hide_a_copy(book):
        book.copy_worksheet(book.active).sheet_state = "hidden"

    notes = sheet(excel(("name", "kind"), ("A", "smg"), then=hide_a_copy), "mine.xlsx").notes
    assert "It is hidden" in notes[0]


def test_a_formula_is_never_run_but_its_saved_value_is_read(sheet):
    unsaved = excel(("name", "kind", "price"), ("A", "smg", "=6*7"))
    with pytest.raises(InputError, match="column 'price': Its formula has no saved value"):
        sheet(unsaved, "mine.xlsx")
    parts, path = archive.parts_of(unsaved, ""), "xl/worksheets/sheet1.xml"
    root = archive.parsed(parts[path])
    root.find(".//{*}f").getnext().text = "5"
    saved = archive.zipped(parts | {path: archive.serialised(root)})
    assert sheet(saved, "mine.xlsx").weapon("A").price == 5


def test_json_may_be_laid_out_as_toml_is(sheet, loaded):
    gun = {"name": "A", "aliases": ["B"], "published": {"dkon": {"e_factor": 9}}, "extra": {"x": 1}}
    suit = {"name": "Suit", "covers": ["arms"], "dkon": {"melee": "proof"}}
    read = sheet(json.dumps({"weapons": [gun], "armor": suit}), "mine.json")
    same = loaded(
        '[[weapon]]\nname = "A"\naliases = ["B"]\npublished.dkon.e_factor = 9\nextra.x = 1\n'
        '[[armour]]\nname = "Suit"\ncovers = ["arms"]\ndkon.melee = "proof"'
    )
    assert (read.weapons, read.armours, read.notes) == (same.weapons, same.armours, ())


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.json", '[{"name": "A",}]', "not valid JSON.*line 1"),
        ("a.json", '[{"name": "A", "name": "B"}]', "'name' is given twice"),
        ("a.json", '[{"name": "A"}, 3]', "entry 2 is no object"),
        ("a.json", '{"weapon": [{"name": "A", "price": -1}]}', "weapon 1 .*column 'price'"),
        ("a.json", GUNS.to_json(), 'orient="records"'),
        ("a.json", GUNS.set_index("Weapon").to_json(), 'orient="records"'),
        ("a.json", "[" * 100_000, "not valid JSON"),
        ("a.xlsx", "name,kind", "is damaged, or is no xlsx"),
        ("a.xlsx", excel(("name",))[:-200], "is damaged"),
        ("a.xls", b"\xd0\xcf\x11\xe0", "Save it as .xlsx"),
    ],
    ids=lambda value: value if len(value) < 30 else "",
)
def test_a_broken_file_is_refused(sheet, name, content, message):
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        sheet(content, name)


def test_what_is_no_catalogue_is_refused(specs):
    with pytest.raises(InputError, match="A dict is no catalogue"):
        load([{"name": "A"}], specs)


def test_faults_of_several_files_come_together(tmp_path, specs):
    with pytest.raises(InputError, match=r"(?s)the DataFrame, row 1.*gone\.csv"):
        load([pd.DataFrame({"name": ["A"], "price": [-1]}), tmp_path / "gone.csv"], specs)


def test_empty_repeats_cost_nothing(sheet):
    spare = cell(more='table:number-columns-repeated="1000000000"')
    rows = (
        row(cell("name"), cell("kind"), spare)
        + row(spare, times=10**9)
        + row(cell("A"), cell("smg"))
    )
    assert sheet(open_document(rows), "mine.ods").weapon("A").kind == "smg"


def zip_bomb():
    out = io.BytesIO()
    with (
        zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as bomb,
        bomb.open("content.xml", "w") as part,
    ):
        for _ in range(archive.MAX_UNZIPPED_MB + 1):
            part.write(bytes(10**6))
    return out.getvalue()


def with_entities():
    parts = archive.parts_of(open_document(row(cell("&a;"))), "")
    declared = b'<!DOCTYPE x [<!ENTITY a "name">]>' + parts["content.xml"]
    return archive.zipped(parts | {"content.xml": declared})


def far_cell(number, column):
    return xlsx.patched(archive.parts_of(xlsx.blank(["A"]), ""), {"A": {(number, column): 1}})


HUGE = {
    "bytes.csv": (lambda: b"x" * (worksheet.MAX_BYTES + 1), "50 MB"),
    "rows.csv": (lambda: "a\n" * (worksheet.MAX_ROWS + worksheet.SPARE_ROWS + 1), "100,000 rows"),
    "empty rows.csv": (lambda: "a" + "\n" * 3_000_000, "100,000 rows"),
    "columns.csv": (lambda: "a," * 501, "500 columns"),
    "cell.csv": (lambda: "name,kind\n" + "x" * 200_000, "far too long"),
    "tables.csv": (lambda: "name,kind\nA,smg\nname,price\nB,1\n" * 101, "200 tables"),
    "rows.json": (
        lambda: json.dumps([{}] * (worksheet.MAX_ROWS + worksheet.SPARE_ROWS + 1)),
        "100,000 rows",
    ),
    "keys.json": (lambda: json.dumps([{n: 1} for n in range(501)]), "500 columns"),
    "bomb.ods": (zip_bomb, "250 MB when unzipped"),
    "entities.ods": (with_entities, "XML entities"),
    "rows.ods": (lambda: open_document(row(cell("a"), times=10**12)), "100,000 rows"),
    "columns.ods": (
        lambda: open_document(row(cell("a", 'table:number-columns-repeated="1000000000"'))),
        "500 columns",
    ),
    "cells.ods": (
        lambda: open_document(row(cell("a", 'table:number-columns-repeated="400"'), times=9000)),
        "3,000,000 cells",
    ),
    "far right.xlsx": (lambda: far_cell(1, 16_000), "500 columns"),
    "far down.xlsx": (lambda: far_cell(10**12, 0), "3,000,000 cells"),
}


@pytest.mark.parametrize("name", HUGE)
def test_what_is_past_a_limit_is_refused(sheet, name):
    content, message = HUGE[name]
    with pytest.raises(InputError, match=message):
        sheet(content(), name)
