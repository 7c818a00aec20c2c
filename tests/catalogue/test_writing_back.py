"""A sheet that is written back loses nothing that its author typed or set."""

import os
import stat
from pathlib import Path

import openpyxl
import pytest

import shootout as so
from shootout.catalogue.sheets import archive

posix = pytest.mark.skipif(os.name != "posix", reason="needs links and modes")
SHEET = "name,cartridge,price\nZip,9mm,15\nZap,9mm,20\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def revise(file, changes):
    so.stats(catalogue=file, system="dkon", set=changes, out=file, overwrite=True)


def revised(text, changes):
    Path("guns.csv").write_bytes(text.encode())
    revise("guns.csv", changes)
    return Path("guns.csv").read_bytes().decode()


@pytest.mark.parametrize(
    ("field", "old", "value", "new"),
    [
        ("price", "15 gp", 20, "20 gp"),
        ("price", "$180", 212.5, "$212.5"),
        ("price", "1 200€", 900, "900€"),
        ("capacity", "8 rounds", 12, "12 rounds"),
        ("weight_kg", "2 pounds", 0.45359237, "1 pounds"),
    ],
)
def test_a_changed_number_keeps_its_unit_or_currency(field, old, value, new):
    sheet = f"name,cartridge,{field.removesuffix('_kg')}\nZip,9mm,{{}}\n"
    assert revised(sheet.format(old), {f"Zip.{field}": value}) == sheet.format(new)


def test_a_new_price_takes_its_columns_currency():
    sheet = "name,cartridge,price\nZip,9mm,15 gp\nZap,9mm,{}\n"
    assert revised(sheet.format(""), {"Zap.price": 9}) == sheet.format("9 gp")


def test_untouched_cells_keep_every_byte():
    sheet = (
        'name,cartridge,price,Lore\r\n"Lucky" Jack, 9mm,{},"two\nlines"\n\n"Zap","9mm",{},5" barrel'
    )
    changes = {'"Lucky" Jack.price': 7, "Zap.price": 8}
    assert revised(sheet.format(1, 2), changes) == sheet.format(7, 8)


def test_a_nicknames_quotes_reach_another_format():
    Path("guns.csv").write_text('name,cartridge\n"Lucky" Jack,9mm\n')
    so.stats(catalogue="guns.csv", system="dkon", out="guns.xlsx")
    assert openpyxl.load_workbook("guns.xlsx").active["A2"].value == '"Lucky" Jack'


@posix
def test_a_link_stays_a_link_and_a_private_file_stays_private():
    real = Path("real.csv")
    real.write_text(SHEET)
    real.chmod(0o600)
    Path("guns.csv").symlink_to(real)
    revise("guns.csv", {"Zip.price": 7})
    assert Path("guns.csv").is_symlink() and real.read_text() == SHEET.replace("15", "7")
    assert stat.S_IMODE(real.stat().st_mode) == 0o600


def workbook(form, price_cell):
    """SHEET, with the XML of its first price as given."""
    Path("plain.csv").write_text(SHEET)
    so.stats(catalogue="plain.csv", system="dkon", out=(file := Path(f"guns.{form}")))
    parts = archive.parts_of(file.read_bytes(), file.name)
    part, old = {
        "xlsx": ("xl/worksheets/sheet1.xml", b"<v>15</v>"),
        "ods": ("content.xml", b'office:value-type="float" office:value="15"'),
    }[form]
    assert old in parts[part]
    file.write_bytes(archive.zipped(parts | {part: parts[part].replace(old, price_cell)}))
    return file


@pytest.mark.parametrize(
    ("form", "cell"),
    [
        ("xlsx", b'<f t="array" ref="C2:C3">{15;20}</f><v>15</v>'),
        (
            "ods",
            b'table:formula="of:={15|20}" table:number-matrix-rows-spanned="2" '
            b'table:number-matrix-columns-spanned="1" office:value-type="float" office:value="15"',
        ),
    ],
)
def test_a_cell_that_an_array_formula_fills_is_not_written_over(form, cell):
    file = workbook(form, cell)
    before = file.read_bytes()
    with pytest.raises(so.InputError, match="C3 is filled by a formula"):
        revise(file, {"Zap.price": 7})
    assert file.read_bytes() == before
    revise(file, {"Zap.capacity": 12})
    assert file.read_bytes() != before


def test_an_ods_cell_keeps_its_currency():
    money = b'office:value-type="currency" office:currency="GBP" office:value="%d"'
    revise(file := workbook("ods", money % 15), {"Zip.price": 7})
    assert money % 7 in archive.parts_of(file.read_bytes(), file.name)["content.xml"]
