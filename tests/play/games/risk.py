"""A battle of Risk. Each side picks how many dice to throw."""

from shootout.game import choose, roll


class Fighter:
    armies: int = 3
    attacks: bool = False


class State:
    lost: int


def attack(me, foe, weapon, at):
    if not me.attacks:
        return False
    mine = choose(me, "dice", range(1, min(me.armies - me.lost, 3) + 1))
    theirs = choose(foe, "dice", range(1, min(foe.armies - foe.lost, 2) + 1))
    ours = sorted([roll("d6") for _ in range(mine)], reverse=True)
    others = sorted([roll("d6") for _ in range(theirs)], reverse=True)
    for place in range(min(mine, theirs)):
        foe.lost += ours[place] > others[place]
        me.lost += ours[place] <= others[place]
    foe.down, me.down = foe.lost >= foe.armies, me.lost >= me.armies
    return True
