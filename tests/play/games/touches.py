"""Fencing with secret moves. Each turn is one exchange, in which both may land."""

from shootout.game import choose_together, roll

MOVES = ["cut", "feint", "parry"]


class Fighter:
    touches: int = 3


class State:
    lost: int


def lands(mine, theirs):
    if mine == "cut":
        sixths = 3 if theirs == "cut" else 5 if theirs == "feint" else 0
    elif mine == "parry":
        sixths = 3 if theirs == "cut" else 0
    else:
        sixths = 4 if theirs == "parry" else 0
    return roll("d6") <= sixths


def attack(me, foe, weapon, at):
    mine, theirs = choose_together(me, foe, "move", MOVES)
    foe.lost += lands(mine, theirs)
    me.lost += lands(theirs, mine)
    foe.down, me.down = foe.lost >= foe.touches, me.lost >= me.touches
    return True
