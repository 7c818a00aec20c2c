"""Markdown, YAML, and text whose separators are mixed."""

import pytest

import shootout as so
from shootout.errors import InputError

TABLE = "| Name | Kind | Price |\n|---|:-:|--:|\n| Wren | smg | 5 |\n"
HANDOUT = """# The armoury

Prices are in *crowns* | or so.

## Guns

| **Name** | Kind | Price | Maker |
|---|---|---|---|
| [Wren](wren.md) | `smg` | ~~900~~ **1,200** | Holt &amp; Co \\| Leeds |
| _Long_<br>Tom | <b>rifle</b> | 7.5 | |

| Roll | Weather |
|---|---|
| 1 | Rain |

## Armour

> Name | Weight (kg)
> --- | ---
> Duster | 2

```
| Name | Kind |
|---|---|
| Example | smg |
```
"""
SOURCES = {"mine.md": TABLE, "mine.yaml": "Wren: {kind: smg, price: 5}"}
BOMB = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(12))


def test_tables_are_read_from_among_prose_without_their_formatting(sheet):
    catalogue = sheet(HANDOUT, "mine.md")
    wren, tom = catalogue.select("weapon", ["mine"])
    assert (wren.name, wren.kind, wren.price) == ("Wren", "smg", 1200)
    assert wren.extra == {"Maker": "Holt & Co | Leeds"}
    assert (tom.name, tom.kind, tom.price) == ("Long Tom", "rifle", 7.5)
    assert (catalogue.armour("Duster").weight_kg, len(catalogue.mine)) == (2, 3)
    assert "line 9: Struck text is left out" in catalogue.notes[0]


def test_yaml_values_are_not_retyped(sheet):
    text = "- {name: NO, cartridge: .45, code: 007, lap: 1:30, capacity: 010, price: ~}"
    gun = sheet(text, "mine.yml").weapon("NO")
    assert (gun.calibre_mm, gun.capacity, gun.price) == (11.48, 10, None)
    assert gun.extra == {"code": "007", "lap": "1:30"}


def test_yaml_may_nest_and_merge(sheet):
    text = """---
weapons:
  - &wren
    name: Wrén  # the old one
    kind: smg
    dkon: {e_factor: 9}
  - <<: *wren
    name: "Wren #2"
armour:
  Duster:
    covers: [arms]
"""
    catalogue = sheet(text, "mine.yaml")
    assert catalogue.weapon("Wren #2").given("dkon")["e_factor"].value == 9
    assert catalogue.armour("Duster").covers == ("arms",)


REFUSED = {
    "prose.md": ("Only prose.", "has no table"),
    "shifted.md": (TABLE + "| A | B | smg | 1 |", "line 4: It has more cells"),
    "gap.md": (TABLE + "\n| Rook | smg | 1 |", "line 5: This row is in no table"),
    "footnote.md": (TABLE.replace("5", "5<sup>1</sup>"), "line 3.*column 'Price'"),
    "long.md": ("a" * 5_000_001, "5 MB"),
    "twice.yaml": ("A: {price: 1}\nA: {price: 2}", "line 2: The key 'A' is given twice"),
    "comma.yaml": ("A: {price: 1,200}", "'200' has no value"),
    "hash.yaml": ("- name: Föhn\n- name: Shot #2", "line 2: A # starts a comment"),
    "tag.yaml": ("- name: !!python/name:len ''", "The tag .* is not read"),
    "bomb.yaml": (BOMB, "Aliases repeat"),
    "loop.yaml": ("&a [*a]", "Aliases repeat"),
    "deep.yaml": ("- " * 100_000, "nested too deeply"),
    "two.yaml": ("name: A\n---\nname: B", "line 3: A second document"),
    "tabs.yaml": ("A:\n\tprice: 1", "line 2: It is not valid YAML"),
    "mixed.csv": ("Name,Kind,Price\nA\tsmg\t1,5\n", "line 2: The header has commas.*have tabs"),
    "mixed.tsv": ("Name\tKind\nA;smg\n", "The header has tabs.*have semicolons"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_what_would_be_misread_is_refused(sheet, name):
    content, message = REFUSED[name]
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        sheet(content, name)


def test_a_blank_line_of_tabs_or_a_footnote_is_no_mixed_row(sheet):
    assert len(sheet("name,kind\nA,smg\n\t\t\nB,smg\n").mine) == 2
    assert len(sheet("name;kind\nA;smg\nB;smg\nBy Ada, in May\n").mine) == 2


@pytest.mark.parametrize("name", SOURCES)
def test_it_is_written_back_as_a_spreadsheet_only(sheet, tmp_path, name):
    sheet(SOURCES[name], name)
    asked = {"catalogue": tmp_path / name, "set": {"Wren.price": 6}}
    for out in (tmp_path / f"new.{form}" for form in ("csv", "xlsx", "ods")):
        so.stats(**asked, out=out)
        assert sheet(out.read_bytes(), out.name).weapon("Wren").price == 6
    with pytest.raises(InputError, match=r"Name it \.csv, \.tsv, \.xlsx or \.ods\."):
        so.stats(**asked, out=tmp_path / name, overwrite=True)
    assert (tmp_path / name).read_text("utf-8") == SOURCES[name]


def test_several_tables_are_written_as_tabs(sheet, tmp_path):
    entries = sheet(HANDOUT, "mine.md").mine
    with pytest.raises(InputError, match=r"Write a \.xlsx file"):
        so.stats(catalogue=tmp_path / "mine.md", out=tmp_path / "new.csv")
    so.stats(catalogue=tmp_path / "mine.md", out=tmp_path / "new.xlsx")
    assert sheet((tmp_path / "new.xlsx").read_bytes(), "new.xlsx").mine.keys() == entries.keys()
