"""A whole rule system on a page: a d20 against armour class, a damage die and hit points."""

from dataclasses import dataclass
from typing import NamedTuple

from shootout import kit

ATTACK = kit.Roll("attack", "d20")
DAMAGE = kit.Roll("damage", "d8", fixed=True)  # each weapon brings its own die


@dataclass(frozen=True, eq=False)
class Rules(kit.Switches):
    base_class: int = kit.book(10, "Armour class with no armour.", 0, 40)


class Cell(NamedTuple):
    armour_class: int
    hit_points: int
    rounds: int


class Condition(kit.Condition):
    lost: int


class Wound(kit.Wound):
    damage: int


def translate(m: kit.Matchup, rules: Rules) -> kit.Translation:
    armour_class = rules.base_class + sum(layer["bonus"] for layer in m.armour)
    cell = Cell(armour_class, m.target["hit_points"], m.scene.burst)
    dice = {DAMAGE: kit.Pool(1, m.weapon["die"])}
    return kit.Translation(cell, kit.Pace(rounds=cell.rounds), dice)


def hits(cell: Cell, me: Condition, foe: Condition, dice: kit.Dice) -> int:
    """Meet the armour class. A burst hits again for every 5 over it."""
    margin = kit.roll(dice, ATTACK) - cell.armour_class
    return 0 if margin < 0 else min(1 + margin // 5, cell.rounds)


def wound(cell: Cell, foe: Condition, dice: kit.Dice, out: Wound) -> None:
    """Roll the weapon's die."""
    out.damage = kit.roll(dice, DAMAGE)


def suffer(cell: Cell, foe: Condition, wound: Wound) -> None:
    """Down at 0 hit points, and dead at 10 below."""
    foe.lost += wound.damage
    foe.harmed = True
    foe.down = foe.lost >= cell.hit_points
    foe.dead = foe.lost >= cell.hit_points + 10


SYSTEM = kit.System(
    name="d20",
    title="Twenty",
    credit="Shootout's example system",
    specs={
        "weapon": {"die": kit.Spec("Sides of the damage die", least=1)},
        "armour": {"bonus": kit.Spec("Added to armour class")},
        "fighter": {"hit_points": kit.Spec("Hit points", least=1)},
    },
    fill_weapon=lambda sheet, rules: sheet.house(die=8),
    fill_armour=lambda sheet, stops, rules: sheet.house(bonus=len(sheet.entry.covers)),
    fill_fighter=lambda sheet, rules: sheet.house(hit_points=6),
    translate=translate,
    clock=lambda rules: kit.Clock("6 s rounds", 6),
    rules=Rules(),
    rolls=(ATTACK, DAMAGE),
    condition=Condition,
    wound=Wound,
    hooks=(hits, wound, suffer),
    scene_rules={"burst": None},
)
