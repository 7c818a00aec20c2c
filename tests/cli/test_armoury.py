"""From a sheet to patch notes, in a shipped game."""

import json
from pathlib import Path

import pytest

SHEET = """\
Name,Kind,Tier,Price,Magazine,PEN,DC,Lore
Snub,pistol,1,100,10,5,2,"Cheap, and loud"
Buzz,smg,1,300,10,5,2,
Doom,shotgun,1,900,10,5,9,Too good
"""
WHERE = "--system leadchrome --range-m 2 --armour none --trials 400"
GUNS = f"--catalogue guns.csv {WHERE}"


@pytest.fixture(autouse=True)
def sheet(shootout):
    Path("guns.csv").write_text(SHEET)


def rows(ran):
    assert ran.code == 0, ran.err
    return json.loads(ran.out)["rows"]


def test_from_a_sheet_to_patch_notes(shootout):
    first = rows(shootout(f"tournament {GUNS} --format json"))[0]
    assert (first["system"], first["weapon"], first["pick_share"]) == ("leadchrome", "Doom", 1)
    assert first["win_rate"] > 0.6 and first["rating"] > 0

    flags = "--may-change dc=1..9 --group-by tier --within 0.1 --out new.csv --out found.json"
    (change,) = rows(shootout(f"rebalance {GUNS} {flags} --format json"))
    assert (change["weapon"], change["stat"], change["before"]) == ("Doom", "dc", 9)
    assert Path("new.csv").read_text() == SHEET.replace("5,9,", f"5,{change['after']},")
    assert shootout("reproduce found.json").code == 0

    (note,) = rows(shootout(f"patch-notes guns.csv new.csv {WHERE} --format json"))
    assert (note["name"], note["stat"], note["after"]) == ("Doom", "dc", change["after"])
    assert note["change_hi"] < 0


def test_prices_are_written_back_and_nothing_else(shootout):
    line = f"price {GUNS} --anchor Snub=50 --anchor Doom=700 --out priced.csv --format json"
    (fair,) = (row["fair_price"] for row in rows(shootout(line)) if row["weapon"] == "Buzz")
    wanted = SHEET.replace(",100,", ",50,").replace(",900,", ",700,").replace("300", f"{fair:g}")
    assert Path("priced.csv").read_text() == wanted
    assert shootout(line).code == 0
    Path("priced.csv").write_text(wanted + "Mine,pistol,1,5,10,5,2,\n")
    refused = shootout(line)
    assert refused.code == 2 and "--overwrite" in refused.err


def test_patch_notes_of_two_rules_files(shootout):
    Path("old.toml").write_text('parent = "leadchrome"\nname = "ours"\n')
    Path("new.toml").write_text(
        'parent = "leadchrome"\nname = "ours"\n[switches]\nclose_difficulty = 10\n'
        "[tables.locations]\nskull = { modifier = 6, cutting_modifier = 5 }\n"
        '[tables.lethal_wounds]\n"0-2" = "scratch"\n"3-7" = "flesh wound"\n'
        '"8-11" = "crippling wound"\n"12-15" = "mortal wound"\n"16+" = "death/amputation"\n'
    )
    line = "patch-notes old.toml new.toml --catalogue guns.csv --trials 50 --format json"
    assert {row["stat"]: (row["before"], row["after"]) for row in rows(shootout(line))} == {
        "close_difficulty": (15, 10),
        "locations, skull, modifier": (5, 6),
        "lethal_wounds, scratch": ("0-3", "0-2"),
        "lethal_wounds, flesh wound": ("4-7", "3-7"),
    }


@pytest.mark.parametrize(
    ("line", "said"),
    [
        (f"rebalance {GUNS} --may-change dcc", "dc"),
        (f"rebalance {GUNS} --out guns.csv/new.csv", "a folder is needed"),
        (f"rebalance {GUNS} --out guns.csv", "--overwrite"),
        ("rebalance --weapon kind:smg --may-change capacity", "Name one with --system"),
        ("tournament --catalogue guns.csv --system dkon", "No system can play two of these"),
    ],
)
def test_a_mistake_is_explained(shootout, line, said):
    ran = shootout(line)
    assert (ran.code, ran.out) == (2, "") and said in ran.err
    assert Path("guns.csv").read_text() == SHEET
