"""A game in which each arm beats the next, as in rock, paper, scissors."""

from shootout.game import roll


class Fighter:
    hits: int = 6
    arm: int = 0  # or 1 to 3, each of which does more harm to the next


class State:
    lost: int


def initiative(me):
    return roll("d100")


def attack(me, foe, weapon, at):
    has_edge = me.arm > 0 and foe.arm == me.arm % 3 + 1
    foe.lost += roll("d4") - 1 + has_edge
    foe.down = foe.lost >= foe.hits
    return True
