# The game of tunnels.py, grown: darkness, initiative, healing, rest and choices.
from shootout.game import Dice, Status, Uses, choose, may, roll

TITLE = "The Delve"


class Weapon:
    damage: Dice = "1d8+1"
    bonus: int = 2


class Armour:
    soak: int = 2


class Fighter:
    defence: int = 12
    hit_points: int = 14
    potions: int = 0
    traits: set[str] = set()
    rages = Uses(0, back="long rest")


class State:
    lost: int
    potions_used: int
    raging = Status(rounds=2)


class Situation:
    dark: bool = False


def attack(me, foe, weapon, at):
    natural = roll("2d20kl1" if at.dark else "d20")
    if natural + weapon.bonus < foe.defence:
        return False
    damage = roll(weapon.damage, times=2 if natural == 20 else 1) + (3 if me.raging else 0)
    foe.lost = min(foe.lost + max(damage - foe.soak, 0), foe.hit_points)
    foe.harmed = foe.lost > 0
    foe.down = foe.lost == foe.hit_points
    return True


def turn(me, fight):
    for ally in fight.allies:
        if ally.down and me.potions_used < me.potions:
            me.potions_used += 1
            ally.lost, ally.down = max(ally.lost - roll("2d4+2"), 0), False
            return
    if "wild" in me.traits and me.rages and may(me, "rage"):
        me.rages, me.raging = me.rages - 1, True
    fight.attack(choose(me, "target", fight.foes))


def initiative(me):
    return roll("d20")


def rest(me, seconds):
    me.lost = max(me.lost - seconds // 60, 0)
    me.down = me.lost == me.hit_points
