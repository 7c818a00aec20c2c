from shootout.game import Dice, roll


class Weapon:
    damage: Dice = "1d8+1"
    bonus: int = 2


class Armour:
    soak: int = 2


class Fighter:
    defence: int = 12
    hit_points: int = 14


class State:
    lost: int


def attack(me, foe, weapon, at):
    natural = roll("d20")
    if natural + weapon.bonus < foe.defence:
        return False
    damage = roll(weapon.damage, times=2 if natural == 20 else 1)
    foe.lost += max(damage - foe.soak, 0)
    foe.harmed = foe.lost > 0
    foe.down = foe.lost >= foe.hit_points
    return True
