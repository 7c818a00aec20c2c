# A d20, with advantage, critical hits and death saves.
from shootout.game import Dice, roll


class Weapon:
    damage: Dice = "2d6ro<=2 + 1d8"
    extra_damage: int = 3
    bonus: int = 6
    attacks: int = 1


class Fighter:
    armour_class: int = 16
    hit_points: int = 22


class State:
    lost: int
    passes: int
    fails: int


def attack(me, foe, weapon, at):
    natural = roll("2d20kh1")
    if natural == 1 or (natural < 20 and natural + weapon.bonus < foe.armour_class):
        return False
    foe.fails += (2 if natural == 20 else 1) if foe.down else 0
    foe.lost += roll(weapon.damage, times=2 if natural == 20 else 1) + weapon.extra_damage
    foe.dead = foe.lost >= 2 * foe.hit_points or foe.fails >= 3
    foe.down = foe.bleeding = foe.lost >= foe.hit_points
    foe.lost, foe.harmed = min(foe.lost, foe.hit_points), True
    return True


def bleed(me):
    save = roll("d20")
    me.passes, me.fails = me.passes + (save >= 10), me.fails + (save < 10) + (save == 1)
    me.dead, me.bleeding = me.fails >= 3, me.passes < 3 and save < 20
    if not me.bleeding:
        me.passes, me.fails, me.lost, me.down = 0, 0, me.lost - (save == 20), save < 20
