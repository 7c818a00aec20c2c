"""Whatever a reader is given, it gives entries or an InputError; and right figures if any."""

import csv
import io
import json
from contextlib import suppress

import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from shootout.catalogue import load
from shootout.catalogue.sheets import archive, ods, xlsx
from shootout.catalogue.sheets.numbers import option_text, typed
from shootout.errors import InputError

seeded = settings(
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)

HEADERS = st.sampled_from(
    [
        "name",
        "name",
        "Weapon",
        "Armor",
        "type",
        "kind",
        "Caliber",
        "calibre_mm",
        "Weight",
        "mass (gr)",
        "V0",
        "fps",
        "Range",
        "Ammo",
        "cartridge",
        "price",
        "aliases",
        "note",
        "covers",
        "rated_against",
        "PEN",
        "DC",
        "STR",
        "asmrb.dc",
        "dkon.melee",
        "extra.x",
        "Mine",
        "",
    ]
)
WORDS = st.sampled_from(
    [
        "A",
        "B",
        "all",
        "rifle",
        "armour",
        "weapon",
        "9mm",
        "9,02",
        "1.152",
        "½",
        "1/0",
        "1e999",
        "-",
        "mm",
        "2 kg",
        "$3",
        "#REF!",
        "=1+1",
        "Total",
        "name",
        "",
    ]
)
SCALARS = WORDS | st.text(max_size=5) | st.integers() | st.floats() | st.booleans() | st.none()
VALUES = st.recursive(
    SCALARS,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(HEADERS, inner),
    max_leaves=4,
)


@st.composite
def tables(draw, cells=SCALARS):
    headers = ["name", *draw(st.lists(HEADERS, max_size=4))]
    rest = st.lists(cells | WORDS, min_size=len(headers) - 1, max_size=len(headers) - 1)
    rows = draw(st.lists(st.tuples(st.sampled_from("PQR") | cells, rest), min_size=1, max_size=3))
    return [headers, *([name, *others] for name, others in rows)]


def as_csv(rows, delimiter=","):
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter, escapechar="\\").writerows(rows)
    return out.getvalue()


def as_workbook(rows, form):
    module = {"xlsx": xlsx, "ods": ods}[form]
    cells = {(r, c): cell for r, row in enumerate(rows, 1) for c, cell in enumerate(row)}
    return module.patched(archive.parts_of(module.blank(["A"]), ""), {"A": cells})


def check(read, file="mine."):
    try:
        catalogue = read()
    except InputError as error:
        assert file in str(error)
    else:  # what is read can be saved in a result
        assert catalogue.mine
        for entry_type, name in catalogue.mine:
            assert catalogue.shelves[entry_type].index[name].model_dump_json()


@pytest.mark.parametrize("form", ["csv", "json", "toml", "xlsx"])
@seeded
@given(content=st.binary() | st.text())
def test_any_bytes(sheet, form, content):
    check(lambda: sheet(content, f"mine.{form}"))


@settings(seeded, max_examples=300)
@given(rows=tables(), delimiter=st.sampled_from(",;\t|"))
def test_any_text_table(sheet, rows, delimiter):
    check(lambda: sheet(as_csv(rows, delimiter)))


@settings(seeded, max_examples=150)
@given(rows=tables(VALUES), heading=st.sampled_from([None, "weapon", "armour", "fighter"]))
def test_any_records(sheet, specs, rows, heading):
    records = [dict(zip(rows[0], row, strict=True)) for row in rows[1:]]
    check(lambda: sheet(json.dumps({heading: records} if heading else records), "mine.json"))
    frame = pd.DataFrame(rows[1:], columns=rows[0], dtype=object)
    check(lambda: load([frame], specs), "the DataFrame")


@pytest.mark.parametrize("form", ["xlsx", "ods"])
@seeded
@given(rows=tables(WORDS | st.floats() | st.booleans()), data=st.data())
def test_any_workbook_whole_or_damaged(sheet, form, rows, data):
    whole = as_workbook(rows, form)
    check(lambda: sheet(whole, f"mine.{form}"))
    parts = archive.parts_of(whole, "")
    name = "content.xml" if form == "ods" else "xl/worksheets/sheet1.xml"
    at, patch = data.draw(st.integers(0, len(parts[name]))), data.draw(WORDS).encode()
    parts[name] = parts[name][:at] + patch + parts[name][at + 1 :]
    check(lambda: sheet(archive.zipped(parts), f"mine.{form}"))


@settings(seeded, max_examples=200)
@given(
    prices=st.lists(st.integers(0, 10**10), min_size=1, max_size=3),
    places=st.integers(0, 4),
    marks=st.sampled_from([",.", ".,", " ,", " .", "'."]),
    grouped=st.booleans(),
)
def test_a_number_is_read_rightly_or_not_at_all(sheet, prices, places, marks, grouped):
    figures = [price / 10**places for price in prices]
    texts = [f"{figure:{',' * grouped}.{places}f}" for figure in figures]
    rows = [(f"G{n}", "smg", t.translate(str.maketrans(",.", marks))) for n, t in enumerate(texts)]
    content = as_csv([("name", "kind", "price"), *rows], ";")
    stated = sheet(content, unit={"decimal": marks[1]})
    assert [gun.price for gun in stated.select("weapon", ["mine"])] == figures
    with suppress(InputError):
        assert sheet(content).weapons == stated.weapons


@seeded
@given(st.floats(0, 1e12) | st.integers(0, 10**7).map(lambda n: n / 1000), st.sampled_from(".,"))
def test_a_number_is_written_so_that_it_has_one_reading(number, mark):
    assert typed(option_text(number, mark)).value(None) == number
