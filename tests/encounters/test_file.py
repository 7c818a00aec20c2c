"""A bad file names the key and the mend before any work, and a user's text stays text."""

import csv
import io

import pytest

import shootout as so
from encounters.nights import bins, night, played
from shootout.errors import InputError
from shootout.runtime import run
from shootout.studies.question import ask

PARTY, FOES = ["2 x soldier, M14"], ["3 x thug, 9mm"]
SHEET = "Name,Type,Weapon,Sidearm,Armour\nVex,fighter,M16,9mm,kevlar vest\n"


def member(**keys):
    return night([{"who": "soldier", **keys}], FOES)


# Each mistake, and the words that its message must have.
MISTAKES = [
    ({"fight": [{"foes": FOES}]}, "party: nobody is listed", "4 x thug"),
    ({"party": PARTY}, "fight: there are 0", "[[fight]]"),
    ({"party": PARTY, "fight": [{"foes": FOES}] * 13}, "13 fights", "1 to 12"),
    ({"party": PARTY, "fight": ["thugs"]}, "fight 1", "KEY = VALUE"),
    ({**night(PARTY, FOES), "titel": "x"}, "'titel'", "'title'"),
    ({**night(PARTY, FOES), "catalogue": 3}, "catalogue is 3", "in quotes"),
    (night(PARTY, []), "fight 1: foes", "List them"),
    (night(PARTY, ["3 x thgu, 9mm"]), "foes, entry 1", "'thug'"),
    (night(PARTY, ["0 x thug"]), "foes, entry 1", "at least 1"),
    (night(PARTY, [3]), "foes, entry 1", "KEY = VALUE"),
    (night(PARTY, ["99 x thug, 9mm"]), "101 fighters", "limit is 100"),
    (night(PARTY, ["thug, all"]), "foes, entry 1", "Name them"),
    (night(PARTY, FOES, rang_m=3), "fight 1", "'range_m'"),
    (night(PARTY, FOES, range_m=-3), "fight 1: range_m", "0"),
    (night(PARTY, FOES, range_m="far"), "fight 1: range_m", "not a number"),
    (night(PARTY, FOES, cover="full"), "fight 1: cover", "most"),
    (night(PARTY, FOES, surprise=True), "fight 1: surprise", "foes"),
    (night(PARTY, FOES, ammo=3), "fight 1", "Unknown key 'ammo'"),
    (night(PARTY, FOES, foe_cover="half", foes_cover="most"), "foe_cover is given twice", "Keep"),
    (night(PARTY, FOES, cover_material="wood"), "fight 1: cover_material", "5 cm of wood"),
    (night(PARTY, FOES, cover_material="5 cm of cheese"), "fight 1: cover_material", "concrete"),
    (night(PARTY, FOES, cover_material="0 cm of wood"), "fight 1: cover_material", "above 0"),
    (night(PARTY, FOES, cover_material="NIJ II + helmet"), "has layers", "one armour"),
    ({"party": PARTY, "fight": [{"foes": FOES, "party": PARTY}]}, "fight 1: party", "party.Vex"),
    ({"party": PARTY, "fight": [{"foes": FOES, "party": {"solder": {}}}]}, "solder", "'soldier'"),
    (
        {"party": PARTY, "fight": [{"foes": FOES, "party": {"soldier": {}, "Soldier": {}}}]},
        *("Soldier is given twice", "Keep one"),
    ),
    (night([{"weapon": "M14"}], FOES), "party, entry 1", "who ="),
    (member(sidearm="9 milly"), "party, entry 1: sidearm", "9 milly"),
    (member(weapon="M26 grenade"), "weapon: M26 grenade is thrown", "grenade ="),
    (member(grenade="9mm"), "grenade: 9mm", "no explosive"),
    (member(sidearm="own"), "entry 1: sidearm", "Give a name"),
    (member(ammunition=2.5), "ammunition", "whole"),
    (member(wounds=9), "wounds", "5"),
    (member(targeting="closest"), "targeting", "nearest"),
    (member(range_m=5), "'range_m'", "behind_m"),
    (member(who="soldier, M14", weapon="Uzi"), "weapon is given twice", "Keep one"),
]


@pytest.fixture
def no_work(monkeypatch):
    monkeypatch.setattr(run, "share_out", lambda *_, **__: pytest.fail("It began to play."))


def refusal(document):
    with pytest.raises(InputError) as caught:
        so.encounter(document)
    return str(caught.value)


def fights_in(source):
    (read,) = ask({"night": source}, "encounter").axes["night"]
    return read.fights


@pytest.mark.parametrize(("document", "key", "mend"), MISTAKES, ids=[each[1] for each in MISTAKES])
def test_a_mistake_is_named_with_its_mend(document, key, mend, no_work):
    message = refusal(document)
    assert key in message and mend in message


