"""Pig: roll on or bank, and a 1 loses what the turn has gained."""

from shootout.game import may, roll


class Fighter:
    goal: int = 100
    speed: int = 0


class State:
    banked: int


def initiative(me):
    return me.speed


def attack(me, foe, weapon, at):
    total = 0
    while me.banked + total < me.goal and may(me, "roll on"):
        die = roll("d6")
        if die == 1:
            return False
        total += die
    me.banked = min(me.banked + total, me.goal)
    foe.down = me.banked == me.goal
    return True
