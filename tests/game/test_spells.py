"""A small game with slots, a reaction, healing and an area, in each study."""

import pandas as pd
import pytest

import shootout as so
from game.playing import written

RULES = """\
from typing import Literal
from shootout.game import Dice, Status, Uses, choose, may, roll

INITIATIVE = "once"

class Weapon:
    damage: Dice = "1d8"
    element: Literal["steel", "fire"] = "steel"
    targets: int = 1
    slot: int = 0

class Fighter:
    armour_class: int = 12
    hit_points: int = 10
    traits: set[str] = set()
    slots = Uses(0, back="long rest")
    reaction = Uses(1, back="turn")

class State:
    lost: int
    dealt: int
    blessed = Status(rounds=10)
    shielded = Status(until="my next turn")

def attack(me, foe, weapon, at):
    total = roll("d20") + 5 + (roll("d4") if me.blessed else 0)
    if total >= foe.armour_class and "shield" in foe.traits and foe.slots and foe.reaction:
        if may(foe, "shield"):
            foe.slots, foe.reaction, foe.shielded = foe.slots - 1, 0, True
    if total < foe.armour_class + 5 * foe.shielded:
        return False
    damage = roll(weapon.damage)
    foe.lost, me.dealt = min(foe.lost + damage, foe.hit_points), me.dealt + damage
    foe.down = foe.lost == foe.hit_points
    return True

def turn(me, fight):
    if "healer" in me.traits and me.slots and fight.fallen and may(me, "heal"):
        heal(choose(me, "patient", fight.fallen), roll("d4+3"))
        me.slots -= 1
    weapon = choose(me, "action", [w for w in me.weapons if w.slot <= me.slots])
    for foe in fight.around(choose(me, "target", fight.foes), weapon.targets):
        fight.attack(foe, weapon)

def heal(ally, amount):
    ally.lost, ally.down = max(ally.lost - amount, 0), False
"""
SHEET = pd.DataFrame(
    [
        {"type": "fighter", "name": "Mage", "traits": "healer; shield", "slots": 2},
        {"type": "weapon", "name": "staff", "damage": "1d6"},
        {"type": "weapon", "name": "flame", "damage": "2d6", "targets": 3, "slot": 1},
    ]
).assign(weapons=["staff; flame", None, None])


@pytest.fixture
def options(tmp_path):
    return {"system": written(tmp_path, head=RULES), "catalogue": SHEET}


def test_each_weapon_of_a_salvo_is_the_only_one_on_offer(options):
    result = so.compare(**options, shooter="Mage", weapon="staff", then="flame", exact=True)
    dealt = result.distribution("shooter_dealt")["mean"][0]
    assert dealt == pytest.approx(0.7 * (3.5 + 7))


def test_a_party_that_plays_well_beats_its_plain_twin(options):
    night = {"party": ["2 x Mage"], "fight": [{"foes": ["2 x Mage"]}]}
    result = so.encounter(night, **options, foe_play="plain", trials=2000, training=3000)
    assert result.frame["p_win"][0] > 0.8
