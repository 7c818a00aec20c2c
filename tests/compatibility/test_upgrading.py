"""What earlier releases spelt otherwise keeps its meaning."""

import json

import pytest

import shootout as so
from shootout.game.variants import stated
from shootout.studies.rulesets import system_for

MULTIPLIER = "STUN multiplier"


def played(path, text):
    path.write_text(text, "utf-8")
    return stated(system_for(path))["dice"][MULTIPLIER]


@pytest.mark.parametrize(
    ("switch", "dice", "meant"),
    [
        ('stun_dice = "as written"', "1d3", "1d3"),
        ('stun_dice = "less 1"', "1d3", "1d3-1"),
        ('stun_dice = "less 1"', "1d3+1", "1d3+1"),
        ("hit_locations = false", "1d6", "1d6"),
    ],
)
def test_a_rules_file(tmp_path, switch, dice, meant):
    text = f'parent = "asmrb"\n[switches]\n{switch}\n[dice]\n"{MULTIPLIER}" = "{dice}"'
    assert played(tmp_path / "old.toml", text) == meant


def test_a_template_of_the_first_release(tmp_path, caplog):
    todays = so.template("asmrb").replace('= "1d6-1"', '= "1d6"')
    assert played(tmp_path / "new.toml", todays) == "1d6" and not caplog.text
    first = todays.replace('small_shot = "merged"', "")
    assert played(tmp_path / "old.toml", first) == "1d6-1" and '"1d6-1"' in caplog.text


@pytest.mark.parametrize(("release", "switch"), [("0.1.0", {}), ("0.2.0", {"stun_dice": "less 1"})])
def test_a_result_of_a_variant(tmp_path, release, switch):
    mine = so.variant("asmrb", "m", switches={"hit_locations": False}, dice={MULTIPLIER: "1d3-1"})
    result = so.compare(system=mine, weapon="9mm", armour="none", given_hit=True, exact=True)
    data = json.loads(result.render("json"))
    data["provenance"]["shootout"], about = release, data["provenance"]["systems"]["m"]
    about["variant"]["dice"][MULTIPLIER] = "1d3"
    for switches in (about["switches"], about["changed"], about["variant"]["switches"]):
        switches |= switch
    (tmp_path / "old.json").write_text(json.dumps(data))
    assert so.load(tmp_path / "old.json").provenance["systems"] == result.provenance["systems"]
    assert so.reproduce(tmp_path / "old.json").differences == []
