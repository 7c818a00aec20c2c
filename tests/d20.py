"""A whole rule system in one page: a d20 against armour class, a damage die and hit points."""

from typing import NamedTuple

from shootout.catalogue import Spec
from shootout.dice.rolls import Dice, Pool, Roll, roll
from shootout.systems import records
from shootout.systems.system import Clock, Matchup, Pace, System, Translation

ATTACK = Roll("attack", "d20")
DAMAGE = Roll("damage", "d8")


class Cell(NamedTuple):
    armour_class: int
    hit_points: int
    rounds: int


class Condition(records.Condition):
    lost: int


class Wound(records.Wound):
    damage: int


def translate(m: Matchup, rules: object) -> Translation:
    armour_class = 10 + sum(layer["bonus"] for layer in m.armour)
    cell = Cell(armour_class, m.target["hit_points"], m.scene.burst)
    return Translation(cell, Pace(rounds=cell.rounds), {DAMAGE: Pool(1, m.weapon["die"])})


def hits(cell: Cell, me: Condition, foe: Condition, dice: Dice) -> int:
    """Meet the armour class. A burst hits again for every 5 over it."""
    margin = roll(dice, ATTACK) - cell.armour_class
    return 0 if margin < 0 else min(1 + margin // 5, cell.rounds)


def wound(cell: Cell, foe: Condition, dice: Dice, out: Wound) -> None:
    """Roll the weapon's die."""
    out.damage = roll(dice, DAMAGE)


def suffer(cell: Cell, foe: Condition, wound: Wound) -> None:
    """Down at 0 hit points."""
    foe.lost += wound.damage
    foe.harmed = True
    foe.down = foe.lost >= cell.hit_points


SYSTEM = System(
    name="d20",
    title="Twenty",
    credit="An example",
    specs={
        "weapon": {"die": Spec("Sides of the damage die", least=1)},
        "armour": {"bonus": Spec("Added to armour class")},
        "fighter": {"hit_points": Spec("Hit points", least=1)},
    },
    fill_weapon=lambda sheet, rules: sheet.house(die=8),
    fill_armour=lambda sheet, stops, rules: sheet.house(bonus=len(sheet.entry.covers)),
    fill_fighter=lambda sheet, rules: sheet.house(hit_points=6),
    translate=translate,
    clock=lambda rules: Clock("6 s rounds", 6),
    rolls=(ATTACK, DAMAGE),
    condition=Condition,
    wound=Wound,
    hooks=(hits, wound, suffer),
    scene_rules={"burst": None},
)
