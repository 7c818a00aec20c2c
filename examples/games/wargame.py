# A wargame's unit: each fighter is a whole unit, which rolls its dice by the handful.
from shootout.game import Dice, roll


class Weapon:
    attacks: int = 3  # for each living model
    to_hit: Dice = "d6ro1 // 3"  # 3 to 5 is a hit, and 6 is two. A 1 is rerolled once
    to_wound: Dice = "d6>=3"
    damage: int = 2


class Fighter:
    models: int = 5
    wounds: int = 3  # of each model
    save: Dice = "d6>=4"


class State:
    slain: int
    lost: int  # by the wounded model


def attack(me, foe, weapon, at):
    hits = roll(weapon.to_hit, times=weapon.attacks * (me.models - me.slain))
    wounding = roll(weapon.to_wound, times=hits)
    for _ in range(wounding - roll(foe.save, times=wounding)):
        foe.lost, foe.harmed = foe.lost + weapon.damage, True
        if foe.lost >= foe.wounds:  # and the excess is lost
            foe.slain, foe.lost = min(foe.slain + 1, foe.models), 0
    foe.down = foe.dead = foe.slain == foe.models
    return hits > 0
