import json

import pytest

from shootout.catalogue import REGIONS, Armour, Fighter, Stat, Weapon, revised
from shootout.errors import InputError


def test_every_shipped_entry_survives_json_with_its_types(shipped):
    for entry in (*shipped.weapons, *shipped.armours, *shipped.fighters):
        saved = json.dumps(entry.model_dump(mode="json"), allow_nan=False)
        assert repr(type(entry).model_validate(json.loads(saved))) == repr(entry)


@pytest.mark.parametrize(
    ("given", "kind"),
    [("Pistol", "handgun"), ("SMG", "smg"), ("Machine-Gun", "machine gun"), ("rifles", "rifle")],
)
def test_kinds_have_synonyms(given, kind):
    assert Weapon(name="x", kind=given).kind == kind


@pytest.mark.parametrize(
    ("given", "covers"),
    [("all", REGIONS), (["Legs", "torso"], ("torso", "legs")), ("face, head", ("head", "face"))],
)
def test_regions_are_put_in_standard_order(given, covers):
    assert Armour(name="x", covers=given).covers == covers


def test_only_a_bow_may_give_velocity_alone():
    assert Weapon(name="x", kind="bow", velocity_mps=60).velocity_mps == 60
    with pytest.raises(InputError, match="lack calibre_mm and mass_g"):
        Weapon(name="x", velocity_mps=60)


@pytest.mark.parametrize(
    ("model", "fields", "message"),
    [
        (Fighter, {"mass_kg": -1}, "mass_kg: -1 is too small"),
        (Fighter, {"mass": 80}, "Did you mean 'mass_kg'"),
        (Fighter, {"name": " "}, "cannot be a name"),
        (Weapon, {"name": "Mine"}, "selects a group"),
        (Weapon, {"price": float("inf")}, "price: inf is not a number"),
        (Weapon, {"effective_range_m": 50, "max_range_m": 20}, "beyond max_range_m"),
        (Armour, {"covers": ["torsoe"]}, "Did you mean 'torso'"),
    ],
)
def test_an_entry_made_in_python_is_checked(model, fields, message):
    with pytest.raises(InputError, match=message):
        model(**{"name": "x", **fields})


def test_revising_a_stat_changes_that_stat_of_a_copy(shipped, specs):
    magnum = shipped.weapon(".44 Magnum")
    hotter = revised(magnum, "asmrb.DC", "7", specs)
    assert hotter.given("asmrb") == {**magnum.given("asmrb"), "dc": Stat(7, "user")}
    assert magnum.given("asmrb")["dc"] == Stat(6, "published")


def test_revising_a_field_parses_and_checks_it(shipped, specs):
    rifle = shipped.weapon("AK-47")
    assert revised(rifle, "caliber_mm", "8", specs) == rifle.model_copy(update={"calibre_mm": 8})
    assert revised(rifle, "rate_of_fire", "none", specs).rate_of_fire is None
    with pytest.raises(InputError, match=r"7\.62x39mm: mass_g: -2 is too small"):
        revised(rifle, "mass_g", -2, specs)
