# Opposed pools, with soak. A d6 scores on 5 or 6.
from shootout.game import roll


class Weapon:
    damage: int = 8
    limit: int = 5


class Armour:
    rating: int = 11


class Fighter:
    skill: int = 12
    dodge: int = 8
    body: int = 4


class State:
    physical: int
    stun_damage: int


def attack(me, foe, weapon, at):
    scored = roll("d6>=5", times=me.skill - me.physical // 3 - me.stun_damage // 3)
    dodged = roll("d6>=5", times=foe.dodge - foe.physical // 3 - foe.stun_damage // 3)
    net = min(scored, weapon.limit) - dodged
    if net < 1:
        return False
    damage = max(weapon.damage + net - roll("d6>=5", times=foe.body + foe.rating), 0)
    if weapon.damage + net < foe.rating:
        foe.stun_damage += damage
    else:
        foe.physical += damage
    foe.harmed = foe.physical + foe.stun_damage > 0
    foe.down = max(foe.physical, foe.stun_damage) >= 10
    return True