def test_all_the_faults_of_a_file_are_told_together(tmp_path, no_work):
    (file := tmp_path / "night.toml").write_text(
        'party = ["soldeir", { who = "thug", sidearm = "nife", armour = "nij 9", wounds = -1 }]\n'
        '[[fight]]\nfoes = ["thug"]\nrange_m = "near"\n[[fight]]\nfoes = ["thug"]\ncar = "medic"\n'
    )
    faults = refusal(file).splitlines()
    assert len(faults) == 6 and all(fault.startswith(str(file)) for fault in faults)
    for key in ("entry 1", "sidearm", "armour", "wounds", "fight 1: range_m", "'care'"):
        assert any(key in fault for fault in faults)


@pytest.mark.parametrize("option", ["weapon", "armour"])
def test_only_a_party_has_gear_of_its_own(option, no_work):
    with pytest.raises(InputError, match="own is only for an encounter"):
        so.duel(**{option: "own"})


def test_a_file_that_is_missing_or_no_toml(tmp_path, no_work):
    file = tmp_path / "night.toml"
    assert "night.toml" in refusal(file)
    file.write_text("party = [soldier]")
    assert "straight quotes" in refusal(file)


def test_gear_comes_from_a_sheet_beside_the_file_unless_it_is_stated(tmp_path):
    (tmp_path / "party.csv").write_text(SHEET)
    (file := tmp_path / "night.toml").write_text(
        'catalog = "party.csv"\nparty = ["Vex", { who = "Vex, Uzi", name = "Zed", Ammo = "30" }]\n'
        '[[Fight]]\nfoes = "4 × thug, 9mm"\nparty.vex = { cover = "Most" }\n',
        encoding="utf-8-sig",
        newline="\r\n",
    )
    (((vex, zed), (thugs,), *_),) = fights_in(file)
    assert (vex.sidearm.name, vex.armour[0].name, vex.cover) == (
        *("9mm Parabellum", "kevlar vest", "most"),
    )
    assert vex.weapon != zed.weapon and (zed.sidearm, zed.armour) == (vex.sidearm, vex.armour)
    assert (zed.ammunition, zed.cover, thugs.number) == (30, "none", 4)


def test_two_columns_for_one_thing_are_refused(tmp_path, no_work):
    (sheet := tmp_path / "party.csv").write_text("Name,Type,Ammo,Ammunition\nVex,fighter,10,20\n")
    assert "ammunition is given twice" in refusal({**night(["Vex"], FOES), "catalogue": sheet})


def test_a_fights_cover_for_both_sides_comes_before_the_nights_for_one():
    own = {}, {"cover": "none"}, {"foe_cover": "most"}
    stated = [{"foes": FOES, **keys} for keys in own]
    fights = fights_in({"party": PARTY, "party_cover": "half", "fight": stated})
    covers = [(party.cover, foes.cover) for (party,), (foes,), *_ in fights]
    assert covers == [("half", "none"), ("none", "none"), ("half", "most")]


@pytest.mark.parametrize(
    ("keys", "covers"),
    [
        ({}, ["half", "half"]),
        ({"party_cover": "most"}, ["most", "none"]),
        ({"foe_cover": "most", "party_cover_material": "1 in of steel"}, ["half", "most"]),
        ({"cover_material": "none"}, ["none", "none"]),
    ],
)
def test_a_material_puts_nobody_in_cover_who_was_not_meant(keys, covers):
    (fight,) = fights_in(night(PARTY, FOES, **{"cover_material": "5 cm of wood", **keys}))
    assert [side[0].cover for side in fight[:2]] == covers


@pytest.mark.parametrize(
    ("document", "words"),
    [
        (night(["soldier"], FOES), "No weapon is given for soldier"),
        (night(PARTY, FOES, rest_minutes=5), "rest_minutes changes no figure"),
        (member(weapon="M14", sidearm_ammunition=5), "has no sidearm"),
        ({"party": PARTY, "fight": [{"foes": FOES, "care": "medic"}] * 2}, "no time for care"),
    ],
)
def test_what_is_assumed_or_ignored_is_said(document, words, caplog):
    fights_in(document)
    assert words in caplog.text


def test_odd_names_stay_text(tmp_path):
    odd = ["<script>alert(1)</script>", "=1+1", "a; b", "{who} $x_{1$ [b]", "Zoë\x1b[2J"]
    document = night([{"who": "soldier, M14", "name": name} for name in odd], FOES)
    result = played({**document, "title": "<img src=x> @all"}, 200, system="dkon")
    assert {*result.characters["character"]} == {name.replace(";", ",") for name in odd}
    for file in ("result.csv", "result.json"):
        result.save(tmp_path / file)
    so.report(result, out=tmp_path)
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "<script>alert" not in page and "<img src=x" not in page and "&lt;script&gt;" in page
    cells = csv.reader(io.StringIO((tmp_path / "result.csv").read_text(encoding="utf-8-sig")))
    assert not any(cell.startswith(("=", "@")) for row in cells for cell in row)
    assert bins(so.load(tmp_path / "result.json")) == bins(result)
    story = repr(so.explain("encounter", night=document, system="dkon"))
    assert "{who} $x_{1$ [b]" in story and "\x1b" not in story + repr(result)
