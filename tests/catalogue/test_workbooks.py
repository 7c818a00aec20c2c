"""Workbooks whose stored values are not what their users see."""

import io

import pytest
import xlsxwriter

import shootout as so
from shootout.catalogue.sheets import archive, ods
from shootout.errors import InputError

PRICES = ("name", "kind", "price"), ("A", "smg", 1), ("B", "smg", 2)
SPEEDS = ("name", "calibre_mm", "mass_g", "Velocity (m/s)"), ("A", 9, 8, 1300)


def excel(rows, then=lambda book, tab: None):
    out = io.BytesIO()
    with xlsxwriter.Workbook(out) as book:
        tab = book.add_worksheet()
        for number, cells in enumerate(rows):
            tab.write_row(number, 0, cells)
        then(book, tab)
    return out.getvalue()


def open_document(rows):
    cells = {(r, c): cell for r, row in enumerate(rows, 1) for c, cell in enumerate(row)}
    return ods.patched(archive.parts_of(ods.blank(["A"]), ""), {"A": cells})


def replaced(data, old, new):
    parts = archive.parts_of(data, "")
    assert any(old in part for part in parts.values())
    return archive.zipped({name: part.replace(old, new) for name, part in parts.items()})


def test_a_formula_that_was_never_calculated_is_refused(sheet):
    with pytest.raises(InputError, match=r"row 2.*column 'price': Its formula has no saved value"):
        sheet(excel([PRICES[0], ("A", "smg", "=6*7")]), "mine.xlsx")


def test_a_calculated_zero_is_read_even_once_written_back(sheet, tmp_path):
    saved = replaced(excel([PRICES[0], ("A", "smg", "=1-1")]), b' fullCalcOnLoad="1"', b"")
    assert sheet(saved, "mine.xlsx").weapon("A").price == 0
    so.stats(catalogue=tmp_path / "mine.xlsx", set={"A.capacity": 3}, out=tmp_path / "new.xlsx")
    assert sheet((tmp_path / "new.xlsx").read_bytes(), "new.xlsx").weapon("A").price == 0


def test_hidden_rows_are_left_out_with_a_note(sheet):
    parts = archive.parts_of(open_document(PRICES), "")
    root = archive.parsed(parts["content.xml"])
    list(root.iter(ods.ROW))[1].set(f"{ods.TABLE}visibility", "filter")
    for name, data in {
        "mine.xlsx": excel(PRICES, lambda _, tab: tab.set_row(1, options={"hidden": True})),
        "mine.ods": archive.zipped(parts | {"content.xml": archive.serialised(root)}),
    }.items():
        catalogue = sheet(data, name)
        assert [gun.name for gun in catalogue.select("weapon", ["mine"])] == ["B"]
        assert "Left out as hidden: row 2." in catalogue.notes[0]


def showing(form, unit):
    if form == "ods":
        return replaced(open_document(SPEEDS), b">1300<", f">1,300 {unit}<".encode())
    style = {"num_format": f'#,##0" {unit}"'}
    return excel(SPEEDS, lambda book, tab: tab.write(1, 3, 1300, book.add_format(style)))


@pytest.mark.parametrize("form", ["xlsx", "ods"])
def test_a_number_formatted_with_another_unit_than_its_header_is_a_fault(sheet, form):
    with pytest.raises(InputError, match=r"row 2.*show 1300 ft/s, but its column is in m/s"):
        sheet(showing(form, "ft/s"), f"mine.{form}")
    assert sheet(showing(form, "m/s"), f"mine.{form}").weapon("A").velocity_mps == 1300


def test_escaped_characters_are_decoded(sheet):
    data = excel([PRICES[0], ("Long\r\nTom", "smg", 1)])
    assert b"_x000D_" in archive.parts_of(data, "")["xl/sharedStrings.xml"]
    assert sheet(data, "mine.xlsx").weapon("Long Tom").name == "Long Tom"


def test_strict_open_xml_is_read_and_written_back(sheet, tmp_path):
    data = excel(PRICES)
    for path in (b"spreadsheetml/2006/main", b"officeDocument/2006/relationships"):
        strict = b"http://purl.oclc.org/ooxml/" + path.replace(b"2006/", b"")
        data = replaced(data, b"http://schemas.openxmlformats.org/" + path, strict)
    assert sheet(data, "mine.xlsx").weapon("B").price == 2
    so.stats(catalogue=tmp_path / "mine.xlsx", set={"B.price": 3}, out=tmp_path / "new.xlsx")
    assert sheet((tmp_path / "new.xlsx").read_bytes(), "new.xlsx").weapon("B").price == 3
