"""A fencing bout. In each exchange both pick a move in secret, and luck may buy a second try."""

from shootout.game import Uses, choose_together, may, roll

TITLE = "Fencing"
HEALTH = "touches", "taken"
ROUND_S = 4
MOVES = ["cut", "feint", "parry"]
# By my move and then my foe's: what a d12 must not pass, for mine to land.
LANDS = {"cut": {"cut": 6, "feint": 10}, "feint": {"parry": 8}, "parry": {"cut": 6}}


class Weapon:
    edge: int = 0  # with a cut
    guard: int = 0  # against one


class Fighter:
    touches: int = 3  # that they can take
    skill: int = 0
    luck = Uses(1, back="fight")


class State:
    taken: int


def lands(me, foe, mine, theirs):
    if theirs not in LANDS[mine]:
        return False
    needs = LANDS[mine][theirs] + me.skill + (me.weapon.edge - foe.weapon.guard) * (mine == "cut")
    if roll("d12") <= needs:
        return True
    if not (me.luck and may(me, "spend luck")):
        return False
    me.luck -= 1
    return roll("d12") <= needs


def attack(me, foe, weapon, at):
    mine, theirs = choose_together(me, foe, "move", MOVES)
    scored, conceded = lands(me, foe, mine, theirs), lands(foe, me, theirs, mine)
    for fencer, is_touched in ((foe, scored), (me, conceded)):
        fencer.taken += is_touched
        fencer.harmed, fencer.down = fencer.taken > 0, fencer.taken >= fencer.touches
    return scored


def rest(me, seconds):
    me.taken = 0
