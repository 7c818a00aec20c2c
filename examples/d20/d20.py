"""A game that plays the shipped catalogue: a d20 against armour class, and bursts."""

from typing import Annotated, NamedTuple

from shootout.game import Dice, Pace, Pool, Prepared, Roll, book, define, pooled, roll

TITLE = "Twenty"
CREDIT = "Shootout's example system"
SCENE = ["burst"]

ATTACK = Roll("attack", "d20")
DAMAGE = Roll("damage", "d8", fixed=True)  # each weapon brings its own die


class Rules:
    base_class: int = book(10, "Armour class with no armour.", 0, 40)


class Weapon:
    die: Annotated[int, 1, 1000]


class Armour:
    bonus: Annotated[int, 0, 1000]


class Fighter:
    hit_points: Annotated[int, 1, 1000]


class State:
    lost: int


class Shot(NamedTuple):
    armour_class: int
    rounds: int
    damage: Dice


def fill_weapon(sheet, rules):
    sheet.house(die=8)


def fill_armour(sheet, stops, rules):
    sheet.house(bonus=len(sheet.entry.covers))


def fill_fighter(sheet, rules):
    sheet.house(hit_points=6)


def prepare(matchup, rules):
    armour_class = rules.base_class + sum(layer["bonus"] for layer in matchup.armour)
    shot = Shot(armour_class, matchup.scene.burst, pooled(Pool(1, matchup.weapon["die"])))
    return Prepared(shot, Pace(rounds=shot.rounds))


def hits(me, foe, at):
    """Meet the armour class. A burst hits again for every 5 over it."""
    margin = roll(ATTACK) - at.armour_class
    return 0 if margin < 0 else min(1 + margin // 5, at.rounds)


def wound(foe, at, wound):
    """Down at 0 hit points, and dead at 10 below."""
    foe.lost += roll(at.damage, purpose=DAMAGE)
    foe.harmed = True
    foe.down = foe.lost >= foe.hit_points
    foe.dead = foe.lost >= foe.hit_points + 10


SYSTEM = define("d20", globals())
