# Exploding dice, with a wild die. A fighter who is Shaken is `stunned`.
from shootout.game import Dice, roll


class Weapon:
    damage: Dice = "2d6!"


class Armour:
    protection: int = 1


class Fighter:
    skill: Dice = "max(d8!, d6!)"
    spirit: Dice = "max(d6!, d6!)"
    toughness: int = 5


class State:
    wounds: int


def attack(me, foe, weapon, at):
    total = roll(me.skill) - me.wounds
    if total < 4:
        return False
    damage = roll(weapon.damage) + (roll("d6!") if total >= 8 else 0)
    over = damage - foe.toughness - foe.protection
    if over >= 0:
        foe.wounds = min(foe.wounds + max(over // 4, foe.stunned), 4)
        foe.harmed = foe.stunned = True
        foe.down = foe.wounds == 4
    return True


def ready(me):
    me.stunned = me.stunned and roll(me.spirit) - me.wounds < 4
    return not me.stunned
