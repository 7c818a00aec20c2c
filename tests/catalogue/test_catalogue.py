import pytest

from shootout.catalogue import Armour, Fighter, Stat, Weapon
from shootout.errors import InputError


def names(entries):
    return [entry.name for entry in entries]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("44magnum", ".44 Magnum"),
        ("  9 MM ", "9mm Parabellum"),
        ("ak47", "7.62x39mm"),
        ("7.62 × 39 mm", "7.62x39mm"),
        ("12 gauge 00 buck", "12-gauge 00 buck"),
    ],
)
def test_names_match_regardless_of_case_and_spacing(shipped, typed, name):
    assert shipped.weapon(typed).name == name


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        (".44 Magnun", "Did you mean '.44 Magnum'"),
        ("glock", "Did you mean 'Glock 22'"),
        ("phaser", "Add it in a catalogue file"),
    ],
)
def test_an_unknown_name_gets_a_few_suggestions(shipped, typed, message):
    with pytest.raises(InputError, match=message) as caught:
        shipped.weapon(typed)
    assert len(str(caught.value)) < 200


def test_select_keeps_order_and_drops_duplicates(shipped):
    chosen = names(shipped.select("weapon", ["crossbow", "9mm", "Kind: Bows", "9x19mm"]))
    assert chosen[:3] == ["crossbow", "9mm Parabellum", "short bow"]
    assert len(chosen) == 6
    assert shipped.select("armour", ["ALL"]) == list(shipped.armours)


@pytest.mark.parametrize(
    ("entry_type", "name", "message"),
    [
        ("weapon", "mine", "selects no weapon"),
        ("weapon", "kind:rifel", "Did you mean 'rifle'"),
        ("armour", "kind:rifle", "only weapons have kinds"),
    ],
)
def test_a_selection_that_cannot_be_met_is_refused(shipped, entry_type, name, message):
    with pytest.raises(InputError, match=message):
        shipped.select(entry_type, [name])


def test_a_users_entry_replaces_its_namesake_and_inherits_the_aliases(shipped):
    changed = shipped.adding([Weapon(name="9MM parabellum", stats={"asmrb": {"dc": "9"}})])
    assert changed.weapon("9x19mm").stats == {"asmrb": {"dc": Stat(9, "user")}}
    assert len(changed.weapons) == len(shipped.weapons)
    assert names(changed.select("weapon", ["mine"])) == ["9MM parabellum"]
    assert "replaces" in changed.notes[0]
    assert shipped.weapon("9mm").mass_g == 7.45


def test_a_users_entry_named_as_an_alias_takes_only_the_alias(shipped):
    changed = shipped.adding([Weapon(name="AK-47")])
    assert names(changed.select("weapon", ["ak47", "AKM"])) == ["AK-47", "7.62x39mm"]
    assert changed.notes == ("'AK-47' now means your weapon, not '7.62x39mm'.",)


def test_signs_tell_names_apart(shipped):
    swords = [Weapon(name=f"Sword {bonus}") for bonus in ("-1", "1", "+1")]
    assert shipped.adding(swords).select("weapon", ["mine"]) == swords


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        (Weapon(name="x", aliases=["Uzi"]), "another weapon's name"),
        (Weapon(name="x", stats={"asmrb": {"dc": 99}}), "x: asmrb.dc: 99 is too large"),
        (Armour(name="x", rated_against="9mm Parabelum"), "rated_against.*'9mm Parabellum'"),
    ],
)
def test_added_entries_are_checked(shipped, entry, message):
    with pytest.raises(InputError, match=message):
        shipped.adding([entry])


def test_a_setting_finds_a_name_with_dots_in_it(shipped, specs):
    changed = shipped.with_setting(".44 Magnum.leadchrome.dc", "½", specs)
    changed = changed.with_setting("7.62x39mm.capacity", "75", specs)
    assert changed.weapon(".44").given("leadchrome")["dc"] == Stat(0.5, "user")
    assert changed.weapon("AK-47").capacity == 75
    assert changed.notes == ()


def test_the_stat_tells_namesakes_apart(shipped, specs):
    changed = shipped.adding([Fighter(name="knife")]).with_setting("knife.asmrb.str", 12, specs)
    assert changed.fighter("knife").given("asmrb") == {"str": Stat(12, "user")}


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("dc", "Write NAME.SYSTEM.STAT"),
        (".44 Magnun.asmrb.dc", "Did you mean '.44 Magnum'"),
        (".44 Magnum.asmbr.dc", "Did you mean 'asmrb'"),
        (".44 Magnum.asmrb.peircing", "Did you mean 'piercing'"),
        (".44 Magnum.dc", "Write asmrb.dc or leadchrome.dc"),
        ("helmet.rated_against", "rated_against: Unknown weapon"),
    ],
)
def test_a_bad_setting_is_refused(shipped, specs, setting, message):
    with pytest.raises(InputError, match=message):
        shipped.with_setting(setting, "7", specs)
