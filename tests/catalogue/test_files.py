from itertools import product

import pytest

from shootout.catalogue import Stat, load
from shootout.catalogue.toml import MAX_BYTES
from shootout.errors import InputError

GUN = '[[weapon]]\nname = "Épée gun"\n'
SAMPLE = f"""{GUN}calibre_mm = 12.7
mass_g = 19.4
velocity_mps = 450
leadchrome = {{ pen = 6, dc = "½" }}

[[armour]]
name = "Riot suit"
covers = ["torso", "arms"]
dkon = {{ projectile = 10, melee = "proof" }}
"""


def test_a_file_adds_entries_with_the_users_stats(loaded):
    catalogue = loaded(SAMPLE)
    (gun,) = catalogue.select("weapon", ["mine"])
    assert (gun.name, gun.kind, gun.mass_g) == ("Épée gun", "handgun", 19.4)
    assert gun.stats == {"leadchrome": {"pen": Stat(6, "user"), "dc": Stat(0.5, "user")}}
    assert catalogue.armour("riot suit").given("dkon")["melee"] == Stat("proof", "user")
    assert catalogue.notes == ()


@pytest.mark.parametrize(
    "saved",
    [
        SAMPLE.encode("utf-8-sig"),
        SAMPLE.encode("utf-16"),
        SAMPLE.replace("\n", "\r\n"),
        SAMPLE.replace("\n", "\r"),
        SAMPLE.replace(" ", "\N{NO-BREAK SPACE}"),
        SAMPLE.replace("armour", "armor").replace("calibre_mm", "Caliber_mm").replace("pen", "PEN"),
        SAMPLE.replace("[[weapon]]", "[[Weapons]]").replace("[[armour]]", "[armour]"),
    ],
    ids=["bom", "utf-16", "crlf", "cr", "nbsp", "spellings", "headings"],
)
def test_other_ways_of_saving_read_the_same(loaded, saved):
    plain, other = loaded(SAMPLE), loaded(saved)
    assert (other.weapons, other.armours) == (plain.weapons, plain.armours)


def test_own_columns_are_kept(loaded):
    catalogue = loaded(GUN + 'Game = "red"\nadded = 2024-05-01\nextra = { mass = 3 }')
    assert catalogue.weapon("épée gun").extra == {
        "Game": "red",
        "added": "2024-05-01",
        "mass": 3,
    }
    assert catalogue.notes[0].endswith("which no rule reads: 'Game', 'added'.")


def test_a_gun_inherits_from_a_cartridge_wherever_that_is_defined(loaded):
    first = '[[weapon]]\nname = "Carbine"\ncartridge = "épée gun"\nleadchrome.pen = 7\n'
    carbine = loaded(first + SAMPLE).weapon("Carbine")
    assert carbine.velocity_mps == 450
    assert carbine.given("leadchrome") == {"pen": Stat(7, "user"), "dc": Stat(0.5, "user")}


def test_a_later_file_wins_and_may_refer_to_an_earlier_one(loaded):
    catalogue = loaded(SAMPLE, '[[armour]]\nname = "riot suit"\nrated_against = "Épée gun"')
    assert catalogue.armour("Riot suit").stats == {}
    assert "mine1.toml: Your armour 'riot suit' replaces" in catalogue.notes[0]


@pytest.mark.parametrize(
    ("calibre", "mass", "velocity", "message"),
    [
        (0.45, 19.4, 260, "Were inches meant"),
        (9, 124, 360, "a grain is"),
        (9, 8, 1180, "if feet a second were meant, give 360"),
    ],
)
def test_implausible_ballistics_get_a_note(loaded, calibre, mass, velocity, message):
    text = f"{GUN}calibre_mm = {calibre}\nmass_g = {mass}\nvelocity_mps = {velocity}"
    (note,) = loaded(text).notes
    assert message in note


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("weight_kg = -1", "weight_kg: -1 is too small"),
        ("price = nan", "price: nan is not a number"),
        ("velocty_mps = 3", "Did you mean 'velocity_mps'"),
        ("velocity_fps = 3", "Did you mean 'velocity_mps'"),
        ("mass_grains = 3", "Did you mean 'mass_g'"),
        ('knid = "rifle"', "Did you mean 'kind'"),
        ("pen = 3", "Did you mean 'leadchrome.pen'"),
        ("asmbr = { dc = 3 }", "Did you mean 'asmrb'"),
        ("asmrb = 3", "asmrb is not a table"),
        ("asmrb = { peircing = 3 }", "Did you mean 'piercing'"),
        ("asmrb = { dc = 3, DC = 4 }", "dc is given twice"),
        ("tags = [1, 2]", "tags cannot be a column"),
        ("extra = { odds = nan }", "odds cannot be a column"),
        ('cartridge = "9mm Parabelum"', "Did you mean '9mm Parabellum'"),
    ],
)
def test_a_fault_is_reported_with_its_place(loaded, line, message):
    with pytest.raises(InputError, match=rf"mine0.toml, line 2 \(weapon 'Épée gun'\): .*{message}"):
        loaded(f"# mine\n{GUN}{line}")


def test_all_faults_of_a_file_come_together(loaded):
    text = f'{GUN}asmrb.dc = -1\n{GUN}[[fighter]]\nmass_kg = 0\n[[wepon]]\nname = "x"'
    with pytest.raises(InputError) as caught:
        loaded(text)
    expected = ["mean 'weapon'", "asmrb.dc", "also used at", "name is missing", "mass_kg: 0"]
    for line, part in zip(str(caught.value).splitlines(), expected, strict=True):
        assert part in line


def test_a_flood_of_faults_is_cut_short(loaded):
    words = ["own_" + "".join(each) for each in product("qwxz", repeat=4)]
    with pytest.raises(InputError, match="more faults") as caught:
        loaded("".join(f'[[weapon]]\nname = "A{n}"\n{word} = []\n' for n, word in enumerate(words)))
    assert len(str(caught.value).splitlines()) == 101
    with pytest.raises(InputError, match="Likewise 498 more") as caught:
        loaded(GUN * 500)
    assert len(str(caught.value).splitlines()) == 1


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "has no entries"),
        (f"```toml\n{GUN}```", "code fences"),
        ('name = "x"', "outside any entry"),
        (GUN + "mass_g = 19,4\n", "line 3.*'mass_g = 19,4'.*no unit or comma"),
        ('[weapon]\nname = "a"\n[weapon]\nname = "b"', "double brackets"),
        (GUN + 'name = "b"\nprice = 1\n', 'line 3.*"name".*Give each key once'),
        (GUN + "dkon = { a = 1, a = 2 }\n", 'line 3.*"a".*Give each key once'),
        (GUN + "dkon = {\n a = 1 }\n", "line 3.*on one line"),
        (b"PK\x03\x04\x00\x00\xff", "Save it as UTF-8"),
        (b"#" * (MAX_BYTES + 1), "limit of 5 MB"),
    ],
    ids=lambda each: each[:20],
)
def test_an_unreadable_file_is_refused(loaded, content, message):
    with pytest.raises(InputError, match=f"mine0.toml.*{message}"):
        loaded(content)


def test_a_path_that_is_no_catalogue_is_refused(tmp_path, specs):
    (tmp_path / "guns.pdf").touch()
    for name, message in [("gone.toml", "no catalogue file"), ("", "folder"), ("guns.pdf", "toml")]:
        with pytest.raises(InputError, match=message):
            load([tmp_path / name], specs)
