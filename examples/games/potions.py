"""A game with choices: a quick blow or a heavy one, or else a healing potion."""

from shootout.game import choose, may, roll


class Fighter:
    life: int = 20
    potions: int = 2
    speed: int = 0


class State:
    lost: int
    drunk: int


def initiative(me):
    return me.speed


def turn(me, fight):
    if me.drunk < me.potions and may(me, "drink"):
        me.drunk += 1
        me.lost = max(me.lost - roll("2d4+4"), 0)
    else:
        fight.attack()


def attack(me, foe, weapon, at):
    smashes = choose(me, "blow", ["strike", "smash"]) == "smash"
    if roll("d20") > (7 if smashes else 12):
        return False
    foe.lost = min(foe.lost + roll("d8") + (8 if smashes else 2), foe.life)
    foe.harmed = True
    foe.down = foe.lost == foe.life
    return True
