"""The fantasy starter, with the heroes' choices made by a careful script."""

from pathlib import Path

import shootout

FANTASY = Path(shootout.__file__).parent / "starters" / "fantasy"
SCRIPT = """

def left(one):
    return one.hit_points - one.lost


def is_wanted(me, weapon):
    fight = me.fight
    if weapon.effect == "heal":
        return any(4 * left(ally) <= ally.hit_points for ally in fight.allies)
    if weapon.effect == "bless":
        return not me.concentrating and me.slots > 2 and sum(left(foe) for foe in fight.foes) > 50
    if weapon.effect == "blast":
        return (len(fight.foes) >= 3 and me.slots > 2) or any(e.regenerates for e in fight.foes)
    return weapon.element == "fire" and all(foe.down for foe in fight.foes)


def pick_weapon(me, usable):
    if "hero" not in me.traits:
        return choose(me, "weapon", usable)
    return next((each for each in usable if is_wanted(me, each)), usable[0])


def pick(me, name, fighters):
    return min(fighters, key=left) if "hero" in me.traits else choose(me, name, fighters)
"""
CHANGES = {
    'choose(me, "weapon", usable)': "pick_weapon(me, usable)",
    'choose(me, "patient",': 'pick(me, "patient",',
    'choose(me, "target",': 'pick(me, "target",',
    'may(foe, "shield")': "True",
    'may(me, "second wind")': "me.lost >= 10",
    'may(me, "action surge")': "sum(left(foe) for foe in fight.foes) > 40",
}


def scripted(path):
    rules = (FANTASY / "fantasy.py").read_text()
    for old, new in CHANGES.items():
        assert old in rules
        rules = rules.replace(old, new)
    path.write_text(rules + SCRIPT)
    return str(path)
