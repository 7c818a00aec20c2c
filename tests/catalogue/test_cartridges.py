import tomllib
from pathlib import Path

import pytest

import shootout as so
from shootout.catalogue import cartridges
from shootout.catalogue.cartridges import find_cartridge, known_cartridges
from shootout.catalogue.plausibility import implausible

TABLE = tomllib.loads(
    (Path(cartridges.__file__).parent / "data/cartridges.toml").read_text("utf-8")
)
NEW = [table["name"] for table in TABLE["weapon"]]
JOULES = {"handgun": (80, 4000), "smg": (400, 800), "rifle": (300, 12_000)}


@pytest.mark.parametrize(
    ("name", "spellings"),
    {
        "6.5 Creedmoor": ["6.5mm Creedmoor", "6,5 creedmoor", "6.5CM"],
        ".300 AAC Blackout": ["300 Blackout", ".300 BLK", "7.62×35mm"],
        ".338 Lapua Magnum": ["338 Lapua Mag.", ".338 Lapua"],
        ".243 Winchester": [".243 Win", "243 win.", "0.243 Win"],
        ".40 S&W": [".40 Smith & Wesson", "40 Smith and Wesson", "40SW", ".40 cal"],
        "7mm Remington Magnum": ["7mm Rem Mag", "7 mm Rem. Mag.", "7mm RemMag"],
        "7.62x54mmR": ["7,62 × 54 mm R", "7.62X54r"],
        "9mm Parabellum": ["9 mm", "9×19", "9x19mm Luger", "9mmx19"],
        "5.56x45mm NATO": ["5.56×45 NATO"],
        ".223 Remington": [".223 Rem"],
        "12-gauge 00 buck": ["12 ga.", "12-Gauge", "12 bore"],
        "20-gauge slug": ["20 ga slug"],
        ".45-70 Government": ["45-70 Govt", ".45/70"],
    }.items(),
)
def test_a_cartridge_is_found_under_its_usual_spellings(name, spellings):
    assert {find_cartridge(each).name for each in (name, *spellings)} == {name}


@pytest.mark.parametrize(
    "name",
    ["sword", "bow", "Uzi", "Glock 22", "90mm HEAP", "", "mm", "7.62", "45mm", "20", ".38 Spl +P"],
)
def test_what_is_no_one_cartridge_is_not_found(name):
    assert find_cartridge(name) is None


def test_no_spelling_is_taken_by_another_cartridge(shipped):
    found = set(known_cartridges().values())
    assert len(found) > 100
    assert {*NEW, *TABLE["spellings"]} <= {each.name for each in found}
    for each in found:
        for name in (each.name, *each.aliases, *TABLE["spellings"].get(each.name, ())):
            assert find_cartridge(name) is each, name
        assert each.name in NEW or each == shipped.weapon(each.name)


@pytest.mark.parametrize("name", NEW)
def test_a_reference_cartridge_is_plausible_and_labelled(name):
    cartridge = find_cartridge(name)
    assert cartridge.note == "nominal, unverified"
    assert not list(implausible(cartridge))
    least, most = JOULES.get(cartridge.kind, (15_000, 35_000))
    assert least < cartridge.mass_g * cartridge.velocity_mps**2 / 2000 < most
    size = float(name.replace("x", " ").replace("mm", " ").replace("-", " ").split()[0])
    assert cartridge.calibre_mm == pytest.approx(size * 25.4 if size < 1 else size, rel=0.07)


def test_reference_cartridges_join_no_group(shipped):
    groups = ["all", "kind:rifle", "kind:handgun", "kind:smg", "kind:machine gun"]
    assert not {*NEW} & {each.name for each in shipped.select("weapon", groups)}


def test_a_cartridge_is_selected_by_name_unless_the_user_has_that_name(shipped, loaded, specs):
    assert shipped.select("weapon", ["6.5 creedmoor"]) == [find_cartridge("6.5 Creedmoor")]
    assert loaded('[[weapon]]\nname = "6.5 Creedmoor"\nprice = 1').weapon("6.5 CM").price == 1
    assert shipped.with_setting(".243.price", 2, specs).weapon(".243 Win").price == 2


def test_a_study_of_a_reference_cartridge_reproduces(tmp_path):
    so.compare(weapon="6.5 Creedmoor").save(tmp_path / "result.json")
    assert not so.reproduce(tmp_path / "result.json").differences
