"""A wargame. Each fighter is a whole unit, which fires all its weapons on its turn."""

from typing import Annotated

from shootout.game import Dice, choose, roll

TITLE = "Wargame"
ROUNDS = 5  # after which the side that has destroyed more points' worth wins


class Weapon:
    carriers: int = 0  # how many models have it, or 0 for all of them
    shots: Dice = "1"  # for each of those
    strength: int = 4
    piercing: int = 0  # makes the save so much harder
    damage: Dice = "1"
    rules: set[str] = set()  # "steady" rerolls a 1 to hit; with "rending" a 6 allows no save


class Fighter:
    models: Annotated[int, 1, 60] = 5
    wounds: Annotated[int, 1, 100] = 1  # of each model
    skill: Annotated[int, 2, 6] = 4  # needed on a d6 to hit
    toughness: int = 4
    save: Annotated[int, 2, 7] = 4
    shrug: Annotated[int, 2, 7] = 7  # needed to ignore each wound that is lost
    price: Annotated[int, 0, 10_000] = 100


class State:
    slain: int
    hurt: int  # the wounds that the front model has lost


def initiative(me):
    return roll("d100")


def to_wound(strength, toughness):
    if strength >= 2 * toughness or 2 * strength <= toughness:
        return 2 if strength > toughness else 6
    return 3 if strength > toughness else 4 if strength == toughness else 5


def attack(me, foe, weapon, at):
    living = me.models - me.slain
    has_hit = False
    for _ in range(roll(weapon.shots, times=min(weapon.carriers or living, living))):
        natural = roll("d6", reroll=1 if "steady" in weapon.rules else 0)
        if natural >= me.skill and not foe.dead:
            has_hit = True
            is_critical = natural == 6 and "rending" in weapon.rules
            wounds = roll("d6") >= to_wound(weapon.strength, foe.toughness)
            if wounds and (is_critical or roll("d6") < foe.save + weapon.piercing):
                suffer(foe, roll(weapon.damage))
    return has_hit


def suffer(unit, damage):
    """The front model takes it, and any excess is lost."""
    if unit.shrug <= 6:
        damage = sum(roll("d6") < unit.shrug for _ in range(damage))
    unit.hurt += damage
    unit.harmed = unit.harmed or damage > 0
    if unit.hurt >= unit.wounds:
        unit.slain, unit.hurt = unit.slain + 1, 0
    unit.down = unit.dead = unit.slain == unit.models


def turn(me, fight):
    for weapon in me.weapons:
        if fight.foes:
            fight.attack(choose(me, "target", fight.foes), weapon)


def points(me):
    return -me.price * me.slain / me.models
