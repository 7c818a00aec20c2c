"""Whatever a reader is given, it gives entries or an InputError; and right figures if any.

A reader that refused everything would pass that, so each kind of source is given good tables too.
"""

import csv
import io
import json
from contextlib import suppress

import pandas as pd
import pytest
import yaml
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from shootout.catalogue import load
from shootout.catalogue.names import folded
from shootout.catalogue.sheets import archive, ods, xlsx
from shootout.catalogue.sheets.numbers import format_number, typed
from shootout.errors import InputError

pytestmark = pytest.mark.end_to_end  # long random runs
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


# By field, some headers that people write for it, each with its unit's size in the field's unit.
GOOD_HEADERS = {
    "name": {"name": None, "Name": None, "Weapon": None},
    "kind": {"kind": None, "Kind": None},
    "capacity": {"capacity": 1, "Capacity": 1},
    "price": {"price": 1, "Price": 1},
    "weight_kg": {"weight_kg": 1, "Weight (kg)": 1, "Weight (lb)": 0.45359237},
    "max_range_m": {"max_range_m": 1, "Max range (yd)": 0.9144},
}
QUARTERS = st.integers(4, 4000).map(lambda n: n / 4)
GOOD_CELLS = {
    "name": st.text('ab7é,;|"', min_size=1, max_size=4).map("Gun {}x".format),
    "kind": st.sampled_from(["handgun", "smg", "rifle", "machine gun"]),
    "capacity": st.integers(1, 200),
    "price": QUARTERS | st.none(),
    "weight_kg": QUARTERS,
    "max_range_m": QUARTERS,
}


@st.composite
def good_tables(draw):
    """A table of weapons, and the fields that each of its rows means."""
    others = draw(st.sets(st.sampled_from(list(GOOD_HEADERS)[2:]), min_size=1))
    fields = draw(st.permutations(["name", "kind", *sorted(others)]))
    headers = {field: draw(st.sampled_from(list(GOOD_HEADERS[field]))) for field in fields}
    row = st.fixed_dictionaries({field: GOOD_CELLS[field] for field in fields})
    guns = draw(st.lists(row, min_size=1, max_size=4, unique_by=lambda gun: folded(gun["name"])))

    def meant(field, cell):
        size = GOOD_HEADERS[field][headers[field]]
        return pytest.approx(cell * size, rel=1e-5) if size and cell else cell

    rows = [list(headers.values()), *([gun[field] for field in fields] for gun in guns)]
    return rows, [{field: meant(field, cell) for field, cell in gun.items()} for gun in guns]


def as_csv(rows, delimiter=","):
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter, escapechar="\\").writerows(rows)
    return out.getvalue()


def as_markdown(rows):
    header, *body = (
        "| " + " | ".join("" if x is None else str(x).replace("|", r"\|") for x in row) + " |"
        for row in rows
    )
    return "\n".join(["Some *prose*.", "", header, "|---" * len(rows[0]) + "|", *body, "", "More."])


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


def check_good(catalogue, meant):
    guns = catalogue.select("weapon", ["mine"])
    assert [{field: getattr(gun, field) for field in meant[0]} for gun in guns] == meant


@pytest.mark.parametrize("form", ["csv", "json", "toml", "xlsx", "md", "yaml"])
@seeded
@given(content=st.binary() | st.text())
def test_any_bytes(sheet, form, content):
    check(lambda: sheet(content, f"mine.{form}"))


@settings(seeded, max_examples=300)
@given(rows=tables(), delimiter=st.sampled_from(",;\t|"))
def test_any_text_table(sheet, rows, delimiter):
    check(lambda: sheet(as_csv(rows, delimiter)))


@seeded
@given(table=good_tables(), delimiter=st.sampled_from(",;\t|"))
def test_a_good_text_table_is_read_rightly(sheet, table, delimiter):
    rows, meant = table
    check_good(sheet(as_csv(rows, delimiter)), meant)


@settings(seeded, max_examples=150)
@given(rows=tables())
def test_any_markdown_table(sheet, rows):
    check(lambda: sheet(as_markdown(rows), "mine.md"))


@seeded
@given(table=good_tables())
def test_a_good_markdown_table_is_read_rightly(sheet, table):
    rows, meant = table
    check_good(sheet(as_markdown(rows), "mine.md"), meant)


@settings(seeded, max_examples=300)
@given(
    st.lists(st.sampled_from([*"[]{},?#|>'\n", "- ", ": ", "  ", "&a ", "*a", "<<", "name", "A"]))
)
def test_any_yaml_syntax(sheet, pieces):
    check(lambda: sheet("".join(pieces), "mine.yaml"))


@settings(seeded, max_examples=30)
@given(table=good_tables())
def test_good_records_are_read_rightly(sheet, specs, table):
    (headers, *rows), meant = table
    records = [dict(zip(headers, row, strict=True)) for row in rows]
    check_good(sheet(json.dumps(records), "mine.json"), meant)
    for flow in (False, True):
        text = yaml.safe_dump(records, default_flow_style=flow, allow_unicode=flow)
        check_good(sheet(text, "mine.yaml"), meant)
    check_good(load([pd.DataFrame(records)], specs), meant)


@settings(seeded, max_examples=30)
@given(
    st.lists(st.fixed_dictionaries(GOOD_CELLS), min_size=1, unique_by=lambda g: folded(g["name"]))
)
def test_good_toml_is_read_rightly(sheet, guns):
    lines = []
    for gun in guns:
        lines += ["[[weapon]]", *(f"{key} = {json.dumps(v)}" for key, v in gun.items() if v)]
    check_good(sheet("\n".join(lines), "mine.toml"), guns)


@pytest.mark.parametrize("form", ["xlsx", "ods"])
@settings(seeded, max_examples=30)
@given(table=good_tables())
def test_a_good_workbook_is_read_rightly(sheet, form, table):
    rows, meant = table
    check_good(sheet(as_workbook(rows, form), f"mine.{form}"), meant)


@settings(seeded, max_examples=150)
@given(rows=tables(VALUES), heading=st.sampled_from([None, "weapon", "armour", "fighter"]))
def test_any_records(sheet, specs, rows, heading):
    records = [dict(zip(rows[0], row, strict=True)) for row in rows[1:]]
    check(lambda: sheet(json.dumps({heading: records} if heading else records), "mine.json"))
    check(lambda: sheet(yaml.safe_dump({heading: records} if heading else records), "mine.yml"))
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
    assert typed(format_number(number, mark)).value(None) == number
