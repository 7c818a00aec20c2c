import re
import subprocess
import sys
from pathlib import Path

import pytest

from shootout.catalogue import FIREARMS, Stat, load
from shootout.catalogue.plausibility import implausible

SYSTEMS = {"asmrb", "leadchrome", "dkon"}


def values(entry, system):
    return {stat: given.value for stat, given in entry.given(system).items()}


def test_the_44_magnum_has_each_books_stats(shipped):
    magnum = shipped.weapon(".44 Magnum")
    assert magnum.given("asmrb")["piercing"] == Stat(4, "published")
    assert magnum.given("asmrb")["action"] == Stat("manual", "house")
    assert values(magnum, "leadchrome") == {"pen": 5, "dc": 4}
    assert values(magnum, "dkon") == {"e_factor": 13}


def test_a_cartridge_leaves_unlisted_stats_to_the_systems(shipped):
    cartridge = shipped.weapon("7.62x39mm")
    assert cartridge.given("dkon") == {}
    assert cartridge.effective_range_m is None
    assert not {"ocv", "range_mod", "sights"} & cartridge.given("asmrb").keys()


def test_a_gun_has_its_cartridges_stats_and_its_own(shipped):
    uzi = shipped.weapon("Uzi")
    assert (uzi.kind, uzi.mass_g) == ("smg", shipped.weapon("9mm").mass_g)
    assert uzi.given("dkon")["e_factor"] == Stat(9, "published")
    assert values(uzi, "asmrb") == {"ocv": 2, "range_mod": 3, "sights": "battle"}


@pytest.mark.parametrize("name", ["knife", "sword", "axe", "spear", "bow", "crossbow"])
def test_the_common_archaic_weapons_are_in_every_system(shipped, name):
    assert shipped.weapon(name).stats.keys() == SYSTEMS


def test_nij_vests_climb_as_rated(shipped):
    vests = [shipped.armour(f"NIJ {level}") for level in ("I", "IIA", "II", "IIIA", "III", "IV")]
    assert [values(vest, "leadchrome")["av"] for vest in vests] == [2, 3, 4, 5, 7, 9]
    assert [values(vest, "asmrb")["def"] for vest in vests] == [9, 11, 12, 14, 14, 17]
    assert [values(vest, "dkon")["melee"] for vest in vests] == [4, 5, 6, 8, "proof", "proof"]


def test_the_defaults_add_nothing(shipped):
    none = shipped.armour("none")
    assert none.covers == ()
    assert all(set(values(none, system).values()) == {0} for system in SYSTEMS)
    assert shipped.fighter("average").stats == {}


def test_shipped_entries_are_credited_plausible_and_free_of_stray_keys(shipped):
    for entry in (*shipped.weapons, *shipped.armours, *shipped.fighters):
        sources = {stat.source for table in entry.stats.values() for stat in table.values()}
        assert sources <= {"published", "house"}, entry.name
        assert entry.stats.keys() <= SYSTEMS, entry.name
        assert entry.note or entry.name == "none"
        assert not entry.extra, entry.name
        assert not list(implausible(entry))


def test_every_firearm_with_ballistics_can_be_traded_off(shipped):
    for weapon in shipped.weapons:
        if weapon.kind in FIREARMS and weapon.mass_g:
            assert weapon.capacity and weapon.weight_kg and weapon.price, weapon.name


def test_the_manuals_example_loads(tmp_path, specs):
    manual = (Path(__file__).parents[2] / "docs/catalogue.md").read_text(encoding="utf-8")
    path = tmp_path / "example.toml"
    path.write_text(re.findall(r"```toml\n(.*?)```", manual, re.DOTALL)[0], encoding="utf-8")
    catalogue = load([path], specs)
    assert catalogue.weapon("Street sweeper").projectiles == 9
    assert catalogue.notes == ()


def test_the_catalogue_needs_no_numerical_library():
    code = (
        "import sys, shootout.catalogue as c; c.load([], {}); "
        "print({'numpy', 'pandas', 'numba', 'chardet'} & {*sys.modules})"
    )
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert run.stdout.strip() == "set()"
